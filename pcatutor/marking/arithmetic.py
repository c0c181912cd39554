"""Typed numbers and arithmetic, read without running them."""

import ast
import math
import operator
import re
from collections.abc import Callable

LONGEST = 200  # characters for each number

_SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "^": "**", "²": "**2", "³": "**3"}
)
_BINARY: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # floats overflow at once, where 9**9**9 in integers would run for hours
}
_DECIMAL = re.compile(r" *-?[0-9]{1,20}(\.[0-9]{1,20})? *")  # nearly every answer, and needs no parser
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")


class Unreadable(ValueError):
    """The text is not an answer at all. The message tells the learner what to type instead."""


def quoted(text: str) -> str:
    text = " ".join(text[:200].split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return -_value(operand) if isinstance(sign, ast.USub) else _value(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _BINARY:
            return _BINARY[type(op)](_value(left), _value(right))
        case ast.Call(func=ast.Name(id="sqrt"), args=[argument], keywords=[]):
            return math.sqrt(_value(argument))
    raise SyntaxError


def read_number(text: str) -> float:
    """One number, in which a comma is a decimal mark."""
    if _DECIMAL.fullmatch(text):
        return float(text)
    if len(text) > LONGEST:
        raise Unreadable(f"That is {len(text):,} characters long. Type one number or a short calculation.")
    if unclear := _THOUSANDS.search(text):
        decimal, whole = unclear[0].replace(",", "."), unclear[0].replace(",", "")
        raise Unreadable(f"{quoted(unclear[0])} could mean {decimal} or {whole}. Type the one that you mean.")
    source = " ".join(text.lower().translate(_SPELLINGS).split()).replace(",", ".")
    source = re.sub(r"√ ?([\d.]+)", r"sqrt(\1)", source).replace("√", "sqrt")
    source = re.sub(r"([\d.]+) ?%$", r"(\1/100)", source)
    source = re.sub(r"(?<=[\d)]) ?(?=\(|sqrt)", "*", source)  # 3(0.8) and 2√2, as people write by hand
    source = re.sub(r"(?<![\d.])0+(?=\d)", "", source)  # Python refuses 05
    try:
        if not re.fullmatch(r"(?:[0-9.e+\-*/() ]|sqrt)+", source):
            raise SyntaxError
        value = _value(ast.parse(source, mode="eval").body)
    except SyntaxError:
        raise Unreadable(
            f"{quoted(text)} is not a number. Type a number such as -2.2, "
            "or arithmetic such as 3*0.8 + 4*0.6 or 1/sqrt(2)."
        ) from None
    except ZeroDivisionError:
        raise Unreadable(f"{quoted(text)} divides by zero.") from None
    except OverflowError:
        value = math.inf
    except ValueError:
        raise Unreadable(f"{quoted(text)} has no real value. Look for a root of a negative number.") from None
    if not abs(value) < 1e100:
        raise Unreadable(f"{quoted(text)} is too large to be an answer.")
    return value


def _unbracketed(text: str) -> str:
    """The text without brackets that hold a list; those that hold arithmetic stay."""
    opened: list[int] = []
    lists, kept = set(), list(text.replace("[", "(").replace("]", ")"))
    for position, character in enumerate(kept):
        if character == "(":
            opened.append(position)
        elif opened and (character == ";" or (character == "," and _separates(text, position))):
            lists.add(opened[-1])
        elif character == ")" and opened and (start := opened.pop()) in lists:
            kept[start] = kept[position] = ""
    return "".join(kept).strip()


def _separates(text: str, position: int) -> bool:
    return text[position + 1 : position + 2].isspace() or not re.search(r";|,\s", text)


def split_numbers(text: str, count: int) -> list[str]:
    """The entries of a typed vector or matrix: split on `;`, else on comma and space, else on comma."""
    if len(text) > LONGEST * count:
        raise Unreadable(f"That is {len(text):,} characters long. Type {count} numbers.")
    text = _unbracketed(text)
    separator = ";" if ";" in text else r",\s" if re.search(r",\s", text) else ","
    parts = re.split(separator, text)
    if len(parts) < count and separator == ";" and count > 3:  # the rows of a matrix
        parts = re.split(r";|,\s" if re.search(r",\s", text) else "[;,]", text)
    return parts
