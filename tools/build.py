"""Execute the course's notebooks from their sources: `python -m tools.build [PART_OF_A_NAME ...]`.

It builds those that are named and any other whose cells are out of date. With no name, it builds all.
"""

import os
import subprocess
import sys
import tempfile

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from pcatutor import catalog
from tools.sources import ROOT, names, unexecuted

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SET_UP = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import tools.pictures; tools.pictures.add_to_outputs()"


def built(name: str) -> bytes:
    """The executed notebook. An unchanged source gives the same bytes."""
    notebook = unexecuted(name)
    metadata = dict(notebook.metadata)
    notebook.cells.insert(0, new_code_cell(SET_UP))
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(
            notebook, timeout=300, record_timing=False, store_widget_state=False, coalesce_streams=True
        )
        client.execute(
            cwd=scratch,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "PCATUTOR_PROGRESS": os.path.join(scratch, "progress")},
        )
    notebook.metadata, notebook.cells = metadata, notebook.cells[1:]
    for count, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), 1):
        cell.execution_count = count
        for output in cell.outputs:
            if output.get("name") == "stderr":
                raise RuntimeError(f"{name} wrote to stderr:\n{output.text}")
            if "execution_count" in output:
                output.execution_count = count
            # A saved view of a widget would show "model not found".
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return (nbformat.writes(notebook) + "\n").encode()


def is_current(name: str) -> bool:
    """Whether the notebook has the cells of its source. Its outputs are for nbval to check."""
    if not (path := ROOT / f"{name}.ipynb").exists():
        return False
    old, new = (
        [(cell.id, cell.cell_type, cell.source) for cell in notebook.cells]
        for notebook in (nbformat.read(path, 4), unexecuted(name))
    )
    return old == new


if __name__ == "__main__":
    catalog.figures()  # refuses two of one name
    for name in names():
        if any(part in name for part in sys.argv[1:] or [""]) or not is_current(name):
            print(name, flush=True)
            (ROOT / f"{name}.ipynb").write_bytes(built(name))
