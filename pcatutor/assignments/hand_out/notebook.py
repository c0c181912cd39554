"""The notebook that goes out to the class: plain, or as an nbgrader source."""

import ast
import json
import re
from pathlib import Path
from typing import Any

from pcatutor import catalog
from pcatutor.assignments import AssignmentError
from pcatutor.assignments.describe.assignment import Assignment, Question, WrittenQuestion, points_text
from pcatutor.assignments.describe.deadline import moment_text
from pcatutor.assignments.describe.stamp import PACKED, digest, packed, stamp_of
from pcatutor.assignments.notebook_file import Cell, new_cell, new_notebook, notebook_bytes
from pcatutor.assignments.student_ids import PLACEHOLDER
from pcatutor.files import write_whole
from pcatutor.marking import Step

_OPENING = """# {title}

{terms}

Your numbers are your own: they come from your student id. {needs}

1. In the `%student` cell below, replace `{placeholder}` with your id. Check it before you start, because changing it \
changes every number.
2. **Run all cells** to see your questions. Jupyter, Colab and VS Code each have a Run All command.
3. Work on paper. Type each answer after its `=` sign, and run the cell with Shift+Enter. {feedback}
4. Save the notebook and hand in the `.ipynb` file. If you work online, download it first.

| To give | Type, for example |
|:--|:--|
| A number | `-2.25`, or arithmetic such as `3*0.8 + 1/sqrt(2)` |
| Several numbers | `1.5, -2`, with a comma and a space, or `(3, 4)/5` |
| A matrix | `1, 2; 3, 4`, row by row |
| A choice | Its letter |

Only the answer cells{written} are marked. A question's steps count equally, and the right method on an earlier \
wrong number can still earn its marks. Rounding on the way costs nothing if you keep two decimals or three \
significant figures. Add cells for rough work if you like."""
_FEEDBACK = {
    "instant": "It tells you what is right, and you may try as often as you like.",
    "after": "It shows what it read; your feedback comes with your marks.",
}
_CLOSING = """## Before you hand in

**Run all cells** once more. The cell below lists what is still blank or cannot be read. Then save."""

_NEEDS = "The notebook needs Python 3.11 or later and the `pcatutor` package, which {}."
_IF_ABSENT = """try:
    import pcatutor
except ModuleNotFoundError:
"""
_INSTALL = """    import importlib, subprocess, sys
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", {!r}], check=True)
    importlib.invalidate_caches()
"""
_ASK = """    raise SystemExit("This notebook needs the pcatutor package. Ask your instructor for it.") from None
"""

_WRITE_HERE = (
    "**Your answer goes here.** Double-click this cell and replace these words. Put mathematics between dollar signs. "
    "You can paste pictures, and add cells under this one."
)
HEADING = re.compile(r"(?m)^## (?:Question (\d+) \([\d.]+ points?\)|Before you hand in) *$")
_STAND_INS = re.compile(rf"{re.escape(_WRITE_HERE)}|^YOUR ANSWER HERE")  # nbgrader puts its own
_OPENING_END = "Add cells for rough work if you like."
_HANDED_OUT = re.compile(
    r"## Question \d+ \(.*\)|## Before you hand in|(Choose )?\*\*Run .* Then save\.|# Leave this cell as it is\."
    r"|import numpy as np|# The marks for this question are given here\.|"
)


def _heading(question: Question | WrittenQuestion) -> str:
    text = f"**{question.problem.title}**" if isinstance(question, Question) else question.prompt
    return f"## Question {question.name[1:]} ({points_text(question.points)})\n\n{text}"


def own_words(text: str, question: WrittenQuestion) -> str:
    """A cell of a written question, without the words that it came with."""
    if HEADING.match(text):
        text = text.partition("\n")[2].strip().removeprefix(question.prompt)
    return _STAND_INS.sub("", text).strip()


def given_lines(assignment: Assignment) -> set[str]:
    """The lines of its prompts and of its functions to complete, ours or as nbgrader releases them."""
    stubs = [question.problem.asked[0].kind.stub for question in assignment.code_questions]
    texts = [*(question.prompt for question in assignment.written_questions), *stubs]
    lines = {line.strip()[:200] for text in texts for line in text.split("\n")}
    return lines | {"# YOUR CODE HERE", "raise NotImplementedError()"}


def added_lines(lines: list[str]) -> list[str]:
    """The lines of a cell, magics apart, that the hand-out did not come with. It must know every released wording."""
    text = _STAND_INS.sub("", "\n".join(lines).rpartition(_OPENING_END)[2])
    text = re.sub(r"(?m)^(## Question \d+ .*)\s+\*\*.*?\*\*", r"\1\n", text)  # the problem's title
    return [line for line in text.split("\n") if not _HANDED_OUT.fullmatch(line.strip())]


def _with_solution(step: Step, source: str) -> str:
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    first = function.body[ast.get_docstring(function) is not None].lineno
    body = ["    ### BEGIN SOLUTION", *source.splitlines()[first - 1 :], "    ### END SOLUTION"]
    return "\n".join(step.kind.stub.splitlines()[:-1] + body)


def _question(question: Question | WrittenQuestion, nbgrader: bool) -> list[Cell]:
    name = question.name
    cells = [new_cell(f"{name}-heading", _heading(question), "markdown")]
    if isinstance(question, WrittenQuestion):
        by_hand = {"grade": True, "solution": True, "points": question.points} if nbgrader else {}
        return [*cells, new_cell(f"{name}-answer", _WRITE_HERE, "markdown", **by_hand)]
    problem = question.problem
    cells.append(new_cell(f"{name}-question", f"%question {name}"))
    if problem.kind == "code" and not nbgrader:
        return [*cells, new_cell(f"{name}-answer", problem.asked[0].kind.stub), new_cell(name, f"%check {name}")]
    if problem.kind == "code":
        (step,) = problem.asked
        model = step.kind.written(problem.answer[step.name])
        cells.append(new_cell(f"{name}-answer", _with_solution(step, model), solution=True))
        visible = f"%check {name}"
    else:
        # Never an nbgrader solution cell, whose text nbgrader would replace.
        cells.append(
            new_cell(f"{name}-answer", "\n".join([f"%%answer {name}", *(f"{s.name} = " for s in problem.asked)]))
        )
        visible = "# The marks for this question are given here."
    test = f"{visible}\n### BEGIN HIDDEN TESTS\n%marks {name}\n### END HIDDEN TESTS"
    if nbgrader:
        cells.append(new_cell(name, test, grade=True, locked=True, points=question.points))
    return cells


def _set_up(assignment: Assignment, line: str) -> str:
    text = "# Leave this cell as it is.\n" + _IF_ABSENT
    text += _INSTALL.format(assignment.install) if assignment.install else _ASK
    if assignment.code_questions:
        text += "import numpy as np\n"
    if assignment.problems_file:
        text += f"\n{PACKED} = {packed(assignment.own_source)!r}"
    return f"{text}\n%load_ext pcatutor\n%assignment {line}"


def _terms(assignment: Assignment) -> str:
    text = f"This assignment is worth {points_text(assignment.points)}."
    if deadline := assignment.deadline:
        text += f" It is due on **{moment_text(deadline.due)}**."
        rate = " for each day or part of a day" if deadline.is_daily else ""
        text += f" Late work loses {points_text(deadline.cost)}{rate}." if deadline.cost else ""
    return f"{text}\n\n{assignment.instructions}".strip()


def notebook(assignment: Assignment, nbgrader: bool = False) -> dict[str, Any]:
    for problem in (question.problem for question in assignment.checked_questions):
        if catalog.problems().get(problem.id, problem) is not problem:
            raise AssignmentError(f"Your problem {problem.id!r} has the id of one in the course. Give it another.")
    line = stamp_of(assignment).line
    opening = _OPENING.format(
        title=assignment.title,
        terms=_terms(assignment),
        written=" and what you put under a written question" if assignment.written_questions else "",
        placeholder=PLACEHOLDER,
        feedback=_FEEDBACK[assignment.feedback],
        needs=_NEEDS.format("its first cell installs" if assignment.install else "your instructor provides"),
    )
    setup = _set_up(assignment, line)
    cells = [
        new_cell("opening", opening, "markdown"),
        new_cell("setup", setup, locked=True) if nbgrader else new_cell("setup", setup),
        new_cell("student", f"%student {PLACEHOLDER}"),
        *(cell for question in assignment.questions for cell in _question(question, nbgrader)),
        new_cell("closing", _CLOSING, "markdown"),
        new_cell("checklist", "%checklist"),
    ]
    return new_notebook(cells, pcatutor={"assignment": line})


def _seal(made: dict[str, Any]) -> str:
    """A digest of what a person could have typed into the notebook."""
    return digest(["".join(cell["source"]) for cell in made["cells"]])


def _is_untouched(path: Path, seal: str) -> bool:
    try:
        found = json.loads(path.read_bytes())
        return _seal(found) == seal or _seal(found) in found["metadata"]["pcatutor"]["written"]
    except (ValueError, TypeError, KeyError):
        return False


def write_handout(assignment: Assignment, path: Path, nbgrader: bool = False) -> None:
    """A file that someone has edited is not replaced."""
    made = notebook(assignment, nbgrader)
    made["metadata"]["pcatutor"]["written"] = [_seal(made)]
    if path.exists() and not _is_untouched(path, _seal(made)):
        raise AssignmentError(f"{path} holds other work. Move it, or choose another --out.")
    write_whole(path, notebook_bytes(made))
