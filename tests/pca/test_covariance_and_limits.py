"""A PCA from a printed matrix, limits for new rows, and frames that are not pandas'."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.ndimage import gaussian_filter1d
from sklearn.decomposition import PCA

import pcatutor as pt

WINE = pt.datasets.wine(labels=False)
X = pt.datasets.penguins(labels=False).dropna()


def test_a_covariance_matrix_gives_the_components_of_its_data():
    model, theirs = pt.PCA.from_covariance(WINE.cov(), mean=WINE.mean()[::-1]), PCA(svd_solver="full").fit(WINE)
    assert_allclose(model.variances, theirs.explained_variance_, rtol=1e-8)
    assert_allclose(abs(model.scores(WINE[WINE.columns[::-1]])), abs(theirs.transform(WINE)), atol=1e-7)
    assert_allclose(model.directions, pt.fit(WINE).directions, atol=1e-8)
    assert model.columns == tuple(WINE) and not model.standardized and "from a given matrix" in repr(model)


def test_a_correlation_matrix_with_its_means_and_scales_rebuilds_the_original_units():
    model = pt.PCA.from_covariance(X.corr().iloc[::-1], X.mean(), X.std())
    assert_allclose(model.variances, np.linalg.eigvalsh(X.corr())[::-1])
    assert_allclose(model.reconstruct(model.scores(X)), X)
    assert_allclose(model.loadings[:, 0], X.corrwith(model.scores(X)["PC1"]))


@pytest.mark.parametrize(
    "text", ["\ta\tb\tc\na\t1\t\t\nb\t.63\t1\t\nc\t.45\t.35\t1\n", ",a,b,c\na,1.00,0.63,0.45\nb,,1.00,0.35\nc,,,1.00\n"]
)
def test_one_printed_triangle_is_enough(text, tmp_path):
    (tmp_path / "R.txt").write_text(text, encoding="utf-8")
    model = pt.PCA.from_covariance(table := pt.read_table(tmp_path / "R.txt"))
    assert_allclose(model.variances, np.linalg.eigvalsh([[1, 0.63, 0.45], [0.63, 1, 0.35], [0.45, 0.35, 1]])[::-1])
    with pytest.raises(ValueError, match="from_covariance"):
        pt.fit(table)


def test_a_typed_triangle_and_raw_rows_without_their_scales():
    model = pt.PCA.from_covariance([[1], [0.6, 1]])
    assert_allclose(model.scores([1, 2]), np.array([3, -1]) / np.sqrt(2))
    with pytest.raises(ValueError, match="Pass mean and scale"):
        model.scores([181, 3750])
    with pytest.raises(ValueError, match="needs scale"):
        pt.PCA.from_covariance(X.corr(), X.mean())


def test_a_faulty_row_is_flagged_in_a_table_of_twelve():
    rows = np.random.default_rng(0).normal(size=(12, 6))
    rows[4, 1] = 1000
    assert np.flatnonzero(pt.distance_limits(rows, 1).table(rows)["beyond residual limit"]).tolist() == [4]


def test_a_singular_matrix_has_a_variance_of_zero_even_when_rounded():
    table = X.assign(total=(X / X.std()).sum(axis=1))
    assert pt.PCA.from_covariance(table.cov()).rank == 4
    assert (pt.PCA.from_covariance(table.corr().round(1)).variances >= 0).all()
    assert_allclose(pt.PCA.from_covariance([[4, 2], [2, 1]]).variances, [5, 0], atol=1e-14)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([X], "square"),
        ([[1, 2]], "square"),
        ([[[2, 1], [0.1, 2]]], "not symmetric.*0.1"),
        ([[[1, 2], [2, 1]]], "negative variance"),
        ([[[1, 0.9, -0.9], [0.9, 1, 0.9], [-0.9, 0.9, 1]]], "negative variance"),
        ([[[-1, 0], [0, 1]]], "negative variance"),
        ([np.zeros((2, 2))], "none has any"),
        ([[[1, np.nan], [np.nan, 1]]], "missing"),
        ([[[4, 1], [1, 9]], None, (2, 3)], "correlation matrix"),
    ],
)
def test_what_is_no_covariance_matrix_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        pt.PCA.from_covariance(*given)


@pytest.mark.parametrize("S", [WINE.corr().round(2), WINE.cov().to_numpy(), [[26, 18], [18, 36.5]]])
def test_fit_asks_when_it_is_handed_one(S):
    with pytest.raises(ValueError, match="from_covariance.*observations=True"):
        pt.fit(S)
    assert pt.fit(S, observations=True).n == len(S)


def test_other_square_tables_are_data():
    assert all(pt.fit(table).n == len(table) for table in (WINE[:13], np.eye(3), [[1, 2], [2, 1]]))


def spectra(random, n, noise):
    bands = np.exp(-(((np.arange(150) - [[30], [70], [110]]) / 12) ** 2))
    return random.normal(size=(n, 3)) @ bands + 0.05 * noise(random, (n, 150))


ROWS = {
    "wide": (40, False, lambda random, n: spectra(random, n, lambda r, shape: r.normal(size=shape))),
    "smooth noise": (
        60,
        False,
        lambda random, n: spectra(random, n, lambda r, s: gaussian_filter1d(r.normal(size=s), 2)),
    ),
    "heavy tails": (100, True, lambda random, n: random.standard_t(3, (n, 6)) @ np.tri(6)),
    "skewed": (25, True, lambda random, n: np.exp(random.normal(size=(n, 8)) @ np.tri(8) / 4)),
}


@pytest.mark.parametrize(("n", "standardize", "draw"), ROWS.values(), ids=ROWS)
def test_each_limit_is_passed_by_a_twentieth_of_new_rows(n, standardize, draw):
    random, rates = np.random.default_rng(0), []
    for _ in range(100):
        limits = pt.distance_limits(draw(random, n), 3, standardize=standardize)
        rates.append(limits.table(draw(random, 300)).iloc[:, 2:].mean())
    assert_allclose(np.mean(rates, axis=0), 0.05, atol=0.015)


def test_the_fitted_rows_are_judged_as_if_new_so_that_an_odd_one_cannot_hide():
    rows = ROWS["wide"][2](np.random.default_rng(0), 20)
    rows[7, 140] += 30
    table, others = pt.distance_limits(rows, 3).table(rows), PCA(3).fit(np.delete(rows, 7, axis=0))
    missed = np.linalg.norm(rows[7] - others.inverse_transform(others.transform(rows[7:8])))
    assert_allclose(table["residual distance"][7], missed)
    assert np.flatnonzero(table["beyond residual limit"]).tolist() == [7] and table["beyond score limit"].sum() == 1
    assert pt.fit(rows).residual_distance(rows, 3).argmax() != 7


def test_with_many_normal_rows_the_limits_are_the_textbook_ones():
    rows = np.random.default_rng(0).normal(size=(30_000, 6)) * [9, 5, 1, 1, 1, 1]
    limits = pt.distance_limits(rows, 2, level=0.9)
    assert_allclose([limits.score**2, limits.residual**2], stats.chi2.ppf(0.9, [2, 4]), rtol=0.1)


def test_too_few_rows_give_the_rate_that_they_can_and_full_rank_gives_no_residual():
    assert "about 10.0% of new rows" in repr(pt.distance_limits(WINE[:9], 2))
    assert not pt.distance_limits(X, 4).table(X)["beyond residual limit"].any()


@pytest.mark.parametrize("frame", [lambda t: pl.DataFrame(t.to_dict("list")), lambda t: t.to_records(index=False)])
def test_any_frame_is_matched_by_name_or_refused(frame):
    model, expected = pt.fit(frame(X), standardize=True), pt.fit(X, standardize=True).scores(X)
    assert_allclose(model.scores(frame(X[X.columns[::-1]])), expected)
    assert_allclose(model.scores(X[X.columns[::-1]]), expected)
    assert_allclose(model.reconstruct(frame(expected[expected.columns[::-1]])), X)
    with pytest.raises(ValueError, match="no column 'body_mass_g'"):
        model.scores(frame(X.rename(columns={"body_mass_g": "mass"})))
    with pytest.raises(ValueError, match="'town' holds text"):
        pt.fit(frame(X.assign(town=pd.Series("Ely", X.index, dtype=object))))


@pytest.mark.parametrize("width", [1, 2, 4])
def test_held_out_cells_find_no_k_in_smoothed_noise(width):
    random = np.random.default_rng(0)
    smoothed = pt.held_out_error(spectra(random, 80, lambda r, shape: gaussian_filter1d(r.normal(size=shape), width)))
    assert smoothed.k is None and "No k is found: the noise in neighbouring columns is correlated" in repr(smoothed)


def test_many_smooth_bands_in_plain_noise_are_still_counted():
    random = np.random.default_rng(0)
    bands = np.exp(-(((np.arange(200) - np.linspace(20, 180, 15)[:, None]) / 4) ** 2))
    assert pt.held_out_error(random.normal(size=(100, 15)) @ bands + 0.1 * random.normal(size=(100, 200))).k == 15
