"""From a standardized reconstruction back to the original units."""

from collections.abc import Callable

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    cloud,
    fixed,
)
from pcatutor import palette
from pcatutor.datasets.arrays import load
from pcatutor.drawing import (
    Figure,
    Handle,
    Mark,
    Panel,
    Pointer,
    Points,
    Scene,
    Segments,
    Text,
    slider,
    switch,
)
from pcatutor.drawing.layout import span
from pcatutor.pca import fit

# The orchard of lesson 7's example C.
_MEAN, _S, _V1 = np.array([50.0, 100.0]), np.array([10.0, 20.0]), np.array([0.6, 0.8])
_SIZE = np.array([206, 300])  # pixels
_WRONG_ROUTES: dict[str, tuple[str, Callable[[Array], Array]]] = {
    "no_rescaling": ("No rescaling", lambda z_hat: _MEAN + z_hat),
    "shared": ("One shared s", lambda z_hat: _MEAN + _S[0] * z_hat),
    "shift_first": ("Means first", lambda z_hat: _S * (z_hat + _MEAN)),
    "no_means": ("No means", lambda z_hat: _S * z_hat),
    "twice": ("Means twice", lambda z_hat: 2 * _MEAN + _S * z_hat),
}


def _pair(measured: Array, rebuilt: Array, size: float) -> list[Mark]:
    return [
        Segments(rebuilt, measured, color=palette.RESIDUAL, width=2.5, label="error"),
        Points(rebuilt, color=palette.PROJECTION, shape="diamond", size=size + 1, label="rebuilt"),
        Points(measured, color=palette.DATA, size=size, label="measured"),
    ]


def _half(scale: Array) -> Array:
    """Half the width and height of a panel, with a unit equally long on both axes."""
    return np.asarray(_SIZE * (np.array([3.5, 3.3]) * scale / _SIZE).max())


def _landing(at: Array, name: str) -> list[Mark]:
    """Where a wrong route ends in the last panel. One that ends outside is marked where it leaves."""
    half = _half(_S)
    beyond = np.abs((at - _MEAN) / (0.86 * half)).max()
    offset = (at - _MEAN) / max(beyond, 1)
    words_at = _MEAN + np.clip(offset, -half * (0.35, 1), half * (0.35, 1))
    # Names go below their crosses, except where they would meet another route's name or the tree.
    beside = {"Means twice": (0, 13), "One shared s": (-50, 0)}.get(name, (0, -14))
    return [
        Points(_MEAN + offset, color=palette.HIGHLIGHT, shape="cross", size=9, label="wrong route"),
        Text(words_at, f"{name.lower()}, far off" if beyond > 1 else name.lower(), offset=beside),
    ]


def _stage(title: str, units: tuple[str, ...], scale: Array, shift: Array, marks: list[Mark], z: Array) -> Panel:
    """A panel in which the standardized point z is drawn at shift + scale·z. Its ticks are 2 deviations apart."""

    def moved(pointer: Pointer) -> dict[str, float]:
        girth, crop = _MEAN + _S * (pointer.xy - shift) / scale
        return {"girth": girth, "crop": crop}

    (left, bottom), (right, top) = shift - _half(scale), shift + _half(scale)
    across, up = ({at: fixed(at, 0) for at in axis} for axis in (shift + np.outer([-2, 0, 2], scale)).T.tolist())
    along = 9 * scale * _V1
    return Panel(
        [
            Segments([(left, 0), (0, bottom)], [(right, 0), (0, top)], width=1, opacity=0.3),
            Segments(shift - along, shift + along, color=palette.DIRECTION, label="line of reconstructions"),
            Points(shift, shape="ring", size=6, label="the mean"),
            *_pair(shift + scale * z, shift + scale * (z @ _V1) * _V1, 8),
            *marks,
            Handle(shift + scale * z, moved, color=palette.DATA),
        ],
        x=(left, right),
        y=(bottom, top),
        width=int(_SIZE[0]),
        height=int(_SIZE[1]),
        title=title,
        xlabel=f"girth ({units[0]})",
        ylabel=f"crop ({units[1]})",
        xticks=across,
        yticks=up,
    )


def routes_back() -> Figure:
    """One reconstruction in standardized, centered and original units, and where each wrong route ends."""

    def draw(girth: float, crop: float, **taken: bool) -> Scene:
        x, origin = np.array([girth, crop]), np.zeros(2)
        z = (x - _MEAN) / _S
        z_hat = (z @ _V1) * _V1
        ends = {name: route(z_hat) for key, (name, route) in _WRONG_ROUTES.items() if taken[key]}
        wrong = [mark for name, at in ends.items() for mark in _landing(at, name)]
        return Scene(
            [
                _stage("Standardized", ("standard deviations",) * 2, np.ones(2), origin, [], z),
                _stage("Times s: centered", ("cm from the mean", "kg from the mean"), _S, origin, [], z),
                _stage("Plus the means: original", ("cm", "kg"), _S, _MEAN, wrong, z),
            ],
            f"x = {fixed(x, 0)} is rebuilt as ẑ = {fixed(z_hat)}. Times s this is {fixed(_S * z_hat, 1)}, and with "
            f"the means x̂ = {fixed(_MEAN + _S * z_hat, 1)}."
            + "".join(f" {name} gives {fixed(at)}." for name, at in ends.items()),
        )

    return Figure(
        draw,
        "Drag the ring in any panel to change the tree, then switch on each wrong route.",
        girth=slider("Girth (cm)", 77, 20, 80),
        crop=slider("Crop (kg)", 112, 60, 140),
        **{key: switch(name, key == "no_rescaling") for key, (name, _) in _WRONG_ROUTES.items()},
    )


def _mid(values: Array) -> Array:
    """Each value as a point halfway across its own narrow panel."""
    return np.column_stack([np.full(len(values), 0.5), values])


def penguin_rebuilt() -> Figure:
    """Any penguin, rebuilt from k standardized components and shown in millimetres and grams."""
    X, units = load("penguins").complete().values, ("mm", "mm", "mm", "g")
    model = fit(X, standardize=True)
    T = np.asarray(model.scores(X))
    names = ("Bill length", "Bill depth", "Flipper", "Mass")

    def nearest(pointer: Pointer) -> dict[str, int]:
        return {"bird": pointer.nearest(T[:, :2])}

    def measured(values: Array) -> str:
        return ", ".join(f"{fixed(v, 1 if unit == 'mm' else 0)} {unit}" for v, unit in zip(values, units, strict=True))

    def draw(bird: int, k: int) -> Scene:
        x, t = X[bird], T[bird]
        rebuilt = model.mean + model.scale * (model.directions[:, :k] @ t[:k])
        birds = Panel(
            [cloud(T[:, :2], label="", size=4), Points(t[:2], size=7), Handle(t[:2], nearest, color=palette.HIGHLIGHT)],
            x=span(T[:, 0]),
            y=span(T[:, 1]),
            equal=True,
            width=280,
            height=280,
            title="All the birds",
            xlabel="first score t₁",
            ylabel="second score t₂",
        )
        gauges = [
            Panel(
                [Segments((0, mean), (1, mean), dashed=True, width=1, label="the mean"), *_pair(at, at_rebuilt, 9)],
                y=(mean - 3.2 * s, mean + 3.2 * s),
                width=64,
                height=280,
                title=name,
                xlabel=unit,
                xticks={},
            )
            for name, unit, mean, s, at, at_rebuilt in zip(
                names, units, model.mean, model.scale, _mid(x), _mid(rebuilt), strict=True
            )
        ]
        return Scene(
            [birds, *gauges], f"Bird {bird} measures {measured(x)}. Rebuilt with k = {k}: {measured(rebuilt)}."
        )

    return Figure(
        draw,
        "Drag the ring to another bird, then change how many components are kept.",
        bird=slider("Bird", 0, 0, len(X) - 1),
        k=slider("Components kept, k", 2, 0, 4),
    )
