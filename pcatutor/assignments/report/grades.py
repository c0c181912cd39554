"""grades.csv: one row for each student."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pcatutor.assignments.collect.roster import Person
from pcatutor.assignments.collect.submissions import Submission
from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.mark.outcomes import Outcome
from pcatutor.assignments.student_ids import comparable_id
from pcatutor.marking.templates import number
from pcatutor.safe_text import without_formula

FILE = "grades.csv"


def score_text(score: float | None) -> str:
    return "" if score is None else number(score, 2)


def csv_bytes(rows: Iterable[Iterable[str]], sep: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=sep).writerows(rows)
    return text.getvalue().encode(errors="replace")


def grades_csv(assignment: Assignment, results: Sequence[Outcome], kept: Mapping[Person, str]) -> bytes:
    names = [question.name for question in assignment.questions]
    ending = ["provisional_score", "name", "late", "reason", "file", "feedback"]
    has_penalty = bool(assignment.deadline and assignment.deadline.cost)
    ending += ["late_penalty"] if has_penalty else []
    rows = [["student", "status", "score", "max_score", *names, *ending]]
    for outcome in results:
        person, work = outcome.person or Person(""), outcome.own_work if outcome.status == "graded" else outcome.best
        points = [work.points.get(name) if work and name not in work.waiting else None for name in names]
        scores = [outcome.score, assignment.points, *points, outcome.provisional]
        reason = f"{outcome.reason} The gradebook keeps its {kept[person]}." if person in kept else outcome.reason
        files = "; ".join(marks.case.file.path for marks in outcome.handins)
        words = [person.name, "yes" if outcome.late else "", reason.strip(), files, outcome.page]
        if has_penalty:
            words.append(score_text(work.late.penalty if work and not outcome.set_by_instructor else None))
        rows.append([person.id, outcome.status, *map(score_text, scores), *words])
    return csv_bytes(map(without_formula, row) for row in rows)


def left_out(folder: Path, results: Sequence[Outcome], files: Sequence[Submission]) -> list[str]:
    """The students in the folder's grades.csv whose hand-ins are not among `files`."""
    if not (folder / FILE).exists():
        return []
    owners = [outcome.person.id for outcome in results if outcome.person and outcome.handins]
    ids = {comparable_id(without_formula(id)) for id in [*owners, *(file.student for file in files)] if id}
    paths = {without_formula(file.path) for file in files}
    with (folder / FILE).open(encoding="utf-8", errors="replace", newline="") as table:
        rows = [
            row
            for row in csv.DictReader(table)
            if row.get("file") and comparable_id(row.get("student") or "") not in ids
        ]
    # A hand-in that was in doubt may have changed owner since.
    lost = [row for row in rows if row.get("status") == "graded" or not paths.issuperset(row["file"].split("; "))]
    return [row.get("student") or row["file"] for row in lost]
