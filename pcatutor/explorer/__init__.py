"""`pt.explore`: a PCA of the learner's own table, with an account of what it did and the Python that repeats it."""

from pcatutor.explorer.widget import Explorer, explore

__all__ = ["Explorer", "explore"]
