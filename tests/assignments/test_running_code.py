"""Code questions in the same trip as the others, in real kernels."""

import pytest

from pcatutor.assignments.mark import running
from tests.assignments.classroom import TOML, Classroom, add, cell, state

CODE = f'{TOML}\n[[questions]]\nproblem = "code-covariance"\npoints = 5\n'
RIGHT = "def covariance(X):\n    Z = X - X.mean(0)\n    return Z.T @ Z / (len(Z) - 1)"


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path, CODE)


def coded(room, student, code):
    cell(notebook := room.solved(student), "q3-answer")["source"] = code
    return notebook


def test_nothing_runs_without_the_option_and_each_notebook_runs_once(room, tmp_path):
    log = tmp_path / "ran"
    notebook = coded(room, "s1", f"{RIGHT}\nopen({str(log)!r}, 'a').write('x')\n%check q3")
    add(notebook, f"if True:\n    !echo y >> {log}\n%pip install nothing\nundefined_in_rough_work", at=3)
    room.hand_in("101/hw-1.ipynb", notebook)
    room.hand_in("102/hw (2).ipynb", coded(room, "s2", RIGHT.replace(" - 1", "")))
    room.hand_in("103/hw.ipynb", room.solved("s3"))
    roster = room.roster("Student,ID,SIS User ID,Section\nAmes,101,s1,A\nBell,102,s2,A\nCruz,103,s3,A\n")
    assert state(room.grade(*roster)["s1"]) == ("unmarked", "", "10") and not log.exists()
    assert "until you add --run-code" in room.said and "read, change or send your files" in room.said

    assert [row.score for row in room.grade("--run-code").values()] == ["15", "10", "10"]
    assert "Ames,101,s1,A,15" in room.page("gradebook.csv") and "Divided by n" in room.page("report.html")
    assert "Divided by n" in room.page("feedback/s2.html") and "Z.T @ Z / (len(Z))" in room.page("feedback/s2.html")
    assert room.grade()["s1"].score == room.grade("--run-code")["s1"].score == "15"
    assert log.read_text(encoding="utf-8") == "x"


def test_a_crash_or_a_time_out_is_for_review(room, monkeypatch):
    monkeypatch.setattr(running, "CELL_SECONDS", 6)
    troubles = {
        "def covariance(Z):\n    while True: print(1)": "did not finish in 6 seconds",
        "import os\nos._exit(1)": "stopped its kernel",
        "def covariance(Z)\n    return Z": "The cell of covariance raised SyntaxError",
        "def covariance(Z):\n    import not_installed": "Your code raised ModuleNotFoundError",
        RIGHT.replace("return", "raise NotImplementedError\n    return"): "still raises NotImplementedError",
        RIGHT.replace("covariance", "cov"): "No function covariance is defined",
    }
    room.zipped({f"x{'x' * n}_10{n}_90{n}_hw.ipynb": coded(room, f"s{n}", code) for n, code in enumerate(troubles)})
    rows = room.grade("--run-code")
    for row, words in zip(rows.values(), troubles.values(), strict=True):
        assert state(row) == ("review", "", "10") and words in row.reason
    room.decide("_104_", "scores.q3 = 4")
    assert room.grade()["s4"].score == "14" and list(room.returned()) == ["xxxxx_104_904_hw.ipynb"]


def test_right_code_that_the_checker_did_not_reach_is_for_review(room):
    wrong = RIGHT.replace(" - 1", "")
    notebooks = {
        "at 'def covariance_matrix(X):'": add(room.solved("s0"), RIGHT.replace("nce", "nce_matrix"), at=-2),
        "at 'def covariance(X): ...'": add(room.solved("s1"), "def covariance(X): ...", "markdown", at=-2),
        "raised ModuleNotFoundError": add(coded(room, "s2", f"import google.colab\n{RIGHT}"), wrong, at=3),
        "defined more than once": add(coded(room, "s3", RIGHT), wrong, at=-2),
        "may be in s4/covariance.py": room.solved("s4"),
    }
    room.hand_in("s4/covariance.py", RIGHT.encode())
    for n, notebook in enumerate(notebooks.values()):
        room.hand_in(f"s{n}/hw.ipynb", notebook)
    for row, words in zip(room.grade("--run-code").values(), notebooks, strict=True):
        assert row.status == "review" and words in row.reason.replace("“", "'").replace("”", "'")


def test_an_own_code_problem_is_checked_by_the_instructors_copy(tmp_path):
    source = """from pcatutor.marking import code_problem
def double(a):
    "Twice a."
    return {} * a
PROBLEMS = [code_problem("twice", "Twice", "Double it.", double, cases=[(1.0,), (4.0,)], hints=["Add."])]
"""
    (tmp_path / "mine.py").write_text(source.format(3), encoding="utf-8")
    toml = 'title = "T"\nseed = 1\nfeedback = "after"\nproblems_file = "mine.py"\n[[questions]]\nproblem = "twice"'
    room = Classroom(tmp_path, toml, problems={})
    cell(notebook := room.solved("s1"), "q1-answer")["source"] = "def double(a):\n    return a + a"
    room.hand_in("hw.ipynb", notebook)
    assert room.grade("--run-code")["s1"].score == "0"
    (tmp_path / "mine.py").write_text(source.format(2), encoding="utf-8")
    assert room.grade("--run-code")["s1"].score == "1"


def test_a_hand_in_that_was_set_aside_is_not_run(room, tmp_path):
    room.hand_in("a.ipynb", coded(room, "", f"open({str(tmp_path / 'ran')!r}, 'w')"))
    room.hand_in("s1.ipynb", coded(room, "", f"open({str(tmp_path / 'ran')!r}, 'a')"))
    room.grade(*room.roster("s1"))
    room.decide("s1.ipynb", "ignore = true")
    assert room.grade("--run-code")["s1"].status == "missing" and not (tmp_path / "ran").exists()
