import ipywidgets as widgets
import numpy as np
import pytest

import pcatutor as pt
from pcatutor.practice import store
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
    return " ".join(w.value for w in descendants(form) if isinstance(w, widgets.HTML | widgets.HTMLMath))


def restarted(*arguments, **options):
    store._store_at.cache_clear()
    return pt.exercise(*arguments, **options)


def standing():
    return Standing(store.current_store().events())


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
    while not form.hint_button.disabled:
        form.hint()
    assert {event.step for event in form.history if event.action == "hint"} == {"centered"}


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
    for typed in ("", "nan", "1,234", "7", "7", "8"):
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
    answer(form, score=0.4, original=(20.24, 40.32))
    answer(form, **form.problem.answer)
    assert "Means added without rescaling: 2 times" in page(pt.progress()) and "pt.review()" in page(pt.progress())
    (dealt,) = pt.review().exercises
    assert dealt.problem.seed and "means-added-without-rescaling" in dealt.problem.mistake_names
    dealt.reveal()
    answer(dealt, **dealt.problem.answer)
    (fresh,) = pt.review().exercises  # a solution copied out mends nothing
    assert fresh.problem.question != dealt.problem.question
    answer(fresh, **fresh.problem.answer)
    assert not pt.review().exercises and "since put right" in page(pt.progress())
