"""Lesson 11's derivations, the numbers that its prose quotes, and its figures."""

from itertools import product

import numpy as np
import pytest
import sympy as sp
from sklearn.decomposition import PCA

import pcatutor as pt
from pcalessons.l11_images_and_denoising import figures
from pcatutor.drawing import Image
from tests.lessons.claims import claims

X = pt.datasets.digits(labels=False).to_numpy(float)
DIGITS = pt.datasets.digits()["digit"].to_numpy(int)
V = sp.Matrix([[2, -2, 1], [2, 1, -2], [1, 2, 2]]) / 3
tau, variance, a, t = sp.symbols("tau lambda a t", positive=True)


@pytest.mark.parametrize("k", range(4))
@claims(r"\operatorname{error}(k) = k\,\tau^2 + \sum_{j > k} \lambda_j")
def test_expected_error_is_noise_kept_plus_image_lost(k):
    z = sp.Matrix(sp.symbols("z:3", real=True))
    # Independent signs are noise with mean 0 and standard deviation τ, whose expectation is a finite average.
    misses = [V[:, :k] * V[:, :k].T * (z + sp.Matrix(noise)) - z for noise in product((-tau, tau), repeat=3)]
    lost = sum(z.dot(V[:, j]) ** 2 for j in range(k, 3))
    assert sp.expand(sum(miss.dot(miss) for miss in misses) / 8 - k * tau**2 - lost) == 0


@claims(r"a^2 \tau^2 + (1-a)^2 \lambda_j", r"a = \frac{\lambda_j}{\lambda_j + \tau^2}")
def test_the_best_shrinking_factor():
    cases = product((-sp.sqrt(variance), sp.sqrt(variance)), (-tau, tau))
    expected = sum((a * (score + noise) - score) ** 2 for score, noise in cases) / 4
    assert sp.expand(expected - a**2 * tau**2 - (1 - a) ** 2 * variance) == 0
    assert sp.solve(sp.diff(expected, a), a) == [variance / (variance + tau**2)]


@claims("| 76 | 35 | **24** | 28 | 36 |")
def test_the_table_by_hand():
    signs = np.array(list(product((-1, 1), repeat=8)))  # every clean image with every noise
    clean, noise = signs[:, :4] * np.sqrt([50, 20, 5, 1]), 3 * signs[:, 4:]
    errors = [(((clean + noise) * (np.arange(4) < k) - clean) ** 2).sum(axis=1).mean() for k in range(5)]
    assert errors == pytest.approx([76, 35, 24, 28, 36])


def scanned(noise):
    """The noisy images, their component variances, and the error at each k from 0, by scikit-learn."""
    clean = X[1000:]
    noisy = clean + noise * np.random.default_rng(0).standard_normal(clean.shape)
    theirs = PCA(svd_solver="full").fit(noisy)
    T = theirs.transform(noisy)
    errors = [((theirs.inverse_transform(T * (np.arange(64) < k)) - clean) ** 2).sum(axis=1).mean() for k in range(65)]
    return noisy, theirs.explained_variance_, np.array(errors)


@claims("15.9 for a true 16, and an error of 485, close to the 477", "at 10.5, so twice as many components")
def test_the_estimates_of_the_noise():
    noisy, variances, errors = scanned(4)
    estimates = np.array([16, noisy.reshape(-1, 8, 8)[:, :, 0].var(axis=0, ddof=1).mean(), variances[-1]])
    ks = [(variances > 2 * estimate).sum() for estimate in estimates]
    assert estimates.round(1).tolist() == [16, 15.9, 10.5]
    assert (ks, errors[ks].round().tolist()) == ([16, 17, 33], [477, 485, 663])


@pytest.mark.parametrize("noise", [1, 2, 4, 6, 8])
@claims("The blank edge works.")
def test_the_blank_edge_works_at_every_level_of_noise(noise):
    noisy, variances, errors = scanned(noise)
    edge = noisy[:, ::8].var(axis=0, ddof=1).mean()
    assert edge == pytest.approx(noise**2, rel=0.02)
    assert errors[(variances > 2 * edge).sum()] < 1.08 * errors.min()


@pytest.mark.parametrize(("noise", "helps"), [(2, False), (4, True), (8, True)])
@claims("Held-out cells keep too few here.", r"With $\tau = 2$, their $k$ does worse than leaving the images alone.")
def test_held_out_cells_keep_too_few_and_help_only_in_strong_noise(noise, helps):
    noisy, _, errors = scanned(noise)
    k = pt.held_out_error(noisy).k
    assert k < errors.argmin()
    assert (errors[k] < errors[64]) == helps


def test_both_ways_to_fill_the_gap_by_hand():
    mean, v = np.array([5, 5, 6, 7]), np.array([0.4, 0.2, 0.4, 0.8])
    miss = sp.Matrix([3, 2, 5]) - t * sp.Matrix([2, 1, 2]) / 5
    assert sp.solve(sp.diff(miss.dot(miss), t), t) == [10]
    model, guesses = pt.PCA.from_directions(v[:, np.newaxis], mean), [7.0]
    for _ in range(60):
        guesses.append(model.reconstruct(model.scores([8, 7, 11, guesses[-1]]))[3])
    assert np.round(np.subtract(guesses[:4], 7), 2).tolist() == [0, 2.88, 4.72, 5.9]
    assert guesses[-1] == pytest.approx(15)


def test_what_the_text_says_of_the_digits():
    model = pt.fit(X)
    T = model.scores(X, 10)
    assert (model.rank, DIGITS[0]) == (61, 0)
    assert (T.size + model.directions[:, :10].size + model.mean.size, X.size) == (18_674, 115_008)
    centers = np.array([T[digit == DIGITS, :2].mean(axis=0) for digit in range(10)])
    assert (centers[:, 0].argmin(), centers[:, 0].argmax(), centers[:, 1].argmin()) == (3, 4, 0)
    assert set(np.argsort(np.hypot(*centers.T))[:2]) == {5, 8}


def test_the_rebuilt_digit_is_the_models_reconstruction():
    rebuilt = figures.digit_from_scores().draw(-20, 7).panels[1].marks[0]
    assert isinstance(rebuilt, Image)
    assert np.ravel(rebuilt.values) == pytest.approx(pt.fit(X).reconstruct([-20, 7]))


@pytest.mark.parametrize("noise", [1, 2, 4, 6, 8])
def test_the_figures_error_is_the_measured_one_and_is_least_near_the_rule(noise):
    model, clean = pt.fit(X[:1000]), X[1000:]
    noisy = clean + noise * np.random.default_rng(0).standard_normal(clean.shape)
    errors = [((model.reconstruct(model.scores(noisy, k)) - clean) ** 2).sum(axis=1).mean() for k in range(1, 65)]
    best = np.argmin(errors) + 1
    said = figures.noise_and_k().draw(12, noise).description
    assert f"error {errors[11]:.1f}. The least is {min(errors):.1f}, at k = {best}." in said
    assert errors[(model.variances > noise**2).sum() - 1] < 1.03 * min(errors)


def test_noise_score_flaw_equal_weights_do_not_average_the_noise_away():
    rng, v = np.random.default_rng(0), np.full(64, 1 / 8)
    clean, noise = 3 * rng.standard_normal(20_000), 4 * rng.standard_normal((20_000, 64))
    kept, dropped = np.mean((noise @ v) ** 2), np.mean(clean**2)
    assert (kept, dropped, noise.mean(axis=1).var()) == pytest.approx((16, 9, 0.25), rel=0.05)


def test_imputation_flaw_the_mean_and_the_squares_stay_but_the_variance_falls():
    known = 50 + np.tile([-1, 1], 40) * np.sqrt(790 / 80)
    filled = np.append(known, np.full(20, 50))
    assert (known.var(ddof=1), filled.mean(), np.sum((filled - 50) ** 2)) == pytest.approx((10, 50, 790))
    assert round(filled.var(ddof=1), 2) == 7.98
