"""An assignment, and the problems that it may draw on."""

import linecache
import sys
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from pcatutor import catalog
from pcatutor.assignments import AssignmentError
from pcatutor.assignments.describe.deadline import Deadline
from pcatutor.marking import Problem
from pcatutor.marking.audit import ProblemError, by_id


@dataclass(frozen=True)
class Question:
    name: str
    problem: Problem
    points: float

    @property
    def kind(self) -> str:
        return "code" if self.problem.kind == "code" else "typed"

    def for_student(self, seed: str, student: str) -> Problem:
        return self.problem.variant(f"{seed}:{student}:{self.name}")


@dataclass(frozen=True)
class WrittenQuestion:
    """One that is answered in words, and marked by a person."""

    name: str
    points: float
    prompt: str = ""
    rubric: Mapping[str, float] = field(default_factory=dict)  # the points for each item
    kind = "written"


@dataclass(frozen=True)
class Assignment:
    title: str
    seed: str
    feedback: str
    questions: tuple[Question | WrittenQuestion, ...]
    problems_file: Path | None = None
    install: str = ""  # what pip installs for a student who lacks the package
    instructions: str = ""
    deadline: Deadline | None = None

    @property
    def points(self) -> float:
        return round(sum(question.points for question in self.questions), 2)

    @cached_property
    def own_source(self) -> bytes:
        return self.problems_file.read_bytes() if self.problems_file else b""

    @property
    def checked_questions(self) -> list[Question]:
        return [question for question in self.questions if isinstance(question, Question)]

    @property
    def code_questions(self) -> list[Question]:
        return [question for question in self.checked_questions if question.kind == "code"]

    @property
    def written_questions(self) -> list[WrittenQuestion]:
        return [question for question in self.questions if isinstance(question, WrittenQuestion)]


def points_text(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


def available_problems(own: Path | None, source: bytes | None = None) -> dict[str, Problem]:
    """The bank and the `PROBLEMS` of the file `own`, which win a clash of ids so that the bank may grow.

    `source` stands in for the file.
    """
    if own is None:
        return catalog.problems()
    module = sys.modules["pcatutor_own_problems"] = ModuleType("pcatutor_own_problems")
    module.__file__ = str(own)
    try:
        text = decode_source(own.read_bytes() if source is None else source)
        linecache.cache[str(own)] = (len(text), None, text.splitlines(keepends=True), str(own))  # for a model's text
        exec(compile(text, own, "exec"), vars(module))
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(own)]
        where = f"{own}, line {lines[-1]}" if lines else own
        kind = "" if isinstance(error, ProblemError) else f"{type(error).__name__}: "
        raise AssignmentError(f"{where}: {kind}{error}") from error
    listed = vars(module).get("PROBLEMS")
    if not isinstance(listed, list | tuple) or not all(isinstance(problem, Problem) for problem in listed):
        raise AssignmentError(f"{own} must define PROBLEMS, a list of Problem objects.")
    try:
        return catalog.problems() | by_id(listed)
    except ProblemError as error:
        raise AssignmentError(f"{own}: {error}") from None
