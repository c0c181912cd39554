"""The PCA model: from observations to scores, and back."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np

from pcatutor.pca import display
from pcatutor.pca.covariance import as_covariance, principal_axes
from pcatutor.pca.display import component_names
from pcatutor.pca.inputs import Array, Data, Rows, as_rows, listed, whole_number

if TYPE_CHECKING:
    import pandas as pd

Units: TypeAlias = Literal["original", "centered", "standardized"]


@dataclass(frozen=True, eq=False, repr=False)
class PCA(display.Printable):
    """A set of principal components. Make one with `fit`, `PCA.from_covariance` or `PCA.from_directions`.

    Methods take one observation (p) or many (n×p). Arrays and lists give arrays. A Series or DataFrame is
    matched to `columns` by name and gives a labelled result. The attributes are read-only.

    Attributes
    ----------
    mean, scale : p
        What is subtracted from each variable, and what it is then divided by (ones unless standardized).
    directions : p×m
        Perpendicular unit vectors, one in each column.
    standardized : bool
    columns : tuple or None
        The variables' names, if the model was fitted on a DataFrame.
    n : int or None
        The number of rows fitted.
    """

    mean: Array
    scale: Array
    directions: Array
    standardized: bool
    columns: tuple[Hashable, ...] | None = None
    n: int | None = None
    _variances: Array | None = None

    def __post_init__(self) -> None:
        for array in (self.mean, self.scale, self.directions, self._variances):
            if array is not None:
                _read_only(array)

    @classmethod
    def from_directions(cls, V: Data, mean: Data = None, scale: Data = None) -> "PCA":
        """A model with given directions, for problems worked by hand. It has no variances.

        Parameters
        ----------
        V : p×m, or p for a single direction
            Orthonormal directions, one in each column. Their signs are kept.
        mean, scale : p, optional
            Zeros and ones by default. Giving a scale makes the model a standardized one.
        """
        given = as_rows(V).finite()
        directions = (given.values.T if given.single else given.values).copy()
        _require_orthonormal(directions)
        columns = given.columns if given.single or given.index is None else tuple(given.index)
        means, scales = _mean_and_scale(mean, scale, columns, len(directions))
        return cls(means, scales, directions, standardized=scale is not None, columns=columns)

    @classmethod
    def from_covariance(cls, S: Data, mean: Data = None, scale: Data = None) -> "PCA":
        """The components of a covariance or correlation matrix, for when the rows are not to be had.

        Parameters
        ----------
        S : p×p
            One triangle may be NaN, or left off nested lists.
            A DataFrame's names are kept. Ones on the diagonal make the model standardized.
        mean, scale : p, optional
            The variables' means and, with a correlation matrix, their standard deviations. Zeros and ones by default.
        """
        matrix = as_covariance(S)
        is_correlation = bool(np.allclose(matrix.values.diagonal(), 1))
        if scale is not None and not is_correlation:
            raise ValueError(
                "scale goes with a correlation matrix, which has ones on its diagonal. "
                "Leave it out, or standardize the matrix first: S / np.outer(scale, scale)."
            )
        if is_correlation and mean is not None and scale is None:
            raise ValueError("A correlation matrix needs scale as well as mean: the variables' standard deviations.")
        variances, directions = principal_axes(matrix.values)
        means, scales = _mean_and_scale(mean, scale, matrix.columns, len(directions))
        return cls(means, scales, directions, is_correlation, matrix.columns, None, variances)

    @property
    def variances(self) -> Array:
        """λ, the variance of the scores along each direction, largest first. Shape m."""
        if self._variances is None:
            raise ValueError("A model made from given directions has no variances. Use pt.fit on data.")
        return self._variances

    @property
    def explained_ratio(self) -> Array:
        """Each component's share of the total variance. Shape m."""
        return _read_only(self.variances / self.variances.sum())

    @property
    def loadings(self) -> Array:
        """vⱼ√λⱼ: each direction, stretched by the standard deviation of its scores. Shape p×m."""
        return _read_only(self.directions * np.sqrt(self.variances))

    @property
    def rank(self) -> int:
        """The number of components that have any variance."""
        return int(np.count_nonzero(self.variances))

    def scores(self, X: Data, k: int | None = None) -> Data:
        """T = ZV: the coordinates of X, given in original units, along the first k directions (all m)."""
        rows, Z = self._prepare(X)
        V = self._first(k)
        return rows.like_input(Z @ V, component_names(V.shape[1]))

    def reconstruct(self, T: Data, units: Units = "original") -> Data:
        """Rebuild observations from their scores: ẑ = Σ tⱼvⱼ, then x̂ = mean + scale·ẑ.

        Parameters
        ----------
        T : k or n×k
            Scores on the first k components. Scores labelled PC1, PC2, … are matched by name.
        units : {"original", "centered", "standardized"}
            x̂, x̂ − mean, or (x̂ − mean) / scale. The last needs a standardized model.
        """
        if getattr(T, "ndim", None) == 1 and getattr(T, "name", None) in self._component_numbers():
            T = T.to_frame()  # one column taken from a table of scores
        rows = as_rows(T).finite()
        rebuilt = self._rescale(rows.values @ self._directions_for(rows).T, units)
        return rows.like_input(self.mean + rebuilt if units == "original" else rebuilt, self.columns)

    def residuals(self, X: Data, k: int, units: Units) -> Data:
        """What the first k components miss: X minus its reconstruction, shaped like X.

        The squared length equals the sum of the omitted squared scores only in the units that the model was
        fitted in, so `units` has no default. "original" and "centered" agree, as the means cancel.
        """
        rows, E = self._missed(X, k)
        return rows.like_input(self._rescale(E, units), rows.columns)

    def whiten(self, X: Data, k: int | None = None) -> Data:
        """tⱼ/√λⱼ: scores rescaled to variance 1. By default, on every component that has any variance."""
        rows, whitened = self._whitened(X, k)
        return rows.like_input(whitened, component_names(whitened.shape[1]))

    def score_distance(self, X: Data, k: int) -> Data:
        """√(Σ tⱼ²/λⱼ) over the first k components: how far out each row lies within them."""
        rows, whitened = self._whitened(X, k)
        return rows.one_per_row(np.linalg.norm(whitened, axis=1), "score distance")

    def residual_distance(self, X: Data, k: int) -> Data:
        """‖z − ẑ‖, in the units that the model was fitted in: how far each row lies off k components."""
        rows, E = self._missed(X, k)
        return rows.one_per_row(np.linalg.norm(E, axis=1), "residual distance")

    def summary(self) -> "pd.DataFrame":
        """Each component's variance, share and cumulative share, as an m×3 table."""
        shares = self.explained_ratio
        figures = np.column_stack([self.variances, shares, shares.cumsum()])
        return display.frame(figures, component_names(len(shares)), ["variance", "share", "cumulative"])

    def directions_table(self, k: int | None = None) -> "pd.DataFrame":
        """The first k directions (all m) as a labelled p×k table."""
        V = self._first(k)
        return display.frame(V, self.variable_names, component_names(V.shape[1]))

    def loadings_table(self, k: int | None = None) -> "pd.DataFrame":
        """The loadings of the first k components (all m) as a labelled p×k table."""
        table = self.directions_table(k)
        return table * np.sqrt(self.variances[: table.shape[1]])

    @property
    def variable_names(self) -> tuple[Hashable, ...]:
        """`columns`, or x1, x2, … if the variables have no names."""
        return self.columns or tuple(f"x{r + 1}" for r in range(len(self.mean)))

    def _printed(self) -> tuple[str, list[display.Table]]:
        p, m = self.directions.shape
        given = "given directions" if self._variances is None else "a given matrix"
        source = given if self.n is None else f"{self.n} rows"
        treatment = "standardized" if self.standardized else "centered"
        # The mean of data that was already centered is rounding noise, which differs between platforms.
        spread = 0.0 if self._variances is None else self.scale * np.linalg.norm(self.loadings, axis=1)
        per_variable = [("mean", np.where(abs(self.mean) < 1e-9 * spread, 0, self.mean), display.significant)]
        if self.standardized:
            per_variable.append(("scale", self.scale, display.significant))
        tables = [display.by_variable(self.variable_names, per_variable, self.directions)]
        if self._variances is not None:
            tables.insert(0, display.by_component(self.variances))
        counts = f"{display.counted(p, 'variable')}, {treatment}; {display.counted(m, 'component')}"
        return f"PCA from {source}: {counts}", tables

    def _prepare(self, X: Data) -> tuple[Rows, Array]:
        rows = as_rows(X).matched(self.columns, len(self.mean)).finite()
        Z = rows.values - self.mean
        if self.standardized:
            Z /= self.scale
            if self.n is None and self._variances is not None and (self.scale == 1).all() and (abs(Z) > 10).any():
                raise ValueError(
                    "These values are not standardized, and a correlation matrix does not say how to do that. "
                    "Pass mean and scale to PCA.from_covariance."
                )
        return rows, Z

    def _first(self, k: int | None) -> Array:
        m = self.directions.shape[1]
        if k is None:
            return self.directions
        return self.directions[:, : whole_number(k, "k", 1, m, f"The model has {m} components.")]

    def _missed(self, X: Data, k: int) -> tuple[Rows, Array]:
        rows, Z = self._prepare(X)
        V = self._first(k)
        Z -= Z @ V @ V.T
        return rows, Z

    def _whitened(self, X: Data, k: int | None) -> tuple[Rows, Array]:
        why = f"Only {self.rank} components have any variance to divide by."
        k = self.rank if k is None else whole_number(k, "k", 1, self.rank, why)
        rows, Z = self._prepare(X)
        return rows, Z @ (self.directions[:, :k] / np.sqrt(self.variances[:k]))

    def _rescale(self, Z: Array, units: Units) -> Array:
        if units not in ("original", "centered", "standardized"):
            raise ValueError(f'units must be "original", "centered" or "standardized", not {units!r}.')
        if units == "standardized" and not self.standardized:
            raise ValueError(
                'This model was only centered, so it has no standardized units. Use units="centered", '
                "or fit with standardize=True."
            )
        return Z if units == "standardized" else Z * self.scale

    def _component_numbers(self) -> dict[Hashable, int]:
        return {name: j for j, name in enumerate(component_names(self.directions.shape[1]))}

    def _directions_for(self, scores: Rows) -> Array:
        numbers, k = self._component_numbers(), scores.values.shape[1]
        names = scores.columns or ()
        variables = set(self.columns or ())
        if any(name.startswith("PC") or name in variables for name in names if isinstance(name, str)):
            if unknown := [name for name in names if name not in numbers]:
                raise ValueError(
                    f"reconstruct takes scores, and {listed(unknown)} is not among PC1 to PC{len(numbers)}. "
                    "Pass the result of model.scores(X, k)."
                )
            return self.directions[:, [numbers[name] for name in names]]
        if not 1 <= k <= len(numbers):
            raise ValueError(
                f"Each observation here has {k} scores, but the model has {len(numbers)} components. "
                "Pass one column for each component kept, and one row for each observation."
            )
        return self.directions[:, :k]


def _read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def _require_orthonormal(V: Array) -> None:
    if V.size == 0:
        raise ValueError("V is empty. Give at least one direction.")
    products = V.T @ V
    errors = np.abs(products - np.eye(len(products)))
    if errors.diagonal().max() > 1e-6:
        j = int(errors.diagonal().argmax())
        raise ValueError(
            f"V is not orthonormal: direction {j + 1} has length {np.sqrt(products[j, j]):.7g}, not 1. "
            "Put one direction in each column, and divide it by its length."
        )
    if errors.max() > 1e-6:
        i, j = divmod(int(errors.argmax()), len(errors))
        raise ValueError(
            f"V is not orthonormal: directions {i + 1} and {j + 1} have dot product {products[i, j]:.4g}, "
            "not 0. Put one direction in each column, and make them perpendicular."
        )


def _mean_and_scale(mean: Data, scale: Data, columns: tuple[Hashable, ...] | None, p: int) -> tuple[Array, Array]:
    means = np.zeros(p) if mean is None else _one_per_variable(mean, "mean", columns, p)
    scales = np.ones(p) if scale is None else _one_per_variable(scale, "scale", columns, p)
    if (scales <= 0).any():
        raise ValueError(f"scale holds standard deviations, which must be positive, not {scales.min():g}.")
    return means, scales


def _one_per_variable(given: Data, name: str, columns: tuple[Hashable, ...] | None, p: int) -> Array:
    vector = as_rows(given).finite()
    if vector.values.shape != (1, p):
        raise ValueError(f"{name} needs {p} numbers, one for each variable, but has shape {np.shape(given)}.")
    return np.array(vector.matched(columns, p).values[0])
