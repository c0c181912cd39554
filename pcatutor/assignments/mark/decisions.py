"""The file in which an instructor settles doubts and changes marks. The grader only ever adds to the end of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.describe.deadline import DATE
from pcatutor.assignments.toml_file import Rule, Table, is_number, is_text, read_toml

FORMAT = 1
FILE = "decisions.toml"
_OPENING = f"""\
# Write your decisions at the end of this file, then run the same command again.
#
# To change the marks of any student, add a heading with their id, such as [student."s123"]. Under it go any of:
#
#   score = ...                  the total
#   scores.q1 = ...              the points for one question
#   answers.q1.STEP = "..."      a text to mark in place of what was typed for one step
#   comment = "..."              words for their feedback page; comments.q1 puts them beside one question
#   due = 2027-03-08T17:00:00Z   an extension
#   days_late = 2                how late it was, whatever the LMS says; 0 lifts the penalty
#
# Each doubtful hand-in gets a [case-...] heading, with the ways to settle it: remove the # from the lines of one.
# That heading stands for one exact file. It takes the lines above, and these:
#
#   accept = true                take the provisional score
#   student = "..."              say whose hand-in it is
#   numbers = "..."              mark it against the numbers of this id
#   ignore = true                set the hand-in aside
format = {FORMAT}
"""


@dataclass(frozen=True)
class Decision:
    score: float | None = None
    scores: Mapping[str, float] = field(default_factory=dict)
    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    comment: str = ""
    comments: Mapping[str, str] = field(default_factory=dict)
    accept: bool = False
    ignore: bool = False
    student: str = ""
    numbers: str = ""
    due: date | None = None
    days_late: float | None = None

    @property
    def keys(self) -> list[str]:
        """What has been decided."""
        return [key for key, value in vars(self).items() if value is not False and value not in (None, "", {})]

    @property
    def changes_marks(self) -> bool:
        return bool({"score", "scores", "answers", "due", "days_late"}.intersection(self.keys))

    def overlaid(self, other: "Decision") -> "Decision":
        """A hand-in's decision with its owner's on top. Their total and their comment belong to no one hand-in."""
        questions = {**self.answers, **other.answers}
        answers = {name: {**self.answers.get(name, {}), **other.answers.get(name, {})} for name in questions}
        return replace(
            self,
            scores={**self.scores, **other.scores},
            answers=answers,
            comments={**self.comments, **other.comments},
            due=other.due or self.due,
            days_late=self.days_late if other.days_late is None else other.days_late,
        )


UNDECIDED = Decision()


@dataclass(frozen=True)
class Decisions:
    cases: Mapping[str, Decision]  # by heading, `UNDECIDED` where nothing is written yet
    students: Mapping[str, Decision]  # by id, as the instructor wrote it

    def on(self, heading: str) -> Decision:
        return self.cases.get(heading, UNDECIDED)


def _is_table(value: object) -> bool:
    return isinstance(value, dict)


def _points(most: float) -> Rule:
    return lambda x: is_number(x) and 0 <= x <= most, f"a number from 0 to {most:g}"


_SWITCH: Rule = (lambda value: isinstance(value, bool), "true or false")
_ID: Rule = (lambda id: is_text(id) and bool(id.strip(". …")), "a student's id, in quotes")
_WORDS: Rule = (is_text, "text in quotes")
_ANSWER: Rule = (lambda text: isinstance(text, str) or is_number(text), 'text in quotes, such as "1.5, -2"')
_CASE_ONLY = {"accept": _SWITCH, "ignore": _SWITCH, "student": _ID, "numbers": _ID}


def _decision(table: Table, assignment: Assignment, more: Mapping[str, Rule]) -> Decision:
    rules: dict[str, Rule] = {
        "score": _points(assignment.points),
        "scores": (_is_table, "written as scores.q1 = 2"),
        "answers": (_is_table, 'written as answers.q1.STEP = "0.4"'),
        "comment": _WORDS,
        "comments": (_is_table, 'written as comments.q1 = "..."'),
        "due": DATE,
        "days_late": _points(10_000),
    }
    for key in table.values:
        if key in _CASE_ONLY and key not in more:
            raise table.fault(key, f"{key} is about one file, so it goes under that hand-in's [case-...] heading.")
        if key in (question.name for question in assignment.questions):
            raise table.fault(key, f"to set the points for {key}, write scores.{key} = ...")
        if key in ("due", "days_late") and not assignment.deadline:
            raise table.fault(key, f"{key} needs a due date in the assignment's own file.")
    table.check({**rules, **more})
    table.under("scores").check({question.name: _points(question.points) for question in assignment.questions})
    table.under("comments").check({question.name: _WORDS for question in assignment.questions})
    answers = table.under("answers")
    answers.check({question.name: (_is_table, "followed by a step's name") for question in assignment.questions})
    for question in assignment.questions:
        if question.kind != "typed" and question.name in answers.values:
            raise answers.fault(
                question.name, f"{question.name} has no typed answers. Write scores.{question.name} = ..."
            )
    for question in assignment.checked_questions:
        steps, given = [step.name for step in question.problem.asked], answers.under(question.name)
        if unknown := [step for step in given.values if step not in steps]:
            raise given.fault(
                unknown[0], f"{question.name} has no step {unknown[0]!r}. Its steps are {', '.join(steps)}."
            )
        given.check(dict.fromkeys(steps, _ANSWER))
    texts = {name: {step: str(text) for step, text in steps.items()} for name, steps in answers.values.items()}
    return Decision(**{**table.values, "answers": texts})


def _students(top: Table, assignment: Assignment) -> dict[str, Decision]:
    decisions = {}
    for id, values in top.values.get("student", {}).items():
        if not _is_table(values):
            raise top.fault("student", 'a heading needs the id in it, as in [student."s123"].')
        table = top.inner(values, f"[student.{id}]", f"student.{id}")
        for key, value in values.items():
            if _is_table(value) and not get_close_matches(key, ("scores", "answers", "comments"), cutoff=0.8):
                raise table.fault(key, f'an id with a full stop in it needs quotes, as in [student."{id}.{key}"].')
        decisions[id] = _decision(table, assignment, {})
    return decisions


def read_decisions(path: Path, assignment: Assignment) -> Decisions:
    if not path.exists():
        return Decisions({}, {})
    top = read_toml(path)
    if top.values.get("format", FORMAT) != FORMAT:
        raise top.fault("format", f"this version of pcatutor reads decisions that start with format = {FORMAT}.")
    cases = {}
    tables: dict[str, Any] = {heading: values for heading, values in top.values.items() if heading != "format"}
    for heading, values in tables.items():
        if not _is_table(values):
            raise top.fault(heading, f'{heading} belongs under a heading, such as [student."s123"].')
        table = top.inner(values, f"[{heading}]", heading)
        if heading.startswith("version-"):
            table.check({"accept": _SWITCH})
            cases[heading] = Decision(**values)
        elif heading.startswith("case-"):
            cases[heading] = _decision(table, assignment, _CASE_ONLY)
        elif heading != "student":
            raise top.fault(heading, f'[{heading}] is not a heading here. For a student, write [student."their id"].')
    return Decisions(cases, _students(top, assignment))


def add_headings(path: Path, headings: Mapping[str, Sequence[str]]) -> None:
    """Start the file if there is none, and append each heading with its description as comments."""
    text = "" if path.exists() else _OPENING
    for heading, lines in headings.items():
        # A line break in a student's text would end the comment and start a decision.
        printable = ("".join(c if c.isprintable() else " " for c in line) for line in lines)
        text += f"\n[{heading}]\n" + "".join(f"# {line}\n" for line in printable)
    if text:
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
