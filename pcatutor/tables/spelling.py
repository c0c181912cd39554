"""How numbers, missing values and the joins between cells are spelled."""

import re
import unicodedata

MISSING = frozenset(
    {"", "-", "--", "–", "—", ".", "..", "...", "?", "missing", "nan", "-nan", "none", "null"}
    | {"na", "n/a", "n.a.", "<na>", "nd", "n/d", "n.d.", "k.a."}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
SYMBOLS = "%$€£¥"
# A row is kept as one string, its cells joined by JOIN: a string for each cell takes ten times the memory.
JOIN, END = "\x1f", "\x1e"


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}  # by decimal mark


def without_joins(text: str) -> str:
    return text.replace(JOIN, " ").replace(END, " ")


def plain(cell: str) -> str:
    """Undo typography: full-width digits, no-break spaces, the long minus sign."""
    if not cell.isascii():
        # NFKC would turn the footnote mark in 12² into a digit.
        cell = re.sub(r"[\s！-～]", lambda found: unicodedata.normalize("NFKC", found[0]), cell)
        cell = re.sub(r"[−–](?=[\d.,])", "-", cell)
    return cell.strip(" \t\r\n\0")


def clean(cell: str) -> str:
    """Text as a reader sees it: one form for each accent and each space, and no padding."""
    return unicodedata.normalize("NFC", cell).replace("\0", "").replace("\xa0", " ").strip()


def is_number(cell: str) -> bool:
    cell = plain(cell).strip(SYMBOLS + " ")
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def to_float(cell: str, decimal: str = ".") -> float:
    """The value of a cell that `is_number`, under the other mark if it cannot be read under `decimal`."""
    cell = plain(cell).strip(SYMBOLS + " ")
    if not NUMBER[decimal].fullmatch(cell):
        decimal = "," if decimal == "." else "."
    return float(re.sub(rf"[^\deE+{decimal}-]", "", cell).replace(",", "."))
