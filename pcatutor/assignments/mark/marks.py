"""One hand-in's marks, and every doubt about them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.collect.handin import ANYWHERE, HandIn
from pcatutor.assignments.collect.owners import Case
from pcatutor.assignments.collect.roster import Person
from pcatutor.assignments.describe.assignment import Assignment, Question, WrittenQuestion
from pcatutor.assignments.describe.stamp import Stamp, digest, read_stamp
from pcatutor.assignments.doubts import Doubt, Remedy
from pcatutor.assignments.mark.answers import Marked, mark
from pcatutor.assignments.mark.code import Run, marked_code, run_key
from pcatutor.assignments.mark.decisions import Decision, Decisions
from pcatutor.assignments.mark.lateness import Lateness, Timings, lateness
from pcatutor.assignments.mark.written import WrittenMark, WrittenMarks, answer_key
from pcatutor.assignments.student_ids import comparable_id
from pcatutor.marking.typed import quoted


@dataclass(frozen=True, eq=False)
class Marks:
    case: Case
    decision: Decision
    questions: Mapping[str, Marked] = field(default_factory=dict)  # those that the checker marks
    written: Mapping[str, WrittenMark] = field(default_factory=dict)
    points: Mapping[str, float] = field(default_factory=dict)  # for every question; empty if it could not be marked
    waiting: Sequence[str] = ()  # written answers that nobody has marked, and code that has not been run
    late: Lateness = Lateness()
    raised: Sequence[Doubt] = ()  # about its marks, whether or not they have been settled
    version: str = ""  # the heading that accepts every notebook from the same earlier TOML
    borrowed_from: Person | None = None  # another student, whose numbers it has

    @property
    def score(self) -> float | None:
        if self.decision.score is not None:
            return self.decision.score
        return round(max(sum(self.points.values()) - self.late.penalty, 0), 2) if self.points else None

    @property
    def doubts(self) -> list[Doubt]:
        """All that still stands, about its owner and about its marks."""
        doubts, decision = list(self.case.doubts), self.decision
        if decision.score is not None:
            return doubts
        if self.borrowed_from:
            numbers = f'numbers = "{self.borrowed_from.id}"'
            doubts.append(
                Doubt(f"It has the numbers of {self.borrowed_from}. Add a score or, to mark it so, {numbers}.")
            )
        if decision.accept and self.points:
            return doubts
        return doubts + [doubt for doubt in self.raised if doubt.question not in decision.scores]


@dataclass(frozen=True)
class Judgements:
    """All that marks rest on, beside the hand-ins."""

    decisions: Decisions
    written: WrittenMarks
    runs: Mapping[str, Run]
    timings: Timings


@dataclass(frozen=True)
class Marker:
    assignment: Assignment
    stamp: Stamp
    judged: Judgements
    students: Mapping[str, Person]  # everyone known to be in the class, by each of their ids
    other_files: Mapping[Person, str]  # something that a student sent which is not a notebook

    def marks(self, case: Case, decision: Decision) -> Marks:
        marks = self._before_penalty(case, decision)
        most = self.assignment.points if marks.waiting else sum(marks.points.values())
        late = lateness(case, decision, self.judged.timings, self.assignment.deadline, most)
        return replace(marks, late=late, raised=[*marks.raised, *filter(None, [late.doubt])])

    def _before_penalty(self, case: Case, decision: Decision) -> Marks:
        if case.handin is None:
            return Marks(case, decision, raised=[Doubt(case.file.error)])
        seed, version, doubts = self._seed(case.handin)
        if not decision.numbers:
            doubts += self._id_doubts(case, case.handin)
        marks = Marks(case, decision, raised=doubts, version=version)
        ids = self._whose_numbers(case, case.handin, decision)
        if not ids or seed is None:
            return marks
        id = ids[0]
        if decision.student and not decision.numbers and self.students.get(id, case.owner) != case.owner:
            marks = replace(marks, borrowed_from=replace(self.students[id], id=id))
        try:
            tried = [self._with_answers(marks, case.handin, seed, id) for id in ids]
            return max(tried, key=lambda each: sum(each.points.values()))
        except Exception as error:  # such as an instructor's own step that fails on one student's numbers
            return replace(marks, raised=[*doubts, Doubt(f"Marking it failed: {type(error).__name__}: {error}")])

    def _whose_numbers(self, case: Case, handin: HandIn, decision: Decision) -> list[str]:
        """The id behind the numbers or, if the notebook does not say, every id that its owner has."""
        if id := next(filter(None, [decision.numbers, handin.student, *handin.other_ids]), ""):
            return [comparable_id(id)]
        if case.owner is None:
            return []
        return [comparable_id(case.owner.id), *(id for id, person in self.students.items() if person == case.owner)]

    def _seed(self, handin: HandIn) -> tuple[str | None, str, list[Doubt]]:
        """The seed behind the numbers that the student saw, or None for other problems; its version; and doubts."""
        ours = self.stamp
        try:
            stamps = [read_stamp(line) for line in handin.stamps]
        except AssignmentError as error:
            return ours.seed, "", [Doubt(str(error))]
        if not stamps:
            has_answers = handin.answers or any(each.markdown for each in handin.writing.values())
            return ours.seed if has_answers else None, "", [Doubt("Nothing in it says which assignment it is.")]
        theirs = next((stamp for stamp in stamps if stamp.version != ours.version), None)
        if theirs is None:
            return ours.seed, "", []
        if theirs.problems[: len(ours.problems)] != ours.problems:
            return None, "", [_difference(theirs, ours)]
        version = f"version-{digest(theirs.version, ours.version)}" if len(stamps) == 1 else ""
        return theirs.seed, version, [] if self.judged.decisions.on(version).accept else [_difference(theirs, ours)]

    def _id_doubts(self, case: Case, handin: HandIn) -> Iterator[Doubt]:
        def remedies(ids: Sequence[str]) -> tuple[Remedy, ...]:
            own = [id for id in ids if self.students.get(id, case.owner) == case.owner]
            return tuple(
                Remedy(f"If they worked the numbers of {id}, an id of their own", {"numbers": id}) for id in own
            )

        if len(handin.ids) > 1:
            yield Doubt(f"It has more than one id: {', '.join(handin.ids)}.", remedies(handin.ids[:-1]))
        if handin.ids and handin.other_ids:
            text = f"The id was changed after answering: its outputs show the numbers of {', '.join(handin.other_ids)}."
            offered = remedies(handin.other_ids)
            yield Doubt(text if offered else f"{text} That is another student.", offered)

    def _with_answers(self, marks: Marks, handin: HandIn, seed: str, id: str) -> Marks:
        questions, written, points, waiting, doubts = {}, {}, {}, [], list(marks.raised)
        for question in self.assignment.questions:
            name, earned = question.name, None
            if isinstance(question, WrittenQuestion):
                written[name] = self.judged.written[answer_key(handin, name)]
                earned, texts = written[name].score(question), self._missing_writing(marks.case, handin, name)
            elif question.kind == "code":
                run = self.judged.runs.get(run_key(handin, self.assignment))
                marked = questions[name] = marked_code(question, handin, run)
                earned = question.points * marked.result.credit if run else None
                texts = [verdict.finding for verdict in marked.result.steps.values() if verdict.status == "unreadable"]
                texts += self._missing_answers(marks.case, handin, question, marked) if run else ()
            else:
                entries, corrected = handin.answers.get(name, []), marks.decision.answers.get(name)
                marked = questions[name] = mark(question.for_student(seed, id), entries, corrected)
                earned = question.points * marked.result.credit
                texts = [*_unclear_answers(marked), *self._missing_answers(marks.case, handin, question, marked)]
            points[name] = marks.decision.scores.get(name, earned or 0)
            if earned is None and name not in marks.decision.scores and marks.decision.score is None:
                waiting.append(name)
            full = Remedy(f"To give full marks for {name}", {f"scores.{name}": question.points})
            doubts += [Doubt(f"{name}: {text}", (full,), name) for text in texts]
        if not marks.version:  # otherwise the instructor may have dropped the question
            strays = [name for name, entries in handin.answers.items() if entries and name not in points]
            doubts += [Doubt(f"It answers {quoted(name)}, which is not a question.") for name in strays[:5]]
        return replace(marks, questions=questions, written=written, points=points, waiting=waiting, raised=doubts)

    def _missing_writing(self, case: Case, handin: HandIn, name: str) -> list[str]:
        text = handin.writing[name].markdown
        points_away = not text or re.search(r"(?i)\b(attached|uploaded|pdf|separate file)\b", text)
        if points_away and case.owner and case.owner in self.other_files:
            return [f"the answer may be in {self.other_files[case.owner]}."]
        return []

    def _missing_answers(self, case: Case, handin: HandIn, question: Question, marked: Marked) -> Iterator[str]:
        """Why a blank step may not be what the student meant."""
        blank = [step for step, verdict in marked.result.steps.items() if verdict.status == "blank"]
        if not blank:
            return
        added = handin.added.get(question.name) or handin.added.get(ANYWHERE)
        if question.kind == "typed" and not any(handin.answers.values()):
            others = [other.name for other in self.assignment.questions if other.kind != "typed"]
            added = added or next((line for name, line in handin.added.items() if name not in others), None)
        if question.kind == "typed" and question.name not in handin.answers:
            yield "its answer cell is gone."
        if named := [step for step in blank if step.lower() in handin.named]:
            yield f"{named[0]} is blank, but is given a value outside the answer cells."
        elif added:
            yield f"{blank[0]} is blank, but the answer may be outside its cell, at {quoted(added)}."
        elif case.owner in self.other_files and case.owner:
            yield f"{blank[0]} is blank, but the answer may be in {self.other_files[case.owner]}."


def _difference(theirs: Stamp, ours: Stamp) -> Doubt:
    if theirs.title != ours.title:
        return Doubt(f"It is another assignment, {quoted(theirs.title)}.")
    what = "seed" if theirs.seed != ours.seed else "questions, their points or their answers"
    return Doubt(f"It was made before a change to the {what}, or its first cell was altered.")


def _unclear_answers(marked: Marked) -> Iterator[str]:
    yield from marked.faults
    for step, verdict in marked.result.steps.items():
        text = marked.corrected.get(step) or marked.typed.get(step, "")
        if verdict.status == "unreadable":
            yield f"{step} = {quoted(text)} cannot be read."
        elif verdict.may_be_rounding and step not in marked.corrected:
            mistake = marked.problem.mistake_names[verdict.mistakes[0]]
            yield f"{step} = {quoted(text)} fits both the right answer, heavily rounded, and the mistake “{mistake}”."
