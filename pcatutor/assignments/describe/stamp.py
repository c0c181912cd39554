"""The `%assignment` line: what a notebook knows of its assignment, and how a change is noticed."""

import base64
import hashlib
import json
import math
import zlib
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.describe.assignment import Assignment, Question, WrittenQuestion, available_problems
from pcatutor.marking import Problem

FORMAT = 1
PACKED = "_packed_problems"  # the variable of a notebook that holds the instructor's file
_SAMPLES = 12
_NUDGE = math.pi / 1000  # moves tidy numbers off rounding ties and zero, where platforms differ in the last bit


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:10]


def _rounded(value: object, signed: bool = True) -> list[str]:
    """Numbers as text; nothing for words or functions."""
    numbers = np.ravel(np.asarray(value))
    if numbers.dtype.kind not in "biuf":
        return []
    return [f"{(x if signed else abs(x)) + _NUDGE:.7g}" for x in numbers.tolist()]


@lru_cache(maxsize=256)
def fingerprint(problem: Problem) -> str:
    """A digest of sample draws, their answers and the order of their options. Wording and mistakes may change."""
    signed = not any(step.either_sign for step in problem.steps)  # LAPACK may choose the sign
    facts: list[object] = []
    for sample in map(problem.variant, range(_SAMPLES)):
        facts += filter(None, (_rounded(sample.values[name]) for name in sorted(sample.givens)))
        for step in sample.asked:
            answer = sample.values[step.name]
            if step.kind.order:
                facts.append([step.name, answer, step.kind.order])
            else:
                facts.append([step.name, step.decimals, _rounded(answer, signed)])
    return digest(facts)


@dataclass(frozen=True)
class Stamp:
    title: str
    seed: str
    feedback: str
    questions: tuple[tuple[str, float, str], ...]  # each one's problem id, points and fingerprint; no id if written
    problems_file: str

    @property
    def line(self) -> str:
        return json.dumps({"format": FORMAT, **{key: value for key, value in asdict(self).items() if value}})

    @property
    def problems(self) -> list[str]:
        return [id for id, *_ in self.questions]

    @cached_property
    def version(self) -> str:
        """Equal for notebooks that ask the same and are worth the same."""
        return digest(self.seed, [(id, float(points), mark) for id, points, mark in self.questions])


def stamp_of(assignment: Assignment) -> Stamp:
    questions = tuple(
        (q.problem.id, q.points, fingerprint(q.problem)) if isinstance(q, Question) else ("", q.points, "")
        for q in assignment.questions
    )
    own = assignment.problems_file
    return Stamp(assignment.title, assignment.seed, assignment.feedback, questions, own.name if own else "")


@lru_cache(maxsize=16)
def read_stamp(line: str) -> Stamp:
    try:
        fields = json.loads(line)
        if fields["format"] == FORMAT:
            questions = tuple((str(id), float(points), str(mark)) for id, points, mark in fields["questions"])
            title, seed, feedback = (str(fields[key]) for key in ("title", "seed", "feedback"))
            return Stamp(title, seed, feedback, questions, str(fields.get("problems_file", "")))
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        raise AssignmentError("The %assignment line has been altered and cannot be read.") from None
    raise AssignmentError("This notebook was made by another version of pcatutor.")


def packed(source: bytes) -> str:
    return base64.b64encode(zlib.compress(source)).decode()


def assignment_in(stamp: Stamp, folder: Path, packed_source: str = "") -> Assignment:
    """The assignment as a student's kernel sees it. The grader never calls this, because it runs code."""
    own = folder / stamp.problems_file if stamp.problems_file else None
    try:
        source = zlib.decompress(base64.b64decode(packed_source)) if packed_source else None
    except (ValueError, zlib.error):
        raise AssignmentError("The first cell has been altered. Copy it from a fresh hand-out.") from None
    if own and source is None and not own.is_file():  # 0.1.0 handed the file out beside the notebook
        raise AssignmentError(f"Put {own.name}, which came with this notebook, in the same folder as the notebook.")
    problems, questions = available_problems(own, source), list[Question | WrittenQuestion]()
    for number, (id, points, mark) in enumerate(stamp.questions, 1):
        if not id:
            questions.append(WrittenQuestion(f"q{number}", points))
            continue
        if id not in problems or fingerprint(problems[id]) != mark:
            raise AssignmentError(
                f"Your copy of the problem {id} is not the one that your instructor set, so your numbers would be "
                f"wrong. Install your instructor's version of pcatutor"
                f"{f' and of {own.name}' if own and source is None else ''}."
            )
        questions.append(Question(f"q{number}", problems[id], points))
    return Assignment(stamp.title, stamp.seed, stamp.feedback, tuple(questions), own)
