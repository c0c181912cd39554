"""What the reader tells its user: errors, size limits and notes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

LIMITS = {
    "bytes": 250_000_000,
    "unpacked bytes": 600_000_000,
    "lines": 1_000_000,
    "columns": 100_000,
    "cells": 20_000_000,
}
Remedy = tuple[dict[str, Any], str]  # options to pass, and the fact that would make them right


class TableError(ValueError):
    """The file cannot be read as it stands. `cause` says where and why, and each of `remedies` would settle it."""

    def __init__(self, cause: str, *remedies: Remedy) -> None:
        self.cause, self.remedies = cause, remedies
        advice = ", or ".join(f"{as_arguments(options)} if {fact}" for options, fact in remedies)
        super().__init__(f"{cause} Pass {advice}." if remedies else cause)


class TooLargeError(TableError):
    """The file is past one of the size limits."""


@dataclass
class Notes:
    shown: list[str] = field(default_factory=list)  # what was left out, or is in doubt
    decided: list[str] = field(default_factory=list)
    gaps: Counter[str] = field(default_factory=Counter)  # how often each spelling was read as missing


def as_arguments(options: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def check_size(**counts: int) -> None:
    for unit, count in counts.items():
        if count > LIMITS[unit]:
            raise TooLargeError(f"The file has more than {LIMITS[unit]:,} {unit}, the limit. Save a part of it.")


def quote(*cells: str) -> str:
    """Quote a cell or a row of the file, briefly."""
    text = ", ".join(filter(None, map(str.strip, cells[:60])))
    return repr(text if len(text) <= 60 else text[:57] + "...")
