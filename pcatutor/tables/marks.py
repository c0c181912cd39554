"""Decide whether the point or the comma is a file's decimal mark."""

from .columns import Column
from .errors import TableError, quote
from .layout import Layout
from .numeric import Floats, Numbers
from .spelling import NUMBER, to_float


def evident_mark(sample: list[str], sep: str | None) -> str | None:
    """The mark that a sample of cells leaves in no doubt, if there is one."""
    fits = [{mark for mark in ".," if NUMBER[mark].fullmatch(cell)} for cell in sample]
    if sure := {mark for marks in fits if len(marks) == 1 for mark in marks}:
        return sure.pop() if len(sure) == 1 else None
    points_throughout = all("." in cell for cell, marks in zip(sample, fits, strict=True) if marks)
    return "." if sep == "," or sep != ";" and points_throughout else None


def settle_marks(
    numbers: list[tuple[Column, Numbers]], layout: Layout, sep: str | None, notes: list[str]
) -> dict[str, Floats]:
    """Read cells such as 1,234 by the decimal mark that the other columns use, or ask."""
    known = {mark for _, parsed in numbers if len(parsed.readings) == 1 for mark in parsed.readings}
    if "," in known:
        notes.append("Read commas in numbers as decimal marks.")
    values = {}
    for column, parsed in numbers:
        mark = next(iter(parsed.readings))
        if len(doubtful := parsed.doubtful):
            value = column.cells[doubtful[0]].strip()
            three_decimals_throughout = sep != ";" and len(doubtful) == parsed.count
            if len(known) == 1:
                (mark,) = known
            elif known or "," in value or not (sep == "," or three_decimals_throughout):
                line = layout.body[doubtful[0]].line
                raise TableError(
                    f"Line {line} has {quote(value)} in column {quote(column.name)}, "
                    f"which could be {to_float(value, '.'):g} or {to_float(value, ','):g}. "
                    "Pass decimal='.' for the first or decimal=',' for the second."
                )
            if mark not in value:
                notes.append(f"Read {quote(value)} in {quote(column.name)} as {to_float(value, mark):g}.")
        if parsed.symbol and parsed.count:
            notes.append(f"Took the {parsed.symbol} sign off the numbers in {quote(column.name)}.")
        values[column.name] = parsed.readings[mark]
    return values
