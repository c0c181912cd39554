"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np

from pcatutor.drawing import Segments
from tests.figures.shapes import (
    SEA,
    curve,
    equal,
    joining,
    pairs,
    pca,
    points,
    rebuilt,
    shape,
    standardized,
)


def odd_rows(row, k):
    X, months = SEA.to_numpy(), np.arange(12)
    whitened = standardized(pca(X).transform(X)[:, :k])
    distances = pairs(np.linalg.norm(whitened, axis=1), np.linalg.norm(X - rebuilt(X, k), axis=1))
    guides = shape(Segments, lambda drawn: equal(drawn[:, :2], np.diag(np.percentile(distances, 95, axis=0))))
    recorded, fitted = pairs(months, X[row]), pairs(months, rebuilt(X, k)[row])
    return [
        [points(distances), points(distances[row]), guides],
        [
            curve(pairs(months, X.mean(axis=0))),
            points(recorded),
            points(fitted),
            curve(fitted),
            joining(fitted, recorded),
        ],
    ]
