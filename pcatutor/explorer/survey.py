"""A first look at a table: which columns are measurements, and which settings to start from."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pcatutor.palette import MOST_GROUPS
from pcatutor.pca.display import significant
from pcatutor.pca.inputs import Array
from pcatutor.tables.spelling import ID_HEADING, ROW_HEADING

_ID_WORDS = {"id", "code", "zip", "postcode"}
_GROUP_WORDS = {"category", "class", "cluster", "gender", "group", "label", "sex", "species", "target", "type"}
_VARIABLE_HEADING = re.compile(
    r"(?i)(gene|probe|feature|protein|metabolite|variable|wave ?(length|number))s?(id|name|symbol|\b|_)"
)
_GENE_WORDS = {"chr", "start", "end", "length", "width"}
_NOT_NUMBERS = {"M": "dates", "m": "durations", "c": "complex numbers"}


@dataclass(frozen=True, eq=False)
class Survey:
    """`ranges` gives each numeric column's extremes in words, and `doubts` says why a column is left out at first.

    `groups` are the columns with few enough values to colour the rows, best first.
    """

    table: pd.DataFrame
    ranges: dict[Hashable, str]
    doubts: dict[Hashable, str]
    groups: list[Hashable]

    @cached_property
    def measurements(self) -> tuple[Hashable, ...]:
        return tuple(name for name in self.ranges if name not in self.doubts)

    @cached_property
    def units(self) -> dict[Hashable, str]:
        units = self.table.attrs.get("units")
        return {name: unit for name, unit in units.items() if unit != "not stated"} if isinstance(units, dict) else {}

    @property
    def standardize(self) -> bool:
        """Standardize, unless the table says that its measurements share one unit."""
        stated = set(map(self.units.get, self.measurements))
        return len(stated) != 1 or None in stated

    @property
    def labels(self) -> Hashable | None:
        """The column that names the rows, if the index does not: ids with a repeat or a gap, for example."""
        if not isinstance(self.table.index, pd.RangeIndex):
            return None
        return next((name for name in self.doubts if _names_rows(str(name)) and name not in self.groups), None)

    @property
    def group(self) -> Hashable | None:
        return next((name for name in self.groups if name in self.doubts and "missing" not in self.doubts[name]), None)

    @cached_property
    def answers(self) -> list[str]:
        """Words that several columns share, as a questionnaire's do."""
        texts = (self.table[name].iloc[:2000].dropna().astype(str) for name in self.doubts if name not in self.ranges)
        scales = [words for text in texts if len(words := set(text)) <= 10]
        shared = [word for word, count in Counter(word for words in scales for word in words).items() if count > 1]
        return sorted(shared) if 1 < len(shared) <= MOST_GROUPS else []

    @cached_property
    def looks_turned(self) -> bool:
        """Whether each row seems to be a variable: it is headed so, or rows differ in size far more than columns."""
        n, p = len(self.table), len(self.measurements)
        headings = [self.table.index.name, *(name for name in self.table.columns[:1] if name in self.doubts)]
        if any(_VARIABLE_HEADING.match(str(name)) for name in headings):
            return True
        if p < 4 or n <= 2 * p:
            return False
        sizes = np.log1p(self.table.iloc[:500][list(self.measurements)].astype(float).abs())
        return bool(sizes.mean(axis=1).var() > 3 * sizes.var(axis=1).median())


def survey(table: pd.DataFrame) -> Survey:
    kinds = {name: dtype.kind for name, dtype in table.dtypes.items()}
    numeric = [name for name in kinds if kinds[name] in "biuf"]
    values = np.asfortranarray(table[numeric].to_numpy(dtype=float, na_value=np.nan))
    ranges, doubts = {}, {name: _NOT_NUMBERS.get(kind, "text or labels") for name, kind in kinds.items()}
    groups = [name for name in kinds if kinds[name] not in "biuf" and are_groups(table[name].astype(str).to_numpy())]
    for name, column in zip(numeric, values.T, strict=True):
        known = column[~np.isnan(column)]
        ranges[name], doubts[name] = _range(known), _doubt(str(name), known, len(column))
        if len(groups) < 100 and are_groups(column):
            groups.append(name)
    rows_are = _VARIABLE_HEADING.match(str(table.index.name or next(iter(table), "")))
    if rows_are and rows_are[1].lower() == "gene":
        doubts |= {name: "describes the gene" for name in numeric if str(name).lower() in _GENE_WORDS}
    doubts = {name: doubt for name, doubt in doubts.items() if doubt}
    return Survey(table, ranges, doubts, sorted(groups, key=lambda name: name not in doubts))


def are_groups(column: Any) -> bool:
    most = min(MOST_GROUPS, len(column) / 2)
    return len(pd.unique(column[:100])) <= most and 1 < len(pd.unique(column)) <= most


def _range(known: Array) -> str:
    return f"{significant(known.min())} to {significant(known.max())}".replace("-", "−") if known.size else "empty"


def _doubt(name: str, known: Array, n: int) -> str:
    if not known.size:
        return "empty"
    if np.isinf(known).any():
        return "holds an infinite value"
    if known.size < n / 2:
        return f"{n - known.size:,} of its {n:,} cells are missing"
    if known.min() == known.max():
        return "constant"
    if _is_code(name, known):
        return "its name and whole numbers suggest a label"
    if re.match("(?i)wave ?(length|number)", name) and abs(np.sign(np.diff(known)).sum()) == len(known) - 1:
        return "its name and order suggest a label"
    return "counts the rows" if known.size >= 10 and known[0] % 1 == 0 and (np.diff(known) == 1).all() else ""


def _names_rows(name: str) -> bool:
    return bool(ID_HEADING.fullmatch(name) or ROW_HEADING.fullmatch(name) or _VARIABLE_HEADING.match(name))


def _is_code(name: str, known: Array) -> bool:
    """Whole numbers under a name such as "Plot ID", "Patient", "labels" or "year"."""
    last = "".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)[-1:]).lower()
    named = (
        last in _ID_WORDS
        or ID_HEADING.fullmatch(name)
        or (ROW_HEADING.fullmatch(name) and name != "NO")  # the gas
        or (
            _GROUP_WORDS & {last, last.removesuffix("s"), last.removesuffix("es")}
            and len(pd.unique(known)) <= MOST_GROUPS
        )
        or (last == "year" and known.min() >= 1500 and known.max() <= 2200)
    )
    return bool(named and not (known % 1).any())


def as_words(values: Any, missing: str = "") -> list[str]:
    """Cells or labels as text."""
    return [
        missing if absent else f"{cell:.15g}" if isinstance(cell, float) else str(cell)
        for cell, absent in zip(values.tolist(), pd.isna(values.to_numpy()).tolist(), strict=True)
    ]


def distinct_names(index: "pd.Index[Any]") -> list[str]:
    if isinstance(index, pd.RangeIndex):
        return list(map(str, index))
    names = [" ".join(label.split()) for label in as_words(index)]
    counts = Counter(names)
    return [name if name and counts[name] == 1 else f"{name} #{i + 1}".strip() for i, name in enumerate(names)]
