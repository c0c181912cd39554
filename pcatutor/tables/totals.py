"""Keep closing rows of totals, means or counts out of the data."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pandas as pd

from .errors import TableError
from .layout import Layout
from .rows import Row, skipped
from .spelling import is_number, to_float

_TOTAL = r"totals?|sum|summe|gesamt|insgesamt|mean|average|avg|durchschnitt|mittelwert|moyenne|promedio"
_LABEL = re.compile(rf"(?i)(?:(?:grand )?(?:{_TOTAL})|(median|sd|std|min|max))[:.]?")
_PHRASE = re.compile(rf"(?i)(\S+ ){{0,2}}({_TOTAL})[:,.]?( \S+){{0,3}}")  # "Class average", but also "Mean Girls"
_MOST_SUMMARIES = 8


def without_totals(layout: Layout, build: Callable[[Layout], pd.DataFrame]) -> pd.DataFrame:
    """Build the table without its summary rows. Both label and arithmetic must agree, or we ask."""
    body = layout.body
    labels = [row.filled[0] for row in body[-200:]]
    closing = list(takewhile(lambda label: _LABEL.fullmatch(label) or _PHRASE.fullmatch(label), reversed(labels)))
    is_category = not set(closing).isdisjoint(labels[: len(labels) - len(closing)])
    count = len(body) - (0 if is_category or len(closing) > min(_MOST_SUMMARIES, len(body) - 2) else len(closing))
    table = build(replace(layout, body=body[:count]))
    numbers = table.select_dtypes("number")
    if count < len(body):
        # By chance, a student called Max may well have the top marks.
        has_total = any(map(_PHRASE.fullmatch, closing))
        if not (has_total and all(_summarizes(row, numbers) for row in body[count:])):
            raise _in_doubt(body, count, "is labelled as a summary, but the numbers leave that in doubt")
        table.attrs["notes"] += skipped(body[count:], "as a summary of the rows above")
    elif count > 3 and numbers.shape[1] > 1:
        values = numbers.to_numpy()
        if count > 4 and values[-1].all() and np.allclose(values[-1], np.nansum(values[:-1], axis=0), atol=0):
            raise _in_doubt(body, count - 1, "is the sum of the rows above")
        if (chance := _chance_of_mean(numbers)) < 0.001:
            raise _in_doubt(body, count - 1, "is the mean of the rows above")
        if chance < 1:
            table.attrs["notes"].append(f"Kept line {body[-1].line}, {body[-1]}, though it is the mean of the rest.")
    breaks = [p for p in range(1, count) if body[p].line > body[p - 1].line + 1]
    if len(breaks) == 1 and all(2 * len(r.filled) <= len(body[0].filled) for r in body[breaks[0] : count]):
        raise _in_doubt(body, breaks[0], "stands apart from the rows above and is mostly empty")
    return table


def _summarizes(row: Row, numbers: pd.DataFrame) -> bool:
    """Whether the row holds what its label says: in all of its numbers, or in half if it is a plain Total or Mean."""
    label = _LABEL.fullmatch(row.filled[0])
    word = (label and label[1] or "").lower()
    if word in ("sd", "std"):
        statistics = [numbers.std(), numbers.std(ddof=0)]
    else:
        statistics = [numbers.agg(word)] if word else [numbers.sum(), numbers.mean()]
    stated = np.array([[to_float(cell, mark) for mark in ".,"] for cell in row.filled if is_number(cell)])
    if len(stated) < (1 if label else 2):
        return False
    for statistic in statistics:
        true, given = statistic.to_numpy(), stated[..., None]
        agree = (np.isclose(given, true, rtol=0.01) | (given == true.round(1)) | (given == true.round(2))).any(axis=1)
        columns = iter(range(len(true)))  # shared, so that each number must match a later column than the last did
        if (
            agree.any(axis=1).mean() >= 0.5
            if label and not word
            else all(any(fits[r] for r in columns) for fits in agree)
        ):
            return True
    return False


@np.errstate(all="ignore")
def _chance_of_mean(numbers: pd.DataFrame) -> float:
    """Roughly, the chance that a real last row would equal the rounded means of the rest; 1 if it does not."""
    numbers = numbers.loc[:, numbers.iloc[-1].notna().to_numpy()]
    last, rest = numbers.iloc[-1].to_numpy(), numbers.iloc[:-1]
    step = 10.0 ** -np.sum([last.round(decimals) != last for decimals in range(8)], axis=0)
    miss, spread = abs(last - rest.mean().to_numpy()), rest.std().to_numpy()
    if len(last) < 2 or not (miss <= np.minimum(0.51 * step, 0.1 * spread)).all():
        return 1
    return float(np.minimum(1, step / (2.5 * spread)).prod())  # a normal density peaks at 1 / (2.5 sd)


def _in_doubt(body: list[Row], position: int, cause: str) -> TableError:
    return TableError(
        f"Line {body[position].line}, {body[position]}, {cause}. "
        f"Pass rows={body[0].line, body[position - 1].line} to end the data above it, "
        f"or rows={body[0].line, body[-1].line} to keep every line."
    )
