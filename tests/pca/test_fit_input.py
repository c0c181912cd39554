"""What `fit` accepts, and what it says about the rest."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import pcatutor as pt

pytestmark = pytest.mark.filterwarnings("error")
GOOD = [[1, 1], [2, 0], [4, 1]]


def with_column(values):
    return pd.DataFrame({"a": [1.0, 2, 4], "b": values})


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([[1, 2], [3, np.nan], [4, 1]], r"missing \(NaN\), in column 1 .*row 1.*dropna"),
        ([[1, 2, 3], [3, None, 1]], r"missing \(NaN\), in column 1"),
        (np.ma.masked_equal(GOOD, 4), r"missing \(NaN\), in column 0 .*row 2"),
        (with_column(pd.array([1, None, None], dtype="Int64")), "2 values are missing.*column 'b', row 1"),
        (with_column(pd.Series([1, pd.NA, 2], dtype=object)), "missing.*column 'b'"),
        (with_column([1, -np.inf, 2]), "infinite, in column 'b'"),
        (with_column([np.inf] * 3), "infinite"),
        (with_column(["x", "y", "z"]), "column 'b' holds text .'x' in row 0.*select_dtypes"),
        (with_column(["1", "2", "3"]), "column 'b' holds text"),
        ([[1, 2], [3, "n/a"]], "column 1 .* holds text .'n/a' in row 1"),
        (with_column(pd.Categorical([1, 2, 1])), "'b' holds category labels"),
        (with_column(pd.date_range("2020", periods=3, tz="UTC")), "'b' holds dates"),
        (with_column(pd.to_timedelta([1, 2, 3], "D")), "'b' holds durations"),
        (with_column([1j, 2, 3]), "'b' holds complex"),
        (np.array(GOOD) * 1j, "complex"),
        (np.array(GOOD, dtype="datetime64[D]"), "dates"),
        (pd.DataFrame(GOOD, columns=["a", "a"]), "More than one column is named 'a'"),
        ([[1, 2], [3]], "different lengths"),
        ([[1, 2]], "One row"),
        ([1, 2, 3], "2-D table.*reshape"),
        (np.ones((0, 3)), "empty"),
        (pd.DataFrame(index=range(3)), "empty"),
        (np.ones((4, 2, 2)), r"shape is \(4, 2, 2\)"),
        ("data.csv", "not a str"),
        ({"a": [1, 2]}, "not a dict"),
        (np.full((7, 3), 0.1), "Every column is constant"),
        (np.full((3, 7), 0.1), "Every column is constant"),
        (with_column([1e200, -1e200, 0]), "column 'b' are too large or too small"),
        (with_column([1e-200, 0, 0]), "column 'b' are too large or too small"),
        ([[1, 1e308, 0], [2, -1e308, 0]], "column 1 .* too large"),
    ],
)
def test_bad_data_is_refused_with_its_cause(X, message):
    with pytest.raises(ValueError, match=message):
        pt.fit(X)


@pytest.mark.parametrize(
    "options", [{"ddof": -1}, {"ddof": 3}, {"ddof": 0.5}, {"standardize": "no"}, {"standardize": 2}]
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        pt.fit(GOOD, **options)


@pytest.mark.parametrize(
    "X",
    [
        with_column([True, False, True]),
        with_column(pd.array([True, False, True], dtype="boolean")),
        with_column([1, 0, 1]).convert_dtypes(),
        with_column([Fraction(1), Decimal(0), 1]),
        np.ma.masked_invalid(np.array(GOOD, dtype=float)),
        np.asfortranarray(GOOD, dtype=float),
        np.array(GOOD, dtype=">f8"),
        tuple(map(tuple, GOOD)),
    ],
)
def test_numbers_in_any_container(X):
    loadings = pt.fit(X).loadings
    assert_allclose(loadings @ loadings.T, np.cov(np.transpose(GOOD)))


def test_arrays_need_nothing_heavier_than_numpy():
    program = (
        "import sys, pcatutor; repr(pcatutor.fit([[1, 2], [3, 5], [4, 4]]));"
        "print({'pandas', 'matplotlib', 'tqdm', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").strip() == "set()"
