"""Problems and verdicts as HTML. Whatever a learner typed is escaped here."""

import re
from html import escape

import mistune

from pcatutor.marking import Verdict


def _keep_maths(md: mistune.Markdown) -> None:
    """Pass $…$ and $$…$$ through for MathJax, so that `_` and `\\\\` in them are not read as Markdown."""

    def parse(_: object, match: re.Match[str], state: mistune.InlineState) -> int:
        state.append_token({"type": "maths", "raw": match[0]})
        return match.end()

    md.inline.register("maths", r"\$\$[^$]+\$\$|\$[^$]+\$", parse, before="link")
    if md.renderer:
        md.renderer.register("maths", lambda _, source: escape(source, quote=False))


_MARKDOWN = mistune.create_markdown(plugins=["table", _keep_maths])


def markdown_html(text: str) -> str:
    return str(_MARKDOWN(text))


def verdict_html(verdict: Verdict, final: bool = False) -> str:
    heading, message = verdict.words(final)
    words = f"<strong>{heading}.</strong> {escape(message)}"
    return f'<div class="pt-verdict pt-{verdict.status}">{words}</div>'


def aside_html(heading: str, html: str) -> str:
    return f'<div class="pt-aside"><strong>{escape(heading)}</strong>{html}</div>'


def notices_html(notices: list[str]) -> str:
    return "".join(f'<div class="pt-aside" role="note">{escape(notice)}</div>' for notice in notices)
