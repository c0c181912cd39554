"""Lesson 6's derivations in SymPy, and the numbers that its prose quotes."""

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l06_reconstruction import figures
from pcatutor.drawing import Text
from pcatutor.drawing.layout import arrange
from tests.lessons.claims import claims

# Cayley's formula gives a rotation of space for each choice of a, b and c.
a, b, c = sp.symbols("a b c", real=True)
skew = sp.Matrix([[0, a, b], [-a, 0, c], [-b, -c, 0]])
V = ((sp.eye(3) - skew) * (sp.eye(3) + skew).adjugate() / (1 + a**2 + b**2 + c**2)).applyfunc(sp.factor)
z = sp.Matrix(sp.symbols("z:3", real=True))
t = V.T * z
P, Q = [[0.8, -0.6], [0.6, 0.8]], [[0.6, -0.8], [0.8, 0.6]]


def vanishes(expression):
    return all(sp.expand(sp.numer(sp.together(entry))) == 0 for entry in sp.Matrix([expression]))


@claims(r"z = t_1 v_1 + t_2 v_2 + \dots + t_p v_p")
def test_only_a_full_basis_gives_the_observation_back():
    assert vanishes(sum((t[j] * V[:, j] for j in range(3)), -z))
    assert vanishes(V[:, :2].T * V[:, :2] - sp.eye(2))
    assert not vanishes(V[:, :2] * V[:, :2].T - sp.eye(3))


@pytest.mark.parametrize("k", [0, 1, 2])
@claims(r"= \sum_{j>k} t_j^2")
def test_squared_error_is_the_omitted_scores_squared(k):
    e = z - V[:, :k] * t[:k, :]
    assert vanishes(e.dot(e) - sum(score**2 for score in t[k:]))


@claims(r"= \sum_{j \le k} (t_j - c_j)^2 + \sum_{j>k} t_j^2")
def test_other_weights_add_their_squared_distance_from_the_scores():
    weights = sp.Matrix(sp.symbols("c:2", real=True))
    miss, gap = z - V[:, :2] * weights, t[:2, :] - weights
    assert vanishes(miss.dot(miss) - gap.dot(gap) - t[2] ** 2)


def test_the_row_of_the_one_or_all_problem_could_be_one_of_the_fitted_rows():
    problem = pt.problem("reconstruction-one-or-all")
    for variant in (problem, *map(problem.variant, range(200))):
        row, variances, n = (variant.values[name] for name in ("t", "variances", "n"))
        # The other rows' mean is −row / (n − 1), and their scatter about it must be a possible one.
        scatter = (n - 1) * np.diag(variances) - np.outer(row, row) * n / (n - 1)
        assert np.linalg.eigvalsh(scatter).min() > 0


@claims(r"= \sum_{j>k} v_j^\top S\, v_j")
def test_the_fitted_rows_lose_the_variance_along_the_omitted_directions():
    basis = V.subs({a: 1, b: 2, c: 3})
    X = sp.Matrix(4, 3, sp.symbols("x:12", real=True))
    Z = X - sp.ones(4, 4) * X / 4
    E = Z - Z * basis[:, :1] * basis[:, :1].T
    assert vanishes(sum(e**2 for e in E) / 3 - (basis[:, 1:].T * (Z.T * Z / 3) * basis[:, 1:]).trace())


@claims(r"= \sum_{j=k+1}^{m} t_j^2 + \|z - VV^\top z\|^2")
def test_a_new_row_also_loses_its_part_outside_the_span():
    span = V.subs({b: 2, c: 3})[:, :2]
    scores, u = span.T * z, z - span * span.T * z
    e = z - scores[0] * span[:, 0]
    assert vanishes(span.T * u)
    assert vanishes(e.dot(e) - scores[1] ** 2 - u.dot(u))


def test_examples_a_and_b():
    children, hives = pt.PCA.from_directions(P, mean=(100, 50)), pt.PCA.from_directions(Q, mean=(10, 20))
    assert children.scores((103, 54)) == pytest.approx([4.8, 1.4])
    assert children.reconstruct([0, 1.4], units="centered") == pytest.approx([-0.84, 1.12])
    assert hives.reconstruct(hives.scores((12, 19), k=1)) == pytest.approx([10.24, 20.32])
    assert hives.residuals((12, 19), 1, "centered") ** 2 == pytest.approx([3.0976, 1.7424])


def test_the_three_rows_and_the_new_one():
    model = pt.fit([[2, 5, 4], [-6, -3, 0], [4, -2, -4]])
    assert pytest.approx(np.array([[2, 2, 1], [2, -1, -2]])) == 3 * model.directions.T
    assert model.scores((10, 1, 5)) == pytest.approx([9, 3])
    assert model.residuals((10, 1, 5), 2, "centered") == pytest.approx([2, -4, 4])
    assert model.residuals((10, 1, 5), 1, "centered") == pytest.approx([4, -5, 2])


def test_what_is_said_of_1998():
    sea = pt.datasets.sea_temperature()
    model, anomaly = pt.fit(sea), sea.loc[1998] - sea.mean()
    assert anomaly["Jan"] > 3 and abs(anomaly["Dec"]) < 0.2
    assert (model.directions[:, 0] > 0).all() and model.directions[0, 1] * model.directions[-1, 1] < 0
    assert round(model.residual_distance(sea, 1)[1998] ** 2, 2) == 27.09
    assert round(model.variances[1:].sum(), 2) == 4.09
    assert "is 27.09, and its omitted squared scores add to 27.09" in figures.year_rebuilt().scene.description


def test_kept_and_lost_are_written_apart_when_both_are_zero():
    frame = arrange(pt.figures.tip_to_tail().figure.draw(z1=0, z2=0, k=1))[0][-1]
    kept, lost = (frame.pixels(mark.at)[0, 1] for mark in frame.panel.marks if isinstance(mark, Text))
    assert kept - lost > 20


@claims(r"mean squared error is at least $\sum_{j>k} \lambda_j$", "so 5 at best", r"loses only $\lambda_3 = 3$")
def test_no_subspace_loses_less_than_the_first_directions():
    S, rng = np.array([[7, 2, 0], [2, 6, 2], [0, 2, 5]]), np.random.default_rng(0)
    assert np.linalg.eigvalsh(S) == pytest.approx([3, 6, 9]) and S.diagonal().min() == 5
    for k, least in (1, 9), (2, 3):
        bases = np.linalg.qr(rng.normal(size=(5000, 3, k)))[0]
        lost = S.trace() - np.einsum("irj,rq,iqj->i", bases, S, bases)
        assert least <= lost.min() < least + 0.05


def test_another_basis_of_the_kept_plane_rebuilds_the_same_rows():
    X = pt.datasets.penguins(labels=False).dropna().to_numpy()
    model = pt.fit(X, standardize=True)
    Z, pair = (X - model.mean) / model.scale, model.directions[:, :2] @ [[1, 1], [1, -1]] / np.sqrt(2)
    T = model.scores(X)
    assert pair.T @ pair == pytest.approx(np.eye(2))
    assert Z @ pair == pytest.approx(np.column_stack([T[:, 0] + T[:, 1], T[:, 0] - T[:, 1]]) / np.sqrt(2))
    assert ((Z - Z @ pair @ pair.T) ** 2).sum(axis=1) == pytest.approx((T[:, 2:] ** 2).sum(axis=1))
    assert pt.problem("reconstruction-other-pair-flaw").check(line="Nowhere: every line follows").correct
