import statistics

import numpy as np

# Three uncorrelated columns with mean 0 and variance 1, from which to build data with the stated numbers.
WHITE = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) * np.sqrt(3) / 2


def column_with(variance, rebuilt):
    return rebuilt + np.sqrt(variance - statistics.variance(rebuilt)) * WHITE[:, 2]


def from_directions(entries, variances):
    T = WHITE[:, :2] * np.sqrt(variances)
    column = column_with(1, T @ entries)
    return {"loadings": [np.corrcoef(column, t)[0, 1] for t in T.T], "share": statistics.variance(T @ entries)}


def biplot_cell(scores, variances, arrow, mean, s):
    root = np.linalg.cholesky(np.diag(variances))
    cell = scores @ np.linalg.solve(root, arrow)
    return {"point": np.linalg.solve(root, scores), "cell": cell, "original": s * (cell + mean / s)}


def not_standardized(entry, variance, column):
    scores = WHITE[:, 0] * np.sqrt(variance)
    values = column_with(column, entry * scores)
    return {"loading": np.cov(values, WHITE[:, 0])[0, 1], "correlation": np.corrcoef(values, scores)[0, 1]}


ORACLES = {
    "loadings-from-directions": from_directions,
    "loadings-biplot-cell": biplot_cell,
    "loadings-not-standardized": not_standardized,
}

SLIPS = [
    ("loadings-from-directions", {"loadings": "0.3, -0.4"}, "directions-taken-for-loadings"),
    ("loadings-from-directions", {"loadings": "1.2, -0.576"}, "variance-for-standard-deviation"),
    ("loadings-from-directions", {"loadings": "0.15, -0.33"}, "loading-divided-by-its-spread"),
    ("loadings-from-directions", {"share": "0.6 - 0.48"}, "loadings-added-without-squaring"),
    ("loadings-from-directions", {"share": "59.04"}, "per-cent-for-fraction"),
    ("loadings-biplot-cell", {"original": "6"}, "means-not-restored"),
    ("loadings-biplot-cell", {"cell": "3*0.8 - 3*0.3"}, "biplot-scalings-mixed"),
    ("loadings-biplot-cell", {"cell": "0.6/sqrt(0.73)"}, "arrows-length-ignored"),
    ("loadings-biplot-cell", {"original": "90.6"}, "means-added-without-rescaling"),
    ("loadings-not-standardized", {"correlation": "3.6"}, "loading-taken-for-a-correlation"),
]


def loadings_on_paper(me, entries, variances):
    me.write("share", sum(me.write("loadings", entries * np.sqrt(variances)) ** 2))


def biplot_cell_on_paper(me, scores, variances, arrow, mean, s):
    me.write("original", mean + s * me.write("cell", me.write("point", scores / np.sqrt(variances)) @ arrow))


def centered_loading_on_paper(me, entry, variance, column):
    me.write("correlation", me.write("loading", entry * variance.sqrt()) / column.sqrt())


ROUTES = {
    "loadings-from-directions": loadings_on_paper,
    "loadings-biplot-cell": biplot_cell_on_paper,
    "loadings-not-standardized": centered_loading_on_paper,
}
