"""Input to paint in real JupyterLab, beside `interact` + matplotlib and bqplot drawing the same scenes."""

import os
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

import pcatutor as pt
from pcatutor.drawing import Image
from tools.lab import Lab, running_lab
from tools.sources import ROOT

Row = tuple[str, str, str, str]
SET_UP = (
    f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
    "import numpy as np, pcatutor as pt\nfrom benchmarks.peers import with_bqplot, with_interact\n"
    "cloud = lambda n: np.random.default_rng(n).normal(size=(n, 2)) @ [[2, 1], [0, 1]]"
)
LESSON_3 = ("kept_and_lost()", "kept_and_lost(cloud(200))", "kept_and_lost(cloud(2000))")
READY = {"ours": ".pt-picture", "interact": "img", "bqplot": ".object_grp"}


def _rows(lab: Lab, call: str) -> Iterator[Row]:
    sources = {"ours": f"pt.figures.{call}", "interact": f"with_interact(pt.figures.{call})"}
    sources |= {"bqplot": f"with_bqplot(pt.figures.{call})"} if call in LESSON_3[:2] else {}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [new_code_cell(source) for source in (SET_UP, *sources.values())]
    nbformat.write(new_notebook(cells=cells, metadata=kernel), lab.course / "timing.ipynb")
    with lab.open("timing.ipynb") as notebook:
        notebook.run_all().page.evaluate(Path(__file__).with_name("paint.js").read_text(encoding="utf-8"))

        def measure(kind: str, function: str, *arguments: object):
            cell = notebook.page.locator(".jp-CodeCell").nth(1 + list(sources).index(kind))
            notebook.center(cell)
            cell.locator(READY[kind]).first.wait_for(state="attached")
            notebook.center(cell)
            return cell.evaluate(f"(cell, rest) => paint.{function}(cell, ...rest)", list(arguments))

        drag, key = (measure("ours", "latency", "ours", by, 21) for by in ("drag", "key"))
        images = any(
            isinstance(m, Image) for p in getattr(pt.figures, call.split("(")[0])().scene.panels for m in p.marks
        )
        for kind, beside, target in (
            ("interact", "`interact` + matplotlib", 3 if images else 6),
            ("bqplot", "bqplot", 2),
        ):
            if kind in sources:
                peer = measure(kind, "latency", kind, "key", 11)
                times = f"drag {drag:.0f} ms, key {key:.0f} ms, peer {peer:.0f} ms"
                yield f"`{call}`", beside, f"{peer / max(drag, key):.1f}× faster ({times})", f"{target}×"
        if call in LESSON_3[:2]:
            yield f"`{call}`, 60-step drag", "", f"{measure('ours', 'sweep', 0)['frames']} frames shown", "50"
            settled = measure("ours", "sweep", 100)["settled"]
            yield f"`{call}`, drag at a 100 ms round trip", "", f"settles in {settled:.0f} ms", "250 ms"


def rows() -> Iterator[Row]:
    """Set FIGURES to part of a name to time only some."""
    with running_lab() as lab:
        for call in dict.fromkeys([*LESSON_3, *(f"{name}()" for name in pt.figures.__all__)]):
            if os.environ.get("FIGURES", "") in call:
                yield from _rows(lab, call)
