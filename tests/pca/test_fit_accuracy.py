"""`fit` against scikit-learn's SVD and exact arithmetic, on ordinary and on hard data."""

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA

import pcatutor as pt

TALL_AND_WIDE = pytest.mark.parametrize("shape", [(60, 6), (7, 12)], ids=["tall", "wide"])
EITHER_SCALING = pytest.mark.parametrize("standardize", [False, True])

# Small integers make ties, constant columns and repeated rows common.
awkward_tables = arrays(
    float, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=7), elements=st.integers(-2, 2)
)
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def correlated(n, p):
    random = np.random.default_rng(0)
    return random.normal(size=(n, p)) @ random.normal(size=(p, p)) + random.normal(size=p)


def exact_variances(X):
    """Eigenvalues of the covariance matrix of these very floats, worked to 60 digits."""
    with mpmath.workdps(60):
        n, M = len(X), mpmath.matrix(X.tolist())
        Z = M - mpmath.ones(n) * M / n
        values = mpmath.eigsy(Z.T * Z / (n - 1), eigvals_only=True)
        return np.array(sorted(map(float, values), reverse=True))[: n - 1]


def assert_same_model(ours, theirs, atol=1e-9):
    assert_allclose(ours.explained_ratio, theirs.explained_ratio, atol=atol)
    assert_allclose(ours.directions, theirs.directions, atol=atol)


def test_the_hand_example():
    model = pt.fit([[6, 8], [-6, -8], [-4, 3], [4, -3], [0, 0]])
    assert_allclose(model.variances, [50, 12.5])
    assert_allclose(model.directions, [[0.6, 0.8], [0.8, -0.6]])
    assert_allclose(model.explained_ratio, [0.8, 0.2])
    assert_allclose(model.loadings @ model.loadings.T, [[26, 18], [18, 36.5]])


@EITHER_SCALING
@pytest.mark.parametrize("shape", [(3, 1), (2, 5), (6, 6), (7, 6), (40, 300), (5000, 9), (2000, 70)])
def test_agrees_with_scikit_learn(shape, standardize):
    X = correlated(*shape)
    model, m = pt.fit(X, standardize), min(shape[0] - 1, shape[1])
    Z = X / X.std(axis=0, ddof=1) if standardize else X
    theirs = PCA(m, svd_solver="full").fit(Z)
    assert_allclose(model.mean, X.mean(axis=0))
    assert_allclose(model.variances, theirs.explained_variance_, rtol=1e-9)
    assert_allclose(np.abs(model.scores(X)), np.abs(theirs.transform(Z)), atol=1e-8)


@TALL_AND_WIDE
def test_ddof_serves_both_the_scale_and_the_variances(shape):
    X, n = correlated(*shape), shape[0]
    assert_allclose(pt.fit(X, ddof=0).variances, pt.fit(X).variances * (n - 1) / n)
    assert_allclose(pt.fit(X, True, ddof=0).scale, X.std(axis=0))
    assert_allclose(pt.fit(X, True, ddof=0).variances, pt.fit(X, True).variances)


@TALL_AND_WIDE
@pytest.mark.parametrize("offset", [1e9, -1e13])
def test_a_large_offset(shape, offset):
    X = correlated(*shape) + offset
    assert_allclose(pt.fit(X).variances, exact_variances(X), rtol=1e-10)


@TALL_AND_WIDE
@EITHER_SCALING
@pytest.mark.parametrize("factor", [1e-12, 1e-130, 1e130])
def test_the_unit_does_not_matter(shape, standardize, factor):
    X = correlated(*shape)
    scaled, plain = pt.fit(X * factor, standardize), pt.fit(X, standardize)
    assert_same_model(scaled, plain)
    assert_allclose(scaled.variances, plain.variances * (1 if standardize else factor**2))


@TALL_AND_WIDE
@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float16, np.float32, bool])
def test_narrow_types_are_fitted_in_double_precision(shape, dtype):
    X = np.random.default_rng(1).integers(0, 2 if dtype is bool else 256, shape).astype(dtype)
    assert_allclose(pt.fit(X).variances, exact_variances(X.astype(float)), rtol=1e-11)


@TALL_AND_WIDE
@pytest.mark.parametrize("smallest", [1e-4, 1e-8, 1e-12, 1e-16])
def test_small_variances_hidden_by_a_rotation(shape, smallest):
    (n, p), random = shape, np.random.default_rng(2)
    rotation = np.linalg.qr(random.normal(size=(p, 6)))[0]
    X = random.normal(size=(n, 6)) * np.geomspace(1, smallest**0.5, 6) @ rotation.T
    model = pt.fit(X)
    assert_allclose(model.variances, exact_variances(X), rtol=max(1e-9, 1e-14 / smallest**0.5))
    assert_allclose(model.directions.T @ model.directions, np.eye(6), atol=1e-11)
    assert_allclose(np.cov(model.whiten(X).T), np.eye(6), atol=1e-6)


@pytest.mark.parametrize("nearly_collinear", [False, True])
def test_columns_of_very_different_scales(nearly_collinear):
    X = correlated(60, 6)
    if nearly_collinear:
        X[:, 2] = X[:, 0] + 1e-6 * X[:, 2]
    X *= [1e3, 1e-5, 1e4, 1, 1e-2, 1e-4]
    assert_allclose(pt.fit(X).variances, exact_variances(X), rtol=1e-8)


def test_sorted_rows_and_a_far_outlier_in_the_first():
    X = np.sort(correlated(20_000, 3), axis=0)
    X[0] = 1e6
    assert_allclose(pt.fit(X).variances, PCA(svd_solver="full").fit(X).explained_variance_, rtol=1e-8)


@TALL_AND_WIDE
@EITHER_SCALING
@pytest.mark.parametrize("constant", [0.1, 0.0, 1e300])
def test_a_constant_column(shape, standardize, constant):
    varying = correlated(*shape)
    X = np.insert(varying, 2, constant, axis=1)
    model, without = pt.fit(X, standardize), pt.fit(varying, standardize)
    assert (model.mean[2], model.scale[2], model.rank) == (constant, 1, without.rank)
    assert_allclose(model.variances[: model.rank], without.variances)
    assert not model.loadings[2].any()
    for k in (1, None):
        assert_array_equal(model.reconstruct(model.scores(X, k))[:, 2], X[:, 2])


def test_rounding_noise_is_not_standardized_into_a_variable():
    model = pt.fit([[1, 0.3], [2, 0.1 + 0.2], [4, 0.3]], standardize=True)
    assert_allclose(model.variances, [1, 0])


@pytest.mark.parametrize("n", [50, 5])
def test_a_direction_without_variance_gets_exactly_zero(n):
    X = correlated(n, 2) @ np.random.default_rng(3).normal(size=(2, 7))
    model = pt.fit(X)
    assert model.rank == 2
    assert_same_model(model, pt.fit(X[::-1]))


def test_tied_variances_keep_the_variables_own_axes():
    rotation = np.linalg.qr(correlated(3, 3))[0]
    model = pt.fit(np.vstack([rotation, -rotation]))
    assert_allclose(model.variances, 0.4)
    assert_allclose(model.directions, np.eye(3), atol=1e-12)


@pytest.mark.parametrize("slope", [1, -1])
def test_signs_survive_reordering_when_entries_tie_in_magnitude(slope):
    random = np.random.default_rng(4)
    X = random.normal(size=(50, 2)) @ [[1, slope * 7], [0, 5]]
    for _ in range(50):
        directions = pt.fit(random.permutation(X), standardize=True).directions
        assert_allclose(directions * np.sqrt(2), [[1, 1], [slope, -slope]])


def test_the_largest_entry_of_each_direction_is_positive():
    V = pt.fit(correlated(50, 9)).directions
    assert_array_equal(V.max(axis=0), np.abs(V).max(axis=0))


def test_a_long_table_of_mixed_columns_fits_like_its_array():
    X = correlated(30_000, 5)
    X[:, 1], X[:, 3] = X[:, 1].round(), 0.1
    table = pd.DataFrame(X).astype({1: int})
    assert_same_model(pt.fit(table), pt.fit(X))
    assert_allclose(pt.fit(table).scores(table), pt.fit(X).scores(X), atol=1e-9)
    table.loc[29_000, 4] = np.nan
    with pytest.raises(ValueError, match="column 4, row 29000"):
        pt.fit(table)


@quick
@given(awkward_tables, st.booleans())
def test_the_defining_identities(X, standardize):
    assume(np.ptp(X, axis=0).any())
    X.flags.writeable = False
    model, (n, p) = pt.fit(X, standardize, observations=True), X.shape
    V, variances, m = model.directions, model.variances, min(n - 1, p)
    assert V.shape == (p, m)
    assert variances[-1] >= 0 and (np.diff(variances) <= 0).all()
    assert model.rank == np.linalg.matrix_rank(X - X[0])
    assert_allclose(V.T @ V, np.eye(m), atol=1e-11)
    assert_allclose(V * variances @ V.T, np.cov((X / model.scale).T), atol=1e-11)
    assert_allclose(model.reconstruct(model.scores(X)), X, atol=1e-11)
    for k in range(1, m + 1):
        E = model.residuals(X, k, "standardized" if standardize else "centered")
        assert_allclose((E**2).sum(axis=1), (model.scores(X)[:, k:] ** 2).sum(axis=1), atol=1e-10)
        assert_allclose((E**2).sum() / (n - 1), variances[k:].sum(), atol=1e-10)


@quick
@given(awkward_tables, st.booleans(), st.data())
def test_the_order_of_the_rows_never_matters(X, standardize, data):
    assume(np.ptp(X, axis=0).any())
    order = data.draw(st.permutations(range(len(X))))
    assert_same_model(*(pt.fit(rows / 10, standardize, observations=True) for rows in (X[order], X)))
