"""TOML files that people edit, with errors that name the line and the key."""

import difflib
import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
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
    prefix: str = ""  # of its keys, if they are written with dots

    def inner(self, values: dict[str, Any], label: str, heading: str, occurrence: int = 0) -> "Table":
        return Table(values, self.path, self.source, label, heading, occurrence)

    def under(self, key: str) -> "Table":
        """The keys that are written as `key.something`."""
        return replace(self, values=self.values.get(key, {}), prefix=f"{self.prefix}{key}.")

    def fault(self, key: str, message: str) -> AssignmentError:
        heading = re.escape(self.heading).replace(r"\.", r"[\"']?\.[\"']?")
        starts = [at.start() for at in re.finditer(rf"(?m)^[ \t]*\[+ *{heading}[\"']? *[\].]", self.source)]
        start = next(iter(starts[self.occurrence :]), None)
        found = re.compile(rf"(?m)^[ \t\[]*{re.escape(self.prefix + key)} *[=\].]").search(self.source, start or 0)
        offset = found.start() if found and key in self.values else start
        line = "" if offset is None else f"line {self.source[:offset].count(chr(10)) + 1}"
        return AssignmentError(f"{', '.join(filter(None, [str(self.path), line, self.label]))}: {message}")

    def check(self, rules: Mapping[str, Rule], required: Collection[str] = ()) -> None:
        for key, value in self.values.items():
            if key not in rules:
                advice = f"After {self.prefix} may come {', '.join(rules)}." if self.prefix else nearest(key, rules)
                raise self.fault(key, f"{self.prefix + key!r} is not a key here. {advice}")
            if not rules[key][0](value):
                raise self.fault(key, f"{self.prefix}{key} must be {rules[key][1]}.")
        for key in required:
            if key not in self.values:
                raise self.fault(key, f"{key} is missing. It must be {rules[key][1]}.")


_SYNTAX_ADVICE = {
    r"= *(?i:true|yes)\s*(#.*)?$": "Write true, in small letters and without quotes.",
    r"= *(?i:false|no)\s*(#.*)?$": "Write false, in small letters and without quotes.",
    r"= *\d+,\d+\s*(#.*)?$": "Write a number with a decimal point, or put text in quotes.",
    r"^\s*due *=": "Write a date and time as in 2027-03-01T17:00:00, with its seconds.",
    r"= *\.\d": "Write a 0 before the decimal point.",
    r"^\s*\[[^\"]*[^\w\s.\[\]-]": 'An id with other signs than letters and digits needs quotes, as in [student."a@b"].',
    r"= *'[^']+'.*'": "Text with an apostrophe needs three single quotes at each end.",
    r"\\": "Text with a backslash needs single quotes, 'like this'.",
    r"[“”‘’]|= *[^\s\"'\d]|= *\d.*[^\d.\s]": 'Text needs straight quotes, "like this".',
    r"^[^=\[]*$": "A line is a [heading], or a key = value, or a comment that starts with #.",
}


def _syntax_advice(source: str, error: str) -> str:
    if re.search("twice|overwrite", error):
        return "Each heading, and each key under it, may stand only once."
    at = re.search(r"at line (\d+)", error)
    line = source.split("\n")[int(at[1]) - 1 if at else -1]
    return next((advice for pattern, advice in _SYNTAX_ADVICE.items() if re.search(pattern, line)), "")


def read_toml(path: Path) -> Table:
    try:
        source = path.read_text(encoding="utf-8-sig")
        return Table(tomllib.loads(source), path, source)
    except UnicodeDecodeError:
        raise AssignmentError(f"{path} is not UTF-8 text, as TOML must be. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        advice = _syntax_advice(source, str(error))
        raise AssignmentError(f"{path} is not valid TOML: {error}. {advice}".strip()) from None
