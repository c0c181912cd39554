"""When an assignment is due, and what late work costs."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time

from pcatutor.assignments.toml_file import Rule

_PENALTY = re.compile(r"(?P<amount>\d+(\.\d+)?) ?(?P<unit>%|points?)(?P<daily> ?(per |a |each |/ ?)day)?")
DATE: Rule = (lambda value: isinstance(value, date), "a date and time without quotes, such as 2027-03-01T17:00:00Z")
PENALTY: Rule = (
    lambda text: isinstance(text, str) and _PENALTY.fullmatch(text.strip().lower()),
    'text in quotes, such as "20%", "10% per day" or "1 point per day"',
)


def moment(due: date) -> datetime:
    """A bare date lasts until its end."""
    return due if isinstance(due, datetime) else datetime.combine(due, time(23, 59, 59))


def days_between(start: datetime, end: datetime) -> float:
    """Where either has no time zone, both are read on the same clock."""
    if not (start.tzinfo and end.tzinfo):
        start, end = start.replace(tzinfo=None), end.replace(tzinfo=None)
    return (end - start).total_seconds() / 86_400


def moment_text(when: datetime) -> str:
    return f"{when:%A} {when.day} {when:%B %Y, %H:%M %Z}".strip()


@dataclass(frozen=True)
class Deadline:
    due: datetime
    cost: float = 0  # in points
    is_daily: bool = False


def deadline(due: date, penalty: str, points: float) -> Deadline:
    """A percentage is of the assignment's `points`, and not of those that a student earned."""
    if not (found := _PENALTY.fullmatch(penalty.strip().lower())):
        return Deadline(moment(due))
    cost = float(found["amount"]) * (points / 100 if found["unit"] == "%" else 1)
    return Deadline(moment(due), round(cost, 6), bool(found["daily"]))
