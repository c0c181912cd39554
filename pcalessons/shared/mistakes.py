"""The usual slips on the way from an observation to its scores and back.

They read the givens `x` or `z`, `mean`, `s` and `V`, whose columns are all p directions.
"""

import numpy as np

from pcatutor.marking import Mistake

NOT_PERCENT = "you give a fraction of 1. The question asks for per cent, so multiply by 100."
_BACKWARDS = "you take x̄ − x. The order is x − x̄, so that a value above its mean comes out positive."
_LEFT_AS_IT_IS = Mistake(
    "Not centered",
    lambda x: x,
    "you use x = <<x>> as it stands. The directions start from the mean of the data, so subtract <<mean>> first.",
)

IN_CENTERING = [_LEFT_AS_IT_IS, Mistake("Subtracted the wrong way round", lambda x, mean: mean - x, _BACKWARDS)]

IN_ANY_Z_SCORE = [
    Mistake("Subtracted the wrong way round", lambda x, mean, s: (mean - x) / s, _BACKWARDS),
    Mistake(
        "Variance for standard deviation",
        lambda x, mean, s: (x - mean) / s**2,
        "you divide by s² = <<s**2>>. A z-score divides by s itself.",
    ),
    Mistake(
        "Brackets left out",
        lambda x, mean, s: x - mean / s,
        "you work out <<x[0]>> − <<mean[0]>>/<<s[0]>>, which divides only the mean. Subtract first.",
    ),
]

IN_STANDARDIZING = [
    _LEFT_AS_IT_IS,
    Mistake(
        "Not centered",
        lambda x, s: x / s,
        "you divide <<x>> by <<s>> without first subtracting the means <<mean>>.",
    ),
    Mistake(
        "Centered but not standardized",
        lambda x, mean: x - mean,
        "you work with x − x̄ = <<slip>> and never divide by s = <<s>>. "
        "The directions belong to standardized data, so the observation must be standardized too.",
    ),
    *IN_ANY_Z_SCORE,
]

_ROW_OF_V = (
    "you take the dot product with <<V[0]>>, which is a row of V: the first entry of every direction. "
    "A score uses one whole direction, such as v₁ = <<V.T[0]>>."
)
_SIGN_IN_Z = "you lose a minus sign in z. Put negative numbers in brackets before you multiply."
_SIGN_IN_V = "you lose a minus sign in a direction. Put negative numbers in brackets before you multiply."
_LENGTHS = (
    "you report lengths. A score keeps its sign: it is negative when the point lies behind the origin, "
    "looking along the direction."
)
_NOT_SUMMED = (
    "you multiply entries of z by those of v₁ = <<V.T[0]>> and do not add them up. "
    "A dot product is the sum of all the products: one number for each direction."
)

IN_ONE_SCORE = [
    Mistake("Rows of V used for columns", lambda z, V: z @ V[0], _ROW_OF_V),
    Mistake("Minus sign dropped", lambda z, V: abs(z) @ V[:, 0] if z.min() < 0 else None, _SIGN_IN_Z),
    Mistake("Minus sign dropped", lambda z, V: z @ abs(V[:, 0]) if V[:, 0].min() < 0 else None, _SIGN_IN_V),
    Mistake("Length for score", lambda z, V: abs(z @ V[:, 0]) if z @ V[:, 0] < 0 else None, _LENGTHS),
    Mistake("Products not summed", lambda z, V: z[0] * V[0, 0], _NOT_SUMMED),
    Mistake(
        "Wrong component kept",
        lambda z, V: z @ V[:, 1],
        "you project onto v₂ = <<V.T[1]>>. Keeping one component means keeping the first, v₁.",
    ),
]

IN_TWO_SCORES = [
    Mistake("Rows of V used for columns", lambda z, V: V[:2] @ z, _ROW_OF_V),
    Mistake("Minus sign dropped", lambda z, V: abs(z) @ V[:, :2] if z.min() < 0 else None, _SIGN_IN_Z),
    Mistake("Minus sign dropped", lambda z, V: z @ abs(V[:, :2]) if V[:, :2].min() < 0 else None, _SIGN_IN_V),
    Mistake("Length for score", lambda z, V: abs(z @ V[:, :2]) if (z @ V[:, :2]).min() < 0 else None, _LENGTHS),
    Mistake("Products not summed", lambda z, V: (z * V[:, 0])[:2], _NOT_SUMMED),
    Mistake(
        "Scores swapped",
        lambda z, V: (z @ V[:, :2])[::-1],
        "you list the scores in reverse. The first score belongs to v₁ = <<V.T[0]>>.",
    ),
]

_ROW_FOR_DIRECTION = "you multiply the first score by <<V[0]>>, a row of V. It goes with the direction v₁ = <<V.T[0]>>."
ALL_COMPONENTS_ADDED = Mistake(
    "Omitted component added",
    lambda z: z,
    "you add the omitted component as well. All the components together give the observation back; "
    "a truncation adds only the kept ones.",
)

IN_REBUILDING_FROM_ONE = [
    Mistake(
        "Scores reported as coordinates",
        lambda score: np.array([score, 0]),
        "you write down <<score>> as if it were the point. A score counts steps along a direction, "
        "and is not a value of any variable: multiply it by its direction.",
    ),
    Mistake("Rows of V used for columns", lambda score, V: score * V[0], _ROW_FOR_DIRECTION),
    ALL_COMPONENTS_ADDED,
    Mistake(
        "Wrong component kept",
        lambda z, V: (z @ V[:, 1]) * V[:, 1],
        "you leave out v₁ and keep v₂. It is the last component that is dropped.",
    ),
    Mistake(
        "Direction not multiplied by its score",
        lambda V: V[:, 0],
        "you copy v₁. The direction says which way to go, and the score, <<score>>, says how far.",
    ),
    Mistake(
        "Score paired with the wrong direction",
        lambda score, V: score * V[:, 1],
        "you multiply the first score, <<score>>, by v₂ = <<V.T[1]>>. It belongs with v₁.",
    ),
    Mistake(
        "Scores reported as coordinates",
        lambda z, V: z @ V,
        "you list all the scores as if they were the point. A score counts steps along a direction, "
        "and is not a value of any variable: multiply the kept score by its direction.",
    ),
    Mistake(
        "Scores reported as coordinates",
        lambda score: np.full(2, score),
        "you give every variable the whole score, <<score>>. "
        "The direction v₁ = <<V.T[0]>> says how much of it each one gets.",
    ),
    Mistake(
        "Score multiplied by the observation",
        lambda score, z: score * z,
        "you multiply z by the score, <<score>>. The score is a distance along v₁, so it multiplies v₁.",
    ),
    Mistake(
        "Minus sign dropped",
        lambda score, V: -score * V[:, 0] if score < 0 else None,
        "you treat the score, <<score>>, as positive. A negative score walks backwards along its direction.",
    ),
]

IN_REBUILDING_FROM_TWO = [
    Mistake(
        "Scores reported as coordinates",
        lambda scores, V: np.append(scores, np.zeros(len(V) - 2)),
        "you write down <<scores>> as if it were the point. A score counts steps along a direction, "
        "and is not a value of any variable: multiply it by its direction.",
    ),
    Mistake("Rows of V used for columns", lambda scores, V: scores @ V[:2], _ROW_FOR_DIRECTION),
    Mistake(
        "Kept component left out",
        lambda scores, V: scores[0] * V[:, 0],
        "you stop after t₁v₁. With k = 2 there are 2 contributions to add.",
    ),
    Mistake(
        "Score paired with the wrong direction",
        lambda scores, V: V[:, :2] @ scores[::-1],
        "you multiply t₁ by v₂ and t₂ by v₁. Each score belongs with the direction that it came from.",
    ),
    Mistake(
        "Minus sign dropped",
        lambda scores, V: V[:, :2] @ abs(scores) if scores.min() < 0 else None,
        "you treat all of <<scores>> as positive. A negative score walks backwards along its direction.",
    ),
]

RETAINED_SQUARED = "you square what was kept. That is ‖ẑ‖². The residual's squared length comes from what was omitted."
IN_A_SQUARED_LENGTH = [
    Mistake(
        "Length for squared length",
        lambda residual: np.sqrt(residual @ residual),
        "you take the square root at the end. That is ‖e‖; the question asks for ‖e‖².",
    ),
    Mistake(
        "Total for lost",
        lambda z: z @ z,
        "you square the entries of <<z>>. That is ‖z‖², which is what was kept and what was lost together.",
    ),
    Mistake(
        "Summed before squaring",
        lambda residual: residual.sum() ** 2,
        "you add the entries of <<residual>> and square the sum. Square each entry first, then add.",
    ),
    Mistake(
        "Negative square",
        lambda residual: residual @ abs(residual) if residual.min() < 0 else None,
        "a negative entry of <<residual>> stays negative when squared. Use brackets: (−3)² is 9.",
    ),
]
