"""Points that stand for rows: their groups, colours and names."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.patches import Ellipse
from matplotlib.transforms import Affine2D, Bbox

from pcatutor import palette
from pcatutor.palette import MOST_GROUPS
from pcatutor.pca.inputs import Array, Data, as_rows
from pcatutor.plots.axes import LONGEST_NAME
from pcatutor.safe_text import shortened

MARKERS = "os^DvP<X>*p"  # eleven shapes against six colours, so no pairing repeats
MOST_NAMED = 300
ELLIPSE_RADIUS = np.sqrt(-2 * np.log(0.05))  # in standard deviations; it holds 95% of a normal cloud in a plane
_group_of: WeakKeyDictionary[Line2D, str | None] = WeakKeyDictionary()  # so that a later call can match the styles


def one_per_row(X: Data, given: Data, what: str) -> "pd.Series | None":
    """`given` in the order of X's rows. A Series is matched to a DataFrame by index."""
    if given is None:
        return None
    if isinstance(given, str) or np.ndim(given) != 1:
        raise ValueError(f'{what} must hold one label for each row, such as table["species"].')
    if isinstance(given, pd.Series) and isinstance(X, pd.DataFrame) and not given.index.equals(X.index):
        if not (given.index.is_unique and X.index.isin(given.index).all()):
            raise ValueError(f"The {what}' index does not match the rows'. To go by position, pass list({what}).")
        given = given.loc[X.index]
    if len(given) != (n := len(as_rows(X).values)):
        raise ValueError(f"There are {n} rows but {len(given)} {what}. Give one for each row.")
    return pd.Series(given)


def groups_of(X: Data, labels: Data) -> "pd.Series | None":
    groups = one_per_row(X, labels, "labels")
    if groups is not None and groups.nunique() > MOST_GROUPS:
        raise ValueError(
            f"{groups.nunique()} groups cannot be told apart. Merge them into {MOST_GROUPS} or fewer. "
            "In pt.plots.scores, color_by= colours by a number, and names= names the points."
        )
    return groups


def names_of(X: Data, names: Data) -> dict[int, str]:
    """The rows to name, by position. `names` is True, some of X's row labels, or one name for each row."""
    rows = as_rows(X)
    index = pd.Index(range(len(rows.values)) if rows.index is None else rows.index)
    if names is None or names is False:
        return {}
    if names is True or (not isinstance(names, pd.Series | str) and pd.Index(names).isin(index).all()):
        names = [str(label) if names is True or label in names else None for label in index]
    texts = one_per_row(X, names, "names")
    named = {
        i: shortened(name, LONGEST_NAME) for i, name in enumerate([] if texts is None else texts) if not pd.isna(name)
    }
    if len(named) > MOST_NAMED:
        raise ValueError(f"{len(named)} names would hide the points. Pass up to {MOST_NAMED} of the rows' labels.")
    return named


def draw_groups(
    ax: Axes, points: Array, groups: "pd.Series | None", alpha: float = 0.75, ellipses: bool = False
) -> None:
    """If the Axes already holds rows, these are drawn hollow, and each group keeps its colour and shape."""
    earlier = list(dict.fromkeys(_group_of[line] for line in ax.lines if line in _group_of))
    members: dict[str | None, Array] = {None: points}
    if groups is not None:
        codes, found = pd.factorize(groups, sort=True, use_na_sentinel=False)
        members = {_group_name(name): points[codes == code] for code, name in enumerate(found)}
    names = [name for name in dict.fromkeys([*earlier, *members]) if name is not None]

    def style(name: str | None) -> dict[str, Any]:
        place = 0 if name is None else names.index(name)
        colour = palette.DATA if name is None else palette.GROUPS[place % len(palette.GROUPS)]
        return {"marker": MARKERS[place % len(MARKERS)], "color": colour, "ls": "", "mew": 0, "ms": 7}

    hollow = {"mfc": "none", "mew": 1.5}
    for name, xy in members.items():
        look = hollow if earlier else {"ms": 5 if len(points) <= 1000 else 4, "alpha": alpha}
        _group_of[ax.plot(*xy.T, **style(name) | look)[0]] = name
        if ellipses and len(xy) > 2:
            variances, V = np.linalg.eigh(np.cov(xy.T))
            width, height = 2 * ELLIPSE_RADIUS * np.sqrt(variances.clip(0))
            angle = np.degrees(np.arctan2(V[1, 0], V[0, 0]))
            ax.add_patch(Ellipse(xy.mean(axis=0), width, height, angle=angle, fill=False, color=style(name)["color"]))
    keys = [(name, style(name)) for name in names] + [("added rows", style(None) | hollow)] * bool(earlier)
    if keys:
        _legend(ax, keys, "" if groups is None or groups.name is None else str(groups.name))


def _group_name(label: Any) -> str:
    return "missing" if pd.isna(label) else f"{label:.15g}" if isinstance(label, float) else str(label)


def _legend(ax: Axes, keys: list[tuple[str, dict[str, Any]]], title: str) -> None:
    title = title or (earlier.get_title().get_text() if (earlier := ax.get_legend()) else "")
    crowded = sum(np.size(line.get_xdata()) for line in ax.lines) > 5000  # finding the best place would be slow
    # The names go in afterwards, because a legend skips any that starts with an underscore.
    handles, names = [Line2D([], [], **style) for _, style in keys], ["name"] * len(keys)
    legend = ax.legend(
        handles, names, loc="upper right" if crowded else "best", title=title, ncols=1 + len(keys) // 7, fontsize=9
    )
    legend.get_title().set_parse_math(False)
    for text, (name, _) in zip(legend.get_texts(), keys, strict=True):
        text.set(text=name, parse_math=False)


def draw_shades(ax: Axes, points: Array, values: "pd.Series") -> None:
    """Colour by a number. Rows that are added later are outlined, and share the scale."""
    earlier = next((dots for dots in ax.collections if dots.colorbar), None)
    scale: Any = earlier.norm if earlier else Normalize()
    numbers = values.to_numpy(float, na_value=np.nan)
    dots = ax.scatter(
        points[:, 0], points[:, 1], c=numbers, norm=scale, s=25, lw=bool(earlier), ec="black", plotnonfinite=True
    )
    dots.set_cmap(dots.cmap.with_extremes(bad=palette.DATA))
    if earlier:
        scale.autoscale(np.ma.masked_invalid([scale.vmin, scale.vmax, *numbers]))
    else:
        ax.figure.colorbar(dots, ax=ax).set_label("" if values.name is None else str(values.name), parse_math=False)


def draw_names(ax: Axes, points: Array, names: dict[int, str]) -> None:
    """Each name goes beside its point or, where that place is taken, further up or down on a thin line."""
    if not names:
        return
    ax.figure.draw_without_rendering()  # type: ignore[union-attr]  # it settles where the points are on the page
    frame = ax.bbox.transformed(to_points := Affine2D().scale(72 / ax.figure.dpi))
    on_page = (ax.transData + to_points).transform(points[list(names)])
    taken = [Bbox([xy - 2, xy + 2]) for xy in on_page]
    for (i, name), (x, y) in zip(names.items(), on_page, strict=True):
        width = 5 * len(name)
        places = [(side, up) for up in sorted(range(-45, 46, 9), key=abs) for side in (1, -1)]
        boxes = [Bbox([[x + 5 * side, y + up - 4], [x + (5 + width) * side, y + up + 4]]) for side, up in places]
        free = (j for j, box in enumerate(boxes) if frame.contains(*box.p1) and not box.count_overlaps(taken))
        side, up = places[j := next(free, 0)]
        taken.append(boxes[j])
        leader = {"arrowstyle": "-", "color": palette.DATA, "lw": 0.5, "shrinkA": 0, "relpos": (side < 0, 0.5)}
        style: dict[str, Any] = {"ha": "left" if side > 0 else "right", "va": "center", "size": 8, "parse_math": False}
        style["bbox"], line = {"facecolor": "white", "alpha": 0.6, "lw": 0, "pad": 0}, leader if up else None
        ax.annotate(name, tuple(points[i]), (5 * side, up), textcoords="offset points", arrowprops=line, **style)
