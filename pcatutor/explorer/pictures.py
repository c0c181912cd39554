"""The scree plot, the scores and the map of odd rows."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pcatutor import palette
from pcatutor.distance_map import GUIDE, distance_map, ring
from pcatutor.drawing import Bars, Curve, Mark, Panel, Points, Scene
from pcatutor.drawing.layout import shortened, span
from pcatutor.drawing.scene import SHAPES
from pcatutor.explorer.analysis import Analysis
from pcatutor.explorer.survey import as_words
from pcatutor.pca.inputs import Array

MOST_POINTS = 3000
ODDEST = 10
MOST_BARS = 60


@dataclass(frozen=True, eq=False)
class Drawn:
    """The rows to draw, as positions in `analysis.X`, with what does not change while the learner points at them."""

    analysis: Analysis
    sample: NDArray[np.intp]
    oddest: tuple[NDArray[np.intp], NDArray[np.intp]]  # by score distance and by residual distance
    guides: Array


def drawn(analysis: Analysis) -> Drawn:
    """Every row of a small table. Of a large one, a fixed random sample and the oddest rows."""
    distances = analysis.distances
    far, off = (np.argsort(-column, kind="stable")[: ODDEST if column.any() else 0] for column in distances.T)
    sample = np.random.default_rng(0).permutation(len(distances))[:MOST_POINTS]
    sample = np.unique(np.concatenate([sample, far, off]))
    return Drawn(analysis, sample, (far, off), np.quantile(distances, GUIDE, axis=0))


def scree(analysis: Analysis, width: int) -> Scene:
    k, every_share = analysis.k, 100 * analysis.model.explained_ratio
    shares = every_share[: min(analysis.bars, MOST_BARS)]
    j = np.arange(1, len(shares) + 1)
    running = np.column_stack([j, shares.cumsum()])
    marks: list[Mark] = [
        Bars(j[:k] - 0.4, j[:k] + 0.4, 0, shares[:k], color=palette.PROJECTION, label="kept"),
        Bars(j[k:] - 0.25, j[k:] + 0.25, 0, shares[k:], color=palette.RESIDUAL, label="lost"),
        Curve(running, label="running total"),
        Points(running, size=4),
    ]
    step = next(step for step in (1, 5, 10) if step * width >= 21 * len(j))
    panel = Panel(
        marks,
        x=(0.3, len(j) + 0.7),
        y=(0, 104),
        width=width,
        height=190,
        xlabel=f"component (first {len(j)} of {len(every_share):,})" if len(j) < len(every_share) else "component",
        ylabel="share of the variance (%)",
        xticks={float(number): str(number) for number in j if number == 1 or number % step == 0},
    )
    return Scene([panel], f"Scree plot. With k = {k}, {every_share[:k].sum():.1f}% of the variance is kept.")


def rows_scene(view: Drawn, across: int, up: int, color: Hashable | None, chosen: int | None) -> Scene:
    """The scores on two components, counted from 1, beside each row's two distances. `chosen` is ringed."""
    analysis, model, count = view.analysis, view.analysis.model, len(view.sample)
    rows = view.sample if chosen is None else np.append(view.sample, chosen)
    scores = model.scores(analysis.X.iloc[rows].to_numpy(), max(across, up))[:, [across - 1, up - 1]]
    score_unit, score_suffix = _readable(np.abs(scores).max())
    residual_unit, residual_suffix = _readable(analysis.distances[:, 1].max())
    scores, distances = scores / score_unit, analysis.distances[rows] / (1, residual_unit)
    groups = _groups(view, color)

    def marks(xy: Array) -> list[Mark]:
        size, opacity = (6, 0.85) if count <= 500 else (4, 0.6)
        points = [
            Points(
                xy[:count][members],
                color=palette.DATA if color is None else palette.GROUPS[g % 6],
                shape=SHAPES[(g + g // 6) % 6],
                size=size,
                opacity=opacity,
                label=label,
            )
            for g, (label, members) in enumerate(groups)
        ]
        return [*points] if chosen is None else [*points, ring(xy[-1])]

    def pick(i: int) -> dict[str, str]:
        return {"row": analysis.names[rows[i]]}

    xlabel, ylabel = (f"PC{j}, {model.explained_ratio[j - 1]:.1%}{score_suffix}" for j in (across, up))
    panels = [
        Panel(
            marks(scores),
            x=span(scores[:, 0]),
            y=span(scores[:, 1]),
            width=380,
            equal=True,
            title="Scores",
            xlabel=xlabel,
            ylabel=ylabel,
            drag=lambda pointer: pick(pointer.nearest(scores)),
        ),
        distance_map(
            distances,
            view.guides / (1, residual_unit),
            marks(distances),
            pick,
            distances.max(axis=0),
            title=f"Odd rows, with k = {analysis.k}",
            ylabel=f"residual distance{residual_suffix}",
        ),
    ]
    words = f"All {count:,} rows are drawn."
    if count < len(analysis.X):
        words = (
            f"The pictures draw a random sample of {MOST_POINTS:,} of the {len(analysis.X):,} rows, and the oddest. "
            "The fit and the downloads use them all."
        )
    if chosen is not None:
        within, off = analysis.distances[chosen]
        units = "standardized" if model.standardized else "log" if analysis.settings.logs else "original"
        words += (
            f" Row {shortened(analysis.names[chosen], 60)} has score distance {within:.2f}, "
            f"and residual distance {off:.4g} in {units} units."
        )
    return Scene(panels, words)


def _groups(view: Drawn, color: Hashable | None) -> list[tuple[str, NDArray[np.bool_]]]:
    """Each group's name in the legend, and which of the drawn rows are in it."""
    if (groups := view.analysis.groups(color)) is None:
        return [("", np.ones(len(view.sample), dtype=bool))]
    labels = np.array(as_words(groups.iloc[view.sample], "missing"), dtype=object)
    return [(shortened(name, 40), labels == name) for name in sorted(set(labels), key=_numbers_in_order)]


def _numbers_in_order(name: str) -> str:
    return name.zfill(20) if name.isdigit() else name


def _readable(largest: float) -> tuple[float, str]:
    """A power of ten that keeps an axis's numbers short, and how its label says so."""
    if largest == 0 or 0.3 <= largest < 500:
        return 1, ""
    unit = 10.0 ** np.floor(np.log10(largest))
    return unit, f" (× {unit:,g})"
