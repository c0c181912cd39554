"""Simulated students. The honest ones work each problem by their own route, written apart from the bank's."""

import math
import operator
import random
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from functools import partialmethod, total_ordering

import numpy as np


@total_ordering
class Pencil:
    """A number that its student may round after every operation."""

    def __init__(self, value, student):
        self.value, self.student = float(value), student

    def _do(self, function, *others):
        if any(isinstance(other, np.ndarray) for other in others):
            return NotImplemented
        return Pencil(self.student.jot(function(self.value, *map(float, others))), self.student)

    __add__ = __radd__ = partialmethod(_do, operator.add)
    __mul__ = __rmul__ = partialmethod(_do, operator.mul)
    __sub__ = partialmethod(_do, operator.sub)
    __rsub__ = partialmethod(_do, lambda x, y: y - x)
    __truediv__ = partialmethod(_do, operator.truediv)
    __rtruediv__ = partialmethod(_do, lambda x, y: y / x)
    __pow__ = partialmethod(_do, operator.pow)
    __neg__ = partialmethod(_do, operator.neg)
    __abs__ = partialmethod(_do, abs)
    sqrt = partialmethod(_do, math.sqrt)
    degrees_of_arctan = partialmethod(_do, lambda x: math.degrees(math.atan(x)))

    def __float__(self):
        return self.value

    def __eq__(self, other):
        return self.value == float(other)

    def __lt__(self, other):
        return self.value < float(other)


class Honest:
    """Has one habit of rounding, which is applied always or now and then, and takes either sign of a direction."""

    def __init__(self, problem, seed):
        self.dice = dice = random.Random(seed)
        self.habit, self.often = dice.choice(["2", "2", "3", "figures", "figures"]), dice.choice([1, 1, 0.5, 0.2])
        self.ties = dice.choice([ROUND_HALF_UP, ROUND_HALF_EVEN])
        self.sign, self.shortens_answers = dice.choice([1, -1]), dice.random() < 0.3
        self.decimals = {step.name: step.decimals for step in problem.asked}
        self.answers = {}
        givens = {name: problem.values[name] for name in problem.givens}
        ROUTES[problem.id](self, **{k: v if isinstance(v, str) else self.copy(v) for k, v in givens.items()})

    def _round(self, x, places):
        return float(Decimal(f"{x:.10f}").quantize(Decimal(1).scaleb(-places), self.ties))

    def _by_habit(self, x):
        return self._round(x, 2 - Decimal(f"{x:.10f}").adjusted() if self.habit == "figures" else int(self.habit))

    def jot(self, x):
        return self._by_habit(x) if self.dice.random() < self.often else x

    def copy(self, value):
        return np.vectorize(lambda x: Pencil(x, self), otypes=[object])(value)[()]

    def either(self, *ways):
        return self.dice.choice(ways)()

    def write(self, name, value):
        """Give the answer, if it is asked for, and carry on from it or from the working."""
        if name not in self.decimals:
            return value
        shown = [self._round(float(x), self.decimals[name]) for x in np.ravel(value)]
        if self.shortens_answers and self.habit == "figures":
            shown = [self._by_habit(float(x)) for x in np.ravel(value)]
        self.answers[name] = ", ".join(f"{x:.10g}" for x in shown)
        return self.copy(np.reshape(shown, np.shape(value))) if self.dice.random() < 0.5 else value

    def write_all(self, **values):
        for name, value in values.items():
            self.write(name, value)

    def unit(self, u):
        return u / length(u)

    def thirds(self, V):
        """The directions as a student gets them: whole-numbered vectors, divided by 3."""
        return self.copy(np.round(3 * V.astype(float))) / 3

    def solve(self, u):
        """A whole-numbered solution along u, found exactly, with this student's sign."""
        u = np.asarray(u, dtype=float)
        return self.copy(self.sign * np.round(u) / math.gcd(*np.round(u).astype(int).tolist()))


def length(u):
    return (u @ u).sqrt()


def percent(me, part, whole):
    return me.either(lambda: part / whole * 100, lambda: 100 * part / whole)


def projection(me, z, b):
    w = me.unit(b)
    t = me.write("score", me.either(lambda: z @ w, lambda: z @ b / length(b)))
    point = me.write("projection", me.either(lambda: t * w, lambda: t / length(b) * b, lambda: t * b / length(b)))
    me.write("residual", z - point)


def length_and_angle(me, a, b):
    size = me.write("length", length(b))
    w = me.write("w", b / size)
    me.write("cosine", me.either(lambda: a @ b / (length(a) * size), lambda: me.unit(a) @ w, lambda: a @ w / length(a)))


def round_trip(k, rebuilt="centered", thirds=False):
    def route(me, V, z=None, x=None, mean=None, s=None):
        V = me.thirds(V) if thirds else V
        if z is None:
            z = me.write("z", x - mean if s is None else (x - mean) / s)
        t = me.write("scores", z @ V[:, :k]) if k > 1 else np.array([me.write("score", z @ V[:, 0])])
        z_hat = me.write(rebuilt, V[:, :k] @ t)
        if mean is not None:
            me.write("original", mean + (z_hat if s is None else s * z_hat))
        e = me.write("residual", z - z_hat)
        me.write("squared_length", me.either(lambda: e @ e, lambda: (z @ V[:, -1]) ** 2))

    return route


def new_row(me, z, V):
    V = me.thirds(V)[:, :2]
    t = me.write("scores", z @ V)
    outside = me.write("outside", me.either(lambda: z @ z - t[0] ** 2 - t[1] ** 2, lambda: sum((z - V @ t) ** 2)))
    me.write("squared_length", me.either(lambda: t[1] ** 2 + outside, lambda: z @ z - t[0] ** 2))


def mean_and_deviation(me, masses):
    me.write("deviation", masses[0] - me.write("mean", sum(masses) / 3))


def deviation(me, heights):
    me.write("s", me.write("variance", sum((heights - sum(heights) / 5) ** 2) / 4).sqrt())


def covariance(me, X, s):
    Z = X - X.sum(axis=0) / 5
    found = me.write("covariance", Z[:, 0] @ Z[:, 1] / 4)
    me.write("correlation", me.either(lambda: found / (s[0] * s[1]), lambda: found / s[0] / s[1]))


def new_units(me, S):
    variance, product = me.write("variance", 100 * S[0, 0]), me.write("covariance", 10 * S[0, 1])
    me.write("correlation", product / (variance.sqrt() * S[1, 1].sqrt()))


def split(me, z, w):
    me.write("lost", z @ z - me.write("kept", (z @ w) ** 2))


def from_covariance(me, S, w):
    Sw = me.write("Sw", S @ w)
    expanded = S[0, 0] * w[0] ** 2 + 2 * S[0, 1] * (w[0] * w[1]) + S[1, 1] * w[1] ** 2
    me.write("lost", S[0, 0] + S[1, 1] - me.write("kept", me.either(lambda: w @ Sw, lambda: expanded)))


def from_rows(me, Z, w):
    me.write("variance", sum(me.write("scores", Z @ w) ** 2) / 2)


def lagrange(me, a, radius, goal):
    root = me.either(lambda: length(a) / (2 * radius), lambda: (a @ a / (4 * radius**2)).sqrt())
    multiplier = me.write("multiplier", root if goal == "largest" else -root)
    me.write("value", a @ me.write("point", a / (2 * multiplier)))


def candidate(me, S, a, b):
    Sa, Sb = me.write("Sa", S @ a), me.write("Sb", S @ b)
    me.write("eigenvalue", Sa[0] / a[0] if len({float(x) for x in Sa / a}) == 1 else Sb[0] / b[0])


def two_by_two(me, S, z):
    trace, determinant = S[0, 0] + S[1, 1], S[0, 0] * S[1, 1] - S[0, 1] ** 2
    root = (trace**2 - 4 * determinant).sqrt()
    largest, _ = me.write("eigenvalues", np.array([trace + root, trace - root]) / 2)
    second = (largest - S[0, 0]) / S[0, 1]
    solution = me.either(lambda: np.array([S[0, 1], largest - S[0, 0]]), lambda: np.array([me.copy(1), second]))
    me.write("score", z @ me.write("direction", me.sign * me.unit(solution)))


def standardized_pair(me, S):
    rho = me.write("correlation", S[0, 1] / (S[0, 0].sqrt() * S[1, 1].sqrt()))
    me.write("eigenvalues", np.array([1 + abs(rho), 1 - abs(rho)]))
    me.write("direction", me.unit(me.solve([1, 1 if rho > 0 else -1])))


def third_direction(me, S, a, b, z):
    u = me.solve(np.cross(a.astype(float), b.astype(float)))
    w = me.write("direction", me.unit(me.either(lambda: u, lambda: u / u[0])))
    me.write("variance", me.either(lambda: S[0] @ u / u[0], lambda: w @ (S @ w), lambda: S[0] @ w / w[0]))
    me.write("score", z @ w)


def second_direction(me, S, listed, z):
    u = me.solve(3 * np.linalg.eigh(S.astype(float))[1][:, 1])
    me.write("score", z @ me.write("direction", me.unit(me.either(lambda: u, lambda: u / u[0]))))


def missing_eigenvalue(me, S, known):
    missing = me.write("missing", S.trace() - sum(known))
    me.write("share", percent(me, max(missing, *known), S.trace()))


def shares(me, listed):
    ordered = np.array(sorted(listed, reverse=True))
    kept = me.write("shares", percent(me, ordered[:2], sum(listed)))
    me.write("lost", me.either(lambda: 100 - sum(kept), lambda: percent(me, sum(ordered[2:]), sum(listed))))


def error_in_units(me, x, mean, s, standardized):
    e = me.write("residual", (x - mean) / s - standardized)
    me.write_all(squared_length=e @ e, error=me.either(lambda: s * e, lambda: x - (mean + s * standardized)))


def score_gap(me, t, v, s, mean):
    gap = me.write("standardized", me.either(lambda: (t[1] - t[0]) * v, lambda: t[1] * v - t[0] * v))
    me.write("original", s * gap)


def running_shares(me, variances, target):
    total, exact = sum(variances), variances.astype(float)
    one_by_one = sum(percent(me, variances[:2], total))
    me.write("share", me.either(lambda: percent(me, sum(variances[:2]), total), lambda: one_by_one))
    me.write("k", 1 + sum(100 * exact.cumsum() < float(target) * exact.sum()))


def two_rules(me, variances, thresholds):
    me.write_all(kaiser=sum(variances > 1), parallel=[*(variances > thresholds), False].index(False))


def hidden_cell(me, w, z):
    me.write("miss", z[2] - me.write("score", z[:2] @ w[:2] / (w[:2] @ w[:2])) * w[2])


def leverage(me, entries, residual):
    me.write("miss", residual / (1 - me.write("leverage", entries @ entries)))


def loadings(me, entries, variances):
    me.write("share", sum(me.write("loadings", entries * np.sqrt(variances)) ** 2))


def biplot_cell(me, scores, variances, arrow, mean, s):
    me.write("original", mean + s * me.write("cell", me.write("point", scores / np.sqrt(variances)) @ arrow))


def centered_loading(me, entry, variance, column):
    me.write("correlation", me.write("loading", entry * variance.sqrt()) / column.sqrt())


def to_variances(me, n, sigma, u):
    variances = me.write("variances", sigma**2 / (n - 1))
    me.write_all(percent=percent(me, variances[0], sum(variances)), scores=sigma * u)


def low_rank(me, sigma, u, v):
    cell = me.either(lambda: sigma[0] * u[0] * v[0], lambda: sigma[0] * (u[0] * v[0]))
    me.write_all(cell=cell, error=sigma[1:] @ sigma[1:])


def whiten(me, variances, t):
    me.write("distance", length(me.write("whitened", t / np.sqrt(variances))))


def library_output(me, n, reported, reported_score):
    factor = (n - 1) / n
    me.write("variances", me.either(lambda: factor * reported, lambda: reported * (n - 1) / n))
    me.write("score", me.either(lambda: reported_score * factor.sqrt(), lambda: reported_score / (n / (n - 1)).sqrt()))


def storage(me, n, side, k):
    pixels = float(side) ** 2  # a count is added up in full
    stored = me.write("stored", me.copy(float(n) * float(k) + pixels * float(k) + pixels))
    me.write("percent", percent(me, stored, n * side**2))


def best_k(me, variances, tau):
    k = int(float(me.write("k", sum(variances > tau**2))))
    me.write("error", sum(variances[k:]) + k * tau**2)


def fill_in(me, v, mean, x):
    me.write("pixel", mean[3] + me.write("score", (x - mean[:3]) @ v[:3] / (v[:3] @ v[:3])) * v[3])


def outlier(me, n, variances, distance):
    first, second = me.either(lambda: (n - 1) / n * variances, lambda: (n - 1) * variances / n)
    me.write_all(along_first=first, along_second=second + distance**2 / (n + 1))


def tilt(me, S):
    me.write("angle", me.write("tangent", 2 * S[0, 1] / (S[0, 0] - S[1, 1])).degrees_of_arctan() / 2)


def scored_rows(me, mean, v, X):
    me.write("drift", sum(me.write("scores", (X - mean) @ v)) / 2)


def distances(me, t, variances):
    me.write_all(score_distance=sum(t[:2] ** 2 / variances[:2]).sqrt(), residual_distance=length(t[2:]))


def which_variable(me, x, s, e):
    me.write_all(share=max(e**2) / sum(e**2), rebuilt=x - me.write("residual", s * e))


def one_step(me, v, variance, mean, s):
    me.write("original", mean + s * me.write("loadings", variance.sqrt() * v))


ROUTES = {
    "start-mean": mean_and_deviation,
    "start-matrix": lambda me, A, v: me.write("Av", A @ v),
    "start-gradient": lambda me, a, b, c, w: me.write("gradient", np.array([[2 * a, b], [b, 2 * c]]) @ w),
    "projection-length-and-angle": length_and_angle,
    "projection-onto-b": projection,
    "projection-three-variables": projection,
    "scaling-standard-deviation": deviation,
    "scaling-z-scores": lambda me, x, mean, s: me.write("z", (x - mean) / s),
    "scaling-covariance": covariance,
    "scaling-covariance-matrix": lambda me, Z: me.write("S", Z.T @ Z / 2),
    "scaling-new-units": new_units,
    "variance-split": split,
    "variance-from-covariance": from_covariance,
    "variance-from-rows": from_rows,
    "eigen-lagrange": lagrange,
    "eigen-candidate": candidate,
    "eigen-two-by-two": two_by_two,
    "eigen-standardized-pair": standardized_pair,
    "components-third": third_direction,
    "components-second": second_direction,
    "components-trace": missing_eigenvalue,
    "components-shares": shares,
    "practice-1": round_trip(2),
    "practice-2": round_trip(1),
    "practice-3": round_trip(1, "standardized"),
    "practice-4": round_trip(2),
    "practice-5": round_trip(1),
    "reconstruction-from-raw": round_trip(1),
    "reconstruction-three-variables": round_trip(2, thirds=True),
    "reconstruction-one-or-all": lambda me, t, variances, n: me.write_all(
        own=t[2:] @ t[2:], total=(n - 1) * sum(variances[2:])
    ),
    "reconstruction-new-row": new_row,
    "destandardization-undo": lambda me, standardized, mean, s: me.write("original", mean + s * standardized),
    "destandardization-three-variables": round_trip(2, "standardized", thirds=True),
    "destandardization-error": error_in_units,
    "destandardization-score-gap": score_gap,
    "choosing-k-shares": running_shares,
    "choosing-k-two-rules": two_rules,
    "choosing-k-hidden-cell": hidden_cell,
    "choosing-k-leverage": leverage,
    "loadings-from-directions": loadings,
    "loadings-biplot-cell": biplot_cell,
    "loadings-not-standardized": centered_loading,
    "svd-to-variances": to_variances,
    "svd-low-rank": low_rank,
    "svd-whiten": whiten,
    "svd-library-output": library_output,
    "images-storage": storage,
    "images-best-k": best_k,
    "images-fill": fill_in,
    "pitfalls-outlier": outlier,
    "pitfalls-tilt": tilt,
    "pitfalls-test-rows": scored_rows,
    "reporting-distances": distances,
    "reporting-which-variable": which_variable,
    "reporting-one-step": one_step,
}

CONSTANTS = (0.001, 0.05, 0.5, 1.001, 2, -3, 7, 50)
NUDGES = (0, 0.001, -0.01, 0.05, -0.1, 0.25)


def constant(problem, number):
    return {step.name: np.full(np.shape(problem.values[step.name]), number) for step in problem.asked}


def nudged(problem, nudge, habit):
    """Each answer is a given of the right shape, moved by `nudge`, or is the nudge alone. `habit` seeds the choice."""
    dice, answers = random.Random(f"{habit} {problem.id}"), {}
    arrays = [np.asarray(value) for value in problem.stated.values() if not isinstance(value, str)]
    arrays += [column for array in arrays if array.ndim == 2 for column in array.T]
    for name, filler in constant(problem, nudge * dice.choice([1, -1])).items():
        alike = [array for array in arrays if array.shape == filler.shape]
        answers[name] = dice.choice([filler, *(array + nudge for array in alike)])
    return answers
