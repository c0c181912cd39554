"""The functions that the learner writes after this lesson, in Build your own PCA."""

import numpy as np

from pcalessons.shared import model_pca as model
from pcalessons.shared.code_cases import CENTERED, SQUARE
from pcatutor.marking import Mistake, code_problem

PROJECT = code_problem(
    "code-project",
    "Project rows onto a line",
    "For each row of `Z`, return the nearest point on the line along `b`. The length of `b` need not be 1.",
    model.project,
    cases=[(Z, np.arange(1.0, Z.shape[1] + 1) * (-1) ** np.arange(Z.shape[1])) for Z in (*CENTERED, SQUARE)],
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
)
