"""Where each panel sits, and the map between its data units and pixels."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pcatutor.drawing.scene import Image, Panel, Scene
from pcatutor.safe_text import shortened as shortened

CHARACTER_WIDTH = 7.4  # a generous average for 13 px text
GAP = 14
OVERHANG = 2  # of the last tick label
NARROWEST = 150
SMALLEST_ZOOM = 0.96  # the page may scale a row down this far, which leaves its smallest text at 11 px


@dataclass(frozen=True)
class Frame:
    """A placed panel. `left` and `top` are pixels; `x` and `y` are its final limits."""

    panel: Panel
    left: float
    top: float
    x: tuple[float, float]
    y: tuple[float, float]

    @property
    def _scale(self) -> tuple[float, float]:
        return self.panel.width / (self.x[1] - self.x[0]), -self.panel.height / (self.y[1] - self.y[0])

    def pixels(self, xy: ArrayLike) -> NDArray[np.float64]:
        """Data points as an (n, 2) array of pixels from the panel's top left corner."""
        return (np.asarray(xy, dtype=np.float64).reshape(-1, 2) - (self.x[0], self.y[1])) * self._scale

    def data(self, x: float, y: float) -> tuple[float, float]:
        """The data point under a pixel of the whole picture."""
        return self.x[0] + (x - self.left) / self._scale[0], self.y[1] + (y - self.top) / self._scale[1]

    def holds(self, x: float, y: float) -> bool:
        inside_x = -GAP <= x - self.left <= self.panel.width + GAP
        return inside_x and -GAP <= y - self.top <= self.panel.height + GAP


def span(values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    """Limits that hold the values with a little room on each side."""
    low, high = float(np.asarray(values).min()), float(np.asarray(values).max())
    return low - margin * (high - low), high + margin * (high - low)


def text_width(words: str) -> float:
    """Roughly, in pixels, in the widest of the usual fonts."""
    return sum(4.4 if letter in "iljtfr .,:;()'" else 12 if letter in "mwMW%" else 8.2 for letter in words)


def ticks(given: Mapping[float, str] | None, limits: tuple[float, float], pixels: int) -> Mapping[float, str]:
    """The given ticks, or round numbers about 50 pixels apart."""
    if given is not None:
        return given
    low, high = sorted(limits)
    wanted = (high - low) / max(pixels / 45, 2.5)
    power = 10.0 ** math.floor(math.log10(wanted))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= wanted)
    values = (i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1))
    return {value: f"{value:.6g}".replace("-", "−") for value in values}


def _limits(panel: Panel) -> tuple[tuple[float, float], tuple[float, float]]:
    (x0, x1), (y0, y1) = panel.x, panel.y
    # Constant data still need some room to be drawn in.
    span_x, span_y = x1 - x0 or max(1.0, abs(x0)), y1 - y0 or max(1.0, abs(y0))
    if panel.equal:
        per_pixel = max(span_x / panel.width, span_y / panel.height)
        span_x, span_y = per_pixel * panel.width, per_pixel * panel.height
    return ((x0 + x1 - span_x) / 2, (x0 + x1 + span_x) / 2), ((y0 + y1 - span_y) / 2, (y0 + y1 + span_y) / 2)


def left_margin(panel: Panel) -> float:
    """Room for the y labels. Automatic ticks get a fixed amount, so that a drag never shifts the panel."""
    if not panel.axes:
        return 2
    longest = 4 if panel.yticks is None else max(map(len, panel.yticks.values()), default=0)
    return 8 + longest * CHARACTER_WIDTH + (20 if panel.ylabel else 0)


def _outer_width(panel: Panel) -> float:
    return left_margin(panel) + panel.width + GAP


def _rows(scene: Scene, room: float) -> Iterator[list[Panel]]:
    """The scene's rows, broken wherever they would pass `room`. Only a panel that is too wide alone is made smaller."""
    for panels in filter(None, (scene.panels, scene.below)):
        if sum(map(_outer_width, panels)) * SMALLEST_ZOOM <= room:
            yield list(panels)
            continue
        row: list[Panel] = []
        for panel in panels:
            if (excess := _outer_width(panel) - room) > 0:
                width = max(round(panel.width - excess), min(panel.width, NARROWEST))
                keeps_shape = panel.equal or any(isinstance(mark, Image) for mark in panel.marks)
                height = round(panel.height * width / panel.width) if keeps_shape else panel.height
                panel = replace(panel, width=width, height=height)
            if row and sum(map(_outer_width, [*row, panel])) > room:
                yield row
                row = []
            row.append(panel)
        yield row


def arrange(scene: Scene, room: float = math.inf) -> tuple[list[Frame], float, float]:
    """Place the panels in about `room` pixels across; also return the width and height that they need."""
    frames, width, bottom = [], 0.0, 0.0
    for row in _rows(scene, room - OVERHANG):
        right, top = 0.0, bottom + (24 if any(panel.title for panel in row) else 8)
        for panel in row:
            frames.append(Frame(panel, right + left_margin(panel), top, *_limits(panel)))
            right += _outer_width(panel)
            bottom = max(bottom, top + panel.height + (22 if panel.axes else 6) + (18 if panel.xlabel else 0))
        width = max(width, right + OVERHANG)
    return frames, width, bottom
