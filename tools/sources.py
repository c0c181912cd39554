"""Every notebook of the course, unexecuted: lessons from their text, problem sets and solutions from the bank."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from pcatutor import bank
from pcatutor.bank.lessons import LESSONS
from pcatutor.marking import Problem
from pcatutor.marking.code import Code

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "notebooks" / "source"
Cells = list[NotebookNode]

HOW_TO_ANSWER = (
    "Choose **Run ▸ Run All Cells** to open the forms. Work on paper, type numbers to two decimals or as arithmetic "
    "such as `3*0.8 + 4*0.6`, and press **Check** or Enter. Each check is saved."
)


def _cell(text: str) -> NotebookNode:
    return new_markdown_cell(text)


def _lesson(source: Path) -> Cells:
    return list(jupytext.reads(source.read_text(encoding="utf-8"), fmt="md").cells)


def _ask(problem: Problem) -> Cells:
    step = problem.asked[0]
    if isinstance(step.form, Code):
        return [
            _cell(f"## {problem.title}"),
            new_code_cell(f'{step.form.stub}\n\n\npt.exercise("{problem.id}", {step.name})'),
        ]
    return [new_code_cell(f'pt.exercise("{problem.id}")')]


def _solve(problem: Problem) -> Cells:
    first = problem.asked[0]
    if isinstance(first.form, Code):
        check = f'pt.problem("{problem.id}").check({first.name}={first.name})'
        return [
            _cell(f"## {problem.title}\n\n{problem.question}"),
            new_code_cell(f"{first.form.source}\n\n\n{check}"),
        ]
    answers = ", ".join(f'{step.name}="{step.form.written(problem.values[step.name])}"' for step in problem.asked)
    question = problem._repr_markdown_().replace(f"**{problem.title}**", f"## {problem.title}", 1)
    return [
        _cell(f"{question}\n\n### Solution\n\n{problem.solution}"),
        new_code_cell(f'pt.problem("{problem.id}").check({answers})'),
    ]


def _sheet(
    name: str, title: str, opening: str, asked: Callable[[], list[Problem]], closing: Callable[[], Cells]
) -> Cells:
    problems = asked()
    imports = "import numpy as np\n\n" * any(p.kind == "code" for p in problems) + "import pcatutor as pt"
    intro = f"# {title}\n\n{opening} The [solutions](solutions/{name}.ipynb) are worked in full."
    return [_cell(intro), new_code_cell(imports), *(cell for p in problems for cell in _ask(p)), *closing()]


def _solutions(
    name: str, title: str, solved: Callable[[], list[Problem]], closing: Callable[[], Cells] = list
) -> Cells:
    problems = solved()
    imports = "import numpy as np\n\n" * any(p.kind == "code" for p in problems) + "import pcatutor as pt"
    intro = (
        f"# Solutions: {title[0].lower()}{title[1:]}\n\nTry [the problems](../{name}.ipynb) first. "
        "Below each solution, a cell gives its answer to the checker."
    )
    return [_cell(intro), new_code_cell(imports), *(cell for p in problems for cell in _solve(p)), *closing()]


def _of_lesson(number: int) -> list[Problem]:
    return [p for p in bank.problems().values() if p.lesson == number and p.kind != "code"]


def shown_in_lesson(number: int) -> list[str]:
    text = (SOURCES / f"{LESSONS[number][0]}.md").read_text(encoding="utf-8")
    return re.findall(r'pt\.exercise\("([\w-]+)"', text)


def _left_for_the_set(number: int) -> list[Problem]:
    return [problem for problem in _of_lesson(number) if problem.id not in shown_in_lesson(number)]


def _review(onward: str) -> Cells:
    text = "## Review\n\nOnce you have answered, run the next cell again for fresh problems aimed at your own mistakes."
    return [_cell(text), new_code_cell("pt.review()"), _cell(onward)]


def _the_five() -> list[Problem]:
    return [bank.problem(f"practice-{number}") for number in range(1, 6)]


def _code() -> list[Problem]:
    return [problem for problem in bank.problems().values() if problem.kind == "code"]


def _recipes() -> dict[str, Callable[[], Cells]]:
    recipes = {f"notebooks/{source.stem}": partial(_lesson, source) for source in sorted(SOURCES.glob("*.md"))}

    def add(name: str, title: str, opening: str, asked: Callable[[], list[Problem]], onward: str, solved=None) -> None:
        recipes[f"exercises/{name}"] = partial(_sheet, name, title, opening, asked, partial(_review, onward))
        recipes[f"exercises/solutions/{name}"] = partial(_solutions, name, title, solved or asked)

    for number, (name, title) in enumerate(LESSONS):
        onward = "That was the last problem set. The [reference page](../notebooks/reference.ipynb) sums up the course."
        for later, _ in LESSONS[number + 1 : number + 2]:
            onward = f"**Next:** [lesson {number + 1}](../notebooks/{later}.ipynb)."
        if f"notebooks/{name}" in recipes:
            opening = f"These go with [lesson {number}](../notebooks/{name}.ipynb). {HOW_TO_ANSWER}"
            asked, solved = partial(_left_for_the_set, number), partial(_of_lesson, number)
            add(name, f"Problem set {number}: {title}", opening, asked, onward, solved)
    add(
        "check-your-understanding",
        "Check your understanding",
        "Five problems on [reconstruction](../notebooks/06-reconstruction.ipynb) and "
        f"[destandardization](../notebooks/07-destandardization.ipynb). {HOW_TO_ANSWER} A wrong method can be lucky "
        "with one set of numbers, so press **New numbers** after each problem and solve it once more.",
        _the_five,
        "**Next:** [write your own PCA](build-your-own-pca.ipynb), or go on to [lesson 8](../notebooks/08-choosing-k.ipynb).",
    )
    name, title = "build-your-own-pca", "Build your own PCA"
    opening, finale = (SOURCES / "parts" / f"{name}-{part}.md" for part in ("opening", "finale"))
    if opening.exists():
        closing = partial(_lesson, finale)
        recipes[f"exercises/{name}"] = partial(
            _sheet, name, title, opening.read_text(encoding="utf-8").strip(), _code, closing
        )
        recipes[f"exercises/solutions/{name}"] = partial(_solutions, name, title, _code, closing)
    return recipes


def names() -> list[str]:
    """Each notebook's path from the project's root, without `.ipynb`."""
    return list(_recipes())


def unexecuted(name: str) -> NotebookNode:
    """A cell's id comes from its text, so that an edit elsewhere leaves it alone and merges stay clean."""
    cells, seen = _recipes()[name](), Counter[str]()
    for cell in cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:10]
        cell.metadata = {}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel, "language_info": {"name": "python"}})
