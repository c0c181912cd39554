"""Later directions, the total variance and the proportion that each component explains."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import Array, draw_space, unit_length
from pcalessons.shared.mistakes import NOT_PERCENT
from pcalessons.shared.steps import SCORE_ON_OWN_DIRECTION
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice

from . import functions


def _largest_first(values: Array) -> Array:
    return np.sort(values)[::-1]


def _draw_observation(dice: Dice, u: Array) -> Array | None:
    """A point whose score along u/3 is a whole number other than 0 and ±1."""
    z = dice.integers(-6, 6, 3)
    return z if z.all() and z @ u % 3 == 0 and abs(z @ u) > 3 else None


def _draw_third(dice: Dice) -> dict[str, Any] | None:
    S, _, (a, b, c) = draw_space(dice)
    z = _draw_observation(dice, c)
    return None if z is None else {"S": S, "a": a, "b": b, "z": z}


def _draw_second(dice: Dice) -> dict[str, Any] | None:
    S, eigenvalues, rows = draw_space(dice)
    z = _draw_observation(dice, rows[1])
    return None if z is None else {"S": S, "listed": dice.shuffled(eigenvalues.tolist()), "z": z}


def _draw_trace(dice: Dice) -> dict[str, Any] | None:
    S, eigenvalues, _ = draw_space(dice)
    return {"S": S, "known": dice.shuffled(eigenvalues.tolist())[:2]} if np.triu(S, 1).sum() else None


def _draw_shares(dice: Dice) -> dict[str, Any] | None:
    total = dice.pick((20, 25, 40, 50, 200))
    three = dice.integers(1, total // 2, 3)
    listed = np.array(dice.shuffled([*three, total - three.sum()]))
    unsorted = listed[:2].sum() < np.sort(listed)[2:].sum()
    return {"listed": listed} if listed.min() > 0 and len(set(listed)) == 4 and unsorted else None


def _perpendicular_to(a: Array, b: Array) -> Array:
    """The unit vector perpendicular to both, with its first entry positive."""
    u = np.cross(a, b)
    return unit_length(u * np.sign(u[0]))


def _eigenvector(S: Array, eigenvalue: float) -> Array:
    return _perpendicular_to(*(S - eigenvalue * np.eye(3))[:2])


_ONE_THIRD = Step("third", "", lambda: 1 / 3)  # for other_ways: on paper, 2/3 may be 2 × 0.33
_UNNORMALIZED = "you solve the equations and stop. Divide your vector by its length."

_THIRD = Problem(
    "components-third",
    "The last direction",
    r"""The first two principal directions of $$S = <<S>>$$ are $v_1 = \tfrac13 <<a>>$ and $v_2 = \tfrac13 <<b>>$.
    Find the third, with whichever sign you like, and the variance along it. Then find the third score of the centered
    observation $z = <<z>>$. You may type fractions, such as 2/3.""",
    [
        _ONE_THIRD,
        Step(
            "direction",
            "The third principal direction, of length 1",
            _perpendicular_to,
            other_ways=[lambda third, a, b: third * np.round(3 * _perpendicular_to(a, b))],
            symbol="v₃",
            either_sign=True,
            working=r"""It must satisfy $<<a>> \cdot w = 0$ and $<<b>> \cdot w = 0$. Put $w_1 = <<3 * direction[0]>>$
            (any number but 0 would do), which leaves
            <% for u in (a, b) %>$$(<<u[1]>>)\,w_2 + (<<u[2]>>)\,w_3 = <<(-3 * direction[0] * u[0])>>$$ <% endfor %>
            Solve this pair to get $w = <<3 * direction>>$. Its length is 3, so
            $v_3 = \tfrac13 <<3 * direction>>$, or its negative.""",
            hints=[
                "In three variables, only one line is perpendicular to both given directions.",
                r"Put $w_1 = 1$, and solve $<<a>> \cdot w = 0$ and $<<b>> \cdot w = 0$. Then divide by the length.",
            ],
            mistakes=[
                Mistake("Direction not normalized", lambda a, b: np.cross(a, b) / 3, _UNNORMALIZED),
                Mistake("Direction not normalized", lambda a, b: np.cross(a, b), _UNNORMALIZED),
                Mistake(
                    "Squared length for length",
                    lambda a, b: _perpendicular_to(a, b) / 3,
                    "you divide a vector of length 3 by 9, the sum of its squares. Take the square root first.",
                ),
                Mistake(
                    "Minus sign dropped",
                    lambda a, b: _perpendicular_to(a, b) * (1, -1, 1),
                    "the middle entry has the wrong sign. Check that your dot products with v₁ and v₂ are both 0.",
                ),
            ],
        ),
        Step(
            "variance",
            "The variance along it",
            lambda S, direction: direction @ (S @ direction),
            other_ways=[lambda S, direction: S[0] @ direction / direction[0]],
            symbol="λ₃",
            working=r"$S$ sends $<<3 * direction>>$ to $<<S.dot(3 * direction)>>$, which is $<<variance>>$ times it.",
            hints=[
                "The variance along an eigenvector is its eigenvalue.",
                "Multiply a whole-numbered multiple of your direction by $S$, and read off the factor.",
            ],
            mistakes=[
                Mistake(
                    "Diagonal taken for the eigenvalues",
                    lambda S: S[2, 2],
                    "you read off S₃₃. That is the variance of the third variable, not of the third component.",
                ),
                Mistake(
                    "Direction not normalized",
                    lambda S, a, b: 9 * S.trace() - a @ S @ a - b @ S @ b,
                    "you work out wᵀSw for a vector of length 3. It is the variance only for length 1.",
                ),
            ],
        ),
        SCORE_ON_OWN_DIRECTION,
    ],
    givens={"S": [[8, 0, 2], [0, 6, -2], [2, -2, 7]], "a": (2, -1, 2), "b": (2, 2, -1), "z": (5, 1, -3)},
    draw=_draw_third,
)

_SECOND = Problem(
    "components-second",
    "The second direction, from its eigenvalue",
    r"""The eigenvalues of $$S = <<S>>$$ are $<<listed[0]>>$, $<<listed[1]>>$ and $<<listed[2]>>$, in no particular
    order. Find the second principal direction, with whichever sign you like, and the second score of the centered
    observation $z = <<z>>$. You may type fractions, such as 2/3.""",
    [
        Step(
            "eigenvalue",
            "",
            lambda listed: np.sort(listed)[1],
            working=r"The second largest eigenvalue is $\lambda_2 = <<eigenvalue>>$.",
            mistakes=[
                Mistake(
                    "Eigenvalues unsorted",
                    lambda listed: None if listed[1] == np.sort(listed)[1] else listed[1],
                    "you use <<listed[1]>> because it is listed second. Components are numbered by size.",
                ),
                Mistake(
                    "Wrong component kept",
                    lambda listed: None if listed[1] == listed.max() else listed.max(),
                    "you use the largest eigenvalue. That one belongs to the first principal direction.",
                ),
                Mistake(
                    "Wrong component kept",
                    lambda listed: None if listed[1] == listed.min() else listed.min(),
                    "you use the smallest eigenvalue. That one belongs to the third principal direction.",
                ),
            ],
        ),
        _ONE_THIRD,
        Step(
            "direction",
            "The second principal direction, of length 1",
            _eigenvector,
            other_ways=[lambda third, S, eigenvalue: third * np.round(3 * _eigenvector(S, eigenvalue))],
            symbol="v₂",
            either_sign=True,
            working=r"""$$S - <<eigenvalue>>I = <<S - eigenvalue * np.eye(3)>>$$ Every row must have dot product 0
            with $w$. Put $w_1 = <<3 * direction[0]>>$ and solve two rows for the rest: $w = <<3 * direction>>$. The
            remaining row checks it. Its length is 3, so $v_2 = \tfrac13 <<3 * direction>>$, or its negative.""",
            hints=[
                r"Choose the eigenvalue that belongs to the second component, and solve $(S - \lambda I)\,w = 0$.",
                r"Subtract $<<eigenvalue>>$ from the diagonal. Put $w_1 = 1$, solve two rows for $w_2$ and $w_3$, and "
                "divide by the length.",
            ],
            mistakes=[
                Mistake(
                    "Direction not normalized", lambda S, eigenvalue: 3 * _eigenvector(S, eigenvalue), _UNNORMALIZED
                )
            ],
        ),
        SCORE_ON_OWN_DIRECTION,
    ],
    givens={"S": [[6, -2, 2], [-2, 5, 0], [2, 0, 7]], "listed": (6, 3, 9), "z": (5, -3, -2)},
    draw=_draw_second,
)


_TRACE = Problem(
    "components-trace",
    "The missing eigenvalue",
    r"""Two of the eigenvalues of the covariance matrix $$S = <<S>>$$ are $<<known[0]>>$ and $<<known[1]>>$. Find the
    remaining one without a determinant, and then the proportion of variance that PC1 explains.""",
    [
        Step(
            "missing",
            "The remaining eigenvalue",
            lambda S, known: S.trace() - known.sum(),
            symbol="λ",
            working=r"The eigenvalues add up to the trace, $<<S[0][0]>> + <<S[1][1]>> + <<S[2][2]>> = <<S.trace()>>$. "
            r"That leaves $<<S.trace()>> - <<known[0]>> - <<known[1]>> = <<missing>>$.",
            hints=["What do all three eigenvalues add up to?", "The trace is the sum of the diagonal of $S$."],
            mistakes=[
                Mistake(
                    "Covariances added to the total",
                    lambda S, known: S.sum() - known.sum(),
                    "you take the total as the sum of all of S. Only the diagonal holds variances.",
                ),
                Mistake(
                    "Total taken to be p",
                    lambda known: 3 - known.sum(),
                    "you take the total to be 3. That holds for standardized variables, and these are not.",
                ),
            ],
        ),
        Step(
            "share",
            "The proportion that PC1 explains, in per cent",
            lambda S, known, missing: 100 * (max(missing, *known) / S.trace()),
            symbol="share",
            decimals=1,
            working=r"PC1 has the largest of the three, so its proportion is $<<[missing, known.max()]|max>> "
            r"/ <<S.trace()>>$, or <<share|round(1)>>%.",
            hints=["Which of the three eigenvalues belongs to PC1?", "Divide the largest by the trace."],
            mistakes=[
                Mistake(
                    "Eigenvalues unsorted",
                    lambda S, known, missing: None if known[0] > max(known[1], missing) else 100 * known[0] / S.trace(),
                    "you take <<known[0]>> for PC1 because it is listed first. PC1 has the largest eigenvalue.",
                ),
                Mistake(
                    "Diagonal taken for the eigenvalues",
                    lambda S: 100 * S.diagonal().max() / S.trace(),
                    "you use the largest entry on the diagonal. That is one variable's variance, and PC1 has more.",
                ),
                Mistake(
                    "Fraction for per cent", lambda S, known, missing: max(missing, *known) / S.trace(), NOT_PERCENT
                ),
            ],
        ),
    ],
    givens={"S": [[14, 4, 0], [4, 12, 4], [0, 4, 10]], "known": (12, 6)},
    draw=_draw_trace,
)


def _percentages(values: Array) -> Array:
    return np.asarray(100 * (values / values.sum()))


_SHARES = Problem(
    "components-shares",
    "Proportions of variance explained",
    r"""A program lists the four eigenvalues of a covariance matrix as $<<listed>>$. You keep the first two principal
    components.""",
    [
        Step(
            "shares",
            "The proportions of the total variance that PC1 and PC2 explain, in per cent",
            lambda listed: _percentages(_largest_first(listed))[:2],
            symbol="PC",
            decimals=1,
            working=r"""Sorted, the eigenvalues are $<<np.sort(listed)[::-1]>>$, and all four add up to
            $<<listed.sum()>>$. Divide the first two by that: <<shares[0]>>% and <<shares[1]>>%.""",
            hints=[
                "Sort the eigenvalues first. Each is already a variance.",
                "Divide each of the two largest by the sum of all four, $<<listed.sum()>>$.",
            ],
            mistakes=[
                Mistake(
                    "Shares over the kept components only",
                    lambda listed: _percentages(_largest_first(listed)[:2]),
                    "you divide by the sum of the two that you keep. Such proportions always add up to 100%, however "
                    "much is lost. Divide by the sum of all four.",
                ),
                Mistake(
                    "Eigenvalues unsorted",
                    lambda listed: _percentages(listed)[:2],
                    "you take <<listed[0]>> and <<listed[1]>> because they are listed first. Components are numbered "
                    "from the largest eigenvalue down.",
                ),
                Mistake(
                    "Square roots for variances",
                    lambda listed: _percentages(np.sqrt(_largest_first(listed)))[:2],
                    "you take square roots first. Those are standard deviations, and it is variances that add up.",
                ),
                Mistake(
                    "Eigenvalues squared",
                    lambda listed: _percentages(_largest_first(listed) ** 2)[:2],
                    "you square the eigenvalues. Each is a variance already.",
                ),
                Mistake("Fraction for per cent", lambda listed: _largest_first(listed)[:2] / listed.sum(), NOT_PERCENT),
            ],
        ),
        Step(
            "lost",
            "The proportion that you lose, in per cent",
            lambda shares: 100 - shares.sum(),
            other_ways=[
                lambda listed: 100 * (np.sort(listed)[:2].sum() / listed.sum()),
                lambda listed: (100 * (np.sort(listed)[:2] / listed.sum())).sum(),
            ],
            symbol="share",
            working=r"$100 - <<shares[0]>> - <<shares[1]>> = <<lost>>$.",
            hints=["All four proportions add up to 100%.", "Subtract both kept proportions from 100."],
            mistakes=[
                Mistake(
                    "Only one component counted",
                    lambda shares: 100 - shares[0],
                    "you subtract the proportion of PC1 alone. You keep PC2 as well.",
                ),
                Mistake(
                    "Kept variance for lost",
                    lambda shares: shares.sum(),
                    "you add the two proportions and stop. That is the cumulative proportion, which you keep.",
                ),
                Mistake("Fraction for per cent", lambda listed: np.sort(listed)[:2].sum() / listed.sum(), NOT_PERCENT),
            ],
        ),
    ],
    givens={"listed": (4, 9, 1, 36)},
    draw=_draw_shares,
)

_PREDICT = Problem(
    "components-predict",
    "Predict before you spin",
    r"""Three variables have a covariance matrix with eigenvalues 2.00, 0.77 and 0.23. A unit direction $w$ spins
    through a full turn, always perpendicular to the first principal direction.""",
    [
        choice(
            "range",
            "What does the variance along w do?",
            Option(
                "It moves between 0.23 and 0.77.",
                "The other two eigenvectors both lie in that plane. One is its best direction and one its worst.",
            ),
            Option(
                "It moves between 0.23 and 2.00.",
                "Only v₁ and −v₁ have variance 2.00. Can w ever point along either?",
            ),
            Option(
                "It moves between 0.00 and 1.00.",
                "1.00 is all the variance left in the plane, and w holds all of it only if the cloud is flat. Can "
                "any direction have less variance than the smallest eigenvalue?",
            ),
            Option(
                "It stays at 0.50 all the way round.",
                "0.50 is its average. It would stay there only if the cloud looked round from along v₁.",
            ),
            hints=[
                "By the spectral theorem, the three eigenvectors are perpendicular to one another.",
                "Which eigenvectors does $w$ pass through as it spins, and what is the variance along each?",
            ],
        )
    ],
)

_MULTIPLIER = Problem(
    "components-multiplier",
    "Give the reason",
    r"""The proof that $\gamma = 0$ needs $v_1^\top S w = 0$, where $w$ is the candidate for the second direction.""",
    [
        choice(
            "reason",
            "Which facts give this, at that point of the proof?",
            Option(
                "S is symmetric, v₁ is an eigenvector, and w is perpendicular to v₁.",
                "Symmetry moves S on to v₁, where it becomes the number λ₁. What is left is λ₁ times v₁ᵀw, which is 0.",
            ),
            Option(
                "w is an eigenvector, w has length 1, and w is perpendicular to v₁.",
                "That w is an eigenvector is what we are trying to prove, so the proof cannot use it.",
                mistake="Conclusion assumed",
            ),
            Option(
                "w is perpendicular to v₁, and any matrix keeps right angles as they are.",
                "Most matrices do not. For the five rows, (1, 0) is perpendicular to (0, 1), but S sends them to "
                "(26, 18) and (18, 36.5).",
            ),
            Option(
                "The data are centered, so the scores along v₁ and w both have mean zero.",
                "That is true of any two directions, and most pairs do not give zero here.",
            ),
            hints=[
                "List what is known about $v_1$, and what is known so far about $w$.",
                r"Write $v_1^\top S w$ as $(S v_1)^\top w$. What allows that, and what comes next?",
            ],
        )
    ],
)

_PRESERVED = Problem(
    "components-preserved",
    "What PCA leaves alone",
    "You replace each centered observation by its scores on all $p$ components.",
    [
        choice(
            "same",
            "Which of these is the same afterwards, for every data set?",
            Option(
                "The sum of the column variances",
                "It is the trace before and the sum of the eigenvalues after, and those are equal.",
            ),
            Option(
                "The whole covariance matrix",
                "For the five rows the covariance is 18 before and 0 after.",
                mistake="Covariance matrix thought to be preserved",
            ),
            Option(
                "The largest of the column variances",
                "For the five rows it is 36.5 before and 50 after.",
                mistake="Diagonal taken for the eigenvalues",
            ),
            Option(
                "The sum of the standard deviations",
                "For the five rows it is 11.14 before and 10.61 after.",
                mistake="Square roots for variances",
            ),
            hints=["Try each option on the five rows.", "Compare $S$ with the covariance matrix of the scores."],
        ),
        choice(
            "ball",
            "The cloud is a round ball, with the same variance in every direction. What shape do its scores make?",
            Option("The same ball, perhaps turned", "Changing to perpendicular unit axes changes no distance."),
            Option(
                "An ellipsoid, longest along PC1",
                "That needs more variance along PC1 than along PC2. What are the two variances here?",
                mistake="PCA thought to stretch the cloud",
            ),
            Option("A flat disc, with no thickness", "Flattening comes from dropping a component, and you kept all."),
            Option(
                "None, as there are no eigenvectors",
                "S is a multiple of I, so every direction is an eigenvector. There is a choice, not a lack.",
            ),
            hints=[
                "What is the variance along each component?",
                "Does taking scores move one point away from another?",
            ],
        ),
    ],
)

_FLAW = Problem(
    "components-flaw",
    "Find the flawed line",
    r"""A student claims that any two eigenvectors of a symmetric matrix $S$ that lie on different lines are
    perpendicular. Let $Sa = \alpha a$ and $Sb = \beta b$.

    1. $a^\top S b = \beta\,a^\top b$
    2. $a^\top S b = (Sa)^\top b = \alpha\,a^\top b$
    3. $(\alpha - \beta)\,a^\top b = 0$
    4. $a^\top b = 0$

    But $(1, 0)$ and $(1, 1)$ are both eigenvectors of the identity matrix, and they are not perpendicular.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "This replaces Sb by βb and moves the number β to the front."),
            Option("Line 2", "(Sa)ᵀ is aᵀSᵀ, and that is aᵀS because S is symmetric."),
            Option(
                "Line 3",
                "Lines 1 and 2 give two expressions for one number, and this subtracts one from the other.",
            ),
            Option(
                "Line 4",
                "It divides by α − β, which is 0 when the eigenvalues tie. Eigenvectors with a tied eigenvalue can be "
                "chosen perpendicular, but need not be.",
            ),
            right=3,
            shuffle=False,
            hints=["Put the two vectors and $S = I$ into each line.", r"What are $\alpha$ and $\beta$ here?"],
        )
    ],
)

_SIGNS = Problem(
    "components-signs",
    "Two programs disagree",
    r"""For a data set with no tied eigenvalues, your program gives $v_2 = (0.48, 0.64, -0.60)$, and a second score of
    $1.5$ for the first observation. A friend's program is also correct, and prints a different result.""",
    [
        choice(
            "result",
            "Which could it be?",
            Option(
                "v₂ = (−0.48, −0.64, 0.60), score −1.5",
                "The whole direction flips and the score flips with it, so their product, the projection, is the same.",
            ),
            Option(
                "v₂ = (−0.48, −0.64, 0.60), score 1.5",
                "Multiply the score by the direction, for both programs. Do they give the same projection?",
                mistake="Sign flipped in one place only",
            ),
            Option(
                "v₂ = (0.48, 0.64, 0.60), score −1.5",
                "Changing the sign of one entry gives a different line, which is no longer the eigenvector's.",
                mistake="Minus sign dropped",
            ),
            Option(
                "v₂ = (0.96, 1.28, −1.20), score 3.0",
                "This lies on the right line, but its length is 2, so its dot products are not scores.",
                mistake="Direction not normalized",
            ),
            hints=["Both must describe the same line with a unit vector.", "Both must give the same projection."],
        )
    ],
)

_TWO_SCORES = Problem(
    "components-two-scores-flaw",
    "Check an argument: one score from another",
    r"""A PCA of a centered table has the first two directions $v_1$ and $v_2$, with $\lambda_1 > \lambda_2 > 0$.
    A student asks what a row's first score says about its second.

    1. The columns of scores, $Zv_1$ and $Zv_2$, both have mean zero.
    2. So their covariance is $v_1^\top S\,v_2$.
    3. That equals $\lambda_2\,v_1^\top v_2$.
    4. So the two columns have correlation 0.
    5. So knowing a row's first score is no help in predicting its second.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "A mean score is the mean row dotted with the direction, and the mean of centered rows is zero.",
            ),
            Option(
                "Line 2",
                "With means of zero, the covariance is (Zv₁)ᵀ(Zv₂) divided by n − 1, and ZᵀZ divided by n − 1 is S.",
            ),
            Option("Line 3", "v₂ is an eigenvector, so Sv₂ = λ₂v₂, and the number λ₂ moves to the front."),
            Option(
                "Line 4",
                "The directions are orthogonal, so the covariance is 0. Dividing by two positive standard "
                "deviations leaves it 0.",
            ),
            Option(
                "Line 5",
                "Correlation 0 rules out only a straight-line prediction. The rows (±4, 2), (±2, −1) and (0, −2) "
                "are their own scores, and in every one t₂ = t₁²/4 − 2 exactly.",
            ),
            Option(
                "Nowhere: every line follows",
                "Sketch the rows (±4, 2), (±2, −1) and (0, −2). Their S is diagonal, so they are their own scores. "
                "Does every line hold for them?",
            ),
            right=4,
            shuffle=False,
            hints=[
                "For each line, name the fact that it uses, and ask exactly what that fact says.",
                r"Try the five rows $(\pm 4, 2)$, $(\pm 2, -1)$ and $(0, -2)$.",
            ],
        )
    ],
)

_STANDARDIZING = Problem(
    "components-standardizing-flaw",
    "Check an argument: components after standardizing",
    r"""A table's covariance matrix $S$ has the orthonormal eigenvectors $v_1, \dots, v_p$, and no column is constant.
    A student wants the PCA of the standardized table, whose covariance matrix is $C$.

    1. Each entry of $C$ is that entry of $S$, divided by the standard deviations of its two variables.
    2. So $C$ is a rescaled $S$, and $v_1, \dots, v_p$ are eigenvectors of $C$ too.
    3. The eigenvalue of $C$ that belongs to $v_j$ is then $v_j^\top C\,v_j$.
    4. These $p$ numbers add up to the trace of $C$, which is $p$.
    5. So the largest of them, divided by $p$, is the proportion that the standardized PC1 explains.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "Dividing a column by a number divides each of its covariances by that number. These are the "
                "correlations.",
            ),
            Option(
                "Line 2",
                "Dividing every entry by one number keeps the eigenvectors, but here the entries have different "
                "divisors. For the five rows of the lessons v₁ is (0.6, 0.8), and after standardizing it lies at "
                "45°.",
            ),
            Option(
                "Line 3", "Given line 2, Cvⱼ is a multiple of vⱼ. Dotting with the unit vector vⱼ picks out the factor."
            ),
            Option(
                "Line 4",
                "The variances along any p orthonormal directions add up to the trace, and C has ones down its "
                "diagonal.",
            ),
            Option(
                "Line 5",
                "Given the lines above, these are all the eigenvalues of C. PC1 explains the largest, divided by "
                "their sum.",
            ),
            Option(
                "Nowhere: every line follows",
                "Try the five rows of the lessons, where v₁ is (0.6, 0.8). Where do the axes of two standardized "
                "variables lie?",
            ),
            right=1,
            shuffle=False,
            hints=[
                "Test each line on two variables with unequal variances.",
                "Lesson 4 found the eigenvectors for the five rows, and for any two standardized variables.",
            ],
        )
    ],
)

PROBLEMS = [
    _PREDICT,
    _MULTIPLIER,
    _THIRD,
    _TRACE,
    _SHARES,
    _SIGNS,
    _SECOND,
    _PRESERVED,
    _FLAW,
    _TWO_SCORES,
    _STANDARDIZING,
    functions.FIT,
]
