"""Rows of cells, and what a row of data looks like in a given file."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

from .errors import quote
from .spelling import JOIN, MISSING, is_number, to_float

_WIDEST = 200  # columns looked at; more would not change the layout
_REMARK = re.compile(r"#\D.*|.*:|```.*", re.DOTALL)


@dataclass(frozen=True)
class Row:
    line: int
    joined: str

    @cached_property
    def cells(self) -> list[str]:
        return self.joined.split(JOIN)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in map(str.strip, self.cells) if cell][:_WIDEST]

    @property
    def is_marked(self) -> bool:
        """Whether it starts as a comment or a `Key:` line does. `Name:, Height:` is a header."""
        first, *others = self.filled
        all_keys = bool(others) and others[-1].endswith(":")
        return bool(_REMARK.fullmatch(first)) and first.casefold() not in MISSING and not all_keys

    def __getitem__(self, position: int) -> str:
        return self.cells[position].strip() if position < len(self.cells) else ""

    def __str__(self) -> str:
        return quote(", ".join(self.filled))


def skipped(rows: list[Row], where: str) -> list[str]:
    """The note, if one is needed, that says which rows were left out."""
    if len(rows) > 1:
        return [f"Skipped lines {rows[0].line} to {rows[-1].line} {where}, from {rows[0]} to {rows[-1]}."]
    return [f"Skipped line {row.line} {where}: {row}." for row in rows]


@dataclass(frozen=True)
class Pattern:
    """Some typical rows of data, and the positions of their columns of numbers and of text."""

    sample: list[Row]
    numeric: list[int]
    textual: list[int]
    width: int
    missing: frozenset[str]

    @property
    def used(self) -> list[int]:
        return sorted(self.numeric + self.textual)

    def measured(self, row: Row) -> list[str]:
        """The row's non-blank cells in the columns of numbers."""
        return [row[position] for position in self.numeric if row[position]]

    def words(self, row: Row) -> list[str]:
        return [c for c in self.measured(row) if not is_number(c) and c.casefold() not in self.missing]

    def values(self, row: Row) -> list[float]:
        return [to_float(cell) for cell in self.measured(row) if is_number(cell)]

    def answered(self, row: Row) -> int:
        """How many of the columns of numbers hold a number, or say that it is missing."""
        return len(self.measured(row)) - len(self.words(row))

    def is_remark(self, row: Row) -> bool:
        return row.is_marked and 2 * sum(other.is_marked for other in self.sample) <= len(self.sample)

    def shares_a_label(self, row: Row) -> bool:
        """Whether a text cell recurs in its column, as a category does and a column's name does not."""
        others = [other for other in self.sample if other.joined != row.joined]
        return any(row[place] and row[place] == other[place] for place in self.textual for other in others)


def find_pattern(rows: list[Row], missing: frozenset[str]) -> Pattern:
    """Learn the pattern from up to 100 rows spread over the file, leaving out the emptier ones."""
    spread = rows[:: len(rows) // 100 + 1]
    sample = [row for row in spread if any(map(is_number, row.filled))] or spread
    full = median_low(sorted(len(row.filled) for row in sample)[len(sample) // 2 :])
    sample = [row for row in sample if 2 * len(row.filled) > full]
    width = Counter(len(row.cells) for row in reversed(sample)).most_common(1)[0][0]
    share = {
        position: sum(map(is_number, column)) / len(column)
        for position in range(min(width, _WIDEST))
        if (column := [row[position] for row in sample if row[position].casefold() not in missing])
    }
    numeric = [position for position in share if share[position] >= 0.5]
    return Pattern(sample, numeric, [position for position in share if share[position] < 0.5], width, missing)
