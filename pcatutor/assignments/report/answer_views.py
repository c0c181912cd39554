"""A question and its marked answers, as a student sees them in the notebook and on a feedback page."""

import re
from functools import cache
from html import escape
from importlib.resources import files

from pcatutor.assignments.mark.answers import Marked
from pcatutor.marking import Problem, Step
from pcatutor.marking.typed import quoted
from pcatutor.practice.feedback import verdict_html


@cache
def course_style() -> str:
    return (files("pcatutor") / "ui" / "style.css").read_text(encoding="utf-8")


def _literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|])", r"\\\1", escape(text, quote=False))


def question_markdown(problem: Problem) -> str:
    """The problem's text, and what to type after each name."""
    if problem.kind == "code":
        return problem.question
    lines = []
    for step in problem.asked:
        lines.append(f"- `{step.name}`: {_literal(step.label)} *({step.kind.wanted(problem.values[step.name])})*")
        lines += [f"    - **({letter})** {_literal(text)}" for letter, text in step.kind.options.items()]
    return "\n".join([problem.question, "", *lines])


def reading(marked: Marked, step: Step) -> str:
    """What was understood by the text that was marked; the text itself if nothing was."""
    return marked.result.steps[step.name].reading or _text(marked, step)[:200]


def _text(marked: Marked, step: Step) -> str:
    return marked.corrected.get(step.name, marked.typed.get(step.name, ""))


def answers_html(marked: Marked, judged: bool = True, final: bool = False) -> str:
    """Each step as it was read. Unless `judged`, nothing tells a right answer from a wrong one."""
    html = ""
    for step in marked.problem.asked:
        verdict, read = marked.result.steps[step.name], escape(reading(marked, step))
        label = f"{step.label}:" if read and step.label[-1].isalnum() else step.label
        if not verdict.literal:
            read = f"<code>{escape(_text(marked, step)[:200])}</code>, read as {read}"
        if marked.problem.kind == "code" and marked.typed:
            html += f"<pre><code>{escape(_text(marked, step)).replace(chr(10), '&#10;')}</code></pre>"
        else:
            html += f'<p><span class="pt-step-label">{escape(label)}</span> {read}</p>'
        if step.name in marked.corrected:
            own = marked.typed.get(step.name)
            instead = f"in place of your {quoted(own)}" if own else "where your answer cell had none"
            html += f'<div class="pt-aside">Your instructor entered this answer, {escape(instead)}.</div>'
        if judged or verdict.status in ("blank", "unreadable"):
            html += verdict_html(verdict, final)
    return html
