"""A Canvas or Moodle export, written back with one column filled in."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.assignment import Assignment
from pcatutor.assignments.roster import Person, Roster, Row, words
from pcatutor.spreadsheet import as_text

_NO_MARK = ("", "-")
_KIND = re.compile(r"\s*\(([^()]*)\)\s*$")  # Canvas's number for the column, or Moodle's "(Real)"


@dataclass(frozen=True)
class Gradebook:
    text: str
    notices: list[str]
    kept: dict[Person, str]  # marks that were there already and differ from ours


def csv_text(rows: Iterable[Iterable[str]], sep: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=sep).writerows(rows)
    return text.getvalue()


def _find_column(roster: Roster, wanted: str) -> int | None:
    """The column headed `wanted`, give or take what the LMS adds: "Assignment: Title (Real)", "Title (1234)"."""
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


def _new_column(roster: Roster) -> int:
    """Canvas wants its read-only totals last, so a new column goes after the other assignments."""
    if roster.layout.lms != "Canvas":
        return len(roster.header)
    numbered = [place + 1 for place, heading in enumerate(roster.header) if re.search(r"\(\d+\)\s*$", heading)]
    return max([roster.layout.marks_from, *numbered])


def fill_gradebook(
    roster: Roster, assignment: Assignment, scores: Mapping[Person, float], heading: str | None, replace: bool
) -> Gradebook:
    """Put `scores` in the column named `heading`, or after the assignment. `EX` stays even with `replace`."""
    from pcatutor.datasets.reading.spelling import is_number, to_float  # loaded with the roster, and only then

    decimal, column = _decimal_mark(roster), _find_column(roster, heading or assignment.title)

    def written(score: float) -> str:
        return f"{round(score, 2):g}".replace(".", decimal)

    header, rows = list(roster.header), [list(row) for row, _ in roster.rows]
    possible: Row = next((row for row in rows if "points possible" in map(words, row[:3])), [""] * len(header))
    notices = []
    if column is None:
        if heading:
            headings = ", ".join(map(repr, header[roster.layout.marks_from :]))
            raise AssignmentError(f"{roster.path} has no column {heading!r}. It has {headings or 'no marks'}.")
        column = _new_column(roster)
        for row in [header, *rows] + [possible] * (possible not in rows):
            row.insert(column, "")
        header[column], possible[column] = as_text(assignment.title), written(assignment.points)
        notices.append(
            f"The gradebook had no column for {assignment.title!r}, so one was added. "
            "To fill a column that it has, name it with --column."
        )
    out_of = (is_number(possible[column]) and to_float(possible[column], decimal)) or assignment.points
    if out_of != assignment.points:
        notices.append(
            f"The gradebook's column is out of {out_of:g}, so its marks are scaled from {assignment.points:g}."
        )
    kept = {}
    for row, (_, person) in zip(rows, roster.rows, strict=True):
        # Students can edit their own names. A lone hyphen is the LMS's word for nothing.
        described = roster.layout.marks_from
        row[:described] = [cell if cell in _NO_MARK else as_text(cell) for cell in row[:described]]
        if person and person in scores:
            old, new = row[column].strip(), round(scores[person] * out_of / assignment.points, 2)
            if old in _NO_MARK or (replace and old.upper() != "EX"):
                row[column] = written(new)
            elif not (is_number(old) and to_float(old, decimal) == new):
                kept[person] = old
    if kept:
        notices.append(
            f"Marks already in the gradebook were kept for {len(kept)} of the graded students; grades.csv says who. "
            "--replace-marks replaces all but EX."
        )
    return Gradebook(csv_text([header, *rows], (roster.sep or ",").strip(" ") or ","), notices, kept)
