"""A cloud in three dimensions, and how much of its spread a flat shadow keeps."""

from itertools import combinations, product

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    unit_at,
)
from pcatutor import palette
from pcatutor.datasets.arrays import load
from pcatutor.drawing import Arrow, Bars, Figure, Mark, Panel, Points, Scene, Segments, Text, slider
from pcatutor.drawing.scene import SHAPES
from pcatutor.pca import fit

_VARIABLES = {"bill_length_mm": "bill length", "bill_depth_mm": "bill depth", "flipper_length_mm": "flipper length"}
_HALF_BOX = 2.2
_DEGREES_PER_UNIT = 20  # so that a drag across the whole panel is nearly half a turn


def _screen(turn: float, tilt: float) -> Array:
    """The directions in the cloud that point right and up on the screen, as the columns of a 3×2 matrix."""
    (cos_turn, sin_turn), (cos_tilt, sin_tilt) = unit_at(turn), unit_at(tilt)
    return np.array([[cos_turn, sin_turn * sin_tilt], [-sin_turn, cos_turn * sin_tilt], [0, cos_tilt]])


def _gauge(kept: float, best: float) -> Panel:
    return Panel(
        [
            Bars(0.2, 0.8, 0, kept, color=palette.DATA),
            Segments((0, best), (1, best), dashed=True, width=1),
            Text((0.5, best), f"best: {best:.0%}", offset=(0, 11)),
            Text((0.5, kept), f"{kept:.0%}", offset=(0, -13), bold=True),
        ],
        width=110,
        height=370,
        title="Spread kept",
        xticks={},
        yticks={share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)},
    )


def penguin_shadow() -> Figure:
    """Turn a cloud of three standardized penguin measurements to find the shadow that keeps the most variance."""
    penguins = load("penguins").complete()
    X, species = penguins.columns(*_VARIABLES), penguins.labels["species"]
    model = fit(X, standardize=True)
    Z, best = (X - model.mean) / model.scale, float(model.explained_ratio[:2].sum())
    flocks = {name: Z[species == name] for name in np.unique(species).tolist()}
    corners = _HALF_BOX * np.array(list(product((-1, 1), repeat=3)))
    starts, ends = np.swapaxes([(a, b) for a, b in combinations(corners, 2) if np.sum(a != b) == 1], 0, 1)

    def draw(turn: float, tilt: float) -> Scene:
        screen = _screen(turn, tilt)
        kept = float(np.sum((Z @ screen) ** 2) / np.sum(Z**2))
        # Without fainter far edges, the eye cannot tell which way the box turns.
        near = (starts + ends) @ np.cross(*screen.T) > 0
        marks: list[Mark] = [
            Segments(starts[edges] @ screen, ends[edges] @ screen, width=1, opacity=opacity)
            for edges, opacity in ((~near, 0.13), (near, 0.4))
        ]
        marks += [
            Points(flock @ screen, color=color, shape=shape, size=5, opacity=0.8, label=name)
            for (name, flock), color, shape in zip(flocks.items(), palette.GROUPS, SHAPES, strict=False)
        ]
        marks += [Arrow(3.1 * tip, width=1.2, text=name) for tip, name in zip(screen, _VARIABLES.values(), strict=True)]
        shadow = Panel(
            marks,
            x=(-3.85, 3.85),
            y=(-3.85, 3.85),
            width=500,
            height=370,
            equal=True,
            axes=False,
            title=f"{len(Z)} penguins, three measurements each",
            drag=lambda pointer: {
                "turn": (turn + _DEGREES_PER_UNIT * pointer.dx + 180) % 360 - 180,
                "tilt": tilt - _DEGREES_PER_UNIT * pointer.dy,
            },
        )
        verdict = "No view does visibly better." if kept > best - 0.005 else f"The best view keeps {best:.0%}."
        view = f"Turned {turn:.0f}° and tilted {tilt:.0f}°".replace("-", "−")
        return Scene([shadow, _gauge(kept, best)], f"{view}, the shadow keeps {kept:.0%} of the spread. {verdict}")

    return Figure(
        draw,
        "Drag anywhere in the cloud to turn it, or focus a slider and use the arrow keys.",
        turn=slider("Turn (°)", -35, -180, 180),
        tilt=slider("Tilt (°)", 22, -90, 90),
    )
