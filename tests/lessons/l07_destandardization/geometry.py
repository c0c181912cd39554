"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np

from pcatutor.drawing import Points
from tests.figures.shapes import (
    PENGUINS,
    foot,
    joining,
    line,
    pca,
    points,
    rebuilt,
    shape,
    standardized,
)

MEAN, S = np.array([50, 100]), np.array([10, 20])


def routes_back(girth, crop, **taken):
    z = (np.array([girth, crop]) - MEAN) / S
    z_hat = foot([z], (3, 4))[0]
    panels = [
        [
            points(shift + scale * z),
            points(shift + scale * z_hat),
            joining(shift + scale * z_hat, shift + scale * z),
            line(scale * np.array([3, 4]), shift),
        ]
        for scale, shift in [(1, np.zeros(2)), (S, np.zeros(2)), (S, MEAN)]
    ]
    wrong = {
        "no_rescaling": MEAN + z_hat,
        "shared": MEAN + 10 * z_hat,
        "shift_first": S * (MEAN + z_hat),
        "no_means": S * z_hat,
        "twice": 2 * MEAN + S * z_hat,
    }
    panels[2] += [landing(at - MEAN) for route, at in wrong.items() if taken[route]]
    return panels


def landing(offset):
    """A point that far from the mean or, if that is outside the panel, one on the way to it."""

    def test(drawn):
        share = (drawn[0] - MEAN) / offset
        return np.isclose(*share) and (np.isclose(share[0], 1) or (0 < share[0] < 1 and np.abs(offset).max() > 35))

    return shape(Points, test)


def penguin_rebuilt(bird, k):
    X = PENGUINS.select_dtypes("float").to_numpy()
    T = pca(standardized(X)).transform(standardized(X))[:, :2]
    fitted = X.mean(axis=0) + X.std(axis=0, ddof=1) * rebuilt(standardized(X), k)[bird]
    gauges = [
        [points((0.5, x)), points((0.5, y)), joining((0.5, y), (0.5, x))] for x, y in zip(X[bird], fitted, strict=True)
    ]
    return [[points(T), points(T[bird])], *gauges]
