"""Where things are in a class list: a Canvas or Moodle export, Moodle's grading worksheet, or any other table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from pcatutor.assignments.student_ids import comparable_id

Row = list[str]
_ID = re.compile(r"(student|user|login|net|sis user|sis login)? ?(ids?|id number|number|no|nr)|matrikel\w*|students?")
_LOGIN = re.compile(r"sis user id|sis login id|integration id|id num[bm]er|user ?name|login|e ?mail( address)?")
_NAME = re.compile(r"(first|last|given|family|full|student|sur)? ?name")
_GRADE_ITEM = re.compile(r".+:.+\(.+\)\s*")  # Moodle's "Assignment: Title (Real)", in any language


@dataclass(frozen=True)
class Layout:
    """`marks_from` is the first column after those that describe the student. `account` has the LMS's own numbers.

    In a worksheet, `marks_from` is the only column of marks, and the next has the maximum.
    """

    lms: str
    header: int  # -1 if there is none
    ids: list[int]
    names: list[int]
    marks_from: int
    account: int | None = None
    is_worksheet: bool = False
    status: int | None = None  # these three are a worksheet's, if it has them
    submitted: int | None = None
    comments: int | None = None


def words(text: str) -> str:
    """Text without its case, accents and punctuation."""
    bare = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(re.findall(r"[^\W_]+", bare))


def find_layout(rows: list[Row], typed: Collection[str]) -> Layout:
    found = Layout("", -1, [], [], len(rows[0]))
    for place, row in enumerate(rows[:30]):
        if any("@" in cell or comparable_id(cell) in typed for cell in row):
            break
        heads = [words(cell) for cell in row]
        logins, ids, names = ([i for i, h in enumerate(heads) if kind.fullmatch(h)] for kind in (_LOGIN, _ID, _NAME))
        if export := _canvas(place, heads, logins, names) or _moodle(place, rows, logins, names):
            return export
        if logins or ids or names:
            ids.sort(key=lambda i: heads[i] in ("student", "students", "no", "nr", "number"))
            found = Layout("", place, ids[:1] + logins, names, len(row))
    return found


def is_altered_worksheet(rows: list[Row], layout: Layout) -> bool:
    """Whether it has a worksheet's two "Last modified (…)" headings, but not its layout."""
    if layout.is_worksheet or layout.lms == "Canvas" or any(map(_GRADE_ITEM.fullmatch, rows[layout.header])):
        return False
    starts = Counter(cell.partition("(")[0] for cell in rows[layout.header] if re.fullmatch(r"\D+\(\D+\)\s*", cell))
    is_numbered = any(re.fullmatch(r"[^\d@]{5,}\d+", cell) for row in rows[layout.header + 1 :] for cell in row)
    return 2 in starts.values() and is_numbered


def _canvas(place: int, heads: list[str], logins: list[int], names: list[int]) -> Layout | None:
    names = [heads.index("student")] if "student" in heads else names if "lastname" in heads else []
    if not (names and "id" in heads and ("section" in heads or any(head.startswith("sis ") for head in heads))):
        return None
    account = heads.index("id")
    last = max(account, *names, *logins, *(i for i, head in enumerate(heads) if head == "section"))
    return Layout("Canvas", place, [*logins, account], names, last + 1, account)


def _worksheet(layout: Layout, header: Row, columns: list[list[str]]) -> Layout:
    """The two "Last modified (…)" headings end in brackets in every language, and the comments follow them."""
    dates = [i for i, heading in enumerate(header) if i > layout.marks_from and ")" in heading]
    before = range(1, layout.marks_from)
    statuses = [i for i in before if words(header[i]) in ("status", "statut", "estado", "stato")]
    statuses += [i for i in before if any(" - " in cell for cell in columns[i])]  # how Moodle joins a status's parts
    return replace(
        layout,
        is_worksheet=True,
        status=statuses[0] if statuses else None,
        submitted=dates[0] if len(dates) > 1 else None,
        comments=dates[-1] + 1 if dates[-1] + 1 < len(header) and header[dates[-1] + 1].strip() else None,
    )


def _moodle(place: int, rows: list[Row], logins: list[int], names: list[int]) -> Layout | None:
    """A site chooses the student's fields, their order and their language, so these are known by what they hold."""
    header, body = [unicodedata.normalize("NFKC", cell) for cell in rows[place]], rows[place + 1 :]
    if not body:
        return None
    columns = [[cell.strip() for cell in column] for column in zip(*body, strict=True)]
    emails = [i for i, column in enumerate(columns) if all("@" in cell for cell in column)]
    # A worksheet numbers its participants, and has the maximum after the grade and dates after that.
    constant = [i for i, column in enumerate(columns) if len(set(column)) == 1]
    maxima = [i for i in constant if 2 < i < len(header) - 2 and re.fullmatch(r"\d+([.,]\d+)?", columns[i][0])]
    items = [i for i, heading in enumerate(header) if _GRADE_ITEM.fullmatch(heading)]
    is_numbered = all(re.fullmatch(r"\D+\d+", cell) for cell in columns[0])
    if maxima and is_numbered and not items and ")" in "".join(header[maxima[-1] :]):
        ids = [i for i in [*logins, *emails] if i < maxima[-1]]
        return _worksheet(Layout("Moodle", place, ids or [0], [1], maxima[-1] - 1, account=0), header, columns)
    has_usual_fields = 5 in emails and all(map(str.strip, header[:6]))
    if not (
        min(items, default=0) > 1 or has_usual_fields or {"email address", "first name"} <= set(map(words, header))
    ):
        return None
    marks_from = items[0] if items else next((i for i, h in enumerate(header) if re.search("[:(]", h)), len(header))
    wordy = [i for i, column in enumerate(columns) if all(re.fullmatch(r"[^\d@]+", cell) for cell in column)]
    names = names if len(names) > 1 else [i for i in wordy if i < marks_from and i not in logins][:2]
    return Layout("Moodle", place, [*logins, *emails], names, marks_from)
