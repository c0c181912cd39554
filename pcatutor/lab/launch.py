"""JupyterLab, opened where the learner left off, with this Python as its kernel."""

import json
import os
import tempfile
from pathlib import Path

from ipykernel.kernelspec import write_kernel_spec
from jupyterlab.labapp import LabApp

from pcatutor.lab.workspace import last_place

_NO_NEWS = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}


def open_lab(folder: Path, browser: bool, port: int | None) -> None:
    """Serve `folder` until stopped. Jupyter's token stays on."""
    arguments = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{last_place(folder)}",
        "--LabApp.extension_manager=readonly",  # the default one goes to the network
    ]
    arguments += [] if browser else ["--no-browser"]
    arguments += [f"--port={port}"] if port else []
    arguments += ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []  # as in a container
    with tempfile.TemporaryDirectory() as data:
        write_kernel_spec(Path(data, "kernels", "python3"))
        Path(data, "labconfig").mkdir()
        Path(data, "labconfig", "page_config.json").write_text(json.dumps(_NO_NEWS), encoding="utf-8")
        # First on Jupyter's paths, so that this kernel wins over any other "python3" that the user has.
        for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
            os.environ[variable] = os.pathsep.join(filter(None, [data, os.environ.get(variable)]))
        LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]
