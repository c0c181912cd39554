"""Estimate missing cells from the other cells of their rows."""

import numpy as np
from numpy.typing import NDArray

from pcatutor.pca.fitting import fit
from pcatutor.pca.inputs import Array, Data, as_table, whole_number
from pcatutor.pca.model import PCA
from pcatutor.pca.progress import counting

SETTLED = 1e-4  # of a column's standard deviation
MOST_ROUNDS = 1000
BATCH_CELLS = 100_000
_TOO_FEW = "Use a smaller k, or leave out the columns with the most missing cells."


def fill_missing(X: Data, k: int, *, standardize: bool = False) -> Data:
    """A copy of the n×p table X with each missing (NaN) cell estimated from k components.

    Start each gap at its column's median. Then fit, rebuild each row from its known cells, put that into the
    gaps, and repeat until they stop moving. Known cells never change. A row with none gets the means.
    """
    rows = as_table(X).finite(allow_missing=True)
    n, p = rows.values.shape
    if min(n - 1, p) < 2:
        raise ValueError(f"Filling in cells needs at least 3 rows and 2 columns, and this table is {n}×{p}.")
    k = whole_number(k, "k", 1, min(n - 1, p) - 1, "With every component kept, any guess is rebuilt unchanged.")
    gaps = np.isnan(rows.values)
    if (empty := np.flatnonzero(gaps.all(axis=0))).size:
        raise ValueError(f"Every value in {rows.column_name(int(empty[0]))} is missing. Leave it out.")
    # Degrees of freedom: each row spends k known cells on its scores, and the means and directions take more.
    freedom = np.maximum(p - gaps.sum(axis=1) - k, 0).sum() - (k + 1) * (p - k)
    if freedom < 0:
        raise ValueError(f"The known cells are too few to determine {k} components. {_TOO_FEW}")

    filled = np.where(gaps, np.nanmedian(rows.values, axis=0), rows.values)
    incomplete = np.flatnonzero(gaps.any(axis=1))
    gaps = gaps[incomplete]
    tolerance = SETTLED * filled.std(axis=0) + 8 * np.spacing(np.abs(filled).max(axis=0))
    for _ in counting(MOST_ROUNDS, "Filling in"):
        model, before = fit(filled, standardize, observations=True), filled[incomplete]
        noise = (n - 1) * model.variances[k:].sum() / max(freedom, 1)
        filled[incomplete] = after = np.where(gaps, _from_known(before, gaps, model, k, noise), before)
        if (np.abs(after - before) <= tolerance).all():
            return rows.like_input(filled, rows.columns)
    raise ValueError(f"The estimates had not settled after {MOST_ROUNDS} rounds. {_TOO_FEW}")


def _from_known(X: Array, gaps: NDArray[np.bool_], model: PCA, k: int, noise: float) -> Array:
    """Rebuild each row from scores that are found by regressing its known cells on k directions.

    A ridge penalty, which would multiply a full row's scores by 1 − noise/λⱼ, keeps a row with few known
    cells from running off to wild values.
    """
    k = min(k, model.rank)
    V = model.directions[:, :k]
    noise_share = np.clip(noise / model.variances[:k], 1e-12, 1 - 1e-12)
    penalty = np.diag(noise_share / (1 - noise_share))
    T = np.where(gaps, 0, (X - model.mean) / model.scale) @ V
    height = max(1, BATCH_CELLS // V.size)
    for start in range(0, len(X), height):
        batch = slice(start, start + height)
        VtV = (V.T * ~gaps[batch, np.newaxis, :]) @ V  # one k×k matrix for each row, over its known cells
        T[batch] = np.linalg.solve(VtV + penalty, T[batch, :, np.newaxis])[:, :, 0]
    return np.asarray(model.reconstruct(T))
