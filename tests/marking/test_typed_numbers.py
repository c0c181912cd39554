"""Answers as people type them: each is read as a mathematician would read it, or is refused."""

import math

import numpy as np
import pytest

import pcatutor as pt
from pcatutor.marking.typed import Unreadable, read


def each(cases):
    return pytest.mark.parametrize(("text", "expected"), cases.items(), ids=[repr(text[:24]) for text in cases])


@each(
    {
        "2.2": 2.2, "2,2": 2.2, "11/5": 2.2, "−2.2": -2.2, ".4": 0.4, "4e-1": 0.4, "4E-1": 0.4, " +2. ": 2,
        "3*0.8+4*0.6": 4.8, "3×0,8 + 4·0,6": 4.8, "3(0.8) + (4)(0.6)": 4.8, "2.2^2": 4.84, "2.2²": 4.84, "-2^2": -4,
        "1/sqrt(2)": math.sqrt(0.5), "1/√2": math.sqrt(0.5), "2√4": 4, "0,240": 0.24, "1.234": 1.234, "05": 5,
        "100": 100, "80%": 0.8, "1234,567": 1234.567, "1e-05": 1e-5, "\u200b0.4\ufeff": 0.4, "\u202a-3\u202c": -3,
        "4x10^-1": 0.4, "4 × 10⁻¹": 0.4, "4·10^-1": 0.4, "3 x -2": -6, "½": 0.5, "-1½": -1.5, "1⁄4": 0.25, "2²": 4,
        "2²³": 2**23, "２．２": 2.2, "٢٫٥": 2.5, "\u20112": -2, "x = 2.2": 2.2, "t₁ ≈ 2.2.": 2.2, "‖e‖² = 4": 4,
        "t = z·w = 11/5 = 2.2": 2.2, "1/3 = 0.33": 0.33, "np.float64(0.4)": 0.4, "[0.4]": 0.4, "np.sqrt(2.25)": 1.5,
        r"$\frac{11}{5}$": 2.2, r"\tfrac12\sqrt{16}": 2, "(3, 4)·(0.8, 0.6)": 4.8, "3 -1": 2, "2^3^2": 512,
        "1/4(32)": 8, "1/3[(-9)(-2) + 3]": 7,
    }
)  # fmt: skip
def test_numbers(text, expected):
    assert read(text) == pytest.approx(expected)


@each(
    {
        "1,234": "could mean 1.234 or 1234", "0·4": "could mean 0.4 or 0*4", "1/2√2": "brackets", "6/2(3)": "brackets",
        "1/2%": "brackets", "0.(6)": "recurring", "1/(13)(5)": "brackets",
        "(3,4)·(1,2)": "two ways", "2 + 3 = 6": "not equal", "±3": "Choose one", "nan": "not a number",
        "9**9**9": "too large", "1e999": "too large", "1/0": "divides by zero", "sqrt(-1)": "no real value",
        "(-8)^0.5": "no real value", "lorem ipsum " * 9000: "characters long", "1 2": "has 2 numbers",
        "[0.6 -0.8]": "has 2 numbers", "1 1/2": "has 2 numbers", "1.234,5": "needs one number",
    }
    | dict.fromkeys(
        ["inf",
         "abs(1)", "2j", "1_0", "(" * 199, "-" * 199, "...", "0.66...", "1//2", "sqrt()", "\0", "2x = 4",
         "x + 1 = 3", "x <= 3", "x != 3", "<0.05", "2x-1", "2₁", "0.5½", r"\sqrt[3]{8}", r"2\frac12", "(1]", "1.2.3",
         "2.4 cm", "2 or 3"],
        "not a number",
    )
)  # fmt: skip
def test_what_is_not_one_number_gets_a_reason_and_is_no_wrong_try(text, expected):
    result = pt.problem("practice-2").check(score=text)
    assert (result.steps["score"].status, result.wrong) == ("unreadable", False)
    assert expected in result.steps["score"].message and len(result.steps["score"].message) < 200


@pytest.mark.parametrize(
    "text",
    ["0.6, 0.8", "0.6,0.8", "(0.6, 0.8)", "[0.6, 0.8]", "0,6; 0,8", "(0,6; 0,8)", "0,6, 0,8", "(3/5), (4/5)",
     "(3, 4)/5", "(3,4)/5", "1/5(3, 4)", "1/5*(3, 4)",
     "⅕(3, 4)", "-(0.6, 0.8)", "-1/5 [3 4]", "0.2 × (3; 4)", "[0.6 0.8]",
     "[-0.6 -0.8]", "0,6 0,8", "array([0.6, 0.8])",
     "(np.float64(0.6), np.float64(0.8))",
     "[[0.6]\n [0.8]]",
     "⟨0.6, 0.8⟩", "x̂₁ = 0.6, x̂₂ = 0.8",
     "(0.6, 0.8)ᵀ", "v₁ = (3, 4)/√25", "w1 = 0.6, w2 = 0.8", "0.6 and 0.8", "(1, 1) - (0.4, 0.2)", "c(0.6, 0.8)",
     r"\tfrac15 {(3, 4)}", r"\begin{pmatrix} 0.6 \\ 0.8 \end{pmatrix}", ("0,6", "4/5"), ("(3, 4)/5", ""), (0.6, 0.8)],
    ids=str,
)  # fmt: skip
def test_a_direction(text):
    assert pt.problem("eigen-two-by-two", seed=1).check(direction=text).steps["direction"].status == "correct"


def test_a_divisor_reaches_every_entry():
    verdict = pt.problem("practice-3").check(standardized="(0.24, 3.2)/10").steps["standardized"]
    assert (verdict.status, verdict.reading) == ("wrong", "(0.024, 0.32)")


@pytest.mark.parametrize(
    "text",
    ["2.2", "2.2, 0.4, 1", "2,2,0,4", ("2.2", ""), ("2,2", ""), 2.2, (float("nan"), 1), "(2, 4) + 1", "5/(3, 4)",
     "(3, 4)^2", "y = 1, x = 2",
     "t2 = 0.4, t1 = 2.2", "1,5 -2", "0,05", "(1, 2)(3, 4)", "(2, 5)*(1, 2)", "±(3, 4)/5", "1, (2, 3)", "1,,2"],
    ids=str,
)  # fmt: skip
def test_what_is_not_two_numbers_is_unreadable(text):
    assert pt.problem("practice-1").check(scores=text).steps["scores"].status == "unreadable"


@pytest.mark.parametrize("text", ["1,5, 2", "47, 88, 3,580"])
def test_a_decimal_comma_never_makes_up_a_missing_entry(text):
    with pytest.raises(Unreadable):
        read(text, (3,))


@pytest.mark.parametrize(
    "text",
    ["1, 2; 3, 4", "[[1, 2], [3, 4]]", "[[1,2], [3,4]]", "1,2;3,4", "1, 2, 3, 4", "((1, 2), (3, 4))", "[1 2; 3 4]",
     "[[1. 2.]\n [3. 4.]]", "1/2(2, 4; 6, 8)", "-[[-2, -4], [-6, -8]]/2", "(1, 3; 2, 4)^T", "(1, 2); (3, 4)",
     r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"],
)  # fmt: skip
def test_matrices_are_read_by_rows(text):
    assert read(text, (2, 2)).tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("text", ["1/2 [14 -4] [-4 56]", "[14 -4][-4 56]/2", "[1/2 [14 -4] [-4 56]]"])
def test_a_factor_never_reaches_only_one_printed_row(text):
    with pytest.raises(Unreadable):
        read(text, (2, 2))


def test_a_matrix_of_another_shape_is_not_bent_to_fit():
    with pytest.raises(Unreadable, match="2 rows of 3"):
        read("1, 2; 3, 4; 5, 6", (2, 3))


@pytest.mark.parametrize("shares", ["72%, 18%", "72, 18", "(72, 18) %", "72 per cent and 18 percent", ("72%", "18")])
@pytest.mark.parametrize("lost", ["10%", "10", "100% - 72% - 18%", "1 - 0.9 = 10%", "5/50*100%"])
def test_a_step_in_per_cent_takes_the_sign_or_not(shares, lost):
    assert pt.problem("components-shares").check(shares=shares, lost=lost).correct


@pytest.mark.parametrize("text", ["1 - 90%", "100 - 90%"])
def test_a_per_cent_sign_on_only_some_terms_is_unclear(text):
    assert pt.problem("components-shares").check(lost=text).steps["lost"].status == "unreadable"


@pytest.mark.parametrize(
    ("text", "units", "expected"),
    [
        ("90.48 cm", ("cm",), 90.48),
        ("9cm²", ("cm²",), 9),
        ("9 cm^2", ("cm²",), 9),
        ("29 degrees", ("°",), 29),
        ("60 mm·g", ("mm × g",), 60),
        ("20.48 cm, 41.6 grams", ("cm", "g"), (20.48, 41.6)),
        ("20,48 cm; 41,6 g", ("cm", "g"), (20.48, 41.6)),
        ("(6, 12) minutes", ("min",), (6, 12)),
        ("34.5%, 87 mg/kg", ("%", "mg/kg"), (34.5, 87)),
        ("90 mm", ("cm",), None),
        ("9 cm²", ("cm",), None),
        ("20.48 g, 41.6 cm", ("cm", "g"), None),
        ("(20.48, 41.6) cm", ("cm", "g"), None),
    ],
)
def test_only_the_steps_own_units_are_read(text, units, expected):
    if expected is None:
        with pytest.raises(Unreadable, match="step is in|units are"):
            read(text, (len(units),) if len(units) > 1 else (), units)
    else:
        assert read(text, np.shape(expected), units) == pytest.approx(expected)


@pytest.mark.parametrize("text", ["c", "C", "(c)", "c)", "c.", "\u200bc", "Line 3", "(c) Line 3", "c: line 3"])
def test_an_option(text):
    assert pt.problem("eigen-flaw").check(line=text).correct


@pytest.mark.parametrize("text", ["3", "c or d", "(c) Line 4", "z"])
def test_what_is_not_one_option_is_unreadable(text):
    assert pt.problem("eigen-flaw").check(line=text).steps["line"].status == "unreadable"
