"""Opening each lesson in real JupyterLab, reading ten in turn, and the commands that a learner types."""

import subprocess
import sys
import time
from collections.abc import Iterator

import psutil

from pcatutor import catalog
from tools.lab import IS_LIVE, NOTEBOOK, Lab, running_lab

# The page times itself, from the kernel's first answer until the first widget, and until the last.
TIMER = f"""(function look() {{
    const kernel = window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel;
    if (["idle", "busy"].includes(kernel?.status)) window.ready ??= performance.now();
    if (document.querySelector(".pt-card")) window.first ??= performance.now();
    if (kernel && ({IS_LIVE})()) window.seconds = [first, performance.now()].map((time) => (time - ready) / 1000);
    else requestAnimationFrame(look);
}})()"""


def _megabytes(lab: Lab) -> float:
    server = psutil.Process(lab.pid)
    return sum(process.memory_info().rss for process in [server, *server.children(recursive=True)]) / 1e6


def rows() -> Iterator[tuple[str, str, str, str]]:
    start, paths = time.perf_counter(), [f"notebooks/{lesson.name}.ipynb" for lesson in catalog.lessons()]
    with running_lab() as lab:
        yield "`pcatutor start` until it serves, and Chromium's launch", "", f"{time.perf_counter() - start:.1f} s", ""
        for path in paths:
            with lab.open(path, script=TIMER) as notebook:
                first, last = notebook.page.wait_for_function("window.seconds").json_value()
                yield f"`{path}`, from kernel ready", "", f"first widget {first:.1f} s, all {last:.1f} s", "3 s"
        with lab.open(paths[0]) as notebook:
            sizes = []
            for path in paths[:10]:
                notebook.command("docmanager:open", path=path)
                notebook.page.wait_for_function(f"{NOTEBOOK}.context.path === '{path}'")
                notebook.wait_until_live()
                sizes.append(_megabytes(lab))
            yield "Server and kernels, with ten lessons read in turn", "", f"at most {max(sizes):.0f} MB", "700 MB"
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "pcatutor", "progress"], check=True, capture_output=True)
    yield "`pcatutor progress`", "", f"{time.perf_counter() - start:.1f} s", ""
