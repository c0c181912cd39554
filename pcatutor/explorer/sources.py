"""Where a table comes from, and the line of Python that fetches it again."""

import ast
import inspect
import io
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from pcatutor import datasets
from pcatutor.tables import read_table

SHIPPED = ("penguins", "wine", "sea_temperature", "digits")
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xlsx", ".xls", ".ods")
OPTIONS = tuple(inspect.signature(read_table).parameters)[1:]


@dataclass(frozen=True)
class Source:
    """`read(**options)` gives the table, and `python(**options)` the lines that put it in `table`."""

    name: str
    read: Callable[..., pd.DataFrame]
    python: Callable[..., str]
    is_file: bool = False


def shipped(name: str) -> Source:
    return Source(f"Course data: {name}", getattr(datasets, name), lambda: f"table = pt.datasets.{name}()")


def on_disk(path: str | os.PathLike[str]) -> Source:
    name, fixed = os.fspath(path), Path(path).expanduser().absolute()
    return Source(
        f"File: {name}", lambda **options: read_table(fixed, **options), _reading(str(Path(name).expanduser())), True
    )


def uploaded(name: str, content: bytes) -> Source:
    python = _reading(name, "# An upload is not saved. First put a copy of the file in this notebook's folder.\n")
    return Source(f"Upload: {name}", lambda **options: read_table(io.BytesIO(content), **options), python, True)


def given(data: Any) -> Source:
    """A path, an open binary file, a DataFrame, or anything that pandas can make one from."""
    if isinstance(data, str | os.PathLike):
        return on_disk(data)
    if isinstance(data, io.BufferedIOBase):
        content = data.getvalue() if isinstance(data, io.BytesIO) else data.read()
        return uploaded(Path(str(getattr(data, "name", "data.csv"))).name, content)
    try:
        table = pd.DataFrame(data, copy=True)
    except ValueError as error:
        raise ValueError(f"pt.explore needs a path, a DataFrame or an array of rows and columns. {error}") from None
    python = "table = pd.DataFrame(data)"
    if isinstance(data, pd.DataFrame):
        table.attrs = data.attrs
    elif isinstance(table.columns, pd.RangeIndex):
        table = table.rename(columns=lambda r: f"x{r + 1}")
        python += '.rename(columns=lambda r: f"x{r + 1}")'
    return Source("Your table", lambda: table, lambda: f"{python}  # data is what you gave to pt.explore")


def files_here() -> list[Source]:
    paths = sorted(Path().iterdir(), key=lambda path: path.name.casefold())
    # Editors keep hidden and lock files, such as ~$book.xlsx, beside the real one.
    return [
        on_disk(path)
        for path in paths
        if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$")) and path.is_file()
    ]


def options_text(options: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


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
    if unknown := [name for name in options if name not in OPTIONS]:
        raise ValueError(f"There is no reading option {unknown[0]!r}. The options are {', '.join(OPTIONS)}.")
    return options


def _reading(path: str, comment: str = "") -> Callable[..., str]:
    def python(**options: Any) -> str:
        return f"{comment}table = pt.read_table({', '.join(filter(None, [repr(path), options_text(options)]))})"

    return python
