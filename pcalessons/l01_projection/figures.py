"""The score, the projection and the residual of one point."""

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    fixed,
    line,
    plane,
    square,
)
from pcatutor import palette
from pcatutor.drawing import Arrow, Bars, Curve, Figure, Handle, Mark, Panel, Points, Scene, Segments, Text, slider

_AXES = {"xlabel": "variable 1", "ylabel": "variable 2"}
_REACH = 6.5  # holds the projection of any point within ±5


def _right_angle(z: Array, w: Array, side: float = 0.35) -> list[Mark]:
    """The small square at the foot of the residual, if the triangle has room for it."""
    t = z @ w
    e = z - t * w
    if abs(t) < side or np.linalg.norm(e) < side:
        return []
    back, up = -np.sign(t) * side * w, side * e / np.linalg.norm(e)
    return [Curve(t * w + np.array([back, back + up, up]), width=1)]


def _lengths(bars: dict[str, tuple[float, str]]) -> Panel:
    marks: list[Mark] = [Segments((-1, 0), (3, 0), width=1, opacity=0.4)]
    for place, (value, color) in enumerate(bars.values()):
        marks += [
            Bars(place - 0.3, place + 0.3, 0, value, color=color),
            Text((place, value), fixed(value), offset=(0, 10 if value >= 0 else -10)),
        ]
    return Panel(
        marks,
        x=(-0.6, 2.6),
        y=(-8.2, 8.2),
        width=210,
        height=350,
        title="Only the score has a sign",
        xticks=dict(enumerate(bars)),
    )


def project_a_point() -> Figure:
    """Drag a point z and a direction b of any length; the score, the projection and the residual follow."""

    def draw(z1: float, z2: float, b1: float, b2: float) -> Scene:
        z, b = np.array([z1, z2]), np.array([b1, b2])
        marks: list[Mark] = []
        bars = {"‖z‖": (float(np.linalg.norm(z)), palette.DATA)}
        words = "b = (0, 0) points nowhere, so there is no line to project onto. Move b away from the origin."
        if b.any():
            w = b / np.linalg.norm(b)
            t = float(z @ w)
            e = z - t * w
            marks = [
                line(w, _REACH, width=1, dashed=True, label="line along b"),
                Segments((0, 0), t * w, color=palette.PROJECTION, width=9, opacity=0.35),
                Arrow(b, color=palette.DIRECTION, width=1.5, text="b"),
                Arrow(w, color=palette.DIRECTION, width=4),
                Text(0.6 * w + 0.55 * np.array([w[1], -w[0]]), "w", bold=True),
                *_right_angle(z, w),
                Arrow(z, t * w, color=palette.RESIDUAL, label="residual e"),
                Points(t * w, color=palette.PROJECTION, shape="diamond", size=11, label="projection tw"),
            ]
            bars |= {"score t": (t, palette.PROJECTION), "‖e‖": (float(np.linalg.norm(e)), palette.RESIDUAL)}
            words = (
                f"z·b = {fixed(z @ b)} and ‖b‖ = {fixed(np.linalg.norm(b))}, so the score is t = {fixed(t)}. "
                f"With w = {fixed(w)}, the projection is tw = {fixed(t * w)} and the residual is e = {fixed(e)}."
            )
        marks += [
            Arrow(z, color=palette.DATA, text="z"),
            Handle(z, lambda pointer: {"z1": pointer.x, "z2": pointer.y}, color=palette.DATA),
            Handle(b, lambda pointer: {"b1": pointer.x, "b2": pointer.y}, color=palette.DIRECTION),
        ]
        return Scene([plane(marks, _REACH, 350, title="A point and a direction", **_AXES), _lengths(bars)], words)

    return Figure(
        draw,
        "Drag the ring at z or the ring at b, or focus a slider and use the arrow keys.",
        z1=slider("z₁", 2, -5, 5, 0.1),
        z2=slider("z₂", 4, -5, 5, 0.1),
        b1=slider("b₁", 4, -5, 5, 0.1),
        b2=slider("b₂", 3, -5, 5, 0.1),
    )


def nearest_point() -> Figure:
    """Slide a point cw along a line; its squared distance from z is least when c is the score."""
    z, w = np.array([2.0, 4.0]), np.array([0.8, 0.6])
    t = float(z @ w)
    least = float(z @ z - t**2)
    steps = np.linspace(-1, 7, 41)
    parabola = np.column_stack([steps, ((z - np.outer(steps, w)) ** 2).sum(axis=1)])

    def draw(c: float) -> Scene:
        squared = float(np.sum((z - c * w) ** 2))
        triangle = [
            line(w, 7, width=1, dashed=True, label="line along w"),
            Segments(c * w, t * w, color=palette.PROJECTION, width=4, label="gap along the line"),
            Segments(t * w, z, color=palette.RESIDUAL, width=2.5, label="residual e"),
            Segments(c * w, z, label="from cw to z"),
            *_right_angle(z, w, 0.25),
            Points(t * w, color=palette.PROJECTION, shape="diamond", size=11),
            Points(z, color=palette.DATA, size=10),
            Text(z, "z", offset=(-8, 12), bold=True),
            Text(t * w, "tw", offset=(18, -8), bold=True),
            Text(c * w, "cw", offset=(8, -22), bold=True),
            Handle(c * w, lambda pointer: {"c": float(pointer.xy @ w)}, color=palette.DIRECTION),
        ]
        distances = [
            Curve(parabola),
            Segments((c, 0), (c, least), color=palette.RESIDUAL, width=4),
            Segments((c, least), (c, squared), color=palette.PROJECTION, width=4),
            Segments((-1, least), (7, least), dashed=True, width=1),
            Text((-0.9, least), "‖e‖²", anchor="start", offset=(0, -11)),
            Points((c, squared), size=9),
        ]
        return Scene(
            [
                square(triangle, (-1.5, 6.5), 320, title="A point cw on the line", **_AXES),
                Panel(
                    distances,
                    x=(-1, 7),
                    y=(0, 30),
                    width=280,
                    height=320,
                    title="Squared distance from cw to z",
                    xlabel="c",
                    drag=lambda pointer: {"c": pointer.x},
                ),
            ],
            f"At c = {fixed(c, 1)} the squared distance is {fixed(squared)}: {fixed(least)} from the residual "
            f"and {fixed((t - c) ** 2)} from the gap along the line.",
        )

    how = "Drag the ring along the line, or focus the slider and use the arrow keys."
    return Figure(draw, how, c=slider("c", 1, -1, 7, 0.1))
