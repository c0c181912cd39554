"""A whole class marked: from the collected files and the decisions to one outcome for each student."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.collect.owners import Case, distinct, find_owners, first_on_time, person_with
from pcatutor.assignments.collect.roster import Person, Roster
from pcatutor.assignments.collect.submissions import Submission
from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.describe.stamp import stamp_of
from pcatutor.assignments.mark.advice import idle_decisions
from pcatutor.assignments.mark.decisions import FILE, UNDECIDED, Decisions
from pcatutor.assignments.mark.marks import Judgements, Marker
from pcatutor.assignments.mark.outcomes import Outcome, outcomes


@dataclass(frozen=True)
class MarkedClass:
    outcomes: Sequence[Outcome]
    notices: Sequence[str]

    @property
    def doubtful(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status in ("review", "unreadable")]


def some_of(paths: Sequence[str]) -> str:
    return ", ".join(paths[:5]) + (f" and {len(paths) - 5} more" if len(paths) > 5 else "")


def _people(decisions: Decisions, roster: Roster | None) -> dict[str, Person]:
    """The student behind each [student.ID] heading."""
    ids: dict[Person, str] = {}
    for id in decisions.students:
        if (first := ids.setdefault(person_with(id, roster), id)) != id:
            raise AssignmentError(f"In {FILE}, [student.{first}] and [student.{id}] are one student. Join the two.")
    return {id: person for person, id in ids.items()}


def _other_files(passed_over: Sequence[Case], cases: Sequence[Case], assignment: Assignment) -> dict[Person, str]:
    """For each student, a file that they sent beside their notebook, or left in a folder of their own."""
    folders = defaultdict[str, set[Person | None]](set)
    for case in cases:
        folders[case.file.path.rpartition("/")[0]].add(case.owner)
    files = {}
    for case in passed_over:
        folder, _, name = case.file.path.rpartition("/")
        owner = case.owner or (next(iter(folders[folder])) if folder and len(folders[folder]) == 1 else None)
        if owner and not (assignment.problems_file and name == assignment.problems_file.name):
            files[owner] = case.file.path
    return files


def mark_class(
    assignment: Assignment,
    submissions: Sequence[Submission],
    roster: Roster | None,
    judged: Judgements,
    progress: Callable[[Sequence[Case]], Iterable[Case]],
) -> MarkedClass:
    decisions = judged.decisions
    stamp, people = stamp_of(assignment), _people(decisions, roster)
    decided = {heading: decision for heading, decision in decisions.cases.items() if decision != UNDECIDED}
    given_to = {heading: decision.student for heading, decision in decided.items() if decision.student}
    ignored = {heading for heading, decision in decided.items() if decision.ignore}
    files = {file.heading(stamp.version): file for file in sorted(submissions, key=lambda file: file.upload)}
    every_case = first_on_time(find_owners(files, roster, given_to, ignored), submissions)
    cases = distinct(every_case, decided)
    counted = set(cases)
    passed_over = [case for case in every_case if not case.file.is_notebook and case not in counted]

    students = {case.owner.id: case.owner for case in cases if case.owner and not case.doubts}
    other_files = _other_files(passed_over, cases, assignment)
    marker = Marker(assignment, stamp, judged, students | (roster.by_id if roster else {}), other_files)
    by_person = {person: decisions.students[id] for id, person in people.items()}
    marked = []
    for case in progress(cases):
        own = by_person.get(case.owner, UNDECIDED) if case.owner else UNDECIDED
        marked.append(marker.marks(case, decisions.on(case.name).overlaid(own)))
    results = outcomes(marked, roster, by_person, set(decided))

    notices = list(idle_decisions(decisions, people, marked, results))
    for outcome in results:
        if outcome.person and outcome.score is not None and not (outcome.handins or roster):
            notices.append(
                f"{outcome.person.id} has a score from {FILE}, but no hand-in. Check the spelling of the id."
            )
    if charged := [str(o.person) for o in results if o.best and o.best.late.penalty and not o.set_by_instructor]:
        notices.append(f"The late penalty applies to {some_of(charged)}.")
    if untimed := [str(o.person) for o in results if o.person and any(not m.late.is_known for m in o.handins)]:
        notices.append(
            f"Taken as on time, because nothing tells when they handed in: {some_of(untimed)}. Canvas's download and "
            f"Moodle's grading worksheet tell; or write days_late in {FILE}."
        )
    if passed_over:
        notices.append(f"Passed over, because they are not notebooks: {some_of([c.file.path for c in passed_over])}.")
    if any(case.sender and (roster is None or roster.senders(case.sender) is None) for case in cases):
        notices.append(
            "Ids were not compared with the names that the LMS gave the files. That needs its gradebook as --roster."
        )
    return MarkedClass(results, notices)
