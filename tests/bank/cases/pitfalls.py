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
