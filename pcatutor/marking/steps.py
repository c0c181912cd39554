"""Steps and mistakes: the two things that a problem is made of."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from typing import Any

from pcatutor.marking.kinds import Kind
from pcatutor.marking.numbers import Numbers

Values = Mapping[str, Any]
Function = Callable[..., Any]

_IN_PER_CENT = re.compile(r"in per ?cent|as a percentage|in %|\(%\)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def inputs(function: Function) -> tuple[str, ...]:
    """The givens and earlier steps that a function reads: its parameters, apart from those with a default."""
    parameters = inspect.signature(function).parameters.values()
    return tuple(parameter.name for parameter in parameters if parameter.default is parameter.empty)


def call(function: Function, values: Values) -> Any:
    return function(*[values[name] for name in inputs(function)])


def attempt(function: Function, values: Values) -> Any:
    """`call` on numbers that the author never foresaw, such as a learner's. None if it cannot be worked out."""
    try:
        return call(function, values)
    except Exception:
        return None


@dataclass(frozen=True)
class Mistake:
    """A wrong way to do one step.

    `why` is plain text that goes on from "This is what you get if". It may show the givens, `<<yours>>`
    (what was typed) and `<<slip>>` (what the wrong method gives for its own step). An earlier step shows
    as the value that the mistake was found with or, where that would leak an answer, as its symbol.
    """

    name: str
    compute: Function
    why: str

    @cached_property
    def id(self) -> str:
        return mistake_id(self.name)


def mistake_id(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower().replace("'", "")).strip("-")


@dataclass(frozen=True, eq=False)
class Step:
    """One line of a solution.

    Parameters
    ----------
    name
        What later steps and `check` call it.
    label
        Plain text above the boxes. A step without one is working only, and is not asked.
    compute
        A pure function whose parameters name givens and earlier steps. Rounding is allowed for at each of its
        operations, so write them in the order of the work on paper.
    symbol
        Labels the boxes, and stands for the value in feedback.
    working, hints
        Markdown with LaTeX; `<<name>>` shows a value. The hints grow more specific.
    unit
        What may follow the answer, such as "cm", or one for each entry. A label "in per cent" implies "%".
    either_sign
        For a direction that the learner finds: its negative is right too, and later steps must agree.
    other_ways
        Other functions for the same answer, on which rounding has another effect.
    """

    name: str
    label: str
    compute: Function
    _: KW_ONLY
    symbol: str = ""
    working: str = ""
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    decimals: int = 2
    unit: str | Sequence[str] = ()
    either_sign: bool = False
    other_ways: Sequence[Function] = ()
    other_kind: Kind | None = None  # for an answer that is not numbers

    @property
    def asked(self) -> bool:
        return bool(self.label)

    @cached_property
    def kind(self) -> Kind:
        units = (self.unit,) if isinstance(self.unit, str) else tuple(self.unit)
        if not units and _IN_PER_CENT.search(self.label):
            units = ("%",)
        return self.other_kind or Numbers(self.symbol or self.name, self.decimals, units)


def run(steps: Sequence[Step], givens: Values, fixed: Values | None = None) -> dict[str, Any]:
    """The givens and the value of every step. Steps named in `fixed` take that value instead of their own."""
    values, fixed = dict(givens), fixed or {}
    for step in steps:
        values[step.name] = fixed[step.name] if step.name in fixed else call(step.compute, values)
    return values
