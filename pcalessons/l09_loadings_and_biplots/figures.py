"""What the components of a table mean, and what a flipped sign leaves alone."""

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    circle,
    cloud,
    fixed,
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
    switch,
)
from pcatutor.drawing.scene import Shape
from pcatutor.pca import fit

# Loadings are at most 1 and points reach about 2.4, so arrows are drawn longer, inside a circle of loading 1.
_STRETCH = 2.5
_CULTIVAR_SHAPES: tuple[Shape, ...] = ("circle", "cross", "triangle")


def _name_at(tip: Array, name: str) -> Text:
    """A name above or below an arrow's tip, drawn in from the side so that a long one stays in the panel."""
    room = 2.8 - 0.08 * len(name)
    return Text((np.clip(tip[0], -room, room), tip[1]), name, offset=(0, 13 if tip[1] > 0 else -13), bold=True)


def level_and_slope() -> Figure:
    """Pick a year, and see its twelve sea temperatures rebuilt as a level plus a slope."""
    sea = load("sea_temperature")
    model, years = fit(sea.values), sea.labels["year"].astype(int)
    Z, T = sea.values - model.mean, model.scores(sea.values, 2)
    months = np.arange(12)
    initials = {float(month): name[0] for month, name in enumerate(sea.names)}

    def by_month(values: Array) -> Array:
        return np.column_stack([months, values])

    def monthly(marks: list[Mark], title: str, ylabel: str = "") -> Panel:
        return Panel(
            marks, x=(-0.5, 11.5), y=(-3, 5), width=192, height=280, title=title, xticks=initials, ylabel=ylabel
        )

    def draw(year: int) -> Scene:
        i = year - years[0]
        level, slope = (T[i] * model.directions[:, :2]).T
        scores = [
            cloud(T, "year"),
            Handle(T[i], lambda pointer: {"year": years[pointer.nearest(T)]}, color=palette.HIGHLIGHT),
            Text(T[i], str(year), offset=(0, 19), bold=True),
        ]
        parts: list[Mark] = [
            Curve(by_month(level), color=palette.DIRECTION, width=2.5, label="level, t₁v₁"),
            Curve(by_month(slope), color=palette.SECOND_DIRECTION, width=2.5, dashed=True, label="slope, t₂v₂"),
        ]
        rebuilt = [
            Segments(by_month(Z[i]), by_month(level + slope), color=palette.RESIDUAL, label="residual"),
            Curve(by_month(level + slope), color=palette.PROJECTION, width=2.5, label="their sum, ẑ"),
            Points(by_month(Z[i]), shape="square", size=5, label="measured, z"),
        ]
        return Scene(
            [
                Panel(
                    scores,
                    x=(-7.5, 12),
                    y=(-7, 7),
                    width=240,
                    height=280,
                    equal=True,
                    title="Scores of the years",
                    xlabel="t₁, level (°C)",
                    ylabel="t₂, slope (°C)",
                ),
                monthly(parts, "Two contributions", "°C from the month's mean"),
                monthly(rebuilt, f"{year} rebuilt"),
            ],
            f"{year} has scores {fixed(T[i], 1)}. December is rebuilt as {fixed(level[-1], 1)} from the level plus "
            f"{fixed(slope[-1], 1)} from the slope: {fixed(level[-1] + slope[-1], 1)} °C from its mean. "
            f"It was measured at {fixed(Z[i, -1], 1)}.",
        )

    how = "Drag the ring from year to year."
    return Figure(draw, how, year=slider("Year", 1997, int(years[0]), int(years[-1])))


def wine_biplot() -> Figure:
    """Pick a wine and a variable in a biplot: their dot product rebuilds the cell, whatever the signs."""
    table = load("wine")
    X, names, cultivars = table.values, table.names, table.labels["cultivar"]
    model = fit(X, standardize=True)
    Z, whitened, rows = (X - model.mean) / model.scale, model.whiten(X, 2), -np.arange(len(names))
    groups = {name: cultivars == name for name in sorted(set(cultivars))}

    def draw(wine: int, variable: str, flip1: bool, flip2: bool) -> Scene:
        signs, r = np.where([flip1, flip2], -1, 1), names.index(variable)
        points, arrows = whitened * signs, model.loadings[:, :2] * signs
        point, along = points[wine], arrows[r] / np.linalg.norm(arrows[r])
        first, second = (point * arrows).T
        rebuilt = first + second
        biplot = [
            circle(_STRETCH, width=1, opacity=0.4, label="circle: length 1"),
            *(
                Points(points[member], color=palette.DATA, shape=shape, size=4.5, opacity=0.7, label=f"cultivar {name}")
                for (name, member), shape in zip(groups.items(), _CULTIVAR_SHAPES, strict=True)
            ),
            *(Arrow(_STRETCH * arrow, width=1, opacity=0.45) for arrow in arrows),
            line(along, 3, palette.PROJECTION, width=1, dashed=True),
            Arrow(_STRETCH * arrows[r], color=palette.PROJECTION),
            _name_at(_STRETCH * arrows[r], variable),
            Segments(point, (point @ along) * along, color=palette.HIGHLIGHT, width=2),
            Handle(point, lambda pointer: {"wine": pointer.nearest(points)}, color=palette.HIGHLIGHT),
        ]
        cells = [
            Bars(-4.6, 4.6, -r - 0.5, -r + 0.5, color=palette.PROJECTION, opacity=0.15),
            Bars(0, first, rows + 0.02, rows + 0.34, color=palette.DIRECTION, label="from PC1 (upper)"),
            Bars(0, second, rows - 0.34, rows - 0.02, color=palette.SECOND_DIRECTION, label="from PC2 (lower)"),
            Points(np.column_stack([rebuilt, rows]), color=palette.PROJECTION, shape="diamond", label="their sum, ẑ"),
            Points(np.column_stack([Z[wine], rows]), shape="ring", size=8, label="measured, z"),
        ]
        return Scene(
            [
                plane(
                    biplot,
                    2.9,
                    xlabel="PC1, whitened score",
                    ylabel="PC2, whitened score",
                    title=f"Biplot, arrows × {_STRETCH}",
                ),
                Panel(
                    cells,
                    x=(-4.6, 4.6),
                    y=(0.5 - len(names), 0.5),
                    width=260,
                    height=320,
                    title=f"Wine {wine} rebuilt",
                    xlabel="standard deviations from the mean",
                    yticks=dict(zip(rows.tolist(), names, strict=True)),
                    drag=lambda pointer: {"variable": names[int(np.argmin(abs(rows - pointer.y)))]},
                ),
            ],
            f"Wine {wine} is at {fixed(point)} and the arrow of {variable} is {fixed(arrows[r])}. "
            f"Their dot product is ẑ = {fixed(rebuilt[r])}; the measured z is {fixed(Z[wine, r])}.",
        )

    return Figure(
        draw,
        "Drag the ring to pick a wine, and press a row of bars to pick a variable. Then flip a sign.",
        wine=slider("Wine", 0, 0, len(X) - 1),
        variable=choice("Variable", names),
        flip1=switch("Flip PC1"),
        flip2=switch("Flip PC2"),
    )
