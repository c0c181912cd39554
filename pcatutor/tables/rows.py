"""Rows of cells, and what a row of data is like in a given file."""

import math
import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from statistics import median

from .cells import Cells
from .errors import quote
from .spelling import MISSING, is_number, plain, rough_value, undress

_WIDEST = 100  # cells looked at in a row; more would not change the layout
_PROSE = re.compile(r"(?s)[^\w+-].*|.*:\s.*|(\S+\s+){3}.*")
_NO_LABEL = re.compile(r"(?i)|units?|.+:|[(\[].*[)\]]|[-:]+")


class Row:
    def __init__(self, cells: Cells, line: int) -> None:
        self.line, self.cells = line, list(map(plain, cells.row(line))) or [""]
        self.filled = list(filter(None, self.cells[:_WIDEST])) or [""]
        self.gaps = sum(cell.casefold() in MISSING for cell in self.filled)
        self.is_remark = bool(re.fullmatch(r"# \D.*|#|.+:", self.cells[0]))  # a comment, or a detail such as `Unit:`

    @cached_property
    def values(self) -> list[float]:
        return [value for value in map(rough_value, self.filled) if not math.isnan(value)]

    def __str__(self) -> str:
        return quote(*self.cells)


class Sample:
    """Rows from all through the file, to show what a row of data is like."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = [row for row in rows if row.values] or rows
        self.width = Counter(len(row.cells) for row in reversed(self.rows)).most_common(1)[0][0]
        self.rows = [row for row in self.rows if len(row.cells) == self.width]
        self.numbers = median(len(row.values) for row in self.rows)
        self.filled = median(len(row.filled) for row in self.rows)
        self.numeric = {j for j in range(self.width) if any(is_number(row.cells[j]) for row in self.rows)}
        self.labelled = 2 * sum(is_number(row.cells[0]) for row in self.rows) < len(self.rows)

    def is_remark(self, row: Row) -> bool:
        return row.is_remark and not self.rows[-1].is_remark

    def is_data(self, row: Row) -> bool:
        """It has half as many numbers as is usual, or else a number or gap in each cell after the first."""
        numbers = 2 * len(row.values) >= self.numbers or len(row.values) + row.gaps >= max(self.width - 1, 2)
        return bool(self.numbers) and numbers and len(row.cells) >= self.width - 1 and not self.is_remark(row)

    def is_title(self, row: Row) -> bool:
        return self.is_remark(row) or not (self.is_data(row) or (row.values and len(row.cells) >= self.width))

    def is_units(self, row: Row) -> bool:
        unlabelled = bool(_NO_LABEL.fullmatch(row.cells[0])) if self.labelled else bool(self._answers(row))
        return unlabelled and bool(self.numeric) and not any(undress(cell)[0] for cell in self._answers(row))

    def is_note(self, row: Row, apart: bool) -> bool:
        """`apart` says whether a blank line stands between it and the last line of numbers."""
        short, prose = len(row.cells) < self.width, bool(_PROSE.fullmatch(row.filled[0]))
        if row.values:
            return short and prose
        return 2 * len(row.filled) <= self.width and (short or (bool(self.numeric) and (prose or apart)))

    def _answers(self, row: Row) -> list[str]:
        return [cell for j, cell in enumerate(row.cells) if j in self.numeric and cell.casefold() not in MISSING]

    def stands_out(self, row: Row, test: Callable[[list[float]], bool]) -> bool:
        others = [other for other in self.rows if other.line != row.line]
        return test(row.values) and 2 * sum(test(other.values) for other in others) < len(others)
