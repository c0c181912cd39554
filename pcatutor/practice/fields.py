"""The part of a form that belongs to one step: its label, its boxes and its verdict."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

from pcatutor.marking import Step, Verdict
from pcatutor.marking.arithmetic import LONGEST
from pcatutor.marking.choices import Choice
from pcatutor.marking.forms import Numbers, entry_names
from pcatutor.practice.feedback import verdict_html
from pcatutor.ui import row


class Field(widgets.VBox):
    """Boxes for numbers, radio buttons for a choice, and only a verdict for code."""

    def __init__(self, step: Step, truth: Any, submit: Callable[[], object]) -> None:
        self.boxes: list[widgets.Widget] = []
        self.feedback = widgets.HTML()
        label, rows = step.label, []
        if isinstance(step.form, Numbers):
            label += f" ({step.form.precision})" if step.decimals != 2 else ""
            names = entry_names(step.form.symbol, np.shape(truth))
            self.boxes = [widgets.Text(description=name, continuous_update=False) for name in names]
            across = np.shape(np.atleast_1d(truth))[-1]
            rows = [row(*self.boxes[start : start + across]) for start in range(0, len(names), across)]
        elif isinstance(step.form, Choice):
            rows = self.boxes = [widgets.RadioButtons()]
        for box in self.boxes:
            box.on_msg(lambda *_: submit())  # a box's only message is Enter
            # Greyed and not removed, or the Check button would move from under the pointer.
            box.observe(lambda _: self.feedback.add_class("pt-stale"), "value")
        heading = widgets.HTML(f'<span class="pt-step-label">{escape(label)}</span>')
        super().__init__([heading, *rows, self.feedback], _dom_classes=["pt-step"])

    @property
    def typed(self) -> list[str]:
        return [box.value or "" for box in self.boxes]

    @property
    def answer(self) -> str | list[str]:
        return self.typed[0] if len(self.boxes) == 1 else self.typed

    @property
    def kept(self) -> list[str]:
        """What is saved: a pasted page is cut off, though not so short that it could be read."""
        return [text[: LONGEST + 1] for text in self.typed]

    def fill(self, step: Step, saved: list[str]) -> None:
        if isinstance(step.form, Choice):
            (radio,), lettered = self.boxes, step.form.lettered
            radio.options = [(f"({letter}) {option.text}", letter) for letter, option in lettered.items()]
            radio.value = saved[0] if saved and saved[0] in lettered else None
        else:
            for box, text in zip(self.boxes, saved + [""] * len(self.boxes), strict=False):
                box.value = text

    def show(self, verdict: Verdict | None) -> None:
        with self.feedback.hold_sync():
            self.feedback.value = verdict_html(verdict) if verdict else ""
            self.feedback.remove_class("pt-stale")
