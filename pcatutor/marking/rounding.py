"""How far honest rounding can move an answer.

A step's own function is run on `Rough` numbers, each of which holds every value that it could have on paper, where
any intermediate may be rounded to two or more decimals or to three or more significant figures.
"""

import math
import operator
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import lru_cache, partialmethod, total_ordering
from typing import Any

import numpy as np

MOST_VALUES = 8  # past this, a Rough keeps only its least and greatest values, and stands for all between them
TIE = 1e-9  # lets a tie round either way


def three_figure_decimals(x: float) -> int:
    """The decimal place of the third significant figure: 1 for 20.48, and −1 for 3584."""
    return 2 - math.floor(math.log10(abs(x) + TIE))


@lru_cache(maxsize=50_000)
def _roundings(x: float, decimals: int, figures: bool) -> frozenset[float]:
    fewest = min(decimals, three_figure_decimals(x)) if figures else decimals
    scales = (10.0**places for places in range(fewest, decimals + 3))
    rounded = {math.floor(x * scale + 0.5 + tie) / scale for scale in scales for tie in (-1e-6, 1e-6)}
    return frozenset(round(value, 9) for value in (x, *filter(None, rounded)))  # nobody rounds a number away


@total_ordering
class Rough:
    """One number on paper. It is rounded when it is used, and it is compared by its exact value."""

    def __init__(self, exact: float, values: Collection[float], decimals: int, dense: bool = False) -> None:
        self.exact, self.decimals = exact, decimals
        self.dense = dense or len(values) > MOST_VALUES
        self.values = (min(values), max(values)) if self.dense else values
        self.is_given = False
        self._used: Collection[float] = ()

    def as_used(self) -> Collection[float]:
        if not self._used:
            # A step that asks for more than two decimals wants them carried, and a given is copied as it is printed.
            figures = self.decimals <= 2 and not self.is_given
            used = frozenset().union(*[_roundings(value, self.decimals, figures) for value in self.values])
            self._used = (min(used), max(used)) if self.dense else used
        return self._used

    def near(self, value: float, tolerance: float) -> list[float]:
        """The values within `tolerance` of `value` or, if dense, the two ends of them."""
        if not self.dense:
            return [own for own in self.values if abs(own - value) <= tolerance]
        low, high = max(min(self.values), value - tolerance), min(max(self.values), value + tolerance)
        return [low, high] if low <= high else []

    def _apply(self, function: Callable[[float], float]) -> "Rough":
        return Rough(function(self.exact), {function(x) for x in self.as_used()}, self.decimals, self.dense)

    def _combine(self, other: Any, function: Callable[[float, float], float]) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        if not isinstance(other, Rough):
            return self._apply(lambda x: function(x, float(other)))
        theirs = other.as_used()
        values = {function(x, y) for x in self.as_used() for y in theirs}
        return Rough(function(self.exact, other.exact), values, self.decimals, self.dense or other.dense)

    __add__ = __radd__ = partialmethod(_combine, function=operator.add)
    __mul__ = __rmul__ = partialmethod(_combine, function=operator.mul)
    __sub__ = partialmethod(_combine, function=operator.sub)
    __rsub__ = partialmethod(_combine, function=lambda x, y: y - x)
    __truediv__ = partialmethod(_combine, function=operator.truediv)
    __rtruediv__ = partialmethod(_combine, function=lambda x, y: y / x)
    __pow__ = partialmethod(_combine, function=math.pow)
    __neg__ = partialmethod(_apply, operator.neg)
    __abs__ = partialmethod(_apply, abs)
    # NumPy's functions call methods of these names.
    sqrt = partialmethod(_apply, lambda x: math.sqrt(max(x, 0)))
    arctan = partialmethod(_apply, math.atan)

    def degrees(self) -> Any:
        return self * Rough(180 / math.pi, {180 / math.pi, 180 / 3.14}, self.decimals)

    def __eq__(self, other: object) -> bool:
        return bool(self.exact == getattr(other, "exact", other))

    def __lt__(self, other: Any) -> bool:
        return bool(self.exact < getattr(other, "exact", other))

    def __bool__(self) -> bool:
        return bool(self.exact)


def entries(value: Any) -> list[Any]:
    """A number, a Rough or an array of either, as a flat list."""
    return list(value.ravel().tolist()) if isinstance(value, np.ndarray | np.generic) else [value]


def shaped_like(template: Any, items: Sequence[Any]) -> Any:
    return np.array(items, dtype=object).reshape(np.shape(template))[()]


def is_numeric(value: Any) -> bool:
    return isinstance(value, int | float | np.ndarray | np.number) and np.asarray(value).dtype.kind in "iuf"


@lru_cache(maxsize=1_000)
def _as_multiples(x: float, decimals: int) -> set[float]:
    """x and, if it is a simple fraction, what comes of rounding its unit first: 2/3 as 2 × 0.33."""
    fraction = Fraction(x).limit_denominator(9)
    if abs(fraction - x) > TIE or abs(round(x, 4) - x) < TIE:
        return {x}
    return {x, *(fraction.numerator * round(1 / fraction.denominator, places) for places in (decimals, decimals + 1))}


def given(value: Any, decimals: int) -> Any:
    """Stated numbers as Roughs."""
    roughs = [Rough(x, _as_multiples(x, decimals), decimals) for x in entries(value)]
    for rough in roughs:
        rough.is_given = True
    return shaped_like(value, roughs)


def _one_at_a_time(function: Callable[..., Any], roughs: Sequence[Any], exact: Sequence[Any], decimals: int) -> Any:
    """Move each input to each of its extremes alone, and add up the effects."""
    result = np.asarray(function(*exact), dtype=float)
    low, high = result.copy(), result.copy()
    for place, argument in enumerate(roughs):
        for index, rough in enumerate(entries(argument)):
            if not isinstance(rough, Rough) or len(used := rough.as_used()) == 1:
                continue
            effects = [0 * result]
            for extreme in min(used), max(used):
                moved = np.array(exact[place], dtype=float)
                moved.flat[index] = extreme
                effects.append(function(*exact[:place], moved[()], *exact[place + 1 :]) - result)
            low, high = low + np.min(effects, axis=0), high + np.max(effects, axis=0)
    ends = zip(entries(result), entries(low), entries(high), strict=True)
    return shaped_like(result, [Rough(x, (a, b), decimals, dense=True) for x, a, b in ends])


def on_paper(function: Callable[..., Any], roughs: Sequence[Any], exact: Sequence[Any], decimals: int) -> Any:
    """What `function` can give when it is worked by hand. `roughs` and `exact` are its arguments in both forms."""
    try:
        return function(*roughs)
    except (TypeError, AttributeError, IndexError):  # it uses something, such as eigh, that takes only floats
        return _one_at_a_time(function, roughs, exact, decimals)
