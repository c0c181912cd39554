import numpy as np

from tests.bank import students
from tests.lessons.practice_cases import nearest


def standardizes_to(z, mean, s):
    """Solve (x − x̄)/s = z for x."""
    return np.linalg.solve(np.diag(1 / s), z + mean / s)


def three_variables(x, mean, s, V):
    z = np.linalg.solve(np.diag(s), x - mean)
    t, z_hat = nearest(z, V, 2)
    return {"z": z, "scores": t, "standardized": z_hat, "original": standardizes_to(z_hat, mean, s)}


def error(x, mean, s, standardized):
    miss, z = x - standardizes_to(standardized, mean, s), np.linalg.solve(np.diag(s), x - mean)
    return {"residual": miss / s, "squared_length": z @ z - standardized @ standardized, "error": miss}


def score_gap(t, v, s, mean):
    first, second = (standardizes_to(score * v, mean, s) for score in t)
    return {"standardized": (second - first) / s, "original": second - first}


ORACLES = {
    "destandardization-undo": lambda standardized, mean, s: {"original": standardizes_to(standardized, mean, s)},
    "destandardization-three-variables": three_variables,
    "destandardization-error": error,
    "destandardization-score-gap": score_gap,
}

SLIPS = [
    ("destandardization-undo", {"original": "86, 200 + 8, 98"}, "minus-sign-dropped"),
    ("destandardization-error", {"error": "4.08, 13.6"}, "minus-sign-dropped"),
    ("destandardization-error", {"error": "21.92, 93.6"}, "reconstruction-for-error"),
    ("destandardization-score-gap", {"standardized": "-1.5, -2"}, "subtracted-the-wrong-way-round"),
    ("destandardization-score-gap", {"standardized": "1.5, 2", "original": "8*2.5, 5*2.5"}, "score-rescaled"),
    ("destandardization-undo", {"original": "80 + 15, 200 - 8, 90 + 3.2"}, "standard-deviations-swapped"),
    ("destandardization-undo", {"original": "6 - 80, -8 - 200, 8 - 90"}, "means-subtracted-again"),
    ("destandardization-three-variables", {"z": "195 - 200/10, 87 - 80/5, 202 - 180/20"}, "brackets-left-out"),
    ("destandardization-error", {"residual": "26 - 21.92, 80 - 93.6"}, "units-mixed"),
    ("destandardization-error", {"squared_length": "4.08^2 + 13.6^2"}, "units-mixed"),
    ("destandardization-error", {"error": "26 - 0.96, 80 - 0.72"}, "units-mixed"),
    ("destandardization-error", {"error": "20 + 4.08, 90 - 13.6"}, "means-added-to-a-difference"),
    ("destandardization-score-gap", {"standardized": "2.5, 2.5"}, "scores-reported-as-coordinates"),
    ("destandardization-score-gap", {"original": "50 + 12, 30 + 10"}, "means-added-to-a-difference"),
]


def error_in_units_on_paper(me, x, mean, s, standardized):
    e = me.write("residual", (x - mean) / s - standardized)
    me.write_all(squared_length=e @ e, error=me.either(lambda: s * e, lambda: x - (mean + s * standardized)))


def score_gap_on_paper(me, t, v, s, mean):
    gap = me.write("standardized", me.either(lambda: (t[1] - t[0]) * v, lambda: t[1] * v - t[0] * v))
    me.write("original", s * gap)


ROUTES = {
    "destandardization-undo": lambda me, standardized, mean, s: me.write("original", mean + s * standardized),
    "destandardization-three-variables": students.round_trip(2, "standardized", thirds=True),
    "destandardization-error": error_in_units_on_paper,
    "destandardization-score-gap": score_gap_on_paper,
}
