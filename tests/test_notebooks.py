"""The committed notebooks against their sources. nbval, run by plain `pytest`, checks their outputs."""

import re

import nbformat
import pytest

import pcatutor as pt
from pcatutor import bank
from pcatutor.bank.lessons import LESSONS
from tools import sources
from tools.build import built
from tools.sources import ROOT

each_notebook = pytest.mark.parametrize("name", sources.names())


def committed(name):
    return nbformat.read(ROOT / f"{name}.ipynb", as_version=4)


def cells(notebook):
    return [(cell.id, cell.cell_type, cell.source) for cell in notebook.cells]


def all_code(folder):
    names = [name for name in sources.names() if name.rpartition("/")[0] == folder]
    return "\n".join(cell.source for name in names for cell in committed(name).cells if cell.cell_type == "code")


@each_notebook
def test_it_matches_its_source(name):
    assert cells(committed(name)) == cells(sources.unexecuted(name)), f"Run: python -m tools.build {name}"


@each_notebook
def test_it_reads_well_without_a_kernel(name):
    notebook = committed(name)
    assert "widget-view" not in str(notebook) and "widgets" not in notebook.metadata
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        shown = {kind for output in cell.outputs for kind in output.get("data", {})}
        assert "pt.figures." not in cell.source or "image/png" in shown
        assert "pt.exercise(" not in cell.source or "text/markdown" in shown


@each_notebook
def test_its_links_lead_somewhere(name):
    prose = "\n".join(cell.source for cell in committed(name).cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)[)#]", prose):
        target = ((ROOT / name).parent / link).resolve()
        assert target.is_file() and target.relative_to(ROOT).parts[0] in ("notebooks", "exercises"), link


def test_no_notebook_is_without_a_source():
    found = [
        *ROOT.glob("notebooks/*.ipynb"),
        *ROOT.glob("exercises/*.ipynb"),
        *ROOT.glob("exercises/solutions/*.ipynb"),
    ]
    assert set(found) == {ROOT / f"{name}.ipynb" for name in sources.names()}


def test_a_rebuild_gives_the_same_bytes():
    name = "notebooks/03-variance-and-residuals"
    assert built(name) == built(name)


def test_every_problem_is_asked_and_solved_and_every_figure_is_shown():
    asked, solved = all_code("notebooks") + all_code("exercises"), all_code("exercises/solutions")
    assert [id for id in pt.problem_ids() if f'exercise("{id}"' not in asked or f'problem("{id}")' not in solved] == []
    assert [name for name in pt.figures.__all__ if f"pt.figures.{name}(" not in asked] == []


@pytest.mark.parametrize("name", [name for name in sources.names() if "/solutions/" in name])
def test_the_printed_solutions_are_marked_correct(name):
    checks = [cell for cell in committed(name).cells if cell.cell_type == "code" and ").check(" in cell.source]
    lines = [line for cell in checks for line in cell.outputs[0].data["text/plain"].splitlines()]
    assert lines and all("✓ Correct" in line for line in lines)


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_each_lesson_has_exercises_inside_it_and_in_its_problem_set(number):
    ids = {id for id, problem in bank.problems().items() if problem.lesson == number and problem.kind != "code"}
    inside = set(sources.shown_in_lesson(number))
    assert len(ids) >= 4 and ids & inside and ids - inside
