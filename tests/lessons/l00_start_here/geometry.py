"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np
from scipy.spatial.transform import Rotation

from pcatutor.drawing import Segments
from tests.figures.shapes import (
    PENGUINS,
    Decoration,
    bars,
    pointing,
    points,
    standardized,
)


def penguin_shadow(turn, tilt):
    Z = standardized(PENGUINS[["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]])
    # Turn about the upright third axis, then tip the cloud towards the eye, which looks along the second.
    view = Rotation.from_euler("zx", [turn, tilt], degrees=True)
    shadow, axes = view.apply(Z)[:, [0, 2]], view.apply(np.eye(3))[:, [0, 2]]
    flocks = [points(shadow[PENGUINS["species"] == name]) for name in ("Adelie", "Chinstrap", "Gentoo")]
    return [[*flocks, *map(pointing, axes), Decoration(Segments)], [bars(shadow.var(axis=0, ddof=1).sum() / 3)]]
