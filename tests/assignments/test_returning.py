"""Marks and feedback go back by each LMS's own rules, and to nobody but their owner."""

import json

import nbformat
import pytest

import pcatutor as pt
from tests.assignments import lms

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (55)\nPoints Possible,,,,,10\n"
    '"Ames, Ann",101,s1,ann,A,\n"Bell, Bo",102,s2,bo,A,\n"Cruz, Cy",103,s3,cy,A,\n'
)
SLIP = {"original": "0, 900"}
WORKSHEETS = {
    "Identifier,Full name,ID number,Email address,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Online text,Last modified (grade),Feedback comments": ("Participant ", "20.00"),
    "ID,Vollständiger Name,ID-Nummer,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
    "Zuletzt geändert (Abgabe),Texteingabe,Zuletzt geändert (Bewertung),Feedback als Kommentar": (
        "Teilnehmer/in",
        '"20,00"',
    ),
}


def text(notebook):
    nbformat.validate(read := nbformat.reads(notebook, 4))
    assert {cell.cell_type for cell in read.cells} == {"markdown"}
    return "\n".join(cell.source for cell in read.cells)


def test_canvas_takes_a_notebook_for_each_graded_student(room):
    room.zipped(
        {
            "amesann_101_9001_hw_3_2027.ipynb": room.solved("s1", q1=SLIP),
            "bellbo_LATE_102_9002_linkage.ipynb": room.solved("s2"),
            "cruzcy_103_9003_hw.ipynb": room.solved("s3", q1={"score": "two"}),
        }
    )
    room.grade(*room.roster(CANVAS), "--solutions")
    sent = {"101": {"9001": "hw_3_2027.ipynb"}, "102": {"9002": "linkage.ipynb"}, "103": {"9003": "hw.ipynb"}}
    comments = lms.canvas_reupload(room.returned(), sent)
    assert "amesann_101_9001_hw_3_2027.ipynb" in room.returned() and set(comments) == {"101", "102"}
    ann, bo = (text(content) for ((_, content),) in comments.values())
    problem = pt.problem("practice-3", seed="spring:s1:q1")
    assert "<strong>8</strong> of 10" in ann and problem.question in ann and problem.solution in ann
    assert "✗ Wrong" in ann and "Bell" not in ann and "s2" not in ann
    assert "<strong>10</strong> of 10" in bo and "Ames" not in bo and problem.question not in bo
    assert list(lms.canvas_gradebook(room.page("gradebook.csv")).values()) == ["8", "10", ""]


def test_an_anonymous_download_goes_back_under_its_own_names(room):
    room.zipped({"LATE_anon_Xy3Zk_9001_hw.ipynb": room.solved("s1")})
    room.grade(*room.roster(CANVAS))
    assert list(lms.canvas_reupload(room.returned(), {"Xy3Zk": {"9001": "hw.ipynb"}})) == ["Xy3Zk"]


@pytest.mark.parametrize(
    ("path", "parts_needed"),
    [
        ("Ann Ames_7001_assignsubmission_file/hw.ipynb", 4),
        ("Ann Ames_7001_assignsubmission_file_/work/hw.ipynb", 5),
        ("Ann Ames_7001_assignsubmission_file_hw.ipynb", 5),
        ("Group_A-Ann Ames_7001_assignsubmission_file/hw.ipynb", 4),
    ],
)
def test_moodle_takes_the_feedback_page(room, path, parts_needed):
    room.zipped({path: room.solved("s1"), "Bo Bell_7002_assignsubmission_file/hw.pdf": b"%PDF"})
    room.grade()
    files = lms.moodle_feedback_files(room.returned(), {"7001", "7002"}, parts_needed)
    assert files == {"7001": {"feedback.html": room.page("feedback/s1.html")}}


def test_feedback_never_goes_to_an_account_that_is_not_the_owners(room):
    room.zipped({"amesann_101_9001_hw.ipynb": room.solved("s2"), "cruzcy_103_9003_hw.ipynb": room.solved("s3")})
    room.grade(*room.roster(CANVAS))
    room.decide("amesann", 'student = "s2"')
    assert room.grade()["s2"].score == "10" and list(room.returned()) == ["cruzcy_103_9003_hw.ipynb"]
    assert "Left out of return.zip" in room.said and "Bell, Bo (s2)" in room.said


def test_one_account_with_two_students_work_gets_neither(room):
    room.zipped({f"amesann_101_900{n}_hw{n}.ipynb": room.solved(f"s{n}") for n in (1, 2)})
    room.grade()
    for n in (1, 2):
        room.decide(f"hw{n}", f'student = "s{n}"')
    assert [row.score for row in room.grade().values()] == ["10", "10"] and not (room.out / "return.zip").exists()


def test_a_plain_folder_has_nothing_to_return(room):
    room.hand_in("hw.ipynb", room.solved("s1"))
    room.grade()
    assert not list(room.out.glob("*.zip")) and "return" not in room.said


def test_changes_pile_up_until_their_zip_is_deleted(room):
    files = {"amesann_101_9001_hw.ipynb": room.solved("s1", q1=SLIP), "bellbo_102_9002_hw.ipynb": room.solved("s2")}
    room.zipped(files)
    room.grade(*room.roster(CANVAS))
    room.grade()
    assert not (room.out / "return-changed.zip").exists()

    (room.out / "return.zip").unlink()
    room.append("[student.s1]\nscores.q1 = 6")
    room.grade()
    assert list(room.returned("return-changed.zip")) == ["amesann_101_9001_hw.ipynb"]
    room.zipped(files | {"cruzcy_LATE_103_9003_hw.ipynb": room.solved("s3")})
    room.grade(), room.grade()
    assert [name[:4] for name in room.returned("return-changed.zip")] == ["ames", "cruz"] and len(room.returned()) == 3

    (room.out / "return-changed.zip").unlink()
    room.append('[student.s2]\ncomment = "Neat work."')
    room.grade()
    ((name, notebook),) = room.returned("return-changed.zip").items()
    assert name == "bellbo_102_9002_hw.ipynb" and "Neat work." in text(notebook)


def test_an_unsent_change_outlasts_a_spell_in_review(room):
    room.zipped({"amesann_101_9001_hw.ipynb": room.solved("s1")})
    room.grade()
    room.append("[student.s1]\nscores.q1 = 5")
    room.grade()
    room.zipped({"amesann_101_9005_other.ipynb": room.solved("s1", q1=SLIP)})
    assert room.grade()["s1"].status == "review"
    room.decide("other.ipynb", "ignore = true")
    assert room.grade()["s1"].score == "9" and len(room.returned("return-changed.zip")) == 1


def test_what_a_student_typed_is_text_in_their_notebook(room):
    room.zipped({"amesann_101_9001_hw.ipynb": room.solved("s1", q1={"score": "<script>x()</script></section>"})})
    room.grade()
    room.decide("amesann", "accept = true")
    room.grade()
    (notebook,) = room.returned().values()
    assert "&lt;script&gt;" in text(notebook) and "<script" not in json.dumps(notebook)


@pytest.mark.parametrize("header", WORKSHEETS, ids=["English", "German"])
def test_moodles_worksheet_takes_marks_and_comments_and_keeps_the_instructors_own(room, header):
    prefix, most = WORKSHEETS[header]
    headings = [header.split(",")[place] for place in (0, 5, 10, 11)]

    def imported(comments):
        rows = [
            f'{prefix}5{i},Li Wei,s{i},{i}@x.org,Submitted,,{most},Yes,"Monday, 1 March 2027",,-,"{comment}"'
            for i, comment in enumerate(comments, 1)
        ]
        statuses = [row.status for row in room.grade(*room.roster("\n".join([header, *rows]))).values()]
        assert statuses == ["missing", "graded", "unreadable"]
        return lms.moodle_worksheet(room.page("gradebook.csv"), headings, prefix)

    problem = pt.problem("practice-3", seed="spring:s2:q1")
    unscaled = "{:.2f}, {:.2f}".format(*problem.values["mean"] + problem.values["standardized"])
    room.zipped(
        {
            "Li Wei_52_assignsubmission_file/hw.ipynb": room.solved("s2", q1={"original": unscaled}),
            "Li Wei_53_assignsubmission_file/hw.ipynb": b"{",
        }
    )
    grades, comments = imported(["Ill this week", "Good start.", "=1+1"])
    assert grades == {"52": 16} and comments == {
        "51": "Ill this week",
        "52": "Good start.<p>Your marks: 8 of 10. Question 1: 4 of 6. Means added without rescaling. "
        "Question 2: 4 of 4. See the feedback file for more.</p>",
        "53": "<p>=1+1</p>",
    }
    room.append('[student.s2]\nscores.q1 = 5\ncomment = "Since a<b, one more."')
    grades, again = imported(comments.values())
    assert grades == {"52": 18} and again["52"].count("Your marks") == 1
    assert again["52"].startswith("Good start.<p>Your marks: 9 of 10. Since a&lt;b, one more. Question 1: 5 of 6.")
    edited = again["52"].replace("See the", "Come and ask. See the")
    assert imported(["", edited, ""])[1]["52"].startswith(edited)


def test_a_new_item_in_moodle_gives_no_grade_to_a_student_without_a_score(room):
    room.zipped({"Ann Ames_7001_assignsubmission_file/hw.ipynb": room.solved("s1")})
    room.grade(*room.roster("First name,Last name,ID number,Email address\nAnn,Ames,s1,a@x.org\nBo,Bell,s2,b@x.org"))
    assert lms.moodle_new_grade_item(room.page("gradebook.csv"), "ID number", {"s1", "s2"}) == {"s1": "10"}
