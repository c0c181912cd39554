"""Estimate missing cells from the other cells of their rows."""

import numpy as np

from pcatutor.pca.fitting import fit
from pcatutor.pca.inputs import Array, Data, as_table, whole_number
from pcatutor.pca.progress import counting

SETTLED = 1e-5  # of a column's standard deviation
MOST_ROUNDS = 5000


def fill_missing(X: Data, k: int, *, standardize: bool = False) -> Data:
    """A copy of the n×p table X with each missing (NaN) cell estimated from k components.

    Start each gap at its column's median. Then fit, put the reconstruction into the gaps, and repeat until
    they stop moving. Each score is shrunk by the part of its variance that looks like noise, or a row with
    few known cells could run wild. Known cells never change. A row with none gets the means.
    """
    rows = as_table(X).finite(allow_missing=True)
    n, p = rows.values.shape
    if min(n - 1, p) < 2:
        raise ValueError(f"Filling in cells needs at least 3 rows and 2 columns, and this table is {n}×{p}.")
    why = "With every component kept, any guess is rebuilt unchanged."
    k = whole_number(k, "k", 1, min(n - 1, p) - 1, why)
    gaps = np.isnan(rows.values)
    if (empty := np.flatnonzero(gaps.all(axis=0))).size:
        raise ValueError(
            f"Every value in {rows.column_name(int(empty[0]))} is missing. Leave that column out."
        )

    filled = np.where(gaps, np.nanmedian(rows.values, axis=0), rows.values)
    incomplete = np.flatnonzero(gaps.any(axis=1))
    gaps = gaps[incomplete]
    tolerance = SETTLED * filled.std(axis=0) + 8 * np.spacing(np.abs(filled).max(axis=0))
    for _ in counting(MOST_ROUNDS, "Filling in"):
        before = filled[incomplete]
        filled[incomplete] = after = np.where(gaps, _denoised(filled, before, k, standardize), before)
        if (np.abs(after - before) <= tolerance).all():
            return rows.like_input(filled, rows.columns)
    raise ValueError(
        f"The estimates had not settled after {MOST_ROUNDS} rounds: the known cells are too few to pin down "
        f"{k} components. Use a smaller k, or leave out the columns with the most missing cells."
    )


def _denoised(table: Array, some_rows: Array, k: int, standardize: bool) -> Array:
    model = fit(table, standardize)
    noise = model.variances[k:].mean()
    kept = model.variances[: min(k, model.rank)]
    return np.asarray(model.reconstruct(model.scores(some_rows, len(kept)) * (1 - noise / kept)))
