"""What each student ends up with: a status, a score and a reason."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pcatutor.assignments.cases import Case
from pcatutor.assignments.decisions import UNDECIDED
from pcatutor.assignments.identity import file_stem, fold
from pcatutor.assignments.roster import Person, Roster

Status = Literal["graded", "review", "unreadable", "missing"]
STATUSES: tuple[Status, ...] = ("graded", "review", "unreadable", "missing")


@dataclass(frozen=True)
class Outcome:
    """A row of grades.csv. It has no `person` if nothing shows whose hand-in it is."""

    person: Person | None
    status: Status
    reason: str = ""
    cases: Sequence[Case] = ()

    @property
    def best(self) -> Case | None:
        return max((case for case in self.cases if case.score is not None), key=lambda c: c.score or 0, default=None)

    @property
    def score(self) -> float | None:
        return self.best.score if self.best and self.status == "graded" else None

    @property
    def provisional(self) -> float | None:
        return self.best.score if self.best and self.status == "review" else None

    @property
    def late(self) -> bool:
        return any(case.sender and case.sender.late for case in self.cases)

    @property
    def page(self) -> str:
        return f"feedback/{file_stem(self.person.id)}.html" if self.person else ""


def _note(case: Case, on_roster: bool) -> str:
    notes = {
        f"Settled under [{case.name}].": case.decision != UNDECIDED,
        "Every answer is blank.": case.marked and not any(marked.typed for marked in case.marked.values()),
        "Not on the roster, so not in the gradebook.": not on_roster,
    }
    return " ".join(note for note, applies in notes.items() if applies)


def _outcome(person: Person | None, handed_in: list[Case], rivals: list[Case], on_roster: bool) -> Outcome:
    cases = [case for case in handed_in if not case.decision.ignore]
    if not cases and rivals:
        return Outcome(person, "review", f"{rivals[0].path} may be theirs: see [{rivals[0].name}].")
    if not cases:
        return Outcome(person, "missing", "Their hand-in was set aside." if handed_in else "No hand-in was found.")
    reasons = [reason for case in cases for reason in case.reasons]
    # A namesake's file does not put a student's own in doubt, but one that carries their id does.
    together = cases + [rival for rival in rivals if rival.student and rival.rivals == [person]]
    if len(together) > 1:
        paths = "; ".join(case.path for case in together[:5])
        reasons.insert(0, f"There are {len(together)} different hand-ins for this id: {paths}.")
    if not reasons:
        return Outcome(person, "graded", _note(cases[0], on_roster), cases)
    readable = any(case.handin or case.score is not None for case in cases)
    return Outcome(person, "review" if readable else "unreadable", " ".join(dict.fromkeys(reasons)), cases)


def outcomes(cases: list[Case], roster: Roster | None) -> list[Outcome]:
    """The roster in its order, then other ids, then the hand-ins that have no owner."""
    owned, disputed = defaultdict[Person | None, list[Case]](list), defaultdict[Person, list[Case]](list)
    for case in cases:
        owned[case.owner].append(case)
        for rival in case.rivals if not case.decision.ignore else ():
            disputed[rival].append(case)
    listed = dict.fromkeys(roster.people if roster else ())
    others = {case.owner for case in cases if case.owner and case.owner not in listed and not case.decision.ignore}
    people = [*listed, *sorted(others, key=lambda person: fold(person.id))]
    return [_outcome(p, owned[p], disputed[p], p in listed or not roster) for p in people] + [
        _outcome(None, [case], [], False) for case in owned[None] if not case.decision.ignore
    ]
