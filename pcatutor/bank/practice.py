"""The five practice problems."""

from dataclasses import replace
from typing import Any

from pcatutor.bank.bases import P, Q, draw_point
from pcatutor.bank.round_trip import rebuild_step, scores_step, with_mistakes, z_step
from pcatutor.bank.units import destandardize_step, residual_step, squared_length_step, uncenter_step
from pcatutor.marking import Dice, Mistake, Problem

DIRECTIONS = "The directions, chosen for easy arithmetic, are $v_1 = <<V.T[0]>>$ and $v_2 = <<V.T[1]>>$."
_CENTERED = "The reconstruction, still centered"


def draw_with_means(dice: Dice) -> dict[str, Any] | None:
    point, mean = draw_point(dice), 5 * dice.integers(2, 8, 2)
    return point and {**point, "mean": mean}


def draw_in_original_units(dice: Dice) -> dict[str, Any] | None:
    point, mean, s = draw_point(dice, reach=3), 10 * dice.integers(2, 9, 2), dice.shuffled([2, 3, 4, 5])[:2]
    if point is None:
        return None
    V, z = point["V"], point["z"]
    x = mean + s * z
    # Half-done standardizing must change the score.
    method_shows = min(abs((other - z) @ V[:, 0]) for other in (z * s, z / s, x, x / s, x - mean / s)) > 0.05
    return {"V": V, "x": x, "mean": mean, "s": s} if method_shows else None


PROBLEMS = [
    Problem(
        "practice-1",
        "Practice 1: there and back",
        rf"""A courier logs the minutes spent loading and driving on each trip. The means are $\bar x = <<mean>>$,
        and one trip, already centered, is $z = <<z>>$. {DIRECTIONS}

        Keep both components ($k = 2$). Find the trip's scores, then use them to rebuild it in minutes.""",
        [
            scores_step(
                2,
                more=[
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
                ],
            ),
            rebuild_step("centered", "", k=2),
            uncenter_step("min"),
        ],
        givens={"z": (1, 2), "V": Q, "mean": (5, 10)},
        draw=draw_with_means,
        lesson=6,
    ),
    Problem(
        "practice-2",
        "Practice 2: keep one component",
        rf"""A weather station records the temperature at noon and at midnight, in °C. One day, centered, is
        $z = <<z>>$. {DIRECTIONS}

        Keep one component ($k = 1$). Find the score, the centered reconstruction $\hat z$ and the residual $e$.""",
        [scores_step(1), rebuild_step("centered", _CENTERED, k=1), residual_step()],
        givens={"z": (3, 0), "V": P},
        draw=draw_point,
        lesson=6,
    ),
    Problem(
        "practice-3",
        "Practice 3: back to centimetres and grams",
        rf"""A nursery measures each seedling's height in cm and mass in g. The means are $\bar x = <<mean>>$ and the
        standard deviations are $s = <<s>>$. PCA was done on the standardized data. {DIRECTIONS}

        One seedling has $x = <<x>>$. Keep one component ($k = 1$). Find its score, then its reconstruction in
        standardized units and in the original units.""",
        [
            z_step(),
            scores_step(1),
            rebuild_step("standardized", "The reconstruction in standardized units", k=1),
            with_mistakes(
                destandardize_step(("cm", "g")),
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
            ),
        ],
        givens={"x": (24, 35), "mean": (20, 40), "s": (2, 5), "V": Q},
        draw=draw_in_original_units,
        lesson=7,
    ),
    Problem(
        "practice-4",
        "Practice 4: a full basis loses nothing",
        rf"""A class sits two quizzes. One student's marks, centered, are $z = <<z>>$. {DIRECTIONS}

        Keep both components ($k = 2$). Find the scores, then add up their two contributions to get $\hat z$.
        Do the addition in full: it is how you check the scores.""",
        [scores_step(2), rebuild_step("centered", _CENTERED, k=2)],
        givens={"z": (4, 1), "V": P},
        draw=draw_point,
        lesson=6,
    ),
    Problem(
        "practice-5",
        "Practice 5: how much is lost?",
        rf"""A workshop measures the length and width of tiles, in mm. One tile, centered, is $z = <<z>>$. {DIRECTIONS}

        Keep one component ($k = 1$). Find the centered reconstruction $\hat z$, the residual $e$ and its squared
        length $\|e\|^2$.""",
        [
            scores_step(1, asked=False),
            rebuild_step("centered", _CENTERED, k=1),
            residual_step(),
            replace(squared_length_step(), other_ways=[lambda z, V: (z @ V[:, 1]) ** 2]),
        ],
        givens={"z": (-1, 2), "V": Q},
        draw=draw_point,
        lesson=6,
    ),
]
