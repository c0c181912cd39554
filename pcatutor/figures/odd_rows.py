"""Lesson 13: rows that are far out within the kept components, and rows that lie off them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from pcatutor import datasets, palette
from pcatutor.drawing import (
    Bars,
    Curve,
    LiveFigure,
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
from pcatutor.figures.common import Array, cloud, shown, span
from pcatutor.pca import fit

__all__ = ["odd_rows"]

GUIDE = 0.95  # the share of the rows that lie inside each dashed line
MOST_ROWS, MOST_VARIABLES = 2000, 16


def shortened(name: object, most: int) -> str:
    """A name cut in the middle, since long names often differ only at one end."""
    text = str(name)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-((most - 1) // 2) :]}"


def nearest(points: Array, pointer: Pointer, extent: Array | float = 1) -> int:
    """Which of the n×2 points is nearest on screen, where the axes cover `extent` over about the same length."""
    return int(np.argmin((((points - pointer.xy) / extent) ** 2).sum(axis=1)))


def ring(at: Array) -> Points:
    return Points(at, shape="ring", size=15, label="chosen row")


def distance_map(
    distances: Array, guides: Array, marks: list[Mark], pick: Callable[[int], Mapping[str, Any]], **options: Any
) -> Panel:
    """Score distance across and residual distance up (n×2), under `marks`. A press picks the nearest row."""
    reach = 1.1 * np.where(distances.any(axis=0), distances.max(axis=0), 1)
    lines = Segments(
        np.diag(guides), [(guides[0], reach[1]), (reach[0], guides[1])], dashed=True, width=1, label="95th percentile"
    )
    return Panel(
        [lines, *marks],
        x=(-0.03 * reach[0], reach[0]),
        y=(-0.03 * reach[1], reach[1]),
        xlabel="score distance (standard deviations)",
        drag=lambda pointer: pick(nearest(distances, pointer, reach)),
        **options,
    )


def odd_rows(X: pd.DataFrame | None = None, k: int = 2, unit: str = "°C") -> LiveFigure:
    """Each row's two distances. Pick a row to see it rebuilt, and which variable is off.

    `X` is an n×p table of measurements that share one `unit`, and is centered only. By default it is the sea
    temperatures. `pt.explore` draws the same map for any table.
    """
    table = datasets.sea_temperature() if X is None else pd.DataFrame(X)
    if len(table) > MOST_ROWS or table.shape[1] > MOST_VARIABLES:
        raise ValueError(f"This figure draws up to {MOST_ROWS} rows of {MOST_VARIABLES} variables. Use pt.explore.")
    model, values, names = fit(table), table.to_numpy(float), list(map(str, table.index))
    most = min(model.rank - 1, max(k, 6))
    if not 1 <= k <= most:
        raise ValueError(f"k must be at least 1 and below the rank, {model.rank}, or no row has a residual.")
    residuals = {j: model.residuals(values, j, "original") for j in range(1, most + 1)}
    distances = {
        j: np.column_stack([model.score_distance(values, j), model.residual_distance(values, j)]) for j in residuals
    }
    guides = {j: np.quantile(distances[j], GUIDE, axis=0) for j in residuals}
    places = np.arange(table.shape[1])
    ticks = {float(r): shortened(name, 48 // len(places) + 1) for r, name in enumerate(table.columns)}
    across, limits = (-0.6, len(places) - 0.4), span(values)
    reach = 1.15 * max(np.abs(E).max() for E in residuals.values())

    def draw(row: int, k: int) -> Scene:
        x, e, at = values[row], residuals[k][row], distances[k][row]
        r = int(np.abs(e).argmax())
        name = Text(at, shortened(names[row], 16), offset=(0, 16), bold=True)
        rebuilt = np.column_stack([places, x - e])
        profile = [
            Curve(np.column_stack([places, model.mean]), color=palette.DATA, width=1, label="mean"),
            Curve(rebuilt, color=palette.PROJECTION, width=2),
            Segments(rebuilt, np.column_stack([places, x]), color=palette.RESIDUAL, width=2),
            Points(rebuilt, color=palette.PROJECTION, shape="diamond", size=5, label="rebuilt"),
            Points(np.column_stack([places, x]), label="recorded"),
        ]
        bars = [
            Segments((across[0], 0), (across[1], 0), width=1, opacity=0.4),
            Bars(places - 0.35, places + 0.35, 0, e, color=palette.RESIDUAL, label="residual"),
        ]
        by_variable: dict[str, Any] = {"x": across, "xticks": ticks, "width": 370, "ylabel": unit}
        rows = distance_map(
            distances[k],
            guides[k],
            [cloud(distances[k], "one row"), ring(at), name],
            lambda row: {"row": row},
            height=200,
            title=f"Every row, with k = {k}",
            ylabel=f"residual distance ({unit})",
        )
        return Scene(
            [rows, Panel(profile, y=limits, height=200, title=f"Row {name.text}, recorded and rebuilt", **by_variable)],
            f"With k = {k}, row {names[row]} has score distance {shown(at[0])} and residual distance {shown(at[1])} "
            f"{unit}. Its largest residual is in {table.columns[r]}: recorded {shown(x[r])}, rebuilt "
            f"{shown(x[r] - e[r])} {unit}.",
            below=[
                Panel([], width=356, height=1, axes=False),
                Panel(bars, y=(-reach, reach), height=95, title="Recorded minus rebuilt", **by_variable),
            ],
        )

    return LiveFigure(
        draw,
        "Click a point on the left or drag across the points, or choose a row from the list.",
        row=choice("Row", {name: i for i, name in enumerate(names)}, int(distances[k][:, 1].argmax())),
        k=slider("Components kept, k", k, 1, most),
    )
