"""Speed and memory of the mathematics, data sets and plots.

Contenders take turns, so that a busy machine slows both, and each is given its best time. The linear
algebra runs on one thread: with more, the times mostly measure waiting for a free core.
"""

import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from statistics import geometric_mean

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import pcatutor as pt

Row = tuple[str, str, str, str]
SHAPES = [(150, 4), (1797, 64), (100_000, 20), (1_000_000, 20), (20_000, 300), (2000, 500), (400, 4096)]


def rows() -> Iterator[Row]:
    """(what, beside, measured, target) for each measurement."""
    for measure in (beside_scikit_learn, awkward_data, memory, imports, everything_else):
        with threadpool_limits(1):
            measured = list(measure())
        yield from measured


def correlated(n: int, p: int) -> np.ndarray:
    """Five shared factors plus noise, away from the origin."""
    random = np.random.default_rng(n + p)
    return random.normal(size=(n, 5)) @ random.normal(size=(5, p)) + random.normal(10, 1, size=(n, p))


def best_times(*calls: Callable[[], object], seconds: float = 0.5, fewest: int = 3) -> list[float]:
    times = []
    stop = time.perf_counter() + seconds
    while len(times) < fewest or time.perf_counter() < stop:
        times.append([elapsed(call) for call in calls])
    return list(np.min(times, axis=0))


def elapsed(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{float(f'{1000 * seconds:.2g}'):g} ms"


def size(X: np.ndarray) -> str:
    return "{:,}×{:,}".format(*X.shape)


def race(ours: Callable[[], object], theirs: Callable[[], object]) -> tuple[float, str]:
    our_time, their_time = best_times(ours, theirs)
    ratio = their_time / our_time
    return ratio, f"{ratio:.1f}× {'faster' if ratio >= 1.05 else 'as fast'} ({duration(our_time)})"


def race_standardized(X: np.ndarray, name: str) -> Row:
    _, measured = race(lambda: pt.fit(X, True), lambda: PCA().fit(StandardScaler().fit_transform(X)))
    return f"`fit(standardize=True)`, {name}", "`StandardScaler` + `PCA()`", measured, "2×"


def beside_scikit_learn() -> Iterator[Row]:
    ratios, centered = [], []
    for shape in SHAPES:
        X = correlated(*shape)
        yield race_standardized(X, size(X))
        ratio, measured = race(partial(pt.fit, X), partial(PCA().fit, X))
        ratios.append(ratio)
        centered.append((f"`fit`, {size(X)}", "`PCA()`", measured, "0.9×"))
    yield from centered
    yield "`fit`, geometric mean of those shapes", "`PCA()`", f"{geometric_mean(ratios):.1f}× faster", "2×"


def awkward_data() -> Iterator[Row]:
    digits = pt.datasets.digits(labels=False).to_numpy()
    yield race_standardized(digits, "the digits, with constant columns")
    uneven = [correlated(n, p) * np.logspace(-3, 3, p) for n, p in [(100_000, 20), (20_000, 300)]]
    for name, X in [("the digits", digits), *((f"{size(X)}, scales from 1e-3 to 1e3", X) for X in uneven)]:
        yield f"`fit`, {name}", "`PCA()`", race(partial(pt.fit, X), partial(PCA().fit, X))[1], "0.9×"
    # `PCA()` loses the smallest variance here, so the peer is the solver that keeps it.
    collinear = correlated(100_000, 20)
    collinear[:, 0] = collinear[:, 1:].sum(axis=1) + 1e-7 * collinear[:, 0]
    _, measured = race(partial(pt.fit, collinear), partial(PCA(svd_solver="full").fit, collinear))
    yield f"`fit`, {size(collinear)}, nearly collinear", '`PCA(svd_solver="full")`', measured, ""


def memory() -> Iterator[Row]:
    narrow, broad = correlated(100_000, 20), correlated(20_000, 300)
    pieced_together = pd.concat([pd.Series(column.copy()) for column in narrow.T], axis=1)
    for kind, X in [("array", narrow), ("array", broad), ("DataFrame of separate columns", pieced_together)]:
        tracemalloc.start()
        pt.fit(X, standardize=True)
        share = tracemalloc.get_traced_memory()[1] / (8 * X.size)
        tracemalloc.stop()
        yield f"`fit`'s extra memory, {size(X)} {kind}", "the input", f"{share:.1%}", "under 10%"


def imports() -> Iterator[Row]:
    programs = ["import numpy", "import pcatutor", "import pcatutor; pcatutor.fit([[1, 2], [3, 5], [4, 4]])"]
    runs = [partial(subprocess.run, [sys.executable, "-c", program], check=True) for program in programs]
    numpy, *ours = best_times(*runs, fewest=5)
    for what, seconds in zip(["`import pcatutor`", "`import pcatutor` and a first `fit`"], ours, strict=True):
        yield what, "`import numpy`", f"{seconds / numpy:.2f}× as long ({duration(seconds)})", "within 1.5×"


def everything_else() -> Iterator[Row]:
    small, large = correlated(200, 9), correlated(20_000, 49)
    for (name, on_small), on_large in zip(calls(small).items(), calls(large).values(), strict=True):
        times = [duration(*best_times(call, seconds=0.03, fewest=1)) for call in (on_small, on_large)]
        yield f"`{name}`, {size(small)} and {size(large)}", "", " and ".join(times), ""
    for name in pt.datasets.__all__:
        yield f"`datasets.{name}`", "", duration(*best_times(getattr(pt.datasets, name), seconds=0)), ""


def calls(X: np.ndarray) -> dict[str, Callable[[], object]]:
    model = pt.fit(X, standardize=True)
    T, groups = model.scores(X, 5), np.arange(len(X)) % 3
    gappy = np.where(np.random.default_rng(0).random(X.shape) < 0.05, np.nan, X)
    return {
        "unit_vector": lambda: pt.unit_vector(X[0]),
        "scalar_projection": lambda: pt.scalar_projection(X, X[0]),
        "vector_projection": lambda: pt.vector_projection(X, X[0]),
        "residual": lambda: pt.residual(X, X[0]),
        "PCA.from_directions": lambda: pt.PCA.from_directions(model.directions),
        "PCA.scores": lambda: model.scores(X, 5),
        "PCA.reconstruct": lambda: model.reconstruct(T),
        "PCA.residuals": lambda: model.residuals(X, 5, "original"),
        "PCA.whiten": lambda: model.whiten(X, 5),
        "PCA.score_distance": lambda: model.score_distance(X, 5),
        "PCA.residual_distance": lambda: model.residual_distance(X, 5),
        "PCA.summary": model.summary,
        "PCA.directions_table": model.directions_table,
        "PCA.loadings_table": model.loadings_table,
        "parallel_analysis": lambda: pt.parallel_analysis(X),
        "held_out_error": lambda: pt.held_out_error(X),
        "bootstrap": lambda: pt.bootstrap(X, 5),
        "fill_missing": lambda: pt.fill_missing(gappy, 5),
        "plots.scree": partial(rendered, pt.plots.scree, model),
        "plots.scores": partial(rendered, pt.plots.scores, model, X, groups),
        "plots.biplot": partial(rendered, pt.plots.biplot, model, X, groups),
        "plots.loadings": partial(rendered, pt.plots.loadings, model),
        "plots.image_grid": partial(rendered, pt.plots.image_grid, X[: len(X) // 100]),
    }


def rendered(plot: Callable[..., object], *arguments: object) -> None:
    figure = Figure()
    plot(*arguments, ax=figure.add_subplot())
    figure.savefig(BytesIO())
