"""Each file that was handed in, as it was read. The results folder keeps them, so that a late one can join the rest."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.answer_cells import Entry
from pcatutor.assignments.collect.handin import HandIn, read_handin
from pcatutor.assignments.collect.roster import RosterFile
from pcatutor.assignments.collect.senders import apparent_sender
from pcatutor.assignments.collect.uploads import Upload
from pcatutor.assignments.collect.writing import Writing
from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.describe.stamp import digest

FORMAT = 1
KEPT = ".pcatutor-hand-ins.json"


@dataclass(frozen=True)
class Submission:
    path: str
    origin: str  # a digest of where its folder or zip was
    content: str | list[object]  # a digest of a notebook; the path and size of anything else
    handin: HandIn | None = None
    error: str = ""  # why there is no `handin`
    is_notebook: bool = True

    @property
    def student(self) -> str:
        return self.handin.student if self.handin else ""

    @property
    def entry(self) -> str:
        """What the student entered into Canvas in place of a file: "link", "text" or nothing."""
        return found[1] if (found := re.search(r"\d_(link|text)\.html$", self.path)) else ""

    @property
    def upload(self) -> int:
        """Greater for a later upload, which is the only one that Canvas takes feedback on."""
        return sender.upload if (sender := apparent_sender(self.path)) else 0

    def heading(self, version: str) -> str:
        """Its name in the decisions file. It rests on the file alone, so that no other hand-in or roster changes it."""
        sender = apparent_sender(self.path)
        return f"case-{digest(version, self.content, sender.account if sender else self.path)}"


@dataclass(frozen=True)
class Collection:
    """All that the runs into one folder have been given, and what the next must know of them."""

    submissions: Sequence[Submission] = ()
    roster: RosterFile | None = None
    column: str | None = None
    title: str = ""
    version: str = ""
    runs: Mapping[str, Any] = field(default_factory=dict)  # what each student's code did, so that it runs only once
    returned: Mapping[str, str] = field(default_factory=dict)  # a digest of each file in return.zip
    entered: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the marks put in a gradebook, by student
    commented: Mapping[str, Sequence[str]] = field(default_factory=dict)  # a seal of each comment, likewise
    timings: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the worksheet's row for each file

    def saved(self) -> bytes:
        return json.dumps({"format": FORMAT, **vars(self)}, default=vars).encode()


def read_submission(upload: Upload, source: Path, assignment: Assignment) -> Submission:
    origin, content = digest(str(source)), [upload.path, upload.size]
    try:
        data = upload.notebook()
    except AssignmentError as error:
        return Submission(upload.path, origin, content, error=str(error))
    if data is None:
        other = Submission(upload.path, origin, content, error="The file is not a notebook.", is_notebook=False)
        return replace(other, error=f"A {other.entry} was handed in, not a notebook.") if other.entry else other
    checksum = hashlib.sha256(data).hexdigest() if data else content
    try:
        return Submission(upload.path, origin, checksum, read_handin(data, assignment))
    except AssignmentError as error:
        return Submission(upload.path, origin, checksum, error=str(error))


def read_collection(folder: Path) -> Collection | None:
    """What earlier runs into `folder` were given, if it was kept."""
    if not (folder / KEPT).exists():
        return None
    try:
        saved = json.loads((folder / KEPT).read_bytes())
        if saved["format"] != FORMAT:
            raise AssignmentError(f"{folder} holds results from a later pcatutor. Upgrade, or choose another --out.")
        submissions = []
        for fields in saved["submissions"]:
            if handin := fields["handin"]:
                answers = {name: [Entry(**entry) for entry in entries] for name, entries in handin["answers"].items()}
                writing = {name: Writing(**each) for name, each in handin.get("writing", {}).items()}
                fields["handin"] = HandIn(**{**handin, "answers": answers, "writing": writing})
            submissions.append(Submission(**fields))
        del saved["format"]
        roster = saved["roster"] and RosterFile(**saved["roster"])
        return Collection(**{**saved, "submissions": submissions, "roster": roster})
    except AssignmentError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError):
        raise AssignmentError(f"{folder / KEPT} is damaged. Delete it, and grade all the hand-ins again.") from None


def _replaces(new: Submission, old: Submission) -> bool:
    """Whether the instructor has put a student's new file where that student's old one was."""
    same_student = old.student in ("", new.student) or apparent_sender(old.path) is not None
    return new.origin == old.origin and same_student


def joined(earlier: Iterable[Submission], new: Sequence[Submission]) -> tuple[list[Submission], list[Submission]]:
    """The earlier submissions with the new ones, and those that a new one has replaced."""
    by_path = {submission.path: submission for submission in new}
    kept, replaced = list(new), []
    for old in earlier:
        match = by_path.get(old.path)
        if match and match.content == old.content:
            continue
        if match and _replaces(match, old):
            replaced.append(old)
        else:
            kept.append(old)
    return sorted(kept, key=lambda submission: (submission.path, str(submission.content))), replaced
