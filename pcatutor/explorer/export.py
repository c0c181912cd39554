"""An analysis to take away: as Python that repeats it, and as CSV files."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from pcatutor.explorer.analysis import Analysis
from pcatutor.explorer.survey import Survey
from pcatutor.safe_text import without_formula

LINE_WIDTH = 92


def python(analysis: Analysis, fetching: str) -> str:
    """Lines that end with `scores` and `rebuilt`. `fetching` is the line that makes `table`."""
    standardize = f"standardize={analysis.model.standardized}"
    lines = ["import pandas as pd"] if "table = pd." in fetching else []
    lines += ["import pcatutor as pt", "", fetching, *_selecting(analysis)]
    if analysis.left_out.size:
        lines.append("X = X.dropna()" if analysis.missing == "drop" else 'X = X.dropna(how="all")')
    if analysis.fill_k:
        lines.append(f"X = pt.fill_missing(X, {analysis.fill_k}, {standardize})")
    lines += [
        f"model = pt.fit(X, {standardize})",
        f"scores = model.scores(X, k={analysis.k})",
        "rebuilt = model.reconstruct(scores)  # in the original units",
    ]
    return "\n".join(lines)


def _selecting(analysis: Analysis) -> list[str]:
    header, chosen = analysis.table.columns, set(analysis.columns)
    names = header.tolist()
    if len(chosen) == len(names):
        return ["X = table"]
    # Other names, such as dates or tuples, may not read back from their repr.
    if not (header.is_unique and all(type(name) in (str, int) for name in names)):
        return [_assigned("positions", analysis.columns), "X = table.iloc[:, positions]"]
    if len(chosen) > max(8, len(names) / 2):
        unused = [name for r, name in enumerate(names) if r not in chosen]
        return [_assigned("left_out", unused), "X = table.drop(columns=left_out)"]
    return [_assigned("columns", [names[r] for r in analysis.columns]), "X = table[columns]"]


def _assigned(variable: str, items: Sequence[object]) -> str:
    """`variable = [...]`, broken only between items."""
    lines = [f"{variable} = [{items[0]!r}"]
    for item in map(repr, items[1:]):
        if len(lines[-1]) + len(item) < LINE_WIDTH:
            lines[-1] += f", {item}"
        else:
            lines.append(f"    {item}")
    return ",\n".join(lines) + "]"


def scores_csv(analysis: Analysis, survey: Survey) -> bytes:
    """Each row's label, its other labels such as a species, and its k scores."""
    labels = [r for r in survey.labels if r not in analysis.columns]
    texts = [survey.texts(r, analysis.rows) for r in labels]
    return _csv(analysis.scores, [survey.name(r) for r in labels], texts)


def rebuilt_csv(analysis: Analysis) -> bytes:
    return _csv(analysis.rebuilt)


def left_out_csv(analysis: Analysis) -> bytes:
    """Each row that was left out, and the columns in which it has no value."""
    names = np.array([str(name) for name in analysis.X.columns], dtype=object)
    reasons = ["missing " + ", ".join(names[gaps]) for gaps in analysis.gaps[analysis.left_out]]
    return _csv(pd.DataFrame(index=analysis.table.index[analysis.left_out]), ["reason"], [reasons])


def _csv(numbers: pd.DataFrame, headings: Sequence[str] = (), texts: Sequence[Iterable[object]] = ()) -> bytes:
    index = numbers.index
    header = [*("row" if name is None else name for name in index.names), *headings, *numbers.columns]
    levels = [index.get_level_values(level) for level in range(index.nlevels)]
    starts = map(",".join, zip(*(map(_quoted, column) for column in [*levels, *texts]), strict=True))
    # One format for a whole row is several times quicker than DataFrame.to_csv.
    pattern = ",%.15g" * numbers.shape[1] + "\r\n"
    lines = (
        (start + pattern % tuple(row.tolist())).encode() for start, row in zip(starts, numbers.to_numpy(), strict=True)
    )
    # Excel needs the byte-order mark to read accents.
    return b"".join([(",".join(map(_quoted, header)) + "\r\n").encode("utf-8-sig"), *lines])


def _quoted(cell: object) -> str:
    return '"' + without_formula(str(cell)).replace('"', '""') + '"'
