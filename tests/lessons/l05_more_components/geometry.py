"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np
from scipy.spatial.transform import Rotation

from pcalessons.shared.figure_parts import round_cloud
from tests.figures.shapes import (
    MARCH_AND_JUNE,
    PENGUINS,
    bars,
    direction,
    foot,
    graph,
    line,
    pairs,
    pca,
    pointing,
    points,
    standardized,
)


def spin_a_second_direction(angle):
    Z = standardized(PENGUINS[["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]])
    v1 = pca(Z).components_[0]
    start = np.eye(3)[0] - foot([np.eye(3)[0]], v1)[0]

    def w(angle):
        return Rotation.from_rotvec(angle * v1, degrees=True).apply(start / np.linalg.norm(start))

    def variance(angle):
        return np.var(Z @ w(angle), ddof=1)

    # The eye is 30° out of the plane, and the picture is then turned by 20°.
    def seen(v):
        return np.outer(v @ (v1 * np.cos(np.pi / 6) + w(0) / 2), direction(20)) + np.outer(v @ w(90), direction(110))

    return [
        [points(seen(Z)), pointing(seen(v1)[0]), pointing(seen(w(angle))[0])],
        [points(pairs(Z @ w(0), Z @ w(90))), pointing(direction(angle)), line(direction(angle))],
        [graph(variance), points((angle, variance(angle)))],
    ]


def turn_both_axes(angle, data):
    Z = MARCH_AND_JUNE if data == "sea temperatures" else round_cloud()
    turned = (Z @ (1, 1j)) * np.exp(-1j * np.radians(angle))
    S = np.cov(turned.real, turned.imag)
    return [
        [points(Z), pointing(direction(angle)), pointing(direction(angle + 90))],
        [points(pairs(turned.real, turned.imag))],
        [bars(S[0, 0]), bars(S[1, 1]), bars(Z.var(axis=0, ddof=1).sum()), bars(S[0, 1])],
    ]
