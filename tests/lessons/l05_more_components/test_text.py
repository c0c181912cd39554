"""Lesson 5's derivations in SymPy, and the numbers that its prose quotes."""

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l05_more_components import figures
from pcatutor.drawing import Pointer
from tests.lessons.claims import claims

lam, gamma = sp.symbols("lambda gamma", real=True)
w = sp.Matrix(sp.symbols("w:3", real=True))
THREE = sp.Matrix([[7, 2, 0], [2, 6, 2], [0, 2, 5]])
V = sp.Matrix([[2, 2, 1], [2, -1, -2], [1, -2, 2]]).T / 3
S = sp.Matrix(3, 3, lambda r, q: sp.Symbol(f"S{min(r, q)}{max(r, q)}", real=True))


@claims(r"2Sw - 2\lambda w - \gamma\,v_1 = 0", r"= -\gamma")
def test_the_new_multiplier_is_zero_whatever_the_eigenvalues():
    matrix, v1 = V * sp.diag(*sp.symbols("l:3")) * V.T, V[:, 0]
    gradient = (w.dot(matrix * w) - lam * (w.dot(w) - 1) - gamma * v1.dot(w)).diff(w)
    assert sp.expand(gradient - (2 * matrix * w - 2 * lam * w - gamma * v1)).is_zero_matrix
    in_the_plane = dict(zip(w, V[:, 1:] * sp.Matrix(sp.symbols("c:2")), strict=True))
    assert sp.expand(v1.dot(gradient).subs(in_the_plane)) == -gamma


@claims(r"a^\top S b = (Sa)^\top b")
def test_a_symmetric_matrix_may_act_on_either_vector():
    a = sp.Matrix(sp.symbols("a:3", real=True))
    assert sp.expand(a.dot(S * w) - (S * a).dot(w)) == 0


@claims(r"= \operatorname{trace}(S)")
def test_any_turn_of_the_axes_keeps_the_trace():
    a, b = sp.symbols("a b", real=True)
    turn = sp.rot_axis1(a) * sp.rot_axis3(b)
    assert sp.trigsimp(sp.expand((turn.T * S * turn).trace() - S.trace())) == 0


@claims(r"7 & 2 & 0 \\ 2 & 6 & 2 \\ 0 & 2 & 5")
def test_the_three_variable_case():
    assert sp.eye(3) == V.T * V
    assert sp.diag(9, 6, 3) == V.T * THREE * V


@claims(r"m = \min(n - 1,\ p)")
def test_n_centered_rows_have_at_most_n_less_one_positive_eigenvalues():
    X = sp.Matrix(3, 5, lambda i, r: (i + 2) ** r)
    Z = X - sp.ones(3, 3) * X / 3
    assert (X.rank(), (Z.T * Z).rank()) == (3, 2)


def test_the_second_direction_of_the_penguins_is_near_38_degrees():
    X = pt.datasets.penguins(labels=False).dropna().iloc[:, :3]
    values, vectors = np.linalg.eigh(X.corr())
    assert values.round(2).tolist() == [0.23, 0.77, 2.0]
    draw = figures.spin_a_second_direction().draw
    heights = {angle: draw(angle).panels[2].marks[-1].xy[1] for angle in range(180)}
    assert (max(heights, key=heights.get), min(heights, key=heights.get)) == (38, 128)
    assert [heights[128], heights[38]] == pytest.approx(values[:2], abs=1e-3)
    listed = draw(38).description.split("(")[1].split(")")[0].replace("−", "-")
    assert abs(np.array(listed.split(","), dtype=float) @ vectors[:, 1]) == pytest.approx(1, abs=0.01)


def test_a_drag_on_the_tilted_disc_follows_the_pointer():
    draw = figures.spin_a_second_direction().draw
    handle = draw(-120).panels[0].marks[-1]
    assert handle.drag(Pointer(*handle.at))["angle"] == pytest.approx(-120)


def test_the_covariance_changes_sign_at_59_degrees_and_the_total_stays():
    draw = figures.turn_both_axes().draw
    before, after = (draw(angle, "sea temperatures").description for angle in (58, 60))
    assert "total 2.45, and covariance 0.0" in before and "total 2.45, and covariance −0.0" in after
    for angle in (0, 20, 77):
        assert "1.00 and 1.00, total 2.00, and covariance 0.00" in draw(angle, "a round cloud").description


def test_the_sums_of_standard_deviations_quoted_in_an_exercise():
    quoted = "{:.2f} before and {:.2f} after".format(*np.sqrt([[26, 36.5], [50, 12.5]]).sum(axis=1))
    assert any(quoted in option.why for option in pt.problem("components-preserved").asked[0].kind.listed)


@claims("The number of positive eigenvalues of $S$ is the rank of $Z$", "its eigenvalues are 5 and 0")
def test_the_rank_counts_the_positive_eigenvalues():
    Z = sp.Matrix([[1, 2], [-1, -2], [0, 0]])
    assert sp.Matrix([[1, 2], [2, 4]]) == Z.T * Z / 2
    assert (Z.rank(), set((Z.T * Z / 2).eigenvals())) == (1, {5, 0})
    rng = np.random.default_rng(0)
    for rank in range(1, 5):
        X = rng.normal(size=(9, rank)) @ rng.normal(size=(rank, 5))
        assert (np.linalg.eigvalsh(np.cov(X.T)) > 1e-9).sum() == rank


@claims(
    r"S = V \Lambda V^\top = \lambda_1 v_1 v_1^\top + \dots + \lambda_p v_p v_p^\top", r"0.36 & 0.48 \\ 0.48 & 0.64"
)
def test_the_eigendecomposition_is_a_sum_of_outer_products():
    terms = [value * V[:, j] * V[:, j].T for j, value in enumerate((9, 6, 3))]
    assert THREE == V * sp.diag(9, 6, 3) * V.T == sum(terms, sp.zeros(3))
    assert (THREE - terms[0]).eigenvals() == {6: 1, 3: 1, 0: 1}
    first, second = np.outer((0.6, 0.8), (0.6, 0.8)), np.outer((-0.8, 0.6), (-0.8, 0.6))
    assert [*first.flat, *second.flat] == pytest.approx([0.36, 0.48, 0.48, 0.64, 0.64, -0.48, -0.48, 0.36])
    assert 50 * first + 12.5 * second == pytest.approx(np.cov([[6, -6, -4, 4, 0], [8, -8, 3, -3, 0]]))


@claims(
    r"\lambda_1^q \Big(c_1 v_1 + \sum_{j>1} (\lambda_j / \lambda_1)^q\, c_j v_j\Big)", r"(26, 18) = 30\,v_1 - 10\,v_2"
)
def test_each_multiplication_shrinks_the_other_weights_by_their_eigenvalues_ratio():
    for q in range(4):
        assert sp.expand(
            V.T * THREE**q * V * w - 9**q * sp.diag(1, sp.Rational(2, 3), sp.Rational(1, 3)) ** q * w
        ).is_zero_matrix
    assert np.array([[1, 0], [26, 18]]) @ [[0.6, -0.8], [0.8, 0.6]] == pytest.approx(np.array([[0.6, -0.8], [30, -10]]))


@claims("about 0.28 times the one before it")
def test_power_iteration_on_the_penguins():
    C = pt.datasets.penguins(labels=False).dropna().corr().to_numpy()
    v1 = np.linalg.eigh(C)[1][:, -1]
    guesses = np.array([np.linalg.matrix_power(C, q)[0] for q in range(1, 9)])
    distances = np.linalg.norm(guesses / np.linalg.norm(guesses, axis=1)[:, None] - v1 * np.sign(v1[0]), axis=1)
    assert distances[1:] / distances[:-1] == pytest.approx(0.28, abs=0.015)


def test_one_score_can_fix_another_that_is_uncorrelated_with_it():
    rows = np.array([[-4, 2], [4, 2], [-2, -1], [2, -1], [0, -2]])
    T = pt.fit(rows).scores(rows)
    assert pytest.approx(rows) == T and np.corrcoef(T.T)[0, 1] == pytest.approx(0)
    assert T[:, 1] == pytest.approx(T[:, 0] ** 2 / 4 - 2)
    assert pt.problem("components-two-scores-flaw").check(line="Line 5").correct


def test_standardizing_changes_the_eigenvectors():
    C, Q = np.corrcoef([[6, -6, -4, 4, 0], [8, -8, 3, -3, 0]]), np.array([[0.6, -0.8], [0.8, 0.6]])
    assert abs((Q.T @ C @ Q)[0, 1]) > 0.1 and np.trace(Q.T @ C @ Q) == pytest.approx(2)
    assert abs(np.linalg.eigh(C)[1][:, -1]) == pytest.approx(np.sqrt(0.5))
    assert pt.problem("components-standardizing-flaw").check(line="Line 2").correct
