"""The marking view in real JupyterLab, from a key to the frame that shows it saved, for a small and a large class."""

import base64
import io
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from tools.lab import Lab, running_lab
from tools.sources import ROOT

TOML = ROOT / "exercises" / "assignments" / "interpreting-a-pca.toml"
ANSWER = "A bird with a high $t_1 = z \\cdot v_{{{0}}}$ is **large**, with a shallow bill. " * 8 + "![](attachment:p)"


def _picture(seed: int) -> str:
    """About 100 kB, and different for each student, so that no cache helps."""
    pixels = np.random.default_rng(seed).integers(0, 256, (60, 90, 3), dtype=np.uint8)
    Image.fromarray(pixels).resize((900, 600)).save(data := io.BytesIO(), "JPEG")
    return base64.b64encode(data.getvalue()).decode()


def _class(folder: Path, count: int) -> None:
    (folder / "in").mkdir(parents=True)
    command = [sys.executable, "-m", "pcatutor"]
    subprocess.run([*command, "assign", TOML, "--out", folder], check=True, capture_output=True)
    notebook = json.loads((folder / f"{TOML.stem}.ipynb").read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for number in range(count):
        cells["student"]["source"] = f"%student s{number}"
        cells["q3-answer"] |= {"source": ANSWER.format(number), "attachments": {"p": {"image/jpeg": _picture(number)}}}
        (folder / "in" / f"{number}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    subprocess.run([*command, "grade", TOML, folder / "in", "--out", folder / "out"], check=True, capture_output=True)


def _times(lab: Lab, count: int) -> tuple[float, float, float]:
    _class(lab.course / str(count), count)
    with lab.open(f"{count}/out/mark.ipynb") as notebook:
        start, view = time.perf_counter(), notebook.run_all().page.locator(".pt-desk-view")
        view.get_by_text("Answer 1 of").wait_for()
        opening = time.perf_counter() - start
        notebook.page.evaluate(Path(__file__).with_name("paint.js").read_text(encoding="utf-8"))
        tick, move = (view.evaluate("(view, key) => paint.keyLatency(view, key, 21)", k) for k in ("1", "ArrowRight"))
    return opening, tick, move


def rows() -> Iterator[tuple[str, str, str, str]]:
    with running_lab() as lab:
        small, large = _times(lab, 30), _times(lab, 300)
    for what, few, many in zip(("Opening", "A tick, saved", "The next answer"), small, large, strict=True):
        time_taken, target = (f"{many:.1f} s", "3 s") if what == "Opening" else (f"{many:.0f} ms", "50 ms")
        yield f"{what}, 300 answers", "30 answers", f"{many / few:.1f}× as long ({time_taken})", target
