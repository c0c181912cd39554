"""One hand-in's marks, and every doubt about them."""

from collections.abc import Iterator, Mapping

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.answers import mark
from pcatutor.assignments.assignment import Assignment
from pcatutor.assignments.cases import Case
from pcatutor.assignments.decisions import UNDECIDED, Decision
from pcatutor.assignments.handin import HandIn
from pcatutor.assignments.identity import fold
from pcatutor.assignments.stamp import Stamp, digest, read_stamp
from pcatutor.marking.arithmetic import quoted


def _difference(theirs: Stamp, ours: Stamp) -> str:
    if theirs.title != ours.title:
        return f"It is another assignment, {quoted(theirs.title)}."
    what = "seed" if theirs.seed != ours.seed else "questions, their points or their answers"
    return f"It was made before a change to the {what}, or its first cell was altered."


def _seed(case: Case, handin: HandIn, ours: Stamp, decisions: Mapping[str, Decision]) -> str | None:
    """The seed behind the numbers that the student saw; None if they saw other problems."""
    try:
        stamps = [read_stamp(line) for line in handin.stamps]
    except AssignmentError as error:
        case.doubts.append(str(error))
        return ours.seed
    if not stamps:
        case.doubts.append("Nothing in it says which assignment it is.")
        return ours.seed if handin.answers else None
    theirs = next((stamp for stamp in stamps if stamp.version != ours.version), None)
    if theirs is None:
        return ours.seed
    same_problems = [id for id, *_ in theirs.questions[: len(ours.questions)]] == [id for id, *_ in ours.questions]
    if same_problems and len(stamps) == 1:
        case.version = f"version-{digest(theirs.version, ours.version)}"
    if not decisions.get(case.version, UNDECIDED).accept:
        case.doubts.append(_difference(theirs, ours))
    return theirs.seed if same_problems else None


def _id_doubts(handin: HandIn) -> Iterator[str]:
    if len(handin.ids) > 1:
        yield f"It has more than one id: {', '.join(handin.ids)}."
    if handin.ids and handin.other_ids:
        yield f"The id was changed after answering: its outputs show the numbers of {', '.join(handin.other_ids)}."


def _answer_doubts(case: Case, handin: HandIn) -> Iterator[str]:
    for name, marked in case.marked.items():
        settled = case.decision.answers.get(name, {})
        statuses = {step: verdict.status for step, verdict in marked.result.steps.items()}
        yield from (f"{name}: {fault}" for fault in marked.faults)
        for step, status in statuses.items():
            if status == "unreadable":
                yield f"{name}: {step} = {quoted(marked.typed[step])} cannot be read."
            elif status == "blank" and step.lower() in handin.loose and step not in settled:
                yield f"{name}: {step} is blank, but is given a value outside the answer cells."
        if not marked.typed and name in handin.loose:
            yield f"{name} is blank, but a Markdown cell below it may hold the answer."
    if not case.version:  # otherwise the instructor may have dropped the question
        strays = [name for name in handin.answers if name not in case.marked][:5]
        yield from (f"It answers {quoted(name)}, which is not a question." for name in strays)


def _mark(case: Case, handin: HandIn, assignment: Assignment, seed: str, id: str) -> None:
    for question in assignment.questions:
        name = question.name
        entries, settled = handin.answers.get(name, []), case.decision.answers.get(name)
        case.marked[name] = mark(question.for_student(seed, id), entries, settled)
        case.points[name] = question.points * case.marked[name].result.credit
    case.score = round(sum(case.points.values()), 2)


def score(case: Case, assignment: Assignment, ours: Stamp, decisions: Mapping[str, Decision]) -> None:
    decision = case.decision
    if handin := case.handin:
        seed = _seed(case, handin, ours, decisions)
        case.doubts += _id_doubts(handin) if not decision.numbers else ()
        id = fold(decision.numbers) or handin.student or next(iter(handin.other_ids), "") or fold(decision.student)
        id = id or (fold(case.owner.id) if case.owner else "")
        if id and seed is not None:
            try:
                _mark(case, handin, assignment, seed, id)
                case.doubts += _answer_doubts(case, handin)
            except Exception as error:  # such as an instructor's own step that fails on one student's numbers
                case.marked, case.points, case.score = {}, {}, None
                case.doubts.append(f"Marking it failed: {type(error).__name__}: {error}")
    if decision.score is not None:
        case.score, case.doubts = decision.score, []
    elif decision.accept and case.score is not None:
        case.doubts = []
    elif decision.accept:
        case.doubts.append("There is no provisional score to accept.")
