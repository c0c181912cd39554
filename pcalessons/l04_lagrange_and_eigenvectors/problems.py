"""Lagrange multipliers, eigenvectors, and the first principal direction."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import PLANE_BASES, Array, draw_point, draw_space, unit_length
from pcalessons.shared.steps import SCORE_ON_OWN_DIRECTION
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice


def _draw_slope(dice: Dice) -> dict[str, Any] | None:
    w, size, radius = dice.pick(PLANE_BASES)[:, 0] * dice.pick((1, -1)), dice.integer(1, 12), dice.integer(2, 10)
    friendly = 250 * size % radius == 0 and 5 * size != 2 * radius  # λ has two decimals, and is not ±1
    givens = {"a": (5 * size * w).round(), "radius": radius, "goal": dice.pick(("largest", "smallest"))}
    return givens if friendly else None


def _draw_candidates(dice: Dice) -> dict[str, Any] | None:
    S, _, rows = draw_space(dice)
    u = rows[dice.integer(0, 2)]
    decoy = rows[dice.integer(0, 2)] * dice.shuffled((1, 1, -1))
    a, b = dice.shuffled([u, decoy])
    misleads = (S @ decoy)[0] / decoy[0] != (S @ u)[0] / u[0]
    return {"S": S, "a": a, "b": b} if misleads and np.cross(S @ decoy, decoy).any() else None


def _draw_two_by_two(dice: Dice) -> dict[str, Any] | None:
    point, small, gap = draw_point(dice), dice.integer(2, 12), dice.pick((25, 50))
    return None if point is None else {"S": (point["V"] * (small + gap, small) @ point["V"].T).round(), "z": point["z"]}


def _draw_pair(dice: Dice) -> dict[str, Any] | None:
    first, second = dice.integer(2, 10), dice.integer(2, 10)
    covariance = dice.pick((1, -1)) * dice.integer(1, 9) * first * second / 10
    return {"S": [[first**2, covariance], [covariance, second**2]]} if first != second else None


def _multiplier(a: Array, radius: float, goal: str) -> Any:
    return np.linalg.norm(a) / (2 * radius) * (1 if goal == "largest" else -1)


def _multiplier_from_its_square(a: Array, radius: float, goal: str) -> Any:
    return np.sqrt(a @ a / (4 * radius**2)) * (1 if goal == "largest" else -1)


_LAGRANGE = Problem(
    "eigen-lagrange",
    "One Lagrange multiplier",
    r"""Find the **<<goal>>** value of $f(w) = <<a[0]>>\,w_1 <<"+" if a[1] > 0 else "-">> <<a[1]|abs>>\,w_2$ on the
    circle $w_1^2 + w_2^2 = <<radius**2>>$. Use $L = f(w) - \lambda\,(w_1^2 + w_2^2 - <<radius**2>>)$.""",
    [
        Step(
            "multiplier",
            "The multiplier λ at that point",
            _multiplier,
            other_ways=[_multiplier_from_its_square],
            symbol="λ",
            working=r"""Setting $\nabla_w L = 0$ gives $<<a>> = 2\lambda w$, so $w = <<a>> / (2\lambda)$. Put this
            into the constraint: $<<a.dot(a)>> / (4\lambda^2) = <<radius**2>>$, so $\lambda = \pm <<multiplier|abs>>$.
            At these points $f = <<a.dot(a)>> / (2\lambda)$, so the <<goal>> value has $\lambda = <<multiplier>>$.""",
            hints=[
                r"Set both partial derivatives to zero, and write $w_1$ and $w_2$ in terms of $\lambda$.",
                r"Put $w = <<a>> / (2\lambda)$ into the constraint. Of the two roots, which gives the <<goal>> $f$?",
            ],
            mistakes=[
                Mistake(
                    "Factor 2 lost from a derivative",
                    lambda a, radius, goal: 2 * _multiplier(a, radius, goal),
                    "you take the derivative of w₁² to be w₁. It is 2w₁.",
                ),
                Mistake(
                    "Wrong stationary point",
                    lambda a, radius, goal: -_multiplier(a, radius, goal),
                    "you take the other root. Both roots are stationary; compare f at the two to find the <<goal>>.",
                ),
                Mistake(
                    "Constraint misread",
                    lambda a, goal: _multiplier(a, 1, goal),
                    "you use the unit circle. Here the squares add up to <<radius**2>>.",
                ),
            ],
        ),
        Step(
            "point",
            "The point w",
            lambda a, multiplier: a / (2 * multiplier),
            symbol="w",
            working=r"$w = <<a>> / (2 \times <<factor(multiplier)>>) = <<point>>$.",
            hints=[r"Go back to $\nabla f = 2\lambda w$.", r"Divide $<<a>>$ by $2\lambda$."],
        ),
        Step(
            "value",
            "The value of f there",
            lambda a, point: a @ point,
            symbol="f",
            working=r"$f = <<products(a, point)>> = <<value>>$.",
            hints=["Put your point into $f$.", "Take the dot product of $<<a>>$ with your point."],
        ),
    ],
    givens={"a": (12, -9), "radius": 5, "goal": "largest"},
    draw=_draw_slope,
)


_DIAGONAL_ONLY = "you use only the diagonal of S. Each entry of the result takes a whole row."


def _eigenvector_first(S: Array, a: Array, b: Array) -> tuple[Array, Array]:
    return (b, a) if np.cross(S @ a, a).any() else (a, b)


_CANDIDATE = Problem(
    "eigen-candidate",
    "Check a candidate",
    r"""Exactly one of $a = <<a>>$ and $b = <<b>>$ is an eigenvector of $$S = <<S>>.$$ Find out which, and give its
    eigenvalue. You need no determinant.""",
    [
        Step(
            "Sa",
            "The vector Sa",
            lambda S, a: S @ a,
            working="<% for row in S %>$$<<products(row, a)>> = <<row.dot(a)>>$$ <% endfor %>So $Sa = <<Sa>>$.",
            hints=["Each entry is one row of $S$ dotted with $a$.", "The first is $<<products(S[0], a)>>$."],
            mistakes=[Mistake("Covariance left out", lambda S, a: np.diag(S) * a, _DIAGONAL_ONLY)],
        ),
        Step(
            "Sb",
            "The vector Sb",
            lambda S, b: S @ b,
            working="<% for row in S %>$$<<products(row, b)>> = <<row.dot(b)>>$$ <% endfor %>So $Sb = <<Sb>>$.",
            hints=["Each entry is one row of $S$ dotted with $b$.", "The first is $<<products(S[0], b)>>$."],
            mistakes=[Mistake("Covariance left out", lambda S, b: np.diag(S) * b, _DIAGONAL_ONLY)],
        ),
        Step("pair", "", _eigenvector_first),
        Step(
            "eigenvalue",
            "The eigenvalue of the one that is an eigenvector",
            lambda S, pair: (S @ pair[0])[0] / pair[0][0],
            symbol="λ",
            working=r"""Divide entry by entry. For $a$ the factors are $<<Sa / a>>$, and for $b$ they are $<<Sb / b>>$.
            Only $<<pair[0]>>$ has one factor throughout, so it is the eigenvector, and $\lambda = <<eigenvalue>>$.""",
            hints=[
                "$S$ multiplies every entry of an eigenvector by the same number.",
                "Divide each entry of $Sa$ by the same entry of $a$. Then do that for $b$.",
            ],
            mistakes=[
                Mistake(
                    "Only one entry checked",
                    lambda S, pair: (S @ pair[1])[0] / pair[1][0],
                    "you compare first entries alone. One factor must serve for all three entries.",
                ),
                Mistake(
                    "Direction not normalized",
                    lambda S, pair: pair[0] @ S @ pair[0],
                    "you use λ = wᵀSw on a vector of length 3. That formula needs length 1.",
                ),
            ],
        ),
    ],
    givens={"S": [[8, 0, 2], [0, 6, -2], [2, -2, 7]], "a": (2, 1, 2), "b": (2, 2, -1)},
    draw=_draw_candidates,
)


def _roots(S: Array) -> Array:
    determinant = S[0, 0] * S[1, 1] - S[0, 1] ** 2
    return np.asarray((S.trace() + np.array([1, -1]) * np.sqrt(S.trace() ** 2 - 4 * determinant)) / 2)


def _solution(S: Array, eigenvalue: float) -> Array:
    """A vector that the first row of S − λI sends to zero, with its first entry positive."""
    return np.asarray(np.sign(S[0, 1]) * np.array([S[0, 1], eigenvalue - S[0, 0]]))


_UNNORMALIZED = "you solve the equation and stop. Divide your vector by its length."
_SMALLEST = "you use the smaller eigenvalue. That direction is stationary too, but it has the least variance."

_TWO_BY_TWO = Problem(
    "eigen-two-by-two",
    "A first component by hand",
    r"""Two centered variables have the covariance matrix $S = <<S>>$. Find its eigenvalues and the first principal
    direction, with whichever sign you like. Then find the score of the centered observation $z = <<z>>$.""",
    [
        Step(
            "eigenvalues",
            "The eigenvalues, largest first",
            _roots,
            symbol="λ",
            working=r"""$$\det(S - \lambda I) = (<<S[0][0]>> - \lambda)(<<S[1][1]>> - \lambda) - <<factor(S[0][1])>>^2
            = \lambda^2 - <<S.trace()>>\lambda + <<eigenvalues.prod()>>$$
            Set this to 0, and use the quadratic formula:
            $$\lambda = \frac{<<S.trace()>> \pm \sqrt{<<S.trace()>>^2 - 4 \times <<eigenvalues.prod()>>}}{2}
            = \frac{<<S.trace()>> \pm <<eigenvalues[0] - eigenvalues[1]>>}{2}$$
            So the eigenvalues are $<<eigenvalues[0]>>$ and $<<eigenvalues[1]>>$.""",
            hints=[
                r"Solve $\det(S - \lambda I) = 0$.",
                r"That is $(<<S[0][0]>> - \lambda)(<<S[1][1]>> - \lambda) - <<factor(S[0][1])>>^2 = 0$.",
                r"Multiplied out, it is $\lambda^2 - <<S.trace()>>\lambda + <<eigenvalues.prod()>> = 0$.",
            ],
            mistakes=[
                Mistake(
                    "Eigenvalues unsorted",
                    lambda S: _roots(S)[::-1],
                    "you list the smaller root first. The first component is the one with the most variance.",
                ),
                Mistake(
                    "Diagonal taken for the eigenvalues",
                    lambda S: np.sort(np.diag(S))[::-1],
                    "you read off the diagonal of S. Those are the variances along the variables' own axes, and are "
                    "eigenvalues only if the covariance is 0.",
                ),
                Mistake(
                    "Roots with the wrong sign",
                    lambda S: -_roots(S)[::-1],
                    "you reverse the signs of the roots. Each is a variance, so it cannot be negative.",
                ),
                Mistake(
                    "Roots not halved",
                    lambda S: 2 * _roots(S),
                    "you leave out the 2 under the quadratic formula. Put a root back in: is the determinant 0?",
                ),
            ],
        ),
        Step(
            "direction",
            "The first principal direction, of length 1",
            lambda S, eigenvalues: unit_length(_solution(S, eigenvalues[0])),
            other_ways=[lambda S, eigenvalues: unit_length(_solution(S, eigenvalues[0]) / abs(S[0, 1]))],
            symbol="v₁",
            either_sign=True,
            working=r"""The first row of $(S - <<eigenvalues[0]>>I)\,w = 0$ says
            $(<<S[0][0] - eigenvalues[0]>>)\,w_1 + (<<S[0][1]>>)\,w_2 = 0$. One solution is $<<5 * direction>>$, of
            length 5, so $v_1 = <<direction>>$. Its negative is as good.""",
            hints=[
                r"Put the larger eigenvalue into $(S - \lambda I)\,w = 0$. One row is enough.",
                r"Find any non-zero $w$ with $(<<S[0][0]>> - \lambda)\,w_1 + (<<S[0][1]>>)\,w_2 = 0$, then divide "
                "it by its length.",
            ],
            mistakes=[
                Mistake(
                    "Direction not normalized", lambda S: 5 * unit_length(_solution(S, _roots(S)[0])), _UNNORMALIZED
                ),
                Mistake("Direction not normalized", lambda S: _solution(S, _roots(S)[0]), _UNNORMALIZED),
                Mistake("Direction not normalized", lambda S: _solution(S, _roots(S)[0]) / abs(S[0, 1]), _UNNORMALIZED),
                Mistake("Wrong stationary point", lambda S: unit_length(_solution(S, _roots(S)[1])), _SMALLEST),
                Mistake(
                    "Row taken for its solution",
                    lambda S, eigenvalues: unit_length(S[0] - (eigenvalues[0], 0)),
                    "you take a row of S − λI as the direction. The direction has dot product 0 with that row.",
                ),
                Mistake(
                    "Minus sign dropped",
                    lambda S, eigenvalues: unit_length(_solution(S, eigenvalues[0])) * (1, -1),
                    "one entry changes sign and the other does not. Multiply your vector by S: is the result a "
                    "multiple of it?",
                ),
            ],
        ),
        SCORE_ON_OWN_DIRECTION,
    ],
    givens={"S": [[19, -12], [-12, 12]], "z": (2, 7)},
    draw=_draw_two_by_two,
)

_PAIR = Problem(
    "eigen-standardized-pair",
    "Standardize first",
    r"""Two variables have the covariance matrix $<<S>>$. You standardize both, and then do PCA. Find the result
    without solving a quadratic.""",
    [
        Step(
            "correlation",
            "The covariance of the standardized variables",
            lambda S: S[0, 1] / np.sqrt(S[0, 0] * S[1, 1]),
            symbol="ρ",
            working=r"It is the correlation, $\rho = <<S[0][1]>> / (\sqrt{<<S[0][0]>>}\,\sqrt{<<S[1][1]>>}) = "
            r"<<correlation>>$.",
            hints=["It is their correlation.", r"Divide $<<S[0][1]>>$ by both standard deviations."],
            mistakes=[
                Mistake(
                    "Variance for standard deviation",
                    lambda S: S[0, 1] / (S[0, 0] * S[1, 1]),
                    "you divide by the variances. Standardizing divides by their square roots.",
                )
            ],
        ),
        Step(
            "eigenvalues",
            "The eigenvalues, largest first",
            lambda correlation: 1 + abs(correlation) * np.array([1, -1]),
            symbol="λ",
            working=r"They are $1 + \rho$ and $1 - \rho$. Largest first, that is $<<eigenvalues>>$.",
            hints=[
                r"The matrix now has ones on its diagonal and $\rho$ off it.",
                r"Multiply it by $(1, 1)$ and by $(1, -1)$, and read off the two factors.",
            ],
            mistakes=[
                Mistake(
                    "Eigenvalues unsorted",
                    lambda correlation: 1 - abs(correlation) * np.array([1, -1]),
                    "you list the smaller first. Which of 1 + ρ and 1 − ρ is larger depends on the sign of ρ.",
                ),
                Mistake(
                    "Covariance for correlation",
                    _roots,
                    "you use the matrix as given. After standardizing, both variances are 1.",
                ),
            ],
        ),
        Step(
            "direction",
            "The first principal direction, of length 1",
            lambda S: np.array([1, np.sign(S[0, 1])]) / np.sqrt(2),
            symbol="v₁",
            either_sign=True,
            working=r"The eigenvalue $<<eigenvalues[0]>>$ belongs to $<<np.sign(direction)>>$, whose length is "
            r"$\sqrt2$. So $v_1 = <<direction>>$, or its negative.",
            hints=[
                "It lies along one of the two diagonals.",
                r"Does the cloud rise or fall from left to right? Remember to divide by the length, $\sqrt2$.",
            ],
            mistakes=[
                Mistake("Direction not normalized", lambda S: np.array([1, np.sign(S[0, 1])]), _UNNORMALIZED),
                Mistake("Wrong stationary point", lambda S: np.array([1, -np.sign(S[0, 1])]) / np.sqrt(2), _SMALLEST),
            ],
        ),
    ],
    givens={"S": [[25, -6], [-6, 4]]},
    draw=_draw_pair,
)

_PREDICT = Problem(
    "eigen-predict",
    "Predict where Sw lines up",
    r"""For the five rows, the variance $w^\top S w$ rises and falls as $w$ goes once round the unit circle. Its
    gradient points along $Sw$.""",
    [
        choice(
            "places",
            "Where on the circle will Sw lie along the same line as w?",
            Option(
                "At four points: two with the most variance and two with the least",
                "The sideways part vanishes wherever the variance levels off, at a top or a bottom, and w and −w "
                "always have the same variance.",
            ),
            Option(
                "At two points: the best direction and the one opposite to it",
                "It does line up there. But in the last figure, was the top the only place with no sideways part?",
                mistake="Stationary point taken for the maximum",
            ),
            Option(
                "At four points: wherever w lies along one of the variables' own axes",
                "Try w = (1, 0). S sends it to (26, 18), so the covariance turns it off its line.",
            ),
            Option(
                "At every point, because multiplying by S changes only the length",
                "In lesson 3, S sent (0.8, 0.6) to (31.6, 36.3), which is not a multiple of it.",
            ),
            hints=[
                "The gradient lines up with $w$ wherever the value stops rising or falling along the circle.",
                "In lesson 3, how many tops and bottoms did the curve of kept variance have in a full turn?",
            ],
        )
    ],
)

_DERIVATIVES = Problem(
    "eigen-derivatives",
    "Label the derivatives",
    r"""A classmate's notes have $L = w^\top S w - \lambda\,(w^\top w - 1)$, and then some loose expressions with no
    labels. There are $p$ variables.""",
    [
        choice(
            "multiplier",
            "Which of these is ∂L/∂λ?",
            Option("1 − wᵀw", "L holds λ once, multiplied by −(wᵀw − 1). Setting this to zero gives the constraint."),
            Option(
                "wᵀw − 1",
                "This is zero at the same points, but it is not the derivative. Look at what stands before λ in L.",
                mistake="Minus sign dropped",
            ),
            Option("2Sw − 2λw", "This has p entries. The derivative of one number by one number is one number."),
            Option("wᵀSw − wᵀw", "The term wᵀSw has no λ in it, so it does not change when λ does."),
            hints=[r"Hold $w$ fixed, so that $L$ is a straight line in $\lambda$.", "What is the slope of that line?"],
        ),
        choice(
            "gradient",
            "What is 2Sw − 2λw?",
            Option(
                "The p partial derivatives of L, one for each entry of w",
                "It is the gradient of L with respect to w, with λ held fixed.",
            ),
            Option(
                "The rate ∂w/∂λ at which the direction changes with λ",
                "In L, w and λ are separate inputs. Neither is a function of the other.",
                mistake="Gradient mislabelled",
            ),
            Option(
                "Twice the covariance matrix Sw, less a multiple of w",
                "S is the covariance matrix. Work out the shape of Sw: (p × p) times (p × 1).",
                mistake="Sw taken for the covariance matrix",
            ),
            Option(
                "The variance that is lost by the line along w, doubled",
                "A variance is one number. Count the entries of this expression.",
            ),
            hints=["Find its shape first.", r"Where do $2Sw$ and $2w$ come from?"],
        ),
    ],
)

_FLAW = Problem(
    "eigen-flaw",
    "Find the flawed line",
    r"""A student looks for the first principal direction of $S = \begin{pmatrix} 5 & 2 \\ 2 & 2 \end{pmatrix}$.

    1. At a maximum of $w^\top S w$ on the unit circle, $Sw = \lambda w$ for some $\lambda$.
    2. The vector $y = (1, -2)/\sqrt5$ has length 1 and satisfies $Sy = y$.
    3. So $y$ maximizes the variance.
    4. The largest variance is therefore $y^\top S y = 1$.

    But the first variable alone has variance 5.""",
    [
        choice(
            "line",
            "Which line is the first that is false or does not follow?",
            Option("Line 1", "This is Lagrange's condition, and every maximum on the circle does meet it."),
            Option("Line 2", "S sends (1, −2) to (5 − 4, 2 − 4), which is (1, −2) again, and 1 + 4 = 5."),
            Option(
                "Line 3",
                "It reads line 1 backwards. Every maximum solves the equation, but so does the minimum, and y is "
                "the minimum. The other eigenvalue is 6.",
            ),
            Option(
                "Line 4",
                "Its conclusion is false, but its arithmetic is right: the variance along y is 1. Is it the first "
                "line to go wrong?",
                mistake="Stationary point taken for the maximum",
            ),
            right=2,
            shuffle=False,
            hints=["Check the arithmetic first, then the logic.", "Does “if A then B” give you “if B then A”?"],
        )
    ],
)

_REASONS = Problem(
    "eigen-reasons",
    "Give the reasons",
    r"""Two lines from the proof have lost their reasons. In line A, $w$ and $\delta$ are any two vectors. In line B,
    $w$ is a stationary point.

    - A: $\delta^\top S w + w^\top S \delta = 2\,\delta^\top S w$
    - B: $w^\top (\lambda w) = \lambda$""",
    [
        choice(
            "symmetry",
            "Why does line A hold?",
            Option("S equals its own transpose", "wᵀSδ is the dot product (Sδ)ᵀw, which is δᵀSᵀw, and Sᵀ = S."),
            Option(
                "Matrices multiply in any order",
                "They do not. With rows (0, 1) and (0, 0) in place of S, try w = (1, 0) and δ = (0, 1).",
            ),
            Option("The step δ is very small", "The line is exact for a step of any size. Nothing was left out."),
            Option("w is an eigenvector of S", "The line is claimed for any w, before eigenvectors come in."),
            hints=[
                r"A dot product is the same in either order, so $w^\top S \delta = (S\delta)^\top w$.",
                "A transpose reverses a product. What must then be true of $S$?",
            ],
        ),
        choice(
            "length",
            "Why does line B hold?",
            Option("w satisfies the constraint", "The number λ moves to the front, and wᵀw = 1 for a unit vector."),
            Option("λ is the largest eigenvalue", "The line holds at every stationary point, the minimum included."),
            Option("S equals its own transpose", "It does, but S does not appear in this line."),
            Option("The data have been centered", "Centering makes wᵀSw a variance. This line uses no data."),
            hints=[r"Move the number $\lambda$ to the front.", r"What is $w^\top w$?"],
        ),
    ],
)

_DIAGONAL = Problem(
    "eigen-predict-axis",
    "Predict the axis",
    r"""Two standardized variables have correlation 0.9, and their first principal axis is at 45°. Another two
    standardized variables have correlation 0.2.""",
    [
        choice(
            "axis",
            "Where is the first principal axis of the second pair?",
            Option(
                "At 45° too, in a rounder cloud",
                "With equal variances neither variable is favoured. The correlation sets the eigenvalues, and only "
                "its sign affects the axis.",
            ),
            Option(
                "Near 11°, on a line of slope 0.2",
                "That is the regression line of the second variable on the first, which measures misses vertically.",
                mistake="PCA confused with regression",
            ),
            Option(
                "Near 79°, on a line of slope 5",
                "That is the regression line of the first variable on the second, which measures misses horizontally.",
                mistake="PCA confused with regression",
            ),
            Option(
                "It cannot be told without the rows",
                "The axes depend on S alone, and you know all four entries of S.",
            ),
            hints=["Write down $S$.", "Swap the two variables. Does $S$ change? What does that say about the axis?"],
        )
    ],
)

_QUADRATIC_FORM = Problem(
    "eigen-quadratic-form-flaw",
    "Check an argument: the largest value of a quadratic form",
    r"""Let $f(w) = w^\top M w$, where $M = \begin{pmatrix} 3 & 2 \\ 0 & 1 \end{pmatrix}$. A student looks for the
    largest value of $f$ on the unit circle.

    1. $f$ is a quadratic form, so its gradient is $2Mw$.
    2. The gradient of $w^\top w$ is $2w$, so the stationary points are the unit vectors with $Mw = \lambda w$.
    3. At such a point, $f(w) = w^\top (\lambda w) = \lambda$.
    4. $\det(M - \lambda I) = (3 - \lambda)(1 - \lambda)$, so the values of $\lambda$ are 3 and 1.
    5. A maximum exists and is stationary, so the largest value is 3.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "That formula needs a symmetric matrix. Here f = 3w₁² + 2w₁w₂ + w₂², whose gradient is "
                "(6w₁ + 2w₂, 2w₁ + 2w₂), while 2Mw is (6w₁ + 4w₂, 2w₂). At w = (0.8, 0.6), f is already 3.24.",
            ),
            Option("Line 2", "Given line 1, this is Lagrange's condition 2Mw = λ(2w), divided by 2."),
            Option("Line 3", "The number λ moves to the front, and wᵀw = 1. That holds for any square matrix."),
            Option("Line 4", "The other two entries multiply to 2 × 0, so only the product down the diagonal is left."),
            Option(
                "Line 5",
                "f is continuous on a closed and bounded set, so it has a maximum. Given the lines above, comparing "
                "the stationary values is the right way to find it.",
            ),
            Option("Nowhere: every line follows", "Work out f at the unit vector (0.8, 0.6), and compare with line 5."),
            right=0,
            shuffle=False,
            hints=[
                "For each rule that is used, ask what its proof assumed.",
                "Multiply $f$ out in terms of $w_1$ and $w_2$, and test each line on that.",
            ],
        )
    ],
)

PROBLEMS = [
    _LAGRANGE,
    _PREDICT,
    _DERIVATIVES,
    _CANDIDATE,
    _TWO_BY_TWO,
    _DIAGONAL,
    _PAIR,
    _REASONS,
    _FLAW,
    _QUADRATIC_FORM,
]
