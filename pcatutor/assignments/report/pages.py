"""HTML pages that need nothing but themselves: no script, no font and no network."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2

from pcatutor.assignments.describe.assignment import Assignment, points_text
from pcatutor.assignments.mark.advice import remedies
from pcatutor.assignments.mark.marks import Marks
from pcatutor.assignments.mark.outcomes import Outcome
from pcatutor.assignments.notebook_file import new_cell, new_notebook, notebook_bytes
from pcatutor.assignments.report.answer_views import answers_html, course_style
from pcatutor.assignments.report.grades import score_text
from pcatutor.assignments.report.prose import inert_markdown, prose_html, words_html
from pcatutor.practice.typesetting import typeset

_NEW_CELL = "\0"


def _cell(markdown: str) -> str:
    return f"{_NEW_CELL}{markdown.replace(_NEW_CELL, '')}{_NEW_CELL}"


@cache
def _template(name: str, in_notebook: bool = False) -> jinja2.Template:
    """In a notebook, Markdown is left for Jupyter to typeset, in a cell of its own."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(score=score_text, points=points_text, answers=answers_html)
    if in_notebook:
        environment.filters.update(typeset=_cell, prose=lambda text: _cell(inert_markdown(text)), words=inert_markdown)
    else:
        environment.filters.update(typeset=typeset, prose=prose_html, words=words_html)
    own_style = (files(__package__) / "templates" / "page.css").read_text(encoding="utf-8")
    environment.globals.update(style=course_style() + own_style, layout="cells.html" if in_notebook else "page.html")
    return environment.get_template(name)


def render(name: str, **values: Any) -> bytes:
    return _template(name).render(values).encode(errors="replace")


def _feedback(assignment: Assignment, outcome: Outcome, solutions: bool) -> dict[str, Any]:
    """What a student is shown. It gives no reason, which may name others, and only work that is surely theirs."""
    solutions = solutions and outcome.status == "graded"
    return {"assignment": assignment, "outcome": outcome, "work": outcome.own_work, "solutions": solutions}


def feedback_page(assignment: Assignment, outcome: Outcome, solutions: bool) -> bytes:
    return render("feedback.html", **_feedback(assignment, outcome, solutions))


def feedback_notebook(assignment: Assignment, outcome: Outcome, solutions: bool) -> bytes:
    """The feedback page as a notebook of text cells."""
    text = _template("feedback.html", in_notebook=True).render(_feedback(assignment, outcome, solutions))
    text = re.sub('(?s)<div class="pt-[^>]*>(.*?)</div>', r"<blockquote>\1</blockquote>", text)  # it has no styles
    parts = filter(None, map(str.strip, re.sub("</?section[^>]*>", _NEW_CELL, text).split(_NEW_CELL)))
    return notebook_bytes(new_notebook([new_cell(f"part-{n}", part, "markdown") for n, part in enumerate(parts)]))


def case_page(assignment: Assignment, work: Marks, outcome: Outcome) -> bytes:
    """A doubtful hand-in as it was read, for the instructor."""
    return render("case.html", assignment=assignment, work=work, remedies=remedies(work, outcome), solutions=False)
