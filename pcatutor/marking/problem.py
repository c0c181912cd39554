"""A problem: its givens and its steps. The answer, the solution and the variants are derived from them."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from inspect import cleandoc
from typing import Any, Literal

import numpy as np

from pcatutor.marking.checking import check
from pcatutor.marking.choices import Choice, dealt
from pcatutor.marking.dice import Dice
from pcatutor.marking.forms import Numbers
from pcatutor.marking.steps import Step, Values, mistake_id, run
from pcatutor.marking.templates import fill
from pcatutor.marking.verdicts import Result

_MOST_DRAWS = 10_000


@dataclass(frozen=True, repr=False, eq=False)
class Problem:
    """One exercise.

    Parameters
    ----------
    text
        The question: Markdown with LaTeX, where `<<name>>` shows a given.
    givens
        The stated numbers. Lists and tuples become float arrays.
    draw
        Makes other givens from `Dice`, or returns None to reject them and draw again.
    """

    id: str
    title: str
    text: str
    steps: Sequence[Step]
    _: KW_ONLY
    givens: Values = field(default_factory=dict)
    draw: Callable[[Dice], Values | None] | None = None
    lesson: int | None = None
    seed: str | None = None

    @cached_property
    def _givens(self) -> Values:
        listed = (list, tuple, np.ndarray)
        return {k: np.array(v, dtype=float) if isinstance(v, listed) else v for k, v in self.givens.items()}

    @cached_property
    def _steps(self) -> Sequence[Step]:
        dice = Dice(f"{self.id}:{self.seed}:options")
        return [dealt(step, dice) for step in self.steps]

    @cached_property
    def values(self) -> Values:
        """The givens and the true value of every step."""
        return run(self._steps, self._givens)

    @property
    def asked(self) -> list[Step]:
        return [step for step in self._steps if step.asked]

    @property
    def kind(self) -> Literal["hand", "reasoning", "code"]:
        forms = {type(step.form) for step in self.asked}
        return "hand" if Numbers in forms else "reasoning" if Choice in forms else "code"

    @property
    def answer(self) -> dict[str, Any]:
        """{step name: value}, ready to pass to `check`."""
        return {step.name: self.values[step.name] for step in self.asked}

    @property
    def question(self) -> str:
        return fill(cleandoc(self.text), self._givens)

    @cached_property
    def mistake_names(self) -> dict[str, str]:
        """{id: name} for every mistake that this problem can diagnose."""
        names = [mistake.name for step in self.steps for mistake in step.mistakes]
        names += [name for step in self.steps for name in getattr(step.form, "mistake_names", ())]
        return {mistake_id(name): name for name in names}

    def hints(self, step: Step) -> list[str]:
        return [fill(hint, self.values) for hint in step.hints]

    @property
    def solution(self) -> str:
        """The worked solution, as Markdown with LaTeX."""
        lines = []
        for step in self._steps:
            working = fill(cleandoc(step.working), self.values)
            if isinstance(step.form, Choice):
                working = f"({self.values[step.name]}) {step.form.right.text}\n\n{step.form.right.why}"
            lines.append(f"**{step.label}**\n\n{working}" if step.asked else working)
        return "\n\n".join(filter(None, lines))

    def variant(self, seed: object) -> "Problem":
        """The same problem with the numbers, and the order of options, that belong to `seed`."""
        if self.draw is None:
            return replace(self, seed=str(seed))
        dice = Dice(f"{self.id}:{seed}")
        for _ in range(_MOST_DRAWS):
            if (drawn := self.draw(dice)) is not None:
                return replace(self, givens={**self.givens, **drawn}, seed=str(seed))
        raise ValueError(f"The draw of {self.id} rejected {_MOST_DRAWS:,} sets of givens in a row.")

    def check(self, /, **answers: Any) -> Result:
        """Mark answers given by step name, as numbers or as typed text. A step left out is blank."""
        names = [step.name for step in self.asked]
        if unknown := [name for name in answers if name not in names]:
            raise ValueError(f"{self.id} has no step {unknown[0]!r}. Its steps are {', '.join(names)}.")
        return check(self._steps, self._givens, answers)

    def __repr__(self) -> str:
        return f"<Problem {self.id}: {self.title}>"

    def _repr_markdown_(self) -> str:
        parts = [f"**{self.title}**", self.question]
        for step in self.asked:
            options = step.form.lettered.items() if isinstance(step.form, Choice) else ()
            parts.append("\n".join([f"- {step.label}", *(f"    - ({key}) {o.text}" for key, o in options)]))
        return "\n\n".join(parts)
