"""Pieces that many figures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pcatutor import palette
from pcatutor.drawing import Bars, Curve, Handle, Mark, Panel, Points, Segments, Text
from pcatutor.pca import fit

Array = NDArray[Any]


def unit_at(degrees: float) -> Array:
    """The unit vector at this angle from the first axis."""
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def fixed(value: ArrayLike, decimals: int = 2) -> str:
    """A number or vector with a fixed count of decimals, so that a caption keeps still during a drag."""
    if np.ndim(value):
        return f"({', '.join(fixed(entry, decimals) for entry in np.asarray(value))})"
    return f"{np.round(np.asarray(value), decimals) + 0.0:.{decimals}f}".replace("-", "−")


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


def angle_handle(at: ArrayLike, control: str = "angle", color: str = palette.DIRECTION) -> Handle:
    """A handle that sets a control to the pointer's angle, from -180 to 180 degrees."""
    return Handle(at, lambda pointer: {control: pointer.degrees}, color=color)


def circle(radius: float = 1, **options: Any) -> Curve:
    turn = np.linspace(0, 2 * np.pi, 91)
    return Curve(radius * np.column_stack([np.cos(turn), np.sin(turn)]), **options)


def kept_bar(kept: float, lost: float, title: str, height: int = 320) -> Panel:
    """One stacked bar: what is kept below, what is lost above."""
    top = kept + lost or 1  # with nothing to show, the two labels still need room
    return Panel(
        [
            Bars(0.06, 0.42, 0, kept, color=palette.PROJECTION),
            Bars(0.06, 0.42, kept, kept + lost, color=palette.RESIDUAL),
            Text((0.46, min(kept / 2, 0.9 * top)), f"kept {fixed(kept)}", anchor="start"),
            Text((0.46, max(kept + lost / 2, 0.1 * top)), f"lost {fixed(lost)}", anchor="start"),
        ],
        y=(0, 1.03 * top),
        width=140,
        height=height,
        title=title,
        xticks={},
    )


def round_cloud(n: int = 90) -> Array:
    """n×2 points with mean 0 and covariance exactly I, spread evenly like the seeds of a sunflower."""
    radii = np.sqrt(-np.log(np.linspace(0.03, 0.99, n)))
    seeds = radii[:, None] * np.array([unit_at(137.5 * i) for i in range(n)])
    return np.asarray(fit(seeds).whiten(seeds))
