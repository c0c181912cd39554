"""Markdown that anybody may have written, as HTML that runs nothing, loads nothing and links nowhere."""

import re
from functools import lru_cache
from html import escape
from typing import Any

import mistune

from pcatutor.assignments.collect.writing import PICTURE
from pcatutor.practice.typesetting import mathml

_DISPLAYED = (
    r"\$\$[^$]{1,3000}\$\$|\\\[[^$]{1,3000}?\\\]"
    r"|\\begin\{(?P<environment>[a-z*]{1,20})\}[^$]{1,3000}?\\end\{(?P=environment)\}"
)
_FORMULA = _DISPLAYED + r"|\$[^$]{1,1000}\$|\\\([^$]{1,1000}?\\\)"
_PASTED = rf'!\[[^\]\n]{{0,300}}\]\({PICTURE.pattern}( "[^"\n]*")?\)'
_CODE = r"(?P<code>(?P<ticks>`+)[^`].*?(?P=ticks))"
_STAND_IN = "data:image/png;base64,"
_MACRO = re.compile(r"\\((re)?new|def|let|Declare)")  # a few nested ones can unfold into gigabytes


class _Renderer(mistune.HTMLRenderer):
    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text if text == escape(url) else f"{text} ({escape(url[:200])})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f"<em>[A picture that is not in the notebook: {escape(url[:100])}]</em>"

    def formula(self, text: str) -> str:
        if _MACRO.search(text):
            return f"<code>{escape(text)}</code>"
        if text.startswith("\\"):
            fence, inside = "$" if text[1] == "(" else "$$", text if text[1] == "b" else text[2:-2]
            text = fence + re.sub(r"\\(begin|end)\{equation\*?\}", "", inside) + fence
        return mathml(text)

    def picture(self, address: str) -> str:
        return f'<img alt="A picture in the answer" src="{address}">'


def _take_whole(_: Any, found: re.Match[str], state: mistune.InlineState) -> int:
    """A formula or a pasted picture is not read as Markdown."""
    pasted = found.lastgroup == "picture" and PICTURE.search(found[0])
    state.append_token({"type": found.lastgroup, "raw": pasted[0] if pasted else found[0]})
    return found.end()


_MARKDOWN = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["table", "strikethrough"])
_MARKDOWN.inline.register("formula", _FORMULA, _take_whole, before="escape")
_MARKDOWN.inline.register("picture", _PASTED, _take_whole, before="escape")


@lru_cache(maxsize=32)
def prose_html(markdown: str) -> str:
    # The parser would spend a tenth of a second on each photo, so it gets only their places.
    pieces = PICTURE.split(markdown)
    markdown = "".join(f"{_STAND_IN}{place}" if place % 2 else piece for place, piece in enumerate(pieces))
    # In a formula, a line that starts with + or = is not a list or a heading.
    joined = re.sub(f"(?s){_CODE}|{_DISPLAYED}", lambda found: found["code"] or found[0].replace("\n", " "), markdown)
    try:
        html = str(_MARKDOWN(joined))
    except RecursionError:
        html = f"<pre>{escape(markdown)}</pre>"
    html = re.sub(rf'(<img alt="[^"]*" src="){_STAND_IN}(\d+)', lambda found: found[1] + pieces[int(found[2])], html)
    return f'<div class="pt-prose">{html}</div>'


def inert_markdown(markdown: str) -> str:
    """For Jupyter to show as `prose_html` would: tags are text, and only pasted pictures are pictures."""

    def harmless(found: re.Match[str]) -> str:
        return found["code"] or {"<": "&lt;", "![": "! ["}.get(found[0]) or found[0].replace("<", r"\lt ")

    return re.sub(rf"(?s){_CODE}|{_FORMULA}|{_PASTED}|<|!\[", harmless, markdown)


@lru_cache(maxsize=1_000)
def words_html(text: str) -> str:
    """One line, such as a comment: its formulas are typeset, and the rest stays as it was typed."""
    parts = re.split(r"(\$[^$]+\$)", text)
    return "".join(mathml(part) if place % 2 else escape(part) for place, part in enumerate(parts))
