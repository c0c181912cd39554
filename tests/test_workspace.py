import pytest
from typer.testing import CliRunner

from pcatutor.cli import app
from pcatutor.lab.workspace import RECORD, copy_course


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
