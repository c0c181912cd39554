"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np

import pcatutor as pt
from pcatutor.drawing import Bars
from tests.figures.shapes import (
    SEA,
    arrow,
    curve,
    equal,
    foot,
    joining,
    line,
    pairs,
    pca,
    points,
    rebuilt,
    shape,
    sideways_bars,
    standardized,
)


def level_and_slope(year):
    row, months, mean = SEA.index.get_loc(year), np.arange(12), SEA.mean().to_numpy()
    level, both = (pairs(months, rebuilt(SEA, k)[row] - mean) for k in (1, 2))
    measured = pairs(months, SEA.iloc[row] - mean)
    return [
        [points(pca(SEA).transform(SEA.to_numpy())[:, :2])],
        [curve(level), curve(pairs(months, both[:, 1] - level[:, 1]))],
        [curve(both), points(measured), joining(measured, both)],
    ]


def wine_biplot(wine, variable, flip1, flip2):
    table = pt.datasets.wine()
    cultivars, Z = table.pop("cultivar"), standardized(table)
    whitened = standardized(pca(Z).transform(Z)[:, :2]) * np.where([flip1, flip2], -1, 1)
    arrows = np.corrcoef(Z.T, whitened.T)[:-2, -2:]
    chosen, rows = arrows[table.columns.get_loc(variable)], -np.arange(13)
    one, two = rebuilt(Z, 1)[wine], rebuilt(Z, 2)[wine]
    band = shape(Bars, lambda drawn: equal(drawn[:, 1::2].mean(), -table.columns.get_loc(variable)) and len(drawn) == 1)
    return [
        [
            *(points(whitened[cultivars == name]) for name in "ABC"),
            *map(arrow, 2.5 * arrows),
            line(chosen),
            joining(whitened[wine], foot([whitened[wine]], chosen)),
        ],
        [sideways_bars(one), sideways_bars(two - one), points(pairs(two, rows)), points(pairs(Z[wine], rows)), band],
    ]
