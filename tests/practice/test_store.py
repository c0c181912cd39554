import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pcatutor.cli import app
from pcatutor.practice.events import Event
from pcatutor.practice.store import Store, current_store

FORMAT_1 = Path(__file__).with_name("progress-format-1.jsonl")
WRITER = """
import sys
from pathlib import Path
from pcatutor.practice.events import Event
from pcatutor.practice.store import Store
store = Store(Path(sys.argv[1]))
for number in range(int(sys.argv[3])):
    store.add(Event("check", f"{sys.argv[2]}-{number}"))
    print(number, flush=True)
"""


def writer(folder, name, count):
    return subprocess.Popen([sys.executable, "-c", WRITER, folder, name, str(count)], stdout=subprocess.PIPE)


def saved(folder):
    return [event.problem for event in Store(folder).events()]


def filled(folder, *names):
    store = Store(folder)
    store.add(*(Event("check", name) for name in names))
    return store


def test_two_kernels_and_a_kill_lose_nothing(tmp_path):
    with writer(tmp_path, "a", 500) as whole, writer(tmp_path, "b", 10**6) as killed:
        for _ in range(300):
            killed.stdout.readline()
        killed.kill()
        confirmed = 300 + killed.stdout.read().count(b"\n")
        whole.communicate()
    assert set(saved(tmp_path)) >= {f"a-{n}" for n in range(500)} | {f"b-{n}" for n in range(confirmed)}


def test_a_write_cut_off_at_any_byte_loses_only_itself(tmp_path):
    first, second = Event("check", "first").line(), Event("check", "second").line()
    for cut in range(len(second) - 1):
        (tmp_path / "kernel.jsonl").write_bytes(first + second[:cut])
        store = Store(tmp_path)
        assert [event.problem for event in store.events()] == ["first"] and not store.notices


@pytest.mark.parametrize(
    "damage", [b"\xff\xfe garbage\n", b"[1]\n", b'{"format": 1}\n', b"\0\0\0", b"[" * 10**5 + b"\n"], ids=range(5)
)
def test_a_damaged_file_is_set_aside_unchanged_and_what_is_sound_still_counts(tmp_path, damage):
    content = Event("check", "sound").line() + damage
    (tmp_path / "kernel.jsonl").write_bytes(content)
    store = filled(tmp_path, "later")
    assert [event.problem for event in store.events()] == saved(tmp_path) == ["sound", "later"]
    (aside,) = tmp_path.glob("*.damaged")
    assert aside.read_bytes() == content and aside.name in store.notices[0]


def test_a_newer_format_is_left_alone(tmp_path):
    content = b'{"format": 2, "anything": 1}\n'
    (tmp_path / "kernel.jsonl").write_bytes(content)
    store = Store(tmp_path)
    assert store.events() == [] and "newer pcatutor" in store.notices[0] and "newer" in store.merge(content)
    assert (tmp_path / "kernel.jsonl").read_bytes() == content


def test_answers_given_while_the_folder_was_blocked_are_saved_once_it_is_not(tmp_path):
    (tmp_path / "progress").touch()
    store = filled(tmp_path / "progress", "first")
    assert "not being saved" in store.notices[0]
    (tmp_path / "progress").unlink()
    store.add(Event("check", "second"))
    assert saved(tmp_path / "progress") == ["first", "second"] and not store.notices


@pytest.mark.parametrize("resaved", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n").strip()])
def test_loading_merges_and_can_be_repeated(tmp_path, resaved):
    away, home = filled(tmp_path / "away", "a", "b"), filled(tmp_path / "home", "c")
    assert "New records: 2" in home.merge(resaved(away.export()))
    assert "New records: 0" in home.merge(away.export())
    assert sorted(saved(tmp_path / "home")) == ["a", "b", "c"]


def test_other_files_are_refused(tmp_path):
    store = filled(tmp_path, "a")
    for data in (b"", b"a,b\n1,2\n", Event("check", "b", answers={"t": [1]}).line()):
        assert store.merge(data).startswith("Nothing was loaded")
    assert saved(tmp_path) == ["a"]


def test_lessons_and_problem_sets_share_one_record_that_the_command_shows(tmp_path, monkeypatch):
    monkeypatch.delenv("PCATUTOR_PROGRESS")
    course = tmp_path / "pca-course"
    (course / "notebooks").mkdir(parents=True)
    (course / "notebooks" / "00-start-here.ipynb").touch()
    assert current_store(course / "notebooks") is current_store(course / "exercises" / "solutions")
    current_store(course / "notebooks").merge(FORMAT_1.read_bytes())
    monkeypatch.chdir(tmp_path)
    output = CliRunner().invoke(app, ["progress"]).output
    assert output.startswith("1 of ") and "aimed at “Means added without rescaling”" in output


def test_format_1_opens_whole(tmp_path):
    store = Store(tmp_path)
    store.merge(FORMAT_1.read_bytes())
    assert [event.action for event in store.events()] == ["check", "hint", "check", "solution", "check", "open"]
    assert store.events()[0].answers["original"] == ["20.24", "40,32"]


def test_the_command_prints_in_a_legacy_encoding(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp437")
    shown = subprocess.run([sys.executable, "-m", "pcatutor", "progress"], capture_output=True, check=True).stdout
    assert b"Solve ?" in shown


def test_a_nested_folder_is_made_and_the_command_points_elsewhere_until_then(tmp_path, monkeypatch):
    monkeypatch.setenv("PCATUTOR_PROGRESS", str(tmp_path / "a" / "b"))
    assert "name it: pcatutor progress DIR" in CliRunner().invoke(app, ["progress"]).output
    assert current_store().notices == []
    current_store().merge(FORMAT_1.read_bytes())
    assert CliRunner().invoke(app, ["progress"]).output.endswith(f"Saved in {tmp_path / 'a' / 'b'}\n")
