"""What each student ends up with: a status, a score and a reason."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from pcatutor.assignments.collect.owners import Case
from pcatutor.assignments.collect.roster import Person, Roster
from pcatutor.assignments.mark.decisions import UNDECIDED, Decision
from pcatutor.assignments.mark.marks import Marks
from pcatutor.assignments.student_ids import comparable_id, file_stem

Status = Literal["graded", "unmarked", "review", "unreadable", "missing"]


@dataclass(frozen=True)
class Outcome:
    """A row of grades.csv. It has no `person` if nothing shows whose hand-in it is."""

    person: Person | None
    status: Status
    reason: str = ""
    handins: Sequence[Marks] = ()
    decision: Decision = UNDECIDED  # under the student's own heading
    contested: bool = False  # whether someone else's file carries this id

    @property
    def best(self) -> Marks | None:
        return max(
            (marks for marks in self.handins if marks.score is not None), key=lambda m: m.score or 0, default=None
        )

    @property
    def score(self) -> float | None:
        if self.decision.score is not None:
            return self.decision.score
        return self.best.score if self.best and self.status == "graded" else None

    @property
    def provisional(self) -> float | None:
        return self.best.score if self.best and self.status in ("review", "unmarked") else None

    @property
    def set_by_instructor(self) -> bool:
        return self.decision.score is not None or any(marks.decision.score is not None for marks in self.handins)

    @property
    def own_work(self) -> Marks | None:
        """The marked hand-in, if it is surely theirs and the only one."""
        if len(self.handins) != 1 or self.contested:
            return None
        marks = self.handins[0]
        reassigned = marks.decision.student and marks.decision.score is not None  # how an instructor settles a copy
        return None if marks.case.doubts or marks.borrowed_from or reassigned or not marks.points else marks

    @property
    def comments(self) -> list[str]:
        return list(filter(None, [self.decision.comment, *(marks.decision.comment for marks in self.handins)]))

    @property
    def late(self) -> bool:
        return any(marks.late.days for marks in self.handins)

    @property
    def page(self) -> str:
        return f"feedback/{file_stem(self.person.id)}.html" if self.person else ""


def status_counts(results: Sequence[Outcome]) -> dict[Status, int]:
    counts = Counter(outcome.status for outcome in results)
    return {status: counts[status] for status in get_args(Status) if counts[status] or status != "unmarked"}


def _notes(handins: Sequence[Marks], decision: Decision, settled: set[str], on_roster: bool) -> str:
    notes = [f"Settled under [{marks.case.name}]." for marks in handins if marks.case.name in settled]
    if decision.changes_marks:
        notes.append("Changed under the student's heading in decisions.toml.")
    if decision.score is not None:
        notes += [f"The hand-in would earn {marks.score:g}." for marks in handins if marks.score is not None]
    if any(m.questions and not m.written and not any(q.typed for q in m.questions.values()) for m in handins):
        notes.append("Every answer is blank.")
    if not handins:
        notes.append("There is no hand-in.")
    if not on_roster:
        notes.append("Not on the roster, so not in the gradebook.")
    return " ".join(notes)


def _standing(person: Person | None, handed_in: list[Marks], rivals: list[Case]) -> Outcome:
    """A student's outcome before their own heading is looked at."""
    handins = [marks for marks in handed_in if not marks.decision.ignore]
    if not handins and rivals:
        return Outcome(person, "review", f"{rivals[0].file.path} may be theirs: see [{rivals[0].name}].")
    if not handins:
        return Outcome(person, "missing", "Their hand-in was set aside." if handed_in else "No hand-in was found.")
    reasons = [doubt.text for marks in handins for doubt in marks.doubts]
    # A namesake's file does not put a student's own in doubt, but one that carries their id does.
    claims = [rival for rival in rivals if rival.file.student and list(rival.rivals) == [person]]
    if len(together := [marks.case for marks in handins] + claims) > 1:
        paths = "; ".join(case.file.path for case in together[:5])
        reasons.insert(0, f"There are {len(together)} different hand-ins for this id: {paths}.")
    if not reasons and handins[0].waiting:
        return Outcome(person, "unmarked", f"Not marked yet: {', '.join(handins[0].waiting)}.", handins)
    if not reasons:
        return Outcome(person, "graded", "", handins)
    may_be_work = any(m.case.handin or m.case.file.entry or m.score is not None for m in handins)
    status: Status = "review" if may_be_work else "unreadable"
    return Outcome(person, status, " ".join(dict.fromkeys(reasons)), handins, contested=bool(claims))


def outcomes(
    marked: Sequence[Marks], roster: Roster | None, decided: Mapping[Person, Decision], settled: set[str]
) -> list[Outcome]:
    """The roster in its order, then other ids, then the hand-ins that have no owner."""
    owned, disputed = defaultdict[Person | None, list[Marks]](list), defaultdict[Person, list[Case]](list)
    for marks in marked:
        owned[marks.case.owner].append(marks)
        if not marks.decision.ignore:
            for rival in marks.case.rivals:
                disputed[rival].append(marks.case)
    listed = dict.fromkeys(roster.people if roster else ())
    others = {marks.case.owner for marks in marked if marks.case.owner and not marks.decision.ignore}
    if roster is None:
        others |= {person for person, decision in decided.items() if decision.score is not None}
    results = []
    for person in [*listed, *sorted(others - set(listed), key=lambda person: comparable_id(person.id))]:
        found, decision = _standing(person, owned[person], disputed[person]), decided.get(person, UNDECIDED)
        status, reason = found.status, found.reason
        if status == "graded" or decision.score is not None:
            status, reason = "graded", _notes(found.handins, decision, settled, person in listed or not roster)
        results.append(Outcome(person, status, reason, found.handins, decision, found.contested))
    return results + [_standing(None, [marks], []) for marks in owned[None] if not marks.decision.ignore]
