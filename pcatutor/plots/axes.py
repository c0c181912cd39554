"""What every plot needs: somewhere to draw, and names that fit."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes


def given_or_new(ax: Axes | None, width: float, height: float) -> Axes:
    return plt.subplots(figsize=(width, height), layout="constrained")[1] if ax is None else ax


def short(name: object) -> str:
    """A name that leaves room for the plot."""
    return text if len(text := str(name)) <= 30 else f"{text[:16]}…{text[-13:]}"
