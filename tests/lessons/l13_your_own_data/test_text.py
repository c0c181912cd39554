"""Lesson 13's derivations, and the figures that its prose and its model report quote."""

import numpy as np
import pytest
import sympy as sp
from sklearn.decomposition import PCA

import pcatutor as pt
from pcalessons.l13_your_own_data import figures
from tests.lessons.claims import claims


def sea(august_1975):
    table = pt.datasets.sea_temperature().drop(1962)
    table.loc[1975, "Aug"] = august_1975
    return table


@claims(r"= \sum_{j=1}^{k} \frac{1}{\lambda_j} \cdot \lambda_j")
def test_squared_score_distances_add_up_to_k():
    T = sp.Matrix(4, 3, lambda i, j: sp.Symbol(f"t{i}{j}"))
    variances = [T[:, j].dot(T[:, j]) / 3 for j in range(3)]
    assert sp.simplify(sum(sp.together(sum(T[i, j] ** 2 / variances[j] for i in range(4))) for j in range(3)) / 3) == 3


@claims(r"= e_r + c\,(1 - h_r)")
def test_a_wrong_cell_keeps_all_but_h_of_its_error():
    V, z, c = sp.Matrix(3, 2, sp.symbols("v:6")), sp.Matrix(sp.symbols("z:3")), sp.Symbol("c")
    wrong = z + sp.Matrix([0, c, 0])
    growth = (wrong - V * V.T * wrong) - (z - V * V.T * z)
    assert sp.expand(growth[1] - c * (1 - V[1, 0] ** 2 - V[1, 1] ** 2)) == 0


def test_the_cases_by_hand():
    Z = [[6, 8], [-6, -8], [-4, 3], [4, -3], [0, 0]]
    assert pt.fit(Z).score_distance(Z, 1) == pytest.approx([1.41, 1.41, 0, 0, 0], abs=0.005)
    assert pt.fit(Z).residual_distance(Z, 1) == pytest.approx([0, 0, 5, 5, 0])
    assert pt.PCA.from_directions([0.5] * 4).residuals([1, 1, 5, 1], 1, "centered") == pytest.approx([-1, -1, 3, -1])


def test_what_the_reader_is_told_to_see_in_the_figure():
    assert pt.datasets.sea_temperature().loc[1975, "Aug"] == 19.97
    X = sea(23.97)
    assert X["Aug"].max() > 23.97
    figure, model = figures.odd_rows(X), pt.fit(X)
    assert "row 1975" in figure.scene.description and "in Aug: recorded 23.97" in figure.scene.description
    within, off = model.score_distance(X, 2), model.residual_distance(X, 6)
    assert within.nlargest(3).index.tolist() == [1997, 1983, 1998]
    assert within[1975] < within.quantile(0.9) and off[1975] < off.quantile(0.95)
    figure.set({"k": 4})
    assert "largest residual is in Jul" in figure.scene.description
    assert np.sum(model.directions[7, :6] ** 2) > 0.9


def test_augusts_residual_is_the_error_that_stays_plus_its_own():
    model = pt.fit(sea(23.97))
    wrong, true = (model.residuals(sea(value), 2, "centered").loc[1975, "Aug"] for value in (23.97, 19.97))
    assert (round(wrong - true, 1), round(true, 1)) == (3.5, 0.3)


def test_the_figure_takes_a_table_with_repeated_labels_and_another_unit():
    X = sea(23.97).rename(index=lambda year: year // 10 * 10)
    description = figures.odd_rows(X).scene.description
    assert "row 1970 #25" in description and "°C" not in description


@claims("explain 71.2% and 16.0% of the total variance")
def test_the_model_report_by_an_svd():
    X = sea(19.97)
    Z = (X - X.mean()).to_numpy()
    U, sigma, Vt = np.linalg.svd(Z, full_matrices=False)
    assert (100 * sigma**2 / np.sum(sigma**2))[:2].round(1).tolist() == [71.2, 16.0]
    assert np.sqrt([np.sum(sigma[2:] ** 2) / Z.size, np.mean(Z**2)]).round(1).tolist() == [0.4, 1.1]
    warmth, change = (Vt[:2].T * np.sign(Vt[:2, -1]) * sigma[:2] / np.sqrt(59)).T.round(1)
    assert (warmth.min(), warmth.max(), change[0], change[-1]) == (0.3, 1.2, -0.5, 0.6)
    assert X.columns[warmth == 1.2].tolist() == ["May", "Jun", "Jul"]
    assert np.sort(np.linalg.norm(U[:, :2], axis=1) * np.sqrt(59))[[-3, -1]].round(1).tolist() == [3.7, 4.2]


@pytest.mark.parametrize("seed", range(3))
@claims("To impute missing cells we would take more.")
def test_more_components_impute_the_sea_better(seed):
    X = sea(19.97).to_numpy()
    damaged = np.where(np.random.default_rng(seed).random(X.shape) < 0.05, np.nan, X)
    two, five = (np.linalg.norm(pt.fill_missing(damaged, k) - X) for k in (2, 5))
    assert five < 0.85 * two


def test_the_penguin_that_the_explorer_opens_on():
    explorer = pt.explore(pt.datasets.penguins())
    assert explorer.results.row.value == "293"
    analysis = explorer.analysis
    assert analysis.model.residuals(analysis.X.loc[293], 2, "standardized").idxmax() == "bill_length_mm"


@claims("raises one for 44% of them", "second gives 2%", "another 60 images could give 8%")
def test_the_false_alarms_on_the_digits():
    digits = pt.datasets.digits(labels=False)

    def alarms(known):
        theirs = PCA(10, svd_solver="full").fit(known)
        off = np.sqrt(((digits - theirs.inverse_transform(theirs.transform(digits))) ** 2).sum(axis=1))
        limits = off[known.index].quantile(0.95), pt.distance_limits(known, 10).residual
        return [round(100 * (off.drop(known.index) > limit).mean()) for limit in limits]

    assert alarms(digits.iloc[::30]) == [44, 2]
    others = [alarms(digits.sample(60, random_state=seed))[1] for seed in range(20)]
    assert max(others) >= 8 and 3.5 < np.mean(others) < 6


@pytest.mark.parametrize("error", [0, 3, 100, 1e4])
def test_distance_flaw_no_error_takes_a_fitted_row_past_the_bound(error):
    X = np.random.default_rng(0).standard_normal((10, 4))
    X[0, 1] += error
    d = np.linalg.norm(PCA(2, whiten=True, svd_solver="full").fit_transform(X), axis=1)
    assert np.sum(d**2) == pytest.approx(18) and d.max() < 5
    assert (pt.fit(X[1:]).score_distance(X, 2)[0] > 5) == (error >= 100)
