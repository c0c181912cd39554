"""Pieces that many figures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pcatutor import palette
from pcatutor.drawing import Bars, Curve, Handle, Mark, Panel, Pointer, Points, Segments, Text

Array = NDArray[Any]


def unit(degrees: float) -> Array:
    """The unit vector at this angle from the first axis."""
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def shown(value: ArrayLike, decimals: int = 2) -> str:
    """A number or vector with a fixed count of decimals, so that a caption keeps still during a drag."""
    if np.ndim(value):
        return f"({', '.join(shown(entry, decimals) for entry in np.asarray(value))})"
    return f"{np.round(np.asarray(value), decimals) + 0.0:.{decimals}f}".replace("-", "−")


def span(values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    """Limits that hold the values with a little room on each side."""
    low, high = float(np.asarray(values).min()), float(np.asarray(values).max())
    return low - margin * (high - low), high + margin * (high - low)


def square(marks: Sequence[Mark], limits: tuple[float, float], size: int = 320, **options: Any) -> Panel:
    """A square panel with the same limits on both axes, so that angles are true."""
    return Panel(marks, x=limits, y=limits, width=size, height=size, **options)


def plane(marks: Sequence[Mark], reach: float, size: int = 320, **options: Any) -> Panel:
    """A square panel round the origin."""
    return square(marks, (-reach, reach), size, **options)


def cloud(xy: ArrayLike, label: str = "observation", size: float = 6) -> Points:
    return Points(xy, color=palette.DATA, size=size, label=label)


def line(w: Array, reach: float, color: str = palette.DIRECTION, **options: Any) -> Segments:
    """The line through the origin along w, long enough to cross a plane of this reach."""
    return Segments(-2 * reach * w, 2 * reach * w, color=color, **options)


def turner(at: ArrayLike, control: str = "angle", color: str = palette.DIRECTION) -> Handle:
    """A handle that sets a control to the pointer's angle, from -180 to 180 degrees."""
    return Handle(at, lambda pointer: {control: pointer.degrees}, color=color)


def nearest(points: Array, pointer: Pointer, extent: Array | float = 1) -> int:
    """Which of the n×2 points is nearest on screen, where the axes cover `extent` over about the same length."""
    return int(np.argmin((((points - pointer.xy) / extent) ** 2).sum(axis=1)))


def circle(radius: float = 1, **options: Any) -> Curve:
    turn = np.linspace(0, 2 * np.pi, 91)
    return Curve(radius * np.column_stack([np.cos(turn), np.sin(turn)]), **options)


def kept_bar(kept: float, lost: float, title: str, height: int = 320) -> Panel:
    """One stacked bar: what is kept below, what is lost above."""
    total = kept + lost
    return Panel(
        [
            Bars(0.06, 0.42, 0, kept, color=palette.PROJECTION),
            Bars(0.06, 0.42, kept, total, color=palette.RESIDUAL),
            Text((0.46, min(kept / 2, 0.9 * total)), f"kept {shown(kept)}", anchor="start"),
            Text((0.46, max(kept + lost / 2, 0.1 * total)), f"lost {shown(lost)}", anchor="start"),
        ],
        y=(0, 1.03 * total),
        width=140,
        height=height,
        title=title,
        xticks={},
    )
