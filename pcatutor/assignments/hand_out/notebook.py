"""The notebook that goes out to the class: plain, or as an nbgrader source."""

import ast
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from pcatutor import catalog
from pcatutor.assignments import AssignmentError
from pcatutor.assignments.describe.assignment import Assignment, Question, points_text
from pcatutor.assignments.describe.stamp import digest, stamp_of
from pcatutor.assignments.student_ids import PLACEHOLDER
from pcatutor.marking import Step

Cell = dict[str, Any]

_OPENING = """# {title}

This assignment is worth {points}. Your numbers are your own: they come from your student id.

1. In the `%student` cell below, replace `{placeholder}` with your id. Check it before you start, because changing it \
changes every number.
2. Choose **Run ▸ Run All Cells** to see your questions.
3. Work on paper. Type each answer after its `=` sign, and run the cell with Shift+Enter. {feedback}
4. Save the notebook and hand in the `.ipynb` file.

| To give | Type, for example |
|:--|:--|
| A number | `-2.25`, or arithmetic such as `3*0.8 + 1/sqrt(2)` |
| Several numbers | `1.5, -2`, with a comma and a space, or `(3, 4)/5` |
| A matrix | `1, 2; 3, 4`, row by row |
| A choice | Its letter |

Only the answer cells are marked. A question's steps count equally, and the right method on an earlier wrong number \
can still earn its marks. Rounding on the way costs nothing if you keep two decimals or three significant figures. \
Add cells for rough work if you like."""
_FEEDBACK = {
    "instant": "It tells you what is right, and you may try as often as you like.",
    "after": "It shows what it read; your feedback comes with your marks.",
}
_CLOSING = """## Before you hand in

Choose **Run ▸ Run All Cells** once more. The cell below lists what is still blank or cannot be read. Then save."""

_OPENING_END = "Add cells for rough work if you like."
_HANDED_OUT = re.compile(
    r"## Question \d+ \(.*\)|## Before you hand in|Choose \*\*Run .* Then save\.|# Leave this cell as it is\."
    r"|import numpy as np|# The marks for this question are given here\.|"
)


def added_lines(lines: list[str]) -> list[str]:
    """The lines of a cell, magics apart, that the hand-out did not come with. It must know every released wording."""
    text = "\n".join(lines).rpartition(_OPENING_END)[2]
    text = re.sub(r"(?m)^(## Question \d+ .*)\s+\*\*.*?\*\*", r"\1\n", text)  # the problem's title
    return [line for line in text.split("\n") if not _HANDED_OUT.fullmatch(line.strip())]


def _cell(id: str, source: str, kind: str = "code", **nbgrader: object) -> Cell:
    cell: Cell = {"cell_type": kind, "id": id, "metadata": {}, "source": source.splitlines(keepends=True)}
    if nbgrader:
        flags = {"schema_version": 3, "grade_id": id, "grade": False, "solution": False, "locked": False}
        cell["metadata"]["nbgrader"] = flags | nbgrader
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def _with_solution(step: Step, source: str) -> str:
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    first = function.body[ast.get_docstring(function) is not None].lineno
    body = ["    ### BEGIN SOLUTION", *source.splitlines()[first - 1 :], "    ### END SOLUTION"]
    return "\n".join(step.kind.stub.splitlines()[:-1] + body)


def _question(question: Question, nbgrader: bool) -> list[Cell]:
    name, problem = question.name, question.problem
    heading = f"## Question {name[1:]} ({points_text(question.points)})\n\n**{problem.title}**"
    cells = [_cell(f"{name}-heading", heading, "markdown"), _cell(f"{name}-question", f"%question {name}")]
    if problem.kind == "code":
        (step,) = problem.asked
        model = step.kind.written(problem.answer[step.name])
        cells.append(_cell(f"{name}-answer", _with_solution(step, model), solution=True))
        visible = f"%check {name}"
    else:
        # Never an nbgrader solution cell, whose text nbgrader would replace.
        cells.append(_cell(f"{name}-answer", "\n".join([f"%%answer {name}", *(f"{s.name} = " for s in problem.asked)])))
        visible = "# The marks for this question are given here."
    test = f"{visible}\n### BEGIN HIDDEN TESTS\n%marks {name}\n### END HIDDEN TESTS"
    if nbgrader:
        cells.append(_cell(name, test, grade=True, locked=True, points=question.points))
    return cells


def notebook(assignment: Assignment, nbgrader: bool = False) -> dict[str, Any]:
    if (code := assignment.code_questions) and not nbgrader:
        raise AssignmentError(f"{code[0].name}, {code[0].problem.id}, is a code exercise, which needs --nbgrader.")
    for problem in (question.problem for question in assignment.questions):
        if catalog.problems().get(problem.id, problem) is not problem:
            raise AssignmentError(f"Your problem {problem.id!r} has the id of one in the course. Give it another.")
    line = stamp_of(assignment).line
    opening = _OPENING.format(
        title=assignment.title,
        points=points_text(assignment.points),
        placeholder=PLACEHOLDER,
        feedback=_FEEDBACK[assignment.feedback],
    )
    imports = "import numpy as np\n\n" if code else ""
    setup = f"# Leave this cell as it is.\n{imports}%load_ext pcatutor\n%assignment {line}"
    cells = [
        _cell("opening", opening, "markdown"),
        _cell("setup", setup, locked=True) if nbgrader else _cell("setup", setup),
        _cell("student", f"%student {PLACEHOLDER}"),
        *(cell for question in assignment.questions for cell in _question(question, nbgrader)),
        _cell("closing", _CLOSING, "markdown"),
        _cell("checklist", "%checklist"),
    ]
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
        "pcatutor": {"assignment": line},
    }
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _seal(path: Path, data: bytes) -> str:
    """A digest of what a person could have typed into the file."""
    if path.suffix == ".ipynb":
        with suppress(ValueError, TypeError, KeyError):
            return digest(["".join(cell["source"]) for cell in json.loads(data)["cells"]])
    return digest(data.hex())


def write_handout(assignment: Assignment, path: Path, nbgrader: bool = False) -> None:
    """Write the notebook and a copy of the instructor's problems. A file that someone has edited is not replaced."""
    made, own = notebook(assignment, nbgrader), assignment.problems_file
    files = {path: json.dumps(made).encode()} | ({path.with_name(own.name): own.read_bytes()} if own else {})
    seals = made["metadata"]["pcatutor"]["written"] = [_seal(*file) for file in files.items()]
    files[path] = json.dumps(made, indent=1, ensure_ascii=False).encode() + b"\n"
    earlier = []
    with suppress(FileNotFoundError, ValueError, TypeError, KeyError):
        earlier = list(json.loads(path.read_bytes())["metadata"]["pcatutor"]["written"])
    for target in files:
        if target.exists() and _seal(target, target.read_bytes()) not in seals + earlier:
            raise AssignmentError(f"{target} holds other work. Move it, or choose another --out.")
    path.parent.mkdir(parents=True, exist_ok=True)
    for target, data in files.items():
        if not (own and target.exists() and target.samefile(own)):
            target.write_bytes(data)
