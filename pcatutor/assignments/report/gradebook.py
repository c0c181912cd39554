"""A Canvas or Moodle export, cut down to its students and this assignment, with the marks filled in."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.collect.exports import Row, words
from pcatutor.assignments.collect.roster import Person, Roster
from pcatutor.assignments.collect.submissions import Collection
from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.mark.outcomes import Outcome
from pcatutor.assignments.report.comments import comments
from pcatutor.assignments.report.grades import csv_bytes, score_text
from pcatutor.safe_text import without_formula

_NO_MARK = ("", "-", "N/A")
_KIND = re.compile(r"\s*\(([^()]*)\)\s*$")  # Canvas's number for the column, or Moodle's "(Real)"


@dataclass(frozen=True)
class Gradebook:
    data: bytes
    notices: list[str]
    kept: dict[Person, str]  # marks that were there already and differ from ours
    entered: Mapping[str, Sequence[str]]  # these two are for the next run, as in a `Collection`
    commented: Mapping[str, Sequence[str]]


def _find_column(roster: Roster, wanted: str) -> int | None:
    """The column headed `wanted`, give or take what the LMS adds: "Assignment: Title (Real)", "Title (1234)"."""
    if roster.layout.is_worksheet:
        return roster.layout.marks_from
    exact, near = [], []
    for place, heading in enumerate(roster.header):
        if place in roster.layout.ids + roster.layout.names:
            continue
        title = _KIND.sub("", unicodedata.normalize("NFKC", heading))
        titles = [title, title.partition(":")[2]] if roster.layout.lms == "Moodle" else [title]
        if words(heading) == words(wanted):
            exact.append(place)
        elif words(wanted) in map(words, titles) and not words(heading).endswith(("percentage", "letter", "feedback")):
            near.append(place)
    if len(found := exact or near) > 1:
        headings = " and ".join(repr(roster.header[place]) for place in found)
        raise AssignmentError(f"{roster.path} has the columns {headings}. Name one with --column.")
    return found[0] if found else None


def _decimal_mark(roster: Roster) -> str:
    marks = (cell.strip() for row, _ in roster.rows for cell in row[roster.layout.marks_from :])
    shown = (found[1] for cell in marks if (found := re.fullmatch(r"-?\d+([.,])\d+", cell)))
    return next(shown, "," if roster.sep == ";" else ".")


def _cut_down(roster: Roster, column: int | None) -> tuple[list[Row], int]:
    """The header and the rows with one column of marks, and its place. An import would revert any other column."""
    described = [i for i in range(roster.layout.marks_from) if not re.search(r"\(\d+\)\s*$", roster.header[i])]
    if roster.layout.is_worksheet:  # its import needs the date of the last grading, whose heading ends in brackets
        described += [i for i, heading in enumerate(roster.header) if heading.strip().endswith((")", "）"))]
    places = sorted({*described, len(roster.header) if column is None else column})
    rows = [[*row, ""] for row in (roster.header, *(row for row, _ in roster.rows))]
    for row in rows[1:]:
        for place in described:  # students can edit their own names; a lone hyphen is the LMS's word for nothing
            row[place] = row[place] if row[place] in _NO_MARK else without_formula(row[place])
    return [[row[place] for place in places] for row in rows], places.index(places[-1] if column is None else column)


def fill_gradebook(
    roster: Roster, assignment: Assignment, outcomes: Sequence[Outcome], earlier: Collection, replace: bool
) -> Gradebook:
    """Fill the column that was asked for, or the one named after the assignment.

    A mark that is there already stays, unless an `earlier` run entered it, or `replace` or a decision about that
    student says otherwise. `EX` stays.
    """
    from pcatutor.tables.spelling import is_number, rough_value  # loaded with the roster, and only then

    heading = earlier.column
    decimal, found = _decimal_mark(roster), _find_column(roster, heading or assignment.title)
    if heading and found is None:
        headings = ", ".join(map(repr, roster.header[roster.layout.marks_from :]))
        raise AssignmentError(f"{roster.path} has no column {heading!r}. It has {headings or 'no marks'}.")

    def written(score: float) -> str:
        return f"{round(score, 2):g}".replace(".", decimal)

    (header, *rows), column = _cut_down(roster, found)
    possible: Row = next((row for row in rows if "points possible" in map(words, row[:3])), [""] * len(header))
    notices = []
    if found is None:
        header[column], possible[column] = without_formula(assignment.title), written(assignment.points)
        if roster.layout.lms == "Moodle":
            for row in rows:
                row[column] = "-"  # in a new item, only this is no grade
        notices.append(
            f"The gradebook had no column for {assignment.title!r}, so one was added. "
            "To fill a column that it has, name it with --column."
        )
    most = roster.rows[0][0][roster.layout.marks_from + 1] if roster.layout.is_worksheet else possible[column]
    out_of = (is_number(most) and rough_value(most, decimal)) or assignment.points
    if any(row[column].strip() == "N/A" for row in rows):
        notices.append("Canvas takes no marks for an anonymous assignment until you post it. Post it, then import.")
    if out_of != assignment.points:
        notices.append(
            f"The gradebook's column is out of {out_of:g}, so its marks are scaled from {assignment.points:g}."
        )
    kept, entered, by_person = {}, dict(earlier.entered), {outcome.person: outcome for outcome in outcomes}
    for row, (_, person) in zip(rows, roster.rows, strict=True):
        if person is None or (score := by_person[person].score) is None:
            continue
        old, new = row[column].strip(), round(score * out_of / assignment.points, 2)
        decided = by_person[person].decision.changes_marks
        ours = entered.get(person.id, ())
        is_ours = is_number(old) and score_text(rough_value(old, decimal)) in ours
        if old in _NO_MARK or is_ours or ((replace or decided) and old.upper() != "EX"):
            row[column], entered[person.id] = written(new), sorted({*ours, score_text(new)})
        elif rough_value(old, decimal) != new:
            kept[person] = old
            if decided:
                notices.append(f"Your decision for {person} had no effect on the gradebook, where they are excused.")
    if kept:
        notices.append(
            f"Marks already in the gradebook were kept for {len(kept)} of the graded students; grades.csv says who. "
            "--replace-marks replaces all but EX."
        )
    commented = earlier.commented
    if (place := roster.layout.comments) is not None:
        scored = {o.person: o for o in outcomes if o.person and o.score is not None and o.person not in kept}
        texts, commented = comments([(row[place], who) for row, who in roster.rows], assignment, scored, commented)
        header, rows = [*header, roster.header[place]], [[*row, text] for row, text in zip(rows, texts, strict=True)]
    sep = "" if roster.layout.is_worksheet else (roster.sep or "").strip(" ")  # a worksheet's import wants commas
    return Gradebook(csv_bytes([header, *rows], sep or ","), notices, kept, entered, commented)
