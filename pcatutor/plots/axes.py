"""Where a plot is drawn."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes


def given_or_new(ax: Axes | None, width: float, height: float) -> Axes:
    return plt.subplots(figsize=(width, height), layout="constrained")[1] if ax is None else ax
