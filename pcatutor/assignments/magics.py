"""The magics of an assignment notebook."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from IPython.core.magic import no_var_expand
from IPython.display import display

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.answers import Entry, Marked, mark, read_entries
from pcatutor.assignments.assignment import Assignment, Question
from pcatutor.assignments.handin import read_handin
from pcatutor.assignments.identity import PLACEHOLDER, fold, signature, typed_id
from pcatutor.assignments.stamp import assignment_in, read_stamp
from pcatutor.assignments.views import answers_html, course_style, question_markdown, reading
from pcatutor.marking import Problem


def _show(words: list[str], html: str = "", plain: str = "") -> None:
    """A card. `words` are notices, shown first in both its forms."""
    notices = "".join(f'<div class="pt-aside">{escape(notice)}</div>' for notice in words)
    # A student's $ must not start a formula.
    card = f'<style>{course_style()}</style><div class="pt-card tex2jax_ignore mathjax_ignore">{notices}{html}</div>'
    display({"text/html": card, "text/plain": "\n".join([*words, plain]).strip()}, raw=True)


@dataclass
class Sitting:
    """What one kernel knows: the assignment, the student, and the answer cells run so far."""

    namespace: dict[str, Any]
    opened: Assignment | None = None
    id: str = ""
    answers: dict[str, list[Entry]] = field(default_factory=dict)
    typed_for: dict[object, str] = field(default_factory=dict)  # the id under which an answer was first seen

    def assignment(self, line: str) -> None:
        self.opened = None
        self.opened = assignment_in(read_stamp(line), Path.cwd())

    def student(self, line: str) -> None:
        before, self.id = self.id, typed_id(line)
        if not self.id:
            raise AssignmentError(f"Replace {PLACEHOLDER} with your student id, then run all cells again.")
        self._recall_saved_answers()
        words = [f"Your numbers are those of {self.id}. Check it now: changing the id changes every number."]
        if before not in ("", self.id):
            words.insert(0, "The id has changed, and so has every number. Run all cells, and redo your answers.")
        _show(words, plain=signature(self.id))

    def question(self, line: str) -> None:
        text = question_markdown(self._problem(line))
        display({"text/markdown": text, "text/plain": f"{text}\n{signature(self.id)}"}, raw=True)

    def answer(self, line: str, cell: str) -> None:
        name, _, rest = line.strip().partition(" ")
        name = (question := self._question(name)).name
        entries = self.answers[name] = read_entries([rest, *cell.splitlines()])
        asked = question_markdown(self._show_marked(name, self._assignment.feedback == "instant").problem)
        first = self.typed_for.setdefault((name, *entries), self.id)
        if entries and question_markdown(question.for_student(self._assignment.seed, first)) != asked:
            _show([f"You typed this answer for the numbers of {first}. Yours are different now."], "", signature(first))

    def check(self, line: str) -> None:
        """Feedback on a code question."""
        name = self._question(line).name
        if self._assignment.feedback == "instant":
            self._show_marked(name, True)

    def checklist(self, line: str) -> None:
        todo = [
            f"{question.name}: {fault}" for question in self._assignment.questions for fault in self._todo(question)
        ]
        if todo:
            items = "".join(f"<li>{escape(item)}</li>" for item in todo)
            _show([], f"<p><strong>Still to do</strong></p><ul>{items}</ul>", "\n".join(["Still to do", *todo]))
        else:
            _show([f"Every step has an answer that can be read. Save this notebook and hand it in as {self.id}."])

    def marks(self, line: str) -> float:
        """The points earned, as an nbgrader test. It raises, because nbgrader passes a test that stays silent."""
        question = self._question(line)
        folder = Path.cwd().parent.name  # autograded/<student>/<assignment>
        if os.environ.get("NBGRADER_EXECUTION") == "autograde" and fold(folder) != self.id:
            raise AssignmentError(f"The notebook has the id {self.id!r}, but was handed in by {folder!r}.")
        points = question.points * self._show_marked(question.name, True).result.credit
        return float(min(round(points, 2), question.points))

    @property
    def _assignment(self) -> Assignment:
        if self.opened is None:
            raise AssignmentError("The first cell has not opened the assignment. Run it, and read what it says.")
        return self.opened

    def _question(self, name: str) -> Question:
        questions = {question.name: question for question in self._assignment.questions}
        if name.strip().lower() not in questions:
            raise AssignmentError(f"There is no question {name.strip()!r}. The questions are {', '.join(questions)}.")
        return questions[name.strip().lower()]

    def _problem(self, name: str) -> Problem:
        question = self._question(name)
        if not self.id:
            raise AssignmentError("Type your student id in the %student cell above, then run all cells again.")
        return question.for_student(self._assignment.seed, self.id)

    def _marked(self, name: str) -> Marked:
        problem = self._problem(name)
        if problem.kind == "code":
            return Marked(problem, {}, problem.check(**{s.name: self.namespace.get(s.name) for s in problem.asked}))
        return mark(problem, self.answers.get(name, []))

    def _show_marked(self, name: str, judged: bool) -> Marked:
        marked = self._marked(name)
        lines = [signature(self.id)]
        for step in marked.problem.asked:
            verdict = marked.result.steps[step.name]
            told = judged or verdict.status in ("blank", "unreadable")
            lines.append(f"{step.name}: {reading(marked, step)} {verdict if told else ''}".strip())
        closing = "" if judged or not marked.typed else "<p><em>This is what was read. It is marked later.</em></p>"
        _show(list(marked.faults), answers_html(marked, judged) + closing, "\n".join(lines))
        return marked

    def _todo(self, question: Question) -> list[str]:
        marked = self._marked(question.name)
        if question.problem.kind != "code" and question.name not in self.answers:
            return [f"its answer cell has not been run. The cell's first line must be %%answer {question.name}."]
        states = {"blank": "is blank", "unreadable": "cannot be read"}
        steps = marked.result.steps.items()
        return [*marked.faults, *(f"{name} {states[v.status]}." for name, v in steps if v.status in states)]

    def _recall_saved_answers(self) -> None:
        """Notice an id that was changed in a fresh kernel. Only Jupyter's own server names the saved file."""
        with suppress(OSError, AssignmentError):
            saved = read_handin(Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name).read_bytes())
            for name, entries in saved.answers.items():
                if first := min(saved.shown.get(name, set()) - {saved.student}, default=saved.student):
                    self.typed_for.setdefault((name, *entries), first)


def _gently(method: Callable[..., None]) -> Callable[..., None]:
    """Show what is amiss as a notice, with no traceback, and let Run All go on."""

    def magic(*text: str) -> None:
        try:
            method(*text)
        except AssignmentError as error:
            _show([str(error)])

    return magic


def register(shell: Any) -> None:
    sitting = Sitting(shell.user_ns)
    # Without no_var_expand, IPython would substitute $x and {x} in an id or a title.
    for name in ("assignment", "student", "question", "answer", "check", "checklist"):
        magic = no_var_expand(_gently(getattr(sitting, name)))
        shell.register_magic_function(magic, "cell" if name == "answer" else "line", name)
    shell.register_magic_function(sitting.marks, "line", "marks")
