"""The solutions to the code exercises. Learners see each docstring as the task, and no type annotations."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def project(Z: Array, b: Array) -> Array:
    """Z is n×p and b has length p. Return the n×p projections of the rows onto the line along b."""
    w = b / np.linalg.norm(b)
    return np.outer(Z @ w, w)


def standardize(X: Array) -> tuple[Array, Array, Array]:
    """X is n×p. Return Z (n×p), mean (p) and scale (p), in that order."""
    mean = X.mean(axis=0)
    scale = X.std(axis=0, ddof=1)
    return (X - mean) / scale, mean, scale


def covariance(X: Array) -> Array:
    """X is n×p and may not be centered. Return its p×p covariance matrix."""
    Z = X - X.mean(axis=0)
    S = Z.T @ Z / (len(Z) - 1)
    return S


def fit(Z: Array) -> tuple[Array, Array]:
    """Z is n×p and centered, with n > p. Return variances (p, largest first) and directions (p×p, in columns)."""
    values, vectors = np.linalg.eigh(covariance(Z))
    return values[::-1], vectors[:, ::-1]


def scores(Z: Array, directions: Array, k: int) -> Array:
    """Z is n×p and directions is p×p. Return the n×k scores."""
    return Z @ directions[:, :k]


def reconstruct(T: Array, directions: Array) -> Array:
    """T is n×k and directions is p×p. Return the n×p reconstruction, in the coordinates of Z."""
    k = T.shape[1]
    return T @ directions[:, :k].T


def destandardize(Z_hat: Array, mean: Array, scale: Array) -> Array:
    """Z_hat is n×p; mean and scale have length p. Return the n×p table in the original units."""
    X_hat = mean + scale * Z_hat
    return X_hat


def approximate(X: Array, X_new: Array, k: int) -> Array:
    """X and X_new have the same p columns. Return X_new rebuilt from k components, in the original units."""
    Z, mean, scale = standardize(X)
    variances, directions = fit(Z)
    T = scores((X_new - mean) / scale, directions, k)
    return destandardize(reconstruct(T, directions), mean, scale)


def fit_svd(Z: Array) -> tuple[Array, Array]:
    """Z is n×p and centered, with n > p. Return variances (p, largest first) and directions (p×p, in columns)."""
    U, sigma, Vt = np.linalg.svd(Z, full_matrices=False)
    return sigma**2 / (len(Z) - 1), Vt.T
