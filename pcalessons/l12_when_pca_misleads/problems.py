"""Outliers, curves, quiet signals, near ties and test rows."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import PLANE_BASES, has_distinct_sizes
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice


def _draw_outlier(dice: Dice) -> dict[str, Any] | None:
    n, distance = dice.pick((4, 9, 19)), dice.integer(5, 40)
    variances = n * np.array([dice.integer(4, 12), dice.integer(1, 3)])
    gap = (n - 1) / n * (variances[0] - variances[1])
    return {"n": n, "variances": variances, "distance": distance} if 1.2 < distance**2 / (n + 1) / gap < 5 else None


def _draw_tilt(dice: Dice) -> dict[str, Any] | None:
    second, gap, covariance = dice.integer(3, 30), dice.pick((1, 2, 4, 5, 8, 10)), dice.integer(-19, 19) / 10
    tangent = abs(2 * covariance / gap)
    clear = tangent > 0.25 and tangent != 1 and tangent != abs(covariance)
    return {"S": [[second + gap, covariance], [covariance, second]]} if clear else None


def _draw_test_rows(dice: Dice) -> dict[str, Any] | None:
    mean, v = 10 * dice.integers(2, 9, 2), dice.pick(PLANE_BASES)[:, 0]
    shift, spread = dice.integers(-7, 7, 2), dice.integers(-3, 3, 2)
    Z = np.array([shift + spread, shift - spread])
    clear = spread.all() and abs(spread @ v) > 0.3 and abs(mean @ v) > 1 and has_distinct_sizes(np.r_[Z @ v, shift @ v])
    return {"mean": mean, "v": v, "X": mean + Z} if clear else None


_OUTLIER = Problem(
    "pitfalls-outlier",
    "One more row",
    r"""A table of $n = <<n>>$ rows has $\lambda_1 = <<variances[0]>>$ and $\lambda_2 = <<variances[1]>>$. One more row
    is added, <<distance>> units from the old mean and exactly along $v_2$. Find the new variances along the two old
    directions, and see which now comes first.""",
    [
        Step(
            "along_first",
            "The new variance along v₁",
            lambda n, variances: (n - 1) / n * variances[0],
            other_ways=[lambda n, variances: (n - 1) * variances[0] / n],
            symbol="variance",
            working=r"The new row adds nothing along $v_1$, but the divisor grows: "
            r"$\frac{<<n - 1>>}{<<n>>}(<<variances[0]>>) = <<along_first>>$.",
            hints=[
                r"Use $S^* = \frac{n-1}{n} S + \frac{1}{n+1} z^* z^{*\top}$, with $z^*$ the new row, centered.",
                r"Here $z^* \cdot v_1 = 0$, so only the first term is left.",
            ],
            mistakes=[
                Mistake(
                    "Old divisor kept",
                    lambda variances: variances[0],
                    "you leave the variance as it was. The sum of squares is the same, but there is one more row.",
                )
            ],
        ),
        Step(
            "along_second",
            "The new variance along v₂",
            lambda n, variances, distance: (n - 1) / n * variances[1] + distance**2 / (n + 1),
            other_ways=[lambda n, variances, distance: (n - 1) * variances[1] / n + distance**2 / (n + 1)],
            symbol="variance",
            working=r"$\frac{<<n - 1>>}{<<n>>}(<<variances[1]>>) + \frac{<<distance>>^2}{<<n + 1>>} = "
            "<<along_second>>$. This is the larger of the two, so the old $v_2$ is the new first direction.",
            hints=[
                r"Along a unit direction $w$, the new row adds $(z^* \cdot w)^2 / (n + 1)$.",
                r"Add $<<distance>>^2 / <<n + 1>>$ to $\frac{<<n - 1>>}{<<n>>}\lambda_2$.",
            ],
            mistakes=[
                Mistake(
                    "Mean not updated",
                    lambda n, variances, distance: ((n - 1) * variances[1] + distance**2) / n,
                    "you measure every row from the old mean. The new row pulls the mean towards itself.",
                ),
                Mistake(
                    "Length for squared length",
                    lambda n, variances, distance: (n - 1) / n * variances[1] + distance / (n + 1),
                    "you use the distance, <<distance>>, without squaring it. A variance adds up squares.",
                ),
                Mistake(
                    "Old divisor kept",
                    lambda n, variances, distance: variances[1] + distance**2 / (n + 1),
                    "you add the new row's part to λ₂ as it was. The old rows have a larger divisor now too.",
                ),
            ],
        ),
    ],
    givens={"n": 9, "variances": (27, 9), "distance": 20},
    draw=_draw_outlier,
)

_TILT = Problem(
    "pitfalls-tilt",
    "How far does a small covariance turn PC1?",
    r"""Two variables are uncorrelated in the population, where the first has the larger variance. So the true first
    direction is the first axis. A sample gives $S = <<S>>$. Find the angle $\theta$ from that axis to the sample's
    first direction; anticlockwise is positive.""",
    [
        Step(
            "tangent",
            "The tangent of twice the angle",
            lambda S: 2 * S[0, 1] / (S[0, 0] - S[1, 1]),
            symbol="tan 2θ",
            working=r"$$\tan 2\theta = \frac{2(<<S[0][1]>>)}{<<S[0][0]>> - <<S[1][1]>>} = <<tangent>>.$$",
            hints=[
                "The covariance is measured against the gap between the two variances.",
                r"$\tan 2\theta = 2 S_{12} / (S_{11} - S_{22})$.",
            ],
            mistakes=[
                Mistake(
                    "Covariance counted once",
                    lambda S: S[0, 1] / (S[0, 0] - S[1, 1]),
                    "you put the covariance on top once. It stands on both sides of the diagonal, so it counts twice.",
                ),
                Mistake(
                    "Total for gap",
                    lambda S: 2 * S[0, 1] / np.trace(S),
                    "you divide by the sum of the variances. It is their difference that holds a direction steady.",
                ),
            ],
        ),
        Step(
            "angle",
            "The angle, in degrees",
            lambda tangent: np.degrees(np.arctan(tangent)) / 2,
            other_ways=[lambda tangent: np.degrees(np.arctan(tangent) / 2)],
            unit="°",
            symbol="θ",
            working=r"$\theta = \frac12 \arctan(<<tangent>>) = <<angle>>°$.",
            hints=["Use a calculator that is set to degrees.", r"The arctangent gives $2\theta$."],
            mistakes=[
                Mistake(
                    "Angle not halved",
                    lambda tangent: np.degrees(np.arctan(tangent)),
                    "you stop at the arctangent, which is 2θ.",
                ),
                Mistake(
                    "Radians for degrees",
                    lambda tangent: np.arctan(tangent) / 2,
                    "you work in radians. Multiply by 180/π.",
                ),
            ],
        ),
    ],
    givens={"S": [[12, 0.8], [0.8, 11]]},
    draw=_draw_tilt,
)

_TEST_ROWS = Problem(
    "pitfalls-test-rows",
    "Score two test rows",
    r"""A PCA of last year's parts, centered but not standardized, has means $\bar x = <<mean>>$ mm and first direction
    $v_1 = <<v>>$. Two parts made today measure $<<X[0]>>$ and $<<X[1]>>$ mm. Find their scores in that model, and
    the mean of the two.""",
    [
        Step(
            "scores",
            "The scores of today's two parts",
            lambda X, mean, v: (X - mean) @ v,
            unit="mm",
            symbol="part",
            working=r"Subtract last year's means, which gives $<<X[0] - mean>>$ and $<<X[1] - mean>>$. The scores are "
            r"<% for x in X %>$$t^{(<<loop.index>>)} = <<products(x - mean, v)>> = <<(x - mean).dot(v)>>$$ "
            "<% endfor %>",
            hints=[
                "The means are part of the model, just as the direction is.",
                r"The first part is $<<X[0] - mean>>$ from the model's means. Dot that with $v_1$.",
            ],
            mistakes=[
                Mistake(
                    "Test data centered on itself",
                    lambda X, v: (X - X.mean(axis=0)) @ v,
                    "you center the two parts on their own means. Their scores then add up to zero whatever the "
                    "machine has done. Use the means of the fit, <<mean>>.",
                ),
                Mistake(
                    "Not centered",
                    lambda X, v: X @ v,
                    "you project the measurements as they are. Subtract the means of the fit, <<mean>>, first.",
                ),
            ],
        ),
        Step(
            "drift",
            "Their mean score, in mm",
            lambda scores: scores.mean(),
            unit="mm",
            symbol="mean",
            working=r"$(<<scores[0]>> + <<factor(scores[1])>>)/2 = <<drift>>$. Last year's mean score was 0. "
            "This alone does not show that the machine has drifted. For that you would need to know how much scores "
            r"vary from part to part, $\sqrt{\lambda_1}$, and you would want more than two parts.",
            hints=[
                "The fitted rows have mean score zero. Other rows need not.",
                "Add the two scores and halve the sum.",
            ],
        ),
    ],
    givens={"mean": (40, 70), "v": (0.6, 0.8), "X": [[45, 76], [43, 72]]},
    draw=_draw_test_rows,
)

_PREDICT = Problem(
    "pitfalls-predict-outlier",
    "Predict what one row can do",
    """Sixty-one points form a long, thin cloud. You add one more, and move it farther and farther from the cloud, at
    right angles to the long axis.""",
    [
        choice(
            "direction",
            "What does the first principal direction do?",
            Option(
                "It holds for a while, then swings round to point at the new row.",
                "The row's pull grows with its squared distance and has no limit, so in the end it outweighs the rest.",
            ),
            Option(
                "It hardly moves, because the new row is only one among 62.",
                "Rows do not have one vote each. How much does a row add to a sum of squares?",
                mistake="Rows thought to count equally",
            ),
            Option(
                "It stays parallel to the long axis, and only slides with the mean.",
                "The mean does slide. But the variance across the cloud is changing too.",
            ),
            Option(
                "It turns steadily, and comes to rest at 45° to the long axis.",
                "That would be a compromise between the cloud and the row. Do their pulls stay comparable?",
            ),
            hints=[
                "PC1 is whichever direction has the most variance.",
                "Compare the variance along the cloud with the variance across it as the row leaves.",
            ],
        )
    ],
)

_RING = Problem(
    "pitfalls-ring",
    "Points on a ring",
    """A sensor on a turning wheel records its horizontal and vertical position at 360 evenly spaced angles. One number,
    the angle, fixes each row exactly.""",
    [
        choice(
            "share",
            "What proportion of the variance does PC1 explain?",
            Option("Half of it", "Every line through the middle of a ring has the same variance, so λ₁ = λ₂."),
            Option(
                "All of it",
                "One number does fix each row, but a score is a linear combination of the columns. Is the angle one?",
                mistake="Components taken for underlying causes",
            ),
            Option(
                "None of it",
                "The columns are uncorrelated, but each still has variance, and so does any line through the ring.",
            ),
            Option(
                "That depends on the radius",
                "A larger wheel multiplies every variance alike, and a proportion is a ratio.",
            ),
            hints=["PCA can only lay a straight line through the ring.", "Is any such line better than another?"],
        )
    ],
)

_QUIET = Problem(
    "pitfalls-quiet-signal",
    "The last five per cent",
    """A laboratory wants to tell ill patients from healthy ones by 40 blood measurements. It fits a PCA and keeps five
    components, with 95% of the variance. The two groups overlap completely on all five.""",
    [
        choice(
            "conclusion",
            "What follows about telling the groups apart from the 40 measurements?",
            Option(
                "It may still be possible, even without error.",
                "PCA never saw the diagnosis. The groups may lie apart along a direction that varies little.",
            ),
            Option(
                "At most 5% of the patients can be told apart.",
                "The 5% is a proportion of the variance. It is not a proportion of the patients.",
                mistake="Variance taken for importance",
            ),
            Option(
                "It is hopeless, since what is left is only noise.",
                "A small variance shows that a direction is short. It does not show what causes it.",
                mistake="Variance taken for importance",
            ),
            Option(
                "It will work once each score is scaled to variance 1.",
                "Scaling stretches each score, and groups that overlap are stretched together.",
            ),
            hints=["Which columns did the fit use?", "Picture two long, thin clouds that lie side by side."],
        )
    ],
)

_SPHERE = Problem(
    "pitfalls-sphere-flaw",
    "Find the flawed line",
    r"""A student draws 50 points from a round cloud in three variables, which has the same variance in every direction.

    1. The sample's covariance matrix is close to a multiple of the identity matrix, but not exactly so.
    2. So the three variances differ a little, and the program reports them in order.
    3. The scores on all three components are the centered points, turned or mirrored.
    4. So PCA has made the sphere into an ellipsoid, whose long axis another sample would find again.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "A sample has chance covariances, even where the population has none."),
            Option("Line 2", "Unequal variances are sorted, however small the differences between them."),
            Option("Line 3", "The three directions are orthonormal, so the scores keep every distance."),
            Option(
                "Line 4",
                "Turning stretches nothing. A sphere has no preferred axis, so this sample's PC1 is an accident.",
            ),
            right=3,
            shuffle=False,
            hints=["Can turning a cloud change its shape?", "What would the bootstrap fan look like here?"],
        )
    ],
)

_LEAK = Problem(
    "pitfalls-leak",
    "Find the leak in a test",
    """A student wants to know how well five components will rebuild wines that arrive in the future.

    1. Drop the column that names each wine's cultivar.
    2. Standardize every column of the table.
    3. Set 38 of the rows aside at random, and fit five directions to the other 140.
    4. Rebuild the 38 with that model, and report their average reconstruction error.""",
    [
        choice(
            "line",
            "In which line do the 38 test rows first influence the model?",
            Option("Line 1", "Dropping a column of labels uses no measurement."),
            Option("Line 2", "The means and standard deviations are part of the model, and these come from all 178."),
            Option("Line 3", "This fit is given 140 rows only. It reads none of the other 38."),
            Option("Line 4", "This applies a finished model and changes nothing in it."),
            Option(
                "In none",
                "List everything that you would have to store in order to score a future wine.",
                mistake="Directions taken for the whole model",
            ),
            right=1,
            shuffle=False,
            hints=["A model is more than its directions.", "Which lines compute something from many rows at once?"],
        )
    ],
)

_GROUPS_FLAW = Problem(
    "pitfalls-groups-flaw",
    "Check an argument: two groups",
    r"""A centered table of two variables holds two groups of 50 rows each, whose means differ by the vector $\Delta$.
    On PC1, the squared scores add up to 100 between the groups and 800 within them. On PC2, they add up to 64 between
    and 16 within.

    1. In all, the squared scores add up to 900 on PC1 and 80 on PC2.
    2. So PC1 explains about 92% of the variance.
    3. Along a direction $w$, the part between the groups is $25\,(\Delta \cdot w)^2$. So their mean scores are 2 apart
       on PC1 and 1.6 apart on PC2.
    4. So keeping PC1 alone leaves the two means farther apart than keeping PC2 alone.
    5. So the groups overlap less on PC1 than on PC2.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "The two parts add with no cross term, because each group's deviations from its own mean add up to "
                "zero.",
            ),
            Option(
                "Line 2",
                "Two variables have only these two components, and the divisor n − 1 cancels: 900/980 is about 0.92.",
            ),
            Option(
                "Line 3",
                "That part is n/4 times the squared gap, with n = 100. So the gaps are √(100/25) = 2 and √(64/25) = "
                "1.6.",
            ),
            Option(
                "Line 4",
                "With one component kept, the distance between the means is the gap in their scores, and 2 exceeds "
                "1.6.",
            ),
            Option(
                "Line 5",
                "Overlap depends on the gap compared with the spread within a group. That spread is about 2.9 on "
                "PC1, more than the gap of 2. On PC2 it is about 0.4, a quarter of the gap.",
            ),
            Option(
                "Nowhere: every line follows",
                "Four numbers were given. Sketch the two groups on each component, using all four.",
            ),
            right=4,
            shuffle=False,
            hints=[
                "Recompute each number, with $n = 100$.",
                "Sketch the scores of the two groups along each component.",
            ],
        )
    ],
)

_ONE_ROW_FLAW = Problem(
    "pitfalls-one-row-flaw",
    "Check an argument: leaving out a row",
    r"""You fit a centered PCA to 60 rows and keep $k = 1$. One row's residual is exactly zero. You consider fitting
    again without that row.

    1. The row lies on the fitted line, which runs through the mean along $v_1$.
    2. It adds nothing to that line's squared residuals, so a fit to the other 59 rows finds the same line.
    3. So the row's residual from the new fit is zero too.
    4. Each of the other 59 rows has the same residual in both fits.
    5. So the squared residuals of the fitted rows have the same sum in both fits.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "A zero residual means that the row equals its reconstruction, and every reconstruction lies on "
                "that line.",
            ),
            Option(
                "Line 2",
                "It adds nothing to this line's error, but may add a great deal to every other line's, and so be "
                "the very reason that this one won. That is masking. In lesson 12, (−12, 9) has residual 0, and "
                "PC1 turns by 90° without it.",
            ),
            Option(
                "Line 3", "If the line is the same, a row that lay on it still does, whether or not it was in the fit."
            ),
            Option(
                "Line 4",
                "A residual runs from a row to the nearest point of the line. It does not matter where on the line "
                "the mean lies.",
            ),
            Option(
                "Line 5", "Given the lines above, 59 of the terms are the same, and the one that is left out was zero."
            ),
            Option(
                "Nowhere: every line follows",
                "Try the argument on the six rows of lesson 12, section 1, leaving out (−12, 9).",
            ),
            right=1,
            shuffle=False,
            hints=[
                "PC1 is the line that beats every other line. What does the row add to the error of each?",
                "Try each line on the six rows that are worked by hand in lesson 12, section 1.",
            ],
        )
    ],
)

PROBLEMS = [_PREDICT, _OUTLIER, _RING, _QUIET, _TILT, _TEST_ROWS, _SPHERE, _LEAK, _GROUPS_FLAW, _ONE_ROW_FLAW]
