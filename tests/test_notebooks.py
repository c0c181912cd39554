"""The committed notebooks against their sources. nbval, run by plain `pytest`, checks their outputs."""

import base64
import io
import re

import nbformat
import numpy as np
import PIL.Image
import pytest

import pcatutor as pt
from pcatutor import catalog
from tools import sources
from tools.build import built, is_current
from tools.pictures import to_png
from tools.sources import ROOT

each_notebook = pytest.mark.parametrize("name", sources.names())


def committed(name):
    return nbformat.read(ROOT / f"{name}.ipynb", as_version=4)


def all_code(folder):
    names = [name for name in sources.names() if name.rpartition("/")[0] == folder]
    return "\n".join(cell.source for name in names for cell in committed(name).cells if cell.cell_type == "code")


@each_notebook
def test_it_matches_its_source(name):
    assert is_current(name), f"Run: python -m tools.build {name}"


@each_notebook
def test_it_reads_well_without_a_kernel(name):
    notebook = committed(name)
    assert "widget-view" not in str(notebook) and "widgets" not in notebook.metadata
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        shown = {kind for output in cell.outputs for kind in output.get("data", {})}
        assert "pt.figures." not in cell.source or "image/png" in shown
        assert "pt.exercise(" not in cell.source or "text/markdown" in shown
    assert "Run this cell" not in str(notebook), "alone, a cell would raise NameError"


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


def pictures(notebook):
    outputs = (output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ()))
    return [PIL.Image.open(io.BytesIO(base64.b64decode(data["image/png"]))) for data in outputs if "image/png" in data]


def look_alike(a, b):
    """Up to a few pixels, which rounding may move from one machine to another."""
    return a.size == b.size and (np.abs(np.int16(a.convert("L")) - np.int16(b.convert("L"))) > 48).sum() < 60


@pytest.mark.parametrize("name", [name for name in sources.names() if is_current(name) and pictures(committed(name))])
def test_its_pictures_are_not_stale(name):
    pairs = list(zip(pictures(committed(name)), pictures(nbformat.reads(built(name).decode(), 4)), strict=True))
    comparable = [(old, new) for old, new in pairs if old.info.get("Software") == new.info.get("Software")]
    assert all(look_alike(old, new) for old, new in comparable), f"Run: python -m tools.build {name}"
    if len(comparable) < len(pairs):
        pytest.skip("Its live figures are current. Its plots were drawn by another matplotlib, and cannot be compared.")


def test_a_picture_that_is_a_little_out_of_date_is_noticed():
    (stored, *_), figure = (
        pictures(committed("notebooks/03-variance-and-residuals")),
        catalog.figures()["kept_and_lost"](),
    )
    assert look_alike(stored, PIL.Image.open(io.BytesIO(to_png(figure.scene))))
    figure.set({"angle": figure.state["angle"] + 1})
    assert not look_alike(stored, PIL.Image.open(io.BytesIO(to_png(figure.scene))))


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


@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.name)
def test_each_lesson_has_exercises_inside_it_and_in_its_problem_set(lesson):
    ids = {
        id for id, problem in catalog.problems().items() if problem.lesson == lesson.number and problem.kind != "code"
    }
    inside = set(sources.shown_in(lesson))
    assert len(ids) >= 4 and ids & inside and ids - inside
