"""The marking view in a notebook."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from pcatutor.assignments.mark.desk import Desk
from pcatutor.ui import Card


class DeskView(anywidget.AnyWidget):
    """The page only forwards keys and shows replies, so whatever it shows has been saved.

    Replies are messages and not state, so that no student's answer is saved into the notebook.
    """

    _esm = Path(__file__).with_name("desk.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("desk.css").read_text(encoding="utf-8")
    title = traitlets.Unicode().tag(sync=True)

    def __init__(self, desk: Desk) -> None:
        super().__init__(title=desk.title)
        self.desk = desk
        self.on_msg(self._answer)

    def _answer(self, _: object, message: dict[str, Any], buffers: object) -> None:
        self.desk.act(*message["action"])
        self.send(self.desk.view())


def mark(folder: str | Path = ".") -> Card:
    """Mark the written answers in a folder of results, one question at a time and with no names."""
    return Card([DeskView(Desk(Path(folder)))], "desk")
