"""Means and sums of squares that stay accurate however far the data lies from the origin.

Both functions first subtract a rough mean, which removes any large offset exactly, and then correct for the
small mean that is left. A NaN, infinity or overflow passes into the result, for `fit` to explain.
"""

import numpy as np

from pcatutor.pca.inputs import Array

BLOCK_CELLS = 2**15  # 256 kB, which stays in the processor's cache
FEWEST_BLOCK_ROWS = 512


@np.errstate(all="ignore")
def center(X: Array) -> tuple[Array, Array]:
    """The p column means, and a centered copy of the n×p data."""
    rough = _rough_mean(X)
    Z = X - rough
    left = Z.mean(axis=0)
    Z -= left
    return rough + left, Z


@np.errstate(all="ignore")
def mean_and_scatter(X: Array, along: Array | None = None) -> tuple[Array, Array]:
    """The p column means and the p×p matrix ZᵀZ of the centered data, without holding Z in memory.

    Given `along`, a p×k matrix W, the scatter is instead the k×k matrix (ZW)ᵀ(ZW).
    """
    n, p = X.shape
    rough = _rough_mean(X)
    height = max(BLOCK_CELLS // p, FEWEST_BLOCK_ROWS)
    buffer, ones = np.empty_like(X[:height]), np.ones(height)
    width = p if along is None else along.shape[1]
    sums, scatter = np.zeros(p), np.zeros((width, width))
    for start in range(0, n, height):
        rows = X[start : start + height]
        block = np.subtract(rows, rough, out=buffer[: len(rows)])
        sums += ones[: len(rows)] @ block
        if along is not None:
            block = block @ along
        scatter += block.T @ block
    left = sums / n if along is None else sums / n @ along
    scatter -= np.outer(left, n * left)
    return rough + sums / n, scatter


def _rough_mean(X: Array) -> Array:
    sample = X[:: max(1, len(X) // 128)]
    # Measured from the first row, so that a constant column gives back exactly its own value.
    return np.asarray(X[0] + (sample - X[0]).sum(axis=0) / len(sample))
