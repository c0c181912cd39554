"""The package on Colab's versions of its dependencies. `.ci/run` installs them, and sets COLAB_PYTHON."""

import json
import os
import subprocess

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import pcatutor as pt
from tests.assignments.classroom import OWN, TOML, Classroom, cell
from tools.sources import ROOT

PYTHON = os.environ.get("COLAB_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="COLAB_PYTHON names no Python with .ci/colab-pins.txt installed.")


def pip(*arguments):
    return subprocess.run([PYTHON, "-m", "pip", *arguments], check=True, capture_output=True, encoding="utf-8").stdout


def run_there(notebook, folder):
    manager = AsyncKernelManager()
    manager.kernel_spec.argv[0] = PYTHON
    notebook = nbformat.reads(json.dumps(notebook), 4)
    return NotebookClient(notebook, km=manager, timeout=300).execute(cwd=folder, cleanup_kc=True)


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    """A hand-out that was run, alone in its folder, where the package was absent."""
    pip("uninstall", "--yes", "pcatutor")
    before, folder = set(pip("freeze", "--all").splitlines()), tmp_path_factory.mktemp("class")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    (folder / "mine.py").write_text(OWN, encoding="utf-8")
    settings = f'install = {json.dumps(wheel)}\nproblems_file = "mine.py"\n'
    room = Classroom(folder, f'{settings}{TOML}\n[[questions]]\nproblem = "twice"\n')
    cell(notebook := room.solved("s1"), "q3-answer")["source"] = "%%answer q3\ndouble = 42"
    return room, run_there(notebook, tmp_path_factory.mktemp("student")), before


def test_a_hand_out_installs_the_package_replaces_nothing_and_is_graded(handed_in):
    room, notebook, before = handed_in
    assert "ipywidgets==7.7.1" in before and before < set(pip("freeze", "--all").splitlines())
    assert "Every step has an answer" in notebook.cells[-1].outputs[0].data["text/plain"]
    room.hand_in("hw.ipynb", notebook)
    assert [(row.status, row.score) for row in room.grade().values()] == [("graded", "11")]


def test_every_figure_and_form_is_built_and_answers(handed_in, tmp_path):
    shown = [f"pt.figures.{name}()" for name in pt.figures.__all__]
    for problem in map(pt.problem, pt.problem_ids()):
        function = f", *pt.problem({problem.id!r}).answer.values()" if problem.kind == "code" else ""
        shown.append(f"form = pt.exercise({problem.id!r}{function}); form.hint(); form.reveal(); form.check(); form")
    shown += ["pt.progress()", "pt.review()", "pt.explore(pt.datasets.wine())"]
    notebook = run_there(new_notebook(cells=list(map(new_code_cell, ["import pcatutor as pt", *shown]))), tmp_path)
    for each in notebook.cells[1:]:
        assert [sorted(output.get("data", output))[0] for output in each.outputs] == [
            "application/vnd.jupyter.widget-view+json"
        ], each.source
