"""The form that an answer takes: how it is read, compared and spoken of."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

import numpy as np

from pcatutor.marking.arithmetic import Unreadable, read_number, split_numbers
from pcatutor.marking.templates import in_a_list, number, plain
from pcatutor.marking.verdicts import Verdict

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Form(Protocol):
    def read(self, answer: Any, truth: Any) -> Any:
        """The answer as a value to compare, or the `Verdict` that settles it without comparing."""

    def matches(self, value: Any, candidate: Any) -> bool: ...

    def praise(self, value: Any) -> str:
        """What to add to "Correct"."""

    def fault(self, value: Any, truth: Any) -> Verdict:
        """The verdict on a wrong answer that none of the step's mistakes explains."""

    def written(self, truth: Any) -> str:
        """The right answer as a learner would type it."""


def is_blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return all(map(is_blank, answer))
    return answer is None or (isinstance(answer, str) and not answer.strip())


@cache
def entry_names(symbol: str, shape: tuple[int, ...]) -> Sequence[str]:
    """t₁, t₂ for a vector; S₁₁, S₁₂, … for a matrix; the bare symbol for one number."""
    comma = "," if shape and symbol[-1] in "₀₁₂₃₄₅₆₇₈₉" else ""
    places = ("".join(str(i + 1) for i in index) for index in np.ndindex(shape))
    return [symbol + comma + place.translate(_SUBSCRIPTS) for place in places]


@dataclass(frozen=True)
class Numbers:
    """A number, a vector or a matrix, right to within half a unit in the last decimal."""

    symbol: str
    decimals: int

    @property
    def precision(self) -> str:
        return {0: "a whole number", 1: "1 decimal"}.get(self.decimals, f"{self.decimals} decimals")

    def read(self, answer: Any, truth: Any) -> Any:
        count = np.size(truth)
        try:
            if isinstance(answer, str):
                entries = [answer] if count == 1 else split_numbers(answer, count)
            else:
                entries = list(np.asarray(answer, dtype=object).ravel())
            if len(entries) != count:
                wanted = "one number" if count == 1 else f"{count} numbers with a comma and a space between them"
                raise Unreadable(
                    f"This step needs {wanted}; there {'is' if len(entries) == 1 else 'are'} {len(entries)}."
                )
            for name, entry in zip(entry_names(self.symbol, np.shape(truth)), entries, strict=True):
                if is_blank(entry):
                    raise Unreadable(f"{name} is still empty. This step needs all {count} numbers.")
            numbers = [read_number(str(entry)) for entry in entries]
        except Unreadable as problem:
            return Verdict("unreadable", str(problem))
        return np.reshape(numbers, np.shape(truth))[()]

    def _close(self, value: Any, candidate: Any) -> Any:
        # The extra 1e-9 lets a tie round either way.
        return abs(value - candidate) <= 0.5 * 10.0**-self.decimals + 1e-9

    def matches(self, value: Any, candidate: Any) -> bool:
        candidate = np.asarray(candidate)
        # In plain floats, because NumPy's overhead on a few numbers would be most of a check's time.
        pairs = zip(value.ravel().tolist(), candidate.ravel().tolist(), strict=False)
        return candidate.shape == value.shape and all(self._close(a, b) for a, b in pairs)

    def praise(self, value: Any) -> str:
        return ""

    def fault(self, value: Any, truth: Any) -> Verdict:
        close = np.ravel(self._close(value, truth))
        names = entry_names(self.symbol, np.shape(truth))
        off = [f"{name} = {plain(x)}" for name, x, ok in zip(names, np.ravel(value), close, strict=True) if not ok]
        message = f"{in_a_list(off)} {'is' if len(off) == 1 else 'are'} off."
        if close.any():
            message += f" The other {'entry is' if close.sum() == 1 else 'entries are'} right."
        if np.abs(value - truth).max() <= 5 * 10.0**-self.decimals:
            advice = f"It is close: keep more digits as you work, and give {self.precision}."
        else:
            advice = "No usual mistake gives this, so check the arithmetic."
        return Verdict("wrong", f"{message} {advice}")

    def written(self, truth: Any) -> str:
        rows = np.atleast_2d(truth)
        return "; ".join(", ".join(number(x, max(self.decimals, 4)) for x in row) for row in rows)
