"""`read_table`: from a file to a DataFrame of measurements and labels."""

import sys
from collections.abc import Iterable, Mapping

import pandas as pd

from .cells import Source, read_cells
from .columns import column_names, read_columns
from .errors import Notes, quote
from .guards import check_codes, check_ends, check_subtotals
from .layout import find_layout
from .options import Options, listed

Codes = str | float | Iterable[str | float]


def read_table(
    source: Source,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    rows: tuple[int | None, int | None] | None = None,
    skip: int | Iterable[int] = (),
    sheet: str | None = None,
    missing: Codes | Mapping[str, Codes] = (),
    keep: float | Iterable[float] = (),
    meanings: Mapping[str, float] | None = None,
    index: str | bool | None = None,
    text: str | Iterable[str] = (),
) -> pd.DataFrame:
    """Read CSV, TSV, whitespace-separated text, xlsx or xls from a path or a binary file object.

    Measurements become floats, row labels or ids become the index, and other columns stay text. Whatever is skipped
    or read as missing is printed, and `attrs["notes"]` lists that and every other decision. An option is needed only
    when the file is ambiguous, and then a `TableError` names it. Lines are counted from 1.

    sep : the character between cells; " " means any whitespace.
    decimal : "." or ",".
    header : the line that holds the column names; False if there is none.
    rows : the first and the last line of data; None leaves that end to be found.
    skip : lines to leave out.
    sheet : the name of a workbook's sheet.
    missing : more spellings of a missing value, such as ["absent", -999], or a dict of them by column.
    keep : values that look like codes but are true, such as 999.
    meanings : numbers for words and factors for forms, such as {"Agree": 4, "#K": 1000}, where # is any number.
    index : the name of the column of row labels; False for none.
    text : the names of columns to keep as text.
    """
    options = Options(sep, decimal, header, rows, skip, sheet, missing, keep, meanings, index, text)
    table = read_quietly(source, options, notes := Notes())
    for note in notes.shown:  # a notebook paints stderr as an error, and a script's stdout may be its result
        print(note, file=sys.stdout if type(sys.stdout).__module__.startswith("ipykernel") else sys.stderr)
    return table


def read_quietly(source: Source, options: Options, notes: Notes) -> pd.DataFrame:
    cells = read_cells(source, sep=options.sep, sheet=options.sheet)
    if cells.sheet:
        notes.decided.append(f"Read the sheet {quote(cells.sheet)}.")
    layout = find_layout(cells, options, notes)
    names = column_names(layout.headings, notes)
    numbers, words = read_columns(cells, layout, names, options, notes)
    check_subtotals(words.get(0, []), layout.body + layout.totals, cells, options)
    check_ends(numbers, cells, layout, options)
    for j, values in numbers.items():
        check_codes(names[j], values, layout.body, options, notes)
    if options.meanings:
        given = (f"{quote(word)} as {x:.10g}" + " × #" * ("#" in word) for word, x in options.meanings.items())
        notes.decided.append(f"Read {', '.join(given)}.")
    if gaps := [f"{count:,} {quote(word) if word else 'blank'}" for word, count in (+notes.gaps).most_common()]:
        notes.shown.append(f"Cells read as missing: {', '.join(gaps)}.")

    table = pd.DataFrame({names[j]: column for j, column in sorted((numbers | words).items())}, copy=False)
    unheaded = options.index is None and 0 in words and any(layout.headings) and not layout.headings[0]
    label = names[0] if unheaded else options.index
    if label is None and table.shape[1] > 1:
        texts = (table[names[j]] for j in words if names[j] not in listed(options.text))
        label = next((str(text.name) for text in texts if text.is_unique and not text.hasnans), None)
    if isinstance(label, str):
        table.index = pd.Index(table.pop(label)).rename(None if unheaded else label)
        notes.decided.append(f"Used {'the first column' if unheaded else quote(label)} as the row labels.")
    table.attrs["notes"] = notes.shown + notes.decided
    return table
