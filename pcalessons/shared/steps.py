"""Steps that problems of more than one lesson take. To vary one, use `dataclasses.replace`."""

from pcalessons.shared import mistakes
from pcatutor.marking import Mistake, Step

WHAT_A_SCORE_IS = (
    r"A score says how far $z$ reaches along a direction. It is the dot product $t_j = z \cdot v_j$, "
    "where $z$ is the observation in the coordinates that PCA was fitted in."
)
HOW_TO_REBUILD_FROM_TWO = (
    r"Each kept direction is stretched by its own score, $t_j = z \cdot v_j$. Here $\hat z = t_1 v_1 + t_2 v_2$."
)

SCORE = Step(
    "score",
    "The score on the first direction",
    lambda z, V: z @ V[:, 0],
    symbol="t₁",
    working=r"""A score is the dot product of $z$ with a direction:
    $$t_1 = z \cdot v_1 = <<products(z, V.T[0])>> = <<score>>.$$""",
    hints=[WHAT_A_SCORE_IS, r"Multiply matching entries and add: $t_1 = <<products(z, V.T[0])>>$."],
    mistakes=mistakes.IN_ONE_SCORE,
)

Z_SCORES = Step(
    "z",
    "The standardized observation",
    lambda x, mean, s: (x - mean) / s,
    working=r"""Standardize each variable with its own mean and standard deviation:
    $$z = \left(<% for r in range(x|length) %>\frac{<<x[r]>> - <<factor(mean[r])>>}{<<s[r]>>}
    <<"" if loop.last else ", ">><% endfor %>\right) = <<z>>.$$""",
    hints=[
        "Ask, for each variable, how many standard deviations it lies from its mean.",
        r"$z_1 = (<<x[0]>> - <<factor(mean[0])>>) / <<s[0]>>$. Each other entry uses its own mean and $s$.",
    ],
    mistakes=mistakes.IN_STANDARDIZING,
)


_NOT_UNIT = "you use <<3 * V.T[0]>> and <<3 * V.T[1]>> as they stand. Each has length 3, and a direction has length 1."

# These two are written with fractions, which are easier by hand than 0.3333.
SCORES_IN_THIRDS = Step(
    "scores",
    "The scores",
    lambda z, V: z @ V[:, :2],
    symbol="t",
    working=r"""Each direction is its whole-numbered vector divided by 3. Take the dot product first and divide last:
    $$t_1 = \frac{<<products(z, 3 * V.T[0])>>}{3} = <<scores[0]>>.$$
    $$t_2 = \frac{<<products(z, 3 * V.T[1])>>}{3} = <<scores[1]>>.$$""",
    hints=[
        WHAT_A_SCORE_IS,
        r"Make the direction unit: $v_1 = \frac13 <<3 * V.T[0]>>$. So $t_1 = \frac13 [<<products(z, 3 * V.T[0])>>]$.",
    ],
    mistakes=[*mistakes.IN_TWO_SCORES, Mistake("Direction not normalized", lambda z, V: 3 * z @ V[:, :2], _NOT_UNIT)],
)

REBUILT_IN_THIRDS = Step(
    "centered",
    "The reconstruction, still centered",
    lambda scores, V: V[:, :2] @ scores,
    symbol="ẑ",
    working=r"""Walk along each kept direction as far as its score says:
    $$\begin{aligned} \hat z = t_1 v_1 + t_2 v_2
    &= <<factor(scores[0])>> \cdot \tfrac13 <<3 * V.T[0]>> + <<factor(scores[1])>> \cdot \tfrac13 <<3 * V.T[1]>> \\
    &= <<scores[0] * V.T[0]>> + <<scores[1] * V.T[1]>> = <<scores.dot(V.T[:2])>>. \end{aligned}$$""",
    hints=[
        HOW_TO_REBUILD_FROM_TWO,
        r"Divide each score by 3 first: $\hat z = \frac{t_1}{3} <<3 * V.T[0]>> + \frac{t_2}{3} <<3 * V.T[1]>>$.",
    ],
    mistakes=[
        *mistakes.IN_REBUILDING_FROM_TWO,
        mistakes.ALL_COMPONENTS_ADDED,
        Mistake(
            "Wrong component kept",
            lambda z, V: V[:, 1:] @ (z @ V[:, 1:]),
            "you leave out v₁ and keep v₃. It is the last component that is dropped.",
        ),
        Mistake("Direction not normalized", lambda scores, V: 3 * V[:, :2] @ scores, _NOT_UNIT),
    ],
)

SQUARED_LENGTH = Step(
    "squared_length",
    "The squared length of the residual",
    lambda residual: residual @ residual,
    symbol="‖e‖²",
    working=r"""Square the entries and add:
    $\|e\|^2 = <% for e in residual %><<factor(e)>>^2<<"" if loop.last else " + ">><% endfor %> = <<squared_length>>$.
    As a check, this equals the sum of the squares of the omitted scores.""",
    hints=[
        r"A squared length is a vector's dot product with itself, $e \cdot e$. No square root is taken.",
        r"Square each entry of $e$ and add. You should get the same from the omitted scores, squared.",
    ],
    mistakes=mistakes.IN_A_SQUARED_LENGTH,
)

SCORE_ON_OWN_DIRECTION = Step(
    "score",
    "The score of z along your direction",
    lambda z, direction: z @ direction,
    symbol="t",
    working=r"$t = <<products(z, direction)>> = <<score>>$. With the opposite direction it is $<<(-score)>>$.",
    hints=["The score is the dot product of $z$ with the unit direction.", "Use the signs that you gave above."],
    mistakes=[
        Mistake(
            "Sign flipped in one place only",
            lambda z, direction: -z @ direction,
            "you project on the opposite of <<direction>>. Either sign will do for a direction, but give yours above "
            "and keep to it: the score flips with it.",
        )
    ],
)
