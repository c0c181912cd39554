import hashlib
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pcatutor.cli import app
from pcatutor.files import write_whole
from pcatutor.lab.workspace import FIRST_LESSON, RECORD, copy_course, last_place, remember_place, shipped_course


@pytest.fixture
def release(tmp_path):
    def publish(**lessons):
        (tmp_path / "shipped" / "notebooks" / ".ipynb_checkpoints").mkdir(parents=True, exist_ok=True)
        (tmp_path / "shipped" / "notebooks" / ".ipynb_checkpoints" / "a.ipynb").touch()
        for name, text in lessons.items():
            (tmp_path / "shipped" / "notebooks" / f"{name}.ipynb").write_bytes(text.encode())
        return copy_course(tmp_path / "shipped", tmp_path / "mine")

    return publish


def contents(tmp_path):
    return {path.stem.split("-new-")[0] + "+" * ("-new-" in path.stem): path.read_bytes().decode()
            for path in (tmp_path / "mine" / "notebooks").iterdir()}  # fmt: skip


def test_an_upgrade_brings_new_and_corrected_lessons_and_keeps_the_learners_work(release, tmp_path):
    release(a="a1", b="b1", c="c1")
    for name in "bc":
        (tmp_path / "mine" / "notebooks" / f"{name}.ipynb").write_bytes(b"my work")
    assert release() == []
    news = release(a="a2", b="b2", d="d1")
    assert contents(tmp_path) == {"a": "a2", "b": "my work", "b+": "b2", "c": "my work", "d": "d1"}
    assert any(line.startswith("Kept your notebooks/b.ipynb") for line in news)
    assert release() == []


@pytest.mark.parametrize("record", [b"", b"7", None])
def test_without_a_sound_record_nothing_is_overwritten(release, tmp_path, record):
    release(a="a1")
    (tmp_path / "mine" / RECORD).unlink()
    if record is not None:
        (tmp_path / "mine" / RECORD).write_bytes(record)
    release(a="a2")
    assert contents(tmp_path) == {"a": "a1", "a+": "a2"}


def test_a_deleted_lesson_comes_back(release, tmp_path):
    release(a="a1")
    (tmp_path / "mine" / "notebooks" / "a.ipynb").unlink()
    release()
    assert contents(tmp_path) == {"a": "a1"}


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(app, ["start", str(tmp_path / "file" / "course")])
    assert result.exit_code == 1 and "cannot be copied" in result.output


def run_and_saved(data):
    notebook = json.loads(data)
    notebook["metadata"]["language_info"]["version"] = "3.12.1"
    notebook["cells"].append({"cell_type": "code", "source": [], "metadata": {}})  # Shift+Enter on the last cell
    for each in notebook["cells"]:
        each |= {"outputs": [{"data": {"application/vnd.jupyter.widget-view+json": {}}}], "execution_count": 9}
    return json.dumps(notebook)


@pytest.mark.parametrize("note", ["", "My own note."])
def test_a_folder_in_format_1_has_a_lesson_that_was_only_run_replaced(tmp_path, note):
    name, released = "exercises/13-your-own-data.ipynb", Path(__file__).with_name("problem-set-13-of-0.1.0.json")
    mine = run_and_saved(released.read_bytes()).replace("## Review", f"## Review{note}")
    write_whole(tmp_path / name, mine.encode())
    write_whole(tmp_path / RECORD, json.dumps({name: hashlib.sha256(released.read_bytes()).hexdigest()}).encode())
    news = copy_course(shipped_course(), tmp_path)
    found = [path.read_text(encoding="utf-8") for path in sorted((tmp_path / "exercises").glob("13-*"), reverse=True)]
    latest = (shipped_course() / name).read_text(encoding="utf-8")
    assert found == ([mine, latest] if note else [latest]) and (f"Updated {name}." in news) == (not note)


def test_a_lesson_that_was_only_run_is_replaced_by_a_later_one(release, tmp_path):
    first = (shipped_course() / FIRST_LESSON).read_text(encoding="utf-8")
    release(a=first)
    (tmp_path / "mine/notebooks/a.ipynb").write_text(run_and_saved(first), encoding="utf-8")
    assert release(a=(second := first.replace("penguins", "birds"))) == ["Updated notebooks/a.ipynb."]
    assert contents(tmp_path) == {"a": second}


def test_start_returns_to_the_last_notebook_while_it_exists(release, tmp_path):
    release(a="a1")
    remember_place(tmp_path / "mine", "notebooks/a.ipynb")
    assert last_place(tmp_path / "mine") == "notebooks/a.ipynb"
    (tmp_path / "mine/notebooks/a.ipynb").unlink()
    assert last_place(tmp_path / "mine") == FIRST_LESSON
