"""The options of `read_table`, checked and in one form."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from .errors import Remedy, TableError, quote
from .spelling import plain


def listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) else [given]


def _is_line(value: object) -> bool:
    return value is not True and isinstance(value, Integral) and int(value) > 0


def _all_are(given: object, kind: Any = str | Real) -> bool:
    return all(isinstance(item, kind) and not isinstance(item, bool) for item in listed(given))


@dataclass(frozen=True)
class Options:
    sep: str | None = None
    decimal: str | None = None
    header: int | None = None
    rows: tuple[int | None, int | None] | None = None
    skip: Any = ()
    sheet: str | None = None
    missing: Any = ()
    keep: Any = ()
    meanings: Mapping[str, float] | None = None
    index: str | bool | None = None
    text: Any = ()

    def __post_init__(self) -> None:
        span, meanings = listed(self.rows), self.meanings
        for name, fits, wanted in [
            ("sep", isinstance(self.sep, str) and re.fullmatch(r"[\t !#-~]", self.sep), "one character, such as ';'"),
            ("decimal", self.decimal in (".", ","), "a decimal mark, '.' or ','"),
            ("header", self.header is False or _is_line(self.header), "False or one line number, counted from 1"),
            ("rows", len(span) == 2 and all(end is None or _is_line(end) for end in span), "a first and a last line"),
            ("skip", all(map(_is_line, listed(self.skip))), "a list of line numbers"),
            ("sheet", isinstance(self.sheet, str), "a sheet's name in quotes"),
            ("missing", all(map(_all_are, self.by_column.values() or [self.missing or ()])), "words or numbers"),
            ("keep", _all_are(self.keep, Real), "a number or a list of them"),
            ("meanings", isinstance(meanings, Mapping) and _all_are(meanings.values(), Real), "a dict of numbers"),
            ("index", self.index is False or isinstance(self.index, str), "False or one column's name in quotes"),
            ("text", _all_are(self.text), "a column's name or a list of them"),
        ]:
            if (value := getattr(self, name)) is not None and not fits:
                raise TableError(f"{name}={value!r} is not {wanted}.")

    @property
    def by_column(self) -> Mapping[str, Any]:
        return self.missing if isinstance(self.missing, Mapping) else {}

    def gaps(self, column: str | None = None) -> set[str]:
        """The file's own spellings of a missing value in one column, or in any."""
        if not isinstance(self.missing, Mapping):
            return {plain(str(word)).casefold() for word in listed(self.missing)}
        lists = (words for name, words in self.missing.items() if column in (name, None))
        return {plain(str(word)).casefold() for words in lists for word in listed(words)}

    def as_missing(self, value: str | float, column: str) -> list[Remedy]:
        """The ways to read one more value as missing. A number may be a true one in another column."""
        here = {**self.by_column, column: [*listed(self.by_column.get(column, ())), value]}
        only_here = ({"missing": here}, f"{value!r} means no value in {quote(column)}")
        if isinstance(self.missing, Mapping):
            return [only_here]
        everywhere = ({"missing": [*listed(self.missing), value]}, f"{value!r} means no value in any column")
        return [everywhere] if self.gaps() or isinstance(value, str) else [everywhere, only_here]

    def without(self, lines: list[int]) -> Remedy:
        fact = f"line {lines[0]} is" if len(lines) == 1 else f"those {len(lines)} lines are"
        return {"skip": [*listed(self.skip), *lines]}, f"{fact} to be left out"

    def with_rows(self, first: int | None = None, last: int | None = None) -> dict[str, Any]:
        given = self.rows or (None, None)
        return {"rows": (first or given[0], last or given[1])}
