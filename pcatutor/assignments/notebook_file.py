"""The JSON of a notebook file."""

import json
from typing import Any

Cell = dict[str, Any]


def text_of(field: Any) -> str:
    """A text is saved whole, or as a list of its lines."""
    return field if isinstance(field, str) else "".join(field)


def new_cell(id: str, source: str, kind: str = "code", **nbgrader: object) -> Cell:
    cell: Cell = {"cell_type": kind, "id": id, "metadata": {}, "source": source.splitlines(keepends=True)}
    if nbgrader:
        flags = {"schema_version": 3, "grade_id": id, "grade": False, "solution": False, "locked": False}
        cell["metadata"]["nbgrader"] = flags | nbgrader
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def new_notebook(cells: list[Cell], **more: object) -> dict[str, Any]:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}, **more}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def notebook_bytes(notebook: dict[str, Any]) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode(errors="replace") + b"\n"
