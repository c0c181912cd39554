"""A problem: its givens and its steps. The answer, the solution and the variants are derived from them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from inspect import cleandoc
from typing import Any

import numpy as np

from pcatutor.marking import audit
from pcatutor.marking.dice import Dice
from pcatutor.marking.sheet import check
from pcatutor.marking.steps import Step, Values, attempt, mistake_id, run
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
    invited_mistake
        The id of a mistake that the lesson asks for on the stated numbers, and so is not held against the learner.

    Raises
    ------
    ValueError
        If it cannot be worked through. The message names the step.
    """

    id: str
    title: str
    text: str
    steps: Sequence[Step]
    _: KW_ONLY
    givens: Values = field(default_factory=dict)
    draw: Callable[[Dice], Values | None] | None = None
    lesson: int | None = None
    invited_mistake: str = ""
    seed: str | None = None

    def __post_init__(self) -> None:
        if self.seed is None and not audit.is_postponed.get():
            audit.audit(self)

    @cached_property
    def stated(self) -> Values:
        """The givens as the steps see them. A problem that has only a draw takes them from it."""
        if self.draw and not self.givens and self.seed is None:
            return self.variant("stated").stated
        listed = (list, tuple, np.ndarray)
        return {k: np.array(v, dtype=float) if isinstance(v, listed) else v for k, v in self.givens.items()}

    @cached_property
    def _steps(self) -> Sequence[Step]:
        dice = Dice(f"{self.id}:{self.seed}:options")
        return [step.kind.shuffled(step, dice) for step in self.steps]

    @cached_property
    def values(self) -> Values:
        """The givens and the true value of every step."""
        return run(self._steps, self.stated)

    @property
    def asked(self) -> list[Step]:
        return [step for step in self._steps if step.asked]

    @property
    def kind(self) -> str:
        """Its steps' kind: "hand", "reasoning" or "code". A mixture counts as "hand"."""
        kinds = {step.kind.name for step in self.steps if step.asked}
        return kinds.pop() if len(kinds) == 1 else "hand"

    @property
    def answer(self) -> dict[str, Any]:
        """{step name: value}, ready to pass to `check`."""
        return {step.name: self.values[step.name] for step in self.asked}

    @property
    def question(self) -> str:
        return fill(cleandoc(self.text), self.stated)

    @cached_property
    def mistake_names(self) -> dict[str, str]:
        """{id: name} for every mistake that this problem can diagnose."""
        names = [mistake.name for step in self.steps for mistake in step.mistakes]
        names += [name for step in self.steps for name in step.kind.mistake_names]
        return {mistake_id(name): name for name in names}

    def allows(self, mistake: str) -> bool:
        """Whether the mistake with this id can be made on these numbers."""
        if any(mistake_id(name) == mistake for step in self.steps for name in step.kind.mistake_names):
            return True
        with np.errstate(all="ignore"):
            slips = (attempt(m.compute, self.values) for step in self.steps for m in step.mistakes if m.id == mistake)
            return any(slip is not None for slip in slips)

    def hints(self, step: Step) -> list[str]:
        return [fill(hint, self.values) for hint in step.hints]

    @property
    def solution(self) -> str:
        """The worked solution, as Markdown with LaTeX."""
        lines = []
        for step in self._steps:
            working = fill(cleandoc(step.working), self.values) or step.kind.working(self.values[step.name])
            lines.append(f"**{step.label}**\n\n{working}" if step.asked else working)
        # VS Code drops whatever follows a displayed formula on its line.
        return re.sub(r"(\$\$[^$]+\$\$)[ \t]*\n?", "\\1\n", "\n\n".join(filter(None, lines))).rstrip()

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
        return check(self._steps, self.stated, self.values, answers)

    def __repr__(self) -> str:
        return f"<Problem {self.id}: {self.title}>"

    def _repr_markdown_(self) -> str:
        parts = [f"**{self.title}**", self.question]
        for step in self.asked:
            options = (f"    - ({letter}) {text}" for letter, text in step.kind.options.items())
            parts.append("\n".join([f"- {step.label}", *options]))
        return "\n\n".join(parts)
