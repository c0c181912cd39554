"""Principal axes at the speed of an eigendecomposition, without its loss of the small variances.

Rounding blurs every eigenvalue of a matrix by about 1e-16 of the largest. One that is a millionth of the
largest still has ten good digits; a much smaller one has to be found some other way.
"""

from collections.abc import Callable

import numpy as np

from pcatutor.pca.inputs import Array

TRUSTED = 1e-6
NEGLIGIBLE = 1e-24  # below this share of the largest, a variance cannot be told from rounding error


def axes_of_covariance(S: Array, covariance_along: Callable[[Array], Array]) -> tuple[Array, Array]:
    """The eigenvalues of the p×p covariance matrix S, largest first, and its eigenvectors in columns.

    `covariance_along(W)` must measure WᵀSW afresh from the data. Constant variables get no eigenvalue.
    """
    varies = S.diagonal() > 0
    if varies.all():
        variances, V = _eigen(S)
    else:
        variances, V = np.empty(varies.sum()), np.zeros((len(S), varies.sum()))
        variances[:], V[varies] = _eigen(S[varies][:, varies])

    # Set the trusted axes aside and solve again within the rest, where nothing large drowns the small ones.
    done = _count_trusted(variances)
    while done < len(variances):
        rest = V[:, done:]
        small, turn = _eigen(rest.T @ S @ rest)
        # S itself holds a variance that is small because its variables are. It has rounded away one that is
        # small because large variables cancel, and only the data can give that back.
        uncancelled = S.diagonal() @ (rest @ turn) ** 2
        if (small < TRUSTED * uncancelled)[: _count_trusted(small)].any():
            small, turn = _eigen(covariance_along(rest))
        variances[done:], V[:, done:] = small, rest @ turn
        if small[0] < NEGLIGIBLE * variances[0]:
            break
        done += _count_trusted(small)
    return variances, V


def axes_of_rows(Z: Array) -> tuple[Array, Array]:
    """The leading eigenvalues and eigenvectors of ZᵀZ, for a centered n×p matrix with n ≤ p.

    The small matrix ZZᵀ has the same non-zero eigenvalues, and if u is its eigenvector, Zᵀu is one of ZᵀZ.
    If it holds a variance too small to trust, the slower SVD of Z is taken instead.
    """
    variances, U = _eigen(Z @ Z.T)
    if variances[-2] > 10 * TRUSTED * variances[0]:  # stricter, as errors in u also bend the right angles
        return variances[:-1], Z.T @ (U[:, :-1] / np.sqrt(variances[:-1]))
    varies = Z.any(axis=0)
    directions, singular_values, _ = np.linalg.svd(Z[:, varies].T, full_matrices=False)
    V = np.zeros((Z.shape[1], len(singular_values)))
    V[varies] = directions
    return singular_values**2, V


def _eigen(symmetric: Array) -> tuple[Array, Array]:
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1].copy(), vectors[:, ::-1].copy()


def _count_trusted(variances: Array) -> int:
    return 1 + int(np.count_nonzero(variances[1:] > TRUSTED * variances[0]))
