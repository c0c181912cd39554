"""The zips that take feedback back to Canvas or Moodle."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pcatutor.assignments.collect.owners import Case
from pcatutor.assignments.collect.roster import Roster
from pcatutor.assignments.mark.classroom import some_of
from pcatutor.assignments.mark.outcomes import Outcome
from pcatutor.assignments.report.results_folder import file_digest

EVERYONE, CHANGED = "return.zip", "return-changed.zip"


@dataclass(frozen=True)
class Returns:
    files: dict[str, bytes]
    digests: dict[str, str]  # of each student's feedback, by its name in the zip
    notices: list[str]


def _name(case: Case) -> str:
    """Where the LMS looks for the feedback on this file; empty if it takes none."""
    if case.sender is None:
        return ""
    if case.sender.lms == "Moodle":
        ending = "_" if "_assignsubmission_file_" in case.file.path else ""  # before 4.1, Moodle needs it
        return f"{case.sender.name.replace('_', ' ')}_{case.sender.number}_assignsubmission_file{ending}/feedback.html"
    # Canvas gives our file the name of the student's, and passes over one whose last part starts with "link".
    return re.sub(r"_link(?=[^_]*$)", "_Link", case.file.path.rpartition("/")[2]) if case.file.is_notebook else ""


def _own_upload(outcome: Outcome, roster: Roster | None) -> Case | None:
    """A file of theirs that came through their own account, since that is who the LMS will show the feedback to."""
    for marks in outcome.handins:
        senders = roster.senders(marks.case.sender) if roster else None
        if _name(marks.case) and (senders is None or outcome.person in senders):
            return marks.case
    return None


def _zipped(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)  # undated, so a rerun is the same
    return data.getvalue()


def _unsent(folder: Path) -> list[str]:
    with suppress(FileNotFoundError, zipfile.BadZipFile), zipfile.ZipFile(folder / CHANGED) as archive:
        return archive.namelist()
    return []


def returns(
    outcomes: Sequence[Outcome],
    roster: Roster | None,
    feedback: Callable[[Outcome, bool], bytes],
    before: Mapping[str, str],
    folder: Path,
) -> Returns:
    """`feedback` gives a student's page or, if told so, their notebook. `before` is the last run's digests.

    Changes pile up in their zip until the instructor deletes it, so that a run that is not uploaded loses nothing.
    """
    if not any(marks.case.sender for outcome in outcomes for marks in outcome.handins):
        return Returns({}, {}, [])
    graded = [(outcome, _own_upload(outcome, roster)) for outcome in outcomes if outcome.status == "graded"]
    accounts = Counter(case.account for _, case in graded if case)
    files, by_hand = {}, []
    for outcome, case in graded:
        if case and accounts[case.account] == 1:
            files[_name(case)] = feedback(outcome, not case.account.startswith("Moodle"))
        elif outcome.handins:
            by_hand.append(str(outcome.person))
    digests = {name: file_digest(content) for name, content in files.items()}
    # A change that was never sent stays one, even through a run in which its student has no score.
    sent = {**before, **dict.fromkeys(_unsent(folder), "")}
    changed = {name: files[name] for name in files if before and sent.get(name) != digests[name]}
    zips = {name: _zipped(content) for name, content in [(EVERYONE, files), (CHANGED, changed)] if content}
    notices = [f"{EVERYONE} holds the feedback to upload. Students in it: {len(files)}."] if files else []
    if changed:
        notices.append(
            f"If you have uploaded it before, upload only {CHANGED}, which holds {len(changed)}. "
            f"After either, delete {CHANGED}, and the next run starts a new one."
        )
    if by_hand:
        notices.append(
            f"Left out of {EVERYONE}, because no notebook came through an account that is theirs alone: "
            f"{some_of(by_hand)}. Send them their page from feedback/."
        )
    return Returns(zips, sent | digests, notices)
