"""An analysis to take away as CSV files. Each row starts with its labels and with every column that was not used."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pcatutor.explorer.survey import as_words
from pcatutor.explorer.view import View
from pcatutor.safe_text import without_formula

Texts = Sequence[tuple[object, list[str]]]  # columns under their headings


def results_csv(view: View, numbers: pd.DataFrame) -> bytes:
    """The scores or the rebuilt rows."""
    if not view.analysis.settings.turned:
        return _csv(_carried(view, view.analysis.rows), numbers)
    groups = view.analysis.groups(view.group)
    return _csv([("row", as_words(numbers.index)), *([] if groups is None else [("group", as_words(groups))])], numbers)


def loadings_csv(view: View) -> bytes:
    """Once a table is turned, its unused columns describe the variables."""
    analysis = view.analysis
    texts = _carried(view, analysis.rows) if analysis.settings.turned else [("variable", as_words(analysis.X.columns))]
    return _csv(texts, analysis.model.loadings_table(analysis.k))


def left_out_csv(view: View) -> bytes:
    """Each row that was left out, and the columns in which it has no value."""
    analysis = view.analysis
    names = np.array([str(name) for name in analysis.settings.columns], dtype=object)
    reasons = ["missing " + ", ".join(names[gaps]) for gaps in analysis.gaps[analysis.left_out]]
    return _csv([*_carried(view, analysis.left_out), ("reason", reasons)], pd.DataFrame(index=analysis.left_out))


def _carried(view: View, rows: NDArray[np.intp]) -> Texts:
    table = view.survey.table.drop(columns=list(view.analysis.settings.columns)).iloc[rows]
    levels = [table.index.get_level_values(level) for level in range(table.index.nlevels)]
    labels = [("row" if level.name is None else level.name, as_words(level)) for level in levels]
    return [*labels, *((name, as_words(column)) for name, column in table.items())]


def _csv(texts: Texts, numbers: pd.DataFrame) -> bytes:
    header = _line([*(heading for heading, _ in texts), *numbers.columns]) + "\r\n"
    starts = map(_line, zip(*(column for _, column in texts), strict=True))
    # One format for a whole row is several times quicker than DataFrame.to_csv.
    pattern = ",%.15g" * numbers.shape[1] + "\r\n"
    lines = (
        (start + pattern % tuple(row.tolist())).encode() for start, row in zip(starts, numbers.to_numpy(), strict=True)
    )
    return b"".join([header.encode("utf-8-sig"), *lines])  # Excel needs the byte-order mark to read accents


def _line(cells: Iterable[object]) -> str:
    return ",".join('"' + without_formula(str(cell)).replace('"', '""') + '"' for cell in cells)
