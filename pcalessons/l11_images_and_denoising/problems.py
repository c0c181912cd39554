"""What compression stores, how many components denoise best, and filling in a missing cell."""

from typing import Any

import numpy as np

from pcalessons.shared.draws import has_distinct_sizes
from pcatutor.marking import Dice, Mistake, Option, Problem, Step, choice

# Unit vectors in tenths. The last entry belongs to the missing pixel.
_DIRECTIONS = ((2, 4, 4, 8), (1, 5, 7, 5), (2, 4, 8, 4), (1, 1, 7, 7), (1, 5, 5, 7))


def _draw_collection(dice: Dice) -> dict[str, Any] | None:
    n, side, k = 100 * dice.integer(1, 20), dice.pick((8, 10, 12, 16, 20, 30)), dice.integer(3, 25)
    return {"n": n, "side": side, "k": k} if n != side**2 and 2 * k < min(n, side**2) else None


def _draw_spectrum(dice: Dice) -> dict[str, Any] | None:
    tau = dice.integer(3, 6)
    variances = np.sort([dice.integer(1, high) for high in (90, 60, 40, 25, 12, 5)])[::-1].astype(float)
    k, lost = (variances > tau**2).sum(), variances[variances < tau**2].sum()
    no_ties = len({*variances, tau, tau**2}) == 8
    distinct = 2 <= k < (variances > tau).sum() and lost + k * tau**2 not in variances
    return {"variances": variances, "tau": tau} if no_ties and distinct else None


def _draw_gap(dice: Dice) -> dict[str, Any] | None:
    tenths = np.array(dice.pick(_DIRECTIONS))
    known = np.array(dice.shuffled(tenths[:3].tolist())) * (1, dice.pick((-1, 1)), dice.pick((-1, 1)))
    mean, x = dice.integers(4, 10, 4), dice.integers(0, 16, 3)
    z = x - mean[:3]
    score = 10 * (z @ known) / (known @ known)
    filled = mean[3] + score * tenths[3] / 10
    friendly = score == round(score) and 2 <= abs(score) <= 12 and 1 < filled <= 16
    if friendly and z.all() and has_distinct_sizes(np.array([score, (x @ known) / (known @ known) * 10])):
        return {"v": np.append(known, tenths[3]) / 10, "mean": mean, "x": x}
    return None


_CONSTANT = Problem(
    "images-standardize",
    "Should pixels be standardized?",
    """In a set of 1,000 scanned digits, a pixel near the edge is blank in every image but one, where it has a faint
    speck. A pixel in the middle ranges from blank to full ink. You standardize every column that varies.""",
    [
        choice(
            "effect",
            "How do the two pixels now compare, in what they add to the total variance?",
            Option(
                "They add the same, and nearly all of the edge pixel's part comes from one image.",
                "Each has variance 1. The speck's z-score is about 32, however faint it was.",
            ),
            Option(
                "The middle pixel adds far more, because it still varies in many more of the images.",
                "That was so before scaling. What variance does any column have after it is divided by its own s?",
            ),
            Option(
                "The edge pixel adds far more, because it has been divided by a very small number.",
                "Its values do grow a great deal. Work out the variance of a column that is divided by its own s.",
            ),
            Option(
                "They add the same, and that is needed: PCA is valid only on standardized columns.",
                "Centering is needed, but scaling is a modelling choice. These columns already share one unit.",
                mistake="Scaling thought to be compulsory",
            ),
            hints=[
                "What is the variance of a standardized column?",
                "For the edge pixel, which rows are far from the column's mean?",
            ],
        )
    ],
)

_STORAGE = Problem(
    "images-storage",
    "Count what compression stores",
    r"""You have $<<n>>$ images of $<<side>> \times <<side>>$ pixels, and keep $k = <<k>>$ components of a centered PCA.
    You send a friend everything that is needed to rebuild all the images, and nothing else.""",
    [
        Step(
            "stored",
            "How many numbers do you send?",
            lambda n, side, k: n * k + side**2 * k + side**2,
            symbol="count",
            working=r"Each image has $p = <<side**2>>$ pixels. Scores, directions and the mean make "
            r"$$nk + pk + p = <<n * k>> + <<side**2 * k>> + <<side**2>> = <<stored>>.$$",
            hints=[
                r"List what $\hat x = \bar x + t_1 v_1 + \dots + t_k v_k$ needs. Which parts do all the images share?",
                "Each image has its own $k$ scores. The $k$ directions and the mean have one entry for each pixel.",
            ],
            mistakes=[
                Mistake(
                    "Only the scores counted",
                    lambda n, k: n * k,
                    "you send the scores alone. They mean nothing without the images that they multiply and add to.",
                ),
                Mistake(
                    "Mean not counted",
                    lambda n, side, k: (n + side**2) * k,
                    "you send scores and directions. Those rebuild the centered images; the mean is needed too.",
                ),
                Mistake(
                    "Side for pixel count",
                    lambda n, side, k: n * k + side * k + side,
                    "you take p = <<side>>. Every pixel is a variable, and there are <<side>> × <<side>> of them.",
                ),
            ],
        ),
        Step(
            "percent",
            "That count as a percentage of the numbers in the original images",
            lambda stored, n, side: 100 * (stored / (n * side**2)),
            symbol="percent",
            working=r"The images hold $np = <<n * side**2>>$ numbers, and "
            r"$100 \times <<stored>> / <<n * side**2>> = <<np.round(percent, 2)>>$.",
            hints=["The original table has one number for each pixel of each image.", "Divide your count by $np$."],
            mistakes=[
                Mistake(
                    "Fraction for per cent",
                    lambda stored, n, side: stored / (n * side**2),
                    "you stop at the fraction. Multiply it by 100.",
                )
            ],
        ),
    ],
    givens={"n": 500, "side": 20, "k": 12},
    draw=_draw_collection,
)

_PREDICT = Problem(
    "images-predict",
    "Predict before you add noise",
    """You clean noisy images by rebuilding them from $k$ components, and have found the $k$ that comes closest to the
    clean images. Then the noise gets stronger. The images and the components stay the same.""",
    [
        choice(
            "best",
            "What happens to the best k?",
            Option(
                "It falls, because each component now lets in more noise.",
                "A component brings back as much of the image as before, at a higher price. Fewer are worth it.",
            ),
            Option(
                "It rises, because there is now more variance to explain.",
                "There is more variance, but the extra is all noise. Do you want to rebuild that?",
                mistake="More components thought always better",
            ),
            Option(
                "It stays, because the clean images have not changed.",
                "What a component brings back has not changed. But that is only one side of the bargain.",
            ),
            Option(
                "It stays at p, because only k = p loses nothing at all.",
                "With k = p you get back exactly what you put in, and you put in the noisy image.",
                mistake="More components thought always better",
            ),
            hints=[
                "A score of a noisy image is part image and part noise.",
                "Imagine noise so strong that the digit cannot be seen. What is your best guess at the image?",
            ],
        )
    ],
)

_BEST_K = Problem(
    "images-best-k",
    "The bottom of the U",
    r"""Clean images of 6 pixels have component variances $\lambda = <<variances>>$. Independent noise with mean 0 and
    standard deviation $\tau = <<tau>>$ is added to each pixel, and you denoise with the clean images' directions.""",
    [
        Step(
            "k",
            "The k with the least expected squared error",
            lambda variances, tau: (variances > tau**2).sum(),
            working=r"A component is worth keeping if $\lambda_j > \tau^2 = <<tau**2>>$. That holds for the first "
            r"$<<k>>$.",
            hints=[
                r"Keeping component $j$ takes $\lambda_j$ off the error. What does it add?",
                r"Count the variances that exceed $\tau^2$.",
            ],
            mistakes=[
                Mistake(
                    "Standard deviation for variance",
                    lambda variances, tau: (variances > tau).sum(),
                    "you compare each λ with τ = <<tau>>. λ is a variance, so compare it with the noise's variance.",
                )
            ],
        ),
        Step(
            "error",
            "The expected squared error of an image at that k",
            lambda variances, tau, k: variances[np.arange(6) >= k].sum() + k * tau**2,
            working=r"The omitted variances add up to $<<error - k * tau**2>>$, and the noise kept is "
            r"$k\tau^2 = <<k>> \times <<tau**2>>$. The error is their sum, $<<error>>$.",
            hints=[
                "The error has two parts: image lost and noise kept.",
                r"Add the omitted $\lambda_j$, and $\tau^2$ for each kept component.",
            ],
            mistakes=[
                Mistake(
                    "Noise left out",
                    lambda variances, k: variances[np.arange(6) >= k].sum(),
                    "you count only the omitted variances. Each kept component also lets some noise through.",
                ),
                Mistake(
                    "Lost image left out",
                    lambda tau, k: k * tau**2,
                    "you count only the noise. The omitted components also take part of the image with them.",
                ),
                Mistake(
                    "All the noise counted",
                    lambda variances, tau, k: variances[np.arange(6) >= k].sum() + 6 * tau**2,
                    "you add τ² for all 6 pixels. The noise along the omitted directions is dropped with them.",
                ),
            ],
        ),
    ],
    givens={"variances": (70, 41, 22, 11, 6, 2), "tau": 4},
    draw=_draw_spectrum,
)

_FILL = Problem(
    "images-fill",
    "Impute a missing pixel",
    r"""Images of 4 pixels have the mean $\bar x = <<mean>>$ and the first direction $v_1 = <<v>>$. A new image is
    $x = (<<x[0]>>, <<x[1]>>, <<x[2]>>, \,?\,)$. Estimate its last pixel from one component, by least squares.""",
    [
        Step(
            "z",
            "",
            lambda x, mean: x - mean[:3],
            working=r"Center the known pixels: $<<x>> - <<mean[:3]>> = <<z>>$.",
            mistakes=[
                Mistake(
                    "Not centered", lambda x: x, "you use the pixels <<x>> as they are. Subtract their means first."
                )
            ],
        ),
        Step(
            "score",
            "The score that fits the three known pixels best",
            lambda z, v: z @ v[:3] / (v[:3] @ v[:3]),
            symbol="t",
            working=r"With $b = <<v[:3]>>$, the known part of $v_1$, "
            r"$$t = \frac{<<products(z, v[:3])>>}{b \cdot b} = \frac{<<z.dot(v[:3])>>}{<<v[:3].dot(v[:3])>>}"
            r" = <<score>>.$$",
            hints=[
                "Center the known pixels, and use only the matching entries of $v_1$.",
                "Those three entries, $b$, are not a unit vector. Divide the dot product by $b \\cdot b$.",
            ],
            mistakes=[
                Mistake(
                    "Gap taken to be at its mean",
                    lambda z, v: z @ v[:3],
                    "you stop at the dot product. That is the score if the missing pixel sits exactly at its mean. "
                    "Divide by the squared length of <<v[:3]>>.",
                ),
                Mistake(
                    "Length for squared length",
                    lambda z, v: z @ v[:3] / np.linalg.norm(v[:3]),
                    "you divide by the length of <<v[:3]>>. The best-fitting multiple needs the squared length.",
                ),
            ],
        ),
        Step(
            "pixel",
            "The estimate of the missing pixel",
            lambda score, v, mean: mean[3] + score * v[3],
            symbol="x̂₄",
            working=r"Rebuild that pixel: $\hat x_4 = <<mean[3]>> + (<<score>>)(<<v[3]>>) = <<pixel>>$.",
            hints=[r"Read it off the reconstruction $\bar x + t\,v_1$.", r"It is $<<mean[3]>> + <<v[3]>>\,t$."],
            mistakes=[
                Mistake(
                    "Means not restored",
                    lambda score, v: score * v[3],
                    "you stop at the centered value. Add that pixel's mean, <<mean[3]>>, back.",
                )
            ],
        ),
    ],
    givens={"v": (0.5, -0.1, 0.7, 0.5), "mean": (6, 8, 5, 7), "x": (9, 6, 9)},
    draw=_draw_gap,
)

_FLAW = Problem(
    "images-flaw",
    "Find the flawed line",
    r"""A student has noisy images $y$ of 64 pixels, and no clean ones. They argue as follows.

    1. Rebuilding $y$ from $k$ components gives an image $\hat y$ that can be compared with $y$.
    2. The reconstruction error $\|y - \hat y\|^2$ never rises as $k$ grows, and it is 0 at $k = 64$.
    3. So $\hat y$ never gets further from the clean image as $k$ grows.
    4. So no $k$ denoises better than $k = 64$.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "Both are vectors of 64 pixels in the same units, so they can be compared."),
            Option(
                "Line 2", "That error is the sum of the omitted squared scores, and each new component removes one."
            ),
            Option(
                "Line 3",
                "Line 2 is about the distance to the noisy image. Past the best k, the reconstruction gets closer to "
                "that by copying its noise, and so moves away from the clean one.",
            ),
            Option("Line 4", "The conclusion is false, but it does follow from the line before it."),
            right=2,
            shuffle=False,
            hints=[r"What is $\hat y$ when $k = 64$?", "In each line, ask what the distance is measured to."],
        )
    ],
)

_NOISE_FLAW = Problem(
    "images-noise-score-flaw",
    "Check an argument: the noise in a score",
    r"""Each of 64 pixels gets independent noise with mean 0 and variance $\tau^2 = 16$. One direction of the clean
    images has all its entries equal to $1/8$, and the clean scores on it have variance 9. Should a denoiser
    keep it?

    1. The noise's score on it combines 64 independent errors with equal weights, so its variance is $16/64 = 0.25$.
    2. That score has mean 0, so keeping the component adds 0.25 to the expected squared error.
    3. Dropping the component adds 9 in its place.
    4. The other directions are orthogonal to this one, so their parts of the error are the same either way.
    5. So keeping the component gives the smaller expected squared error.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option(
                "Line 1",
                "That would be the variance of the mean, whose weights are 1/64. These weights are 1/8, so the "
                "variance is 64 × 16/8² = 16, as along every unit direction. That exceeds 9, so the component "
                "should be dropped.",
            ),
            Option(
                "Line 2",
                "With mean 0, the expected square is the variance. And a kept component's error is its noise score, "
                "squared.",
            ),
            Option(
                "Line 3",
                "A dropped component loses the clean score, whose square averages 9. Its noise is dropped with it.",
            ),
            Option(
                "Line 4", "Squared lengths along orthogonal directions add, so each component can be decided by itself."
            ),
            Option("Line 5", "Given the two costs above it, and nothing else that differs, the smaller one wins."),
            Option(
                "Nowhere: every line follows",
                "Work out each of the two costs for yourself, from the entries of the direction.",
            ),
            right=0,
            shuffle=False,
            hints=[
                "Write the noise's score as a linear combination of the 64 errors.",
                "A constant factor comes out of a variance squared.",
            ],
        )
    ],
)

_IMPUTATION_FLAW = Problem(
    "images-imputation-flaw",
    "Check an argument: imputing the mean",
    r"""A column has 100 cells, of which 20 are missing. The 80 known ones have mean 50, and their squared deviations
    add up to 790, so their variance is 10. You impute 50 in every gap, and then standardize the column for a PCA.

    1. The filled column still has mean 50.
    2. Each imputed cell has deviation 0, so the squared deviations still add up to 790.
    3. So the filled column still has variance 10.
    4. So each known cell has the same z-score as it had among the 80.
    5. So a known cell of 56 gets a z-score of about 1.9.""",
    [
        choice(
            "line",
            "Which line is the first that does not follow?",
            Option("Line 1", "The total is 80 × 50 + 20 × 50, over 100 cells. Values at the mean do not move it."),
            Option(
                "Line 2",
                "The mean has not moved, so the known cells keep their deviations, and the new ones add only zeros.",
            ),
            Option(
                "Line 3",
                "The sum is the same, but its divisor has grown from 79 to 99. The variance falls to 790/99 = 7.98. "
                "Imputing the mean makes a column look less variable than its known cells do.",
            ),
            Option(
                "Line 4",
                "A z-score needs only the cell, the mean and the standard deviation. By the lines above, none has "
                "changed.",
            ),
            Option(
                "Line 5",
                "With the mean and the variance from the lines above, it is (56 − 50)/√10, or about 1.9.",
            ),
            Option(
                "Nowhere: every line follows",
                "Work out the filled column's mean and variance from their definitions, with all 100 cells.",
            ),
            right=2,
            shuffle=False,
            hints=[
                "Write out the formula for each quantity, before and after the gaps are filled.",
                "Try it on the column 1, 3 with one gap.",
            ],
        )
    ],
)

PROBLEMS = [_CONSTANT, _STORAGE, _PREDICT, _BEST_K, _FILL, _FLAW, _NOISE_FLAW, _IMPUTATION_FLAW]
