import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tools import sources

COPY = """
from pathlib import Path
import pcatutor as pt
from pcatutor.lab.workspace import copy_course, shipped_course
copy_course(shipped_course(), Path("mine"))
pt.figures.kept_and_lost(), pt.exercise("practice-1"), pt.progress()
print(shipped_course())
"""


def test_the_wheel_carries_the_whole_course(tmp_path):
    (wheel,) = WheelBuilder(str(sources.ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert {"labextensions/pcatutor/static/entry.js", "jupyter_server_config.d/pcatutor.json"} <= {
        name.partition("/jupyter/")[2] for name in zipfile.ZipFile(wheel).namelist()
    }
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    shown = subprocess.run([sys.executable, "-c", COPY], cwd=tmp_path, env=env, capture_output=True, check=True).stdout
    assert b"site" in shown
    copied = {path.relative_to(tmp_path / "mine").as_posix() for path in (tmp_path / "mine").rglob("*.*")}
    assignments = {f"exercises/assignments/{path.name}" for path in sources.ROOT.glob("exercises/assignments/*.*")}
    assert copied == {f"{name}.ipynb" for name in sources.names()} | assignments | {".pcatutor-files.json"}


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, pcatutor; pcatutor.fit([[1, 2], [3, 5]]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.decode().split()
    assert "numpy" in loaded and not {"pandas", "matplotlib", "ipywidgets", "jinja2"} & set(loaded)
