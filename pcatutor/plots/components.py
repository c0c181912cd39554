"""The components: their variances and their loadings."""

import re
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pcatutor import palette
from pcatutor.pca import PCA
from pcatutor.pca.inputs import Array, Data, whole_number
from pcatutor.plots.axes import LONGEST_NAME, given_or_new
from pcatutor.safe_text import shortened

# Blue and orange mean kept and lost, so components take the colours of the directions, and then repeat them.
COMPONENT_COLOURS = (palette.DIRECTION, palette.SECOND_DIRECTION, palette.DATA, palette.HIGHLIGHT)
MOST_COMPONENTS = 6
MOST_NAMES = 30


def scree(model: PCA, k: int | None = None, *, threshold: Data = None, ax: Axes | None = None) -> Axes:
    """Bars of the first k variances (all m), with their share of the total on the right-hand axis.

    `threshold` is drawn as a dashed line: one number, or one for each component as from `parallel_analysis`.
    """
    m, total = len(model.variances), model.variances.sum()
    numbers = np.arange(1, len(model.directions_table(k).columns) + 1)
    if threshold is not None and np.shape(threshold) not in ((), (m,)):
        raise ValueError(f"threshold must be one number, or {m} of them: one for each component.")
    ax = given_or_new(ax, 6, 3.6)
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
    units = "standardized" if model.standardized else "units of the fit, squared"
    ax.set(xlabel="Component", ylabel=f"Variance λ ({units})", xlim=(0.4, len(numbers) + 0.6))
    right = ax.secondary_yaxis("right", functions=(lambda v: np.divide(v, total), lambda s: np.asarray(s) * total))
    right.yaxis.set_major_formatter(PercentFormatter(1))
    right.set_ylabel("Proportion of variance explained")
    return ax


def loadings(model: PCA, k: int | None = None, *, ax: Axes | None = None) -> Axes:
    """Each variable's loadings vⱼ√λⱼ on the first k components (two by default, six at most).

    Up to 30 variables get a row of bars each. More are drawn as one line for each component, against the numbers
    in their names if those run up or down, as wavelengths do. Of over 100 in no order, the largest 20 get bars.
    """
    most = min(len(model.variances), MOST_COMPONENTS)
    k = min(2, most) if k is None else whole_number(k, "k", 1, most, "model.loadings_table() lists them all.")
    names, A, note = [shortened(name, LONGEST_NAME) for name in model.variable_names], model.loadings[:, :k], ""
    at, word = _numbers_in(names)
    if at is None and len(names) > 100:
        largest = np.argsort(-np.linalg.norm(A, axis=1), kind="stable")[:20]
        names, A, note = [names[r] for r in largest], A[largest], f": the 20 largest of {len(names):,}"
    p = len(names)
    ax = given_or_new(ax, 6.5, 1.2 + p * (0.1 + 0.1 * k) if p <= MOST_NAMES else 3.6)
    hatches = ("", "////", "....", "xxxx", "\\\\\\\\", "||||")
    dashes = ("-", "--", ":", "-.", (0, (6, 2)), (0, (3, 1, 1, 1, 1, 1)))
    for j, (values, colour) in enumerate(zip(A.T, cycle(COMPONENT_COLOURS))):
        label = f"PC{j + 1} ({model.explained_ratio[j]:.1%})"
        if p <= MOST_NAMES:
            rows = np.arange(p) + 0.8 * ((j + 0.5) / k - 0.5)
            ax.barh(rows, values, 0.8 / k, color=colour, hatch=hatches[j], edgecolor="white", lw=0, label=label)
        else:
            ax.plot(np.arange(1, p + 1) if at is None else at, values, color=colour, linestyle=dashes[j], label=label)
    quantity = "Loading (correlation with the component)" if model.standardized else "Loading (units of the fit)"
    if p <= MOST_NAMES:
        ax.set_yticks(range(p), names, parse_math=False)
        ax.set(xlabel=quantity + note, ylim=(p - 0.5, -0.5))
        ax.axvline(0, color=palette.DATA, lw=0.8)
    else:
        if at is None:
            ticks = np.linspace(0, p - 1, 8).astype(int)
            ax.set_xticks(ticks + 1, [names[r] for r in ticks], rotation=30, ha="right", parse_math=False)
        ax.set_xlabel(f"Variable ({word})" if word else "Variable", parse_math=False)
        ax.set_ylabel(quantity)
        ax.axhline(0, color=palette.DATA, lw=0.8)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


def _numbers_in(names: list[str]) -> tuple[Array | None, str]:
    """For names such as "900 nm", "904 nm", …, their numbers and the word that they share."""
    found = [parts for name in names if (parts := re.fullmatch(r"(\D*?)(-?\d+(?:[.,]\d+)?)(\D*)", name))]
    at = np.array([float(parts[2].replace(",", ".")) for parts in found])
    words = {" ".join(parts.group(1, 3)).removeprefix("X ").removeprefix("x ").strip(" _.") for parts in found}
    is_run = len(found) == len(names) and len(words) == 1 and abs(np.sign(np.diff(at)).sum()) == len(at) - 1
    return (at, words.pop()) if is_run else (None, "")
