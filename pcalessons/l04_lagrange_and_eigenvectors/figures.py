"""Gradients on the unit circle, what a matrix does to a vector, and the principal axes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    angle_handle,
    circle,
    cloud,
    fixed,
    line,
    plane,
    round_cloud,
    unit_at,
)
from pcatutor import palette
from pcatutor.drawing import Arrow, Curve, Figure, Mark, Panel, Points, Scene, Segments, Text, choice, slider
from pcatutor.drawing.layout import span
from pcatutor.pca import fit

_TURN = "Drag the ring round the circle, or focus the slider and use the arrow keys."
_ANGLES = range(-180, 181, 3)
_CIRCLE = np.array([unit_at(angle) for angle in _ANGLES])
_REACH = 1.95


def _lined_up(w: Array, other: Array) -> bool:
    """Whether `other` is within half a degree, the slider's resolution, of the line along the unit vector w."""
    return bool(abs(w @ other) > unit_at(0.5)[0] * np.linalg.norm(other))


def _climb(angle: float, uphill: Array, name: str, contours: Sequence[Mark], title: str) -> Panel:
    """w on the unit circle, with the arrow `uphill` at its tip and the part of that arrow along the circle."""
    w = unit_at(angle)
    sideways = uphill - (uphill @ w) * w
    marks = [
        *contours,
        circle(width=2, label="unit circle"),
        line(w, _REACH, width=1, dashed=True),
        Arrow(w, color=palette.DIRECTION, label="w"),
        Segments(w + sideways, w + uphill, color=palette.RESIDUAL, width=1, dashed=True),
        Arrow(w + sideways, w, color=palette.RESIDUAL, label=f"sideways part of {name}"),
        Arrow(w + uphill, w, color=palette.HIGHLIGHT, text=name),
        angle_handle(w),
    ]
    return plane(marks, _REACH, 330, title=title, xlabel="w₁", ylabel="w₂")


def _profile(angle: float, value: float, heights: Array, title: str) -> Panel:
    """The heights all the way round the circle, with the present one marked."""
    return Panel(
        [Curve(np.column_stack([_ANGLES, heights]), color=palette.PROJECTION, width=2), Points((angle, value), size=9)],
        x=(-180, 180),
        y=span([0, *heights]),
        height=330,
        title=title,
        xlabel="angle of w",
        xticks={tick: f"{fixed(tick, 0)}°" for tick in range(-180, 181, 90)},
        drag=lambda pointer: {"angle": pointer.x},
    )


def _advice(w: Array, uphill: Array, name: str, is_highest: bool) -> str:
    if _lined_up(w, uphill):
        return f"{name} lines up with w, to the nearest degree: this is a {'maximum' if is_highest else 'minimum'}."
    way = "anticlockwise" if w[0] * uphill[1] > w[1] * uphill[0] else "clockwise"
    return f"{name} has a sideways part, so turning {way} gains more."


def uphill_on_a_circle() -> Figure:
    """Lagrange's idea on a flat slope: f = 4w₁ + 3w₂ stops rising where its gradient has no part along the circle."""
    gradient = np.array([4.0, 3.0])
    levels = np.arange(-10, 11, 2.5)
    feet = np.outer(levels, gradient) / (gradient @ gradient)
    across = gradient[::-1] * (-1, 1)
    contours = [
        Segments(feet - across, feet + across, color=palette.DATA, width=1, label="contour"),
        *(Text(foot + 0.26 * across, f"f = {fixed(f, 0)}") for f, foot in zip(levels[2:7:2], feet[2:7:2], strict=True)),
    ]

    def draw(angle: float) -> Scene:
        w = unit_at(angle)
        f = float(gradient @ w)
        return Scene(
            [
                _climb(angle, 0.15 * gradient, "∇f", contours, "Contours of f = 4w₁ + 3w₂"),
                _profile(angle, f, _CIRCLE @ gradient, "f round the circle"),
            ],
            f"At {fixed(angle, 0)}°, w = {fixed(w)} and f = {fixed(f)}. {_advice(w, gradient, '∇f', f > 0)}",
        )

    return Figure(draw, _TURN, angle=slider("Angle of w (°)", -30, -180, 180))


def line_up_with_w() -> Figure:
    """Move w over the contours of wᵀSw, for the five rows of lesson 3, until Sw lines up with it."""
    model = fit([[6, 8], [-6, -8], [-4, 3], [4, -3], [0, 0]])
    S = model.loadings @ model.loadings.T
    level_one = _CIRCLE / np.sqrt(model.variances) @ model.directions.T
    heights = np.sum(_CIRCLE @ S * _CIRCLE, axis=1)
    contours: list[Mark] = []
    for level in (12.5, 50, 100, 150):
        contours.append(
            Curve(np.sqrt(level) * level_one, color=palette.DATA, width=1, label="contour" if level == 50 else "")
        )
    for level, angle in ((12.5, -110), (50, -85), (100, -110), (150, -130)):
        contours.append(Text(unit_at(angle) * np.sqrt(level / (unit_at(angle) @ S @ unit_at(angle))), f"{level:g}"))

    def draw(angle: float) -> Scene:
        w = unit_at(angle)
        variance = float(w @ S @ w)
        through_w = Curve(np.sqrt(variance) * level_one, color=palette.PROJECTION, label="contour through w")
        return Scene(
            [
                _climb(angle, S @ w / 55, "Sw", [*contours, through_w], "Contours of wᵀSw"),
                _profile(angle, variance, heights, "The variance wᵀSw round the circle"),
            ],
            f"At {fixed(angle, 0)}°, w = {fixed(w)}, Sw = {fixed(S @ w, 1)} and wᵀSw = {fixed(variance)}. "
            + _advice(w, S @ w, "Sw", variance > heights.mean()),
        )

    return Figure(draw, _TURN, angle=slider("Angle of w (°)", 10, -180, 180))


_MATRICES = {
    "symmetric: rows (2, 1), (1, 2)": [[2, 1], [1, 2]],
    "not symmetric: rows (3, 1), (0, 2)": [[3, 1], [0, 2]],
    "a quarter turn: rows (0, −1), (1, 0)": [[0, -1], [1, 0]],
    "a doubling: rows (2, 0), (0, 2)": [[2, 0], [0, 2]],
}


def _degrees_turned(w: Array, image: Array) -> Array:
    """The anticlockwise angle from w to its image; both are (2,) or (n, 2)."""
    return np.asarray(np.angle((image @ (1, 1j)) / (w @ (1, 1j)), deg=True))


def find_an_eigenvector() -> Figure:
    """A matrix turns most vectors. Look for the ones that it only stretches."""

    def draw(angle: float, matrix: str) -> Scene:
        w, M = unit_at(angle), np.array(_MATRICES[matrix])
        turned = float(_degrees_turned(w, M @ w))
        marks = [
            circle(width=1, label="every unit w"),
            Curve(_CIRCLE @ M.T, color=palette.HIGHLIGHT, width=1, dashed=True, label="every Mw"),
            line(w, 3.6, width=1, dashed=True),
            Arrow(M @ w, color=palette.HIGHLIGHT, text="Mw"),
            Arrow(w, color=palette.DIRECTION, label="w"),
            angle_handle(w),
        ]
        verdict = f"M turns w by {abs(turned):.1f}°, so w is not an eigenvector."
        if np.isclose(turned, 0):
            verdict = f"Mw = {w @ M @ w:.0f}w, so w is an eigenvector with eigenvalue {w @ M @ w:.0f}."
        turns = _degrees_turned(_CIRCLE, _CIRCLE @ M.T)
        profile = _profile(angle, turned, turns, "How far M turns w, anticlockwise (°)")
        return Scene(
            [
                plane(marks, 3.6, 330, title="w and Mw", xlabel="first entry", ylabel="second entry"),
                replace(profile, y=(-45, 100)),
            ],
            f"At {fixed(angle, 0)}°, w = {fixed(w)} and Mw = {fixed(M @ w)}. {verdict}",
        )

    return Figure(
        draw, _TURN, angle=slider("Angle of w (°)", 110, -180, 180), matrix=choice("Matrix M", list(_MATRICES))
    )


def _first_angle(correlation: Array | float, ratio: float) -> Array:
    """The angle of v₁, from −90° to 90°, when the standard deviations are 1 and `ratio`."""
    return np.asarray(np.degrees(np.arctan2(2 * correlation * ratio, 1 - ratio**2)) / 2)


def principal_axes() -> Figure:
    """The axes of a cloud as its correlation changes. With equal variances they stay at ±45°."""
    points = round_cloud()
    positive = np.linspace(0.005, 0.95, 40)

    def draw(correlation: float, ratio: float) -> Scene:
        root = np.array([[1, correlation * ratio], [0, ratio * np.sqrt(1 - correlation**2)]])
        variances = np.linalg.eigvalsh(root.T @ root)[::-1]
        angle = float(_first_angle(correlation, ratio))
        marks: list[Mark] = [
            cloud(points @ root, size=5),
            Curve(2 * _CIRCLE @ root, color=palette.PROJECTION, label="two standard deviations"),
        ]
        angles: list[Mark] = [
            Curve(np.column_stack([half, _first_angle(half, ratio)]), color=palette.DIRECTION, width=2)
            for half in (-positive, positive)
        ]
        verdict = "The eigenvalues tie, so no direction is first."
        if correlation or ratio != 1:
            first, second = 2 * np.sqrt(variances)
            marks.append(Arrow(first * unit_at(angle), color=palette.DIRECTION, text="v₁"))
            marks.append(Arrow(second * unit_at(angle + 90), color=palette.SECOND_DIRECTION, text="v₂"))
            angles.append(Points((correlation, angle), size=9))
            verdict = f"The first principal axis is at {fixed(angle, 1)}°."
        return Scene(
            [
                plane(marks, 4, 330, title="A made-up cloud and its principal axes", xlabel="z₁", ylabel="z₂"),
                Panel(
                    angles,
                    x=(-1, 1),
                    y=(-95, 95),
                    height=330,
                    title="Angle of the first axis",
                    xlabel="correlation ρ",
                    yticks={tick: f"{fixed(tick, 0)}°" for tick in range(-90, 91, 45)},
                    drag=lambda pointer: {"correlation": pointer.x},
                ),
            ],
            f"With standard deviations 1.0 and {fixed(ratio, 1)} and correlation {fixed(correlation)}, "
            f"the eigenvalues are {fixed(variances[0])} and {fixed(variances[1])}. {verdict}",
        )

    return Figure(
        draw,
        "Drag across the second panel to change the correlation. Then make the standard deviations unequal.",
        correlation=slider("Correlation ρ", 0.7, -0.95, 0.95, 0.05),
        ratio=slider("Standard deviation of z₂", 1.0, 0.5, 1.5, 0.1),
    )
