"""Give each column of a table its name, and either its numbers or its text."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import Cells
from .errors import Notes, TableError, quote
from .layout import Layout
from .numbers import Floats, NumberReader
from .options import Options, listed
from .spelling import ID_HEADING, MISSING, ROW_HEADING, is_number, plain, rough_value, to_float, undress
from .text import spread
from .workbook import as_text

# A code such as 00123, or months such as 01.2024.
_CODE = re.compile(r"(?m)^ *0\d(\d+|\.(19|20)\d\d) *$|\A((0?[1-9]|1[0-2])\.(19|20)\d\d\s*){3,}\Z")
# In text, "None", "ND" or "-" may well be a category, so fewer spellings count as missing.
_TEXT_GAPS = {"", "N/A", "n/a", "NaN", "nan", "NULL", "#N/A", "<NA>"}


def column_names(headings: list[str], notes: Notes) -> list[str]:
    names, taken, seen = [], set(headings), Counter[str]()
    for j, heading in enumerate(headings):
        name = wanted = heading or f"column {j + 1}"
        seen[wanted] += 1
        if seen[wanted] > 1:
            while (name := f"{wanted} ({seen[wanted]})") in taken:
                seen[wanted] += 1
            notes.decided.append(f"Renamed a repeated column {quote(wanted)} to {quote(name)}.")
        names.append(name)
    return names


def read_columns(
    cells: Cells, layout: Layout, names: list[str], options: Options, notes: Notes
) -> tuple[dict[int, Floats], dict[int, list[str | None]]]:
    """The columns of numbers and the columns of text, by position."""
    width, lines = len(names), layout.body
    rows = [(cells.row(line) + [""] * width)[:width] for line in spread(lines)]
    sample, asked = list(zip(*rows, strict=True)), {*map(str, listed(options.text)), options.index}
    for name in (asked | set(options.by_column)) - {None, False, *names}:
        raise TableError(f"There is no column {name!r}. The columns are {quote(*names)}.")
    texts = {j for j in range(width) if names[j] in asked or _holds_codes(layout.headings, j, sample[j], notes)}
    seen = {cell for j in range(min(width, 100)) if j not in texts for cell in sample[j]}
    reader = NumberReader(cells, lines, _sure_marks(seen) if cells.sep else set(), options, notes)
    if "," in (options.decimal or reader.marks):
        notes.decided.append("Read commas in numbers as decimal marks.")

    gaps = {cell for cell in seen if plain(cell).casefold() in MISSING}
    if len(gaps) != 1:
        gaps |= MISSING | {word.upper() for word in MISSING} | {"NaN"}
    meant = {word.casefold() for word in options.meanings or ()}
    numbers, others = _in_bulk(reader, width, [gap for gap in gaps if plain(gap).casefold() not in meant], texts)
    if rest := [j for j in range(width) if j not in numbers and j not in others]:
        others |= zip(rest, cells.columns(lines, width, usecols=rest, dtype=object, na_filter=False), strict=True)
    for j in sorted(others.keys() - texts):
        if _may_be_numbers(sample[j], options) and (values := reader.read(names[j], others[j])) is not None:
            numbers[j] = values
            del others[j]
    for j, values in list(numbers.items()):
        if not layout.headings[j] and np.isnan(values).all():  # such as after a separator that ends each line
            notes.gaps[""] -= len(lines)
            del numbers[j]
        for code in filter(is_number, options.gaps(names[j]) if j in numbers else ()):
            notes.gaps[code] += int((coded := values == rough_value(code)).sum())
            numbers[j] = np.where(coded, np.nan, numbers[j])
    words = {j: _words(column, options.gaps(names[j]), notes) for j, column in sorted(others.items())}
    return dict(sorted(numbers.items())), words


def _holds_codes(headings: list[str], j: int, sample: Sequence[str], notes: Notes) -> bool:
    """Whether its numbers name things: they have leading zeros, or are whole under a heading such as `id`."""
    if j == 0 and any(headings) and not headings[0]:
        return any(map(str.strip, sample))
    counts_rows = j == 0 and ROW_HEADING.fullmatch(headings[0]) and len(set(sample)) == len(sample)
    named = (counts_rows or ID_HEADING.fullmatch(headings[j])) and not any(rough_value(c) % 1 > 0 for c in sample)
    if (found := bool(named or _CODE.search("\n".join(sample)))) and is_number(sample[0]):
        notes.decided.append(f"Kept {quote(headings[j] or f'column {j + 1}')} as text: it holds codes or dates.")
    return found


def _sure_marks(cells: set[str]) -> set[str]:
    numbers = [number for number, _ in map(undress, map(plain, cells)) if number]
    return {mark for mark, other in (".,", ",.") if any(np.isnan(to_float(number, other)) for number in numbers)}


def _in_bulk(
    reader: NumberReader, width: int, gaps: list[str], texts: set[int]
) -> tuple[dict[int, Floats], dict[int, NDArray[Any]]]:
    """What pandas reads far faster than we can: the columns of bare numbers and `gaps`, and those of text alone."""
    cells, lines = reader.cells, reader.lines
    decimal = reader.sure_mark or "\1"  # a mark that occurs nowhere lets whole numbers alone through
    columns = cells.columns(lines, width, decimal=decimal, na_values=gaps)
    numbers = {
        j: columns[j].astype(float, copy=False)
        for j in range(width)
        if j not in texts and columns[j].dtype.kind in "if"
    }
    numbers = {j: values for j, values in numbers.items() if not np.isinf(values).any()}
    empty, places = np.array([np.isnan(values) for values in numbers.values()], ndmin=2).T, np.array(list(numbers))
    if len(gaps) == 1:
        reader.notes.gaps[plain(gaps[0])] += int(empty.sum())
    else:  # only the file can tell which spelling each had
        for i in np.flatnonzero(empty.any(axis=1)):
            row = cells.row(lines[i])
            reader.notes.gaps.update(plain(row[j]) if j < len(row) else "" for j in places[empty[i]].tolist())
    return numbers, {j: columns[j] for j in range(width) if _is_all_text(columns[j])}


def _is_all_text(column: NDArray[Any]) -> bool:
    return pd.api.types.infer_dtype(column, skipna=False) == "string"


def _may_be_numbers(sample: Sequence[str], options: Options) -> bool:
    if options.meanings or any(undress(plain(cell))[0] for cell in sample):
        return True
    return {plain(cell).casefold() for cell in sample} <= MISSING | options.gaps()


def _words(column: NDArray[Any], own_gaps: set[str], notes: Notes) -> list[str | None]:
    words, gaps = list(map(plain, column if _is_all_text(column) else map(as_text, column))), _TEXT_GAPS
    # NA is a gap only if the numbers use it too, and never among codes such as EU and APAC.
    if notes.gaps["NA"] and not all(re.fullmatch("[A-Z]{2,5}|", word) for word in set(words)):
        gaps = gaps | {"NA"}
    return [None if word in gaps or (own_gaps and word.casefold() in own_gaps) else word for word in words]
