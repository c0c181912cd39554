import statistics

import numpy as np

from tests.bank import students


def across(w):
    return np.array([-w[1], w[0]])


def from_covariance(S, w):
    root = np.linalg.cholesky(S).T
    return {"Sw": w @ S, "kept": sum((root @ w) ** 2), "lost": sum((root @ across(w)) ** 2)}


def from_rows(Z, w):
    scores = [np.linalg.solve(np.column_stack([w, across(w)]), z)[0] for z in Z]
    return {"scores": scores, "variance": statistics.variance(scores)}


ORACLES = {
    "variance-split": lambda z, w: {"kept": z @ z - (z @ across(w)) ** 2, "lost": (z @ across(w)) ** 2},
    "variance-from-covariance": from_covariance,
    "variance-from-rows": from_rows,
}

SLIPS = [
    ("variance-split", {"kept": "3.4"}, "score-not-squared"),
    ("variance-split", {"kept": "4^2 + 0.6^2"}, "squared-before-summing"),
    ("variance-split", {"lost": "(sqrt(26) - 3.4)^2"}, "lengths-subtracted"),
    ("variance-from-covariance", {"Sw": "6, 4"}, "covariance-left-out"),
    ("variance-from-covariance", {"kept": "sqrt(9.2^2 + 6.4^2)"}, "length-of-sw-for-the-variance"),
    ("variance-from-covariance", {"kept": "3.6 + 3.2 + 4*0.48"}, "covariance-counted-once"),
    ("variance-from-covariance", {"lost": "23 - 10.64"}, "covariances-added-to-the-total"),
    ("variance-from-rows", {"variance": "(4^2 + 1.8^2 + 5.8^2)/3"}, "divided-by-n"),
    ("variance-from-rows", {"variance": "4^2 + 1.8^2 + 5.8^2"}, "sum-of-squares-for-variance"),
]


def split_on_paper(me, z, w):
    me.write("lost", me.either(lambda: z @ z, lambda: students.length(z) ** 2) - me.write("kept", (z @ w) ** 2))


def from_covariance_on_paper(me, S, w):
    Sw = me.write("Sw", S @ w)
    expanded = S[0, 0] * w[0] ** 2 + 2 * S[0, 1] * (w[0] * w[1]) + S[1, 1] * w[1] ** 2
    me.write("lost", S[0, 0] + S[1, 1] - me.write("kept", me.either(lambda: w @ Sw, lambda: expanded)))


def from_rows_on_paper(me, Z, w):
    me.write("variance", sum(me.write("scores", Z @ w) ** 2) / 2)


ROUTES = {
    "variance-split": split_on_paper,
    "variance-from-covariance": from_covariance_on_paper,
    "variance-from-rows": from_rows_on_paper,
}
