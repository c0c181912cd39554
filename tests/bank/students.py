"""Simulated students. The honest ones work each problem by its route in tests/lessons."""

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
    arctan = partialmethod(_do, math.atan)
    degrees = partialmethod(_do, math.degrees)

    def __float__(self):
        return self.value

    def __eq__(self, other):
        return self.value == float(other)

    def __lt__(self, other):
        return self.value < float(other)


class Honest:
    """Has one habit of rounding, which is applied always or now and then, and takes either sign of a direction."""

    def __init__(self, problem, route, seed):
        self.dice = dice = random.Random(seed)
        self.habit, self.often = dice.choice(["2", "2", "3", "figures", "figures"]), dice.choice([1, 1, 0.5, 0.2])
        self.ties = dice.choice([ROUND_HALF_UP, ROUND_HALF_EVEN])
        self.sign, self.shortens_answers = dice.choice([1, -1]), dice.random() < 0.3
        self.decimals = {step.name: step.decimals for step in problem.asked}
        self.answers = {}
        givens = {name: problem.values[name] for name in problem.givens}
        route(self, **{k: v if isinstance(v, str) else self.copy(v) for k, v in givens.items()})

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
            value = self.copy(np.reshape(shown, np.shape(value)))
        self.answers[name] = ", ".join(f"{x:.10g}" for x in shown)
        return self.copy(np.reshape(shown, np.shape(value))) if self.dice.random() < 0.5 else value

    def write_all(self, **values):
        for name, value in values.items():
            self.write(name, value)

    def unit(self, u):
        return u / length(u)

    def unit_of_whole(self, u):
        return self.either(lambda: u / length(u), lambda: 1 / length(u) * u)

    def thirds(self, V):
        """The directions as a student gets them: whole-numbered vectors, divided by 3."""
        triples = self.copy(np.round(3 * V.astype(float)))
        return self.either(lambda: triples / 3, lambda: self.copy(1) / 3 * triples)

    def solve(self, u):
        """A whole-numbered solution along u, found exactly, with this student's sign."""
        u = np.asarray(u, dtype=float)
        return self.copy(self.sign * np.round(u) / math.gcd(*np.round(u).astype(int).tolist()))


def length(u):
    return (u @ u).sqrt()


def percent(me, part, whole):
    return me.either(lambda: part / whole * 100, lambda: 100 * part / whole)


def round_trip(k, rebuilt="centered", thirds=False):
    def route(me, V, z=None, x=None, mean=None, s=None):
        V = me.thirds(V) if thirds else V
        if z is None:
            z = me.write("z", x - mean if s is None else (x - mean) / s)
        t = me.write("scores", z @ V[:, :k]) if k > 1 else np.array([me.write("score", z @ V[:, 0])])
        z_hat = me.write(rebuilt, V[:, :k] @ t)
        if mean is not None:
            me.write("original", mean + (z_hat if s is None else s * z_hat))
        e = me.write("residual", me.either(lambda: z - z_hat, lambda: (z @ V[:, -1]) * V[:, -1]))
        me.write("squared_length", me.either(lambda: e @ e, lambda: (z @ V[:, -1]) ** 2, lambda: z @ z - t @ t))

    return route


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
