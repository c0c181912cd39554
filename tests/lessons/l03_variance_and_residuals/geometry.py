"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np

from tests.figures.shapes import (
    MARCH_AND_JUNE,
    bars,
    direction,
    foot,
    graph,
    joining,
    line,
    pairs,
    points,
)

Z = MARCH_AND_JUNE


def kept_and_lost(angle):
    def kept(angle):
        return np.sum(foot(Z, direction(angle)) ** 2) / (len(Z) - 1)

    shadows, total, now = foot(Z, direction(angle)), Z.var(axis=0, ddof=1).sum(), (angle, kept(angle))
    return [
        [points(Z), points(shadows), joining(Z, shadows), line(direction(angle))],
        [bars(kept(angle)), bars(total, kept(angle))],
        [graph(kept), points(now), joining((angle, 0), now), joining(now, (angle, total))],
    ]


def two_kinds_of_miss(angle, miss):
    def ends(angle, miss=miss):
        slope = np.tan(np.radians(angle))
        if miss == "at right angles":
            return foot(Z, (1, slope))
        return pairs(Z[:, 0], slope * Z[:, 0]) if miss == "vertically" else pairs(Z[:, 1] / slope, Z[:, 1])

    def cost(angle):
        return np.sum((Z - ends(angle)) ** 2)

    best = {"at right angles": 59, "vertically": 45, "horizontally": 64}  # test_text.py works these out
    others = [direction(degrees) for other, degrees in best.items() if other != miss]
    return [
        [points(Z), joining(Z, ends(angle)), line(direction(angle)), line(direction(best[miss])), line(others)],
        [graph(cost), points((angle, cost(angle))), joining((best[miss], 0), (best[miss], cost(best[miss])))],
    ]
