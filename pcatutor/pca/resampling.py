"""The bootstrap: how much the components would change with another sample of rows."""

from dataclasses import dataclass

import numpy as np

from pcatutor.pca import display
from pcatutor.pca.fitting import NoVariance, fit
from pcatutor.pca.inputs import Array, Data, as_table, whole_number
from pcatutor.pca.model import PCA
from pcatutor.pca.progress import counting


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(display.Printable):
    """The `model` of all the rows, with the rounds×k `variances` and rounds×p×k `directions` of resamples."""

    model: PCA
    variances: Array
    directions: Array

    @property
    def angles(self) -> Array:
        """Degrees, 0 to 90, between each resample's direction and the model's. Shape rounds×k."""
        chords = np.linalg.norm(self.directions - self.model.directions[:, : self.variances.shape[1]], axis=1)
        return np.asarray(np.degrees(2 * np.arcsin(chords / 2)))

    def _printed(self) -> tuple[str, list[display.Table]]:
        rounds, k = self.variances.shape
        low, high = np.quantile(self.variances, [0.025, 0.975], axis=0)
        columns: list[display.Column] = [
            ("variance", self.model.variances, display.significant),
            ("2.5%", low, display.significant),
            ("97.5%", high, display.significant),
            ("95% turn less than", np.quantile(self.angles, 0.95, axis=0), "{:.1f}°".format),
        ]
        table = display.Table("Spread of the variances and directions", display.component_names(k), columns)
        return f"Bootstrap of {display.counted(rounds, 'resample')}", [table]


def bootstrap(X: Data, k: int, *, standardize: bool = False, rounds: int = 200, seed: int = 0) -> Bootstrap:
    """Refit the first k components to n rows drawn with replacement from the n×p table X, many times.

    Each direction takes the sign that points it the same way as in the fit to all the rows. Components stay
    in order of variance, so two that nearly tie are seen to swing into each other.
    """
    model = fit(X, standardize)
    k = whole_number(k, "k", 1, model.rank, f"The data has {model.rank} components with any variance.")
    rounds = whole_number(rounds, "rounds", 1)
    values, random = as_table(X).values, np.random.default_rng(seed)
    variances, directions = np.empty((rounds, k)), np.empty((rounds, values.shape[1], k))
    for i in counting(rounds, "Resampling"):
        refit = _fit_resample(values, standardize, random)
        V = refit.directions[:, :k]
        agreement = (V * model.directions[:, :k]).sum(axis=0)
        variances[i], directions[i] = refit.variances[:k], np.where(agreement < 0, -V, V)
    return Bootstrap(model, variances, directions)


def _fit_resample(values: Array, standardize: bool, random: np.random.Generator) -> PCA:
    while True:
        try:
            return fit(values[random.integers(len(values), size=len(values))], standardize, observations=True)
        except NoVariance:
            continue  # a small table can yield n copies of one row, which have no directions
