"""Reasoning steps: pick one option, and hear why it is right or wrong."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

from pcatutor.marking.dice import Dice
from pcatutor.marking.kinds import Kind
from pcatutor.marking.sheet import Sheet
from pcatutor.marking.steps import Step, mistake_id
from pcatutor.marking.typed import quoted, respelled
from pcatutor.marking.verdicts import Verdict


@dataclass(frozen=True)
class Option:
    """One option and its explanation, both plain text. `mistake` names the belief behind a wrong one."""

    text: str
    why: str
    mistake: str = ""


def _bare(text: str) -> str:
    return re.sub(r"[\s().:']", "", respelled(text)).lower()


@dataclass(frozen=True)
class Choice(Kind):
    """Its answers are the options' letters."""

    listed: tuple[Option, ...]  # as the author wrote them
    right: int
    shuffle: bool
    order: tuple[int, ...] = ()

    name = "reasoning"

    @property
    def lettered(self) -> dict[str, Option]:
        return {letter: self.listed[place] for letter, place in zip(ascii_lowercase, self.order, strict=False)}

    @property
    def options(self) -> Mapping[str, str]:
        return {letter: option.text for letter, option in self.lettered.items()}

    @property
    def mistake_names(self) -> Sequence[str]:
        return [option.mistake for option in self.listed if option.mistake]

    def _letter(self, text: str) -> str | None:
        """The option that is named by its letter, by its words, or by both."""
        if text in self.options:
            return text
        bare = _bare(text[:1000])
        if bare in self.options:
            return bare
        named = [letter for letter, words in self.options.items() if bare in (_bare(words), letter + _bare(words))]
        return named[0] if len(named) == 1 else None

    def judge(self, step: Step, answer: Any, sheet: Sheet) -> Verdict:
        letter = self._letter(str(answer))
        if letter is None:
            advice = f"Give one letter of {', '.join(self.options)}."
            return Verdict("unreadable", f"{quoted(str(answer))} is not an option.", advice=advice)
        option = self.lettered[letter]
        if letter == sheet.right[step.name]:
            verdict = Verdict("correct", option.why, credit=1)
        elif option.mistake:
            verdict = Verdict("wrong", f"{option.mistake}: {option.why}", (mistake_id(option.mistake),))
        else:
            verdict = Verdict("wrong", option.why)
        return replace(verdict, reading=f"({letter}) {option.text}")

    def written(self, right: str) -> str:
        return right

    def wanted(self, right: str) -> str:
        return "one letter"

    def working(self, right: str) -> str:
        option = self.lettered[right]
        return f"({right}) {option.text}\n\n{option.why}"

    def shuffled(self, step: Step, dice: Dice) -> Step:
        return replace(self, order=tuple(dice.shuffled(self.order))).put_in(step) if self.shuffle else step

    def put_in(self, step: Step) -> Step:
        return replace(step, compute=lambda: ascii_lowercase[self.order.index(self.right)], other_kind=self)

    def audit(self, right: str) -> None:
        if not 2 <= len(self.listed) <= 26 or not all(isinstance(option, Option) for option in self.listed):
            raise ValueError("A choice needs from 2 to 26 options, each an Option(text, why).")
        if len({option.text for option in self.listed}) < len(self.listed):
            raise ValueError("Two options have the same text.")


def choice(
    name: str, label: str, *options: Option, right: int = 0, shuffle: bool = True, hints: Sequence[str] = ()
) -> Step:
    """A step answered by picking an option; `right` is the place of the right one.

    The options are shown shuffled. Pass `shuffle=False` where order matters, as with the lines of a proof.
    """
    places = tuple(range(len(options)))
    if not -len(options) <= right < len(options):
        raise ValueError(f"Step {name!r} has {len(options)} options, counted from 0, so right cannot be {right}.")
    return Choice(options, places[right], shuffle, places).put_in(Step(name, label, str, hints=hints))
