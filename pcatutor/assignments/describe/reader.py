"""The TOML file that describes an assignment."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

from pcatutor.assignments.answer_cells import blocks
from pcatutor.assignments.describe.assignment import Assignment, Question, WrittenQuestion, available_problems
from pcatutor.assignments.describe.deadline import DATE, PENALTY, deadline
from pcatutor.assignments.describe.stamp import fingerprint
from pcatutor.assignments.toml_file import Rule, Table, is_number, is_text, nearest, read_toml
from pcatutor.marking import Problem

_PROSE: Rule = (is_text, "text in quotes")
_ASSIGNMENT: dict[str, Rule] = {
    "title": (is_text, 'text in quotes, such as "Homework 3"'),
    "seed": (lambda seed: is_text(seed) or type(seed) is int, 'text in quotes, such as "spring-hw3"'),
    "feedback": (lambda mode: mode in ("instant", "after"), '"instant" or "after"'),
    "problems_file": (lambda name: is_text(name) and name.endswith(".py"), "the name of a .py file, in quotes"),
    "install": (
        # The bare name would fetch whatever a stranger has published under it.
        lambda source: is_text(source) and re.fullmatch(r"(pcatutor ?@ ?)?[a-z+]+://\S+|[^-\s].*\.whl", source),
        'a web address or the path of a wheel, in quotes, such as "git+https://…"',
    ),
    "instructions": _PROSE,
    "due": DATE,
    "late_penalty": PENALTY,
    "questions": (
        lambda tables: isinstance(tables, list) and tables and all(isinstance(table, dict) for table in tables),
        "one or more tables, each under the heading [[questions]]",
    ),
}
_QUESTION: dict[str, Rule] = {
    "problem": (is_text, "a problem's id, in quotes"),
    "points": (lambda points: is_number(points) and 0 < points <= 1000, "a number above 0 and up to 1000"),
    "written": _PROSE,
    "rubric": (
        lambda items: (
            isinstance(items, dict)
            and 0 < len(items) <= 9
            and all(is_text(text) and is_number(points) and abs(points) <= 1000 for text, points in items.items())
        ),
        'up to nine lines such as rubric."Names the largest loadings" = 1',
    ),
}


def _refuse_lost_latex(table: Table, key: str, text: str) -> None:
    """In double quotes, TOML takes the start of \\bar, \\frac, \\neq, \\rho and \\times for a control character."""
    formulas = "".join(re.findall(r"\$[^$]+\$", text))
    for lost in re.findall("[\b\f\n\r\t][a-z]+", formulas):
        if (typed := json.dumps(lost).strip('"')) in table.source:
            raise table.fault(key, f"{typed} would be lost. Text with LaTeX needs single quotes, 'like this'.")


def _prose(table: Table, key: str) -> str:
    """The instructor's Markdown, refused if the hand-out would not show it as it was meant."""
    _refuse_lost_latex(table, key, text := table.values.get(key, ""))
    if magics := [b.magic for b in blocks(text.split("\n")) if b.magic in ("answer", "assignment", "question")]:
        raise table.fault(key, f"a line cannot start with %{magics[0]}, which would be taken for the student's.")
    return dedent(text).strip()


def _written(table: Table) -> WrittenQuestion:
    rubric = table.values.get("rubric", {})
    _refuse_lost_latex(table, "rubric", " ".join(rubric))
    if "points" in rubric:
        raise table.fault("points", "points belongs above the rubric's heading.")
    most = round(sum(points for points in rubric.values() if points > 0), 6)
    points = table.values.get("points", most or 1)
    if rubric and most < points:
        raise table.fault("rubric", f"its items add up to {most:g}, so nobody could earn the question's {points:g}.")
    return WrittenQuestion(table.label, points, _prose(table, "written"), rubric)


def _question(table: Table, problems: Mapping[str, Problem]) -> Question | WrittenQuestion:
    if misplaced := [key for key in table.values if key in _ASSIGNMENT]:
        raise table.fault(misplaced[0], f"{misplaced[0]} belongs above the first [[questions]].")
    if guessed := [key for key in ("question", "prompt", "text") if key in table.values]:
        raise table.fault(guessed[0], f"{guessed[0]!r} is not a key here. Did you mean 'written'?")
    extra = [key for key in ("written", "rubric") if key in table.values]
    is_written = extra and "problem" not in table.values
    table.check(_QUESTION, required=["written" if is_written else "problem"])
    if is_written:
        return _written(table)
    if extra:
        raise table.fault(extra[0], f"{extra[0]} cannot go with a problem. Start another [[questions]] for it.")
    if (id := table.values["problem"].strip()) not in problems:
        advice = f"{nearest(id, problems)} `pcatutor problems` lists them all."
        raise table.fault("problem", f"there is no problem {id!r}. {advice}")
    try:
        fingerprint(problems[id])
    except Exception as error:  # an instructor's own draw or step, run here for the first time
        raise table.fault("problem", f"{id!r} cannot be worked out: {type(error).__name__}: {error}") from error
    return Question(table.label, problems[id], table.values.get("points", 1))


def read_assignment(path: Path) -> Assignment:
    top = read_toml(path)
    values = top.values
    top.check(_ASSIGNMENT, required=["title", "seed", "questions", *(["due"] if "late_penalty" in values else [])])
    own = path.parent / values["problems_file"] if "problems_file" in values else None
    if own and not own.is_file():
        raise top.fault("problems_file", f"there is no file {own}.")
    problems = available_problems(own)
    tables = [top.inner(each, f"q{place + 1}", "questions", place) for place, each in enumerate(values["questions"])]
    assignment = Assignment(
        title=" ".join(values["title"].split()),
        seed=str(values["seed"]),
        feedback=values.get("feedback", "instant"),
        questions=tuple(_question(table, problems) for table in tables),
        problems_file=own,
        install=values.get("install", ""),
        instructions=_prose(top, "instructions"),
    )
    if "due" not in values:
        return assignment
    return replace(assignment, deadline=deadline(values["due"], values.get("late_penalty", ""), assignment.points))
