"""Keep people's text from being taken for a formula, in a spreadsheet or a notebook, or from crowding a picture."""

import re

_FORMULA_STARTS = ("=", "+", "-", "@")
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def without_formula(cell: str) -> str:
    """Return `cell`, behind an apostrophe if a spreadsheet would take it for a formula.

    A signed number such as ``-1.5`` is left alone, so that it stays a number.
    """
    # Spreadsheets skip leading white space before they look for a formula.
    bare = cell.strip()
    if bare.startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(bare):
        return "'" + cell
    return cell


def without_maths(html: str) -> str:
    """Stop Jupyter from typesetting whatever stands between two dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def shortened(name: object, most: int) -> str:
    """A name cut in the middle, since long names often differ only at one end."""
    text = str(name)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-((most - 1) // 2) :]}"
