"""A matrix as a rotation, a stretch and another rotation."""

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    circle,
    fixed,
    unit_at,
)
from pcatutor import palette
from pcatutor.drawing import Arrow, Curve, Figure, Handle, Mark, Panel, Points, Scene, Segments, Text, slider

_PIXELS_PER_UNIT, _HEIGHT = 46, 220
_LARGEST_ENTRY = 1.5  # so that σ₁ is at most 3, which the third panel holds
_CIRCLE = np.asarray(circle().xy)[::2]
# The letter F has no symmetry, so every turn and flip shows.
_LETTER = np.array([(0, 0), (1, 0), (1, 2), (2.5, 2), (2.5, 3), (1, 3), (1, 4), (3, 4), (3, 5), (0, 5)])
_LETTER = (_LETTER - (1.4, 2.7)) * 0.28


def _rotation(degrees: float) -> Array:
    return np.column_stack([unit_at(degrees), unit_at(degrees + 90)])


def _angle(vector: Array) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))


def _factors(M: Array) -> tuple[float, Array, float, bool]:
    """The angle of v₁, the singular values, the angle of u₁, and whether U also flips.

    V is always a rotation with v₁ pointing to the right, so the picture does not depend on LAPACK's signs.
    """
    (a, b), (_, c) = M.T @ M
    v_angle = _angle(np.array([a - c, 2 * b]).round(12) + 0.0) / 2
    stretched = M @ _rotation(v_angle)
    return v_angle, np.linalg.norm(stretched, axis=0), _angle(stretched[:, 0]), bool(np.linalg.det(M) < -1e-9)


def _moved(M: Array, V: Array, names: tuple[str, str]) -> list[Mark]:
    """The unit circle, the letter and V's columns after the matrix M."""
    first, second = (M @ V).T
    return [
        Curve(_LETTER @ M.T, color=palette.DATA, filled=True, opacity=0.35),
        Curve(_CIRCLE @ M.T, color=palette.PROJECTION, width=2),
        Arrow(first, color=palette.DIRECTION, text=names[0]),
        Arrow(second, color=palette.SECOND_DIRECTION, text=names[1]),
    ]


def _panel(marks: list[Mark], width: int, title: str, caption: str) -> Panel:
    x, y = width / 2 / _PIXELS_PER_UNIT, _HEIGHT / 2 / _PIXELS_PER_UNIT
    axes = Segments([(-x, 0), (0, -y)], [(x, 0), (0, y)], width=1, opacity=0.25)
    return Panel(
        [axes, *marks, Text((0, -y), caption, offset=(0, -14))],
        x=(-x, x),
        y=(-y, y),
        width=width,
        height=_HEIGHT,
        title=title,
        xticks={},
        yticks={},
    )


def _timeline(steps: float) -> Panel:
    stops = [(stop, 0) for stop in range(4)]
    names = ("start", "rotated", "stretched", "rotated again")
    marks = [
        Segments(stops[0], stops[-1], color=palette.DATA, width=2),
        Points(stops, size=7),
        *(Text(stop, name, offset=(0, -22)) for stop, name in zip(stops, names, strict=True)),
        Handle((steps, 0), lambda pointer: {"steps": pointer.x}, color=palette.PROJECTION),
    ]
    return Panel(marks, x=(-0.3, 3.3), y=(-2, 1), width=800, height=44, axes=False)


def rotate_stretch_rotate() -> Figure:
    """Any 2×2 matrix M = UΣVᵀ takes the unit circle to an ellipse in three steps."""

    def draw(steps: float, a11: float, a12: float, a21: float, a22: float) -> Scene:
        M = np.array([[a11, a12], [a21, a22]])
        v_angle, sigma, u_angle, flips = _factors(M)
        V, done = _rotation(v_angle), np.clip(steps - np.arange(3), 0, 1)
        rotated = _rotation(-done[0] * v_angle)
        stretched = np.diag(1 + done[1] * (sigma - 1)) @ rotated
        finished = _rotation(done[2] * u_angle) @ np.diag([1, 1 - 2 * flips * done[2]]) @ stretched
        unnamed, flip = ("", ""), "flip and " if flips else ""
        goal = [
            Curve(_CIRCLE @ M.T, dashed=True, width=1, label="where M takes the circle"),
            Points(M.T, color=palette.HIGHLIGHT, shape="square", label="a column of M"),
            Handle(M[:, 0], lambda pointer: {"a11": pointer.x, "a21": pointer.y}, color=palette.HIGHLIGHT),
            Handle(M[:, 1], lambda pointer: {"a12": pointer.x, "a22": pointer.y}, color=palette.HIGHLIGHT),
        ]
        return Scene(
            [
                _panel(_moved(np.eye(2), V, ("v₁", "v₂")), 128, "Unit circle", "radius 1"),
                _panel(_moved(rotated, V, unnamed), 112, "1. Rotate: Vᵀ", f"by {fixed(-v_angle, 0)}°"),
                _panel(
                    _moved(stretched, V, ("σ₁", "σ₂") if steps >= 2 else unnamed),
                    280,
                    "2. Stretch: Σ",
                    f"by {fixed(sigma[0])} across and {fixed(sigma[1])} up",
                ),
                _panel(
                    [*_moved(finished, V, ("σ₁u₁", "σ₂u₂") if steps == 3 else unnamed), *goal],
                    218,
                    f"3. {(flip + 'rotate').capitalize()}: U",
                    f"by {fixed(u_angle, 0)}°",
                ),
            ],
            f"M has columns {fixed(M[:, 0], 1)} and {fixed(M[:, 1], 1)}. Its steps: rotate by {fixed(-v_angle, 0)}°, "
            f"stretch by σ₁ = {fixed(sigma[0])} and σ₂ = {fixed(sigma[1])}, then {flip}rotate by "
            f"{fixed(u_angle, 0)}°. {fixed(steps)} of the 3 steps are done.",
            below=[_timeline(steps)],
        )

    entries = {"a11": ("M₁₁", 1.2), "a12": ("M₁₂", 1.1), "a21": ("M₂₁", -0.2), "a22": ("M₂₂", 0.8)}
    return Figure(
        draw,
        "Drag the blue ring along its track to play the steps. Drag the gold rings to change the columns of M.",
        **{name: slider(*entry, -_LARGEST_ENTRY, _LARGEST_ENTRY, 0.1) for name, entry in entries.items()},
        steps=slider("Steps done", 3, 0, 3, 0.05),
    )
