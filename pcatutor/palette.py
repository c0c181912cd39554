"""One colour for one idea, through the whole course.

The hues are Okabe and Ito's colour-blind-safe set, shifted to stand out on both white and near-black.
"""

DATA = "#868C96"
DIRECTION = "#009E73"
SECOND_DIRECTION = "#C2679B"
PROJECTION = "#2B86C5"  # also what is kept, and a reconstruction
RESIDUAL = "#D55E00"  # also what is lost
HIGHLIGHT = "#B8860B"
GROUPS = (PROJECTION, RESIDUAL, DIRECTION, SECOND_DIRECTION, HIGHLIGHT, DATA)
MOST_GROUPS = 24  # that can be told apart by colour and shape
