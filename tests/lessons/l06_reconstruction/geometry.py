"""What each panel of the lesson's figures must show, for any setting of the controls."""

import math

import numpy as np

from pcatutor.drawing import Segments
from tests.figures.shapes import (
    SEA,
    Decoration,
    arrow,
    bars,
    curve,
    foot,
    joining,
    line,
    pairs,
    pca,
    points,
    rebuilt,
)


def tip_to_tail(z1, z2, k):
    z, v1, v2 = np.array([z1, z2]), (0.8, 0.6), (-0.6, 0.8)
    walk = [np.zeros(2), foot([z], v1)[0], z]
    legs = [arrow(tip, tail) for tail, tip in zip(walk[:k], walk[1:], strict=False)]
    kept = math.hypot(*walk[k]) ** 2
    return [
        [line(v1), line(v2), points(z), points(walk[k]), joining(walk[k], z), *legs],
        [bars(score) for score in np.linalg.solve(np.transpose([v1, v2]), z)],
        [bars(kept), bars(z @ z, kept)],
    ]


def year_rebuilt(year, k):
    months, row = np.arange(1, 13), SEA.index.get_loc(year)
    measured, fitted = pairs(months, SEA.iloc[row]), pairs(months, rebuilt(SEA, k)[row])
    squares = pca(SEA).transform(SEA.to_numpy())[row] ** 2
    return [
        [curve(pairs(months, SEA.mean())), points(measured), curve(fitted), joining(fitted, measured)],
        [
            bars(squares[:k]),
            bars(squares[k:]),
            points(pairs(months, pca(SEA).explained_variance_)),
            Decoration(Segments),
        ],
    ]
