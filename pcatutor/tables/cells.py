"""A file's cells as text: the layer under data tables and rosters alike."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from .delimited import split_text
from .errors import LIMITS, TableError, check_size
from .spelling import JOIN
from .workbook import read_sheet

Source = str | os.PathLike[str] | BinaryIO
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True)
class Cells:
    """What a file holds, before anything is trimmed, skipped or converted.

    Attributes
    ----------
    rows : list of list of str
        Every row, blank ones included. Rows of a text file may differ in length.
    joined : list of str
        The same rows, each as one string.
    lines : list of int
        The line, counted from 1, on which each row starts.
    sep : str or None
        The separator: " " for any whitespace, "," for a single column, None for a workbook.
    sheet : str or None
        The name of the sheet, for a workbook.
    point_columns : frozenset of int
        The positions of a workbook's columns of stored fractions, whose decimal mark is surely a point.
    """

    joined: list[str]
    lines: list[int]
    sep: str | None
    sheet: str | None = None
    point_columns: frozenset[int] = frozenset()

    @cached_property
    def rows(self) -> list[list[str]]:
        return [row.split(JOIN) if row else [] for row in self.joined]


def read_cells(source: Source, *, sep: str | None = None, sheet: str | None = None) -> Cells:
    """Read the cells of a delimited text file or an xlsx sheet as text: `00123` and `NA` stay as they are.

    `source` is a path or a binary file object. `sep` and `sheet` are found from the contents if not given.
    """
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        check_size("bytes", path.stat().st_size)
        with path.open("rb") as stream:
            return read_cells(stream, sep=sep, sheet=sheet)
    data = source.read(LIMITS["bytes"] + 1)
    if not isinstance(data, bytes):
        raise TableError("Pass a path, or a file opened in binary mode: open(path, 'rb').")
    check_size("bytes", len(data))
    if data.startswith(b"PK\x03\x04"):
        rows, name, point_columns = read_sheet(data, sheet)
        return Cells(rows, list(range(1, len(rows) + 1)), None, name, point_columns)
    # Tables are too little like prose to be scored as prose, which garbles short UTF-8 files. With a
    # sample of one byte, what decides is whether the whole file is valid in the encoding.
    text = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=100).best()
    if text is None or str(text).count("\0", 0, 40) > 8:  # such as an old .xls file
        raise TableError("This is not an xlsx workbook or text in a known encoding. Save it as CSV UTF-8.")
    return Cells(*split_text(str(text), sep))
