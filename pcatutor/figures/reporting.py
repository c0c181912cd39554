"""Lesson 13: rows that are far out within the kept components, and rows that lie off them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from pcatutor import datasets, palette
from pcatutor.drawing import (
    Curve,
    LiveFigure,
    Mark,
    Panel,
    Points,
    Scene,
    Segments,
    Text,
    choice,
    slider,
)
from pcatutor.figures.common import Array, cloud, nearest, shown, span
from pcatutor.pca import fit

GUIDE = 0.95  # the share of the rows that lie inside each dashed line
MOST_ROWS, MOST_VARIABLES = 2000, 16


def shortened(name: object, most: int) -> str:
    """A name cut in the middle, since long names often differ only at one end."""
    text = str(name)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-((most - 1) // 2) :]}"


def ring(at: Array) -> Points:
    return Points(at, shape="ring", size=15, label="chosen row")


def distance_map(
    distances: Array,
    guides: Array,
    marks: list[Mark],
    pick: Callable[[int], Mapping[str, Any]],
    largest: Array,
    **options: Any,
) -> Panel:
    """Score distance across and residual distance up (n×2), out to the `largest` of each.

    The dashed `guides` go under `marks`. A press picks the nearest row.
    """
    reach = 1.1 * np.where(largest > 0, largest, 1)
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


def odd_rows(X: pd.DataFrame | None = None, k: int = 2, unit: str | None = None) -> LiveFigure:
    """Each row's two distances. Pick a row to see it rebuilt, and which variable is off.

    `X` is an n×p table of measurements that share one `unit`, and is centered only. By default it is the sea
    temperatures, in °C. `pt.explore` draws the same map for any table.
    """
    table = datasets.sea_temperature() if X is None else pd.DataFrame(X)
    unit = unit or ("°C" if X is None else "data units")
    if len(table) > MOST_ROWS or table.shape[1] > MOST_VARIABLES:
        raise ValueError(f"This figure draws up to {MOST_ROWS} rows of {MOST_VARIABLES} variables. Use pt.explore.")
    model, values, names = fit(table), table.to_numpy(float), list(map(str, table.index))
    if len(set(names)) < len(names):  # the list of rows needs a name for each
        names = [f"{name} #{i + 1}" for i, name in enumerate(names)]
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
    limits, largest = span(values), np.vstack(list(distances.values())).max(axis=0)

    def draw(row: int, k: int) -> Scene:
        x, e, at = values[row], residuals[k][row], distances[k][row]
        r, name = int(np.abs(e).argmax()), shortened(names[row], 16)
        recorded, rebuilt = np.column_stack([places, x]), np.column_stack([places, x - e])
        profile = [
            Curve(np.column_stack([places, model.mean]), color=palette.DATA, width=1, label="average row"),
            Curve(rebuilt, color=palette.PROJECTION, width=2),
            Segments(rebuilt, recorded, color=palette.RESIDUAL, width=3, label="residual"),
            Points(rebuilt, color=palette.PROJECTION, shape="diamond", size=6, label="rebuilt"),
            Points(recorded, label="recorded"),
            Text(recorded[r], "+" * int(e[r] > 0) + shown(e[r]), offset=(0, 14 * np.sign(e[r])), bold=True),
        ]
        return Scene(
            [
                distance_map(
                    distances[k],
                    guides[k],
                    [cloud(distances[k], "one row"), ring(at), Text(at, name, offset=(0, 17), bold=True)],
                    lambda row: {"row": row},
                    largest,  # the same axes for every k, so that a row is seen to move
                    title=f"Every row, with k = {k}",
                    ylabel=f"residual distance ({unit})",
                ),
                Panel(
                    profile,
                    x=(-0.6, len(places) - 0.4),
                    y=limits,
                    width=370,
                    title=f"Row {name}, recorded and rebuilt",
                    xticks=ticks,
                    ylabel=f"value ({unit})",
                ),
            ],
            f"With k = {k}, row {names[row]} has score distance {shown(at[0])} and residual distance {shown(at[1])} "
            f"{unit}. Its largest residual is in {table.columns[r]}: recorded {shown(x[r])}, rebuilt "
            f"{shown(x[r] - e[r])} {unit}.",
        )

    return LiveFigure(
        draw,
        "Click a point on the left or drag across the points, or choose a row from the list.",
        row=choice("Row", {name: i for i, name in enumerate(names)}, int(distances[k][:, 1].argmax())),
        k=slider("Components kept, k", k, 1, most),
    )
