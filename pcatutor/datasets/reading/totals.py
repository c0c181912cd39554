"""Keep closing rows of totals, means or counts out of the data."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from .errors import TableError
from .layout import Layout
from .rows import Row, skipped
from .spelling import is_number, to_float

_LABEL = re.compile(r"(?i)((grand )?totals?|sum|summe|gesamt|mean|average|moyenne|median|sd|std|min|max):?")


def without_totals(layout: Layout, build: Callable[[Layout], pd.DataFrame]) -> pd.DataFrame:
    """Build the table without its summary rows. Both label and arithmetic must agree, or we ask."""
    body, count = layout.body, len(layout.body)
    labelled = sum(bool(_LABEL.fullmatch(row.filled[0])) for row in body[-200:])
    if count - labelled > 1 and all(_LABEL.fullmatch(row.filled[0]) for row in body[count - labelled :]):
        count -= labelled
    table = build(replace(layout, body=body[:count]))
    numbers = table.select_dtypes("number")
    if count < len(body):
        if not any(_summarizes(row, numbers) for row in body[count:]):
            raise _in_doubt(body, count, "is labelled as a summary but does not match the rows above")
        table.attrs["notes"] += skipped(body[count:], "as a summary of the rows above")
    elif count > 4 and numbers.shape[1] > 1:
        values = numbers.to_numpy()
        if values[-1].all() and np.allclose(values[-1], np.nansum(values[:-1], axis=0), atol=0):
            raise _in_doubt(body, count - 1, "is the sum of the rows above")
    breaks = [p for p in range(1, count) if body[p].line > body[p - 1].line + 1]
    if len(breaks) == 1 and all(2 * len(r.filled) <= len(body[0].filled) for r in body[breaks[0] : count]):
        raise _in_doubt(body, breaks[0], "stands apart from the rows above and is mostly empty")
    return table


def _summarizes(row: Row, numbers: pd.DataFrame) -> bool:
    """Whether at least half of the row's numbers are column sums, or column means."""
    stated = np.array([[to_float(cell, mark) for mark in ".,"] for cell in row.filled if is_number(cell)])
    return len(stated) > 0 and any(
        np.isclose(stated[..., None], true.to_numpy(), rtol=0.01).any(axis=(1, 2)).mean() >= 0.5
        for true in (numbers.sum(), numbers.mean())
    )


def _in_doubt(body: list[Row], position: int, cause: str) -> TableError:
    return TableError(
        f"Line {body[position].line}, {body[position]}, {cause}. "
        f"Pass rows={body[0].line, body[position - 1].line} to leave it out, "
        f"or rows={body[0].line, body[-1].line} to keep it."
    )
