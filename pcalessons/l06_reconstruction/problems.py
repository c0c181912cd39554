"""An observation rebuilt from its scores, and the size of what is lost."""

from dataclasses import replace
from typing import Any

import numpy as np

from pcalessons.shared.draws import THIRDS, Array, P, draw_in_thirds, has_distinct_sizes
from pcalessons.shared.mistakes import IN_CENTERING
from pcalessons.shared.steps import REBUILT_IN_THIRDS, SCORE, SCORES_IN_THIRDS
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice

from . import functions, practice


def _draw_raw(dice: Dice) -> dict[str, Any] | None:
    drawn = practice.draw_with_means(dice)
    if drawn is None or abs(drawn["mean"] @ drawn["V"][:, 0]) < 0.05:  # centering must change the score
        return None
    return {"V": drawn["V"], "x": drawn["mean"] + drawn["z"], "mean": drawn["mean"]}


def _draw_scores_and_variances(dice: Dice) -> dict[str, Any] | None:
    t, variances = dice.integers(-7, 7, 4), np.sort(dice.integers(2, 30, 4))[::-1]
    own, average = t[2:] @ t[2:], variances[2:].sum()
    distinct = has_distinct_sizes(t) and has_distinct_sizes(variances) and own not in (average, t[:2] @ t[:2])
    n = 10 * dice.integer(1, 5) + 1
    # No row of a table can lie further out than this, for the table's own variances.
    possible = (t**2 / variances).sum() < (n - 1) ** 2 / n - 0.01
    return {"t": t, "variances": variances, "n": n} if distinct and possible else None


def _each_row_alike(own: float, variances: Array, n: int) -> float | None:
    return None if n * own == (n - 1) * variances[2:].sum() else n * own


def _draw_new_row(dice: Dice) -> dict[str, Any] | None:
    drawn = draw_in_thirds(dice, reach=4)
    return drawn if drawn and abs(drawn["z"]).max() <= 14 else None


def _outside(z: Array, scores: Array) -> Any:
    return z @ z - scores @ scores


_FROM_THE_OBSERVATION = Mistake(
    "Observation for the mean",
    lambda x, centered: x + centered,
    "you add ẑ to the observation <<x>>. The walk starts at the mean, so add it to <<mean>>.",
)

_FROM_RAW = Problem(
    "reconstruction-from-raw",
    "From the measurement to its reconstruction",
    r"""A ferry counts the cars and the bicycles on each crossing. The means are $\bar x = <<mean>>$, and PCA was done
    on the centered counts. """
    r"""The directions, chosen for easy arithmetic, are $v_1 = <<V.T[0]>>$ and $v_2 = <<V.T[1]>>$.

    One crossing has $x = <<x>>$. Keep one component ($k = 1$). Find its score, and its reconstruction as numbers of
    cars and bicycles. They need not be whole.""",
    [
        Step(
            "z",
            "",
            lambda x, mean: x - mean,
            working=r"Center: $z = x - \bar x = <<x>> - <<mean>> = <<z>>$.",
            mistakes=IN_CENTERING,
        ),
        SCORE,
        replace(practice.REBUILT_FROM_ONE, label=""),
        replace(practice.UNCENTERED, mistakes=[*practice.UNCENTERED.mistakes, _FROM_THE_OBSERVATION]),
    ],
    givens={"x": (37, 13), "mean": (30, 15), "V": P},
    draw=_draw_raw,
)

_THREE = Problem(
    "reconstruction-three-variables",
    "Three variables, two components",
    r"""A buoy records the water temperature at three depths, in °C. One day, centered, is $z = <<z>>$. The three
    directions, chosen for easy arithmetic, point along $<<3 * V.T[0]>>$, $<<3 * V.T[1]>>$ and $<<3 * V.T[2]>>$, in
    that order.

    Keep two components ($k = 2$). Find the scores, $\hat z$, the residual and its squared length. Work in fractions.
    Then check your last answer against the score that you left out.""",
    [
        SCORES_IN_THIRDS,
        REBUILT_IN_THIRDS,
        practice.RESIDUAL,
        replace(practice.SQUARED_ERROR, other_ways=[*practice.SQUARED_ERROR.other_ways, _outside]),
    ],
    givens={"z": (9, 3, 6), "V": THIRDS},
    draw=lambda dice: draw_in_thirds(dice, reach=4),
)

_ONE_OR_ALL = Problem(
    "reconstruction-one-or-all",
    "One row's error, and all the rows'",
    r"""A PCA of $n = <<n>>$ rows and four variables has the variances $\lambda = <<variances>>$. One of those rows has
    the scores $t = <<t>>$.

    Keep two components ($k = 2$). Find $\|e\|^2$ for this row, and then the sum of $\|e^{(i)}\|^2$ over all the
    rows.""",
    [
        Step(
            "own",
            "The reconstruction error of this row",
            lambda t: t[2:] @ t[2:],
            symbol="‖e‖²",
            working=r"One row's error comes from its own omitted scores: "
            r"$\|e\|^2 = t_3^2 + t_4^2 = <<factor(t[2])>>^2 + <<factor(t[3])>>^2 = <<own>>$.",
            hints=[
                "Which of the numbers given belong to this row alone?",
                "Square the scores of the components that were left out, and add.",
            ],
            mistakes=[
                Mistake(
                    "Variances for one row's error",
                    lambda variances: variances[2:].sum(),
                    "you add the omitted λ. They describe all the fitted rows together; one row has its own scores.",
                ),
                Mistake(
                    "Retained score squared",
                    lambda t: t[:2] @ t[:2],
                    "you square the kept scores <<t[:2]>>. That is ‖ẑ‖². The error comes from the omitted ones.",
                ),
                Mistake(
                    "Only one omitted component counted",
                    lambda t: t[2] ** 2,
                    "you square t₃ = <<t[2]>> and stop. Every component after the second is omitted.",
                ),
                Mistake(
                    "Summed before squaring",
                    lambda t: t[2:].sum() ** 2,
                    "you add <<t[2:]>> and square the sum. The two parts are at right angles, so their squares add.",
                ),
                Mistake(
                    "Length for squared length",
                    lambda t: np.hypot(*t[2:]),
                    "you take the square root at the end. That is ‖e‖; the question asks for ‖e‖².",
                ),
            ],
        ),
        Step(
            "total",
            "The reconstruction errors of all the rows, added up",
            lambda variances, n: (n - 1) * variances[2:].sum(),
            symbol="Σ‖e‖²",
            working=r"Over the fitted rows, $\sum_i \|e^{(i)}\|^2 = (n - 1)(\lambda_3 + \lambda_4) "
            r"= <<n - 1>>\,(<<variances[2]>> + <<variances[3]>>) = <<total>>$.",
            hints=[
                r"Each $\lambda_j$ is the sum of all the rows' squared scores on component $j$, divided by something.",
                r"$\sum_i \|e^{(i)}\|^2 / (n - 1)$ is the sum of the omitted $\lambda_j$.",
            ],
            mistakes=[
                Mistake(
                    "Variance for sum of squares",
                    lambda variances: variances[2:].sum(),
                    "you add the omitted λ and stop. That is the mean squared error: the sum, divided by n − 1.",
                ),
                Mistake(
                    "Multiplied by n",
                    lambda variances, n: n * variances[2:].sum(),
                    "you multiply by n = <<n>>. A variance was divided by n − 1, so that is what undoes it.",
                ),
                Mistake(
                    "Eigenvalues squared",
                    lambda variances, n: (n - 1) * variances[2:] @ variances[2:],
                    "you square <<variances[2:]>>. A variance is made of squares already.",
                ),
                *(
                    Mistake(
                        "All rows confused with one row",
                        wrong,
                        "you give every row this row's error. The others have scores of their own, and only the "
                        "variances describe them all.",
                    )
                    for wrong in (_each_row_alike, lambda own, n: (n - 1) * own)
                ),
                Mistake(
                    "Kept variance for lost",
                    lambda variances, n: (n - 1) * variances[:2].sum(),
                    "you use <<variances[:2]>>, the variances that are kept. The error comes from the others.",
                ),
            ],
        ),
    ],
    givens={"t": (5, -2, -3, 4), "variances": (20, 12, 5, 2), "n": 21},
    draw=_draw_scores_and_variances,
)


_NEW_ROW = Problem(
    "reconstruction-new-row",
    "A new row, outside the span",
    r"""A PCA was fitted to only three rows of three variables, so it has $m = 2$ components. Their directions point
    along $<<3 * V.T[0]>>$ and $<<3 * V.T[1]>>$. A new row, centered with the fitted means, is $z = <<z>>$.

    Find its two scores and the squared length of its part $z_\perp$ outside the span of the directions. Then
    find $\|e\|^2$ when you keep one component ($k = 1$).""",
    [
        SCORES_IN_THIRDS,
        Step(
            "outside",
            "The squared length outside the span",
            _outside,
            other_ways=[lambda z, V, scores: ((z - V[:, :2] @ scores) ** 2).sum()],
            symbol="‖z⊥‖²",
            working=r"The part inside the span and the part outside are at right angles, so "
            r"$$\|z_\perp\|^2 = \|z\|^2 - t_1^2 - t_2^2 "
            r"= <<z.dot(z)>> - <<scores[0]**2>> - <<scores[1]**2>> = <<outside>>.$$",
            hints=[
                r"$\|z\|^2$ splits into the squared scores and what no direction reaches.",
                r"$\|z\|^2 = <<products(z, z)>>$. Subtract both squared scores.",
            ],
            mistakes=[
                Mistake(
                    "Part outside the span ignored",
                    lambda: 0.0,
                    "you assume that all m components give z back. They do for a fitted row, but this one is new.",
                ),
                Mistake(
                    "Kept component left out",
                    lambda z, scores: _outside(z, scores[:1]),
                    "you subtract only t₁² from ‖z‖². The span holds both directions.",
                ),
                Mistake(
                    "Total for lost",
                    lambda z: z @ z,
                    "you square the entries of z and stop. That includes the part inside the span.",
                ),
                Mistake(
                    "Length for squared length",
                    lambda z, scores: np.sqrt(_outside(z, scores)),
                    "you take the square root at the end. That is ‖z⊥‖; the question asks for ‖z⊥‖².",
                ),
            ],
        ),
        Step(
            "squared_length",
            "The squared length of the residual, with k = 1",
            lambda scores, outside: scores[1] ** 2 + outside,
            other_ways=[
                lambda z, scores: z @ z - scores[0] ** 2,
                lambda z, V, scores: ((z - scores[0] * V[:, 0]) ** 2).sum(),
            ],
            symbol="‖e‖²",
            working=r"$\|e\|^2 = t_2^2 + \|z_\perp\|^2 = <<scores[1]**2>> + <<outside>> = <<squared_length>>$.",
            hints=[
                "Two things are lost: the component that you drop, and the part that no component reaches.",
                r"Add $t_2^2$ to $\|z_\perp\|^2$.",
            ],
            mistakes=[
                Mistake(
                    "Part outside the span ignored",
                    lambda scores: scores[1] ** 2,
                    "you count only the omitted score. The part outside the span is lost as well, whatever k is.",
                ),
                Mistake(
                    "Omitted component added",
                    lambda outside: outside,
                    "you count only the part outside the span. That is the error for k = 2; here t₂ is dropped too.",
                ),
                Mistake(
                    "Retained score squared",
                    lambda scores, outside: scores[0] ** 2 + outside,
                    "you count t₁² as lost. With k = 1 the first component is the one that is kept.",
                ),
            ],
        ),
    ],
    givens={"z": (10, 5, -1), "V": THIRDS},
    draw=_draw_new_row,
)

_PREDICT = Problem(
    "reconstruction-predict",
    "Predict before you move the point",
    r"""There are two variables and two perpendicular unit directions, $v_1$ and $v_2$. You keep only an observation's
    first score, and rebuild it as $t_1 v_1$. Now the observation slides parallel to $v_2$.""",
    [
        choice(
            "slide",
            "What happens to the rebuilt point?",
            Option(
                "It stays where it is.",
                "A move along v₂ is at right angles to v₁, so it leaves t₁ alone. Only the gap changes.",
            ),
            Option(
                "It slides parallel to v₂ as well.",
                "Whatever t₁ is, t₁v₁ is a multiple of v₁. The rebuilt point cannot leave that line.",
                mistake="Omitted component added",
            ),
            Option(
                "It slides along v₁, away from the mean.",
                "It would if t₁ grew in size. Work out (z + cv₂)·v₁ for any number c.",
            ),
            Option(
                "It slides along v₁, towards the mean.",
                "It would if t₁ shrank in size. Work out (z + cv₂)·v₁ for any number c.",
            ),
            hints=[r"The rebuilt point depends only on $t_1 = z \cdot v_1$.", r"What is $v_2 \cdot v_1$?"],
        )
    ],
)

_FLAW = Problem(
    "reconstruction-flaw",
    "Find the flawed line",
    r"""With $p = 4$ variables, a student keeps $k = 2$ components. $V_k$ is the $4 \times 2$ matrix of their
    directions. The student claims that nothing is lost.

    1. The kept scores are $V_k^\top z$.
    2. So the reconstruction is $\hat z = V_k V_k^\top z$.
    3. The directions are orthonormal, so $V_k^\top V_k = I$.
    4. Hence $V_k V_k^\top = I$.
    5. So $\hat z = Iz = z$.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "Each row of the transpose is a direction, so the product holds the two dot products."),
            Option("Line 2", "A matrix times a vector adds up the columns, weighted by the entries: t₁v₁ + t₂v₂."),
            Option(
                "Line 3",
                "This product is the 2×2 table of dot products between the kept directions, which are orthonormal.",
            ),
            Option(
                "Line 4",
                "The order of a product matters. This one is 4×4 and sends v₃ to zero, which no identity does. "
                "Only a square V has both products equal to I.",
            ),
            Option("Line 5", "It is false, but it does follow from the lines above it."),
            right=3,
            shuffle=False,
            hints=["Write down the shape of every product.", "Try each line with $z = v_3$."],
        )
    ],
)

_CROSS_TERM = Problem(
    "reconstruction-cross-term",
    "Give the reason for a line",
    r"""Two components are omitted, so $e = t_3 v_3 + t_4 v_4$. A proof goes on:
    $$\|e\|^2 = t_3^2\,(v_3 \cdot v_3) + 2\,t_3 t_4\,(v_3 \cdot v_4) + t_4^2\,(v_4 \cdot v_4) = t_3^2 + t_4^2.$$""",
    [
        choice(
            "reason",
            "Why does the middle term vanish?",
            Option(
                "The two directions are at right angles.",
                "So v₃·v₄ = 0, whatever the scores are. That is why the result holds for each single observation.",
            ),
            Option(
                "The two columns of scores are uncorrelated.",
                "That makes t₃t₄ add up to zero over all the fitted rows. For one row the product is seldom zero.",
                mistake="All rows confused with one row",
            ),
            Option(
                "The two directions each have length one.",
                "That turns v₃·v₃ and v₄·v₄ into 1, so it explains the outer terms.",
            ),
            Option(
                "The two omitted scores are both small.",
                "They can be large for an unusual row, and the equation is exact however large they are.",
            ),
            hints=[
                "The proof is about one observation, which may have any scores at all.",
                "The middle term has three factors besides the 2. Which is zero for every observation?",
            ],
        )
    ],
)

_SIGNS = Problem(
    "reconstruction-signs",
    "Scores from one program, directions from another",
    r"""Two programs fit the same two-variable data. They agree on $v_1$, but one reports $v_2$ and the other $-v_2$.
    You take an observation's two scores from the first program and the directions from the second, and rebuild it with
    $k = 2$. Neither score is zero.""",
    [
        choice(
            "result",
            "What do you get?",
            Option(
                "The observation mirrored in the line along v₁",
                "You get t₁v₁ − t₂v₂. A sign is free to choose, but a score and its direction must flip together.",
            ),
            Option(
                "The observation itself, since signs are arbitrary",
                "Each program alone would give it back, because (−t₂)(−v₂) = t₂v₂. Count your minus signs.",
                mistake="Direction flipped without its score",
            ),
            Option(
                "The observation's projection on the line along v₁",
                "That is t₁v₁ alone. Your second contribution is not zero, and there is nothing to cancel it.",
            ),
            Option(
                "The observation mirrored in the line along v₂",
                "That mirror would reverse the part along v₁, but the programs agree about that part.",
            ),
            hints=[
                "Write your sum of two contributions, with each sign.",
                r"Compare $t_1 v_1 + t_2 (-v_2)$ with $z = t_1 v_1 + t_2 v_2$ in a sketch.",
            ],
        )
    ],
)

_OTHER_PAIR = Problem(
    "reconstruction-other-pair-flaw",
    "Check an argument: rebuilding from two other directions",
    r"""A PCA of four variables has $\lambda_1 > \lambda_2 > \lambda_3 > \lambda_4$. In place of $v_1$ and $v_2$, a
    student rebuilds each fitted row from its scores along $a = (v_1 + v_2)/\sqrt2$ and $b = (v_1 - v_2)/\sqrt2$.

    1. $a$ and $b$ have length 1, and are orthogonal.
    2. A row's scores along them are $(t_1 + t_2)/\sqrt2$ and $(t_1 - t_2)/\sqrt2$.
    3. So it is rebuilt as $\tfrac12 (t_1 + t_2)(v_1 + v_2) + \tfrac12 (t_1 - t_2)(v_1 - v_2)$.
    4. So its reconstruction error is $t_3^2 + t_4^2$.
    5. So over the fitted rows, $a$ and $b$ lose exactly as much as the first two principal directions do.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "Multiply out, with v₁·v₂ = 0. Each squared length is (1 + 1)/2, and a·b is (1 − 1)/2."),
            Option("Line 2", "A dot product multiplies out, so z·(v₁ + v₂) is t₁ + t₂, and z·(v₁ − v₂) is t₁ − t₂."),
            Option(
                "Line 3",
                "Each direction is multiplied by its own score, and the two divisions by √2 make one by 2. The "
                "directions need not be eigenvectors for this.",
            ),
            Option(
                "Line 4",
                "Multiply line 3 out. The terms in t₁v₂ and t₂v₁ cancel, which leaves t₁v₁ + t₂v₂, the usual "
                "reconstruction.",
            ),
            Option(
                "Line 5",
                "It is true that a alone keeps less than v₁. But b keeps more than v₂ by the same amount, and by "
                "line 4 each row has its usual error.",
            ),
            Option(
                "Nowhere: every line follows",
                "a and b span the same plane as v₁ and v₂, and a reconstruction is the nearest point of that plane. "
                "What eigenvectors add is uncorrelated scores, in order of variance.",
            ),
            right=5,
            shuffle=False,
            hints=[
                "For each line, name the fact that it uses, and ask what that fact needs.",
                "Multiply line 3 out, and collect the terms in $v_1$ and in $v_2$.",
            ],
        )
    ],
)

PROBLEMS = [
    practice.THERE_AND_BACK,
    practice.KEEP_ONE,
    practice.FULL_BASIS,
    practice.HOW_MUCH_IS_LOST,
    _PREDICT,
    _FROM_RAW,
    _FLAW,
    _CROSS_TERM,
    _THREE,
    _ONE_OR_ALL,
    _NEW_ROW,
    _SIGNS,
    _OTHER_PAIR,
    functions.SCORES,
    functions.RECONSTRUCT,
]
