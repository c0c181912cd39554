"""A button that saves a file on the learner's own computer, wherever the kernel runs."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets


class Download(anywidget.AnyWidget):
    """`contents` is called at the click, so the file is never out of date."""

    _esm = Path(__file__).with_name("download.js").read_text(encoding="utf-8")
    label = traitlets.Unicode().tag(sync=True)

    def __init__(self, label: str, filename: str, contents: Callable[[], bytes]) -> None:
        super().__init__(label=label)
        self.filename, self.contents = filename, contents
        self.on_msg(self._answer)

    def _answer(self, *_: object) -> None:
        try:
            self.send({"filename": self.filename}, [self.contents()])
        except Exception:
            self.send({})  # so that the button stops waiting
            raise
