"""An observation rebuilt from its components, one at a time."""

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    fixed,
    kept_bar,
    line,
    plane,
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
    Points,
    Scene,
    Segments,
    Text,
    choice,
    slider,
)
from pcatutor.drawing.layout import span
from pcatutor.pca import fit


def _contribution(tail: Array, step: Array, away_from: Array, name: str, color: str) -> list[Mark]:
    """An arrow, named beside its middle on the side that faces away from a point."""
    length, middle = np.linalg.norm(step), tail + step / 2
    if length < 0.05:
        return []
    side = np.array([-step[1], step[0]]) / length
    x, y = side if side @ (middle - away_from) > 0 else -side
    return [Arrow(tail + step, tail, color=color, width=3.5), Text(middle, name, offset=(22 * x, 16 * y), bold=True)]


def tip_to_tail() -> Figure:
    """Each direction, stretched by its score, is one leg of a walk from the mean to the observation."""
    V, reach = np.array([[0.8, -0.6], [0.6, 0.8]]), 6.2
    # A score's sign makes sense only if the figure shows which way each direction points.
    signposts: list[Mark] = []
    for v, name, color in zip(V.T, ("v₁", "v₂"), (palette.DIRECTION, palette.SECOND_DIRECTION), strict=True):
        signposts += [Arrow(7 * v, 6 * v, color=color), Text(6.5 * v, name, offset=(-14, 0) if v[0] < 0 else (0, 16))]

    def draw(z1: float, z2: float, k: int) -> Scene:
        z = np.array([z1, z2])
        t = z @ V
        first, second = (V * t).T
        rebuilt = V[:, :k] @ t[:k]
        kept, lost = t[:k] @ t[:k], t[k:] @ t[k:]
        marks: list[Mark] = [
            line(V[:, 0], reach, width=1, label="line along v₁"),
            line(V[:, 1], reach, palette.SECOND_DIRECTION, width=1, dashed=True, label="line along v₂"),
            Segments(rebuilt, z, color=palette.RESIDUAL, width=3, dashed=True, label="residual e"),
        ]
        marks += signposts
        if k > 0:
            marks += _contribution(np.zeros(2), first, z, "t₁v₁", palette.DIRECTION)
        if k > 1:
            marks += _contribution(first, second, np.zeros(2), "t₂v₂", palette.SECOND_DIRECTION)
        marks += [
            Points(rebuilt, color=palette.PROJECTION, shape="diamond", size=10, label="reconstruction ẑ"),
            Points(z, color=palette.DATA, size=7, label="observation z"),
            Handle(z, lambda pointer: {"z1": pointer.x, "z2": pointer.y}, color=palette.DATA),
        ]
        scores: list[Mark] = [Segments((0.4, 0), (2.6, 0), width=1)]
        for j, score in enumerate(t, 1):
            scores += [
                Bars(j - 0.3, j + 0.3, 0, score, color=palette.PROJECTION if j <= k else palette.RESIDUAL),
                Text((j, score), fixed(score), offset=(0, 10 if score >= 0 else -10)),
            ]
        names: dict[float, str] = {j: f"t{'₁₂'[j - 1]} {'kept' if j <= k else 'omitted'}" for j in (1, 2)}
        return Scene(
            [
                plane(
                    marks, reach, xlabel="variable 1, centered: z₁", ylabel="variable 2, centered: z₂", title=f"k = {k}"
                ),
                Panel(scores, x=(0.4, 2.6), y=(-8.2, 8.2), width=160, height=320, title="Scores", xticks=names),
                kept_bar(kept, lost, "Squared length of z"),
            ],
            f"z = {fixed(z, 1)} has the scores {fixed(t)}. With k = {k}, ẑ = {fixed(rebuilt)}, and the gap that is "
            f"left has length {fixed(np.sqrt(lost))}.",
        )

    return Figure(
        draw,
        "Drag the ring to move the observation, then change how many components are kept.",
        z1=slider("z₁", 1, -5, 5, 0.1),
        z2=slider("z₂", 4, -5, 5, 0.1),
        k=choice("Components kept, k", [0, 1, 2], 1),
    )


def year_rebuilt() -> Figure:
    """Twelve monthly temperatures rebuilt from k scores: one year's error, beside that of all the years."""
    table = load("sea_temperature")
    X, first_year = table.values, int(table.labels["year"][0])
    model, months = fit(X), np.arange(1, 13)
    T, V, variances = np.asarray(model.scores(X)), model.directions, model.variances

    def by_month(values: Array) -> Array:
        return np.column_stack([months, values])

    def draw(year: int, k: int) -> Scene:
        x, t = X[year - first_year], T[year - first_year]
        rebuilt, squares = model.mean + V[:, :k] @ t[:k], t**2
        top = 1.08 * max(squares.max(), variances[0])
        curves = [
            Curve(by_month(model.mean), color=palette.DATA, dashed=True, label="mean"),
            Segments(by_month(rebuilt), by_month(x), color=palette.RESIDUAL, width=2.5, label="omitted"),
            Curve(by_month(rebuilt), color=palette.PROJECTION, width=2.5, label="rebuilt"),
            Points(by_month(x), color=palette.DATA, size=8, label="measured"),
        ]
        bars = [
            Bars(months[:k] - 0.35, months[:k] + 0.35, 0, squares[:k], color=palette.PROJECTION),
            Bars(months[k:] - 0.35, months[k:] + 0.35, 0, squares[k:], color=palette.RESIDUAL),
            Points(by_month(variances), shape="cross", label="λ, from all the years"),
            Segments((k + 0.5, 0), (k + 0.5, top), dashed=True, width=1),
            Handle((k + 0.5, 0.85 * top), lambda pointer: {"k": pointer.x - 0.5}, color=palette.HIGHLIGHT),
        ]
        return Scene(
            [
                Panel(
                    curves,
                    x=(0.5, 12.5),
                    y=span(X),
                    width=380,
                    title=f"{year}, rebuilt with k = {k}",
                    ylabel="sea temperature (°C)",
                    xticks=dict(zip(range(1, 13), table.names, strict=True)),
                ),
                Panel(
                    bars,
                    x=(0, 13),
                    y=(-0.03 * top, top),
                    width=280,
                    title=f"Squared scores of {year}",
                    xlabel="component (kept to the left of the ring)",
                    ylabel="°C²",
                    xticks={j: str(j) for j in range(1, 13)},
                ),
            ],
            f"With k = {k}, the reconstruction error of {year} is {fixed(((x - rebuilt) ** 2).sum())}, and its "
            f"omitted squared scores add to {fixed(squares[k:].sum())}. "
            f"The omitted λ add to {fixed(variances[k:].sum())}.",
        )

    return Figure(
        draw,
        "Drag the ring sideways to keep more or fewer components, then try other years.",
        k=slider("Components kept, k", 1, 0, 12),
        year=slider("Year", 1998, first_year, first_year + len(X) - 1),
    )
