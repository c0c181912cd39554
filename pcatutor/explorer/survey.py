"""A first look at a table: which columns are measurements, and which settings to start from."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcatutor.pca.display import significant
from pcatutor.pca.inputs import Array
from pcatutor.tables.spelling import ID_HEADING as SERIAL_NAME

FEW_GROUPS = 12
MOST_LABELS = 100
_ID_WORDS = {"id", "code", "zip", "postcode"}
_GROUP_WORDS = {"category", "class", "cluster", "gender", "group", "label", "sex", "species", "target", "type"}
_NOT_NUMBERS = {"M": "dates", "m": "durations", "c": "complex numbers"}


@dataclass(frozen=True)
class Survey:
    """Columns are known by position, because their names may repeat.

    `numeric` columns can be analysed, and `ranges` gives each one's extremes in words.
    `doubts` says why a column is left out at first. `labels` can colour the rows, best first.
    `row_names` are the row labels as text, made distinct.
    """

    table: pd.DataFrame
    numeric: tuple[int, ...]
    ranges: list[str]
    doubts: dict[int, str]
    labels: tuple[int, ...]
    row_names: list[str]

    @property
    def measurements(self) -> tuple[int, ...]:
        return tuple(r for r in self.numeric if r not in self.doubts)

    @property
    def standardize(self) -> bool:
        """Standardize, unless the table says that its measurements share one unit."""
        units = self.table.attrs.get("units")
        if not isinstance(units, dict):
            return True
        stated = {str(units.get(self.name(r), "not stated")) for r in self.measurements}
        return len(stated) != 1 or "not stated" in stated

    @property
    def color(self) -> int | None:
        """The first label that splits the rows into a few groups."""
        most = min(FEW_GROUPS, len(self.table) / 2)
        unused = (r for r in self.labels if r in self.doubts and "missing" not in self.doubts[r])
        rows = np.arange(0, len(self.table), len(self.table) // 2000 + 1)
        return next((r for r in unused if 1 < len(set(self.texts(r, rows)) - {""}) <= most), None)

    def name(self, r: int) -> str:
        return str(self.table.columns[r])

    def find_row(self, typed: str) -> int | None:
        """The position of the row with this name or, failing that, of the first that differs only in case."""
        typed = " ".join(typed.split())
        if typed in self.row_names:
            return self.row_names.index(typed)
        wanted = typed.casefold()
        return next((i for i, name in enumerate(self.row_names) if name.casefold() == wanted), None)

    def texts(self, r: int, rows: NDArray[np.intp], missing: str = "") -> list[str]:
        """Some cells of column r, as text."""
        column = self.table.iloc[:, r].iloc[rows]
        return [
            missing if absent else f"{cell:.15g}" if isinstance(cell, float) else str(cell)
            for cell, absent in zip(column.tolist(), column.isna().tolist(), strict=True)
        ]


def survey(table: pd.DataFrame) -> Survey:
    kinds = [dtype.kind for dtype in table.dtypes]
    numeric = [r for r, kind in enumerate(kinds) if kind in "biuf"]
    doubts = {r: _NOT_NUMBERS.get(kind, "text or labels") for r, kind in enumerate(kinds) if kind not in "biuf"}
    values = np.asfortranarray(table.iloc[:, numeric].to_numpy(dtype=float, na_value=np.nan))
    repeated, few_valued = table.columns.duplicated(), []
    for r, name, column in zip(numeric, table.columns[numeric], values.T, strict=True):
        if doubt := "its name is used twice" if repeated[r] else _doubt(str(name), column):
            doubts[r] = doubt
        elif len(set(column[:50].tolist())) <= FEW_GROUPS and len(pd.unique(column)) <= FEW_GROUPS:
            few_valued.append(r)
    labels = [r for r in sorted(doubts) if doubts[r] not in ("constant", "empty")] + few_valued
    ranges = [_range(column) for column in values.T]
    return Survey(table, tuple(numeric), ranges, doubts, tuple(labels[:MOST_LABELS]), _distinct_names(table.index))


def _range(column: Array) -> str:
    known = column[~np.isnan(column)]
    return f"{significant(known.min())} to {significant(known.max())}".replace("-", "−") if known.size else "empty"


def _doubt(name: str, column: Array) -> str:
    known = column[~np.isnan(column)]
    if not known.size:
        return "empty"
    if np.isinf(known).any():
        return "holds an infinite value"
    if known.size < len(column) / 2:
        return f"{len(column) - known.size:,} of its {len(column):,} cells are missing"
    if known.min() == known.max():
        return "constant"
    if _is_code(name, known):
        return "its name and whole numbers suggest a label"
    if known.size >= 10 and known[0] % 1 == 0 and (np.diff(known) == 1).all():
        return "counts the rows"
    return ""


def _is_code(name: str, known: Array) -> bool:
    """Whole numbers under a name such as "Plot ID", "plotId", "class" or "year"."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)
    last = words[-1].lower() if words else ""
    named = (
        last in _ID_WORDS
        or SERIAL_NAME.fullmatch(name) is not None
        or (last in _GROUP_WORDS and len(pd.unique(known)) <= 2 * FEW_GROUPS)
        or (last == "year" and known.min() >= 1500 and known.max() <= 2200)
    )
    return bool(named and not (known % 1).any())


def _distinct_names(index: "pd.Index[str]") -> list[str]:
    names = [" ".join(str(label).split()) for label in index.tolist()]
    counts = Counter(names)
    return [name if name and counts[name] == 1 else f"{name} #{i + 1}".strip() for i, name in enumerate(names)]
