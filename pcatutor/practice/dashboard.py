"""The progress and review widgets."""

from html import escape

import ipywidgets as widgets

from pcatutor.practice.feedback import notices_html
from pcatutor.practice.form import Exercise
from pcatutor.practice.standing import HEADINGS, Standing
from pcatutor.practice.store import current_store
from pcatutor.ui import Card, Download, Upload, button, row

LARGEST_UPLOAD = 50_000_000  # bytes; about 150,000 checks


def _listed(heading: str, lines: list[str]) -> str:
    return f"<p><strong>{heading}</strong></p><ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"


def _standing_html(standing: Standing) -> str:
    rows = "".join(
        f'<tr><td>{lesson.title}</td><td><span class="pt-meter" style="--pt-done: {lesson.solved / lesson.total:.0%}">'
        f"</span>{lesson.solved} of {lesson.total}</td>"
        f"<td>{lesson.wrong_tries}</td><td>{lesson.hints}</td><td>{lesson.solutions}</td></tr>"
        for lesson in standing.lessons
    )
    return (
        f'<div class="pt-title">{standing.headline}</div>'
        f"<table><tr>{''.join(f'<th>{heading}</th>' for heading in HEADINGS)}</tr>{rows}</table>"
        + _listed("Recurring mistakes", standing.recurring or ["None so far."])
        + _listed("What to do next", standing.next_steps)
    )


class Progress(Card):
    def __init__(self) -> None:
        self.store, self.summary, self.message = current_store(), widgets.HTML(), widgets.HTML()
        self.download = Download("Download progress", "pcatutor-progress.jsonl", self.store.export)
        self.upload = Upload("Load progress", LARGEST_UPLOAD, self._load, self._say)
        buttons = row(button("Refresh", self.refresh), self.download, self.upload)
        super().__init__([self.summary, buttons, self.message], "progress")
        self.refresh()

    def text_form(self) -> dict[str, str]:
        return {"text/plain": "Run all cells to see your progress, and to download it or load it again."}

    def refresh(self) -> None:
        self.summary.value = _standing_html(Standing.of(self.store))
        self.message.value = notices_html(self.store.notices)

    def _say(self, words: str) -> None:
        self.message.value = notices_html([words, *self.store.notices])
        self.announce(words)

    def _load(self, name: str, content: bytes) -> None:
        outcome = self.store.merge(content)
        self.refresh()
        self._say(outcome)


class Review(Card):
    def __init__(self, count: int) -> None:
        standing = Standing.of(current_store())
        self.exercises, parts = [], []
        for problem, mistake in standing.review(count):
            words = f"Watch for: <strong>{escape(standing.mistake_name(mistake))}</strong>"
            if problem.kind == "code":
                words += ". Write the function afresh in the box. It can use <code>np</code> and the other functions."
            self.exercises.append(Exercise(problem))
            parts += [widgets.HTML(words), self.exercises[-1]]
        nothing = "Nothing to review. When an exercise names a mistake of yours, a fresh problem for it appears here."
        super().__init__(parts or [widgets.HTML(nothing)], "review")

    def text_form(self) -> dict[str, str]:
        return {"text/plain": "Run all cells for fresh problems aimed at your own mistakes."}


def progress() -> Progress:
    """What is done, which mistakes recur and what to do next, with buttons to download and load progress."""
    return Progress()


def review(count: int = 3) -> Review:
    """Up to `count` fresh problems, aimed at the mistakes that you have not yet put right."""
    return Review(count)
