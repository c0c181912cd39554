"""The one module that finds the course: its lessons, their problems and their figures."""

import difflib
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module, resources
from importlib.util import find_spec
from typing import Any

from pcatutor.drawing import Figure
from pcatutor.marking import Problem, audit

PACKAGE = "pcalessons"


@dataclass(frozen=True)
class Lesson:
    folder: str  # such as l03_variance_and_residuals

    @property
    def number(self) -> int:
        return int(self.folder[1:3])

    @property
    def name(self) -> str:
        """That of its notebooks, such as 03-variance-and-residuals."""
        return self.folder[1:].replace("_", "-")

    @property
    def text(self) -> str:
        return (resources.files(PACKAGE) / self.folder / "lesson.md").read_text(encoding="utf-8")

    @property
    def title(self) -> str:
        if heading := re.search(r"^# (.+)", self.text, re.MULTILINE):
            return heading[1].strip()
        raise ValueError(f"{self.folder}/lesson.md needs a title, in a line that starts with “# ”.")

    def names_in(self, module: str) -> dict[str, Any]:
        """What one of its modules defines or imports; nothing if it has no such module."""
        name = f"{PACKAGE}.{self.folder}.{module}"
        return vars(import_module(name)) if find_spec(name) else {}


@cache
def lessons() -> list[Lesson]:
    folders = [entry.name for entry in resources.files(PACKAGE).iterdir() if (entry / "lesson.md").is_file()]
    for number, folder in enumerate(sorted(folders)):
        if not re.fullmatch(rf"l{number:02}_[a-z0-9_]+", folder):
            raise ValueError(f"The lesson folder {folder} comes at place {number}, so name it l{number:02}_its_topic.")
    return [Lesson(folder) for folder in sorted(folders)]


@cache
def problems() -> dict[str, Problem]:
    """Every problem by id, in the order of the lessons."""
    with audit.postponed():  # a lesson would otherwise wait for the whole course to be worked through
        return audit.by_id(
            replace(found, lesson=lesson.number)
            for lesson in lessons()
            for found in lesson.names_in("problems").get("PROBLEMS", ())
        )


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


@cache
def figures() -> dict[str, Callable[..., Figure]]:
    """Each public function that a lesson's figures.py defines, by name."""
    found: dict[str, Callable[..., Figure]] = {}
    for lesson in lessons():
        for name, value in lesson.names_in("figures").items():
            if not inspect.isfunction(value) or name.startswith("_") or lesson.folder not in value.__module__:
                continue
            if found.setdefault(name, value) is not value:
                raise ValueError(f"{found[name].__module__} and {value.__module__} both have a figure {name!r}.")
    return found
