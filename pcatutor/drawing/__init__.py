"""Scenes, their SVG, and the widget that keeps them live. Nothing here knows about PCA."""

from pcatutor.drawing.controls import choice, slider, switch
from pcatutor.drawing.live import LiveFigure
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
