import math

import numpy as np

from tests.bank import students


def distances(t, variances):
    """Mahalanobis' formula within the kept plane, and the distance to the truncated point."""
    inverse = np.linalg.inv(np.diag(variances[:2]))
    return {"score_distance": math.sqrt(t[:2] @ inverse @ t[:2]), "residual_distance": math.dist(t, [*t[:2], 0, 0])}


def which_variable(x, s, e):
    rebuilt = (x / s - e) * s
    return {"share": (max(map(abs, e)) / math.hypot(*e)) ** 2, "residual": x - rebuilt, "rebuilt": rebuilt}


def one_step(v, variance, mean, s):
    """A loading is the covariance of a variable with the score, over the score's standard deviation."""
    loadings = variance * np.outer(v, v) @ v / math.sqrt(variance)
    assert abs(loadings).max() <= 1
    return {"loadings": loadings, "original": np.diag(s) @ loadings + mean}


ORACLES = {"reporting-distances": distances, "reporting-which-variable": which_variable, "reporting-one-step": one_step}

SLIPS = [
    ("reporting-distances", {"score_distance": "8.5"}, "scores-not-divided-by-their-spread"),
    ("reporting-distances", {"score_distance": "sqrt(0.3^2 + 1)"}, "variance-for-standard-deviation"),
    ("reporting-distances", {"score_distance": "sqrt(2.25 + 4 + 2 + 9)"}, "omitted-component-added"),
    ("reporting-distances", {"score_distance": "6.25"}, "squared-length-for-length"),
    ("reporting-distances", {"residual_distance": "13"}, "squared-length-for-length"),
    ("reporting-distances", {"residual_distance": "sqrt(2 + 9)"}, "omitted-scores-divided-by-their-spread"),
    ("reporting-distances", {"score_distance": "1.5 + 2"}, "entries-added-for-length"),
    ("reporting-distances", {"residual_distance": "2 + 3"}, "entries-added-for-length"),
    ("reporting-which-variable", {"share": "180^2 / (7.2^2 + 4^2 + 180^2)"}, "units-mixed"),
    ("reporting-which-variable", {"share": "2.4 / 3.8"}, "entries-added-for-length"),
    ("reporting-which-variable", {"residual": "2.4, -0.8, -0.6"}, "left-in-standardized-units"),
    ("reporting-which-variable", {"residual": "0.8, -0.16, -0.002"}, "divided-by-s-again"),
    ("reporting-which-variable", {"rebuilt": "59.2, 80, 3220"}, "residual-sign-reversed"),
    ("reporting-one-step", {"loadings": "0.6, 0.48, -0.64"}, "directions-taken-for-loadings"),
    ("reporting-one-step", {"loadings": "1.35, 1.08, -1.44"}, "variance-for-standard-deviation"),
    ("reporting-one-step", {"original": "30.9, 80.72, 399.04"}, "means-added-without-rescaling"),
    ("reporting-one-step", {"original": "154.5, 807.2, 19952"}, "shifted-before-rescaling"),
    ("reporting-one-step", {"original": "4.5, 7.2, -48"}, "means-not-restored"),
]


def distances_on_paper(me, t, variances):
    me.write_all(score_distance=sum(t[:2] ** 2 / variances[:2]).sqrt(), residual_distance=students.length(t[2:]))


def which_variable_on_paper(me, x, s, e):
    me.write_all(share=max(e**2) / sum(e**2), rebuilt=x - me.write("residual", s * e))


def one_step_on_paper(me, v, variance, mean, s):
    me.write("original", mean + s * me.write("loadings", variance.sqrt() * v))


ROUTES = {
    "reporting-distances": distances_on_paper,
    "reporting-which-variable": which_variable_on_paper,
    "reporting-one-step": one_step_on_paper,
}
