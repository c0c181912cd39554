"""The live figure: controls hold the state, a pure function draws it, and drags change it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets

from pcatutor.drawing.controls import nearest_setting
from pcatutor.drawing.layout import Frame, arrange
from pcatutor.drawing.scene import Drag, Handle, Pointer, Scene
from pcatutor.drawing.svg import to_svg
from pcatutor.ui import Card, row


class Canvas(anywidget.AnyWidget):
    """Shows a frame and sends pointer positions back; `ack` is the last input that a frame answers."""

    _esm = Path(__file__).with_name("canvas.js").read_text(encoding="utf-8")
    frame: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)


class LiveFigure(Card):
    """A figure that redraws as its controls move or its handles are dragged.

    Parameters
    ----------
    draw
        Takes each control's value by name and returns a `Scene`.
    how
        One sentence that tells the reader what to drag.
    **controls
        Made by `slider`, `switch` and `choice`.
    """

    def __init__(self, draw: Callable[..., Scene], how: str, /, **controls: widgets.Widget) -> None:
        self.draw, self.controls, self.canvas = draw, controls, Canvas()
        self.state = {name: control.value for name, control in controls.items()}
        self._held: tuple[Frame, Drag, tuple[float, float]] | None = None
        self._ack = 0
        self.redraw()
        self.canvas.on_msg(self._on_pointer)
        for name, control in controls.items():
            control.observe(lambda change, name=name: self._on_control(name, change["new"]), "value")
        instruction = widgets.Label(how).add_class("pt-note") if how else widgets.Box()
        super().__init__([instruction, self.canvas, row(*controls.values())], kind="figure")

    def text_form(self) -> dict[str, str]:
        return {"text/plain": self.scene.description}

    def redraw(self) -> None:
        self.scene = self.draw(**self.state)
        self.canvas.frame = {"svg": to_svg(self.scene), "text": self.scene.description, "ack": self._ack}

    def _on_control(self, name: str, value: Any) -> None:
        if self.state[name] != value:
            self.state[name] = value
            self.redraw()

    def _on_pointer(self, _: Canvas, event: dict[str, Any], buffers: object) -> None:
        self._ack = event["number"]
        try:
            if event["phase"] == "down":
                self._held = self._grab(event["x"], event["y"])
            if self._held and "x" in event:  # a cancelled drag has no position
                self._move(*self._held, event["x"], event["y"])
            if event["phase"] == "up":
                # The controls catch up only now: an update for each frame would slow the drag.
                self._held = None
                for name, control in self.controls.items():
                    control.value = self.state[name]
        finally:
            self.canvas.frame = {**self.canvas.frame, "ack": self._ack}

    def _grab(self, x: float, y: float) -> tuple[Frame, Drag, tuple[float, float]] | None:
        for frame in arrange(self.scene)[0]:
            handles = [mark for mark in frame.panel.marks if isinstance(mark, Handle)]
            gaps = [np.hypot(*(frame.pixels(h.at)[0] - (x - frame.left, y - frame.top))) for h in handles]
            drag = handles[int(np.argmin(gaps))].drag if handles else frame.panel.drag
            if drag and frame.holds(x, y):
                return frame, drag, frame.data(x, y)
        return None

    def _move(self, frame: Frame, drag: Drag, start: tuple[float, float], x: float, y: float) -> None:
        x, y = frame.data(x, y)
        asked = drag(Pointer(x, y, x - start[0], y - start[1]))
        state = self.state | {name: nearest_setting(self.controls[name], asked[name]) for name in asked}
        if state != self.state:
            self.state = state
            self.redraw()
