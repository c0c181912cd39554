"""Lesson 2's derivations in SymPy, and the numbers that its prose reads off its figures."""

from itertools import product

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l02_centering_and_scaling import figures
from tests.lessons.claims import claims

n = 4
X = sp.Matrix(n, 2, sp.symbols("x:8", real=True))
mean = sp.ones(1, n) * X / n
Z = X - sp.ones(n, 1) * mean
S = Z.T * Z / (n - 1)
c = sp.Symbol("c", positive=True)


def covariance(first, second):
    """From the differences between pairs of rows, with no mean in it."""
    pairs = ((first[i] - first[k]) * (second[i] - second[k]) for i in range(n) for k in range(i))
    return sum(pairs) / (n * (n - 1))


def closest_line(rows):
    """Its angle and its sum of squared residuals, by the SVD."""
    _, singular, (first, _) = np.linalg.svd(rows, full_matrices=False)
    return round(np.degrees(np.arctan(first[1] / first[0]))), round(singular[1] ** 2)


@claims(r"n \bar x_r - n \bar x_r = 0", r"= \sum_i (x^{(i)}_r - \bar x_r)^2 + n(\bar x_r - c)^2")
def test_deviations_add_to_zero_and_no_number_is_closer_than_the_mean():
    assert sp.expand(sum(Z[:, 0])) == 0
    assert sp.expand(sum((x - c) ** 2 for x in X[:, 0]) - Z[:, 0].dot(Z[:, 0]) - n * (mean[0] - c) ** 2) == 0


@claims("9 + 1 + 1 + 1 + 4 = 16", "16 + 4 + 0 + 0 + 1 = 21")
def test_the_seedlings_are_closer_to_their_mean_than_to_their_middle_height():
    heights = np.array([4, 6, 8, 8, 9])
    assert [np.sum((heights - middle(heights)) ** 2) for middle in (np.mean, np.median)] == [16, 21]


@claims("2, 7 and 9", "lengths 2, 3 and 5", "least, 26, at $c = 6$", "1, 2 and 6", "least, 14, at their mean, $c = 3$")
def test_the_quoted_readings_and_sums_of_the_sliding_line():
    rows = np.array([[1, 2], [6, 7], [2, 9]])
    draw = figures.slide_a_line().draw
    assert "lengths (2.0, 3.0, 5.0)" in draw(c=4, slope="level").description
    for slope, along, readings, best, least in [
        ("level", (1, 0), (2, 7, 9), 6, 26),
        ("tilted", (4, 3), (1, 2, 6), 3, 14),
    ]:
        assert sum(np.sum(pt.residual(row - (3, 6), along) ** 2) for row in rows) == pytest.approx(least)
        words = draw(c=best, slope=slope).description
        assert f"read {readings}" in words and words.endswith(f"add to {least}.00.")


@claims("A line that misses the mean can therefore always be improved")
def test_sliding_a_line_to_the_mean_improves_it_with_more_variables_too():
    random = np.random.default_rng(0)
    for p in 2, 3, 5:
        rows, (along, through) = random.normal(size=(6, p)), random.normal(size=(2, p))
        missed = [sum(np.sum(pt.residual(row - at, along) ** 2) for row in rows) for at in (through, rows.mean(axis=0))]
        assert missed[0] - missed[1] == pytest.approx(6 * np.sum(pt.residual(rows.mean(axis=0) - through, along) ** 2))


@claims("through the mean", r"= \sum_i (y^{(i)} - \bar y)^2 + n(\bar y - c)^2", r"= \bar x \cdot b")
def test_the_best_line_in_any_direction_passes_through_the_mean():
    across = sp.Matrix([sp.cos(c), sp.sin(c)])
    offset = sp.Symbol("offset", real=True)
    missed = sum((distance - offset) ** 2 for distance in X * across)
    assert sp.expand(missed.diff(offset).subs(offset, mean.dot(across))) == 0


@claims(r"S = \frac{Z^\top Z}{n - 1}")
def test_the_matrix_holds_every_covariance():
    assert (S - sp.Matrix(2, 2, lambda r, q: covariance(X[:, r], X[:, q]))).expand().is_zero_matrix


@claims("= c^2 s_r^2")
def test_a_change_of_unit_scales_a_variance_twice_and_a_covariance_once():
    assert sp.expand(covariance(c * X[:, 0], c * X[:, 0]) - c**2 * S[0, 0]) == 0
    assert sp.expand(covariance(c * X[:, 0], X[:, 1]) - c * S[0, 1]) == 0


def test_a_correlation_is_the_cosine_between_centered_columns():
    a, b = pt.datasets.penguins(labels=False).dropna().to_numpy().T[2:]
    cosine = pt.unit_vector(a - a.mean()) @ pt.unit_vector(b - b.mean())
    assert cosine == pytest.approx(np.corrcoef(a, b)[0, 1])


@claims(r"= (n - 1)\,\sigma^2")
def test_dividing_by_n_less_one_is_right_on_average():
    mu, sigma = sp.symbols("mu sigma", real=True)
    terms = sp.Poly(S[0, 0], *X[:, 0]).terms()
    # For independent draws, E[x²] = μ² + σ² and E[xy] = μ².
    expected = sum(weight * (mu**2 + sigma**2 * powers.count(2)) for powers, weight in terms)
    assert sp.expand(expected) == sigma**2


@pytest.mark.parametrize(("center", "angle", "missed"), [(False, 21, 3067), (True, -6, 1246)])
def test_the_quoted_lines_through_the_origin(center, angle, missed):
    bills = pt.datasets.penguins()[["bill_length_mm", "bill_depth_mm"]].dropna()
    assert closest_line(bills - center * bills.mean()) == (angle, missed)
    words = figures.move_the_origin().draw(length=0, depth=0, center=center).description.replace("−", "-")
    assert f"closest line lies at {angle}°" in words and f"{missed} mm²" in words


@pytest.mark.parametrize(
    ("power", "standardize", "angle"), [(0, False, 89), (3, False, 3), (0, True, 45), (3, True, 45)]
)
def test_the_quoted_long_axes(power, standardize, angle):
    birds = pt.datasets.penguins()[["flipper_length_mm", "body_mass_g"]].dropna() / [1, 10**power]
    assert closest_line((birds - birds.mean()) / (birds.std() if standardize else 1))[0] == angle
    assert f"lies at {angle}°" in figures.change_a_unit().draw(power=power, standardize=standardize).description


def test_moving_the_origin_switches_centering_off():
    figure = pt.figures.move_the_origin()
    figure.controls["center"].value = True
    figure.controls["length"].value = 10
    assert "origin at (10.0, 0.0)" in figure.scene.description and not figure.controls["center"].value


@claims("is the sample covariance. Any one sample")
def test_the_sample_covariance_is_unbiased():
    population = np.array([[0, 1], [2, 5], [7, 3]])
    estimates = [np.cov(np.transpose(sample)) for sample in product(population, repeat=3)]
    assert np.allclose(np.mean(estimates, axis=0), np.cov(population.T, ddof=0))


def test_an_unbiased_variance_has_a_biased_square_root():
    faces = np.arange(1, 7)
    s = np.std(list(product(faces, repeat=2)), axis=1, ddof=1)
    assert np.mean(s**2) == pytest.approx(faces.var())
    assert (round(s.mean(), 2), round(faces.std(), 2)) == (1.37, 1.71)
    assert pt.problem("scaling-estimates-flaw").check(line="Line 5").correct
