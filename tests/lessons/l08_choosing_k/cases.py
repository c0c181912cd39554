from itertools import takewhile

import numpy as np

from tests.bank import students


def shares(variances, target):
    total = sum(variances)
    enough = [k for k in range(1, 6) if 100 * sum(variances[k:]) <= (100 - target) * total]
    return {"share": 100 - 100 * sum(variances[2:]) / total, "k": min(enough)}


def two_rules(variances, thresholds):
    passed = takewhile(lambda pair: pair[0] > pair[1], zip(variances, thresholds, strict=True))
    return {"kaiser": len([v for v in variances if v > np.mean(variances)]), "parallel": len(list(passed))}


def hidden_cell(w, z):
    residual = z - (z @ w) * w
    return {"score": np.linalg.lstsq(w[:2, None], z[:2])[0][0], "miss": residual[2] / (1 - w[2] ** 2)}


def fair_miss(entries, residual):
    """Complete the entries to two orthonormal directions, and hide the first cell of a row with that residual."""
    V = np.vstack([entries, np.linalg.cholesky(np.eye(2) - np.outer(entries, entries)).T])
    normal = np.cross(*V.T)
    z = V @ (3, -2) + residual * normal / normal[0]
    return {"leverage": (V @ V.T)[0, 0], "miss": z[0] - V[0] @ np.linalg.solve(V[1:], z[1:])}


ORACLES = {
    "choosing-k-leverage": fair_miss,
    "choosing-k-shares": shares,
    "choosing-k-two-rules": two_rules,
    "choosing-k-hidden-cell": hidden_cell,
}

SLIPS = [
    ("choosing-k-shares", {"share": "100*22/35"}, "shares-over-the-kept-components-only"),
    ("choosing-k-shares", {"share": "26"}, "share-not-accumulated"),
    ("choosing-k-shares", {"share": "0.7"}, "fraction-for-per-cent"),
    ("choosing-k-shares", {"k": "3"}, "stopped-short-of-the-target"),
    ("choosing-k-two-rules", {"parallel": "3"}, "counted-past-the-first-failure"),
    ("choosing-k-two-rules", {"parallel": "1"}, "one-threshold-for-every-component"),
    ("choosing-k-hidden-cell", {"score": "3.84 + 2.56 + 1.8"}, "hidden-cell-used-in-its-own-score"),
    ("choosing-k-hidden-cell", {"score": "3.84 + 2.56"}, "hidden-cell-set-to-zero"),
    ("choosing-k-hidden-cell", {"score": "6.4/0.8"}, "length-for-squared-length"),
    ("choosing-k-hidden-cell", {"miss": "6 - 3"}, "residual-sign-reversed"),
    ("choosing-k-hidden-cell", {"miss": "10*0.6"}, "prediction-for-miss"),
    ("choosing-k-leverage", {"leverage": "(0.6 - 0.2)^2"}, "summed-before-squaring"),
    ("choosing-k-leverage", {"leverage": "0.63"}, "length-for-squared-length"),
    ("choosing-k-leverage", {"miss": "1.5*0.6"}, "leverage-applied-the-wrong-way"),
    ("choosing-k-leverage", {"miss": "1.5/0.4"}, "leverage-for-its-remainder"),
]


def running_shares_on_paper(me, variances, target):
    total, exact = sum(variances), variances.astype(float)
    one_by_one = sum(students.percent(me, variances[:2], total))
    me.write("share", me.either(lambda: students.percent(me, sum(variances[:2]), total), lambda: one_by_one))
    me.write("k", 1 + sum(100 * exact.cumsum() < float(target) * exact.sum()))


def two_rules_on_paper(me, variances, thresholds):
    me.write_all(kaiser=sum(variances > 1), parallel=[*(variances > thresholds), False].index(False))


def hidden_cell_on_paper(me, w, z):
    me.write("miss", z[2] - me.write("score", z[:2] @ w[:2] / (w[:2] @ w[:2])) * w[2])


def leverage_on_paper(me, entries, residual):
    me.write("miss", residual / (1 - me.write("leverage", entries @ entries)))


ROUTES = {
    "choosing-k-shares": running_shares_on_paper,
    "choosing-k-two-rules": two_rules_on_paper,
    "choosing-k-hidden-cell": hidden_cell_on_paper,
    "choosing-k-leverage": leverage_on_paper,
}
