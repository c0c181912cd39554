"""The choices that the mathematics leaves open, made so that the order of the rows does not matter.

A direction's sign is free. Where variances tie, or are zero, so are the directions within their span.
"""

import numpy as np

from pcatutor.pca.eigen import NEGLIGIBLE
from pcatutor.pca.inputs import Array

SAME_VARIANCE = 1e-10
SAME_ENTRY = 1e-6


def settle(variances: Array, V: Array, m: int) -> tuple[Array, Array]:
    """Exactly m variances and p×m directions, with rounding noise set to zero and every free choice made."""
    rank = min(m, int(np.count_nonzero(variances > NEGLIGIBLE * variances[0])))
    # Only rounding can have left two variances out of order, so their directions need not move.
    variances, V = np.sort(variances)[::-1][:rank].copy(), V[:, :rank]

    tied_with_next = variances[1:] > (1 - SAME_VARIANCE) * variances[:-1]
    if tied_with_next.any():
        for run in np.split(np.arange(rank), np.flatnonzero(~tied_with_next) + 1):
            if len(run) > 1:
                V[:, run] = _nearest_to_axes(V[:, run], len(run), inside=True)
    if rank < m:
        variances = np.concatenate([variances, np.zeros(m - rank)])
        V = np.hstack([V, _nearest_to_axes(V, m - rank, inside=False)])

    highest, lowest = V.max(axis=0), V.min(axis=0)
    signs = np.sign(highest + lowest)
    for j in (abs(highest + lowest) <= SAME_ENTRY * highest).nonzero()[0]:  # such as ±0.7071
        signs[j] = np.sign(V[_first_largest(abs(V[:, j])), j])
    V *= signs
    V += 0.0  # turns -0.0 into 0.0
    return variances, V


def _first_largest(sizes: Array) -> int:
    """Where the largest is. Rounding must not choose between equals, so the first of them wins."""
    return int(np.argmax(sizes >= (1 - SAME_ENTRY) * sizes.max()))


def _nearest_to_axes(W: Array, count: int, *, inside: bool) -> Array:
    """Orthonormal directions inside the span of W, or else perpendicular to it, whatever basis W is.

    This is Gram–Schmidt on the variables' own axes, taking at each step the axis with the longest shadow in
    the space that is still free.
    """
    squared_shadows = (W**2).sum(axis=1) if inside else 1 - (W**2).sum(axis=1)
    chosen = np.zeros((count, len(W)))
    for j in range(count):
        axis = _first_largest(squared_shadows)
        shadow = W @ W[axis]
        if not inside:
            shadow = (np.arange(len(W)) == axis) - shadow
        shadow -= chosen[:j, axis] @ chosen[:j]
        chosen[j] = shadow / np.linalg.norm(shadow)
        squared_shadows -= chosen[j] ** 2
    return chosen.T
