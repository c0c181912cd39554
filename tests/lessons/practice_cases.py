import numpy as np

from tests.bank import students


def nearest(z, V, k):
    """Least squares, which takes no dot products: the coefficients and the point that they give."""
    t = np.linalg.lstsq(V[:, :k], z)[0]
    return t, sum(score * direction for score, direction in zip(t, V.T, strict=False))


def third(x, mean, s, V):
    t, z_hat = nearest(np.linalg.solve(np.diag(s), x - mean), V, 1)
    return {"score": t[0], "standardized": z_hat, "original": np.diag(s) @ z_hat + mean}


def omitted(z, V):
    return np.linalg.solve(V, z)[1]


ORACLES = {
    "practice-1": lambda z, V, mean: {"scores": np.linalg.solve(V, z), "original": z + mean},
    "practice-2": lambda z, V: {
        "score": nearest(z, V, 1)[0][0],
        "centered": nearest(z, V, 1)[1],
        "residual": omitted(z, V) * V[:, 1],
    },
    "practice-3": third,
    "practice-4": lambda z, V: {"scores": np.linalg.solve(V, z), "centered": z},
    "practice-5": lambda z, V: {
        "centered": nearest(z, V, 1)[1],
        "residual": omitted(z, V) * V[:, 1],
        "squared_length": omitted(z, V) ** 2,
    },
}

SLIPS = [
    ("practice-2", {"residual": "1.08, 1.44"}, "minus-sign-dropped"),
    ("practice-3", {"original": "24 + 0.48, 35 + 1.6"}, "observation-for-the-mean"),
    ("practice-3", {"standardized": "0.24, 0.32", "original": "20 + 2*0.4, 40 + 5*0.4"}, "score-rescaled"),
    ("practice-1", {"scores": "6*0.6 + 12*0.8, -6*0.8 + 12*0.6"}, "means-added-before-projecting"),
    ("practice-1", {"scores": "-4*0.6 - 8*0.8, 4*0.8 - 8*0.6"}, "centered-twice"),
    ("practice-1", {"scores": "0.4, 2.2"}, "scores-swapped"),
    ("practice-1", {"scores": "0.6 - 1.6, 0.8 + 1.2"}, "rows-of-v-used-for-columns"),
    ("practice-1", {"scores": "2.2, 0.8 + 1.2"}, "minus-sign-dropped"),
    ("practice-1", {"scores": "0.6, 1.6"}, "products-not-summed"),
    ("practice-1", {"original": "1, 2"}, "means-not-restored"),
    ("practice-1", {"original": "11, 22"}, "means-restored-twice"),
    ("practice-1", {"original": "-4, -8"}, "means-subtracted-again"),
    ("practice-1", {"original": "7.2, 10.4"}, "scores-reported-as-coordinates"),
    ("practice-1", {"original": "5 + 1.32, 10 + 1.76"}, "kept-component-left-out"),
    ("practice-2", {"score": "-1.8"}, "wrong-component-kept"),
    ("practice-2", {"centered": "3, 0"}, "omitted-component-added"),
    ("practice-2", {"centered": "0.8, 0.6"}, "direction-not-multiplied-by-its-score"),
    ("practice-2", {"centered": "-0.6*2.4, 0.8*2.4"}, "score-paired-with-the-wrong-direction"),
    ("practice-2", {"centered": "2.4, -1.8"}, "scores-reported-as-coordinates"),
    ("practice-2", {"centered": "2.4*3, 0"}, "score-multiplied-by-the-observation"),
    ("practice-2", {"residual": "-1.08, 1.44"}, "residual-sign-reversed"),
    ("practice-2", {"residual": "4.92, 1.44"}, "reconstruction-added"),
    ("practice-3", {"score": "24*0.6 + 35*0.8"}, "not-centered"),
    ("practice-3", {"score": "4*0.6 - 5*0.8"}, "centered-but-not-standardized"),
    ("practice-3", {"score": "-0.4"}, "subtracted-the-wrong-way-round"),
    ("practice-3", {"original": "20.24, 40.32"}, "means-added-without-rescaling"),
    ("practice-3", {"original": "2*20.24, 5*40.32"}, "shifted-before-rescaling"),
    ("practice-3", {"original": "20.48, 40.64"}, "one-shared-s"),
    ("practice-3", {"original": "0.24, 0.32"}, "left-in-standardized-units"),
    ("practice-3", {"original": "20.12, 40.06"}, "divided-by-s-again"),
    ("practice-3", {"original": "20.96, 48"}, "variance-for-standard-deviation"),
    ("practice-3", {"original": "20 + 2*0.4, 40 + 5*0.4"}, "scores-reported-as-coordinates"),
    ("practice-4", {"scores": "3.8, 1.6"}, "length-for-score"),
    ("practice-5", {"residual": "1 - 0.6, 2 - 0.8"}, "minus-sign-dropped"),
    ("practice-5", {"squared_length": "1 + 4"}, "total-for-lost"),
    ("practice-5", {"squared_length": "2"}, "length-for-squared-length"),
    ("practice-5", {"squared_length": "1"}, "retained-score-squared"),
    ("practice-5", {"squared_length": "(-1.6 + 1.2)^2"}, "summed-before-squaring"),
    ("practice-5", {"squared_length": "-1.6^2 + 1.2^2"}, "negative-square"),
]


ROUTES = {
    "practice-1": students.round_trip(2),
    "practice-2": students.round_trip(1),
    "practice-3": students.round_trip(1, "standardized"),
    "practice-4": students.round_trip(2),
    "practice-5": students.round_trip(1),
}
