"""`read_table`: from a file to a DataFrame of measurements and labels."""

from collections.abc import Iterable
from functools import partial

import pandas as pd

from .cells import Source, read_cells
from .errors import TableError
from .frame import Options, build_frame
from .layout import find_layout
from .spelling import MISSING, plain
from .totals import without_totals


def read_table(
    source: Source,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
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
    options = Options(decimal, gaps, index, [text] if isinstance(text, str) else list(text), bool(rows))
    cells = read_cells(source, sep=sep, sheet=sheet)
    layout = find_layout(cells, header, rows, gaps)
    build = partial(build_frame, cells, options=options)
    return build(layout) if rows else without_totals(layout, build)
