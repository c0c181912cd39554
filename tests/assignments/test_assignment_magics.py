"""The student's side, in a real IPython shell."""

import json
import sys
import time
from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import pcatutor as pt
from pcatutor.assignments.hand_out import magics
from pcatutor.assignments.student_ids import signature
from pcatutor.files import write_whole
from tests.assignments.classroom import OWN, TOML, Classroom, add, cell


@pytest.fixture
def run_all(tmp_path, monkeypatch):
    """Run a notebook's cells in a fresh or a running kernel, store their outputs, and give each one's text."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.chdir(tmp_path)
    shell = InteractiveShell.instance()

    def run(notebook, restart=False):
        if restart:
            magics.load_ipython_extension(shell)
        for each in notebook["cells"]:
            if each["cell_type"] == "code":
                with capture_output() as captured:
                    shell.run_cell("".join(each["source"]), cell_id=each["id"]).raise_error()
                each["outputs"] = [{"output_type": "display_data", "data": out.data} for out in captured.outputs]
        return {c["id"]: "\n".join(o["data"]["text/plain"] for o in c.get("outputs", ())) for c in notebook["cells"]}

    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


def test_no_numbers_without_an_id(room, run_all):
    shown = run_all(room.handout)
    assert "Replace your-id-here" in shown["student"]
    assert all("Type your student id" in shown[id] for id in ("q1-question", "q1-answer", "checklist"))


def test_own_numbers_feedback_and_the_checklist(room, run_all):
    shown = run_all(room.solved("S$x{1}", q1={"standardized": "", "original": "7"}))
    assert pt.problem("practice-3", seed="spring:s$x{1}:q1").question in shown["q1-question"]
    assert "(c)" in shown["q2-question"] and "✓ Correct" in shown["q1-answer"] and "✓ Correct" in shown["q2-answer"]
    assert shown["checklist"].splitlines()[1:] == ["q1: standardized is blank.", "q1: original cannot be read."]
    assert "Every step has an answer" in run_all(room.solved("s1"), restart=True)["checklist"]


def test_the_checklist_does_not_vouch_for_a_cell_that_was_cut(room, run_all):
    assert "Every step has an answer" in run_all(notebook := room.solved("s1"))["checklist"]
    notebook["cells"].remove(cell(notebook, "q2-answer"))
    assert "run all cells" in run_all({"cells": [cell(notebook, "checklist")]})["checklist"]
    assert "q2: its answer cell is gone" in run_all(notebook)["checklist"]


def test_the_checklist_does_not_vouch_after_a_pause_in_which_cells_could_change(room, run_all, monkeypatch):
    *cells, last = room.solved("s1")["cells"]
    run_all({"cells": cells})
    later = time.monotonic() + 60
    monkeypatch.setattr(magics, "time", SimpleNamespace(monotonic=lambda: later))
    assert "run all cells" in run_all({"cells": [last]})["checklist"]


def test_the_checklist_sees_what_the_grader_would_doubt(room, run_all):
    run_all(notebook := room.solved("s1"))
    twice = add(room.solved("s1"), "%%answer q1\nscore = 77", at=5)
    assert "score has two different answers" in run_all(twice)["checklist"]
    cell(notebook, "student")["source"] = "%student s2"
    assert "q1: its answers were typed for the numbers of s1" in run_all(notebook)["checklist"]
    notebook["cells"].remove(cell(notebook, "student"))
    assert "Type your student id" in run_all(notebook)["checklist"]


@pytest.mark.parametrize("above", ["# my answers\n", "\n# one\n\n# two\n", "x = 1\n", "%question q1\n"])
def test_an_answer_cell_runs_with_something_above_its_magic(room, run_all, above):
    answer = cell(notebook := room.solved("s1"), "q1-answer")
    answer["source"] = above + answer["source"]
    shown = run_all(notebook)
    assert shown["q1-answer"].count("✓ Correct") == 3 and "Every step has an answer" in shown["checklist"]


def test_an_answer_cell_shows_what_it_read(room, run_all):
    run_all(notebook := room.solved("s1", q1={"standardized": "(3, 4)/5"}))
    (output,) = cell(notebook, "q1-answer")["outputs"]
    assert "<code>(3, 4)/5</code>, read as (0.6, 0.8)" in output["data"]["text/html"]


def test_feedback_after_only_echoes(tmp_path, run_all):
    room = Classroom(tmp_path, 'feedback = "after"\n' + TOML)
    notebook = room.solved("s1", q1={"score": "3*25"})
    assert "score: 75\n" in run_all(notebook)["q1-answer"]
    for id in ("q1-answer", "q2-answer"):
        (output,) = cell(notebook, id)["outputs"]
        shown = output["data"]["text/plain"] + output["data"]["text/html"].partition("</style>")[2]
        assert not any(sign in shown for sign in ("✓", "✗", "→", "pt-verdict"))


@pytest.mark.parametrize("restart", [False, True])
def test_an_id_changed_after_answering_is_noticed_even_after_run_all(room, run_all, monkeypatch, restart):
    run_all(notebook := room.solved("s1"))
    if restart:
        (room.folder / "hw.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
        monkeypatch.setenv("JPY_SESSION_NAME", str(room.folder / "hw.ipynb"))
    cell(notebook, "student")["source"] = "%student s2"
    assert "for the numbers of s1" in run_all(notebook, restart)["q1-answer"]
    room.hand_in("a.ipynb", notebook)
    assert "changed after answering" in room.grade()["s2"].reason
    run_all(redone := room.solved("s2"))
    room.hand_in("a.ipynb", redone)
    assert room.grade()["s2"].score == "10"


def test_an_answer_redone_for_the_new_id_is_not_doubted_after_a_restart(room, run_all, monkeypatch):
    run_all(notebook := room.solved("s2"))
    cell(notebook, "q2-answer")["outputs"][0]["data"]["text/plain"] = signature("s1")
    (room.folder / "hw.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    monkeypatch.setenv("JPY_SESSION_NAME", "hw.ipynb")
    assert "s1" not in run_all(notebook, restart=True)["q1-answer"]


def test_another_version_of_a_problem_shows_no_numbers(room, run_all):
    notebook = room.solved("s1")
    setup = cell(notebook, "setup")
    setup["source"] = "".join(setup["source"]).replace("practice-3", "practice-2")
    shown = run_all(notebook)
    assert "not the one that your instructor set" in shown["setup"] and "has not opened" in shown["q1-question"]


def test_a_hand_out_holds_its_own_problems_and_an_older_one_finds_them_beside_it(tmp_path, run_all):
    write_whole(tmp_path / "class" / "mine.py", OWN.encode())
    toml = 'title = "Own"\nseed = 1\nproblems_file = "mine.py"\n[[questions]]\nproblem = "twice"\n'
    notebook = Classroom(tmp_path / "class", toml, problems={}).solved("s1")
    assert "Double 21." in run_all(notebook)["q1-question"]
    setup = cell(notebook, "setup")
    setup["source"] = ["del _packed_problems\n", *setup["source"][-2:]]
    assert "Put mine.py" in run_all(notebook)["setup"]
    (tmp_path / "mine.py").write_text(OWN, encoding="utf-8")
    setup["source"] = setup["source"][1:]
    assert "Double 21." in run_all(notebook)["q1-question"]


def test_without_the_package_the_first_cell_says_what_is_needed(room, monkeypatch):
    monkeypatch.setitem(sys.modules, "pcatutor", None)
    with pytest.raises(SystemExit, match="needs the pcatutor package"):
        exec("".join(cell(room.handout, "setup")["source"][:-2]))
