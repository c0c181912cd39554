"""In sentences: what the reader decided, and which columns and rows were left out and why."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcatutor.explorer.analysis import Analysis
from pcatutor.explorer.survey import Survey
from pcatutor.pca.display import counted


def headline(survey: Survey, analysis: Analysis | None) -> str:
    n, p = survey.table.shape
    if not analysis:
        return f"The table has {n:,} rows and {p:,} columns."
    used = f"Using {len(analysis.rows):,} of {n:,} rows and {len(analysis.settings.columns):,} of {p:,} columns"
    turned = f", turned into {len(analysis.X):,} observations of {analysis.X.shape[1]:,} variables"
    return f"{used}{turned * analysis.settings.turned}."


def account(survey: Survey, columns: Sequence[Hashable], analysis: Analysis | None) -> list[str]:
    table, chosen = survey.table, set(columns)
    lines = [*map(str, table.attrs.get("notes", ()))]
    if "credit" in table.attrs:
        lines.append(f"Source: {table.attrs['credit']}")
    if analysis and analysis.settings.labels is not None:
        lines = [line for line in lines if not line.endswith("as the row labels.")]
        lines.append(f"The rows are labelled by {analysis.settings.labels}.")
    elif analysis and table.index.equals(pd.RangeIndex(len(table))):
        lines.append("The rows have no labels, so they are numbered from 0.")
    reasons = defaultdict(list)
    for name in table.columns:
        if name not in chosen:
            reasons[survey.doubts.get(name, "unticked")].append(name)
    left_out = [f"{some(names, len(names), 60)} ({reason})" for reason, names in reasons.items()]
    lines.append(f"Columns left out: {'; '.join(left_out) or 'none'}.")
    return lines + (_about_rows(analysis) + _about_scale(analysis) if analysis else [])


def some(names: Iterable[object], count: int, most: int) -> str:
    return ", ".join(map(str, islice(names, most))) + (f" and {count - most:,} more" if count > most else "")


def _about_rows(analysis: Analysis) -> list[str]:
    gaps, out = analysis.gaps, analysis.left_out
    empty = gaps[out].all(axis=1)

    def by_column(cells: NDArray[np.bool_]) -> str:
        counts = cells.sum(axis=0)
        worst = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return some((f"{counts[r]:,} in {analysis.settings.columns[r]}" for r in worst), len(worst), 4)

    lines = [
        f"Left out {counted(len(rows), 'row')} ({reason}), labelled "
        f"{some((analysis.row_names[i] for i in rows), len(rows), 8)}."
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
