"""The TOML, the notebook that goes out, and the fingerprint that ties them together."""

import json
import re
from dataclasses import replace
from pathlib import Path

import nbformat
import numpy as np
import pytest

import pcatutor as pt
from pcatutor import catalog
from pcatutor.assignments.describe.reader import read_assignment
from pcatutor.assignments.describe.stamp import fingerprint, packed
from pcatutor.assignments.report.pages import typeset
from pcatutor.marking import Option, Problem, Step, choice
from tests.assignments.classroom import FORMAT_1, OWN, TOML, Classroom, cell, run

READY = sorted((Path(__file__).parents[2] / "exercises" / "assignments").glob("*.toml"))
OWN_TOML = 'title = "Own"\nseed = 1\nproblems_file = "mine.py"\n[[questions]]\nproblem = "twice"\n'


def test_one_notebook_with_no_answers_or_outputs(room):
    assert [path.name for path in (room.folder / "release").iterdir()] == ["hw.ipynb"]
    nbformat.validate(room.handout)
    assert not any(each.get("outputs") for each in room.handout["cells"])
    assert "".join(cell(room.handout, "q1-answer")["source"]) == "%%answer q1\nscore = \nstandardized = \noriginal = "


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"practice-3"', '"practise-3"', "line 5, q1: there is no problem 'practise-3'. Did you mean 'practice-3'?"),
        ("points = 4", "point = 4", "line 10, q2: 'point' is not a key here. Did you mean 'points'?"),
        ("points = 4", "points = nan", "line 10, q2: points must be a number above 0"),
        ("points = 4", "points = true", "line 10, q2: points must be a number above 0"),
        ("points = 4", 'feedback = "after"', "line 10, q2: feedback belongs above"),
        ('problem = "variance-flaw"', "", "line 8, q2: problem is missing"),
        ('seed = "spring"', "", "seed is missing"),
        ('seed = "spring"', 'seed = "a"\nfeedback = "later"', 'line 3: feedback must be "instant" or "after"'),
        ('seed = "spring"', 'seed = "a"\ninstall = "pcatutor"', "line 3: install must be a web address"),
        ('seed = "spring"', 'seed = "a"\nproblems_file = "no.py"', "line 3: there is no file"),
        ('"spring"', "“spring”", "line 2"),
        ("[[questions]]", "[[question]]", "line 4: 'question' is not a key here. Did you mean 'questions'?"),
        ('seed = "spring"', 'seed = "a"\ndue = "1 March"', "line 3: due must be a date and time without quotes"),
        ('seed = "spring"', 'seed = "a"\ndue = 1/3/2027', "Write a date and time as in 2027-03-01T17:00:00"),
        ('seed = "spring"', 'seed = "a"\nlate_penalty = "10%"', "due is missing"),
        ('seed = "spring"', 'seed = "a"\ndue = 2027-03-01\nlate_penalty = 10', "line 4: late_penalty must be text"),
        ('seed = "spring"', 'seed = "a"\ninstructions = "%%answer q1"', "line 3: a line cannot start with %answer"),
        ('problem = "variance-flaw"', r'written = "$x \neq y$"', r"line 9, q2: \neq would be lost"),
        ('problem = "variance-flaw"', 'written = "?"\nrubric."$\\theta$" = 4', r"line 10, q2: \theta would be lost"),
        ('problem = "variance-flaw"', 'written = "?"\n[questions.rubric]\nwhy = 4', "points belongs above the rubric"),
        ('problem = "variance-flaw"', r"written = 'What's $\hat x$?'", "needs three single quotes"),
        ('problem = "variance-flaw"', 'question = "Why?"', "Did you mean 'written'?"),
        ("points = 4", 'written = "Why?"', "line 10, q2: written cannot go with a problem"),
        ('problem = "variance-flaw"', 'rubric."Says why" = 4', "line 8, q2: written is missing"),
        (
            'problem = "variance-flaw"',
            'written = "Why?"\nrubric = "Says why"',
            "line 10, q2: rubric must be up to nine",
        ),
        ('problem = "variance-flaw"', 'written = "Why?"\nrubric.why = 3', "nobody could earn the question's 4"),
        ('problem = "variance-flaw"', r'written = "Is $\bar x$ zero?"', "would be lost. Text with LaTeX needs single"),
        (
            'problem = "variance-flaw"',
            r'written = "Is it $2 \times 2$?"',
            "would be lost. Text with LaTeX needs single",
        ),
    ],
)
def test_a_mistake_in_the_toml_is_located(room, old, new, message):
    room.toml.write_text(TOML.replace(old, new), encoding="utf-8-sig")
    result = run("assign", room.toml, "--out", room.out)
    assert result.exit_code == 1 and message in result.output and not room.out.exists()


def test_an_untouched_notebook_is_replaced_and_an_answered_one_is_not(room):
    path = room.folder / "release" / "hw.ipynb"
    room.toml.write_text(TOML.replace("spring", "autumn"), encoding="utf-8")
    assert run("assign", room.toml, "--out", path.parent).exit_code == 0 and b"autumn" in path.read_bytes()
    path.write_text(answered := json.dumps(room.solved("s1")), encoding="utf-8")
    assert "holds other work" in run("assign", room.toml, "--out", path.parent).output
    assert path.read_text(encoding="utf-8") == answered


def test_own_problems_come_only_from_the_instructors_copy(tmp_path):
    (tmp_path / "mine.py").write_text(OWN, encoding="utf-8")
    room = Classroom(tmp_path, OWN_TOML, problems={})
    assert [path.name for path in (tmp_path / "release").iterdir()] == ["hw.ipynb"]
    assert "could read the method" in run("assign", room.toml, "--out", tmp_path).output
    for id, answer in ("s1", 42), ("s2", 63):
        cell(notebook := room.solved(id), "q1-answer")["source"] = f"%%answer q1\ndouble = {answer}"
        room.hand_in(f"{id}/hw.ipynb", notebook)
    room.hand_in("s2/mine.py", OWN.replace("2 * a", "3 * a").encode())
    assert [row.score for row in room.grade().values()] == ["1", "0"]
    (tmp_path / "mine.py").write_text(OWN.replace("2 * a", "3 * a"), encoding="utf-8")
    assert [row.status for row in room.grade().values()] == ["review", "review"]
    (tmp_path / "mine.py").write_text(OWN.replace("Step(", "Stop("), encoding="utf-8")
    assert "mine.py, line 3: NameError" in room.refusal()


@pytest.mark.parametrize("path", READY, ids=lambda path: path.stem)
def test_ready_assignments(path, tmp_path):
    assignment = read_assignment(path)
    assert run("assign", path, "--out", tmp_path).exit_code == 0
    nbformat.validate(nbformat.read(tmp_path / f"{path.stem}.ipynb", 4))
    assert sum(question.problem.draw is not None for question in assignment.checked_questions) >= 1


def test_the_numbers_in_the_ready_written_questions():
    standardized, raw = (q.prompt for q in read_assignment(READY[0].with_stem("interpreting-a-pca")).written_questions)
    X = pt.datasets.penguins(labels=False).dropna().to_numpy()
    values, vectors = np.linalg.eigh(np.corrcoef(X.T))
    table = np.array(re.findall(r"\| (\S+) \| (\S+) \|\n", standardized.replace("−", "-"))[1:], dtype=float)
    assert table == pytest.approx(vectors[:, [3, 2]] * np.sign(vectors[0, [3, 2]]), abs=0.005)
    assert f"{len(X)} penguins" in standardized and f"{values[3] / 4:.0%} and {values[2] / 4:.0%}" in standardized
    assert f"{np.linalg.eigvalsh(np.cov(X.T))[3] / X.var(axis=0, ddof=1).sum():.2%}" in raw


def test_every_hand_and_reasoning_problem_can_be_set_and_graded(tmp_path):
    ids = [id for id, problem in catalog.problems().items() if problem.kind != "code"]
    toml = 'title = "All"\nseed = "spring"\n' + "".join(f'[[questions]]\nproblem = "{id}"\n' for id in ids)
    room = Classroom(tmp_path, toml, {f"q{number}": id for number, id in enumerate(ids, 1)})
    room.hand_in("a.ipynb", room.solved("s1"))
    cell(room.handout, "student")["source"] = "%student s2"
    room.hand_in("b.ipynb", room.handout)
    assert [(row.status, row.score) for row in room.grade().values()] == [("graded", str(len(ids))), ("graded", "0")]


def test_the_bank_is_listed():
    assert [line.split()[0] for line in run("problems").output.splitlines()[1:]] == pt.problem_ids()
    assert "practice-3" in run("problems", "--lesson", 7).output
    assert "practice-3" not in run("problems", "--lesson", 6).output


def test_every_problem_is_typeset_without_a_script():
    for problem in catalog.problems().values():
        for html in (typeset(problem.question), typeset(problem.solution)) if problem.kind != "code" else ():
            assert "$" not in html and "\\" not in html and "<mi>&<" not in html, (problem.id, html)


def sample(compute=lambda a: a / 16, high=9, right=0, words="x", shuffle=True):
    options = [Option(f"{words} {n}", words) for n in range(3)]
    steps = [Step("part", words, compute), choice("why", words, *options, right=right, shuffle=shuffle)]
    return Problem("p", words, words, steps, givens={"a": (1, 2)}, draw=lambda dice: {"a": dice.integers(0, high, 2)})


def test_the_fingerprint_ignores_wording_mistakes_and_the_last_bit():
    assert fingerprint(sample(words="y")) == fingerprint(sample())
    assert fingerprint(sample(lambda a: np.nextafter(a / 16, -1))) == fingerprint(sample())
    problem = pt.problem("practice-3")
    assert fingerprint(replace(problem, steps=[replace(s, mistakes=()) for s in problem.steps])) == fingerprint(problem)


@pytest.mark.parametrize("change", [{"compute": lambda a: a / 16.01}, {"high": 8}, {"right": 1}, {"shuffle": False}])
def test_the_fingerprint_notices_draws_answers_and_order(change):
    assert fingerprint(sample(**change)) != fingerprint(sample())


def test_the_fingerprint_is_pinned():
    """Notebooks already handed out carry these, whatever the platform."""
    released = json.loads((FORMAT_1 / "fingerprints.json").read_bytes())
    assert fingerprint(sample()) == "9375555cf9"
    assert {id: fingerprint(pt.problem(id)) for id in released} == released


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lambda a: 2 * a", "lambda b: 2 * b", "mine.py, line 4: Problem 'twice', step 'double': 'b' is neither"),
        ("PROBLEMS = [", "PROBLEMS = [Problem('twice', 'Again', '', [step], givens={'a': 2}), ", "Two problems have"),
        ('"twice"', '"practice-3"', "has the id of one in the course"),
    ],
)
def test_a_slip_in_own_problems_stops_the_hand_out(tmp_path, old, new, message):
    (tmp_path / "mine.py").write_text(OWN.replace(old, new), encoding="utf-8")
    (tmp_path / "hw.toml").write_text(OWN_TOML.replace(old, new), encoding="utf-8")
    result = run("assign", tmp_path / "hw.toml", "--out", tmp_path / "out")
    assert result.exit_code == 1 and message in result.output


def test_the_first_cell_is_never_run_by_the_grader_or_taken_for_an_answer(tmp_path):
    (tmp_path / "mine.py").write_text(OWN, encoding="utf-8")
    room = Classroom(tmp_path, f'install = "https://example.org/pcatutor-1.whl"\n{OWN_TOML}', problems={})
    trap = packed(f"open({str(tmp_path / 'ran')!r}, 'w')".encode())
    setup = cell(notebook := room.solved("s1"), "setup")
    setup["source"] = "".join(setup["source"]).replace(packed(OWN.encode()), trap)
    room.hand_in("hw.ipynb", notebook)
    assert trap in setup["source"] and [(row.status, row.score) for row in room.grade().values()] == [("graded", "0")]
    assert not (tmp_path / "ran").exists()
