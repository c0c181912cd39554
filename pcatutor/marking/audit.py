"""An author's slips, found when a problem is built and not later in a learner's form."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

import jinja2
import numpy as np

from pcatutor.marking.steps import Function, Step, Values, call, inputs
from pcatutor.marking.templates import fill

if TYPE_CHECKING:
    from pcatutor.marking.problem import Problem

SAMPLES = 3  # variants tried, besides the stated numbers
is_postponed = ContextVar("is_postponed", default=False)


class ProblemError(ValueError):
    """A problem is wrongly written. The message names it, and the step."""


@contextmanager
def postponed() -> Iterator[None]:
    """Build problems without auditing them. The caller audits each before it is used."""
    token = is_postponed.set(True)
    try:
        yield
    finally:
        is_postponed.reset(token)


def by_id(problems: Iterable["Problem"]) -> dict[str, "Problem"]:
    found: dict[str, Problem] = {}
    for problem in problems:
        if (first := found.setdefault(problem.id, problem)) is not problem:
            raise ProblemError(f"Two problems have the id {problem.id!r}: {first.title!r} and {problem.title!r}.")
    return found


@contextmanager
def _at(*place: str) -> Iterator[None]:
    try:
        yield
    except ProblemError:
        raise
    except jinja2.TemplateSyntaxError as error:
        advice = r"<< and <% each start a Jinja expression. For a @ b write a.dot(b); for “much less than”, \ll."
        raise ProblemError(f"{', '.join(place)}: {error.message}. {advice}") from None
    except Exception as error:
        kind = "" if type(error) is ValueError else f"{type(error).__name__}: "
        raise ProblemError(f"{', '.join(place)}: {kind}{error}") from error


def _called(function: Function, values: Values, known: Collection[str]) -> object:
    for name in inputs(function):
        if name not in known:
            raise ValueError(f"{name!r} is neither a given nor an earlier step. Those are: {', '.join(known)}.")
    return call(function, values)


def _audit_step(where: str, step: Step, values: dict[str, object], symbols: Values) -> None:
    earlier = list(values)
    with _at(where):
        if not re.fullmatch(r"\w{1,60}", step.name) or step.name in values:
            raise ValueError("A step needs a name of its own, made of letters, digits and underscores.")
        right = values[step.name] = _called(step.compute, values, earlier)
        if step.asked:
            step.kind.audit(right)
        for way in step.other_ways:
            if not np.allclose(_called(way, values, earlier), right):  # type: ignore[arg-type]
                raise ValueError("One of its other_ways gives another answer.")
    for mistake in step.mistakes:
        with _at(where, f"mistake {mistake.name!r}"):
            try:
                slip = _called(mistake.compute, values, [*earlier, step.name])
            except ArithmeticError:
                slip = None  # it cannot happen with these numbers
            if slip is not None and step.asked:
                step.kind.audit_slip(slip, right)
            for shown in values, {**values, **symbols}:
                fill(mistake.why, {**symbols, **shown, "yours": right, "slip": right if slip is None else slip}, "text")


def _audit_numbers(where: str, problem: "Problem") -> Values:
    values = dict(problem.stated)
    symbols = {step.name: step.symbol or step.name for step in problem.steps}
    with _at(where, "text"):
        fill(problem.text, values)
    for step in problem.steps:
        _audit_step(f"{where}, step {step.name!r}", step, values, symbols)
    for step in problem.steps:
        with _at(where, f"step {step.name!r}", "working or hints"):
            if isinstance(step.hints, str):
                raise ValueError("hints must be a list of texts.")
            for text in step.working, *step.hints:
                fill(text, values)
    return values


def audit(problem: "Problem") -> None:
    """Work the problem through, mistakes and texts included, on its stated numbers and on a few others."""
    where = f"Problem {problem.id!r}"
    with _at(where):
        if not all(isinstance(step, Step) for step in problem.steps) or not any(s.asked for s in problem.steps):
            raise ValueError("It needs a list of steps, of which at least one has a label.")
        problem.stated  # noqa: B018  It may have to be drawn.
    with np.errstate(all="ignore"):
        stated = _audit_numbers(where, problem)
        for seed in range(SAMPLES if problem.draw else 0):
            with _at(where, "draw"):
                variant = problem.variant(seed)
                if not all(map(np.array_equal, variant.stated.values(), problem.variant(seed).stated.values())):
                    raise ValueError("It gives other numbers each time. Draw only from its dice.")
                if unused := [name for name in variant.givens if name not in problem.stated]:
                    raise ValueError(f"It gives {unused[0]!r}, which is not one of the givens.")
            drawn = _audit_numbers(f"{where} with seed {seed}", variant)
            for step in problem.asked:
                if np.shape(drawn[step.name]) != np.shape(stated[step.name]):
                    raise ProblemError(f"{where}, step {step.name!r}: the draw changes the shape of its answer.")
