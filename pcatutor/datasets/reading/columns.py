"""Read one column of cells as numbers."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .spelling import NUMBER, SYMBOLS, plain, to_float

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Numbers:
    """A column read under each decimal mark that suits it best; NaN where a cell is no number."""

    readings: dict[str, Floats]
    strays: NDArray[np.intp]  # positions of cells that are neither numbers nor missing
    symbol: str = ""

    @property
    def count(self) -> int:
        return int(np.isfinite(next(iter(self.readings.values()))).sum())

    @property
    def doubtful(self) -> NDArray[np.intp]:
        """Positions of cells such as 1,234, when nothing else in the column says what they mean."""
        if len(self.readings) == 1:
            return np.array([], dtype=np.intp)
        return np.flatnonzero(abs(self.readings["."] - self.readings[","]) > 0)


def parse_numbers(cells: list[str], marks: str, missing: frozenset[str]) -> Numbers:
    """Read `cells` under each of the decimal `marks`, and keep the readings that leave fewest strays."""
    if quick := _parse_tidy(cells, marks, missing):
        return quick
    codes, distinct = pd.factorize(np.array(cells, dtype=object))
    spelled = ["" if (cell := plain(raw)).casefold() in missing else cell for raw in distinct]
    symbol = next((sign for sign in SYMBOLS if all(sign in cell for cell in spelled if cell)), "")
    bare = [cell.replace(symbol, "", 1).strip() for cell in spelled]
    readings = {mark: np.array([_parse(cell, mark) for cell in bare])[codes] for mark in marks}
    present = np.array(list(map(bool, spelled)))[codes]
    strays = {mark: np.flatnonzero(present & ~np.isfinite(values)) for mark, values in readings.items()}
    fewest = min(strays.values(), key=len)
    best = {mark: readings[mark] for mark in marks if np.array_equal(strays[mark], fewest)}
    return Numbers(best, fewest, symbol)


def _parse(cell: str, mark: str) -> float:
    return to_float(cell, mark) if NUMBER[mark].fullmatch(cell) else np.nan


def _parse_tidy(cells: list[str], marks: str, missing: frozenset[str]) -> Numbers | None:
    """The usual column, of bare numbers and gaps, in a few passes that run in C."""
    gaps = {form(word) for word in missing for form in (str.lower, str.upper)} | {"NaN"}
    if not gaps.isdisjoint(cells):
        cells = ["nan" if cell in gaps else cell for cell in cells]
    joined = "\n".join(cells)
    used = [mark for mark in ".," if mark in joined]
    if len(used) > 1 or joined.encode().translate(None, b"0123456789.,+-eEna \n"):
        return None
    if used:
        # Only a mark that cannot be grouping thousands, as in 1,5 or 0.123, is surely a decimal mark.
        mark = used[0]
        sure = marks == mark or re.search(rf"[{mark}](?!\d{{3}}\b)|\b0[{mark}]", joined)
        if mark not in marks or not sure:
            return None
        marks = mark
    try:
        values = np.array(joined.replace(",", ".").split("\n") if used == [","] else cells, dtype=float)
    except ValueError:
        return None
    if len(values) != len(cells) or np.isinf(values).any():
        return None
    return Numbers(dict.fromkeys(marks, values), np.array([], dtype=np.intp))
