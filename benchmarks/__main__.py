"""Print each ratio beside its peer, as Markdown: `python -m benchmarks [NAME ...]`."""

import os
import sys
import sysconfig
import tempfile
from importlib import import_module

NAMES = ("fitting", "checking", "figures", "lessons", "reading", "exploring", "grading", "marking")

with tempfile.TemporaryDirectory() as scratch:
    os.environ["PCATUTOR_PROGRESS"] = scratch
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # nbgrader needs alembic
    for name in sys.argv[1:] or NAMES:
        print(f"\n### {name.capitalize()}\n\n| What | Beside | Measured | Target |\n|---|---|---|---|")
        for row in import_module(f"benchmarks.{name}").rows():
            print(f"| {' | '.join(row)} |", flush=True)
