"""What a figure shows. Positions are in data units; sizes and offsets are in pixels."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

INK = "currentColor"  # the theme's text colour
Shape = Literal["circle", "square", "triangle", "diamond", "cross", "ring"]
SHAPES: tuple[Shape, ...] = ("circle", "square", "triangle", "diamond", "cross", "ring")


@dataclass(frozen=True)
class Pointer:
    """Where the pointer is, and how far it has come since the press."""

    x: float
    y: float
    dx: float = 0.0
    dy: float = 0.0

    @property
    def xy(self) -> NDArray[np.float64]:
        return np.array([self.x, self.y])

    @property
    def degrees(self) -> float:
        """The angle from the positive x axis, from -180 to 180."""
        return float(np.degrees(np.arctan2(self.y, self.x)))

    def nearest(self, points: NDArray[Any], extent: ArrayLike = 1) -> int:
        """Which of the n×2 points is nearest on screen, where the axes cover `extent` over about the same length."""
        return int(np.argmin((((points - self.xy) / extent) ** 2).sum(axis=1)))


# A drag answers with new values for the figure's controls, so the keyboard can do whatever it does.
Drag = Callable[[Pointer], Mapping[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Mark:
    """Anything drawn in a panel. One with a `label` appears in the legend."""

    color: str = INK
    opacity: float = 1.0
    label: str = ""


@dataclass(frozen=True, kw_only=True)
class Stroke(Mark):
    width: float = 1.5
    dashed: bool = False


@dataclass(frozen=True)
class Points(Mark):
    xy: ArrayLike  # (n, 2) or (2,)
    _: KW_ONLY
    size: float = 6
    shape: Shape = "circle"


@dataclass(frozen=True)
class Segments(Stroke):
    starts: ArrayLike  # (n, 2) or (2,)
    ends: ArrayLike


@dataclass(frozen=True)
class Curve(Stroke):
    xy: ArrayLike  # (n, 2)
    _: KW_ONLY
    filled: bool = False


@dataclass(frozen=True)
class Arrow(Stroke):
    tip: ArrayLike
    tail: ArrayLike = (0, 0)
    _: KW_ONLY
    width: float = 2.5
    text: str = ""  # written just past the tip


@dataclass(frozen=True)
class Bars(Mark):
    """Rectangles. The four edges broadcast against each other."""

    left: ArrayLike
    right: ArrayLike
    bottom: ArrayLike
    top: ArrayLike


@dataclass(frozen=True)
class Text(Mark):
    at: ArrayLike
    text: str
    _: KW_ONLY
    anchor: Literal["start", "middle", "end"] = "middle"
    offset: tuple[float, float] = (0, 0)  # right and up
    bold: bool = False


@dataclass(frozen=True)
class Image(Mark):
    """A grid of values that fills its panel, first row on top."""

    values: ArrayLike
    limits: tuple[float, float]
    _: KW_ONLY
    ramp: tuple[str, ...] = ("#FFFFFF", "#000000")  # colours as #RRGGBB, from the low limit to the high one


@dataclass(frozen=True)
class Handle(Mark):
    """A ring to take hold of. A press anywhere in the panel takes the nearest one."""

    at: ArrayLike
    drag: Drag


@dataclass(frozen=True)
class Panel:
    """One pair of axes. `width` and `height` leave out the labels round it."""

    marks: Sequence[Mark]
    _: KW_ONLY
    x: tuple[float, float] = (0, 1)
    y: tuple[float, float] = (0, 1)
    width: int = 300
    height: int = 300
    equal: bool = False  # widen x or y until a unit is equally long on both
    title: str = ""
    xlabel: str = ""
    ylabel: str = ""
    xticks: Mapping[float, str] | None = None  # None chooses round numbers; {} shows none
    yticks: Mapping[float, str] | None = None
    axes: bool = True
    drag: Drag | None = None  # for a press in a panel that has no handle


@dataclass(frozen=True)
class Scene:
    """A row of panels, perhaps with a second row below, and what they show in words."""

    panels: Sequence[Panel]
    description: str
    below: Sequence[Panel] = ()
