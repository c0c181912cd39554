"""Find the header and the rows of data among titles, notes and blank lines."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from statistics import median_low

import numpy as np

from .cells import Cells
from .errors import TableError, quote
from .spelling import is_number, to_float

_REMARK = re.compile(r"#[^\d].*|.*:|```.*", re.DOTALL)
_FOOTNOTE = re.compile(r"[#*(\[`©†].*|.*:.*|(\S+\s+){3}.*|(source|note)s?\b.*", re.IGNORECASE | re.DOTALL)
_SOURCE = re.compile(r"(source|note|quelle|fuente)s? ?:|# ", re.IGNORECASE)
_UNIT = re.compile(
    r"[(\[].*[)\]]|[kcmµμnd]?[gmls][23²³]?|%|°.?|\w{1,4}/\w{1,3}|units?:?|years?|:?-{3,}:?", re.I
)
_WIDEST = 500  # columns looked at; more would not change the layout


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells[:_WIDEST] if cell.strip()]

    def __str__(self) -> str:
        return quote(", ".join(self.filled))


@dataclass(frozen=True)
class Layout:
    header: Row | None
    body: list[Row]
    notes: list[str]


@dataclass(frozen=True)
class _Pattern:
    """What a row of data looks like in this file."""

    sample: list[Row]
    numeric: list[int]
    textual: list[int]
    width: int
    missing: frozenset[str]

    def measured(self, row: Row) -> list[str]:
        """The row's non-blank cells in the columns that hold numbers."""
        return [cell for position in self.numeric if (cell := _cell(row, position))]

    def words(self, row: Row) -> list[str]:
        return [
            cell for cell in self.measured(row) if not is_number(cell) and cell.casefold() not in self.missing
        ]

    def values(self, row: Row) -> list[float]:
        return [to_float(cell) for cell in self.measured(row) if is_number(cell)]

    def is_data(self, row: Row) -> bool:
        return bool(self.values(row)) and 2 * (len(self.measured(row)) - len(self.words(row))) > len(
            self.numeric
        )

    def is_remark(self, row: Row) -> bool:
        """A comment or a `Key:` line, unless the data's own labels look like that."""
        return _is_remark(row) and 2 * sum(map(_is_remark, self.sample)) <= len(self.sample)


def find_layout(
    cells: Cells, header: int | bool | None, span: tuple[int, int] | None, missing: frozenset[str]
) -> Layout:
    """Split the non-blank rows into header and body, with a note for each part left out."""
    rows = [
        Row(line, row) for line, row in zip(cells.lines, cells.rows, strict=True) if any(map(str.strip, row))
    ]
    if not rows:
        raise TableError("The file is empty.")
    first, last = span or (header + 1 if header else 1, rows[-1].line)
    pattern = _find_pattern([row for row in rows if first <= row.line <= last], missing)
    if header is None:
        names = _find_header([row for row in rows if not span or row.line < first][:500], pattern)
    else:
        names = next((row for row in rows if row.line == header), None)
        if header and not names:
            raise TableError(f"header={header} names an empty line. Lines are counted from 1.")
    body = [row for row in rows if max(first, names.line + 1 if names else 1) <= row.line <= last]
    if not span:
        body = body[_count_leading(body, names, pattern, asked=header is not None) :]
        body = body[: len(body) - _count_footnotes(body, pattern)]
    if not body:
        raise TableError(
            "The file has no rows of data below its header. If that line is data, pass header=False."
        )
    top = names or body[0]
    notes = skipped([row for row in rows if row.line < top.line], "above the table")
    notes += skipped([row for row in rows if top.line < row.line < body[0].line], "under the header")
    notes += skipped([row for row in rows if row.line > body[-1].line], "below the table")
    if not names:
        notes.append(f"Line {top.line} was read as data, so the columns are numbered.")
    elif any(map(is_number, names.filled)):
        notes.append(f"Line {top.line}, {names}, was read as the column names.")
    return Layout(names and _uncomment(names, pattern), body, notes)


def skipped(rows: list[Row], where: str) -> list[str]:
    if len(rows) > 1:
        return [f"Skipped lines {rows[0].line} to {rows[-1].line} {where}, from {rows[0]} to {rows[-1]}."]
    return [f"Skipped line {row.line} {where}: {row}." for row in rows]


def _cell(row: Row, position: int) -> str:
    return row.cells[position].strip() if position < len(row.cells) else ""


def _is_remark(row: Row) -> bool:
    first, *others = row.filled or [""]
    names = bool(others) and others[-1].endswith(":")  # as in "Name:, Height:"
    return bool(_REMARK.fullmatch(first) or first == "#" and not is_number(row.cells[-1])) and not names


def _uncomment(row: Row, pattern: _Pattern) -> Row:
    """Take the # off a header as NumPy writes it."""
    if row.cells[0] == "#" and len(row.cells) == pattern.width + 1:
        return Row(row.line, row.cells[1:])
    return Row(row.line, [row.cells[0].removeprefix("# "), *row.cells[1:]])


def _find_pattern(rows: list[Row], missing: frozenset[str]) -> _Pattern:
    spread = rows[:: len(rows) // 100 + 1]
    sample = [row for row in spread if any(map(is_number, row.filled))] or spread
    fullest = median_low(sorted(len(row.filled) for row in sample)[len(sample) // 2 :]) if sample else 0
    sample = [row for row in sample if 2 * len(row.filled) > fullest]
    numeric: list[int] = []
    textual: list[int] = []
    width = Counter(len(row.cells) for row in reversed(sample)).most_common(1)[0][0] if sample else 0
    for position in range(min(width, _WIDEST)):
        column = [cell for row in sample if (cell := _cell(row, position)).casefold() not in missing]
        if column:
            (numeric if 2 * sum(map(is_number, column)) >= len(column) else textual).append(position)
    return _Pattern(sample, numeric, textual, width, missing)


def _find_header(rows: list[Row], pattern: _Pattern) -> Row | None:
    """The first of the fullest lines of names above the data: a bad first row cannot take its place."""
    best, best_count, previous = None, 0, 0
    used = sorted(pattern.numeric + pattern.textual)
    for original in rows:
        row, after_gap, previous = _uncomment(original, pattern), original.line > previous + 1, original.line
        if pattern.is_remark(row) and len(row.cells) > 1 and row.cells[0] != "#":
            best_count = 0  # export details: a header below them outranks any above
            continue
        if pattern.is_data(row):
            return best or (row if _is_numeric_header(row, pattern) else None)
        if len(row.cells) == used[-1] > 1:  # R leaves out the name of its column of row names
            row = Row(row.line, ["", *row.cells])
        words = pattern.words(row)
        count = sum(bool(_cell(row, position)) for position in used[1:] or used)
        is_names = (
            (len(words) > len(pattern.values(row)) or not pattern.numeric)
            and 2 * count > len(used) - 1
            and not any(map(str.strip, row.cells[pattern.width :]))
            and not (pattern.numeric and _shares_a_label(row, pattern))
        )
        if is_names and (count > best_count or after_gap and count == best_count and len(set(words)) > 1):
            best, best_count = original, count
    return best


def _shares_a_label(row: Row, pattern: _Pattern) -> bool:
    return any(
        _cell(row, position) == _cell(other, position) != "" and other.line != row.line
        for position in pattern.textual
        for other in pattern.sample
    )


def _is_numeric_header(row: Row, pattern: _Pattern) -> bool:
    """Tell years or wavelengths from a first row of data, and ask when either is likely."""
    values = np.array([to_float(cell) for cell in row.filled if is_number(cell)])
    others = [pattern.values(other) for other in pattern.sample if other.line > row.line]
    if not others or _shares_a_label(row, pattern):
        return False
    no_corner = len(row.cells) == pattern.width - 1 or not _cell(row, 0) and 0 in pattern.textual
    if not _is_ordered(values) and not no_corner:
        return False
    pooled = np.concatenate(others)
    whole = not (values % 1).any()
    years = whole and 1800 <= values.min() <= values.max() <= 2100
    even = len(values) > 2 and np.allclose(np.diff(values), values[1] - values[0], rtol=0.05)
    alone = 2 * sum(_is_ordered(np.array(other)) for other in others) < len(others)
    unlike_format = whole and np.mean(pooled % 1 > 0) > 0.7
    outside = np.mean((values < pooled.min()) | (values > pooled.max())) > 0.5
    apart = len(pooled) > 5 and outside and abs(np.median(values) - pooled.mean()) > 4 * pooled.std()
    if (
        no_corner
        and _is_ordered(values)
        or years
        and not 1000 < np.median(pooled) < 3000
        or even
        and (unlike_format or apart)
        or len(values) > 7
        and alone
        and (even or apart)
    ):
        return True
    if no_corner or years or unlike_format or apart or alone and len(values) > (2 if even else 5):
        raise _header_in_doubt(row)
    return False


def _is_ordered(values: "np.typing.NDArray[np.float64]") -> bool:
    return len(values) > 1 and bool((np.diff(values) > 0).all() or (np.diff(values) < 0).all())


def _header_in_doubt(row: Row) -> TableError:
    return TableError(
        f"It is not clear whether line {row.line}, {row}, holds the column names. "
        f"Pass header={row.line} if it does, or header=False if the file has none."
    )


def _count_leading(body: list[Row], names: Row | None, pattern: _Pattern, asked: bool) -> int:
    """Count the units under a header, or the titles above a table that has none."""
    if names:
        return len(list(takewhile(lambda row: _is_units(row, pattern), body)))
    titles = list(takewhile(lambda row: not _holds_values(row, pattern) or pattern.is_remark(row), body))
    if titles and len(titles) < len(body) and not asked:
        last = titles[-1]
        touches = last.line + 1 == body[len(titles)].line
        if touches and not pattern.is_remark(last) and (len(last.filled) > 1 or pattern.width == 2):
            raise _header_in_doubt(last)
    return len(list(takewhile(lambda row: len(row.filled) < pattern.width or pattern.is_remark(row), titles)))


def _is_units(row: Row, pattern: _Pattern) -> bool:
    cells = [cell for cell in row.filled if cell != "-"]
    units = [cell for cell in pattern.words(row) if _UNIT.fullmatch(cell) and not re.match(r"\(\d", cell)]
    labelled = any((cell := _cell(row, p).strip("-")) and not _UNIT.fullmatch(cell) for p in pattern.textual)
    return bool(units) and not labelled and not any(map(is_number, cells))


def _holds_values(row: Row, pattern: _Pattern) -> bool:
    return len(pattern.measured(row)) > len(pattern.words(row)) or not pattern.numeric


def _count_footnotes(body: list[Row], pattern: _Pattern) -> int:
    """Count the closing lines that are notes. A line that might be data stays, to be read or reported."""
    columns = len(pattern.numeric) + len(pattern.textual)
    count = 0
    for position in range(len(body) - 1, 0, -1):
        row = body[position]
        first = row.filled[0] if row.filled else ""
        sparse = len(row.filled) < columns or columns <= 2 and bool(pattern.words(row))
        if _holds_values(row, pattern) and not (_SOURCE.match(first) and len(row.filled) < 4):
            break
        after_gap = row.line > body[position - 1].line + 1
        prose = _FOOTNOTE.fullmatch(first) and not _FOOTNOTE.fullmatch(pattern.sample[0].filled[0])
        if (
            _SOURCE.match(first)
            or prose
            and (sparse or after_gap)
            or after_gap
            and len(row.filled) < columns
            or len(row.cells) == 1 < pattern.width - 1
            and " " in first
        ):
            count = len(body) - position
    return count
