"""Lesson 4's derivations in SymPy, and the numbers that its prose quotes."""

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l04_lagrange_and_eigenvectors import figures
from pcatutor.drawing import Points
from tests.lessons.claims import claims, text_of

lam, rho = sp.symbols("lambda rho", real=True)
w, d = sp.Matrix(sp.symbols("w:3", real=True)), sp.Matrix(sp.symbols("d:3", real=True))
S = sp.Matrix(3, 3, lambda r, q: sp.Symbol(f"S{min(r, q)}{max(r, q)}", real=True))
FIVE = sp.Matrix([[6, 8], [-6, -8], [-4, 3], [4, -3], [0, 0]])
x, y = u = sp.Matrix(sp.symbols("x y", real=True))


def stationary(f):
    """{point: (multiplier, value)} on the unit circle, by the lesson's recipe."""
    L = f - lam * (u.dot(u) - 1)
    found = sp.solve([L.diff(unknown) for unknown in (x, y, lam)], [x, y, lam], dict=True)
    return {(float(at[x]), float(at[y])): (float(at[lam]), float(f.subs(at))) for at in found}


def caption(figure, **controls):
    for name, value in controls.items():
        figure.set({name: value})
    return figure.scene.description


@claims(r"= f(w) + (2Sw) \cdot \delta + \delta^\top S \delta")
def test_a_step_changes_the_variance_by_twice_Sw_dotted_with_it():
    change = (w + d).dot(S * (w + d)) - w.dot(S * w)
    assert sp.expand(change - (2 * S * w).dot(d) - d.dot(S * d)) == 0


@claims(r"\partial L / \partial \lambda = -(w^\top w - 1)", r"\nabla_w L = 2Sw - 2\lambda w")
def test_both_derivatives_of_the_lagrangian():
    L = w.dot(S * w) - lam * (w.dot(w) - 1)
    assert sp.expand(L.diff(w) - (2 * S * w - 2 * lam * w)).is_zero_matrix
    assert L.diff(lam) == -(w.dot(w) - 1)


@claims(r"\lambda = \pm 2.5")
def test_the_flat_slope_has_a_top_and_a_bottom():
    assert stationary(4 * x + 3 * y) == {(0.8, 0.6): (2.5, 5), (-0.8, -0.6): (-2.5, -5)}


@claims(r"= \lambda^2 - 62.5\,\lambda + 625")
def test_the_five_rows_have_four_stationary_points_and_each_multiplier_is_the_variance():
    five = FIVE.T * FIVE / 4
    assert five.charpoly().all_coeffs() == [1, sp.Rational(-125, 2), 625]
    assert stationary(u.dot(five * u)) == {
        (0.6, 0.8): (50, 50),
        (-0.6, -0.8): (50, 50),
        (-0.8, 0.6): (12.5, 12.5),
        (0.8, -0.6): (12.5, 12.5),
    }


@pytest.mark.parametrize("sign", [1, -1])
@claims(r"= (1 + \rho) \begin{pmatrix} 1 \\ 1 \end{pmatrix}", r"= (1 - \rho) \begin{pmatrix} 1 \\ -1 \end{pmatrix}")
def test_two_standardized_variables_have_diagonal_axes(sign):
    diagonal = sp.Matrix([1, sign])
    assert sp.expand(sp.Matrix([[1, rho], [rho, 1]]) * diagonal - (1 + sign * rho) * diagonal).is_zero_matrix


@pytest.mark.parametrize(
    ("name", "tops", "bottoms"),
    [("uphill_on_a_circle", [37], [-143]), ("line_up_with_w", [-127, 53], [-37, 143])],
)
def test_the_figures_line_up_at_the_quoted_angles_and_nowhere_else(name, tops, bottoms):
    draw = getattr(figures, name)().draw
    captions = {angle: draw(angle).description for angle in range(-180, 181)}
    assert [angle for angle, text in captions.items() if "maximum" in text] == tops
    assert [angle for angle, text in captions.items() if "minimum" in text] == bottoms
    assert "turning anticlockwise" in captions[tops[0] - 5] and "turning clockwise" in captions[tops[0] + 5]


def test_the_table_of_four_matrices():
    figure = figures.find_an_eigenvector()
    expected = [{-45: "1", 45: "3"}, {-45: "2", 0: "3"}, {}, dict.fromkeys(range(-90, 90, 5), "2")]
    for matrix, eigenvalues in zip(figure.controls["matrix"].options, expected, strict=True):
        captions = {angle: figure.draw(angle, matrix).description for angle in range(-90, 90, 5)}
        assert {angle: text[-2] for angle, text in captions.items() if "with eigenvalue" in text} == eigenvalues


@pytest.mark.parametrize(("correlation", "ratio"), [(0.2, 1), (-0.9, 1), (0.5, 1.5), (-0.3, 0.5)])
def test_the_axes_drawn_are_those_of_the_cloud_drawn(correlation, ratio):
    figure = figures.principal_axes()
    text = caption(figure, correlation=correlation, ratio=ratio)
    points, _, first, second = figure.scene.panels[0].marks
    assert isinstance(points, Points) and np.corrcoef(points.xy.T)[0, 1] == pytest.approx(correlation)
    values, vectors = np.linalg.eigh(np.cov(points.xy.T))
    assert np.allclose(abs(np.array([second.tip, first.tip]) @ vectors), np.diag(2 * np.sqrt(values)))
    assert f"{values[1]:.2f} and {values[0]:.2f}" in text


def test_no_axis_is_first_in_a_round_cloud():
    assert "tie" in caption(figures.principal_axes(), correlation=0)


def test_either_sign_is_right_if_the_score_agrees():
    problem = pt.problem("eigen-two-by-two")
    assert problem.check(eigenvalues="28, 3", direction="-0.8, 0.6", score="2.6").correct
    assert problem.check(eigenvalues="28, 3", direction="0.8, -0.6", score="-2.6").correct
    assert not problem.check(eigenvalues="28, 3", direction="0.8, -0.6", score="2.6").correct


def test_the_solution_gives_the_score_for_both_signs():
    assert "= -2.6$. With the opposite direction it is $2.6$" in pt.problem("eigen-two-by-two").solution


@claims("$Sw = (31.6, 36.3)$", r"$S\delta = (2.6, 1.8)$", "47.06 + 6.32 + 0.26 = 53.64", "0.632", "0.0026")
def test_the_numbers_that_show_the_two_rules():
    five, at, step = np.cov(np.array(FIVE, dtype=float).T), np.array([0.8, 0.6]), np.array([0.1, 0])
    assert [*five @ at, *five @ step, *five @ (at + step)] == pytest.approx([31.6, 36.3, 2.6, 1.8, 34.2, 38.1])
    assert [at @ five @ step, step @ five @ at, step @ five @ step] == pytest.approx([3.16, 3.16, 0.26])
    assert np.var(np.array(FIVE, dtype=float) @ (at + step), ddof=1) == pytest.approx(53.64)
    assert [2 * (step / 10) @ five @ at, (step / 10) @ five @ (step / 10)] == pytest.approx([0.632, 0.0026])


@claims("47.06 for all three vectors", r"lies between $\lambda_p$ and $\lambda_1$")
def test_the_rayleigh_quotient_ignores_length_and_lies_between_the_eigenvalues():
    quotient = u.dot(FIVE.T * FIVE / 4 * u) / u.dot(u)
    assert sp.simplify(quotient.subs({x: 4 * lam, y: 3 * lam})) == sp.Rational("47.06")
    assert sp.simplify(50 - quotient - 3 * (4 * x - 3 * y) ** 2 / (2 * u.dot(u))) == 0
    assert sp.simplify(quotient - sp.Rational(25, 2) - 3 * (3 * x + 4 * y) ** 2 / (2 * u.dot(u))) == 0


@claims("rows $(1, 2)$ and $(2, 1)$ sends $(1, -1)$ to $(-1, 1)$")
def test_a_symmetric_matrix_need_not_be_positive_semidefinite():
    assert sp.Matrix([[1, 2], [2, 1]]) * sp.Matrix([1, -1]) == sp.Matrix([-1, 1])


@claims("It would turn our $v_2$ into $(0.8, -0.6)$")
def test_the_lessons_sign_rule_is_the_packages():
    text, cell = text_of(__name__), {"np": np}
    exec(text[text.index("def with_sign_rule") : text.index("v1 = with_sign_rule")], cell)
    assert cell["with_sign_rule"](np.array([-0.8, 0.6])).tolist() == [0.8, -0.6]
    pair = pt.datasets.penguins(labels=False).dropna()[["body_mass_g", "bill_depth_mm"]]  # its entries tie in size
    for model in pt.fit(np.array(FIVE, dtype=float)), pt.fit(pair, standardize=True):
        for v in model.directions.T:
            assert cell["with_sign_rule"](-v) == pytest.approx(v)


@claims(
    r"(7 - \lambda)\big[(6 - \lambda)(5 - \lambda) - 4\big] - 4\,(5 - \lambda)",
    r"(7 - \lambda)(6 - \lambda)(5 - \lambda) - 8\,(6 - \lambda)",
    r"(6 - \lambda)(\lambda^2 - 12\lambda + 27)",
    r"(6 - \lambda)(\lambda - 9)(\lambda - 3)",
    "$(2, 2, 1)$ to $(18, 18, 9)$",
)
def test_three_variables_by_hand():
    three = sp.Matrix([[7, 2, 0], [2, 6, 2], [0, 2, 5]])
    shifted = three - lam * sp.eye(3)
    minors = [(6 - lam) * (5 - lam) - 4, 2 * (5 - lam), 4]
    assert [sp.expand(shifted.minor(0, q) - minors[q]) for q in range(3)] == [0, 0, 0]
    for line in (
        (7 - lam) * minors[0] - 4 * (5 - lam),
        (7 - lam) * (6 - lam) * (5 - lam) - 8 * (6 - lam),
        (6 - lam) * (lam**2 - 12 * lam + 27),
        (6 - lam) * (lam - 9) * (lam - 3),
    ):
        assert sp.expand(shifted.det() - line) == 0
    assert three * sp.Matrix([2, 2, 1]) == sp.Matrix([18, 18, 9])


def test_the_gradient_formula_fails_without_symmetry():
    M = sp.Matrix([[3, 2], [0, 1]])
    f = u.dot(M * u)
    assert sp.expand(f.diff(u)) == sp.Matrix([6 * x + 2 * y, 2 * x + 2 * y]) != 2 * M * u
    assert set(M.eigenvals()) == {3, 1} and float(f.subs({x: 0.8, y: 0.6})) == pytest.approx(3.24)
    assert pt.problem("eigen-quadratic-form-flaw").check(line="Line 1").correct
