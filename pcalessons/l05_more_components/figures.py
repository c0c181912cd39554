"""The search for a second direction, and what a turn of the axes does to a covariance matrix."""

import numpy as np

from pcalessons.shared.figure_parts import (
    angle_handle,
    cloud,
    fixed,
    line,
    plane,
    round_cloud,
    unit_at,
)
from pcatutor import palette
from pcatutor.datasets.arrays import load
from pcatutor.drawing import (
    Arrow,
    Bars,
    Curve,
    Figure,
    Handle,
    Mark,
    Panel,
    Pointer,
    Points,
    Scene,
    Segments,
    Text,
    choice,
    slider,
)
from pcatutor.pca import fit

_ARM = 2.7  # how long a unit direction is drawn, so that it clears the cloud


def spin_a_second_direction() -> Figure:
    """Spin w in the plane perpendicular to v₁, for three standardized penguin measurements."""
    X = load("penguins").complete().values[:, :3]
    model = fit(X, standardize=True)
    Z, v1 = (X - model.mean) / model.scale, model.directions[:, 0]
    S = np.cov(Z.T)
    # Angles are measured from the bill-length axis as it looks from along v₁, so the answer is not 0°.
    zero = np.eye(3)[0] - v1[0] * v1
    disc = np.column_stack([zero, np.cross(v1, zero)]) / np.linalg.norm(zero)
    camera = np.column_stack([v1, disc]) @ np.array([[np.sqrt(0.75), 0], [0.5, 0], [0, 1]])
    camera = camera @ np.array([unit_at(20), unit_at(110)])
    angles = range(-180, 181, 4)
    ring = np.array([disc @ unit_at(angle) for angle in angles])
    curve = np.column_stack([angles, np.sum(ring @ S * ring, axis=1)])
    backdrop: list[Mark] = [
        Curve(_ARM * ring @ camera, color=palette.SECOND_DIRECTION, filled=True, opacity=0.12),
        Curve(_ARM * ring @ camera, color=palette.SECOND_DIRECTION, width=1),
        cloud(Z @ camera, "penguin", size=3),
        Arrow(1.35 * _ARM * v1 @ camera, color=palette.DIRECTION, text="v₁"),
    ]
    end_on = [cloud(Z @ disc, "", size=3), Points((0, 0), color=palette.DIRECTION, size=10)]

    def turn_on_disc(pointer: Pointer) -> dict[str, float]:
        return {"angle": Pointer(*np.linalg.solve(camera.T @ disc, pointer.xy)).degrees}

    def draw(angle: float) -> Scene:
        w = disc @ unit_at(angle)
        variance, tip = float(w @ S @ w), _ARM * unit_at(angle)
        in_space = [
            *backdrop,
            Arrow(_ARM * w @ camera, color=palette.SECOND_DIRECTION, text="w"),
            Handle(_ARM * w @ camera, turn_on_disc, color=palette.SECOND_DIRECTION),
        ]
        in_plane = [
            line(unit_at(angle), 3.6, palette.SECOND_DIRECTION, width=1, dashed=True),
            *end_on,
            Arrow(tip, color=palette.SECOND_DIRECTION, text="w"),
            angle_handle(tip, color=palette.SECOND_DIRECTION),
        ]
        by_angle: list[Mark] = [Curve(curve, color=palette.PROJECTION, width=2)]
        for name, level in zip(("λ₁", "λ₂", "λ₃"), model.variances, strict=True):
            by_angle.append(Segments((-180, level), (180, level), dashed=True, width=1))
            by_angle.append(Text((0, level), f"{name} = {fixed(level)}", offset=(0, -12 if name == "λ₃" else 12)))
        return Scene(
            [
                plane(in_space, 3.9, 260, title="The plane perpendicular to v₁", axes=False),
                plane(in_plane, 3.6, 260, title="The same, looking along v₁", xlabel="standardized units"),
                Panel(
                    [*by_angle, Points((angle, variance), size=9)],
                    x=(-180, 180),
                    y=(0, 2.25),
                    width=170,
                    height=260,
                    title="Variance along w",
                    xlabel="angle of w",
                    xticks={-180: "−180°", 0: "0°", 180: "180°"},
                    drag=lambda pointer: {"angle": pointer.x},
                ),
            ],
            f"At {fixed(angle, 0)}°, w = {fixed(w)} and w·v₁ = {fixed(w @ v1)}. The variance along w is "
            f"{fixed(variance)}; the most that this plane offers is {fixed(model.variances[1])}.",
        )

    how = "Drag either ring to spin w, or focus the slider and use the arrow keys."
    return Figure(draw, how, angle=slider("Angle of w (°)", 80, -180, 180))


def turn_both_axes() -> Figure:
    """Turn two perpendicular axes together. The scores' variances and covariance change; the total does not."""
    sea = load("sea_temperature").columns("Mar", "Jun")
    sea = sea - sea.mean(axis=0)
    clouds = {
        "sea temperatures": (sea, "March, °C from its mean", "June, °C from its mean", " (°C)"),
        "a round cloud": (round_cloud(), "z₁", "z₂", ""),
    }
    reach = 1.08 * np.linalg.norm(sea, axis=1).max()
    colors = (palette.DIRECTION, palette.SECOND_DIRECTION, palette.DATA, palette.HIGHLIGHT)

    def draw(angle: float, data: str) -> Scene:
        Z, xlabel, ylabel, units = clouds[data]
        a, b = unit_at(angle), unit_at(angle + 90)
        T = Z @ np.column_stack([a, b])
        (first, both), (_, second) = T.T @ T / (len(T) - 1)
        heights = (first, second, first + second, both)
        axes = [
            cloud(Z, size=5),
            Arrow(0.75 * reach * a, color=colors[0], text="a"),
            Arrow(0.75 * reach * b, color=colors[1], text="b"),
            angle_handle(0.75 * reach * a),
        ]
        scores = [line(unit_at(0), reach, colors[0]), line(unit_at(90), reach, colors[1]), cloud(T, "", size=5)]
        bars: list[Mark] = [Segments((-0.5, 0), (3.5, 0), width=1)]
        for place, (height, color) in enumerate(zip(heights, colors, strict=True)):
            bars.append(Bars(place - 0.35, place + 0.35, 0, height, color=color))
            bars.append(Text((place, max(height, 0)), fixed(height), offset=(0, 10)))
        return Scene(
            [
                plane(axes, reach, 230, title="Centered data", xlabel=xlabel, ylabel=ylabel),
                plane(scores, reach, 230, title="Scores", xlabel=f"along a{units}", ylabel=f"along b{units}"),
                Panel(
                    bars,
                    x=(-0.5, 3.5),
                    y=(-1.1, 2.8),
                    width=190,
                    height=230,
                    title="Variances, covariance",
                    xlabel="of the scores" + units.replace("C", "C²"),
                    xticks=dict(enumerate(("var a", "var b", "total", "cov"))),
                    yticks={},
                ),
            ],
            f"With a at {fixed(angle, 0)}°, the scores have variances {fixed(first)} and {fixed(second)}, "
            f"total {fixed(first + second)}, and covariance {fixed(both)}.",
        )

    return Figure(
        draw,
        "Drag the ring to turn both axes, or focus the slider and use the arrow keys.",
        angle=slider("Angle of a (°)", 20, -180, 180),
        data=choice("Data", list(clouds)),
    )
