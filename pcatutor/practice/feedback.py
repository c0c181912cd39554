"""Verdicts and notices as HTML. Whatever a learner typed is escaped here."""

from html import escape

from pcatutor.marking import Verdict


def verdict_html(verdict: Verdict, final: bool = False) -> str:
    heading, message = verdict.words(final)
    words = f"<strong>{heading}.</strong> {escape(message)}"
    return f'<div class="pt-verdict pt-{verdict.status}">{words}</div>'


def aside_html(heading: str, html: str) -> str:
    return f'<div class="pt-aside"><strong>{escape(heading)}</strong>{html}</div>'


def notices_html(notices: list[str]) -> str:
    return "".join(f'<div class="pt-aside" role="note">{escape(notice)}</div>' for notice in notices)
