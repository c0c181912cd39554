"""The verdict on a student's function: made in their kernel, kept as plain data, and read back by the grader."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pcatutor.assignments.collect.handin import HandIn
from pcatutor.assignments.describe.assignment import Assignment, Question, available_problems
from pcatutor.assignments.describe.stamp import digest
from pcatutor.assignments.mark.answers import Marked
from pcatutor.marking import Result, Verdict
from pcatutor.marking.code import RAISED

Run = Mapping[str, Mapping[str, Any]]  # by question: its status, finding and mistakes
RISK = (
    "That runs the students' code as you: it can read, change or send your files, and can fake its own marks. "
    "Use a container or a spare account."
)


def run_key(handin: HandIn, assignment: Assignment) -> str:
    """Equal while the code and its tests are. An instructor who mends their own problem has it all run again."""
    asked = [(question.name, question.problem.id) for question in assignment.code_questions]
    return digest(asked, assignment.own_source.hex(), handin.code)


def problem_checker(own: str | None, namespace: Mapping[str, Any]) -> Callable[[str], None]:
    """For the student's kernel."""
    from IPython.display import display

    problems = available_problems(Path(own) if own else None)

    def check(id: str) -> None:
        (step,) = problems[id].asked
        said = {}
        if callable(function := namespace.get(step.name)):
            verdict = problems[id].check(**{step.name: function}).steps[step.name]
            said = {"status": verdict.status, "finding": verdict.finding, "mistakes": verdict.mistakes}
        display({"application/json": said}, raw=True)

    return check


def trouble(text: str) -> dict[str, Any]:
    """Code that could not be judged, which is for the instructor to look at."""
    return {"status": "unreadable", "finding": text, "mistakes": []}


def finding(question: Question, said: Any) -> dict[str, Any] | None:
    """What a kernel said, if it is a verdict."""
    match said:
        case {"status": "correct" | "wrong" | "blank" as status, "finding": str(text), "mistakes": list(mistakes)}:
            known = [id for id in question.problem.mistake_names if id in mistakes]
            status = "unreadable" if text.startswith(RAISED) else status
            return {"status": status, "finding": text[:1000], "mistakes": known}
    return None


def _bare(code: str) -> str:
    """Equal for our stub and nbgrader's."""
    return re.sub(r"#.*|\s|\(\)", "", code)


def marked_code(question: Question, handin: HandIn, run: Run | None) -> Marked:
    """Code that has not been run counts as blank."""
    (step,) = question.problem.asked
    defining = [cell for cell in handin.code if re.search(rf"(?m)^([ \t]*def +{step.name}\b|{step.name} *=)", cell)]
    drafts = {_bare(cell) for cell in defining} - {_bare(step.kind.stub)}
    typed = {step.name: "\n\n".join(defining)[:20_000]} if drafts else {}
    said: Mapping[str, Any] = run[question.name] if run else {"status": "blank", "finding": "", "mistakes": []}
    if run and drafts and said["status"] == "blank":
        said = trouble(f"There is code for {step.name}, but a call still raises NotImplementedError.")
    elif len(drafts) > 1 and said["status"] == "wrong":
        said = trouble(f"{step.name} is defined more than once, and the last is wrong. {said['finding']}")
    verdict = Verdict(said["status"], said["finding"], tuple(said["mistakes"]), float(said["status"] == "correct"))
    return Marked(question.problem, typed, Result({step.name: verdict}))
