import cmath
import math

import numpy as np

from tests.bank import students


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


def length_and_angle_on_paper(me, a, b):
    size = me.write("length", students.length(b))
    w = me.write("w", b / size)
    me.write(
        "cosine",
        me.either(
            lambda: a @ b / (students.length(a) * size), lambda: me.unit(a) @ w, lambda: a @ w / students.length(a)
        ),
    )


def projection_on_paper(me, z, b):
    w = me.unit_of_whole(b) if len(b) == 3 else me.unit(b)
    t = me.write(
        "score",
        me.either(lambda: z @ w, lambda: z @ b / (b @ b) * students.length(b), lambda: z @ b / students.length(b)),
    )
    point = me.write(
        "projection", me.either(lambda: t * w, lambda: t / students.length(b) * b, lambda: t * b / students.length(b))
    )
    me.write("residual", z - point)


ROUTES = {
    "projection-length-and-angle": length_and_angle_on_paper,
    "projection-onto-b": projection_on_paper,
    "projection-three-variables": projection_on_paper,
}
