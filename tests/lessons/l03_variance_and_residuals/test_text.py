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
