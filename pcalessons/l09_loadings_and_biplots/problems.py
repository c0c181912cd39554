"""Loadings, and what can and cannot be read from a biplot."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import has_distinct_sizes
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice


def _draw_entries(dice: Dice) -> dict[str, Any] | None:
    entries, roots = dice.integers(-6, 6, 2) / 10, np.array([dice.integer(16, 24), dice.integer(11, 15)]) / 10
    loadings = entries * roots
    # The later components, each smaller than the second, must be able to make up the variable's variance of 1.
    possible = 0.05 < 1 - loadings @ loadings < 0.9 * (1 - entries @ entries)
    clear = (
        has_distinct_sizes(entries * 10)
        and has_distinct_sizes(loadings)
        and abs(loadings.sum() - loadings @ loadings) > 0.03
    )
    return {"entries": entries, "variances": (roots**2).round(2)} if possible and clear else None


def _draw_cell(dice: Dice) -> dict[str, Any] | None:
    roots, point = np.array([dice.pick((2, 2.5, 3)), dice.pick((1.2, 1.5))]), dice.integers(-4, 4, 2) / 2
    arrow, mean, s = dice.integers(-8, 8, 2) / 10, 10 * dice.integer(3, 12), dice.pick((2, 4, 5, 10))
    cell = point @ arrow
    slips = np.array([roots * point @ arrow, point / roots @ arrow, 0, 1, -1, cell / np.hypot(*arrow + 1e-9)])
    clear = (
        has_distinct_sizes(point)
        and has_distinct_sizes(arrow)
        and 0.3 < arrow @ arrow < 0.9
        and abs(slips - cell).min() > 0.05
    )
    givens = {"scores": (roots * point).round(2), "variances": (roots**2).round(2), "arrow": arrow}
    return {**givens, "mean": mean, "s": s} if clear else None


def _draw_centered(dice: Dice) -> dict[str, Any] | None:
    entry, root, s = dice.integer(-16, 16) / 20, dice.integer(3, 30), dice.pick((2, 4, 5, 8, 10, 20))
    loading = abs(entry * root)
    # The rest of the variable's variance must fit into components that are smaller than the first.
    possible = loading < 0.95 * s and s < 0.95 * root
    clear = abs(entry) > 0.1 and loading > 0.2 * s and abs(loading - 1) > 0.05
    return {"entry": entry, "variance": root**2, "column": s**2} if possible and clear else None


_FROM_DIRECTIONS = Problem(
    "loadings-from-directions",
    "From directions to loadings",
    r"""Twelve measurements of soil are standardized. The first two components have variances
    $\lambda_1 = <<variances[0]>>$ and $\lambda_2 = <<variances[1]>>$. The entry for acidity is $<<entries[0]>>$ in
    $v_1$ and $<<entries[1]>>$ in $v_2$.""",
    [
        Step(
            "loadings",
            "The correlations of acidity with the scores on PC1 and on PC2",
            lambda entries, variances: entries * np.sqrt(variances),
            symbol="a",
            working=r"On standardized data a correlation is a loading, $V_{rj}\sqrt{\lambda_j}$: "
            r"$$\big(<<entries[0]>>\sqrt{<<variances[0]>>},\ <<entries[1]>>\sqrt{<<variances[1]>>}\big)"
            " = <<loadings>>.$$",
            hints=[
                "On standardized data these correlations are the loadings.",
                r"Multiply each entry by the square root of its own $\lambda$.",
            ],
            mistakes=[
                Mistake(
                    "Directions taken for loadings",
                    lambda entries: entries,
                    "you report the entries of the directions. They are weights, and ignore the variances.",
                ),
                Mistake(
                    "Variance for standard deviation",
                    lambda entries, variances: entries * variances,
                    "you multiply by λ. That gives the covariances with the scores; a loading uses √λ.",
                ),
                Mistake(
                    "Loading divided by its spread",
                    lambda entries, variances: entries / np.sqrt(variances),
                    "you divide by √λ. Scores are divided by it when they are whitened, but directions are multiplied.",
                ),
            ],
        ),
        Step(
            "share",
            "Acidity's communality: the fraction of its variance that the two components rebuild",
            lambda loadings: loadings @ loadings,
            symbol="communality",
            working=r"Add the squared loadings: $<<factor(loadings[0])>>^2 + <<factor(loadings[1])>>^2 = <<share>>$.",
            hints=[
                "Acidity is standardized, so its variance is 1.",
                "Each component rebuilds a part of it equal to the squared loading.",
            ],
            mistakes=[
                Mistake(
                    "Loadings added without squaring",
                    lambda loadings: loadings.sum(),
                    "you add the loadings as they are. It is their squares that are parts of a variance.",
                ),
                Mistake(
                    "Length for squared length",
                    lambda loadings: np.sqrt(loadings @ loadings),
                    "you take a square root at the end. The communality is the sum of the squares itself.",
                ),
                Mistake(
                    "Per cent for fraction",
                    lambda loadings: 100 * loadings @ loadings,
                    "you give a percentage. The question asks for a fraction, between 0 and 1.",
                ),
            ],
        ),
    ],
    givens={"entries": (0.3, -0.4), "variances": (4, 1.44)},
    draw=_draw_entries,
)

_BIPLOT_CELL = Problem(
    "loadings-biplot-cell",
    "Read a cell from a biplot",
    r"""A PCA of standardized blood tests has $\lambda_1 = <<variances[0]>>$ and $\lambda_2 = <<variances[1]>>$. One
    patient has scores $t = <<scores>>$. The arrow of one substance has loadings $a = <<arrow>>$. Its concentration
    has mean <<mean>> mg/dL and standard deviation <<s>> mg/dL. The biplot shows whitened scores and loadings.""",
    [
        Step(
            "point",
            "The patient's point in the biplot",
            lambda scores, variances: scores / np.sqrt(variances),
            symbol="t̃",
            working=r"Whiten each score: $\tilde t = \big(<<scores[0]>>/\sqrt{<<variances[0]>>},\ "
            r"<<scores[1]>>/\sqrt{<<variances[1]>>}\big) = <<point>>$.",
            hints=["A whitened score has variance 1.", r"Divide each score by the square root of its own $\lambda$."],
            mistakes=[
                Mistake(
                    "Biplot scalings mixed",
                    lambda scores: scores,
                    "you pair the plain scores with the loadings. The loadings already hold √λ, so it counts twice.",
                ),
                Mistake(
                    "Variance for standard deviation",
                    lambda scores, variances: scores / variances,
                    "you divide the scores by λ. Their standard deviation is √λ.",
                ),
            ],
        ),
        Step(
            "cell",
            "The patient's concentration as two components rebuild it, standardized",
            lambda point, arrow: point @ arrow,
            symbol="ẑ",
            working=r"Dot the point with the arrow: $\hat z = <<products(point, arrow)>> = <<cell>>$.",
            hints=[
                "A cell is the dot product of its row's point and its column's arrow.",
                r"Work out $\tilde t \cdot a$.",
            ],
            mistakes=[
                Mistake(
                    "Arrow's length ignored",
                    lambda point, arrow: point @ arrow / np.linalg.norm(arrow),
                    "you find how far the point reaches along the arrow, and stop. Multiply by the arrow's length.",
                )
            ],
        ),
        Step(
            "original",
            "The same concentration in mg/dL",
            lambda cell, mean, s: mean + s * cell,
            unit="mg/dL",
            symbol="x̂",
            working=r"Rescale, then add the mean: $\hat x = <<mean>> + (<<s>>)(<<cell>>) = <<original>>$.",
            hints=[r"$\hat z$ counts standard deviations from the mean.", r"Work out $<<mean>> + <<s>>\,\hat z$."],
            mistakes=[
                Mistake(
                    "Means added without rescaling",
                    lambda cell, mean: mean + cell,
                    "you add <<mean>> straight to ẑ, which counts standard deviations. Multiply it by <<s>> first.",
                ),
                Mistake(
                    "Means not restored",
                    lambda cell, s: s * cell,
                    "you stop after rescaling. That is the distance from the mean, so add <<mean>>.",
                ),
            ],
        ),
    ],
    givens={"scores": (3, -3), "variances": (4, 2.25), "arrow": (0.8, 0.3), "mean": 90, "s": 10},
    draw=_draw_cell,
)

_CENTERED = Problem(
    "loadings-not-standardized",
    "A loading that is not a correlation",
    r"""Several lengths, all in mm, are centered but not standardized. The first component has
    $\lambda_1 = <<variance>>$ mm². One of the variables has variance <<column>> mm², and its entry in $v_1$ is
    $<<entry>>$.""",
    [
        Step(
            "loading",
            "Its loading on PC1, in mm",
            lambda entry, variance: entry * np.sqrt(variance),
            unit="mm",
            symbol="a",
            working=r"$a = <<entry>>\sqrt{<<variance>>} = <<loading>>$ mm.",
            hints=["A loading is defined in the same way, standardized or not.", r"Multiply by $\sqrt{\lambda_1}$."],
            mistakes=[
                Mistake(
                    "Variance for standard deviation",
                    lambda entry, variance: entry * variance,
                    "you multiply by λ₁. That is the covariance with the scores, in mm².",
                )
            ],
        ),
        Step(
            "correlation",
            "Its correlation with the scores on PC1",
            lambda loading, column: loading / np.sqrt(column),
            working=r"Divide by the variable's standard deviation: $<<loading>>/\sqrt{<<column>>} = <<correlation>>$.",
            hints=[
                "A correlation has no unit, so the mm must cancel.",
                "Divide the loading by the standard deviation of the variable.",
            ],
            mistakes=[
                Mistake(
                    "Loading taken for a correlation",
                    lambda loading: loading,
                    "you report the loading again. The two agree only when the variable's standard deviation is 1.",
                ),
                Mistake(
                    "Variance for standard deviation",
                    lambda loading, column: loading / column,
                    "you divide by the variance, <<column>>. A correlation divides by standard deviations.",
                ),
            ],
        ),
    ],
    givens={"entry": 0.4, "variance": 81, "column": 25},
    draw=_draw_centered,
)

_READ_A_YEAR = Problem(
    "loadings-read-a-year",
    "Read a year from its scores",
    r"""For the monthly sea temperatures, every entry of $v_1$ is positive. The entries of $v_2$ are negative from
    January to June and positive from July to December. One year has a score near zero on PC1 and a large negative
    score on PC2.""",
    [
        choice(
            "year",
            "Compared with the usual temperature of each month, what was that year like?",
            Option(
                "Warm early in the year and cool late",
                "A negative score times the negative early entries is positive; times the late ones it is negative.",
            ),
            Option(
                "Cool early in the year and warm late",
                "That is the shape of v₂ itself. The contribution is v₂ multiplied by the score.",
                mistake="Sign of the score ignored",
            ),
            Option(
                "Cool from its beginning to its end",
                "A negative score does not mean low values. It multiplies entries of both signs.",
                mistake="Score read as a value",
            ),
            Option(
                "Close to the usual in every month",
                "The level is ordinary, but a large score on any component moves the months that it weights.",
            ),
            hints=[
                r"The year is roughly $t_2 v_2$ from the means.",
                "Find the sign of that in January and in December.",
            ],
        )
    ],
)

_FLIP = Problem(
    "loadings-predict-flip",
    "Predict a flipped sign",
    r"Another program fits the same wines, and reports $-v_1$ where ours reports $v_1$. All else agrees.",
    [
        choice(
            "biplot",
            "How do its biplot and its rebuilt wines differ from ours?",
            Option(
                "Points and arrows are mirrored; the rebuilt wines are the same.",
                "The first score and the first loading both change sign, and only their product is used.",
            ),
            Option(
                "Points and arrows are mirrored; the rebuilt wines change too.",
                "Write down what PC1 adds to one cell, and count the factors that change sign.",
                mistake="Sign of a component thought to matter",
            ),
            Option(
                "Only the arrows are mirrored; the rebuilt wines change with them.",
                "The points are not given in advance. They are computed from the directions.",
                mistake="Sign of a component thought to matter",
            ),
            Option(
                "Nothing is mirrored at all, and the rebuilt wines are the same.",
                "A loading is a direction's entry times a positive number, so it cannot keep its sign.",
            ),
            hints=[r"What happens to the score $z \cdot v_1$?", r"What happens to the contribution $t_1 v_1$?"],
        )
    ],
)

_SHORT_ARROWS = Problem(
    "loadings-short-arrows",
    "Two short arrows",
    """In a biplot of many standardized variables, with loadings as arrows, two arrows point in exactly the same
    direction. Each has length 0.3.""",
    [
        choice(
            "correlation",
            "What can you say about the correlation between the two variables?",
            Option(
                "Very little: it could be strong and of either sign.",
                "The plane holds 9% of each variance and gives 0.09 of the correlation. The omitted components can "
                "add anything from −0.91 to 0.91.",
            ),
            Option(
                "It is close to 1, because the angle between them is zero.",
                "The cosine is the correlation of the two rebuilt columns. How much of each real column is rebuilt?",
                mistake="Angle trusted for short arrows",
            ),
            Option(
                "It is close to 0.09, because that is their dot product.",
                "The dot product is the part of the correlation that PC1 and PC2 supply. The sum has more terms.",
                mistake="Omitted components forgotten",
            ),
            Option(
                "It is close to 0, because both variables hardly vary.",
                "Every standardized variable has variance 1, however short its arrow is.",
            ),
            hints=[
                "The squared length of an arrow is the variable's communality: how much of it the plane shows.",
                "A correlation is a sum of products of loadings over all the components.",
            ],
        )
    ],
)

_FLAW = Problem(
    "loadings-flaw",
    "Find the flawed line",
    r"""A student centers the penguins' measurements, without standardizing, and works out the correlation between body
    mass (variable $r$) and the scores on PC1.

    1. Their covariance is entry $r$ of $Z^\top (Z v_1) / (n - 1) = S v_1$.
    2. That entry is $\lambda_1 V_{r1}$.
    3. The scores have standard deviation $\sqrt{\lambda_1}$.
    4. So the correlation is $\lambda_1 V_{r1} / \sqrt{\lambda_1} = V_{r1}\sqrt{\lambda_1}$.

    The result is about 802, which no correlation can be.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "The column and the scores both have mean zero, so this is their covariance."),
            Option("Line 2", "v₁ is an eigenvector of S, whether or not the data were standardized."),
            Option("Line 3", "λ₁ is the variance of the scores, and this is its square root."),
            Option(
                "Line 4",
                "A correlation divides by both standard deviations. That of body mass is about 802 g, not 1.",
            ),
            right=3,
            shuffle=False,
            hints=[
                "Follow the units: the mass and the scores are in grams.",
                "Write out the definition of a correlation.",
            ],
        )
    ],
)

_TWO_POINTS_FLAW = Problem(
    "loadings-two-points-flaw",
    "Check an argument: two points in a biplot",
    r"""A PCA of standardized data has $\lambda_1 = 4$ and $\lambda_2 = 1.44$. Its biplot shows whitened scores and
    loadings. One row is drawn at $(1, 0)$ and another at $(0, 1.5)$. Both rows have $\|z\|^2 = 5$.

    1. A row with every variable at its mean would be drawn at the origin.
    2. The two points lie at distances 1 and 1.5 from the origin.
    3. The directions are orthonormal, so the two reconstructions $\hat z$ have lengths 1 and 1.5.
    4. By Pythagoras, the squared residuals are 4 and 2.75.
    5. So two components rebuild the second row better than the first.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "Such a row has z = 0, so its scores are 0, whitened or not."),
            Option("Line 2", "These are the lengths of (1, 0) and (0, 1.5). The line speaks only of the picture."),
            Option(
                "Line 3",
                "A reconstruction is as long as its plain scores, and the points are whitened. Multiply by √λ to get "
                "the scores (2, 0) and (0, 1.8). The squared residuals are 1 and 1.76, so the first row is rebuilt "
                "better.",
            ),
            Option(
                "Line 4",
                "The residual is perpendicular to the reconstruction. Given line 3, this is 5 − 1 and 5 − 2.25.",
            ),
            Option("Line 5", "Given line 4, the second row has the smaller reconstruction error."),
            Option(
                "Nowhere: every line follows",
                "Work out the first row's scores from its point, and then the length of its reconstruction.",
            ),
            right=2,
            shuffle=False,
            hints=[
                "Which lines are about the picture, and which are about the rows themselves?",
                r"Write $\hat z$ as a linear combination of $v_1$ and $v_2$. What are its weights for each row?",
            ],
        )
    ],
)

PROBLEMS = [_READ_A_YEAR, _FROM_DIRECTIONS, _BIPLOT_CELL, _FLIP, _CENTERED, _SHORT_ARROWS, _FLAW, _TWO_POINTS_FLAW]
