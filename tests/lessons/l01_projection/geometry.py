"""What each panel of the lesson's figures must show, for any setting of the controls."""

import math

import numpy as np

from pcatutor.drawing import Curve
from tests.figures.shapes import (
    ORIGIN,
    Decoration,
    arrow,
    bars,
    direction,
    foot,
    graph,
    joining,
    line,
    points,
)


def project_a_point(z1, z2, b1, b2):
    z, b = np.array([z1, z2]), np.array([b1, b2])
    p, w = foot([z], b)[0], direction(np.angle(b1 + 1j * b2, deg=True))
    score = np.linalg.norm(z) * np.cos(np.angle((z1 + 1j * z2) / (b1 + 1j * b2)))
    triangle = [arrow(z), arrow(b), arrow(w), line(b), joining(ORIGIN, p), points(p), arrow(z, p), Decoration(Curve)]
    return [triangle, [bars(np.hypot(*z)), bars(score), bars(np.hypot(*z - p))]]


def nearest_point(c):
    z, w = np.array([2, 4]), np.array([0.8, 0.6])
    p = foot([z], w)[0]
    least, now = math.dist(z, p) ** 2, math.dist(z, c * w) ** 2
    return [
        [line(w), points(z), points(p), joining(p, z), joining(c * w, p), joining(c * w, z)],
        [
            graph(lambda x: math.dist(z, x * w) ** 2),
            points((c, now)),
            joining((c, 0), (c, least)),
            joining((c, least), (c, now)),
        ],
    ]
