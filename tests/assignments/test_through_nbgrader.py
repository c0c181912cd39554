"""A source notebook taken through real nbgrader: generate, autograde, export."""

import copy
import json
import os
import subprocess
import sys
import sysconfig

import pcatutor as pt
from tests.assignments.classroom import TOML, answer_cell, cell, read_csv, right, run


def test_generate_autograde_export(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # nbgrader runs alembic by name

    def nbgrader(*arguments):
        done = subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    (tmp_path / "hw.toml").write_text(TOML.replace("variance-flaw", "code-project"), encoding="utf-8")
    (tmp_path / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'pca'", encoding="utf-8")
    assert run("assign", tmp_path / "hw.toml", "--nbgrader", "--out", tmp_path / "source" / "hw").exit_code == 0
    source = json.loads((tmp_path / "source" / "hw" / "hw.ipynb").read_bytes())
    assert "".join(cell(source, "q1")["source"]).splitlines()[1:-1] == ["### BEGIN HIDDEN TESTS", "%marks q1"]
    nbgrader("generate_assignment", "hw")
    released = json.loads((tmp_path / "release" / "hw" / "hw.ipynb").read_bytes())
    stub, model = ("".join(cell(notebook, "q2-answer")["source"]) for notebook in (released, source))
    body = pt.problem("code-project").asked[0].kind.written(None).splitlines()[-1]
    assert body in model and body not in stub and "%marks" not in json.dumps(released)

    hand_ins = {
        "Ann": ("ann", {}, model.replace(body, f"    import warnings; warnings.warn('old', FutureWarning)\n{body}")),
        "bob": ("bob", {"original": "0, 900"}, stub.replace("raise NotImplementedError()", "return 0")),
        "cyd": ("ann", {}, model),
    }
    for folder, (id, slips, code) in hand_ins.items():
        notebook = copy.deepcopy(released)
        cell(notebook, "student")["source"] = f"%student {id}"
        cell(notebook, "q1-answer")["source"] = answer_cell("q1", right(id, "q1") | slips)
        cell(notebook, "q2-answer")["source"] = code
        (path := tmp_path / "submitted" / folder / "hw").mkdir(parents=True)
        (path / "hw.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    nbgrader("autograde", "hw")
    nbgrader("export")
    header, *rows = read_csv(tmp_path / "grades.csv")
    scores = {row[header.index("student_id")]: float(row[header.index("score")]) for row in rows}
    assert scores == {"Ann": 10, "bob": 4, "cyd": 0}

    ours = run("grade", tmp_path / "hw.toml", tmp_path / "submitted", "--out", tmp_path / "o", "--run-code")
    assert "1 graded, 1 review" in ours.output, "the same files, where two carry Ann's id"
    assert ["bob", "graded", "4"] in [row[:3] for row in read_csv(tmp_path / "o" / "grades.csv")]
