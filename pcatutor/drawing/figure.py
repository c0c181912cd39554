"""A figure's rules: controls hold the state, a pure function draws it, and drags change it."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pcatutor.drawing.controls import Control
from pcatutor.drawing.layout import Frame, arrange
from pcatutor.drawing.scene import Drag, Handle, Pointer, Scene


class _Grip(NamedTuple):
    frame: Frame
    drag: Drag
    start: tuple[float, float]


class Figure:
    """Positions are in pixels of the whole picture.

    Parameters
    ----------
    draw
        Takes each control's value by name and returns a `Scene`.
    how
        One sentence that tells the reader what to drag.
    **controls
        Made by `slider`, `switch` and `choice`.
    """

    def __init__(self, draw: Callable[..., Scene], how: str, /, **controls: Control) -> None:
        self.draw, self.how, self.controls = draw, how, controls
        self.state = {name: control.value for name, control in controls.items()}
        self.room = math.inf  # the width that the picture may take
        self._grip: _Grip | None = None

    @cached_property
    def scene(self) -> Scene:
        return self.draw(**self.state)

    def redraw(self) -> None:
        self.scene = self.draw(**self.state)

    def set(self, values: Mapping[str, Any]) -> bool:
        """Change some of the state, and say whether the scene was drawn anew."""
        if (state := {**self.state, **values}) == self.state:
            return False
        self.state = state
        self.redraw()
        return True

    def press(self, x: float, y: float) -> None:
        """Take hold of the nearest handle in the panel at this place, or else of the panel."""
        self._grip = None
        for frame in arrange(self.scene, self.room)[0]:
            handles = [mark for mark in frame.panel.marks if isinstance(mark, Handle)]
            gaps = [np.hypot(*(frame.pixels(h.at)[0] - (x - frame.left, y - frame.top))) for h in handles]
            drag = handles[int(np.argmin(gaps))].drag if handles else frame.panel.drag
            if drag and frame.holds(x, y):
                self._grip = _Grip(frame, drag, frame.data(x, y))
                return

    def move(self, x: float, y: float) -> bool:
        """Drag whatever is held, and say whether the scene was drawn anew."""
        if self._grip is None:
            return False
        (x, y), (start_x, start_y) = self._grip.frame.data(x, y), self._grip.start
        asked = self._grip.drag(Pointer(x, y, x - start_x, y - start_y))
        return self.set({name: self.controls[name].nearest(value) for name, value in asked.items()})

    def release(self) -> None:
        self._grip = None
