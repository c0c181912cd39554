"""What must hold for each problem in the bank."""

import hashlib
import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

from pcatutor import catalog
from pcatutor.marking.audit import audit
from pcatutor.marking.steps import call, run
from pcatutor.marking.templates import format_text
from tests.lessons.cases import ORACLES, SLIPS

SEEDS = range(1000)
GOLDEN = Path(__file__).with_name("golden.json")


def each(kind=None):
    problems = [problem for problem in catalog.problems().values() if kind in (None, problem.kind)]
    return pytest.mark.parametrize("problem", problems, ids=lambda problem: problem.id)


def numeric_steps(problem):
    return [step for step in problem.asked if not step.kind.options]


def slips(problem):
    """Each mistake that applies, with the rounded answers of someone who makes it and nothing else."""
    for step in problem.steps:
        for mistake in step.mistakes:
            with np.errstate(all="ignore"):
                if (slip := call(mistake.compute, problem.values)) is not None:
                    values = run(problem.steps, problem.values, {step.name: slip})
                    answers = {s.name: np.round(values[s.name], s.decimals) for s in numeric_steps(problem)}
                    yield mistake, answers


@each()
def test_blank_fails_and_the_solution_passes(problem):
    blank = problem.check()
    assert (blank.correct, blank.credit, blank.wrong) == (False, 0, False)
    solved = problem.check(**problem.answer)
    assert (solved.correct, solved.credit) == (True, 1)


@each()
def test_text_is_complete(problem):
    audit(problem)
    for shown in (problem, *map(problem.variant, range(5))):
        hints = [shown.hints(step) for step in shown.asked]
        assert all(len(ladder) >= 2 for ladder in hints)
        for text in (shown.question, shown.solution, *sum(hints, [])):
            assert text and "<<" not in text and text.count("$") % 2 == 0
            assert "array(" not in text or problem.kind == "code", "a value is printed as NumPy prints it"
            assert "{(" not in re.sub(r"\$\$[^$]+\$\$|\$[^$]+\$", "", text), "a vector belongs between $ signs"
            assert not re.search(r"[-+] ?-\d", text), f"a negative number needs brackets: {text}"
    assert all(step.working or step.kind.working(problem.answer[step.name]) for step in problem.asked)


@each("hand")
def test_variants_are_many_and_agree_with_an_independent_computation(problem):
    distinct = set()
    for variant in (problem, *map(problem.variant, SEEDS)):
        distinct.add(variant.question)
        expected = ORACLES[problem.id](**{name: variant.values[name] for name in variant.givens})
        for step in numeric_steps(variant):
            ours, theirs = variant.values[step.name], np.asarray(expected[step.name], dtype=float)
            assert np.shape(ours) == np.shape(problem.values[step.name]) == theirs.shape
            gap = min(abs(ours - sign * theirs).max() for sign in ((1, -1) if step.either_sign else (1,)))
            assert gap < 1e-8, (variant.seed, step.name)
    assert len(distinct) >= 500


@each("hand")
def test_each_mistake_is_named_and_never_marked_right(problem):
    named = set()
    for variant in map(problem.variant, range(200)):
        for mistake, answers in slips(variant):
            result = variant.check(**{name: value for name, value in answers.items() if np.isfinite(value).all()})
            assert mistake.id in result.mistakes and result.credit < 1, (mistake.name, variant.givens, result)
            assert not re.search(r"\$|\\|<<", repr(result)), "feedback is plain text"
            named.add(mistake)
    assert named == {mistake for step in problem.steps for mistake in step.mistakes}


@each("hand")
def test_zeros_throughout_earn_nothing(problem):
    for variant in (problem, *map(problem.variant, range(100))):
        zeros = {step.name: np.zeros_like(variant.values[step.name]) for step in numeric_steps(variant)}
        assert variant.check(**zeros).credit == 0, variant.givens


@each("hand")
def test_a_cause_is_claimed_for_under_one_guess_in_a_hundred(problem):
    dice = random.Random(0)
    for step in numeric_steps(problem):
        shape = np.shape(problem.values[step.name])
        # One number has few enough two-decimal values to try them all.
        guesses = (
            [[dice.randint(-1000, 1000) for _ in range(np.prod(shape))] for _ in range(300)]
            if shape
            else range(-1000, 1001)
        )
        claimed = [bool(problem.check(**{step.name: np.divide(guess, 100)}).mistakes) for guess in guesses]
        assert np.mean(claimed) < 0.01


@each("reasoning")
def test_every_option_has_its_own_explanation(problem):
    for step in problem.asked:
        verdicts = [problem.check(**{step.name: letter}).steps[step.name] for letter in step.kind.options]
        assert sorted(verdict.status for verdict in verdicts) == ["correct"] + ["wrong"] * (len(verdicts) - 1)
        assert len({verdict.message for verdict in verdicts}) == len(verdicts) >= 3
        assert not any("$" in option.text + option.why + step.label for option in step.kind.listed)


@pytest.mark.parametrize(("id", "answers", "mistake"), SLIPS, ids=[f"{id}-{mistake}" for id, _, mistake in SLIPS])
def test_a_mistake_made_by_hand_is_named(id, answers, mistake):
    problem = catalog.problem(id)
    result = problem.check(**answers)
    assert mistake in result.mistakes
    assert problem.mistake_names[mistake] in repr(result)


@each()
def test_each_mistake_is_made_by_hand_somewhere(problem):
    made = {mistake for *_, mistake in SLIPS}
    assert {mistake.id for step in problem.steps for mistake in step.mistakes} <= made


def drawn(problem):
    """A digest of the first 50 variants' numbers and of where the right options fall."""
    letters = [step.name for step in problem.asked if step.kind.options]
    variants = [problem.variant(seed) for seed in range(50)]
    numbers = [[(name, format_text(v.values[name], 6)) for name in sorted([*v.givens, *letters])] for v in variants]
    return hashlib.sha256(json.dumps(numbers).encode()).hexdigest()[:16]


@pytest.mark.parametrize("id", [id for id, problem in catalog.problems().items() if problem.kind != "code"])
def test_draws_never_change(id):
    digest, golden = drawn(catalog.problem(id)), json.loads(GOLDEN.read_bytes())
    assert id in golden, f'Add this line to {GOLDEN.name}: "{id}": "{digest}",'
    assert digest == golden[id], "Students' numbers depend on this draw. Give the changed problem a new id."
