"""Variance along a direction, and the trade between what is kept and what is lost."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import PLANE_BASES, draw_point
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice


def _draw_point(dice: Dice) -> dict[str, Any] | None:
    point = draw_point(dice)
    return None if point is None else {"z": point["z"], "w": point["V"][:, 0]}


def _draw_covariance(dice: Dice) -> dict[str, Any] | None:
    a, b, c = dice.integer(3, 20), dice.integer(-9, 9), dice.integer(3, 20)
    w = dice.pick(PLANE_BASES)[:, 0]
    S = np.array([[a, b], [b, c]])
    # w must not be near an eigenvector, where ‖Sw‖ would pass for wᵀSw.
    turned = np.linalg.norm(S @ w) - w @ S @ w > 0.05
    return {"S": S, "w": w} if abs(b) > 1 and a != c and a * c > b * b and turned else None


def _draw_rows(dice: Dice) -> dict[str, Any] | None:
    two, w = dice.integers(-6, 6, 4).reshape(2, 2), dice.pick(PLANE_BASES)[:, 0]
    Z = np.vstack([two, -two.sum(axis=0)])
    t = Z @ w
    varied = Z.all() and abs(t).min() > 1.1 and abs(Z @ (w[1], -w[0])).min() > 0.3
    return {"Z": Z, "w": w} if varied else None


_SPLIT = Problem(
    "variance-split",
    "Split one squared length",
    r"""A centered observation is $z = <<z>>$, and $w = <<w>>$ is a unit direction. Find how much of $\|z\|^2$ the
    line along $w$ keeps, and how much it loses. You do not need the residual vector.""",
    [
        Step(
            "kept",
            "Kept: the score squared",
            lambda z, w: (z @ w) ** 2,
            symbol="t²",
            working=r"$t = z \cdot w = <<products(z, w)>> = <<z.dot(w)>>$, so $t^2 = <<kept>>$.",
            hints=[r"The score is $t = z \cdot w$.", r"Work out $<<products(z, w)>>$, then square it."],
            mistakes=[
                Mistake(
                    "Score not squared",
                    lambda z, w: z @ w,
                    "you stop at z·w. It is squares that add up to ‖z‖².",
                ),
                Mistake(
                    "Squared before summing",
                    lambda z, w: ((z * w) ** 2).sum(),
                    "you square each product and then add. Add the products first: the score is one number.",
                ),
            ],
        ),
        Step(
            "lost",
            "Lost: the reconstruction error",
            lambda z, kept: z @ z - kept,
            other_ways=[lambda z, kept: np.linalg.norm(z) ** 2 - kept, lambda z, w: ((z - (z @ w) * w) ** 2).sum()],
            symbol="‖e‖²",
            working=r"$\|z\|^2 = <<products(z, z)>> = <<z.dot(z)>>$, "
            r"so $\|e\|^2 = <<z.dot(z)>> - <<kept>> = <<lost>>$.",
            hints=[
                r"Kept and lost add up to $\|z\|^2$.",
                r"$\|z\|^2 = <<products(z, z)>>$. Subtract what is kept.",
            ],
            mistakes=[
                Mistake(
                    "Length for squared length",
                    lambda z, kept: np.sqrt(z @ z - kept),
                    "you take a square root at the end. That is ‖e‖; the question asks for ‖e‖².",
                ),
                Mistake(
                    "Lengths subtracted",
                    lambda z, kept: (np.sqrt(z @ z) - np.sqrt(kept)) ** 2,
                    "you subtract the lengths and then square. In a right triangle it is the squares that subtract.",
                ),
            ],
        ),
    ],
    givens={"z": (5, -1), "w": (0.8, 0.6)},
    draw=_draw_point,
)

_FROM_S = Problem(
    "variance-from-covariance",
    "Variance along a direction, from S alone",
    r"""You are not given the rows of a data set, only its covariance matrix: $S = <<S>>$. Find the variance of the
    scores along $w = <<w>>$, and the mean squared error, which is the variance that this line loses.""",
    [
        Step(
            "Sw",
            "The vector Sw",
            lambda S, w: S @ w,
            symbol="(Sw)",
            working=r"Each entry is a row of $S$ dotted with $w$: "
            r"$$Sw = \big(<<products(S[0], w)>>,\ <<products(S[1], w)>>\big) = <<Sw>>.$$",
            hints=[
                "Each entry of $Sw$ is one row of $S$ dotted with $w$.",
                "The first is $<<products(S[0], w)>>$.",
            ],
            mistakes=[
                Mistake(
                    "Covariance left out",
                    lambda S, w: np.diag(S) * w,
                    "you use only the diagonal of S. The covariance, <<S[0][1]>>, enters both entries.",
                )
            ],
        ),
        Step(
            "kept",
            "The variance along w",
            lambda w, Sw: w @ Sw,
            other_ways=[
                lambda S, w: S[0, 0] * w[0] ** 2 + 2 * S[0, 1] * (w[0] * w[1]) + S[1, 1] * w[1] ** 2,
                lambda S, w: (5 * w) @ (S @ (5 * w)) / 25,
            ],
            symbol="wᵀSw",
            working=r"$w^\top S w = w \cdot (Sw) = <<products(w, Sw)>> = <<kept>>$.",
            hints=[
                r"The quadratic form $w^\top S w$ is the dot product of $w$ with $Sw$.",
                "Work out $<<products(w, Sw)>>$.",
            ],
            mistakes=[
                Mistake(
                    "Length of Sw for the variance",
                    lambda Sw: np.linalg.norm(Sw),
                    "you take the length of Sw. The variance is its dot product with w = <<w>>.",
                ),
                Mistake(
                    "Covariance counted once",
                    lambda S, w: w @ np.triu(S) @ w,
                    "you use the covariance only once. It stands on both sides of the diagonal, so it counts twice.",
                ),
            ],
        ),
        Step(
            "lost",
            "The mean squared error",
            lambda S, kept: np.trace(S) - kept,
            symbol="MSE",
            working=r"The total is the sum of the column variances, $<<S[0][0]>> + <<S[1][1]>> = <<S.trace()>>$, "
            r"so the line loses $<<S.trace()>> - <<kept>> = <<lost>>$.",
            hints=[
                "The variance along $w$ and the mean squared error add up to the total variance.",
                "The total is $<<S[0][0]>> + <<S[1][1]>>$.",
            ],
            mistakes=[
                Mistake(
                    "Covariances added to the total",
                    lambda S, kept: S.sum() - kept,
                    "you take the total as the sum of all of S. Only the diagonal holds variances.",
                )
            ],
        ),
    ],
    givens={"S": [[10, 4], [4, 5]], "w": (0.6, 0.8)},
    draw=_draw_covariance,
)

_FROM_ROWS = Problem(
    "variance-from-rows",
    "Variance along a direction, from the rows",
    r"""The rows of $Z$ are three centered observations: $<<Z[0]>>$, $<<Z[1]>>$ and $<<Z[2]>>$. Find their scores
    along $w = <<w>>$, and the variance of those scores. As a check, the scores should add up to zero.""",
    [
        Step(
            "scores",
            "The scores Zw, one for each observation",
            lambda Z, w: Z @ w,
            symbol="(Zw)",
            working=r"<% for z in Z %>$$t^{(<<loop.index>>)} = <<products(z, w)>> = <<z.dot(w)>>$$<% endfor %>",
            hints=[
                "Each row has its own score: its dot product with $w$.",
                "The first is $<<products(Z[0], w)>>$.",
            ],
            mistakes=[
                Mistake(
                    "Length for score",
                    lambda Z, w: abs(Z @ w),
                    "you drop the signs. Scores of centered data add up to zero, so some must be negative.",
                )
            ],
        ),
        Step(
            "variance",
            "Their variance",
            lambda scores: scores @ scores / 2,
            working=r"Their mean is zero, so square, add and divide by $n - 1 = 2$: "
            r"$$\frac{<<products(scores, scores)>>}{2} = <<variance>>.$$",
            hints=[
                "The scores have mean zero, so there is nothing to subtract.",
                "Add their squares and divide by $n - 1$.",
            ],
            mistakes=[
                Mistake(
                    "Divided by n",
                    lambda scores: scores @ scores / 3,
                    "you divide by n = 3. This course divides by n − 1 throughout.",
                ),
                Mistake(
                    "Sum of squares for variance",
                    lambda scores: scores @ scores,
                    "you add the squares and stop. Divide by n − 1.",
                ),
            ],
        ),
    ],
    givens={"Z": [[4, 2], [-1, 3], [-3, -5]], "w": (0.6, 0.8)},
    draw=_draw_rows,
)

_PREDICT = Problem(
    "variance-predict",
    "Predict before you turn the line",
    "A line through the mean of a cloud turns, and the scores along it become more spread out.",
    [
        choice(
            "residuals",
            "What happens to the sum of the squared residuals?",
            Option(
                "It falls by just as much as the sum of the squared scores rises.",
                "A point's squared distance from the mean is its score squared plus its residual's length squared, "
                "and turning the line moves no point.",
            ),
            Option(
                "It rises too, because more spread means more of everything.",
                "The points do not move, so the spread as a whole is fixed. The line only changes how it is split.",
                mistake="Total thought to depend on the direction",
            ),
            Option(
                "It falls, but by less than the sum of the squared scores rises.",
                "Then the two sums together would grow. Draw the right triangle from the mean to one point and its "
                "projection: which side stays fixed as the line turns?",
                mistake="Total thought to depend on the direction",
            ),
            Option(
                "It stays the same, because the points have not moved.",
                "The points stay put, but a residual runs from the line to a point, and the line has moved.",
            ),
            hints=[
                "Think of one point, its projection and the mean. They form a right triangle.",
                "The hypotenuse runs from the mean to the point. Does it change as the line turns?",
            ],
        )
    ],
)

_FLAW = Problem(
    "variance-flaw",
    "Find the flawed line",
    r"""A student takes the direction $w = (1, 1)$ and expands the squared residual of an observation $z$,
    writing $t = z \cdot w$.

    1. $\|z - tw\|^2 = (z - tw) \cdot (z - tw)$
    2. $= z \cdot z - 2t\,(z \cdot w) + t^2 (w \cdot w)$
    3. $= \|z\|^2 - 2t^2 + t^2$
    4. $= \|z\|^2 - t^2$

    For $z = (3, 4)$ this gives $25 - 49$, a negative squared length.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "A squared length is a vector's dot product with itself, whatever the vector."),
            Option(
                "Line 2",
                "This only multiplies out. The two cross terms merge because z·w and w·z are the same number.",
                mistake="Dot product thought to depend on order",
            ),
            Option("Line 3", "It replaces w·w by 1, but here w·w = 2. The identity needs a unit direction."),
            Option("Line 4", "−2t² + t² is −t², so this follows from the line before it."),
            right=2,
            shuffle=False,
            hints=[
                "Put the numbers into each line and see where the value changes.",
                r"What is $w \cdot w$ here?",
            ],
        )
    ],
)

_REGRESSION = Problem(
    "variance-or-regression",
    "PCA or regression?",
    """You have centered two positively correlated variables and drawn both the first principal direction and the
    regression line of the second variable on the first. The points do not all lie on one line. You swap the
    two columns, fit both lines again, and draw the new lines on the original plot, with its original axes.""",
    [
        choice(
            "swap",
            "Which line is where it was before?",
            Option(
                "Only the PCA line",
                "A distance at right angles favours neither variable. Regression now predicts the other one, and so "
                "minimizes different misses.",
            ),
            Option(
                "Only the regression line",
                "Regression counts misses in the predicted variable alone, and the swap changes which one that is.",
                mistake="PCA confused with regression",
            ),
            Option(
                "Both lines",
                "That needs each method to treat the two variables alike. Try each kind of miss in the figure.",
                mistake="PCA confused with regression",
            ),
            Option(
                "Neither line",
                "The swap mirrors the picture. Ask which kind of miss keeps its length in a mirror.",
            ),
            hints=[
                "Which way is a miss measured in each method?",
                "A vertical miss in the swapped table is a horizontal miss on the original plot.",
            ],
        )
    ],
)

_RIGHT_ANGLES_ARGUMENT = Problem(
    "variance-right-angles-flaw",
    "Check an argument: two directions at right angles",
    r"""Two centered variables are correlated, and have the covariance matrix $S$. A student takes any unit direction
    $w$, and a unit direction $b$ at right angles to it.

    1. In a plane, the residual of a row $z$ from the line along $w$ is a multiple of $b$. So $z = tw + cb$, where $t$
       is the row's score and $c$ is some number.
    2. Dotting both sides with $b$ gives $c = z \cdot b$.
    3. So the reconstruction error of $z$ is $(z \cdot b)^2$.
    4. Add over the rows and divide by $n - 1$: $\operatorname{MSE}(w) = b^\top S\, b$.
    5. As $w$ turns, $b$ turns with it. So the variance is least at right angles to the first principal direction.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "A residual is perpendicular to w, and in a plane only the multiples of b are. With three variables "
                "this would fail, but here there are two.",
            ),
            Option("Line 2", "z·b = t(w·b) + c(b·b), where w·b = 0 and b·b = 1."),
            Option("Line 3", "The residual is cb, and b has length 1, so its squared length is c²."),
            Option(
                "Line 4",
                "The numbers z·b are the scores along b. They have mean zero, so this is their variance. The "
                "correlation does no harm, because the quadratic form includes the covariance.",
            ),
            Option(
                "Line 5",
                "Every direction gets its turn as b. By line 4, its variance is least when MSE(w) is least, and "
                "that is when w is the first principal direction.",
            ),
            Option(
                "Nowhere: every line follows",
                "In a plane, what one line loses is what the line at right angles keeps. That is why the best and "
                "worst angles for the sea temperatures, 59° and 149°, are a quarter turn apart.",
            ),
            right=5,
            shuffle=False,
            hints=[
                "Draw one point, both lines, and the point's projection onto each.",
                "Try each line on the lesson's five rows, with $w = (0.8, 0.6)$ and $b = (-0.6, 0.8)$.",
            ],
        )
    ],
)

_COMBINATION_ARGUMENT = Problem(
    "variance-combination-flaw",
    "Check an argument: a mean squared error",
    r"""Two centered variables have the variances 4 and 9, and their correlation is 0.5. A student works out the mean
    squared error of the unit direction $w = (0.6, 0.8)$.

    1. The total variance is $4 + 9 = 13$, whatever the correlation.
    2. Each score is the linear combination $0.6\,z_1 + 0.8\,z_2$, so the scores have mean zero.
    3. The two terms have the variances $0.6^2 \times 4 = 1.44$ and $0.8^2 \times 9 = 5.76$.
    4. So the line keeps the variance $1.44 + 5.76 = 7.2$.
    5. The mean squared error is the rest of the total: $13 - 7.2 = 5.8$.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "The total adds up squared lengths, and those hold no products of different variables. It is the "
                "sum of the diagonal of S.",
                mistake="Covariances added to the total",
            ),
            Option("Line 2", "This is z·w written out. Both variables have mean zero, so each term does too."),
            Option("Line 3", "Multiplying a column by a number multiplies its variance by that number's square."),
            Option(
                "Line 4",
                "The variances of two terms add only if the terms are uncorrelated. Here the covariance is "
                "0.5 × 2 × 3 = 3, so the quadratic form has a third term, 2 × 3 × 0.6 × 0.8 = 2.88. The line keeps "
                "10.08, and the mean squared error is 2.92.",
            ),
            Option("Line 5", "Kept and lost add up to the total, so this is the right use of the number in line 4."),
            Option(
                "Nowhere: every line follows",
                "Would the student's answer change if the correlation were 1, or −1? Should it?",
                mistake="Covariance left out",
            ),
            right=3,
            shuffle=False,
            hints=[
                "Write down the whole of $S$. A covariance is the correlation times both standard deviations.",
                r"Work out $w^\top S w$, and compare it with the student's numbers.",
            ],
        )
    ],
)

PROBLEMS = [_PREDICT, _SPLIT, _FROM_S, _FROM_ROWS, _FLAW, _REGRESSION, _RIGHT_ANGLES_ARGUMENT, _COMBINATION_ARGUMENT]
