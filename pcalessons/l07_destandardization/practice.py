"""Practice problem 3."""

from dataclasses import replace
from typing import Any

from pcalessons.shared import mistakes
from pcalessons.shared.draws import Q, draw_point
from pcalessons.shared.steps import SCORE, Z_SCORES
from pcatutor.marking import Dice, Mistake, Problem, Step


def draw_in_original_units(dice: Dice) -> dict[str, Any] | None:
    point, mean, s = draw_point(dice, reach=3), 10 * dice.integers(2, 9, 2), dice.shuffled([2, 3, 4, 5])[:2]
    if point is None:
        return None
    V, z = point["V"], point["z"]
    x = mean + s * z
    # Half-done standardizing must change the score.
    method_shows = min(abs((other - z) @ V[:, 0]) for other in (z * s, z / s, x, x / s, x - mean / s)) > 0.05
    return {"V": V, "x": x, "mean": mean, "s": s} if method_shows else None


_REBUILT = Step(
    "standardized",
    "The reconstruction in standardized units",
    lambda score, V: score * V[:, 0],
    symbol="ẑ",
    working=r"""Walk along each kept direction as far as its score says:
    $$\begin{aligned} \hat z = t_1 v_1 &= <<factor(score)>>\,<<V.T[0]>> = <<standardized>>. \end{aligned}$$""",
    hints=[
        r"Each kept direction is stretched by its own score, $t_j = z \cdot v_j$. Here $\hat z = t_1 v_1$.",
        r"Multiply every entry of a direction by its score: $\hat z = <<factor(score)>>\,<<V.T[0]>>$.",
    ],
    mistakes=mistakes.IN_REBUILDING_FROM_ONE,
)

DESTANDARDIZED = Step(
    "original",
    "The reconstruction in the original units",
    lambda standardized, mean, s: mean + s * standardized,
    symbol="x̂",
    working=r"""Give each variable its own standard deviation, then its own mean:
    <% for r in range(s|length) %>$$\hat x_<<r + 1>> = \bar x_<<r + 1>> + s_<<r + 1>> \hat z_<<r + 1>>
    = <<mean[r]>> + (<<s[r]>>)(<<standardized[r]>>) = <<original[r]>>.$$
    <% endfor %>""",
    hints=[
        "Standardizing subtracted the mean and then divided by $s$. Undo the two in the opposite order.",
        r"Work one variable at a time: $\hat x_1 = <<mean[0]>> + <<s[0]>>\,\hat z_1$.",
    ],
    mistakes=[
        Mistake(
            "Means added without rescaling",
            lambda standardized, mean: mean + standardized,
            "the means are added before rescaling, and the rescaling never happens: <<mean>> + <<standardized>>. "
            "But ẑ counts standard deviations. Multiply it by s = <<s>> first, then add the means.",
        ),
        Mistake(
            "Shifted before rescaling",
            lambda standardized, mean, s: s * (standardized + mean),
            "you add <<mean>> to <<standardized>> and then multiply the sum by <<s>>, which stretches the means too. "
            "Multiply first, then add.",
        ),
        Mistake(
            "Means not restored",
            lambda standardized, s: s * standardized,
            "you multiply by s = <<s>> and stop. That is the distance from the mean; add <<mean>> back.",
        ),
        Mistake(
            "Left in standardized units",
            lambda standardized: standardized,
            "you stop at ẑ, which counts standard deviations from the mean. Put <<s>> and <<mean>> back in.",
        ),
        Mistake(
            "Means restored twice",
            lambda standardized, mean, s: 2 * mean + s * standardized,
            "you add the means <<mean>> twice. They were subtracted once, so they come back once.",
        ),
        Mistake(
            "Means subtracted again",
            lambda standardized, mean, s: s * standardized - mean,
            "you rescale and then subtract <<mean>>. Standardizing subtracted the means, so undoing it adds them.",
        ),
        Mistake(
            "Standard deviations swapped",
            lambda standardized, mean, s: mean + s[::-1] * standardized,
            "you use the standard deviations in reverse order. The first variable has s₁ = <<s[0]>>.",
        ),
        Mistake(
            "One shared s",
            lambda standardized, mean, s: mean + s[0] * standardized,
            "you multiply every entry by <<s[0]>>. Each variable has its own standard deviation: s = <<s>>.",
        ),
        Mistake(
            "One shared s",
            lambda standardized, mean, s: mean + s[-1] * standardized,
            "you multiply every entry by <<s[-1]>>. Each variable has its own standard deviation: s = <<s>>.",
        ),
        Mistake(
            "Minus sign dropped",
            lambda standardized, mean, s: mean + s * abs(standardized) if standardized.min() < -1e-9 else None,
            "you lose a minus sign in <<standardized>>. A negative entry puts that variable below its mean.",
        ),
        Mistake(
            "Divided by s again",
            lambda standardized, mean, s: mean + standardized / s,
            "you divide <<standardized>> by s = <<s>>. Standardizing divided, so undoing it multiplies.",
        ),
        Mistake(
            "Variance for standard deviation",
            lambda standardized, mean, s: mean + s**2 * standardized,
            "you multiply by s² = <<s**2>>. Standardizing divided by s, so s is what undoes it.",
        ),
    ],
)

_WRONG_THING_RESCALED = [
    Mistake(
        "Observation for the mean",
        lambda x, s, standardized: x + s * standardized,
        "you add the rescaled ẑ to the observation <<x>>. It is measured from the mean, so add <<mean>>.",
    ),
    Mistake(
        "Score rescaled",
        lambda mean, s, score: mean + s * score,
        "you multiply the score, <<score>>, by each s. A score is not a value of any variable: "
        "it is the entries of ẑ that are rescaled.",
    ),
]

BACK_TO_UNITS = Problem(
    "practice-3",
    "Practice 3: back to centimetres and grams",
    r"""A nursery measures each seedling's height in cm and mass in g. The means are $\bar x = <<mean>>$ and the
    standard deviations are $s = <<s>>$. PCA was done on the standardized data. """
    r"""The directions, chosen for easy arithmetic, are $v_1 = <<V.T[0]>>$ and $v_2 = <<V.T[1]>>$.

    One seedling has $x = <<x>>$. Keep one component ($k = 1$). Find its score, then its reconstruction in
    standardized units and in the original units.""",
    [
        replace(Z_SCORES, label=""),  # without a label it is working, and is not asked
        SCORE,
        _REBUILT,
        replace(DESTANDARDIZED, unit=("cm", "g"), mistakes=[*DESTANDARDIZED.mistakes, *_WRONG_THING_RESCALED]),
    ],
    givens={"x": (24, 35), "mean": (20, 40), "s": (2, 5), "V": Q},
    draw=draw_in_original_units,
)
