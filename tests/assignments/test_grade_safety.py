"""Students' text stays text, limits hold, and a run harms nothing that it did not write."""

import re
import tomllib

import pytest

from pcatutor.assignments.collect import uploads
from tests.assignments.classroom import add, read_csv, run


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_text_stays_text(room):
    tag = "<img src=x onerror=alert(1)>"
    ids = ["../../up", "..\\up", "a/b", "a_b", "con", "=1+1", "@sum(1)", tag]
    handed_in = {f"../{n}.ipynb": room.solved(id, q1={"score": tag + "\ud800"}) for n, id in enumerate(ids)}
    room.zipped(handed_in | {f"/={tag}\naccept = true\n.ipynb": b"{"})
    before = files(room.folder)
    assert len(room.grade()) == len(ids) + 1
    written = files(room.folder).keys() - before.keys()
    assert all(re.fullmatch(r"out/(feedback/|review/)?[\w.~-]+", name) for name in written)
    assert len(files(room.out / "feedback")) == len(ids) and "out/feedback/con.html" not in written
    assert not any(b"<img" in data for name, data in files(room.out).items() if name.endswith(".html"))
    assert not any(cell.startswith(("=", "@")) for row in read_csv(room.out / "grades.csv") for cell in row)
    assert not any(table for case, table in tomllib.loads(room.page("decisions.toml")).items() if case != "format")


def test_a_name_in_the_gradebook_is_no_formula(room):
    room.hand_in("a.ipynb", room.solved("s1"))
    room.grade(*room.roster("Student,ID,SIS User ID,Section\n=1+1,7,s1,-\n"))
    assert read_csv(room.out / "gradebook.csv")[1] == ["'=1+1", "7", "s1", "-", "10"]


def test_pages_load_nothing_and_name_nobody_else(room):
    for id in ("anna77", "boris88"):
        room.hand_in(f"{id}.ipynb", room.solved(id))
    room.grade()
    assert "boris88" not in room.page("feedback/anna77.html")
    for name in ("feedback/anna77.html", "report.html"):
        assert not re.search(r"<script|<link|src=|url\(|href=\"http", room.page(name))


def test_starting_over_leaves_no_stale_page_and_keeps_other_files(room):
    room.hand_in("a.ipynb", room.solved("s1"))
    room.hand_in("b.ipynb", room.solved("s2", q1={"score": "?"}))
    room.grade()
    (room.out / "feedback" / "notes.txt").write_bytes(b"mine")
    (room.inbox / "b.ipynb").unlink()
    room.grade("--start-over")
    assert set(files(room.out / "feedback")) == {"s1.html", "notes.txt"} and not files(room.out / "review")


@pytest.mark.parametrize("name", ["grades.csv", "feedback/s1.html"])
def test_an_edited_result_is_not_replaced(room, name):
    room.hand_in("a.ipynb", room.solved("s1"))
    room.grade()
    (room.out / name).write_bytes(b"my own marks")
    room.hand_in("b.ipynb", room.solved("s2"))
    before = files(room.out)
    assert "has been edited" in room.refusal() and files(room.out) == before


def test_the_roster_and_another_assignments_results_are_not_replaced(room):
    room.hand_in("a.ipynb", room.solved("s1"))
    room.grade(*room.roster("Student,ID,SIS User ID,Section\nAnn,7,s1,A\n"))
    before = files(room.out)
    assert "is an input" in room.refusal("--roster", room.out / "gradebook.csv")
    room.toml = room.toml.rename(room.folder / "hw4.toml")
    assert "the results of hw.toml" in room.refusal() and files(room.out) == before


def test_results_inside_the_hand_ins_are_not_read_as_hand_ins(room):
    room.hand_in("a.ipynb", room.solved("s1"))
    room.out = room.inbox / "results"
    assert room.grade() == room.grade() and "Passed over" not in room.said
    room.out = room.inbox
    assert "a folder of their own" in room.refusal()


def test_files_past_a_limit_are_unreadable(room):
    room.zipped(
        {
            "large.ipynb": b" " * (uploads.LIMITS["bytes in a notebook"] + 1),
            "long.ipynb": add(room.solved("s1"), "\n" * 50_001),
            "wordy.ipynb": add(room.solved("s2"), "%%answer q1" + "\nscore = 1" * 2_001),
            "fine.ipynb": room.solved("s3"),
        }
    )
    rows = room.grade()
    assert rows.pop("s3").score == "10" and len(rows) == 3
    assert all(row.status == "unreadable" and "the limit" in row.reason for row in rows.values())


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("unit", ["files", "bytes in all"])
def test_a_batch_past_a_limit_is_refused(room, monkeypatch, unit, zipped):
    monkeypatch.setitem(uploads.LIMITS, unit, 2)
    for name in "abc":
        room.hand_in(name, b"x")
    if zipped:
        room.zipped(dict.fromkeys("abc", b"x"))
    assert f"more than 2 {unit}" in room.refusal() and not room.out.exists()


def test_no_hand_ins_and_damaged_zips(room):
    assert "no notebooks" in room.refusal()
    room.zipped({"a.ipynb": room.solved("s1"), "b.ipynb": room.solved("s2")})
    data = room.inbox.read_bytes()
    room.inbox.write_bytes(data[:100] + bytes(50) + data[150:])
    assert {id: row.status for id, row in room.grade().items()} == {"s2": "graded", "a.ipynb": "unreadable"}
    room.inbox.write_bytes(data[:500])
    assert "Download it again" in run("grade", room.toml, room.inbox, "--out", room.out).output
