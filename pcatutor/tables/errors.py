"""The reader's errors and its size limits."""

LIMITS = {
    "bytes": 250_000_000,
    "unpacked bytes": 600_000_000,
    "lines": 1_000_000,
    "columns": 100_000,
    "cells": 20_000_000,
}


class TableError(ValueError):
    """The file cannot be read as it stands. The message says where, why and what settles it."""


class TooLargeError(TableError):
    """The file is past one of the size limits."""


def check_size(unit: str, count: int) -> None:
    if count > LIMITS[unit]:
        raise TooLargeError(f"The file has more than {LIMITS[unit]:,} {unit}, the limit. Save a part of it.")


def check_shape(lines: int, columns: int) -> None:
    check_size("lines", lines)
    check_size("columns", columns)
    check_size("cells", lines * columns)


def quote(text: str) -> str:
    """Quote the file's own text, briefly, for a message or a note."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
