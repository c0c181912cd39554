"""Students' code, run by nbgrader in a kernel of its own. Only `grade --run-code` comes here."""

import logging
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbgrader.preprocessors import Execute

from pcatutor.assignments.describe.assignment import Assignment, Question
from pcatutor.assignments.mark.code import Run, finding, trouble

CELL_SECONDS, NOTEBOOK_SECONDS = 20, 90
_SHELL = re.compile(r"(?m)^([ \t]*)(!(?!=)|%?pip |%(conda|mamba|uv) ).*")  # an honest student's, meant for Colab
_EXPECTED = re.compile("raised (Assertion|NotImplemented)Error")  # from trying out wrong or unwritten code
_SET_UP = """\
import os, sys
import numpy as np
sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # an endless loop may print
from pcatutor.assignments.mark.code import problem_checker as _problem_checker
_pcatutor_check = _problem_checker({own!r}, globals())
"""


class _OwnKernel(AsyncKernelManager):
    """This Python, whatever kernels are installed, and kept off the instructor's terminal."""

    def _kernel_spec_manager_default(self) -> KernelSpecManager:
        return KernelSpecManager(kernel_dirs=[])

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        await super().start_kernel(**options, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _error(cell: Any) -> str:
    for output in cell.outputs:
        if output.get("ename") in ("CellTimeoutError", "KeyboardInterrupt"):
            return f"did not finish in {CELL_SECONDS} seconds"
        if output.get("ename"):
            return f"raised {output.ename}: {output.evalue}"[:300]
    return ""


def _outcome(question: Question, test: Any, cells: Sequence[Any], stopped: str) -> dict[str, Any]:
    (step,) = question.problem.asked
    said = next(
        (out["data"]["application/json"] for out in test.outputs if "application/json" in out.get("data", ())), None
    )
    if found := finding(question, said):
        # A cell that broke off here, and perhaps not for the student, may hold the code that they meant.
        broke = next((error for cell in cells if (error := _error(cell)) and not _EXPECTED.match(error)), "")
        if broke and found["status"] in ("wrong", "blank"):
            return trouble(f"{found['finding']} But a cell {broke}".strip())
        return found
    if error := _error(test) or (stopped if said is None else ""):
        return trouble(f"The code {error}.")
    errors = [error for cell in cells if step.name in cell.source and (error := _error(cell))]
    return trouble(f"The cell of {step.name} {errors[0]}." if errors else f"No function {step.name} is defined.")


def _run(assignment: Assignment, code: Sequence[str]) -> Run:
    own = assignment.problems_file and str(assignment.problems_file.resolve())
    cells = [nbformat.v4.new_code_cell(_SHELL.sub(r"\1pass", text)) for text in code]
    tests = [nbformat.v4.new_code_cell(f"_pcatutor_check({q.problem.id!r})") for q in assignment.code_questions]
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(_SET_UP.format(own=own)), *cells, *tests]
    end, stopped = time.monotonic() + NOTEBOOK_SECONDS, ""

    def keep_to_time(**_: object) -> None:
        if time.monotonic() > end:
            raise TimeoutError

    executor = Execute(
        kernel_name="python3",
        kernel_manager_class=_OwnKernel,
        timeout=CELL_SECONDS,
        shutdown_kernel="immediate",
        on_cell_start=keep_to_time,
        log=logging.Logger(__name__, logging.CRITICAL),
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            executor.preprocess(notebook, {"metadata": {"path": folder}})
        except TimeoutError:  # ours, or nbgrader's for a cell that would not be interrupted
            stopped = f"did not finish in {NOTEBOOK_SECONDS if time.monotonic() > end else CELL_SECONDS} seconds"
        except Exception as error:  # whatever one notebook does, the others are still marked
            stopped = f"stopped its kernel ({type(error).__name__})"
    pairs = zip(assignment.code_questions, tests, strict=True)
    return {question.name: _outcome(question, test, cells, stopped) for question, test in pairs}


def run_all(assignment: Assignment, notebooks: Sequence[Sequence[str]]) -> Iterator[Run]:
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        yield from pool.map(partial(_run, assignment), notebooks)
