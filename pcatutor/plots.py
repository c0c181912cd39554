"""Static matplotlib plots of a fitted model. Each draws on `ax`, or on a new figure, and returns the Axes.

Components are numbered from 1, as in PC1. Names are drawn with `parse_math=False`, so that `$` stays text.
"""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pcatutor import palette
from pcatutor.pca import PCA
from pcatutor.pca.inputs import Array, Data, as_rows, whole_number

__all__ = ["biplot", "image_grid", "loadings", "scores", "scree"]

MARKERS = "os^DvP<X>*p"  # eleven shapes against six colours, so no pairing repeats
# Blue and orange mean kept and lost, so components take the colours of the directions, and then repeat them.
COMPONENT_COLOURS = (palette.DIRECTION, palette.SECOND_DIRECTION, palette.DATA, palette.HIGHLIGHT)
MOST_COMPONENTS = 6
MOST_GROUPS = 24
MOST_NAMES = 30
MOST_ARROWS = 15
MOST_IMAGES = 400


def scree(model: PCA, k: int | None = None, *, threshold: Data = None, ax: Axes | None = None) -> Axes:
    """Bars of the first k variances (all m), with their share of the total on the right-hand axis.

    `threshold` is drawn as a dashed line: one number, or one for each component as from `parallel_analysis`.
    """
    m, total = len(model.variances), model.variances.sum()
    numbers = np.arange(1, len(model.directions_table(k).columns) + 1)
    if threshold is not None and np.shape(threshold) not in ((), (m,)):
        raise ValueError(f"threshold must be one number, or {m} of them: one for each component.")
    ax = _axes(ax, 6, 3.6)
    bars = ax.bar(numbers, model.variances[: len(numbers)], color=palette.PROJECTION, label="variance")
    if len(numbers) <= 10:
        ax.bar_label(bars, [f"{share:.1%}" for share in model.explained_ratio[: len(numbers)]], padding=2)
    if threshold is not None:
        levels = np.broadcast_to(threshold, m)[: len(numbers)]
        edges = np.arange(len(numbers) + 1) + 0.5
        ax.stairs(levels, edges, baseline=None, color=palette.RESIDUAL, ls="--", lw=2, label="threshold")
        ax.legend(frameon=False)
    ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.margins(y=0.12)
    units = "standardized" if model.standardized else "original units²"
    ax.set(xlabel="Component", ylabel=f"Variance λ ({units})", xlim=(0.4, len(numbers) + 0.6))
    right = ax.secondary_yaxis("right", functions=(lambda v: np.divide(v, total), lambda s: np.asarray(s) * total))
    right.yaxis.set_major_formatter(PercentFormatter(1))
    right.set_ylabel("Share of the total variance")
    return ax


def scores(
    model: PCA, X: Data, labels: Data = None, *, components: tuple[int, int] = (1, 2), ax: Axes | None = None
) -> Axes:
    """The rows of the n×p table X on two components, at equal scale.

    `labels` gives each row's group, which is shown by colour and shape. A Series is matched to a DataFrame's
    rows by index, so it may still include rows that X has dropped.
    """
    pair = _pair(components, len(model.variances))
    points, groups = np.atleast_2d(model.scores(X, max(pair) + 1))[:, pair], _groups(X, labels)
    ax = _axes(ax, 6.5, 4.6)
    _scatter(ax, points, groups)
    _name_axes(ax, model, pair, "score")
    ax.set_aspect("equal", adjustable="datalim")
    return ax


def biplot(
    model: PCA, X: Data, labels: Data = None, *, components: tuple[int, int] = (1, 2), ax: Axes | None = None
) -> Axes:
    """Rows as points and variables as arrows. The arguments are those of `scores`.

    Points are whitened scores tⱼ/√λⱼ, read on the bottom and left axes. Arrows are loadings vⱼ√λⱼ, read on
    the top and right. A point's dot product with an arrow is that cell of Z, as two components rebuild it.
    """
    pair = _pair(components, model.rank)
    points, groups = np.atleast_2d(model.whiten(X, max(pair) + 1))[:, pair], _groups(X, labels)
    arrows = model.loadings[:, pair]
    lengths = np.linalg.norm(arrows, axis=1)
    reach = np.abs(points).max(initial=1.0)
    stretch = 0.85 * reach / lengths.max()
    longest = np.argsort(-lengths, kind="stable")[:MOST_ARROWS]

    ax = _axes(ax, 8, 5.6)
    _scatter(ax, points, groups, alpha=0.6)
    _draw_arrows(ax, stretch * arrows[longest], [str(model.variable_names[r]) for r in longest], reach)
    _name_axes(ax, model, pair, "whitened score")
    ax.set(xlim=(-1.75 * reach, 1.75 * reach), ylim=(-1.1 * reach, 1.1 * reach), aspect="equal")
    to_loading = (lambda at: np.divide(at, stretch), lambda loading: np.multiply(loading, stretch))
    note = f" (the {MOST_ARROWS} longest of {len(arrows)} arrows)" if len(arrows) > MOST_ARROWS else ""
    ax.secondary_xaxis("top", functions=to_loading).set_xlabel(f"Loading on PC{pair[0] + 1}{note}")
    ax.secondary_yaxis("right", functions=to_loading).set_ylabel(f"Loading on PC{pair[1] + 1}")
    return ax


def loadings(model: PCA, k: int | None = None, *, ax: Axes | None = None) -> Axes:
    """Each variable's loadings vⱼ√λⱼ on the first k components (two by default, six at most).

    Up to 30 variables get a row of bars each. More are drawn as one line for each component.
    """
    most = min(len(model.variances), MOST_COMPONENTS)
    k = min(2, most) if k is None else whole_number(k, "k", 1, most, "model.loadings_table() lists them all.")
    p, names = len(model.mean), [str(name) for name in model.variable_names]
    ax = _axes(ax, 6.5, 1.2 + p * (0.1 + 0.1 * k) if p <= MOST_NAMES else 3.6)
    hatches = ("", "////", "....", "xxxx", "\\\\\\\\", "||||")
    dashes = ("-", "--", ":", "-.", (0, (6, 2)), (0, (3, 1, 1, 1, 1, 1)))
    for j, (values, colour) in enumerate(zip(model.loadings.T[:k], cycle(COMPONENT_COLOURS))):
        label = f"PC{j + 1} ({model.explained_ratio[j]:.1%})"
        if p <= MOST_NAMES:
            at = np.arange(p) + 0.8 * ((j + 0.5) / k - 0.5)
            ax.barh(at, values, 0.8 / k, color=colour, hatch=hatches[j], edgecolor="white", lw=0, label=label)
        else:
            ax.plot(np.arange(1, p + 1), values, color=colour, linestyle=dashes[j], label=label)
    quantity = "Loading (correlation with the component)" if model.standardized else "Loading (original units)"
    if p <= MOST_NAMES:
        ax.set_yticks(range(p), names, parse_math=False)
        ax.set(xlabel=quantity, ylim=(p - 0.5, -0.5))
        ax.axvline(0, color=palette.DATA, lw=0.8)
    else:
        ax.set(xlabel="Variable number", ylabel=quantity)
        ax.axhline(0, color=palette.DATA, lw=0.8)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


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
    ax = _axes(ax, columns * inches + signed, lines * inches * down / across + 0.2)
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


def _axes(ax: Axes | None, width: float, height: float) -> Axes:
    return plt.subplots(figsize=(width, height), layout="constrained")[1] if ax is None else ax


def _pair(components: tuple[int, int], available: int) -> list[int]:
    if available < 2:
        raise ValueError("This plot needs two components with variance, and the model has only one.")
    if np.shape(components) != (2,) or components[0] == components[1]:
        raise ValueError(f"components must be two different numbers, such as (1, 2), not {components!r}.")
    return [whole_number(j, "Each component", 1, available, "PC1 is number 1.") - 1 for j in components]


def _name_axes(ax: Axes, model: PCA, pair: list[int], quantity: str) -> None:
    x, y = (f"PC{j + 1} {quantity} ({model.explained_ratio[j]:.1%} of the variance)" for j in pair)
    ax.set(xlabel=x, ylabel=y)
    ax.axhline(0, color=palette.DATA, lw=0.5, zorder=0)
    ax.axvline(0, color=palette.DATA, lw=0.5, zorder=0)


def _groups(X: Data, labels: Data) -> "pd.Series | None":
    """One label for each row of X, in its order."""
    if labels is None:
        return None
    if isinstance(labels, str) or np.ndim(labels) != 1:
        raise ValueError('labels must hold one label for each row, such as table["species"].')
    if isinstance(labels, pd.Series) and isinstance(X, pd.DataFrame) and not labels.index.equals(X.index):
        if not (labels.index.is_unique and X.index.isin(labels.index).all()):
            raise ValueError("The labels' index does not match the rows'. To go by position, pass list(labels).")
        labels = labels.loc[X.index]
    groups = pd.Series(labels)
    if len(groups) != (n := len(as_rows(X).values)):
        raise ValueError(f"There are {n} rows but {len(groups)} labels. Give one label for each row.")
    if groups.nunique() > MOST_GROUPS:
        raise ValueError(f"{groups.nunique()} groups cannot be told apart. Merge them into {MOST_GROUPS} or fewer.")
    return groups


def _scatter(ax: Axes, points: Array, groups: "pd.Series | None", alpha: float = 0.75) -> None:
    size = 5 if len(points) <= 1000 else 4

    def draw(xy: Array, marker: str, colour: str) -> Artist:
        return ax.plot(*xy.T, marker, color=colour, ms=size, mew=0, alpha=alpha)[0]

    if groups is None:
        draw(points, "o", palette.DATA)
        return
    codes, names = pd.factorize(groups, sort=True, use_na_sentinel=False)
    styles = zip(range(len(names)), cycle(MARKERS), cycle(palette.GROUPS))
    handles = [draw(points[codes == code], marker, colour) for code, marker, colour in styles]
    # The names go in afterwards, because a legend skips any that starts with an underscore.
    legend = ax.legend(handles, ["name"] * len(names), markerscale=7 / size, ncols=1 + len(names) // 7, fontsize=9)
    legend.set_title("" if groups.name is None else str(groups.name))
    legend.get_title().set_parse_math(False)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set(text="missing" if pd.isna(name) else str(name), parse_math=False)


def _draw_arrows(ax: Axes, tips: Array, names: list[str], reach: float) -> None:
    arrow = {"arrowstyle": "-|>", "color": "black", "lw": 1.1, "shrinkA": 0, "shrinkB": 0}
    leader = {"arrowstyle": "-", "color": palette.DATA, "lw": 0.6, "shrinkA": 0, "shrinkB": 1}
    backing = {"facecolor": "white", "alpha": 0.75, "lw": 0, "pad": 1}
    for side, align in ((1, "left"), (-1, "right")):
        here = [r for r in np.argsort(tips[:, 1]) if (tips[r, 0] >= 0) == (side == 1)]
        shafts = np.linspace(0, tips[here], 30).reshape(-1, 2)
        for r, y in zip(here, _spread(1.06 * tips[here, 1], gap=0.095 * reach), strict=True):
            ax.annotate("", tuple(tips[r]), (0, 0), arrowprops=arrow)
            # Start the name beyond every arrow that passes through its line of text.
            in_the_way = np.abs(shafts[np.abs(shafts[:, 1] - y) < 0.05 * reach, 0])
            beside = (side * (in_the_way.max(initial=abs(tips[r, 0])) + 0.08 * reach), y)
            style: dict[str, Any] = {
                "ha": align,
                "va": "center",
                "size": 9,
                "bbox": backing,
                "zorder": 4,
                "parse_math": False,
            }
            ax.annotate(names[r], tuple(tips[r]), beside, arrowprops=leader | {"relpos": (side < 0, 0.5)}, **style)


def _spread(heights: Array, gap: float) -> Array:
    """Move ascending heights at least `gap` apart, by averaging a push up and a push down."""
    steps = gap * np.arange(len(heights))
    pushed_up = np.maximum.accumulate(heights - steps)
    pushed_down = np.minimum.accumulate((heights - steps)[::-1])[::-1]
    return np.asarray((pushed_up + pushed_down) / 2 + steps)
