"""Every notebook of the course, unexecuted: lessons from their text, problem sets and solutions from the bank."""

import copy
import hashlib
import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from pcatutor import bank
from pcatutor.bank.lessons import LESSONS
from pcatutor.marking import Problem

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "notebooks" / "source"
Cells = list[NotebookNode]

HOW_TO_ANSWER = (
    "Choose **Run ▸ Run All Cells** to open the forms. Work on paper, type numbers to two decimals or as arithmetic "
    "such as `3*0.8 + 4*0.6`, and press **Check** or Enter. Each check is saved."
)


def _lesson(source: Path) -> Cells:
    return list(jupytext.reads(source.read_text(encoding="utf-8"), fmt="md").cells)


def _ask(problem: Problem) -> Cells:
    step = problem.asked[0]
    if problem.kind == "code":
        return [
            new_markdown_cell(f"## {problem.title}"),
            new_code_cell(f'{step.kind.stub}\n\n\npt.exercise("{problem.id}", {step.name})'),
        ]
    return [new_code_cell(f'pt.exercise("{problem.id}")')]


def _solve(problem: Problem) -> Cells:
    first = problem.asked[0]
    if problem.kind == "code":
        check = f'pt.problem("{problem.id}").check({first.name}={first.name})'
        return [
            new_markdown_cell(f"## {problem.title}\n\n{problem.question}"),
            new_code_cell(f"{first.kind.written(problem.answer[first.name])}\n\n\n{check}"),
        ]
    answers = [f'{step.name}="{step.kind.written(problem.values[step.name])}"' for step in problem.asked]
    arguments = ", ".join(answers) if len(answers) < 4 else "".join(f"\n    {answer}," for answer in answers) + "\n"
    question = problem._repr_markdown_().replace(f"**{problem.title}**", f"## {problem.title}", 1)
    return [
        new_markdown_cell(f"{question}\n\n### Solution\n\n{problem.solution}"),
        new_code_cell(f'pt.problem("{problem.id}").check({arguments})'),
    ]


def _page(intro: str, problems: list[Problem], show: Callable[[Problem], Cells], closing: Cells) -> Cells:
    imports = "import numpy as np\n\n" * any(p.kind == "code" for p in problems) + "import pcatutor as pt"
    return [new_markdown_cell(intro), new_code_cell(imports), *(c for p in problems for c in show(p)), *closing]


def _set_and_solutions(
    name: str, title: str, opening: str, asked: list[Problem], closing: Cells, solved: list[Problem], ending: Cells
) -> dict[str, Cells]:
    intro = f"# {title}\n\n{opening} The [solutions](solutions/{name}.ipynb) are worked in full."
    solutions_intro = (
        f"# Solutions: {title[0].lower()}{title[1:]}\n\nTry [the problems](../{name}.ipynb) first. "
        "Below each solution, a cell gives its answer to the checker."
    )
    return {
        f"exercises/{name}": _page(intro, asked, _ask, closing),
        f"exercises/solutions/{name}": _page(solutions_intro, solved, _solve, ending),
    }


def shown_in_lesson(number: int) -> list[str]:
    text = (SOURCES / f"{LESSONS[number][0]}.md").read_text(encoding="utf-8")
    return re.findall(r'pt\.exercise\("([\w-]+)"', text)


def _review(onward: str) -> Cells:
    text = "## Review\n\nOnce you have answered, run the next cell again for fresh problems aimed at your own mistakes."
    return [new_markdown_cell(text), new_code_cell("pt.review()"), new_markdown_cell(onward)]


def _problem_set(number: int) -> dict[str, Cells]:
    """The set asks what the lesson does not; the solutions cover both."""
    name, title = LESSONS[number]
    onward = "That was the last problem set. The [reference page](../notebooks/reference.ipynb) sums up the course."
    if number + 1 < len(LESSONS):
        onward = f"**Next:** [lesson {number + 1}](../notebooks/{LESSONS[number + 1][0]}.ipynb)."
    opening = f"These go with [lesson {number}](../notebooks/{name}.ipynb). {HOW_TO_ANSWER}"
    solved = [p for p in bank.problems().values() if p.lesson == number and p.kind != "code"]
    asked = [problem for problem in solved if problem.id not in shown_in_lesson(number)]
    return _set_and_solutions(name, f"Problem set {number}: {title}", opening, asked, _review(onward), solved, [])


def _the_five() -> dict[str, Cells]:
    five = [bank.problem(f"practice-{number}") for number in range(1, 6)]
    opening = (
        "Five problems on [reconstruction](../notebooks/06-reconstruction.ipynb) and "
        f"[destandardization](../notebooks/07-destandardization.ipynb). {HOW_TO_ANSWER} A wrong method can be lucky "
        "with one set of numbers, so press **New numbers** after each problem and solve it once more."
    )
    closing = _review(
        "**Next:** [write your own PCA](build-your-own-pca.ipynb), "
        "or go on to [lesson 8](../notebooks/08-choosing-k.ipynb)."
    )
    return _set_and_solutions("check-your-understanding", "Check your understanding", opening, five, closing, five, [])


def _own_pca() -> dict[str, Cells]:
    name, code = "build-your-own-pca", [problem for problem in bank.problems().values() if problem.kind == "code"]
    opening = (SOURCES / "parts" / f"{name}-opening.md").read_text(encoding="utf-8").strip()
    finale = _lesson(SOURCES / "parts" / f"{name}-finale.md")
    return _set_and_solutions(name, "Build your own PCA", opening, code, finale, code, finale)


@cache
def _course() -> dict[str, Cells]:
    course = {f"notebooks/{source.stem}": _lesson(source) for source in sorted(SOURCES.glob("*.md"))}
    for number in range(len(LESSONS)):
        course |= _problem_set(number)
    return course | _the_five() | _own_pca()


def names() -> list[str]:
    """Each notebook's path from the project's root, without `.ipynb`."""
    return list(_course())


def unexecuted(name: str) -> NotebookNode:
    """A cell's id comes from its text, so that an edit elsewhere leaves it alone and merges stay clean."""
    cells, seen = copy.deepcopy(_course()[name]), Counter[str]()
    for cell in cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:10]
        cell.metadata = {}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel, "language_info": {"name": "python"}})
