"""A problem's Markdown as HTML. Its formulas become MathML, which a browser shows with no script and no network."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import tostring

import mistune
from latex2mathml.converter import convert_to_element

_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$[^$]+\$")
_GAP = "$gap$"
_LAYOUT = re.compile(  # the attributes that only shape a formula, and so not a link, a class or a style
    "(math|column|row|display|script|line|min|max|accent)\\w*|[lr]space|form|fence|stretchy|separator|symmetric|largeop"
    "|movablelimits|notation|width|height|depth|xmlns"
)
_MARKDOWN = mistune.create_markdown(plugins=["table"])


@lru_cache(maxsize=20_000)
def mathml(formula: str) -> str:
    """Safe for anybody's LaTeX, which the converter's own text is not: it passes tags and links through."""
    latex = formula.strip("$").replace("{aligned}", "{split}")  # the converter's name for the same layout
    latex = re.sub(r"(?<=[(,=]) ?(-[\d.]+|-[a-z](?:_\w)?)", r"{\1}", latex)  # or a sign is spaced like a subtraction
    try:
        root = convert_to_element(latex, display="block" if formula.startswith("$$") else "inline")
        for element in root.iter():
            element.text = element.text and unescape(element.text)
            element.attrib = {name: value for name, value in element.items() if _LAYOUT.fullmatch(name)}
        return tostring(root, encoding="unicode")
    except Exception:  # it has no common error class; LaTeX that it cannot read is still readable as text
        return f"<code>{escape(formula)}</code>"


@lru_cache(maxsize=1_000)
def _between_formulas(markdown: str) -> list[str]:
    return str(_MARKDOWN(markdown)).split(_GAP)


def typeset(markdown: str) -> str:
    """For an author's text, and never a student's."""
    # Variants differ mostly in their formulas, so the words round them are converted once.
    first, *rest = _between_formulas(_FORMULA.sub(_GAP, markdown))
    formulas = map(mathml, _FORMULA.findall(markdown))
    return first + "".join(formula + words for formula, words in zip(formulas, rest, strict=False))
