r"""The grammar. A factor, a divisor or a sign applies to a whole bracket, whether it holds one number or a list.

rows    = row {";" row}
row     = entry {"," entry}
entry   = sum [unit]
sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed | power}
signed  = {"+" | "-"} power
power   = atom ["%"] ["^" signed | "^T"]
atom    = number | "(" rows ")" | "√" atom | "\frac" atom atom
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from pcatutor.marking.typed.errors import Malformed, Unreadable, quoted

_CLOSING = {"(": ")", "[": "]", "{": "}"}
_UNIT_WORDS = {
    "mm": "millimet(?:re|er)s?",
    "cm": "centimet(?:re|er)s?",
    "g": "grams?",
    "kg": "kilo(?:gram)?s?",
    "days": "day|d",
    "min": "min(?:ute)?s?",
    "°": "deg(?:ree)?s?",
    "°C": "° ?C?|deg(?:ree)?s?",
}


@dataclass(frozen=True)
class Dialect:
    """What a comma and a space mean, on which writers differ."""

    decimal_comma: bool = False
    spaces_separate: bool = False


class Token(NamedTuple):
    kind: str  # "number", "unit", or the sign itself
    text: str
    after_space: bool


def _unit_pattern(unit: str) -> str:
    letters = re.escape(unit).replace("²", r"(?:\^\(2\)|\^\{2\}|\^?2)").replace(r"\ ×\ ", " ?[*·x]? ?")
    return f"(?i:{_UNIT_WORDS.get(unit, letters)}|{letters})"


@cache
def _token_pattern(decimal_comma: bool, units: tuple[str, ...]) -> re.Pattern[str]:
    digits = r"\d+,\d+|\d+\.?\d*|\.\d+" if decimal_comma else r"\d+\.?\d*|\.\d+"
    unit = "|".join(_unit_pattern(unit) for unit in sorted(set(units) - {"", "%"}, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"( ?)(?:(?P<number>(?:{digits})(?:[eE][-+]?\d+)?)|(?P<unit>{unit})|(?P<sign>\\frac|\^T|.))")


def _tokens(text: str, dialect: Dialect, units: tuple[str, ...]) -> list[Token]:
    tokens = []
    for found in _token_pattern(dialect.decimal_comma, units).finditer(text):
        kind, word = str(found.lastgroup), found[0].strip()
        tokens.append(Token(word if kind == "sign" else kind, word, bool(found[1])))
    return [*tokens, Token("end", "", False), Token("end", "", False)]


def _refuse_unclear(text: str, dialect: Dialect) -> None:
    """Stop at a spelling that careful readers take in two ways."""
    if dialect.decimal_comma:
        if found := re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d,.])", text):
            decimal, whole = found[0].replace(",", "."), found[0].replace(",", "")
            raise Unreadable(f"is unclear: {found[0]} could mean {decimal} or {whole}. Type the one that you mean.")
        if re.search(r"(?<!\d),\d|[.,]\d*,\d", text):
            raise Malformed
    elif re.search(r"\d,0\d", text):
        raise Malformed
    if re.search(r"\d\. ?\(", text):
        raise Unreadable("is unclear. For a recurring decimal, type a fraction such as 2/3.")
    if found := re.search(r"(?<![\d.,^])(\d+)·(?!10\^)(\d+)(?![\d.]|,\d)", text):
        raise Unreadable(f"is unclear: {found[0]} could mean {found[1]}.{found[2]} or {found[1]}*{found[2]}.")


def _is_list(value: Any) -> bool:
    return isinstance(value, np.ndarray)


def _joined(parts: list[Any]) -> Any:
    if len(parts) == 1:
        return parts[0]
    if len({np.shape(part) for part in parts}) > 1:
        raise Unreadable("has parts that are not of one size. Look at its commas and brackets.")
    if np.ndim(parts[0]) > 1:
        raise Malformed
    return np.array(parts)


def _product(a: Any, b: Any) -> Any:
    if not (_is_list(a) and _is_list(b)):
        return a * b
    if a.shape != b.shape or a.ndim > 1:
        raise Unreadable("multiplies two lists. Work out each entry.")
    return float(a @ b)


def _single(value: Any) -> float:
    if _is_list(value):
        raise Unreadable("uses a list as a divisor, or in a root or a power. Work out each entry.")
    return float(value)


class _Parser:
    """One method for each rule of the grammar. Each returns a float or an array."""

    def __init__(self, text: str, dialect: Dialect, units: tuple[str, ...], per_cent: float) -> None:
        self.tokens, self.place = _tokens(text, dialect, units), 0
        self.dialect, self.units, self.per_cent = dialect, units, per_cent
        self.has_points = "." in text
        self.brackets: list[str] = []

    @property
    def next(self) -> Token:
        return self.tokens[self.place]

    def take(self, *kinds: str) -> Token | None:
        if (token := self.next).kind not in kinds:
            return None
        self.place += 1
        return token

    def at_gap(self) -> bool:
        """Whether a space comes before a number, as in NumPy's [0.6 -0.8]."""
        following = self.tokens[self.place + 1]
        signed = self.next.kind in ("+", "-") and not following.after_space
        return self.next.after_space and (signed or self.next.kind == "number")

    def at_unit_fraction(self) -> bool:
        """Whether 1/n has just been read, and a bracket comes next."""
        last = " ".join(token.text for token in self.tokens[max(self.place - 4, 0) : self.place + 1])
        return bool(re.fullmatch(r"([^/^√] )?1 / \d+ [(\[]", last))

    def rows(self) -> Any:
        rows = [self.row(0)]
        while self.take(";"):
            rows.append(self.row(sum(map(np.size, rows))))
        return _joined(rows)

    def row(self, before_it: int) -> Any:
        entries, commas = [self.entry(before_it)], set()
        while self.at_gap() if self.dialect.spaces_separate else self.take(","):
            before = self.tokens[self.place - 2]
            if self.next.after_space or before.kind == self.next.kind == "number":
                commas.add(self.next.after_space)
            entries.append(self.entry(before_it + len(entries)))
        if len(commas) > 1 and not self.has_points:  # 1,5, 2 is two numbers, and never three
            raise Malformed
        return _joined(entries)

    def entry(self, position: int) -> Any:
        value = self.sum()
        if unit := self.take("unit"):
            wanted: Sequence[str] = self.units
            if len(set(self.units)) > 1 and not _is_list(value):
                wanted = self.units[position : position + 1]
            if not wanted or not all(re.fullmatch(_unit_pattern(name), unit.text) for name in wanted):
                raise Unreadable(f"has {quoted(unit.text)} in the wrong place. The units are {', '.join(self.units)}.")
        return value

    def sum(self) -> Any:
        value = self.product()
        while self.next.kind in ("+", "-"):
            if self.at_gap() and self.dialect.spaces_separate:
                break
            if self.at_gap() and self.brackets[-1:] == ["["]:  # a printed array, and no subtraction
                raise Malformed
            term = self.product()  # it takes the sign with it
            if np.shape(term) != np.shape(value):
                raise Unreadable("adds things that are not of one size. Work out each entry.")
            value = value + term
        return value

    def product(self) -> Any:
        value, after_divisor = self.signed(), False
        while True:
            if self.take("*", "·"):
                value, after_divisor = _product(value, self.signed()), False
            elif self.take("/"):
                value, after_divisor = value / _single(self.signed()), True
                if self.tokens[self.place - 1].kind == "%":
                    raise Unreadable("is unclear: put brackets round what the % belongs to.")
            elif self.next.kind in (*_CLOSING, "√"):
                # Nobody divides by the list in 1/5(3, 4), and the lessons write a third of a sum as 1/3(…).
                is_clear = not after_divisor or self.at_unit_fraction()
                factor = self.power()
                if _is_list(factor) and _is_list(value):
                    raise Malformed
                if not (is_clear or _is_list(factor)):  # 1/2√2
                    raise Unreadable("is unclear: put brackets round all that you divide by, or * after it.")
                value, after_divisor = value * factor, False
            else:
                return value

    def signed(self) -> Any:
        if sign := self.take("+", "-"):
            return -self.signed() if sign.kind == "-" else self.signed()
        return self.power()

    def power(self) -> Any:
        value = self.atom()
        if self.take("%"):
            value = value * self.per_cent
        if self.take("^"):
            # Floats overflow at once, where 9^9^9 in integers would run for hours.
            return math.pow(_single(value), _single(self.signed()))
        if _is_list(value) and self.take("^T", "'"):
            return value.T
        return value

    def atom(self) -> Any:
        if number := self.take("number"):
            return float(number.text.replace(",", "."))
        if self.take("√"):
            return math.sqrt(_single(self.atom()))
        if self.take("\\frac"):
            return self.atom() / _single(self.atom())
        if not (opening := self.take(*_CLOSING)):
            raise Malformed
        self.brackets.append(opening.kind)
        value = self.rows()
        if not self.take(_CLOSING[self.brackets.pop()]):
            raise Malformed
        return value


def evaluate(text: str, dialect: Dialect, units: tuple[str, ...], per_cent: float = 0.01) -> Any:
    """The value of respelled text. `units` may follow the entries, and % multiplies by `per_cent`."""
    _refuse_unclear(text, dialect)
    parser = _Parser(text, dialect, units, per_cent)
    try:
        with np.errstate(all="raise", under="ignore"):
            value = parser.rows()
    except Unreadable:
        raise
    except RecursionError:
        raise Malformed from None
    except (ZeroDivisionError, FloatingPointError):
        raise Unreadable("divides by zero, or is too large to be an answer.") from None
    except OverflowError:
        raise Unreadable("is too large to be an answer.") from None
    except ValueError:
        raise Unreadable("has no real value. Look for a root of a negative number.") from None
    if not parser.take("end"):
        raise Malformed
    if not np.abs(value).max() < 1e100:
        raise Unreadable("is too large to be an answer.")
    return value
