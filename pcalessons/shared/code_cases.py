"""The inputs that learners' functions are tried on, and mistakes that several code exercises share."""

from collections.abc import Callable

import numpy as np

from pcalessons.shared.draws import Array
from pcatutor.marking import Dice, Mistake


def _table(n: int, p: int) -> Array:
    """Correlated columns with unlike means and spreads, so that no slip can hide."""
    dice = Dice(f"table {n} {p}")
    mixed = dice.integers(-9, 9, n * p).reshape(n, p) @ dice.integers(-4, 4, p * p).reshape(p, p)
    return mixed / 7 + dice.integers(10, 90, p)


def signless(output: list[Array]) -> list[Array]:
    """Give each direction the sign that makes its largest entry positive."""
    variances, directions = output
    largest = directions[abs(directions).argmax(axis=0), np.arange(directions.shape[1])]
    return [variances, directions * np.sign(largest)]


TABLES = [_table(6, 3), _table(9, 4), _table(12, 5)]


# On a square table a wrong axis gives wrong numbers instead of an exception, and so can be recognised.
WITH_SQUARE = [*TABLES, _table(4, 4)]


CENTERED = [X - X.mean(axis=0) for X in TABLES]


SQUARE = WITH_SQUARE[-1] - WITH_SQUARE[-1].mean(axis=0)


ROWS_COMPARED = (
    "your matrix compares rows with rows, as np.cov does unless you pass rowvar=False. That is n×n, and S is p×p."
)


def variances_are(name: str, variances: Callable[[Array], Array], why: str) -> Mistake:
    """A mistake in the first result of a fit, whatever is done with the second."""
    return Mistake(name, lambda Z: (variances(Z), ...), why)


TRANSPOSED, WRONG_ORDER = "V transposed", "Results in the wrong order"
