"""Decide what each column holds, and build the DataFrame."""

import re
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import pandas as pd

from .cells import Cells
from .columns import Column, name_columns
from .errors import TableError, quote
from .grid import line_up
from .layout import Layout
from .marks import evident_mark, settle_marks
from .numeric import Numbers, parse_numbers
from .spelling import MISSING, SYMBOLS, clean, is_number, to_float

# In text, "None", "ND" or "-" may well be a category, so fewer spellings count as missing.
_TEXT_GAPS = frozenset({"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "#N/A", "<NA>"})
_WITH_UNIT = re.compile(r"[-+$€£¥]*\d[\d.,]* ?[^\W\d]{1,3}")


@dataclass(frozen=True)
class Options:
    decimal: str | None
    missing: frozenset[str]
    missing_by_column: dict[str, frozenset[str]]
    index: str | bool | None
    text: list[str]
    rows_given: bool

    def gaps(self, name: str) -> frozenset[str]:
        return self.missing_by_column.get(name, self.missing)


def build_frame(cells: Cells, layout: Layout, options: Options) -> pd.DataFrame:
    notes = [*([f"Read the sheet {quote(cells.sheet)}."] if cells.sheet else []), *layout.notes]
    grid = line_up(layout, cells.sep, lenient=options.rows_given)
    tidy = grid.tidy_numbers(options.decimal or evident_mark(layout.measurements, cells.sep), options.missing)
    columns = name_columns(grid, tidy, [*options.text, options.index], notes)
    names = [column.name for column in columns]
    for name in [*options.text, *options.missing_by_column, *filter(None, [options.index])]:
        if name not in names:
            raise TableError(f"There is no column {name!r}. The columns are {quote(', '.join(names))}.")
    corner = names[0] if columns[0].unheaded and options.index is None else None
    numbers, ids = [], []
    for column in columns:
        if column.name in (*options.text, options.index, corner):
            continue
        if column.holds_ids:
            ids.append(column.name)
            continue
        marks = "." if column.position in cells.point_columns else options.decimal or ".,"
        parsed = column.tidy or parse_numbers(column.cells, marks, options.gaps(column.name))
        if len(parsed.strays) <= parsed.count or _is_nearly_numeric(column, options.gaps(column.name)):
            _refuse_strays(column, parsed, layout)
            numbers.append((column, parsed))
        elif parsed.count:
            notes.append(f"Kept {quote(column.name)} as text: only {parsed.count} of its cells are numbers.")
    values = settle_marks(numbers, layout, cells.sep, notes)
    for name, read in values.items():
        if codes := [to_float(word) for word in options.gaps(name) - MISSING if is_number(word)]:
            values[name] = np.where(np.isin(read, codes), np.nan, read)
    table = pd.DataFrame({c.name: values[c.name] if c.name in values else _text(c, options) for c in columns})
    label = corner or options.index
    if label is None and len(names) > 1:
        texts = (table[name] for name in names if name not in values and name not in options.text)
        label = next((str(text.name) for text in texts if text.is_unique and not text.hasnans), None)
    if isinstance(label, str):
        table = table.set_index(label).rename_axis(None if corner else label)
        notes.append(f"Used {'the first column' if corner else quote(label)} as the row labels.")
    notes += [f"Kept {quote(name)} as text: it holds codes or dates." for name in ids if name != label]
    table.attrs["notes"] = notes
    return table


def _is_nearly_numeric(column: Column, missing: frozenset[str]) -> bool:
    """Whether most cells are numbers in a form that we do not read, such as (7.9), <0.5 or 1.5M."""
    present = [cell for cell in map(str.strip, column.cells[:200]) if cell.casefold() not in missing]
    count = sum(is_number(cell.strip(" ()<>≤≥~*-" + SYMBOLS)) for cell in present)
    # 7B is a label, and so is a dose that many rows share.
    with_unit = set(filter(_WITH_UNIT.fullmatch, present))
    if any(re.search(r"[.,]\d|\d{3}[kKM]$", cell) for cell in with_unit):
        count += len(with_unit)
    return 2 * count > len(present)


def _refuse_strays(column: Column, parsed: Numbers, layout: Layout) -> None:
    if not len(parsed.strays):
        return
    body = layout.body
    row, value = body[parsed.strays[0]], column.cells[parsed.strays[0]].strip()
    more = f", the first of {len(parsed.strays)} cells that do not fit" if len(parsed.strays) > 1 else ""
    message = f"Column {quote(column.name)} holds numbers, but line {row.line} has {quote(value)}{more}. "
    wordy = len(list(takewhile(lambda line: not any(map(is_number, line.filled)), body)))
    advice = f"{_remedy(value)} Or pass text=[{column.name!r}] to keep the column as text."
    if parsed.strays[0] < wordy < len(body) and len(row.filled) > 2:
        advice = f"If the header takes several lines, pass rows={body[wordy].line, body[-1].line}. Otherwise: {advice}"
    elif not any(map(is_number, row.filled)) or not layout.header and row is body[0]:
        advice += (
            f" If that line holds the column names, pass header={row.line}. "
            "If it is not part of the table, pass rows=(first line of data, last line)."
        )
    raise TableError(message + advice)


def _remedy(value: str) -> str:
    """A cell that holds a number is never offered as missing: that would drop the losses or the low readings."""
    if is_number(value):
        return "Its decimal mark or its symbol differs from the column's, or from decimal=. Correct it."
    if not re.match(r"\W*\d", value):
        return f"Correct it, or pass missing=[{quote(value)}] if it means no value."
    if value.endswith(")") and is_number(value.strip("() " + SYMBOLS)):
        return "If brackets mean a negative number, as in accounts, write a minus sign in their place."
    if value[0] in "<>≤≥":
        return (
            "Leaving out readings beyond a limit would bias the result. Write a number in the place of each, "
            "such as half of a lower limit, and report that you did."
        )
    return "Write it as one number in full, with no unit or abbreviation."


def _text(column: Column, options: Options) -> list[str | None]:
    extra = options.gaps(column.name) - MISSING
    return [None if c in _TEXT_GAPS or c.casefold() in extra else c for c in map(clean, column.cells)]
