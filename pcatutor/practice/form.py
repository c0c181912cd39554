"""The exercise widget: a view of an `Attempt`."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets

from pcatutor import catalog
from pcatutor.marking import Problem
from pcatutor.practice.attempt import Attempt, Texts
from pcatutor.practice.feedback import aside_html, notices_html
from pcatutor.practice.fields import Field
from pcatutor.practice.store import current_store
from pcatutor.practice.typesetting import typeset
from pcatutor.ui import Card, button, row, set_class


class Exercise(Card):
    """A problem's form. Its text, checks, hints and looks at the solution are saved, and restored when it opens."""

    def __init__(self, first: Problem, function: Callable[..., Any] | None = None) -> None:
        self.attempt = Attempt(first, current_store(), function)
        self.question, self.help, self.status = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.fields = {
            step.name: Field(step, first.values[step.name], self.check, editor=function is None) for step in first.asked
        }
        self.hint_button = button("Hint", self.hint)
        self.back_button = button("First numbers", self.go_back)
        buttons = [button("Check", self.check, primary=True)] if function is None else []
        buttons += [self.hint_button, button("Show solution", self.reveal)]
        if first.draw:
            buttons += [button("New numbers", self.new_numbers), self.back_button]
        super().__init__([self.question, *self.fields.values(), row(*buttons), self.status, self.help], "exercise")
        self._show_problem()
        self._access.on_msg(self._on_keystroke)
        for field in self.fields.values():
            for box in field.boxes:
                box.observe(lambda _: self._on_edit(self._typed), "value")
        if function is not None:
            self._announce_verdicts()

    @property
    def problem(self) -> Problem:
        return self.attempt.problem

    def text_form(self) -> dict[str, str]:
        first = self.attempt.first
        footer = f"*Run all cells to answer `{first.id}` and have it checked.*"
        return {"text/plain": first.title, "text/markdown": f"{first._repr_markdown_()}\n\n{footer}"}

    @property
    def _typed(self) -> Texts:
        return {name: field.typed for name, field in self.fields.items()}

    def _on_keystroke(self, _: object, steps: list[list[Any]], buffers: object) -> None:
        pairs = zip(self.problem.asked, steps, strict=False)
        self._on_edit({step.name: self.fields[step.name].typed_in_browser(step, controls) for step, controls in pairs})

    def _on_edit(self, texts: Texts) -> None:
        if not self._is_filling:
            self.attempt.edit(texts)
            self._show_status()

    def check(self) -> None:
        self.attempt.check(self._typed)
        self._show_verdicts()
        self._announce_verdicts()

    def hint(self) -> None:
        self.announce("A hint has been added below the buttons." if self.attempt.next_hint_for else "No more hints.")
        self.attempt.hint()
        self._show_help()

    def reveal(self) -> None:
        self.attempt.reveal()
        self._show_help()
        self.announce("The solution is below the buttons.")

    def new_numbers(self) -> None:
        self._change_numbers(self.attempt.new_numbers)

    def go_back(self) -> None:
        self._change_numbers(self.attempt.go_back)

    def _change_numbers(self, change: Callable[[], None]) -> None:
        change()
        self._show_problem()
        self.announce("The question has other numbers now.")

    def _announce_verdicts(self) -> None:
        words, verdicts = [], self.attempt.result.steps.values() if self.attempt.result else ()
        for step, verdict in zip(self.problem.asked, verdicts, strict=False):
            reading = "" if verdict.literal else f"Read as {verdict.reading}. "
            words.append(f"{step.label}: {reading}{verdict}")
        self.announce(" ".join(words))

    def _show_problem(self) -> None:
        problem = self.problem
        self.question.value = f'<div class="pt-title">{escape(problem.title)}</div>{typeset(problem.question)}'
        self.back_button.layout.display = None if self.attempt.new_seeds else "none"
        self.back_button.description = "Latest numbers" if problem is self.attempt.first else "First numbers"
        self._is_filling = True
        for step in problem.asked:
            self.fields[step.name].fill(step, self.attempt.texts.get(step.name, []))
        self._is_filling = False
        self._show_verdicts()
        self._show_help()

    def _show_verdicts(self) -> None:
        result = self.attempt.result
        for name, field in self.fields.items():
            field.show(result.steps[name] if result else None)
        self._show_status()

    def _show_status(self) -> None:
        attempt, words = self.attempt, ""
        if attempt.solved:
            words = "<strong>Solved.</strong>"
            if attempt.first.draw:
                words += " Try new numbers, to be sure of the method."
        elif attempt.result and attempt.result.correct:
            words = "Changed since it was checked."
        elif tries := attempt.wrong_tries:
            words = f"Wrong tries so far: {tries}."
        self.status.value = words + notices_html(attempt.store.notices)
        # Not disabled, which would drop the keyboard's focus to the page.
        set_class(self.hint_button, "pt-spent", attempt.next_hint_for is None)
        for name, field in self.fields.items():
            field.grey(attempt.is_edited(name))

    def _show_help(self) -> None:
        attempt, html = self.attempt, ""
        for step in self.problem.asked:
            for number, hint in enumerate(attempt.hints_seen(step), 1):
                html += aside_html(f"Hint {number} of {len(step.hints)}: {step.label}", typeset(hint))
        if attempt.solution_seen:
            html += aside_html("Solution", typeset(self.problem.solution))
        if source := attempt.earlier_code:
            html += aside_html("The version that you last checked", f"<pre>{escape(source)}</pre>")
        self.help.value = html
        self._show_status()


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
    found = problem if isinstance(problem, Problem) else catalog.problem(problem)
    if catalog.problems().get(found.id, found).title != found.title:
        raise ValueError(f"The course has a problem {found.id!r} too, and the two would share progress. Change the id.")
    if found.kind == "code" and function is None:
        name = found.asked[0].name
        raise ValueError(f'Define {name}, then pass it in: pt.exercise("{found.id}", {name})')
    if found.kind != "code" and function is not None:
        raise ValueError(f'{found.id} takes no function. For a variant, write pt.exercise("{found.id}", seed=1).')
    return Exercise(found if seed is None else found.variant(seed), function)
