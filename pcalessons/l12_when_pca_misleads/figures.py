"""A first direction that one row can seize, and one that the sample cannot settle."""

from functools import cache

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
from pcatutor.drawing import Bars, Figure, Handle, Panel, Points, Scene, Segments, Text, choice, slider
from pcatutor.pca import bootstrap, fit

_RESAMPLES = 100


def _degrees_between(directions: Array, v: Array) -> Array:
    """The angle between lines, from 0 to 90, so that a direction's sign does not matter."""
    return np.asarray(np.degrees(np.arccos(np.abs(directions @ v).clip(max=1))))


def one_outlier() -> Figure:
    """Drag one extra row away from 61 real ones, until the first direction points at it."""
    months = load("sea_temperature").columns("Mar", "Jun")
    Z, reach = months - months.mean(axis=0), 15
    clean = fit(Z)
    v = clean.directions[:, 0]

    def draw(march: float, june: float) -> Scene:
        extra = np.array([march, june])
        model = fit(np.vstack([Z, extra]))
        w, mean = model.directions[:, 0], model.mean
        foot = mean + ((extra - mean) @ w) * w
        misses = np.array([np.linalg.norm(extra - foot), np.linalg.norm(extra - (extra @ v) * v)])
        points = [
            line(v, reach, palette.DATA, dashed=True, label="PC1 without it"),
            Segments(mean - 2 * reach * w, mean + 2 * reach * w, color=palette.DIRECTION, width=2, label="PC1 with it"),
            cloud(Z, "61 years", 4),
            Segments(extra, foot, color=palette.RESIDUAL, width=2, label="its residual"),
            Points(extra, color=palette.HIGHLIGHT, shape="square", size=8, label="extra row"),
            Handle(extra, lambda pointer: {"march": pointer.x, "june": pointer.y}, color=palette.HIGHLIGHT),
        ]
        return Scene(
            [
                plane(
                    points, reach, xlabel="March, °C from its mean", ylabel="June, °C from its mean", title="62 rows"
                ),
                _two_bars(np.array([model.variances[0], clean.variances[0]]), 9, palette.PROJECTION, "λ₁ (°C²)"),
                _two_bars(misses, 22, palette.RESIDUAL, "Its residual (°C)"),
            ],
            f"An extra row at {fixed(extra, 1)} turns PC1 by {_degrees_between(w, v):.0f}°. The row is "
            f"{fixed(misses[0], 1)} °C from the line fitted with it, and {fixed(misses[1], 1)} °C from the line "
            "fitted without it.",
        )

    return Figure(
        draw,
        "Drag the extra row: first along the dashed line, then straight away from it.",
        march=slider("March (°C)", 13, -14, 14, 0.1),
        june=slider("June (°C)", -6, -14, 14, 0.1),
    )


def _two_bars(heights: Array, top: float, color: str, title: str) -> Panel:
    at = np.arange(2)
    labels = [Text((x, height), fixed(height, 1), offset=(0, 10)) for x, height in enumerate(heights)]
    return Panel(
        [Bars(at - 0.3, at + 0.3, 0, heights, color=color), *labels],
        x=(-0.6, 1.6),
        y=(0, top),
        width=150,
        height=320,
        title=title,
        xlabel="fitted",
        xticks={0: "with it", 1: "without it"},
    )


def _round_cloud(n: int) -> tuple[Array, Array]:
    """n rows whose covariance matrix is the identity, and the covariance matrices of their resamples."""
    sample = np.random.default_rng(3).normal(size=(n, 2))
    Z = fit(sample).whiten(sample)
    resampled = bootstrap(Z, 2, rounds=_RESAMPLES)
    V = resampled.directions
    return Z, (V * resampled.variances[:, np.newaxis]) @ V.mT


def bootstrap_fan() -> Figure:
    """The first directions of resampled rows fan out as the second variance comes up to the first."""
    v1, v2, reach = unit_at(30), unit_at(120), 3.6
    round_cloud = cache(_round_cloud)
    edges = np.arange(0, 91, 5)

    def draw(second: float, n: int) -> Scene:
        # Squeezing the cloud squeezes every resample in the same way, so one bootstrap serves a whole drag.
        Z, covariances = round_cloud(n)
        squeeze = np.array([v1, np.sqrt(second) * v2])
        firsts = np.linalg.eigh(squeeze.T @ covariances @ squeeze).eigenvectors[:, :, -1]
        angles = _degrees_between(firsts, v1)
        most = float(np.quantile(angles, 0.95))
        side = 3 * np.sqrt(second) * v2
        fan = [
            Segments(-3.4 * firsts, 3.4 * firsts, color=palette.DIRECTION, width=1, opacity=0.5, label="resampled PC1"),
            cloud(Z @ squeeze, size=5 if n < 100 else 3.5),
            Segments(-2 * reach * v1, 2 * reach * v1, dashed=True, label="PC1 of the sample"),
            Segments((0, 0), side, color=palette.SECOND_DIRECTION, width=2, label="3√λ₂ along PC2"),
            Handle(
                side,
                lambda pointer: {"second": (pointer.xy @ v2 / 3) ** 2},
                color=palette.SECOND_DIRECTION,
            ),
        ]
        counts = [
            Bars(edges[:-1] + 0.3, edges[1:] - 0.3, 0, np.histogram(angles, edges)[0], color=palette.DIRECTION),
            Segments((most, 0), (most, 101), color=palette.RESIDUAL, label="95% turn less"),
        ]
        return Scene(
            [
                plane(fan, reach, xlabel="z₁", ylabel="z₂", title=f"{_RESAMPLES} resamples of {n} rows"),
                Panel(
                    counts,
                    x=(0, 90),
                    y=(0, 103),
                    height=320,
                    title="How far PC1 turned",
                    xlabel="angle from PC1 of the sample",
                    ylabel="resamples",
                    xticks={angle: f"{angle}°" for angle in range(0, 91, 15)},
                ),
            ],
            f"With λ₁ = 1.00, λ₂ = {fixed(second)} and {n} rows, 95% of the resamples turn PC1 by less than "
            f"{most:.0f}°.",
        )

    return Figure(
        draw,
        "Drag the ring outward to fatten the cloud, then change the number of rows.",
        second=slider("Second variance λ₂", 0.4, 0.02, 0.98, 0.02),
        n=choice("Rows", [50, 200, 800]),
    )
