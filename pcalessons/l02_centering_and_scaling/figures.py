"""How the origin and the units move the line that passes closest to a cloud."""

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    cloud,
    fixed,
    line,
    plane,
    unit_at,
)
from pcatutor import palette
from pcatutor.datasets.arrays import load
from pcatutor.drawing import (
    Bars,
    Curve,
    Figure,
    Handle,
    Mark,
    Panel,
    Points,
    Scene,
    Segments,
    Text,
    choice,
    slider,
    switch,
)


def _penguins(*columns: str) -> Array:
    return load("penguins").complete().columns(*columns)


def _closest_angle(products: Array) -> float:
    """The angle in degrees of the line through the origin closest to rows Z, given any multiple of ZᵀZ (2×2)."""
    return float(np.degrees(np.arctan2(2 * products[0, 1], products[0, 0] - products[1, 1])) / 2)


def move_the_origin() -> Figure:
    """The closest line through the origin follows the cloud's long axis once the origin is at the mean."""
    X = _penguins("bill_length_mm", "bill_depth_mm")
    mean = X.mean(axis=0)
    long_axis = _closest_angle(np.cov(X.T))

    def draw(length: float, depth: float, center: bool) -> Scene:
        origin = mean if center else np.array([length, depth])
        Z = X - origin
        angle = _closest_angle(Z.T @ Z)
        w, axis = unit_at(angle), unit_at(long_axis)
        missed = np.sum(Z**2) - np.sum((Z @ w) ** 2)
        marks = [
            cloud(X, "penguin", size=4),
            Segments(mean - 80 * axis, mean + 80 * axis, dashed=True, width=1, label="long axis"),
            Segments(
                origin - 90 * w,
                origin + 90 * w,
                color=palette.DIRECTION,
                width=2.5,
                label="closest line through the origin",
            ),
            Points(mean, shape="cross", size=11, label="mean"),
            Text(origin, "origin", offset=(0, -22), bold=True),
            Handle(
                origin,
                lambda pointer: {"length": pointer.x, "depth": pointer.y, "center": False},
                color=palette.DIRECTION,
            ),
        ]
        panel = Panel(
            marks,
            x=(-5, 65),
            y=(-5, 31),
            width=630,
            height=324,
            equal=True,
            title="Centered" if center else "Not centered",
            xlabel="bill length (mm)",
            ylabel="bill depth (mm)",
        )
        return Scene(
            [panel],
            f"With the origin at {fixed(origin, 1)}, the closest line lies at {fixed(angle, 0)}°, and its squared "
            f"residuals add to {missed:.0f} mm². The long axis lies at {fixed(long_axis, 0)}°.",
        )

    return Figure(
        draw,
        "Drag the ring to move the origin, or use the sliders. Then switch centering on.",
        length=slider("Origin: length", 0, 0, 60, 0.5, center=False),
        depth=slider("Origin: depth", 0, 0, 30, 0.5, center=False),
        center=switch("Center"),
    )


def _ruler(b: Array, w: Array, length: int) -> list[Mark]:
    """A ruler from the origin along b, numbered on the side that faces away from w."""
    ticks = np.outer(range(length + 1), b)
    return [
        Segments((0, 0), length * b, width=2, label="ruler"),
        Segments(ticks, ticks - 0.3 * w, width=1),
        *(Text(tick - 0.95 * w, str(reading)) for reading, tick in enumerate(ticks)),
    ]


def slide_a_line() -> Figure:
    """Slide a line across three points without turning it; it is closest when it passes through their mean."""
    X = np.array([[1.0, 2.0], [6.0, 7.0], [2.0, 9.0]])
    mean, length = X.mean(axis=0), 9
    rulers = {"level": np.array([0.0, 1.0]), "tilted": np.array([-0.6, 0.8])}
    places = np.linspace(0, length, 46)

    def draw(c: float, slope: str) -> Scene:
        b = rulers[slope]
        w, readings = np.array([b[1], -b[0]]), X @ b
        gaps, best = readings - c, float(readings.mean())
        missed, least = float(gaps @ gaps), float(np.sum((readings - best) ** 2))
        on_ruler = np.outer(readings, b)
        picture = [
            *_ruler(b, w, length),
            Segments(X, on_ruler, width=1, dashed=True, opacity=0.6),
            Segments(c * b, c * b + 20 * w, color=palette.DIRECTION, width=2.5, label="line"),
            Segments(c * b - 20 * w, c * b - 1.5 * w, color=palette.DIRECTION, width=2.5),  # leaves the number clear
            Segments(X, X - np.outer(gaps, b), color=palette.RESIDUAL, width=2.5, label="residual"),
            Points(on_ruler, color=palette.PROJECTION, shape="diamond", size=9, label="reading"),
            cloud(X, "point", size=9),
            Points(mean, shape="cross", size=11, label="mean"),
            Handle(c * b + 4.5 * w, lambda pointer: {"c": float(pointer.xy @ b)}, color=palette.DIRECTION),
        ]
        sums = [
            Curve(np.column_stack([places, least + len(X) * (best - places) ** 2]), color=palette.RESIDUAL, width=2),
            Segments((best, 0), (best, 100), dashed=True, width=1),
            Text((best, 100), "mean reading", offset=(0, 10)),
            Points((c, missed), size=9),
        ]
        return Scene(
            [
                Panel(
                    picture,
                    x=(-7, 8),
                    y=(-2, 13),
                    width=350,
                    height=350,
                    title="A line, and a ruler across it",
                    xlabel="variable 1",
                    ylabel="variable 2",
                ),
                Panel(
                    sums,
                    x=(0, length),
                    y=(0, 140),
                    width=250,
                    height=350,
                    title="Sum of squared residuals",
                    xlabel="the line's reading, c",
                    drag=lambda pointer: {"c": pointer.x},
                ),
            ],
            f"The points read {fixed(readings, 0)} and the line reads {fixed(c, 1)}. The residuals have lengths "
            f"{fixed(abs(gaps), 1)}, and their squares add to {fixed(missed)}.",
        )

    return Figure(
        draw,
        "Drag the ring to slide the line, or focus the slider and use the arrow keys. Then tilt the line.",
        c=slider("The line's reading, c", 4, 0, length, 0.1),
        slope=choice("The line is", list(rulers)),
    )


def _shares(mass: float) -> Panel:
    return Panel(
        [
            Bars(0.04, 0.26, 0, mass, color=palette.HIGHLIGHT),
            Bars(0.04, 0.26, mass, 1, color=palette.DATA),
            Text((0.3, max(mass / 2, 0.03)), f"mass {mass:.2%}", anchor="start"),
            Text((0.3, min((1 + mass) / 2, 0.97)), f"flipper {1 - mass:.2%}", anchor="start"),
        ],
        width=150,
        height=320,
        title="Share of variance",
        xticks={},
        yticks={},
    )


def change_a_unit() -> Figure:
    """Change the unit of body mass and watch the long axis swing; standardizing holds it still."""
    X = _penguins("flipper_length_mm", "body_mass_g")
    centered, S = X - X.mean(axis=0), np.cov(X.T)

    def divisors(power: float, standardize: bool) -> Array:
        return np.asarray(np.sqrt(np.diag(S)) if standardize else (1, 10.0**power))

    def angle_at(power: float, standardize: bool) -> float:
        scale = divisors(power, standardize)
        return _closest_angle(S / np.outer(scale, scale))

    curves = {on: np.array([(power, angle_at(power, on)) for power in np.linspace(0, 3, 61)]) for on in (False, True)}

    def draw(power: float, standardize: bool) -> Scene:
        scale, angle = divisors(power, standardize), angle_at(power, standardize)
        variances = np.diag(S) / scale**2
        reach, share = 3 * np.sqrt(variances.max()), variances[1] / variances.sum()
        mass_unit = {0.0: "grams", 3.0: "kilograms"}.get(power, f"units of {10.0**power:.3g} g")
        treatment = ", then standardized" if standardize else ""
        units = ("standard deviations",) * 2 if standardize else ("mm", mass_unit)
        points = plane(
            [cloud(centered / scale, "penguin", size=4), line(unit_at(angle), reach, width=2, label="long axis")],
            reach,
            title="Standardized" if standardize else "Centered",
            xlabel=f"flipper length ({units[0]})",
            ylabel=f"body mass ({units[1]})",
            drag=lambda pointer: {"power": power - 1.5 * pointer.dy / reach},
        )
        swing = Panel(
            [Curve(curves[standardize], color=palette.DIRECTION, width=2), Points((power, angle), size=9)],
            x=(-0.15, 3.15),
            y=(0, 93),
            width=170,
            height=320,
            title="Angle of the long axis",
            xlabel="unit of mass",
            xticks={0: "1 g", 1: "10 g", 2: "100 g", 3: "1 kg"},
            yticks={0: "0°", 45: "45°", 90: "90°"},
            drag=lambda pointer: {"power": pointer.x},
        )
        return Scene(
            [points, _shares(share), swing],
            f"With mass in {mass_unit}{treatment}, mass holds {share:.2%} of the two "
            f"variances' sum, and the long axis lies at {angle:.0f}°.",
        )

    return Figure(
        draw,
        "Drag the cloud up to stretch it and down to squash it, or drag the dot along the curve.",
        power=slider("Grams in a unit: 10 to the power", 2, 0, 3, 0.05),
        standardize=switch("Standardize"),
    )
