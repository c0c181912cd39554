"""Numbers that may not be measurements: an unlike row at either end of the table, and codes for a missing value."""

import re
from typing import Any

import numpy as np

from .cells import Cells
from .errors import Notes, TableError, quote
from .layout import Layout
from .numbers import Floats
from .options import Options, listed
from .spelling import rough_value

_EDGE = 8  # rows at each end that may be summaries
_MOST_COLUMNS = 8  # enough to judge a row by
_NINES = re.compile(r"-?9{2,}(\.9+)?")


def _is_far(value: Floats | float, others: Floats, ranges: float) -> Any:
    """Whether it lies outside the others by that many times their range, and by more if they are few."""
    low, high, count = np.fmin.reduce(others), np.fmax.reduce(others), np.isfinite(others).sum(axis=0)
    return (high > low) & (np.fmax(value - high, low - value) > (ranges + 30 / count) * (high - low))


def _last_digit(values: Floats) -> Floats:
    return np.asarray(10.0 ** -sum(values.round(decimals) != values for decimals in range(8)))


def _statistics(values: Floats) -> Floats:
    """[i] holds the sum, mean, variances and standard deviations of the columns without their last i rows."""
    known = np.where(is_known := ~np.isnan(values), values, 0)
    n, total, squares = (
        x.sum(axis=0) - np.cumsum([0 * x[0], *x[: -_EDGE - 1 : -1]], axis=0) for x in (is_known, known, known**2)
    )
    variances = [(squares - total**2 / n) / (n - ddof) for ddof in (0, 1)]
    return np.stack([total, total / n, *variances, *np.sqrt(variances)], axis=1)


def _unlike_the_rest(values: Floats) -> tuple[int, str]:
    """How many closing rows do not look like observations, and why."""
    found, most, statistics = (0, ""), 0, _statistics(values)
    for count in range(1, min(_EDGE, len(values) - 3) + 1):
        rows, given = values[-count:], statistics[count]
        agrees = (abs(rows[:, None] - given) <= 0.51 * _last_digit(rows)[:, None]) | np.isnan(rows)[:, None]
        repeats, filled = agrees.any(axis=1).all(axis=1), np.nan_to_num(rows) != 0
        # A short number often equals a rounded mean by chance, so only digits well below the spread count.
        digits = np.nansum(filled * np.log10(given[-1] / _last_digit(rows) / 4).clip(0), axis=1)
        sure = (digits > 1.5) | (agrees[:, 0].all(axis=1) & (len(values) - count > 3))
        if (repeats & sure & (filled.sum(axis=1) > 1)).any() and repeats.sum() > most:
            found, most = (count, "has the sums, means or spreads of the other rows"), repeats.sum()
    if not most and len(values) > 2 and 2 * _is_far(values[-1], values[:-1], 1).sum() > np.isfinite(values[-1]).sum():
        return 1, "lies far outside the other rows in most columns"
    return found


def _add_up(totals: Floats, values: Floats) -> bool:
    """Whether each of the rows has a statistic of the values, in most of its numbers."""
    others = [f(values, axis=0) for f in (np.nanmin, np.nanmax, np.nanmedian)] + [np.isfinite(values).sum(axis=0)]
    true, stated = np.vstack([_statistics(values)[0], *others]), totals[:, None]
    agrees = abs(stated - true) <= np.fmax(0.005 * abs(true), np.fmin(0.51 * _last_digit(stated), 0.051))
    alike = np.fmax(agrees.sum(axis=2).max(axis=1), agrees[:, :2].any(axis=1).sum(axis=1))  # sums and means may mix
    return bool((2 * alike > np.isfinite(totals).sum(axis=1)).all())


@np.errstate(all="ignore")
def check_ends(numbers: dict[int, Floats], cells: Cells, layout: Layout, options: Options) -> None:
    """Ask about an end that `rows=` leaves open. Rows that call themselves totals pass only if they add up."""
    places = [j for j in numbers if not np.isnan(np.fmax.reduce(numbers[j]))]
    if not (places := places[:: (len(places) - 1) // _MOST_COLUMNS + 1 or 1]):
        return
    values, lines = np.array([numbers[j] for j in places]).T, layout.body + layout.totals
    first, last = options.rows or (None, None)
    count, why = (0, "") if first else _unlike_the_rest(values[::-1])
    if why:
        raise TableError(
            f"Line {lines[count - 1]}, {quote(*cells.row(lines[count - 1]))}, {why}.",
            (options.with_rows(first=lines[count]), f"the data starts on line {lines[count]}"),
            *([] if options.header else [({"header": lines[0]}, "it holds the column names")]),
            (options.with_rows(first=lines[0]), "it is an observation"),
        )
    count, why = (0, "") if last else _unlike_the_rest(values)
    if layout.totals:
        rows = [cells.row(line) + [""] * len(layout.headings) for line in layout.totals]
        if any(_add_up(np.array([[rough_value(r[j], mark) for j in places] for r in rows]), values) for mark in ".,"):
            return
        why = why or "is labelled as a summary, but the numbers leave that in doubt"
    if why:
        end, line = lines[len(values) - count - 1 :][:2]
        raise TableError(
            f"Line {line}, {quote(*cells.row(line))}, {why}.",
            (options.with_rows(lines[0], end), f"the data ends on line {end}"),
            (options.with_rows(lines[0], lines[-1]), "it is an observation"),
        )


def check_codes(name: str, values: Floats, lines: list[int], options: Options, notes: Notes) -> None:
    """A far value is asked about if it is all nines or if it repeats. Any other is an outlier, which is data."""
    for value in sorted({float(np.fmin.reduce(values)), float(np.fmax.reduce(values))} - set(listed(options.keep))):
        here, nines = values == value, _NINES.fullmatch(f"{value:.15g}")
        if (count := np.count_nonzero(here)) < (1 if nines else 2):
            continue
        others = values[abs(values - value) > (3 if nines else 0)]  # 97 and 98 are often codes beside 99
        if len(np.unique(others[:1000])) < (2 if nines else 5) or not (nines or count < len(others)):
            continue
        if not (_is_far(value, others, 3 if nines else 10) or (nines and value < 0 <= others.min())):
            continue
        code = int(value) if value.is_integer() else value
        found = (
            f"Line {lines[int(here.argmax())]} has {code} in column {quote(name)}, "
            f"whose other values run from {others.min():g} to {others.max():g}."
        )
        if count > 1 or abs(value) != 99.9:  # one 99.9 is too often true
            keep = {"keep": [*listed(options.keep), code]}, "it is a true measurement"
            raise TableError(f"{found} It looks like a code.", *options.as_missing(code, name), keep)
        notes.shown.append(f"{found} It was kept.")
