"""How late a hand-in was, as far as the LMS's files tell, and what that costs.

The files rarely give one figure, so each sign of lateness gives the figures that it allows. The penalty is settled
when they all cost the same. A file's own date is never a sign: it is that of the download.
"""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from dateutil.parser import parse

from pcatutor.assignments.collect.owners import Case
from pcatutor.assignments.collect.roster import Roster
from pcatutor.assignments.collect.senders import apparent_sender
from pcatutor.assignments.collect.submissions import Submission
from pcatutor.assignments.describe.deadline import Deadline, days_between, moment, moment_text
from pcatutor.assignments.doubts import Doubt, Remedy
from pcatutor.assignments.mark.decisions import Decision

Timings = Mapping[str, Sequence[str]]  # a worksheet's status and time, for each file from Moodle
_SECOND = 1 / 86_400
_DAYS_IN = {"year": 365, "day": 1, "hour": 1 / 24, "min": 1 / 1440, "sec": _SECOND}
_UNKNOWN = [_SECOND, 10_000]  # late, by any number of days


@dataclass(frozen=True)
class Lateness:
    days: int = 0  # those begun; where the files allow several, the fewest
    penalty: float = 0
    is_known: bool = True  # whether anything tells when it was handed in
    doubt: Doubt | None = None


def _key(file: Submission) -> str:
    sender = apparent_sender(file.path)
    return f"{sender.number} {file.content}" if sender and sender.lms == "Moodle" else ""


def timings(files: Sequence[Submission], roster: Roster | None, before: Timings) -> Timings:
    """A worksheet's row is about a student's latest upload, so each file keeps the row that it came with.

    A file that came after the worksheet was downloaded gets an empty one.
    """
    found, taken = dict(before), {(key.partition(" ")[0], time) for key, (_, time) in before.items()}
    for key in filter(None, map(_key, files)):
        number, known = key.partition(" ")[0], before.get(key, ("", ""))[1]
        if roster and number in roster.timing:
            status, time = roster.timing[number]
            if time == known or (not known and re.search(r"\d", time) and (number, time) not in taken):
                found[key] = [status, time]  # the status changes with an extension
            elif not known:
                found[key] = ["", ""]
    return found


def _by_status(status: str) -> tuple[list[float], bool]:
    """The days late by Moodle's own date, and whether that is an extension's.

    Of the parts of "Submitted for grading - 2 days 3 hours late", only that one and an extension's date hold a number.
    """
    parts = [part.strip(" -") for part in status.split(" - ")[1:] if re.search(r"\d", part)]
    late = [part for part in parts if not re.search(r"\d{4}", part)]
    days: list[float] = _UNKNOWN if late else [0] if status else []
    if late and re.fullmatch(r"(\d+ (year|day|hour|min|sec)s? )+late", late[0]):
        spans = re.findall(r"(\d+) (year|day|hour|min|sec)", late[0])
        days = [sum(int(count) * _DAYS_IN[unit] for count, unit in spans) + _SECOND]  # Moodle rounds down
    return days, len(late) < len(parts)


def _by_time(time: str, due: datetime | None) -> list[float]:
    with suppress(ValueError, OverflowError):  # a date in another language
        if due and re.search("[a-z]{3}", time):  # figures alone could be month or day first
            return [days_between(due, parse(time))]
    return []


def _signs(case: Case, rows: Timings, due: datetime | None, extra: float) -> tuple[list[float], str]:
    """The days late that are possible, and what to say if they differ. `due` includes `extra` days of extension."""
    if case.sender and case.sender.lms != "Moodle":
        days = _UNKNOWN if case.sender.late else [0]
        return [each - extra for each in days], "Canvas says that it was late, but not how late."
    if not (row := rows.get(_key(case.file))):
        return [], ""
    status, time = row
    if not time:
        return [0, *_UNKNOWN], "The worksheet is older than this file, so download it again."
    said = (
        f"The worksheet does not settle how late it was: it has “{status.strip(' -')}” and “{time}”, in your time zone."
    )
    days, is_extended = _by_status(status)
    if not is_extended:
        return [each - extra for each in days] + _by_time(time, due), said
    if not extra or days == [0]:
        return days, said
    return _by_time(time, due) or [0, *days], said


def lateness(case: Case, decision: Decision, rows: Timings, deadline: Deadline | None, most: float) -> Lateness:
    """`most` is the points that there are to lose."""
    due = moment(decision.due or deadline.due) if deadline else None
    possible, said = _signs(case, rows, due, days_between(deadline.due, due) if deadline and due else 0)
    if decision.days_late is not None:
        possible = [decision.days_late]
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
