"""The functions that the learner writes after this lesson, in Build your own PCA."""

import numpy as np

from pcalessons.shared import model_pca as model
from pcalessons.shared.code_cases import CENTERED, TRANSPOSED, signless, variances_are
from pcatutor.marking import Mistake, code_problem

FIT_SVD = code_problem(
    "code-fit-svd",
    "The same fit by the SVD",
    "After lesson 10: get the result of `fit` from `np.linalg.svd(Z, full_matrices=False)`, without forming $S$.",
    model.fit_svd,
    cases=[(Z,) for Z in CENTERED],
    tidy=signless,
    hints=[
        r"NumPy returns $U$, the singular values $\sigma$, and $V^\top$, already sorted with the largest first.",
        r"$\lambda_j = \sigma_j^2 / (n - 1)$, and the directions are the transpose of the third result.",
    ],
    mistakes=[
        variances_are(
            "Singular values for eigenvalues", np.linalg.svdvals, "you return σ. A variance is σ² / (n − 1)."
        ),
        variances_are(
            "Singular values for eigenvalues",
            lambda Z: np.linalg.svdvals(Z) / (len(Z) - 1),
            "you divide σ by n − 1 without squaring it. σ is a length, and a variance is made of squares.",
        ),
        variances_are(
            "Sum of squares for variance",
            lambda Z: np.linalg.svdvals(Z) ** 2,
            "you return σ² and never divide by n − 1.",
        ),
        variances_are(
            "Divided by n",
            lambda Z: np.linalg.svdvals(Z) ** 2 / len(Z),
            "you divide σ² by n. This course divides by n − 1.",
        ),
        variances_are(
            "Brackets left out",
            lambda Z: np.linalg.svdvals(Z) ** 2 / len(Z) - 1,
            "you write / n - 1, which divides by n and then subtracts 1. Put n - 1 in brackets.",
        ),
        Mistake(
            TRANSPOSED,
            lambda Z: (..., model.fit_svd(Z)[1].T),
            "you return the third result of svd as it comes. That is Vᵀ, with the directions in its rows.",
        ),
        Mistake(
            "U taken for the directions",
            lambda Z: (..., np.linalg.svd(Z, full_matrices=False)[0]),
            "you return U. It has a row for each observation; the directions have one for each variable.",
        ),
    ],
)
