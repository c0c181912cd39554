"""The explorer's words and tables, as HTML. Every name from the data is escaped here."""

from collections.abc import Hashable, Iterable, Sequence
from html import escape

import numpy as np
from numpy.typing import NDArray

from pcatutor import palette
from pcatutor.drawing.svg import to_svg
from pcatutor.explorer.account import account, headline
from pcatutor.explorer.analysis import Analysis, starting_k
from pcatutor.explorer.pictures import scree
from pcatutor.explorer.survey import Survey
from pcatutor.pca import PCA
from pcatutor.pca.display import component_names, significant
from pcatutor.pca.inputs import Array
from pcatutor.safe_text import without_maths

MOST_VARIABLES = 200
MOST_LOADINGS = 12
ROWS_IN_VIEW = 14


def notice(words: str, tone: str = "wrong") -> str:
    return without_maths(f'<div class="pt-verdict pt-{tone}">{escape(words)}</div>')


def summary(survey: Survey, columns: Sequence[Hashable], analysis: Analysis | None) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in account(survey, columns, analysis))
    return without_maths(f'<div class="pt-aside"><strong>{headline(survey, analysis)}</strong><ul>{items}</ul></div>')


def components(analysis: Analysis) -> str:
    """The scree plot beside the loadings."""
    model, k = analysis.model, analysis.k
    count = min(max(k, 2), MOST_LOADINGS, model.rank)
    loadings = model.loadings[:, :count]
    listed, cut = largest(np.linalg.norm(loadings, axis=1), "loadings")
    reach = 1 if model.standardized else np.abs(loadings).max()
    decimals = loading_decimals(model)
    rows = [
        (analysis.X.columns[r], [_bar(value, reach, f"{value:z.{decimals}f}") for value in loadings[r]]) for r in listed
    ]
    meaning = "correlations with the scores" if model.standardized else "in the units of the fit"
    first = f" (first {count} components)" if count < k else ""
    title = f"Loadings: {meaning}{first}{cut}"
    kept = f"k = {k} keeps {model.explained_ratio[:k].sum():.1%} of the variance"
    if starting_k(model) != k:
        kept += f"<br>The 80% rule gives k = {starting_k(model)}"
    # Long names or many components need the card's whole width.
    roomy = 8 * max(len(str(name)) for name, _ in rows) + 95 * count > 520
    svg = to_svg(scree(analysis, width=560 if roomy else 220))
    picture = f'<div><p class="pt-title">{kept}</p><div class="pt-picture">{svg}</div></div>'
    return without_maths(
        f'<div class="{"" if roomy else "pt-beside"}">{picture}{_table(title, component_names(count), rows)}</div>'
    )


def loading_decimals(model: PCA) -> int:
    reach = abs(model.directions[:, 0]).max() * np.sqrt(model.variances[0])
    return 2 if model.standardized else int(np.clip(2 - np.floor(np.log10(reach)), 0, 12))


def rebuilt_row(analysis: Analysis, i: int) -> str:
    """Row i of `analysis.X` beside its reconstruction, in the original units or their logs."""
    model, x = analysis.model, analysis.X.iloc[i].to_numpy()
    rebuilt = model.reconstruct(model.scores(x, analysis.k))
    spread = model.scale * np.linalg.norm(model.loadings, axis=1)
    error = np.where((analysis.k < model.rank) & (spread > 0), x - rebuilt, 0)
    spread = np.where(spread > 0, spread, 1)
    relative, estimated = error / spread, analysis.estimated[i]
    listed, cut = largest(np.abs(relative), "residuals")
    reach, rows = max(2, np.abs(relative).max()), []
    for r in listed:
        # Enough decimals to show a hundredth of the variable's standard deviation.
        decimals = int(max(0, 2 - np.floor(np.log10(spread[r]))))
        write = f"{{:z,.{decimals}f}}".format if decimals <= 10 else significant
        cells = ["(estimated) " * int(estimated[r]) + write(x[r]), write(x[r] - error[r]), write(error[r])]
        bar = _bar(relative[r], reach, f"{relative[r]:z.2f}", palette.RESIDUAL)
        rows.append((analysis.X.columns[r], [*(f"<td>{cell}</td>" for cell in cells), bar]))
    units = "as logs" if analysis.settings.logs else "in the original units"
    title = f"Row {analysis.names[i]} {units}, with k = {analysis.k}{cut}"
    table = _table(title, ["recorded", "rebuilt", "residual", "residual ÷ standard deviation"], rows)
    if not error.any():
        return without_maths(f"{table}<p>These components rebuild the row exactly.</p>")
    squares = (error / model.scale) ** 2
    worst = escape(str(analysis.X.columns[int(squares.argmax())]))
    return without_maths(
        f"{table}<p>Furthest off: {worst}, with {squares.max() / squares.sum():.0%} of the squared residual.</p>"
    )


def listing(code: str) -> str:
    return without_maths(
        '<p class="pt-title">The same analysis in Python</p>'
        f'<pre tabindex="0" role="region" aria-label="Python that repeats this analysis">{escape(code)}</pre>'
    )


def largest(sizes: Array, what: str) -> tuple[NDArray[np.intp], str]:
    """The variables to list, in their own order, and words that say so if they are not all."""
    listed = np.sort(np.argsort(-sizes, kind="stable")[:MOST_VARIABLES])
    if len(listed) < len(sizes):
        return listed, f"; the {len(listed)} of {len(sizes):,} variables with the largest {what}"
    return listed, f"; scroll for all {len(listed)} variables" if len(listed) > ROWS_IN_VIEW else ""


def _bar(value: float, reach: float, words: str, color: str = palette.DIRECTION) -> str:
    left, width = 50 + 50 * min(value, 0) / reach, 50 * abs(value) / reach
    bar = f'<span class="pt-bar"><i style="left:{left:.1f}%;width:{width:.1f}%;background:{color}"></i></span>'
    return f"<td>{words}{bar}</td>"


def _table(title: str, headings: Sequence[str], rows: Iterable[tuple[object, list[str]]]) -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in ["variable", *headings])
    body = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>{"".join(cells).replace(">-", ">−")}</tr>' for name, cells in rows
    )
    return (
        f'<div><p class="pt-title">{escape(title)}</p>'
        f'<div class="pt-scroll" tabindex="0" role="region" aria-label="{escape(title)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div></div>"
    )
