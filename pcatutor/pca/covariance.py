"""A covariance or correlation matrix as it is printed: rounded, and often as one triangle."""

import numpy as np

from pcatutor.pca.conventions import settle
from pcatutor.pca.eigen import axes_of_covariance
from pcatutor.pca.inputs import Array, Data, Rows, as_rows

ROUNDING = 0.01  # how far rounding may push an eigenvalue of the correlations below 0, as a share of the largest


def looks_like_covariance(values: Array) -> bool:
    """Square and symmetric, or one triangle, with no correlation beyond ±1 and at least one that is not 0."""
    if len(values) != values.shape[1] or not (values.diagonal() > 0).all():
        return False
    S, spread = _mirrored(values), np.sqrt(values.diagonal())
    fits = np.allclose(S, S.T, atol=0) and (abs(S) <= 1.0001 * np.outer(spread, spread)).all()
    return bool(fits and np.count_nonzero(S) > len(S))


def as_covariance(given: Data) -> Rows:
    """The whole symmetric matrix, with its rows in the order of its columns."""
    if isinstance(given, list) and [np.size(row) for row in given] == list(range(1, len(given) + 1)):
        given = [[*np.ravel(row), *[np.nan] * (len(given) - np.size(row))] for row in given]  # the lower triangle
    rows = as_rows(given)
    values, names = rows.values, rows.columns
    if rows.single or not values.size or len(values) != values.shape[1]:
        raise ValueError(
            f"A covariance matrix is square, and this is {len(values)}×{values.shape[1]}. For data, use pt.fit."
        )
    if rows.index is not None and names and set(rows.index) == set(names):
        values = values[rows.index.get_indexer(names)]
    rows = Rows(S := _mirrored(values), names, names).finite()
    if not np.allclose(S, S.T, atol=0):
        i, j = divmod(int((~np.isclose(S, S.T, atol=0)).argmax()), len(S))
        raise ValueError(
            f"The matrix is not symmetric: {rows.row_name(i)}, {rows.column_name(j)} has {S[i, j]:g}, "
            f"but its mirror image has {S[j, i]:g}. Correct one, or leave one triangle blank."
        )
    return rows


def principal_axes(S: Array) -> tuple[Array, Array]:
    """The p variances and directions, by the conventions of `fit`."""
    spread = np.sqrt(np.where(S.diagonal() == 0, 1, abs(S.diagonal())))
    lowest, highest = np.linalg.eigvalsh(S / np.outer(spread, spread))[[0, -1]]
    if lowest < -ROUNDING * highest or highest <= 0:
        raise ValueError(
            "No data that varies has this covariance matrix: some direction would have a negative variance, or "
            "none has any. Check the entries, and their signs."
        )
    variances, V = axes_of_covariance(S, lambda W: W.T @ S @ W)
    variances[variances < 1e-14 * (S.diagonal() @ V**2)] = 0
    return settle(variances, V, len(S))


def _mirrored(values: Array) -> Array:
    return np.where(np.isnan(values), values.T, values)
