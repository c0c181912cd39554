"""Reasoning steps: pick one option, and hear why it is right or wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

from pcatutor.marking.arithmetic import quoted
from pcatutor.marking.dice import Dice
from pcatutor.marking.steps import Step, mistake_id
from pcatutor.marking.verdicts import Verdict


@dataclass(frozen=True)
class Option:
    """One option and its explanation, both plain text. `mistake` names the belief behind a wrong one."""

    text: str
    why: str
    mistake: str = ""


@dataclass(frozen=True)
class Choice:
    """The form of a reasoning step. Its values are the options' letters."""

    options: tuple[Option, ...]
    right: Option
    shuffle: bool

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_lowercase, self.options, strict=False))

    @property
    def mistake_names(self) -> list[str]:
        return [option.mistake for option in self.options if option.mistake]

    def read(self, answer: Any, truth: str) -> Any:
        letter = re.sub(r"""[\s().'"]""", "", str(answer)[:200]).lower()
        if letter in self.lettered:
            return letter
        letters = ", ".join(self.lettered)
        return Verdict("unreadable", f"{quoted(str(answer))} is not an option. Give one letter of {letters}.")

    def matches(self, value: str, candidate: str) -> bool:
        return value == candidate

    def praise(self, value: str) -> str:
        return self.right.why

    def fault(self, value: str, truth: str) -> Verdict:
        option = self.lettered[value]
        if option.mistake:
            return Verdict("wrong", f"{option.mistake}: {option.why}", (mistake_id(option.mistake),))
        return Verdict("wrong", option.why)

    def written(self, truth: str) -> str:
        return truth


def _with_form(step: Step, form: Choice) -> Step:
    letter = ascii_lowercase[form.options.index(form.right)]
    return replace(step, compute=lambda: letter, other_form=form)


def choice(
    name: str, label: str, *options: Option, right: int = 0, shuffle: bool = True, hints: Sequence[str] = ()
) -> Step:
    """A step answered by picking an option; `right` is the place of the right one.

    The options are shown shuffled. Pass `shuffle=False` where order matters, as with the lines of a proof.
    """
    return _with_form(Step(name, label, str, hints=hints), Choice(options, options[right], shuffle))


def dealt(step: Step, dice: Dice) -> Step:
    """The step with its options, if it has any, in the order that the dice give."""
    if isinstance(step.form, Choice) and step.form.shuffle:
        return _with_form(step, replace(step.form, options=tuple(dice.shuffled(step.form.options))))
    return step
