"""One case for each different hand-in, with the instructor's decision on it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.answers import Marked
from pcatutor.assignments.decisions import UNDECIDED, Decision
from pcatutor.assignments.handin import HandIn, read_handin
from pcatutor.assignments.roster import Person
from pcatutor.assignments.stamp import digest
from pcatutor.assignments.uploads import Sender, Upload


@dataclass(eq=False)
class Case:
    """Filled in by stages: read here, given an owner in `ownership`, and marked in `scoring`."""

    name: str  # its heading in the decisions file
    path: str
    sender: Sender | None
    handin: HandIn | None = None
    error: str = ""  # why there is no `handin`
    decision: Decision = UNDECIDED
    owner: Person | None = None
    rivals: list[Person] = field(default_factory=list)  # others whose work it may be
    owner_doubts: list[str] = field(default_factory=list)
    marked: dict[str, Marked] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)
    score: float | None = None
    doubts: list[str] = field(default_factory=list)
    version: str = ""  # the heading that accepts every notebook from the same earlier TOML

    @property
    def account(self) -> str:
        return self.sender.account if self.sender else ""

    @property
    def student(self) -> str:
        return self.handin.student if self.handin else ""

    @property
    def reasons(self) -> list[str]:
        return [self.error] * bool(self.error and self.score is None) + self.owner_doubts + self.doubts


def _read(upload: Upload, version: str) -> tuple[Case, bool]:
    """The case, and whether the file is meant as a notebook."""
    case, data = Case("", upload.path, upload.sender), None
    try:
        if (data := upload.notebook()) is not None:
            case.handin = read_handin(data)
    except AssignmentError as error:
        case.error = str(error)
    is_notebook = bool(case.handin or case.error)
    if not is_notebook:
        case.error = "The file is not a notebook."
    content = hashlib.sha256(data).hexdigest() if data else [upload.path, upload.size]
    case.name = f"case-{digest(version, content, case.account or upload.path)}"
    return case, is_notebook


def read_cases(
    uploads: Iterable[Upload], version: str, decisions: Mapping[str, Decision]
) -> tuple[list[Case], list[Case]]:
    """The notebooks, and the files of other kinds."""
    notebooks: list[Case] = []
    others: list[Case] = []
    for upload in uploads:
        case, is_notebook = _read(upload, version)
        case.decision = decisions.get(case.name, UNDECIDED)
        (notebooks if is_notebook else others).append(case)
    return notebooks, others


def distinct(notebooks: list[Case], others: list[Case]) -> list[Case]:
    """Copies of one person's work count once. Another kind of file counts only if they sent no notebook."""
    cases: dict[object, Case] = {}
    for case in notebooks:
        work = (case.account, case.owner, case.handin.content) if case.handin and case.owner else case.name
        if work not in cases or (cases[work].decision == UNDECIDED != case.decision):
            cases[work] = case
    sent = {who for case in notebooks for who in (case.account, case.owner)}
    for case in others:
        if (who := case.account or case.owner) and who not in sent:
            cases.setdefault(who, case)
    return list(cases.values())
