"""Where a table comes from, and the Python that fetches it again."""

import ast
import hashlib
import io
import linecache
import os
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, fields
from inspect import getframeinfo
from pathlib import Path
from types import FrameType
from typing import Any

import pandas as pd

from pcatutor import datasets
from pcatutor.files import write_whole
from pcatutor.pca.inputs import named_columns
from pcatutor.tables.columns import column_names
from pcatutor.tables.errors import Notes, as_arguments
from pcatutor.tables.options import Options
from pcatutor.tables.table import read_quietly

SHIPPED = ("penguins", "wine", "sea_temperature", "digits")
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xlsx", ".xls")
OPTIONS = [option.name for option in fields(Options)]
UPLOADS = Path("uploads")


@dataclass(frozen=True)
class Source:
    """`read(options)` gives the table, and so does the expression `python(options)`. Only a file has a `path`."""

    name: str
    read: Callable[[dict[str, Any]], pd.DataFrame]
    python: Callable[[dict[str, Any]], str]
    path: Path | None = None

    @property
    def title(self) -> str:
        return self.name.partition(": ")[2] or self.name.lower()

    def stamp(self) -> object:
        """Something that changes when the file does."""
        about = self.path.stat() if self.path and self.path.exists() else None
        return about and (about.st_mtime_ns, about.st_size)


def shipped(name: str) -> Source:
    return Source(f"Course data: {name}", lambda _: getattr(datasets, name)(), lambda _: f"pt.datasets.{name}()")


def on_disk(path: Path, name: str = "") -> Source:
    fixed = path.expanduser().absolute()

    def read(options: dict[str, Any]) -> pd.DataFrame:
        if not fixed.is_file():
            raise ValueError(f"There is no file {path}. If it was renamed, press Read again and choose it under Data.")
        return read_quietly(fixed, Options(**options), Notes())

    def python(options: dict[str, Any]) -> str:
        return f"pt.read_table({', '.join(filter(None, [repr(path.as_posix()), as_arguments(options)]))})"

    return Source(name or f"File: {path}", read, python, fixed)


def uploaded(name: str, content: bytes) -> Source:
    """Each version is saved under a name of its own, so Python that was copied earlier still gives its numbers."""
    given = Path(re.sub(r"[^\w ()+,.-]", "_", name).lstrip(".")[-120:] or "data.csv")
    saved = f"{given.stem}-{hashlib.sha256(content).hexdigest()[:6]}{given.suffix}"
    folder = UPLOADS if os.access(".", os.W_OK) else Path(tempfile.mkdtemp())
    write_whole(folder / saved, content)
    return _upload(folder / saved)


def _upload(path: Path) -> Source:
    return on_disk(path, f"Upload: {path.stem[:-7]}{path.suffix}")


def given(data: Any, caller: FrameType) -> Source:
    """A path, an open binary file, a frame, or anything that pandas can make one from."""
    if isinstance(data, io.BufferedReader):
        data = data.name
    if isinstance(data, str | os.PathLike):
        return on_disk(Path(data))
    if isinstance(data, io.BufferedIOBase):
        return uploaded("data.csv", data.getvalue() if isinstance(data, io.BytesIO) else data.read())
    python = passed = _as_written(data, caller)
    if isinstance(data, pd.DataFrame):
        table = data.copy()
    elif columns := named_columns(data):
        table, python = pd.DataFrame(columns), f"pd.DataFrame({{c: np.asarray({python}[c]) for c in {list(columns)}}})"
    else:
        try:
            table, python = pd.DataFrame(data, copy=True), f"pd.DataFrame({python})"
        except ValueError as error:
            raise ValueError(f"pt.explore needs a path, a DataFrame or an array of rows and columns. {error}") from None
    if isinstance(table.columns, pd.RangeIndex) and not isinstance(data, pd.DataFrame):
        table.columns, python = (
            table.columns.map(lambda r: f"x{r + 1}"),
            python + '.rename(columns=lambda r: f"x{r + 1}")',
        )
    elif not (table.columns.is_unique and all(type(name) in (str, int, float) for name in table.columns.tolist())):
        # The Python picks columns by name, so each needs one that is its own and can be typed.
        table.columns = pd.Index(column_names([str(name) for name in table.columns], Notes()))
        python += f'.set_axis({table.columns.tolist()}, axis="columns")'
    if re.search("sample|rand|shuffle|permut|rng", passed) and not passed.isidentifier():
        python += "  # if this is random, it will give other rows: keep them in a variable, and explore that"
    return Source("Your table", lambda _: table, lambda _: python)


def _as_written(data: Any, caller: FrameType) -> str:
    """The name of the caller's variable that holds `data`, or else the expression that was passed."""
    for name, value in caller.f_locals.items():
        if value is data and not name.startswith("_"):
            return name
    place: Any = getframeinfo(caller, context=0)
    try:
        text = ast.get_source_segment("".join(linecache.getlines(place.filename)), place.positions)
        call: Any = ast.parse(text or "", mode="eval").body
        passed = [*call.args, *(option.value for option in call.keywords)][0]
    except (SyntaxError, IndexError, AttributeError):  # there is no source, as after `python -c`
        return "your_table"
    return ast.unparse(ast.Attribute(passed, "")).removesuffix(".")  # in brackets, if a method call would need them


def files_here() -> list[Source]:
    """The newest version of each upload, then the folder's own files."""
    uploads = sorted(UPLOADS.glob("[!.]*-" + "[0-9a-f]" * 6 + "*"), key=lambda path: -path.stat().st_mtime_ns)
    paths = sorted(Path().iterdir(), key=lambda path: path.name.casefold())
    # Editors keep hidden and lock files, such as ~$book.xlsx, beside the real one.
    paths = [path for path in paths if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$"))]
    return [*map(_upload, uploads), *(on_disk(path) for path in paths if path.is_file())]


def parse_options(text: str) -> dict[str, Any]:
    """Read `sheet="Data", missing=[-999]` as literal values. Nothing typed is run."""
    advice = 'Write reading options as name=value, with quotes round text: sheet="Data", decimal=",", missing=[-999].'
    try:
        call = ast.parse(f"read({text})", mode="eval").body
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)) or call.args:
            raise ValueError(advice)
        options = {str(option.arg): ast.literal_eval(option.value) for option in call.keywords}
    except (SyntaxError, ValueError):
        raise ValueError(advice) from None
    if len(options) < len(call.keywords):
        raise ValueError("An option is given twice. Join the two, as in missing={'Age': [-99], 'Q4': [9]}.")
    if unknown := [name for name in options if name not in OPTIONS]:
        raise ValueError(f"There is no reading option {unknown[0]!r}. The options are {', '.join(OPTIONS)}.")
    return options
