"""Fit a PCA: center, perhaps scale, and find the eigenvectors of the covariance matrix."""

import numpy as np

from pcatutor.pca.conventions import settle
from pcatutor.pca.covariance import looks_like_covariance
from pcatutor.pca.eigen import axes_of_covariance, axes_of_rows
from pcatutor.pca.inputs import Array, Data, Rows, as_table, whole_number
from pcatutor.pca.model import PCA
from pcatutor.pca.moments import center, mean_and_scatter

# A float64 holds about 1e-308 to 1e308, and the squares of the deviations have to fit with room to spare.
SMALLEST_SPREAD, LARGEST_SPREAD = 1e-140, 1e140
LAST_BITS = 4e-16


class NoVariance(ValueError):
    """Every row of the data is the same."""


def fit(X: Data, standardize: bool = False, ddof: int = 1, *, observations: bool = False) -> PCA:
    """Find the principal components of a table.

    Parameters
    ----------
    X : n×p array, nested list or DataFrame
        One observation in each row. It is never changed.
    standardize : bool
        Divide each centered column by its standard deviation. A constant column keeps a scale of 1.
    ddof : int
        Scales and variances both divide by n − ddof.
    observations : bool
        The rows are observations, even if the table looks like a covariance matrix.

    Returns
    -------
    PCA
        With m = min(n − 1, p) components, the largest variance first. In each direction the entry of largest
        magnitude is positive; if several tie, the first of them is.
    """
    rows = as_table(X)
    n, p = rows.cells.shape
    divisor = n - whole_number(ddof, "ddof", 0, n - 1, "Variances divide by n − ddof; the usual choice is 1.")
    if standardize not in (True, False):
        raise ValueError(f"standardize must be True or False, not {standardize!r}.")
    if n == p and not observations and looks_like_covariance(rows.values):
        raise ValueError(
            "This looks like a covariance or correlation matrix, not a table of observations. "
            "Use pt.PCA.from_covariance(S). If its rows really are observations, pass observations=True to pt.fit."
        )

    if n > p:  # the usual case: work with the p×p covariance matrix S
        mean, scatter = mean_and_scatter(rows.cells)
        scale, weight = _scales(rows, mean, scatter.diagonal() / divisor, standardize)
        S = scatter * weight * (weight / divisor)[:, np.newaxis]

        def covariance_along(W: Array) -> Array:
            return mean_and_scatter(rows.cells, along=weight[:, np.newaxis] * W / np.sqrt(divisor))[1]

        variances, directions = axes_of_covariance(S, covariance_along)
    else:  # few rows: S would be larger than the data, so work with the rows of Z
        mean, Z = center(rows.values)
        scale, weight = _scales(rows, mean, np.einsum("ij,ij->j", Z, Z) / divisor, standardize)
        Z *= weight / np.sqrt(divisor)
        variances, directions = axes_of_rows(Z)

    variances, directions = settle(variances, directions, m=min(n - 1, p))
    return PCA(mean, scale, directions, bool(standardize), rows.columns, n, variances)


def _scales(rows: Rows, mean: Array, column_variances: Array, standardize: bool) -> tuple[Array, Array]:
    """Each column's scale, and the weight that it is multiplied by: 1/scale, or 0 if it is constant."""
    spread = np.sqrt(np.abs(column_variances))
    _require_ordinary_spread(rows, spread)
    # Values that differ only in their last bit, like 0.3 and 0.1 + 0.2, are one number rounded two ways.
    varies = spread > LAST_BITS * np.abs(mean)
    if not varies.any():
        raise NoVariance("Every column is constant, so there is no variance. Use rows that differ.")
    scale = np.where(varies, spread, 1.0) if standardize else np.ones_like(spread)
    return scale, varies / scale


def _require_ordinary_spread(rows: Rows, spread: Array) -> None:
    ordinary = (spread > SMALLEST_SPREAD) & (spread < LARGEST_SPREAD)
    if ordinary.all():
        return
    if not np.isfinite(spread).all():
        rows.finite()  # any NaN or infinity ends up in the spread, so clean data need not be searched
    for j in np.flatnonzero(~ordinary):
        column = rows.column(int(j))
        if (column != column[0]).any():
            raise ValueError(
                f"The values in {rows.column_name(int(j))} are too large or too small to square. Its "
                f"standard deviation must lie between {SMALLEST_SPREAD:g} and {LARGEST_SPREAD:g}. "
                "Change its unit."
            )
