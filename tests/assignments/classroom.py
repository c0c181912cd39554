"""A small class for the tests: hand-ins made as a student would make them, and the real commands."""

import copy
import csv
import json
import re
import zipfile
from pathlib import Path
from types import SimpleNamespace

from typer.testing import CliRunner

import pcatutor as pt
from pcatutor.cli import app

FORMAT_1 = Path(__file__).with_name("format-1")  # made by the first release
TOML = """title = "Homework 3"
seed = "spring"

[[questions]]
problem = "practice-3"
points = 6

[[questions]]
problem = "variance-flaw"
points = 4
"""
WRITTEN = """
[[questions]]
written = '''What does PC1 measure, if $k = 2$ as in question 1?

Say why.'''
rubric."Names size" = 2
rubric."Reads the signs" = 1
rubric."Claims a cause" = -1
"""
OWN = """from pcatutor.marking import Problem, Step

step = Step("double", "Twice a", lambda a: 2 * a)
PROBLEMS = [Problem("twice", "Twice", "Double <<a>>.", [step], givens={"a": 1}, draw=lambda dice: {"a": 21})]
"""
PROBLEMS = {"q1": "practice-3", "q2": "variance-flaw"}
(CHOICE,) = pt.problem("variance-flaw").answer


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def typed(problem):
    return {step.name: step.kind.written(problem.values[step.name]) for step in problem.asked}


def right(student, question, seed="spring", problems=PROBLEMS):
    return typed(pt.problem(problems[question], seed=f"{seed}:{student.strip().casefold()}:{question}"))


def answer_cell(question, answers):
    return "\n".join([f"%%answer {question}", *(f"{name} = {text}" for name, text in answers.items())])


def cell(notebook, id):
    return next(cell for cell in notebook["cells"] if cell["id"] == id)


def add(notebook, source, kind="code", at=None):
    new = {"cell_type": kind, "id": f"new{len(notebook['cells'])}", "metadata": {}, "source": source}
    new |= {"outputs": [], "execution_count": None} if kind == "code" else {}
    notebook["cells"].insert(len(notebook["cells"]) if at is None else at, new)
    return notebook


def state(row):
    return row.status, row.score, row.provisional_score


def read_csv(path, **options):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, **options))


class Classroom:
    def __init__(self, folder, toml=TOML, problems=PROBLEMS):
        self.folder, self.problems = folder, problems
        self.toml, self.inbox, self.out = folder / "hw.toml", folder / "in", folder / "out"
        self.inbox.mkdir()
        self.toml.write_text(toml, encoding="utf-8")
        assert run("assign", self.toml, "--out", folder / "release").exit_code == 0
        self.handout = json.loads((folder / "release" / "hw.ipynb").read_bytes())

    def solved(self, student, **changes):
        """The notebook with every answer right, but for `changes` such as q1={"score": "7"}."""
        notebook = copy.deepcopy(self.handout)
        cell(notebook, "student")["source"] = f"%student {student}"
        for name in self.problems:
            answers = right(student, name, problems=self.problems) | changes.get(name, {})
            cell(notebook, f"{name}-answer")["source"] = answer_cell(name, answers)
        return notebook

    def hand_in(self, name, content):
        (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
        (self.inbox / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())

    def zipped(self, files):
        self.inbox = self.folder / "submissions.zip"
        with zipfile.ZipFile(self.inbox, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))

    def roster(self, text, encoding="utf-8"):
        (self.folder / "roster.csv").write_bytes(text.encode(encoding))
        return "--roster", self.folder / "roster.csv"

    def refusal(self, *options):
        result = run("grade", self.toml, self.inbox, "--out", self.out, *options)
        assert result.exit_code == 1
        return result.output

    def grade(self, *options):
        """The rows of grades.csv, by student or, if that is unknown, by file."""
        result = run("grade", self.toml, self.inbox, "--out", self.out, *options)
        assert result.exit_code == 0, result.output
        self.said = result.output
        header, *rows = read_csv(self.out / "grades.csv")
        rows = [SimpleNamespace(**dict(zip(header, row, strict=True))) for row in rows]
        return {row.student or row.file: row for row in rows}

    def decide(self, marker, lines):
        """Write under the last heading whose first comment holds `marker`."""
        path = self.out / "decisions.toml"
        text = path.read_text(encoding="utf-8")
        *_, found = re.finditer(rf"(?m)^\[.*\]\n# .*{re.escape(marker)}.*\n", text)
        path.write_text(f"{text[: found.end()]}{lines}\n{text[found.end() :]}", encoding="utf-8")

    def append(self, text):
        with (self.out / "decisions.toml").open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    def hints(self, marker):
        """{condition: lines}, as the decisions file offers them for the last case whose path holds `marker`."""
        *_, section = (part for part in self.page("decisions.toml").split("\n[") if marker in part.split("\n")[1])
        offered = re.findall(r"(?m)^# (.*):\n((?:#   .*\n)+)", section)
        return {when: lines.replace("#", "") for when, lines in offered}

    def returned(self, name="return.zip"):
        with zipfile.ZipFile(self.out / name) as archive:
            return {member: archive.read(member).decode() for member in archive.namelist()}

    def page(self, name):
        return (self.out / name).read_text(encoding="utf-8")
