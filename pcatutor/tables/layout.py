"""Find the table in a file: its header and its lines of data, apart from the titles and notes around them."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, filterfalse, takewhile

import numpy as np

from .cells import Cells
from .errors import Notes, TableError, quote
from .options import Options, listed
from .rows import Row, Sample
from .spelling import ID_HEADING, ROW_HEADING, rough_value
from .text import spread

_TOTAL = r"(sub)?totals?|sum|summe|gesamt|insgesamt|mean|average|avg|durchschnitt|mittelwert|moyenne|promedio"
_SUMMARY = re.compile(rf"(?i)(\S+ ){{0,2}}({_TOTAL})[:,.]?( \S+){{0,3}}|(median|sd|std|(min|max)(imum)?|count)[:.]?")


@dataclass(frozen=True)
class Layout:
    headings: list[str]  # one for each column, perhaps blank
    body: list[int]  # line numbers
    totals: list[int]  # closing lines that call themselves summaries


def _is_ordered(values: list[float]) -> bool:
    return set(np.sign(np.diff(values))) in ({1}, {-1})


def _is_even(values: list[float]) -> bool:
    return len(values) > 2 and _is_ordered(values) and np.allclose(np.diff(values), values[1] - values[0], 0.05, 0)


def _are_whole(values: list[float]) -> bool:
    return bool(values) and all(map(float.is_integer, values))


def _are_years(values: list[float]) -> bool:
    in_turn = _is_ordered(values) or (len(values) > 1 and max(values) - min(values) < 10)
    return in_turn and _are_whole(values) and 1800 <= min(values) <= max(values) <= 2100


def _is_scale(values: list[float]) -> bool:
    """Years, or a long run such as wavelengths."""
    return _are_years(values) or (len(values) > 4 and _is_even(values)) or (len(values) > 7 and _is_ordered(values))


@np.errstate(all="ignore")  # a cell such as 1e999 is reported later
def find_layout(cells: Cells, options: Options, notes: Notes) -> Layout:
    filled, (first, last) = cells.filled_lines(), options.rows or (None, None)
    if skip := set(listed(options.skip)):
        notes.shown.append(f"Skipped line{'s' * (len(skip) > 1)} {', '.join(map(str, sorted(skip)))}, as asked.")
        filled = [line for line in filled if line not in skip]
    if not filled:
        raise TableError("The file is empty.")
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
    if not body:
        raise TableError("The file has no rows of data below its header.", ({"header": False}, "it has no header"))
    if header and not first:
        _check_second_line(Row(cells, body[0]), header, sample, options)
    body = body if last else _without_notes(body, sample, cells)
    totals = [] if last else _named_totals([Row(cells, line) for line in body[-20:]])
    above, below = filled[: bisect(filled, body[0] - 1)], filled[bisect(filled, body[-1]) :]
    names = _names(header, Row(cells, top - 1) if top - 1 in above else None, sample, notes)
    notes.shown += _skipped([line for line in above if line < top or not header], "above the table", cells)
    notes.shown += _skipped([line for line in above if header and line > top], "under the header", cells)
    notes.shown += _skipped(totals, "as a summary of the rows above", cells) + _skipped(below, "below the table", cells)
    body = body[: len(body) - len(totals)]
    return Layout(_lined_up(names, body, sample, cells, options, notes), body, totals)


def _skipped(lines: list[int], where: str, cells: Cells) -> list[str]:
    if len(lines) < 2:
        return [f"Skipped line {line} {where}: {Row(cells, line)}." for line in lines]
    return [f"Skipped lines {lines[0]} to {lines[-1]} {where}, from {Row(cells, lines[0])} to {Row(cells, lines[-1])}."]


def _without_notes(body: list[int], sample: Sample, cells: Cells) -> list[int]:
    closing = (i for i in reversed(range(len(body))) if Row(cells, body[i]).values or not sample.numeric)
    numbers_end, end = next(closing, 0), len(body) - 1
    while end and sample.is_note(
        Row(cells, body[end]), apart=body[end] - body[numbers_end] > max(end - numbers_end, 0)
    ):
        end -= 1
    return body[: end + 1]


def _find_header(rows: Iterator[Row], sample: Sample) -> Row | None:
    """The first of the fullest lines above the data. Failing that, a line of years, wavelengths or the like."""
    above = []
    while (row := next(rows, None)) and not sample.is_data(row):
        above.append(row)
    full = [line for line in above if 2 * len(line.filled) >= sample.filled and len(line.cells) >= sample.width - 1]
    remarks = [line for line in full if sample.is_remark(line) and len(line.cells) <= sample.width + 1]
    names = list(filterfalse(sample.is_remark, full))
    lines = {line.line for line in above}

    def rank(name: Row) -> tuple[int, bool]:
        no_corner = not name.cells[0] or len(name.cells) < sample.width
        opens_table = row is not None and name.line - 1 not in lines and lines >= set(range(name.line, row.line))
        return len(name.filled) + no_corner, opens_table and len(set(name.filled)) == len(name.filled)

    # Export details may follow a line that only looks like a header.
    if names := [name for name in names if not remarks or name.line > remarks[-1].line] or names:
        return max(names, key=rank)
    if not row or (remarks and not sample.stands_out(row, _is_scale)):
        return remarks[-1] if remarks else None
    no_corner, ordered = not row.cells[0] or len(row.cells) < sample.width, _is_ordered(row.values)
    if sample.stands_out(row, _is_scale) or (no_corner and ordered):
        return row
    long_run = len(row.values) > 5 and sample.stands_out(row, _is_ordered)
    unlike = long_run or sample.stands_out(row, _is_even) or (ordered and sample.stands_out(row, _are_whole))
    if unlike or (no_corner and sample.labelled):
        cause = f"It is not clear whether line {row.line}, {row}, holds the column names."
        raise TableError(cause, ({"header": row.line}, "it holds the names"), ({"header": False}, "it is data"))
    return None


def _check_second_line(row: Row, header: Row, sample: Sample, options: Options) -> None:
    others_have_labels = (sample.labelled or not header.cells[0]) and all(r.cells[0] for r in sample.rows[1:][-9:])
    unlabelled = others_have_labels and not row.cells[0]
    is_run = sample.stands_out(row, _are_years) or (len(row.values) > 7 and sample.stands_out(row, _is_even))
    is_total = re.fullmatch(f"(?i)(grand )?({_TOTAL})", row.filled[0])
    if unlabelled or is_run or is_total or sample.is_remark(row):
        raise TableError(
            f"Line {row.line}, {row}, looks like a second header or a summary.",
            (options.with_rows(first=row.line + 1), "the data starts below it"),
            ({"header": row.line}, "it holds the column names"),
            (options.with_rows(first=row.line), "it is an observation"),
        )


def _names(header: Row | None, upper: Row | None, sample: Sample, notes: Notes) -> list[str]:
    if not header:
        notes.shown.append("No line holds column names, so the columns are numbered.")
        return [""] * sample.width
    if header.values:
        notes.shown.append(f"Read line {header.line}, {header}, as the column names.")
    first, *others = header.cells  # NumPy starts its header with a #
    names = others if first == "#" and len(others) == sample.width else [first.removeprefix("# "), *others]
    if upper and len(upper.filled) > 2 and len(upper.cells) == len(names) and not all(names):
        joined = [f"{high} {low}".strip() for high, low in zip(upper.cells, names, strict=True)]
        if all(joined):
            notes.decided.append(f"Joined lines {upper.line} and {header.line} to make the column names.")
            names = joined
    return [" ".join(name.split()) for name in names]


def _named_totals(rows: list[Row]) -> list[int]:
    """The closing rows that are labelled as summaries, or that follow a Total or Mean."""
    labels = [row.filled[0] for row in rows]
    start = next((i for i in range(len(labels))[-8:] if re.fullmatch(f"(?i)({_TOTAL})[:.]?", labels[i])), len(labels))
    start -= len(list(takewhile(_SUMMARY.fullmatch, reversed(labels[:start]))))
    is_category = start < len(labels) and labels.count(labels[start]) > 1
    return [] if is_category or start < 2 else [row.line for row in rows[start:]]


def _lined_up(
    names: list[str], body: list[int], sample: Sample, cells: Cells, options: Options, notes: Notes
) -> list[str]:
    """The headings, once it is known that each line's cells fall under the right ones."""
    insisted, firsts = options.rows and all(options.rows), [row.cells[0] for row in sample.rows]
    if len(names) == sample.width - 1 and any(row.cells[-1] for row in sample.rows):
        has_labels = len(set(firsts)) == len(firsts) and not any(rough_value(cell) % 1 > 0 for cell in firsts)
        may_be_split = cells.sep == "," and (ID_HEADING.fullmatch(names[0]) or ROW_HEADING.fullmatch(names[0]))
        if insisted or (has_labels and len(names) > 1 and not may_be_split):  # as in Ann,1,5 under name,x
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
            raise TableError(cause, *(remedy for applies, remedy in remedies if applies), options.without([line]))
        if len(row) <= max(sample.numeric, default=-1) and not insisted:
            lenient = span, "only its last cells are missing"
            raise TableError(f"{cause} Write NA for a missing value.", lenient, options.without([line]))
    return names
