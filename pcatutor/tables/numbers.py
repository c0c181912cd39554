"""Read a column as numbers cell by cell, or say which cell is in the way."""

import re
from calendar import month_abbr
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import Cells
from .errors import Notes, Remedy, TableError, quote
from .options import Options, listed
from .spelling import MISSING, SYMBOLS, is_number, plain, rough_value, to_float, undress
from .workbook import as_text

Floats = NDArray[np.float64]
_LABEL = re.compile(
    rf"(?i)\d\d?[^\W\d]|\d+(st|nd|rd|th|\. \w+|[ -]?({'|'.join(month_abbr[1:])})\w*)"
)  # 7B, 21st, 2 May
_LIKELY_FACTORS: dict[str, float] = {
    r".*\(.*\)|.*#-": -1,
    "[<≤].*": 0.5,
    ".*#[kK]": 10**3,
    ".*#M": 10**6,
    ".*#B": 10**9,
}


@dataclass(frozen=True)
class NumberReader:
    cells: Cells
    lines: list[int]
    marks: set[str]  # the decimal marks that the file surely uses
    options: Options
    notes: Notes

    @property
    def sure_mark(self) -> str | None:
        marks = set(self.options.decimal or self.marks or ("." if self.cells.sep == "," else "")) - {self.cells.sep}
        return min(marks) if len(marks) == 1 and self.cells.sep else None

    def read(self, name: str, column: NDArray[Any]) -> Floats | None:
        """The column's values, with NaN for a gap; None if it is text."""
        if len(column) < 1000 or not self.sure_mark or len(set(column[:1000])) < 100:
            return self._read_distinct(name, column)
        # One odd cell must not slow a long column, so pandas takes the bare numbers and a 0 stands in for them.
        pointed = column if self.sure_mark == "." else [cell.replace(".", "!").replace(",", ".") for cell in column]
        is_bare = np.isfinite(bare := np.asarray(pd.to_numeric(pointed, errors="coerce"), dtype=float))
        others = self._read_distinct(name, np.where(is_bare, "0", column), may_be_groups=False)
        return None if others is None else np.where(is_bare, bare, others)

    def _read_distinct(self, name: str, column: NDArray[Any], may_be_groups: bool = True) -> Floats | None:
        codes, distinct = pd.factorize(column.astype(object))
        words, counts = [plain(as_text(cell)) for cell in distinct], np.bincount(codes)
        readings = self._readings(name, words, stored=np.array([type(cell) is float for cell in distinct]))
        values = max(readings.values(), key=lambda reading: counts @ np.isfinite(reading))
        is_read, gaps = np.isfinite(values), MISSING | self.options.gaps(name)
        is_gap = ~is_read & [word.casefold() in gaps for word in words]

        def line(i: np.intp) -> int:
            return self.lines[int(np.argmax(codes == i))]

        if (strays := np.flatnonzero(~is_read & ~is_gap)).size:
            bare, total = counts @ is_read, counts @ ~is_gap
            are_labels = all(_LABEL.fullmatch(words[i]) for i in strays)
            dressed = 0 if are_labels else sum(counts[i] for i in strays if undress(words[i])[0])
            is_rating = 2 * np.sum((steps := np.diff(np.unique(values[is_read]))) == 1) > len(steps)
            repeat = counts[strays].min() > 1 and counts @ (~is_gap & (counts > 1)) >= 3 / 4 * total
            are_groups = may_be_groups and (~is_gap).sum() <= 12 and repeat and not is_rating
            if not are_groups and (bare >= total / 2 or bare + dressed >= 3 / 4 * total):
                places = np.flatnonzero(np.isin(codes, strays))
                raise self._refusal(name, places, [words[i] for i in strays], bool(bare >= dressed))
            if bare:
                self.notes.shown.append(f"Kept {quote(name)} as text: {bare} of its {total} values are numbers.")
            return None
        possible = {mark: reading for mark, reading in readings.items() if np.isfinite(reading[is_read]).all()}
        if (doubtful := np.flatnonzero(np.ptp(list(possible.values()), axis=0) > 0)).size:
            i = doubtful[0]
            values = readings[self._decimal_mark(name, line(i), words[i], {m: readings[m][i] for m in possible})]
        self.notes.gaps.update({words[i]: int(counts[i]) for i in np.flatnonzero(is_gap)})
        return np.asarray(values[codes])

    def _readings(self, name: str, words: list[str], stored: NDArray[np.bool_]) -> dict[str, Floats]:
        """The words' values under each decimal mark. Numbers that a workbook has `stored` always have a point."""
        given, parts = self.options.meanings or {}, list(map(undress, words))
        factors = {"#": 1, **{form.replace(" ", ""): factor for form, factor in given.items() if "#" in form}}
        forms = {form for number, form in parts if number}
        if len(forms) == 1 and (form := forms.pop()) not in factors and form.strip(SYMBOLS) == "#":
            self.notes.decided.append(f"Took the {form.strip('#')} sign off the numbers in {quote(name)}.")
            factors[form] = 1
        answers = {plain(word).casefold(): value for word, value in given.items()}

        def value(word: str, number: str, form: str, mark: str) -> float:
            if number:
                return float(to_float(number, mark) * factors.get(form, np.nan))
            return float(answers.get(word.casefold(), np.nan))

        cells = list(zip(words, parts, stored, strict=True))
        return {
            mark: np.array([value(word, *part, "." if is_stored else mark) for word, part, is_stored in cells])
            for mark in self.options.decimal or ".,"
        }

    def _decimal_mark(self, name: str, line: int, cell: str, values: dict[str, float]) -> str:
        """For a column of cells such as 1,234, which do not show what they mean."""
        # Between commas, "1,3" may as well be a list, so it says nothing of "45,000".
        if not (mark := self.sure_mark) or (mark not in cell and self.marks != {mark}):
            cause = f"Column {quote(name)} could be read in two ways: line {line} has {quote(cell)}."
            raise TableError(cause, *(({"decimal": mark}, f"it means {values[mark]:.10g}") for mark in values))
        if mark not in cell:
            self.notes.decided.append(f"Read {quote(cell)} in {quote(name)} as {values[mark]:.10g}.")
        return mark

    def _refusal(self, name: str, places: NDArray[np.intp], strays: list[str], mostly_bare: bool) -> TableError:
        cause = f"Column {quote(name)} holds numbers, but line {self.lines[places[0]]} has {quote(strays[0])}."
        remedies = self._other_layouts(places, strays[0])
        forms = list(dict.fromkeys(form for number, form in map(undress, strays) if number and form != "#"))[:12]

        def meaning(factors: dict[str, float]) -> Remedy:
            cells = {next(cell for cell in strays if undress(cell)[1] == form): x for form, x in factors.items()}
            facts = (f"{quote(cell)} means {rough_value(undress(cell)[0]) * x:.10g}" for cell, x in cells.items())
            return {"meanings": {**(self.options.meanings or {}), **factors}}, " and ".join(facts)

        if forms:  # A cell that holds a number is never offered as missing: that would drop the low readings.
            likely = {f: next((x for like, x in _LIKELY_FACTORS.items() if re.fullmatch(like, f)), 1) for f in forms}
            if len(forms) > 1 and not mostly_bare and set(likely.values()) == {1}:  # such as kg and g
                cause += f" To bring them to one unit, put the right factors into meanings={likely}."
            else:
                remedies.append(meaning(likely))
            if len(forms) == 1 and likely[forms[0]] not in (1, -1):
                remedies.append(meaning({forms[0]: 1}))
        elif is_number(strays[0]):
            cause += " Its decimal mark differs from the column's, or from decimal=."
        else:
            remedies += self.options.as_missing(strays[0], name)
        return TableError(cause, *remedies, ({"text": [*listed(self.options.text), name]}, "the column is text"))

    def _other_layouts(self, places: NDArray[np.intp], stray: str) -> list[Remedy]:
        """What to pass if the strays' lines are not rows of data at all, but stand above or below them."""

        def is_wordy(line: int) -> bool:
            return not any(undress(plain(cell))[0] for cell in self.cells.row(line))

        lines, remedies = self.lines, list[Remedy]()
        opening = [lines[place] for count, place in enumerate(places[:200], 1) if place < 2 * count + 2]
        start = next((line for line in lines[:300] if opening and line > opening[-1] and not is_wordy(line)), None)
        if start and not undress(stray)[0] and (is_wordy(opening[-1]) or self.cells.row(opening[0])[0] == stray):
            remedies.append((self.options.with_rows(first=start), f"the data starts on line {start}"))
            remedies.append(({"header": opening[-1]}, f"line {opening[-1]} holds the column names"))
        place, line = int(places[0]), lines[places[0]]
        if place > 1 and (is_wordy(line) or (place > len(lines) - 9 and self.cells.row(line)[0] == stray)):
            remedies.append((self.options.with_rows(last=lines[place - 1]), f"the data ends above line {line}"))
            remedies.append(
                self.options.without([lines[place] for place in places[:200] if is_wordy(lines[place])] or [line])
            )
        return remedies
