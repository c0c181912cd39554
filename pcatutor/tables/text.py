"""The cells of delimited text. A row is split only when it is looked at, and pandas reads the bulk."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .errors import TableError, check_size, quote
from .spelling import is_number

Item = TypeVar("Item")
_QUOTE = ord('"')
_WRAPPED = re.compile(r'"(?=[^,;\t]*[,;\t].*\d)([^"]|"")*+"')  # a whole line that a spreadsheet saved as one cell


def spread(items: Sequence[Item]) -> list[Item]:
    """Up to 70 of the items: the first 20, and the others evenly spaced."""
    return [*items[:20], *items[20 :: len(items) // 50 + 1]]


class TextCells:
    """`lines` are in UTF-8, with their line ends. As bytes they reach pandas without being converted twice."""

    sheet = None

    def __init__(self, lines: list[bytes], sep: str | None) -> None:
        if declared := re.fullmatch(rb'(?i)"?sep=([^"])"?[,;\t]*\s*', lines[0]):  # Excel's convention
            sep, lines[0] = sep or declared[1].decode(), b"\n"
        sample = _sample(lines)
        if not sep and 2 * sum(bool(_WRAPPED.fullmatch(line)) for line in sample) > len(sample):
            lines = [re.sub(rb'^"(.*)"(?=\s*$)', rb"\1", line).replace(b'""', b'"') for line in lines]
        self.sep = sep or _find_separator(_sample(lines))
        if self.sep == " ":
            lines = [b" ".join(line.split()) + b"\n" for line in lines]
        spaced = any(f'{self.sep} "' in line.replace(f'{self.sep} "{self.sep}', "") for line in _sample(lines))
        self._dialect: dict[str, Any] = {"delimiter": self.sep, "skipinitialspace": spaced}
        self._texts = [b"", *lines]  # by line number; empty where a cell runs on from above
        self.separators = list(map(bytes.count, self._texts, repeat(ord(self.sep))))  # far quicker than splitting
        for line in [line for line, text in enumerate(lines, 1) if _QUOTE in text]:
            self._allow_for_quotes(line)
        check_size(columns=(widest := max(self.separators) + 1), cells=widest * len(lines))

    def _allow_for_quotes(self, line: int) -> None:
        parts, count = self._texts[line].split(b'"'), 1
        if len(parts) % 2 == 0:  # a cell with a line break in it, or a lone quotation mark
            _, count = self._split(line, range(line, len(self._texts)), strict=True)
            self._texts[line : line + count] = [b"".join(self._texts[line : line + count]), *[b""] * (count - 1)]
        if count > 1 or ord(self.sep) in b"".join(parts[1::2]):
            self.separators[line] = len(self.row(line)) - 1

    def _split(self, line: int, lines: Iterable[int], strict: bool = False) -> tuple[list[str], int]:
        """The row that starts on `line`, and how many of `lines` it takes."""
        reader = csv.reader((self._texts[i].decode() for i in lines), strict=strict, **self._dialect)
        try:
            return next(reader, []), reader.line_num
        except csv.Error:
            cause = "has a quotation mark that is never closed, or a cell too long for a table"
            raise TableError(f"Line {line}, {quote(self._texts[line].decode())}, {cause}. Correct it.") from None

    def row(self, line: int) -> list[str]:
        return self._split(line, [line])[0]

    @property
    def lines(self) -> list[int]:
        return [line for line, text in enumerate(self._texts) if text]

    @property
    def rows(self) -> list[list[str]]:
        return list(map(self.row, self.lines))

    def filled_lines(self) -> list[int]:
        blank = f'{self.sep}" \t\xa0\r\n'.encode()
        return [line for line, text in enumerate(self._texts) if text.lstrip(blank)]

    def columns(self, lines: list[int], width: int, **options: Any) -> list[NDArray[Any]]:
        """Those lines as `width` columns or more, by the options of `pandas.read_csv`."""
        width = max(width, 1 + max(map(self.separators.__getitem__, lines)))
        header = (self.sep.join(f'"{j}"' for j in range(width)) + "\n").encode()

        def read(part: list[int]) -> list[NDArray[Any]]:
            stream: Any = _Stream(chain([header], map(self._texts.__getitem__, part)))
            with suppress(pd.errors.ParserError):
                table = pd.read_csv(stream, index_col=False, keep_default_na=False, **self._dialect, **options)
                if len(table) == len(part):
                    return [np.asarray(column) for _, column in table.items()]
            raise TableError("The file's quotation marks do not pair up, so its rows run together. Correct them.")

        # pandas lets go of the interpreter while it parses, so two halves can be read side by side.
        half = len(lines) // 2 if len(lines) > 10_000 else 0
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning), ThreadPoolExecutor() as pool:
            parts = list(pool.map(read, filter(None, [lines[:half], lines[half:]])))
        return [np.concatenate([part.pop(0) for part in parts]) for _ in range(len(parts[0]))]


class _Stream(io.IOBase):
    """Lines as a file, without a second copy of them in memory."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self._lines = iter(lines)

    def read(self, size: int = 2**18) -> bytes:
        first = next(self._lines, b"")
        return b"".join([first, *islice(self._lines, size // (len(first) + 100))])


def _sample(lines: list[bytes]) -> list[str]:
    return [line[:20_000].decode(errors="ignore").strip("\r\n") for line in spread(lines) if line.strip()]


def _find_separator(sample: list[str]) -> str:
    """The first of tab, ; and | that sets numbers apart. Commas and spaces also occur in cells, so they come last."""
    rows = {sep: [_split(line, sep) for line in sample] for sep in "\t;|, "}
    numbers = {sep: [sum(map(is_number, row[:20])) * (len(row) > 1) for row in rows[sep]] for sep in rows}
    found = {sep: [i for i, count in enumerate(numbers[sep]) if count] for sep in rows}

    def alike(sep: str, part: slice = slice(None)) -> int:
        return max(Counter(len(row) for row in rows[sep][part] if len(row) > 1).values(), default=0)

    for sep in "\t;|":
        if 2 * len(found[sep]) > max(map(len, found.values())):
            table = slice(max(found[sep][0] - 1, 0), found[sep][-1] + 1)
            return " " if sep == "\t" and alike(" ", table) > alike(sep, table) else sep  # tabs that only align
    regular = max(",\t;|", key=alike)
    is_text = alike(regular) == len(sample) and not found[regular]  # such as a roster
    commas_left = sum(any("," in cell and not is_number(cell) for cell in rows[" "][i][:20]) for i in found[" "])
    if len(found[" "]) >= max(len(found[","]), 1) and not is_text and not (found[","] and commas_left):
        return " "
    return regular if not found[","] and 2 * alike(regular) > len(sample) else ","


def _split(line: str, sep: str) -> list[str]:
    return next(csv.reader([" ".join(line.split()) if sep == " " else line], delimiter=sep, skipinitialspace=True), [])
