"""Projection of a vector, or of each row of a table, onto one direction."""

import numpy as np

from pcatutor.pca.inputs import Array, Data, Rows, as_rows


def unit_vector(b: Data) -> Data:
    """b / ‖b‖: the vector of length 1 that points the same way as b. Shape p."""
    vector = as_rows(b).finite()
    if not vector.single:
        raise ValueError(f"A direction is one vector, such as (3, 4), not a table {vector.values.shape}.")
    if not vector.values.any():
        raise ValueError("The zero vector points nowhere. Give a direction with a non-zero entry.")
    shrunk = vector.values / np.abs(vector.values).max()  # so that squaring cannot overflow or underflow
    return vector.like_input(shrunk / np.linalg.norm(shrunk), vector.columns)


def scalar_projection(a: Data, b: Data) -> Data:
    """a·b / ‖b‖: how far a reaches along b, as a signed number.

    `a` is p or n×p, and `b` is p, of any non-zero length. The result is a float, or one for each row.
    """
    rows, w = _points_and_direction(a, b)
    return rows.one_per_row(rows.values @ w, "score")


def vector_projection(a: Data, b: Data) -> Data:
    """(a·w)w, where w = b / ‖b‖: the nearest point to a on the line along b. Shaped like `a`."""
    rows, w = _points_and_direction(a, b)
    return rows.like_input(np.outer(rows.values @ w, w), rows.columns)


def residual(a: Data, b: Data) -> Data:
    """a − (a·w)w, where w = b / ‖b‖: the part of a that is perpendicular to b. Shaped like `a`."""
    rows, w = _points_and_direction(a, b)
    return rows.like_input(rows.values - np.outer(rows.values @ w, w), rows.columns)


def _points_and_direction(a: Data, b: Data) -> tuple[Rows, Array]:
    rows, w = as_rows(a).finite(), as_rows(unit_vector(b))
    p = w.values.shape[1]
    if rows.values.shape[1] != p:
        raise ValueError(f"a has {rows.values.shape[1]} coordinates and b has {p}. Give both the same number.")
    if rows.columns is not None and w.columns is not None and set(rows.columns) != set(w.columns):
        raise ValueError("a and b name different variables. Give both the same names.")
    return rows, w.matched(rows.columns, p).values[0]
