"""Odd rows, and results reported in the original units."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import has_distinct_sizes
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice

_UNIT_DIRECTIONS = ((0.36, 0.48, 0.8), (0.48, 0.6, 0.64))


def _draw_scores(dice: Dice) -> dict[str, Any] | None:
    spreads = np.array([dice.pick((4, 5, 10)), dice.pick((2, 3))])
    whitened, omitted = dice.integers(-6, 6, 2) / 2, dice.integers(-4, 4, 2)
    if not (whitened.all() and has_distinct_sizes(np.append(whitened[:1], omitted)) and abs(whitened[1]) > 1):
        return None
    return {"t": np.append(whitened * spreads, omitted), "variances": np.append(spreads**2, (2, 1))}


def _draw_residual(dice: Dice) -> dict[str, Any] | None:
    e = np.array(dice.shuffled([dice.integer(15, 28) * dice.pick((-1, 1)), *dice.integers(-9, 9, 2)])) / 10
    s = np.array([dice.pick((2, 3)), dice.pick((4, 5, 6)), dice.pick((200, 300, 500))])
    x = np.array([dice.integer(30, 60), dice.integer(70, 99), 100 * dice.integer(25, 50)])
    # The mass has the largest residual in grams, but never in standard deviations, so the units matter.
    return {"x": x, "s": s, "e": e} if has_distinct_sizes(e) and 0.4 < abs(e[2]) < 1 else None


def _draw_component(dice: Dice) -> dict[str, Any] | None:
    v = np.array(dice.shuffled(dice.pick(_UNIT_DIRECTIONS))) * (1, dice.pick((-1, 1)), dice.pick((-1, 1)))
    # 1.5 × 0.8 would be a loading above 1, which standardized data cannot have.
    variance = dice.pick((1.44, 1.21) if abs(v).max() > 0.7 else (2.25, 1.96, 1.69))
    s = np.array([dice.pick((2, 5)), dice.pick((10, 20)), dice.pick((50, 100))])
    mean = np.array([dice.integer(15, 40), 10 * dice.integer(6, 12), 100 * dice.integer(3, 9)])
    return {"v": v, "variance": variance, "mean": mean, "s": s}


_DISTANCES = Problem(
    "reporting-distances",
    "The two distances of one row",
    r"""A PCA of four centered variables has variances $\lambda = <<variances>>$. One row has the scores $t = <<t>>$.
    You keep $k = 2$ components. Find the row's score distance and its residual distance.""",
    [
        Step(
            "score_distance",
            "The score distance",
            lambda t, variances: np.sqrt(np.sum(t[:2] ** 2 / variances[:2])),
            symbol="d",
            working=r"Use the kept components: $$d = \sqrt{\frac{<<factor(t[0])>>^2}{<<variances[0]>>} + "
            r"\frac{<<factor(t[1])>>^2}{<<variances[1]>>}} = <<score_distance>>.$$",
            hints=[
                r"Measure each kept score in its own standard deviations, $\sqrt{\lambda_j}$.",
                r"Square each kept score, divide by its $\lambda$, add the two, and take the square root.",
            ],
            mistakes=[
                Mistake(
                    "Scores not divided by their spread",
                    lambda t: np.linalg.norm(t[:2]),
                    "you take the plain length of the kept scores. Each must first be compared with its own spread.",
                ),
                Mistake(
                    "Variance for standard deviation",
                    lambda t, variances: np.linalg.norm(t[:2] / variances[:2]),
                    "you divide each score by λ and then square. λ is a variance, so it divides the squared score.",
                ),
                Mistake(
                    "Omitted component added",
                    lambda t, variances: np.sqrt(np.sum(t**2 / variances)),
                    "you use all four components. The score distance uses only those that are kept.",
                ),
                Mistake(
                    "Squared length for length",
                    lambda t, variances: np.sum(t[:2] ** 2 / variances[:2]),
                    "you stop at d². Take its square root.",
                ),
                Mistake(
                    "Entries added for length",
                    lambda t, variances: np.sum(abs(t[:2]) / np.sqrt(variances[:2])),
                    "you add the sizes of the two divided scores. They are at right angles, so their squares add.",
                ),
            ],
        ),
        Step(
            "residual_distance",
            "The residual distance",
            lambda t: np.linalg.norm(t[2:]),
            symbol="‖e‖",
            working=r"Use the omitted components, undivided: "
            r"$\|e\| = \sqrt{<<factor(t[2])>>^2 + <<factor(t[3])>>^2} = <<residual_distance>>$.",
            hints=[
                "The residual is made of the components that were left out.",
                r"$\|e\|^2$ is the sum of the squared omitted scores.",
            ],
            mistakes=[
                Mistake(
                    "Squared length for length",
                    lambda t: t[2:] @ t[2:],
                    "you stop at ‖e‖². Take its square root.",
                ),
                Mistake(
                    "Omitted scores divided by their spread",
                    lambda t, variances: np.sqrt(np.sum(t[2:] ** 2 / variances[2:])),
                    "you divide by λ here too. The residual distance is a plain length, in the units of the fit.",
                ),
                Mistake(
                    "Entries added for length",
                    lambda t: np.sum(abs(t[2:])),
                    "you add the sizes of the two omitted scores. They are at right angles, so their squares add.",
                ),
            ],
        ),
    ],
    givens={"t": (7.5, -4, 2, -3), "variances": (25, 4, 2, 1)},
    draw=_draw_scores,
)

_WHICH_VARIABLE = Problem(
    "reporting-which-variable",
    "Which variable is off?",
    r"""A bird's bill (mm), leg (mm) and mass (g) are recorded as $x = <<x>>$. The PCA was standardized, with
    $s = <<s>>$, and this bird's residual in standardized units is $e = <<e>>$. Find the share of $\|e\|^2$ that comes
    from the variable that is furthest off. Then give the residual and the rebuilt bird in millimetres and grams.""",
    [
        Step(
            "share",
            "The largest share of the squared residual, from 0 to 1",
            lambda e: np.max(e**2) / (e @ e),
            working=r"Compare variables in the units of the fit. The squares are $<<e**2>>$, so the largest share is "
            r"$<<(e**2).max()>> / <<e.dot(e)>> = <<share>>$.",
            hints=[
                "Millimetres and grams cannot be compared, but standardized residuals can.",
                r"Square each entry of $e$. Divide the largest square by the sum of all three.",
            ],
            mistakes=[
                Mistake(
                    "Entries added for length",
                    lambda e: abs(e).max() / abs(e).sum(),
                    "you compare the sizes of the entries without squaring. It is their squares that add up to ‖e‖².",
                ),
                Mistake(
                    "Units mixed",
                    lambda s, e: np.max((s * e) ** 2) / np.sum((s * e) ** 2),
                    "you multiply by s first. That adds squared grams to squared millimetres, and the grams swamp "
                    "the rest. Compare the standardized residuals.",
                ),
            ],
        ),
        Step(
            "residual",
            "The residual in the original units",
            lambda s, e: s * e,
            unit=("mm", "mm", "g"),
            symbol="(x − x̂)",
            working=r"Each entry gets its own standard deviation: $x_r - \hat x_r = s_r e_r$ gives $<<residual>>$.",
            hints=[
                "Each entry of $e$ counts standard deviations of its own variable.",
                "Multiply entry by entry. No mean is added, because the means cancel in a difference.",
            ],
            mistakes=[
                Mistake(
                    "Left in standardized units",
                    lambda e: e,
                    "you copy e, which counts standard deviations. Put s = <<s>> back in.",
                ),
                Mistake(
                    "Divided by s again",
                    lambda s, e: e / s,
                    "you divide by s = <<s>>. Standardizing divided, so undoing it multiplies.",
                ),
            ],
        ),
        Step(
            "rebuilt",
            "The rebuilt bird",
            lambda x, residual: x - residual,
            unit=("mm", "mm", "g"),
            symbol="x̂",
            working=r"The residual is recorded minus rebuilt, so $\hat x = <<x>> - <<residual>> = <<rebuilt>>$.",
            hints=[
                r"The residual in the original units is $x - \hat x$.",
                "Where a residual is positive, the rebuilt value is below the recorded one.",
            ],
            mistakes=[
                Mistake(
                    "Residual sign reversed",
                    lambda x, residual: x + residual,
                    "you add the residual to x. A residual is recorded minus rebuilt, so it is taken away.",
                )
            ],
        ),
    ],
    givens={"x": (52, 84, 3400), "s": (3, 5, 300), "e": (2.4, -0.8, -0.6)},
    draw=_draw_residual,
)

_ONE_STEP = Problem(
    "reporting-one-step",
    "Say what a component means",
    r"""Soil samples were measured for clay (%), nitrate (mg/kg) and potassium (mg/kg), with $\bar x = <<mean>>$ and
    $s = <<s>>$. The standardized PCA has $v_1 = <<v>>$ and $\lambda_1 = <<variance>>$. For your report, describe a
    sample whose first score is one standard deviation above zero, and whose other scores are zero.""",
    [
        Step(
            "loadings",
            "The sample in standardized units: the loadings of PC1",
            lambda v, variance: np.sqrt(variance) * v,
            symbol="ẑ",
            working=r"The score is $\sqrt{<<variance>>} = <<np.sqrt(variance)>>$, so "
            r"$\hat z = <<np.sqrt(variance)>>\,<<v>> = <<loadings>>$.",
            hints=[
                r"$\lambda_1$ is the variance of the first scores. What is their standard deviation?",
                r"Multiply each entry of $v_1$ by $\sqrt{<<variance>>}$.",
            ],
            mistakes=[
                Mistake(
                    "Directions taken for loadings",
                    lambda v: v,
                    "you take a score of 1. One standard deviation of the scores is √λ.",
                ),
                Mistake(
                    "Variance for standard deviation",
                    lambda v, variance: variance * v,
                    "you multiply by λ = <<variance>>. That is the scores' variance, not their standard deviation.",
                ),
            ],
        ),
        Step(
            "original",
            "The sample in the original units",
            lambda loadings, mean, s: mean + s * loadings,
            unit=("%", "mg/kg", "mg/kg"),
            symbol="x̂",
            working=r"Each variable gets its own $s$, then its own mean: "
            r"$$\hat x = <<mean>> + <<s * loadings>> = <<original>>.$$",
            hints=[
                r"Undo the standardizing: $\hat x_r = \bar x_r + s_r \hat z_r$.",
                r"The first entry is $<<mean[0]>> + <<s[0]>>\,\hat z_1$.",
            ],
            mistakes=[
                Mistake(
                    "Means added without rescaling",
                    lambda loadings, mean: mean + loadings,
                    "you add the means to <<loadings>>, which counts standard deviations. Multiply by s = <<s>> first.",
                ),
                Mistake(
                    "Shifted before rescaling",
                    lambda loadings, mean, s: (mean + loadings) * s,
                    "you add the means first, so that they are multiplied by s too. Multiply first, then add.",
                ),
                Mistake(
                    "Means not restored",
                    lambda loadings, s: s * loadings,
                    "you multiply by s and stop. That is how far the sample is from the mean; add <<mean>> back.",
                ),
            ],
        ),
    ],
    givens={"v": (0.6, 0.48, -0.64), "variance": 2.25, "mean": (30, 80, 400), "s": (5, 10, 50)},
    draw=_draw_component,
)

_PREDICT = Problem(
    "reporting-predict",
    "Predict before you raise k",
    "With $k = 2$, one row has by far the largest residual distance. You raise $k$ step by step, on the same data.",
    [
        choice(
            "distances",
            "What happens to that row's two distances?",
            Option(
                "Its residual distance can only fall, and its score distance can only rise.",
                "Each step takes one squared score out of ‖e‖² and adds it, divided by its λ, to d².",
            ),
            Option(
                "Both distances can only fall, because the model fits better and better.",
                "Only one of the two measures how well the row is fitted. Count the terms in each sum as k grows.",
                mistake="Score distance taken for misfit",
            ),
            Option(
                "Neither distance changes, because the row itself has not moved.",
                "The row stays put, but both distances are sums over components, and k says which go in each.",
            ),
            Option(
                "Either distance may rise or fall, because the first directions turn.",
                "Keeping a third component leaves the first two directions, and their scores, as they were.",
                mistake="Directions thought to depend on k",
            ),
            hints=[
                "Write each squared distance as a sum over components.",
                "Which sum gains a term when k goes from 2 to 3, and which loses one? Can a term be negative?",
            ],
        )
    ],
)

_FLAW = Problem(
    "reporting-flaw",
    "Find the flawed sentence",
    r"""A student standardized the height (cm), mass (kg) and waist (cm) of 200 adults. The PCA gave
    $\lambda_1 = 2.1$ and $v_1 = (0.48, 0.64, 0.6)$. The standard deviation of mass is 10 kg. The report says:

    1. We standardized, because the variables have different units.
    2. The first component explains 70% of the variance of the standardized variables.
    3. It rises with all three measurements, so we call it size.
    4. A score of 2 on it stands for a mass about 1.3 kg above the mean.""",
    [
        choice(
            "sentence",
            "Which sentence is wrong?",
            Option("Sentence 1", "Centimetres and kilograms cannot be compared as they stand, so the reason is sound."),
            Option(
                "Sentence 2",
                "Three standardized variances add up to 3, and 2.1 of 3 is 70%.",
            ),
            Option("Sentence 3", "All three entries have one sign, and the sentence offers a name, not a cause."),
            Option(
                "Sentence 4",
                "2 × 0.64 = 1.28 counts standard deviations. Multiplied by 10 kg, it is about 13 kg above the mean.",
            ),
            right=3,
            shuffle=False,
            hints=["Recompute every number in the report.", r"In which units is $t_1 v_1$?"],
        )
    ],
)

_DECIDE = Problem(
    "reporting-decide",
    "What to do about an odd row",
    """You have standardized six body measurements of 80 fish and kept two components. Fish 17 has a score distance of
    4.1, by far the largest, and an ordinary residual distance. Fish 52 has an ordinary score distance and by far the
    largest residual distance, nearly all of it in the length of one fin.""",
    [
        choice(
            "reading",
            "Which reading fits both fish?",
            Option(
                "17 follows the usual pattern to an extreme; 52 has a fin that does not fit its body.",
                "A small residual means that the two components rebuild 17 well. They cannot rebuild that fin.",
            ),
            Option(
                "52 follows the usual pattern to an extreme; 17 has a measurement that does not fit.",
                "A row that follows the pattern is rebuilt well. Which distance says how well a row is rebuilt?",
                mistake="Score distance taken for misfit",
            ),
            Option(
                "17 must lie on the edge of the score plot, and so must 52, since both are odd rows.",
                "A plot of the two kept scores shows nothing of the residual, which is perpendicular to it.",
                mistake="Close in a shadow taken for close in the data",
            ),
            hints=[
                "One distance is measured within the kept components, and the other at right angles to them.",
                "For each fish, ask whether two components rebuild it well.",
            ],
        ),
        choice(
            "action",
            "The field notes confirm every measurement of both fish. What belongs in the report?",
            Option(
                "The fit to all 80, and what changes when the two are left out.",
                "They are real fish of the population, and the reader learns how much rests on them.",
            ),
            Option(
                "The fit to the other 78, since odd rows distort the components.",
                "They may well pull the components, but that does not make them errors. Such fish exist.",
                mistake="Odd row taken for an error",
            ),
            Option(
                "The fit to all 80, with those two replaced by their rebuilt values.",
                "That swaps confirmed measurements for the model's own, and makes the fit look better than it is.",
                mistake="Odd row taken for an error",
            ),
            Option(
                "The fit to all 80, with k raised until neither has a large residual.",
                "Any residual vanishes at a large enough k. Components added for one fish describe that fish alone.",
            ),
            hints=[
                "Is there any evidence that either row is an error?",
                "A reader wants to know both what the data say and how much depends on a few rows.",
            ],
        ),
    ],
)

_DISTANCE_FLAW = Problem(
    "reporting-distance-flaw",
    "Check an argument: a rule for odd rows",
    r"""A laboratory fits a PCA to 10 rows and keeps $k = 2$ components, both with positive variance. It flags any of
    the 10 whose score distance $d$ is above 5. One row holds a typing error, which may be of any size.

    1. On each kept component, the ten squared scores, the wrong row's included, add up to $9\lambda_j$.
    2. So the ten values of $d^2$ add up to 18.
    3. So no single row has $d^2$ above 18.
    4. So every row has a score distance below 5.
    5. So the rule does not flag the wrong row, whatever the size of the error.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "λ is the variance of the scores of these very rows, with divisor 9. That needs neither clean nor "
                "normal data.",
            ),
            Option(
                "Line 2",
                "Dividing a component's squared scores by its own λ leaves a sum of 9, and there are two components.",
            ),
            Option("Line 3", "A sum does limit its terms when none of them is negative, and these are squares."),
            Option("Line 4", "The square root of 18 is about 4.24, which is below 5."),
            Option(
                "Line 5",
                "The wrong row is one of the ten. A larger error can raise its score, but that raises the λ that "
                "divides it too.",
            ),
            Option(
                "Nowhere: every line follows",
                "A fitted row helps to set the variances that it is measured by, so its d cannot exceed √((n − "
                "1)k). This is masking again. To see how odd a row is, measure it by a fit that leaves it out.",
            ),
            right=5,
            shuffle=False,
            hints=[
                "Which rows are the variances computed from?",
                "Write $d^2$ as a sum over the kept components, and add it up over the rows.",
            ],
        )
    ],
)

PROBLEMS = [_DISTANCES, _PREDICT, _ONE_STEP, _WHICH_VARIABLE, _DECIDE, _FLAW, _DISTANCE_FLAW]
