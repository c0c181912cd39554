"""The code exercises: the learner writes a whole PCA, one function at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pcatutor.bank import model_pca as model
from pcatutor.bank.bases import Array
from pcatutor.marking import Dice, Mistake, code_problem


def _table(n: int, p: int) -> Array:
    """Correlated columns with unlike means and spreads, so that no slip can hide."""
    dice = Dice(f"table {n} {p}")
    mixed = dice.integers(-9, 9, n * p).reshape(n, p) @ dice.integers(-4, 4, p * p).reshape(p, p)
    return mixed / 7 + dice.integers(10, 90, p)


def _signless(output: list[Array]) -> list[Array]:
    """Give each direction the sign that makes its largest entry positive."""
    variances, directions = output
    largest = directions[abs(directions).argmax(axis=0), np.arange(directions.shape[1])]
    return [variances, directions * np.sign(largest)]


_TABLES = [_table(6, 3), _table(9, 4), _table(12, 5)]
# On a square table a wrong axis gives wrong numbers instead of an exception, and so can be recognised.
_WITH_SQUARE = [*_TABLES, _table(4, 4)]
_CENTERED = [X - X.mean(axis=0) for X in _TABLES]
_FITTED = [(Z, model.fit(Z)[1], k) for Z, k in zip(_CENTERED, (3, 2, 1), strict=True)]
_SQUARE = _WITH_SQUARE[-1] - _WITH_SQUARE[-1].mean(axis=0)
_BY_N = "you divide by n, as NumPy does unless you pass ddof=1. This course divides by n − 1."


def _standardized(X: Array, mean: Array, scale: Array) -> tuple[Array, Array, Array]:
    return (X - mean) / scale, mean, scale


def _eigh(Z: Array) -> tuple[Array, Array]:
    values, vectors = np.linalg.eigh(model.covariance(Z))
    return values, vectors


def _missorted(name: str, arrange: Callable[[Array, Any], Array], why: str) -> list[Mistake]:
    """The variances are right, and the directions are `arrange(vectors, order)`, from eigh or from eig."""

    def fit(solve: Callable[[Array], Any], Z: Array) -> tuple[Array, Array]:
        values, vectors = solve(model.covariance(Z))
        order = np.argsort(values.real)[::-1]
        return values[order], arrange(vectors, order)

    return [Mistake(name, partial(fit, solve), why) for solve in (np.linalg.eigh, np.linalg.eig)]


def _variances_are(name: str, variances: Callable[[Array], Array], why: str) -> Mistake:
    """A mistake in the first result of a fit, whatever is done with the second."""
    return Mistake(name, lambda Z: (variances(Z), ...), why)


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
_ROWS_COMPARED = (
    "your matrix compares rows with rows, as np.cov does unless you pass rowvar=False. That is n×n, and S is p×p."
)
_TRANSPOSED, _ORDER = "V transposed", "Results in the wrong order"

PROBLEMS = [
    code_problem(
        "code-project",
        "Project rows onto a line",
        "For each row of `Z`, return the nearest point on the line along `b`. The length of `b` need not be 1.",
        model.project,
        cases=[(Z, np.arange(1.0, Z.shape[1] + 1) * (-1) ** np.arange(Z.shape[1])) for Z in (*_CENTERED, _SQUARE)],
        hints=[
            r"Make a unit vector $w$ first. The projection of a row $z$ is $(z \cdot w)\,w$.",
            "`Z @ w` gives every score. `np.outer(scores, w)` multiplies `w` by each of them.",
        ],
        mistakes=[
            Mistake(
                "Direction not normalized",
                lambda Z, b: np.outer(Z @ b, b),
                "you use b as it stands. Its length then counts twice; divide b by np.linalg.norm(b) first.",
            ),
            Mistake(
                "Direction not normalized",
                lambda Z, b: np.outer(Z @ b, b) / np.linalg.norm(b),
                "you divide by the length of b only once. b appears twice, in the score and as the direction.",
            ),
            Mistake(
                "Scores reported as coordinates",
                lambda Z, b: Z @ b / np.linalg.norm(b),
                "you return the scores. A projection is a point: multiply the unit direction by each score.",
            ),
            Mistake(
                "Products not summed",
                lambda Z, b: Z * b * b / (b @ b),
                "you use * for the dot product. * multiplies entry by entry; @ also adds the products up.",
            ),
            Mistake(
                "One row's formula on a table",
                lambda Z, b: (Z @ b) * b / (b @ b),
                "you multiply the n scores by w with *, which pairs entries off. Every score must multiply the whole "
                "of w: that is np.outer(scores, w).",
            ),
        ],
        lesson=1,
    ),
    code_problem(
        "code-standardize",
        "Standardize a table",
        "Turn each column into z-scores. Return the means and standard deviations too: you will need them to go back.",
        model.standardize,
        cases=[(X,) for X in _WITH_SQUARE],
        hints=[
            "`X.mean(axis=0)` averages down the rows, which leaves one mean for each column.",
            "`X.std(axis=0, ddof=1)` divides by $n - 1$. Then `(X - mean) / scale` treats every row alike.",
        ],
        mistakes=[
            Mistake("Divided by n", lambda X: _standardized(X, X.mean(axis=0), X.std(axis=0)), _BY_N),
            *(
                Mistake(
                    "Wrong axis",
                    lambda X, d=ddof, keep=keep: _standardized(
                        X, X.mean(1, keepdims=keep), X.std(1, ddof=d, keepdims=keep)
                    ),
                    "you average along each row. One mean for each column needs axis=0.",
                )
                for ddof in (0, 1)
                for keep in (False, True)
            ),
            *(
                Mistake(
                    "Wrong axis",
                    lambda X, ddof=ddof: _standardized(X, X.mean(), X.std(ddof=ddof)),
                    "you give no axis, so that all the columns share one mean and one s. Pass axis=0.",
                )
                for ddof in (0, 1)
            ),
            Mistake(
                "Variance for standard deviation",
                lambda X: _standardized(X, X.mean(axis=0), X.var(axis=0, ddof=1)),
                "you divide by the variance. A z-score divides by its square root.",
            ),
            Mistake(
                "Brackets left out",
                lambda X: (X - X.mean(axis=0) / X.std(axis=0, ddof=1), *model.standardize(X)[1:]),
                "you write X - mean / scale, which divides only the means. Put the subtraction in brackets.",
            ),
            Mistake(
                _ORDER,
                lambda X: (model.standardize(X)[0], X.std(axis=0, ddof=1), X.mean(axis=0)),
                "you return the scales before the means. The order is Z, mean, scale.",
            ),
            Mistake(
                "Centered but not standardized",
                lambda X: (X - X.mean(axis=0), ..., ...),
                "you subtract the means and never divide by the standard deviations.",
            ),
            Mistake(
                "Means and scales not returned",
                lambda X: model.standardize(X)[0],
                "you return only Z, which is right. End with: return Z, mean, scale.",
            ),
        ],
        lesson=2,
    ),
    code_problem(
        "code-covariance",
        "The covariance matrix",
        "Center `X`, then form $S$ with one matrix product. Write it out instead of calling `np.cov`.",
        model.covariance,
        cases=[(X,) for X in _WITH_SQUARE],
        hints=[r"$S = Z^\top Z / (n - 1)$, where $Z$ is centered.", "`Z.T @ Z` is $p \\times p$, and `len(Z)` is $n$."],
        mistakes=[
            Mistake("Divided by n", lambda X: np.cov(X.T, ddof=0), "you divide by n. This course divides by n − 1."),
            Mistake(
                "Not centered",
                lambda X: X.T @ X / (len(X) - 1),
                "you multiply the raw columns. A covariance is built from distances from the mean, so center first.",
            ),
            *(
                Mistake("Wrong axis", wrong, _ROWS_COMPARED)
                for wrong in (np.cov, lambda X: np.inner(X - X.mean(axis=0), X - X.mean(axis=0)) / (len(X) - 1))
            ),
            Mistake(
                "Correlation for covariance",
                lambda X: np.corrcoef(X.T),
                "you standardize the columns. That gives correlations; here, only center them.",
            ),
            Mistake("Sum of squares for variance", lambda X: np.cov(X.T) * (len(X) - 1), "you never divide by n − 1."),
            Mistake(
                "Brackets left out",
                lambda X: np.cov(X.T, ddof=0) - 1,
                "you write / n - 1, which divides by n and then subtracts 1. Put n - 1 in brackets.",
            ),
            Mistake(
                "Wrong axis",
                lambda X: (X - X.mean()).T @ (X - X.mean()) / (len(X) - 1),
                "you subtract one mean of the whole table. Each column has its own: pass axis=0.",
            ),
        ],
        lesson=2,
    ),
    code_problem(
        "code-fit",
        "Find the components",
        "Use your `covariance` and `np.linalg.eigh`. Either sign of a direction is right.",
        model.fit,
        cases=[(Z,) for Z in _CENTERED],
        tidy=_signless,
        hints=[
            "`np.linalg.eigh(S)` returns the eigenvalues from smallest to largest, and the eigenvectors as columns.",
            "Reverse both in the same way: `values[::-1]` and `vectors[:, ::-1]`.",
        ],
        mistakes=[
            Mistake("Eigenvalues unsorted", _eigh, "you keep the order of eigh, smallest first. Reverse both results."),
            Mistake(
                "Eigenvalues unsorted",
                lambda Z: np.linalg.eig(model.covariance(Z))[:],
                "you keep the order of np.linalg.eig, which is arbitrary. Use eigh, and put the largest first.",
            ),
            *_missorted(
                "Directions not sorted with their eigenvalues",
                lambda V, order: V,
                "you sort the eigenvalues and leave the eigenvectors. Each column must move with its eigenvalue.",
            ),
            Mistake(
                "Directions not sorted with their eigenvalues",
                lambda Z: (_eigh(Z)[0], model.fit(Z)[1]),
                "you reverse the eigenvectors and leave the eigenvalues. Both must have the largest first.",
            ),
            *_missorted(
                "Rows of V sorted",
                lambda V, order: V[order],
                "you reorder the rows of V, which shuffles the variables. The directions are columns: V[:, order].",
            ),
            Mistake(
                "Rows of V sorted",
                lambda Z: (model.fit(Z)[0], np.flip(_eigh(Z)[1])),
                "you reverse the rows of V as well as its columns, as np.flip does with no axis. Pass axis=1.",
            ),
            *_missorted(
                _TRANSPOSED,
                lambda V, order: V[:, order].T,
                "you return the directions as rows. NumPy already gives them as columns, which is what we want.",
            ),
            Mistake(
                "Eigenvalues unsorted",
                lambda Z: tuple(part[..., ::-1] for part in np.linalg.eig(model.covariance(Z))),
                "you reverse the results of np.linalg.eig. Its order is arbitrary: only eigh sorts them.",
            ),
            _variances_are(
                "Divided by n",
                lambda Z: model.fit(Z)[0] * (1 - 1 / len(Z)),
                "the covariance matrix divides by n. This course divides by n − 1.",
            ),
            _variances_are(
                "Sum of squares for variance",
                lambda Z: model.fit(Z)[0] * (len(Z) - 1),
                "you use ZᵀZ and never divide it by n − 1.",
            ),
            *(
                _variances_are("Wrong axis", variances, _ROWS_COMPARED)
                for variances in (
                    lambda Z: np.linalg.eigvalsh(np.cov(Z)),
                    lambda Z: np.linalg.eigvalsh(np.cov(Z))[::-1],
                    lambda Z: np.linalg.eigvalsh(Z @ Z.T / (len(Z) - 1))[::-1],
                )
            ),
            Mistake(_ORDER, lambda Z: model.fit(Z)[::-1], "you return the directions first. The variances come first."),
            Mistake(
                "Correlation for covariance",
                lambda Z: model.fit(model.standardize(Z)[0]),
                "you standardize inside fit. Whether to scale is the caller's choice, so take Z as it comes.",
            ),
        ],
        lesson=5,
    ),
    code_problem(
        "code-scores",
        "Score the rows",
        "Return each row's scores on the first `k` directions.",
        model.scores,
        cases=[*_FITTED, (_SQUARE, *_FITTED[1][1:])],
        hints=[
            "$T = ZV$, keeping only $k$ columns of $V$.",
            "`directions[:, :k]` is every row of the first `k` columns.",
        ],
        mistakes=[
            *(
                Mistake(_TRANSPOSED, wrong, "you take rows of V for the directions. They are its columns: V[:, :k].")
                for wrong in (lambda Z, V, k: Z @ V[:k].T, lambda Z, V, k: Z @ V[:, :k].T, lambda Z, V, k: Z @ V[:k])
            ),
            Mistake(
                "One row's formula on a table",
                lambda Z, V, k: V[:, :k].T @ Z,
                "you use t = Vᵀz, which is for one observation standing as a column. The observations in Z are rows, "
                "so the formula is transposed and Z comes first.",
            ),
            Mistake("Omitted component added", lambda Z, V, k: Z @ V, "you ignore k and use every direction."),
            Mistake(
                "Wrong component kept",
                lambda Z, V, k: Z @ V[:, -k:],
                "you keep the last k columns. The directions are sorted with the largest variance first.",
            ),
        ],
        lesson=6,
    ),
    code_problem(
        "code-reconstruct",
        "Rebuild the rows",
        r"Turn scores back into points, $\hat z = \sum_j t_j v_j$. The width of `T` tells you $k$.",
        model.reconstruct,
        cases=[(model.scores(Z, V, k), V) for Z, V, k in _FITTED],
        hints=[
            r"`T` is $n \times k$ and the result is $n \times p$, so you need a $k \times p$ matrix on the right.",
            "`k = T.shape[1]`, and that matrix is `directions[:, :k].T`.",
        ],
        mistakes=[
            *(
                Mistake(_TRANSPOSED, wrong, "you multiply by V again. Going back takes its transpose: V[:, :k].T.")
                for wrong in (lambda T, V: T @ V[: T.shape[1]], lambda T, V: T @ V[:, : T.shape[1]])
            ),
            Mistake(
                "Omitted component added",
                lambda T, V: T @ V.T,
                "you use all the directions. That works only when k = p; take as many columns as T has, T.shape[1].",
            ),
            Mistake(
                "Observations returned as columns",
                lambda T, V: model.reconstruct(T, V).T,
                "you build each observation as a column, which is p×n. The numbers are right; transpose the result.",
            ),
        ],
        lesson=6,
    ),
    code_problem(
        "code-destandardize",
        "Return to the original units",
        "Undo your `standardize`, variable by variable.",
        model.destandardize,
        cases=[model.standardize(X) for X in _TABLES],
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
        lesson=7,
    ),
    code_problem(
        "code-pca",
        "Put it together",
        """Fit a standardized PCA to `X`, then use it to approximate the rows of `X_new` with `k` components. Call the
        functions that you have written. Everything that is learned, the means and scales included, comes from `X`.""",
        model.approximate,
        cases=[(X, 1.5 * X[:4, ::-1], k) for X, k in zip(_TABLES, (1, 2, 3), strict=True)],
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
        lesson=7,
    ),
    code_problem(
        "code-fit-svd",
        "The same fit by the SVD",
        "After lesson 10: get the result of `fit` from `np.linalg.svd(Z, full_matrices=False)`, without forming $S$.",
        model.fit_svd,
        cases=[(Z,) for Z in _CENTERED],
        tidy=_signless,
        hints=[
            r"NumPy returns $U$, the singular values $\sigma$, and $V^\top$, already sorted with the largest first.",
            r"$\lambda_j = \sigma_j^2 / (n - 1)$, and the directions are the transpose of the third result.",
        ],
        mistakes=[
            _variances_are(
                "Singular values for eigenvalues", np.linalg.svdvals, "you return σ. A variance is σ² / (n − 1)."
            ),
            _variances_are(
                "Singular values for eigenvalues",
                lambda Z: np.linalg.svdvals(Z) / (len(Z) - 1),
                "you divide σ by n − 1 without squaring it. σ is a length, and a variance is made of squares.",
            ),
            _variances_are(
                "Sum of squares for variance",
                lambda Z: np.linalg.svdvals(Z) ** 2,
                "you return σ² and never divide by n − 1.",
            ),
            _variances_are(
                "Divided by n",
                lambda Z: np.linalg.svdvals(Z) ** 2 / len(Z),
                "you divide σ² by n. This course divides by n − 1.",
            ),
            _variances_are(
                "Brackets left out",
                lambda Z: np.linalg.svdvals(Z) ** 2 / len(Z) - 1,
                "you write / n - 1, which divides by n and then subtracts 1. Put n - 1 in brackets.",
            ),
            Mistake(
                _TRANSPOSED,
                lambda Z: (..., model.fit_svd(Z)[1].T),
                "you return the third result of svd as it comes. That is Vᵀ, with the directions in its rows.",
            ),
            Mistake(
                "U taken for the directions",
                lambda Z: (..., np.linalg.svd(Z, full_matrices=False)[0]),
                "you return U. It has a row for each observation; the directions have one for each variable.",
            ),
        ],
        lesson=10,
    ),
]
