"""One question's answer lines, marked. The notebook and the grader both come through here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pcatutor.assignments.answer_cells import Entry
from pcatutor.marking import Problem, Result
from pcatutor.marking.typed import quoted


@dataclass(frozen=True)
class Marked:
    problem: Problem
    typed: Mapping[str, str]  # the student's text for each step
    result: Result
    faults: tuple[str, ...] = ()  # what keeps that text from being taken at its word
    corrected: Mapping[str, str] = field(default_factory=dict)  # the instructor's text, marked in its place


def _mean_the_same(problem: Problem, step: str, *texts: str) -> bool:
    return len({problem.check(**{step: text}).steps[step].reading or text for text in set(texts)}) == 1


def mark(problem: Problem, entries: Sequence[Entry], corrected: Mapping[str, str] | None = None) -> Marked:
    """Mark the last answer to each step. One in a Markdown cell counts only if there is no other."""
    steps, corrected = [step.name for step in problem.asked], corrected or {}
    names = {name.lower(): name for name in steps} | {name: name for name in steps}
    typed: dict[str, str] = {}
    faults: list[tuple[str, str]] = []
    for entry in sorted(entries, key=lambda entry: entry.in_markdown):
        name = names.get(entry.step) or names.get(entry.step.lower())
        if name is None:
            what = f"{quoted(entry.step)} is not a step" if entry.step else f"{quoted(entry.text)} names no step"
            faults.append(("", f"{what}. The steps are {', '.join(steps)}."))
            continue
        if name not in typed and entry.in_markdown:
            faults.append((name, f"the answer to {name} is in a Markdown cell."))
        elif typed.get(name, entry.text) != entry.text and not _mean_the_same(problem, name, typed[name], entry.text):
            faults.append((name, f"{name} has two different answers, {quoted(typed[name])} and {quoted(entry.text)}."))
        if name not in typed or not entry.in_markdown:
            typed[name] = entry.text
    answers = {**typed, **corrected}
    # Once the instructor has filled the last gap, a line that fits no step has been dealt with.
    settled = {*corrected, ""} if corrected and len(answers) == len(steps) else set(corrected)
    standing = tuple(dict.fromkeys(text for name, text in faults if name not in settled))[:10]
    return Marked(problem, typed, problem.check(**answers), standing, corrected)
