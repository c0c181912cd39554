"""The steps from an observation to its scores and back, with their mistakes, for any number of variables.

They read the givens `x` or `z`, `mean`, `s` and `V`, whose columns are all p directions.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pcatutor.bank.bases import Array
from pcatutor.marking import Mistake, Step
from pcatutor.marking.steps import reading


def with_mistakes(step: Step, *more: Mistake) -> Step:
    """A shared step, with the slips that only one problem's givens allow."""
    return replace(step, mistakes=[*step.mistakes, *more])


def z_step(label: str = "", scaled: bool = True) -> Step:
    """From `x` to `z`. It is asked only if it has a label."""
    if not scaled:
        return Step(
            "z",
            label,
            lambda x, mean: x - mean,
            working=r"Center: $z = x - \bar x = <<x>> - <<mean>> = <<z>>$.",
            hints=["Measure each variable from its own mean.", r"$z = <<x>> - <<mean>>$, entry by entry."],
            mistakes=[
                _NOT_CENTERED,
                Mistake("Subtracted the wrong way round", lambda x, mean: mean - x, _BACKWARDS),
            ],
        )
    return Step(
        "z",
        label,
        lambda x, mean, s: (x - mean) / s,
        working=r"""Standardize each variable with its own mean and standard deviation:
        $$z = \left(<% for r in range(x|length) %>\frac{<<x[r]>> - <<factor(mean[r])>>}{<<s[r]>>}
        <<"" if loop.last else ", ">><% endfor %>\right) = <<z>>.$$""",
        hints=[
            "Ask, for each variable, how many standard deviations it lies from its mean.",
            r"$z_1 = (<<x[0]>> - <<factor(mean[0])>>) / <<s[0]>>$. Each other entry uses its own mean and $s$.",
        ],
        mistakes=[
            _NOT_CENTERED,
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
        ],
    )


_BACKWARDS = "you take x̄ − x. The order is x − x̄, so that a value above its mean comes out positive."
_NOT_CENTERED = Mistake(
    "Not centered",
    lambda x: x,
    "you use x = <<x>> as it stands. The directions start from the mean of the data, so subtract <<mean>> first.",
)


def _scores(z: Array, V: Array, k: int) -> Any:
    return z @ V[:, 0] if k == 1 else z @ V[:, :k]


def scores_name(k: int) -> str:
    return "score" if k == 1 else "scores"


def scores_step(k: int, asked: bool = True, more: Sequence[Mistake] = ()) -> Step:
    """From `z` to the first k scores, named `score` if there is one and `scores` if there are more."""
    label = "The score on the first direction" if k == 1 else "The scores"
    mistakes = [
        Mistake(
            "Rows of V used for columns",
            lambda z, V: _scores(z, V.T, k),
            "you take the dot product with <<V[0]>>, which is a row of V: the first entry of every direction. "
            "A score uses one whole direction, such as v₁ = <<V.T[0]>>.",
        ),
        Mistake(
            "Minus sign dropped",
            lambda z, V: _scores(abs(z), V, k) if z.min() < 0 else None,
            "you lose a minus sign in z. Put negative numbers in brackets before you multiply.",
        ),
        Mistake(
            "Minus sign dropped",
            lambda z, V: _scores(z, abs(V), k) if V[:, :k].min() < 0 else None,
            "you lose a minus sign in a direction. Put negative numbers in brackets before you multiply.",
        ),
        Mistake(
            "Length for score",
            lambda z, V: abs(_scores(z, V, k)) if np.min(_scores(z, V, k)) < 0 else None,
            "you report lengths. A score keeps its sign: it is negative when the point lies behind the origin, "
            "looking along the direction.",
        ),
        Mistake(
            "Products not summed",
            lambda z, V: z[0] * V[0, 0] if k == 1 else (z * V[:, 0])[:k],
            "you multiply entries of z by those of v₁ = <<V.T[0]>> and do not add them up. "
            "A dot product is the sum of all the products: one number for each direction.",
        ),
    ]
    if k == 1:
        why = "you project onto v₂ = <<V.T[1]>>. Keeping one component means keeping the first, v₁."
        mistakes.append(Mistake("Wrong component kept", lambda z, V: z @ V[:, 1], why))
    else:
        why = "you list the scores in reverse. The first score belongs to v₁ = <<V.T[0]>>."
        mistakes.append(Mistake("Scores swapped", lambda z, V: _scores(z, V, k)[::-1], why))
    return Step(
        scores_name(k),
        label if asked else "",
        lambda z, V: _scores(z, V, k),
        symbol="t₁" if k == 1 else "t",
        working="A score is the dot product of $z$ with a direction:\n"
        + "\n".join(
            rf"$$t_{j + 1} = z \cdot v_{j + 1} = <<products(z, V.T[{j}])>> = <<z.dot(V.T[{j}])>>.$$" for j in range(k)
        ),
        hints=[
            r"A score says how far $z$ reaches along a direction. It is the dot product $t_j = z \cdot v_j$, "
            "where $z$ is the observation in the coordinates that PCA was fitted in.",
            r"Multiply matching entries and add: $t_1 = <<products(z, V.T[0])>>$.",
        ],
        mistakes=[*mistakes, *more],
    )


def rebuild_step(name: str, label: str, k: int, p: int = 2) -> Step:
    """From the scores to ẑ."""
    t = scores_name(k)

    def slip(title: str, wrong: Any, why: str) -> Mistake:
        return Mistake(title, reading(lambda t, z, V: wrong(np.atleast_1d(t), z, V), t=t), why)

    mistakes = [
        slip(
            "Scores reported as coordinates",
            lambda t, z, V: np.append(t, np.zeros(p - k)),
            f"you write down <<{t}>> as if it were the point. A score counts steps along a direction, "
            "and is not a value of any variable: multiply it by its direction.",
        ),
        slip(
            "Rows of V used for columns",
            lambda t, z, V: t @ V[:k],
            "you multiply the first score by <<V[0]>>, a row of V. It goes with the direction v₁ = <<V.T[0]>>.",
        ),
    ]
    if k < p:
        mistakes += [
            slip("Omitted component added", lambda t, z, V: z, _ALL_COMPONENTS),
            slip(
                "Wrong component kept",
                lambda t, z, V: V[:, -k:] @ (z @ V[:, -k:]),
                f"you leave out v₁ and keep v{'₂₃'[p - 2]}. It is the last component that is dropped.",
            ),
        ]
    if k == 1:
        mistakes += [
            slip(
                "Direction not multiplied by its score",
                lambda t, z, V: V[:, 0],
                f"you copy v₁. The direction says which way to go, and the score, <<{t}>>, says how far.",
            ),
            slip(
                "Score paired with the wrong direction",
                lambda t, z, V: t[0] * V[:, 1],
                f"you multiply the first score, <<{t}>>, by v₂ = <<V.T[1]>>. It belongs with v₁.",
            ),
            slip(
                "Scores reported as coordinates",
                lambda t, z, V: z @ V,
                "you list all the scores as if they were the point. A score counts steps along a direction, "
                "and is not a value of any variable: multiply the kept score by its direction.",
            ),
            slip(
                "Scores reported as coordinates",
                lambda t, z, V: np.full(p, t[0]),
                f"you give every variable the whole score, <<{t}>>. "
                "The direction v₁ = <<V.T[0]>> says how much of it each one gets.",
            ),
            slip(
                "Score multiplied by the observation",
                lambda t, z, V: t[0] * z,
                f"you multiply z by the score, <<{t}>>. The score is a distance along v₁, so it multiplies v₁.",
            ),
            slip(
                "Minus sign dropped",
                lambda t, z, V: -t[0] * V[:, 0] if t[0] < 0 else None,
                f"you treat the score, <<{t}>>, as positive. A negative score walks backwards along its direction.",
            ),
        ]
    else:
        mistakes += [
            slip(
                "Kept component left out",
                lambda t, z, V: t[0] * V[:, 0],
                f"you stop after t₁v₁. With k = {k} there are {k} contributions to add.",
            ),
            slip(
                "Score paired with the wrong direction",
                lambda t, z, V: V[:, :k] @ t[::-1],
                "you multiply t₁ by v₂ and t₂ by v₁. Each score belongs with the direction that it came from.",
            ),
            slip(
                "Minus sign dropped",
                lambda t, z, V: V[:, :k] @ abs(t) if t.min() < 0 else None,
                f"you treat all of <<{t}>> as positive. A negative score walks backwards along its direction.",
            ),
        ]
    symbols = " + ".join(f"t_{j + 1} v_{j + 1}" for j in range(k))
    each = [t] if k == 1 else [f"{t}[{j}]" for j in range(k)]
    numbers = " + ".join(rf"<<factor({score})>>\,<<V.T[{j}]>>" for j, score in enumerate(each))
    parts = " + ".join(f"<<{score} * V.T[{j}]>>" for j, score in enumerate(each))
    added = rf" \\ &= {parts}" if k > 1 else ""
    return Step(
        name,
        label,
        reading(lambda t, V: V[:, :k] @ np.atleast_1d(t), t=t),
        symbol="ẑ",
        working="Walk along each kept direction as far as its score says:\n"
        rf"$$\begin{{aligned}} \hat z = {symbols} &= {numbers}{added} = <<{name}>>. \end{{aligned}}$$",
        hints=[
            rf"Each kept direction is stretched by its own score, $t_j = z \cdot v_j$. Here $\hat z = {symbols}$.",
            rf"Multiply every entry of a direction by its score: $\hat z = {numbers}$.",
        ],
        mistakes=mistakes,
    )


_ALL_COMPONENTS = (
    "you add the omitted component as well. All the components together give the observation back; "
    "a truncation adds only the kept ones."
)
