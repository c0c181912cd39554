"""Simulated students, on every hand problem: the honest lose nothing, the lazy gain little, and all hear the truth."""

import random
import re
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import pcatutor as pt
from pcatutor.marking.steps import attempt, run
from pcatutor.marking.templates import fill, format_text
from tests.bank import students
from tests.lessons.cases import ROUTES

SEEDS = range(200)
HAND = [id for id in pt.problem_ids() if pt.problem(id).kind == "hand"]
ASSIGNMENTS = sorted((Path(__file__).parents[2] / "exercises" / "assignments").glob("*.toml"))
each = pytest.mark.parametrize("id", HAND)


@cache
def variants(id):
    return [pt.problem(id, seed) for seed in SEEDS]


def near(a, b, step):
    return np.abs(np.subtract(a, b)) <= 0.5 * 10.0**-step.decimals + 1e-9


@each
def test_an_honest_student_loses_no_mark_and_hears_when_rounding_shows(id):
    for seed, problem in enumerate(variants(id)):
        student = students.Honest(problem, ROUTES[id], seed)
        result = problem.check(**student.answers)
        for step in problem.asked:
            verdict, typed = result.steps[step.name], np.array(student.answers[step.name].split(", "), dtype=float)
            if verdict.may_be_rounding:  # no marker could tell, so the grader asks the instructor
                slips = [attempt(mistake.compute, problem.values) for mistake in step.mistakes]
                assert any(np.allclose(typed, slip) for slip in slips if slip is not None), (seed, student.answers)
                break
            assert (verdict.status, verdict.credit) == ("correct", 1), (seed, student.answers, result)
            exact = any(near(sign * typed, np.ravel(problem.answer[step.name]), step).all() for sign in (1, -1))
            assert ("Rounding is why" in verdict.message) != exact, (seed, student.answers, result)


@pytest.mark.parametrize("path", ASSIGNMENTS, ids=lambda path: path.stem)
def test_lazy_students_earn_under_five_per_cent(path):
    ids = [question.get("problem") for question in tomllib.loads(path.read_text(encoding="utf-8"))["questions"]]
    problems = [problem for id in ids if id in HAND for problem in variants(id)]
    habits = [(students.constant, number) for number in students.CONSTANTS]
    habits += [(students.nudged, nudge, habit) for habit, nudge in enumerate(students.NUDGES)]
    for answers, *details in habits:
        results = (problem.check(**answers(problem, *details)) for problem in problems)
        assert np.mean([verdict.credit for result in results for verdict in result.steps.values()]) < 0.05, details


def careless(problem, dice):
    """Answers with blanks, stray numbers and mistakes, some made on the right numbers and some on earlier errors."""
    own, answers = dict(problem.values), {}
    for step in problem.steps:
        start, luck = dice.choice([own, problem.values]), dice.random()
        value = attempt(dice.choice(step.mistakes).compute if luck < 0.5 and step.mistakes else step.compute, start)
        if value is None or not step.asked or not np.isfinite(value).all():
            continue
        value = np.round(
            value + dice.choice([0, 0, 0, 1.37]) * (np.arange(np.size(value)) == 0).reshape(np.shape(value)), 2
        )
        if dice.random() < 0.85:
            own[step.name] = answers[step.name] = value[()]
    return answers


def leads_to(typed, problem, step, start, mistake=None):
    """Whether `typed` is what the step gives from the answers in `start`, with or without a mistake."""
    if mistake:
        source = next(each for each in problem.steps if mistake in each.mistakes)
        start = start | {source.name: attempt(mistake.compute, run(problem.steps, problem.stated, start))}
        if start[source.name] is None:
            return False
    result = run(problem.steps[: problem.steps.index(step) + 1], problem.stated, start)[step.name]
    cut = np.vectorize(lambda x: float(f"{x:.3g}"))(result)
    signs = (1, -1) if step.either_sign else (1,)
    return any((near(sign * typed, result, step) | near(sign * typed, cut, step)).all() for sign in signs)


@each
def test_feedback_is_true_of_the_numbers_that_it_prints(id):
    for seed, problem in enumerate(variants(id)):
        with np.errstate(all="ignore"):
            answers = careless(problem, random.Random(seed))
            verdicts, earlier = problem.check(**answers).steps, {}
            for step in (step for step in problem.steps if step.name in answers):
                wrong = {name: value for name, value in earlier.items() if verdicts[name].status != "correct"}
                for line in verdicts[step.name].finding.split("\n"):
                    assert is_true(line, problem, step, answers[step.name], earlier, wrong), (seed, answers, line)
                earlier[step.name] = answers[step.name]


def is_true(line, problem, step, typed, earlier, wrong):
    directions = [each.name for each in problem.steps if each.either_sign]
    rights = [{}, *({name: -problem.values[name]} for name in directions)]
    owns = [right | answers for right in rights for answers in (earlier, wrong)]
    if "follows from your" in line:
        return any(format_text(x) in line for x in wrong.values()) and any(
            leads_to(typed, problem, step, s) for s in owns
        )
    if off := re.match(r"(.*) (?:is|are) off", line):
        named = [float(x.replace("−", "-")) for x in re.findall(r"= ([−\d.]+\d|\d)", off[1])]
        truths = (run(problem.steps, problem.stated, right)[step.name] for right in rights)
        return any(set(named) <= set(np.ravel(typed)[~np.ravel(near(typed, truth, step))]) for truth in truths)
    if mistakes := [m for each in problem.steps for m in each.mistakes if line.startswith(f"{m.name}: ")]:
        why = line.partition("what you get if")[2]
        stated = [format_text(x) for x in (*problem.values.values(), typed) if np.ndim(x) == 1]
        prints_own = any(np.ndim(x) and format_text(x) in why and format_text(x) not in stated for x in wrong.values())
        starts = rights if "and not with yours" in line else owns if prints_own else owns + rights
        found = any(leads_to(typed, problem, step, start, mistake) for mistake in mistakes for start in starts)
        return found and line.startswith(f"{mistakes[0].name}: {format_text(typed)} is")
    return True


def sides(formula):
    """The parts of a formula between its equals signs."""
    formula = re.sub(r"\\(begin|end)\{aligned\}|\\\\\s*&(?==)|&(?==)", "", formula)
    return [side.strip(" .,\n") for side in formula.split("=")]


@each
def test_an_answer_as_its_worked_solution_writes_it_is_accepted(id):
    for problem in variants(id)[:20]:
        for step in problem.asked:
            working = fill(step.working, problem.values)

            def status(text, problem=problem, step=step):
                return problem.check(**{**problem.answer, step.name: text}).steps[step.name].status

            chains = [sides(formula) for formula in re.findall(r"\$\$?([^$]+)\$\$?", working)]
            ends = [chain[-1] for chain in chains] + re.findall(r"[\d.]+(?:%| per cent)", working)
            count = np.size(problem.answer[step.name])
            listed = [", ".join(ends[start : start + count]) for start in range(len(ends))]
            assert "correct" in map(status, ends + listed), working
            for chain in (chain for chain in chains if status(chain[-1]) == "correct"):
                assert not {"wrong", "follow-through"} & set(map(status, [*chain, " = ".join(chain)])), working
