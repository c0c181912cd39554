"""Lesson 5's derivations in SymPy, and the numbers that its prose quotes."""

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l05_more_components import figures
from pcatutor.drawing import Pointer
from tests.lessons.claims import claims

lam, mu = sp.symbols("lambda mu", real=True)
w = sp.Matrix(sp.symbols("w:3", real=True))
THREE = sp.Matrix([[7, 2, 0], [2, 6, 2], [0, 2, 5]])
V = sp.Matrix([[2, 2, 1], [2, -1, -2], [1, -2, 2]]).T / 3
S = sp.Matrix(3, 3, lambda r, q: sp.Symbol(f"S{min(r, q)}{max(r, q)}", real=True))


@claims(r"2Sw - 2\lambda w - \mu\,v_1 = 0", r"= -\mu")
def test_the_new_multiplier_is_zero_whatever_the_eigenvalues():
    matrix, v1 = V * sp.diag(*sp.symbols("l:3")) * V.T, V[:, 0]
    gradient = (w.dot(matrix * w) - lam * (w.dot(w) - 1) - mu * v1.dot(w)).diff(w)
    assert sp.expand(gradient - (2 * matrix * w - 2 * lam * w - mu * v1)).is_zero_matrix
    in_the_plane = dict(zip(w, V[:, 1:] * sp.Matrix(sp.symbols("c:2")), strict=True))
    assert sp.expand(v1.dot(gradient).subs(in_the_plane)) == -mu


@claims(r"a^\top S b = (Sa)^\top b")
def test_a_symmetric_matrix_may_act_on_either_vector():
    a = sp.Matrix(sp.symbols("a:3", real=True))
    assert sp.expand(a.dot(S * w) - (S * a).dot(w)) == 0


@claims(r"= \operatorname{trace}(S)")
def test_any_turn_of_the_axes_keeps_the_trace():
    a, b = sp.symbols("a b", real=True)
    turn = sp.rot_axis1(a) * sp.rot_axis3(b)
    assert sp.trigsimp(sp.expand((turn.T * S * turn).trace() - S.trace())) == 0


@claims(r"7 & 2 & 0 \\ 2 & 6 & 2 \\ 0 & 2 & 5")
def test_the_three_variable_case():
    assert sp.eye(3) == V.T * V
    assert sp.diag(9, 6, 3) == V.T * THREE * V


@claims(r"m = \min(n - 1,\ p)")
def test_n_centered_rows_have_at_most_n_less_one_positive_eigenvalues():
    X = sp.Matrix(3, 5, lambda i, r: (i + 2) ** r)
    Z = X - sp.ones(3, 3) * X / 3
    assert (X.rank(), (Z.T * Z).rank()) == (3, 2)


def test_the_second_direction_of_the_penguins_is_near_38_degrees():
    X = pt.datasets.penguins(labels=False).dropna().iloc[:, :3]
    values, vectors = np.linalg.eigh(X.corr())
    assert values.round(2).tolist() == [0.23, 0.77, 2.0]
    draw = figures.spin_a_second_direction().draw
    heights = {angle: draw(angle).panels[2].marks[-1].xy[1] for angle in range(180)}
    assert (max(heights, key=heights.get), min(heights, key=heights.get)) == (38, 128)
    assert [heights[128], heights[38]] == pytest.approx(values[:2], abs=1e-3)
    listed = draw(38).description.split("(")[1].split(")")[0].replace("−", "-")
    assert abs(np.array(listed.split(","), dtype=float) @ vectors[:, 1]) == pytest.approx(1, abs=0.01)


def test_a_drag_on_the_tilted_disc_follows_the_pointer():
    draw = figures.spin_a_second_direction().draw
    handle = draw(-120).panels[0].marks[-1]
    assert handle.drag(Pointer(*handle.at))["angle"] == pytest.approx(-120)


def test_the_covariance_changes_sign_at_59_degrees_and_the_total_stays():
    draw = figures.turn_both_axes().draw
    before, after = (draw(angle, "sea temperatures").description for angle in (58, 60))
    assert "total 2.45, and covariance 0.0" in before and "total 2.45, and covariance −0.0" in after
    for angle in (0, 20, 77):
        assert "1.00 and 1.00, total 2.00, and covariance 0.00" in draw(angle, "a round cloud").description


def test_the_sums_of_standard_deviations_quoted_in_an_exercise():
    quoted = "{:.2f} before and {:.2f} after".format(*np.sqrt([[26, 36.5], [50, 12.5]]).sum(axis=1))
    assert any(quoted in option.why for option in pt.problem("components-preserved").asked[0].kind.listed)
