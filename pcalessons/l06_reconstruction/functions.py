"""The functions that the learner writes after this lesson, in Build your own PCA."""

from pcalessons.shared import model_pca as model
from pcalessons.shared.code_cases import CENTERED, SQUARE, TRANSPOSED
from pcatutor.marking import Mistake, code_problem

_FITTED = [(Z, model.fit(Z)[1], k) for Z, k in zip(CENTERED, (3, 2, 1), strict=True)]


SCORES = code_problem(
    "code-scores",
    "Score the rows",
    "Return each row's scores on the first `k` directions.",
    model.scores,
    cases=[*_FITTED, (SQUARE, *_FITTED[1][1:])],
    hints=[
        "$T_k = ZV_k$, where $V_k$ is the first $k$ columns of $V$.",
        "`directions[:, :k]` is every row of the first `k` columns.",
    ],
    mistakes=[
        *(
            Mistake(TRANSPOSED, wrong, "you take rows of V for the directions. They are its columns: V[:, :k].")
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
)

RECONSTRUCT = code_problem(
    "code-reconstruct",
    "Rebuild the rows",
    r"Turn scores back into points, $\hat z = \sum_j t_j v_j$. "
    "`T` holds the kept scores, $T_k$, so its width tells you $k$.",
    model.reconstruct,
    cases=[(model.scores(Z, V, k), V) for Z, V, k in _FITTED],
    hints=[
        r"$T_k$ is $n \times k$ and the result is $n \times p$, so you need a $k \times p$ matrix on the right.",
        "`k = T.shape[1]`, and that matrix is `directions[:, :k].T`.",
    ],
    mistakes=[
        *(
            Mistake(TRANSPOSED, wrong, "you multiply by V again. Going back takes its transpose: V[:, :k].T.")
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
)
