"""The functions that the learner writes after this lesson, in Build your own PCA."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pcalessons.shared import model_pca as model
from pcalessons.shared.code_cases import (
    CENTERED,
    ROWS_COMPARED,
    TRANSPOSED,
    WRONG_ORDER,
    signless,
    variances_are,
)
from pcalessons.shared.draws import Array
from pcatutor.marking import Mistake, code_problem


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


FIT = code_problem(
    "code-fit",
    "Find the components",
    "Use your `covariance` and `np.linalg.eigh`. Either sign of a direction is right.",
    model.fit,
    cases=[(Z,) for Z in CENTERED],
    tidy=signless,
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
        *_missorted(
            "Rows of V sorted",
            lambda V, order: np.flip(V),
            "you reverse the rows of V as well as its columns, as np.flip does with no axis. Reorder only the columns.",
        ),
        *_missorted(
            TRANSPOSED,
            lambda V, order: V[:, order].T,
            "you return the directions as rows. NumPy already gives them as columns, which is what we want.",
        ),
        Mistake(
            "Eigenvalues unsorted",
            lambda Z: tuple(part[..., ::-1] for part in np.linalg.eig(model.covariance(Z))),
            "you reverse the results of np.linalg.eig. Its order is arbitrary: only eigh sorts them.",
        ),
        variances_are(
            "Divided by n",
            lambda Z: model.fit(Z)[0] * (1 - 1 / len(Z)),
            "the covariance matrix divides by n. This course divides by n − 1.",
        ),
        variances_are(
            "Sum of squares for variance",
            lambda Z: model.fit(Z)[0] * (len(Z) - 1),
            "you use ZᵀZ and never divide it by n − 1.",
        ),
        *(
            variances_are("Wrong axis", variances, ROWS_COMPARED)
            for variances in (
                lambda Z: np.linalg.eigvalsh(np.cov(Z)),
                lambda Z: np.linalg.eigvalsh(np.cov(Z))[::-1],
                lambda Z: np.linalg.eigvalsh(Z @ Z.T / (len(Z) - 1))[::-1],
            )
        ),
        Mistake(
            WRONG_ORDER, lambda Z: (..., model.fit(Z)[0]), "you return the directions first. The variances come first."
        ),
        Mistake(
            "Correlation for covariance",
            lambda Z: model.fit(model.standardize(Z)[0]),
            "you standardize inside fit. Whether to scale is the caller's choice, so take Z as it comes.",
        ),
    ],
)
