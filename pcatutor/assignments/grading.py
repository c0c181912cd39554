"""Grade a class: collect the hand-ins, mark them, and report."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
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
from pcatutor.assignments.mark.outcomes import STATUSES
from pcatutor.assignments.report import grades
from pcatutor.assignments.report.class_report import class_report
from pcatutor.assignments.report.gradebook import fill_gradebook
from pcatutor.assignments.report.pages import case_page, feedback_page
from pcatutor.assignments.report.results_folder import RECORD, write_results, written_before

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    roster: Path | None = None
    column: str | None = None
    replace_marks: bool = False
    solutions: bool = False
    start_over: bool = False


def _progress(items: Sequence[T], activity: str) -> Iterable[T]:
    return tqdm(items, desc=activity, leave=False, bar_format="{l_bar}{bar:30}| {n_fmt}/{total_fmt}")


def _collect(source: Path, earlier: Collection, options: Options) -> tuple[Collection, list[str]]:
    """The files of `source` together with those of earlier runs, and what to say about that."""
    with open_uploads(source, skip_folders_with=RECORD) as uploads:
        place = source.resolve().parent if source.suffix.lower() == ".ipynb" else source.resolve()
        new = [read_submission(upload, place) for upload in _progress(uploads, "Reading")]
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
        return Collection(submissions, read_roster_file(options.roster), options.column), notices
    if earlier.roster:
        notices.append(f"The roster is {earlier.roster.name}, as it was at an earlier run.")
    return Collection(submissions, earlier.roster, options.column or earlier.column), notices


def _overruled(marked: MarkedClass, earlier: Collection) -> Iterator[str]:
    """A total that was set before a hand-in arrived still holds, so the instructor must hear of the hand-in."""
    known = {str(file.content) for file in earlier.submissions}
    for outcome in marked.outcomes:
        is_new = any(str(marks.case.file.content) not in known for marks in outcome.handins)
        if known and is_new and outcome.decision.score is not None:
            yield f"{outcome.person} has a new hand-in, but keeps the score that you set. {outcome.reason}"


def _report(
    assignment: Assignment, marked: MarkedClass, roster: Roster | None, column: str | None, options: Options
) -> tuple[dict[str, bytes], list[str]]:
    """Every file of results by its name, and what to say about the gradebook."""
    files, kept, notices = {}, {}, []
    if roster and roster.layout.lms:
        book = fill_gradebook(roster, assignment, marked.outcomes, column, options.replace_marks)
        files["gradebook.csv"], kept, notices = book.data, book.kept, book.notices
    elif column or options.replace_marks:
        raise AssignmentError("--column and --replace-marks need a Canvas or Moodle gradebook export as --roster.")
    elif roster:
        notices = [f"No gradebook was written: {roster.path} was read as a class list, not a Canvas or Moodle export."]
    elif any(marks.case.sender for outcome in marked.outcomes for marks in outcome.handins):
        notices = ["No gradebook was written. For one, give your Canvas or Moodle export as --roster."]
    files[grades.FILE] = grades.grades_csv(assignment, marked.outcomes, kept)
    files["report.html"] = class_report(assignment, marked.outcomes, [*marked.notices, *notices])
    for outcome in _progress([outcome for outcome in marked.outcomes if outcome.person], "Writing"):
        files[outcome.page] = feedback_page(assignment, outcome, options.solutions)
    for outcome in marked.doubtful:
        for marks in outcome.handins:
            files[f"review/{marks.case.name}.html"] = case_page(assignment, marks, outcome)
    return files, notices


def grade(description: Path, source: Path, out: Path, options: Options) -> list[str]:
    """Write the results to `out`, and say what happened."""
    assignment = read_assignment(description)
    if code := assignment.code_questions:
        raise AssignmentError(f"{code[0].name} is a code exercise. This command runs no code: grade it with nbgrader.")
    if out.resolve() == source.resolve():
        raise AssignmentError("The results need a folder of their own. Choose another --out.")
    written_before(out, description.name)  # refuse another assignment's folder before reading anything in it
    decisions = decisions_file.read_decisions(out / decisions_file.FILE, assignment)

    earlier = Collection() if options.start_over else read_collection(out)
    version = stamp_of(assignment).version
    if earlier and earlier.title and earlier.title != assignment.title and earlier.version != version:
        raise AssignmentError(f"{out} holds the results of {earlier.title!r}. Choose another --out.")
    collection, collecting = _collect(source, earlier or Collection(), options)
    collection = replace(collection, title=assignment.title, version=version)
    files = collection.submissions
    roster = read_roster(collection.roster, {file.student for file in files} - {""}) if collection.roster else None

    marked = mark_class(assignment, files, roster, decisions, partial(_progress, activity="Marking"))
    if earlier is None and (lost := grades.left_out(out, marked.outcomes, files)):
        raise AssignmentError(
            f"{out} holds results for {some_of(lost)}, but not their hand-ins, so those results would be lost. "
            "Grade their hand-ins into it once more, and then add these. Or drop them, with --start-over."
        )

    results, reporting = _report(assignment, marked, roster, collection.column, options)
    inputs = filter(None, [description, source, options.roster])
    write_results(out, description.name, {KEPT: collection.saved(), **results}, inputs)
    decisions_file.add_headings(out / decisions_file.FILE, new_headings(marked.doubtful, decisions))

    counts = Counter(outcome.status for outcome in marked.outcomes)
    purpose = "settle the doubtful hand-ins, or change any mark" if marked.doubtful else "change a mark"
    return [
        f"{assignment.title}: {', '.join(f'{counts[status]} {status}' for status in STATUSES)}.",
        f"Wrote {', '.join(sorted(name for name in results if '/' not in name))} and feedback/ in {out}.",
        *collecting,
        *_overruled(marked, earlier or Collection()),
        *marked.notices,
        *reporting,
        f"To {purpose}, edit {out / decisions_file.FILE} and run this command again.",
    ]
