"""Which notebooks the server takes for the course's. tests/browser has what then runs."""

import pytest

from pcatutor.files import write_whole
from pcatutor.lab.server import course_under, original_of, shadow_beside
from pcatutor.lab.workspace import FIRST_LESSON, shipped_course


@pytest.mark.parametrize(
    ("copies", "named", "course"),
    [
        (["", "course"], None, ""),
        (["pca-course"], None, "pca-course"),
        (["course", "downloads"], None, "course"),
        (["downloads"], None, None),
        (["course", "stats/pca"], "stats/pca", "stats/pca"),
        ([""], "nowhere", None),
    ],
)
def test_one_folder_is_the_course(tmp_path, monkeypatch, copies, named, course):
    for folder in copies:
        write_whole(tmp_path / folder / FIRST_LESSON, b"")
    if named:
        monkeypatch.setenv("PCATUTOR_COURSE", named)
    ours = [folder for folder in copies if original_of(tmp_path / folder / FIRST_LESSON, course_under(tmp_path))]
    assert ours == ([] if course is None else [course])


@pytest.mark.parametrize(
    ("path", "is_ours"),
    [
        ("notebooks/00-start-here-new-0a1b2c.ipynb", True),
        ("notebooks/00-start-here (1).ipynb", False),
        ("notebooks/../hand-ins/notebooks/00-start-here.ipynb", False),
        ("exercises/../notebooks/00-start-here.ipynb", False),
        ("exercises/assignments/eigenvectors.toml", False),
        ("", False),
    ],
)
def test_only_a_shipped_name_in_its_shipped_place(tmp_path, path, is_ours):
    assert original_of(tmp_path / path, tmp_path) == (shipped_course() / FIRST_LESSON if is_ours else None)


@pytest.mark.parametrize("name", ["numpy.py", "numpy.pyc", "pcatutor/__init__.py", "pandas.abi3.so"])
def test_a_module_beside_a_notebook_is_found(tmp_path, name):
    write_whole(tmp_path / "my-data.csv", b"")
    assert shadow_beside(tmp_path / "lesson.ipynb") == ""
    write_whole(tmp_path / name, b"")
    assert shadow_beside(tmp_path / "lesson.ipynb") == name
