"""How numbers, missing values and the headings of ids are spelled."""

import math
import re
import unicodedata

MISSING = frozenset(
    {"", "-", "--", "–", "—", ".", "..", "...", ":", "?", "missing", "nan", "-nan", "none", "null"}
    | {"na", "n/a", "n.a.", "<na>", "nd", "n/d", "n.d.", "k.a."}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
SYMBOLS = "%$€£¥₹₩₽"
# An English "number" may be a count, so what is numbered decides. A German "Nummer" always names.
ID_HEADING = re.compile(
    r"(?i:(.*[ _.-])?(id|date)|id[ _.-].*|unnamed: 0|row\.?names|.*nummer|.+[ _.-]nr\.?"
    r"|(student|candidate|participant|respondent|subject|patient|employee|customer|sample|case|record|account"
    r"|invoice|order|serial|reference|registration|matriculation|roll|(tele)?phone)[ _.-]*(number|num|no|#)\.?)"
    r"|.*[a-z]I[Dd]|.*[a-z]{3}[Nn]r\.?"
)
ROW_HEADING = re.compile(r"(?i)#|n[or°]\.?|index|row|obs|case|code|name|sample|subject|participant|patient|student")


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:[{decimal}]\d+|\.)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_NUMBER = {".": _number(".", ","), ",": _number(",", ".")}  # by decimal mark
_NOT_DIGITS = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_DRESSED = re.compile(
    rf"(-?)([<>≤≥~( {SYMBOLS}]*)([+-]?[\d.,](?:[\d.,'’]| \d)*+(?:[eE][+-]?\d+)?) ?(±.*|[^\d\s]{{0,9}}|\w?m[23])"
)


def plain(cell: str) -> str:
    """Text without typography: one form for each accent, digit, space and minus sign, and no padding."""
    if not cell.isascii():
        # NFKC on the whole cell would turn the footnote mark in 12² into a digit.
        cell = re.sub(r"[\s！-～]", lambda found: unicodedata.normalize("NFKC", found[0]), cell)
        cell = re.sub(r"^[−–](?=[\d.,])|(?<=\d[eE])−", "-", unicodedata.normalize("NFC", cell).strip())
    return cell.strip()


def to_float(cell: str, decimal: str) -> float:
    """The value of a bare number, or NaN."""
    return float(cell.translate(_NOT_DIGITS[decimal])) if _NUMBER[decimal].fullmatch(cell) else math.nan


def undress(cell: str) -> tuple[str, str]:
    """A cell's number and the form that it is written in, as ("170", "#cm"). With no number, ("", cell)."""
    if _NUMBER["."].fullmatch(cell):
        return cell, "#"
    found = _DRESSED.fullmatch(cell)
    if not found or not (_NUMBER["."].fullmatch(number := found[1] + found[3]) or _NUMBER[","].fullmatch(number)):
        return "", cell
    return number, f"{found[2].replace(' ', '')}#{'±#' if found[4].startswith('±') else found[4]}"


def rough_value(cell: str, decimal: str = ".") -> float:
    """The value under `decimal` or else the other mark, with any currency or per cent sign ignored; or NaN."""
    if not math.isnan(bare := to_float(cell, decimal)):
        return bare
    number, form = undress(plain(cell))
    if form.strip(SYMBOLS) != "#":
        return math.nan
    return to_float(number, decimal if _NUMBER[decimal].fullmatch(number) else ".,".replace(decimal, ""))


def is_number(cell: str) -> bool:
    return not math.isnan(rough_value(cell))
