"""Directions and draws that are friendly to hand work. Students' numbers depend on them, so they are frozen."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcatutor.marking import Dice

Array = NDArray[np.float64]


def basis_from(v1: tuple[float, float]) -> Array:
    """The basis whose columns are v₁ and v₁ turned a quarter turn anticlockwise."""
    return np.array([[v1[0], -v1[1]], [v1[1], v1[0]]])


P, Q = basis_from((0.8, 0.6)), basis_from((0.6, 0.8))
PLANE_BASES = (P, Q, basis_from((0.8, -0.6)), basis_from((0.6, -0.8)))


def has_distinct_sizes(vector: Array) -> bool:
    """No entry is 0 or ±1 and no two are of one size, so a wrong method cannot pass by luck."""
    sizes = np.abs(vector).round(9).tolist()
    return len({0, 1, *sizes}) == len(sizes) + 2


def draw_point(dice: Dice, reach: int = 9) -> dict[str, Any] | None:
    """A basis `V` of the plane and a whole-numbered point `z`."""
    V, z = dice.pick(PLANE_BASES), dice.integers(-reach, reach, 2)
    return {"V": V, "z": z} if z.all() and abs(z[0]) != abs(z[1]) and has_distinct_sizes(z @ V) else None


_TRIPLES = np.array([[2.0, 2, 1], [2, -1, -2], [1, -2, 2]])  # perpendicular rows, each of length 3


_GAPS = ((3, 3), (6, 6), (9, 9), (12, 12), (3, 12), (12, 3))  # between eigenvalues; these keep S whole-numbered


def draw_space(dice: Dice) -> tuple[Array, Array, Array]:
    """A whole-numbered 3×3 covariance matrix, its eigenvalues from the largest, and its eigenvectors × 3 in rows."""
    rows = _TRIPLES[dice.shuffled(range(3))] * [dice.pick((1, -1)) for _ in range(3)]
    rows *= np.sign(rows[:, :1])
    eigenvalues = np.cumsum([dice.integer(2, 10), *dice.pick(_GAPS)], dtype=float)[::-1]
    return rows.T * eigenvalues @ rows / 9, eigenvalues, rows


def unit_length(u: Array) -> Array:
    return np.asarray(u / np.linalg.norm(u))


# Whole-numbered columns of length 3, at right angles to each other.


THIRDS = _TRIPLES[[2, 0, 1]] / 3


def draw_in_thirds(dice: Dice, reach: int) -> dict[str, Any] | None:
    """A basis `V` of space and a point `z` whose entries are whole and whose scores are multiples of 3."""
    triples = _TRIPLES[dice.shuffled(range(3))][:, dice.shuffled(range(3))]
    steps = dice.integers(-reach, reach, 3)
    z = triples @ steps
    # A mix-up of rows with columns, or a lost sign, must change the answer.
    rows_show = (triples.T @ z != triples @ z)[:2].any() and (steps[:2] @ (triples - triples.T)[:2]).any()
    signs_show = all((z @ triples != other)[:2].any() for other in (z @ abs(triples), abs(z) @ triples))
    return (
        {"V": triples / 3, "z": z}
        if has_distinct_sizes(z) and has_distinct_sizes(3 * steps) and rows_show and signs_show
        else None
    )
