"""The rows: their scores, alone or among the variables, and their distances."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pcatutor import palette
from pcatutor.pca import PCA
from pcatutor.pca.inputs import Array, Data, whole_number
from pcatutor.pca.limits import DistanceLimits
from pcatutor.plots.axes import LONGEST_NAME, given_or_new
from pcatutor.plots.points import draw_groups, draw_names, draw_shades, groups_of, names_of, one_per_row
from pcatutor.safe_text import shortened

MOST_ARROWS = 15
ODDEST = 5


def scores(
    model: PCA,
    X: Data,
    labels: Data = None,
    *,
    components: tuple[int, int] = (1, 2),
    names: Data = None,
    ellipses: bool = False,
    color_by: Data = None,
    ax: Axes | None = None,
) -> Axes:
    """The rows of the n×p table X on two components, at equal scale.

    To add new rows, call it again with the same model and `ax`. They are drawn hollow, in their groups' colours.

    Parameters
    ----------
    labels : n, optional
        Each row's group, which is shown by colour and shape. A Series is matched to a DataFrame's rows by index,
        so it may still include rows that X has dropped.
    names : True, some of X's row labels, or n names
        The points to name; True names each by its row label.
    ellipses : bool
        Draw round each group the ellipse that would hold 95% of it if it were normal.
    color_by : n numbers, optional
        Colour by these, in place of groups.
    """
    pair = _pair(components, len(model.variances))
    points = np.atleast_2d(model.scores(X, max(pair) + 1))[:, pair]
    groups, shades, named = groups_of(X, labels), one_per_row(X, color_by, "color_by values"), names_of(X, names)
    if shades is not None and (groups is not None or ellipses or shades.dtype.kind not in "iuf"):
        raise ValueError("color_by takes one number for each row. For groups and their ellipses, pass labels instead.")
    ax = given_or_new(ax, 6.5, 4.6)
    if shades is None:
        draw_groups(ax, points, groups, ellipses=ellipses)
    else:
        draw_shades(ax, points, shades)
    _name_axes(ax, model, pair, "score")
    ax.set_aspect("equal", adjustable="datalim")
    draw_names(ax, points, named)
    return ax


def distances(limits: DistanceLimits, X: Data, labels: Data = None, *, ax: Axes | None = None) -> Axes:
    """Each row's score distance and residual distance, with the `limits` from `pt.distance_limits`.

    The distances are those of `limits.table(X)`. Of the rows beyond each limit, the five furthest are named.
    `labels` and new rows are as in `scores`.
    """
    table, groups = limits.table(X), groups_of(X, labels)
    points, bounds = table.iloc[:, :2].to_numpy(), (limits.score, limits.residual)
    odd = [i for j in (0, 1) for i in np.argsort(-points[:, j])[:ODDEST] if table.iloc[i, 2 + j]]
    ax = given_or_new(ax, 6.5, 4.2)
    draw_groups(ax, points, groups)
    ax.axvline(limits.score, color=palette.RESIDUAL, ls="--", lw=1)
    ax.axhline(limits.residual, color=palette.RESIDUAL, ls="--", lw=1)
    ax.update_datalim([(0, 0), bounds])
    ax.margins(0.08)
    units = "standardized" if limits.model.standardized else "units of the fit"
    ax.set(xlabel="Score distance (standard deviations)", ylabel=f"Residual distance ({units})")
    title = f"k = {limits.k}. About {100 * limits.false_alarms:.2g}% of new rows would lie beyond each dashed limit"
    ax.set_title(title, size=10)
    draw_names(ax, points, {i: shortened(table.index[i], LONGEST_NAME) for i in odd})
    return ax


def biplot(
    model: PCA, X: Data, labels: Data = None, *, components: tuple[int, int] = (1, 2), ax: Axes | None = None
) -> Axes:
    """Rows as points and variables as arrows. `labels` is as in `scores`.

    Points are whitened scores tⱼ/√λⱼ, read on the bottom and left axes. Arrows are loadings vⱼ√λⱼ, read on
    the top and right. A point's dot product with an arrow is that cell of Z, as two components rebuild it.
    """
    pair = _pair(components, model.rank)
    points, groups = np.atleast_2d(model.whiten(X, max(pair) + 1))[:, pair], groups_of(X, labels)
    arrows = model.loadings[:, pair]
    lengths = np.linalg.norm(arrows, axis=1)
    reach = np.abs(points).max(initial=1.0)
    stretch = 0.85 * reach / lengths.max()
    longest = np.argsort(-lengths, kind="stable")[:MOST_ARROWS]

    ax = given_or_new(ax, 8, 5.6)
    draw_groups(ax, points, groups, alpha=0.6)
    _draw_arrows(
        ax, stretch * arrows[longest], [shortened(model.variable_names[r], LONGEST_NAME) for r in longest], reach
    )
    _name_axes(ax, model, pair, "whitened score")
    ax.set(xlim=(-1.75 * reach, 1.75 * reach), ylim=(-1.1 * reach, 1.1 * reach), aspect="equal")
    to_loading = (lambda at: np.divide(at, stretch), lambda loading: np.multiply(loading, stretch))
    note = f" (the {MOST_ARROWS} longest of {len(arrows)} arrows)" if len(arrows) > MOST_ARROWS else ""
    ax.secondary_xaxis("top", functions=to_loading).set_xlabel(f"Loading on PC{pair[0] + 1}{note}")
    ax.secondary_yaxis("right", functions=to_loading).set_ylabel(f"Loading on PC{pair[1] + 1}")
    return ax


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
