"""Real JupyterLab in Chromium, started by `pcatutor start`, for tests, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from packaging.version import Version
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP = {"width": 1366, "height": 768}
PATIENCE = 60_000  # ms
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
expect.set_options(timeout=30_000)


@dataclass
class Notebook:
    """One open notebook."""

    page: Page

    def command(self, name: str, **arguments: object) -> None:
        run = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(run, [name, arguments])

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'")

    def run_all(self) -> "Notebook":
        self.wait_for_kernel()
        self.command("notebook:run-all-cells")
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

    @contextmanager
    def open(self, path: str, viewport: dict[str, int] = LAPTOP, url: str = "") -> Iterator[Notebook]:
        """A notebook of the course, with a kernel of its own."""
        with self.browser.new_context(viewport=viewport) as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE)
            page.goto(f"{url or self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{path}?token={self.token}")
            page.wait_for_selector(".jp-Notebook .jp-Cell")
            page.wait_for_selector("#jupyterlab-splash", state="detached")
            notebook = Notebook(page)
            notebook.wait_for_kernel()
            yield notebook
            page.evaluate("async () => { await window.jupyterapp.serviceManager.sessions.shutdownAll() }")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


@contextmanager
def running_lab(python: str = sys.executable) -> Iterator[Lab]:
    """A fresh course folder, served with settings and progress that are all thrown away."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, port, token = Path(scratch), free_port(), secrets.token_hex(16)
        settings = {"LabApp": {"expose_app_in_browser": True}}
        (home / "jupyter_lab_config.json").write_text(json.dumps(settings), encoding="utf-8")
        if Version(version("jupyterlab")) < Version("4.5"):  # these take off-screen cells out of the page
            tracker = home / "lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
            tracker.parent.mkdir(parents=True)
            tracker.write_text('{"windowingMode": "none"}', encoding="utf-8")
        env = {name: value for name, value in os.environ.items() if name != "PCATUTOR_PROGRESS"}
        env |= {"JUPYTER_TOKEN": token, "JUPYTER_CONFIG_DIR": scratch, "JUPYTER_DATA_DIR": str(home / "data")}
        command = [python, "-m", "pcatutor", "start", "--no-browser", "--port", str(port)]
        log = home / "log.txt"
        with log.open("wb") as output:
            server = subprocess.Popen(command, cwd=home, env=env, stdout=output, stderr=output)
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while b"is running at" not in log.read_bytes():
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")
                time.sleep(0.1)
            with chromium() as browser:
                yield Lab(browser, f"http://127.0.0.1:{port}", token, home / "pca-course")
        finally:
            server.terminate()
            server.wait(30)
