"""The explorer's controls. ipywidgets has no check boxes whose names stay text, and no upload past 10 MB."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from pcatutor.datasets.reading.errors import check_size

_WHOLE_LABEL = {"description_width": "initial"}


class Ticks(anywidget.AnyWidget):
    """`value` holds the positions of the ticked `names`."""

    _esm = Path(__file__).with_name("ticks.js").read_text(encoding="utf-8")
    names: "traitlets.List[str]" = traitlets.List().tag(sync=True)
    value: "traitlets.List[int]" = traitlets.List().tag(sync=True)


class Upload(anywidget.AnyWidget):
    """Calls `arrived(name, content)` once the whole file is here, and `progress(words)` until then.

    Each piece is handled inside `guard()`, which is where errors go.
    """

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")

    def __init__(
        self,
        arrived: Callable[[str, bytes], None],
        progress: Callable[[str], None],
        guard: Callable[[], AbstractContextManager[None]],
    ) -> None:
        super().__init__()
        self._arrived, self._progress, self._guard = arrived, progress, guard
        self._file: dict[str, Any] = {}
        self._content = bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "name" in message:
            self._file, self._content = message, bytearray()
        if message["upload"] != self._file.get("upload"):
            return  # a late piece of an upload that a newer one replaced
        with self._guard():
            name, size = self._file["name"], self._file["size"]
            check_size("bytes", size)
            if "error" in message:
                raise OSError(f"The browser could not read {name}. {message['error']}")
            self._content += b"".join(buffers)
            if len(self._content) < size:
                self._progress(f"Uploading {name}: {len(self._content) / size:.0%}")
                self.send({"upload": message["upload"], "start": len(self._content)})
            else:
                content, self._content = bytes(self._content), bytearray()
                self._arrived(name, content)


def number_box(label: str) -> widgets.Widget:
    """A whole number from 1 up. Set its `max` once that is known."""
    layout = {"width": f"{75 + 7 * len(label)}px"}
    return widgets.BoundedIntText(1, min=1, description=label, style=_WHOLE_LABEL, layout=layout)


def text_box(label: str, example: str, width: int) -> widgets.Widget:
    """Text that counts once Enter is pressed or the box is left."""
    box = widgets.Text(description=label, placeholder=example, continuous_update=False, style=_WHOLE_LABEL)
    box.layout.width, box.layout.max_width = f"{width}px", "100%"
    return box
