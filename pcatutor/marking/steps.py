"""Steps and mistakes: the two things that a problem is made of."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

from pcatutor.marking.forms import Form, Numbers

Values = Mapping[str, Any]


@lru_cache(maxsize=4096)
def inputs(function: Callable[..., Any]) -> tuple[str, ...]:
    """The givens and earlier steps that a function reads: its parameters, apart from those with a default."""
    parameters = inspect.signature(function).parameters.values()
    return tuple(parameter.name for parameter in parameters if parameter.default is parameter.empty)


def reading(function: Callable[..., Any], **names: str) -> Callable[..., Any]:
    """The function with some parameters renamed, so that one step can serve problems that name things differently."""
    signature = inspect.signature(function)
    renamed = [p.replace(name=names.get(p.name, p.name)) for p in signature.parameters.values()]
    copy = partial(function)
    vars(copy)["__signature__"] = signature.replace(parameters=renamed)
    return copy


def call(function: Callable[..., Any], values: Values) -> Any:
    return function(*(values[name] for name in inputs(function)))


@dataclass(frozen=True)
class Mistake:
    """A wrong way to do one step.

    `why` is plain text that goes on from "This is what you get if". It may show the givens, `<<yours>>`
    (what was typed) and `<<slip>>` (what the wrong method gives for its own step). An earlier step shows
    as the learner's own value, or as its symbol if they gave none, so that no answer leaks.
    """

    name: str
    compute: Callable[..., Any]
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
        A pure function whose parameters name givens and earlier steps.
    symbol
        Labels the boxes, and stands for the value in feedback.
    working, hints
        Markdown with LaTeX; `<<name>>` shows a value. The hints grow more specific.
    either_sign
        For a direction that the learner finds: its negative is right too, and later steps must agree.
    """

    name: str
    label: str
    compute: Callable[..., Any]
    _: KW_ONLY
    symbol: str = ""
    working: str = ""
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    decimals: int = 2
    either_sign: bool = False
    other_form: Form | None = None  # for an answer that is not numbers

    @property
    def asked(self) -> bool:
        return bool(self.label)

    @cached_property
    def form(self) -> Form:
        return self.other_form or Numbers(self.symbol or self.name, self.decimals)


def run(steps: Sequence[Step], givens: Values, fixed: Values | None = None) -> dict[str, Any]:
    """The givens and the value of every step. Steps named in `fixed` take that value instead of their own."""
    values, fixed = dict(givens), fixed or {}
    for step in steps:
        values[step.name] = fixed[step.name] if step.name in fixed else call(step.compute, values)
    return values
