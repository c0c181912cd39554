"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np

from pcalessons.l10_svd_and_libraries import figures
from tests.figures.shapes import (
    arrow,
    curve,
    direction,
    equal,
    points,
)


def rotation(degrees):
    return np.transpose([direction(degrees), direction(degrees + 90)])


def rotate_stretch_rotate(steps, a11, a12, a21, a22):
    A = np.array([[a11, a12], [a21, a22]])
    _, sigma, (v1, _) = np.linalg.svd(A)
    v_angle = np.degrees(np.arctan(v1[1] / v1[0]))
    u_angle = np.angle(A @ direction(v_angle) @ (1, 1j), deg=True)
    first, second, third = np.clip([steps, steps - 1, steps - 2], 0, 1)
    rotated = rotation(-first * v_angle)
    stretched = np.diag((1 - second) + second * sigma) @ rotated
    flipping = np.diag([1, 1 - 2 * third if np.linalg.det(A) < 0 else 1])
    finished = rotation(third * u_angle) @ flipping @ stretched
    assert steps < 3 or equal(finished, A)

    def moved(M):
        round_once = [M @ direction(degrees) for degrees in range(0, 361, 8)]
        return [curve(figures._LETTER @ M.T), curve(round_once), *map(arrow, (M @ rotation(v_angle)).T)]

    goal = [points(A.T), curve([A @ direction(degrees) for degrees in range(0, 361, 8)])]
    return [moved(np.eye(2)), moved(rotated), moved(stretched), moved(finished) + goal, []]
