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

from pcatutor import catalog
from pcatutor.catalog import Lesson
from pcatutor.marking import Problem
from tools import lesson_text

ROOT = Path(__file__).resolve().parent.parent
PAGES = ROOT / "pcalessons" / "pages"
Cells = list[NotebookNode]

HOW_TO_ANSWER = (
    "If the forms do not open by themselves, run all cells. Work on paper, type numbers to two decimals or as "
    "arithmetic such as `3*0.8 + 4*0.6`, and press **Check** or Enter. Each check is saved."
)


def _cells(markdown: str) -> Cells:
    return list(jupytext.reads(markdown, fmt="md").cells)


def _written_page(name: str) -> str:
    return (PAGES / f"{name}.md").read_text(encoding="utf-8")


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
    imports = "import pcatutor as pt"
    if any(problem.kind == "code" for problem in problems):
        imports = f"import numpy as np\n\n{imports}"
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


def shown_in(lesson: Lesson) -> list[str]:
    return re.findall(r'pt\.exercise\("([\w-]+)"', lesson.text)


def _problems_of(lesson: Lesson) -> list[Problem]:
    """Through `catalog.problem`, so that a wrongly written one stops the build."""
    return [catalog.problem(id) for id, problem in catalog.problems().items() if problem.lesson == lesson.number]


def _review(onward: str) -> Cells:
    text = "## Review\n\nOnce you have answered, run the next cell again for fresh problems aimed at your own mistakes."
    return [new_markdown_cell(text), new_code_cell("pt.review()"), new_markdown_cell(onward)]


def _problem_set(lesson: Lesson) -> dict[str, Cells]:
    """The set asks what the lesson does not; the solutions cover both."""
    number, name, title = lesson.number, lesson.name, lesson.title
    onward = "That was the last problem set. The [reference page](../notebooks/reference.ipynb) sums up the course."
    if after := lesson_text.following(lesson):
        onward = f"**Next:** [lesson {after.number}](../notebooks/{after.name}.ipynb)."
    opening = f"These go with [lesson {number}](../notebooks/{name}.ipynb). {HOW_TO_ANSWER}"
    solved = [p for p in _problems_of(lesson) if p.kind != "code"]
    asked = [problem for problem in solved if problem.id not in shown_in(lesson)]
    return _set_and_solutions(name, f"Problem set {number}: {title}", opening, asked, _review(onward), solved, [])


def _the_five() -> dict[str, Cells]:
    five = [catalog.problem(f"practice-{number}") for number in range(1, 6)]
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
    name, code, table = "build-your-own-pca", [], ["| After lesson | Write |", "|---|---|"]
    for lesson in catalog.lessons():
        if problems := [problem for problem in _problems_of(lesson) if problem.kind == "code"]:
            functions = ", ".join(f"`{problem.asked[0].name}`" for problem in problems)
            table.append(f"| [{lesson.number}](../notebooks/{lesson.name}.ipynb) | {functions} |")
            code += problems
    opening = _written_page(f"{name}-opening").replace("<!-- functions -->", "\n".join(table)).strip()
    finale = _cells(_written_page(f"{name}-finale"))
    return _set_and_solutions(name, "Build your own PCA", opening, code, finale, code, finale)


@cache
def _course() -> dict[str, Cells]:
    course = {f"notebooks/{lesson.name}": _cells(lesson_text.markdown(lesson)) for lesson in catalog.lessons()}
    course["notebooks/reference"] = _cells(lesson_text.with_lesson_links(_written_page("reference")))
    for lesson in catalog.lessons():
        course |= _problem_set(lesson)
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
