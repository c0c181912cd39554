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

_SUM, _MEAN, _COUNT, _SD = range(4)  # places among the statistics
_EDGE = 8  # rows at each end that may be summaries
_MOST_COLUMNS = 8  # enough to judge a row by
_NINES = re.compile(r"-?(9{2,}(\.9+|[78])?|8{3,}|7{3,})")
_WHOLE_CODES = [
    sign * int(a * n + b) for a, b in ("99", "98", "97", "88", "77") for n in range(1, 7) for sign in (1, -1)
]
_SUBTOTAL = re.compile(r"(?i)(\w+ )?(sub)?total")


def _is_far(value: Floats | float, others: Floats, ranges: float) -> Any:
    """Whether it lies outside the others by that many times their range, and by more if they are few."""
    low, high, count = np.fmin.reduce(others), np.fmax.reduce(others), np.isfinite(others).sum(axis=0)
    return (high > low) & (np.fmax(value - high, low - value) > (ranges + 30 / count) * (high - low))


def _last_digit(values: Floats) -> Floats:
    return np.asarray(10.0 ** -sum(values.round(decimals) != values for decimals in range(8)))


def _statistics(values: Floats) -> Floats:
    """[i] holds the sum, mean, count and measures of spread of the columns without their last i rows."""
    known = np.where(is_known := ~np.isnan(values), values, 0)
    n, total, squares = (
        x.sum(axis=0) - np.cumsum([0 * x[0], *x[: -_EDGE - 1 : -1]], axis=0) for x in (is_known, known, known**2)
    )
    variances = [(squares - total**2 / n) / (n - ddof) for ddof in (0, 1)]
    mean, sd = total / n, np.sqrt(variances[1])
    spreads = [sd, np.sqrt(variances[0]), *variances, sd / np.sqrt(n), sd / mean, 100 * sd / mean]
    return np.stack([total, mean, n, *spreads], axis=1)


def _unlike_the_rest(values: Floats) -> tuple[int, str]:
    """How many closing rows do not look like observations, and why."""
    found, most, statistics = (0, ""), 0, _statistics(values)
    for count in range(1, min(_EDGE, len(values) - 3) + 1):
        rows, given, n = values[-count:], statistics[count], len(values) - count
        agrees = (abs(rows[:, None] - given) <= 0.51 * _last_digit(rows)[:, None]) | np.isnan(rows)[:, None]
        whole_row, filled = agrees.all(axis=2), np.nan_to_num(rows) != 0
        repeats = whole_row.any(axis=1) | (agrees[:, _SUM] | agrees[:, _MEAN]).all(axis=1)  # a row may mix those two
        # A short number often equals a rounded mean by chance, so only digits well below the spread count.
        digits = np.nansum(filled * np.log10(np.fmin(given[_SD], abs(rows)) / _last_digit(rows) / 4).clip(0), axis=1)
        sure = (digits > 1.5) | (whole_row[:, _SUM] & (n > 3)) | (whole_row[:, _COUNT] & (n > 10) & (len(given.T) > 2))
        if (repeats & sure & (filled.sum(axis=1) > 1)).any() and repeats.sum() > most:
            found, most = (count, "has the sums, means or spreads of the other rows"), repeats.sum()
    if most or len(values) < 3:
        return found
    row, others = values[-1], values[:-1]
    only_fraction = (row % 1 > 0) & ~(others[-50:] % 1 > 0).any(axis=0) & (len(others) > 3)
    unlike = _is_far(row, others, 2) | (only_fraction & (only_fraction.sum() > 1))
    return (1, "is unlike the other rows in most columns") if 2 * unlike.sum() > np.isfinite(row).sum() else found


def _add_up(totals: Floats, values: Floats) -> bool:
    """Whether each of the rows has a statistic of the values in most of its numbers, and one has sums or means."""
    others = [f(values, axis=0) for f in (np.nanmin, np.nanmax, np.nanmedian)]
    true, stated = np.vstack([_statistics(values)[0], *others]), totals[:, None]
    agrees = abs(stated - true) <= np.fmax(0.005 * abs(true), np.fmin(0.51 * _last_digit(stated), 0.051))
    sums = (agrees[:, _SUM] | agrees[:, _MEAN]).sum(axis=1)
    alike = np.fmax(agrees.sum(axis=2).max(axis=1), sums)
    half = np.isfinite(totals).sum(axis=1) / 2
    return bool((alike > half).all() and (sums > half).any())  # a student called Max may well have the top marks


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


def check_subtotals(labels: list[str | None], lines: list[int], cells: Cells, options: Options) -> None:
    """One Total among the rows may be a name. Several are subtotals."""
    if (options.rows and all(options.rows)) or "total" not in " ".join(filter(None, labels)).lower():
        return
    every = [*labels, *(cells.row(line)[0] for line in lines[len(labels) :])]
    found = [line for line, label in zip(lines, every, strict=True) if _SUBTOTAL.fullmatch(label or "")]
    if len(found) > 1 and found[0] in lines[: len(labels)]:
        cause = f"Line {found[0]}, {quote(*cells.row(found[0]))}, is one of {len(found)} that are labelled as totals."
        raise TableError(
            cause, options.without(found), (options.with_rows(lines[0], lines[-1]), "they are observations")
        )


def _stands_apart(value: float, values: Floats) -> Floats | None:
    """The other values, if this one is far from them. Likely codes are left out, so that one cannot hide another."""
    others, nines = (
        values[np.isfinite(values) & ~np.isin(values, [value, *_WHOLE_CODES])],
        _NINES.fullmatch(f"{value:.15g}"),
    )
    if len(np.unique(others[:1000])) < 2:
        return others
    return others if _is_far(value, others, 3 if nines else 10) or (nines and value < 0 <= others.min()) else None


def check_codes(name: str, values: Floats, lines: list[int], options: Options, notes: Notes) -> None:
    """A far value is asked about if it is all nines or if it repeats. Any other is an outlier, which is data."""
    for value in sorted({float(np.fmin.reduce(values)), float(np.fmax.reduce(values))} - set(listed(options.keep))):
        here, nines = values == value, _NINES.fullmatch(f"{value:.15g}")
        if (count := np.count_nonzero(here)) < (1 if nines else 2):
            continue
        # What is near a part of the column is near the whole, and the part is quicker to look at.
        if _stands_apart(value, values[:500]) is None or (others := _stands_apart(value, values)) is None:
            continue
        if len(np.unique(others[:1000])) < (2 if nines else 5) or not (nines or count < len(others)):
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
