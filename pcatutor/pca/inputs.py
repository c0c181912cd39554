"""Turn what a learner passes into checked float arrays, and put the labels back on results."""

import sys
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Data: TypeAlias = Any  # an array or nested list, or a pandas DataFrame or Series; results follow the input

_NUMBER_KINDS = "biuf"  # NumPy's codes for True/False, integers and floats
_NOT_MEASUREMENTS = {"c": "complex numbers", "M": "dates", "m": "durations"}
_KEEP_NUMBERS = 'Convert it to numbers or leave it out; table.select_dtypes("number") keeps only the numbers.'


@dataclass(frozen=True)
class SeparateColumns:
    """A table that pandas holds in pieces. A slice of its rows can be read without copying the rest."""

    columns: list[NDArray[Any]]
    shape: tuple[int, int]

    def __getitem__(self, rows: slice) -> Array:
        return np.array([column[rows] for column in self.columns], dtype=float).T


@dataclass(frozen=True)
class Rows:
    """Observations as an n×p float array, with whatever labels they came with."""

    cells: NDArray[Any] | SeparateColumns
    index: Any = None  # the row labels, if the input came from pandas
    columns: tuple[Hashable, ...] | None = None
    single: bool = False  # the input was one observation, not a table of them

    @cached_property
    def values(self) -> Array:
        return self.cells[:]

    def column(self, j: int) -> NDArray[Any]:
        return self.cells.columns[j] if isinstance(self.cells, SeparateColumns) else self.cells[:, j]

    def column_name(self, j: int) -> str:
        return f"column {j} (counting from 0)" if self.columns is None else f"column {self.columns[j]!r}"

    def row_name(self, i: int) -> str:
        return f"row {i}" if self.index is None or self.single else f"row {self.index[i]}"

    def matched(self, columns: Sequence[Hashable] | None, width: int) -> "Rows":
        """The same rows in a model's column order: by name if both have names, otherwise by position."""
        if columns is not None and self.columns is not None:
            position, fitted = {name: j for j, name in enumerate(self.columns)}, set(columns)
            if absent := [name for name in columns if name not in position]:
                raise ValueError(
                    f"The data has no column {listed(absent)}, which the model was fitted on. "
                    f"Its columns are {listed(self.columns)}: add or rename what is missing."
                )
            if extra := [name for name in self.columns if name not in fitted]:
                raise ValueError(
                    f"The model was not fitted on column {listed(extra)}. "
                    "Pass only its own columns: table[list(model.columns)]."
                )
            order = [position[name] for name in columns]
            in_order = order == list(range(width))
            return self if in_order else replace(self, cells=self.values[:, order], columns=tuple(columns))
        if self.values.shape[1] != width:
            raise ValueError(
                f"The model has {width} variables (columns), but each observation here has "
                f"{self.values.shape[1]}. Pass the same variables, with one observation in each row."
            )
        return self

    def finite(self, *, allow_missing: bool = False) -> "Rows":
        """These rows, once it is known that no cell is infinite or missing."""
        if np.isfinite(self.values).all():
            return self
        self._refuse(np.isinf(self.values), "infinite", "Correct each one or remove its row.")
        if not allow_missing:
            advice = "Remove those rows with table.dropna(), or estimate the cells with pt.fill_missing."
            self._refuse(np.isnan(self.values), "missing (NaN)", advice)
        return self

    def _refuse(self, cells: NDArray[np.bool_], fault: str, advice: str) -> None:
        if count := np.count_nonzero(cells):
            i, j = divmod(int(cells.argmax()), cells.shape[1])
            how_many = f"1 value is {fault}," if count == 1 else f"{count} values are {fault}, the first"
            raise ValueError(f"{how_many} in {self.column_name(j)}, {self.row_name(i)}. {advice}")

    def like_input(self, result: Array, columns: Sequence[Hashable] | None) -> Data:
        """An n×k result in the form of the input: a table or one row, labelled or not."""
        if self.index is None:
            return result[0] if self.single else result
        import pandas as pd

        names = None if columns is None else pd.Index(list(columns))
        if self.single:
            return pd.Series(result[0], index=names, name=self.index[0])
        return pd.DataFrame(result, index=self.index, columns=names)

    def one_per_row(self, result: Array, name: str) -> Data:
        """n numbers in the form of the input: a float, an array or a Series."""
        if self.single:
            return float(result[0])
        return result if self.index is None else sys.modules["pandas"].Series(result, self.index, name=name)


def as_rows(X: Data) -> Rows:
    """Read one observation or a table of them. A float64 array is not copied, so never write to it."""
    pandas = sys.modules.get("pandas")  # if pandas was never imported, X is not one of its tables
    if pandas and isinstance(X, pandas.DataFrame):
        return _from_frame(X)
    if pandas and isinstance(X, pandas.Series):
        cells = X.to_numpy(dtype=object, na_value=np.nan)[np.newaxis]
        return _as_floats(Rows(cells, [X.name], _distinct(X.index), single=True))
    if columns := named_columns(X):
        for name, column in columns.items():
            cells = column.astype(object) if column.dtype.kind in "US" else column
            _as_floats(Rows(cells[:, np.newaxis], columns=(name,)))  # it refuses what is not a number
        return Rows(np.array(list(columns.values()), dtype=float).T, columns=tuple(columns))
    try:
        cells = np.asarray(X)
    except ValueError:
        raise ValueError("The rows have different lengths. Give each one value for every variable.") from None
    if cells.ndim == 2 and cells.dtype == float and not hasattr(X, "mask"):
        return Rows(cells)
    if cells.ndim == 0 and cells.dtype.kind not in _NUMBER_KINDS:
        raise ValueError(f"Expected an array, a nested list or a DataFrame, not a {type(X).__name__}.")
    if cells.ndim > 2:
        raise ValueError(
            f"Expected rows and columns, but the shape is {cells.shape}. "
            "Lay out each observation as one row: X.reshape(len(X), -1)."
        )
    if cells.dtype.kind in "US":
        cells = np.asarray(X, dtype=object)  # one word makes NumPy turn every number into text
    if hasattr(X, "mask") and np.ma.is_masked(X):
        cells = np.where(X.mask, np.nan, cells)
    return _as_floats(Rows(np.atleast_2d(cells), single=cells.ndim < 2))


def named_columns(X: Data) -> dict[Hashable, NDArray[Any]]:
    """The columns of a frame that is not pandas', such as polars' or Arrow's, or of a structured array."""
    fields = getattr(getattr(X, "dtype", None), "names", None) or ()
    return {name: np.atleast_1d(X[name]) for name in getattr(X, "column_names", getattr(X, "columns", fields))}


def as_table(X: Data) -> Rows:
    """Read data to be fitted, which needs at least two rows."""
    rows = as_rows(X)
    n, p = rows.cells.shape
    if n == 0 or p == 0:
        raise ValueError(f"The data is empty ({n} rows, {p} columns). PCA needs at least 2 rows, 1 column.")
    if rows.single:
        raise ValueError(
            "PCA needs a 2-D table with at least 2 rows, but this is one row of numbers. "
            "If they are observations of one variable, make them a column: np.reshape(X, (-1, 1))."
        )
    if n == 1:
        raise ValueError("One row has no variance. PCA needs at least 2 rows, one for each observation.")
    return rows


def whole_number(value: Any, name: str, low: int, high: int | None = None, why: str = "") -> int:
    """Check an argument such as k. `why` explains the upper limit."""
    whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    if not whole or value < low or (high is not None and value > high):
        span = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}. {why}".strip())
    return int(value)


def listed(names: Sequence[Hashable], most: int = 6) -> str:
    shown = ", ".join(map(repr, names[:most]))
    return shown if len(names) <= most else f"{shown} and {len(names) - most} more"


def _distinct(labels: Any) -> tuple[Hashable, ...]:
    names = tuple(labels.tolist())
    if not labels.is_unique:
        repeated = [name for name, count in Counter(names).items() if count > 1]
        raise ValueError(f"More than one column is named {listed(repeated)}. Give each a name of its own.")
    return names


def _from_frame(frame: Any) -> Rows:
    columns = _distinct(frame.columns)
    dtypes = frame.dtypes.tolist()
    if all(isinstance(dtype, np.dtype) and dtype.kind in _NUMBER_KINDS for dtype in dtypes):
        if frame.size > 100_000 and len(frame) > 100 * len(columns) and not _is_one_array(frame):
            pieces = [column.to_numpy() for _, column in frame.items()]
            return Rows(SeparateColumns(pieces, frame.shape), frame.index, columns)
        return Rows(frame.to_numpy(dtype=float), frame.index, columns)
    for name, dtype in zip(columns, dtypes, strict=True):
        if dtype.kind in _NOT_MEASUREMENTS or dtype.name == "category":
            held = _NOT_MEASUREMENTS.get(dtype.kind, "category labels (text or codes)")
            raise ValueError(f"Column {name!r} holds {held}, not numeric measurements. {_KEEP_NUMBERS}")
    if all(dtype.kind in _NUMBER_KINDS for dtype in dtypes):  # pandas' own types, which can hold pd.NA
        return Rows(frame.to_numpy(dtype=float, na_value=np.nan), frame.index, columns)
    cells = np.where(frame.isna(), np.nan, frame.to_numpy(dtype=object))
    return _as_floats(Rows(cells, frame.index, columns))


def _is_one_array(frame: Any) -> bool:
    return bool(np.may_share_memory(frame.iloc[:2].to_numpy(dtype=float), frame.iloc[:, 0].to_numpy()))


def _as_floats(rows: Rows) -> Rows:
    cells: NDArray[Any] = rows.values
    if cells.dtype.kind == "O":
        for j, column in enumerate(cells.T):
            if strange := {kind for kind in set(map(type, column)) if not _is_number(kind)}:
                i, cell = next((i, cell) for i, cell in enumerate(column) if type(cell) in strange)
                held = "text" if isinstance(cell, str) else f"a {type(cell).__name__}"
                raise ValueError(
                    f"The data is not all numeric: {rows.column_name(j)} holds {held} "
                    f"({cell!r:.40} in {rows.row_name(i)}). {_KEEP_NUMBERS}"
                )
    elif cells.dtype.kind not in _NUMBER_KINDS:
        held = _NOT_MEASUREMENTS.get(cells.dtype.kind, f"values of type {cells.dtype}")
        where = f"Column {rows.columns[0]!r}" if rows.columns else "The data"
        raise ValueError(f"{where} holds {held}. Convert it to a plain table of real numbers.")
    return Rows(cells.astype(float, copy=False), rows.index, rows.columns, rows.single)


def _is_number(kind: type) -> bool:
    """True for floats, Fractions, Decimals and the like, and for None, which counts as missing."""
    if issubclass(kind, np.generic):
        return np.dtype(kind).kind in _NUMBER_KINDS
    return kind is type(None) or hasattr(kind, "__float__")
