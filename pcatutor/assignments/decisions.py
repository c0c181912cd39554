"""The file in which an instructor settles doubts. The grader only ever adds to the end of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pcatutor.assignments.assignment import Assignment
from pcatutor.assignments.toml_file import Rule, Table, is_number, is_text, read_toml

FORMAT = 1
_OPENING = f"""\
# Settle a case by writing one or more of these lines under its [heading]. Then run the same command again.
#
#   accept = true              take the provisional score
#   score = 7.5                give this score instead
#   answers.q1.score = "0.4"   mark this text in place of what was typed for one step
#   student = "s123"           say whose hand-in it is
#   numbers = "s132"           mark it against the numbers of this id
#   ignore = true              set the hand-in aside
#
# A heading stands for one exact file, so a decision never carries over to a later hand-in.
format = {FORMAT}
"""


@dataclass(frozen=True)
class Decision:
    accept: bool = False
    ignore: bool = False
    score: float | None = None
    student: str = ""
    numbers: str = ""
    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


UNDECIDED = Decision()


def _answers(table: Table, assignment: Assignment) -> dict[str, dict[str, str]]:
    steps = {question.name: [step.name for step in question.problem.asked] for question in assignment.questions}
    given: dict[str, dict[str, Any]] = table.values.get("answers", {})
    for question, answers in given.items():
        for step, text in answers.items():
            if step not in steps.get(question, ()):
                known = f"Its steps are {', '.join(steps[question])}." if question in steps else "Nor does it exist."
                raise table.fault("answers", f"{question} has no step {step!r}. {known}")
            if not (isinstance(text, str) or is_number(text)):
                raise table.fault("answers", f'answers.{question}.{step} must be text in quotes, such as "1.5, -2".')
    return {question: {step: str(text) for step, text in answers.items()} for question, answers in given.items()}


def read_decisions(path: Path, assignment: Assignment) -> dict[str, Decision]:
    """The decision under each heading; `UNDECIDED` where nothing is written yet."""
    if not path.exists():
        return {}
    top = read_toml(path)
    if top.values.get("format") != FORMAT:
        raise top.fault("format", f"this version of pcatutor reads decisions that start with format = {FORMAT}.")
    switch: Rule = (lambda value: isinstance(value, bool), "true or false")
    id: Rule = (is_text, "a student id, in quotes")
    rules: dict[str, Rule] = {
        "accept": switch,
        "ignore": switch,
        "student": id,
        "numbers": id,
        "score": (lambda x: is_number(x) and 0 <= x <= assignment.points, f"a number from 0 to {assignment.points:g}"),
        "answers": (
            lambda given: isinstance(given, dict) and all(isinstance(steps, dict) for steps in given.values()),
            'written as answers.q1.score = "0.4"',
        ),
    }
    decisions = {}
    for case, values in top.values.items():
        if case == "format":
            continue
        if not isinstance(values, dict):
            raise top.fault(case, f"{case} belongs under the [heading] of a case.")
        table = top.inner(values, f"[{case}]", case)
        table.check({"accept": switch} if case.startswith("version-") else rules)
        decisions[case] = replace(Decision(**values), answers=_answers(table, assignment))
    return decisions


def add_cases(path: Path, cases: Mapping[str, Sequence[str]]) -> None:
    """Append a heading for each case, with its description as comments."""
    text = "" if path.exists() else _OPENING
    for case, lines in cases.items():
        # A line break in a student's text would end the comment and start a decision.
        printable = ("".join(c if c.isprintable() else " " for c in line) for line in lines)
        text += f"\n[{case}]\n" + "".join(f"# {line}\n" for line in printable)
    if cases:
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
