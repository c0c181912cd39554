"""The TOML file that describes an assignment."""

import re
from pathlib import Path

from pcatutor.assignments.describe.assignment import Assignment, Question, available_problems
from pcatutor.assignments.describe.stamp import fingerprint
from pcatutor.assignments.toml_file import Rule, is_number, is_text, nearest, read_toml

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
    "questions": (
        lambda tables: isinstance(tables, list) and tables and all(isinstance(table, dict) for table in tables),
        "one or more tables, each under the heading [[questions]]",
    ),
}
_QUESTION: dict[str, Rule] = {
    "problem": (is_text, "a problem's id, in quotes"),
    "points": (lambda points: is_number(points) and 0 < points <= 1000, "a number above 0 and up to 1000"),
}


def read_assignment(path: Path) -> Assignment:
    top = read_toml(path)
    top.check(_ASSIGNMENT, required=("title", "seed", "questions"))
    own = path.parent / top.values["problems_file"] if "problems_file" in top.values else None
    if own and not own.is_file():
        raise top.fault("problems_file", f"there is no file {own}.")
    problems, questions = available_problems(own), []
    for place, values in enumerate(top.values["questions"]):
        table = top.inner(values, f"q{place + 1}", "questions", place)
        if misplaced := [key for key in values if key in _ASSIGNMENT]:
            raise table.fault(misplaced[0], f"{misplaced[0]} belongs above the first [[questions]].")
        table.check(_QUESTION, required=["problem"])
        if (id := values["problem"].strip()) not in problems:
            advice = f"{nearest(id, problems)} `pcatutor problems` lists them all."
            raise table.fault("problem", f"there is no problem {id!r}. {advice}")
        try:
            fingerprint(problems[id])
        except Exception as error:  # an instructor's own draw or step, run here for the first time
            raise table.fault("problem", f"{id!r} cannot be worked out: {type(error).__name__}: {error}") from error
        questions.append(Question(table.label, problems[id], values.get("points", 1)))
    title, feedback = " ".join(top.values["title"].split()), top.values.get("feedback", "instant")
    return Assignment(title, str(top.values["seed"]), feedback, tuple(questions), own, top.values.get("install", ""))
