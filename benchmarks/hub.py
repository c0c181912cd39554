"""Twenty learners at once on a real JupyterHub, on loopback. See docs/hosting.md for what to install first.

Each one gets the committed course through nbgitpuller, runs three lessons and then answers a problem again and again.
"""

import json
import os
import random
import secrets
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import nbformat
import psutil
import requests
import websocket

from tools.lab import chromium, free_port
from tools.sources import ROOT

LEARNERS, CHECKS = int(os.environ.get("LEARNERS", 20)), 30
LESSONS = ("03-variance-and-residuals", "07-destandardization", "11-images-and-denoising")
SERVER_OPTIONS = [
    "--allow-root",
    "--KernelManager.transport=ipc",  # kernels that start together on one machine can pick the same TCP port
    "--ServerApp.websocket_ping_interval=0",  # a waiting learner here, unlike a browser, answers no pings
]
PULL = {"repo": ROOT.as_uri(), "branch": "main", "targetpath": "course"}


def wait_for(condition, seconds: float = 300) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.3)


@contextmanager
def running_hub(home: Path, token: str) -> Iterator[tuple[str, psutil.Process]]:
    url = f"http://127.0.0.1:{free_port()}"
    config = {
        "JupyterHub": {
            "bind_url": url,
            "hub_bind_url": f"http://127.0.0.1:{free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
            "services": [{"name": "class", "api_token": token}],
            "load_roles": [
                {"name": "class", "services": ["class"], "scopes": ["admin:users", "admin:servers", "access:servers"]}
            ],
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{free_port()}"},
        "DummyAuthenticator": {"password": token, "allow_all": True},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{home}/{{username}}"},
        "Spawner": {"args": SERVER_OPTIONS, "http_timeout": 300, "environment": {"OPENBLAS_NUM_THREADS": "1"}},
    }
    (home / "hub.json").write_text(json.dumps(config), encoding="utf-8")
    with (home / "log.txt").open("wb") as log:
        hub = subprocess.Popen([sys.executable, "-m", "jupyterhub", "-f", "hub.json"], cwd=home, stdout=log, stderr=log)
    try:
        wait_for(lambda: b"JupyterHub is now running" in (home / "log.txt").read_bytes(), 60)
        yield url, psutil.Process(hub.pid)
    finally:
        hub.terminate()
        hub.wait(120)


class Kernel:
    """A notebook's kernel, spoken to as the browser speaks to it."""

    def __init__(self, web: requests.Session, server: str) -> None:
        id = web.post(f"{server}/api/kernels", json={"path": "course/notebooks"}).json()["id"]
        address = f"ws{server.removeprefix('http')}/api/kernels/{id}/channels"
        self.socket = websocket.create_connection(address, 120, header={"Authorization": web.headers["Authorization"]})

    def send(self, kind: str, content: dict) -> list[dict]:
        """Everything that the kernel says in reply, until it is idle again."""
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "", "username": "", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content, "channel": "shell"}
        self.socket.send(json.dumps(message))
        replies = []
        while not replies or replies[-1]["content"].get("execution_state") != "idle":
            reply = json.loads(self.socket.recv())
            if reply["msg_type"] == "error":
                raise RuntimeError(reply["content"])
            if reply["parent_header"].get("msg_id") == header["msg_id"]:
                replies.append(reply)
        return replies

    def run(self, code: str) -> list[dict]:
        return self.send("execute_request", {"code": code, "silent": False})


def learn(url: str, token: str, name: str, home: Path, together: threading.Barrier) -> list[float]:
    """One learner's visit; gives the time from Enter to the verdict for each check."""
    web, server = requests.Session(), f"{url}/user/{name}"
    web.headers["Authorization"], web.trust_env = f"token {token}", False
    web.post(f"{url}/hub/api/users/{name}").raise_for_status()
    web.post(f"{url}/hub/api/users/{name}/server").raise_for_status()
    wait_for(lambda: web.get(f"{url}/hub/api/users/{name}").json()["servers"][""]["ready"])
    assert '"finished"' in web.get(f"{server}/git-pull/api", params=PULL).text
    for lesson in LESSONS:
        kernel = Kernel(web, server)
        cells = nbformat.read(home / name / "course" / "notebooks" / f"{lesson}.ipynb", 4).cells
        for cell in cells:
            if cell.cell_type == "code":
                kernel.run(cell.source)
    opened = kernel.run("form = pt.exercise('practice-3'); print(form.fields['score'].boxes[0].model_id)")
    box = next(reply["content"]["text"].strip() for reply in opened if reply["msg_type"] == "stream")
    together.wait(180)
    times, pauses = [], random.Random(name)
    for number in range(CHECKS):
        time.sleep(pauses.uniform(0, 2))
        start = time.perf_counter()
        kernel.send("comm_msg", {"comm_id": box, "data": {"method": "update", "state": {"value": str(number + 2)}}})
        replies = kernel.send(
            "comm_msg", {"comm_id": box, "data": {"method": "custom", "content": {"event": "submit"}}}
        )
        times.append(time.perf_counter() - start)
        assert "Not yet" in str(replies)
    saved = (home / name / "course" / "my-progress").glob("*.jsonl")
    assert sum(path.read_bytes().count(b"\n") for path in saved) == CHECKS
    return times


def follow_the_link(url: str, password: str) -> None:
    """In a browser, an nbgitpuller link leads a new learner to lesson 0, which comes to life by itself."""
    link = requests.Request("GET", f"{url}/hub/user-redirect/git-pull", params=PULL).prepare().url
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{link}&targetPath=course&urlpath=lab/tree/course/notebooks/00-start-here.ipynb")
        page.get_by_label("Username").fill("visitor")
        page.get_by_label("Password").fill(password)
        page.keyboard.press("Enter")
        page.locator(".pt-picture svg").first.wait_for(state="attached")


def megabytes(process: psutil.Process, measure: str) -> float:
    return sum(getattr(p.memory_full_info(), measure) for p in (process, *process.children(recursive=True))) / 1e6


def rows() -> Iterator[tuple[str, str, str, str]]:
    token, together = secrets.token_hex(16), threading.Barrier(LEARNERS)
    with tempfile.TemporaryDirectory() as scratch, running_hub(Path(scratch), token) as (url, hub):
        start = time.monotonic()
        with ThreadPoolExecutor(LEARNERS) as pool:
            visits = pool.map(lambda n: learn(url, token, f"learner{n}", Path(scratch), together), range(LEARNERS))
            times = [1000 * seconds for visit in visits for seconds in visit]
        yield f"{LEARNERS} learners arrive, run three lessons and answer", "", f"{time.monotonic() - start:.0f} s", ""
        spread = f"median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"
        yield f"A check, with {LEARNERS} learners each checking once a second", "", spread, ""
        servers = [child for child in hub.children() if "jupyterhub-singleuser" in " ".join(child.cmdline())]
        for measure, words in (("rss", "resident"), ("pss", "with shared pages divided")):
            sizes = [megabytes(server, measure) for server in servers]
            measured = f"median {median(sizes):.0f} MB, most {max(sizes):.0f} MB"
            yield f"One learner's server and three kernels, {words}", "Binder's 2,000 MB", measured, ""
        kernels = [megabytes(kernel, "rss") for server in servers for kernel in server.children()]
        yield "One kernel, resident", "", f"median {median(kernels):.0f} MB, most {max(kernels):.0f} MB", ""
        cpu = median(sum(sum(p.cpu_times()[:2]) for p in (server, *server.children())) for server in servers)
        yield "One learner's whole visit", "", f"{cpu:.0f} s of processor time", ""
        follow_the_link(url, token)
        yield "An nbgitpuller link, in Chromium", "", "opens a working lesson 0", ""
