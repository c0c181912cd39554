"""Words for what a panel must show, and independent mathematics to work it out with.

Each shape is a test of one mark. A lesson's geometry.py lists them, panel by panel, for any state of a figure.
"""

import numpy as np
from sklearn.decomposition import PCA

import pcatutor as pt
from pcatutor.drawing import Arrow, Bars, Curve, Image, Points, Segments

ORIGIN = (0, 0)
SEA = pt.datasets.sea_temperature()
MARCH_AND_JUNE = (SEA[["Mar", "Jun"]] - SEA[["Mar", "Jun"]].mean()).to_numpy()
PENGUINS = pt.datasets.penguins().dropna(subset="body_mass_g")


def direction(degrees):
    turned = np.exp(1j * np.pi * degrees / 180)
    return np.array([turned.real, turned.imag])


def foot(rows, along):
    """The nearest points on the line along a vector, by least squares."""
    along = np.reshape(along, (-1, 1))
    return (along @ np.linalg.lstsq(along, np.transpose(rows))[0]).T


def standardized(X):
    return np.array((X - X.mean(axis=0)) / X.std(axis=0, ddof=1))


def pca(X):
    """scikit-learn's, whose signs follow the same rule as the course's."""
    return PCA(svd_solver="full").fit(np.asarray(X))


def rebuilt(X, k):
    model = pca(X)
    return model.inverse_transform(model.transform(np.asarray(X)) * (np.arange(model.n_components_) < k))


def pairs(x, y):
    return np.column_stack(np.broadcast_arrays(x, y))


def _rows(*parts):
    return np.hstack(np.broadcast_arrays(*(np.reshape(part, (-1, 2)) for part in parts)))


def coordinates(mark):
    """Its numbers, in rows whose odd columns are heights."""
    match mark:
        case Points() | Curve():
            return _rows(mark.xy)
        case Segments():
            return _rows(mark.starts, mark.ends)
        case Arrow():
            return _rows(mark.tail, mark.tip)
        case Bars():
            return np.column_stack(np.broadcast_arrays(mark.left, mark.bottom, mark.right, mark.top))
    return np.asarray(mark.values)


def equal(a, b):
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-6, atol=1e-6)


def shape(kind, test):
    return lambda mark: isinstance(mark, kind) and bool(test(coordinates(mark)))


def points(xy):
    return shape(Points, lambda drawn: equal(drawn, _rows(xy)))


def curve(xy):
    return shape(Curve, lambda drawn: equal(drawn, _rows(xy)))


def graph(function):
    return shape(Curve, lambda drawn: equal(drawn[:, 1], [function(x) for x in drawn[:, 0]]))


def contour(matrix, level):
    """Where vᵀ·matrix·v is `level`."""
    return shape(Curve, lambda drawn: np.allclose(np.sum(drawn @ matrix * drawn, axis=1), level))


def joining(starts, ends):
    return shape(Segments, lambda drawn: equal(drawn, _rows(starts, ends)) or equal(drawn, _rows(ends, starts)))


def arrow(tip, tail=ORIGIN):
    return shape(Arrow, lambda drawn: equal(drawn, _rows(tail, tip)))


def pointing(along):
    """An arrow of any length from the origin."""
    return shape(Arrow, lambda d: equal(d[0] * np.linalg.norm(along), np.r_[ORIGIN, along] * np.linalg.norm(d[0])))


def line(along, through=ORIGIN):
    """Segments, of any length, that lie on the lines along one or several vectors."""

    def test(drawn):
        ends, normals = drawn - _rows(through, through), np.reshape(along, (-1, 2))[:, ::-1] * (1, -1)
        gaps = [np.sum(end * normals, axis=1) for end in (ends[:, :2], ends[:, 2:])] if len(ends) == len(normals) else 1
        return np.allclose(gaps, 0, atol=1e-5)

    return shape(Segments, test)


def bars(tops, bottoms=0):
    return shape(Bars, lambda drawn: equal(drawn[:, [1, 3]], pairs(bottoms, np.atleast_1d(tops))))


def sideways_bars(ends):
    return shape(Bars, lambda drawn: equal(drawn[:, [0, 2]], pairs(0, ends)) and (drawn[1:, 1] < drawn[0, 1]).all())


def images(rows):
    """8×8 images side by side, with a blank column between them."""
    grid = np.hstack([np.c_[image, np.zeros(8)] for image in np.reshape(rows, (-1, 8, 8))])[:, :-1]
    return shape(Image, lambda drawn: equal(drawn, grid))


class Decoration:
    """Marks of this kind that move but carry no mathematics, such as a right-angle sign."""

    def __init__(self, kind):
        self.kind = kind
