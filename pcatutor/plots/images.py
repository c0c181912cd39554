"""Rows as pictures."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from pcatutor import palette
from pcatutor.pca.inputs import Data, as_rows, whole_number
from pcatutor.plots.axes import given_or_new

MOST_IMAGES = 400


def image_grid(
    images: Data,
    shape: tuple[int, int] | None = None,
    *,
    titles: Sequence[object] | None = None,
    columns: int = 10,
    signed: bool = False,
    limits: tuple[float, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each row of an n×p table as an image, all on one colour scale. Missing cells are crossed out.

    Parameters
    ----------
    shape : (height, width), optional
        Square by default.
    titles : n labels, optional
    columns : int
        Images in each line of the grid.
    signed : bool
        For directions and residuals: a scale centered on zero, with a dot on each clearly negative pixel.
        Otherwise larger is darker.
    limits : (low, high), optional
        The ends of the colour scale; by default the range of the values.
    """
    values = as_rows(images).finite(allow_missing=True).values
    n, p = values.shape
    height, width = shape or (math.isqrt(p), math.isqrt(p))
    if height * width != p:
        raise ValueError(f"{p} values do not fill a {height}×{width} image. Pass shape=(height, width).")
    if not 1 <= n <= MOST_IMAGES:
        raise ValueError(f"A grid shows 1 to {MOST_IMAGES} images, not {n}. Pass a few rows, such as X[:20].")
    if titles is not None and len(titles) != n:
        raise ValueError(f"There are {n} images but {len(titles)} titles. Give one for each.")
    columns = min(whole_number(columns, "columns", 1), n)
    known = values[~np.isnan(values)] if not np.isnan(values).all() else np.zeros(1)
    largest = np.abs(known).max()
    low, high = limits or ((-largest, largest) if signed else (known.min(), known.max()))
    ends = [palette.RESIDUAL, "white", palette.PROJECTION] if signed else ["white", "black"]
    colours = LinearSegmentedColormap.from_list("pixels", ends)

    across, down = 1.12 * width, height + (0.12 if titles is None else 0.42) * width
    lines, inches = math.ceil(n / columns), min(1.3, 8 / columns)
    ax = given_or_new(ax, columns * inches + signed, lines * inches * down / across + 0.2)
    for i, image in enumerate(values.reshape(n, height, width)):
        left, top = i % columns * across, i // columns * down
        right, bottom = left + width, top + height
        shown = ax.imshow(image, colours, vmin=low, vmax=high, extent=(left, right, bottom, top))
        shown.set_interpolation("nearest")
        ax.fill([left, right, right, left], [top, top, bottom, bottom], fill=False, ec=palette.DATA, lw=0.6)
        pixel_points = 72 * inches / across
        negative = image < 0.15 * low if signed else np.zeros_like(image, dtype=bool)
        for marked, style, colour, size in (
            (np.isnan(image), "x", palette.RESIDUAL, 0.6),
            (negative, ".", "k", 0.4),
        ):
            if marked.any():
                y, x = np.nonzero(marked)
                ax.plot(left + x + 0.5, top + y + 0.5, style, color=colour, ms=size * pixel_points)
        if titles is not None:
            title = str(list(titles)[i])
            ax.text(
                left + width / 2,
                top - 0.04 * width,
                title,
                ha="center",
                va="bottom",
                size=9,
                parse_math=False,
            )
    ax.set(xlim=(-0.06 * width, columns * across), ylim=((lines - 1) * down + 1.04 * height, height - down))
    ax.set_axis_off()
    if signed:
        ax.figure.colorbar(shown, cax=ax.inset_axes((1.01, 0.05, 0.12 / (columns * inches), 0.8)))
    return ax
