"""Lesson 12's derivations in SymPy, and the numbers that its prose and figures quote."""

import re

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l12_when_pca_misleads import figures
from tests.lessons.claims import claims


def centered(X):
    return X - sp.ones(X.rows, X.rows) * X / X.rows


def covariance(X):
    return centered(X).T * centered(X) / (X.rows - 1)


def degrees_in(scene):
    return int(re.search(r"(\d+)°", scene.description)[1])


Z = centered(sp.Matrix(4, 2, sp.symbols("x:8", real=True)))
d, w = sp.Matrix(sp.symbols("d:2", real=True)), sp.Matrix(sp.symbols("w:2", real=True))


@claims(r"\tilde S = \frac{n-1}{n}\, S + \frac{1}{n+1}\, d d^\top")
def test_the_covariance_after_one_more_row():
    n = Z.rows
    assert sp.expand(covariance(Z.col_join(d.T)) - covariance(Z) * (n - 1) / n - d * d.T / (n + 1)).is_zero_matrix


def test_the_figure_swings_at_the_distance_derived():
    model = pt.fit(pt.datasets.sea_temperature()[["Mar", "Jun"]])
    gap = model.variances[0] - model.variances[1]
    distance = np.sqrt(60 * 62 / 61 * gap)
    assert (round(gap, 2), round(distance, 1)) == (1.83, 10.6)
    draw = figures.one_outlier().draw
    assert [degrees_in(draw(*model.directions[:, 1] * (distance + step))) for step in (-0.01, 0.01)] == [0, 90]


def test_1997_is_the_farthest_year():
    sea = pt.datasets.sea_temperature()
    assert ((sea - sea.mean()) ** 2).sum(axis=1).idxmax() == 1997


def test_the_parabola_folds():
    X = [(u, u**2) for u in range(-2, 3)]
    model = pt.fit(X)
    assert np.allclose(model.variances, (3.5, 2.5))
    assert np.allclose(model.scores(X, 1).ravel(), (2, -1, -2, -1, 2))


@claims(r"\underbrace{n\,(d \cdot w)^2}")
def test_squared_scores_split_between_and_within_two_groups():
    within = centered(Z[:2, :]).col_join(centered(Z[2:, :]))
    scores = (sp.Matrix([1, 1, -1, -1]) * d.T + within) * w
    assert sp.expand(scores.dot(scores) - 4 * d.dot(w) ** 2 - (within * w).dot(within * w)) == 0


def test_calling_every_bird_an_adelie():
    birds = pt.datasets.penguins().query("species != 'Gentoo'").dropna(subset="body_mass_g")
    assert round(100 * (birds["species"] == "Adelie").mean()) == 69


@claims(r"= -(a - b) \sin 2\theta + 2c \cos 2\theta")
def test_the_slope_of_the_variance_with_the_angle():
    a, b, c, angle = sp.symbols("a b c theta", real=True)
    direction = sp.Matrix([sp.cos(angle), sp.sin(angle)])
    slope = direction.dot(sp.Matrix([[a, c], [c, b]]) * direction).diff(angle)
    assert sp.simplify(slope + (a - b) * sp.sin(2 * angle) - 2 * c * sp.cos(2 * angle)) == 0


@pytest.mark.parametrize(("second", "degrees"), [(2, 3.6), (9.5, 31.7)])
@claims("3.6", "31.7")
def test_the_turns_by_hand(second, degrees):
    across, up = np.linalg.eigh([[10, 0.5], [0.5, second]]).eigenvectors[:, -1]
    assert round(np.degrees(np.arctan(up / across)), 1) == degrees


def test_the_fan_is_the_bootstrap_of_the_cloud_that_is_drawn():
    scene = figures.bootstrap_fan().draw(second=0.6, n=50)
    fan, cloud = scene.panels[0].marks[:2]
    resampled = pt.bootstrap(cloud.xy, 2, rounds=len(fan.ends))
    assert np.allclose(resampled.model.variances, (1, 0.6))
    drawn = fan.ends / np.linalg.norm(fan.ends, axis=1, keepdims=True)
    assert np.allclose(abs(np.sum(drawn * resampled.directions[:, :, 0], axis=1)), 1)


def test_the_fan_closes_with_more_rows_unless_the_variances_tie():
    draw = figures.bootstrap_fan().draw
    few, more, most = (degrees_in(draw(second=0.4, n=n)) for n in (50, 200, 800))
    assert few > more > most
    assert degrees_in(draw(second=0.98, n=800)) > 60


@claims(r"= t - \bar t_{\text{test}}")
def test_centering_test_rows_on_themselves_takes_off_their_mean_score():
    X = sp.Matrix(3, 2, sp.symbols("y:6", real=True))
    scores = (X - sp.ones(3, 1) * d.T) * w
    assert sp.expand(centered(X) * w - centered(scores)).is_zero_matrix
