"""The variance that a line keeps, and the squared residuals that it leaves."""

import numpy as np
from numpy.typing import ArrayLike

from pcalessons.shared.figure_parts import (
    Array,
    angle_handle,
    cloud,
    fixed,
    kept_bar,
    line,
    square,
    unit_at,
)
from pcatutor import palette
from pcatutor.datasets.arrays import load
from pcatutor.drawing import INK, Curve, Figure, Panel, Points, Scene, Segments, choice, slider
from pcatutor.drawing.layout import span
from pcatutor.pca import fit

_SEA_LABELS = ("March, °C from its mean", "June, °C from its mean")


def _sea() -> Array:
    months = load("sea_temperature").columns("Mar", "Jun")
    return np.asarray(months - months.mean(axis=0))


def kept_and_lost(X: ArrayLike | None = None) -> Figure:
    """Turn a line through a cloud; the variance kept and the variance lost always add to the same total.

    `X` is n×2 and is centered here. By default it is the March and June sea temperatures.
    """
    Z, labels = _sea(), _SEA_LABELS
    if X is not None:
        Z, labels = np.asarray(X, dtype=float) - fit(X).mean, ("z₁", "z₂")
    if Z.shape[1] != 2:
        raise ValueError(f"This figure draws two variables, and X has {Z.shape[1]}. Choose two columns.")
    limits, reach = span(Z, 0.12), np.abs(Z).max()
    grip = 0.85 * np.abs(limits).min()
    S: Array = np.cov(Z.T)
    total = float(np.trace(S))
    angles = range(-180, 181, 3)
    curve = np.array([(angle, unit_at(angle) @ S @ unit_at(angle)) for angle in angles])

    def draw(angle: float) -> Scene:
        w = unit_at(angle)
        projections = np.outer(Z @ w, w)
        kept = float(w @ S @ w)
        points = [
            Segments(Z, projections, color=palette.RESIDUAL, width=1, opacity=0.75, label="residual"),
            line(w, reach, label="line along w"),
            cloud(Z),
            Points(projections, color=palette.PROJECTION, shape="diamond", size=5, label="projection"),
            angle_handle(grip * w),
        ]
        by_angle = [
            Segments((-180, total), (180, total), dashed=True, width=1, label="total"),
            Curve(curve, color=palette.PROJECTION, width=2),
            Segments((angle, 0), (angle, kept), color=palette.PROJECTION, width=3),
            Segments((angle, kept), (angle, total), color=palette.RESIDUAL, width=3),
            Points((angle, kept), size=8),
        ]
        return Scene(
            [
                square(points, limits, xlabel=labels[0], ylabel=labels[1], title="Centered data"),
                kept_bar(kept, total - kept, "Variance (°C²)" if X is None else "Variance"),
                Panel(
                    by_angle,
                    x=(-180, 180),
                    y=(0, 1.03 * total),
                    width=180,
                    height=320,
                    title="Kept at each angle",
                    xlabel="angle of w",
                    xticks={-180: "−180°", 0: "0°", 180: "180°"},
                    yticks={},
                    drag=lambda pointer: {"angle": pointer.x},
                ),
            ],
            f"At {fixed(angle, 0)}°, w = {fixed(w)}. Kept {fixed(kept)} + lost {fixed(total - kept)} = "
            f"{fixed(total)}, so the line keeps {kept / total:.1%} of the total.",
        )

    how = "Drag the ring to turn the line, or focus the slider and use the arrow keys."
    return Figure(draw, how, angle=slider("Angle of w (°)", 10, -180, 180))


def two_kinds_of_miss() -> Figure:
    """Regression and PCA fit different lines, because they measure a miss in different directions."""
    Z = _sea()
    limits, reach = span(Z, 0.12), np.abs(Z).max()

    def nearest(angle: float, miss: str) -> Array:
        w = unit_at(angle)
        along = {"at right angles": Z @ w, "vertically": Z[:, 0] / w[0], "horizontally": Z[:, 1] / w[1]}
        return np.outer(along[miss], w)

    def cost(angle: float, miss: str) -> float:
        return float(((Z - nearest(angle, miss)) ** 2).sum())

    misses = {"at right angles": "PCA", "vertically": "June on March", "horizontally": "March on June"}
    low, high = 30, 70
    angles = range(low, high + 1)
    curves = {miss: np.array([(angle, cost(angle, miss)) for angle in angles]) for miss in misses}
    lowest = {miss: curve[curve[:, 1].argmin()] for miss, curve in curves.items()}

    def draw(angle: float, miss: str) -> Scene:
        w, (best, least) = unit_at(angle), lowest[miss]
        others = np.array([unit_at(lowest[other][0]) for other in misses if other != miss])
        points = [
            Segments(Z, nearest(angle, miss), color=palette.RESIDUAL, width=1, label="miss"),
            line(others, reach, palette.DATA, width=1, opacity=0.4, label="other best lines"),
            line(unit_at(best), reach, INK, dashed=True, label=f"best line: {misses[miss]}"),
            line(w, reach, label="your line"),
            cloud(Z),
            angle_handle(0.9 * reach * w),
        ]
        costs = [
            Curve(curves[miss], color=palette.RESIDUAL, width=2),
            Segments((best, 0), (best, least), dashed=True),
            Points((angle, cost(angle, miss)), size=9),
        ]
        return Scene(
            [
                square(
                    points,
                    limits,
                    xlabel=_SEA_LABELS[0],
                    ylabel=_SEA_LABELS[1],
                    title=f"Misses measured {miss}",
                ),
                Panel(
                    costs,
                    x=(low, high),
                    y=(0, 1.05 * curves[miss][:, 1].max()),
                    height=320,
                    title="Sum of squared misses (°C²)",
                    xlabel="angle of the line (°)",
                    drag=lambda pointer: {"angle": pointer.x},
                ),
            ],
            f"Measured {miss}, the squared misses from the line at {angle:.0f}° add to {cost(angle, miss):.1f}. "
            f"The least is {least:.1f}, at {best:.0f}°.",
        )

    return Figure(
        draw,
        "Drag the ring to turn the line, then change how a miss is measured.",
        angle=slider("Angle (°)", 35, low, high),
        miss=choice("Measure a miss", list(misses)),
    )
