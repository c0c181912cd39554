import statistics

import numpy as np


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
