"""Set the rows of data apart from the titles, units and notes around them."""

import re
from dataclasses import dataclass
from itertools import takewhile

from .cells import Cells
from .errors import TableError
from .header import find_header, header_in_doubt
from .rows import Pattern, Row, find_pattern, skipped
from .spelling import JOIN, is_number

_INK = re.compile(r"[^\s\0]")  # the join between cells counts as whitespace
_PROSE = re.compile(r"[#*(\[`©†].*|.*:.*|(\S+\s+){3}.*|(source|note)s?\b.*", re.IGNORECASE | re.DOTALL)
_SOURCE = re.compile(r"(source|note|quelle|fuente)s? ?:|# ", re.IGNORECASE)
_ASIDE = re.compile(r"[(\[]\D.*[)\]]|units?:?|:?-*:?", re.IGNORECASE)
_UNIT = re.compile(r"[kcmµμnd]?[gmls][23²³]?|[%$€£h]|°.?|(?!n/a)\w{1,4}/\w{1,3}|years?|min", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    header: Row | None
    body: list[Row]
    notes: list[str]
    measurements: list[str]  # a sample of the cells in columns of numbers


def find_layout(cells: Cells, header: int | None, span: tuple[int, int] | None, missing: frozenset[str]) -> Layout:
    """Split the non-blank rows into header and body, with a note for each part left out."""
    rows = [Row(*row) for row in zip(cells.lines, cells.joined, strict=True) if _INK.search(row[1])]
    if not rows:
        raise TableError("The file is empty.")
    first, last = span or ((header or 0) + 1, rows[-1].line)
    body = [row for row in rows if first <= row.line <= last]
    names = next((row for row in rows if row.line == header), None)
    if not body or header and not names:
        raise TableError(f"header= or rows= points at no data: the file fills lines {rows[0].line} to {rows[-1].line}.")
    pattern = find_pattern(body, missing)
    if header is None:
        above = [row for row in rows[:500] if not span or row.line < first]
        names = find_header([_uncomment(row, pattern) for row in above], pattern)
    if names:
        names = _uncomment(names, pattern)
        body = [row for row in body if row.line > names.line]
    if not span:
        leading = _count_units(body, pattern) if names else _count_titles(body, pattern, header is None)
        body = body[leading : len(body) - _count_footnotes(body, pattern)]
    if not body:
        raise TableError("The file has no rows of data below its header. If it has none, pass header=False.")
    top = names or body[0]
    before, notes = [row for row in rows if row.line < top.line], []
    if names and before and header is None and _completes(before[-1], names, pattern):
        pairs = zip(before.pop().cells, names.cells, strict=True)
        names = Row(names.line, JOIN.join(map(" ".join, pairs)))
        notes.append(f"Joined lines {top.line - 1} and {top.line} to make the column names.")
    notes += skipped(before, "above the table")
    notes += skipped([row for row in rows if top.line < row.line < body[0].line], "under the header")
    notes += skipped([row for row in rows if row.line > body[-1].line], "below the table")
    if not names:
        notes.append(f"Read line {top.line} as data, not as column names.")
    elif any(map(is_number, names.filled)):
        notes.append(f"Read line {top.line}, {names}, as the column names.")
    return Layout(names, body, notes, [cell for row in pattern.sample for cell in pattern.measured(row)])


def _uncomment(row: Row, pattern: Pattern) -> Row:
    """Take the # off a header as NumPy writes it."""
    if not row[0].startswith("#"):
        return row
    cells = row.cells[1:] if row[0] == "#" else [row[0].removeprefix("# "), *row.cells[1:]]
    is_header = pattern.width > 1 and len(cells) == pattern.width and all(cells) and not cells[0].endswith(":")
    return Row(row.line, JOIN.join(cells)) if is_header else row


def _completes(upper: Row, names: Row, pattern: Pattern) -> bool:
    """Whether the line just above the names is their first half: it heads every column that they leave blank."""
    blanks = [position for position in pattern.used if not names[position]]
    aligned = upper.line + 1 == names.line and len(upper.cells) == len(names.cells) == pattern.width
    wordy = len(upper.filled) > 2 and not upper.is_marked and not any(map(is_number, upper.filled))
    return aligned and wordy and bool(blanks) and all(upper[position] for position in blanks)


def _count_units(body: list[Row], pattern: Pattern) -> int:
    """Count the rows under the header that have no label and no number, and are mostly units."""

    def is_units(row: Row) -> bool:
        measured = pattern.measured(row)
        units = [cell for cell in measured if _ASIDE.fullmatch(cell) or _UNIT.fullmatch(cell)]
        unlabelled = all(_ASIDE.fullmatch(row[position]) for position in pattern.textual)
        return 2 * len(units) > len(measured) and unlabelled and not pattern.values(row)

    return len(list(takewhile(is_units, body)))


def _count_titles(body: list[Row], pattern: Pattern, unsure: bool) -> int:
    """Count the titles above a table that has no header."""
    above = list(takewhile(lambda row: pattern.is_remark(row) or not pattern.answered(row), body))
    if unsure and 0 < len(above) < len(body):
        last = above[-1]
        touches = last.line + 1 == body[len(above)].line
        if touches and not pattern.is_remark(last) and (len(last.filled) > 1 or pattern.width == 2):
            raise header_in_doubt(last)

    def is_title(row: Row) -> bool:
        short = len(row.filled) < len(pattern.used) and not pattern.shares_a_label(row)
        label = len(row.cells) == pattern.width and 0 in pattern.textual and row[0].isalnum()
        return short and not label or pattern.is_remark(row) and not pattern.values(row)

    return len(list(takewhile(is_title, above)))


def _count_footnotes(body: list[Row], pattern: Pattern) -> int:
    """Count the closing lines that are notes. A line that might be data stays, to be read or reported."""
    count, columns = 0, len(pattern.used)
    wordy_labels = any(_PROSE.fullmatch(row.filled[0]) for row in pattern.sample if not _SOURCE.match(row[0]))
    for position in range(len(body) - 1, 0, -1):
        row = body[position]
        first = row.filled[0]
        credit = _SOURCE.match(first) and len(row.filled) < 4
        if pattern.answered(row) and not credit:
            break
        after_gap = row.line > body[position - 1].line + 1 and not pattern.shares_a_label(row)
        all_words = len(pattern.numeric) > 1 and len(pattern.words(row)) == len(pattern.numeric)
        sparse = len(row.filled) < columns and not all_words
        prose = _PROSE.fullmatch(first) and not wordy_labels
        bare = len(row.cells) == 1 and pattern.width > 1 and not first.isalnum()
        if credit or bare or prose and (sparse or after_gap) or after_gap and sparse:
            count = len(body) - position
        elif not pattern.numeric:
            break
    return count
