"""Line the rows up under their headings, and have pandas read the columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .errors import TableError
from .layout import Layout
from .numeric import Numbers
from .rows import Row
from .spelling import END, JOIN, clean, is_number

_ZERO_PADDED = re.compile(rf"{JOIN}0\d+[{JOIN}{END}]".encode())


@dataclass(frozen=True)
class Grid:
    """The body of a table as a rectangle, with a heading, perhaps blank, for each column."""

    headings: list[str]
    data: bytes

    def _read(self, positions: Collection[int], **options: Any) -> pd.DataFrame:
        # Every row starts with a join, so that none is empty and a pattern can see where each cell starts.
        table: pd.DataFrame = pd.read_csv(
            io.BytesIO(self.data),
            sep=JOIN,
            lineterminator=END,
            quoting=csv.QUOTE_NONE,
            header=None,
            usecols=[position + 1 for position in positions],
            keep_default_na=False,
            low_memory=False,
            **options,
        )
        return table.set_axis(sorted(positions), axis="columns")

    def texts(self, positions: list[int]) -> dict[int, list[str]]:
        table = self._read(positions, dtype=object, na_filter=False) if positions else pd.DataFrame()
        return {position: table[position].tolist() for position in positions}

    def tidy_numbers(self, mark: str | None, missing: frozenset[str]) -> dict[int, Numbers]:
        """The columns that hold only bare numbers and gaps, which pandas reads far faster than we can."""
        if not mark and not re.search(rb"\.\d{3}", self.data):  # nothing like 1.234 to be in doubt about
            mark = "."
        gaps = [form(word) for word in missing if not is_number(word) for form in (str.lower, str.upper)]
        table = self._read(range(len(self.headings)), decimal=mark or ".", na_values=[*gaps, "NaN"])
        may_be_codes = _ZERO_PADDED.search(self.data)
        tidy = {}
        for position, (_, column) in enumerate(table.items()):
            if column.dtype.kind in ("if" if mark else "i"):
                values = column.to_numpy(dtype=float)
                whole = not (np.trunc(values) != values)[~np.isnan(values)].any()
                if not (np.isinf(values).any() or np.isnan(values).all() or whole and may_be_codes):
                    marks = ".," if whole or not mark else mark
                    tidy[position] = Numbers(dict.fromkeys(marks, values), np.array([], dtype=np.intp))
        return tidy


def line_up(layout: Layout, sep: str | None, lenient: bool) -> Grid:
    widths = [row.joined.count(JOIN) + 1 for row in layout.body]
    headings = _headings(layout, Counter(widths).most_common(1)[0][0], sep, lenient)
    width = len(headings)
    if misfits := [row for row, own in zip(layout.body, widths, strict=True) if own != width]:
        _refuse_misfits(layout, misfits, width, sep, lenient)
    rows = (
        row.joined if own == width else JOIN.join((row.cells + [""] * width)[:width])
        for row, own in zip(layout.body, widths, strict=True)
    )
    return Grid(headings, (JOIN + (END + JOIN).join(rows) + END).replace("\0", "").encode())


def _headings(layout: Layout, usual: int, sep: str | None, lenient: bool) -> list[str]:
    body = layout.body
    if not layout.header:
        return [""] * usual
    headings = [" ".join(clean(cell).split()) for cell in layout.header.cells]
    if usual == len(headings) + 1 and any(row[usual - 1] for row in body):
        # R's row names, unless the extra cell is the second half of a number such as 1,5.
        halves = sep == "," and all(re.search(r"(^|,)-?\d+,\d+(,|$)", ",".join(row.cells)) for row in body)
        if (lenient or not halves) and len({row.joined.partition(JOIN)[0] for row in body}) == len(body):
            return ["", *headings]
    return headings


def _refuse_misfits(layout: Layout, misfits: list[Row], width: int, sep: str | None, lenient: bool) -> None:
    """Report a row whose cells could land in the wrong columns."""
    span = f"rows={layout.body[0].line, layout.body[-1].line}"
    last_number = max((p for row in layout.body[:20] for p in range(width) if is_number(row[p])), default=-1)
    for row in misfits:
        if any(map(str.strip, row.cells[width:])):
            advice = (
                f"Put quotes round any cell that contains {sep!r}, or pass the separator, as in sep=';'. "
                f"If every line starts with a row name that has no heading, pass {span}."
            )
        elif len(row.cells) <= last_number and not lenient:
            advice = f"Write NA where a value is missing. If only its last cells are missing, pass {span}."
        else:
            continue
        count = len(row.cells)
        raise TableError(f"Line {row.line}, {row}, should have {width} cells but has {count}. {advice}")
