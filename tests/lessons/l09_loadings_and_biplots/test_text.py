"""Lesson 9's derivations in SymPy, and the numbers that its prose and figures quote."""

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l09_loadings_and_biplots import figures
from tests.lessons.claims import claims

# Four centered rows with any three variances, along orthonormal directions.
roots = sp.diag(*sp.symbols("root:3", positive=True))
G = sp.Matrix([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) * sp.sqrt(3) / 2
V = sp.Matrix([[2, 3, 6], [3, -6, 2], [6, 2, -3]]) / 7 * sp.Matrix([[3, -4, 0], [4, 3, 0], [0, 0, 5]]) / 5
Z = G * roots * V.T
S, T, A = Z.T * Z / 3, Z * V, V * roots


@claims(r"= \frac{A_{rj}}{\sqrt{S_{rr}}}")
def test_a_loading_over_a_standard_deviation_is_a_correlation():
    for r, j in np.ndindex(3, 3):
        squares = Z[:, r].dot(Z[:, r]) * sp.expand(T[:, j].dot(T[:, j]))
        assert sp.simplify(Z[:, r].dot(T[:, j]) / sp.sqrt(squares) - A[r, j] / sp.sqrt(S[r, r])) == 0


@claims(r"= A A^\top", r"\hat z_r = \tilde t_1 A_{r1} + \tilde t_2 A_{r2}")
def test_loadings_rebuild_the_covariances_and_the_cells():
    assert sp.expand(A * A.T - S).is_zero_matrix
    assert sp.expand((T * roots.inv())[:, :2] * A[:, :2].T - T[:, :2] * V[:, :2].T).is_zero_matrix


def test_the_loadings_by_hand():
    correlations = [[1, 0.84, 0.24], [0.84, 1, 0.24], [0.24, 0.24, 1]]
    model = pt.fit(np.array(G, dtype=float) @ np.linalg.cholesky(correlations).T, standardize=True)
    assert model.variances[0] == pytest.approx(1.96)
    assert model.loadings[:, 0].round(2).tolist() == [0.93, 0.93, 0.47]
    assert (model.loadings[:, 0] ** 2).round(2).tolist() == [0.87, 0.87, 0.22]


def test_the_el_nino_years():
    sea = pt.datasets.sea_temperature()
    model = pt.fit(sea)
    scores = model.scores(sea, 2)
    assert np.sign(scores.loc[[1982, 1983, 1997, 1998]]).to_numpy().tolist() == [[1, 1], [1, -1]] * 2
    rebuilt = model.reconstruct(scores.loc[1997], units="centered")
    assert rebuilt[["Jan", "Dec"]].round(1).tolist() == [-0.4, 4.4]


def test_what_ash_and_its_alcalinity_share_lies_along_pc3():
    loadings = pt.fit(pt.datasets.wine(labels=False), standardize=True).loadings_table()
    assert (loadings.loc["ash"] * loadings.loc["alcalinity_of_ash"]).abs().idxmax() == "PC3"


def test_the_correlation_out_of_sight_is_within_its_bound():
    wine = pt.datasets.wine(labels=False)
    arrows = pt.fit(wine, standardize=True).loadings[:, :2]
    unseen = np.sqrt(1 - np.sum(arrows**2, axis=1))
    assert (abs(wine.corr().to_numpy() - arrows @ arrows.T) <= np.outer(unseen, unseen) + 1e-12).all()


def test_a_flip_mirrors_the_biplot_and_leaves_the_rebuilt_wine():
    wine = pt.datasets.wine(labels=False)
    model, draw = pt.fit(wine, standardize=True), figures.wine_biplot().draw
    expected = model.reconstruct(model.scores(wine.iloc[70], 2), units="standardized")
    for flips in np.ndindex(2, 2):
        biplot, cells = draw(70, "hue", *map(bool, flips)).panels
        assert np.allclose(biplot.marks[-1].at, model.whiten(wine.iloc[70], 2) * (-1) ** np.array(flips))
        (rebuilt,) = (mark.xy[:, 0] for mark in cells.marks if mark.label == "their sum, ẑ")
        assert np.allclose(rebuilt, expected)


@claims("is the average of all 13 communalities", r"S = V \Lambda V^\top")
def test_a_communality_is_the_rebuilt_variance_and_they_average_to_the_proportion_explained():
    assert sp.expand(V * roots**2 * V.T - A * A.T).is_zero_matrix
    wine = pt.datasets.wine(labels=False).to_numpy(float)
    model = pt.fit(wine, standardize=True)
    rebuilt = model.reconstruct(model.scores(wine, 2)).var(axis=0) / wine.var(axis=0)
    assert np.allclose(rebuilt, np.sum(model.loadings[:, :2] ** 2, axis=1))
    assert rebuilt.mean() == pytest.approx(model.explained_ratio[:2].sum())


def test_two_points_flaw_the_point_nearer_the_origin_is_rebuilt_better():
    pair = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
    directions = np.kron(np.kron(pair, pair), pair)  # all entries of one size, so every variable has variance 1
    model = pt.PCA.from_covariance(directions * [4, 1.44, 0.56, 0.5, 0.45, 0.4, 0.35, 0.3] @ directions.T)
    rows = np.array([[2, 0, 1], [0, 1.8, np.sqrt(1.76)]]) @ model.directions[:, :3].T
    assert np.allclose(np.sum(rows**2, axis=1), 5)
    assert np.allclose(model.whiten(rows, 2), [[1, 0], [0, 1.5]])
    assert np.allclose(model.residual_distance(rows, 2) ** 2, [1, 1.76])
