"""Grade a class: from the hand-ins to the folder of results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.assignment import Assignment
from pcatutor.assignments.cases import Case, distinct, read_cases
from pcatutor.assignments.decisions import UNDECIDED, Decision, add_cases, read_decisions
from pcatutor.assignments.description import read_assignment
from pcatutor.assignments.gradebook import csv_text, fill_gradebook
from pcatutor.assignments.outcomes import STATUSES, Outcome, outcomes
from pcatutor.assignments.ownership import find_owners
from pcatutor.assignments.pages import case_page, feedback_page, score_text
from pcatutor.assignments.report import class_report
from pcatutor.assignments.results_folder import write_results, written_before
from pcatutor.assignments.roster import Person, Roster, read_roster
from pcatutor.assignments.scoring import score
from pcatutor.assignments.stamp import stamp_of
from pcatutor.assignments.uploads import open_uploads
from pcatutor.spreadsheet import as_text

T = TypeVar("T")
DECISIONS = "decisions.toml"


def _progress(items: Sequence[T], activity: str) -> Iterable[T]:
    return tqdm(items, desc=activity, leave=False, bar_format="{l_bar}{bar:30}| {n_fmt}/{total_fmt}")


def _grades_csv(assignment: Assignment, results: Sequence[Outcome], kept: Mapping[Person, str]) -> str:
    names = [question.name for question in assignment.questions]
    ending = ["provisional_score", "name", "late", "reason", "file", "feedback"]
    rows = [["student", "status", "score", "max_score", *names, *ending]]
    for outcome in results:
        person, points = outcome.person or Person(""), outcome.best.points if outcome.best else {}
        scores = [outcome.score, assignment.points, *map(points.get, names), outcome.provisional]
        reason = f"{outcome.reason} The gradebook keeps its {kept[person]}." if person in kept else outcome.reason
        files = "; ".join(case.path for case in outcome.cases)
        words = [person.name, "yes" * outcome.late, reason.strip(), files, outcome.page]
        rows.append([person.id, outcome.status, *map(score_text, scores), *words])
    return csv_text(map(as_text, row) for row in rows)


def _new_cases(doubtful: Sequence[Outcome], decisions: Mapping[str, Decision]) -> dict[str, list[str]]:
    cases = {}
    for outcome, case in ((o, c) for o in doubtful for c in o.cases):
        if case.version:
            cases[case.version] = ["accept = true here takes every notebook of one earlier version, with its own seed."]
        cases[case.name] = [case.path, *(case.reasons or [outcome.reason])]
        cases[case.name] += [f"Provisional score: {score_text(case.score)}"] * (case.score is not None)
        if case.owner_doubts or not case.owner:
            cases[case.name].append(f'To say whose it is, write: student = "{case.owner.id if case.owner else "..."}"')
        if len(outcome.cases) > 1:
            cases[case.name].append("Under each hand-in that should not count, write: ignore = true")
    return {name: lines for name, lines in cases.items() if name not in decisions}


def _notices(
    cases: list[Case], passed_over: list[str], roster: Roster | None, decisions: Mapping[str, Decision]
) -> Iterator[str]:
    if passed_over:
        more = f" and {len(passed_over) - 5} more" * (len(passed_over) > 5)
        yield f"Passed over, because they are not notebooks: {', '.join(passed_over[:5])}{more}."
    if any(case.sender and not (roster and roster.senders(case.sender) is not None) for case in cases):
        yield "Ids were not compared with the names that the LMS gave the files. That needs its gradebook as --roster."
    used = {name for case in cases for name in (case.name, case.version)}
    if lapsed := [name for name, decision in decisions.items() if decision != UNDECIDED and name not in used]:
        yield f"These decisions were not used, because the hand-in or the assignment has changed: {', '.join(lapsed)}."


def grade(
    description: Path,
    submissions: Path,
    out: Path,
    roster_file: Path | None = None,
    *,
    column: str | None = None,
    replace_marks: bool = False,
    solutions: bool = False,
) -> list[str]:
    """Write the results to `out`, and say what happened."""
    assignment = read_assignment(description)
    for question in assignment.code_questions:
        raise AssignmentError(f"{question.name} is a code exercise. This command runs no code: grade it with nbgrader.")
    if out.resolve() == submissions.resolve():
        raise AssignmentError("The results need a folder of their own. Choose another --out.")
    written_before(out, description.name)  # refuse another assignment's folder before reading its decisions
    stamp, decisions = stamp_of(assignment), read_decisions(out / DECISIONS, assignment)
    with open_uploads(submissions) as uploads:
        notebooks, others = read_cases(_progress(uploads, "Reading"), stamp.version, decisions)
    roster = read_roster(roster_file, {case.student for case in notebooks} - {""}) if roster_file else None
    find_owners(notebooks + others, roster)
    cases = distinct(notebooks, others)
    if not cases:
        advice = "Name the zip itself." if any(case.path.lower().endswith(".zip") for case in others) else ""
        raise AssignmentError(f"{submissions} holds no notebooks. {advice}".strip())
    for case in _progress(cases, "Marking"):
        score(case, assignment, stamp, decisions)
    results = outcomes(cases, roster)
    doubtful = [outcome for outcome in results if outcome.status in ("review", "unreadable")]
    counted = set(cases)
    notices = list(_notices(cases, [case.path for case in others if case not in counted], roster, decisions))

    files, kept = {}, {}
    if roster and roster.layout.lms:
        scores = {o.person: o.score for o in results if o.person and o.score is not None}
        book = fill_gradebook(roster, assignment, scores, column, replace_marks)
        files["gradebook.csv"], kept, notices = book.text.encode(), book.kept, notices + book.notices
    elif column or replace_marks:
        raise AssignmentError("--column and --replace-marks need a Canvas or Moodle gradebook export as --roster.")
    files["grades.csv"] = _grades_csv(assignment, results, kept).encode(errors="replace")
    files["report.html"] = class_report(assignment, results, notices)
    written = ", ".join(sorted(files))
    for outcome in _progress([outcome for outcome in results if outcome.person], "Writing"):
        files[outcome.page] = feedback_page(assignment, outcome, solutions)
    files |= {f"review/{case.name}.html": case_page(assignment, case) for o in doubtful for case in o.cases}
    write_results(out, description.name, files, filter(None, [description, submissions, roster_file]))
    add_cases(out / DECISIONS, _new_cases(doubtful, decisions))

    counts = Counter(outcome.status for outcome in results)
    return [
        f"{assignment.title}: {', '.join(f'{counts[status]} {status}' for status in STATUSES)}.",
        f"Wrote {written} and feedback/ in {out}.",
        *notices,
        *[f"To settle the doubtful hand-ins, edit {out / DECISIONS} and run this command again."] * bool(doubtful),
    ]
