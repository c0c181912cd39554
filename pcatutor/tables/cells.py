"""A file's cells as text: the layer under data tables and rosters alike."""

import codecs
import io
import os
import re
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from .errors import LIMITS, TableError, check_size
from .text import TextCells
from .workbook import XLS, XLSX, SheetCells

Source = str | os.PathLike[str] | BinaryIO
Cells = TextCells | SheetCells


def read_cells(source: Source, *, sep: str | None = None, sheet: str | None = None) -> Cells:
    """Read the cells of delimited text or of a workbook's sheet, from a path or a binary file object.

    The result has `rows` (lists of text, so `00123` and `NA` stay as they are), `lines` (where each row starts),
    `sep` and `sheet`. The last two are found from the contents if not given.
    """
    if isinstance(source, str | os.PathLike):
        check_size(bytes=(path := Path(source).expanduser()).stat().st_size)
        data = path.read_bytes()
    elif not isinstance(data := source.read(LIMITS["bytes"] + 1), bytes):
        raise TableError("Pass a path, or a file opened in binary mode: open(path, 'rb').")
    check_size(bytes=len(data))
    return SheetCells(data, sheet) if data.startswith((XLSX, XLS)) else TextCells(_lines(data), sep)


def _lines(data: bytes) -> list[bytes]:
    # Tables are too little like prose to be scored as prose, which garbles short UTF-8 files. With a sample of one
    # byte, what decides is whether the text is valid in the encoding. Blocks of plain ASCII are valid in each.
    blocks = (data[start : start + 4096] for start in range(0, len(data), 4096))
    telling = b"".join(block for block in blocks if not block.isascii())
    found = from_bytes(telling, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, threshold=100).best()
    if found is None or (b"\0" in data[:20] and not found.bom):
        raise TableError("This is not an Excel workbook or text in a known encoding. Save it as CSV UTF-8.")
    if found.encoding != "utf_8":
        data = data.decode(found.encoding).encode()
    if b"\0" in data or (b"\r" in data and re.search(rb"\r(?!\n)", data)):  # padding; an old Mac's line ends
        data = re.sub(rb"\r\n?", b"\n", data.replace(b"\0", b""))
    lines = list(islice(io.BytesIO(data), LIMITS["lines"] + 1)) or [b""]
    lines[0] = lines[0].removeprefix(codecs.BOM_UTF8)
    check_size(lines=len(lines))
    return lines
