"""A whole scene as SVG: axes, marks and legend."""

import math
from dataclasses import replace
from html import escape

from pcatutor.drawing.layout import Frame, arrange, left_margin, text_width, ticks
from pcatutor.drawing.marks import draw, text
from pcatutor.drawing.scene import (
    Arrow,
    Bars,
    Curve,
    Handle,
    Mark,
    Panel,
    Points,
    Scene,
    Segments,
    Stroke,
    Text,
)

_SWATCH = Frame(Panel((), width=22, height=12), 0, 0, (0, 1), (0, 1))
_SMALL = 'font-size="11.5"'


def _axes(frame: Frame) -> str:
    panel = frame.panel
    w, h = panel.width, panel.height
    svg = text(w / 2, -13, panel.title, extra='font-weight="bold"') if panel.title else ""
    if panel.xlabel:
        svg += text(w / 2, h + (29 if panel.axes else 13), panel.xlabel)
    if panel.axes:
        (x0, x1), (y0, y1) = frame.x, frame.y
        lines: list[tuple[float, str]] = []  # only automatic ticks get one
        for value, label in ticks(panel.xticks, frame.x, w).items():
            x = w * (value - x0) / (x1 - x0)
            svg += text(x, h + 11, label, extra=_SMALL)
            if panel.xticks is None:
                lines.append((value, f"M{x:.1f} 0v{h}"))
        for value, label in ticks(panel.yticks, frame.y, h).items():
            y = h * (y1 - value) / (y1 - y0)
            svg += text(-5, y, label, "end", _SMALL)
            if panel.yticks is None:
                lines.append((value, f"M0 {y:.1f}h{w}"))
        grid, zero = "".join(line for _, line in lines), "".join(line for value, line in lines if value == 0)
        svg += text(-h / 2, 10 - left_margin(panel), panel.ylabel, extra='transform="rotate(-90)"')
        svg += f'<path d="{grid}" stroke="currentColor" stroke-opacity="0.09"/>'
        svg += f'<path d="{zero}M0 0h{w}v{h}H0z" fill="none" stroke="currentColor" stroke-opacity="0.3"/>'
    return svg


def _panel(frame: Frame) -> str:
    panel = frame.panel
    # The inner <svg> clips to the panel; words and handles may overhang it.
    clipped = "".join(draw(mark, frame) for mark in panel.marks if not isinstance(mark, Text | Handle))
    on_top = "".join(draw(mark, frame) for mark in panel.marks if isinstance(mark, Text | Handle))
    size = f'width="{panel.width}" height="{panel.height}"'
    if panel.drag or any(isinstance(mark, Handle) for mark in panel.marks):
        on_top += f'<rect class="draggable" {size} fill-opacity="0"/>'
    place = f'transform="translate({frame.left:.0f} {frame.top:.0f})"'
    return f"<g {place}>{_axes(frame)}<svg {size}>{clipped}</svg>{on_top}</g>"


def _sample(mark: Mark) -> Mark:
    """A small mark of the same look, for the legend."""
    match mark:
        case Points():
            return replace(mark, xy=(0.6, 0.5), size=min(max(mark.size, 7), 10))
        case Arrow():
            return replace(mark, tail=(0, 0.5), tip=(1, 0.5), text="")
        case Stroke() if not (isinstance(mark, Curve) and mark.filled):
            return Segments((0, 0.5), (1, 0.5), color=mark.color, width=max(mark.width, 2), dashed=mark.dashed)
    return Bars(0.3, 0.9, 0, 1, color=mark.color, opacity=mark.opacity)


def _legend(frames: list[Frame], width: float, top: float) -> tuple[str, float]:
    labelled = {mark.label: mark for frame in frames for mark in frame.panel.marks if mark.label}
    svg, x, y = "", 8.0, top + 6
    for label, mark in labelled.items():
        needed = 40 + text_width(label)
        if x > 8 and x + needed > width + 12:
            x, y = 8.0, y + 19
        swatch = draw(_sample(mark), _SWATCH)
        svg += f'<g transform="translate({x:.0f} {y:.0f})">{swatch}{text(27, 6, label, "start")}</g>'
        x += needed
    return svg, y + 18 if labelled else top


def to_svg(scene: Scene, room: float = math.inf) -> str:
    """The scene as one SVG element for a page `room` pixels wide, inked in `currentColor` to follow the theme."""
    frames, width, height = arrange(scene, room)
    legend, height = _legend(frames, width, height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" aria-label="{escape(scene.description)}" '
        'font-size="13" fill="currentColor" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(map(_panel, frames))}{legend}</svg>"
    )
