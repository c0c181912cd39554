"""The explorer's controls. ipywidgets has no check boxes whose names stay text."""

import re
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

import anywidget
import ipywidgets as widgets
import traitlets

from pcatutor.drawing.layout import shortened
from pcatutor.ui import WHOLE_LABEL, Download, button, row

NOTHING = object()  # no column; a drop-down list would show None as a blank


class Ticks(anywidget.AnyWidget):
    """`value` holds the positions of the ticked `names`. Each name is followed by its entry in `ranges`."""

    _esm = Path(__file__).with_name("ticks.js").read_text(encoding="utf-8")
    names: "traitlets.List[str]" = traitlets.List().tag(sync=True)
    ranges: "traitlets.List[str]" = traitlets.List().tag(sync=True)
    value: "traitlets.List[int]" = traitlets.List().tag(sync=True)


class Keep(Download):
    """Its contents go into a new cell of the notebook, and not into a file."""

    _esm = Path(__file__).with_name("keep.js").read_text(encoding="utf-8")


class Answers(widgets.VBox):
    """A box for each of a questionnaire's words. `use` is given the numbers that the learner types."""

    def __init__(self, use: Callable[[dict[str, str]], None]) -> None:
        self.boxes: dict[str, widgets.Widget] = {}
        self._row = row()
        about = widgets.HTML(
            "Some columns hold answers in words. To analyse them, number the answers from low to high."
        )
        self.use = button("Use these numbers", lambda: use({word: box.value for word, box in self.boxes.items()}), True)
        super().__init__([about, self._row, row(self.use)], _dom_classes=["pt-aside", "pt-answers"])

    def ask(self, words: list[str]) -> None:
        # A description is typeset, and in ipywidgets 7 it is HTML.
        labels = {word: shortened(re.sub(r"[<>&$\\]", " ", word), 40) for word in words}
        self.boxes = {word: text_box(label, "", 70 + 7 * len(label)) for word, label in labels.items()}
        self._row.children, self.layout.display = list(self.boxes.values()), None if words else "none"


def offer(menu: widgets.Widget, no_choice: str, names: Sequence[Hashable], usual: Hashable | None) -> None:
    """List `names`. The present choice stays if it is among them."""
    choices = [NOTHING, *names]
    wanted = [menu.value] * (len(menu.options) > 1) + [usual, NOTHING]
    menu.options = [(no_choice, NOTHING), *((shortened(str(name), 30), name) for name in names)]
    menu.value = next(choice for choice in wanted if choice in choices)


def text_area(label: str) -> widgets.Widget:
    return widgets.Textarea(description=label, rows=2, style=WHOLE_LABEL).add_class("pt-words")


def number_box(label: str) -> widgets.Widget:
    """A whole number from 1 up. Set its `max` once that is known."""
    layout = {"width": f"{75 + 7 * len(label)}px"}
    return widgets.BoundedIntText(1, min=1, description=label, style=WHOLE_LABEL, layout=layout)


def text_box(label: str, example: str, width: int) -> widgets.Widget:
    """Text that counts once Enter is pressed or the box is left."""
    box = widgets.Text(description=label, placeholder=example, continuous_update=False, style=WHOLE_LABEL)
    box.layout.width, box.layout.max_width = f"{width}px", "100%"
    return box
