"""Lengths, angles, and the score, projection and residual of one point."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.linalg import norm

from pcalessons.shared.draws import Array, has_distinct_sizes
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice

from . import functions

_THREE_FOUR_FIVE = ((3, 4), (6, 8), (9, 12))
_WHOLE_LENGTHS = (*_THREE_FOUR_FIVE, (12, 16), (5, 12), (7, 24))


def _mixed_up(dice: Dice, entries: tuple[int, ...]) -> Array:
    """A vector of the same length: these entries in any order and with any signs."""
    return np.array([dice.pick((-1.0, 1.0)) * entry for entry in dice.shuffled(entries)])


def _draw_pair(dice: Dice) -> dict[str, Any] | None:
    a, b = (_mixed_up(dice, dice.pick(_WHOLE_LENGTHS)) for _ in range(2))
    return {"a": a, "b": b} if 0.1 < abs(a @ b) / norm(a) / norm(b) < 0.98 else None


def _draw_in_plane(dice: Dice) -> dict[str, Any] | None:
    z, b = dice.integers(-9, 9, 2), _mixed_up(dice, dice.pick(_THREE_FOUR_FIVE))
    score, miss = np.array([z @ b, z @ (b[1], -b[0])]) / norm(b)
    unlike = abs(norm(z) - norm(b)) > 1  # or projecting b onto z would give much the same score
    return {"z": z, "b": b} if z.all() and unlike and has_distinct_sizes(np.array([score, miss, norm(b)])) else None


def _draw_in_space(dice: Dice) -> dict[str, Any] | None:
    z, b = dice.integers(-9, 9, 3), _mixed_up(dice, (1, 2, 2))
    multiple = z @ b / 9  # a whole one keeps the thirds out of the answers
    return (
        {"z": z, "b": b} if z.all() and multiple % 1 == 0 and abs(multiple) > 1 and (z - multiple * b).all() else None
    )


_LENGTH_AND_ANGLE = Problem(
    "projection-length-and-angle",
    "A length, a unit vector and an angle",
    r"""Let $a = <<a>>$ and $b = <<b>>$. Find the length of $b$, the unit vector $w$ that points along $b$, and the
    cosine of the angle $\theta$ between $a$ and $b$.""",
    [
        Step(
            "length",
            "The length of b",
            lambda b: norm(b),
            symbol="‖b‖",
            working=r"$\|b\| = \sqrt{<<products(b, b)>>} = \sqrt{<<b.dot(b)>>} = <<length>>$.",
            hints=["Use Pythagoras' theorem.", "Take the square root of $<<products(b, b)>>$."],
            mistakes=[
                Mistake(
                    "Squared length for length", lambda b: b @ b, "you stop at b·b. The length is its square root."
                ),
                Mistake(
                    "Entries added for length",
                    lambda b: abs(b).sum(),
                    "you add the sizes of the entries. That walks along two sides of the triangle; b is the third.",
                ),
            ],
        ),
        Step(
            "w",
            "The unit vector along b",
            lambda b, length: b / length,
            other_ways=[lambda b, length: 1 / length * b],
            working=r"$w = b / \|b\| = <<b>> / <<length>> = <<w>>$.",
            hints=["Shrink $b$ until its length is 1.", r"Divide both entries of $<<b>>$ by $\|b\|$."],
            mistakes=[
                Mistake(
                    "Squared length for length",
                    lambda b: b / (b @ b),
                    "you divide by b·b. To reach length 1, divide by the length itself.",
                )
            ],
        ),
        Step(
            "cosine",
            "The cosine of the angle",
            lambda a, b, length: a @ b / (norm(a) * length),
            other_ways=[lambda a, w: (a / norm(a)) @ w, lambda a, w: a @ w / norm(a)],
            symbol="cos θ",
            working=r"""$a \cdot b = <<products(a, b)>> = <<a.dot(b)>>$ and $\|a\| = <<np.linalg.norm(a)>>$, so
            $$\cos\theta = \frac{a \cdot b}{\|a\|\,\|b\|} = \frac{<<a.dot(b)>>}{(<<np.linalg.norm(a)>>)(<<length>>)}
            = <<cosine>>.$$""",
            hints=[
                r"Rearrange $a \cdot b = \|a\|\,\|b\| \cos\theta$.",
                r"Divide $<<products(a, b)>>$ by both lengths.",
            ],
            mistakes=[
                Mistake(
                    "Dot product for cosine",
                    lambda a, b: a @ b,
                    "you stop at a·b. A cosine lies between −1 and 1: divide by both lengths.",
                ),
                Mistake(
                    "Divided by one length only",
                    lambda a, b, length: a @ b / length,
                    "you divide a·b by ‖b‖ alone. An angle depends on neither length, so divide by ‖a‖ too.",
                ),
            ],
        ),
    ],
    givens={"a": (12, 5), "b": (-6, 8)},
    draw=_draw_pair,
)

_SCORE = Step(
    "score",
    "The scalar projection, or score",
    lambda z, b: z @ (b / norm(b)),
    other_ways=[lambda z, b: 1 / norm(b) * (z @ b), lambda z, b: z @ b / (b @ b) * norm(b)],
    symbol="t",
    working=r"""The direction has length $\|b\| = \sqrt{<<b.dot(b)>>} = <<np.linalg.norm(b)>>$, so
    $$t = \frac{z \cdot b}{\|b\|} = \frac{<<products(z, b)>>}{<<np.linalg.norm(b)>>} = <<score>>.$$""",
    hints=[
        "The score is a dot product with a *unit* vector. How long is $b$?",
        r"Work out $<<products(z, b)>>$ and divide by $\|b\| = \sqrt{<<b.dot(b)>>}$.",
    ],
    mistakes=[
        Mistake(
            "Direction not normalized",
            lambda z, b: z @ b,
            "you stop at z·b. That is the score only when b has length 1, and <<b>> does not. Divide by ‖b‖.",
        ),
        Mistake(
            "Squared length for length",
            lambda z, b: z @ b / (b @ b),
            "you divide z·b by b·b = <<b.dot(b)>>. That counts steps of b. A score counts steps of length 1.",
        ),
        Mistake(
            "Point and direction swapped",
            lambda z, b: z @ b / norm(z),
            "you divide z·b by ‖z‖, which projects b onto z. Divide by the length of the direction.",
        ),
        Mistake(
            "Length for score",
            lambda z, b: abs(z @ b) / norm(b) if z @ b < 0 else None,
            "you drop the sign. A score is negative when the point lies behind the origin, looking along b.",
        ),
        Mistake(
            "Minus sign dropped",
            lambda z, b: abs(z) @ b / norm(b) if abs(z) @ b != z @ b else None,
            "you lose a minus sign in z. Put negative numbers in brackets before you multiply.",
        ),
    ],
)

_PROJECTION = Step(
    "projection",
    "The vector projection",
    lambda b, score: score * (b / norm(b)),
    other_ways=[
        lambda b, score: score / norm(b) * b,
        lambda b, score: score * b / norm(b),
        lambda b, score: score * (1 / norm(b)) * b,
        lambda z, b: z @ b / (b @ b) * b,
    ],
    symbol="(tw)",
    working=r"""Walk $t$ steps along the unit vector $w = b / \|b\|$:
    $$tw = <<score>> \times \frac{<<b>>}{<<np.linalg.norm(b)>>} = <<projection>>.$$""",
    hints=[
        "The vector projection is a point on the line: the score times the unit vector $w$.",
        r"Multiply your score by $w = <<b>> / <<np.linalg.norm(b)>>$.",
    ],
    mistakes=[
        Mistake(
            "Direction not normalized",
            lambda b, score: score * b,
            "you multiply <<score>> by b = <<b>> itself. The score counts steps of length 1, so multiply it by b/‖b‖.",
        ),
        Mistake(
            "Direction not multiplied by its score",
            lambda b: b / norm(b),
            "you stop at the unit vector. It says which way to go, and the score says how far.",
        ),
    ],
)

_RESIDUAL = Step(
    "residual",
    "The residual",
    lambda z, projection: z - projection,
    symbol="e",
    working=r"""$e = z - tw = <<z>> - <<projection>> = <<residual>>$. It is perpendicular to $b$, as it must be:
    $$e \cdot b = <<products(residual, b)>> = 0.$$""",
    hints=[
        "The residual leads from the projection to the point.",
        "Subtract your projection from $<<z>>$, entry by entry. The result's dot product with $b$ should be 0.",
    ],
    mistakes=[
        Mistake(
            "Residual sign reversed",
            lambda z, projection: projection - z,
            "you take <<projection>> − <<z>>. The point comes first, so that projection + residual = z.",
        ),
        Mistake(
            "Score subtracted from each entry",
            lambda z, score: z - score,
            "you subtract the number <<score>> from every entry of z. Subtract the projection, which is a point.",
        ),
    ],
)

_ONTO_B = Problem(
    "projection-onto-b",
    "Scalar and vector projection",
    "Project the point $z = <<z>>$ onto the line along $b = <<b>>$.",
    [_SCORE, _PROJECTION],
    givens={"z": (-7, 2), "b": (3, 4)},
    draw=_draw_in_plane,
)

_THREE_VARIABLES = Problem(
    "projection-three-variables",
    "A projection in three variables",
    "Project $z = <<z>>$ onto the line along $b = <<b>>$, and find what the line misses.",
    [replace(_SCORE, other_ways=[*_SCORE.other_ways, lambda z, b: z @ (1 / norm(b) * b)]), _PROJECTION, _RESIDUAL],
    givens={"z": (5, -1, 6), "b": (2, -2, 1)},
    draw=_draw_in_space,
)

_PREDICT = Problem(
    "projection-predict",
    "Predict before you drag",
    """A point $z$ has a positive score along the direction $b$. You replace $b$ by $-2b$, which is twice as long and
    points the opposite way.""",
    [
        choice(
            "score",
            "What happens to the score?",
            Option(
                "It changes sign and keeps its size.",
                "The score is measured in steps of length 1, however long b is. Those steps now count the other way.",
            ),
            Option(
                "It changes sign and doubles in size.",
                "That is what z·b does. Has the shadow of z moved any further from the origin?",
                mistake="Direction not normalized",
            ),
            Option(
                "It changes sign and halves in size.",
                "That would count steps as long as b. A score counts steps of length 1.",
            ),
            Option(
                "It keeps both its sign and its size.",
                "That is true of the shadow's distance from the origin. A score also says on which side it lies.",
                mistake="Length for score",
            ),
            hints=["Draw $b$ and $-2b$ from the origin.", "Which way is forwards now, and how long is one step?"],
        ),
        choice(
            "projection",
            "What happens to the projection?",
            Option("It stays where it was.", "The line is the same line, so its nearest point to z is the same point."),
            Option(
                "It crosses to the other side of the origin.",
                "The arrow has crossed over. But the projection is found from z and the line: has either moved?",
                mistake="Projection thought to flip with the direction",
            ),
            Option(
                "It moves twice as far from the origin.",
                "The arrow is longer, but the line already ran on without end in both directions.",
                mistake="Direction not normalized",
            ),
            hints=["The projection is the point of the line nearest to $z$.", "Compare the lines along $b$ and $-2b$."],
        ),
    ],
)

_REASON = Problem(
    "projection-reason",
    "Give the reason",
    r"""Projecting a second time changes nothing. Here is the start of the proof, which finds the score of the
    projection $tw$ along the same unit vector $w$:
    $$(tw) \cdot w \overset{(1)}{=} t\,(w \cdot w) \overset{(2)}{=} t.$$""",
    [
        choice(
            "reason",
            "Why does step (2) hold?",
            Option(
                "Because the length of w is exactly 1",
                "w·w is the squared length of w. For any other length the step fails.",
            ),
            Option(
                "Because a number can move out of a dot product",
                "That is true, and it is the reason for step (1). Step (2) makes w·w disappear.",
            ),
            Option(
                "Because w is at an angle of 0° to itself",
                "That makes the cosine 1, but it is true of every vector, and (3, 4)·(3, 4) is 25.",
                mistake="Dot product for cosine",
            ),
            Option("Because e·w is zero", "That is true, but the residual e appears nowhere in this line."),
            hints=[r"What value must $w \cdot w$ have for step (2)?", "What does a vector dotted with itself measure?"],
        )
    ],
)

_FLAW_IN_SCORE = Problem(
    "projection-flaw-score",
    "Find the flawed line: a score",
    r"""A student projects $z = (-5, 0)$ onto the unit vector $w = (0.6, 0.8)$.

    1. The dot product is $w \cdot z = z \cdot w = -3$.
    2. The projection is $-3w = (-1.8, -2.4)$.
    3. The projection has length $\sqrt{1.8^2 + 2.4^2} = 3$.
    4. The score is the length of the projection, so it is $3$.""",
    [
        choice(
            "line",
            "Which line is the first that is wrong?",
            Option(
                "Line 1",
                "Both orders add up the same products, (−5)(0.6) and (0)(0.8).",
                mistake="Dot product thought to depend on order",
            ),
            Option("Line 2", "The projection is (z·w)w, and a negative multiple of w is still on the line."),
            Option("Line 3", "Squaring removes the signs: 3.24 + 5.76 = 9, and its square root is 3."),
            Option(
                "Line 4",
                "The score is z·w = −3, sign included, and the length is its absolute value. "
                "A score of 3 would lead to (1.8, 2.4), on the wrong side of the origin.",
            ),
            right=3,
            shuffle=False,
            hints=["Check each calculation, then each claim in words.", "Score times $w$ must give the projection."],
        )
    ],
)

_FLAW_IN_LENGTH = Problem(
    "projection-flaw-length",
    "Find the flawed line: a unit vector",
    r"""A student wants the score of $z = (10, 5)$ along $b = (3, 4)$.

    1. $b \cdot b = 9 + 16 = 25$.
    2. So $b$ has length $25$.
    3. Dividing $b$ by its length gives $w = (0.12, 0.16)$.
    4. The score is $z \cdot w = 1.2 + 0.8 = 2$.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "Matching entries are multiplied and added, which is what a dot product asks for."),
            Option(
                "Line 2", "A vector dotted with itself is its squared length. The length is 5, and the score is 10."
            ),
            Option(
                "Line 3", "This w is not a unit vector, but the division is done correctly with the number at hand."
            ),
            Option("Line 4", "The score is wrong, but this is the right dot product for the w that it was given."),
            right=1,
            shuffle=False,
            hints=["Is the student's $w$ a unit vector?", "Sketch $b$ on squared paper and measure it."],
        )
    ],
)

_POSSIBLE = Problem(
    "projection-possible",
    "Which answer could be right?",
    r"""A point $z$ has length $13$. Four students project it onto unit directions of their own choosing. Each reports
    the score $t$ and the length of the residual, $\|e\|$.""",
    [
        choice(
            "report",
            "Only one report is possible. Which?",
            Option("t = −5 and ‖e‖ = 12", "25 + 144 = 169 = 13², as Pythagoras requires. A score may be negative."),
            Option(
                "t = 5 and ‖e‖ = 8",
                "These add up to 13, but two sides at right angles are together longer than the third.",
                mistake="Lengths subtracted",
            ),
            Option("t = 12 and ‖e‖ = −5", "The squares fit, but ‖e‖ is a length, and no length is negative."),
            Option("t = −14 and ‖e‖ = 1", "A shadow is never longer than the arrow that casts it, whatever its sign."),
            hints=[r"How are $\|z\|$, $t$ and $\|e\|$ related?", "Test the squares, and then the signs."],
        )
    ],
)

_DISTANCES_ARGUMENT = Problem(
    "projection-distances-flaw",
    "Check an argument: the distance between two projections",
    r"""Two points $a$ and $b$ are projected onto the line along a unit vector $w$. Their scores may have either sign.
    A student compares the distance between the projections with the distance between the points.

    1. The arrow between the projections is $(a \cdot w)\,w - (b \cdot w)\,w = cw$, where $c = a \cdot w - b \cdot w$.
    2. So the distance between the projections is $|c|$.
    3. Also $c = w \cdot (a - b)$, which is the score of the vector $a - b$.
    4. So $\|a - b\|^2 = c^2 + \|e\|^2$, where $e$ is the residual of $a - b$.
    5. So the projections are no further apart than the points.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "Each projection is a score times w. Subtract them, and w is a common factor."),
            Option(
                "Line 2",
                "The length of cw is |c| times the length of w, which is 1. Opposite signs do no harm: the scores 3 "
                "and −2 are 5 apart.",
            ),
            Option(
                "Line 3",
                "Multiply out the bracket to get w·a − w·b. The order within a dot product does not matter.",
                mistake="Dot product thought to depend on order",
            ),
            Option(
                "Line 4",
                "The proof of Pythagoras used only that w has length 1. It holds for any vector, and a − b is one.",
            ),
            Option("Line 5", "‖e‖² is never negative, so c² is at most ‖a − b‖². Now take square roots."),
            Option(
                "Nowhere: every line follows",
                "The difference of two scores is the score of the difference, and no score is larger in size than "
                "its vector's length. So projecting can shorten a distance, and never lengthens one.",
            ),
            right=5,
            shuffle=False,
            hints=[
                "For each line, name the rule or the result of the lesson that it uses.",
                "Try each line with $a = (2, 4)$, $b = (-5, 0)$ and $w = (0.8, 0.6)$.",
            ],
        )
    ],
)

PROBLEMS = [
    _LENGTH_AND_ANGLE,
    _PREDICT,
    _ONTO_B,
    _REASON,
    _THREE_VARIABLES,
    _FLAW_IN_SCORE,
    _FLAW_IN_LENGTH,
    _POSSIBLE,
    _DISTANCES_ARGUMENT,
    functions.PROJECT,
]
