"""The part of a form that belongs to one step: its label, its boxes and its verdict."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets

from pcatutor.marking import Step, Verdict
from pcatutor.practice.feedback import verdict_html
from pcatutor.ui import row


class Field(widgets.VBox):
    """Boxes for numbers, radio buttons for options, and an editor for code unless it is written in a cell."""

    def __init__(self, step: Step, right: Any, submit: Callable[[], object], editor: bool) -> None:
        lines = [
            [widgets.Text(description=name, continuous_update=False) for name in names]
            for names in step.kind.boxes(right)
        ]
        self.boxes: list[widgets.Widget] = [box for line in lines for box in line]
        rows = [row(*line) for line in lines]
        if step.kind.options:
            rows = self.boxes = [widgets.RadioButtons()]
        elif step.kind.stub and editor:
            rows = self.boxes = [widgets.Textarea(rows=9, continuous_update=False)]
        self.feedback = widgets.HTML()
        for box in self.boxes:
            box.on_msg(lambda *_: submit())  # a box's only message is Enter
            # Greyed and not removed, or the Check button would move from under the pointer.
            box.observe(lambda _: self.feedback.add_class("pt-stale"), "value")
        label = f"{step.label} ({step.kind.caution})" if step.kind.caution else step.label
        heading = widgets.HTML(f'<span class="pt-step-label">{escape(label)}</span>')
        super().__init__([heading, *rows, self.feedback], _dom_classes=["pt-step"])

    @property
    def typed(self) -> list[str]:
        return [box.value or "" for box in self.boxes]

    def fill(self, step: Step, saved: list[str]) -> None:
        if options := step.kind.options:
            (radio,) = self.boxes
            radio.options = [(f"({letter}) {text}", letter) for letter, text in options.items()]
            radio.value = saved[0] if saved and saved[0] in options else None
        else:
            for box, text in zip(self.boxes, saved + [step.kind.stub] * len(self.boxes), strict=False):
                box.value = text

    def show(self, verdict: Verdict | None) -> None:
        html = verdict_html(verdict) if verdict else ""
        if verdict and not verdict.literal:
            html = f'<div class="pt-reading">Read as {escape(verdict.reading)}</div>{html}'
        with self.feedback.hold_sync():
            self.feedback.value = html
            self.feedback.remove_class("pt-stale")
