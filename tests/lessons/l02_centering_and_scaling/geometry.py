"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np

from tests.figures.shapes import (
    PENGUINS,
    bars,
    direction,
    graph,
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
