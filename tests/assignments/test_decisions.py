"""An instructor changes marks, and follows the hints in decisions.toml to the letter."""

import pytest

from pcatutor.assignments.student_ids import signature
from tests.assignments.classroom import CHOICE, TOML, add, cell, read_csv, right, state

EXPORT = """Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (72)
Ann,101,s1,ann.ames@example.org,A,{}
Bo,102,s2,bo,A,{}
Cy,103,s3,cy,A,{}
"""
SLIP = {"original": "0, 900"}


@pytest.fixture
def graded(room):
    """Ann has 8, Bo has 10, and Cy handed in nothing."""
    room.hand_in("a.ipynb", room.solved("s1", q1=SLIP))
    room.hand_in("b.ipynb", room.solved("s2"))
    room.grade(*room.roster(EXPORT.format("", "", "")))
    return room


def marks_in_gradebook(room):
    return [row[-1] for row in read_csv(room.out / "gradebook.csv")[1:]]


@pytest.mark.parametrize(
    ("lines", "score", "words"),
    [
        ("score = 4.5", "4.5", "Your instructor set this score"),
        ("scores.q1 = 5", "9", "Your instructor set the points for this question"),
        ("scores.q2 = 0", "4", "Your instructor set the points for this question"),
        (
            f'answers.q1.original = "{right("s1", "q1")["original"]}"',
            "10",
            "Your instructor entered this answer, in place of your “0, 900”",
        ),
        ('comment = "See <me>"', "8", "From your instructor:</strong> See &lt;me&gt;"),
        ('comments.q2 = "Neat"', "8", "From your instructor:</strong> Neat"),
    ],
)
@pytest.mark.parametrize("heading", ["[student.s1]", '[student."Ann.Ames@example.org"]'])
def test_a_graded_mark_can_be_changed(graded, heading, lines, score, words):
    others = graded.page("feedback/s2.html")
    graded.append(f"{heading}\n{lines}")
    for _ in range(2):
        assert state(graded.grade()["s1"]) == ("graded", score, "") and "no effect" not in graded.said
    assert words in graded.page("feedback/s1.html") and graded.page("feedback/s2.html") == others
    assert marks_in_gradebook(graded) == [score, "10", ""]


def test_a_change_reaches_a_gradebook_that_has_marks_and_disturbs_no_other(graded):
    graded.append("[student.s1]\nscore = 9\n[student.s3]\nscore = 7")
    graded.grade(*graded.roster(EXPORT.format("8", "6.5", "EX")))
    assert marks_in_gradebook(graded) == ["9", "6.5", "EX"] and "Cy (s3) had no effect on the gradebook" in graded.said


def test_a_score_settles_any_status_and_outlasts_a_new_hand_in(graded):
    graded.append("[student.s3]\nscore = 7\n[student.s2]\nscore = 3")
    graded.hand_in("b2.ipynb", graded.solved("s2", q1={"score": "?"}))
    assert [state(row) for row in graded.grade().values()] == [("graded", score, "") for score in ("8", "3", "7")]
    assert "<strong>7</strong> of 10" in graded.page("feedback/s3.html")


def test_a_questions_score_settles_only_that_question(room):
    room.hand_in("a.ipynb", room.solved("s1", q1={"score": "?"}, q2={CHOICE: "?"}))
    room.grade()
    room.append("[student.s1]\nscores.q1 = 5")
    assert state(room.grade()["s1"]) == ("review", "", "5")
    room.append("scores.q2 = 1")
    assert state(room.grade()["s1"]) == ("graded", "6", "")


def test_a_file_written_by_hand_before_the_first_run(room):
    room.hand_in("a.ipynb", room.solved("s1"))
    room.out.mkdir()
    room.append("[student.s1]\nscore = 4.5\n[student.s9]\nscore = 2")
    assert {id: row.score for id, row in room.grade().items()} == {"s1": "4.5", "s9": "2"}
    assert "s9 has a score from decisions.toml, but no hand-in" in room.said


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ("[student.s7]\nscore = 1", "[student.s7], score had no effect: no student on the roster"),
        ("[student.s3]\nscores.q1 = 1", "scores had no effect: there is no hand-in"),
        ("[student.s1]\nscore = 1\nscores.q1 = 1", "scores had no effect: score sets the total"),
        ('[student.s1]\nscores.q1 = 1\nanswers.q1.score = "1"', "answers.q1 had no effect: scores sets the points"),
        ("[case-0123456789]\naccept = true", "[case-0123456789] were not used"),
    ],
)
def test_a_decision_that_does_nothing_is_reported(graded, text, report):
    graded.append(text)
    graded.grade()
    assert report in graded.said and report in graded.page("report.html")


@pytest.mark.parametrize(
    ("lines", "report"),
    [
        ("accept = true", "accept had no effect: the hand-in is still in doubt. The id s21 is not on the roster."),
        ('student = "s1"\naccept = true', "accept had no effect: nothing about its marks is in doubt"),
        ("ignore = true\nscore = 3", "score had no effect: ignore sets the hand-in aside"),
        ('student = "s9"', "student had no effect: the hand-in is still in doubt"),
    ],
)
def test_a_decision_on_a_case_that_does_nothing_is_reported(room, lines, report):
    room.hand_in("a.ipynb", room.solved("s21"))
    room.grade(*room.roster("s1\n"))
    room.decide("a.ipynb", lines)
    room.grade()
    assert report in room.said


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[case-1]\naccept = True", "Write true"),
        ("[student.s1]\nscore = 7,5", "decimal point"),
        ("[student.s1]\ncomment = “Good”", "straight quotes"),
        ("[student.s1]\ncomment = Good", "straight quotes"),
        ('[student.s1]\ncomment = "Use \\lambda"', "single quotes"),
        ("[student.ann@example.org]\nscore = 1", 'needs quotes, as in [student."a@b"]'),
        ("[student.ann.ames]\nscore = 1", '[student."ann.ames"]'),
        ("[student.s1]\nscore = 1\n[student.s1]\nscore = 2", "only once"),
        ("[student.s2]\nscore = 1\n[student.bo]\nscore = 2", "are one student"),
        ("[s1]\nscore = 1", '[student."their id"]'),
        ("score = 1", "belongs under a heading"),
        ("[student.s1]\nq1 = 1", "write scores.q1"),
        ("[student.s1]\nscores.q1 = 7", "scores.q1 must be a number from 0 to 6"),
        ("[student.s1]\nscores.q3 = 1", "may come q1, q2"),
        ("[student.s1]\naccept = true", "[case-...] heading"),
        ('[case-1]\nstudent = "..."', "a student's id"),
    ],
)
def test_a_slip_in_the_file_is_explained_and_changes_nothing(graded, text, advice):
    before = graded.page("grades.csv")
    graded.append(text)
    assert advice in graded.refusal() and graded.page("grades.csv") == before


def with_id(notebook, id, shown=None):
    cell(notebook, "student")["source"] = f"%student {id}"
    if shown:
        cell(notebook, "q1-question")["outputs"] = [{"data": {"text/plain": signature(shown)}}]
    return notebook


# Ann's file, with what each hint must give her: a score, or a status. Bo has handed in too.
HINTED = {
    "a copy of Bo's": (
        lambda room: room.solved("s2"),
        {"copied it": "0", "did the work": "10", "work of s2": "missing", "not count": "missing"},
    ),
    "a copy with the id changed": (lambda room: with_id(room.solved("s2"), "s1", "s2"), {"provisional": "provisional"}),
    "her own, after mending a typing slip": (
        lambda room: with_id(room.solved("s11"), "s1", "s11"),
        {"numbers of s11": "10", "provisional": "provisional"},
    ),
    "a mistyped id": (lambda room: room.solved("s11"), {"work of Ann": "10", "not count": "missing"}),
    "no id": (lambda room: with_id(room.solved("s1"), ""), {"work of Ann": "10", "not count": "missing"}),
    "two ids": (
        lambda room: add(room.solved("s11"), "%student s1"),
        {"numbers of s11": "10", "provisional": "provisional"},
    ),
    "an unreadable answer": (
        lambda room: room.solved("s1", q1={"original": "?"}),
        {"full marks for q1": "10", "provisional": "8"},
    ),
    "a damaged file": (lambda room: b"{", {"no marks": "0", "not count": "missing"}),
}


@pytest.mark.parametrize(("make", "results"), HINTED.values(), ids=HINTED)
def test_each_hint_followed_literally_gives_a_right_result(room, make, results):
    room.zipped({"ann_101_9001_hw.ipynb": make(room), "bo_102_9002_hw.ipynb": room.solved("s2")})
    provisional = room.grade(*room.roster(EXPORT.format("", "", "")))["s1"].provisional_score
    undecided, hints = room.page("decisions.toml"), room.hints("ann_101")
    assert len(hints) == len(results)
    for (when, lines), (words, expected) in zip(hints.items(), results.items(), strict=True):
        (room.out / "decisions.toml").write_text(undecided, encoding="utf-8")
        room.decide("ann_101", lines)
        rows = room.grade()
        assert words in when and (rows["s1"].score or rows["s1"].status) == expected.replace("provisional", provisional)
        assert rows["s2"].score == "10" or words == "work of s2"
        assert "no effect" not in room.said or words == "work of s2"


@pytest.mark.parametrize("lines", ['student = "s1"', 'student = "s1"\naccept = true'])
@pytest.mark.parametrize("typed", ["s2", ""])
def test_naming_the_sender_of_a_copy_gives_no_marks_and_shows_no_work(room, lines, typed):
    copy = with_id(room.solved("s2"), typed, "s2")
    room.zipped({"ann_101_9001_hw.ipynb": copy, "bo_102_9002_hw.ipynb": room.solved("s2")})
    room.grade(*room.roster(EXPORT.format("", "", "")))
    room.decide("ann_101", lines)
    rows = room.grade()
    assert (rows["s1"].status, rows["s2"].score) == ("review", "10") and "Add a score" in rows["s1"].reason
    assert "Question 1" not in room.page("feedback/s1.html")


def test_a_feedback_page_uses_final_words(room):
    room.hand_in("a.ipynb", room.solved("s1", q1={"score": "30", "standardized": "18, 24", "original": "0, 900"}))
    room.hand_in("b.ipynb", room.solved("s2", q1={"score": "30", "standardized": "30*(0.8, 0.6)", "original": "?"}))
    room.grade()
    pages = room.page("feedback/s1.html") + room.page("feedback/s2.html")
    assert "✗ Wrong" in pages and "→ Follows on" in pages
    assert not any(words in pages for words in ("Not yet", "redo", "right yet", "try again", "check the arithmetic"))


def test_correcting_one_step_leaves_the_doubt_about_another(room):
    room.hand_in("a.ipynb", add(room.solved("s1", q1={"score": "eh", "original": ""}), "original = 1, 2", "markdown"))
    room.grade()
    room.append(f'[student.s1]\nanswers.q1.score = "{right("s1", "q1")["score"]}"')
    assert state(room.grade()["s1"]) == ("review", "", "8")


def test_a_hand_in_that_arrives_after_a_score_was_set_is_announced(graded):
    graded.append("[student.s3]\nscore = 0")
    graded.grade()
    graded.hand_in("c.ipynb", graded.solved("s3"))
    assert graded.grade()["s3"].score == "0" and "new hand-in" in graded.said and "would earn 10" in graded.said


def test_decisions_never_reach_another_assignment_of_the_same_file_name(graded):
    graded.toml.write_text(TOML.replace("3", "4"), encoding="utf-8")
    assert "holds the results of 'Homework 3'" in graded.refusal()


def test_a_notebook_with_no_id_is_marked_with_whichever_of_its_owners_ids_fits(room):
    room.zipped({"bo_102_9002_hw.ipynb": with_id(room.solved("bo"), "")})
    room.grade(*room.roster(EXPORT.format("", "", "")))
    room.decide("bo_102", 'student = "s2"')
    assert room.grade()["s2"].score == "10"
