"""Read one column of cells as numbers."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .spelling import NUMBER, SYMBOLS, plain, to_float

Floats = NDArray[np.float64]
_POWERS = {"k": "e3", "K": "e3", "M": "e6", "B": "e9"}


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
    codes, distinct = pd.factorize(np.array(cells, dtype=object))
    spelled = ["" if (cell := plain(raw)).casefold() in missing else cell for raw in distinct]
    symbol = next((sign for sign in SYMBOLS if all(sign in cell for cell in spelled if cell)), "")
    bare = [cell.replace(symbol, "", 1).strip() for cell in spelled]
    # Alone, M may be molar and K kelvin, and 7B and 7M may be school classes.
    short = [cell for cell in bare if cell[-1:] in _POWERS and cell[-2:-1].isdigit()]
    if len({_POWERS[cell[-1]] for cell in short}) > 1 and re.search(r"[.,]\d|\d{3}[kK]", " ".join(short)):
        bare = [cell[:-1] + _POWERS.get(cell[-1:], cell[-1:]) for cell in bare]
    readings = {mark: np.array([_parse(cell, mark) for cell in bare])[codes] for mark in marks}
    present = np.array(list(map(bool, spelled)))[codes]
    strays = {mark: np.flatnonzero(present & ~np.isfinite(values)) for mark, values in readings.items()}
    fewest = min(strays.values(), key=len)
    best = {mark: readings[mark] for mark in marks if np.array_equal(strays[mark], fewest)}
    return Numbers(best, fewest, symbol)


def _parse(cell: str, mark: str) -> float:
    return to_float(cell, mark) if NUMBER[mark].fullmatch(cell) else np.nan
