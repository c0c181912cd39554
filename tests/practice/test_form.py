from dataclasses import replace

import ipywidgets as widgets
import numpy as np
import pytest

import pcatutor as pt
from pcatutor.marking import Mistake, Problem, Step
from pcatutor.practice import store
from pcatutor.practice.events import Event
from pcatutor.practice.form import Exercise
from pcatutor.practice.standing import Standing


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def press(form, label):
    next(w for w in descendants(form) if isinstance(w, widgets.Button) and w.description == label).click()


def answer(form, **answers):
    for name, value in answers.items():
        for box, entry in zip(form.fields[name].boxes, np.ravel(value), strict=True):
            box.value = str(entry)
    form.check()


def page(form):
    return " ".join(w.value for w in descendants(form) if isinstance(w, widgets.HTML))


def restarted(*arguments, **options):
    store._store_at.cache_clear()
    return pt.exercise(*arguments, **options)


def standing():
    return Standing.of(store.current_store())


@pytest.mark.parametrize("id", [id for id in pt.problem_ids() if pt.problem(id).kind != "code"])
def test_every_form_can_be_solved_and_shows_its_help(id):
    form = pt.exercise(id)
    form.hint()
    form.reveal()
    answer(form, **form.problem.answer)
    assert all(words in page(form) for words in ("Solved.", "Hint 1 of", "Solution"))
    assert standing().solved == {id}


def test_a_form_comes_back_as_it_was_left():
    form = pt.exercise("practice-3")
    answer(form, score="2/5", original=("20,24", "40.32"))
    press(form, "Hint")
    press(form, "Show solution")
    again = restarted("practice-3")
    assert [field.typed for field in again.fields.values()] == [["2/5"], ["", ""], ["20,24", "40.32"]]
    assert page(again) == page(form) and "Wrong tries so far: 1." in page(again)


def test_hints_skip_what_is_right_and_run_out():
    form = pt.exercise("practice-4")
    answer(form, scores=(3.8, -1.6))
    while form.attempt.next_hint_for:
        form.hint()
    assert {event.step for event in form.attempt.history if event.action == "hint"} == {"centered"}


def test_new_numbers_are_kept_and_the_first_ones_can_be_had_back():
    form = pt.exercise("practice-2")
    answer(form, score=2.4)
    press(form, "New numbers")
    assert form.problem.seed and form.fields["score"].typed == [""]
    answer(form, score=77)
    again = restarted("practice-2")
    assert (again.problem.question, again.fields["score"].typed) == (form.problem.question, ["77"])
    press(again, "First numbers")
    assert restarted("practice-2").fields["score"].typed == ["2.4"]


def test_only_a_new_wrong_answer_is_a_wrong_try():
    form = pt.exercise("practice-2")
    for typed in ("", "nan", "1,234", "7", "7", "7.0 ", "8"):
        answer(form, score=typed)
    assert standing().lessons[6].wrong_tries == 2


def test_typed_markup_stays_text():
    form = pt.exercise("practice-2")
    answer(form, score="<img src=x>$x$")
    assert "&lt;img src=x&gt;" in page(form) and "<img" not in page(form)


def test_code_is_checked_at_once_and_a_stub_is_not_recorded():
    def stub(X):
        raise NotImplementedError

    def covariance(X):
        return np.cov(X.T, ddof=0)

    assert "Not attempted" in page(pt.exercise("code-covariance", stub)) and not standing().events
    assert "Divided by n" in page(pt.exercise("code-covariance", covariance))
    assert "np.cov(X.T, ddof=0)" in page(restarted("code-covariance", stub))
    with pytest.raises(ValueError, match="pass it in"):
        pt.exercise("code-covariance")


def test_a_folder_that_cannot_be_written_still_checks_and_says_so(tmp_path, monkeypatch):
    (tmp_path / "file").touch()  # stops even the root user, whom permissions do not
    monkeypatch.setenv("PCATUTOR_PROGRESS", str(tmp_path / "file" / "progress"))
    form = pt.exercise("practice-2")
    answer(form, score=2.4)
    assert "✓ Correct" in page(form) and "not being saved" in page(form)
    assert b"2.4" in pt.progress().download.contents()


def test_review_aims_at_a_mistake_until_it_is_put_right():
    assert "Nothing to review" in page(pt.review())
    form = pt.exercise("practice-3")
    answer(form, original=(20.24, 40.32))
    answer(form, **form.problem.answer)
    answer(pt.exercise("destandardization-undo"), original=(81.5, 199.6, 90.8))
    assert "Means added without rescaling: 2 times" in page(pt.progress()) and "pt.review()" in page(pt.progress())
    (dealt,) = pt.review().exercises
    assert dealt.problem.seed and "means-added-without-rescaling" in dealt.problem.mistake_names
    dealt.reveal()
    answer(dealt, **dealt.problem.answer)
    (fresh,) = pt.review().exercises  # a solution copied out mends nothing
    assert fresh.problem.question != dealt.problem.question
    answer(fresh, **fresh.problem.answer)
    assert not pt.review().exercises and "since put right" in page(pt.progress())


def test_one_slip_counts_once_however_often_check_is_pressed():
    form = pt.exercise("reconstruction-three-variables")
    first, second = form.problem.answer["scores"].round(2)
    answer(form, scores=(second, first))
    for name in ("centered", "residual", "squared_length"):
        for box, entry in zip(form.fields[name].boxes, np.ravel(form.problem.answer[name]), strict=True):
            box.value = f"{entry:.2f}"
            form.check()
    for box, entry in zip(form.fields["scores"].boxes, (first, second), strict=True):
        box.value = str(entry)
        form.check()
    assert form.attempt.solved and (standing().mistakes, standing().lessons[6].wrong_tries) == (
        {"scores-swapped": 1},
        1,
    )


def test_a_slip_that_an_earlier_release_saved_eight_times_counts_once():
    slip = {"wrong": True, "mistakes": ["scores-swapped"]}
    store.current_store().add(*(Event("check", "practice-1", **slip) for _ in range(8)))
    assert (standing().mistakes, standing().lessons[6].wrong_tries) == ({"scores-swapped": 1}, 1)


def test_the_slip_that_lesson_0_asks_for_is_not_held_against_the_learner():
    answer(form := pt.exercise("start-mean"), mean=12.6)
    assert "Sum for mean" in page(form) and "Sum for mean" not in page(pt.progress())
    assert standing().lessons[0].wrong_tries == 0 and not pt.review().exercises
    form.new_numbers()
    answer(form, mean=form.problem.values["masses"].sum())
    assert pt.review().exercises


def test_a_form_shows_what_it_read_unless_that_is_plain():
    form = pt.exercise("eigen-two-by-two", seed=1)
    answer(form, score=7, direction=("0.6", "0.8"))
    assert "Read as" not in page(form)
    answer(form, direction=("(3, 4)/5", ""))
    assert "Read as (0.6, 0.8)" in page(form) and form.attempt.result.steps["direction"].status == "correct"


def solve_other_numbers(form):
    form.new_numbers()
    answer(form, **form.problem.answer)


@pytest.mark.parametrize("look", [Exercise.reveal, Exercise.hint, solve_other_numbers])
def test_review_always_deals_unseen_numbers(look):
    seen = set()
    for seed in range(4):
        slipped = pt.exercise("practice-2", seed=seed)
        answer(slipped, residual=-slipped.problem.answer["residual"])
        form = pt.review().exercises[0]
        assert form.problem.question not in seen and not any(word in page(form) for word in ("Solved", "Solution"))
        seen |= {slipped.problem.question, form.problem.question}
        look(form)


def test_review_has_a_problem_for_every_mistake_that_can_be_named(tmp_path):
    for id in pt.problem_ids():
        for mistake in pt.problem(id).mistake_names:
            progress = store.Store(tmp_path / id / mistake)
            progress.events = lambda id=id, mistake=mistake: [Event("check", id, "7", wrong=True, mistakes=[mistake])]
            ((problem, aim),) = Standing.of(progress).review(3)
            assert aim == mistake and problem.allows(mistake), (id, mistake)


def test_a_code_mistake_is_reviewed_in_an_editor():
    pt.exercise("code-standardize", lambda X: (X - X.mean(0)) / X.std(0, ddof=1))
    (form,) = pt.review().exercises
    assert "raise NotImplementedError" in form.fields["standardize"].typed[0]
    for source, words in {
        "def standardize(X)": "SyntaxError",
        "x = 1": "NameError",
        "def standardize(X):\n    return X.men()": "line 2:\nreturn X.men()",
        form.problem.asked[0].kind.written(None): "Solved.",
    }.items():
        answer(form, standardize=source)
        assert words in page(form)
    assert not pt.review().exercises


def test_saved_code_is_never_run_unasked(tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w')"
    store.current_store().add(Event("check", "code-fit", "review-1", answers={"fit": [source]}))
    form = Exercise(pt.problem("code-fit", seed="review-1"))
    assert form.fields["fit"].typed == [source] and not (tmp_path / "ran").exists()


def test_a_teachers_own_problem_is_reviewed_and_cannot_take_a_course_id():
    step = Step("double", "Twice a", lambda a: 2 * a, mistakes=[Mistake("Squared it", lambda a: a * a, "you square.")])
    own = Problem("twice", "Twice", "<<a>>", [step], givens={"a": 5}, draw=lambda dice: {"a": dice.integer(3, 99)})
    answer(pt.exercise(own), double=25)
    assert [form.problem.id for form in pt.review().exercises] == ["twice"]
    with pytest.raises(ValueError, match="share progress"):
        pt.exercise(replace(own, id="practice-3"))


def test_unchecked_text_comes_back_for_each_set_of_numbers_and_counts_for_nothing():
    form = pt.exercise("practice-2")
    form.fields["score"].boxes[0].value = "2."
    press(form, "New numbers")
    form._access._handle_custom_msg([["7"], ["1/", ""], ["", ""]], [])  # still being typed
    dealt, again = form.problem.question, restarted("practice-2")
    assert [field.typed for field in again.fields.values()] == [["7"], ["1/", ""], ["", ""]]
    press(again, "First numbers")
    assert again.fields["score"].typed == ["2."]
    press(again, "Latest numbers")
    assert (again.problem.question, again.fields["score"].typed) == (dealt, ["7"])
    assert "✗" not in page(again) and {event.action for event in standing().events} == {"open"}


def test_an_option_that_was_picked_but_not_checked_comes_back():
    pt.exercise("variance-predict")._access._handle_custom_msg([[False, True, False]], [])
    assert [field.typed for field in restarted("variance-predict").fields.values()][0] == ["b"]


def test_solved_goes_when_an_answer_is_changed_and_returns_with_it():
    form = pt.exercise("practice-4")
    answer(form, scores=(3.8, -1.6), centered=(4, 1))
    form.fields["scores"].boxes[0].value = "9"
    assert "Solved." not in page(form) + page(restarted("practice-4"))
    form.fields["scores"].boxes[0].value = "3.8"
    assert "Solved." in page(form)


@pytest.mark.parametrize("id", [id for id in pt.problem_ids() if pt.problem(id).kind != "code"])
def test_every_formula_is_mathml(id):
    form = pt.exercise(id, seed=1)
    while form.attempt.next_hint_for:
        form.hint()
    form.reveal()
    assert "$" not in page(form) and "\\" not in page(form)
