import statistics


def covariance(X, s):
    first, second = X.T.tolist()
    assert list(s) == [statistics.stdev(first), statistics.stdev(second)]
    return {"covariance": statistics.covariance(first, second), "correlation": statistics.correlation(first, second)}


def z_scores(x, mean, s):
    return {"z": [statistics.NormalDist(*spread).zscore(value) for value, *spread in zip(x, mean, s, strict=True)]}


def new_units(S):
    stretched = [[10, 0], [0, 1]] @ S @ [[10, 0], [0, 1]]
    return {
        "variance": stretched[0, 0],
        "covariance": stretched[1, 0],
        "correlation": S[0, 1] / (S[0, 0] * S[1, 1]) ** 0.5,
    }


ORACLES = {
    "scaling-standard-deviation": lambda heights: {
        "variance": statistics.variance(heights.tolist()),
        "s": statistics.stdev(heights.tolist()),
    },
    "scaling-z-scores": z_scores,
    "scaling-covariance": covariance,
    "scaling-covariance-matrix": lambda Z: {"S": [[statistics.covariance(a, b) for a in Z.T] for b in Z.T]},
    "scaling-new-units": new_units,
}

SLIPS = [
    ("scaling-standard-deviation", {"variance": "(169 + 49 + 225 + 144 + 169)/4"}, "not-centered"),
    ("scaling-standard-deviation", {"variance": "36/5"}, "divided-by-n"),
    ("scaling-standard-deviation", {"s": "sqrt(36/5)"}, "divided-by-n"),
    ("scaling-standard-deviation", {"variance": "36"}, "sum-of-squares-for-variance"),
    ("scaling-standard-deviation", {"variance": "3"}, "standard-deviation-for-variance"),
    ("scaling-standard-deviation", {"s": "9"}, "variance-for-standard-deviation"),
    ("scaling-z-scores", {"z": "46/4, 70/5, 104/8"}, "not-centered"),
    ("scaling-z-scores", {"z": "6, -10, 4"}, "centered-but-not-standardized"),
    ("scaling-z-scores", {"z": "-1.5, 2, -0.5"}, "subtracted-the-wrong-way-round"),
    ("scaling-z-scores", {"z": "6/16, -10/25, 4/64"}, "variance-for-standard-deviation"),
    ("scaling-z-scores", {"z": "1.5, -2.5, 1"}, "one-shared-s"),
    ("scaling-z-scores", {"z": "46 - 40/4, 70 - 80/5, 104 - 100/8"}, "brackets-left-out"),
    ("scaling-covariance", {"covariance": "(147 + 135 + 231 + 220 + 276)/4"}, "not-centered"),
    ("scaling-covariance", {"covariance": "9/5"}, "divided-by-n"),
    ("scaling-covariance", {"covariance": "-3 + 5 + 1 + 0 + 6"}, "sum-of-products-for-covariance"),
    ("scaling-covariance", {"covariance": "15/4"}, "minus-sign-dropped"),
    ("scaling-covariance", {"correlation": "2.25"}, "covariance-for-correlation"),
    ("scaling-covariance", {"correlation": "2.25/36"}, "variance-for-standard-deviation"),
    ("scaling-covariance-matrix", {"S": "14/3, -1/3; -1/3, 26/3"}, "divided-by-n"),
    ("scaling-covariance-matrix", {"S": "7, 0; 0, 13"}, "covariance-left-out"),
    ("scaling-new-units", {"variance": "40"}, "variance-scaled-like-a-length"),
    ("scaling-new-units", {"covariance": "600"}, "covariance-scaled-like-a-variance"),
    ("scaling-new-units", {"covariance": "6"}, "covariance-thought-free-of-units"),
    ("scaling-new-units", {"correlation": "60/(2*5)"}, "units-mixed"),
    ("scaling-new-units", {"correlation": "60/(400*25)"}, "variance-for-standard-deviation"),
]


def deviation_on_paper(me, heights):
    me.write("s", me.write("variance", sum((heights - sum(heights) / 5) ** 2) / 4).sqrt())


def covariance_on_paper(me, X, s):
    Z = X - X.sum(axis=0) / 5
    found = me.write("covariance", Z[:, 0] @ Z[:, 1] / 4)
    me.write("correlation", me.either(lambda: found / (s[0] * s[1]), lambda: found / s[0] / s[1]))


def new_units_on_paper(me, S):
    variance, product = me.write("variance", 100 * S[0, 0]), me.write("covariance", 10 * S[0, 1])
    me.write("correlation", product / (variance.sqrt() * S[1, 1].sqrt()))


ROUTES = {
    "scaling-standard-deviation": deviation_on_paper,
    "scaling-z-scores": lambda me, x, mean, s: me.write("z", (x - mean) / s),
    "scaling-covariance": covariance_on_paper,
    "scaling-covariance-matrix": lambda me, Z: me.write("S", Z.T @ Z / 2),
    "scaling-new-units": new_units_on_paper,
}
