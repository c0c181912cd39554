"""Steps that are answered with a number, a vector or a matrix."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from pcatutor.marking import typed
from pcatutor.marking.kinds import Kind, is_blank
from pcatutor.marking.rounding import TIE, entries, three_figure_decimals
from pcatutor.marking.templates import format_text, number
from pcatutor.marking.typed import Unreadable
from pcatutor.marking.verdicts import Verdict

if TYPE_CHECKING:
    from pcatutor.marking.sheet import Sheet
    from pcatutor.marking.steps import Step

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@cache
def entry_names(symbol: str, shape: tuple[int, ...]) -> Sequence[str]:
    """t₁, t₂ for a vector; S₁₁, S₁₂, … for a matrix; the bare symbol for one number."""
    comma = "," if shape and symbol[-1] in "₀₁₂₃₄₅₆₇₈₉" else ""
    places = ("".join(str(i + 1) for i in index) for index in np.ndindex(shape))
    return [symbol + comma + place.translate(_SUBSCRIPTS) for place in places]


@dataclass(frozen=True)
class Numbers(Kind):
    symbol: str
    decimals: int
    units: tuple[str, ...] = ()

    name = "hand"

    @property
    def precision(self) -> str:
        return {0: "a whole number", 1: "1 decimal"}.get(self.decimals, f"{self.decimals} decimals")

    @property
    def caution(self) -> str:
        return "" if self.decimals == 2 else self.precision

    @cached_property
    def tolerance(self) -> float:
        """Half a unit in the last decimal."""
        return 0.5 * 10.0**-self.decimals + TIE

    def slack(self, entry: float) -> float:
        """The tolerance, widened for an entry that looks rounded twice, or to three significant figures."""
        places = three_figure_decimals(entry)
        if places < self.decimals <= 2 and abs(round(entry, places) - entry) < TIE:
            return 0.5 * 10.0**-places + TIE
        if abs(round(entry, self.decimals) - entry) < TIE:  # 0.8451 to 0.845, and that to 0.84
            return 1.1 * self.tolerance
        return self.tolerance

    def matcher(self, value: Any, loosely: bool = False) -> Callable[[Any], bool]:
        """A test of whether a candidate is what was typed."""
        # In plain floats, because NumPy's overhead on a few numbers would be most of a check's time.
        limits = [(x, self.slack(x) if loosely else self.tolerance) for x in entries(value)]

        def matches(candidate: Any) -> bool:
            if candidate is None or (candidate := np.asarray(candidate)).shape != value.shape:
                return False
            return all(abs(x - y) <= limit for (x, limit), y in zip(limits, candidate.flat, strict=True))

        return matches

    def judge(self, step: "Step", answer: Any, sheet: "Sheet") -> Verdict:
        shape = np.shape(sheet.right[step.name])
        texts = [answer] if isinstance(answer, str) else entries(np.asarray(answer, dtype=object))
        texts = ["" if is_blank(text) else str(text) for text in texts]
        try:
            value = self._read_boxes(texts, shape) if len(texts) > 1 else self._read(texts[0], shape)
        except Unreadable as refusal:
            return Verdict("unreadable", str(refusal))
        reading = format_text(value, max(self.decimals, 4))
        return replace(sheet.judge(step, self, value), reading=reading, literal=all(map(typed.is_literal, texts)))

    def _read(self, text: str, shape: tuple[int, ...]) -> Any:
        return typed.read(text, shape, self.units, self.decimals)

    def _read_boxes(self, texts: list[str], shape: tuple[int, ...]) -> Any:
        names = entry_names(self.symbol, shape)
        if len(texts) != len(names):
            raise Unreadable(f"There are {len(texts)} numbers, and this step needs {len(names)}.")
        units = np.resize(self.units or "", len(names)).tolist()
        numbers = []
        for name, text, unit in zip(names, texts, units, strict=True):
            if not text:
                raise Unreadable(
                    f"{name} is empty. Fill every box, or type all {len(names)} numbers in the first, as in (1, 2)."
                )
            try:
                numbers.append(typed.read(text, (), (unit,) if unit else (), self.decimals))
            except Unreadable:
                if text == "".join(texts):  # the whole answer in one box, such as (3, 4)/5
                    with suppress(Unreadable):
                        return self._read(text, shape)
                raise
        return np.reshape(numbers, shape)

    def written(self, right: Any) -> str:
        rows = np.atleast_2d(right)
        return "; ".join(", ".join(number(x, max(self.decimals, 4)) for x in row) for row in rows)

    def wanted(self, right: Any) -> str:
        shape = np.shape(right)
        count = {0: "one number", 1: "{} numbers"}.get(len(shape), "{} rows of {} numbers").format(*shape)
        return f"{count}, {self.precision}"

    def boxes(self, right: Any) -> list[list[str]]:
        names = np.reshape(entry_names(self.symbol, np.shape(right)), np.atleast_2d(right).shape)
        return list(names.tolist())

    def audit_slip(self, slip: Any, right: Any) -> None:
        if np.asarray(slip, dtype=float).shape != np.shape(right):
            raise ValueError(f"It gives shape {np.shape(slip)}, and so can never match an answer of {np.shape(right)}.")

    def audit(self, right: Any) -> None:
        array = np.asarray(right)
        if array.dtype.kind not in "iuf" or array.ndim > 2 or not array.size or not np.isfinite(array).all():
            raise ValueError(f"{right!r} is not a finite number, vector or matrix. For words, use choice().")
        if type(self.decimals) is not int or not 0 <= self.decimals <= 8:
            raise ValueError(f"decimals must be a whole number from 0 to 8, and not {self.decimals!r}.")
        if len(self.units) not in (0, 1, array.size):
            raise ValueError(f"There are {len(self.units)} units for {array.size} numbers.")
