"""Scoring, reconstruction, labels, distances and printing."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal, assert_series_equal
from scipy.spatial.distance import mahalanobis
from sklearn.decomposition import PCA

import pcatutor as pt

Q = [[0.6, -0.8], [0.8, 0.6]]
X = pt.datasets.penguins(labels=False).dropna()
MODEL = pt.fit(X, standardize=True)


def test_a_centered_problem_by_hand():
    model = pt.PCA.from_directions(Q, mean=(10, 20))
    assert_allclose(model.scores((12, 19)), (0.4, -2.2))
    assert_allclose(model.reconstruct(0.4), (10.24, 20.32))
    assert_allclose(model.residuals((12, 19), 1, "centered"), (1.76, -1.32))


def test_a_standardized_problem_by_hand():
    model = pt.PCA.from_directions(Q, mean=(50, 100), scale=(10, 20))
    t = model.scores((70, 80), k=1)
    assert_allclose(model.reconstruct(t, "standardized"), (0.24, 0.32))
    assert_allclose(model.reconstruct(t, "centered"), (2.4, 6.4))
    assert_allclose(model.reconstruct(t), (52.4, 106.4))
    assert_allclose(model.residuals((70, 80), 1, "original"), (17.6, -26.4))
    assert model.residual_distance((70, 80), 1) == pytest.approx(2.2)


def test_a_single_given_direction():
    assert_allclose(pt.PCA.from_directions((0.6, 0.8)).scores([[2, -1], [3, 4]]), [[0.4], [5]])


def test_a_model_shares_no_memory_with_its_input_and_cannot_be_changed():
    V, mean = np.array(Q), np.zeros(2)
    model = pt.PCA.from_directions(V, mean)
    V[:], mean[:] = 9, 9
    assert_allclose(model.scores((2, -1)), (0.4, -2.2))
    for array in (
        MODEL.mean,
        MODEL.scale,
        MODEL.directions,
        MODEL.variances,
        MODEL.loadings,
        MODEL.explained_ratio,
    ):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_labels_are_kept_and_columns_matched_by_name():
    T = MODEL.scores(X.iloc[:, ::-1])
    assert list(T.columns) == ["PC1", "PC2", "PC3", "PC4"]
    assert_allclose(T, MODEL.scores(X.to_numpy()))
    assert_frame_equal(MODEL.reconstruct(T.iloc[:, ::-1]), X)
    assert_series_equal(MODEL.scores(X.loc[7][::-1]), T.loc[7])
    assert_series_equal(MODEL.reconstruct(T.loc[7]), X.loc[7])
    assert_frame_equal(MODEL.residuals(X, 2, "original"), X - MODEL.reconstruct(T[["PC1", "PC2"]]))


def test_a_named_score_goes_with_its_own_direction():
    T = MODEL.scores(X)
    for second in (T["PC2"], T[["PC2"]]):
        assert_allclose(MODEL.reconstruct(second, "standardized"), np.outer(T["PC2"], MODEL.directions[:, 1]))


def test_labelled_tables():
    assert MODEL.summary().loc["PC1", "share"] == pytest.approx(0.688, abs=5e-4)
    correlations = X.corrwith(MODEL.scores(X)["PC2"])
    assert_series_equal(MODEL.loadings_table(2)["PC2"], correlations, check_names=False)
    rebuilt = pt.PCA.from_directions(MODEL.directions_table(), X.mean()[::-1], X.std())
    assert_frame_equal(rebuilt.scores(X), MODEL.scores(X))


def test_whitening_agrees_with_scikit_learn_and_skips_directions_without_variance():
    digits = pt.datasets.digits(labels=False)
    theirs = PCA(61, whiten=True, svd_solver="full").fit_transform(digits)
    assert_allclose(pt.fit(digits).whiten(digits), theirs, atol=1e-7)
    with pytest.raises(ValueError, match="Only 61 components"):
        pt.fit(digits).whiten(digits, 62)


def test_score_distance_on_all_components_is_the_mahalanobis_distance():
    expected = mahalanobis(X.loc[7], X.mean(), np.linalg.inv(X.cov()))
    assert MODEL.score_distance(X, 4).loc[7] == pytest.approx(expected)


def test_the_two_distances_tell_two_planted_outliers_apart():
    random = np.random.default_rng(0)
    data = random.normal(size=(200, 5)) * [5, 3, 0.1, 0.1, 0.1]
    data[10], data[20] = [0, 20, 0, 0, 0], [0, 0, 0, 2, 0]
    data = data @ np.linalg.qr(random.normal(size=(5, 5)))[0]
    model = pt.fit(data)
    along, off = model.score_distance(data, 2), model.residual_distance(data, 2)
    assert (along.argmax(), off.argmax()) == (10, 20)
    assert along[20] < np.median(along) and off[10] < np.median(off)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        *[(lambda k=k: MODEL.scores(X, k), "k must be a whole number from 1 to 4") for k in (0, -1, 5, 0.9, True)],
        (lambda: MODEL.scores([1, 2, 3]), "4 variables.* has 3"),
        (lambda: MODEL.scores(X.drop(columns="body_mass_g")), "no column 'body_mass_g'"),
        (lambda: MODEL.scores(X.assign(id=1)), "not fitted on column 'id'"),
        (lambda: MODEL.scores([1, 2, 3, np.nan]), "missing"),
        (lambda: MODEL.reconstruct(np.ones(5)), "5 scores.* 4 components"),
        (lambda: MODEL.reconstruct(X), "takes scores"),
        (lambda: MODEL.reconstruct(pd.Series({"PC9": 1})), "'PC9' is not among PC1 to PC4"),
        (lambda: MODEL.reconstruct([1], "grams"), "units must be"),
        (lambda: pt.fit(X).residuals(X, 1, "standardized"), "only centered"),
        (lambda: pt.PCA.from_directions([[3, -4], [4, 3]]), "direction 1 has length 5"),
        (lambda: pt.PCA.from_directions([[0.6, 0.8], [0.8, 0.6]]), "dot product 0.96"),
        (lambda: pt.PCA.from_directions(Q, mean=(1, 2, 3)), "mean needs 2 numbers"),
        (lambda: pt.PCA.from_directions(Q, scale=(1, 0)), "must be positive"),
        (lambda: pt.PCA.from_directions(Q).loadings, "no variances"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_printing():
    table = pd.DataFrame([[6, 8], [-6, -8], [-4, 3], [4, -3], [0, 0]], columns=["a", "<b>"])
    model = pt.fit(table)
    assert repr(model).splitlines() == [
        "PCA from 5 rows: 2 variables, centered; 2 components",
        "",
        "Components",
        "     variance   share  cumulative",
        "PC1        50  80.00%      80.00%",
        "PC2      12.5  20.00%     100.00%",
        "",
        "Variables and directions",
        "     mean    PC1     PC2",
        "a       0  0.600   0.800",
        "<b>     0  0.800  -0.600",
    ]
    assert "&lt;b&gt;" in model._repr_html_() and "<b>" not in model._repr_html_()


def test_printing_hides_rounding_noise_and_stays_short():
    digits = pt.datasets.digits(labels=False)
    centered = digits - digits.mean()
    text = repr(pt.fit(centered))
    assert text == repr(pt.fit(centered[::-1]))
    assert "-0.000" not in text
    assert "first 15 of 64 rows" in text and len(text.splitlines()) < 40
