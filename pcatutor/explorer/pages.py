"""The explorer's words and tables, as HTML. Every name from the data is escaped here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcatutor import palette
from pcatutor.drawing.svg import to_svg
from pcatutor.explorer.analysis import Analysis
from pcatutor.explorer.pictures import scree
from pcatutor.explorer.survey import Survey
from pcatutor.pca.display import component_names, significant
from pcatutor.pca.inputs import Array
from pcatutor.safe_text import without_maths

MOST_NAMED = 12
MOST_VARIABLES = 200
MOST_LOADINGS = 12
ROWS_IN_VIEW = 14


def notice(words: str, tone: str = "wrong") -> str:
    return without_maths(f'<div class="pt-verdict pt-{tone}">{escape(words)}</div>')


def account(survey: Survey, columns: Sequence[int], analysis: Analysis | None) -> str:
    """What the reader decided, and which columns and rows were left out and why."""
    table, chosen = survey.table, set(columns)
    lines = [*map(str, table.attrs.get("notes", ()))]
    if "credit" in table.attrs:
        lines.append(f"Source: {table.attrs['credit']}")
    if table.index.equals(pd.RangeIndex(len(table))):
        lines.append("The rows have no labels, so they are numbered from 0.")
    reasons = defaultdict(list)
    for r in range(table.shape[1]):
        if r not in chosen:
            reasons[survey.doubts.get(r, "unticked")].append(survey.name(r))
    left_out = [f"{_some(names, len(names), 60)} ({reason})" for reason, names in reasons.items()]
    lines.append(f"Columns left out: {'; '.join(left_out) or 'none'}.")
    headline = f"The table has {len(table):,} rows and {table.shape[1]:,} columns."
    if analysis:
        headline = (
            f"Using {len(analysis.X):,} of {len(table):,} rows and {len(chosen):,} of {table.shape[1]:,} columns."
        )
        lines += _about_rows(survey, analysis) + _about_scale(analysis)
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return without_maths(f'<div class="pt-aside"><strong>{headline}</strong><ul>{items}</ul></div>')


def _some(names: Iterable[str], count: int, most: int = MOST_NAMED) -> str:
    shown = [name for name, _ in zip(names, range(most), strict=False)]
    more = f" and {count - len(shown):,} more" if count > len(shown) else ""
    return ", ".join(shown) + more


def _about_rows(survey: Survey, analysis: Analysis) -> list[str]:
    gaps, out = analysis.gaps, analysis.left_out
    empty = gaps[out].all(axis=1)

    def by_column(cells: NDArray[np.bool_]) -> str:
        counts = cells.sum(axis=0)
        worst = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return _some((f"{counts[r]:,} in {analysis.X.columns[r]}" for r in worst), len(worst), 4)

    lines = [
        f"Left out {len(rows):,} {'row' if len(rows) == 1 else 'rows'} ({reason}), labelled "
        f"{_some((survey.row_names[i] for i in rows), len(rows), 8)}."
        for rows, reason in [
            (out[empty], "no value in any chosen column"),
            (out[~empty], f"missing cells: {by_column(gaps[out[~empty]])}"),
        ]
        if len(rows)
    ] or ["Rows left out: none."]
    if analysis.fill_k:
        filled = gaps[analysis.rows]
        lines.append(
            f"Estimated cells: {filled.sum():,} of {filled.size:,} ({by_column(filled)}), with k = {analysis.fill_k}. "
            f"Complete rows: {(~filled.any(axis=1)).sum():,}. Estimates follow the components, so the share kept "
            "looks better than it is."
        )
    return lines


def _about_scale(analysis: Analysis) -> list[str]:
    variances = (analysis.model.loadings**2).sum(axis=1)
    r, share = variances.argmax(), variances.max() / variances.sum()
    if analysis.model.standardized or share < max(0.5, 1.6 / len(variances)):
        return []
    return [f"{analysis.X.columns[int(r)]} alone holds {share:.2%} of the variance. If the units differ, standardize."]


def components(analysis: Analysis) -> str:
    """The scree plot beside the loadings."""
    model, k = analysis.model, analysis.k
    count = min(max(k, 2), MOST_LOADINGS, model.rank)
    loadings = model.loadings[:, :count]
    listed, cut = _largest(np.linalg.norm(loadings, axis=1), "loadings")
    reach = 1 if model.standardized else np.abs(loadings).max()
    decimals = 2 if model.standardized else int(np.clip(2 - np.floor(np.log10(reach)), 0, 12))
    rows = [
        (analysis.X.columns[r], [_bar(value, reach, f"{value:z.{decimals}f}") for value in loadings[r]]) for r in listed
    ]
    meaning = "correlations with the scores" if model.standardized else "in each variable's own unit"
    first = f" (first {count} components)" if count < k else ""
    title = f"Loadings: {meaning}{first}{cut}"
    kept = f"k = {k} keeps {model.explained_ratio[:k].sum():.1%} of the variance"
    # Long names or many components need the card's whole width.
    roomy = 8 * max(len(str(name)) for name, _ in rows) + 95 * count > 520
    svg = to_svg(scree(analysis, width=560 if roomy else 220))
    picture = f'<div><p class="pt-title">{kept}</p><div class="pt-picture">{svg}</div></div>'
    return without_maths(
        f'<div class="{"" if roomy else "pt-beside"}">{picture}{_table(title, component_names(count), rows)}</div>'
    )


def rebuilt_row(analysis: Analysis, i: int, name: str) -> str:
    """Row i of `analysis.X` beside its reconstruction, in the original units."""
    model, x = analysis.model, analysis.X.iloc[i].to_numpy()
    rebuilt = model.reconstruct(model.scores(x, analysis.k))
    spread = model.scale * np.linalg.norm(model.loadings, axis=1)
    error = np.where((analysis.k < model.rank) & (spread > 0), x - rebuilt, 0)
    spread = np.where(spread > 0, spread, 1)
    relative, estimated = error / spread, analysis.gaps[analysis.rows[i]]
    listed, cut = _largest(np.abs(relative), "residuals")
    reach, rows = max(2, np.abs(relative).max()), []
    for r in listed:
        # Enough decimals to show a hundredth of the variable's standard deviation.
        decimals = int(max(0, 2 - np.floor(np.log10(spread[r]))))
        write = f"{{:z,.{decimals}f}}".format if decimals <= 10 else significant
        cells = ["(estimated) " * int(estimated[r]) + write(x[r]), write(x[r] - error[r]), write(error[r])]
        bar = _bar(relative[r], reach, f"{relative[r]:z.2f}", palette.RESIDUAL)
        rows.append((analysis.X.columns[r], [*(f"<td>{cell}</td>" for cell in cells), bar]))
    title = f"Row {name} in the original units, with k = {analysis.k}{cut}"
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


def _largest(sizes: Array, what: str) -> tuple[NDArray[np.intp], str]:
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
