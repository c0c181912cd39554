"""Find the table in a file: its header and its lines of data, apart from the titles and notes around them."""

import math
import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, filterfalse, takewhile
from statistics import median

import numpy as np

from .cells import Cells
from .errors import Notes, TableError, quote
from .options import Options
from .spelling import ID_HEADING, MISSING, ROW_HEADING, is_number, plain, rough_value
from .text import spread

_WIDEST = 100  # cells looked at in a row; more would not change the layout
_PROSE = re.compile(r"(?s)[^\w+-].*|.*:\s.*|(\S+\s+){3}.*")
_NO_LABEL = re.compile(r"(?i)|units?|[(\[].*[)\]]|[-:]+")
_TOTAL = r"totals?|sum|summe|gesamt|insgesamt|mean|average|avg|durchschnitt|mittelwert|moyenne|promedio"
_SUMMARY = re.compile(rf"(?i)(\S+ ){{0,2}}({_TOTAL})[:,.]?( \S+){{0,3}}|(median|sd|std|min|max|count)[:.]?")


@dataclass(frozen=True)
class Layout:
    headings: list[str]  # one for each column, perhaps blank
    body: list[int]  # line numbers
    totals: list[int]  # closing lines that call themselves summaries


class Row:
    def __init__(self, cells: Cells, line: int) -> None:
        self.line, self.cells = line, list(map(plain, cells.row(line))) or [""]
        self.filled = list(filter(None, self.cells[:_WIDEST])) or [""]
        self.gaps = sum(cell.casefold() in MISSING for cell in self.filled)
        self.is_remark = bool(re.fullmatch(r"# \D.*|#|.+:", self.cells[0]))  # a comment, or a detail such as `Unit:`

    @cached_property
    def values(self) -> list[float]:
        return [value for value in map(rough_value, self.filled) if not math.isnan(value)]

    def __str__(self) -> str:
        return quote(*self.cells)


class Sample:
    """Rows from all through the file, to show what a row of data is like."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = [row for row in rows if row.values] or rows
        self.width = Counter(len(row.cells) for row in reversed(self.rows)).most_common(1)[0][0]
        self.rows = [row for row in self.rows if len(row.cells) == self.width]
        self.numbers = median(len(row.values) for row in self.rows)
        self.filled = median(len(row.filled) for row in self.rows)
        self.numeric = {j for j in range(self.width) if any(is_number(row.cells[j]) for row in self.rows)}
        self.labelled = 2 * sum(is_number(row.cells[0]) for row in self.rows) < len(self.rows)

    def is_remark(self, row: Row) -> bool:
        return row.is_remark and not self.rows[-1].is_remark

    def is_data(self, row: Row) -> bool:
        """It has half as many numbers as is usual, or else a number or gap in each cell after the first."""
        numbers = 2 * len(row.values) >= self.numbers or len(row.values) + row.gaps >= max(self.width - 1, 2)
        return bool(self.numbers) and numbers and len(row.cells) >= self.width - 1 and not self.is_remark(row)

    def is_title(self, row: Row) -> bool:
        return self.is_remark(row) or not (row.values or self.is_data(row))

    def is_units(self, row: Row) -> bool:
        unlabelled = bool(_NO_LABEL.fullmatch(row.cells[0])) if self.labelled else self._has_words(row)
        return self.is_remark(row) or (unlabelled and bool(self.numeric) and not row.values)

    def is_note(self, row: Row) -> bool:
        short, prose = len(row.cells) < self.width, bool(_PROSE.fullmatch(row.filled[0]))
        if row.values:
            return short and prose
        sparse = 2 * len(row.filled) <= self.width
        return sparse and (short or self._has_words(row) or (prose and bool(self.numeric)))

    def _has_words(self, row: Row) -> bool:
        return any(j in self.numeric and cell.casefold() not in MISSING for j, cell in enumerate(row.cells))

    def stands_out(self, row: Row, test: Callable[[list[float]], bool]) -> bool:
        others = [other for other in self.rows if other.line != row.line]
        return test(row.values) and 2 * sum(test(other.values) for other in others) < len(others)


def _is_ordered(values: list[float]) -> bool:
    return set(np.sign(np.diff(values))) in ({1}, {-1})


def _is_even(values: list[float]) -> bool:
    return len(values) > 2 and _is_ordered(values) and np.allclose(np.diff(values), values[1] - values[0], 0.05, 0)


def _is_scale(values: list[float]) -> bool:
    """Years, or a long run such as wavelengths."""
    years = len(values) > 1 and all(1800 <= value <= 2100 and value.is_integer() for value in values)
    return years or (len(values) > 7 and _is_ordered(values))


@np.errstate(all="ignore")  # a cell such as 1e999 is reported later
def find_layout(cells: Cells, options: Options, notes: Notes) -> Layout:
    if not (filled := cells.filled_lines()):
        raise TableError("The file is empty.")
    first, last = options.rows or (None, None)
    body = filled[bisect(filled, first - 1 if first else options.header or 0) : bisect(filled, last or filled[-1])]
    if not body or (options.header and options.header not in filled):
        raise TableError(f"header= or rows= points at no data: the file fills lines {filled[0]} to {filled[-1]}.")
    sample = Sample([Row(cells, line) for line in spread(body)])
    header = Row(cells, options.header) if options.header else None
    if options.header is None:
        header = _find_header((Row(cells, line) for line in filled[:200] if not first or line < first), sample)
    top = header.line if header else 0
    if not first:
        is_above = sample.is_units if header else sample.is_title
        body = list(dropwhile(lambda line: line <= top or is_above(Row(cells, line)), body))
    while not last and len(body) > 1 and sample.is_note(Row(cells, body[-1])):
        body.pop()
    if not body:
        raise TableError("The file has no rows of data below its header.", ({"header": False}, "it has no header"))
    opening = Row(cells, body[0])
    if header and not first and sample.stands_out(opening, _is_scale) and len(opening.values) > 2:
        raise TableError(
            f"Line {opening.line}, {opening}, looks like a second header.",
            (options.with_rows(first=opening.line + 1), f"the names are on line {top}"),
            ({"header": opening.line}, f"the names are on line {opening.line}"),
            (options.with_rows(first=opening.line), "it is an observation"),
        )
    totals = [] if last else _named_totals([Row(cells, line) for line in body[-20:]])
    above, below = filled[: bisect(filled, body[0] - 1)], filled[bisect(filled, body[-1]) :]
    names = _names(header, Row(cells, top - 1) if top - 1 in above else None, sample, notes)
    for where, lines in [
        ("above the table", [line for line in above if line < top or not header]),
        ("under the header", [line for line in above if line > top > 0]),
        ("as a summary of the rows above", totals),
        ("below the table", below),
    ]:
        if len(lines) == 1:
            notes.shown.append(f"Skipped line {lines[0]} {where}: {Row(cells, lines[0])}.")
        elif lines:
            ends = f"from {Row(cells, lines[0])} to {Row(cells, lines[-1])}"
            notes.shown.append(f"Skipped lines {lines[0]} to {lines[-1]} {where}, {ends}.")
    body = body[: len(body) - len(totals)]
    return Layout(_lined_up(names, body, sample, cells, options, notes), body, totals)


def _find_header(rows: Iterator[Row], sample: Sample) -> Row | None:
    """The first of the fullest lines above the data. Failing that, a line of years, wavelengths or the like."""
    above = []
    while (row := next(rows, None)) and not sample.is_data(row):
        above.append(row)
    full = [line for line in above if 2 * len(line.filled) >= sample.filled and len(line.cells) >= sample.width - 1]
    remarks, names = list(filter(sample.is_remark, full)), list(filterfalse(sample.is_remark, full))
    # Export details may follow a line that only looks like a header.
    if names := [name for name in names if not remarks or name.line > remarks[-1].line] or names:
        return max(names, key=lambda row: len(row.filled) + (not row.cells[0] or len(row.cells) < sample.width))
    if not row or (remarks and not sample.stands_out(row, _is_scale)):
        return remarks[-1] if remarks else None
    no_corner, even = not row.cells[0] or len(row.cells) < sample.width, sample.stands_out(row, _is_even)
    if sample.stands_out(row, _is_scale) or (even and len(row.values) > 4) or (no_corner and _is_ordered(row.values)):
        return row
    if even or (no_corner and sample.labelled):
        cause = f"It is not clear whether line {row.line}, {row}, holds the column names."
        raise TableError(cause, ({"header": row.line}, "it holds the names"), ({"header": False}, "it is data"))
    return None


def _names(header: Row | None, upper: Row | None, sample: Sample, notes: Notes) -> list[str]:
    if not header:
        notes.decided.append("The file has no header, so its first line is data.")
        return [""] * sample.width
    if header.values:
        notes.decided.append(f"Read line {header.line}, {header}, as the column names.")
    first, *others = header.cells  # NumPy starts its header with a #
    names = others if first == "#" and len(others) == sample.width else [first.removeprefix("# "), *others]
    if upper and len(upper.filled) > 2 and len(upper.cells) == len(names) and not all(names):
        joined = [f"{high} {low}".strip() for high, low in zip(upper.cells, names, strict=True)]
        if all(joined):
            notes.decided.append(f"Joined lines {upper.line} and {header.line} to make the column names.")
            names = joined
    return [" ".join(name.split()) for name in names]


def _named_totals(rows: list[Row]) -> list[int]:
    closing = list(takewhile(lambda row: _SUMMARY.fullmatch(row.filled[0]), reversed(rows)))[::-1]
    labels, others = {row.filled[0] for row in closing}, [row.filled[0] for row in rows if row not in closing]
    is_data = labels == {"Max"} or labels.intersection(others) or len(others) < 2  # a name, or a category
    return [] if is_data else [row.line for row in closing]


def _lined_up(
    names: list[str], body: list[int], sample: Sample, cells: Cells, options: Options, notes: Notes
) -> list[str]:
    """The headings, once it is known that each line's cells fall under the right ones."""
    insisted, firsts = options.rows and all(options.rows), [row.cells[0] for row in sample.rows]
    if len(names) == sample.width - 1 and any(row.cells[-1] for row in sample.rows):
        has_labels = len(set(firsts)) == len(firsts) and not any(rough_value(cell) % 1 > 0 for cell in firsts)
        names_them = len(names) == 1 or ID_HEADING.fullmatch(names[0]) or ROW_HEADING.fullmatch(names[0])
        if insisted or (has_labels and not (names_them and cells.sep == ",")):  # or else 1,5 may be one number
            notes.shown.append("The header is one name short, so the first column labels the rows, as in R.")
            names = ["", *names]
    span, counts, wanted = options.with_rows(body[0], body[-1]), cells.separators, len(names) - 1
    for line in [line for line in body if counts[line] != wanted]:
        row = cells.row(line)
        cause = f"Line {line}, {quote(*row)}, has {len(row)} cells where the header has {len(names)}."
        if any(map(str.strip, row[len(names) :])):
            remedies = [
                (len(names) == 1, ({"sep": ";"}, "the file is one column with decimal commas")),
                (cells.sep == "\t", ({"sep": " "}, "any run of tabs or spaces is one separator")),
                (len(row) == sample.width == len(names) + 1, (span, "each line starts with a row name")),
                (len(row) == sample.width, ({"header": False}, "the line above the data is a title")),
            ]
            cause += f" A cell that contains {cells.sep!r} needs quotation marks round it."
            raise TableError(cause, *(remedy for applies, remedy in remedies if applies))
        if len(row) <= max(sample.numeric, default=-1) and not insisted:
            raise TableError(f"{cause} Write NA for a missing value.", (span, "only its last cells are missing"))
    return names
