import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pcatutor as pt
from pcatutor.marking.arithmetic import Unreadable, read_number
from pcatutor.marking.forms import Numbers

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "2.2": 2.2, "2,2": 2.2, "11/5": 2.2, "−2.2": -2.2, ".4": 0.4, "4e-1": 0.4, "4E-1": 0.4, " +2. ": 2,
        "3*0.8+4*0.6": 4.8, "3×0,8 + 4·0,6": 4.8, "3(0.8) + (4)(0.6)": 4.8, "2.2^2": 4.84, "2.2²": 4.84, "-2^2": -4,
        "1/sqrt(2)": math.sqrt(0.5), "1/√2": math.sqrt(0.5), "2√4": 4, "0,240": 0.24, "1.234": 1.234, "05": 5,
        "1.05": 1.05, "100": 100, "80%": 0.8, "1234,567": 1234.567, "1e-05": 1e-5,
    }.items(),
)  # fmt: skip
def test_numbers_as_people_type_them(text, value):
    assert read_number(text) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "words"),
    {
        "1,234": "could mean 1.234 or 1234", "nan": "not a number", "inf": "not a number", "9**9**9": "too large",
        "1e999": "too large", "1/0": "divides by zero", "sqrt(-1)": "no real value", "(-8)^0.5": "no real value",
        "lorem ipsum " * 9000: "characters long", "abs(1)": "not a number", "1 2": "not a number", "2j": "not a number",
        "1_0": "not a number", "1.234,5": "not a number", "(" * 199: "not a number", "...": "not a number",
        "1//2": "not a number", "sqrt()": "not a number", "\0": "not a number",
    }.items(),
    ids=lambda text: repr(text[:20]),
)  # fmt: skip
def test_what_is_not_a_number_gets_a_reason_and_is_no_wrong_try(text, words):
    result = pt.problem("practice-2").check(score=text)
    assert (result.steps["score"].status, result.wrong) == ("unreadable", False)
    assert words in result.steps["score"].message and len(result.steps["score"].message) < 200


@pytest.mark.parametrize(
    "text",
    ["2.2, 0.4", "2.2,0.4", "(2.2, 0.4)", "[2.2, 0.4]", "2,2; 0,4", "(2,2; 0,4)", "2,2, 0,4", "(11/5), (2/5)",
     "(2.2,0.4)", "(1+1.2, sqrt(0.16))", ("2,2", "0,4"), (2.2, 0.4)],
)  # fmt: skip
def test_vectors_as_people_type_them(text):
    assert pt.problem("practice-1").check(scores=text).steps["scores"].status == "correct"


@pytest.mark.parametrize("text", ["2.2", "2.2, 0.4, 1", "2,2,0,4", ("2.2", ""), 2.2, (float("nan"), 1), "2.2 0.4"])
def test_a_wrong_count_is_unreadable(text):
    assert pt.problem("practice-1").check(scores=text).steps["scores"].status == "unreadable"


@pytest.mark.parametrize("text", ["1, 2; 3, 4", "[[1, 2], [3, 4]]", "1,2;3,4", "1, 2, 3, 4", "((1, 2), (3, 4))"])
def test_matrices_are_read_by_rows(text):
    assert Numbers("S", 2).read(text, [[0, 0], [0, 0]]).tolist() == [[1, 2], [3, 4]]


@seeded
@given(st.floats(-1e12, 1e12))
def test_any_printed_float_is_read_back(value):
    assert read_number(repr(value)) == value


@seeded
@given(st.text("0123456789+-*/^().,; e%√sqrt[]", max_size=30) | st.text(max_size=30))
def test_any_text_gives_a_finite_number_or_a_message(text):
    try:
        assert math.isfinite(read_number(text))
    except Unreadable as refusal:
        assert str(refusal)
    assert pt.problem("practice-1").check(scores=text).steps["scores"].status in ("blank", "unreadable", "wrong")
