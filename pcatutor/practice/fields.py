"""The part of a form that belongs to one step: its label, its boxes and its verdict."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets

from pcatutor.marking import Step, Verdict
from pcatutor.practice.feedback import verdict_html
from pcatutor.ui import row, set_class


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
        label = f"{step.label} ({step.kind.caution})" if step.kind.caution else step.label
        heading = widgets.HTML(f'<span class="pt-step-label">{escape(label)}</span>')
        super().__init__([heading, *rows, self.feedback], _dom_classes=["pt-step"])

    @property
    def typed(self) -> list[str]:
        return [box.value or "" for box in self.boxes]

    def typed_in_browser(self, step: Step, controls: list[Any]) -> list[str]:
        """The same, from the text of each box or the state of each radio button."""
        if options := step.kind.options:
            return ["".join(letter for letter, is_picked in zip(options, controls, strict=False) if is_picked)]
        return [str(text) for text in controls]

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
        self.feedback.value = html

    def grey(self, is_stale: bool) -> None:
        """Grey an old verdict. If it were removed, the Check button would move from under the pointer."""
        set_class(self.feedback, "pt-stale", is_stale)
