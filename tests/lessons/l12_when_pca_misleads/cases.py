import numpy as np


def outlier(n, variances, distance):
    rows = np.zeros((n + 1, 2))
    rows[:4] = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]) * np.sqrt(variances * (n - 1) / 2)
    rows[n] = (0, distance)
    return dict(zip(("along_first", "along_second"), rows.var(axis=0, ddof=1), strict=True))


def tilt(S):
    across, up = np.linalg.eigh(S).eigenvectors[:, -1]
    angle = np.arctan(up / across)
    return {"tangent": np.tan(2 * angle), "angle": np.degrees(angle)}


def held_out_rows(mean, v, X):
    return {"scores": [np.dot(x, v) - np.dot(mean, v) for x in X], "drift": (X.mean(axis=0) - mean) @ v}


ORACLES = {"pitfalls-outlier": outlier, "pitfalls-tilt": tilt, "pitfalls-test-rows": held_out_rows}

SLIPS = [
    ("pitfalls-outlier", {"along_first": "27"}, "old-divisor-kept"),
    ("pitfalls-outlier", {"along_second": "(8*9 + 400)/9"}, "mean-not-updated"),
    ("pitfalls-outlier", {"along_second": "8 + 2"}, "length-for-squared-length"),
    ("pitfalls-tilt", {"tangent": "0.8"}, "covariance-counted-once"),
    ("pitfalls-tilt", {"tangent": "1.6/23"}, "total-for-gap"),
    ("pitfalls-tilt", {"angle": "57.99"}, "angle-not-halved"),
    ("pitfalls-tilt", {"angle": "0.51"}, "radians-for-degrees"),
    ("pitfalls-test-rows", {"scores": "2.2, -2.2"}, "test-data-centered-on-itself"),
    ("pitfalls-test-rows", {"drift": "0"}, "test-data-centered-on-itself"),
    ("pitfalls-test-rows", {"scores": "87.8, 83.4"}, "not-centered"),
]


def outlier_on_paper(me, n, variances, distance):
    first, second = me.either(lambda: (n - 1) / n * variances, lambda: (n - 1) * variances / n)
    me.write_all(along_first=first, along_second=second + distance**2 / (n + 1))


def tilt_on_paper(me, S):
    tangent = me.write("tangent", 2 * S[0, 1] / (S[0, 0] - S[1, 1]))
    on_degrees = me.copy(np.degrees(np.arctan(float(tangent))))
    me.write("angle", me.either(lambda: on_degrees / 2, lambda: (tangent.arctan() / 2).degrees()))


def scored_rows_on_paper(me, mean, v, X):
    me.write("drift", sum(me.write("scores", (X - mean) @ v)) / 2)


ROUTES = {
    "pitfalls-outlier": outlier_on_paper,
    "pitfalls-tilt": tilt_on_paper,
    "pitfalls-test-rows": scored_rows_on_paper,
}
