"""Choosing k, the bootstrap and filling in cells, on data whose truth is known."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pcatutor as pt
from pcatutor.pca import missing, progress


def planted(rank, n=200, p=12, noise=0.3):
    """A table of the given rank, and the same with noise added."""
    random = np.random.default_rng(rank)
    basis = np.linalg.qr(random.normal(size=(p, p)))[0][:rank]
    clean = 3 * random.normal(size=(n, rank)) @ basis + random.normal(size=p)
    return clean, clean + noise * random.normal(size=(n, p))


def with_gaps(X, share=0.15):
    return np.where(np.random.default_rng(9).random(X.shape) < share, np.nan, X)


@pytest.mark.parametrize("choose", [pt.parallel_analysis, pt.held_out_error])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("rank", [0, 1, 3])
def test_the_planted_rank_is_found(choose, standardize, rank):
    X = planted(rank)[1]
    X.flags.writeable = False
    result = choose(X, standardize=standardize)
    assert result.k == rank
    assert f"k = {rank}" in repr(result).splitlines()[0]


def test_held_out_error_on_wide_and_on_noiseless_data():
    assert pt.held_out_error(planted(2, n=30, p=60)[1]).k == 2
    assert pt.held_out_error(planted(2)[0]).k == 2


def test_shuffling_keeps_the_total_variance():
    X = planted(2)[1]
    assert_allclose(pt.parallel_analysis(X, rounds=5).shuffled.sum(axis=1), X.var(axis=0, ddof=1).sum())


@pytest.mark.parametrize("standardize", [False, True])
def test_held_out_error_equals_really_leaving_each_cell_out(standardize):
    X = planted(2, n=12, p=5)[1]
    errors = np.zeros(5)
    for i, row in enumerate(X):
        rest = np.delete(X, i, axis=0)
        mean, scale = rest.mean(axis=0), rest.std(axis=0, ddof=1) if standardize else 1
        V, z = np.linalg.svd((rest - mean) / scale)[2].T, (row - mean) / scale
        for k, r in np.ndindex(5, 5):
            t = np.linalg.lstsq(np.delete(V[:, :k], r, axis=0), np.delete(z, r))[0]
            errors[k] += (z[r] - V[r, :k] @ t) ** 2 / X.size
    assert_allclose(pt.held_out_error(X, standardize=standardize, folds=12).errors, errors, rtol=1e-7)


def test_a_cell_that_the_others_say_nothing_about_is_predicted_by_the_mean():
    X = np.column_stack([np.arange(8.0), np.ones(8), np.ones(8)])
    errors = pt.held_out_error(X).errors
    assert_allclose(errors, errors[0])


def test_the_bootstrap_matches_large_sample_theory():
    n, (first, second) = 2000, (4, 1)
    # The direction lies where the sign rule changes its mind, so unaligned signs would flip half the time.
    X = np.random.default_rng(0).normal(size=(n, 2)) * np.sqrt([first, second]) @ [[1, -1], [1, 1]] / 2**0.5
    result = pt.bootstrap(X, 2, rounds=400)
    assert_allclose(result.variances.std(axis=0), np.array([first, second]) * np.sqrt(2 / n), rtol=0.15)
    typical_angle = np.degrees(np.sqrt(first * second / n) / (first - second))
    assert_allclose(np.sqrt((result.angles**2).mean(axis=0)), typical_angle, rtol=0.15)
    assert "400 resamples" in repr(result)


def test_the_bootstrap_fans_out_at_a_tie_and_survives_a_tiny_table():
    turns = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    angles = pt.bootstrap(np.column_stack([np.cos(turns), np.sin(turns)]), 1).angles
    assert 35 < angles.mean() < 55 and angles.max() <= 90
    assert_allclose(pt.bootstrap([[0, 0], [3, 4]], 1, rounds=20).angles, 0, atol=1e-9)


@pytest.mark.parametrize(
    "draw",
    [
        lambda X, seed: pt.parallel_analysis(X, rounds=5, seed=seed).threshold,
        lambda X, seed: pt.held_out_error(X, seed=seed).errors,
        lambda X, seed: pt.bootstrap(X, 1, rounds=5, seed=seed).variances,
    ],
)
def test_the_seed_decides_the_result(draw):
    X = planted(2)[1]
    assert_array_equal(draw(X, 1), draw(X, 1))
    assert not np.array_equal(draw(X, 1), draw(X, 2))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_gaps_in_a_low_rank_table_are_recovered(standardize, offset):
    clean = np.insert(planted(2)[0], 0, 0.1, axis=1) + offset
    assert_allclose(pt.fill_missing(with_gaps(clean), 2, standardize=standardize), clean, rtol=0, atol=2e-3)


def test_gaps_in_a_noisy_table_are_filled_to_within_the_noise():
    clean, noisy = planted(3)
    table = pd.DataFrame(with_gaps(noisy), index=range(100, 300)).add_prefix("v")
    table.loc[100] = np.nan
    gaps = table.isna()
    filled = pt.fill_missing(table, 3)
    assert filled.mask(gaps).equals(table)
    assert_allclose(filled.loc[100], filled.mean(), atol=1e-4)
    assert np.sqrt(np.mean((filled - clean)[gaps].iloc[1:] ** 2)) < 0.3


def test_gaps_are_filled_when_one_column_dominates():
    X = pt.datasets.penguins(labels=False).dropna().to_numpy()
    gappy = with_gaps(X)
    error, error_of_mean = (
        np.abs(guess - X)[np.isnan(gappy)].mean() for guess in (pt.fill_missing(gappy, 2), X.mean(axis=0))
    )
    assert error < 0.7 * error_of_mean
    assert_array_equal(pt.fill_missing(X, 2), X)


def test_estimates_that_have_not_settled_are_not_returned(monkeypatch):
    monkeypatch.setattr(missing, "MOST_ROUNDS", 2)
    with pytest.raises(ValueError, match="not settled"):
        pt.fill_missing(with_gaps(planted(2)[1]), 2)


def test_progress_shows_only_on_a_slow_call(monkeypatch, capsys):
    X = planted(1)[1]
    pt.bootstrap(X, 1, rounds=3)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    pt.bootstrap(X, 1, rounds=3)
    assert "Resampling" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(pt.parallel_analysis, quantile=95), "quantile must"),
        (partial(pt.parallel_analysis, rounds=0), "rounds must"),
        (partial(pt.held_out_error, folds=1), "folds must"),
        (partial(pt.held_out_error, max_k=12), "max_k must .* 1 to 11"),
        (lambda X: pt.held_out_error(X[:, :1]), "2 columns"),
        (lambda X: pt.held_out_error(with_gaps(X)), "missing"),
        (partial(pt.bootstrap, k=13), "k must"),
        (partial(pt.fill_missing, k=12), "k must .* 1 to 11"),
        (lambda X: pt.fill_missing(with_gaps(X, 0.7), 9), "too few to determine 9"),
        (lambda X: pt.fill_missing(np.insert(X, 3, np.nan, axis=1), 1), "Every value in column 3"),
        (lambda X: pt.fill_missing(np.insert(X, 3, np.inf, axis=1), 1), "infinite"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call(planted(1)[1])
