"""The SVG of each kind of mark. Many points or segments share one path, which paints fastest."""

import base64
import struct
import zlib
from functools import singledispatch
from html import escape

import numpy as np
from numpy.typing import NDArray

from pcatutor.drawing.layout import CHARACTER_WIDTH, Frame
from pcatutor.drawing.scene import Arrow, Bars, Curve, Handle, Image, Mark, Points, Segments, Stroke, Text

# Attributes, because a <style> in each frame would make the browser restyle the whole notebook.
_HALO = 'class="halo" stroke="white" stroke-width="3" paint-order="stroke"'


def text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    """Words centered vertically on y."""
    return f'<text x="{x:.1f}" y="{y + 4.5:.1f}" text-anchor="{anchor}" {extra}>{escape(words)}</text>'


def _path(pattern: str, rows: NDArray[np.float64]) -> str:
    rows = rows[np.isfinite(rows).all(axis=1)]
    return (pattern * len(rows)) % tuple(rows.ravel().tolist())


def _fill(mark: Mark) -> str:
    return f'fill="{mark.color}" fill-opacity="{mark.opacity}"'


def _line(mark: Mark, width: float) -> str:
    dashes = ' stroke-dasharray="5 5"' if isinstance(mark, Stroke) and mark.dashed else ""
    return f'fill="none" stroke="{mark.color}" stroke-opacity="{mark.opacity}" stroke-width="{width}"{dashes}'


@singledispatch
def draw(mark: Mark, frame: Frame) -> str:
    """One mark, in pixels from its panel's corner."""
    raise TypeError(f"Cannot draw a {type(mark).__name__}.")


@draw.register
def _points(mark: Points, frame: Frame) -> str:
    d, r = mark.size, mark.size / 2
    outline, paint = {
        "circle": ("h0", _line(mark, d)),  # a round cap on a line of no length
        "square": (f"m{-r} {-r}h{d}v{d}h{-d}z", _fill(mark)),
        "triangle": (f"m0 {-r - 1}l{r + 1} {d + 1}h{-d - 2}z", _fill(mark)),
        "diamond": (f"m0 {-r - 1}l{r + 1} {r + 1} {-r - 1} {r + 1} {-r - 1} {-r - 1}z", _fill(mark)),
        "cross": (f"m{-r} {-r}l{d} {d}m0 {-d}l{-d} {d}", _line(mark, 1 + d / 8)),
        "ring": (f"m{-r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 {-d} 0", _line(mark, 1 + d / 12)),
    }[mark.shape]
    return f'<path d="{_path("M%.1f %.1f" + outline, frame.pixels(mark.xy))}" {paint}/>'


@draw.register
def _segments(mark: Segments, frame: Frame) -> str:
    pairs = np.hstack(np.broadcast_arrays(frame.pixels(mark.starts), frame.pixels(mark.ends)))
    return f'<path d="{_path("M%.1f %.1f %.1f %.1f", pairs)}" {_line(mark, mark.width)}/>'


@draw.register
def _curve(mark: Curve, frame: Frame) -> str:
    corners = _path("%.1f,%.1f ", frame.pixels(mark.xy))
    return f'<polyline points="{corners}" {_fill(mark) if mark.filled else _line(mark, mark.width)}/>'


@draw.register
def _arrow(mark: Arrow, frame: Frame) -> str:
    tail, tip = frame.pixels(mark.tail)[0], frame.pixels(mark.tip)[0]
    length = float(np.hypot(*(tip - tail)))
    if not length > 0.5:
        return ""
    along = (tip - tail) / length
    head = min(length, 6 + 2 * mark.width)
    neck, across = tip - head * along, 0.42 * head * along[::-1] * (-1, 1)
    svg = f'<path d="M{_path("%.1f %.1f ", np.array([tail, neck]))}" {_line(mark, mark.width)}/>'
    svg += f'<path d="M{_path("%.1f %.1f ", np.array([tip, neck + across, neck - across]))}z" {_fill(mark)}/>'
    if mark.text:
        half = np.array([len(mark.text) * CHARACTER_WIDTH / 2 + 2, 8])
        x, y = np.clip(tip + along * (half + 11), half, (frame.panel.width, frame.panel.height) - half)
        svg += text(x, y, mark.text, extra=f'font-weight="bold" {_HALO}')
    return svg


@draw.register
def _bars(mark: Bars, frame: Frame) -> str:
    edges = np.column_stack(np.broadcast_arrays(mark.left, mark.bottom, mark.right, mark.top))
    corners = frame.pixels(edges).reshape(-1, 4)[:, [0, 1, 2, 3, 0]]
    return f'<path d="{_path("M%.1f %.1fH%.1fV%.1fH%.1fz", corners)}" {_fill(mark)}/>'


@draw.register
def _text(mark: Text, frame: Frame) -> str:
    x, y = frame.pixels(mark.at)[0]
    extra = f"{_fill(mark)} {_HALO}"
    if mark.bold:
        extra += ' font-weight="bold"'
    return text(x + mark.offset[0], y - mark.offset[1], mark.text, mark.anchor, extra)


def _png(rgb: NDArray[np.uint8]) -> bytes:
    """Written out here, because a figure must need nothing but NumPy."""
    height, width, _ = rgb.shape
    lines = b"".join(b"\0" + line.tobytes() for line in rgb)
    chunks = b"IHDR" + struct.pack(">IIBBxxx", width, height, 8, 2), b"IDAT" + zlib.compress(lines, 1), b"IEND"
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@draw.register
def _image(mark: Image, frame: Frame) -> str:
    stops = np.linspace(*mark.limits, len(mark.ramp))
    values = np.nan_to_num(np.asarray(mark.values, dtype=float))
    channels = np.transpose([list(bytes.fromhex(color[1:])) for color in mark.ramp])
    rgb = np.dstack([np.interp(values, stops, channel) for channel in channels])
    png = _png(rgb.round().astype(np.uint8))
    return (
        f'<image width="{frame.panel.width}" height="{frame.panel.height}" preserveAspectRatio="none" '
        f'image-rendering="optimizeSpeed" href="data:image/png;base64,{base64.b64encode(png).decode()}"/>'
    )


@draw.register
def _handle(mark: Handle, frame: Frame) -> str:
    x, y = frame.pixels(mark.at)[0]
    return (
        f'<circle class="handle" cx="{x:.1f}" cy="{y:.1f}" r="10" fill="{mark.color}" fill-opacity="0.2" '
        f'stroke="{mark.color}" stroke-width="2"/>'
    )
