"""HTML pages that need nothing but themselves: no script, no font and no network."""

import re
from functools import cache, lru_cache
from html import escape
from importlib.resources import files
from typing import Any

import jinja2
from latex2mathml.converter import convert

from pcatutor.assignments.describe.assignment import Assignment, points_text
from pcatutor.assignments.mark.advice import remedies
from pcatutor.assignments.mark.marks import Marks
from pcatutor.assignments.mark.outcomes import Outcome
from pcatutor.assignments.report.answer_views import answers_html, course_style
from pcatutor.assignments.report.grades import score_text
from pcatutor.practice.feedback import markdown_html

_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$[^$]+\$")
_GAP = "$gap$"


@lru_cache(maxsize=20_000)
def _mathml(formula: str) -> str:
    latex = formula.strip("$").replace("{aligned}", "{split}")  # the converter's name for the same layout
    latex = re.sub(r"(?<=[(,=]) ?(-[\d.]+)", r"{\1}", latex)  # or a sign is spaced like a subtraction
    try:
        return convert(latex, display="block" if formula.startswith("$$") else "inline")
    except Exception:  # it has no common error class; LaTeX that it cannot read is still readable as text
        return f"<code>{escape(formula)}</code>"


@lru_cache(maxsize=1_000)
def _between_formulas(markdown: str) -> list[str]:
    return markdown_html(markdown).split(_GAP)


def typeset(markdown: str) -> str:
    """A problem's text, never a student's, as HTML with MathML."""
    # Variants differ mostly in their formulas, so the words round them are converted once.
    first, *rest = _between_formulas(_FORMULA.sub(_GAP, markdown))
    formulas = map(_mathml, _FORMULA.findall(markdown))
    return first + "".join(formula + words for formula, words in zip(formulas, rest, strict=False))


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
