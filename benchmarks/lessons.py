"""Run All on each lesson in real JupyterLab, and the commands that a learner types."""

import subprocess
import sys
import time
from collections.abc import Iterator

from pcatutor import catalog
from tools.lab import running_lab


def rows() -> Iterator[tuple[str, str, str, str]]:
    start = time.perf_counter()
    with running_lab() as lab:
        yield "`pcatutor start` until it serves, and Chromium's launch", "", f"{time.perf_counter() - start:.1f} s", ""
        for name in (lesson.name for lesson in catalog.lessons()):
            with lab.open(f"notebooks/{name}.ipynb") as notebook:
                notebook.page.wait_for_timeout(2000)  # lets the page finish typesetting, as a reader would
                start = time.perf_counter()
                notebook.run_all().cards("figure").last.locator(".pt-picture svg").first.wait_for(state="attached")
                yield f"Run All, `{name}`, in a new kernel", "", f"{time.perf_counter() - start:.1f} s", "5 s"
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "pcatutor", "progress"], check=True, capture_output=True)
    yield "`pcatutor progress`", "", f"{time.perf_counter() - start:.1f} s", ""
