"""`read_table`: from a file to a DataFrame of measurements and labels."""

from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral, Real

import pandas as pd

from .cells import Source, read_cells
from .errors import TableError
from .frame import Options, build_frame
from .layout import find_layout
from .spelling import MISSING, plain
from .totals import without_totals

Codes = str | float | Iterable[str | float]


def read_table(
    source: Source,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    rows: tuple[int, int] | None = None,
    sheet: str | None = None,
    missing: Codes | Mapping[str, Codes] = (),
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
    missing : str, number, a list of them, or a dict of these by column name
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
    is_span = isinstance(rows, tuple | list) and len(rows) == 2 and all(map(_is_line, rows))
    for name, value, fits, wanted in [
        ("sep", sep, isinstance(sep, str), "one character, such as ';'"),
        ("decimal", decimal, decimal in (".", ","), "a decimal mark, '.' or ','"),
        ("header", header, header is False or _is_line(header), "False or one line number, counted from 1"),
        ("rows", rows, is_span, "a first and a last line, counted from 1, such as (2, 40)"),
        ("sheet", sheet, isinstance(sheet, str), "a sheet's name in quotes"),
        ("index", index, index is False or isinstance(index, str), "False or one column's name in quotes"),
    ]:
        if value is not None and not fits:
            raise TableError(f"{name}={value!r} is not {wanted}.")
    by_column = {name: _gaps(codes) for name, codes in missing.items()} if isinstance(missing, Mapping) else {}
    shared = MISSING if isinstance(missing, Mapping) else _gaps(missing)
    options = Options(decimal, shared, by_column, index, _words("text", text), bool(rows))
    cells = read_cells(source, sep=sep, sheet=sheet)
    layout = find_layout(cells, header, rows, shared.union(*by_column.values()))
    build = partial(build_frame, cells, options=options)
    return build(layout) if rows else without_totals(layout, build)


def _is_line(value: object) -> bool:
    return value is not True and isinstance(value, Integral) and int(value) > 0


def _words(option: str, given: object) -> list[str]:
    words = list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) else [given]
    if not all(isinstance(word, str | Real) and not isinstance(word, bool) for word in words):
        raise TableError(f"{option}= takes a word, a number or a list of them, not {given!r}.")
    return list(map(str, words))


def _gaps(codes: object) -> frozenset[str]:
    return MISSING | {plain(word).casefold() for word in _words("missing", codes)}
