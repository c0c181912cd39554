"""The functions that the learner writes after this lesson, in Build your own PCA."""

import numpy as np

from pcalessons.shared import model_pca as model
from pcalessons.shared.code_cases import TABLES
from pcalessons.shared.draws import Array
from pcatutor.marking import Mistake, code_problem


def _rebuilt(Z: Array, Z_new: Array, k: int) -> Array:
    directions = model.fit(Z)[1]
    return model.reconstruct(model.scores(Z_new, directions, k), directions)


def _on_itself(X: Array, X_new: Array, k: int) -> Array:
    Z_new, mean, scale = model.standardize(X_new)
    return model.destandardize(_rebuilt(model.standardize(X)[0], Z_new, k), mean, scale)


def _on_its_own_mean(X: Array, X_new: Array, k: int) -> Array:
    Z, mean, scale = model.standardize(X)
    return model.destandardize(_rebuilt(Z, model.standardize(X_new)[0], k), mean, scale)


def _left_standardized(X: Array, X_new: Array, k: int) -> Array:
    Z, mean, scale = model.standardize(X)
    return _rebuilt(Z, (X_new - mean) / scale, k)


def _new_rows_as_they_are(X: Array, X_new: Array, k: int) -> Array:
    Z, mean, scale = model.standardize(X)
    return model.destandardize(_rebuilt(Z, X_new, k), mean, scale)


def _fitted_to_raw(X: Array, X_new: Array, k: int) -> Array:
    _, mean, scale = model.standardize(X)
    return model.destandardize(_rebuilt(X, (X_new - mean) / scale, k), mean, scale)


def _directions_from_new_rows(X: Array, X_new: Array, k: int) -> Array:
    _, mean, scale = model.standardize(X)
    Z_new = (X_new - mean) / scale
    return model.destandardize(_rebuilt(Z_new, Z_new, k), mean, scale)


def _only_centered(X: Array, X_new: Array, k: int) -> Array:
    mean = X.mean(axis=0)
    return np.asarray(mean + _rebuilt(X - mean, X_new - mean, k))


_ON_ITSELF = (
    "you standardize X_new with its own means and standard deviations. The directions belong to the coordinates "
    "of X, so new rows must be measured with the mean and scale of X."
)


_DIRECTIONS_FROM_NEW = "you call fit on the new rows. The directions must be learned from X, like its mean and scale."


DESTANDARDIZE = code_problem(
    "code-destandardize",
    "Return to the original units",
    "Undo your `standardize`, variable by variable.",
    model.destandardize,
    cases=[model.standardize(X) for X in TABLES],
    hints=[
        "`standardize` subtracted, then divided. Undo the division first.",
        "`Z_hat * scale` multiplies each column by its own standard deviation.",
    ],
    mistakes=[
        Mistake(
            "Means added without rescaling",
            lambda Z, mean, scale: Z + mean,
            "you add the means to numbers that still count standard deviations. Multiply by scale first.",
        ),
        Mistake(
            "Shifted before rescaling",
            lambda Z, mean, scale: (Z + mean) * scale,
            "you add the means and then multiply, which stretches the means too. Multiply first.",
        ),
        Mistake("Means not restored", lambda Z, mean, scale: Z * scale, "you rescale and never add the means."),
        Mistake(
            "Divided by s again",
            lambda Z, mean, scale: Z / scale + mean,
            "you divide by scale. Standardizing divided, so undoing it multiplies.",
        ),
    ],
)

PCA = code_problem(
    "code-pca",
    "Put it together",
    """Fit a standardized PCA to `X`, then use it to approximate the rows of `X_new` with `k` components. Call the
    functions that you have written. Everything that is learned, the means and scales included, comes from `X`.""",
    model.approximate,
    cases=[(X, 1.5 * X[:4, ::-1], k) for X, k in zip(TABLES, (1, 2, 3), strict=True)],
    hints=[
        "The order is: standardize `X`, fit, standardize `X_new`, score, reconstruct, destandardize.",
        "Do not call `standardize(X_new)`. Use `(X_new - mean) / scale`, with the `mean` and `scale` of `X`.",
    ],
    mistakes=[
        Mistake("Test data centered on itself", _on_itself, _ON_ITSELF),
        Mistake("Test data centered on itself", _on_its_own_mean, _ON_ITSELF),
        Mistake(
            "New rows ignored",
            lambda X, X_new, k: model.approximate(X, X, k),
            "you rebuild the rows of X and never use X_new. Fit on X, then score and rebuild X_new.",
        ),
        Mistake(
            "Fitted on the new rows",
            lambda X, X_new, k: model.approximate(X_new, X_new, k),
            "you fit to X_new and never use X. The means, scales and directions must all be learned from X.",
        ),
        Mistake("Fitted on the new rows", _directions_from_new_rows, _DIRECTIONS_FROM_NEW),
        Mistake("Omitted component added", lambda X, X_new, k: X_new, "you ignore k and use every direction."),
        Mistake("Left in standardized units", _left_standardized, "you stop after reconstruct. Destandardize too."),
        Mistake(
            "Not centered",
            _new_rows_as_they_are,
            "you score X_new as it stands. First standardize it, with the mean and scale of X.",
        ),
        Mistake(
            "Units mixed",
            _fitted_to_raw,
            "you call fit on X and then score standardized rows. The directions must come from Z as well.",
        ),
        Mistake(
            "Centered but not standardized",
            _only_centered,
            "you fit the centered data. This exercise asks for a standardized PCA.",
        ),
    ],
)
