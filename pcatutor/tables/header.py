"""Find the line that holds the column names."""

import numpy as np
from numpy.typing import ArrayLike

from .errors import TableError
from .rows import Pattern, Row
from .spelling import JOIN, is_number, to_float


def find_header(rows: list[Row], pattern: Pattern) -> Row | None:
    """The first of the fullest lines of names above the data: a bad first row cannot take its place."""
    best, best_count, previous = None, 0, 0
    used = pattern.used
    for original in rows:
        row, after_gap, previous = original, original.line > previous + 1, original.line
        if pattern.is_remark(row):
            # Export details end here: a header below them outranks any above.
            best_count *= not row.filled[0].endswith(":")
            continue
        if pattern.values(row) and 2 * pattern.answered(row) > len(pattern.numeric):
            return _decide(best, row, pattern)
        if used and used[-1] > 1 and len(row.cells) == used[-1]:  # R gives its column of row names no heading
            row = Row(row.line, JOIN + row.joined)
        words = pattern.words(row)
        count = sum(bool(row[position]) for position in used[1:] or used)
        wordy = len(words) > len(pattern.values(row)) and not pattern.shares_a_label(row)
        widest = max([pattern.width, *(len(other.cells) for other in pattern.sample if other.line > row.line)])
        fits = 2 * count >= len(used) and not any(map(str.strip, row.cells[widest:]))
        fresh_start = after_gap and count == best_count and len(set(words)) > 1
        if (wordy or not pattern.numeric) and fits and (count > best_count or fresh_start):
            best, best_count = original, count
    return best


def header_in_doubt(row: Row, rival: Row | None = None) -> TableError:
    otherwise = f"header={rival.line} if line {rival.line} does" if rival else "header=False if there are none"
    one_column = " If the file is one column with decimal commas, pass sep=';'." if len(row.cells) == 1 else ""
    return TableError(
        f"It is not clear whether line {row.line}, {row}, holds the column names. "
        f"Pass header={row.line} if it does, or {otherwise}.{one_column}"
    )


def _decide(names: Row | None, first: Row, pattern: Pattern) -> Row | None:
    """Choose between a line of names and the first line of numbers, which may be years or wavelengths."""
    no_corner = len(first.cells) == pattern.width - 1 or not first[0] and 0 in pattern.textual
    verdict = _numbers_are_names(first, pattern, no_corner and not names)
    if not names:
        if verdict is None:
            raise header_in_doubt(first)
        return first if verdict else None
    if verdict:
        raise header_in_doubt(first, rival=names)
    if len(names.cells) == len(first.cells) - 1 and is_number(first[0]) and to_float(first[0]) % 1:
        raise header_in_doubt(names)  # one name short, as R writes it, but fractions are no row names
    return names


@np.errstate(all="ignore")  # a cell such as 1e999 is reported later
def _numbers_are_names(row: Row, pattern: Pattern, no_corner: bool) -> bool | None:
    """Whether the row's numbers are headings; None if they might be."""
    values = np.array([to_float(cell) for cell in row.filled if is_number(cell)])
    others = [pattern.values(other) for other in pattern.sample if other.line > row.line]
    if not any(others) or pattern.shares_a_label(row):
        return False
    if not _is_ordered(values):
        return None if no_corner else False
    pooled = np.concatenate(others)
    whole = not (values % 1).any()
    years = whole and 1800 <= values.min() <= values.max() <= 2100
    even = len(values) > 2 and np.allclose(np.diff(values), values[1] - values[0], rtol=0.05)
    alone = 2 * sum(map(_is_ordered, others)) < len(others)
    far = len(pooled) > 5 and abs(np.median(values) - pooled.mean()) > 4 * pooled.std()
    unlike = far or whole and np.mean(pooled % 1 > 0) > 0.7
    scale = len(values) > 4 and even and unlike or len(values) > 7 and alone and (even or unlike)
    if no_corner or scale or years and not 1000 < np.median(pooled) < 3000:
        return True
    return None if years or unlike or alone and len(values) > (2 if even else 5) else False


def _is_ordered(values: ArrayLike) -> bool:
    steps = np.diff(values)
    return len(steps) > 0 and bool((steps > 0).all() or (steps < 0).all())
