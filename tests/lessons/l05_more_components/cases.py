import heapq

import numpy as np

from tests.bank import students
from tests.lessons.l04_lagrange_and_eigenvectors.cases import principal


def third(S, a, b, z):
    values, directions = principal(S)
    assert np.allclose(directions[:2], [a / 3, b / 3])
    return {"direction": directions[2], "variance": values[2], "score": z @ directions[2]}


def second(S, listed, z):
    values, directions = principal(S)
    assert np.allclose(values[::-1], sorted(listed))
    return {"direction": directions[1], "score": z @ directions[1]}


def trace(S, known):
    values, _ = principal(S)
    (missing,) = [value for value in values if abs(known - value).min() > 1e-9]
    return {"missing": missing, "share": 100 * values[0] / values.sum()}


def shares(listed):
    percent = [100 * value / sum(listed) for value in listed]
    return {"shares": heapq.nlargest(2, percent), "lost": sum(heapq.nsmallest(2, percent))}


ORACLES = {
    "components-third": third,
    "components-second": second,
    "components-trace": trace,
    "components-shares": shares,
}

SLIPS = [
    ("components-third", {"direction": "-1, 2, 2"}, "direction-not-normalized"),
    ("components-third", {"direction": "1/9, -2/9, -2/9"}, "squared-length-for-length"),
    ("components-third", {"direction": "-1/3, -2/3, 2/3"}, "minus-sign-dropped"),
    ("components-third", {"variance": "7"}, "diagonal-taken-for-the-eigenvalues"),
    ("components-third", {"direction": "-0.33, 0.67, 0.67", "score": "3"}, "sign-flipped-in-one-place-only"),
    ("components-second", {"direction": "2/3, 2/3, -1/3"}, "eigenvalues-unsorted"),
    ("components-second", {"direction": "2/3, -1/3, 2/3"}, "wrong-component-kept"),
    ("components-trace", {"missing": "3 - 12 - 6"}, "total-taken-to-be-p"),
    ("components-trace", {"missing": "52 - 12 - 6"}, "covariances-added-to-the-total"),
    ("components-trace", {"share": "100*12/36"}, "eigenvalues-unsorted"),
    ("components-trace", {"share": "100*14/36"}, "diagonal-taken-for-the-eigenvalues"),
    ("components-shares", {"shares": "100*36/45, 100*9/45"}, "shares-over-the-kept-components-only"),
    ("components-shares", {"shares": "8, 18"}, "eigenvalues-unsorted"),
    ("components-shares", {"shares": "100*6/12, 100*3/12"}, "square-roots-for-variances"),
    ("components-shares", {"shares": "100*1296/1394, 100*81/1394"}, "eigenvalues-squared"),
    ("components-shares", {"shares": "0.72, 0.18"}, "fraction-for-per-cent"),
    ("components-shares", {"lost": "100 - 72"}, "only-one-component-counted"),
    ("components-shares", {"lost": "72 + 18"}, "kept-variance-for-lost"),
    ("components-shares", {"shares": "0.72, 0.18", "lost": "5/50"}, "fraction-for-per-cent"),
]


def third_direction_on_paper(me, S, a, b, z):
    u = me.solve(np.cross(a.astype(float), b.astype(float)))
    w = me.write("direction", me.either(lambda: me.unit_of_whole(u), lambda: me.unit(u / u[0])))
    me.write("variance", me.either(lambda: S[0] @ u / u[0], lambda: w @ (S @ w), lambda: S[0] @ w / w[0]))
    me.write("score", z @ w)


def second_direction_on_paper(me, S, listed, z):
    u = me.solve(3 * np.linalg.eigh(S.astype(float))[1][:, 1])
    me.write("score", z @ me.write("direction", me.either(lambda: me.unit_of_whole(u), lambda: me.unit(u / u[0]))))


def missing_eigenvalue_on_paper(me, S, known):
    missing = me.write("missing", S.trace() - sum(known))
    me.write("share", students.percent(me, max(missing, *known), S.trace()))


def shares_on_paper(me, listed):
    ordered = np.array(sorted(listed, reverse=True))
    kept = me.write("shares", students.percent(me, ordered[:2], sum(listed)))
    me.write("lost", me.either(lambda: 100 - sum(kept), lambda: students.percent(me, sum(ordered[2:]), sum(listed))))


ROUTES = {
    "components-third": third_direction_on_paper,
    "components-second": second_direction_on_paper,
    "components-trace": missing_eigenvalue_on_paper,
    "components-shares": shares_on_paper,
}
