"""A typed answer as a whole: its name, its working, its unit, and the one reading that fits the step."""

import math
import re
from contextlib import suppress
from typing import Any

import numpy as np

from pcatutor.marking.typed.errors import Malformed, Unreadable, quoted
from pcatutor.marking.typed.grammar import Dialect, evaluate
from pcatutor.marking.typed.spelling import respelled

Shape = tuple[int, ...]

LONGEST = 200  # characters for each number
_DECIMAL = r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?"
_LITERAL = re.compile(rf"\s*{_DECIMAL}(?:, {_DECIMAL})*\s*")  # nearly every answer, and needs no parser
_NAME = re.compile(r"(?!.*(?:[-+*/]|frac\{) ?\d)[(|‖∇\\]*[^\W\d][\w ()|‖^·*/+\-'\\{}\u0300-\u036f]{0,40}")
_ENTRY_NAME = re.compile(r"(^|[,;(] ?)[^\W\d_]+[\u0300-\u036f]?_?(\d) ?= ?")


def is_literal(text: str) -> bool:
    return bool(_LITERAL.fullmatch(text))


def _shaped(value: Any, shape: Shape) -> Any:
    """The value in the step's shape; None if it has another. A matrix may be listed flat, row by row."""
    sides = tuple(side for side in shape if side != 1)
    if np.shape(value) not in (sides, (math.prod(shape),)):
        return None
    return np.reshape(value, shape)[()]


def _in_per_cent(text: str, dialect: Dialect, units: tuple[str, ...]) -> Any:
    """Where the step is in per cent, 72% and 72 are one answer."""
    as_fraction, as_unit = evaluate(text, dialect, units), evaluate(text, dialect, units, per_cent=1)
    if len(units) not in (1, np.size(as_unit)):
        return as_unit
    wanted = np.reshape(np.resize(np.array(units) == "%", np.size(as_unit)), np.shape(as_unit))
    agree = np.isclose(as_unit, 100 * as_fraction) | np.isclose(as_unit, as_fraction)
    if (wanted & ~agree).any():
        raise Unreadable("is unclear: only some of its terms have a % sign. Put it on all of them, or on none.")
    return np.where(wanted, as_unit, as_fraction)


def _wanted(shape: Shape) -> str:
    if len(shape) == 2:
        return f"{shape[0]} rows of {shape[1]} numbers, with ; between the rows"
    return f"{shape[0]} numbers with a comma and a space between them" if shape else "one number"


def _one_reading(text: str, shape: Shape, units: tuple[str, ...]) -> Any:
    """Read the text in every dialect. Exactly one value of the right shape must come out."""
    commas = (True, False) if re.search(r"\d,\d", text) else (False,)
    spaces = (False, True) if " " in text else (False,)
    value_of = _in_per_cent if "%" in text and "%" in units else evaluate
    values, refusals = [], []
    for dialect in (Dialect(comma, space) for comma in commas for space in spaces):
        try:
            values.append(value_of(text, dialect, units))
        except Malformed:
            continue
        except Unreadable as refusal:
            refusals.append(refusal)
    fitting = [shaped for value in values if (shaped := _shaped(value, shape)) is not None]
    if any(not np.array_equal(other, fitting[0]) for other in fitting[1:]):
        raise Unreadable("can be read in two ways. Use a point for decimals, and a comma and a space between numbers.")
    if fitting:
        return fitting[0]
    if refusals:
        raise refusals[0]
    if values:
        count = np.size(values[0])
        raise Unreadable(f"has {count} number{'s' if count > 1 else ''}, and this step needs {_wanted(shape)}.")
    raise Malformed


def _without_entry_names(text: str) -> str:
    """t1 = 2.2, t2 = 0.4 as 2.2, 0.4. Names in any other order stay, and are refused."""
    numbers = [int(found[2]) for found in _ENTRY_NAME.finditer(text)]
    if len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)):
        return _ENTRY_NAME.sub(r"\1", text)
    return text


def _last_side(text: str, shape: Shape, units: tuple[str, ...], slack: float) -> Any:
    """The end of a line such as t = 11/5 = 2.2. Each side before it must be a name, or agree with it."""
    *sides, last = (side.strip() for side in _without_entry_names(text).split("="))
    if any(re.search(r"[,;] ?[^\W\d]\S*$", side) for side in sides):
        raise Unreadable("has names whose order is not plain. Type only the numbers, in order.")
    value = _one_reading(last, shape, units)
    for side in sides:
        if not side or _NAME.fullmatch(side):
            continue
        worked = _one_reading(side, shape, units)
        scales = (1, 100) if "%" in units else (1,)  # 36/50 = 72%
        if not any(np.abs(scale * worked - value).max() <= slack for scale in scales):
            raise Unreadable("has two sides that are not equal. Keep the one that you mean.")
    return value


def read(text: str, shape: Shape = (), units: tuple[str, ...] = (), decimals: int = 2) -> Any:
    """A number or an array of the given shape.

    `units` holds one unit for all the entries, or one for each. Raises `Unreadable` for any text that has no
    reading of that shape, or more than one.
    """
    if len(text) > LONGEST * math.prod(shape):
        raise Unreadable(f"That is {len(text):,} characters long. Type {_wanted(shape)}, or a short calculation.")
    if is_literal(text) and (value := _shaped([float(part) for part in text.split(",")], shape)) is not None:
        return value
    try:
        with suppress(Malformed):
            source = re.sub(r"(?<![.,;]) ?[.,;]$", "", respelled(text))  # the end of a sentence
            if "±" in source or "+/-" in source:
                raise Unreadable("has two signs. Choose one, and keep to it in the later steps.")
            return _last_side(source, shape, units, 10.0**-decimals)
        example = "a list of numbers. Type one such as 1.5, -2 or (3, 4)/5."
        if not shape:
            example = "a number. Type one such as -2.2, or arithmetic such as 3*0.8 + 1/sqrt(2)."
        unit = f" This step is in {' and '.join(dict.fromkeys(units))}." if units else ""
        raise Unreadable(f"is not {example}{unit}")
    except Unreadable as refusal:
        raise Unreadable(f"{quoted(text)} {refusal}") from None
