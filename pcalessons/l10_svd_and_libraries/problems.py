"""From singular values to variances, low-rank approximation, whitening, and reading a library's output."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import Array, has_distinct_sizes
from pcalessons.shared.mistakes import NOT_PERCENT
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice

from . import functions


def _three_falling(dice: Dice, low: int, high: int) -> Array:
    return np.array(sorted(dice.shuffled(range(low, high + 1))[:3], reverse=True), dtype=float)


def _part_of_a_unit_vector(dice: Dice) -> Array:
    """Three entries in tenths, none of them zero, small enough to be a row of U for centered data."""
    return np.array([dice.pick((-4, -3, -2, 2, 3, 4, 5)) / 10 for _ in range(3)])


def _draw_singular_values(dice: Dice) -> dict[str, Any] | None:
    n, sigma, u = dice.pick((6, 11, 21)), _three_falling(dice, 3, 15), _part_of_a_unit_vector(dice)
    return {"n": n, "sigma": sigma, "u": u} if n - 1 not in sigma and has_distinct_sizes(sigma * u) else None


def _draw_cell(dice: Dice) -> dict[str, Any] | None:
    sigma, u = _three_falling(dice, 2, 12), _part_of_a_unit_vector(dice)
    v = np.array(dice.shuffled((0.6, 0.48, 0.64))) * [dice.pick((-1, 1)) for _ in range(3)]
    return {"sigma": sigma, "u": u, "v": v} if has_distinct_sizes(sigma * u * v) else None


def _draw_scores(dice: Dice) -> dict[str, Any] | None:
    roots = np.array(sorted(dice.shuffled((10, 5, 4, 2, 0.5, 0.4, 0.2))[:3], reverse=True))
    whitened = dice.integers(-6, 6, 3) / 2
    return (
        {"variances": (roots**2).round(9), "t": (whitened * roots).round(9)} if has_distinct_sizes(whitened) else None
    )


def _draw_report(dice: Dice) -> dict[str, Any] | None:
    n, second, third = dice.pick((5, 6, 11)), dice.integer(3, 12), dice.integer(1, 6)
    variances, score = np.array([30 - second - third, second, third]) / 10, dice.integer(-22, 22) / 10
    # With so few rows, one squared score must leave room for the others, which balance it.
    possible = score**2 < 0.7 * (n - 1) * variances[0]
    if variances[0] > variances[1] > variances[2] and abs(score) > 1.05 and possible:
        return {"n": n, "reported": (variances * n / (n - 1)).round(9), "reported_score": score}
    return None


_PREDICT = Problem(
    "svd-predict",
    "Predict before you drag",
    r"""A $2 \times 2$ matrix $M$ takes the unit circle to an ellipse whose half-axes have lengths
    $\sigma_1 \ge \sigma_2$. You move the second column until it is half of the first, which is not zero.""",
    [
        choice(
            "shape",
            "What does M do to the circle now?",
            Option(
                "It flattens it to a segment, so σ₂ = 0.",
                "Mx is a linear combination of the columns. Both lie on one line, so every Mx lies on that line.",
            ),
            Option(
                "It gives an ellipse with σ₂ = σ₁/2.",
                "The half-axes are not the columns. Write Mx as a linear combination of them, and see where it lies.",
                mistake="Column lengths for singular values",
            ),
            Option(
                "It gives another circle, so σ₂ = σ₁.",
                "That needs columns at right angles and of equal length. These are neither.",
            ),
            Option(
                "It shrinks it to a point, so σ₁ = 0.",
                "M takes (1, 0) to its first column, and that is not zero.",
            ),
            hints=[
                "$Mx$ is $x_1$ times the first column plus $x_2$ times the second.",
                "Try the columns $(2, 2)$ and $(1, 1)$, with three or four different $x$.",
            ],
        )
    ],
)

_TO_VARIANCES = Problem(
    "svd-to-variances",
    "Read a PCA off an SVD",
    r"""A centered table $Z$ has $n = <<n>>$ rows and 3 columns. Its singular values are $<<sigma>>$, and the first
    row of $U$ is $<<u>>$.""",
    [
        Step(
            "variances",
            "The variances of the three components",
            lambda sigma, n: sigma**2 / (n - 1),
            symbol="λ",
            working=r"Square each singular value and divide by $n - 1$: "
            r"$\lambda = <<sigma**2>> / <<n - 1>> = <<variances>>$.",
            hints=[
                r"$\sigma_j$ is the length of the column of scores $Z v_j$. How does a variance follow from that?",
                r"$\lambda_j = \sigma_j^2 / (n - 1)$, and $n - 1 = <<n - 1>>$.",
            ],
            mistakes=[
                Mistake(
                    "Singular values for eigenvalues",
                    lambda sigma: sigma,
                    "you copy the singular values. Each is the length of a column of scores, not its variance.",
                ),
                Mistake(
                    "Singular values for eigenvalues",
                    lambda sigma, n: sigma / (n - 1),
                    "you divide <<sigma>> by n − 1 without squaring. A variance is made of squares.",
                ),
                Mistake(
                    "Sum of squares for variance",
                    lambda sigma: sigma**2,
                    "you square and stop. σ² is the sum of the squared scores; divide it by n − 1.",
                ),
                Mistake(
                    "Divided by n",
                    lambda sigma, n: sigma**2 / n,
                    "you divide by n = <<n>>. This course divides by n − 1 throughout.",
                ),
            ],
        ),
        Step(
            "percent",
            "The first component's proportion of the total variance, in per cent",
            lambda variances: 100 * (variances[0] / variances.sum()),
            symbol="proportion",
            decimals=1,
            working=r"$100 \times <<variances[0]>> / <<variances.sum()>> = <<percent.round(1)>>$ per cent.",
            hints=[
                "A proportion of variance is one variance over the sum of them all.",
                r"Work out $100\,\lambda_1 / \sum_j \lambda_j$.",
            ],
            mistakes=[
                Mistake(
                    "Singular values for eigenvalues",
                    lambda sigma: 100 * sigma[0] / sigma.sum(),
                    "you take proportions of <<sigma>> itself. It is the squares that add up to the total.",
                ),
                Mistake("Fraction for per cent", lambda variances: variances[0] / variances.sum(), NOT_PERCENT),
            ],
        ),
        Step(
            "scores",
            "The three scores of the first observation",
            lambda sigma, u: sigma * u,
            symbol="t",
            working=r"$T = U\Sigma$, so multiply each entry of the row by its own singular value: "
            r"$$t = \big(<% for s, x in zip(sigma, u) %><<s>>(<<x>>)<<'' if loop.last else ',\\ '>><% endfor %>\big)"
            r" = <<scores>>.$$",
            hints=[r"The scores are $T = ZV = U\Sigma$.", r"The first is $<<sigma[0]>> \times <<factor(u[0])>>$."],
            mistakes=[
                Mistake(
                    "Singular values left out",
                    lambda u: u,
                    "you copy the row of U. Each left singular vector has length 1, and Σ gives it back its size.",
                ),
                Mistake(
                    "Eigenvalues for singular values",
                    lambda u, variances: u * variances,
                    "you multiply <<u>> by the variances. In T = UΣ the stretch is by σ, not by λ.",
                ),
            ],
        ),
    ],
    givens={"n": 11, "sigma": (12, 6, 4), "u": (0.3, -0.4, 0.2)},
    draw=_draw_singular_values,
)

_PROOF = Problem(
    "svd-rank-reason",
    "Give the reason for a line",
    r"""The proof of the Eckart–Young theorem uses these lines, where $\sigma_1 \ge \sigma_2 \ge \dots$ and each
    $c_j$ lies between 0 and 1.

    1. $\sum_j (\sigma_j^2 - \sigma_k^2)\,c_j \le \sum_{j \le k} (\sigma_j^2 - \sigma_k^2)\,c_j$
    2. $\sum_{j \le k} (\sigma_j^2 - \sigma_k^2)\,c_j \le \sum_{j \le k} (\sigma_j^2 - \sigma_k^2)$

    A student tries the same lines with the singular values in a shuffled order.""",
    [
        choice(
            "reason",
            "Which of the two lines can fail, and why?",
            Option(
                "Both, because each needs to know the sign of the brackets.",
                "Line 1 drops terms whose brackets must not be positive. Line 2 raises weights on brackets that must "
                "not be negative. Only the sorting gives those signs.",
            ),
            Option(
                "Only line 1, because line 2 needs no more than c ≤ 1.",
                "Test line 2 on one term with a bracket of −5 and a weight of 0.2.",
            ),
            Option(
                "Only line 2, because dropping terms never lowers a sum.",
                "Test line 1 on a sum in which the dropped term is +3.",
            ),
            Option(
                "Neither, because a sum does not depend on its order.",
                "The full sum does not. But these lines treat the first k terms differently from the others.",
                mistake="Eigenvalues unsorted",
            ),
            hints=[
                "When does dropping a term leave a sum no smaller? When does raising a weight?",
                r"Try $k = 2$ with $\sigma^2 = (1, 6, 9)$ and $c = (0.2, 0.9, 0.9)$.",
            ],
        )
    ],
)

_LOW_RANK = Problem(
    "svd-low-rank",
    "One cell of the best approximation",
    r"""A centered table $Z$ with 3 columns has singular values $<<sigma>>$. Row 1 of $U$ is $<<u>>$, and row 2 of $V$
    is $<<v>>$. Let $\hat Z$ be the best approximation of **rank 1**.""",
    [
        Step(
            "cell",
            "The cell in row 1, column 2 of the approximation",
            lambda sigma, u, v: sigma[0] * u[0] * v[0],
            other_ways=[lambda sigma, u, v: sigma[0] * (u[0] * v[0])],
            symbol="cell",
            working=r"$\hat Z = \sigma_1 u_1 v_1^\top$. This uses the first entry of each given row, so "
            r"the cell is $(<<sigma[0]>>)(<<u[0]>>)(<<v[0]>>) = <<cell>>$.",
            hints=[
                r"Keep only the first rank-one matrix, $\sigma_1 u_1 v_1^\top$.",
                r"$u_1$ and $v_1$ are the first *columns* of $U$ and $V$, so you need one entry of each given row.",
            ],
            mistakes=[
                Mistake(
                    "Singular values left out",
                    lambda u, v: u[0] * v[0],
                    "you multiply <<u[0]>> by <<v[0]>> and stop. Both come from unit vectors; σ₁ gives the size.",
                ),
                Mistake(
                    "Rows of V used for columns",
                    lambda sigma, u, v: sigma[0] * u[0] * v[1],
                    "you take <<v[1]>> as entry 2 of a direction. A direction is a column of V, so the given row holds "
                    "one entry from each direction.",
                ),
                Mistake(
                    "Omitted component added",
                    lambda sigma, u, v: (sigma * u) @ v,
                    "you add all three rank-one matrices. That is the cell of Z itself, and rank 1 keeps only one.",
                ),
                Mistake(
                    "Eigenvalues for singular values",
                    lambda sigma, u, v: sigma[0] ** 2 * u[0] * v[0],
                    "you multiply by σ₁², an eigenvalue of ZᵀZ. The SVD of Z has σ₁ itself.",
                ),
            ],
        ),
        Step(
            "error",
            "The squared error, summed over every cell: the squared Frobenius norm of Z − Ẑ",
            lambda sigma: sigma[1:] @ sigma[1:],
            working=r"Add the omitted singular values, squared: $<<sigma[1]>>^2 + <<sigma[2]>>^2 = <<error>>$.",
            hints=["It depends only on the singular values that are left out.", r"It is $\sum_{j > k} \sigma_j^2$."],
            mistakes=[
                Mistake(
                    "Singular values for eigenvalues",
                    lambda sigma: sigma[1:].sum(),
                    "you add <<sigma[1]>> and <<sigma[2]>> unsquared. A squared error is a sum of squares.",
                ),
                Mistake(
                    "Summed before squaring",
                    lambda sigma: sigma[1:].sum() ** 2,
                    "you add <<sigma[1]>> and <<sigma[2]>> and square the sum. Square each first, then add.",
                ),
                Mistake(
                    "Length for squared length",
                    lambda sigma: np.linalg.norm(sigma[1:]),
                    "you take a square root at the end. The question asks for the squared error.",
                ),
            ],
        ),
    ],
    givens={"sigma": (10, 4, 2), "u": (0.5, -0.3, 0.4), "v": (0.64, 0.6, -0.48)},
    draw=_draw_cell,
)

_WIDE = Problem(
    "svd-wide",
    "More variables than rows",
    """A laboratory measures 5,000 genes in each of 12 mice and centers the table. Its report says: *the first 11
    components explain 100% of the variance, so gene activity in mice has only 11 dimensions.*""",
    [
        choice(
            "verdict",
            "What should a referee reply?",
            Option(
                "Any 12 rows would give this result, even 12 rows of pure noise.",
                "Twelve centered rows add up to zero, so they span at most 11 dimensions. The figure describes the "
                "size of the sample, not mice.",
            ),
            Option(
                "There must be an error, as 5,000 variables need 5,000 components.",
                "S has 5,000 eigenvalues, but ask how many of them can differ from zero.",
            ),
            Option(
                "There must be an error, as 12 rows need 12 components to reach 100%.",
                "Two points have one line through them. Count again, remembering that the mean has been subtracted.",
            ),
            Option(
                "The claim is sound, so a 13th mouse would also be rebuilt exactly.",
                "The 100% is about the rows that were fitted. Nothing holds a new row inside their span.",
                mistake="Fitted rows taken for new ones",
            ),
            hints=[
                "How many dimensions do 2 points span about their mean? And 3 points?",
                "What is the largest rank that a centered table of 12 rows can have?",
            ],
        )
    ],
)

_WHITEN = Problem(
    "svd-whiten",
    "Whiten one observation",
    r"""Three components have variances $\lambda = <<variances>>$. One observation has the scores $t = <<t>>$.""",
    [
        Step(
            "whitened",
            "Its whitened scores",
            lambda t, variances: t / np.sqrt(variances),
            symbol="t̃",
            working=r"The standard deviations are $\sqrt\lambda = <<np.sqrt(variances)>>$. Divide each score by its "
            r"own: $<<whitened>>$.",
            hints=[
                "Whitening gives every component variance 1.",
                r"Divide each score by its standard deviation. The first is $\sqrt{<<variances[0]>>}$.",
            ],
            mistakes=[
                Mistake(
                    "Variance for standard deviation",
                    lambda t, variances: t / variances,
                    "you divide by λ. That leaves a variance of 1/λ; it takes √λ to leave 1.",
                ),
                Mistake(
                    "Multiplied to whiten",
                    lambda t, variances: t * np.sqrt(variances),
                    "you multiply by √λ, which undoes a whitening. To whiten, divide.",
                ),
            ],
        ),
        Step(
            "distance",
            "Its score distance: the length of the whitened scores",
            lambda whitened: np.linalg.norm(whitened),
            working=r"$\sqrt{<<products(whitened, whitened)>>} = <<distance.round(2)>>$.",
            hints=["Use the whitened scores, not the scores.", "Square them, add, and take the square root."],
            mistakes=[
                Mistake(
                    "Scores not whitened",
                    lambda t: np.linalg.norm(t),
                    "you take the length of <<t>>. That treats a unit as equally surprising on every component.",
                ),
                Mistake(
                    "No square root",
                    lambda whitened: whitened @ whitened,
                    "you add the squares and stop. A length is the square root of that sum.",
                ),
            ],
        ),
    ],
    givens={"variances": (25, 4, 0.04), "t": (7.5, -1, 0.6)},
    draw=_draw_scores,
)

_REPORT = Problem(
    "svd-library-output",
    "Translate a library's output",
    r"""A colleague passes $n = <<n>>$ rows of 3 variables through scikit-learn's `StandardScaler` and then its `PCA`.
    The output has `explained_variance_` $= <<reported>>$, and the first row's first score is $<<reported_score>>$.
    What does this course's standardized PCA give, with the same signs?""",
    [
        Step(
            "variances",
            "The variances: the eigenvalues of the correlation matrix",
            lambda reported, n: (n - 1) / n * reported,
            symbol="λ",
            working=r"They add up to $<<reported.sum()>>$, not to $p = 3$, because the scaler divided by $n$ and the "
            r"PCA by $n - 1$. So $\lambda = \frac{<<n - 1>>}{<<n>>} <<reported>> = <<variances>>$.",
            hints=[
                "The eigenvalues of a correlation matrix add up to $p$. Do these?",
                r"Each column went in with variance $n / (n - 1)$, not 1. Take that factor out.",
            ],
            mistakes=[
                Mistake(
                    "Scaled with n and fitted with n minus 1",
                    lambda reported: reported,
                    "you take the output as it stands. It adds up to <<reported.sum()>>, not 3, because the scaler "
                    "divides by n and the PCA by n − 1.",
                ),
                Mistake(
                    "Correction upside down",
                    lambda reported, n: reported * n / (n - 1),
                    "you multiply by <<n>>/<<n - 1>>. The output already adds up to more than 3, so it must shrink.",
                ),
                Mistake(
                    "Standard deviation for variance",
                    lambda reported, n: reported * np.sqrt((n - 1) / n),
                    "you use the square root of the factor. That suits a score; a variance is in squared units.",
                ),
            ],
        ),
        Step(
            "score",
            "The first row's first score",
            lambda reported_score, n: reported_score * np.sqrt((n - 1) / n),
            other_ways=[lambda reported_score, n: reported_score / np.sqrt(n / (n - 1))],
            symbol="t",
            working=r"A score takes the square root of a variance's factor: "
            r"$<<reported_score>> \sqrt{<<n - 1>>/<<n>>} = <<score.round(2)>>$.",
            hints=[
                "The scaler's standard deviations are a little smaller than ours, so its z-scores are larger.",
                "If a variance is multiplied by $c$, by what is each score multiplied?",
            ],
            mistakes=[
                Mistake(
                    "Scaled with n and fitted with n minus 1",
                    lambda reported_score: reported_score,
                    "you take the score as it stands. It was made from z-scores whose s divides by n.",
                ),
                Mistake(
                    "Variance for standard deviation",
                    lambda reported_score, n: reported_score * (n - 1) / n,
                    "you multiply by <<n - 1>>/<<n>>. That factor suits a variance; a score takes its square root.",
                ),
                Mistake(
                    "Correction upside down",
                    lambda reported_score, n: reported_score * np.sqrt(n / (n - 1)),
                    "you multiply by √(<<n>>/<<n - 1>>). The scaler's z-scores are the larger ones already.",
                ),
            ],
        ),
    ],
    givens={"n": 6, "reported": (2.4, 0.84, 0.36), "reported_score": 1.8},
    draw=_draw_report,
)

_FLAW = Problem(
    "svd-flaw",
    "Find the flawed line",
    """A student writes a PCA for an array `X` of 50 rows and 4 columns. It runs without an error.

    1. `Z = X - X.mean(axis=0)`
    2. `U, sigma, Vt = np.linalg.svd(Z, full_matrices=False)`
    3. `variances = sigma**2 / (len(Z) - 1)`
    4. `scores = Z @ Vt[:, :2]`

    But the two columns of `scores` turn out to be correlated.""",
    [
        choice(
            "line",
            "Which line is wrong?",
            Option("Line 1", "axis=0 averages down the rows, which gives one mean for each variable, as it should."),
            Option("Line 2", "This is the SVD of the centered table, with its three results in the right order."),
            Option("Line 3", "This is λ = σ²/(n − 1), and the scores do not depend on it."),
            Option(
                "Line 4",
                "Vt holds the directions in its rows, so the first two are Vt[:2].T. Vt is square, which is why the "
                "wrong slice has the right shape.",
            ),
            right=3,
            shuffle=False,
            hints=["Write down the shape and the meaning of each array.", "What does the t in `Vt` stand for?"],
        )
    ],
)

_DIRECTION_FLAW = Problem(
    "svd-first-direction-flaw",
    "Check an argument: the first direction from an SVD",
    r"""The table $X$ holds four body measurements, in cm, of each of $n$ people. Their covariance matrix is $S$. A
    routine is given $X$ and returns $X = U \Sigma V^\top$, with the largest singular value first.

    1. A covariance matrix is made of dot products of columns, so $S = X^\top X / (n - 1)$.
    2. Putting in the SVD gives $S = V \Sigma U^\top U \Sigma V^\top / (n - 1)$.
    3. The left singular vectors are orthonormal, so $S = V \Sigma^2 V^\top / (n - 1)$.
    4. So each $v_j$ is an eigenvector of $S$, with the eigenvalue $\sigma_j^2 / (n - 1)$.
    5. The largest of these belongs to $v_1$, so $v_1$ is the first principal direction.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "Covariances are made from centered columns, and body measurements do not have mean 0. An SVD routine "
                "does not center, so this v₁ points roughly from the origin to the mean, whatever the cloud's shape.",
            ),
            Option("Line 2", "A transpose reverses a product, and Σ is its own transpose. Given line 1, this follows."),
            Option("Line 3", "UᵀU = I holds even when U is not square. It is UUᵀ that need not be I."),
            Option("Line 4", "Multiply line 3 by V on the right, use VᵀV = I, and read off one column."),
            Option("Line 5", "Singular values are never negative, so squaring them keeps their order."),
            Option(
                "Nowhere: every line follows",
                "Add 100 cm to every entry of X. The covariances stay as they were. Can every line still hold?",
            ),
            right=0,
            shuffle=False,
            hints=[
                "For each line, name the definition or the fact that it uses, and check its conditions.",
                "Try the lines on a table with one column, which holds 169, 170 and 171.",
            ],
        )
    ],
)

_APPROXIMATION_FLAW = Problem(
    "svd-approximation-flaw",
    "Check an argument: the best table of rank 2",
    r"""Five lengths, all in mm, are standardized to give $Z$. Their standard deviations $s_r$ differ. The table
    $\hat Z$ is rebuilt from two components, and $E = Z - \hat Z$.

    1. Every row of $\hat Z$ lies in the span of $v_1$ and $v_2$, so $\hat Z$ has rank at most 2.
    2. No table of rank at most 2 is closer to $Z$ in the Frobenius norm.
    3. Once $\hat Z$ is destandardized, cell $(i, r)$ misses by $s_r E_{ir}$ mm.
    4. So the squared error of the whole table, in mm², is $\sum_i \sum_r s_r^2 E_{ir}^2$.
    5. Each $s_r^2$ is fixed and positive, so no other choice of $\hat Z$, of rank at most 2, lowers that sum.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "The rank is the number of dimensions that the rows span, and these lie in a plane."),
            Option("Line 2", "This is the Eckart–Young theorem. It holds for any table, standardized or not."),
            Option("Line 3", "The mean is in both the true and the rebuilt value, so it cancels. The scale does not."),
            Option("Line 4", "This squares each miss of line 3, and adds over all the cells."),
            Option(
                "Line 5",
                "One factor for all the columns would leave the best table the best. Different factors do not: a rival "
                "can gain by fitting the columns with large s more closely. In mm², the best comes from the PCA that "
                "centers without standardizing.",
            ),
            Option(
                "Nowhere: every line follows",
                "Errors of (1, 3) add up to less than (4, 1). Is that still so if the second of each counts ten times?",
            ),
            right=4,
            shuffle=False,
            hints=[
                "Write down exactly which sum the Eckart–Young theorem makes least.",
                "Suppose that one standard deviation is 100 times the others. Which cells matter in mm²?",
            ],
        )
    ],
)

PROBLEMS = [
    _PREDICT,
    _TO_VARIANCES,
    _PROOF,
    _LOW_RANK,
    _WIDE,
    _WHITEN,
    _REPORT,
    _FLAW,
    _DIRECTION_FLAW,
    _APPROXIMATION_FLAW,
    functions.FIT_SVD,
]
