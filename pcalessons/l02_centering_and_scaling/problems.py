"""Standard deviations, z-scores, covariance and correlation, and what units do to them."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from pcalessons.shared.draws import Array, has_distinct_sizes
from pcalessons.shared.mistakes import IN_ANY_Z_SCORE
from pcalessons.shared.steps import Z_SCORES
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice

from . import functions


@cache
def _friendly_deviations() -> list[tuple[int, ...]]:
    """Sets of five whole numbers with mean 0 and a standard deviation of 2, 3, 4 or 5."""
    fives = ((*four, -sum(four)) for four in combinations_with_replacement(range(-7, 8), 4))
    return [five for five in fives if five[3] <= five[4] <= 7 and sum(d * d for d in five) in (16, 36, 64, 100)]


def _column(dice: Dice) -> Array:
    mean = dice.integer(8, 30)
    return np.array([mean + d for d in dice.shuffled(dice.pick(_friendly_deviations()))], dtype=float)


def _draw_observation(dice: Dice) -> dict[str, Any] | None:
    mean, s = 10 * dice.integers(4, 12, 3), np.array(dice.shuffled((2.0, 4.0, 5.0, 8.0, 10.0))[:3])
    z = dice.integers(-5, 5, 3) / 2
    return {"x": mean + s * z, "mean": mean, "s": s} if has_distinct_sizes(z) else None


def _draw_table(dice: Dice) -> dict[str, Any] | None:
    X = np.column_stack([_column(dice), _column(dice)])
    S = np.cov(X.T).round(9)
    s = np.sqrt(np.diag(S))
    return {"X": X, "s": s} if s[0] != s[1] and 0.2 < abs(S[0, 1]) / s.prod() < 0.99 else None


def _draw_centered(dice: Dice) -> dict[str, Any] | None:
    two = dice.integers(-5, 5, 4).reshape(2, 2)
    Z = np.vstack([two, -two.sum(axis=0)])
    return {"Z": Z} if Z.all() and has_distinct_sizes((Z.T @ Z)[np.triu_indices(2)]) else None


def _draw_units(dice: Dice) -> dict[str, Any] | None:
    s, covariance = dice.integers(2, 9, 2), dice.integer(-40, 40)
    S = np.diag(s**2) + covariance * (1 - np.eye(2))
    return {"S": S} if s[0] != s[1] and 0.2 < abs(covariance) / s.prod() < 0.95 else None


_BY_N = "you divide by n = {}. This course divides by n − 1 throughout."
_NO_DIVISION = "you add up and stop. Divide by n − 1."

_DEVIATION = Problem(
    "scaling-standard-deviation",
    "A standard deviation",
    "Five seedlings have the heights $<<heights>>$, in cm. Find their variance and their standard deviation.",
    [
        Step(
            "deviations",
            "",
            lambda heights: heights - heights.mean(),
            working="The mean is $<<heights.sum()>> / 5 = <<heights.mean()>>$, so the deviations are $<<deviations>>$.",
            mistakes=[
                Mistake(
                    "Not centered",
                    lambda heights: heights,
                    "you square the heights themselves. Subtract their mean from each one first.",
                )
            ],
        ),
        Step(
            "variance",
            "The variance, in cm²",
            lambda deviations: deviations @ deviations / 4,
            unit="cm²",
            symbol="s²",
            working=r"Square them, add, and divide by $n - 1$: "
            r"$$s^2 = \frac{<<products(deviations, deviations)>>}{4} = <<variance>>.$$",
            hints=[
                "Subtract the mean from each height. The five deviations should add up to zero.",
                "The deviations are $<<deviations>>$. Add their squares and divide by $n - 1$.",
            ],
            mistakes=[
                Mistake("Divided by n", lambda deviations: deviations @ deviations / 5, _BY_N.format(5)),
                Mistake("Sum of squares for variance", lambda deviations: deviations @ deviations, _NO_DIVISION),
                Mistake(
                    "Standard deviation for variance",
                    lambda deviations: np.sqrt(deviations @ deviations / 4),
                    "you take the square root already. The variance is the number under the root.",
                ),
            ],
        ),
        Step(
            "s",
            "The standard deviation, in cm",
            lambda variance: np.sqrt(variance),
            unit="cm",
            working=r"$s = \sqrt{<<variance>>} = <<s>>$.",
            hints=["The variance is in cm², and you need cm.", "Take the square root of the variance."],
            mistakes=[
                Mistake(
                    "Variance for standard deviation",
                    lambda variance: variance,
                    "you leave out the square root, which turns cm² back into cm.",
                )
            ],
        ),
    ],
    givens={"heights": (13, 7, 15, 12, 13)},
    draw=lambda dice: {"heights": _column(dice)},
)

# The later lessons' step. Some of its explanations speak of directions, so only these are borrowed.
_ONE_OBSERVATION = Problem(
    "scaling-z-scores",
    "Standardize one observation",
    r"""Three variables have the means $\bar x = <<mean>>$ and the standard deviations $s = <<s>>$. Standardize the
    observation $x = <<x>>$.""",
    [
        replace(
            Z_SCORES,
            label="The three z-scores",
            mistakes=[
                *IN_ANY_Z_SCORE,
                Mistake(
                    "Not centered",
                    lambda x, s: x / s,
                    "you divide x itself by s. A z-score is measured from the mean, so subtract <<mean>> first.",
                ),
                Mistake(
                    "Centered but not standardized",
                    lambda x, mean: x - mean,
                    "you subtract the means and stop. Divide each deviation by its own entry of s = <<s>>.",
                ),
                Mistake(
                    "One shared s",
                    lambda x, mean, s: (x - mean) / s[0],
                    "you divide every deviation by <<s[0]>>. Each variable has its own standard deviation.",
                ),
            ],
        )
    ],
    givens={"x": (46, 70, 104), "mean": (40, 80, 100), "s": (4, 5, 8)},
    draw=_draw_observation,
)

_COVARIANCE = Problem(
    "scaling-covariance",
    "A covariance and a correlation",
    """Here are five observations of two variables, whose standard deviations are $s_1 = <<s[0]>>$ and
    $s_2 = <<s[1]>>$. Find their sample covariance and their correlation. $$X = <<X>>$$""",
    [
        Step(
            "Z",
            "",
            lambda X: X - X.mean(axis=0),
            working="The column means are $<<X.mean(axis=0)>>$, so the centered columns are $<<Z.T[0]>>$ and "
            "$<<Z.T[1]>>$.",
            mistakes=[
                Mistake(
                    "Not centered",
                    lambda X: X,
                    "you multiply the values as they stand. Subtract each column's mean first.",
                )
            ],
        ),
        Step(
            "covariance",
            "The covariance",
            lambda Z: Z[:, 0] @ Z[:, 1] / 4,
            symbol="S₁₂",
            working=r"Multiply within each row, add, and divide by $n - 1$: "
            r"$$S_{12} = \frac{<<products(Z.T[0], Z.T[1])>>}{4} = <<covariance>>.$$",
            hints=[
                "Center each column. Then multiply the two deviations in each row, keeping their signs.",
                "Work out $<<products(Z.T[0], Z.T[1])>>$ and divide by $n - 1$.",
            ],
            mistakes=[
                Mistake("Divided by n", lambda Z: Z[:, 0] @ Z[:, 1] / 5, _BY_N.format(5)),
                Mistake("Sum of products for covariance", lambda Z: Z[:, 0] @ Z[:, 1], _NO_DIVISION),
                Mistake(
                    "Minus sign dropped",
                    lambda Z: abs(Z[:, 0]) @ abs(Z[:, 1]) / 4 if Z.prod(axis=1).min() < 0 else None,
                    "you count every product as positive. A row above one mean and below the other counts against.",
                ),
            ],
        ),
        Step(
            "correlation",
            "The correlation",
            lambda s, covariance: covariance / s.prod(),
            other_ways=[
                lambda s, covariance: covariance / s[0] / s[1],
                lambda Z, s: (Z[:, 0] / s[0]) @ (Z[:, 1] / s[1]) / 4,
            ],
            working=r"$$\frac{S_{12}}{s_1 s_2} = \frac{<<covariance>>}{(<<s[0]>>)(<<s[1]>>)} = <<correlation>>.$$",
            hints=[
                "The correlation is the covariance with both units divided out.",
                r"Divide the covariance by $<<s[0]>> \times <<s[1]>>$.",
            ],
            mistakes=[
                Mistake(
                    "Covariance for correlation",
                    lambda covariance: covariance,
                    "you stop at the covariance, which still carries both units. Divide by s₁ and by s₂.",
                ),
                Mistake(
                    "Variance for standard deviation",
                    lambda s, covariance: covariance / s.prod() ** 2,
                    "you divide by the variances, <<s[0]**2>> and <<s[1]**2>>. Divide by the standard deviations.",
                ),
            ],
        ),
    ],
    givens={"X": [[7, 21], [9, 15], [11, 21], [11, 20], [12, 23]], "s": (2, 3)},
    draw=_draw_table,
)

_MATRIX = Problem(
    "scaling-covariance-matrix",
    "A covariance matrix",
    "The rows of $Z = <<Z>>$ are three centered observations. Find the sample covariance matrix $S$.",
    [
        Step(
            "S",
            "The covariance matrix",
            lambda Z: Z.T @ Z / 2,
            working=r"""Each entry of $Z^\top Z$ is one column of $Z$ dotted with another, or with itself:
            $$Z^\top Z = <<Z.T>> <<Z>> = <<Z.T.dot(Z)>>.$$ Divide by $n - 1 = 2$: $$S = <<S>>.$$""",
            hints=[
                r"$S = Z^\top Z / (n - 1)$. Its entries come from dot products of the *columns* of $Z$.",
                r"$S_{12} = \big(<<products(Z.T[0], Z.T[1])>>\big) / 2$. For $S_{11}$, use the first column twice.",
            ],
            mistakes=[
                Mistake("Divided by n", lambda Z: Z.T @ Z / 3, _BY_N.format(3)),
                Mistake("Sum of products for covariance", lambda Z: Z.T @ Z, _NO_DIVISION),
                Mistake(
                    "Covariance left out",
                    lambda Z: np.diag(np.diag(Z.T @ Z / 2)),
                    "you fill in only the variances. Centering does not make the covariance zero.",
                ),
            ],
        )
    ],
    givens={"Z": [[3, -1], [-1, 4], [-2, -3]]},
    draw=_draw_centered,
)

_NEW_UNITS = Problem(
    "scaling-new-units",
    "From centimetres to millimetres",
    """A length in cm and a mass in g have the covariance matrix $S = <<S>>$, with the length first. The lengths are
    then rewritten in mm, so that each is multiplied by 10. Find these three for the rewritten table.""",
    [
        Step(
            "variance",
            "The variance of the length, in mm²",
            lambda S: 100 * S[0, 0],
            unit="mm²",
            working=r"Each deviation grows tenfold and is then squared: $10^2 \times <<S[0][0]>> = <<variance>>$.",
            hints=["What happens to each deviation?", "A variance is made of *squared* deviations."],
            mistakes=[
                Mistake(
                    "Variance scaled like a length",
                    lambda S: 10 * S[0, 0],
                    "you multiply <<S[0][0]>> by 10. That is the rule for s, and a variance is s².",
                )
            ],
        ),
        Step(
            "covariance",
            "The covariance, in mm × g",
            lambda S: 10 * S[0, 1],
            unit="mm × g",
            working=r"Only one factor in each product has changed: $10 \times <<factor(S[0][1])>> = <<covariance>>$.",
            hints=[
                "A covariance is made of products: a deviation in length times a deviation in mass.",
                "How many of those two factors have changed?",
            ],
            mistakes=[
                Mistake(
                    "Covariance scaled like a variance",
                    lambda S: 100 * S[0, 1],
                    "you multiply <<S[0][1]>> by 100. Only the lengths changed; the masses did not.",
                ),
                Mistake(
                    "Covariance thought free of units",
                    lambda S: S[0, 1],
                    "you leave the covariance as it was. It was in cm × g, and is now in mm × g.",
                ),
            ],
        ),
        Step(
            "correlation",
            "The correlation",
            lambda S, variance, covariance: covariance / np.sqrt(variance * S[1, 1]),
            working=r"""$$\frac{<<covariance>>}{\sqrt{<<variance>>}\,\sqrt{<<S[1][1]>>}} = <<correlation>>.$$
            The factor 10 cancels, so this is also the correlation in the old units.""",
            hints=[
                "Divide the covariance by both standard deviations, all in the same units.",
                "The standard deviations are the square roots of your new variance and of $<<S[1][1]>>$.",
            ],
            mistakes=[
                Mistake(
                    "Units mixed",
                    lambda S, covariance: covariance / np.sqrt(S[0, 0] * S[1, 1]),
                    "you divide the new covariance by the old standard deviations. The length's is now in mm too.",
                ),
                Mistake(
                    "Variance for standard deviation",
                    lambda S, variance, covariance: covariance / (variance * S[1, 1]),
                    "you divide by the two variances. Take their square roots first.",
                ),
            ],
        ),
    ],
    givens={"S": [[4, 6], [6, 25]]},
    draw=_draw_units,
)

_PREDICT = Problem(
    "scaling-predict",
    "Predict before you change the unit",
    """Flipper length in mm runs across a plot, and body mass runs up it. One unit is drawn equally long on both axes.
    You rewrite the masses from kilograms to grams.""",
    [
        choice(
            "axis",
            "What happens to the long axis of the cloud?",
            Option(
                "It swings towards the mass axis.",
                "Every mass is now a number 1000 times as large, so the cloud is stretched upwards.",
            ),
            Option(
                "It swings towards the flipper axis.",
                "A gram is a smaller unit. Does that make the numbers in the column smaller or larger?",
            ),
            Option(
                "It stays put, since the birds are the same.",
                "The birds are the same, but distances in the plot are worked out from the numbers in the table.",
                mistake="Units thought not to matter",
            ),
            Option(
                "It slides upwards and keeps its angle.",
                "Adding a number to each mass would slide the cloud. A change of unit multiplies.",
                mistake="Units thought not to matter",
            ),
            hints=[
                "Two birds differ by 20 mm in flipper length and by 1 kg in mass. Sketch the step between them.",
                "Now sketch a step of 20 across and 1000 up.",
            ],
        )
    ],
)

_WHETHER = Problem(
    "scaling-or-not",
    "To scale or not to scale?",
    """Forty identical sensors on a bridge record its movement, all in mm. Those at mid-span move by many millimetres.
    Those on the piers hardly move, and record mostly electrical noise. You want the main patterns of movement.""",
    [
        choice(
            "preparation",
            "How should you prepare the table?",
            Option(
                "Center it only: the differences in spread are real.",
                "The unit is shared, and large movements are what you came for. Scaling would give the noise from "
                "the piers as much variance as the movement at mid-span.",
            ),
            Option(
                "Center and scale it: PCA always needs both steps.",
                "Think what dividing by a tiny standard deviation does to a sensor that records only noise.",
                mistake="Scaling thought to be compulsory",
            ),
            Option(
                "Scale it only: the spreads differ, and means do not matter.",
                "A line through the origin is pulled towards the mean, wherever each sensor's zero happens to be set.",
                mistake="Centering thought to be optional",
            ),
            Option(
                "Leave it alone: the columns already share a unit.",
                "A shared unit says nothing about where each sensor's zero was set, and every line passes there.",
                mistake="Centering thought to be optional",
            ),
            hints=[
                "Decide about the two steps separately. What goes wrong without each?",
                "Is a sensor's large variance an accident of its unit, or a fact about the bridge?",
            ],
        )
    ],
)

_FLAW = Problem(
    "scaling-flaw",
    "Find the flawed line",
    r"""A student standardizes a table of 100 rows and 3 columns, and calls the result $Z$.

    1. Each column of $Z$ has mean 0 and variance 1.
    2. So $S = Z^\top Z / 99$ is a $3 \times 3$ matrix with ones on its diagonal.
    3. The units have been divided out, so the other entries of $S$ are 0.
    4. So the three variables are uncorrelated.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "Subtracting the mean makes the mean 0, and dividing by s makes the variance 1."),
            Option(
                "Line 2",
                "The shapes are (3×100)(100×3), and the diagonal holds the variances.",
                mistake="Covariance along the wrong axis",
            ),
            Option(
                "Line 3",
                "Those entries are the correlations, and shifting or stretching a column does not change them.",
            ),
            Option(
                "Line 4", "The claim may well be false, but it does follow from a matrix with zeros off its diagonal."
            ),
            right=2,
            shuffle=False,
            hints=[
                "Try the argument on a table whose three columns are copies of each other.",
                "What is the covariance of two standardized variables called?",
            ],
        )
    ],
)

_ESTIMATES_ARGUMENT = Problem(
    "scaling-estimates-flaw",
    "Check an argument: estimates of spread",
    r"""A column holds $n$ values, drawn independently from a population with mean $\mu$ and variance $\sigma^2$. Its
    sample variance is $s^2$. A student asks what happens on average, over all possible samples.

    1. In every sample, the squared distances from the sample's mean add up to no more than those from $\mu$.
    2. On average the second sum is $n\sigma^2$, and the first is smaller by $n$ times the variance of the sample's
       mean, so it is $(n - 1)\,\sigma^2$.
    3. So $\mathbb{E}[s^2] = \sigma^2$, even if $n$ is only 2 and the population is not normal.
    4. The standard deviations $s$ and $\sigma$ are the square roots of $s^2$ and $\sigma^2$.
    5. So $\mathbb{E}[s] = \sigma$: the sample's standard deviation is unbiased too.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "No number is closer to a column, in squares, than its own mean. That includes μ."),
            Option("Line 2", "The mean of n independent values has variance σ²/n, so exactly one σ² goes missing."),
            Option(
                "Line 3",
                "This divides line 2 by the fixed number n − 1. Nothing so far needed a large sample or a normal "
                "population, and the lesson's die has neither.",
            ),
            Option("Line 4", "That is the definition of a standard deviation, for a sample and for a population."),
            Option(
                "Line 5",
                "The average of square roots is not the square root of the average: 1 and 49 average 25, but their "
                "roots average 4. So s is too small on average. For two rolls of a die it averages 1.37, and σ is "
                "1.71.",
            ),
            Option(
                "Nowhere: every line follows",
                "An average can be taken through a sum, or through a fixed factor. Is that all that is done here?",
            ),
            right=4,
            shuffle=False,
            hints=[
                "At each line, ask what is being done to an average, and whether averages allow it.",
                r"Suppose that $s^2$ is 1 in half of the samples and 49 in the rest. Find $\mathbb{E}[s^2]$ and "
                r"$\mathbb{E}[s]$.",
            ],
        )
    ],
)

PROBLEMS = [
    _DEVIATION,
    _PREDICT,
    _ONE_OBSERVATION,
    _WHETHER,
    _COVARIANCE,
    _MATRIX,
    _NEW_UNITS,
    _FLAW,
    _ESTIMATES_ARGUMENT,
    functions.STANDARDIZE,
    functions.COVARIANCE,
]
