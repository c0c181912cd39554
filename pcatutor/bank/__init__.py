"""The course's problems. Every module here that has a `PROBLEMS` list adds to the bank."""

import difflib
import pkgutil
from functools import cache
from importlib import import_module

from pcatutor.marking import Problem, audit


@cache
def problems() -> dict[str, Problem]:
    """Every problem by id, in the order of the lessons."""
    with audit.postponed():  # a lesson would otherwise wait for the whole bank to be worked through
        topics = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    listed = [found for topic in topics for found in getattr(topic, "PROBLEMS", ())]
    for found in listed:
        if found.lesson is None:
            raise audit.ProblemError(f"Problem {found.id!r} is in the course, so it needs a lesson=.")
    return audit.by_id(sorted(listed, key=lambda p: (p.lesson, p.kind == "code")))


@cache
def _audited(id: str) -> Problem:
    audit.audit(problems()[id])
    return problems()[id]


def problem_ids() -> list[str]:
    return list(problems())


def problem(id: str, seed: object = None) -> Problem:
    """A problem with its stated numbers or, given a seed, with the numbers that belong to that seed."""
    if id not in problems():
        nearest = difflib.get_close_matches(str(id).lower(), problems(), n=1, cutoff=0)[0]
        raise ValueError(f"There is no problem {id!r}. Did you mean {nearest!r}? pt.problem_ids() lists them all.")
    return _audited(id) if seed is None else _audited(id).variant(seed)
