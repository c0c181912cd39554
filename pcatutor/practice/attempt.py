"""The rules of a form: checking, hints, the solution, other numbers, and what is saved. It needs no widgets."""

import inspect
import re
import secrets
from collections.abc import Callable, Mapping
from typing import Any

from pcatutor.marking import Problem, Result, Step, Verdict
from pcatutor.marking.typed import LONGEST
from pcatutor.practice.events import Event, slips_once
from pcatutor.practice.store import Store

Texts = Mapping[str, list[str]]  # what is in each step's boxes
_LONGEST_SAVED = 20 * LONGEST


class Attempt:
    """One learner's work on one problem. `function` is the answer to a code problem, if it was written elsewhere."""

    texts: Texts  # as they stand, checked or not

    def __init__(self, first: Problem, store: Store, function: Callable[..., Any] | None = None) -> None:
        self.first, self.store, self.function = first, store, function
        self.history = [event for event in store.events() if event.problem == first.id]
        store.opened[first.id] = first
        seeds = self._seeds_opened
        self._open(first.variant(seeds[-1]) if seeds and seeds[-1] != first.seed else first)

    @property
    def _seeds_opened(self) -> list[str | None]:
        # An "open" event names, as its step, the seed that its form began with.
        return [e.seed for e in self.history if e.action == "open" and e.step == (self.first.seed or "")]

    @property
    def new_seeds(self) -> list[str | None]:
        """Those that have been dealt, latest last, whichever numbers are open now."""
        return [seed for seed in self._seeds_opened if seed != self.first.seed]

    @property
    def last_checked(self) -> Texts:
        checks = self._events("check")
        return checks[-1].answers if checks else {}

    @property
    def earlier_code(self) -> str:
        """The function as it was last checked, if its cell holds the stub again."""
        if self.function is None or self.result is None or self.result.correct or self.result.wrong:
            return ""
        return "".join(text for texts in self.last_checked.values() for text in texts)

    @property
    def solved(self) -> bool:
        return self.result is not None and self.result.correct and not any(map(self.is_edited, self.result.steps))

    def is_edited(self, step: str) -> bool:
        """Whether a step's text has changed since its verdict."""
        return self.result is not None and self.texts.get(step, []) != self._judged.get(step, [])

    @property
    def wrong_tries(self) -> int:
        return sum(event.wrong for event in slips_once(self._events("check"), {self.first.id: self.first}))

    @property
    def solution_seen(self) -> bool:
        return bool(self._events("solution"))

    def hints_seen(self, step: Step) -> list[str]:
        count = sum(event.step == step.name for event in self._events("hint"))
        return self.problem.hints(step)[:count] if count else []

    @property
    def next_hint_for(self) -> Step | None:
        """The first step that is not right yet and has a hint left."""
        for step in self.problem.asked:
            is_right = self.result is not None and self.result.steps[step.name].status == "correct"
            if not is_right and len(self.hints_seen(step)) < len(step.hints):
                return step
        return None

    def edit(self, texts: Texts) -> None:
        if texts != self.texts:
            self.texts = texts
            self.store.keep_draft(Event("draft", self.problem.id, self.problem.seed, answers=_shortened(texts)))

    def check(self, texts: Texts) -> Result:
        self.texts = texts
        result = self._mark(texts)
        if self.function is not None:
            texts = {step.name: [_source(self.function)] for step in self.problem.asked}
        texts = _shortened(texts)
        checks = self._events("check")
        repeated = bool(checks) and (checks[-1].answers, checks[-1].correct) == (texts, result.correct)
        slips = [verdict for name, verdict in result.steps.items() if self._is_new_slip(name, verdict, texts)]
        if slips or (not repeated and any(verdict.status != "blank" for verdict in result.steps.values())):
            mistakes = list(dict.fromkeys(mistake for verdict in slips for mistake in verdict.mistakes))
            self._save("check", answers=texts, correct=result.correct, wrong=bool(slips), mistakes=mistakes)
        return result

    def hint(self) -> None:
        if step := self.next_hint_for:
            self._save("hint", step=step.name)

    def reveal(self) -> None:
        if not self.solution_seen:
            self._save("solution")

    def new_numbers(self) -> None:
        self._switch(self.first.variant(secrets.token_hex(4)))

    def go_back(self) -> None:
        """From new numbers to the first ones, or from those to the latest new ones."""
        others = self.new_seeds
        self._switch(self.first.variant(others[-1]) if self.problem is self.first and others else self.first)

    def _switch(self, problem: Problem) -> None:
        self._open(problem)
        self._save("open", step=self.first.seed or "")

    def _open(self, problem: Problem) -> None:
        self.problem = problem
        self.result: Result | None = None
        written = filter(None, [*self._events("check"), self.store.draft(problem.id, problem.seed)])
        latest = max(written, key=lambda event: event.time, default=None)
        self.texts = latest.answers if latest else {}
        if self.function is not None:
            self.check({})
        elif self.last_checked and problem.kind != "code":  # saved code may come from a file, and never runs unasked
            self._mark(self.last_checked)

    def _mark(self, texts: Texts) -> Result:
        answers = {
            step.name: step.kind.answer_in(texts.get(step.name, [])) if self.function is None else self.function
            for step in self.problem.asked
        }
        self.result, self._judged = self.problem.check(**answers), texts
        return self.result

    def _is_new_slip(self, name: str, verdict: Verdict, texts: Texts) -> bool:
        """Whether a wrong step has something at fault in it that has not been checked before."""
        if verdict.status != "wrong":
            return False
        named_before = {mistake for event in self._events("check") for mistake in event.mistakes}
        if self.function is not None and not named_before.issuperset(verdict.mistakes):
            return True  # the same text can call a function that has changed
        earlier = [event.answers.get(name, []) for event in self._events("check")]
        # A box that was checked beside an empty one has not been judged yet.
        judged = {box for boxes in earlier if all(boxes) or boxes == texts[name] for box in _contents(boxes)}
        return any(box not in judged for box in _contents(texts[name]) if box[0] not in verdict.right_entries)

    def _events(self, action: str) -> list[Event]:
        return [event for event in self.history if (event.action, event.seed) == (action, self.problem.seed)]

    def _save(self, action: str, **details: Any) -> None:
        self.history.append(Event(action, self.problem.id, self.problem.seed, **details))
        self.store.add(self.history[-1])


def _shortened(texts: Texts) -> dict[str, list[str]]:
    return {name: [text[:_LONGEST_SAVED] for text in boxes] for name, boxes in texts.items()}


def _contents(boxes: list[str]) -> list[tuple[int, str]]:
    """Each box's place and text, without what does not change a number."""
    return [(place, re.sub(r"(\.\d*?)0+$", r"\1", text.strip()).rstrip(".")) for place, text in enumerate(boxes)]


def _source(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        return ""
