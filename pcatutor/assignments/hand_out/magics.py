"""The magics of an assignment notebook."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from IPython.core.magic import no_var_expand
from IPython.display import display

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.answer_cells import Block, Entry, blocks, read_entries
from pcatutor.assignments.collect.handin import read_handin
from pcatutor.assignments.describe.assignment import Assignment, Question
from pcatutor.assignments.describe.stamp import PACKED, assignment_in, read_stamp
from pcatutor.assignments.mark.answers import Marked, mark
from pcatutor.assignments.report.answer_views import answers_html, course_style, question_markdown, reading
from pcatutor.assignments.student_ids import PLACEHOLDER, comparable_id, signature, typed_id
from pcatutor.marking import Problem
from pcatutor.marking.templates import in_a_list
from pcatutor.safe_text import without_maths

LONGEST_PAUSE = 2  # seconds between two cells of a Run All
_NO_ID = "Type your student id in the %student cell above, then run all cells again."


def _show(words: list[str], html: str = "", plain: str = "") -> None:
    """A card. `words` are notices, shown first in both its forms."""
    notices = "".join(f'<div class="pt-aside">{escape(notice)}</div>' for notice in words)
    card = without_maths(f'<style>{course_style()}</style><div class="pt-card">{notices}{html}</div>')
    display({"text/html": card, "text/plain": "\n".join([*words, plain]).strip()}, raw=True)


@dataclass
class RunAll:
    """Whether the cells since the first have run in one go. Only then is the notebook known as it stands."""

    unbroken: bool = False
    cell: object = None  # what stands for the cell that is running
    idle_since: float = 0

    def before_cell(self, info: Any) -> None:
        self.cell = getattr(info, "cell_id", None) or object()  # Colab's IPython has no ids
        if time.monotonic() - self.idle_since > LONGEST_PAUSE:
            self.unbroken = False

    def after_cell(self, result: Any) -> None:
        self.idle_since = time.monotonic()


@dataclass
class NotebookState:
    """What one kernel knows: the assignment, the student, and the answer cells run since the first cell."""

    namespace: dict[str, Any]
    run: RunAll = field(default_factory=RunAll)
    opened: Assignment | None = None
    id: str = ""
    last_id: str = ""
    answers: dict[str, dict[object, list[Entry]]] = field(default_factory=dict)  # by question and cell
    typed_for: dict[object, str] = field(default_factory=dict)  # the id under which an answer was first seen

    def assignment(self, line: str) -> None:
        self.opened, self.id, self.answers, self.run.unbroken = None, "", {}, True
        self.opened = assignment_in(read_stamp(line), Path.cwd(), self.namespace.get(PACKED, ""))

    def student(self, line: str) -> None:
        self.id = typed_id(line)
        if not self.id:
            raise AssignmentError(f"Replace {PLACEHOLDER} with your student id, then run all cells again.")
        self._recall_saved_answers()
        words = [f"Your numbers are those of {self.id}. Check it now: changing the id changes every number."]
        if self.last_id not in ("", self.id):
            words.insert(0, "The id has changed, and so has every number. Run all cells, and redo your answers.")
        self.last_id = self.id
        _show(words, plain=signature(self.id))

    def question(self, line: str) -> None:
        text = question_markdown(self._problem(line))
        display({"text/markdown": text, "text/plain": f"{text}\n{signature(self.id)}"}, raw=True)

    def answer(self, line: str, cell: str) -> None:
        block = Block("answer", line.strip(), cell.splitlines())
        question, entries = self._question(block.question), read_entries(block)
        others = self.answers.get(question.name, {}) if self.run.unbroken else {}
        self.answers[question.name] = {**others, self.run.cell: entries}
        self._show_marked(question.name, judged=self._assignment.feedback == "instant")
        self.typed_for.setdefault((question.name, *entries), self.id)
        if first := self._earlier_id(question, entries):
            _show([f"You typed this answer for the numbers of {first}. Yours are different now."], "", signature(first))

    def check(self, line: str) -> None:
        """Feedback on a code question."""
        name = self._question(line).name
        if self._assignment.feedback == "instant":
            self._show_marked(name, judged=True)

    def checklist(self, line: str) -> None:
        whole, self.run.unbroken = self.run.unbroken, False
        questions = self._assignment.checked_questions
        todo = [f"{question.name}: {fault}" for question in questions for fault in self._todo(question)]
        if not self.id:
            raise AssignmentError(_NO_ID)
        words = [] if whole else ["Cells may have changed since they ran. To check them all, run all cells."]
        if whole and not todo:
            words = [f"Every step has an answer that can be read. Save this notebook and hand it in as {self.id}."]
        if written := [question.name for question in self._assignment.written_questions]:
            words.append(f"This cell cannot see what you wrote for {in_a_list(written)}, so check that yourself.")
        if todo:
            items = "".join(f"<li>{escape(item)}</li>" for item in todo)
            _show(words, f"<p><strong>Still to do</strong></p><ul>{items}</ul>", "\n".join(["Still to do", *todo]))
        else:
            _show(words)

    def marks(self, line: str) -> float:
        """The points earned, as an nbgrader test. It raises, because nbgrader passes a test that stays silent."""
        question = self._question(line)
        folder = Path.cwd().parent.name  # autograded/<student>/<assignment>
        if os.environ.get("NBGRADER_EXECUTION") == "autograde" and comparable_id(folder) != self.id:
            raise AssignmentError(f"The notebook has the id {self.id!r}, but was handed in by {folder!r}.")
        points = question.points * self._show_marked(question.name, judged=True, final=True).result.credit
        return float(min(round(points, 2), question.points))

    @property
    def _assignment(self) -> Assignment:
        if self.opened is None:
            raise AssignmentError("The first cell has not opened the assignment. Run it, and read what it says.")
        return self.opened

    def _question(self, name: str) -> Question:
        questions = {question.name: question for question in self._assignment.checked_questions}
        if name.strip().lower() in (question.name for question in self._assignment.written_questions):
            raise AssignmentError(
                f"{name.strip()} is a written question. Answer it in the text cell under its heading."
            )
        if name.strip().lower() not in questions:
            raise AssignmentError(f"There is no question {name.strip()!r}. The questions are {', '.join(questions)}.")
        return questions[name.strip().lower()]

    def _problem(self, name: str) -> Problem:
        question = self._question(name)
        if not self.id:
            raise AssignmentError(_NO_ID)
        return question.for_student(self._assignment.seed, self.id)

    def _marked(self, name: str) -> Marked:
        problem = self._problem(name)
        if problem.kind == "code":
            functions = {step.name: self.namespace.get(step.name) for step in problem.asked}
            with redirect_stderr(sys.stdout):  # nbgrader fails a test that writes so much as a warning to stderr
                return Marked(problem, {}, problem.check(**functions))
        return mark(problem, [entry for entries in self.answers.get(name, {}).values() for entry in entries])

    def _earlier_id(self, question: Question, entries: list[Entry]) -> str:
        """The id that these answers were typed for, if it gave another question than the present one does."""
        first = self.typed_for.get((question.name, *entries), self.id)
        if not entries or first == self.id:
            return ""
        then, now = (question_markdown(question.for_student(self._assignment.seed, id)) for id in (first, self.id))
        return first if then != now else ""

    def _show_marked(self, name: str, judged: bool, final: bool = False) -> Marked:
        marked = self._marked(name)
        lines = [signature(self.id)]
        for step in marked.problem.asked:
            verdict = marked.result.steps[step.name]
            told = judged or verdict.status in ("blank", "unreadable")
            lines.append(f"{step.name}: {reading(marked, step)} {verdict if told else ''}".strip())
        closing = "" if judged or not marked.typed else "<p><em>This is what was read. It is marked later.</em></p>"
        _show(list(marked.faults), answers_html(marked, judged, final) + closing, "\n".join(lines))
        return marked

    def _todo(self, question: Question) -> list[str]:
        marked = self._marked(question.name)
        if question.problem.kind != "code" and question.name not in self.answers:
            return [
                f"its answer cell is gone, or has not been run. It must be a code cell with %%answer {question.name}."
            ]
        states = {"blank": "is blank", "unreadable": "cannot be read"}
        steps = marked.result.steps.items()
        todo = [*marked.faults, *(f"{name} {states[v.status]}." for name, v in steps if v.status in states)]
        for entries in self.answers.get(question.name, {}).values():
            if first := self._earlier_id(question, entries):
                todo.append(f"its answers were typed for the numbers of {first}, and yours are different now.")
        return todo

    def _recall_saved_answers(self) -> None:
        """Notice an id that was changed in a fresh kernel. Only Jupyter's own server names the saved file."""
        with suppress(OSError, AssignmentError):
            saved = read_handin(Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name).read_bytes(), self._assignment)
            for name, entries in saved.answers.items():
                if first := min(set(saved.shown.get(name, ())) - {saved.student}, default=saved.student):
                    self.typed_for.setdefault((name, *entries), first)


def _with_notices(method: Callable[..., None]) -> Callable[..., None]:
    """Show what is amiss as a notice, with no traceback, and let Run All go on."""

    def magic(*text: str) -> None:
        try:
            method(*text)
        except AssignmentError as error:
            _show([str(error)])

    return magic


def _answers_anywhere(lines: list[str]) -> list[str]:
    """IPython takes a cell magic only on a cell's first line. Run one wherever the grader would find it."""
    found = blocks(line.rstrip("\r\n") for line in lines)
    if not any(block.magic == "answer" for block in found):
        return lines
    code = []
    for block in found:
        if block.magic == "answer":
            body = "\n".join([*block.lines, ""]) or "\n"
            code.append(f"get_ipython().run_cell_magic('answer', {block.argument!r}, {body!r})")
        else:
            code += [f"%{block.magic} {block.argument}", *block.lines] if block.magic else block.lines
    return [f"{line}\n" for line in code]


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext pcatutor` adds the magics that an assignment notebook uses."""
    state = NotebookState(shell.user_ns)
    shell.events.register("pre_run_cell", state.run.before_cell)
    shell.events.register("post_run_cell", state.run.after_cell)
    shell.input_transformers_cleanup.append(_answers_anywhere)
    # Without no_var_expand, IPython would substitute $x and {x} in an id or a title.
    for name in ("assignment", "student", "question", "answer", "check", "checklist"):
        magic = no_var_expand(_with_notices(getattr(state, name)))
        shell.register_magic_function(magic, "cell" if name == "answer" else "line", name)
    shell.register_magic_function(state.marks, "line", "marks")
