"""What each panel of the lesson's figures must show, for any setting of the controls."""

import math

import numpy as np

import pcatutor as pt
from pcalessons.l12_when_pca_misleads import figures
from tests.figures.shapes import (
    MARCH_AND_JUNE,
    ORIGIN,
    bars,
    direction,
    equal,
    foot,
    joining,
    line,
    pca,
    points,
    rebuilt,
)


def one_outlier(march, june):
    Z, extra = MARCH_AND_JUNE, np.array([march, june])
    both = np.vstack([Z, extra])
    with_it, without, fitted = pca(both), pca(Z), rebuilt(both, 1)[-1]
    misses = [math.dist(extra, fitted), math.dist(extra, foot([extra], without.components_[0])[0])]
    lines = [line(without.components_[0]), line(with_it.components_[0], both.mean(axis=0))]
    return [
        [points(Z), points(extra), joining(extra, fitted), *lines],
        [bars([with_it.explained_variance_[0], without.explained_variance_[0]])],
        [bars(misses)],
    ]


def bootstrap_fan(second, n):
    """The resamples are the package's, which tests/pca checks, but without the figure's short cut."""
    squeeze = np.array([direction(30), np.sqrt(second) * direction(120)])
    Z = figures._round_cloud(n)[0] @ squeeze
    assert equal(pca(Z).explained_variance_, (1, second))
    firsts = pt.bootstrap(Z, 2, rounds=100).directions[:, :, 0]
    turns = np.abs((np.degrees(np.arctan2(firsts[:, 1], firsts[:, 0])) - 30 + 90) % 180 - 90)
    most = np.percentile(turns, 95)
    return [
        [points(Z), line(firsts), line(pca(Z).components_[0]), joining(ORIGIN, 3 * squeeze[1])],
        [bars(np.bincount((turns // 5).astype(int), minlength=18)), joining((most, 0), (most, 101))],
    ]
