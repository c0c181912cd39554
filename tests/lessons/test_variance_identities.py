"""Lesson 3's derivations in SymPy, and the numbers that its prose quotes."""

import numpy as np
import sympy as sp

import pcatutor as pt

a, b = sp.symbols("a b", real=True)
w = sp.Matrix([sp.cos(a) * sp.cos(b), sp.sin(a) * sp.cos(b), sp.sin(b)])  # any unit vector in space
X = sp.Matrix(4, 3, sp.symbols("x:12", real=True))
Z = X - sp.ones(4, 4) * X / 4


def test_squared_residual_is_squared_length_less_squared_score():
    z = sp.Matrix(sp.symbols("z:3", real=True))
    e = z - z.dot(w) * w
    assert sp.trigsimp(sp.expand(e.dot(e) - z.dot(z) + z.dot(w) ** 2)) == 0


def test_scores_of_centered_data_have_mean_zero_and_variance_wSw():
    u = sp.Matrix(sp.symbols("u:3", real=True))
    raw = X * u
    variance = sum((t - sum(raw) / 4) ** 2 for t in raw) / 3
    assert sp.expand(sum(Z * u)) == 0
    assert sp.expand(variance - (u.T * (Z.T * Z / 3) * u)[0]) == 0


def test_the_quoted_angles():
    sea = pt.datasets.sea_temperature()[["Mar", "Jun"]]
    (march, both), (_, june) = sea.cov().to_numpy()
    angle = np.degrees(np.arctan2(2 * both, march - june) / 2)
    assert round(angle) == 59
    assert np.degrees(np.arctan(both / march)) < angle < np.degrees(np.arctan(june / both))
