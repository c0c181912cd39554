"""Problem text with numbers filled in. `<< >>` marks an expression, because LaTeX uses `{ }` and `$`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import jinja2
import numpy as np


def number(value: float, decimals: int = 4) -> str:
    """At most `decimals` decimals, with no trailing zeros and no negative zero."""
    return f"{round(float(value), decimals) + 0.0:.12g}"


def format_text(value: Any, decimals: int = 4) -> str:
    """A number, a vector as (a, b), or a matrix as a list of its rows."""
    if isinstance(value, str | bool):
        return str(value)
    if np.ndim(value) == 0:
        return number(value, decimals).replace("-", "−")
    return f"({', '.join(format_text(entry, decimals) for entry in value)})"


def in_a_list(items: Sequence[str]) -> str:
    """a; a and b; a, b and c."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def format_latex(value: Any) -> str:
    if isinstance(value, str | bool):
        return str(value)
    if np.ndim(value) == 0:
        return number(value)
    if np.ndim(value) == 1:
        return f"{{({', '.join(map(format_latex, value))})}}"  # the braces keep it on one line
    rows = r" \\ ".join(" & ".join(map(format_latex, row)) for row in value)
    return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"


def _environment(show: Any) -> jinja2.Environment:
    def factor(value: Any) -> str:
        """In brackets if negative, ready to be multiplied or squared."""
        return f"({show(value)})" if not isinstance(value, str) and round(value, 4) < 0 else str(show(value))

    def products(a: Any, b: Any) -> str:
        return " + ".join(f"({show(x)})({show(y)})" for x, y in zip(a, b, strict=True))

    environment = jinja2.Environment(
        "<%", "%>", "<<", ">>", "<#", "#>", undefined=jinja2.StrictUndefined, finalize=show
    )
    environment.globals.update(factor=factor, products=products, np=np, zip=zip)
    return environment


_ENVIRONMENTS = {"latex": _environment(format_latex), "text": _environment(format_text)}


@cache
def _template(source: str, style: str) -> jinja2.Template:
    # To Jinja, `<<-x>>` would mean "trim the space before x", and the minus sign would vanish.
    return _ENVIRONMENTS[style].from_string(source.replace("<<-", "<< -"))


def fill(source: str, values: Mapping[str, Any], style: str = "latex") -> str:
    """Fill in Markdown with LaTeX or, with `style="text"`, a sentence of feedback."""
    if not re.search("<[<%]", source):
        return source
    return _template(source, style).render(values)
