"""`read_table`: from a file's cells to a DataFrame of measurements and labels."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from .cells import Cells, Source, read_cells
from .columns import Floats, Numbers, parse_numbers
from .errors import TableError, quote
from .layout import Layout, Row, find_layout, skipped
from .spelling import MISSING, is_number, plain, to_float

_ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|date)|id[ _.-].*|unnamed: 0|row\.?names)|.*[a-z]I[Dd]")
_COUNTER_NAME = re.compile(r"#|n[or°]\.?|index|row|obs|case|code|sample|subject|participant|student", re.I)
_SUMMARY = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|mean|average|moyenne|median|sd|std|min|max):?", re.I
)
_TEXT_GAPS = frozenset({"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "#N/A", "<NA>"})


@dataclass(frozen=True)
class _Options:
    decimal: str | None
    missing: frozenset[str]
    index: str | bool | None
    text: list[str]
    rows_given: bool


def read_table(
    source: Source,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | bool | None = None,
    rows: tuple[int, int] | None = None,
    sheet: str | None = None,
    missing: str | float | Iterable[str | float] = (),
    index: str | bool | None = None,
    text: str | Iterable[str] = (),
) -> pd.DataFrame:
    """Read a table from CSV, TSV, whitespace-separated text or xlsx, as people save them.

    The options are needed only when a file is ambiguous, and then the error names the one to pass.

    Parameters
    ----------
    source : path or binary file object
    sep : str, optional
        The character between cells; " " means any whitespace.
    decimal : {".", ","}, optional
    header : int or False, optional
        The line that holds the column names, counted from 1; False if there is none.
    rows : (int, int), optional
        The first and the last line of data.
    sheet : str, optional
        The name of a workbook's sheet.
    missing : str, number, or a list of them
        More spellings of a missing value, such as "absent" or -999.
    index : str or False, optional
        The name of the column of row labels; False for none.
    text : str or list of str
        The names of columns to keep as text.

    Returns
    -------
    DataFrame, n × p
        Measurements are floats, row labels or ids are the index, and other columns are text.
        `attrs["notes"]` lists what was skipped or decided.

    Raises
    ------
    TableError
        A ValueError, for a file that is ambiguous, faulty or too large.
    """
    if decimal not in (None, ".", ","):
        raise TableError(f"decimal={decimal!r} is not a decimal mark. Pass '.' or ','.")
    extra = [missing] if isinstance(missing, str | int | float) else missing
    gaps = MISSING | {plain(str(word)).casefold() for word in extra}
    options = _Options(decimal, gaps, index, [text] if isinstance(text, str) else list(text), bool(rows))
    cells = read_cells(source, sep=sep, sheet=sheet)
    layout = find_layout(cells, header, rows, gaps)
    body, count = layout.body, len(layout.body)
    while not rows and count > 2 and _is_summary(body[count - 1], body[0]):
        count -= 1
    table = _build(cells, replace(layout, body=body[:count]), options)
    if summaries := body[count:]:
        if not any(_summarizes(row, table) for row in summaries):
            raise TableError(
                f"Line {body[count].line}, {body[count]}, looks like a summary but does not fit the rows "
                f"above. Pass rows={body[0].line, body[count - 1].line} to leave it out, "
                f"or rows={body[0].line, body[-1].line} to keep it."
            )
        table.attrs["notes"] += skipped(summaries, "as a summary of the rows above")
    return table


def _is_summary(row: Row, first: Row) -> bool:
    return bool(row.filled and _SUMMARY.fullmatch(row.filled[0]) and not _SUMMARY.fullmatch(first.filled[0]))


def _summarizes(row: Row, table: pd.DataFrame) -> bool:
    """Whether the row holds the sums or the means of at least half the columns that it fills."""
    numbers = table.select_dtypes("number")
    stated = np.array([[to_float(cell, mark) for mark in ".,"] for cell in row.filled if is_number(cell)])
    return len(stated) > 0 and any(
        2 * np.isclose(stated[..., None], true.to_numpy(), rtol=0.01).any(axis=(1, 2)).sum() >= len(stated)
        for true in (numbers.sum(), numbers.mean())
    )


def _build(cells: Cells, layout: Layout, options: _Options) -> pd.DataFrame:
    notes = [f"Read the sheet {quote(cells.sheet)}."] if cells.sheet else []
    notes += layout.notes
    headings, grid = _align(layout, cells.sep, options)
    kept = [p for p, heading in enumerate(headings) if heading or any(map(str.strip, grid[:, p]))]
    names = _unique([headings[p] or f"column {place}" for place, p in enumerate(kept, 1)], notes)
    for name in [*options.text, *([options.index] if options.index else [])]:
        if name not in names:
            raise TableError(f"There is no column {name!r}. The columns are {quote(', '.join(names))}.")
    raw = {name: grid[:, p] for name, p in zip(names, kept, strict=True)}
    nameless = names[0] if layout.header and not headings[kept[0]] else None
    numbers: dict[str, Numbers] = {}
    ids = [nameless] if nameless and options.index is None else []
    for name, p in zip(names, kept, strict=True):
        if name in (*options.text, options.index, *ids[:1]):
            continue
        column = raw[name].tolist()
        if _is_id(name, column, first=name == names[0]):
            ids.append(name)
            continue
        marks = "." if p in cells.point_columns else options.decimal or ".,"
        parsed = parse_numbers(column, marks, options.missing)
        if len(parsed.strays) <= parsed.count or 2 * sum(map(is_number, column[:200])) > len(column[:200]):
            _refuse_strays(name, column, parsed, layout)
            numbers[name] = parsed
        elif parsed.count:
            notes.append(f"Kept {quote(name)} as text: only {parsed.count} of its cells are numbers.")
    values = _settle_marks(numbers, raw, layout, cells, notes)
    texts = {name: _as_text(raw[name], options) for name in names if name not in numbers}
    table = pd.DataFrame({name: values[name] if name in values else texts[name] for name in names})
    unique = (name for name in [*ids, *texts] if _can_label(table[name]) or name == nameless)
    label = (
        next((n for n in unique if n not in options.text), None) if options.index is None else options.index
    )
    if isinstance(label, str) and (len(names) > 1 or options.index):
        table = table.set_index(label).rename_axis(None if label == nameless else label)
        notes.append(f"Used {'the first column' if label == nameless else quote(label)} as the row labels.")
    notes += [f"Kept {quote(name)} as text: it holds ids or dates." for name in ids if name != label]
    table.attrs["notes"] = notes
    return table


def _align(layout: Layout, sep: str | None, options: _Options) -> tuple[list[str], "np.typing.NDArray[Any]"]:
    """Return the headings and an n × p array of cells, or say which line does not fit them."""
    body = layout.body
    usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    headings = (
        [" ".join(_clean(cell).split()) for cell in layout.header.cells] if layout.header else [""] * usual
    )
    if usual == len(headings) + 1 and any(row.cells[-1].strip() for row in body if len(row.cells) == usual):
        # R's row names, unless the extra cell is the second half of a number such as 1,5.
        halves = sep == "," and all(re.search(r"(^|,)-?\d+,\d+(,|$)", ",".join(row.cells)) for row in body)
        if (not halves or options.rows_given) and len({row.cells[0] for row in body}) == len(body):
            headings.insert(0, "")
    width = len(headings)
    for row in body:
        if len(row.cells) == width:
            continue
        found = f"Line {row.line}, {row}, has {len(row.cells)} cells, but the table has {width} columns."
        if any(map(str.strip, row.cells[width:])):
            raise TableError(
                f"{found} Put quotes round any cell that contains {sep!r}, or pass the right separator, "
                f"as in sep=';'. If column 1 holds row names, pass rows={body[0].line, body[-1].line}."
            )
        absent = slice(len(row.cells), width)
        if not options.rows_given and any(is_number(c) for other in body[:20] for c in other.cells[absent]):
            raise TableError(
                f"{found} Write NA where a value is missing. If only the last cells are missing, "
                f"pass rows={body[0].line, body[-1].line}."
            )
    padded = [row.cells if len(row.cells) == width else (row.cells + [""] * width)[:width] for row in body]
    return headings, np.array(padded, dtype=object)


def _unique(names: list[str], notes: list[str]) -> list[str]:
    taken, seen, result = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        if seen[name] > 1:
            while (renamed := f"{name} ({seen[name]})") in taken:
                seen[name] += 1
            notes.append(f"Renamed a repeated column {quote(name)} to {quote(renamed)}.")
        result.append(renamed if seen[name] > 1 else name)
    return result


def _is_id(name: str, column: list[str], first: bool) -> bool:
    """Whether whole numbers name things: they have leading zeros, or a heading such as `id`."""
    if _ID_NAME.fullmatch(name):
        return not any(is_number(cell) and to_float(cell) % 1 for cell in column[:200])
    if not all(cell.strip().isdigit() for cell in column if cell):
        return False
    counter = first and _COUNTER_NAME.fullmatch(name) and len(set(column)) == len(column)
    return bool(counter or re.search(r"\b0\d", " ".join(column)))


def _refuse_strays(name: str, column: list[str], parsed: Numbers, layout: Layout) -> None:
    if not len(parsed.strays):
        return
    row, value = layout.body[parsed.strays[0]], column[parsed.strays[0]].strip()
    others = f" (and {len(parsed.strays) - 1} more like it)" if len(parsed.strays) > 1 else ""
    advice = f"Correct it, or pass missing=[{value!r}] if it means no value, or text=[{name!r}] to keep text."
    if is_number(value):
        advice = f"Its decimal mark or symbol does not fit the column's, or decimal=. {advice}"
    elif not any(map(is_number, row.filled)) or not layout.header and row is layout.body[0]:
        advice += f" If that line holds the column names, pass header={row.line}."
        advice += " If it is not part of the table, pass rows=(first line, last line)."
    raise TableError(
        f"Column {quote(name)} holds numbers, but line {row.line} has {quote(value)}{others}. {advice}"
    )


def _settle_marks(
    numbers: dict[str, Numbers], raw: dict[str, Any], layout: Layout, cells: Cells, notes: list[str]
) -> dict[str, Floats]:
    """Read cells such as 1,234 by the decimal mark that the other columns use, or ask."""
    known = {mark for column in numbers.values() if len(column.readings) == 1 for mark in column.readings}
    if "," in known:
        notes.append("Read commas in numbers as decimal marks.")
    values = {}
    for name, column in numbers.items():
        mark = next(iter(column.readings))
        if len(doubtful := column.doubtful):
            value = raw[name][doubtful[0]].strip()
            fixed_decimals = cells.sep != ";" and len(doubtful) == column.count
            if len(known) == 1:
                (mark,) = known
            elif known or "," in value or not (cells.sep == "," or fixed_decimals):
                raise TableError(
                    f"Line {layout.body[doubtful[0]].line} has {quote(value)} in column {quote(name)}, which "
                    f"could be {to_float(value, '.'):g} or {to_float(value, ','):g}. "
                    "Pass decimal='.' for the first or decimal=',' for the second."
                )
            if mark not in value:
                notes.append(f"Read {quote(value)} in {quote(name)} as {to_float(value, mark):g}.")
        if column.symbol and column.count:
            notes.append(f"Took the {column.symbol} sign off the numbers in {quote(name)}.")
        values[name] = column.readings[mark]
    return values


def _clean(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).replace("\0", "").strip()


def _as_text(column: Iterable[str], options: _Options) -> list[str | None]:
    # In text, "None", "ND" or "-" may well be a category, so fewer spellings count as missing.
    extra = options.missing - MISSING
    return [None if cell in _TEXT_GAPS or cell.casefold() in extra else cell for cell in map(_clean, column)]


def _can_label(column: "pd.Series[Any]") -> bool:
    return column.is_unique and not column.hasnans
