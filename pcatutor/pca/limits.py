"""How far out a new row may lie before it counts as odd."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pcatutor.pca import display
from pcatutor.pca.fitting import fit
from pcatutor.pca.inputs import Array, Data, as_rows, as_table, whole_number
from pcatutor.pca.model import PCA
from pcatutor.pca.progress import counting

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class DistanceLimits(display.Printable):
    """The `score` and `residual` limits of `model` with k components. Each is passed by `false_alarms` of new rows."""

    model: PCA
    k: int
    score: float
    residual: float
    false_alarms: float
    _fitted: Array
    _held_out: Array

    def table(self, X: Data) -> "pd.DataFrame":
        """Each row's two distances, and whether it lies beyond each limit.

        If X is the table that was fitted, each row is measured as if it were new, by the fit that left it out.
        """
        rows = as_rows(X)
        is_fitted = np.array_equal(rows.matched(self.model.columns, len(self.model.mean)).values, self._fitted)
        distances = self._held_out if is_fitted else both_distances(self.model, X, self.k)
        index = range(len(distances)) if rows.index is None else rows.index
        table = display.frame(distances, index, ["score distance", "residual distance"])
        bounds = self.score, self.residual  # among 19 rows or fewer, the furthest one is the limit
        table[["beyond score limit", "beyond residual limit"]] = (distances >= bounds) & (distances > 0)
        return table

    def _printed(self) -> tuple[str, list[display.Table]]:
        limits = [("limit", np.array([self.score, self.residual]), display.significant)]
        caption = f"Each is passed by about {self.false_alarms:.1%} of new rows like those fitted"
        return f"Limits for k = {self.k}", [display.Table(caption, ["score distance", "residual distance"], limits)]


def both_distances(model: PCA, X: Data, k: int) -> Array:
    """Each row's score distance and residual distance, n×2."""
    within, off = np.atleast_1d(model.score_distance(X, k), model.residual_distance(X, k))
    # Where the components rebuild a row, its residual is only rounding error, and must not make it look odd.
    return np.column_stack([within, np.where(off > 1e-9 * np.sqrt(model.variances[0]), off, 0)])


def distance_limits(
    X: Data, k: int, *, standardize: bool = False, level: float = 0.95, seed: int = 0
) -> DistanceLimits:
    """Limits that each hold for a share `level` of new rows, if those are like the rows of the n×p table X.

    A model bends towards the rows that it is fitted to, so their own residuals are too small to judge new rows by.
    Here each row is measured by a model that was fitted without it, and the limits are quantiles of those distances.
    """
    if not (isinstance(level, float) and 0 < level < 1):
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}.")
    model = fit(X, standardize)
    k = whole_number(k, "k", 1, model.rank, f"The data has {model.rank} components with any variance.")
    values = as_table(X).values
    if (n := len(values)) < 3:
        raise ValueError("Limits need at least 3 rows, so that one can be held out.")
    # With few rows each one matters to the fit, so few are left out at a time.
    folds = np.array_split(np.random.default_rng(seed).permutation(n), min(n, 20) if n <= 500 else 5)
    distances = np.empty((n, 2))
    for fold in counting(len(folds), "Holding out"):
        others = fit(np.delete(values, folds[fold], axis=0), standardize, observations=True)
        distances[folds[fold]] = both_distances(others, values[folds[fold]], min(k, others.rank))
    # A new row is as likely to fall in any of the n + 1 gaps between the sorted distances, whatever their distribution.
    score, residual = np.quantile(distances, level, axis=0, method="weibull")
    return DistanceLimits(
        model, k, float(score), float(residual), max(1 - level, 1 / (n + 1)), values.copy(), distances
    )
