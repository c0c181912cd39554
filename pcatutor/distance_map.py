"""The map of each row's two distances, which lesson 13 and the explorer both draw."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pcatutor.drawing import Mark, Panel, Points, Segments
from pcatutor.pca.inputs import Array

GUIDE = 0.95  # the share of the rows that lie inside each dashed line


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
        drag=lambda pointer: pick(pointer.nearest(distances, reach)),
        **options,
    )
