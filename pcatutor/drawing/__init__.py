"""Scenes, their SVG, and the widget that keeps them live. Nothing here knows about PCA."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pcatutor.drawing.scene import (
    INK,
    Arrow,
    Bars,
    Curve,
    Handle,
    Image,
    Mark,
    Panel,
    Pointer,
    Points,
    Scene,
    Segments,
    Text,
)

if TYPE_CHECKING:
    from pcatutor.drawing.controls import choice, slider, switch
    from pcatutor.drawing.live import LiveFigure

__all__ = [
    "INK",
    "Arrow",
    "Bars",
    "Curve",
    "Handle",
    "Image",
    "LiveFigure",
    "Mark",
    "Panel",
    "Pointer",
    "Points",
    "Scene",
    "Segments",
    "Text",
    "choice",
    "slider",
    "switch",
]


def __getattr__(name: str) -> Any:
    """The widgets load on first use, because the grader draws scenes without them."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'live' if name == 'LiveFigure' else 'controls'}"), name)
