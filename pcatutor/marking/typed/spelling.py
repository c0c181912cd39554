"""The many spellings of each sign, from phones, PDFs, LaTeX and NumPy, brought down to one."""

import re
import unicodedata

from pcatutor.marking.typed.errors import Malformed

_LOOKALIKES = {
    "-": "−–—‐‑‒﹣➖",
    "*": "×✕✖⨯∗@\u2062",
    "·": "⋅∙•・",
    "/": "÷∕⁄➗",
    "=": "≈≃≅~",
    "(": "⟨〈",
    ")": "⟩〉",
    ".": "٫。",
    ",": "،、",
    "°": "º˚",
    "'": "’′",
    "^T": "ᵀ",
}
_SIGNS = str.maketrans({sign: usual for usual, signs in _LOOKALIKES.items() for sign in signs})
_WORDS = [
    (re.compile(pattern), usual)
    for pattern, usual in [
        (r"\\\\", ";"),
        (r"\s*&(?!\s*=)", ", "),
        (r"\\begin\{[pb]matrix\}", "("),
        (r"\\end\{[pb]matrix\}", ")"),
        (r"\\(?:text|mathrm)\{([^{}]*)\}", r"\1"),
        (r"\\(?:left|right|[bB]igg?[lr]?|!)|[$`\"“”]", ""),
        (r"\\[,;: ]", " "),
        (r"\{,\}", ","),
        (r"\\[td]?frac\s*(\d)\s*(\d)", r"\\frac{\1}{\2}"),
        (r"\\[td]frac", r"\\frac"),
        (r"\\(?:times|cdot)", "*"),
        (r"\\approx", "="),
        (r"\^\{?\\circ\}?", "°"),
        (r"\^\{?(?:\\top|T)\}?|\.T\b|\^?⊤", "^T"),
        (r"\\%|(?i:per ?cent)", "%"),
        (r"\\sqrt(?!\s*\[)|(?i:(?:np\.|numpy\.|math\.)?sqrt)", "√"),
        (r"\b(?:(?:np\.|numpy\.)?(?:array|float64|float32|int64)|c)(?=\()", ""),
        (r"<([^<>=]*)>", r"(\1)"),
        (r"\*\*", "^"),
        (r"(?<=[\d)\]])(?:\s+[xX]\s+|\s*[xX]\s*(?=[\d(\[√.]))", "*"),
        (r",?\s+and\s+", ", "),
    ]
]
_PRINTED_MATRIX = re.compile(r"\[\s*(?:\[[^\[\]]*\]\s*){2,}\]")  # NumPy puts nothing between its rows


def _usual(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _mixed_number(found: re.Match[str]) -> str:
    whole, fraction = found[1] or "0", _usual(found[2])
    if not whole.isdecimal():
        raise Malformed
    return f"({whole}+{fraction})"


def respelled(text: str) -> str:
    """The same text in the few signs that the grammar knows."""
    if not text.isascii():
        text = "".join(c for c in text.translate(_SIGNS) if unicodedata.category(c) != "Cf" and c != "\ufe0f")
        # These come first, because NFKC alone would turn 2² into 22 and 1½ into 11/2.
        text = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", lambda found: f"^({_usual(found[0])})", text)
        text = re.sub("[₀-₉]+", lambda found: f"_{found[0]}", text)
        text = re.sub(r"(?:([\d.]+)\s?)?([¼-¾⅐-⅞])", _mixed_number, text)
        text = _usual(text)
    text = text.translate(_SIGNS)
    for pattern, usual in _WORDS:
        text = pattern.sub(usual, text)
    text = _PRINTED_MATRIX.sub(lambda found: re.sub(r"\]\s*\[", "]; [", found[0]), text)
    return " ".join(text.split())
