import cmath
import math

import numpy as np


def length_and_angle(a, b):
    length, angle = cmath.polar(complex(*b))
    return {
        "length": length,
        "w": (math.cos(angle), math.sin(angle)),
        "cosine": math.cos(cmath.phase(complex(*a)) - angle),
    }


def by_least_squares(z, b):
    (multiple,), *_ = np.linalg.lstsq(b[:, None], z)
    return {"score": multiple * math.hypot(*b), "projection": multiple * b, "residual": z - multiple * b}


ORACLES = {
    "projection-length-and-angle": length_and_angle,
    "projection-onto-b": by_least_squares,
    "projection-three-variables": by_least_squares,
}

SLIPS = [
    ("projection-onto-b", {"score": "(21 + 8)/5"}, "minus-sign-dropped"),
    ("projection-length-and-angle", {"length": "36 + 64"}, "squared-length-for-length"),
    ("projection-length-and-angle", {"length": "14"}, "entries-added-for-length"),
    ("projection-length-and-angle", {"w": "-0.06, 0.08"}, "squared-length-for-length"),
    ("projection-length-and-angle", {"cosine": "-72 + 40"}, "dot-product-for-cosine"),
    ("projection-length-and-angle", {"cosine": "-3.2"}, "divided-by-one-length-only"),
    ("projection-onto-b", {"score": "-21 + 8"}, "direction-not-normalized"),
    ("projection-onto-b", {"score": "-13/25"}, "squared-length-for-length"),
    ("projection-onto-b", {"score": "-13/sqrt(53)"}, "point-and-direction-swapped"),
    ("projection-onto-b", {"score": "2.6"}, "length-for-score"),
    ("projection-onto-b", {"score": "-2.6", "projection": "-7.8, -10.4"}, "direction-not-normalized"),
    ("projection-onto-b", {"projection": "0.6, 0.8"}, "direction-not-multiplied-by-its-score"),
    ("projection-three-variables", {"residual": "-1, -3, -4"}, "residual-sign-reversed"),
    ("projection-three-variables", {"residual": "-1, -7, 0"}, "score-subtracted-from-each-entry"),
]
