"""Means and sums of squares that stay accurate however far the data lies from the origin.

Both functions first subtract a point within the data, which removes any large offset exactly, and then correct for the
small mean that is left. A NaN, infinity or overflow passes into the result, for `fit` to explain.
"""

import math

import numpy as np

from pcatutor.pca.inputs import Array, SeparateColumns

BLOCK_CELLS = 20_000  # 160 kB, which stays in the processor's cache
FEWEST_BLOCK_ROWS = 900


@np.errstate(all="ignore")
def center(X: Array) -> tuple[Array, Array]:
    """The p column means, and a centered copy of the n×p data."""
    Z = X - X[0]
    left = Z.mean(axis=0)
    Z -= left
    return X[0] + left, Z


@np.errstate(all="ignore")
def mean_and_scatter(X: Array | SeparateColumns, along: Array | None = None) -> tuple[Array, Array]:
    """The p column means and the p×p matrix ZᵀZ of the centered data, without holding Z in memory.

    Given `along`, a p×k matrix W, the scatter is instead the k×k matrix (ZW)ᵀ(ZW).
    """
    n, p = X.shape
    rough = _rough_mean(X)
    height = max(BLOCK_CELLS // p, FEWEST_BLOCK_ROWS)
    buffer, ones = np.empty_like(X[:height]), np.ones(height)
    # NumPy subtracts two whole blocks faster than it repeats one short row.
    shift = np.full_like(buffer, rough) if FEWEST_BLOCK_ROWS < height < n else rough[np.newaxis]
    width = p if along is None else along.shape[1]
    sums, scatter = np.zeros(p), np.zeros((width, width))
    for start in range(0, n, height):
        rows = X[start : start + height]
        block = np.subtract(rows, shift[: len(rows)], out=buffer[: len(rows)])
        sums += ones[: len(rows)] @ block
        if along is not None:
            block = block @ along
        scatter += block.T @ block
    left = sums / n
    offset = left if along is None else left @ along
    scatter -= n * offset[:, np.newaxis] * offset
    return rough + left, scatter


def _rough_mean(X: Array | SeparateColumns) -> Array:
    """The mean of √n rows. Whatever they hold, it is near enough to the true mean to cost few digits."""
    sample = X[:: math.isqrt(X.shape[0])]
    # Measured from the first row, so that a constant column gives back exactly its own value.
    return np.asarray(sample[0] + (sample - sample[0]).sum(axis=0) / len(sample))
