"""Real JupyterLab in Chromium, started by `pcatutor start`, for tests, benchmarks and screenshots."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from packaging.version import Version
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from pcatutor.files import write_whole

START = (sys.executable, "-m", "pcatutor", "start")
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP = {"width": 1366, "height": 768}
TABLET = {"width": 768, "height": 1024}
PATIENCE = 60_000  # ms
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
IS_LIVE = f"""() => {{
    const cells = {NOTEBOOK}?.content?.widgets?.filter(({{ model }}) => model.type === "code"
        && /^pt\\.(figures|exercise|progress|review|explore)\\b/m.test(model.sharedModel.getSource()));
    return cells?.length && cells.every((cell) => cell.outputArea.node.querySelector(".pt-card"));
}}"""
OURS = re.compile(r"pcatutor|blob:|model not found")  # anywidget loads our scripts from blob: addresses
expect.set_options(timeout=30_000)


@dataclass
class Notebook:
    """One open notebook."""

    page: Page
    code_run: list[str]  # what the page has asked any kernel to run

    def command(self, name: str, **arguments: object) -> None:
        run = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(run, [name, arguments])

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'")

    def run_all(self) -> "Notebook":
        self.wait_for_kernel()
        self.command("notebook:run-all-cells")
        return self

    def wait_until_live(self) -> "Notebook":
        """Until every cell of a course notebook that has a widget shows it."""
        self.page.wait_for_function(IS_LIVE)
        self.wait_for_kernel()
        return self

    def restart_kernel(self) -> None:
        self.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")

    def set_theme(self, theme: str) -> None:
        self.command("apputils:change-theme", theme=f"JupyterLab {theme.title()}")
        self.page.wait_for_selector(f'body[data-jp-theme-name="JupyterLab {theme.title()}"]', state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def cards(self, kind: str = "card") -> Locator:
        """The course's widgets: every "card", or each "figure" or "exercise"."""
        return self.page.locator(f".pt-{kind}")

    def center(self, element: Locator) -> dict[str, float]:
        """Scroll to an element, wait for the page to settle, and give its box."""
        box = None
        for _ in range(20):
            element.evaluate("element => element.scrollIntoView({block: 'center'})")
            self.page.wait_for_timeout(150)
            if box == (box := element.bounding_box()) and box:
                break
        return box

    def drag(self, figure: Locator, right: float, down: float) -> None:
        """Drag a figure's first handle or, if it has none, from the middle of its first draggable panel."""
        self.center(figure)
        handles = figure.locator(".handle")
        box = (handles if handles.count() else figure.locator(".draggable")).first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=8)
        self.page.mouse.up()


@dataclass
class Lab:
    browser: Browser
    url: str
    token: str
    course: Path
    pid: int

    @contextmanager
    def visit(
        self, address: str, viewport: dict[str, int] = LAPTOP, script: str = "", **options: Any
    ) -> Iterator[Notebook]:
        """The notebook that an address leads to. Any error of ours in the console is raised at the end."""
        with self.browser.new_context(viewport=viewport, **options) as context:
            notebook, errors = Notebook(page := context.new_page(), []), []
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", lambda error: errors.append(str(error.stack)))
            page.on("console", lambda line: line.type == "error" and errors.append(f"{line.text} {line.location}"))
            page.on("websocket", lambda socket: socket.on("framesent", partial(_note_code, notebook.code_run)))
            page.add_init_script(script or ";")
            page.goto(f"{address}?token={self.token}")
            page.wait_for_selector(".jp-Notebook .jp-Cell:visible")
            page.wait_for_selector("#jupyterlab-splash", state="detached")
            notebook.wait_for_kernel()
            yield notebook
            if ours := list(filter(OURS.search, errors)):
                raise RuntimeError("\n".join(ours))
            page.evaluate("async () => { await window.jupyterapp.serviceManager.sessions.shutdownAll() }")

    def open(
        self, path: str, viewport: dict[str, int] = LAPTOP, url: str = "", **options: Any
    ) -> AbstractContextManager[Notebook]:
        """A notebook of the course, with a workspace and a kernel of its own."""
        return self.visit(f"{url or self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{path}", viewport, **options)


def _note_code(code_run: list[str], frame: str | bytes) -> None:
    text = frame if isinstance(frame, str) else frame.decode(errors="replace")
    if '"execute_request"' in text:
        code_run += map(json.loads, re.findall(r'"code":("(?:[^"\\]|\\.)*")', text))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


def _configure(home: Path) -> None:
    settings = {app: {"expose_app_in_browser": True} for app in ("LabApp", "JupyterNotebookApp")}
    (home / "jupyter_config.json").write_text(json.dumps(settings), encoding="utf-8")
    if Version(version("jupyterlab")) < Version("4.5"):  # these take off-screen cells out of the page
        tracker = home / "lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
        write_whole(tracker, b'{"windowingMode": "none"}')


@contextmanager
def serving(browser: Browser, home: Path, program: Sequence[str] = START, **environment: str) -> Iterator[Lab]:
    """A server whose settings, course folder and progress are all in `home`."""
    _configure(home)
    port, token, log = free_port(), secrets.token_hex(16), home / "log.txt"
    env = {name: value for name, value in os.environ.items() if name != "PCATUTOR_PROGRESS"} | environment
    env |= {"JUPYTER_TOKEN": token, "JUPYTER_CONFIG_DIR": str(home), "JUPYTER_DATA_DIR": str(home / "data")}
    with log.open("wb") as output:
        command = [*program, "--no-browser", "--port", str(port)]
        server = subprocess.Popen(command, cwd=home, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while b"is running at" not in log.read_bytes():
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"Jupyter did not start:\n{log.read_text(encoding='utf-8')}")
            time.sleep(0.1)
        yield Lab(browser, f"http://127.0.0.1:{port}", token, home / "pca-course", server.pid)
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def running_lab() -> Iterator[Lab]:
    """A fresh course folder, served with settings and progress that are all thrown away."""
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with scratch as home, chromium() as browser, serving(browser, Path(home)) as lab:
        yield lab
