"""Lesson 8's derivations in SymPy, and the numbers that its prose and figures quote."""

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l08_choosing_k import figures
from tests.lessons.claims import bare, claims, text_of

z = sp.Matrix(sp.symbols("z:4", real=True))
turn = sp.Matrix([[0, 1, 2, 3], [-1, 0, 4, 5], [-2, -4, 0, 7], [-3, -5, -7, 0]])
V = (sp.eye(4) - turn) * (sp.eye(4) + turn).inv()  # an orthonormal basis with rational entries


def residual(k):
    return z - V[:, :k] * V[:, :k].T * z


@pytest.mark.parametrize("k", range(4))
@claims(r"= \|e\|^2 - t^2")
def test_one_more_direction_takes_its_squared_score_off_any_row(k):
    before, after = residual(k), residual(k + 1)
    assert sp.expand(before.dot(before) - after.dot(after) - z.dot(V[:, k]) ** 2) == 0


@pytest.mark.parametrize("k", [1, 2, 3])
@claims(r"z_r - y = \frac{e_r}{1 - h_r}", r"\text{fair miss} = \frac{e_r}{1 - h_r}")
def test_the_fair_miss_is_the_residual_over_one_less_the_leverage(k):
    scores = V[1:, :k].solve_least_squares(z[1:, :])
    leverage = V[0, :k].dot(V[0, :k])
    assert sp.expand(z[0] - V[0, :k].dot(scores) - residual(k)[0] / (1 - leverage)) == 0


@claims(r"t = \frac{\sum_{q \ne r} w_q z_q}{\sum_{q \ne r} w_q^2}")
def test_the_score_from_the_visible_cells_and_the_case_by_hand():
    t, w = sp.Symbol("t"), sp.Matrix(sp.symbols("w:2", real=True))
    (best,) = sp.solve(sp.diff(sum((z[q] - t * w[q]) ** 2 for q in range(2)), t), t)
    assert sp.simplify(best - z[:2, :].dot(w) / w.dot(w)) == 0
    assert best.subs({z[0]: 5, z[1]: 3, w[0]: sp.Rational(2, 3), w[1]: sp.Rational(2, 3)}) == 6


@claims("| 3 | 0 | 8 | −3 | −8 | −26 | −6.5 |", "still 26 and 36.5")
def test_the_shuffle_by_hand():
    assert np.allclose(np.cov([6, -6, -4, 4, 0], [3, 0, 8, -3, -8]), [[26, -6.5], [-6.5, 36.5]])


@pytest.mark.parametrize(
    ("table", "kaiser", "parallel", "cells"),
    [("wine", 3, 3, 3), ("pure noise", 6, 0, 0), ("two patterns in noise", 4, 2, 2), ("sea temperature", 2, 2, 5)],
)
def test_what_each_rule_keeps_in_the_figure(table, kaiser, parallel, cells):
    scene = figures.k_by_every_rule().draw(k=3, table=table)
    assert f"keeps {kaiser}, parallel analysis {parallel} and held-out cells {cells}." in scene.description
    (rows,) = (mark.xy[:, 1] for mark in scene.panels[2].marks if mark.label == "held-out rows")
    assert (np.diff(rows) < 0).all() and rows[-1] == pytest.approx(0)


def test_only_the_projection_follows_the_hidden_cell():
    draw = figures.hidden_cell().draw
    for z2, rebuilt in ((3, "4.80"), (4, "5.44"), (8, "8.00")):
        description = draw(z1=6, z2=z2).description
        assert f"rebuilt as {rebuilt}" in description and "predicted as 8.00" in description


@pytest.mark.parametrize(("table", "p"), [("wine", 13), ("sea temperature", 12)])
def test_k_reaches_p(table, p):
    figure = pt.figures.k_by_every_rule()
    figure.controls["table"].value, figure.controls["k"].value = table, 13
    assert f"k = {p} keeps 100.0%. The error is 0.00 on held-out rows" in figure.scene.description


def has_line(*cells):
    return bare("|".join(["", *map(str, cells), ""]).replace("-", "−")) in bare(text_of(__name__))


def test_the_two_tables_of_the_case_by_hand():
    w = sp.Matrix([2, 2, 1]) / 3
    prediction = w[2] * w[:2, :].solve_least_squares(sp.Matrix([5, 3]))[0]
    for third in (-1, 2, 5):
        (t,) = w.solve_least_squares(sp.Matrix([5, 3, third]))
        assert has_line((5, 3, third), t, t * w[2], third - t * w[2], third - prediction)
    for t in (5, 6, 7):
        squares = [miss**2 for miss in sp.Matrix([5, 3, prediction]) - t * w]
        assert has_line(t, sum(squares[:2]), squares[2], sum(squares))


@pytest.mark.parametrize("k", [1, 2, 3])
@claims("So $b$ is the list of usual scores")
def test_a_row_filled_with_its_prediction_keeps_the_scores_of_its_visible_cells(k):
    b = V[1:, :k].solve_least_squares(z[1:, :])
    filled = sp.Matrix([V[0, :k].dot(b), *z[1:]])
    assert sp.expand(V[:, :k].T * filled - b).is_zero_matrix


def test_thresholds_flaw_a_component_below_its_threshold_can_still_predict():
    level, contrast = np.ones(10), np.repeat([1, -1], 5)
    rest = (10 - 7 - 1.1) / 8
    S = rest * np.eye(10) + (7 - rest) * np.outer(level, level) / 10 + (1.1 - rest) * np.outer(contrast, contrast) / 10
    noise = np.random.default_rng(0).normal(size=(200, 10))
    X = pt.fit(noise).whiten(noise) @ np.linalg.cholesky(S).T
    chance = pt.parallel_analysis(X, standardize=True)
    assert chance.variances[:2] == pytest.approx([7, 1.1])
    assert chance.threshold[:2].round(1).tolist() == [1.5, 1.3]
    assert (chance.k, pt.held_out_error(X, standardize=True).k) == (1, 2)


@pytest.mark.parametrize("seed", range(5))
def test_leverages_flaw_every_line_holds(seed):
    random = np.random.default_rng(seed)
    kept, rows = np.linalg.qr(random.normal(size=(10, 4)))[0], random.normal(size=(30, 10))
    projection = kept @ kept.T
    assert np.trace(projection) == pytest.approx(4)
    r = np.diag(projection).argmax()
    visible = np.arange(10) != r
    fair = rows[:, r] - kept[r] @ np.linalg.lstsq(kept[visible], rows[:, visible].T)[0]
    usual = (rows - rows @ projection)[:, r]
    assert np.allclose(usual / fair, 1 - projection[r, r])
    assert (abs(fair) >= abs(usual) / 0.6).all() and np.mean(fair**2) >= np.mean(usual**2) / 0.36
