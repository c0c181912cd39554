"""The explorer's PCA, as a pure function of a table and the settings. `python.py` writes the same steps as code."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcatutor.explorer.survey import are_groups, distinct_names
from pcatutor.pca import PCA, fill_missing, fit
from pcatutor.pca.covariance import looks_like_covariance
from pcatutor.pca.inputs import Array, listed
from pcatutor.pca.limits import both_distances
from pcatutor.tables.errors import Remedy, TableError

STARTING_SHARE = 0.8
_ESTIMATE: Remedy = {"missing": "fill"}, "estimate the missing cells"
INVERSES = {"log": "exp", "log1p": "expm1"}  # NumPy's names
STEM, NUMBERING = "the label without its number", r"[\W_]*\d+$"  # a turned table's only groups, as in ctrl_1, ctrl_2


@dataclass(frozen=True)
class Settings:
    """`labels` is the column that names the table's rows. None leaves `missing` or `k` to `analyse`."""

    columns: tuple[Hashable, ...]
    standardize: bool = True
    missing: Literal["drop", "fill"] | None = None
    k: int | None = None
    labels: Hashable | None = None
    turned: bool = False
    logs: str = ""
    observations: bool = False


@dataclass(frozen=True, eq=False)
class Analysis:
    """A fitted PCA of some rows and columns of `table`.

    `gaps` marks the missing cells of the chosen columns, for every row of the table, and `rows` holds the positions
    of those used. `X` is what was fitted (n×p): perhaps logs, perhaps turned, with gaps estimated from `fill_k`.
    """

    table: pd.DataFrame
    settings: Settings
    gaps: NDArray[np.bool_]
    rows: NDArray[np.intp]
    X: pd.DataFrame
    fill_k: int | None
    model: PCA
    k: int

    @cached_property
    def scores(self) -> pd.DataFrame:
        """n×k."""
        return pd.DataFrame(self.model.scores(self.X, self.k))

    @cached_property
    def rebuilt(self) -> pd.DataFrame:
        """n×p, in the original units."""
        return pd.DataFrame(self.without_logs(self.model.reconstruct(self.scores)))

    def without_logs(self, values: Any) -> Any:
        return getattr(np, INVERSES[self.settings.logs])(values) if self.settings.logs else values

    @property
    def bars(self) -> int:
        """How many a scree plot has."""
        return min(len(self.model.variances), max(15, self.k + 5))

    @cached_property
    def distances(self) -> Array:
        return both_distances(self.model, self.X, self.k)

    @cached_property
    def left_out(self) -> NDArray[np.intp]:
        """The positions of the table's rows that are not used."""
        return np.delete(np.arange(len(self.table)), self.rows)

    @cached_property
    def row_names(self) -> list[str]:
        """For every row of the table."""
        return distinct_names(self.table.index)

    @cached_property
    def names(self) -> list[str]:
        """For every row of X."""
        return distinct_names(self.X.index) if self.settings.turned else [self.row_names[i] for i in self.rows.tolist()]

    @cached_property
    def estimated(self) -> NDArray[np.bool_]:
        """Which cells of X."""
        return self.gaps[self.rows].T if self.settings.turned else self.gaps[self.rows]

    def groups(self, name: Hashable | None) -> "pd.Series[Any] | None":
        """The group of each row of X."""
        if not self.settings.turned:
            return None if name is None else self.table[name].iloc[self.rows]
        stems = pd.Series(self.X.index.astype(str).str.replace(NUMBERING, "", regex=True), self.X.index)
        return stems if name == STEM and are_groups(stems.to_numpy()) else None


def analyse(table: pd.DataFrame, settings: Settings) -> Analysis:
    """Fit the chosen columns. A refusal that a change of settings would settle carries that change."""
    if len(settings.columns) < 2:
        raise ValueError(f"PCA needs at least 2 columns of numbers, and this choice has {len(settings.columns)}.")
    if settings.labels is not None:
        table = table.set_index(table[settings.labels].convert_dtypes())
    if settings.turned and not table.index.is_unique:
        repeats = table.index.duplicated(keep=False)
        table = table.set_axis([f"{name} #{i + 1}" if repeats[i] else name for i, name in enumerate(table.index)])
    values = table[list(settings.columns)].to_numpy(dtype=float, na_value=np.nan)
    _check(values, settings)
    gaps = np.isnan(values)
    settings = replace(settings, missing=settings.missing or usual_missing(gaps))
    rows = np.flatnonzero(~gaps.any(axis=1) if settings.missing == "drop" else ~gaps.all(axis=1))
    if len(rows) < 2 <= len(table):
        raise TableError(f"PCA needs at least 2 rows, and missing cells leave {len(rows)}.", _ESTIMATE)
    X = pd.DataFrame(values[rows], table.index[rows], pd.Index(list(settings.columns)), copy=False)
    X = X.transform(getattr(np, settings.logs)) if settings.logs else X
    X = X.T if settings.turned else X
    k, fill_k = settings.k, None
    if gaps[rows].any():
        k = k or starting_k(fit(X.fillna(X.mean().fillna(0)), settings.standardize, observations=True))
        fill_k = max(1, min(k, len(X) - 2, X.shape[1] - 1))
        try:
            X = fill_missing(X, fill_k, standardize=settings.standardize)
        except ValueError as error:
            fewer = [({"k": fill_k - 1}, f"use k = {fill_k - 1}")] * (fill_k > 1)
            raise TableError(str(error), *fewer, ({"missing": "drop"}, "leave out the rows with gaps")) from None
    model = fit(X, settings.standardize, observations=True)
    return Analysis(table, settings, gaps, rows, X, fill_k, model, min(k or starting_k(model), model.rank))


def _check(values: Array, settings: Settings) -> None:
    if not settings.observations and looks_like_covariance(values):
        raise TableError(
            "This looks like a covariance or correlation matrix, which has no rows to score. For its components, "
            "run pt.PCA.from_covariance on the table.",
            ({"observations": True}, "its rows are observations"),
        )
    if not settings.logs:
        return
    lowest = np.fmin.reduce(values)
    too_low = lowest < 0 if settings.logs == "log1p" else lowest <= 0
    if names := [name for name, low in zip(settings.columns, too_low, strict=True) if low]:
        others = tuple(name for name, low in zip(settings.columns, too_low, strict=True) if not low)
        remedies: list[Remedy] = []
        if np.nanmin(lowest) == 0:
            remedies.append(({"logs": "log1p"}, "take the log of 1 + x, as is usual for counts"))
        if len(others) > 1:
            remedies.append(({"columns": others}, "untick those columns"))
        cause = f"Only positive numbers have a log, and values go down to {np.nanmin(lowest):g} in {listed(names)}."
        raise TableError(cause, *remedies, ({"logs": ""}, "take no logs"))


def usual_missing(gaps: NDArray[np.bool_]) -> Literal["drop", "fill"]:
    """Drop the incomplete rows, unless they are most of the rows that hold anything."""
    return "drop" if np.sum(~gaps.any(axis=1)) >= np.sum(~gaps.all(axis=1)) / 2 else "fill"


def starting_k(model: PCA) -> int:
    return int(np.searchsorted(model.explained_ratio.cumsum(), STARTING_SHARE - 1e-12)) + 1
