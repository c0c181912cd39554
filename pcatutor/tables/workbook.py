"""The cells of one sheet of an xlsx or xls workbook."""

import io
import re
import zipfile
import zlib
from datetime import datetime, time
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .errors import TableError, TooLargeError, check_size
from .spelling import is_number

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"[^>/]*>(?!</)')


class SheetCells:
    sep = None

    def __init__(self, data: bytes, sheet: str | None) -> None:
        try:
            if data.startswith(XLSX):
                _check_archive(data)
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            sheets = {
                about.name: book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                for about in book.sheets_metadata
                if about.typ == SheetTypeEnum.WorkSheet
                and (about.name == sheet if sheet else about.visible == SheetVisibleEnum.Visible)
            }
        except (CalamineError, zipfile.BadZipFile, zlib.error, KeyError) as error:
            raise TableError("This is not an Excel workbook, or it is damaged. Save it as xlsx or CSV.") from error
        tables = [name for name in sheets if sum(any(map(is_number, map(str, r))) for r in sheets[name][:100]) > 1]
        if len(tables) > 1 or not sheets:
            cause = "Several sheets hold numbers." if sheets else f"There is no sheet {sheet!r}."
            raise TableError(cause, *(({"sheet": s}, f"the data is in {s!r}") for s in tables or book.sheet_names))
        self.sheet = tables[0] if tables else max(sheets, key=lambda name: len(sheets[name]))
        self._rows = dict(enumerate(sheets[self.sheet], 1))
        self.lines, self.separators = list(self._rows), {line: len(row) - 1 for line, row in self._rows.items()}

    def row(self, line: int) -> list[str]:
        return list(map(as_text, self._rows[line]))

    @property
    def rows(self) -> list[list[str]]:
        return list(map(self.row, self.lines))

    def filled_lines(self) -> list[int]:
        return [line for line, row in self._rows.items() if any(str(value).strip() for value in row)]

    def columns(self, lines: list[int], width: int, usecols: Any = slice(None), **_: Any) -> list[NDArray[Any]]:
        """Stored numbers stay floats, since no decimal mark applies to them."""
        rows = [[v if type(v) is float else as_text(v) for v in self._rows[line]] for line in lines]
        return [np.asarray(column) for _, column in pd.DataFrame(rows).iloc[:, usecols].items()]


def as_text(value: object) -> str:
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).upper() if isinstance(value, bool) else str(value)


def _check_archive(data: bytes) -> None:
    """Measure the workbook first: calamine allocates the whole rectangle up to its farthest cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")
        unpacked = sum(member.file_size for member in archive.infolist())
        check_size(**{"unpacked bytes": unpacked})
        if unpacked > max(20_000_000, 100 * len(data)):  # real sheets pack by a factor of 5 to 20
            raise TooLargeError("The workbook unpacks to over 100 times its size, the limit. Save it as CSV.")
        cells = 0
        for name in filter(re.compile(r"xl/worksheets/[^/]+$").match, archive.namelist()):
            height = width = 0
            with archive.open(name) as stream:
                while block := stream.read(1 << 20):
                    if found := _FILLED_CELL.findall(block):
                        height = max(height, int(found[-1][1]))
                        width = max(width, *map(_column_number, {letters for letters, _ in found}))
                        check_size(lines=height, cells=cells + height * width)
            cells += height * width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * int(26**place) for place, letter in enumerate(reversed(letters)))
