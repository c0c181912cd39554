import numpy as np
import pytest

import pcatutor as pt
from pcatutor.marking import Mistake, Problem, Step

THE_FIVE = {
    "practice-1": {"scores": (2.2, 0.4), "original": (6, 12)},
    "practice-2": {"score": 2.4, "centered": (1.92, 1.44), "residual": (1.08, -1.44)},
    "practice-3": {"score": 0.4, "standardized": (0.24, 0.32), "original": (20.48, 41.6)},
    "practice-4": {"scores": (3.8, -1.6), "centered": (4, 1)},
    "practice-5": {"centered": (0.6, 0.8), "residual": (-1.6, 1.2), "squared_length": 4},
}
THIRD = pt.problem("practice-3")


def statuses(result):
    return [verdict.status for verdict in result.steps.values()]


def chain(*steps, **givens):
    return Problem("chain", "", "", steps, givens=givens)


@pytest.mark.parametrize("id", THE_FIVE)
def test_the_five_have_their_exact_answers(id):
    answer = pt.problem(id).answer
    assert list(answer) == list(THE_FIVE[id])
    for name, value in THE_FIVE[id].items():
        assert answer[name] == pytest.approx(value)


def test_a_mistake_is_explained_in_the_learners_numbers():
    result = THIRD.check(score="0.4", standardized=(0.24, 0.32), original="20.24, 40.32")
    assert statuses(result) == ["correct", "correct", "wrong"] and result.credit == pytest.approx(2 / 3)
    message = result.steps["original"].message
    assert "(20.24, 40.32)" in message and "added before rescaling" in message and "20.48" not in message


def test_feedback_does_not_reveal_a_step_that_was_left_blank():
    verdict = THIRD.check(original="20.24, 40.32").steps["original"]
    assert verdict.mistakes == ("means-added-without-rescaling",) and "(0.24, 0.32)" not in verdict.message


def test_a_right_method_on_a_wrong_number_earns_its_step():
    result = THIRD.check(score=3, standardized=(1.8, 2.4), original=(23.6, 52))
    assert statuses(result) == ["wrong", "follow-through", "follow-through"]
    assert result.credit == pytest.approx(2 / 3) and not result.correct
    assert "follows from your (1.8, 2.4)." in result.steps["original"].message


def test_a_mistake_on_top_of_a_wrong_number_is_still_named():
    result = THIRD.check(score=3, standardized=(1.8, 2.4), original=(21.8, 42.4))
    assert result.steps["original"].mistakes == ("means-added-without-rescaling",)


@pytest.mark.parametrize("score", [0, 1, -1])
def test_follow_through_earns_nothing_where_the_method_cannot_show(score):
    verdict = THIRD.check(score=score, standardized=(0.6 * score, 0.8 * score)).steps["standardized"]
    assert (verdict.status, verdict.credit) == ("follow-through", 0)


def test_follow_through_earns_nothing_for_copying_a_given():
    verdict = THIRD.check(standardized=(2, -1), original=(24, 35)).steps["original"]
    assert (verdict.status, verdict.credit) == ("follow-through", 0)


def test_two_mistakes_that_fit_are_both_named():
    assert THIRD.check(score=2).steps["score"].mistakes == ("rows-of-v-used-for-columns", "minus-sign-dropped")


def test_with_no_known_cause_the_coordinate_is_named():
    verdict = THIRD.check(original=(20.48, 47)).steps["original"]
    assert verdict.mistakes == () and verdict.message.startswith("x̂₂ = 47 is off. The other entry is right.")


@pytest.mark.parametrize(
    ("typed", "right"), [(0.12, True), (0.13, True), (0.125, True), (0.1199, False), (0.131, False)]
)
def test_the_tolerance_is_half_a_unit_and_a_tie_goes_either_way(typed, right):
    assert chain(Step("a", "a", lambda: 0.125)).check(a=typed).correct == right


def test_carrying_on_from_rounded_answers_is_correct():
    problem = chain(
        Step("a", "a", lambda: 1 / 3), Step("b", "b", lambda: 2 / 3), Step("c", "c", lambda a, b: 90 * a + 30 * b)
    )
    for c in 49.8, 49.7, 50.1:
        assert problem.check(a=0.33, b=0.67, c=c).correct
        assert "Rounding is why" in problem.check(c=c).steps["c"].message
    assert problem.check(a=0.33, b=0.67, c=50).steps["c"].message == ""
    assert not any(problem.check(a=0.33, b=0.67, c=c).correct for c in (49.6, 50.2))


def test_rounding_in_a_step_that_is_not_asked_is_credited_and_named():
    verdict = pt.problem("projection-three-variables", seed=2).check(score="6.01").steps["score"]
    assert (verdict.status, verdict.credit) == ("correct", 1) and "Rounding is why 6.01" in verdict.message


def test_rounding_excuses_only_what_it_can_cause():
    assert not THIRD.check(score=0.41).steps["score"].credit  # nothing here needs rounding
    assert not pt.problem("reconstruction-new-row", seed=2).check(scores="12, 6", outside=8).steps["outside"].credit
    assert not pt.problem("eigen-two-by-two", seed=4).check(direction="0.6, 0.8", score=-2.1).steps["score"].credit
    share = chain(Step("share", "In per cent", lambda a: 100 * (a / 200), decimals=1), a=81)
    assert [x for x in np.arange(395, 416) / 10 if share.check(share=x).correct] == [40, 40.5, 41]


def test_rounding_is_allowed_for_in_a_step_that_takes_only_floats():
    largest = Step("largest", "λ", lambda S: np.linalg.eigvalsh(S)[-1])
    problem = chain(Step("S", "", lambda: np.full((3, 3), 2 / 3)), largest)
    assert [problem.check(largest=x).correct for x in (2, 2.01, 2.03)] == [True, True, False]


def test_a_step_that_asks_for_more_decimals_gets_them():
    problem = chain(Step("a", "", lambda: 1 / 3), Step("b", "b", lambda a: 100 * a, decimals=4))
    assert [problem.check(b=b).correct for b in (33.3333, 33.33, 33.3, 33)] == [True, True, False, False]


@pytest.mark.parametrize(
    ("id", "answers"),
    [
        ("practice-2", {"score": "0.001", "centered": "0.001, 0.001", "residual": "3.001, 0.001"}),
        ("practice-2", {"centered": "0.1, 0.1", "residual": "2.9, -0.1"}),
        ("practice-4", {"scores": "0.001, 0.001", "centered": "4.001, 1.001"}),
        ("pitfalls-test-rows", {"scores": "7, 7", "drift": "7"}),
    ],
)
def test_answers_that_show_no_method_earn_nothing(id, answers):
    assert pt.problem(id).check(**answers).credit == 0


@pytest.mark.parametrize("scores", ["", "3.8, 1.6", "2.7, -9"])
def test_a_right_answer_that_is_also_a_given_keeps_its_mark_after_a_real_try(scores):
    assert pt.problem("practice-4").check(scores=scores, centered="4, 1").steps["centered"].credit == 1


def test_a_mistake_found_on_the_right_numbers_is_not_printed_with_the_learners():
    result = pt.problem("practice-2").check(score=2.4, centered=(3, 0), residual=(-1.08, 1.44))
    message = result.steps["residual"].message
    assert "you take ẑ − (3, 0)" in message and "the right ẑ, and not with yours" in message


def test_a_found_direction_may_be_flipped_if_later_steps_agree():
    direction = Step("v", "v", lambda: np.array([0.6, 0.8]), either_sign=True)
    problem = chain(direction, Step("t", "t", lambda v, z: z @ v), z=(2, 3))
    assert problem.check(v=(-0.6, -0.8), t=-3.6).correct and problem.check(v=(0.6, 0.8), t=3.6).correct
    assert statuses(problem.check(v=(-0.6, -0.8), t=3.6)) == ["correct", "wrong"]
    assert problem.check(t=-3.6).steps["t"].credit == problem.check(v=(-3, -4), t=-3.6).steps["t"].credit == 1
    assert THIRD.check(score=-0.4).steps["score"].status == "wrong"


def test_a_step_may_give_a_list():
    problem = chain(
        Step("v", "v", lambda a: [a[0] / 5, a[1] / 5], either_sign=True), Step("t", "t", lambda v: 7 * v[0]), a=(3, 4)
    )
    assert problem.check(t=-4.2).credit == 0.5 and problem.check(v="-0.6, -0.8", t=-4.2).correct
    assert statuses(problem.check(v="5, 9", t=35)) == ["wrong", "follow-through"]


def test_numbers_that_break_a_later_step_do_not_break_the_check():
    inverse = Step("b", "b", lambda a: 1 / float(a), mistakes=[Mistake("Twice", lambda a: 2 / float(a), "")])
    assert statuses(chain(Step("a", "a", lambda: 4.0), inverse).check(a=0, b=7)) == ["wrong", "wrong"]


def test_unknown_names_get_a_suggestion():
    with pytest.raises(ValueError, match="Its steps are score, standardized, original"):
        THIRD.check(scores=1)
    with pytest.raises(ValueError, match="Did you mean 'practice-3'"):
        pt.problem("Practice3")


def test_a_template_keeps_a_leading_minus_sign():
    assert Problem("t", "", "a <<-x>>", [Step("y", "y", lambda x: x)], givens={"x": 2}).question == "a -2"
