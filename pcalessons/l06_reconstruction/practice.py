"""Practice problems 1, 2, 4 and 5. A step that only they use is written out where it first appears."""

from dataclasses import replace
from typing import Any

from pcalessons.shared import mistakes
from pcalessons.shared.draws import P, Q, draw_point
from pcalessons.shared.steps import HOW_TO_REBUILD_FROM_TWO, SCORE, SQUARED_LENGTH, WHAT_A_SCORE_IS
from pcatutor.marking import Dice, Mistake, Problem, Step


def draw_with_means(dice: Dice) -> dict[str, Any] | None:
    point, mean = draw_point(dice), 5 * dice.integers(2, 8, 2)
    return None if point is None else {**point, "mean": mean}


_SCORES = Step(
    "scores",
    "The scores",
    lambda z, V: z @ V,
    symbol="t",
    working=r"""A score is the dot product of $z$ with a direction:
    $$t_1 = z \cdot v_1 = <<products(z, V.T[0])>> = <<scores[0]>>.$$
    $$t_2 = z \cdot v_2 = <<products(z, V.T[1])>> = <<scores[1]>>.$$""",
    hints=[WHAT_A_SCORE_IS, r"Multiply matching entries and add: $t_1 = <<products(z, V.T[0])>>$."],
    mistakes=mistakes.IN_TWO_SCORES,
)

_REBUILT_FROM_BOTH = Step(
    "centered",
    "The reconstruction, still centered",
    lambda scores, V: V @ scores,
    symbol="ẑ",
    working=r"""Walk along each kept direction as far as its score says:
    $$\begin{aligned} \hat z = t_1 v_1 + t_2 v_2
    &= <<factor(scores[0])>>\,<<V.T[0]>> + <<factor(scores[1])>>\,<<V.T[1]>> \\
    &= <<scores[0] * V.T[0]>> + <<scores[1] * V.T[1]>> = <<centered>>. \end{aligned}$$""",
    hints=[
        HOW_TO_REBUILD_FROM_TWO,
        r"Multiply every entry of a direction by its score: "
        r"$\hat z = <<factor(scores[0])>>\,<<V.T[0]>> + <<factor(scores[1])>>\,<<V.T[1]>>$.",
    ],
    mistakes=mistakes.IN_REBUILDING_FROM_TWO,
)

UNCENTERED = Step(
    "original",
    "The reconstruction in the original units",
    lambda centered, mean: mean + centered,
    symbol="x̂",
    working=r"Undo the centering: $\hat x = \bar x + \hat z = <<mean>> + <<centered>> = <<original>>$.",
    hints=[
        r"First rebuild the centered point: $\hat z$ is the sum of $t_j v_j$ over the kept components.",
        r"$\hat z$ is measured from the mean. Add the means back, once: $\hat x = <<mean>> + \hat z$.",
    ],
    mistakes=[
        Mistake(
            "Means not restored",
            lambda centered: centered,
            "you stop at the centered point. It says how far each variable is from its mean; add <<mean>> back.",
        ),
        Mistake(
            "Means restored twice",
            lambda centered, mean: 2 * mean + centered,
            "you add the means <<mean>> twice. They were subtracted once, so they come back once.",
        ),
        Mistake(
            "Means subtracted again",
            lambda centered, mean: centered - mean,
            "you subtract <<mean>> from <<centered>>. Centering subtracted the means, so undoing it adds them.",
        ),
    ],
)

_MEANS_IN_THE_SCORES = [
    Mistake(
        "Means added before projecting",
        lambda z, mean, V: (z + mean) @ V,
        "you add the means first and project <<z + mean>>. "
        "Scores come from the centered point; the means go back in at the very end.",
    ),
    Mistake(
        "Centered twice",
        lambda z, mean, V: (z - mean) @ V,
        "you subtract <<mean>> from z. The point <<z>> is already centered.",
    ),
]

THERE_AND_BACK = Problem(
    "practice-1",
    "Practice 1: there and back",
    r"""A courier logs the minutes spent loading and driving on each trip. The means are $\bar x = <<mean>>$,
    and one trip, already centered, is $z = <<z>>$. """
    r"""The directions, chosen for easy arithmetic, are $v_1 = <<V.T[0]>>$ and $v_2 = <<V.T[1]>>$.

    Keep both components ($k = 2$). Find the trip's scores, then use them to rebuild it in minutes.""",
    [
        replace(_SCORES, mistakes=[*mistakes.IN_TWO_SCORES, *_MEANS_IN_THE_SCORES]),
        replace(_REBUILT_FROM_BOTH, label=""),  # without a label it is working, and is not asked
        replace(UNCENTERED, unit="min"),
    ],
    givens={"z": (1, 2), "V": Q, "mean": (5, 10)},
    draw=draw_with_means,
)

REBUILT_FROM_ONE = Step(
    "centered",
    "The reconstruction, still centered",
    lambda score, V: score * V[:, 0],
    symbol="ẑ",
    working=r"""Walk along each kept direction as far as its score says:
    $$\begin{aligned} \hat z = t_1 v_1 &= <<factor(score)>>\,<<V.T[0]>> = <<centered>>. \end{aligned}$$""",
    hints=[
        r"Each kept direction is stretched by its own score, $t_j = z \cdot v_j$. Here $\hat z = t_1 v_1$.",
        r"Multiply every entry of a direction by its score: $\hat z = <<factor(score)>>\,<<V.T[0]>>$.",
    ],
    mistakes=mistakes.IN_REBUILDING_FROM_ONE,
)

RESIDUAL = Step(
    "residual",
    "The residual",
    lambda z, centered: z - centered,
    other_ways=[lambda z, V: (z @ V[:, -1]) * V[:, -1]],
    symbol="e",
    working=r"The residual is what was missed: $e = z - \hat z = <<z>> - <<centered>> = <<residual>>$.",
    hints=[
        "The residual is what you must add to the reconstruction to get the observation back.",
        r"Subtract entry by entry, the observation first: $e = <<z>> - \hat z$.",
    ],
    mistakes=[
        Mistake(
            "Residual sign reversed",
            lambda z, centered: centered - z,
            "you take <<centered>> − <<z>>. The residual is observed minus rebuilt, z − ẑ, so that ẑ + e = z.",
        ),
        Mistake(
            "Reconstruction added",
            lambda z, centered: z + centered,
            "you add <<centered>> to <<z>>. The residual is the difference between them, z − ẑ.",
        ),
        Mistake(
            "Minus sign dropped",
            lambda z, centered: z - abs(centered) if centered.min() < -1e-9 else None,
            "you lose a minus sign in <<centered>>. Subtracting a negative entry adds: 1 − (−2) is 3.",
        ),
        Mistake(
            "Minus sign dropped",
            lambda z, centered: abs(z) - centered if z.min() < 0 else None,
            "you lose a minus sign in <<z>>. Keep it as you subtract: −3 − 2 is −5, not 1.",
        ),
        Mistake(
            "Minus sign dropped",
            lambda z, centered: abs(z - centered) if (z - centered).min() < -1e-9 else None,
            "you give only the size of each difference. An entry is negative where ẑ is above z.",
        ),
    ],
)

KEEP_ONE = Problem(
    "practice-2",
    "Practice 2: keep one component",
    r"""A weather station records the temperature at noon and at midnight, in °C. One day, centered, is
    $z = <<z>>$. The directions, chosen for easy arithmetic, are $v_1 = <<V.T[0]>>$ and $v_2 = <<V.T[1]>>$.

    Keep one component ($k = 1$). Find the score, the centered reconstruction $\hat z$ and the residual $e$.""",
    [SCORE, REBUILT_FROM_ONE, RESIDUAL],
    givens={"z": (3, 0), "V": P},
    draw=draw_point,
)

FULL_BASIS = Problem(
    "practice-4",
    "Practice 4: a full basis loses nothing",
    r"""A class sits two quizzes. One student's marks, centered, are $z = <<z>>$. """
    r"""The directions, chosen for easy arithmetic, are $v_1 = <<V.T[0]>>$ and $v_2 = <<V.T[1]>>$.

    Keep both components ($k = 2$). Find the scores, then add up their two contributions to get $\hat z$.
    Do the addition in full: it is how you check the scores.""",
    [_SCORES, _REBUILT_FROM_BOTH],
    givens={"z": (4, 1), "V": P},
    draw=draw_point,
)

SQUARED_ERROR = replace(
    SQUARED_LENGTH,
    other_ways=[lambda z, V: (z @ V[:, -1]) ** 2, lambda z, centered: z @ z - centered @ centered],
    mistakes=[
        *mistakes.IN_A_SQUARED_LENGTH,
        Mistake("Retained score squared", lambda centered: centered @ centered, mistakes.RETAINED_SQUARED),
    ],
)

HOW_MUCH_IS_LOST = Problem(
    "practice-5",
    "Practice 5: how much is lost?",
    r"""A workshop measures the length and width of tiles, in mm. One tile, centered, is $z = <<z>>$. """
    r"""The directions, chosen for easy arithmetic, are $v_1 = <<V.T[0]>>$ and $v_2 = <<V.T[1]>>$.

    Keep one component ($k = 1$). Find the centered reconstruction $\hat z$, the residual $e$ and its squared
    length $\|e\|^2$.""",
    [
        replace(SCORE, label=""),
        REBUILT_FROM_ONE,
        RESIDUAL,
        replace(SQUARED_ERROR, other_ways=[*SQUARED_ERROR.other_ways, lambda z, score: z @ z - score**2]),
    ],
    givens={"z": (-1, 2), "V": Q},
    draw=draw_point,
)
