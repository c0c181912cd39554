"""TOML files that people edit, with errors that name the line and the key."""

import difflib
import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pcatutor.assignments import AssignmentError

Rule = tuple[Callable[[Any], object], str]  # a test of a value, and what the value must be


def is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def nearest(word: str, known: Collection[str]) -> str:
    return f"Did you mean {difflib.get_close_matches(word.lower(), known, n=1, cutoff=0)[0]!r}?"


@dataclass(frozen=True)
class Table:
    """One table of a file. It begins at that `occurrence` of its `heading`."""

    values: dict[str, Any]
    path: Path
    source: str
    label: str = ""
    heading: str = ""
    occurrence: int = 0

    def inner(self, values: dict[str, Any], label: str, heading: str, occurrence: int = 0) -> "Table":
        return Table(values, self.path, self.source, label, heading, occurrence)

    def fault(self, key: str, message: str) -> AssignmentError:
        starts = [at.start() for at in re.finditer(rf"(?m)^[ \t]*\[+ *{re.escape(self.heading)} *\]", self.source)]
        start = next(iter(starts[self.occurrence :]), None)
        found = re.compile(rf"(?m)^[ \t\[]*{re.escape(key)} *[=\].]").search(self.source, start or 0)
        offset = found.start() if found and key in self.values else start
        line = "" if offset is None else f"line {self.source[:offset].count(chr(10)) + 1}"
        return AssignmentError(f"{', '.join(filter(None, [str(self.path), line, self.label]))}: {message}")

    def check(self, rules: Mapping[str, Rule], required: Collection[str] = ()) -> None:
        for key, value in self.values.items():
            if key not in rules:
                raise self.fault(key, f"{key!r} is not a key here. {nearest(key, rules)}")
            if not rules[key][0](value):
                raise self.fault(key, f"{key} must be {rules[key][1]}.")
        for key in required:
            if key not in self.values:
                raise self.fault(key, f"{key} is missing. It must be {rules[key][1]}.")


def read_toml(path: Path) -> Table:
    try:
        source = path.read_text(encoding="utf-8-sig")
        return Table(tomllib.loads(source), path, source)
    except UnicodeDecodeError:
        raise AssignmentError(f"{path} is not UTF-8 text, as TOML must be. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise AssignmentError(f'{path} is not valid TOML: {error}. Text needs straight quotes, "like this".') from None
