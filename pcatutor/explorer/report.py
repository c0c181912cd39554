"""One offline page with everything that lesson 13 says to report."""

import base64
import io
from collections.abc import Mapping
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import jinja2
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from pcatutor import plots
from pcatutor.explorer.account import account, headline, some
from pcatutor.explorer.analysis import Analysis, starting_k
from pcatutor.explorer.pages import largest, loading_decimals
from pcatutor.explorer.python import python
from pcatutor.explorer.view import View
from pcatutor.pca import distance_limits, fit, held_out_error, parallel_analysis
from pcatutor.pca.display import significant
from pcatutor.pca.inputs import Array
from pcatutor.pca.limits import DistanceLimits

NEAR_TIE = 0.8  # of the variance before it


def report(view: View, source: str, words: Mapping[str, str]) -> bytes:
    """`words` are the learner's own, on the "data", the "choices" and the "findings"."""
    analysis = view.analysis
    X, model, k, standardize = analysis.X, analysis.model, analysis.k, analysis.settings.standardize
    groups, chance, cells, limits, pictures = analysis.groups(view.group), None, None, None, {}
    if view.has_checks:
        chance = parallel_analysis(X, standardize=standardize, rounds=view.rounds)
        cells = held_out_error(X, standardize=standardize, max_k=view.max_k)
        limits = distance_limits(X, k, standardize=standardize)
        pictures["distances"] = _png(plots.distances(limits, X, groups))
    pictures["scree"] = _png(plots.scree(model, analysis.bars, threshold=chance.threshold if chance else None))
    pictures["loadings"] = _png(plots.loadings(model, view.plotted_loadings))
    if view.components:
        pictures["scores"] = _png(plots.scores(model, X, groups, components=view.components, names=view.names_points))
        pictures["biplot"] = _png(plots.biplot(model, X, groups, components=view.components))
    recorded, variances = analysis.without_logs(X), model.variances[: model.rank]
    odd, without = _odd_rows(analysis, limits) if limits else ([], [])
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters |= {
        "number": lambda value: significant(float(f"{value:.3g}")).replace("-", "−"),
        "loading": lambda value: f"{value:z.{loading_decimals(model)}f}".replace("-", "−"),
        "share": "{:.1%}".format,
    }
    page = environment.from_string((files(__package__) / "report.html").read_text(encoding="utf-8")).render(
        view=view,
        analysis=analysis,
        model=model,
        k=k,
        source=source,
        words=words,
        headline=headline(view.survey, analysis),
        account=account(view.survey, analysis.settings.columns, analysis),
        chance=chance,
        cells=cells,
        limits=limits,
        pictures=pictures,
        starting_k=starting_k(model),
        listed=largest(np.linalg.norm(model.loadings[:, :k], axis=1), "loadings")[0],
        loadings=model.loadings,
        means=recorded.mean().to_numpy(),
        spreads=recorded.std().to_numpy(),
        errors=np.sqrt(((recorded - analysis.rebuilt) ** 2).mean().to_numpy()) * (k < model.rank),
        descriptions=[_description(analysis, loadings) for loadings in model.loadings.T[: min(k, 6)]],
        ties=(np.flatnonzero(variances[1 : k + 1] > NEAR_TIE * variances[:-1][:k]) + 1).tolist(),
        odd=odd,
        without=without,
        code=python(view),
        version=version("pcatutor"),
    )
    return page.encode(errors="replace")


def _png(ax: Axes) -> str:
    figure, file = ax.get_figure(), io.BytesIO()
    figure.savefig(file, format="png", dpi=130)  # type: ignore[union-attr]
    plt.close(figure)  # type: ignore[arg-type]
    return base64.b64encode(file.getvalue()).decode()


def _description(analysis: Analysis, loadings: Array) -> str:
    """The variables whose loadings are at least half of the largest, by their sign. Neighbours make one range."""
    names, sides = analysis.X.columns, []
    for verb, signed in (("higher", loadings), ("lower", -loadings)):
        if not (large := np.flatnonzero(signed >= abs(loadings).max() / 2)).size:
            continue
        runs = np.split(large, np.flatnonzero(np.diff(large) > 1) + 1)
        if len(names) > 30 and len(large) > 4 * len(runs):
            sides.append(f"{verb} {some((f'{names[run[0]]} to {names[run[-1]]}' for run in runs), len(runs), 6)}")
        else:
            sides.append(f"{verb} {some(names[large[np.argsort(-signed[large], kind='stable')]], len(large), 6)}")
    return ", and with ".join(sides)


def _odd_rows(analysis: Analysis, limits: DistanceLimits) -> tuple[list[tuple[Any, ...]], list[tuple[float, float]]]:
    """The furthest rows by each distance. Then, in a fit without them, each component's share and how far it turns."""
    X, table = analysis.X.to_numpy(), limits.table(analysis.X)
    distances, count = table.iloc[:, :2].to_numpy(), 3 if len(X) >= 30 else 1
    ranked = [(distances, count), (analysis.distances, count // 3)]  # the row that the explorer opens on, too
    rows = list(dict.fromkeys(i for j in (0, 1) for d, most in ranked for i in np.argsort(-d[:, j])[:most] if d[i, j]))
    refit = fit(np.delete(X, rows, axis=0), analysis.settings.standardize, observations=True)
    k = min(analysis.k, refit.rank)
    squares = (refit.residuals(X[rows], k, "centered") / refit.scale) ** 2
    worst = [
        f"{analysis.X.columns[row.argmax()]} ({row.max() / row.sum():.0%})" if distances[i, 1] and row.any() else ""
        for i, row in zip(rows, squares, strict=True)
    ]
    cosines = abs((refit.directions[:, :k] * analysis.model.directions[:, :k]).sum(axis=0))
    odd = [(analysis.names[i], *table.iloc[i], variable) for i, variable in zip(rows, worst, strict=True)]
    return odd, list(zip(refit.explained_ratio, np.degrees(np.arccos(cosines.clip(max=1))), strict=False))
