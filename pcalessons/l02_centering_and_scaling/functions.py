"""The functions that the learner writes after this lesson, in Build your own PCA."""

import numpy as np

from pcalessons.shared import model_pca as model
from pcalessons.shared.code_cases import ROWS_COMPARED, WITH_SQUARE, WRONG_ORDER
from pcalessons.shared.draws import Array
from pcatutor.marking import Mistake, code_problem

_BY_N = "you divide by n, as NumPy does unless you pass ddof=1. This course divides by n − 1."


def _standardized(X: Array, mean: Array, scale: Array) -> tuple[Array, Array, Array]:
    return (X - mean) / scale, mean, scale


STANDARDIZE = code_problem(
    "code-standardize",
    "Standardize a table",
    "Turn each column into z-scores. Return the means and standard deviations too: you will need them to go back.",
    model.standardize,
    cases=[(X,) for X in WITH_SQUARE],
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
            WRONG_ORDER,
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
)

COVARIANCE = code_problem(
    "code-covariance",
    "The covariance matrix",
    "Center `X`, then form $S$ with one matrix product. Write it out instead of calling `np.cov`.",
    model.covariance,
    cases=[(X,) for X in WITH_SQUARE],
    hints=[r"$S = Z^\top Z / (n - 1)$, where $Z$ is centered.", "`Z.T @ Z` is $p \\times p$, and `len(Z)` is $n$."],
    mistakes=[
        Mistake("Divided by n", lambda X: np.cov(X.T, ddof=0), "you divide by n. This course divides by n − 1."),
        Mistake(
            "Not centered",
            lambda X: X.T @ X / (len(X) - 1),
            "you multiply the raw columns. A covariance is built from distances from the mean, so center first.",
        ),
        *(
            Mistake("Wrong axis", wrong, ROWS_COMPARED)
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
)
