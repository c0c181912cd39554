"""Two ways to choose k: compare with shuffled data, or predict cells that the fit never saw."""

from dataclasses import dataclass

import numpy as np

from pcatutor.pca import display
from pcatutor.pca.conventions import SAME_VARIANCE
from pcatutor.pca.fitting import fit
from pcatutor.pca.inputs import Array, Data, as_table, whole_number
from pcatutor.pca.model import PCA
from pcatutor.pca.progress import counting


@dataclass(frozen=True, eq=False, repr=False)
class ParallelAnalysis(display.Printable):
    """The data's m `variances`, the rounds×m `shuffled` ones, and the m `threshold`s taken from those."""

    variances: Array
    shuffled: Array
    threshold: Array

    @property
    def k(self) -> int:
        """How many components beat their threshold before the first that does not. It may be 0."""
        beats = self.variances > self.threshold * (1 + SAME_VARIANCE)
        return int(np.cumprod(beats).sum())

    def _printed(self) -> tuple[str, list[display.Table]]:
        columns = [("variance", self.variances, display.significant)]
        columns.append(("threshold", self.threshold, display.significant))
        caption = f"Against {display.counted(len(self.shuffled), 'shuffle')}"
        table = display.Table(caption, display.component_names(len(self.variances)), columns)
        return f"Parallel analysis keeps k = {self.k}", [table]


@dataclass(frozen=True, eq=False, repr=False)
class HeldOutError(display.Printable):
    """`errors[k]` is the mean squared error of a cell predicted with k components, from k = 0 (the mean).

    `k` is where that is lowest, and may be 0. It is None if the noise is correlated, since the error then finds no k.
    """

    errors: Array
    k: int | None

    def _printed(self) -> tuple[str, list[display.Table]]:
        labels = [f"k = {k}" for k in range(len(self.errors))]
        table = display.Table("Held-out cells", labels, [("error", self.errors, display.significant)])
        if self.k is None:
            why = "the noise in neighbouring columns is correlated, so components of noise lower the error too"
            return f"No k is found: {why}. Use the scree plot, or parallel analysis", [table]
        return f"The mean squared error is lowest at k = {self.k}", [table]


def parallel_analysis(
    X: Data, *, standardize: bool = False, rounds: int = 100, quantile: float = 0.95, seed: int = 0
) -> ParallelAnalysis:
    """Compare each variance with what chance gives when the variables are unrelated.

    Shuffling each column of the n×p table X by itself keeps its values and destroys its correlations. The
    threshold for component j is the given quantile of the j-th variance over all the shuffles.
    """
    rounds = whole_number(rounds, "rounds", 1)
    if not (isinstance(quantile, float) and 0 < quantile < 1):
        raise ValueError(f"quantile must lie between 0 and 1, such as 0.95, not {quantile!r}.")
    variances = fit(X, standardize).variances
    random = np.random.default_rng(seed)
    columns = np.array(as_table(X).values, order="F")
    shuffled = np.empty((rounds, len(variances)))
    for i in counting(rounds, "Shuffling"):
        shuffled[i] = fit(random.permuted(columns, axis=0, out=columns), standardize, observations=True).variances
    return ParallelAnalysis(variances, shuffled, np.quantile(shuffled, quantile, axis=0))


def held_out_error(
    X: Data, *, standardize: bool = False, max_k: int | None = None, folds: int = 10, seed: int = 0
) -> HeldOutError:
    """Predict every cell of the n×p table X without looking at it, for each k up to `max_k`.

    The rows are dealt at random into folds, and each fold is predicted by a model fitted to the others.
    Each cell is predicted from scores that are found, by least squares, from its row's other cells. So a
    cell influences neither the fit nor the scores that predict it, and too large a k makes the error worse.
    Errors are in the units of the fit: squared standard deviations if standardized.
    """
    values = as_table(X).finite().values
    n, p = values.shape
    if n < 4 or p < 2:
        raise ValueError(f"Holding out cells needs at least 4 rows and 2 columns, and this table is {n}×{p}.")
    held_out = np.array_split(np.random.default_rng(seed).permutation(n), min(whole_number(folds, "folds", 2), n))
    most = min(p, n - len(held_out[0])) - 1
    why = "It is limited by the other cells in a row, and by the rows outside a fold."
    max_k = most if max_k is None else whole_number(max_k, "max_k", 1, most, why)
    total = np.zeros(max_k + 1)
    for fold in counting(len(held_out), "Holding out"):
        model = fit(np.delete(values, held_out[fold], axis=0), standardize, observations=True)
        total += _squared_cell_errors(model, values[held_out[fold]], max_k)
    k = int(np.argmax(total <= total.min() + 1e-15 * total[0]))  # the smallest such k, rounding aside
    return HeldOutError(total / values.size, None if _follows_noise(values, standardize, k, most) else k)


def _follows_noise(X: Array, standardize: bool, k: int, most: int) -> bool:
    """Whether k is large, and runs on through components that are smooth but never fall to a floor of noise."""
    if k <= 10:
        return False
    model = fit(X, standardize, observations=True)
    E = model.residuals(X, 5, "centered") / model.scale
    is_smooth = (E[:, 1:] * E[:, :-1]).sum() > 0.3 * (E**2).sum()
    ends_at_a_drop = k >= model.rank or (2 * k < most and model.variances[k - 1] > 2 * model.variances[k])
    return bool(is_smooth and not ends_at_a_drop)


def _squared_cell_errors(model: PCA, X: Array, max_k: int) -> Array:
    """The summed squared error for k = 0 to max_k, when each cell is predicted from the rest of its row.

    Finding a row's scores is a regression of its p cells on the directions. As in any regression, leaving out
    cell r turns its residual eᵣ into eᵣ / (1 − hᵣ), where hᵣ = Σⱼ Vᵣⱼ² is its leverage. Nothing is refitted.
    """
    E = (X - model.mean) / model.scale
    error_of_mean = np.einsum("ij,ij->j", E, E)
    totals, slack = [error_of_mean.sum()], np.ones(len(model.mean))
    for v, t in zip(model.directions.T, model.scores(X, max_k).T, strict=False):
        E -= np.outer(t, v)
        slack -= v**2
        # At leverage 1 the other cells say nothing about this one, and the prediction is the mean.
        errors = np.divide(np.einsum("ij,ij->j", E, E), slack**2, out=error_of_mean.copy(), where=slack > 1e-12)
        totals.append(errors.sum())
    return np.array(totals)
