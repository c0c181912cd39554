"""Marking one written question across the class: what is shown, and what each key does. It needs no widget."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.collect.handin import HandIn
from pcatutor.assignments.collect.writing import Writing
from pcatutor.assignments.describe.assignment import Assignment, WrittenQuestion, points_text
from pcatutor.assignments.mark.written import WrittenMark, WrittenMarks, answer_key
from pcatutor.assignments.report.prose import prose_html, words_html
from pcatutor.marking.templates import number
from pcatutor.practice.feedback import aside_html

FORMAT = 1
ANSWERS = "written-answers.json"


def answers_file(assignment: Assignment, handins: Iterable[HandIn]) -> bytes:
    """The answers with no name or id, in an order that tells nothing."""
    answers: dict[str, dict[str, Writing]] = {question.name: {} for question in assignment.written_questions}
    for handin in handins:
        for name in answers:
            answers[name][answer_key(handin, name)] = handin.writing[name]
    questions = [[question, dict(sorted(answers[question.name].items()))] for question in assignment.written_questions]
    return json.dumps({"format": FORMAT, "title": assignment.title, "questions": questions}, default=vars).encode()


def _toggled(items: Sequence[str], item: str) -> tuple[str, ...]:
    return tuple(other for other in items if other != item) if item in items else (*items, item)


def _answer_html(writing: Writing) -> str:
    html = (
        prose_html(writing.markdown) if writing.markdown else "<p><em>Nothing is written under this question.</em></p>"
    )
    return html + (aside_html("Elsewhere in the notebook", prose_html(writing.elsewhere)) if writing.elsewhere else "")


class Desk:
    comments: list[str]  # all that have been made on the open question

    def __init__(self, folder: Path) -> None:
        try:
            saved = json.loads((folder / ANSWERS).read_bytes())
        except FileNotFoundError:
            raise AssignmentError(
                f"{folder.resolve()} has no {ANSWERS}. Name the --out folder of pcatutor grade."
            ) from None
        if saved["format"] != FORMAT:
            raise AssignmentError(f"{folder / ANSWERS} was written by a later pcatutor. Upgrade to read it.")
        self.title, self.marks, self.notice = saved["title"], WrittenMarks(folder), ""
        self.piles = [(WrittenQuestion(**question), list(answers)) for question, answers in saved["questions"]]
        self.answers = {key: Writing(**each) for _, answers in saved["questions"] for key, each in answers.items()}
        self.history: list[tuple[int, int, WrittenMark]] = []
        if not self.answers:
            raise AssignmentError("No hand-in has a written answer to mark.")
        self.open(next((place for place, pile in enumerate(self.piles) if self._unmarked(*pile)), 0))

    def _unmarked(self, question: WrittenQuestion, keys: list[str]) -> list[int]:
        return [place for place, key in enumerate(keys) if self.marks[key].score(question) is None]

    @property
    def mark(self) -> WrittenMark:
        return self.marks[self.keys[self.place]]

    def _save(self, mark: WrittenMark) -> None:
        before = self.pile, self.place, self.mark
        self.marks.save(self.keys[self.place], mark)
        self.history.append(before)

    def _list_comments(self) -> None:
        """A comment keeps its place, and so its letter, while the question is open."""
        used = Counter(text for key in self.keys for text in self.marks[key].comments)
        self.comments = list(dict.fromkeys([*self.comments, *(text for text, _ in used.most_common())]))

    def open(self, pile: int) -> None:
        """A question, at its first unmarked answer."""
        self.pile = pile % len(self.piles)
        self.question, self.keys = self.piles[self.pile]
        self.place = next(iter(self._unmarked(self.question, self.keys)), 0)
        self.comments = []
        self._list_comments()

    def undo(self) -> None:
        """Go to the answer that was changed last, and put its mark back."""
        if self.history:
            pile, place, mark = self.history[-1]
            if pile != self.pile:
                self.open(pile)
            self.place = place
            self.marks.save(self.keys[place], mark)
            self.history.pop()

    def move(self, by: int) -> None:
        self.place = (self.place + by) % len(self.keys)

    def next_unmarked(self) -> None:
        places = self._unmarked(self.question, self.keys)
        self.place = min(places, key=lambda place: (place - self.place - 1) % len(self.keys), default=self.place)

    def tick(self, item: int) -> None:
        if item < len(items := list(self.question.rubric)):
            ticks = _toggled([tick for tick in self.mark.ticks if tick in items], items[item])
            self._save(replace(self.mark, ticks=ticks, points=None))

    def zero(self) -> None:
        self._save(replace(self.mark, ticks=(), points=0))

    def give(self, text: str) -> None:
        """Points as typed. None at all goes back to the rubric's sum."""
        try:
            points = float(text.replace(",", ".")) if text.strip() else None
        except ValueError:
            points = -1
        if points is not None and not 0 <= points <= self.question.points:
            raise AssignmentError(f"“{text}” was not saved. Give a number from 0 to {self.question.points:g}.")
        self._save(replace(self.mark, points=points))

    def give_and_go_on(self, text: str) -> None:
        self.give(text)
        self.next_unmarked()

    def comment(self, text: str) -> None:
        if (text := " ".join(text.split())) and text not in self.mark.comments:
            self._save(replace(self.mark, comments=(*self.mark.comments, text)))

    def reuse(self, place: int) -> None:
        if place < len(self.comments):
            self._save(replace(self.mark, comments=_toggled(self.mark.comments, self.comments[place])))

    def act(self, action: str, *arguments: Any) -> None:
        self.notice = ""
        try:
            self.marks.refresh()  # someone else may be marking too
            getattr(self, action)(*arguments)
            self._list_comments()
        except AssignmentError as error:
            self.notice = str(error)
        except OSError as error:
            self.notice = f"That was not saved: {error.strerror}, in {self.marks.path}."

    def view(self) -> dict[str, Any]:
        question, mark, writing = self.question, self.mark, self.answers[self.keys[self.place]]
        left, score = [len(self._unmarked(*pile)) for pile in self.piles], mark.score(question)
        done = "" if left[self.pile] else "This question is marked. Press ] for the next."
        done = done if any(left) else "Every answer is marked. Run pcatutor grade again to give the scores."
        letters = {place: f"+{letter}" for place, letter in enumerate(ascii_lowercase)}
        return {
            "questions": [f"{q.name}: {count} to mark" for (q, _), count in zip(self.piles, left, strict=True)],
            "pile": self.pile,
            "prompt": prose_html(question.prompt),
            "key": self.keys[self.place],
            "place": f"Answer {self.place + 1} of {len(self.keys)}",
            "answer": _answer_html(writing),
            "rubric": [
                [item, item + 1, f"<b>{points:+g}</b> {words_html(text)}".replace("<b>-", "<b>−"), text in mark.ticks]
                for item, (text, points) in enumerate(question.rubric.items())
            ],
            "comments": [
                [place, letters.get(place, ""), words_html(text), text in mark.comments]
                for place, text in enumerate(self.comments)
                if place in letters or text in mark.comments
            ],
            "suggestions": self.comments,
            "points": "" if mark.points is None else number(mark.points),
            "score": "Not marked" if score is None else f"{number(score)} of {points_text(question.points)}",
            "notice": self.notice or mark.fault(question) or done,
        }
