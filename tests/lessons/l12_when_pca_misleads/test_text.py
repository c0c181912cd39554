"""Lesson 12's derivations in SymPy, and the numbers that its prose and figures quote."""

import re

import numpy as np
import pytest
import sympy as sp
from sklearn.decomposition import PCA
from sklearn.metrics import balanced_accuracy_score
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import scale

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
b, w = sp.Matrix(sp.symbols("b:2", real=True)), sp.Matrix(sp.symbols("w:2", real=True))


@claims(r"S^* = \frac{n-1}{n}\, S + \frac{1}{n+1}\, z^* z^{*\top}")
def test_the_covariance_after_one_more_row():
    n = Z.rows
    assert sp.expand(covariance(Z.col_join(b.T)) - covariance(Z) * (n - 1) / n - b * b.T / (n + 1)).is_zero_matrix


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
    X = [(a, a**2) for a in range(-2, 3)]
    model = pt.fit(X)
    assert np.allclose(model.variances, (3.5, 2.5))
    assert np.allclose(model.scores(X, 1).ravel(), (2, -1, -2, -1, 2))


@claims(r"\underbrace{\frac{n}{4}\,(\Delta \cdot w)^2}")
def test_squared_scores_split_between_and_within_two_groups():
    within = centered(Z[:2, :]).col_join(centered(Z[2:, :]))
    scores = (sp.Matrix([1, 1, -1, -1]) * b.T / 2 + within) * w
    assert sp.expand(scores.dot(scores) - Z.rows * b.dot(w) ** 2 / 4 - (within * w).dot(within * w)) == 0


@claims(
    "151 Adélies and only 68 Chinstraps", "65% against the 50% of guessing", "reaches 89%", "well under half as much"
)
def test_the_balanced_accuracy_of_each_cut():
    birds = pt.datasets.penguins().query("species != 'Gentoo'").dropna(subset="body_mass_g")
    species = birds["species"].to_numpy(str)
    T = PCA(2).fit_transform(scale(birds.filter(regex="_mm|_g")))
    guesses = [NearestCentroid().fit(T[:, [j]], species).predict(T[:, [j]]) for j in range(2)]
    guesses.append(np.full(len(species), "Adelie"))
    assert np.unique(species, return_counts=True)[1].tolist() == [151, 68]
    assert [round(100 * balanced_accuracy_score(species, guess)) for guess in guesses] == [65, 89, 50]
    assert T[:, 1].var() < 0.4 * T[:, 0].var()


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
    scores = (X - sp.ones(3, 1) * b.T) * w
    assert sp.expand(centered(X) * w - centered(scores)).is_zero_matrix


def test_groups_flaw_the_wider_gap_has_the_more_overlap():
    group = np.repeat([1, -1], 50)
    noise = np.random.default_rng(0).standard_normal((2, 50, 2))
    unit = np.linalg.qr((noise - noise.mean(axis=1, keepdims=True)).reshape(100, 2)).Q
    # The product within the groups, −80, cancels the one between them, so the columns are the components.
    within = unit @ np.linalg.cholesky([[800, -80], [-80, 16]]).T
    T = np.outer(group, (1, 0.8)) + within
    assert np.allclose(T.T @ T, np.diag([900, 80]))
    assert round(pt.fit(T).explained_ratio[0], 2) == 0.92
    assert T[:50].mean(axis=0) - T[50:].mean(axis=0) == pytest.approx([2, 1.6])
    assert np.sqrt((within**2).sum(axis=0) / 98).round(1).tolist() == [2.9, 0.4]
    on_the_wrong_side = (group[:, np.newaxis] * T < 0).mean(axis=0)
    assert on_the_wrong_side[0] > 0.25 and on_the_wrong_side[1] < 0.05


def test_one_row_flaw_a_row_with_no_residual_can_decide_the_line():
    X = np.array([[6, 8], [-6, -8], [-4, 3], [4, -3], [0, 0], [-12, 9]])
    with_it, without = pt.fit(X), pt.fit(X[:5])
    assert [model.residual_distance(X, 1)[5] for model in (with_it, without)] == pytest.approx([0, 15])
    assert with_it.directions[:, 0] @ without.directions[:, 0] == pytest.approx(0)
