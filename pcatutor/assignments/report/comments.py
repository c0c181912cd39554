"""The column of comments in Moodle's grading worksheet. Its import replaces each comment with what the column holds."""

import re
from collections.abc import Mapping, Sequence
from html import escape, unescape

from pcatutor.assignments.collect.exports import words
from pcatutor.assignments.collect.roster import Person
from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.describe.stamp import digest
from pcatutor.assignments.mark.outcomes import Outcome
from pcatutor.assignments.report.grades import score_text
from pcatutor.safe_text import without_formula

_OURS = re.compile(r"(<p>)?Your marks: .*? See the feedback file for more\.(</p>)?", re.DOTALL)


def _comment(assignment: Assignment, outcome: Outcome) -> str:
    """In HTML."""
    work, said = outcome.own_work, list(outcome.comments)
    if work and not outcome.set_by_instructor:
        for number, question in enumerate(assignment.questions, 1):
            name = question.name
            marked, written = work.questions.get(name), work.written.get(name)
            said.append(f"Question {number}: {score_text(work.points[name])} of {question.points:g}.")
            said += [f"{marked.problem.mistake_names[id]}." for id in marked.result.mistakes] if marked else []
            said += [*(written.comments if written else ()), work.decision.comments.get(name, "")]
        said += [f"Late penalty: {score_text(work.late.penalty)}."] if work.late.penalty else []
    details = escape(" ".join(filter(None, said)), quote=False)
    total = f"{score_text(outcome.score)} of {assignment.points:g}"
    return f"<p>Your marks: {total}. {details} See the feedback file for more.</p>"


def _seal(comment: str) -> str:
    """Equal for a comment as we wrote it and as Moodle gives it back."""
    return digest(words(unescape(re.sub("</?p>", "", comment))))


def _without(old: str, seals: Sequence[str]) -> str:
    """A comment without our own paragraphs. One that the instructor has edited is theirs."""
    return _OURS.sub(lambda found: "" if _seal(found[0]) in seals else found[0], old)


def comments(
    old: Sequence[tuple[str, Person | None]],
    assignment: Assignment,
    scored: Mapping[Person, Outcome],
    before: Mapping[str, Sequence[str]],
) -> tuple[list[str], dict[str, Sequence[str]]]:
    """The new column, and the seals of all that we have written for each student, which `before` has so far."""
    column, seals = [], dict(before)
    for text, person in old:
        if person and person in scored:
            comment = _comment(assignment, scored[person])
            seals[person.id] = sorted({*seals.get(person.id, ()), _seal(comment)})
            text = _without(text, seals[person.id]) + comment
        column.append(text if without_formula(text) == text else f"<p>{text}</p>")
    return column, seals
