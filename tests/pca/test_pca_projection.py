import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import pcatutor as pt

vectors = st.tuples(*[st.integers(-50, 50)] * 3)


def test_by_hand():
    assert_allclose(pt.unit_vector((3, 4)), (0.6, 0.8))
    assert pt.scalar_projection((-2, 1), (3, 4)) == pytest.approx(-0.4)
    assert_allclose(pt.vector_projection((2, -1), (3, 4)), (0.24, 0.32))
    assert_allclose(pt.residual([[2, -1], [3, 4]], (3, 4)), [[1.76, -1.32], [0, 0]], atol=1e-14)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(vectors, vectors.filter(any))
def test_the_residual_is_perpendicular_and_pythagoras_holds(a, b):
    e = pt.residual(a, b)
    assert e @ b == pytest.approx(0, abs=1e-10)
    assert_allclose(pt.vector_projection(a, b) + e, a, atol=1e-12)
    assert pt.scalar_projection(a, b) ** 2 + e @ e == pytest.approx(np.dot(a, a))


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_extreme_lengths(size):
    assert_allclose(pt.unit_vector((3 * size, 4 * size)), (0.6, 0.8))


def test_labels_are_matched_by_name():
    table = pd.DataFrame({"x": [2], "y": [-1]}, index=["first"])
    assert pt.scalar_projection(table, pd.Series({"y": 4, "x": 3}))["first"] == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("b", "message"),
    [((0, 0), "zero vector"), ((1, 2, 3), "2 coordinates and b has 3"), (np.eye(2), "one vector")],
)
def test_bad_directions(b, message):
    with pytest.raises(ValueError, match=message):
        pt.residual((1, 2), b)
