"""The steps after a reconstruction: back to the original units, and what was lost."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pcatutor.marking import Mistake, Step
from pcatutor.marking.steps import reading

_ORIGINAL = "The reconstruction in the original units"


def _slip(rebuilt: str, name: str, wrong: Callable[..., Any], why: str) -> Mistake:
    """A mistake written in terms of `z_hat`, whatever the problem calls that step."""
    return Mistake(name, reading(wrong, z_hat=rebuilt), why.replace("z_hat", rebuilt))


def uncenter_step(unit: str | tuple[str, ...] = (), rebuilt: str = "centered") -> Step:
    """From the centered reconstruction, the step named `rebuilt`, to x̂."""
    slip = partial(_slip, rebuilt)
    return Step(
        "original",
        _ORIGINAL,
        reading(lambda z_hat, mean: mean + z_hat, z_hat=rebuilt),
        unit=unit,
        symbol="x̂",
        working=rf"Undo the centering: $\hat x = \bar x + \hat z = <<mean>> + <<{rebuilt}>> = <<original>>$.",
        hints=[
            r"First rebuild the centered point: $\hat z$ is the sum of $t_j v_j$ over the kept components.",
            r"$\hat z$ is measured from the mean. Add the means back, once: $\hat x = <<mean>> + \hat z$.",
        ],
        mistakes=[
            slip(
                "Means not restored",
                lambda z_hat: z_hat,
                "you stop at the centered point. It says how far each variable is from its mean; add <<mean>> back.",
            ),
            slip(
                "Means restored twice",
                lambda z_hat, mean: 2 * mean + z_hat,
                "you add the means <<mean>> twice. They were subtracted once, so they come back once.",
            ),
            slip(
                "Means subtracted again",
                lambda z_hat, mean: z_hat - mean,
                "you subtract <<mean>> from <<z_hat>>. Centering subtracted the means, so undoing it adds them.",
            ),
        ],
    )


def destandardize_step(unit: tuple[str, ...], rebuilt: str = "standardized") -> Step:
    """From the standardized reconstruction, the step named `rebuilt`, to x̂."""
    slip = partial(_slip, rebuilt)
    shared = "you multiply every entry by <<s[{}]>>. Each variable has its own standard deviation: s = <<s>>."
    return Step(
        "original",
        _ORIGINAL,
        reading(lambda z_hat, mean, s: mean + s * z_hat, z_hat=rebuilt),
        unit=unit,
        symbol="x̂",
        working=rf"""Give each variable its own standard deviation, then its own mean:
        <% for r in range(s|length) %>$$\hat x_<<r + 1>> = \bar x_<<r + 1>> + s_<<r + 1>> \hat z_<<r + 1>>
        = <<mean[r]>> + (<<s[r]>>)(<<{rebuilt}[r]>>) = <<original[r]>>.$$
        <% endfor %>""",
        hints=[
            "Standardizing subtracted the mean and then divided by $s$. Undo the two in the opposite order.",
            r"Work one variable at a time: $\hat x_1 = <<mean[0]>> + <<s[0]>>\,\hat z_1$.",
        ],
        mistakes=[
            slip(
                "Means added without rescaling",
                lambda z_hat, mean: mean + z_hat,
                "the means are added before rescaling, and the rescaling never happens: <<mean>> + <<z_hat>>. "
                "But ẑ counts standard deviations. Multiply it by s = <<s>> first, then add the means.",
            ),
            slip(
                "Shifted before rescaling",
                lambda z_hat, mean, s: s * (z_hat + mean),
                "you add <<mean>> to <<z_hat>> and then multiply the sum by <<s>>, which stretches the means too. "
                "Multiply first, then add.",
            ),
            slip(
                "Means not restored",
                lambda z_hat, s: s * z_hat,
                "you multiply by s = <<s>> and stop. That is the distance from the mean; add <<mean>> back.",
            ),
            slip(
                "Left in standardized units",
                lambda z_hat: z_hat,
                "you stop at ẑ, which counts standard deviations from the mean. Put <<s>> and <<mean>> back in.",
            ),
            slip(
                "Means restored twice",
                lambda z_hat, mean, s: 2 * mean + s * z_hat,
                "you add the means <<mean>> twice. They were subtracted once, so they come back once.",
            ),
            slip(
                "Means subtracted again",
                lambda z_hat, mean, s: s * z_hat - mean,
                "you rescale and then subtract <<mean>>. Standardizing subtracted the means, so undoing it adds them.",
            ),
            slip(
                "Standard deviations swapped",
                lambda z_hat, mean, s: mean + s[::-1] * z_hat,
                "you use the standard deviations in reverse order. The first variable has s₁ = <<s[0]>>.",
            ),
            slip("One shared s", lambda z_hat, mean, s: mean + s[0] * z_hat, shared.format(0)),
            slip("One shared s", lambda z_hat, mean, s: mean + s[-1] * z_hat, shared.format(-1)),
            slip(
                "Minus sign dropped",
                lambda z_hat, mean, s: mean + s * abs(z_hat) if z_hat.min() < -1e-9 else None,
                "you lose a minus sign in <<z_hat>>. A negative entry puts that variable below its mean.",
            ),
            slip(
                "Divided by s again",
                lambda z_hat, mean, s: mean + z_hat / s,
                "you divide <<z_hat>> by s = <<s>>. Standardizing divided, so undoing it multiplies.",
            ),
            slip(
                "Variance for standard deviation",
                lambda z_hat, mean, s: mean + s**2 * z_hat,
                "you multiply by s² = <<s**2>>. Standardizing divided by s, so s is what undoes it.",
            ),
        ],
    )


def residual_step(rebuilt: str = "centered", label: str = "The residual", *more: Mistake) -> Step:
    """From `z` and the step named `rebuilt` to e."""
    slip = partial(_slip, rebuilt)
    return Step(
        "residual",
        label,
        reading(lambda z, z_hat: z - z_hat, z_hat=rebuilt),
        symbol="e",
        working=rf"The residual is what was missed: $e = z - \hat z = <<z>> - <<{rebuilt}>> = <<residual>>$.",
        hints=[
            "The residual is what you must add to the reconstruction to get the observation back.",
            r"Subtract entry by entry, the observation first: $e = <<z>> - \hat z$.",
        ],
        mistakes=[
            slip(
                "Residual sign reversed",
                lambda z, z_hat: z_hat - z,
                "you take <<z_hat>> − <<z>>. The residual is observed minus rebuilt, z − ẑ, so that ẑ + e = z.",
            ),
            slip(
                "Reconstruction added",
                lambda z, z_hat: z + z_hat,
                "you add <<z_hat>> to <<z>>. The residual is the difference between them, z − ẑ.",
            ),
            slip(
                "Minus sign dropped",
                lambda z, z_hat: z - abs(z_hat) if z_hat.min() < -1e-9 else None,
                "you lose a minus sign in <<z_hat>>. Subtracting a negative entry adds: 1 − (−2) is 3.",
            ),
            slip(
                "Minus sign dropped",
                lambda z, z_hat: abs(z) - z_hat if z.min() < 0 else None,
                "you lose a minus sign in <<z>>. Keep it as you subtract: −3 − 2 is −5, not 1.",
            ),
            slip(
                "Minus sign dropped",
                lambda z, z_hat: abs(z - z_hat) if (z - z_hat).min() < -1e-9 else None,
                "you give only the size of each difference. An entry is negative where ẑ is above z.",
            ),
            *more,
        ],
    )


def squared_length_step(rebuilt: str = "centered", *more: Mistake) -> Step:
    """From `residual` to ‖e‖²."""
    return Step(
        "squared_length",
        "The squared length of the residual",
        lambda residual: residual @ residual,
        symbol="‖e‖²",
        working=r"Square the entries and add: $\|e\|^2 = <% for e in residual %><<factor(e)>>^2"
        r'<<"" if loop.last else " + ">><% endfor %> = <<squared_length>>$. '
        "As a check, this equals the sum of the squares of the omitted scores.",
        hints=[
            r"A squared length is a vector's dot product with itself, $e \cdot e$. No square root is taken.",
            r"Square each entry of $e$ and add. You should get the same from the omitted scores, squared.",
        ],
        mistakes=[
            Mistake(
                "Length for squared length",
                lambda residual: np.sqrt(residual @ residual),
                "you take the square root at the end. That is ‖e‖; the question asks for ‖e‖².",
            ),
            _slip(
                rebuilt,
                "Retained score squared",
                lambda z_hat: z_hat @ z_hat,
                "you square what was kept. That is ‖ẑ‖². The residual's squared length comes from what was omitted.",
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
            *more,
        ],
    )
