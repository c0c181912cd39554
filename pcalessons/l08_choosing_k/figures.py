"""What each rule makes of one k, and why a cell has to be hidden from its own scores."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    cloud,
    fixed,
    line,
    plane,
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
    Pointer,
    Points,
    Scene,
    Segments,
    choice,
    slider,
)
from pcatutor.pca import fit, held_out_error, parallel_analysis
from pcatutor.pca.choosing import HeldOutError, ParallelAnalysis

_WORST_ERROR_DRAWN = 2


@dataclass(frozen=True)
class _Evidence:
    """What the rules have to go on. Entry k of `share` and of `row_errors` is for k components."""

    chance: ParallelAnalysis
    cells: HeldOutError
    share: Array
    row_errors: Array


def _row_errors(X: Array, folds: int = 10) -> Array:
    """The mean squared residual of a cell, for k = 1 to p, when its row is held out but scored in full."""
    p = X.shape[1]
    total = np.zeros(p)
    for fold in range(folds):
        held = np.arange(len(X)) % folds == fold
        model = fit(X[~held], standardize=True)
        total += [np.sum(model.residual_distance(X[held], k) ** 2) for k in range(1, p + 1)]
    return total / X.size


def _weigh(X: Array) -> _Evidence:
    chance, cells = parallel_analysis(X, standardize=True), held_out_error(X, standardize=True)
    share = np.r_[0, chance.variances.cumsum() / chance.variances.sum()]
    return _Evidence(chance, cells, share, np.r_[cells.errors[0], _row_errors(X)])


def _tables() -> dict[str, Array]:
    wine, random = load("wine").values, np.random.default_rng(0)
    noise = random.normal(size=wine.shape)
    patterns = random.normal(size=(len(wine), 2)) @ random.normal(size=(2, wine.shape[1]))
    return {
        "wine": wine,
        "pure noise": noise,
        "two patterns in noise": patterns + 2 * noise,
        "sea temperature": load("sea_temperature").values,
    }


def _by_k(marks: list[Mark], low: float, last: int, **options: Any) -> Panel:
    ticks = {float(k): str(k) for k in range(last + 1) if k % 2 == (low > 0)}
    return Panel(marks, x=(low, last + 0.6), height=270, xticks=ticks, drag=_set_k, **options)


def _set_k(pointer: Pointer) -> dict[str, float]:
    return {"k": pointer.x}


def _scree(chance: ParallelAnalysis, k: int) -> Panel:
    variances, j = chance.variances, np.arange(1, len(chance.variances) + 1)
    marks = [
        Bars(j[:k] - 0.35, j[:k] + 0.35, 0, variances[:k], color=palette.PROJECTION, label="kept"),
        Bars(j[k:] - 0.2, j[k:] + 0.2, 0, variances[k:], color=palette.RESIDUAL, label="lost"),
        Bars(j - 0.5, j + 0.5, chance.shuffled.min(axis=0), chance.threshold, opacity=0.3, label="shuffled data"),
        Segments((0, 1), (len(j) + 1, 1), dashed=True, width=1, label="λ = 1"),
    ]
    return _by_k(marks, 0.4, len(j), y=(0, 1.08 * variances[0]), width=240, title="Variance λ", xlabel="component")


def _share(share: Array, k: int) -> Panel:
    curve = np.column_stack([np.arange(len(share)), share])
    marks = [
        Curve(curve, color=palette.PROJECTION, width=2),
        Segments((k, 0), curve[k], color=palette.PROJECTION, width=3),
        Points(curve[k], size=9),
    ]
    percent = {level / 100: f"{level}%" for level in range(0, 101, 20)}
    return _by_k(
        marks, -0.6, len(share) - 1, y=(0, 1.04), width=190, title="Proportion kept", xlabel="k", yticks=percent
    )


def _errors(evidence: _Evidence, k: int) -> Panel:
    # Errors run to thousands at the far end, so the curve leaves by the top of the panel.
    cells = np.array(list(enumerate(evidence.cells.errors.clip(max=10 * _WORST_ERROR_DRAWN))))
    rows = np.array(list(enumerate(evidence.row_errors)))
    marks = [
        Segments((k, 0), (k, _WORST_ERROR_DRAWN), width=1, opacity=0.5),
        Curve(rows, color=palette.DATA, dashed=True, width=2, label="held-out rows"),
        Curve(cells, color=palette.RESIDUAL, width=2, label="held-out cells"),
        Points([rows[k], *cells[k : k + 1]], size=9),
        Points(cells[evidence.cells.errors.argmin()], color=palette.RESIDUAL, shape="ring", size=16, label="lowest"),
    ]
    limits = (0, _WORST_ERROR_DRAWN)
    return _by_k(marks, -0.6, len(rows) - 1, y=limits, width=220, title="Squared error of a cell", xlabel="k")


def k_by_every_rule() -> Figure:
    """One k drives the scree plot with its band of shuffled data, the proportion kept and the held-out errors."""
    tables = _tables()
    weighed = cache(lambda table: _weigh(tables[table]))

    def draw(k: int, table: str) -> Scene:
        evidence = weighed(table)
        chance, cells = evidence.chance, evidence.cells
        k = min(k, len(chance.variances))  # the tables differ in width
        on_cells = "held-out cells cannot be predicted at all"  # p scores cannot come from p − 1 cells
        if k < len(cells.errors):
            on_cells = f"{fixed(cells.errors[k])} on held-out cells"
        return Scene(
            [_scree(chance, k), _share(evidence.share, k), _errors(evidence, k)],
            f"For {table}, standardized, k = {k} keeps {evidence.share[k]:.1%}. The error is "
            f"{fixed(evidence.row_errors[k])} on held-out rows and {on_cells}. "
            f"The Kaiser rule keeps {np.sum(chance.variances > 1)}, parallel analysis {chance.k} "
            f"and held-out cells {cells.k}.",
        )

    return Figure(
        draw,
        "Drag sideways in any panel to change k, then try another table.",
        k=slider("Components kept, k", 3, 0, 13),
        table=choice("Table", list(tables)),
    )


def hidden_cell() -> Figure:
    """A projection follows the cell that it claims to predict. A prediction from the other cell does not."""
    v, reach = np.array([0.6, 0.8]), 11
    ends = np.array([-reach, reach])

    def draw(z1: float, z2: float) -> Scene:
        z = np.array([z1, z2])
        projection, prediction = (z @ v) * v, z1 / v[0] * v
        row = [
            line(v, reach, label="line along w"),
            Segments(z, projection, color=palette.RESIDUAL, dashed=True),
            Segments(z, prediction, color=palette.RESIDUAL, width=2, label="miss"),
            Points(projection, color=palette.PROJECTION, shape="diamond", size=10, label="from both cells"),
            Points(prediction, color=palette.HIGHLIGHT, shape="square", size=10, label="from cell 1 alone"),
            cloud(z, "held-out row", 9),
            Handle(z, lambda pointer: {"z1": pointer.x, "z2": pointer.y}),
        ]
        estimates = [
            Segments((-reach, -reach), (reach, reach), color=palette.DATA, dashed=True, width=1, label="no error"),
            Curve(np.column_stack([ends, (z1 * v[0] + ends * v[1]) * v[1]]), color=palette.PROJECTION),
            Segments((-reach, prediction[1]), (reach, prediction[1]), color=palette.HIGHLIGHT),
            Points((z2, projection[1]), color=palette.PROJECTION, shape="diamond", size=10),
            Points((z2, prediction[1]), color=palette.HIGHLIGHT, shape="square", size=10),
        ]
        return Scene(
            [
                plane(row, reach, xlabel="cell 1, z₁", ylabel="cell 2, z₂", title="One held-out row"),
                plane(
                    estimates,
                    reach,
                    xlabel="true value of cell 2",
                    ylabel="estimate of cell 2",
                    title="Does the estimate follow the truth?",
                    drag=lambda pointer: {"z2": pointer.x},
                ),
            ],
            f"Cell 2 is {fixed(z2)}. From both cells it is rebuilt as {fixed(projection[1])}, a miss of "
            f"{fixed(z2 - projection[1])}. From cell 1 alone it is predicted as {fixed(prediction[1])}, a miss of "
            f"{fixed(z2 - prediction[1])}.",
        )

    return Figure(
        draw,
        "Drag the ring straight up and down, and watch which estimate follows it.",
        z1=slider("Cell 1", 6, -7.5, 7.5, 0.5),
        z2=slider("Cell 2", 3, -10, 10, 0.1),
    )
