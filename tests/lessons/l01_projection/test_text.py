"""Lesson 1's derivations in SymPy, its cases by hand, and what it says about its figures."""

import numpy as np
import sympy as sp

import pcatutor as pt
from pcalessons.l01_projection import figures
from tests.lessons.claims import claims

z, b = (sp.Matrix(sp.symbols(f"{name}:3", real=True)) for name in "zb")
w = b / sp.sqrt(b.dot(b))
t = z.dot(w)
e = z - t * w
c = sp.Symbol("c", real=True)


@claims(r"a \cdot b = \|a\|\,\|b\| \cos\theta")
def test_the_dot_product_is_the_lengths_times_the_cosine():
    first, second, start, angle = sp.symbols("first second start angle", positive=True)
    a, other = (r * sp.Matrix([sp.cos(turn), sp.sin(turn)]) for r, turn in ((first, start), (second, start + angle)))
    assert sp.trigsimp(a.dot(other) - first * second * sp.cos(angle)) == 0


@claims(r"= z \cdot w - t")
def test_only_the_score_leaves_a_perpendicular_residual():
    assert sp.cancel((z - c * w).dot(w) - (t - c)) == 0


@claims(r"= t^2 + \|e\|^2", r"= \|e\|^2 + (t - c)^2")
def test_pythagoras_and_the_nearest_point():
    assert sp.cancel(z.dot(z) - t**2 - e.dot(e)) == 0
    assert sp.cancel(sp.expand((z - c * w).dot(z - c * w) - e.dot(e) - (t - c) ** 2)) == 0


def test_the_cases_by_hand():
    for point, direction, score, projection, squared_miss in [
        ((2, 4), (4, 3), 4, (3.2, 2.4), 4),
        ((-2, -4), (4, 3), -4, (-3.2, -2.4), 4),
        ((7, 2, 1), (2, 1, 2), 6, (4, 2, 4), 18),
    ]:
        assert np.isclose(pt.scalar_projection(point, direction), score)
        assert np.allclose(pt.vector_projection(point, direction), projection)
        assert np.isclose(np.sum(pt.residual(point, direction) ** 2), squared_miss)


def test_the_figure_flips_the_score_and_keeps_the_projection_when_b_is_reversed():
    words = figures.project_a_point().draw(z1=2, z2=4, b1=-2, b2=-1.5).description
    assert "t = −4.00" in words and "tw = (3.20, 2.40)" in words and "e = (−1.20, 1.60)" in words


def test_the_figure_says_why_a_zero_direction_has_no_projection():
    assert "points nowhere" in figures.project_a_point().draw(z1=2, z2=4, b1=0, b2=0).description


def test_the_nearest_point_is_at_the_score():
    assert "squared distance is 4.00" in figures.nearest_point().draw(c=4).description


@claims(r"2\,(4, 3) - 3\,(1, 2) = (5, 0)", r"t = w_1 z_1 + \dots + w_p z_p")
def test_a_score_is_a_linear_combination_of_the_variables():
    assert (2 * np.array([4, 3]) - 3 * np.array([1, 2])).tolist() == [5, 0]
    assert w == sp.Matrix([t]).jacobian(z).T


def test_every_line_of_the_argument_about_distances_holds():
    for first, second, along in np.random.default_rng(0).normal(size=(50, 3, 4)):
        gap = pt.scalar_projection(first, along) - pt.scalar_projection(second, along)
        apart = np.linalg.norm(pt.vector_projection(first, along) - pt.vector_projection(second, along))
        assert np.isclose(apart, abs(gap)) and np.isclose(gap, pt.scalar_projection(first - second, along))
        assert np.isclose(np.sum((first - second) ** 2), gap**2 + np.sum(pt.residual(first - second, along) ** 2))
        assert apart <= np.linalg.norm(first - second)
    assert pt.problem("projection-distances-flaw").check(line="Nowhere: every line follows").correct
