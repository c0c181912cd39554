"""Proportions, thresholds and held-out cells as evidence for a number of components."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import Array, has_distinct_sizes
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice

_THRESHOLDS = np.array([1.48, 1.27, 1.12, 1.01, 0.91, 0.82])
# Unit directions whose first two entries have squares that add up to 0.64 or 0.36.
_DIRECTIONS = ((0.48, 0.64, 0.6), (0.64, 0.48, 0.6), (0.36, 0.48, 0.8), (0.48, 0.36, 0.8))


def _fewest(variances: Array, target: float) -> int:
    return int(np.argmax(100 * variances.cumsum() >= target * variances.sum())) + 1


def _leading(beats: Any) -> int:
    return int(np.cumprod(beats).sum())


def _if_different(slip: float, right: float) -> float | None:
    return None if abs(slip - right) < 0.01 else slip


def _draw_shares(dice: Dice) -> dict[str, Any] | None:
    total, target = dice.pick((40, 50, 80, 200)), dice.pick((80, 90))
    rest = np.sort(dice.integers(1, total // 4, 4))[::-1]
    variances = np.r_[total - rest.sum(), rest]
    distinct = (np.diff(variances) < 0).all() and abs(variances[:2].sum() ** 2 / total - variances[0]) > 0.1
    clear = (100 * variances.cumsum() != target * total).all() and _fewest(variances, target) > 2
    return {"variances": variances, "target": target} if distinct and clear else None


def _draw_thresholds(dice: Dice) -> dict[str, Any] | None:
    rest = np.sort(dice.integers(2, 32, 5))[::-1]
    variances = np.r_[120 - rest.sum(), rest] / 20
    clear = (np.diff(variances) < 0).all() and (variances != 1).all() and variances[0] > _THRESHOLDS[0]
    rules_differ = _leading(variances > _THRESHOLDS) != np.sum(variances > 1)
    return {"variances": variances} if clear and rules_differ else None


def _draw_cell(dice: Dice) -> dict[str, Any] | None:
    w = np.array(dice.pick(_DIRECTIONS)) * (1, dice.pick((1, -1)), dice.pick((1, -1)))
    z = dice.integers(-12, 12, 3)
    t = z[:2] @ w[:2] / (w[:2] @ w[:2])
    whole = abs(t - round(t)) < 1e-9
    apart = abs(z[2] - t * w[2]) > 0.5 and abs(z[:2].sum() / w[:2].sum() - t) > 0.5
    return {"w": w, "z": z} if whole and apart and has_distinct_sizes(np.r_[z, t]) else None


def _draw_leverage(dice: Dice) -> dict[str, Any] | None:
    tenths, miss = dice.integers(-7, 7, 2), dice.integer(-10, 10) / 2
    leverage = tenths @ tenths / 100
    clear = has_distinct_sizes(tenths) and 0.15 < leverage < 0.75 and abs(leverage - 0.5) > 0.05 and abs(miss) > 1
    return {"entries": tenths / 10, "residual": np.round(miss * (1 - leverage), 3)} if clear else None


_SHARES = Problem(
    "choosing-k-shares",
    "Read a list of variances",
    r"""A centered table of five variables has component variances $\lambda = <<variances>>$. You want to keep at
    least <<target>>% of the total variance.""",
    [
        Step(
            "share",
            "The cumulative proportion for k = 2, as a percentage",
            lambda variances: 100 * (variances[:2].sum() / variances.sum()),
            symbol="proportion",
            other_ways=[lambda variances: (100 * (variances[:2] / variances.sum())).sum()],
            working=r"The total is $<<variances.sum()>>$, and $100\,(<<variances[0]>> + <<variances[1]>>) / "
            r"<<variances.sum()>> = <<share>>$.",
            hints=[
                "Add the variances that are kept, and divide by the sum of all five.",
                "All five add up to $<<variances.sum()>>$.",
            ],
            mistakes=[
                Mistake(
                    "Shares over the kept components only",
                    lambda variances: 100 * variances[0] / variances[:2].sum(),
                    "you divide the first variance by the sum of the two that are kept. Divide by all five.",
                ),
                Mistake(
                    "Share not accumulated",
                    lambda variances: 100 * variances[1] / variances.sum(),
                    "you give the proportion of the second component alone. With k = 2 the first is kept as well.",
                ),
                Mistake(
                    "Fraction for per cent",
                    lambda variances: variances[:2].sum() / variances.sum(),
                    "you stop at the fraction. Multiply it by 100.",
                ),
            ],
        ),
        Step(
            "k",
            "The smallest k that reaches the target",
            _fewest,
            working=r"The running percentages are $<<100 * variances.cumsum() / variances.sum()>>$. The first to reach "
            r"<<target>> is number $<<k>>$.",
            hints=[
                "Go on adding variances, largest first, until the target is reached.",
                "You need a running sum of at least $<<target * variances.sum() / 100>>$.",
            ],
            mistakes=[
                Mistake(
                    "Stopped short of the target",
                    lambda variances, target: _fewest(variances, target) - 1,
                    "you count the cumulative proportions that are below <<target>>%. None of those is enough.",
                )
            ],
        ),
    ],
    givens={"variances": (22, 13, 8, 4, 3), "target": 90},
    draw=_draw_shares,
)

_TWO_RULES = Problem(
    "choosing-k-two-rules",
    "The Kaiser rule against parallel analysis",
    r"""Six standardized variables give the component variances $\lambda = <<variances>>$. Shuffling the columns gives
    the thresholds $<<thresholds>>$, in the same order.""",
    [
        Step(
            "kaiser",
            "k by the Kaiser rule",
            lambda variances: int(np.sum(variances > 1)),
            symbol="k",
            working=r"Count the variances above 1. There are $<<kaiser>>$.",
            hints=["The Kaiser rule does not use the thresholds.", "Count the variances that are above their average."],
        ),
        Step(
            "parallel",
            "k by parallel analysis",
            lambda variances, thresholds: _leading(variances > thresholds),
            symbol="k",
            working=r"Go down the two lists together. The first variance to fail is number $<<parallel + 1>>$, because "
            r"$<<variances[parallel]>> < <<thresholds[parallel]>>$. Stop there: $k = <<parallel>>$.",
            hints=[
                "Compare the first variance with the first threshold, the second with the second, and so on.",
                "Stop at the first component that fails, whatever comes after it.",
            ],
            mistakes=[
                Mistake(
                    "Counted past the first failure",
                    lambda variances, thresholds: _if_different(
                        np.sum(variances > thresholds), _leading(variances > thresholds)
                    ),
                    "you count every variance that beats its threshold. Counting stops at the first one that does not.",
                ),
                Mistake(
                    "One threshold for every component",
                    lambda variances, thresholds: _if_different(
                        np.sum(variances > thresholds[0]), _leading(variances > thresholds)
                    ),
                    "you compare every variance with <<thresholds[0]>>. Each component has a threshold of its own.",
                ),
            ],
        ),
    ],
    givens={"variances": (1.85, 1.35, 1.1, 1.05, 0.4, 0.25), "thresholds": _THRESHOLDS},
    draw=_draw_thresholds,
)

_HIDDEN_CELL = Problem(
    "choosing-k-hidden-cell",
    "Predict a hidden cell",
    r"""A model fitted to other rows has one unit direction, $w = <<w>>$. A held-out row, centered with the model's
    means, is $z = <<z>>$. Hide its third cell, and predict it from the other two.""",
    [
        Step(
            "score",
            "The score, by least squares from the two visible cells",
            lambda w, z: z[:2] @ w[:2] / (w[:2] @ w[:2]),
            symbol="t",
            working=r"$$t = \frac{<<products(z[:2], w[:2])>>}{<<factor(w[0])>>^2 + <<factor(w[1])>>^2} = "
            r"\frac{<<z[:2].dot(w[:2])>>}{<<w[:2].dot(w[:2])>>} = <<score>>.$$",
            hints=[
                "Strike the third entry out of both $z$ and $w$. What is left of $w$ no longer has length 1.",
                r"Divide $<<products(z[:2], w[:2])>>$ by $<<factor(w[0])>>^2 + <<factor(w[1])>>^2$.",
            ],
            mistakes=[
                Mistake(
                    "Hidden cell used in its own score",
                    lambda w, z: z @ w,
                    "the score is z·w over all three cells. The cell to be predicted, <<z[2]>>, must play no part.",
                ),
                Mistake(
                    "Hidden cell set to zero",
                    lambda w, z: z[:2] @ w[:2],
                    "you put 0 in the hidden cell and project. That claims the cell is at its mean, and shrinks the "
                    "score. Divide by the sum of the visible entries of w, each squared.",
                ),
                Mistake(
                    "Length for squared length",
                    lambda w, z: z[:2] @ w[:2] / np.linalg.norm(w[:2]),
                    "you divide by the length of the visible part of w. Least squares divides by its squared length.",
                ),
            ],
        ),
        Step(
            "miss",
            "The miss: the true third cell minus its prediction",
            lambda w, z, score: z[2] - score * w[2],
            working=r"The prediction is $t\,w_3 = (<<score>>)(<<w[2]>>) = <<score * w[2]>>$, so the miss is "
            r"$<<z[2]>> - <<factor(score * w[2])>> = <<miss>>$.",
            hints=[
                "The model rebuilds the row as $tw$. Take the third entry of that.",
                r"Subtract $t \times <<factor(w[2])>>$ from $<<z[2]>>$.",
            ],
            mistakes=[
                Mistake(
                    "Residual sign reversed",
                    lambda w, z, score: score * w[2] - z[2],
                    "you subtract the true cell from its prediction. A miss is observed minus predicted.",
                ),
                Mistake(
                    "Prediction for miss",
                    lambda w, z, score: _if_different(score * w[2], z[2] - score * w[2]),
                    "you stop at the prediction. Subtract it from the true cell.",
                ),
            ],
        ),
    ],
    givens={"w": _DIRECTIONS[0], "z": (8, 4, 3)},
    draw=_draw_cell,
)

_LEVERAGE = Problem(
    "choosing-k-leverage",
    "From a residual to a fair miss",
    r"""A model keeps two components of many variables. The entry for density is $<<entries[0]>>$ in $v_1$ and
    $<<entries[1]>>$ in $v_2$. A held-out row is scored on all its cells and rebuilt, and the residual of its density is
    $<<residual>>$.""",
    [
        Step(
            "leverage",
            "The leverage of the density cell",
            lambda entries: entries @ entries,
            symbol="h",
            working=r"$h = <<factor(entries[0])>>^2 + <<factor(entries[1])>>^2 = <<leverage>>$.",
            hints=[
                "Raise the density by 1. How far does each score move, and how far does that move the rebuilt density?",
                "Square the variable's entry in each kept direction, and add.",
            ],
            mistakes=[
                Mistake(
                    "Summed before squaring",
                    lambda entries: entries.sum() ** 2,
                    "you add the two entries and then square. Square each one first.",
                ),
                Mistake(
                    "Length for squared length",
                    lambda entries: np.sqrt(entries @ entries),
                    "you take a square root at the end. The leverage is the sum of squares itself.",
                ),
            ],
        ),
        Step(
            "miss",
            "The fair miss: the miss if the density is hidden from the scores",
            lambda residual, leverage: residual / (1 - leverage),
            working=r"$e / (1 - h) = <<residual>> / (1 - <<leverage>>) = <<miss>>$. It is larger in size than the "
            "residual, because the cell no longer pulls its own estimate towards itself.",
            hints=[
                "The rebuilt cell has followed the true one by the fraction $h$ of the fair miss.",
                "The residual is what is left: the fair miss times $1 - h$.",
            ],
            mistakes=[
                Mistake(
                    "Leverage applied the wrong way",
                    lambda residual, leverage: residual * (1 - leverage),
                    "you multiply by 1 − h. Hiding a cell cannot make its miss smaller.",
                ),
                Mistake(
                    "Leverage for its remainder",
                    lambda residual, leverage: residual / leverage,
                    "you divide by h. That is the part of the miss which the reconstruction absorbs, and the residual "
                    "is the rest.",
                ),
            ],
        ),
    ],
    givens={"entries": (0.6, -0.2), "residual": 1.5},
    draw=_draw_leverage,
)

_NOISE = Problem(
    "choosing-k-predict-noise",
    "Predict the scree plot of pure noise",
    "You fill a table of 178 rows and 13 columns with independent random numbers, standardize it and fit a PCA.",
    [
        choice(
            "above",
            "How many of the 13 variances do you expect to be above 1?",
            Option(
                "About half of them",
                "Chance correlations make the variances unequal. They still average 1, so some lie on each side of it.",
            ),
            Option(
                "None: all are exactly 1",
                "That needs every correlation in the sample to be exactly zero. Would 178 random rows manage that?",
                mistake="Sample taken for the population",
            ),
            Option("Only the first of them", "That is the mark of one strong pattern which all the columns share."),
            Option("All, or nearly all", "They have to add up to 13, and none of them is far from the rest."),
            hints=[
                "What do the 13 variances add up to?",
                "Independent columns still show small correlations in a sample, and PCA sorts what it finds.",
            ],
        )
    ],
)

_ROWS = Problem(
    "choosing-k-predict-rows",
    "Predict the error on held-out rows",
    """You fit a PCA to 142 wines with 13 variables. For each of 36 other wines you compute $k$ scores, rebuild the wine
    from them, and measure the squared residual.""",
    [
        choice(
            "curve",
            "What does the mean squared residual of the 36 do as k goes from 1 to 13?",
            Option(
                "It falls at every step and ends at zero.",
                "Each further direction takes one more squared score off the residual, for any row at all.",
            ),
            Option(
                "It falls, then rises once noise is fitted.",
                "That is what happens in regression, where the value to be predicted is withheld. Is anything about "
                "these wines withheld when their scores are computed?",
                mistake="Reconstruction taken for prediction",
            ),
            Option(
                "It falls, then levels off above zero.",
                "Thirteen perpendicular directions in 13 dimensions are a full basis. What can a full basis miss?",
            ),
            Option(
                "It rises slowly from the very first step.",
                "The reconstruction is the nearest point in the span of the kept directions, and that span grows.",
            ),
            hints=[
                r"For one row, $\|e\|^2$ is the sum of its omitted scores, squared.",
                "Did the proof of that fact use that the row had been in the fit?",
            ],
        )
    ],
)

_SHUFFLE_FLAW = Problem(
    "choosing-k-shuffle-flaw",
    "Find the flaw in a parallel analysis",
    """A student writes a parallel analysis of their own.

    1. Standardize the table, and find its component variances.
    2. Put the rows in a random order, and find the variances again. Do this 100 times.
    3. For each component, take the 95th percentile of its 100 variances as its threshold.
    4. Keep components until the first one that fails to exceed its threshold.""",
    [
        choice(
            "line",
            "Which line is wrong?",
            Option("Line 1", "Standardizing is right here, because the comparison is about correlations."),
            Option(
                "Line 2",
                "Moving whole rows leaves S as it was, so every threshold equals its variance. Each column needs a "
                "random order of its own.",
            ),
            Option("Line 3", "The largest variance is rightly compared with the largest ones, and so on down."),
            Option("Line 4", "Components are kept in order, so one failure rightly ends the count."),
            right=1,
            shuffle=False,
            hints=[
                "The shuffled tables should have the same columns but no real correlations.",
                "Each entry of $S$ is a sum over the rows. What could change such a sum?",
            ],
        )
    ],
)

_CELL_FLAW = Problem(
    "choosing-k-leak",
    "Find the leak",
    """To test a value of $k$, a student predicts one cell, the alcohol of wine 7.

    1. Find the means and standard deviations of all the wines except wine 7.
    2. Fit $k$ directions to those same wines, standardized.
    3. Standardize wine 7 with the numbers from line 1, and dot it with each direction to get its scores.
    4. Rebuild wine 7 from the scores, and compare the alcohol with the true value.""",
    [
        choice(
            "line",
            "In which line does the true alcohol first influence its own prediction?",
            Option("Line 1", "Wine 7 is left out of these means and standard deviations."),
            Option("Line 2", "The directions come from the other wines alone."),
            Option(
                "Line 3",
                "Each dot product has a term for alcohol. The scores must come from the other twelve cells.",
            ),
            Option(
                "Line 4",
                "Comparing with the true value is how a prediction is marked. It does not change the prediction.",
            ),
            Option(
                "In none",
                "Imagine doubling the alcohol of wine 7, and follow the lines. Would the rebuilt value stay put?",
                mistake="Reconstruction taken for prediction",
            ),
            right=2,
            shuffle=False,
            hints=["Imagine changing that one cell.", "Which is the first number in the four lines to change with it?"],
        )
    ],
)

_THRESHOLDS_FLAW = Problem(
    "choosing-k-thresholds-flaw",
    "Check an argument: what parallel analysis found",
    r"""Ten variables are measured on 200 rows and standardized. The first two variances are $\lambda_1 = 7$ and
    $\lambda_2 = 1.1$. Their thresholds from shuffled columns are 1.5 and 1.3.

    1. $\lambda_1$ is far above its threshold, which is strong evidence that the variables are not independent.
    2. The other nine variances add up to 3.
    3. The largest of those nine is below its threshold.
    4. So parallel analysis keeps one component, which holds 70% of the variance.
    5. So the other 30% is noise, and a second component would not help to predict a held-out cell.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "Independent columns pass 1.5 about one time in twenty, and 7 is far beyond that."),
            Option("Line 2", "Ten standardized variables have a total variance of 10, and the first component has 7."),
            Option("Line 3", "The variances are sorted, so the largest of the nine is 1.1, and its threshold is 1.3."),
            Option("Line 4", "The count stops at the first failure, and 7 out of 10 is 70%."),
            Option(
                "Line 5",
                "Failing a threshold does not show that a component is noise. The shuffled tables spread a total of "
                "10, but here only 3 is left for nine components, about 0.33 each. Beside that, 1.1 is large, and it "
                "can be a real pattern that helps to predict.",
            ),
            Option(
                "Nowhere: every line follows",
                "One line claims more than the rule can show. Is a threshold from tables with no pattern at all a "
                "fair standard for what comes after a very strong one?",
            ),
            right=4,
            shuffle=False,
            hints=[
                "For each line, ask whether it is arithmetic, the rule itself, or a claim about the variables.",
                "If all that is left after PC1 were noise, about how large would each later variance be?",
            ],
        )
    ],
)

_LEVERAGES_FLAW = Problem(
    "choosing-k-leverages-flaw",
    "Check an argument: the leverages of ten variables",
    r"""A model of 10 variables keeps $k = 4$ components, and is tested on held-out rows. Every leverage is below 1.

    1. The leverage $h_r$ is the sum of the squares in row $r$ of $V_k$, so it is the same for every held-out row.
    2. The ten leverages add up to the sum of the squares of all the entries of $V_k$, which is 4.
    3. So at least one variable has a leverage of 0.4 or more.
    4. In every held-out row, that variable's fair miss is at least $1/0.6$ times its residual, in size.
    5. So its mean squared fair miss is at least $1/0.36$ times its mean squared residual.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "A cell's leverage depends only on the directions, and on which variable it is. An extreme row has "
                "the same leverages as an ordinary one.",
            ),
            Option(
                "Line 2",
                "Add the same squares column by column. Each of the 4 columns is a unit vector, and gives 1. The "
                "10 rows need not have length 1.",
            ),
            Option("Line 3", "Ten numbers that are all below 0.4 cannot add up to 4."),
            Option("Line 4", "The fair miss is the residual divided by 1 − h, which is positive and at most 0.6."),
            Option("Line 5", "Squaring both sizes squares the factor. What holds in every row holds for the mean."),
            Option(
                "Nowhere: every line follows",
                "The leverages always add up to k, whatever the data. So the nearer k is to p, the more the usual "
                "residuals flatter the model.",
            ),
            right=5,
            shuffle=False,
            hints=[
                "Write down the formulas for the leverage and for the fair miss. What does each depend on?",
                r"Try the lines on a smaller case: $p = 3$, $k = 1$ and $v_1 = (\tfrac23, \tfrac23, \tfrac13)$.",
            ],
        )
    ],
)

PROBLEMS = [
    _SHARES,
    _NOISE,
    _TWO_RULES,
    _SHUFFLE_FLAW,
    _THRESHOLDS_FLAW,
    _ROWS,
    _HIDDEN_CELL,
    _LEVERAGE,
    _LEVERAGES_FLAW,
    _CELL_FLAW,
]
