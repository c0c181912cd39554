import cmath

import numpy as np

from tests.bank import students


def lagrange(a, radius, goal):
    # A flat slope is highest straight uphill from the origin, and lowest straight downhill.
    point = cmath.rect(radius, cmath.phase(complex(*a)) + np.pi * (goal == "smallest"))
    value = a[0] * point.real + a[1] * point.imag
    return {"multiplier": value / (2 * radius**2), "point": [point.real, point.imag], "value": value}


def candidate(S, a, b):
    values, vectors = np.linalg.eigh(S)
    cosines = abs(np.array([a / np.linalg.norm(a), b / np.linalg.norm(b)]) @ vectors)
    ((_, which),) = np.argwhere(cosines > 1 - 1e-9)
    return {"Sa": a @ S, "Sb": b @ S, "eigenvalue": values[which]}


def principal(S):
    """Eigenvalues from the largest, and their eigenvectors in rows, each with its first entry positive."""
    values, vectors = np.linalg.eigh(S)
    assert values.min() > 0, "S is not a covariance matrix"
    return values[::-1], (vectors * np.sign(vectors[0])).T[::-1]


def two_by_two(S, z):
    values, (first, _) = principal(S)
    return {"eigenvalues": values, "direction": first, "score": z @ first}


def pair(S):
    shrink = np.diag(np.diag(S) ** -0.5)
    values, (first, _) = principal(R := shrink @ S @ shrink)
    return {"correlation": R[0, 1], "eigenvalues": values, "direction": first}


ORACLES = {
    "eigen-lagrange": lagrange,
    "eigen-candidate": candidate,
    "eigen-two-by-two": two_by_two,
    "eigen-standardized-pair": pair,
}

SLIPS = [
    ("eigen-lagrange", {"multiplier": "15/5"}, "factor-2-lost-from-a-derivative"),
    ("eigen-lagrange", {"point": "-4, 3"}, "wrong-stationary-point"),
    ("eigen-lagrange", {"multiplier": "15/2"}, "constraint-misread"),
    ("eigen-candidate", {"Sa": "16, 6, 14"}, "covariance-left-out"),
    ("eigen-candidate", {"eigenvalue": "20/2"}, "only-one-entry-checked"),
    ("eigen-candidate", {"eigenvalue": "2*14 + 2*14 + 7"}, "direction-not-normalized"),
    ("eigen-two-by-two", {"eigenvalues": "3, 28"}, "eigenvalues-unsorted"),
    ("eigen-two-by-two", {"eigenvalues": "19, 12"}, "diagonal-taken-for-the-eigenvalues"),
    ("eigen-two-by-two", {"eigenvalues": "-3, -28"}, "roots-with-the-wrong-sign"),
    ("eigen-two-by-two", {"eigenvalues": "31 + 25, 31 - 25"}, "roots-not-halved"),
    ("eigen-two-by-two", {"direction": "-4, 3"}, "direction-not-normalized"),
    ("eigen-two-by-two", {"direction": "1, -3/4"}, "direction-not-normalized"),
    ("eigen-two-by-two", {"direction": "0.6, 0.8"}, "wrong-stationary-point"),
    ("eigen-two-by-two", {"direction": "-9/15, -12/15"}, "row-taken-for-its-solution"),
    ("eigen-two-by-two", {"direction": "0.8, 0.6"}, "minus-sign-dropped"),
    ("eigen-two-by-two", {"direction": "-0.8, 0.6", "score": "-2.6"}, "sign-flipped-in-one-place-only"),
    ("eigen-standardized-pair", {"correlation": "-6/100"}, "variance-for-standard-deviation"),
    ("eigen-standardized-pair", {"eigenvalues": "1 - 0.6, 1 + 0.6"}, "eigenvalues-unsorted"),
    ("eigen-standardized-pair", {"eigenvalues": "26.59, 2.41"}, "covariance-for-correlation"),
    ("eigen-standardized-pair", {"direction": "0.71, 0.71"}, "wrong-stationary-point"),
]


def lagrange_on_paper(me, a, radius, goal):
    root = me.either(lambda: students.length(a) / (2 * radius), lambda: (a @ a / (4 * radius**2)).sqrt())
    multiplier = me.write("multiplier", root if goal == "largest" else -root)
    me.write("value", a @ me.write("point", a / (2 * multiplier)))


def candidate_on_paper(me, S, a, b):
    Sa, Sb = me.write("Sa", S @ a), me.write("Sb", S @ b)
    me.write("eigenvalue", Sa[0] / a[0] if len({float(x) for x in Sa / a}) == 1 else Sb[0] / b[0])


def two_by_two_on_paper(me, S, z):
    trace, determinant = S[0, 0] + S[1, 1], S[0, 0] * S[1, 1] - S[0, 1] ** 2
    root = (trace**2 - 4 * determinant).sqrt()
    largest, _ = me.write("eigenvalues", np.array([trace + root, trace - root]) / 2)
    second = (largest - S[0, 0]) / S[0, 1]
    solution = me.either(lambda: np.array([S[0, 1], largest - S[0, 0]]), lambda: np.array([me.copy(1), second]))
    me.write("score", z @ me.write("direction", me.sign * me.unit(solution)))


def standardized_pair_on_paper(me, S):
    rho = me.write("correlation", S[0, 1] / (S[0, 0].sqrt() * S[1, 1].sqrt()))
    me.write("eigenvalues", np.array([1 + abs(rho), 1 - abs(rho)]))
    me.write("direction", me.unit(me.solve([1, 1 if rho > 0 else -1])))


ROUTES = {
    "eigen-lagrange": lagrange_on_paper,
    "eigen-candidate": candidate_on_paper,
    "eigen-two-by-two": two_by_two_on_paper,
    "eigen-standardized-pair": standardized_pair_on_paper,
}
