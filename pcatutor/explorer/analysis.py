"""The explorer's PCA, as a pure function of a table and the settings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcatutor.pca import PCA, fill_missing, fit
from pcatutor.pca.inputs import Array

Missing = Literal["drop", "fill"]
STARTING_SHARE = 0.8


@dataclass(frozen=True)
class Settings:
    """`columns` are positions in the table. None leaves a setting to `analyse`."""

    columns: tuple[int, ...]
    standardize: bool = True
    missing: Missing | None = None
    k: int | None = None


@dataclass(frozen=True, eq=False)
class Analysis:
    """A fitted PCA of some rows and columns of `table`.

    `gaps` marks the missing cells of the chosen columns, for every row of the table. `rows` holds the
    positions of the n rows used. `X` is those rows (n×p), with gaps estimated from `fill_k` components.
    """

    table: pd.DataFrame
    columns: tuple[int, ...]
    missing: Missing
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
        return pd.DataFrame(self.model.reconstruct(self.scores))

    @cached_property
    def distances(self) -> Array:
        """Each row's score distance and residual distance, n×2."""
        within = self.model.score_distance(self.X, self.k)
        # With every component kept, a residual is only rounding error, and must not make a row look odd.
        off = self.model.residual_distance(self.X, self.k) if self.k < self.model.rank else np.zeros(len(within))
        return np.column_stack([within, off])

    @cached_property
    def left_out(self) -> NDArray[np.intp]:
        """The positions of the rows not used."""
        return np.delete(np.arange(len(self.table)), self.rows)


def analyse(table: pd.DataFrame, settings: Settings) -> Analysis:
    """Fit the chosen columns.

    Unless told otherwise it follows `usual_missing`, and keeps the fewest components that hold 80% of the variance.
    """
    if len(settings.columns) < 2:
        mostly_text = 2 * sum(dtype.kind == "O" for dtype in table.dtypes) > table.shape[1]
        hint = " Recode answers in words as numbers first, such as 1 for Disagree, 2 for Neutral and 3 for Agree."
        raise ValueError(
            f"PCA needs at least 2 columns of numbers, and this choice has {len(settings.columns)}.{hint * mostly_text}"
        )
    chosen = table.iloc[:, list(settings.columns)]
    values = chosen.to_numpy(dtype=float, na_value=np.nan)
    gaps = np.isnan(values)
    missing = settings.missing or usual_missing(gaps)
    rows = np.flatnonzero(~gaps.any(axis=1) if missing == "drop" else ~gaps.all(axis=1))
    if len(rows) < 2 <= len(table):
        raise ValueError(
            f"PCA needs at least 2 rows, and missing cells leave {len(rows)}. "
            "Estimate the missing cells, or untick the columns that have the most."
        )
    X = pd.DataFrame(values[rows], chosen.index[rows], chosen.columns, copy=False)
    k, fill_k = settings.k, None
    if gaps[rows].any():
        k = k or _starting_k(fit(X.fillna(X.mean().fillna(0)), settings.standardize))
        fill_k = max(1, min(k, len(X) - 2, X.shape[1] - 1))
        X = fill_missing(X, fill_k, standardize=settings.standardize)
    model = fit(X, settings.standardize)
    k = min(k or _starting_k(model), model.rank)
    return Analysis(table, settings.columns, missing, gaps, rows, X, fill_k, model, k)


def usual_missing(gaps: NDArray[np.bool_]) -> Missing:
    """Drop the incomplete rows, unless they are most of the rows that hold anything."""
    return "drop" if np.sum(~gaps.any(axis=1)) >= np.sum(~gaps.all(axis=1)) / 2 else "fill"


def _starting_k(model: PCA) -> int:
    return int(np.searchsorted(model.explained_ratio.cumsum(), STARTING_SHARE - 1e-12)) + 1
