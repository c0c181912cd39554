"""A class's progress files, as learners download them and hand them in."""

import pytest

import pcatutor as pt
from pcatutor.practice.attempt import Attempt
from pcatutor.practice.store import Store
from tests.assignments.classroom import read_csv, run


@pytest.fixture
def download(tmp_path_factory):
    def made(solved=(), looked_up=(), slips=0):
        store = Store(tmp_path_factory.mktemp("progress"))
        if slips:
            Attempt(pt.problem("practice-2"), store).check({"score": ["-1.8"]})
        for id in [*solved, *looked_up]:
            attempt = Attempt(problem := pt.problem(id), store)
            if id in looked_up:
                attempt.reveal()
            assert attempt.check({name: [answer] for name, answer in problem.answer.items()}).correct
        return store.export()

    return made


def table(room, *options):
    result = run("progress", "--class", room.inbox, "--csv", room.folder / "class.csv", *options)
    assert result.exit_code == 0, result.output
    room.said = result.output
    header, *rows = read_csv(room.folder / "class.csv")
    return {
        row[0]: {name: n for name, n in zip(header[1:], row[1:], strict=True) if n not in ("0", "")} for row in rows
    }


def test_a_canvas_download_with_its_roster(room, download):
    early = download(["variance-flaw"], slips=1)
    room.zipped(
        {
            "amesann_101_1_pcatutor-progress.jsonl": early,
            "amesann_101_2_pcatutor-progress (1).txt": early + download(["svd-flaw"], ["svd-wide"]),
            "bellbo_LATE_102_3_pcatutor-progress.jsonl": b"\xef\xbb\xbf" + download(slips=1).replace(b"\n", b"\r\n"),
            "cruzcy_103_4_lesson.ipynb": room.handout,
        }
    )
    assert table(
        room, *room.roster("Student,ID,SIS User ID,Section\nAmes,101,s1,A\n=Bell,102,s2,A\nCruz,103,s3,A")
    ) == {
        "s1": {"name": "Ames", "lesson_3": "1", "lesson_10": "2", "solved": "3", "after_solution": "1"},
        "s2": {"name": "'=Bell"},
        "s3": {"name": "Cruz"},
    }
    (mistake,) = (line.split() for line in room.said.split("\n") if line.startswith("Wrong component kept"))
    assert mistake[-2:] == ["2", "2"] and "Learners can edit these files" in room.said
    assert "Nothing from: Cruz (s3)." in room.said and "holds no progress: cruzcy_103_4_lesson.ipynb" in room.said


@pytest.mark.parametrize(
    ("path", "ids"),
    [
        ("{}.jsonl", ["ann", "bo"]),
        ("{}/week 1.jsonl", ["ann/week 1", "bo/week 1"]),
        ("week 1/{}.jsonl", ["ann", "bo"]),
        ("week 1/{}/pcatutor-progress.jsonl", ["ann", "bo"]),
        ("{}/pca-course/my-progress/2027-01-01-abc.jsonl", ["ann", "bo"]),
        ("{0} x_70{1}_assignsubmission_file/pcatutor-progress.jsonl", ["703", "702"]),
    ],
)
def test_whose_file_it_is_without_a_roster(room, download, path, ids):
    room.zipped({path.format(name, len(name)): download(["svd-flaw"]) for name in ("ann", "bo")})
    assert list(table(room)) == ids and "share records" not in room.said


def test_students_in_one_groups_folder_stay_apart(room, download):
    room.zipped({f"{name}.jsonl": download(["svd-flaw"]) for name in ("A/ann", "A/bo", "B/cy")} | {"di.zip": b"PK"})
    assert list(table(room)) == ["A/ann", "A/bo", "B/cy"] and "so unpack it: di.zip" in room.said


def test_a_copied_file_a_damaged_one_and_none_at_all(room, download):
    assert "holds no progress files" in run("progress", "--class", room.inbox).output
    room.hand_in("ann.jsonl", data := download(["svd-flaw"]))
    room.hand_in("bo\x1b[2J.jsonl", data + b"not a record\n")
    assert table(room)["ann"]["solved"] == "1" and "\x1b" not in room.said
    assert "copied from another: ann, bo?[2J." in room.said and "Damaged lines were left out: bo" in room.said
    assert "holds other work" in run("progress", "--class", room.inbox, "--csv", room.toml).output
