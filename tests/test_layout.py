"""The direction of imports, what loads without widgets, and a lesson that is added by copying a folder."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BASICS = {"files", "palette", "safe_text", "text_tables"}
MAY_IMPORT = {
    **dict.fromkeys([*BASICS, "ui", "marking", "tables", "lab"], set()),
    "pca": set(),
    "drawing": {"ui"},
    "datasets": {"tables"},
    "plots": {"pca"},
    "distance_map": {"drawing", "pca"},
    "catalog": {"drawing", "marking"},
    "figures": {"catalog", "drawing"},
    "practice": {"catalog", "marking", "ui"},
    "explorer": {"datasets", "distance_map", "drawing", "pca", "plots", "tables", "ui"},
    "assignments": {"catalog", "drawing", "marking", "practice", "tables", "ui"},
    "cli": {"assignments", "catalog", "lab", "practice"},
    "__main__": {"cli"},
    "__init__": set(),
}
FOR_LESSONS = {"datasets", "distance_map", "drawing", "marking", "palette", "pca"}


def imported(path):
    """Each of our own modules that a file imports, anywhere in it, as (package, its part)."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        names = [alias.name.split(".") for alias in getattr(node, "names", ()) if isinstance(alias, ast.alias)]
        if isinstance(node, ast.ImportFrom):
            start = [*package[: len(package) + 1 - node.level]] if node.level else []
            names = [[*start, *filter(None, (node.module or "").split(".")), *name] for name in names]
        yield from (tuple(name[:2]) for name in names if name[0] in ("pcatutor", "pcalessons", "tools", "tests"))


@pytest.mark.parametrize("package", ["pcatutor", "pcalessons"])
def test_imports_point_one_way(package):
    for path in (ROOT / package).rglob("*.py"):
        part = path.relative_to(ROOT / package).parts[0].removesuffix(".py")
        if package == "pcatutor":
            allowed = {("pcatutor", other) for other in {part} | BASICS | MAY_IMPORT[part]}
        else:
            allowed = {("pcalessons", part), ("pcalessons", "shared"), *(("pcatutor", name) for name in FOR_LESSONS)}
        assert set(imported(path)) <= allowed, path


def python(*arguments, cwd=ROOT):
    env = {**os.environ, "PYTHONPATH": str(cwd)}
    return subprocess.run([sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, encoding="utf-8")


WITHOUT_WIDGETS = """
import sys
sys.modules.update(dict.fromkeys(["ipywidgets", "anywidget", "traitlets", "IPython", "pandas", "PIL", "matplotlib"]))
from pcatutor import catalog
from pcatutor.drawing.svg import to_svg
from pcatutor.practice.attempt import Attempt
from pcatutor.practice.standing import Standing
from pcatutor.practice.store import current_store

assert all("<svg" in to_svg(make().scene) for make in catalog.figures().values())
figure = catalog.figures()["kept_and_lost"]()
figure.press(300, 100)
assert figure.move(100, 100) and figure.state["angle"] > 90

attempt = Attempt(catalog.problem("practice-2"), current_store())
assert attempt.check({"score": ["-1.8"]}).mistakes == ("wrong-component-kept",)
attempt.hint(), attempt.reveal(), attempt.new_numbers(), attempt.go_back()
assert attempt.wrong_tries == 1 and attempt.solution_seen and Standing.of(current_store()).review(1)
"""


def test_the_rules_of_figures_and_forms_need_no_widgets_pandas_or_pillow():
    assert python("-c", WITHOUT_WIDGETS).stderr == ""


@pytest.fixture
def copied(tmp_path):
    """The project with lesson 3's folder copied to the end."""
    for name in ("pcatutor", "pcalessons", "tools", "notebooks", "exercises"):
        shutil.copytree(ROOT / name, tmp_path / name)
    number = len(list(ROOT.glob("pcalessons/*/lesson.md")))
    return shutil.copytree(ROOT / "pcalessons/l03_variance_and_residuals", tmp_path / f"pcalessons/l{number}_again")


def rename(folder, old, new):
    for path in folder.glob("*.*"):
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_copied_folder_is_a_lesson_once_its_names_are_its_own(copied, tmp_path):
    assert "both have a figure 'kept_and_lost'" in python("-m", "tools.build", "again", cwd=tmp_path).stderr
    rename(copied, "kept_and_lost", "kept_again")
    rename(copied, "two_kinds_of_miss", "miss_again")
    assert "Two problems have the id 'variance-" in python("-m", "tools.build", "again", cwd=tmp_path).stderr
    rename(copied, '"variance-', '"again-')
    rename(copied, "# Variance and residuals", "# Again")
    done = python("-m", "tools.build", "again", cwd=tmp_path)
    assert done.returncode == 0, done.stderr

    def text(path):
        return "".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])

    number, name = int(copied.name[1:3]), f"{copied.name[1:3]}-again.ipynb"
    assert text(tmp_path / "notebooks" / name).startswith(f"# Lesson {number}: Again")
    assert f"| [{number}. Again]({name}) |" in text(tmp_path / "notebooks/00-start-here.ipynb")
    for folder in ("notebooks", "exercises"):
        (before,) = (tmp_path / folder).glob(f"{number - 1}-*")
        assert f"{name})" in text(before).rpartition("**Next:**")[2]
    assert all('("again-' in text(tmp_path / folder / name) for folder in ("exercises", "exercises/solutions"))
