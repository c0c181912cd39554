"""Split text into cells, finding its separator."""

import csv
import re
from collections import Counter
from typing import NamedTuple

from .errors import TableError, check_shape, check_size, quote
from .spelling import JOIN, is_number, without_joins


class _Fit(NamedTuple):
    """How well a separator explains the start of a file; fields in order of weight."""

    finds_numbers: bool
    regularity: float
    fits_header: bool
    number_share: float


def split_text(text: str, sep: str | None) -> tuple[list[str], list[int], str]:
    """Return the joined rows, the line that each starts on, and the separator (" " for any whitespace)."""
    if sep is not None and (len(sep) != 1 or sep in '"\r\n'):
        raise TableError(f"sep={sep!r} is not a separator. Pass one character, or ' ' for any whitespace.")
    check_size("lines", max(text.count("\n"), text.count("\r")))
    lines = without_joins(text).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    if declared := re.fullmatch(r'"?sep=([^"])"?[,;\t]*', lines[0], re.IGNORECASE):  # Excel's convention
        sep, lines[0] = sep or declared[1], ""
    sep = sep or _find_separator(lines)
    if sep == " ":
        lines = [" ".join(line.split()) for line in lines]
    check_size("cells", sum(line.count(sep) + 1 for line in lines))
    if '"' in text:
        rows, starts = _split_quoted(lines, sep)
    else:
        rows, starts = [line.replace(sep, JOIN) for line in lines], list(range(1, len(lines) + 1))
    check_shape(len(rows), 1 + max(row.count(JOIN) for row in rows))
    return rows, starts, sep


def _split_quoted(lines: list[str], sep: str) -> tuple[list[str], list[int]]:
    spaced = any(f'{sep} "' in line.replace(f'{sep} "{sep}', "") for line in lines[:200])
    reader = csv.reader((line + "\n" for line in lines), delimiter=sep, skipinitialspace=spaced)
    rows, starts, done = [], [], 0
    try:
        for row in reader:
            if reader.line_num > done + 1:  # a line break in a cell, or a lone quote that swallows rows
                record = lines[done : reader.line_num]
                next(csv.reader(record, delimiter=sep, skipinitialspace=spaced, strict=True))
            rows.append(JOIN.join(row))
            starts.append(done + 1)
            done = reader.line_num
    except csv.Error:
        raise TableError(
            f"Line {done + 1}, {quote(lines[done])}, has a quotation mark that is never closed, "
            "or a cell too long for a table. Correct it in the file."
        ) from None
    return rows, starts


def _find_separator(lines: list[str]) -> str:
    filled = [line for line in lines if line.strip() and not line.startswith("#")] or lines
    sample = [line[:20_000] for line in filled[:20] + filled[20 :: len(filled) // 40 + 1]]
    fits = {sep: _fit(sample, sep) for sep in "\t;|, "}
    # Commas and spaces also occur inside numbers and names, so the other three come first.
    for sep in "\t;|":
        if fits[sep].finds_numbers:
            doubled = fits[" "].fits_header > fits[sep].fits_header and any("\t\t" in line for line in sample)
            aligned = sep == "\t" and fits[" "].regularity == 1 and (fits[sep].regularity < 1 or doubled)
            return " " if aligned else sep
    in_every_line = any(fits[sep][:2] == (False, 1) for sep in ",\t;|")  # a table of text, such as a roster
    if in_every_line or not fits[" "].finds_numbers:
        del fits[" "]
    best = max(fits, key=fits.__getitem__)
    return best if fits[best].finds_numbers or fits[best].regularity > 0.5 else ","


def _fit(sample: list[str], sep: str) -> _Fit:
    unquoted = [re.sub(r'"[^"]*"', lambda cell: cell[0][1:-1].replace(sep, ""), line) for line in sample]
    rows = [line.split(None if sep == " " else sep) for line in unquoted]
    counts = [sum(map(is_number, row[:50])) if len(row) > 1 else 0 for row in rows]
    numbered = [position for position, count in enumerate(counts) if count]
    # A title or a note may hold a number too, but rows of data are the bulk of the digits.
    digits = [len(re.findall(r"\d", line[:500])) for line in sample]
    finds_numbers = 2 * sum(digits[position] for position in numbered) > sum(digits)
    widths = [len(rows[position]) for position in numbered] if finds_numbers else list(map(len, rows))
    width, agreeing = Counter(widths).most_common(1)[0]
    if not finds_numbers:
        return _Fit(False, agreeing / len(widths) if width > 1 else 0, False, 0)
    first = next(position for position in numbered if len(rows[position]) == width)
    fits_header = first > 0 and len(rows[first - 1]) == width
    share = sum(counts) / sum(len(rows[position][:50]) for position in numbered)
    commas_between = sep == " " and any(cell.endswith(",") for cell in rows[first])
    return _Fit(not commas_between, agreeing / len(widths), fits_header, share)
