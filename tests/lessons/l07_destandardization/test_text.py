"""Lesson 7's derivations in SymPy, and the numbers that its prose quotes."""

import numpy as np
import pytest
import sympy as sp

import pcatutor as pt
from pcalessons.l07_destandardization import figures
from tests.lessons.claims import claims

ORCHARD = pt.PCA.from_directions([[0.6, -0.8], [0.8, 0.6]], mean=(50, 100), scale=(10, 20))


@claims("= s_r e_r", "1006.72")
def test_the_error_is_stretched_and_only_the_standardized_one_matches_the_omitted_score():
    angle, (s1, s2) = sp.Symbol("angle", real=True), sp.symbols("s1 s2", positive=True)
    x, mean, stretch = sp.Matrix(sp.symbols("x:2")), sp.Matrix(sp.symbols("m:2")), sp.diag(s1, s2)
    v1, v2 = sp.Matrix([sp.cos(angle), sp.sin(angle)]), sp.Matrix([-sp.sin(angle), sp.cos(angle)])
    z = stretch.inv() * (x - mean)
    e = z - z.dot(v1) * v1
    miss = x - (mean + stretch * z.dot(v1) * v1)
    assert sp.expand(miss - stretch * e) == sp.zeros(2, 1)
    assert sp.trigsimp(sp.expand(e.dot(e) - z.dot(v2) ** 2)) == 0
    example_c = dict(zip([*x, *mean, s1, s2, angle], [70, 80, 50, 100, 10, 20, sp.atan2(4, 3)], strict=True))
    assert miss.dot(miss).subs(example_c) == sp.Rational("1006.72")


@pytest.mark.parametrize(
    ("switch", "answer", "standardized"),
    [
        ("no_rescaling", (50.24, 100.32), (0.024, 0.016)),
        ("shared", (52.4, 103.2), (0.24, 0.16)),
        ("shift_first", (502.4, 2006.4), (45.24, 95.32)),
        ("no_means", (2.4, 6.4), (-4.76, -4.68)),
        ("twice", (102.4, 206.4), (5.24, 5.32)),
    ],
)
def test_the_table_of_wrong_routes_agrees_with_the_figure(switch, answer, standardized):
    figure = figures.routes_back()
    for name, value in {"girth": 70, "crop": 80, switch: True}.items():
        figure.set({name: value})
    assert "x̂ = (52.4, 106.4)" in figure.scene.description
    assert "gives ({:.2f}, {:.2f})".format(*answer) in figure.scene.description
    assert (answer - ORCHARD.mean) / ORCHARD.scale == pytest.approx(standardized)


def test_what_is_said_of_the_first_penguin():
    assert pt.datasets.penguins().loc[0, ["species", "island", "sex"]].tolist() == ["Adelie", "Torgersen", "male"]
    X = pt.datasets.penguins(labels=False).dropna().to_numpy()
    model = pt.fit(X, standardize=True)
    two, three = (model.residuals(X[0], k, "original") for k in (2, 3))
    assert np.abs(two[:2]).max() < 0.5 and two[2:].round().tolist() == [-5, 354]
    assert abs(three[1]) > abs(two[1]) + 0.1
    assert "k = 2: 39.5 mm, 18.7 mm, 186.0 mm, 3396 g" in figures.penguin_rebuilt().scene.description


def test_bird_0s_bill_depth_with_three_components():
    figure = figures.penguin_rebuilt()
    figure.set({"k": 3})
    assert "k = 3: 38.7 mm, 18.9 mm" in figure.scene.description


def test_a_variable_can_lose_everything_while_three_quarters_of_the_total_is_kept():
    length, mass = np.array([1, 1, -1, -1, 0]), 500 + 60 * np.array([1, -1, 1, -1, 0])
    X = np.column_stack([30 + length, 8 + 2 * length, 20 + 3 * length, mass])
    model = pt.fit(X, standardize=True)
    assert model.explained_ratio[0] == pytest.approx(0.75) and model.scale[3] == pytest.approx(60)
    assert model.residuals(X, 1, "original")[:, 3].std(ddof=1) == pytest.approx(60)
    assert pt.problem("destandardization-grams-flaw").check(line="Line 1").correct
