"""The server's half of the extension. It decides which notebooks are the course's, and never from their metadata."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.web import HTTPError, authenticated

from pcatutor.lab.workspace import FIRST_LESSON, course_files, remember_place, shipped_course

_USUAL_FOLDERS = ("", "pca-course", "course")  # `start` and Binder; Jupyter started one level up; a hub
_IMPORTABLE = ("*.py", "*.pyw", "*.pyc", "*.pyd", "*.so", "*/__init__.*", "matplotlibrc")


def _code_cells(path: Path) -> list[dict[str, Any]]:
    cells = (cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code")
    return [{"source": text, "outputs": cell["outputs"]} for cell in cells if (text := "".join(cell["source"])).strip()]


def course_under(root: Path) -> Path | None:
    """The one copy of the course that a server at `root` may run unasked."""
    folders = [os.environ["PCATUTOR_COURSE"]] if "PCATUTOR_COURSE" in os.environ else _USUAL_FOLDERS
    return next((root / folder for folder in folders if (root / folder / FIRST_LESSON).is_file()), None)


def original_of(path: Path, course: Path | None) -> Path | None:
    """The shipped notebook that belongs at `path`, if one does."""
    if course is None or not path.is_relative_to(course) or path.suffix != ".ipynb":
        return None
    name = path.relative_to(course).with_stem(re.sub(r"-new-[0-9a-f]{6}$", "", path.stem))
    return shipped_course() / name if name in course_files(shipped_course()) else None


def shadow_beside(path: Path) -> str:
    """A file that the notebook's own imports could run, since a kernel looks in its folder for modules."""
    found = (file for pattern in _IMPORTABLE for file in path.parent.glob(pattern))
    return next((file.relative_to(path.parent).as_posix() for file in found), "")


class NotebookHandler(APIHandler):
    auth_resource = "contents"

    @property
    def root(self) -> Path:
        return Path(self.settings["serverapp"].root_dir)

    @authenticated
    @authorized
    def get(self) -> None:
        """What the notebook shipped with; null if it is not the course's."""
        path = self.root / self.get_query_argument("path")
        original = original_of(path, course_under(self.root))
        self.finish(json.dumps(original and {"cells": _code_cells(original), "shadow": shadow_beside(path)}))

    @authenticated
    @authorized
    async def post(self) -> None:
        """The learner is now reading this notebook. End the kernels of lessons that were only read, and are closed."""
        shown, course = self.root / self.get_query_argument("path"), course_under(self.root)
        if course and original_of(shown, course):
            remember_place(course, shown.relative_to(course).as_posix())
        for session in await self.session_manager.list_sessions():
            path, kernel = self.root / session["path"], session["kernel"]
            if path != shown and not kernel["connections"] and kernel["execution_state"] == "idle":
                with suppress(OSError, ValueError, KeyError, HTTPError):  # its file or its kernel may have just gone
                    if (original := original_of(path, course)) and _sources(path) == _sources(original):
                        await self.session_manager.delete_session(session["id"])
        self.set_status(204)
        await self.finish()


def _sources(path: Path) -> list[str]:
    return [cell["source"] for cell in _code_cells(path)]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.web_app.add_handlers(".*$", [(url_path_join(server.base_url, "pcatutor/notebook"), NotebookHandler)])
