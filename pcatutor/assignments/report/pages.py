"""HTML pages that need nothing but themselves: no script, no font and no network."""

from functools import cache
from importlib.resources import files
from typing import Any

import jinja2

from pcatutor.assignments.describe.assignment import Assignment, points_text
from pcatutor.assignments.mark.advice import remedies
from pcatutor.assignments.mark.marks import Marks
from pcatutor.assignments.mark.outcomes import Outcome
from pcatutor.assignments.report.answer_views import answers_html, course_style
from pcatutor.assignments.report.grades import score_text
from pcatutor.practice.typesetting import typeset


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(score=score_text, points=points_text, typeset=typeset, answers=answers_html)
    own_style = (files(__package__) / "templates" / "page.css").read_text(encoding="utf-8")
    environment.globals["style"] = course_style() + own_style
    return environment.get_template(name)


def render(name: str, **values: Any) -> bytes:
    return _template(name).render(values).encode(errors="replace")


def feedback_page(assignment: Assignment, outcome: Outcome, solutions: bool) -> bytes:
    """A student's page. It gives no reason, which may name others, and shows only work that is surely theirs."""
    solutions = solutions and outcome.status == "graded"
    return render("feedback.html", assignment=assignment, outcome=outcome, work=outcome.own_work, solutions=solutions)


def case_page(assignment: Assignment, work: Marks, outcome: Outcome) -> bytes:
    """A doubtful hand-in as it was read, for the instructor."""
    return render("case.html", assignment=assignment, work=work, remedies=remedies(work, outcome), solutions=False)
