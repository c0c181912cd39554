"""Rows that are far out within the kept components, and rows that lie off them."""

from typing import Any

import numpy as np

from pcalessons.shared.figure_parts import Array, cloud, fixed
from pcatutor import palette
from pcatutor.datasets.arrays import load
from pcatutor.distance_map import GUIDE, distance_map, ring
from pcatutor.drawing import (
    Curve,
    Figure,
    Panel,
    Points,
    Scene,
    Segments,
    Text,
    choice,
    slider,
)
from pcatutor.drawing.layout import shortened, span
from pcatutor.pca import fit

MOST_ROWS, MOST_VARIABLES = 2000, 16


def _labelled(X: Any) -> tuple[Array, list[str], list[str]]:
    """A table's numbers, and the names of its rows and of its columns."""
    if X is None:
        sea = load("sea_temperature")
        return sea.values, sea.labels["year"].tolist(), sea.names
    n, p = np.shape(X)
    if n > MOST_ROWS or p > MOST_VARIABLES:
        raise ValueError(f"This figure draws up to {MOST_ROWS} rows of {MOST_VARIABLES} variables. Use pt.explore.")
    fit(X)  # it says what is amiss, in the table's own terms
    rows, columns = (X.index, X.columns) if hasattr(X, "columns") else (range(n), range(p))
    return np.asarray(X, dtype=float), list(map(str, rows)), list(map(str, columns))


def odd_rows(X: Any = None, k: int = 2, unit: str | None = None) -> Figure:
    """Each row's two distances. Pick a row to see it rebuilt, and which variable is off.

    `X` is an n×p table of measurements that share one `unit`, and is centered only. By default it is the sea
    temperatures, in °C. `pt.explore` draws the same map for any table.
    """
    values, names, variables = _labelled(X)
    unit = unit or ("°C" if X is None else "data units")
    model = fit(values)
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
    places = np.arange(len(variables))
    ticks = {float(r): shortened(name, 48 // len(places) + 1) for r, name in enumerate(variables)}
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
            Text(recorded[r], ("+" if e[r] > 0 else "") + fixed(e[r]), offset=(0, 14 * np.sign(e[r])), bold=True),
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
            f"With k = {k}, row {names[row]} has score distance {fixed(at[0])} and residual distance {fixed(at[1])} "
            f"{unit}. Its largest residual is in {variables[r]}: recorded {fixed(x[r])}, rebuilt "
            f"{fixed(x[r] - e[r])} {unit}.",
        )

    return Figure(
        draw,
        "Click a point in the first panel or drag across the points, or choose a row from the list.",
        row=choice("Row", {name: i for i, name in enumerate(names)}, int(distances[k][:, 1].argmax())),
        k=slider("Components kept, k", k, 1, most),
    )
