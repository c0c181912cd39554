"""What every plot needs: somewhere to draw, and names that fit."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

LONGEST_NAME = 30  # characters; more would leave no room for the plot


def given_or_new(ax: Axes | None, width: float, height: float) -> Axes:
    return plt.subplots(figsize=(width, height), layout="constrained")[1] if ax is None else ax
