"""`pcatutor assign` and `pcatutor grade` as whole commands, beside nbgrader on the same questions and answers."""

import csv
import json
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from pcatutor.assignments.describe.reader import read_assignment
from pcatutor.assignments.report.answer_views import course_style
from pcatutor.assignments.student_ids import signature
from pcatutor.marking import Problem
from pcatutor.marking.steps import call, run

TOML = Path(__file__).resolve().parent.parent / "exercises" / "assignments" / "five-practice-problems.toml"
NAME = TOML.stem
CLASS, SAMPLE, REPEATS = 300, 10, 3


def _answers(problem: Problem, dice: random.Random) -> str:
    """Three answers in ten carry a known mistake, and one in ten a slip that fits none."""
    values, luck = problem.values, dice.random()
    step = dice.choice(problem.asked)
    if luck < 0.4:
        slip = call(dice.choice(step.mistakes).compute, values) if luck < 0.3 else values[step.name] + 1.37
        values = values if slip is None else run(problem.steps, values, {step.name: slip})
    return "\n".join(f"{s.name} = {s.kind.written(np.round(values[s.name], 2))}" for s in problem.asked)


def hand_ins(handout: Path, count: int) -> Iterator[tuple[str, str]]:
    """Each student's id and saved notebook, with outputs as large as the real ones."""
    assignment, notebook = read_assignment(TOML), json.loads(handout.read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for id in (f"s{number:07}" for number in range(count)):
        dice = random.Random(id)
        cells["student"]["source"] = f"%student {id}"
        shown = {"text/plain": signature(id), "text/html": course_style().splitlines(keepends=True)}
        for question in assignment.questions:
            cell = cells[f"{question.name}-answer"]
            cell["source"] = f"%%answer {question.name}\n{_answers(question.for_student(assignment.seed, id), dice)}"
            cell["outputs"] = [{"output_type": "display_data", "metadata": {}, "data": shown}]
        yield id, json.dumps(notebook, indent=1)


def canvas_download(folder: Path, count: int) -> None:
    """Write a class's zip and gradebook export."""
    rows = ["Student,ID,SIS User ID,Section"]
    with zipfile.ZipFile(folder / f"{count}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (id, text) in enumerate(hand_ins(folder / "handout" / f"{NAME}.ipynb", count), 1):
            archive.writestr(f"student_{number}_{number}_{NAME}.ipynb", text)
            rows.append(f"Student {number},{number},{id},A")
    (folder / f"{count}.csv").write_text("\n".join(rows), encoding="utf-8")


def _command(folder: Path, *arguments: object) -> tuple[float, float]:
    """Seconds from start to exit, and the most memory seen, in MB."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen([sys.executable, "-m", *map(str, arguments)], cwd=folder, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        if process.returncode:
            log.seek(0)
            raise subprocess.SubprocessError(log.read().decode(errors="replace"))
    return time.perf_counter() - start, peak / 1e6


def _grade(folder: Path, count: int) -> tuple[float, float]:
    """The median run, each into an empty folder."""
    command = ("pcatutor", "grade", TOML, f"{count}.zip", "--roster", f"{count}.csv", "--out")
    return sorted(_command(folder, *command, f"out-{count}-{repeat}") for repeat in range(REPEATS))[REPEATS // 2]


def _nbgrader_seconds(folder: Path) -> float:
    """nbgrader's time for a class: its start-up once, and the sample's time for each hand-in."""
    (folder / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'pca'", encoding="utf-8")
    _command(folder, "pcatutor", "assign", TOML, "--nbgrader", "--out", f"source/{NAME}")
    _command(folder, "nbgrader", "generate_assignment", NAME)
    for id, text in hand_ins(folder / "release" / NAME / f"{NAME}.ipynb", SAMPLE + 2):
        (folder / "submitted" / id / NAME).mkdir(parents=True)
        (folder / "submitted" / id / NAME / f"{NAME}.ipynb").write_text(text, encoding="utf-8")
    one, _ = _command(folder, "nbgrader", "autograde", NAME, "--student", id)
    rest, _ = _command(folder, "nbgrader", "autograde", NAME)
    _command(folder, "nbgrader", "export")
    return one + (CLASS - 1) * (rest - one) / SAMPLE


def _read(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def rows() -> Iterator[tuple[str, str, str, str]]:
    """Yield (what, beside, measured, target)."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        assigning, _ = _command(folder, "pcatutor", "assign", TOML, "--out", "handout")
        for count in (CLASS, 10 * CLASS):
            canvas_download(folder, count)
        theirs = _nbgrader_seconds(folder)
        generating, _ = _command(folder, "nbgrader", "generate_assignment", NAME, "--force")
        (small, _), (large, peak) = _grade(folder, CLASS), _grade(folder, 10 * CLASS)
        grades = _read(folder / f"out-{CLASS}-0" / "grades.csv")
        with zipfile.ZipFile(folder / f"out-{CLASS}-0" / "return.zip") as archive:
            returned = len(archive.namelist())
        sample = {row["student_id"]: float(row["score"]) for row in _read(folder / "grades.csv")}
    ours = {row["student"]: float(row["score"] or row["provisional_score"]) for row in grades}
    agree = sum(abs(ours[id] - score) < 0.03 for id, score in sample.items())  # nbgrader sums rounded marks
    beside = f"`nbgrader autograde`, scaled up from a sample of {SAMPLE} ({theirs / CLASS:.1f} s each)"
    yield (
        f"`grade`, 300 hand-ins, with reports and {returned} notebooks to return",
        beside,
        f"{theirs / small:.0f}× as fast ({small:.1f} s)",
        "100× or more",
    )
    yield "`grade`, scores", "nbgrader's, on its sample", f"{agree} of {len(sample)} agree", "all"
    yield "`grade`, sent to review", "", f"{sum(row['status'] == 'review' for row in grades)} of {CLASS}", ""
    yield "`grade`, 3,000 hand-ins", "300", f"{large / small:.1f}× as long ({large:.1f} s)", "within 11×"
    yield "`grade`, peak memory, 3,000 hand-ins", "", f"{peak:.0f} MB", "under 500 MB"
    yield "`assign`", "`nbgrader generate_assignment`", f"{generating / assigning:.1f}× as fast ({assigning:.1f} s)", ""
