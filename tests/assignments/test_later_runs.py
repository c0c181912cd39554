"""Late files, and results from the first release: a run never loses what an earlier one found."""

import json
import shutil
from pathlib import Path

import pytest

import pcatutor as pt
from tests.assignments.classroom import FORMAT_1, Classroom, answer_cell, cell, read_csv, state

EXPORT = "Student,ID,SIS User ID,Section,HW (72)\nAnn,101,s1,A,\nBo,102,s2,A,\nCy,103,s3,A,\n"


def scores(rows):
    return {id: row.score or row.status for id, row in rows.items()}


def late(room, name, notebook):
    room.inbox = room.folder / "late" / name
    room.inbox.parent.mkdir(exist_ok=True)
    room.inbox.write_text(json.dumps(notebook), encoding="utf-8")


@pytest.mark.parametrize("again", [True, False], ids=["same options", "no options"])
def test_a_late_file_joins_the_class(room, again):
    room.zipped({"ann_101_1_hw.ipynb": room.solved("s1"), "bo_102_2_hw.ipynb": room.solved("s2", q1={"score": "?"})})
    options = [*room.roster(EXPORT), "--column", "HW"]
    room.grade(*options)
    room.decide("bo_102", "score = 7")
    page = room.page("feedback/s1.html")
    room.inbox.unlink()
    late(room, "cy_LATE_103_3_hw.ipynb", room.solved("s3"))
    rows = room.grade(*options if again else ())
    assert scores(rows) == {"s1": "10", "s2": "7", "s3": "10"} and rows["s3"].late == "yes"
    assert room.page("feedback/s1.html") == page and "kept from earlier runs into this folder: 2" in room.said
    assert [row[-1] for row in read_csv(room.out / "gradebook.csv")] == ["HW (72)", "10", "7", "10"]


def test_late_files_of_one_name_do_not_replace_each_other(room):
    for id in ("s1", "s2", "s3"):
        late(room, "hw.ipynb", room.solved(id))
        rows = room.grade()
    assert scores(rows) == dict.fromkeys(("s1", "s2", "s3"), "10")


def test_a_second_hand_in_from_elsewhere_is_asked_about(room):
    room.hand_in("hw.ipynb", room.solved("s1"))
    room.grade()
    late(room, "hw.ipynb", room.solved("s1", q1={"original": "0, 900"}))
    assert state(room.grade()["s1"]) == ("review", "", "10")


def test_a_file_changed_in_place_is_graded_anew_and_a_moved_class_is_not_doubled(room):
    room.hand_in("hw.ipynb", room.solved("s1"))
    room.grade()
    room.hand_in("hw.ipynb", room.solved("s1", q1={"original": "0, 900"}))
    assert scores(room.grade()) == {"s1": "8"} and "these files have changed: hw.ipynb" in room.said
    room.inbox = room.inbox.rename(room.folder / "moved")
    (room.inbox / "hw.ipynb").rename(room.inbox / "renamed.ipynb")
    assert scores(room.grade()) == {"s1": "8"}


def test_a_source_without_notebooks_is_refused_even_after_an_earlier_run(room):
    room.hand_in("hw.ipynb", room.solved("s1"))
    room.grade()
    room.inbox = room.folder / "empty"
    room.inbox.mkdir()
    assert "no notebooks" in room.refusal()


def test_a_damaged_record_of_hand_ins_loses_nothing(room):
    room.hand_in("hw.ipynb", room.solved("s1"))
    room.grade()
    (room.out / ".pcatutor-hand-ins.json").write_bytes(b"{")
    late(room, "hw.ipynb", room.solved("s2"))
    assert "is damaged" in room.refusal()
    (room.out / ".pcatutor-hand-ins.json").unlink()
    assert "holds results for s1" in room.refusal()


@pytest.fixture
def released(room):
    """A class as the first release handed it out and graded it, with one decision."""
    shutil.copytree(FORMAT_1, room.folder / "old")
    room.toml, room.inbox, room.out = (room.folder / "old" / name for name in ("hw.toml", "in", "out"))
    return room


def test_results_of_the_first_release_open_whole(released):
    before = read_csv(released.out / "grades.csv")
    assert scores(released.grade()) == {"s1": "6", "s2": "7.5"}
    assert read_csv(released.out / "grades.csv") == before and "effect" not in released.said


def test_stored_written_marks_and_code_verdicts_still_find_their_answers(released):
    released.toml, released.inbox, released.out = (released.toml.parent / "words" / n for n in ("hw.toml", "in", "out"))
    row = released.grade()["s1"]
    assert (row.q1, row.q2, row.late_penalty, row.score) == ("2", "0", "1", "1")
    assert "Why?" in released.page("feedback/s1.html")


def test_a_late_file_cannot_wipe_results_of_the_first_release(released):
    everyone = released.inbox
    late(released, "hw.ipynb", released.solved("s3"))
    newcomer = released.inbox
    assert "holds results for s1, s2" in released.refusal()
    for released.inbox in everyone, newcomer:
        rows = released.grade()
    assert scores(rows) == {"s1": "6", "s2": "7.5", "s3": "10"}


def test_a_perfect_hand_in_written_as_the_lessons_write(tmp_path):
    toml = (Path(__file__).parents[2] / "exercises" / "assignments" / "eigenvectors.toml").read_text(encoding="utf-8")
    room = Classroom(tmp_path, toml, problems={})
    ids = ["eigen-two-by-two", "eigen-reasons", "components-shares", "components-second", "components-flaw"]
    first, reasons, shares, second, flaw = (
        pt.problem(id, f"eigenvectors:s1:q{n}").answer for n, id in enumerate(ids, 1)
    )
    answers = [
        {
            "eigenvalues": "λ₁ = {:g}, λ₂ = {:g}".format(*first["eigenvalues"]),
            "direction": "({:g}, {:g})/5".format(*5 * first["direction"]),
            "score": f"t = {first['score']:g}",
        },
        {name: f"({letter})" for name, letter in reasons.items()},
        {"shares": "{:g}%, {:g}%".format(*shares["shares"]), "lost": f"{shares['lost']:g} %"},
        {"direction": "-1/3({:g}, {:g}, {:g})".format(*3 * second["direction"]), "score": f"{-second['score']:g}"},
        flaw,
    ]
    notebook = room.solved("s1")
    for number, typed in enumerate(answers, 1):
        cell(notebook, f"q{number}-answer")["source"] = answer_cell(f"q{number}", typed)
    room.hand_in("a.ipynb", notebook)
    assert state(room.grade()["s1"]) == ("graded", "10", "")
