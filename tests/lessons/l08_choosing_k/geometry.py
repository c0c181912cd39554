"""What each panel of the lesson's figures must show, for any setting of the controls."""

from functools import cache

import numpy as np
from sklearn.preprocessing import StandardScaler

import pcatutor as pt
from pcalessons.l08_choosing_k import figures
from pcatutor.drawing import Segments
from tests.figures.shapes import (
    Decoration,
    bars,
    curve,
    foot,
    graph,
    joining,
    line,
    pca,
    points,
    shape,
    standardized,
)


def hidden_cell(z1, z2):
    z = np.array([z1, z2])
    both, alone = foot([z], (3, 4))[0], (z1, z1 * 4 / 3)
    level = shape(Segments, lambda drawn: np.allclose(drawn[:, 1::2], alone[1]))
    return [
        [line((3, 4)), points(z), points(both), points(alone), joining(z, both), joining(z, alone)],
        [graph(lambda y: foot([(z1, y)], (3, 4))[0, 1]), level, points((z2, both[1])), points((z2, alone[1]))],
    ]


@cache
def evidence(table):
    """The held-out cells and the shuffles come from the package's functions, which tests/pca checks."""
    X = figures._tables()[table]
    folds, errors = np.arange(len(X)) % 10, np.zeros(X.shape[1])
    for fold in range(10):
        scaler = StandardScaler().fit(X[folds != fold])
        fitted, held = scaler.transform(X[folds != fold]), scaler.transform(X[folds == fold])
        squares = np.sum(pca(fitted).transform(held) ** 2, axis=0) * (1 - 1 / len(fitted))
        errors += (squares.sum() - squares.cumsum()) / X.size
    cells = pt.held_out_error(X, standardize=True).errors
    return pca(standardized(X)), np.r_[cells[0], errors], cells, pt.parallel_analysis(X, standardize=True)


def k_by_every_rule(k, table):
    model, rows, cells, chance = evidence(table)
    k = min(k, model.n_components_)
    variances, shares, cells = (
        model.explained_variance_,
        np.r_[0, model.explained_variance_ratio_.cumsum()],
        cells.clip(max=20),
    )
    return [
        [
            bars(variances[:k]),
            bars(variances[k:]),
            bars(chance.threshold, chance.shuffled.min(axis=0)),
            Decoration(Segments),
        ],
        [curve(list(enumerate(shares))), points((k, shares[k])), joining((k, 0), (k, shares[k]))],
        [
            curve(list(enumerate(rows))),
            curve(list(enumerate(cells))),
            points([(k, error) for error in (rows[k], *cells[k : k + 1])]),
            points((pt.held_out_error(figures._tables()[table], standardize=True).k, cells.min())),
            joining((k, 0), (k, 2)),
        ],
    ]
