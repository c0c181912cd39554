"""A check and a new variant for every exercise, through `problem` and through the form, in a real kernel."""

import json
import time
from collections.abc import Callable, Iterator
from itertools import count
from statistics import median

import numpy as np
from jupyter_client.manager import run_kernel

import pcatutor as pt
from pcatutor.practice.events import Event
from pcatutor.practice.store import Store, current_store
from tools.sources import ROOT


def milliseconds(action: Callable[[], object], prepare: Callable[[], object] = tuple, repeats: int = 15) -> float:
    times = []
    for _ in range(repeats):
        prepare()
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * median(times)


def wrong_answers(problem, turn: int) -> dict:
    """Wrong for no known reason, which is the slowest case, and different on each turn so that it is saved."""
    if problem.kind == "code":
        return {name: lambda *arguments, f=model: f(*arguments) * 2 for name, model in problem.answer.items()}
    return {
        step.name: "abc"[turn % 3] if step.kind.options else problem.values[step.name] + 7.77 + turn
        for step in problem.asked
    }


def time_problem(id: str) -> dict[str, float]:
    problem, turns = pt.problem(id), count()
    wrong = wrong_answers(problem, 0)
    if problem.kind == "code":
        (function,) = wrong.values()
        opening = milliseconds(lambda: pt.exercise(id, function), repeats=3)
        return {"`problem.check`": milliseconds(lambda: problem.check(**wrong)), "Opening a form": opening}
    form = pt.exercise(id)

    def type_in() -> None:
        for name, value in wrong_answers(problem, next(turns)).items():
            for box, entry in zip(form.fields[name].boxes, np.ravel(value), strict=True):
                box.value = entry.item() if isinstance(entry, str) else f"{entry:.2f}"

    times = {
        "`problem.check`": milliseconds(lambda: problem.check(**wrong)),
        "Check in the form, saved and sent": milliseconds(form.check, type_in),
        "Opening a form": milliseconds(lambda: pt.exercise(id), repeats=3),
    }
    if problem.draw:
        times["`problem(id, seed)` with its question"] = milliseconds(lambda: pt.problem(id, next(turns)).question)
        times["New numbers in the form"] = milliseconds(form.new_numbers)
    return times


def measure() -> Iterator[tuple[str, str, str, str]]:
    timings = {id: time_problem(id) for id in pt.problem_ids()}
    for what in dict.fromkeys(what for times in timings.values() for what in times):
        each = {id: times[what] for id, times in timings.items() if what in times}
        worst = max(each, key=each.get)
        measured = f"median {median(each.values()):.2f} ms, slowest {each[worst]:.2f} ms (`{worst}`)"
        target = "2 ms" if "heck" in what else "" if "Opening" in what else "10 ms"
        yield f"{what}, {len(each)} exercises", "", measured, target
    store, ids = current_store(), pt.problem_ids()
    store.add(*(Event("check", ids[n % len(ids)], wrong=True, mistakes=["not-centered"]) for n in range(10_000)))
    reading = milliseconds(lambda: Store(store.folder).events(), repeats=3)
    yield "Reading 10,000 saved checks, once for each kernel", "", f"{reading:.0f} ms", ""
    for name in ("progress", "review"):
        yield f"`{name}()` after 10,000 checks", "", f"{milliseconds(getattr(pt, name), repeats=3):.0f} ms", ""


def rows() -> Iterator[tuple[str, str, str, str]]:
    code = "import json, benchmarks.checking as checking; print(json.dumps(list(checking.measure())))"
    messages = []
    with run_kernel(cwd=ROOT) as kernel:
        reply = kernel.execute_interactive(code, output_hook=messages.append, timeout=600)
    if reply["content"]["status"] != "ok":
        raise RuntimeError("\n".join(reply["content"]["traceback"]))
    yield from json.loads("".join(m["content"]["text"] for m in messages if m["content"].get("name") == "stdout"))
