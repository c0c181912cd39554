import statistics

import numpy as np


def gradient(a, b, c, w):
    def f(w1, w2):
        return a * w1**2 + b * w1 * w2 + c * w2**2

    # A central difference is exact for a quadratic.
    w1, w2 = w
    return {"gradient": [(f(w1 + 1, w2) - f(w1 - 1, w2)) / 2, (f(w1, w2 + 1) - f(w1, w2 - 1)) / 2]}


ORACLES = {
    "start-mean": lambda masses: {
        "mean": statistics.mean(masses),
        "deviation": sum(masses[0] - other for other in masses) / 3,
    },
    "start-matrix": lambda A, v: {"Av": v[0] * A[:, 0] + v[1] * A[:, 1]},
    "start-gradient": gradient,
}

SLIPS = [
    ("start-mean", {"mean": "3.5 + 4 + 5.1"}, "sum-for-mean"),
    ("start-mean", {"mean": "3.5 + 4 + 5.1/3"}, "brackets-left-out"),
    ("start-mean", {"deviation": "0.7"}, "subtracted-the-wrong-way-round"),
    ("start-matrix", {"Av": "6 - 8, 3 - 6"}, "columns-used-for-rows"),
    ("start-matrix", {"Av": "6, -2"}, "products-not-summed"),
    ("start-gradient", {"gradient": "12, -10"}, "cross-term-left-out"),
    ("start-gradient", {"gradient": "6 - 4, 8 - 5"}, "power-not-brought-down"),
]


def mean_and_deviation_on_paper(me, masses):
    me.write("deviation", masses[0] - me.write("mean", sum(masses) / 3))


ROUTES = {
    "start-mean": mean_and_deviation_on_paper,
    "start-matrix": lambda me, A, v: me.write("Av", A @ v),
    "start-gradient": lambda me, a, b, c, w: me.write("gradient", np.array([[2 * a, b], [b, 2 * c]]) @ w),
}
