"""Random expressions, written in many styles, against their value in SymPy."""

import random
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import pcatutor as pt
from pcatutor.marking.typed import Unreadable, read

seeded = settings(derandomize=True, max_examples=500, deadline=None, database=None)
SUM, PRODUCT, POWER, ATOM = range(4)
SUPERSCRIPTS = str.maketrans("-123", "⁻¹²³")


@dataclass
class Written:
    text: str
    value: object
    binding: int = ATOM


class Writer:
    """One person's way of writing, with no more brackets than a mathematician needs."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        pick = self.pick = self.dice.choice
        self.point, self.minus, self.space = pick("..,"), pick("-−–"), pick(["", " ", "\xa0"])
        self.times, self.over = pick(["*", "×", " x ", " ⋅ ", r"\times "]), pick("//÷")
        self.between = pick(["; ", ";", ", "] if self.point == "," else [", ", ",", "; "])
        self.brackets = pick(["({})", "[{}]", r"\left({}\right)", "（{}）"])

    def bound(self, part, binding):
        return part.text if part.binding >= binding else f"({part.text})"

    def number(self):
        digits, places = self.dice.randint(1, 99), self.pick([0, 0, 1, 2])
        text = f"{digits / 10**places:.{places}f}".replace(".", self.point)
        return self.pick(
            [Written(text, sympy.Rational(digits, 10**places))] * 6
            + [Written("¾", sympy.Rational(3, 4)), Written(f"{digits}e-1", sympy.Rational(digits, 10))]
        )

    def scalar(self, depth):
        if depth == 0:
            return self.number()
        a = self.scalar(depth - 1)
        if (choice := self.dice.random()) < 0.15 and a.value > 0:
            return Written(self.pick(["sqrt({})", "√({})", r"\sqrt{{{}}}"]).format(a.text), sympy.sqrt(a.value), POWER)
        if choice < 0.3 and a.value != 0:
            power = self.pick(["2", "3", "-1"])
            raised = self.pick([f"^{power}", f"**{power}", power.translate(SUPERSCRIPTS), f"^{{{power}}}"])
            return Written(self.bound(a, ATOM) + raised, a.value ** int(power), POWER)
        return self.combined(a, self.scalar(depth - 1), self.scalar(depth - 1))

    def combined(self, a, alike, factor):
        """`a` with another of its shape, or with a number."""
        space, operation = self.space, self.pick(["+", "-", "negative", "*", "beside", "/", "frac"])
        if operation in "+-":
            sign = "+" if operation == "+" else self.minus
            value = a.value + alike.value if operation == "+" else a.value - alike.value
            return Written(f"{a.text}{space}{sign}{space}{self.bound(alike, PRODUCT)}", value, SUM)
        if operation == "negative" or factor.value == 0:
            return Written(self.minus + self.bound(a, PRODUCT), -a.value, SUM)
        if operation == "*":
            text = f"{self.bound(factor, PRODUCT)}{self.times}{self.bound(a, POWER)}"
            return Written(text, factor.value * a.value, PRODUCT)
        if operation == "beside":  # 1/5(3, 4) is clear, and 1/5(3) is not
            left = self.bound(factor, PRODUCT if isinstance(a.value, sympy.MatrixBase) else POWER)
            right = a.text if a.binding == ATOM and isinstance(a.value, sympy.MatrixBase) else f"({a.text})"
            return Written(f"{left}{space}{right}", factor.value * a.value, PRODUCT)
        if operation == "frac":
            return Written(rf"(\frac{{{a.text}}}{{{factor.text}}})", a.value / factor.value)
        text = f"{self.bound(a, PRODUCT)}{self.over}{self.bound(factor, POWER)}"
        return Written(text, a.value / factor.value, PRODUCT)

    def array(self, shape, depth):
        if depth:
            return self.combined(self.array(shape, depth - 1), self.array(shape, 0), self.scalar(depth - 1))
        parts = [self.array(shape[1:], 0) if shape[1:] else self.scalar(self.pick([0, 0, 1])) for _ in range(shape[0])]
        value = sympy.Matrix([part.value.T for part in parts] if shape[1:] else [part.value for part in parts])
        return Written(self.brackets.format(self.between.join(part.text for part in parts)), value)


@pytest.mark.parametrize("shape", [(), (2,), (3,), (2, 2)], ids=str)
def test_a_random_expression_is_read_as_sympy_reads_it_or_not_at_all(shape):
    refused = []
    for seed in range(1000):
        writer = Writer(seed)
        written = writer.array(shape, seed % 3) if shape else writer.scalar(1 + seed % 3)
        try:
            value = read(written.text, shape)
        except Unreadable:
            refused.append(written.text)
            continue
        expected = np.array(written.value.evalf(20), dtype=float).reshape(shape)
        assert value == pytest.approx(expected, rel=1e-9, abs=1e-9), written.text
    assert len(refused) < 20, refused


@pytest.mark.parametrize("shape", [(2,), (3,), (2, 2), (3, 3)], ids=str)
@pytest.mark.parametrize("show", [str, repr, lambda array: str(array.tolist())], ids=["print", "repr", "list"])
def test_whatever_numpy_prints_is_read_back(shape, show):
    dice = np.random.default_rng(0)
    for scale in (1e-6, 1, 10, 1e4) * 25:
        array = (scale * dice.normal(size=shape)).round(dice.choice([0, 2, 12]))
        assert read(show(array), shape) == pytest.approx(array, rel=1e-7, abs=1e-8)


@seeded
@given(st.floats(-1e12, 1e12))
def test_any_printed_float_is_read_back(value):
    assert read(repr(value)) == value


@seeded
@given(st.text("0123456789+-*/^().,; e%√sqrt[]x=²½·", max_size=30) | st.text(max_size=30))
def test_any_text_gives_finite_numbers_or_a_message(text):
    for shape, units in [((), ()), ((2,), ("%",)), ((2,), ("%", "g")), ((2, 2), ())]:
        with suppress(Unreadable):
            value = read(text, shape, units)
            assert np.shape(value) == shape and np.isfinite(value).all()
    assert pt.problem("practice-1").check(scores=text).steps["scores"].status in ("blank", "unreadable", "wrong")
