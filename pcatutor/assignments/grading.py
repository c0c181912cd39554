"""Grade a class: collect the hand-ins, mark them, and report."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.collect.roster import Roster, read_roster, read_roster_file
from pcatutor.assignments.collect.senders import apparent_sender
from pcatutor.assignments.collect.submissions import KEPT, Collection, joined, read_collection, read_submission
from pcatutor.assignments.collect.uploads import open_uploads
from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.describe.reader import read_assignment
from pcatutor.assignments.describe.stamp import stamp_of
from pcatutor.assignments.mark import decisions as decisions_file
from pcatutor.assignments.mark.advice import new_headings
from pcatutor.assignments.mark.classroom import MarkedClass, mark_class, some_of
from pcatutor.assignments.mark.code import RISK, Run, run_key
from pcatutor.assignments.mark.desk import ANSWERS, answers_file
from pcatutor.assignments.mark.lateness import timings
from pcatutor.assignments.mark.marks import Judgements
from pcatutor.assignments.mark.outcomes import Outcome, status_counts
from pcatutor.assignments.mark.written import WrittenMarks
from pcatutor.assignments.notebook_file import new_cell, new_notebook, notebook_bytes
from pcatutor.assignments.report import grades
from pcatutor.assignments.report.class_report import class_report
from pcatutor.assignments.report.gradebook import Gradebook, fill_gradebook
from pcatutor.assignments.report.pages import case_page, feedback_notebook, feedback_page
from pcatutor.assignments.report.results_folder import RECORD, write_results, written_before
from pcatutor.assignments.report.returns import returns
from pcatutor.files import write_whole

T = TypeVar("T")
MARKING = "mark.ipynb"


@dataclass(frozen=True)
class Options:
    roster: Path | None = None
    column: str | None = None
    replace_marks: bool = False
    solutions: bool = False
    start_over: bool = False
    run_code: bool = False


def _progress(items: Sequence[T], activity: str) -> Iterable[T]:
    return tqdm(items, desc=activity, leave=False, bar_format="{l_bar}{bar:30}| {n_fmt}/{total_fmt}")


def _collect(
    assignment: Assignment, source: Path, earlier: Collection, options: Options
) -> tuple[Collection, list[str]]:
    """The files of `source` together with those of earlier runs, and what to say about that."""
    with open_uploads(source, skip_folders_with=RECORD) as uploads:
        place = source.resolve().parent if source.suffix.lower() == ".ipynb" else source.resolve()
        new = [read_submission(upload, place, assignment) for upload in _progress(uploads, "Reading")]
    if not any(file.is_notebook or apparent_sender(file.path) for file in new):
        advice = " Name the zip itself." if any(file.path.lower().endswith(".zip") for file in new) else ""
        raise AssignmentError(f"{source} holds no notebooks.{advice}")
    submissions, replaced = joined(earlier.submissions, new)
    notices = []
    if kept := sum(file.is_notebook for file in submissions) - sum(file.is_notebook for file in new):
        notices.append(f"Hand-ins kept from earlier runs into this folder: {kept}. --start-over forgets them.")
    if replaced:
        notices.append(f"Graded anew, because these files have changed: {some_of([file.path for file in replaced])}.")
    if options.roster:
        roster = read_roster_file(options.roster)
        return replace(earlier, submissions=submissions, roster=roster, column=options.column), notices
    if earlier.roster:
        notices.append(f"The roster is {earlier.roster.name}, as it was at an earlier run.")
    return replace(earlier, submissions=submissions, column=options.column or earlier.column), notices


def _run_code(assignment: Assignment, marked: MarkedClass) -> dict[str, Run]:
    """Run what is new, and again what went wrong and is still in doubt. Never a hand-in that was set aside."""
    if not find_spec("nbgrader"):
        raise AssignmentError("--run-code needs nbgrader. Run: pip install nbgrader")
    wanted, names = {}, [question.name for question in assignment.code_questions]
    for marks in (marks for outcome in marked.outcomes if outcome.score is None for marks in outcome.handins):
        unsettled = {*marks.waiting, *(doubt.question for doubt in marks.doubts)}
        if marks.case.handin and unsettled.intersection(names):
            wanted[run_key(marks.case.handin, assignment)] = marks.case.handin.code
    if not wanted:
        return {}
    from pcatutor.assignments.mark.running import run_all  # nbgrader takes seconds to load

    results = run_all(assignment, list(wanted.values()))
    return dict(zip(_progress(list(wanted), "Running"), results, strict=True))


def _still_to_do(assignment: Assignment, marked: MarkedClass, out: Path) -> Iterator[str]:
    waiting = [name for o in marked.outcomes if o.score is None for marks in o.handins for name in marks.waiting]
    if count := sum(waiting.count(question.name) for question in assignment.written_questions):
        yield f"Written answers to mark: {count}. Open {out / MARKING} in JupyterLab, then run this command again."
    if any(question.name in waiting for question in assignment.code_questions):
        yield f"Code questions wait until you add --run-code. {RISK}"


def _overruled(marked: MarkedClass, earlier: Collection) -> Iterator[str]:
    """A total that was set before a hand-in arrived still holds, so the instructor must hear of the hand-in."""
    known = {str(file.content) for file in earlier.submissions}
    for outcome in marked.outcomes:
        is_new = any(str(marks.case.file.content) not in known for marks in outcome.handins)
        if known and is_new and outcome.decision.score is not None:
            yield f"{outcome.person} has a new hand-in, but keeps the score that you set. {outcome.reason}"


def _gradebook(
    assignment: Assignment, marked: MarkedClass, roster: Roster | None, collection: Collection, options: Options
) -> Gradebook:
    """The filled export or, with no data, the reason that there is none."""
    if roster and roster.layout.lms:
        return fill_gradebook(roster, assignment, marked.outcomes, collection, options.replace_marks)
    if collection.column or options.replace_marks:
        raise AssignmentError("--column and --replace-marks need a Canvas or Moodle gradebook export as --roster.")
    notices = []
    if roster:
        notices = [f"No gradebook was written: {roster.path} was read as a class list, not a Canvas or Moodle export."]
    elif any(marks.case.sender for outcome in marked.outcomes for marks in outcome.handins):
        notices = ["No gradebook was written. For one, give your Canvas or Moodle export as --roster."]
    return Gradebook(b"", notices, {}, collection.entered, collection.commented)


def _report(assignment: Assignment, marked: MarkedClass, book: Gradebook, options: Options) -> dict[str, bytes]:
    """The files of results, by name."""
    files = {"gradebook.csv": book.data} if book.data else {}
    files[grades.FILE] = grades.grades_csv(assignment, marked.outcomes, book.kept)
    files["report.html"] = class_report(assignment, marked.outcomes, [*marked.notices, *book.notices])
    for outcome in _progress([outcome for outcome in marked.outcomes if outcome.person], "Writing"):
        files[outcome.page] = feedback_page(assignment, outcome, options.solutions)
    if assignment.written_questions:
        handins = (marks.case.handin for o in marked.outcomes for marks in o.handins if marks.written)
        files[ANSWERS] = answers_file(assignment, filter(None, handins))
    for outcome in marked.doubtful:
        for marks in outcome.handins:
            files[f"review/{marks.case.name}.html"] = case_page(assignment, marks, outcome)
    return files


def grade(description: Path, source: Path, out: Path, options: Options) -> list[str]:
    """Write the results to `out`, and say what happened."""
    assignment = read_assignment(description)
    if out.resolve() == source.resolve():
        raise AssignmentError("The results need a folder of their own. Choose another --out.")
    written_before(out, description.name)  # refuse another assignment's folder before reading anything in it
    decisions = decisions_file.read_decisions(out / decisions_file.FILE, assignment)

    earlier = Collection() if options.start_over else read_collection(out)
    version = stamp_of(assignment).version
    if earlier and earlier.title and earlier.title != assignment.title and earlier.version != version:
        raise AssignmentError(f"{out} holds the results of {earlier.title!r}. Choose another --out.")
    before = earlier or Collection()
    collection, collecting = _collect(assignment, source, before, options)
    collection = replace(collection, title=assignment.title, version=version)
    files = collection.submissions
    roster = read_roster(collection.roster, {file.student for file in files} - {""}) if collection.roster else None

    judged = Judgements(decisions, WrittenMarks(out), before.runs, timings(files, roster, before.timings))
    marking = partial(mark_class, assignment, files, roster, progress=partial(_progress, activity="Marking"))
    marked = marking(judged)
    if earlier is None and (lost := grades.left_out(out, marked.outcomes, files)):
        raise AssignmentError(
            f"{out} holds results for {some_of(lost)}, but not their hand-ins, so those results would be lost. "
            "Grade their hand-ins into it once more, and then add these. Or drop them, with --start-over."
        )

    if options.run_code and assignment.code_questions and (runs := _run_code(assignment, marked)):
        judged = replace(judged, runs={**judged.runs, **runs})
        marked = marking(judged)

    book = _gradebook(assignment, marked, roster, collection, options)
    results = _report(assignment, marked, book, options)

    def feedback(outcome: Outcome, as_notebook: bool) -> bytes:
        return feedback_notebook(assignment, outcome, options.solutions) if as_notebook else results[outcome.page]

    returned = returns(marked.outcomes, roster, feedback, before.returned, out)
    results |= returned.files
    collection = replace(
        collection,
        runs=judged.runs,
        returned=returned.digests,
        entered=book.entered,
        commented=book.commented,
        timings=judged.timings,
    )
    inputs = filter(None, [description, source, options.roster])
    write_results(out, description.name, {KEPT: collection.saved(), **results}, inputs)
    decisions_file.add_headings(out / decisions_file.FILE, new_headings(marked.doubtful, decisions))
    if assignment.written_questions and not (out / MARKING).exists():  # Jupyter saves into it, so it is not a result
        advice = "# Run this cell each time that you come to mark, whatever stands under it. No mark is lost."
        cells = [new_cell("mark", f"{advice}\nimport pcatutor as pt\n\npt.mark()")]
        write_whole(out / MARKING, notebook_bytes(new_notebook(cells)))

    counts = status_counts(marked.outcomes)
    purpose = "settle the doubtful hand-ins, or change any mark" if marked.doubtful else "change a mark"
    return [
        f"{assignment.title}: {', '.join(f'{count} {status}' for status, count in counts.items())}.",
        f"Wrote {', '.join(sorted(name for name in results if '/' not in name))} and feedback/ in {out}.",
        *collecting,
        *_overruled(marked, before),
        *marked.notices,
        *book.notices,
        *returned.notices,
        *_still_to_do(assignment, marked, out),
        f"To {purpose}, edit {out / decisions_file.FILE} and run this command again.",
    ]
