"""Lesson 3's derivations in SymPy, and the numbers that its prose quotes."""

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l03_variance_and_residuals import figures
from tests.lessons.claims import claims

a, b = sp.symbols("a b", real=True)
w = sp.Matrix([sp.cos(a) * sp.cos(b), sp.sin(a) * sp.cos(b), sp.sin(b)])  # any unit vector in space
X = sp.Matrix(4, 3, sp.symbols("x:12", real=True))
Z = X - sp.ones(4, 4) * X / 4


@claims(r"\|z - (z \cdot w)\,w\|^2 = \|z\|^2 - (z \cdot w)^2")
def test_squared_residual_is_squared_length_less_squared_score():
    z = sp.Matrix(sp.symbols("z:3", real=True))
    e = z - z.dot(w) * w
    assert sp.trigsimp(sp.expand(e.dot(e) - z.dot(z) + z.dot(w) ** 2)) == 0


@claims(r"(0, \dots, 0) \cdot w = 0", r"= w^\top S\, w")
def test_scores_of_centered_data_have_mean_zero_and_variance_wSw():
    u = sp.Matrix(sp.symbols("u:3", real=True))
    raw = X * u
    variance = sum((t - sum(raw) / 4) ** 2 for t in raw) / 3
    assert sp.expand(sum(Z * u)) == 0
    assert sp.expand(variance - (u.T * (Z.T * Z / 3) * u)[0]) == 0


@claims(r"= S_{11} + \dots + S_{pp}")
def test_the_total_is_the_sum_of_the_column_variances():
    total = sum(Z.row(i).dot(Z.row(i)) for i in range(4)) / 3
    variances = [(X.col(r).dot(X.col(r)) - sum(X.col(r)) ** 2 / 4) / 3 for r in range(3)]
    assert sp.expand(total - sum(variances)) == 0


def test_the_quoted_angles():
    sea = pt.datasets.sea_temperature()[["Mar", "Jun"]]
    (march, both), (_, june) = sea.cov().to_numpy()
    angle = np.degrees(np.arctan2(2 * both, march - june) / 2)
    assert round(angle) == 59
    assert np.degrees(np.arctan([both / march, june / both])).round().tolist() == [45, 64]


@pytest.mark.parametrize(("miss", "best"), [("vertically", 45), ("at right angles", 59), ("horizontally", 64)])
def test_each_kind_of_miss_has_its_best_angle_and_its_whole_curve_in_view(miss, best):
    scene = figures.two_kinds_of_miss().draw(angle=35, miss=miss)
    costs = scene.panels[1]
    assert scene.description.endswith(f"at {best}°.")
    assert costs.marks[0].xy[:, 1].max() < costs.y[1]


@claims(r"w^\top S w = S_{11} w_1^2 + 2 S_{12}\, w_1 w_2 + S_{22} w_2^2")
def test_the_quadratic_form_in_two_variables():
    S = Z[:, :2].T * Z[:, :2] / 3
    scores = Z[:, :2] * sp.Matrix([a, b])
    assert sp.expand(scores.dot(scores) / 3 - (S[0, 0] * a**2 + 2 * S[0, 1] * a * b + S[1, 1] * b**2)) == 0


def mean_squared_error(rows, along):
    return sum(np.sum(pt.residual(row, along) ** 2) for row in rows) / (len(rows) - 1)


@claims(r"\operatorname{MSE}(w) = 15.44", "its mean squared error is the other 12.5")
def test_the_quoted_mean_squared_errors():
    rows = np.array([[6, 8], [-6, -8], [-4, 3], [4, -3], [0, 0]])
    assert [mean_squared_error(rows, along) for along in ((4, 3), (3, 4))] == pytest.approx([15.44, 12.5])


def test_in_a_plane_one_line_loses_what_the_line_at_right_angles_keeps():
    sea = pt.datasets.sea_temperature()[["Mar", "Jun"]]
    rows = (sea - sea.mean()).to_numpy()
    directions = [np.array([np.cos(angle), np.sin(angle)]) for angle in np.radians(range(180))]
    variances = [np.var(rows @ along, ddof=1) for along in directions]
    assert [mean_squared_error(rows, along) for along in directions] == pytest.approx(np.roll(variances, 90))
    assert (np.argmax(variances), np.argmin(variances)) == (59, 149)
    assert pt.problem("variance-right-angles-flaw").check(line="Nowhere: every line follows").correct


def test_the_variances_of_correlated_terms_do_not_add():
    rows = np.array([[2, 3], [-2, 0], [0, -3]])
    terms = rows * (0.6, 0.8)
    assert np.allclose(np.cov(rows.T), [[4, 3], [3, 9]])
    assert terms.var(axis=0, ddof=1) == pytest.approx([1.44, 5.76])
    assert (terms.sum(axis=1).var(ddof=1), mean_squared_error(rows, (3, 4))) == pytest.approx((10.08, 2.92))
    assert pt.problem("variance-combination-flaw").check(line="Line 4").correct
