"""The text of an answer cell, read and marked. The notebook and the grader both come through here."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcatutor.marking import Problem, Result, Step, Verdict
from pcatutor.marking.arithmetic import quoted

LONGEST_LINE = 5_000
_NAMED = re.compile(r"(\w{1,60})\s*[=:](.*)")


@dataclass(frozen=True)
class Entry:
    """One line that is not blank. `step` is empty if the line names none."""

    step: str
    text: str
    in_markdown: bool = False


@dataclass(frozen=True)
class Marked:
    """One question. `faults` are what keeps the text from being taken at its word."""

    problem: Problem
    typed: Mapping[str, str]
    result: Result
    faults: tuple[str, ...] = ()


def _runs_on(text: str) -> bool:
    return not text or text.endswith((",", ";")) or sum(map(text.count, "([")) > sum(map(text.count, ")]"))


def read_entries(lines: Iterable[str], in_markdown: bool = False) -> list[Entry]:
    """Read `step = answer` lines. An unfinished answer, such as a matrix, may go on in the next line."""
    entries: list[Entry] = []
    for line in lines:
        line = " ".join(line[:LONGEST_LINE].split()) + "…" * (len(line) > LONGEST_LINE)
        if not line or line.startswith("#"):
            continue
        named = _NAMED.fullmatch(line)
        # After a bare "=" a comment stays, because it may be the answer.
        text = re.sub(r"(?<=.) ?#.*", "", named[2].strip() if named else line).strip()
        if not named and entries and _runs_on(entries[-1].text) and len(entries[-1].text) < LONGEST_LINE:
            entries[-1] = replace(entries[-1], text=f"{entries[-1].text} {text}".strip())
        else:
            entries.append(Entry(named[1] if named else "", text, in_markdown))
    return [entry for entry in entries if entry.text]


def _agree(problem: Problem, step: Step, a: str, b: str) -> bool:
    if a == b:
        return True
    x, y = (step.form.read(text, problem.values[step.name]) for text in (a, b))
    if isinstance(x, Verdict) or isinstance(y, Verdict):
        return False
    return bool(x == y if isinstance(x, str) else np.allclose(x, y, rtol=0, atol=1e-9))


def mark(problem: Problem, entries: Sequence[Entry], settled: Mapping[str, str] | None = None) -> Marked:
    """Mark the last answer to each step. Those in `settled`, from the instructor, replace the student's."""
    steps, settled = {step.name: step for step in problem.asked}, settled or {}
    names = {name.lower(): name for name in steps} | {name: name for name in steps}
    typed: dict[str, str] = {}
    faults = []
    for entry in sorted(entries, key=lambda entry: entry.in_markdown):
        name = names.get(entry.step) or names.get(entry.step.lower())
        if name is None:
            what = f"{quoted(entry.step)} is not a step" if entry.step else f"{quoted(entry.text)} names no step"
            faults.append(f"{what}. The steps are {', '.join(steps)}.")
        elif name not in settled:
            if name in typed and not _agree(problem, steps[name], typed[name], entry.text):
                faults.append(f"{name} has two different answers, {quoted(typed[name])} and {quoted(entry.text)}.")
            elif name not in typed and entry.in_markdown:
                faults.append(f"the answer to {name} is in a Markdown cell.")
            if name not in typed or not entry.in_markdown:
                typed[name] = entry.text
    typed |= settled
    return Marked(problem, typed, problem.check(**typed), tuple(dict.fromkeys(faults))[:10])
