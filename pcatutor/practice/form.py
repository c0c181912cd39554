"""The exercise widget."""

import inspect
import secrets
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets

from pcatutor import bank
from pcatutor.marking import Problem, Result, Step
from pcatutor.practice.events import Event
from pcatutor.practice.feedback import aside_html, markdown_html, notices_html
from pcatutor.practice.fields import Field
from pcatutor.practice.store import current_store
from pcatutor.ui import Card, button, row


class Exercise(Card):
    """A problem's form. Every check, hint and look at the solution is saved, and restored when it opens again."""

    def __init__(self, first: Problem, function: Callable[..., Any] | None = None) -> None:
        self.first = self.problem = first
        self.function, self.store = function, current_store()
        self.result: Result | None = None
        self.history = [event for event in self.store.events() if event.problem == first.id]
        self.question, self.help, self.status = widgets.HTMLMath(), widgets.HTMLMath(), widgets.HTML()
        self.fields = {step.name: Field(step, first.values[step.name], self.check) for step in first.asked}
        self.hint_button = button("Hint", self.hint)
        self.back_button = button("First numbers", lambda: self._switch(first))
        buttons = [] if first.kind == "code" else [button("Check", self.check, primary=True)]
        buttons += [self.hint_button, button("Show solution", self.reveal)]
        if first.draw:
            buttons += [button("New numbers", self.new_numbers), self.back_button]
        super().__init__([self.question, *self.fields.values(), row(*buttons), self.status, self.help], "exercise")
        # An "open" event names, as its step, the seed that its form began with.
        opened = [e.seed for e in self.history if e.action == "open" and e.step == (first.seed or "")]
        self._open(first.variant(opened[-1]) if opened and opened[-1] != first.seed else first)

    def text_form(self) -> dict[str, str]:
        footer = f"*Run this cell to answer `{self.first.id}` and have it checked.*"
        return {
            "text/plain": self.first.title,
            "text/markdown": f"{self.first._repr_markdown_()}\n\n{footer}",
        }

    def check(self) -> None:
        result = self._mark()
        answers = {name: field.kept or [_source(self.function)] for name, field in self.fields.items()}
        earlier = self._events("check")
        untouched = all(verdict.status == "blank" for verdict in result.steps.values())
        # Pressing Check twice, or running a code cell again, is not another try.
        if not untouched and not (earlier and (earlier[-1].answers, earlier[-1].correct) == (answers, result.correct)):
            self._save(
                "check",
                answers=answers,
                correct=result.correct,
                wrong=result.wrong,
                mistakes=[*result.mistakes],
            )
        self._show_status()
        self.announce(" ".join(f"{step.label}: {result.steps[step.name]}" for step in self.problem.asked))

    def hint(self) -> None:
        if step := self._needs_hint():
            self._save("hint", step=step.name)
            self._show_help()
            self.announce("A hint has been added below the buttons.")

    def reveal(self) -> None:
        if not self._events("solution"):
            self._save("solution")
        self._show_help()
        self.announce("The solution is below the buttons.")

    def new_numbers(self) -> None:
        self._switch(self.first.variant(secrets.token_hex(4)))

    def _switch(self, problem: Problem) -> None:
        self.problem = problem
        self._save("open", step=self.first.seed or "")
        self._open(problem)
        self.announce("The question has other numbers now.")

    def _open(self, problem: Problem) -> None:
        self.problem, self.result = problem, None
        self.question.value = f'<div class="pt-title">{escape(problem.title)}</div>{markdown_html(problem.question)}'
        self.back_button.layout.display = "none" if problem.seed == self.first.seed else None
        checks = self._events("check")
        for step in problem.asked:
            self.fields[step.name].fill(step, checks[-1].answers.get(step.name, []) if checks else [])
            self.fields[step.name].show(None)
        if problem.kind == "code":
            self.check()
        elif checks:
            self._mark()
        self._show_help()

    def _mark(self) -> Result:
        answers = {name: field.answer if field.boxes else self.function for name, field in self.fields.items()}
        self.result = self.problem.check(**answers)
        for name, field in self.fields.items():
            field.show(self.result.steps[name])
        return self.result

    def _events(self, action: str) -> list[Event]:
        return [event for event in self.history if (event.action, event.seed) == (action, self.problem.seed)]

    def _save(self, action: str, **details: Any) -> None:
        self.history.append(Event(action, self.problem.id, self.problem.seed, **details))
        self.store.add(self.history[-1])

    def _hints_used(self, step: Step) -> int:
        return sum(event.step == step.name for event in self._events("hint"))

    def _needs_hint(self) -> Step | None:
        """The first step that is not right yet and has a hint left."""
        unsolved = (s for s in self.problem.asked if not self.result or self.result.steps[s.name].status != "correct")
        return next((step for step in unsolved if self._hints_used(step) < len(step.hints)), None)

    def _show_status(self) -> None:
        tries = sum(event.wrong for event in self._events("check"))
        words = f"Wrong tries so far: {tries}." if tries else ""
        if self.result and self.result.correct:
            words = "<strong>Solved.</strong>" + " Try new numbers, to be sure of the method." * bool(self.first.draw)
        self.status.value = words + notices_html(self.store.notices)
        self.hint_button.disabled = self._needs_hint() is None

    def _show_help(self) -> None:
        html = ""
        for step in self.problem.asked:
            for number, hint in enumerate(self.problem.hints(step)[: self._hints_used(step)], 1):
                html += aside_html(f"Hint {number} of {len(step.hints)}: {step.label}", markdown_html(hint))
        if self._events("solution"):
            html += aside_html("Solution", markdown_html(self.problem.solution))
        if self.problem.kind == "code" and self.result and not (self.result.correct or self.result.wrong):
            for event in self._events("check")[-1:]:
                source = "".join(text for texts in event.answers.values() for text in texts)
                html += aside_html("The version that you last checked", f"<pre>{escape(source)}</pre>")
        self.help.value = html
        self._show_status()


def _source(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        return ""


def exercise(problem: str | Problem, function: Callable[..., Any] | None = None, *, seed: object = None) -> Exercise:
    """The form for a problem.

    Parameters
    ----------
    problem
        An id from `problem_ids()`, or a `Problem` of your own.
    function
        For a code exercise: the function to check.
    seed
        Open on this variant instead of the stated numbers.
    """
    found = problem if isinstance(problem, Problem) else bank.problem(problem)
    if found.kind == "code" and function is None:
        name = found.asked[0].name
        raise ValueError(f'Define {name}, then pass it in: pt.exercise("{found.id}", {name})')
    if found.kind != "code" and function is not None:
        raise ValueError(f'{found.id} takes no function. For a variant, write pt.exercise("{found.id}", seed=1).')
    return Exercise(found if seed is None else found.variant(seed), function)
