"""A reconstruction, and its error, in the original units."""

from dataclasses import replace
from typing import Any

import numpy as np

from pcalessons.shared import mistakes
from pcalessons.shared.draws import PLANE_BASES, THIRDS, Array, draw_in_thirds, has_distinct_sizes
from pcalessons.shared.steps import REBUILT_IN_THIRDS, SCORES_IN_THIRDS, SQUARED_LENGTH, Z_SCORES
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice

from . import functions, practice


def _draw_units(dice: Dice) -> dict[str, Array]:
    """Means and standard deviations of three variables."""
    return {"mean": 10 * dice.integers(8, 20, 3), "s": np.array(dice.shuffled([2, 4, 5, 10, 20])[:3], dtype=float)}


def _draw_rebuilt(dice: Dice) -> dict[str, Any] | None:
    z_hat = dice.integers(-25, 25, 3) / 10
    return {"standardized": z_hat, **_draw_units(dice)} if has_distinct_sizes(z_hat) else None


def _draw_three(dice: Dice) -> dict[str, Any] | None:
    point, units = draw_in_thirds(dice, reach=7), _draw_units(dice)
    return None if point is None else {"V": point["V"], "x": units["mean"] + units["s"] * point["z"] / 10, **units}


def _draw_error(dice: Dice) -> dict[str, Any] | None:
    if (drawn := practice.draw_in_original_units(dice)) is None:
        return None
    v = drawn.pop("V")[:, 0]
    return {**drawn, "standardized": ((drawn["x"] - drawn["mean"]) / drawn["s"] @ v) * v}


def _draw_two_scores(dice: Dice) -> dict[str, Any] | None:
    t, v = dice.integers(-5, 5, 2) / 2, abs(dice.pick(PLANE_BASES)[:, 0])
    s, mean = dice.shuffled([3, 4, 5, 6, 8])[:2], 10 * dice.integers(3, 9, 2)
    return {"t": t, "v": v, "s": s, "mean": mean} if t.all() and t[1] - t[0] > 1 else None


def _original(standardized: Array, mean: Array, s: Array) -> Array:
    return mean + s * standardized


_UNDO = Problem(
    "destandardization-undo",
    "Undo the standardizing",
    r"""A dairy records each cheese's width in mm, mass in g and age in days. The means are $\bar x = <<mean>>$ and the
    standard deviations are $s = <<s>>$. From standardized data, one cheese is rebuilt as $\hat z = <<standardized>>$.

    Give this reconstruction in mm, g and days.""",
    [replace(practice.DESTANDARDIZED, unit=("mm", "g", "days"))],
    givens={"standardized": (1.5, -0.4, 0.8), "mean": (80, 200, 90), "s": (4, 20, 10)},
    draw=_draw_rebuilt,
)

_THREE = Problem(
    "destandardization-three-variables",
    "The whole round trip in three variables",
    r"""A hatchery records each trout's length in mm, mass in g and age in days. The means are $\bar x = <<mean>>$ and
    the standard deviations are $s = <<s>>$. PCA was done on the standardized data. The three directions, chosen for
    easy arithmetic, point along $<<3 * V.T[0]>>$, $<<3 * V.T[1]>>$ and $<<3 * V.T[2]>>$, in that order.

    One trout has $x = <<x>>$. Keep two components ($k = 2$), and rebuild it in mm, g and days.""",
    [
        Z_SCORES,
        SCORES_IN_THIRDS,
        replace(REBUILT_IN_THIRDS, name="standardized", label="The reconstruction in standardized units"),
        replace(practice.DESTANDARDIZED, unit=("mm", "g", "days")),
    ],
    givens={"x": (195, 87, 202), "mean": (200, 80, 180), "s": (10, 5, 20), "V": THIRDS},
    draw=_draw_three,
)

_ERROR = Problem(
    "destandardization-error",
    "One error, two sets of units",
    r"""A grower measures each leek: its length in cm and its mass in g. The means are $\bar x = <<mean>>$
    and the standard deviations are $s = <<s>>$. One leek has $x = <<x>>$, and one component of the standardized data
    rebuilds it as $\hat z = <<standardized>>$.

    Find the residual $e$ and its squared length in standardized units. Then find the error in cm and g.""",
    [
        replace(Z_SCORES, label=""),
        Step(
            "residual",
            "The residual in standardized units",
            lambda z, standardized: z - standardized,
            symbol="e",
            working=r"The residual is what was missed: $e = z - \hat z = <<z>> - <<standardized>> = <<residual>>$.",
            hints=[
                "The residual is what you must add to the reconstruction to get the observation back.",
                r"Subtract entry by entry, the observation first: $e = <<z>> - \hat z$.",
            ],
            mistakes=[
                Mistake(
                    "Residual sign reversed",
                    lambda z, standardized: standardized - z,
                    "you take <<standardized>> − <<z>>. "
                    "The residual is observed minus rebuilt, z − ẑ, so that ẑ + e = z.",
                ),
                Mistake(
                    "Reconstruction added",
                    lambda z, standardized: z + standardized,
                    "you add <<standardized>> to <<z>>. The residual is the difference between them, z − ẑ.",
                ),
                Mistake(
                    "Minus sign dropped",
                    lambda z, standardized: z - abs(standardized) if standardized.min() < -1e-9 else None,
                    "you lose a minus sign in <<standardized>>. Subtracting a negative entry adds: 1 − (−2) is 3.",
                ),
                Mistake(
                    "Minus sign dropped",
                    lambda z, standardized: abs(z) - standardized if z.min() < 0 else None,
                    "you lose a minus sign in <<z>>. Keep it as you subtract: −3 − 2 is −5, not 1.",
                ),
                Mistake(
                    "Minus sign dropped",
                    lambda z, standardized: abs(z - standardized) if (z - standardized).min() < -1e-9 else None,
                    "you give only the size of each difference. An entry is negative where ẑ is above z.",
                ),
                Mistake(
                    "Units mixed",
                    lambda x, mean, s, standardized: x - _original(standardized, mean, s),
                    "you take x − x̂, which is in cm and g. This step counts standard deviations: compare z with ẑ.",
                ),
            ],
        ),
        replace(
            SQUARED_LENGTH,
            mistakes=[
                *mistakes.IN_A_SQUARED_LENGTH,
                Mistake(
                    "Retained score squared",
                    lambda standardized: standardized @ standardized,
                    mistakes.RETAINED_SQUARED,
                ),
                Mistake(
                    "Units mixed",
                    lambda residual, s: ((s * residual) ** 2).sum(),
                    "you square the errors in cm and in g and add them. Such a sum has no unit, and matches no score. "
                    "Square the standardized residual.",
                ),
            ],
        ),
        Step(
            "error",
            "The error x − x̂ in the original units",
            lambda residual, s: s * residual,
            other_ways=[lambda x, mean, s, standardized: x - _original(standardized, mean, s)],
            unit=("cm", "g"),
            symbol="(x − x̂)",
            working=r"""The means cancel, so each entry of $e$ needs only its own standard deviation:
            <% for r in range(2) %>$$x_<<r + 1>> - \hat x_<<r + 1>> = s_<<r + 1>> e_<<r + 1>>
            = (<<s[r]>>)(<<residual[r]>>) = <<error[r]>> \text{ <<("cm", "g")[r]>>}.$$
            <% endfor %>""",
            hints=[
                "Each entry of $e$ counts standard deviations of its own variable.",
                r"$x_1 - \hat x_1 = <<s[0]>>\,e_1$. The mean is in both $x$ and $\hat x$, so it cancels.",
            ],
            mistakes=[
                Mistake(
                    "Units mixed",
                    lambda x, standardized: x - standardized,
                    "you subtract ẑ = <<standardized>>, in standard deviations, from x = <<x>>, in cm and g. "
                    "Both sides of a subtraction must be in the same units.",
                ),
                Mistake(
                    "Left in standardized units",
                    lambda residual: residual,
                    "you copy e, which counts standard deviations. Multiply each entry by its own s: <<s>>.",
                ),
                Mistake(
                    "Means added to a difference",
                    lambda residual, mean, s: mean + s * residual,
                    "you add <<mean>> to the rescaled residual. The means are in both x and x̂, so they cancel.",
                ),
                Mistake(
                    "Means added without rescaling",
                    lambda x, mean, standardized: x - mean - standardized,
                    "you take x̂ to be <<mean>> + <<standardized>>. Multiply ẑ by s = <<s>> before adding the means.",
                ),
                Mistake(
                    "Residual sign reversed",
                    lambda residual, s: -s * residual,
                    "you take x̂ − x. An error is observed minus rebuilt, in any units.",
                ),
                Mistake(
                    "Minus sign dropped",
                    lambda residual, s: s * abs(residual) if residual.min() < 0 else None,
                    "you give only the size of each error. It is negative where the rebuilt value is too large.",
                ),
                Mistake(
                    "Reconstruction for error",
                    _original,
                    "you stop at the rebuilt leek, x̂. Its error is the measured <<x>> minus that.",
                ),
                Mistake(
                    "Divided by s again",
                    lambda residual, s: residual / s,
                    "you divide <<residual>> by s = <<s>>. Standardizing divided, so undoing it multiplies.",
                ),
            ],
        ),
    ],
    givens={"x": (26, 80), "mean": (20, 90), "s": (2, 5), "standardized": (0.96, 0.72)},
    draw=_draw_error,
)

_SCORE_GAP = Problem(
    "destandardization-score-gap",
    "What is a score worth?",
    r"""A vet records each goat's height in cm and mass in kg, with means $\bar x = <<mean>>$ and standard deviations
    $s = <<s>>$. The data were standardized, and the first direction, chosen for easy arithmetic, is $v_1 = <<v>>$.

    Two goats have the first scores $<<t[0]>>$ and $<<t[1]>>$. With $k = 1$, how much taller and heavier is the second
    goat's reconstruction than the first's?""",
    [
        Step(
            "standardized",
            "The difference in standardized units",
            lambda t, v: (t[1] - t[0]) * v,
            symbol="(ẑ⁽²⁾ − ẑ⁽¹⁾)",
            working=r"Each reconstruction is its score times $v_1$, so they differ by "
            r"$(<<t[1]>> - <<factor(t[0])>>)\,<<v>> = <<standardized>>$.",
            hints=[
                r"Each goat is rebuilt as its own score times $v_1$.",
                r"The difference is $(<<t[1]>> - <<factor(t[0])>>)\,v_1$.",
            ],
            mistakes=[
                Mistake(
                    "Scores reported as coordinates",
                    lambda t: np.full(2, t[1] - t[0]),
                    "you give each variable the whole difference of the scores. "
                    "A score is not a value of any variable: v₁ = <<v>> says how much of it each one gets.",
                ),
                Mistake(
                    "Minus sign dropped",
                    lambda t, v: (t[1] + t[0]) * v if t[0] < 0 else None,
                    "you lose the sign of <<t[0]>>. Subtracting a negative score adds.",
                ),
                Mistake(
                    "Subtracted the wrong way round",
                    lambda t, v: (t[0] - t[1]) * v,
                    "you take the first goat minus the second. The question asks how much more the second has.",
                ),
            ],
        ),
        Step(
            "original",
            "The difference in cm and kg",
            lambda standardized, s: s * standardized,
            unit=("cm", "kg"),
            symbol="(x̂⁽²⁾ − x̂⁽¹⁾)",
            working=r"Both reconstructions hold the means, which cancel. Multiply each entry by its own $s$: "
            r"$\big((<<s[0]>>)(<<standardized[0]>>),\ (<<s[1]>>)(<<standardized[1]>>)\big) = <<original>>$.",
            hints=[
                r"Write $\hat x_r = \bar x_r + s_r \hat z_r$ for each goat, and subtract.",
                "The means cancel. One standard deviation of height is $<<s[0]>>$ cm.",
            ],
            mistakes=[
                Mistake(
                    "Means added to a difference",
                    _original,
                    "you add <<mean>>. Both goats' reconstructions hold the means, so their difference does not.",
                ),
                Mistake(
                    "Score rescaled",
                    lambda t, s: s * (t[1] - t[0]),
                    "you multiply the difference of the scores by each s. A score is not a value of any variable: "
                    "it is the entries of ẑ that are rescaled.",
                ),
                Mistake(
                    "One shared s",
                    lambda standardized, s: s[0] * standardized,
                    "you multiply both entries by <<s[0]>>. Each variable has its own standard deviation: s = <<s>>.",
                ),
                Mistake(
                    "Left in standardized units",
                    lambda standardized: standardized,
                    "you stop at standard deviations. Multiply by s = <<s>>.",
                ),
            ],
        ),
    ],
    givens={"t": (-0.5, 2), "v": (0.6, 0.8), "s": (8, 5), "mean": (50, 30)},
    draw=_draw_two_scores,
)

_PREDICT = Problem(
    "destandardization-predict",
    "Predict a wrong route",
    r"""Trees have a mean girth of 50 cm and a mean crop of 100 kg, with standard deviations of 10 cm and 20 kg.
    Someone standardizes the data and rebuilds every tree as $\hat z$.
    Then they add the means and do nothing else.""",
    [
        choice(
            "cloud",
            "Where do their rebuilt trees lie?",
            Option(
                "Bunched tightly round the mean tree",
                "Entries of ẑ are seldom beyond ±3, so every tree lands within about 3 cm and 3 kg of the mean. "
                "Each answer looks plausible, which makes this slip hard to notice.",
            ),
            Option(
                "Bunched tightly round the point (0, 0)",
                "That is where the points ẑ lie before anything is added to them.",
            ),
            Option(
                "Spread out about as widely as the real trees",
                "Adding the same number to every tree moves the cloud but cannot change its spread. How wide is ẑ?",
                mistake="Means added without rescaling",
            ),
            Option(
                "Spread out far more widely than the real trees",
                "Standardizing divided the spreads by 10 and 20, and nothing has multiplied them since.",
            ),
            hints=[
                "How large is a typical z-score?",
                r"A large tree might have $\hat z = (1.5, 2)$. Add the means, and compare with a really large tree.",
            ],
        )
    ],
)

_FLAW = Problem(
    "destandardization-flaw",
    "Find the flawed line",
    r"""A student standardizes two variables that have $s = (10, 20)$, keeps one component, and reasons about the error
    of one observation.

    1. $e = z - \hat z = t_2 v_2$
    2. $e_1^2 + e_2^2 = t_2^2$
    3. $x_r - \hat x_r = (\bar x_r + s_r z_r) - (\bar x_r + s_r \hat z_r)$ for each variable $r$
    4. The means cancel, so $x_r - \hat x_r = e_r$
    5. $\|x - \hat x\|^2 = t_2^2$""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "Two directions are a full basis here, so what the first misses is the second's part."),
            Option("Line 2", "This is the squared length of t₂v₂, and v₂ has length 1."),
            Option("Line 3", "Both x and x̂ come from their standardized values by the same rescaling and shift."),
            Option(
                "Line 4",
                "The means do cancel, but the standard deviation stays as a factor: the errors are 10e₁ and 20e₂.",
            ),
            Option(
                "Line 5",
                "It is false, but it does follow from the lines above it. The fault comes earlier.",
            ),
            right=3,
            shuffle=False,
            hints=["Write the unit beside each side of each line.", r"Try $z = (2, -1)$ and $\hat z = (0.24, 0.32)$."],
        )
    ],
)

_AUDIT = Problem(
    "destandardization-audit",
    "Audit a report",
    r"""A depot records each parcel's length in cm and mass in kg, with $\bar x = (30, 12)$ and $s = (5, 2)$.
    A colleague rebuilds one parcel from standardized data as $\hat z = (1.2, 1.6)$, which is right.
    They report $\hat x = (36, 20)$.

    Check the report by standardizing it.""",
    [
        choice(
            "fault",
            "What went wrong?",
            Option(
                "Both variables were rescaled by the same s.",
                "Standardizing (36, 20) gives (1.2, 4). The length is right, but the mass was found as 12 + 5(1.6). "
                "With its own s it is 12 + 2(1.6) = 15.2 kg.",
            ),
            Option("The means were added with no rescaling.", "That would give (31.2, 13.6)."),
            Option("The means were added before rescaling.", "That would give (156, 27.2)."),
            Option("The two standard deviations were swapped.", "That would give (32.4, 20). Look at the length too."),
            hints=[
                r"Work out $(\hat x_r - \bar x_r) / s_r$ for each variable, and compare with $\hat z$.",
                r"Where that fails, divide $\hat x_r - \bar x_r$ by $\hat z_r$ to see what it was multiplied by.",
            ],
        )
    ],
)

_KILOGRAMS = Problem(
    "destandardization-kilograms",
    "From grams to kilograms",
    """You fit PCA to standardized penguins and rebuild one bird from two components. Then you rewrite the masses in
    kilograms instead of grams, and do everything again.""",
    [
        choice(
            "changes",
            "What is different the second time?",
            Option(
                "The rebuilt mass, but no score and no rebuilt length",
                "The mass, its mean and its s all shrink by 1000, so Z is the same, and so are the scores and ẑ. "
                "Only the last step changes: it gives the same mass, written in kilograms.",
            ),
            Option(
                "The scores and the rebuilt mass, but no rebuilt length",
                "Scores come from Z. Work out the z-score of 3750 g, and then of 3.75 kg.",
                mistake="Z-scores thought to depend on the unit",
            ),
            Option(
                "The scores, the rebuilt mass and the rebuilt lengths",
                "That happens when the data are only centered. Ask whether a z-score has a unit.",
                mistake="Z-scores thought to depend on the unit",
            ),
            Option(
                "None of the numbers, from the scores to the rebuilt bird",
                "Follow the calculation to its end. The last step uses the mean and s of each variable.",
                mistake="Left in standardized units",
            ),
            hints=[
                r"What happens to $x_r$, $\bar x_r$ and $s_r$ for the mass? And so to $z_r$?",
                r"Which steps use anything besides $Z$?",
            ],
        )
    ],
)

_IN_GRAMS = Problem(
    "destandardization-grams-flaw",
    "Check an argument: a typical error in grams",
    r"""Four measurements of some fish are standardized, and PC1 explains 75% of the variance. One of them is mass,
    with a standard deviation of 60 g. A student rebuilds the fitted rows with $k = 1$, and looks at the errors in mass.

    1. A quarter of the variance is lost, so the standardized residuals of mass have variance 0.25.
    2. So their standard deviation is 0.5.
    3. Each fish's error in grams is 60 times its standardized residual, with no mean added.
    4. So the errors in grams have a standard deviation of 30 g.
    5. Their variance is therefore 900 g², against 3600 g² for the masses themselves.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "The quarter is lost from the total, and the variables need not lose equally. If the other three "
                "are perfectly correlated and mass is uncorrelated with them, PC1 explains 75% and keeps none of "
                "the variance of mass.",
            ),
            Option("Line 2", "A standard deviation is the square root of a variance, and 0.5² = 0.25."),
            Option(
                "Line 3", "The mean is in both the measured and the rebuilt mass, so it cancels. The factor s stays."
            ),
            Option(
                "Line 4", "Multiplying every value by 60 multiplies their standard deviation by 60, and 60 × 0.5 = 30."
            ),
            Option("Line 5", "A variance is a squared standard deviation: 30² = 900, and 60² = 3600."),
            Option(
                "Nowhere: every line follows",
                "Suppose that mass is uncorrelated with the other three variables. How much of it could PC1 rebuild?",
            ),
            right=0,
            shuffle=False,
            hints=[
                "For each line, name the fact that it uses, and ask exactly what that fact says.",
                "Try three perfectly correlated lengths, and a mass that is uncorrelated with them.",
            ],
        )
    ],
)

PROBLEMS = [
    _PREDICT,
    _UNDO,
    _ERROR,
    _FLAW,
    _AUDIT,
    _THREE,
    _SCORE_GAP,
    _KILOGRAMS,
    _IN_GRAMS,
    practice.BACK_TO_UNITS,
    functions.DESTANDARDIZE,
    functions.PCA,
]
