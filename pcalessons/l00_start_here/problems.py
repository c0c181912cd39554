"""What a shadow keeps, a first form to try, and a self-check of the prerequisites."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import has_distinct_sizes
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice


def _draw_masses(dice: Dice) -> dict[str, Any] | None:
    masses = dice.integers(30, 60, 3)
    mean = masses.mean()
    return {"masses": masses / 10} if mean % 1 == 0 and mean not in masses else None


def _draw_product(dice: Dice) -> dict[str, Any] | None:
    A, v = dice.integers(-5, 6, 4).reshape(2, 2), dice.integers(-4, 5, 2)
    return (
        {"A": A, "v": v}
        if A.all() and A[0, 1] != A[1, 0] and has_distinct_sizes(v) and has_distinct_sizes(A @ v)
        else None
    )


def _draw_quadratic(dice: Dice) -> dict[str, Any] | None:
    a, b, c = (dice.integer(2, 7) for _ in range(3))
    w = dice.integers(-4, 5, 2)
    return {"a": a, "b": b, "c": c, "w": w} if has_distinct_sizes(w) and 2 * a * w[0] != -b * w[1] else None


_FIRST_FORM = Problem(
    "start-mean",
    "A first form: the mean",
    """Three penguins weigh $<<masses[0]>>$, $<<masses[1]>>$ and $<<masses[2]>>$ kg. Find their mean, and then the
    first penguin's deviation from it: its mass minus the mean.""",
    [
        Step(
            "mean",
            "The mean, in kg",
            lambda masses: masses.mean(),
            unit="kg",
            working="Add the masses and divide by their number: "
            "$(<<masses[0]>> + <<masses[1]>> + <<masses[2]>>) / 3 = <<mean>>$.",
            hints=[
                "The mean is the sum divided by how many there are.",
                "You can type `(<<masses[0]>> + <<masses[1]>> + <<masses[2]>>)/3` into the box as it stands.",
            ],
            mistakes=[
                Mistake(
                    "Sum for mean",
                    lambda masses: masses.sum(),
                    "you add the masses and stop. Divide by the number of penguins.",
                ),
                Mistake(
                    "Brackets left out",
                    lambda masses: masses[0] + masses[1] + masses[2] / 3,
                    "only the last mass, <<masses[2]>>, is divided by 3. Put brackets round the whole sum.",
                ),
            ],
        ),
        Step(
            "deviation",
            "The first penguin's deviation, in kg",
            lambda masses, mean: masses[0] - mean,
            unit="kg",
            working="$<<masses[0]>> - <<mean>> = <<deviation>>$.",
            hints=[
                "A deviation is negative for a penguin that is lighter than the mean.",
                "Subtract the mean from $<<masses[0]>>$.",
            ],
            mistakes=[
                Mistake(
                    "Subtracted the wrong way round",
                    lambda masses, mean: mean - masses[0],
                    "you take <<mean>> − <<masses[0]>>. The mass comes first, so that a light bird comes out negative.",
                )
            ],
        ),
    ],
    givens={"masses": (3.5, 4.0, 5.1)},
    draw=_draw_masses,
    invited_mistake="sum-for-mean",
)

_PRODUCT = Problem(
    "start-matrix",
    "Self-check: a matrix times a vector",
    "Let $M = <<A>>$ and $b = <<v>>$. Read $b$ as a column, and find $Mb$.",
    [
        Step(
            "Av",
            "The vector Mb",
            lambda A, v: A @ v,
            symbol="(Mb)",
            working=r"Take one row of $M$ at a time: $$Mb = \big(<<products(A[0], v)>>,\ <<products(A[1], v)>>\big) "
            "= <<Av>>.$$",
            hints=[
                "Each row of $M$ gives one entry: multiply it by $b$, entry by entry, and add.",
                "The first entry is $<<products(A[0], v)>>$.",
            ],
            mistakes=[
                Mistake(
                    "Columns used for rows",
                    lambda A, v: v @ A,
                    "you go down the columns of M. The first entry of Mb comes from the first row, <<A[0]>>.",
                ),
                Mistake(
                    "Products not summed",
                    lambda A, v: A[0] * v,
                    "you multiply <<A[0]>> by <<v>> and leave the two products apart. Their sum is the first entry.",
                ),
            ],
        )
    ],
    givens={"A": [[2, 1], [4, 3]], "v": (3, -2)},
    draw=_draw_product,
)

_GRADIENT = Problem(
    "start-gradient",
    "Self-check: partial derivatives",
    r"""Let $f(w_1, w_2) = <<a>> w_1^2 + <<b>> w_1 w_2 + <<c>> w_2^2$. At the point $(w_1, w_2) = <<w>>$, find its
    two partial derivatives. Together they form the **gradient**,
    $$\nabla f = \Big(\frac{\partial f}{\partial w_1},\ \frac{\partial f}{\partial w_2}\Big).$$""",
    [
        Step(
            "gradient",
            "The two partial derivatives",
            lambda a, b, c, w: 2 * np.array([a, c]) * w + b * w[::-1],
            symbol="(∇f)",
            working=r"""Hold one variable still and differentiate in the other, then put the point in:
            $$\partial f / \partial w_1 = <<2 * a>> w_1 + <<b>> w_2 = <<products((2 * a, b), w)>> = <<gradient[0]>>,$$
            $$\partial f / \partial w_2 = <<b>> w_1 + <<2 * c>> w_2 = <<products((b, 2 * c), w)>>
            = <<gradient[1]>>.$$""",
            hints=[
                r"For $\partial f / \partial w_1$, treat $w_2$ as a fixed number.",
                r"$\partial f / \partial w_1 = <<2 * a>> w_1 + <<b>> w_2$. Find the other in the same way.",
            ],
            mistakes=[
                Mistake(
                    "Cross term left out",
                    lambda a, c, w: 2 * np.array([a, c]) * w,
                    "you skip <<b>>w₁w₂. It holds both variables, so it adds to both derivatives.",
                ),
                Mistake(
                    "Power not brought down",
                    lambda a, b, c, w: np.array([a, c]) * w + b * w[::-1],
                    "you differentiate w₁² as w₁, and w₂² as w₂. The derivative of a square has a factor 2.",
                ),
            ],
        )
    ],
    givens={"a": 3, "b": 4, "c": 5, "w": (2, -1)},
    draw=_draw_quadratic,
)

_PENCIL = Problem(
    "start-shadow",
    "The shadow of a pencil",
    "A cloud of points in three dimensions is shaped like a pencil: long in one direction and thin in the other two.",
    [
        choice(
            "view",
            "Which view keeps the least of its spread?",
            Option(
                "Looking along it, straight at its tip",
                "A shadow loses whatever lies along the line of sight, and here that is the pencil's whole length.",
            ),
            Option(
                "Looking at it squarely from the side",
                "From the side the whole length shows, and only one thin direction is hidden.",
                mistake="Kept and lost directions swapped",
            ),
            Option(
                "Looking at it on a slant, at 45°",
                "On a slant the pencil looks shorter, but a good part of its length still shows.",
            ),
            Option(
                "None: every view keeps the same share",
                "The cloud's spread is fixed, but the part that shows is not. Turn the penguins and watch the bar.",
            ),
            hints=[
                "Hold a pencil up to one eye and turn it.",
                "Two points fall on the same spot when one is directly behind the other.",
            ],
        )
    ],
)

_NEIGHBOURS = Problem(
    "start-neighbours",
    "What a shadow can hide",
    "In one view of the penguin cloud, birds A and B fall on the same spot. Birds C and D fall far apart.",
    [
        choice(
            "sure",
            "What can you be sure of, in the full three dimensions?",
            Option(
                "Only that C and D are far apart",
                "A shadow drops the gap along the line of sight. That can shorten a distance, and never lengthen it.",
            ),
            Option(
                "Only that A and B are close together",
                "Think of two birds of which one stands directly behind the other.",
                mistake="Close in a shadow taken for close in the data",
            ),
            Option(
                "That A and B are close, and C and D far apart",
                "Then the shadow would have lost nothing. Ask what happens to a gap along your line of sight.",
                mistake="Close in a shadow taken for close in the data",
            ),
            Option(
                "Nothing about either pair of birds",
                "A shadow does distort distances, but ask whether it can do so in both directions.",
            ),
            hints=[
                "The gap between two points has a part across the screen and a part along your line of sight.",
                "The shadow shows only the first part. Can that be longer than the whole gap?",
            ],
        )
    ],
)

_REDUNDANT = Problem(
    "start-redundant",
    "When can variables be dropped?",
    "Each of these tables has three columns and many rows. You may keep only two numbers for each row.",
    [
        choice(
            "table",
            "From which table can you do that and lose nothing?",
            Option(
                "Marks for paper 1, marks for paper 2, and their total",
                "Any two columns give the third, so the cloud is a flat sheet. Seen square on, all of it shows.",
            ),
            Option(
                "Height, arm span and leg length of adults",
                "These go together closely, so little would be lost. But two people who agree in two of them can "
                "still differ in the third.",
            ),
            Option(
                "The numbers shown by a red, a white and a blue die",
                "Two dice say nothing about the third. This cloud is equally thick in every direction.",
                mistake="Reduction expected without redundancy",
            ),
            hints=[
                "Nothing is lost if the three numbers can be worked out exactly from the two that you kept.",
                "Cover one column of each table. Could you fill it in again?",
            ],
        )
    ],
)

_SPREAD_ARGUMENT = Problem(
    "start-spread-flaw",
    "Check an argument: the spread that a shadow keeps",
    r"""A shadow keeps 90% of the spread of a cloud in three dimensions. One of the points is 10 units from the middle
    of the cloud. A student works out how far this point lies along the line of sight.

    1. The shadow keeps 90% of the spread, so it keeps 90% of this point's squared distance from the middle.
    2. That squared distance is $100$, so on the screen it is $90$.
    3. The line of sight is at right angles to the screen, so the squared gap along it is $100 - 90 = 10$.
    4. Along the line of sight, then, the point is $\sqrt{10} \approx 3.2$ units from the middle.
    5. The shadow does not show whether it is in front of the middle or behind it.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "The 90% compares two sums over all the points, and one point can keep anything from none to all. "
                "Put two points 30 units left and right of the middle, and two 10 units in front and behind. The "
                "shadow keeps 1800 of 2000, and nothing of the last two.",
            ),
            Option("Line 2", "A distance of 10 has the square 100, and this takes the 90% of it that line 1 gave."),
            Option(
                "Line 3",
                "This is Pythagoras' theorem. For two gaps at right angles, it is the squares that add up.",
            ),
            Option("Line 4", "Line 3 gave a squared gap, and its square root is the gap itself."),
            Option("Line 5", "Near and far are just what a shadow loses: both places fall on the same spot."),
            Option(
                "Nowhere: every line follows",
                "The arithmetic is right. Now check each use of the word spread against its definition.",
                mistake="All rows confused with one row",
            ),
            right=0,
            shuffle=False,
            hints=[
                "Spread was defined by adding something up. What was added, and over what?",
                "Picture a point that lies directly behind the middle of the cloud. Try each line on it.",
            ],
        )
    ],
)

PROBLEMS = [_PENCIL, _FIRST_FORM, _PRODUCT, _GRADIENT, _NEIGHBOURS, _REDUNDANT, _SPREAD_ARGUMENT]
