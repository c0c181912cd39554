"""Directions and draws that are friendly to hand work. Students' numbers depend on them, so they are frozen."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcatutor.marking import Dice

Array = NDArray[np.float64]


def turned(v1: tuple[float, float]) -> Array:
    """The basis whose columns are v₁ and v₁ turned a quarter turn anticlockwise."""
    return np.array([[v1[0], -v1[1]], [v1[1], v1[0]]])


P, Q = turned((0.8, 0.6)), turned((0.6, 0.8))
PLANE_BASES = (P, Q, turned((0.8, -0.6)), turned((0.6, -0.8)))


def telling(vector: Array) -> bool:
    """No entry is 0 or ±1 and no two are of one size, so a wrong method cannot pass by luck."""
    sizes = np.abs(vector).round(9).tolist()
    return len({0, 1, *sizes}) == len(sizes) + 2


def draw_point(dice: Dice, reach: int = 9) -> dict[str, Any] | None:
    """A basis `V` of the plane and a whole-numbered point `z`."""
    V, z = dice.pick(PLANE_BASES), dice.integers(-reach, reach, 2)
    return {"V": V, "z": z} if z.all() and abs(z[0]) != abs(z[1]) and telling(z @ V) else None
