"""Answers that show no method: next to nothing, one number throughout, or something that was there to copy."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from pcatutor.marking.rounding import TIE, entries

_ALL_BUT = 0.01 + TIE
_NUDGE = 0.1 + TIE
_EVEN_NUDGE = 0.5 + TIE  # the same amount added to every entry


def same(a: Any, b: Any) -> bool:
    return np.shape(a) == np.shape(b) and bool(np.abs(np.subtract(a, b)).max() < TIE)


def is_trivial(value: Any) -> bool:
    """With only 0 and ±1 to work on, wrong methods give the same result as the right one."""
    return all(min(abs(x), abs(abs(x) - 1)) <= _ALL_BUT for x in entries(value))


def _is_nudged(value: Any, source: Any, right: Any) -> bool:
    """Whether `value` is `source` moved a little, where the right answer is much further from it."""
    moved = value - source
    margin = _EVEN_NUDGE if np.ptp(moved) < TIE else _NUDGE
    return bool(np.abs(moved).max() <= max(_ALL_BUT, min(margin, np.abs(right - source).max() / 4)))


def is_copy(value: Any, right: Any, sources: Iterable[Any]) -> bool:
    """Whether `value` could be written without working: it is trivial or constant, or all but one of `sources`."""
    if is_trivial(value):
        return True
    if np.size(value) == 1:  # one number is near some other too often for nearness to mean anything
        return any(np.abs(value - source).max() <= _ALL_BUT for source in sources)
    if np.ptp(value) < TIE and np.ptp(right) > TIE:
        return True
    arrays = [np.asarray(source) for source in sources]
    arrays += [line for array in arrays if array.ndim == 2 for line in (*array, *array.T)]
    return any(array.shape == value.shape and _is_nudged(value, array, right) for array in arrays)
