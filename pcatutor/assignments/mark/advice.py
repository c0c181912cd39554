"""What the instructor is told about decisions: how to settle each doubt, and which decisions did nothing."""

from collections.abc import Iterator, Mapping, Sequence

from pcatutor.assignments.collect.roster import Person
from pcatutor.assignments.doubts import Remedy
from pcatutor.assignments.mark.decisions import UNDECIDED, Decision, Decisions
from pcatutor.assignments.mark.marks import Marks
from pcatutor.assignments.mark.outcomes import Outcome
from pcatutor.assignments.student_ids import comparable_id
from pcatutor.marking.templates import in_a_list


def remedies(marks: Marks, outcome: Outcome) -> list[Remedy]:
    found = [remedy for doubt in marks.doubts for remedy in doubt.remedies]
    if marks.score is not None and any(doubt in marks.raised for doubt in marks.doubts):
        when = "To take the marks as they fall" if marks.waiting else f"To give the provisional score, {marks.score:g}"
        found.append(Remedy(when, {"accept": True}))
    if marks.score is None and marks.case.owner and not marks.case.doubts:
        found.append(Remedy("To give it no marks", {"score": 0}))
    if len(outcome.handins) > 1 or marks.score is None or marks.case.doubts:
        found.append(Remedy("If this file should not count", {"ignore": True}))
    return list({remedy.when: remedy for remedy in found}.values())


def _described(offered: Sequence[Remedy]) -> list[str]:
    return [line for remedy in offered for line in (f"{remedy.when}:", *(f"  {line}" for line in remedy.lines))]


def new_headings(doubtful: Sequence[Outcome], decisions: Decisions) -> dict[str, list[str]]:
    """The comments under each heading that the decisions file does not have yet."""
    headings = {}
    for outcome in doubtful:
        for marks in outcome.handins:
            if marks.version:
                when = "To take every notebook of one earlier version, each with its own seed"
                headings[marks.version] = _described([Remedy(when, {"accept": True})])
            reasons = [doubt.text for doubt in marks.doubts] or [outcome.reason]
            if marks.case.owner is None:
                reasons.append("To say whose it is, give their id in quotes after: student =")
            headings[marks.case.name] = [marks.case.file.path, *reasons, *_described(remedies(marks, outcome))]
    return {heading: lines for heading, lines in headings.items() if heading not in decisions.cases}


def _idle_marks(decision: Decision, handins: Sequence[Marks], total_is_set: bool) -> Iterator[tuple[list[str], str]]:
    """The keys about single questions that changed nothing, and why."""
    about_questions = [key for key in decision.keys if key not in ("score", "comment", "student", "ignore", "due")]
    if not any(marks.points for marks in handins):
        yield about_questions, "there is no hand-in that could be marked; to give marks, set score"
    elif total_is_set:
        yield [key for key in ("scores", "accept", "due", "days_late") if key in decision.keys], "score sets the total"
    else:
        hidden = {name for marks in handins for name in marks.decision.scores} & set(decision.answers)
        yield [f"answers.{name}" for name in sorted(hidden)], "scores sets the points for that question"


def _idle_in_case(marks: Marks, decision: Decision, outcome: Outcome | None) -> Iterator[tuple[list[str], str]]:
    if decision.ignore or outcome is None:
        yield [key for key in decision.keys if key != "ignore"], "ignore sets the hand-in aside"
        return
    if outcome.decision.score is not None and decision.score is not None:
        yield ["score"], "the score under the student's own heading comes first"
    yield from _idle_marks(decision, [marks], outcome.set_by_instructor)
    if outcome.status not in ("graded", "unmarked"):
        yield [key for key in decision.keys if key != "comment"], f"the hand-in is still in doubt. {outcome.reason}"
    elif decision.accept and not marks.raised:
        yield ["accept"], "nothing about its marks is in doubt"
    handin = marks.case.handin
    if handin and not decision.student and {comparable_id(decision.numbers)} == {*handin.ids, *handin.other_ids}:
        yield ["numbers"], "the notebook has that id already"


def _idle_for_student(decision: Decision, outcome: Outcome | None) -> Iterator[tuple[list[str], str]]:
    if outcome is None:
        yield decision.keys, "no student on the roster, and no hand-in, has that id"
        return
    yield from _idle_marks(decision, outcome.handins, outcome.set_by_instructor)
    if outcome.status not in ("graded", "unmarked"):
        yield (
            [key for key in ("scores", "answers") if key in decision.keys],
            f"they are still in doubt. {outcome.reason}",
        )
    if decision.comments and outcome.own_work is None:
        yield ["comments"], "their page shows no questions; use comment"


def _reported(heading: str, findings: Iterator[tuple[list[str], str]]) -> Iterator[str]:
    told: set[str] = set()
    for keys, reason in findings:
        if keys := [key for key in keys if key not in told]:
            told.update(keys)
            yield f"Under [{heading}], {in_a_list(keys)} had no effect: {reason.rstrip('.')}."


def idle_decisions(
    decisions: Decisions, people: Mapping[str, Person], marked: Sequence[Marks], results: Sequence[Outcome]
) -> Iterator[str]:
    """A line for each decision that changed nothing. `people` gives the student for each id in the decisions."""
    by_name = {marks.case.name: marks for marks in marked}
    outcome_of = {marks.case.name: outcome for outcome in results for marks in outcome.handins}
    versions = {marks.version for marks in marked}
    for heading, decision in decisions.cases.items():
        if heading in by_name:
            yield from _reported(heading, _idle_in_case(by_name[heading], decision, outcome_of.get(heading)))
        elif heading not in versions and decision != UNDECIDED:
            yield f"The decisions under [{heading}] were not used, because the hand-in or the assignment has changed."
    by_person = {outcome.person: outcome for outcome in results}
    for id, decision in decisions.students.items():
        yield from _reported(f"student.{id}", _idle_for_student(decision, by_person.get(people[id])))
