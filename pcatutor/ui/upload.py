"""A button that sends a file to the kernel. ipywidgets' own drops the connection on a file over 10 MB."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets


class Upload(anywidget.AnyWidget):
    """Calls `arrived(name, content)` once the whole file is here, and `say(words)` with progress or a refusal."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    label = traitlets.Unicode().tag(sync=True)

    def __init__(self, label: str, most_bytes: int, arrived: Callable[[str, bytes], None], say: Callable[[str], None]):
        super().__init__(label=label)
        self._most_bytes, self._arrived, self._say = most_bytes, arrived, say
        self._file: dict[str, Any] = {}
        self._content = bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "name" in message:
            self._file, self._content = message, bytearray()
        if message["upload"] != self._file.get("upload"):
            return  # a late piece of an upload that a newer one replaced
        name, size = self._file["name"], self._file["size"]
        self._content += b"".join(buffers)
        if size > self._most_bytes:
            self._say(f"{name} was not loaded: it has more than {self._most_bytes:,} bytes, the limit.")
        elif "error" in message:
            self._say(f"The browser could not read {name}. {message['error']}")
        elif "name" not in message and not any(buffers):
            self._say(f"{name} did not arrive: this notebook program does not pass files on to widgets.")
        elif len(self._content) < size:
            self._say(f"Uploading {name}: {len(self._content) / size:.0%}")
            self.send({"upload": message["upload"], "start": len(self._content)})
        else:
            content, self._content = bytes(self._content), bytearray()
            self._arrived(name, content)
