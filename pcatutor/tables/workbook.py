"""Take one sheet's cells from an xlsx workbook."""

import io
import re
import zipfile
import zlib
from datetime import datetime, time

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .errors import TableError, TooLargeError, check_shape, check_size
from .spelling import JOIN, is_number, without_joins

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"[^>/]*>(?!</)')


def read_sheet(data: bytes, sheet: str | None) -> tuple[list[str], str, frozenset[int]]:
    """Return a sheet's joined rows, its name, and the columns that store fractions as numbers."""
    try:
        _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            about.name: book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet
            and (about.name == sheet or sheet is None and about.visible == SheetVisibleEnum.Visible)
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error, KeyError) as error:
        raise TableError("This is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV.") from error
    if not sheets:
        raise TableError(f"There is no sheet {sheet!r}. Pass sheet= with one of {book.sheet_names}.")
    tables = [
        name
        for name, rows in sheets.items()
        if sum(any(is_number(str(value)) for value in row) for row in rows[:100]) > 1
    ]
    if len(tables) > 1:
        raise TableError(f"The sheets {tables} all hold numbers. Choose one, as in sheet={tables[0]!r}.")
    name = tables[0] if tables else max(sheets, key=lambda name: len(sheets[name]))
    fractional = frozenset(
        position
        for position, column in enumerate(zip(*sheets[name], strict=True))
        if any(isinstance(value, float) and not value.is_integer() for value in column)
    )
    return [JOIN.join(map(_as_text, row)) for row in sheets[name]], name, fractional


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).upper() if isinstance(value, bool) else without_joins(str(value))


def _check_archive(data: bytes) -> None:
    """Measure the workbook first: calamine allocates the whole rectangle up to its farthest cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")
        unpacked = sum(member.file_size for member in archive.infolist())
        check_size("unpacked bytes", unpacked)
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
                        check_shape(height, width)
            cells += height * width
            check_size("cells", cells)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * int(26**place) for place, letter in enumerate(reversed(letters)))
