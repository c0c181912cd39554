"""Handwritten digits, rebuilt from their scores and cleaned of noise."""

from dataclasses import replace

import numpy as np

from pcalessons.shared.figure_parts import (
    Array,
    fixed,
)
from pcatutor import palette
from pcatutor.datasets.arrays import load
from pcatutor.drawing import (
    Bars,
    Curve,
    Figure,
    Handle,
    Image,
    Mark,
    Panel,
    Pointer,
    Points,
    Scene,
    Segments,
    Text,
    slider,
)
from pcatutor.pca import fit

_SIDE, _FULL_INK = 8, 16
_FITTED = 1000  # the lesson fits on these first images, and adds noise to the others


def _picture(rows: Array, title: str, pixel: int, signed: bool = False) -> Panel:
    """Rows of 64 values as images side by side. A signed image has a dot on each clearly negative pixel."""
    images = rows.reshape(-1, _SIDE, _SIDE)
    grid = np.hstack(list(np.pad(images, ((0, 0), (0, 0), (0, 1)))))[:, :-1]
    width = grid.shape[1]
    marks: list[Mark] = [Image(grid, (0, _FULL_INK))]
    if signed:
        down, across = np.nonzero(grid < -1)
        marks = [
            Image(grid, (-10, 10), ramp=(palette.RESIDUAL, "#FFFFFF", palette.PROJECTION)),
            Points(np.column_stack([across + 0.5, _SIDE - down - 0.5]), color="#000000", size=2.5),
        ]
    marks.append(Curve([(0, 0), (width, 0), (width, _SIDE), (0, _SIDE), (0, 0)], color=palette.DATA))
    return Panel(marks, x=(0, width), y=(0, _SIDE), width=pixel * width, height=pixel * _SIDE, title=title, axes=False)


def digit_from_scores() -> Figure:
    """Move through the plane of the first two scores, and see the image that each point stands for."""
    images = load("digits")
    X, digits = images.values, images.labels["digit"].astype(int)
    model = fit(X)
    T = np.asarray(model.scores(X, 2))
    backdrop = [
        Points(T[::3], color=palette.DATA, size=3, opacity=0.6),
        *(Text(T[digits == digit].mean(axis=0), str(digit), bold=True) for digit in range(10)),
    ]

    def draw(t1: float, t2: float) -> Scene:
        first, second = (model.directions[:, :2] * (t1, t2)).T
        rebuilt = model.mean + first + second
        nearest = int(((T - (t1, t2)) ** 2).sum(axis=1).argmin())
        ring = Handle((t1, t2), lambda pointer: {"t1": pointer.x, "t2": pointer.y}, color=palette.PROJECTION)
        plane = Panel(
            [*backdrop, ring],
            x=(-36, 36),
            y=(-32, 32),
            width=288,
            height=256,
            title="Scores, in units of ink",
            xlabel="t₁",
            ylabel="t₂",
        )
        return Scene(
            [plane, _picture(rebuilt, "Rebuilt from t₁ and t₂", 26), _picture(X[nearest], "Nearest real image", 26)],
            f"The image is the mean + ({fixed(t1, 0)})v₁ + ({fixed(t2, 0)})v₂. The real image with the nearest two "
            f"scores shows the digit {digits[nearest]}.",
            below=[
                _picture(model.mean, "mean", 10),
                _picture(first, "+ t₁v₁", 10, signed=True),
                _picture(second, "+ t₂v₂", 10, signed=True),
                _picture(rebuilt, "= rebuilt", 10),
            ],
        )

    return Figure(
        draw,
        "Drag the ring through the cloud. Each numeral marks the average scores of that digit.",
        t1=slider("Score t₁", -23, -35, 35),
        t2=slider("Score t₂", 6, -31, 31),
    )


def noise_and_k() -> Figure:
    """Too few components lose the image and too many let the noise in, so the error is U-shaped in k."""
    X = load("digits").values
    model, clean = fit(X[:_FITTED]), X[_FITTED:]
    V, p = model.directions, X.shape[1]
    noise = np.random.default_rng(0).standard_normal((len(clean), _SIDE**2))
    ks = np.arange(p + 1)
    # The two parts of the error are perpendicular, so each is summed once here and they add for any τ.
    omitted = (((clean - model.mean) @ V) ** 2).mean(axis=0)
    lost = np.append(omitted[::-1].cumsum()[::-1], 0)
    unit_noise_kept = np.append(0, ((noise @ V) ** 2).mean(axis=0).cumsum())
    variances = np.asarray(model.variances)
    examples = [2, 4, 5]

    def pick_k(pointer: Pointer) -> dict[str, float]:
        return {"k": pointer.x}

    def draw(k: int, tau: float) -> Scene:
        noisy = clean[examples] + tau * noise[examples]
        denoised = model.mean + (noisy - model.mean) @ V[:, :k] @ V[:, :k].T
        noise_kept = tau**2 * unit_noise_kept
        error = lost + noise_kept
        best = int(error.round(6).argmin())
        curves = [
            Curve(np.column_stack([ks, lost]), color=palette.RESIDUAL, dashed=True, label="image lost"),
            Curve(np.column_stack([ks, noise_kept]), color=palette.HIGHLIGHT, label="noise kept"),
            Curve(np.column_stack([ks, error]), width=3, label="error: their sum"),
            Points((best, error[best]), shape="diamond", size=9, color=palette.PROJECTION, label="least error"),
            Handle((k, error[k]), pick_k, color=palette.PROJECTION),
        ]
        bars = [
            Bars(
                ks[k + 1 :] - 0.5,
                ks[k + 1 :] + 0.5,
                0,
                variances[k:],
                color=palette.RESIDUAL,
                opacity=0.5,
                label="lost",
            ),
            Bars(0.5, k + 0.5, 0, 180, color=palette.PROJECTION, opacity=0.15),
            Bars(ks[1 : k + 1] - 0.5, ks[1 : k + 1] + 0.5, 0, variances[:k], color=palette.PROJECTION, label="kept"),
            Segments((0, tau**2), (p + 1, tau**2), color=palette.HIGHLIGHT, width=2),
            Text((p, tau**2), f"τ² = {fixed(tau**2)}", anchor="end", offset=(0, 11)),
        ]
        by_k = Panel(
            curves,
            x=(0, p),
            y=(0, 1.06 * error.max()),
            width=400,
            height=220,
            title="Squared error of an image, on average",
            xlabel="components kept, k",
            ylabel="ink²",
        )
        by_component = replace(
            by_k, marks=bars, y=(0, 180), width=282, title="Variances λ against τ²", xlabel="component", drag=pick_k
        )
        return Scene(
            [
                _picture(clean[examples], "Clean", 10),
                _picture(noisy, f"With noise, τ = {fixed(tau, 1)}", 10),
                _picture(denoised, f"Denoised, k = {k}", 10),
            ],
            f"With τ = {fixed(tau, 1)} and k = {k}, image lost {lost[k]:.1f} + noise kept {noise_kept[k]:.1f} = error "
            f"{error[k]:.1f}. The least is {error[best]:.1f}, at k = {best}. The noisy images have {error[p]:.1f}.",
            below=[by_k, by_component],
        )

    return Figure(
        draw,
        "Drag the ring along the curve to change k, then change the noise.",
        k=slider("Components k", 8, 0, p),
        tau=slider("Noise τ", 4, 0, 8, 0.5),
    )
