"""Lesson 10's derivations, the numbers that its prose quotes, and its figure. Its tables have their own tests."""

from itertools import combinations, product

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l10_svd_and_libraries import figures
from pcatutor.drawing import Arrow, Curve
from tests.lessons.claims import claims

R = sp.Rational
s1, s2, s3 = sigmas = sp.symbols("sigma1:4", positive=True)
U = sp.Matrix([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) / 2  # orthonormal, centered columns; n = 4
V = sp.Matrix([[2, -2, 1], [2, 1, -2], [1, 2, 2]]) / 3
Z = U * sp.diag(*sigmas) * V.T


def is_zero(matrix):
    return sp.expand(matrix).is_zero_matrix


@claims(r"\lambda_j = \frac{\sigma_j^2}{n-1}", r"\sum_j \sigma_j u_j v_j^\top", r"= \sigma_j^2 u_j")
def test_an_svd_gives_the_eigenvectors_the_scores_and_the_small_matrix():
    assert is_zero(Z.T * Z / 3 * V - V * sp.diag(*(s**2 / 3 for s in sigmas)))
    assert is_zero(Z - sum((sigmas[j] * U[:, j] * V[:, j].T for j in range(3)), sp.zeros(4, 3)))
    assert is_zero(Z * Z.T * U - U * sp.diag(*sigmas) ** 2)
    assert is_zero(Z.T * U[:, 1] / s2 - V[:, 1])


@claims(r"= \sqrt{n-1}\; u_j")
def test_whitened_scores_are_a_multiple_of_U_with_identity_covariance():
    whitened = Z * V * sp.diag(*(1 / sp.sqrt(s**2 / 3) for s in sigmas))
    assert is_zero(whitened - sp.sqrt(3) * U)
    assert is_zero(whitened.T * whitened / 3 - sp.eye(3))


@claims(r"\text{kept} = \sum_j \sigma_j^2\, c_j")
def test_a_rival_plane_keeps_a_weighted_sum_with_weights_that_add_to_k():
    a, b = sp.symbols("a b", real=True)
    W = (sp.rot_axis3(a) * sp.rot_axis1(b))[:, :2]  # any plane through the origin
    c = [((V[:, j].T * W) * (W.T * V[:, j]))[0] for j in range(3)]
    assert sp.expand(sum(x**2 for x in Z * W) - sum(s**2 * cj for s, cj in zip(sigmas, c, strict=True))) == 0
    assert sp.simplify(sp.expand(sum(c))) == 2


@claims(r"= k\sigma_k^2 + \sum_j (\sigma_j^2 - \sigma_k^2)\,c_j")
def test_step_four_gives_away_only_terms_that_cannot_be_negative():
    c1, c3 = sp.symbols("c1 c3")
    kept = s1**2 * c1 + s2**2 * (2 - c1 - c3) + s3**2 * c3
    assert sp.expand(s1**2 + s2**2 - kept - (s1**2 - s2**2) * (1 - c1) - (s2**2 - s3**2) * c3) == 0


def test_the_five_rows_by_hand():
    rows = sp.Matrix([[6, 8], [-6, -8], [-4, 3], [4, -3], [0, 0]])
    Q, w = sp.Matrix([[3, -4], [4, 3]]) / 5, sp.Matrix([4, 3]) / 5
    assert (rows * Q).T.tolist() == [[10, -10, 0, 0, 0], [0, 0, 5, -5, 0]]
    first, second = rows.singular_values()
    assert (first**2, second**2, round(100 * first / (first + second))) == (200, 50, 67)
    terms = [rows * Q[:, j] * Q[:, j].T for j in range(2)]
    assert terms[0].tolist() == [[6, 8], [-6, -8], [0, 0], [0, 0], [0, 0]] and terms[0] + terms[1] == rows
    assert list(Q.T * w) == [R("0.96"), R("-0.28")]
    assert 200 * R("0.96") ** 2 + 50 * R("0.28") ** 2 == (rows * w).norm() ** 2 == R("188.24")
    whitened = pt.fit(np.array(rows, dtype=float)).whiten([[6, 8], [-4, 3]])
    assert abs(whitened).round(2).tolist() == [[1.41, 0], [0, 1.41]]


@claims(r"2 + 2\delta^2 & 2 - 2\delta^2")
def test_the_example_that_loses_digits():
    d = sp.Symbol("d", positive=True)
    rows = sp.Matrix([[1, 1], [-1, -1], [d, -d], [-d, d]])
    assert rows.T * rows == 2 * sp.Matrix([[1 + d**2, 1 - d**2], [1 - d**2, 1 + d**2]])
    assert set(rows.singular_values()) == {2, 2 * d}


def test_no_two_months_beat_two_components():
    sea = pt.datasets.sea_temperature().to_numpy()
    centered = sea - sea.mean(axis=0)
    errors = [np.linalg.lstsq(centered[:, pair], centered)[1].sum() for pair in combinations(range(12), 2)]
    assert min(errors) > 60 * pt.fit(sea).variances[2:].sum()


def test_the_figure_collapses_and_then_flips_where_the_lesson_says():
    figure = figures.rotate_stretch_rotate()
    figure.set({"a12": 0.6, "a22": -0.1})
    assert "columns (1.2, −0.2) and (0.6, −0.1)" in figure.scene.description
    assert "σ₂ = 0.00, then rotate" in figure.scene.description
    figure.set({"a22": -0.2})
    assert "flip" in figure.scene.description


def test_the_figure_ends_where_the_matrix_does():
    figure = figures.rotate_stretch_rotate()
    for entries in product((-1.5, 0, 0.6), repeat=4):
        A = np.reshape(entries, (2, 2))
        start, *_, end = figure.draw(3, *entries).panels
        letters = [next(mark.xy for mark in panel.marks if isinstance(mark, Curve)) for panel in (start, end)]
        assert letters[1] == pytest.approx(letters[0] @ A.T, abs=1e-9)
        half_axes = np.array([mark.tip for mark in end.marks if isinstance(mark, Arrow)])
        assert half_axes @ half_axes.T == pytest.approx(np.diag(np.linalg.svd(A)[1] ** 2), abs=1e-9)


@claims(r"\|Z - \hat Z\|_F^2 = \sum_{j > k} \sigma_j^2", r"= T_k V_k^\top")
def test_the_squared_frobenius_norm_of_what_is_left_out():
    for k in range(3):
        left_out = Z - (Z * V)[:, :k] * V[:, :k].T
        assert sp.expand(sum(cell**2 for cell in left_out) - sum(s**2 for s in sigmas[k:])) == 0


@claims("spanned by $(2, 2, 1)$ and $(3, 0, 3)$", "q_1 = (2, 2, 1)/3", "q_2 = (1, -2, 2)/3")
def test_the_orthonormal_basis_by_hand():
    basis = sp.GramSchmidt([sp.Matrix([2, 2, 1]), sp.Matrix([3, 0, 3])], orthonormal=True)
    assert [list(3 * q) for q in basis] == [[2, 2, 1], [1, -2, 2]]


@claims(r"= \|z\|^2 - \sum_l (z \cdot q_l)^2 + \sum_l (\alpha_l - z \cdot q_l)^2")
def test_completing_the_squares():
    z, alpha, Q = sp.Matrix(sp.symbols("z:3")), sp.Matrix(sp.symbols("alpha:2")), V[:, :2]
    miss, scores = z - Q * alpha, Q.T * z
    assert sp.expand(miss.dot(miss) - z.dot(z) + scores.dot(scores) - (alpha - scores).dot(alpha - scores)) == 0


@claims("be 9, 4 and 1, with $k = 2$", "the weights $(0.8, 0.7, 0.5)$ keeps $9(0.8) + 4(0.7) + 1(0.5) = 10.5$")
def test_a_plane_has_the_weights_of_step_four():
    plane = np.linalg.svd(np.sqrt([[0.2, 0.3, 0.5]]))[2][1:].T  # the plane perpendicular to that vector
    assert np.sum(plane**2, axis=1) == pytest.approx([0.8, 0.7, 0.5])
    assert np.sum((np.diag([3, 2, 1]) @ plane) ** 2) == pytest.approx(10.5)


def test_first_direction_flaw_an_uncentered_svd_points_at_the_mean():
    mean, spread = np.array([170, 90, 80, 60]), np.array([0, 2, -3, 1])
    X = mean + np.outer([-2, -1, 0, 1, 2], spread)
    first = np.linalg.svd(X)[2][0]
    assert not np.allclose(X.T @ X / 4, np.cov(X.T))
    assert abs(first @ mean) / np.linalg.norm(mean) > 0.999
    assert abs(first @ pt.fit(X).directions[:, 0]) < 0.01


def test_approximation_flaw_a_rival_of_rank_two_wins_in_the_original_units():
    X = np.random.default_rng(0).normal(size=(40, 5)) * [20, 10, 3, 2, 1]
    ours, rival = (m.reconstruct(m.scores(X, 2)) for m in (pt.fit(X, standardize=True), pt.fit(X)))
    s = X.std(axis=0, ddof=1)
    assert np.linalg.matrix_rank((rival - X.mean(axis=0)) / s, tol=1e-9) == 2
    assert np.linalg.norm((X - ours) / s) < np.linalg.norm((X - rival) / s)
    assert np.linalg.norm(X - ours) > np.linalg.norm(X - rival)
