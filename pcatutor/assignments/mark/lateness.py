"""How late a hand-in was, as far as the LMS's files tell, and what that costs.

The files rarely give one figure, so each sign of lateness gives the figures that it allows. The penalty is settled
when they all cost the same. A file's own date is never a sign: it is that of the download.
"""

import math
import re
from contextlib import suppress
from dataclasses import dataclass

from dateutil.parser import parse

from pcatutor.assignments.collect.owners import Case
from pcatutor.assignments.collect.roster import Roster
from pcatutor.assignments.describe.deadline import Deadline, days_between, moment, moment_text
from pcatutor.assignments.doubts import Doubt, Remedy
from pcatutor.assignments.mark.decisions import Decision

_SECOND = 1 / 86_400
_DAYS_IN = {"year": 365, "day": 1, "hour": 1 / 24, "min": 1 / 1440, "sec": _SECOND}
_UNKNOWN = [_SECOND, 10_000]  # late, by any number of days


@dataclass(frozen=True)
class Lateness:
    days: int = 0  # those begun; where the files allow several, the fewest
    penalty: float = 0
    is_known: bool = True  # whether anything tells when it was handed in
    doubt: Doubt | None = None


def _in_worksheet(status: str, time: str, deadline: Deadline | None) -> tuple[list[float], bool]:
    """The days late that a row allows, and whether Moodle gave an extension.

    The status counts from Moodle's own date, as in "Submitted for grading - 2 days 3 hours late". Of its parts, only
    that one and the date of an extension hold a number.
    """
    parts = [part for part in status.split(" - ") if re.search(r"\d", part)]
    late = [part.strip(" -") for part in parts if not re.search(r"\d{4}", part)]
    is_extended = len(late) < len(parts)
    days: list[float] = _UNKNOWN if late else [0] if re.search(r"\d", time) and status else []
    if late and re.fullmatch(r"(\d+ (year|day|hour|min|sec)s? )+late", late[0]):
        spans = re.findall(r"(\d+) (year|day|hour|min|sec)", late[0])
        days = [sum(int(count) * _DAYS_IN[unit] for count, unit in spans) + _SECOND]  # Moodle rounds down
    if deadline and not is_extended and re.search("[a-z]{3}", time):  # figures alone could be month or day first
        with suppress(ValueError, OverflowError):  # a date in another language
            days = [*days, days_between(deadline.due, parse(time))]
    return days, is_extended


def _signs(case: Case, roster: Roster | None, deadline: Deadline | None) -> tuple[list[float], bool, str]:
    """The days late that are possible, whether the LMS has counted from an extension, and what it says."""
    if case.sender and case.sender.lms != "Moodle":
        return (_UNKNOWN if case.sender.late else [0]), False, "Canvas says that it was late, but not how late."
    if not (roster and case.owner and case.owner in roster.timing):
        return [], False, ""
    status, time = roster.timing[case.owner]
    said = f"The worksheet does not settle how late it was: it has “{status.strip(' -')}” and “{time}”."
    return *_in_worksheet(status, time, deadline), said


def lateness(case: Case, decision: Decision, roster: Roster | None, deadline: Deadline | None, most: float) -> Lateness:
    """`most` is the points that there are to lose."""
    possible, is_extended, said = _signs(case, roster, deadline)
    due = moment(decision.due) if decision.due else deadline and deadline.due
    if decision.days_late is not None:
        possible = [decision.days_late]
    elif deadline and due and not is_extended:
        possible = [days - days_between(deadline.due, due) for days in possible]
    begun = sorted(max(0, math.ceil(days)) for days in possible) or [0]
    if not (deadline and due):
        return Lateness(begun[0])
    least, greatest = (min(deadline.cost * (n if deadline.is_daily else n > 0), most) for n in (begun[0], begun[-1]))
    remedies = (
        Remedy("If it was on time, or you let it pass", {"days_late": 0}),
        Remedy("If it was up to one day late; write more for more", {"days_late": 1}),
    )
    doubt = Doubt(f"{said} It was due on {moment_text(due)}.", remedies) if least != greatest else None
    return Lateness(begun[0], least, bool(possible) or not deadline.cost, doubt)
