"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np

from tests.figures.shapes import (
    PENGUINS,
    bars,
    direction,
    foot,
    graph,
    joining,
    line,
    pca,
    points,
    standardized,
)


def move_the_origin(length, depth, center):
    X = PENGUINS[["bill_length_mm", "bill_depth_mm"]].to_numpy()
    mean = X.mean(axis=0)
    origin = mean if center else np.array([length, depth])
    closest = np.linalg.svd(X - origin)[2][0]
    return [[points(X), points(mean), line(pca(X).components_[0], mean), line(closest, origin)]]


def slide_a_line(c, slope):
    X = np.array([[1, 2], [6, 7], [2, 9]])
    angle = {"level": 0, "tilted": np.degrees(np.arctan(3 / 4))}[slope]
    along, across = direction(angle), direction(angle + 90)
    ticks = np.outer(range(10), across)

    def nearest(c):
        return c * across + foot(X - c * across, along)

    def missed(c):
        return np.sum((X - nearest(c)) ** 2)

    best = np.linalg.norm(foot([X.mean(axis=0)], across))
    return [
        [
            points(X),
            points((3, 6)),
            joining((0, 0), 9 * across),
            joining(ticks, ticks - 0.3 * along),
            joining(c * across, c * across + 20 * along),
            joining(c * across - 20 * along, c * across - 1.5 * along),
            joining(X, nearest(c)),
            joining(X, foot(X, across)),
            points(foot(X, across)),
        ],
        [graph(missed), points((c, missed(c))), joining((best, 0), (best, 100))],
    ]


def change_a_unit(power, standardize):
    def table(power):
        X = PENGUINS[["flipper_length_mm", "body_mass_g"]].to_numpy() / (1, 10**power)
        return standardized(X) if standardize else X - X.mean(axis=0)

    def angle(power):
        across, up = pca(table(power)).components_[0]
        return np.degrees(np.arctan(up / across))

    Z = table(power)
    mass = Z[:, 1].var() / Z.var(axis=0).sum()
    return [
        [points(Z), line(direction(angle(power)))],
        [bars(mass), bars(1, mass)],
        [graph(angle), points((power, angle(power)))],
    ]
