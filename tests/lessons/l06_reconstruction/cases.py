import numpy as np

from tests.bank import students
from tests.lessons.practice_cases import nearest


def from_raw(x, mean, V):
    t, z_hat = nearest(x - mean, V, 1)
    return {"score": t[0], "original": z_hat + mean}


def three_variables(z, V):
    t, z_hat = nearest(z, V, 2)
    normal = np.cross(V[:, 0], V[:, 1])
    return {"scores": t, "centered": z_hat, "residual": (z @ normal) * normal, "squared_length": (z @ normal) ** 2}


def one_or_all(t, variances, n):
    """Build rows that have these variances, and measure their errors."""
    waves = np.sin(np.outer(np.arange(n), [1, 2, 3, 4]) * 2 * np.pi / n)
    T = waves / waves.std(axis=0, ddof=1) * np.sqrt(variances)
    V = np.linalg.qr(np.vander([1, 2, 3, 5]))[0]
    errors = np.linalg.lstsq(V[:, :2], V @ np.vstack([t, T]).T)[1]
    return {"own": errors[0], "total": errors[1:].sum()}


def new_row(z, V):
    (t, outside, *_), (_, lost, *_) = np.linalg.lstsq(V[:, :2], z), np.linalg.lstsq(V[:, :1], z)
    return {"scores": t, "outside": outside[0], "squared_length": lost[0]}


ORACLES = {
    "reconstruction-from-raw": from_raw,
    "reconstruction-three-variables": three_variables,
    "reconstruction-one-or-all": one_or_all,
    "reconstruction-new-row": new_row,
}

SLIPS = [
    ("reconstruction-from-raw", {"score": "37*0.8 + 13*0.6"}, "not-centered"),
    ("reconstruction-from-raw", {"original": "37, 13"}, "omitted-component-added"),
    ("reconstruction-three-variables", {"scores": "9 + 6 + 12, -18 + 6 - 6"}, "direction-not-normalized"),
    ("reconstruction-three-variables", {"centered": "9 + 12, 18 - 12, 18 + 6"}, "direction-not-normalized"),
    ("reconstruction-one-or-all", {"own": "5 + 2"}, "variances-for-one-rows-error"),
    ("reconstruction-one-or-all", {"own": "3^2"}, "only-one-omitted-component-counted"),
    ("reconstruction-one-or-all", {"total": "5 + 2"}, "variance-for-sum-of-squares"),
    ("reconstruction-one-or-all", {"total": "21*7"}, "multiplied-by-n"),
    ("reconstruction-one-or-all", {"total": "20*(25 + 4)"}, "eigenvalues-squared"),
    ("reconstruction-one-or-all", {"total": "20*(20 + 12)"}, "kept-variance-for-lost"),
    ("reconstruction-new-row", {"outside": "0"}, "part-outside-the-span-ignored"),
    ("reconstruction-new-row", {"scores": "6, -3", "squared_length": "3^2"}, "part-outside-the-span-ignored"),
    ("reconstruction-new-row", {"outside": "100 + 25 + 1"}, "total-for-lost"),
    ("reconstruction-new-row", {"outside": "81", "squared_length": "81"}, "omitted-component-added"),
    ("reconstruction-one-or-all", {"own": "25", "total": "21*25"}, "all-rows-confused-with-one-row"),
    ("reconstruction-from-raw", {"original": "37 + 3.52, 13 + 2.64"}, "observation-for-the-mean"),
]


def new_row_on_paper(me, z, V):
    V = me.thirds(V)[:, :2]
    t = me.write("scores", z @ V)
    outside = me.write("outside", me.either(lambda: z @ z - t[0] ** 2 - t[1] ** 2, lambda: sum((z - V @ t) ** 2)))
    me.write("squared_length", me.either(lambda: t[1] ** 2 + outside, lambda: z @ z - t[0] ** 2))


ROUTES = {
    "reconstruction-from-raw": students.round_trip(1),
    "reconstruction-three-variables": students.round_trip(2, thirds=True),
    "reconstruction-one-or-all": lambda me, t, variances, n: me.write_all(
        own=t[2:] @ t[2:], total=(n - 1) * sum(variances[2:])
    ),
    "reconstruction-new-row": new_row_on_paper,
}
