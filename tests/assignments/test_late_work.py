"""A penalty rests on what the LMS's files tell, and on nothing else."""

import pytest

from tests.assignments.classroom import TOML, Classroom, cell, state

HEADER = (
    "Identifier,Full name,ID number,Email address,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)
SENT = "Submitted for grading"


def class_with(tmp_path, penalty, due="2027-03-01T17:00:00Z"):
    return Classroom(tmp_path, f'due = {due}\nlate_penalty = "{penalty}"\n{TOML}')


def from_moodle(room, status, time, name="hw", **changes):
    room.zipped({f"Ann Ames_7001_assignsubmission_file/{name}.ipynb": room.solved("s1", **changes)})
    return room.grade(*room.roster(f'{HEADER}\nParticipant 7001,Ann Ames,s1,a@x.org,"{status}",,10.00,Yes,"{time}",-,'))


@pytest.mark.parametrize(
    ("due", "penalty", "words"),
    [
        ("2027-03-01T17:00:00Z", "10% per day", "17:00 UTC**. Late work loses 1 point for each day or part of a day."),
        ("2027-03-01 17:00:00+01:00", "2.5 Points", "17:00 UTC+01:00**. Late work loses 2.5 points."),
        ("2027-03-01", "20 %", "23:59**. Late work loses 2 points."),
    ],
)
def test_the_hand_out_states_the_date_and_the_penalty(tmp_path, due, penalty, words):
    opening = "".join(cell(class_with(tmp_path, penalty, due).handout, "opening")["source"])
    assert f"It is due on **Monday 1 March 2027, {words}" in opening


@pytest.mark.parametrize(
    ("status", "time", "score"),
    [
        (f"{SENT} -  - ", "Monday, 1 March 2027, 4:59 PM", "10"),
        (f"{SENT} - 3 mins 10 secs late -  - ", "Monday, 1 March 2027, 5:03 PM", "9"),
        (f"{SENT} - 23 hours 59 mins late - Graded", "Tuesday, 2 March 2027, 16:59", "9"),
        (f"{SENT} - 1 day late", "Tuesday, March 2, 2027, 5:20 PM", "8"),
        (f"{SENT} - 2 days 3 hours late", "Wednesday, 3 March 2027, 9:10 PM", "7"),  # on a clock an hour ahead
        (f"{SENT} - 40 days 1 hour late", "Saturday, 10 April 2027, 6:00 PM", "0"),
        (f"{SENT} - Extension granted until: Friday, 5 March 2027, 5:00 PM", "Thursday, 4 March 2027, 1:00 PM", "10"),
        (f"{SENT} - 1 hour late - Extension granted until: Friday, 5 March 2027", "Friday, 5 March 2027, 6:00 PM", "9"),
        ("Zur Bewertung abgegeben", "Montag, 1. März 2027, 16:00", "10"),
    ],
)
def test_moodles_worksheet_tells_how_late(tmp_path, status, time, score):
    row = from_moodle(room := class_with(tmp_path, "10% per day"), status, time)["s1"]
    assert (row.score, row.late_penalty, row.late) == (score, str(10 - int(score)), "" if score == "10" else "yes")
    assert ("because your hand-in was late" in room.page("feedback/s1.html")) == (score != "10")


@pytest.mark.parametrize(
    ("status", "time", "provisional"),
    [
        (SENT, "Monday, 1 March 2027, 5:30 PM", "10"),  # another time zone, or an override in Moodle
        (f"{SENT} - 2 days 3 hours late", "Sunday, 28 February 2027, 8:00 PM", "10"),  # Moodle has an earlier date
        ("Zur Bewertung abgegeben - 2 Tage 3 Stunden zu spät", "Mittwoch, 3. März 2027, 20:00", "9"),
    ],
)
def test_a_worksheet_that_does_not_settle_it_is_quoted(tmp_path, status, time, provisional):
    row = from_moodle(class_with(tmp_path, "10% per day"), status, time)["s1"]
    assert state(row) == ("review", "", provisional) and f"“{status}” and “{time}”" in row.reason


def test_an_extension_moves_one_students_date(tmp_path):
    room = class_with(tmp_path, "1 point a day")
    assert from_moodle(room, f"{SENT} - 2 days 3 hours late", "Wednesday, 3 March 2027, 8:00 PM")["s1"].score == "7"
    room.append("[student.s1]\ndue = 2027-03-03T18:00:00+01:00")
    assert room.grade()["s1"].score == "9"
    (room.out / "decisions.toml").write_text("[student.s1]\ndue = 2027-03-03", encoding="utf-8")
    assert (room.grade()["s1"].score, room.grade()["s1"].late) == ("10", "")


LATE, ON_TIME = (f"{SENT} - 1 day 3 hours late", "Tuesday, 2 March 2027, 8:00 PM"), (SENT, "1 March 2027, 4:00 PM")


def test_our_extension_counts_beside_moodles_and_moodles_counts_when_it_comes_later(tmp_path):
    room = class_with(tmp_path, "20%")
    assert from_moodle(room, *LATE)["s1"].score == "8"
    assert from_moodle(room, f"{SENT} - Extension granted until: 3 March 2027", LATE[1])["s1"].score == "10"
    assert (
        from_moodle(room, f"{SENT} - 1 hour late - Extension granted until: 2 March 2027", LATE[1])["s1"].score == "8"
    )
    room.append("[student.s1]\ndue = 2027-03-10")
    assert room.grade()["s1"].score == "10"


def test_each_file_keeps_the_time_that_it_came_with(tmp_path):
    room = class_with(tmp_path, "50%")
    from_moodle(room, *ON_TIME, q1={"original": "0, 900"})
    assert from_moodle(room, *LATE, name="again")["s1"].status == "review"
    room.decide("again.ipynb", "ignore = true")
    assert room.grade()["s1"].score == "8"


@pytest.mark.parametrize("old", [ON_TIME, ("No submission - Assignment is overdue by: 2 days 1 hour", "-")])
def test_a_file_that_is_newer_than_the_worksheet_waits_for_a_new_one(tmp_path, old):
    from_moodle(room := class_with(tmp_path, "20%"), *old, q1={"original": "0, 900"})
    assert "worksheet is older than this file" in from_moodle(room, *old)["s1"].reason
    assert room.grade()["s1"].status == "review" and from_moodle(room, *LATE)["s1"].score == "8"


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("ID number,Stadt,Status,Gruppe", "s1,Ulm,Abgegeben - 2 Tage zu spät,A - Montag 10"),
        ("ID number,Tila", "s1,Lähetetty - 2 päivää myöhässä"),
    ],
)
def test_the_status_is_found_in_any_worksheet_even_once_excel_has_saved_it(tmp_path, headings, cells):
    room = class_with(tmp_path, "20%")
    room.zipped({"Ann Ames_7001_assignsubmission_file/hw.ipynb": room.solved("s1")})
    sheet = (
        f"ID,Name,{headings},Note,Max,Offen,Zuletzt (Abgabe),Zuletzt (Note)\nNr7001,Ann Ames,{cells},,10,Ja,3.3.2027,-"
    )
    assert room.grade(*room.roster(sheet.replace(",", ";")))["s1"].score == "8" and ";" not in room.page(
        "gradebook.csv"
    )
    anonymous = f"{HEADER.replace('Full name,ID number,Email address,', '')}\nParticipant 7001,{SENT},x,,10.00,Yes,-,-,"
    assert "shows no id or email address" in room.refusal(*room.roster(anonymous.replace("Status", "Status,Group")))


@pytest.mark.parametrize("change", [("10.00", "Pass/Fail"), ('4:00 PM",-,', '4:00 PM",-,\nTotal,,,,,0,20.00')])
def test_a_worksheet_that_was_changed_is_refused_and_not_taken_for_a_plain_list(tmp_path, change):
    from_moodle(room := class_with(tmp_path, "20%"), *ON_TIME)
    row = f'Participant 7001,Ann Ames,s1,a@x.org,{SENT},,10.00,Yes,"1 March 2027, 4:00 PM",-,'
    assert "looks like Moodle's grading worksheet" in room.refusal(*room.roster(f"{HEADER}\n{row}".replace(*change)))


def canvas(room):
    slip = {"original": "0, 900"}
    room.zipped({"ames_101_1_hw.ipynb": room.solved("s1"), "bell_LATE_102_2_hw.ipynb": room.solved("s2", q1=slip)})
    return room.grade()


def test_canvas_tells_enough_for_a_flat_penalty_but_not_for_an_extension(tmp_path):
    room = class_with(tmp_path, "25%")
    assert [row.score for row in canvas(room).values()] == ["10", "5.5"]
    room.append("[student.s2]\ndue = 2027-03-03")
    assert "not how late. It was due on Wednesday 3 March 2027, 23:59" in room.grade()["s2"].reason
    room.decide("bell", room.hints("bell")["If it was on time, or you let it pass"])
    assert room.grade()["s2"].score == "8"


def test_canvas_does_not_tell_enough_for_a_daily_penalty(tmp_path):
    rows = canvas(room := class_with(tmp_path, "10% per day"))
    assert rows["s1"].score == "10" and state(rows["s2"]) == ("review", "", "7")
    assert "Canvas says that it was late, but not how late" in rows["s2"].reason
    room.append("[student.s2]\ndays_late = 2.5")
    assert room.grade()["s2"].score == "5" and "late by up to 3 days" in room.page("feedback/s2.html")
    room.append("score = 9")
    assert room.grade()["s2"].score == "9" and "days_late had no effect: score sets the total" in room.said


@pytest.mark.parametrize("outputs", [[], [{"output_type": "stream", "text": "run again"}]])
def test_the_same_work_uploaded_again_is_not_late_and_its_feedback_goes_to_the_new_upload(tmp_path, outputs):
    canvas(room := class_with(tmp_path, "25%"))
    assert "The late penalty applies to s2." in room.said
    cell(again := room.solved("s1"), "checklist")["outputs"] = outputs
    room.zipped({"ames_LATE_101_30_hw-1.ipynb": again})
    assert room.grade()["s1"].score == "10" and "ames_LATE_101_30_hw-1.ipynb" in room.returned()


def test_an_extension_in_canvas_lifts_the_penalty_at_the_next_download(tmp_path):
    canvas(room := class_with(tmp_path, "25%"))
    room.zipped({"bell_102_2_hw.ipynb": room.solved("s2", q1={"original": "0, 900"})})
    assert room.grade()["s2"].score == "8"


def test_a_hand_in_whose_marking_fails_is_still_recorded_as_late(room, monkeypatch):
    monkeypatch.setattr("pcatutor.assignments.mark.marks.mark", lambda *_: 1 / 0)
    row = canvas(room)["s2"]
    assert (row.status, row.late) == ("review", "yes") and "Marking it failed" in row.reason


def test_files_that_tell_nothing_are_said_to_be_taken_as_on_time(tmp_path):
    room = class_with(tmp_path, "10%", due="2001-01-01")
    room.hand_in("hw.ipynb", room.solved("s1"))
    room.hand_in("Bo Bell_7002_assignsubmission_file/hw.ipynb", room.solved("s2"))
    assert [row.score for row in room.grade().values()] == ["10", "10"]
    assert "Taken as on time, because nothing tells when they handed in: s1, s2." in room.said


def test_with_no_due_date_late_costs_nothing_and_an_extension_is_refused(room):
    assert (canvas(room)["s2"].score, canvas(room)["s2"].late) == ("8", "yes")
    room.append("[student.s2]\ndays_late = 2")
    assert "days_late needs a due date" in room.refusal()
