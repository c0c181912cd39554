"""Static matplotlib plots of a fitted model. Each draws on `ax`, or on a new figure, and returns the Axes.

Components are numbered from 1, as in PC1. Names are drawn with `parse_math=False`, so that `$` stays text.
"""

from pcatutor.plots.components import loadings, scree
from pcatutor.plots.images import image_grid
from pcatutor.plots.rows import biplot, distances, scores

__all__ = ["biplot", "distances", "image_grid", "loadings", "scores", "scree"]
