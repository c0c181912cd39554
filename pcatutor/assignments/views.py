"""A question and its marked answers, as a student sees them in the notebook and on a feedback page."""

import re
from functools import cache
from html import escape
from importlib.resources import files

import numpy as np

from pcatutor.assignments.answers import Marked
from pcatutor.marking import Problem, Step
from pcatutor.marking.choices import Choice
from pcatutor.marking.forms import Numbers
from pcatutor.marking.templates import plain
from pcatutor.practice.feedback import verdict_html


@cache
def course_style() -> str:
    return (files("pcatutor") / "ui" / "style.css").read_text(encoding="utf-8")


def _literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|])", r"\\\1", escape(text, quote=False))


def _wanted(problem: Problem, step: Step) -> str:
    if not isinstance(step.form, Numbers):
        return "one letter"
    shape = np.shape(problem.values[step.name])
    count = {0: "one number", 1: "{} numbers"}.get(len(shape), "{} rows of {} numbers").format(*shape)
    return f"{count}, {step.decimals} decimal{'s' * (step.decimals != 1)}"


def question_markdown(problem: Problem) -> str:
    """The problem's text, and what to type after each name."""
    lines = []
    for step in problem.asked if problem.kind != "code" else ():
        lines.append(f"- `{step.name}`: {_literal(step.label)} *({_wanted(problem, step)})*")
        if isinstance(step.form, Choice):
            lines += [f"    - **({key})** {_literal(option.text)}" for key, option in step.form.lettered.items()]
    return "\n".join([problem.question, "", *lines])


def reading(marked: Marked, step: Step) -> str:
    """What was understood by the student's text; the text itself if nothing was."""
    text = marked.typed.get(step.name, "")
    if not text or marked.result.steps[step.name].status == "unreadable":
        return text[:200]
    value = step.form.read(text, marked.problem.values[step.name])
    if isinstance(step.form, Choice):
        return f"({value}) {step.form.lettered[value].text}"
    return plain(value, max(step.decimals, 4))


def answers_html(marked: Marked, judged: bool) -> str:
    """Each step as it was read. Unless `judged`, nothing tells a right answer from a wrong one."""
    html = ""
    for step in marked.problem.asked:
        verdict, read = marked.result.steps[step.name], reading(marked, step)
        label = escape(step.label) + ":" * (bool(read) and step.label[-1].isalnum())
        html += f'<p><span class="pt-step-label">{label}</span> {escape(read)}</p>'
        if judged or verdict.status in ("blank", "unreadable"):
            html += verdict_html(verdict)
    return html
