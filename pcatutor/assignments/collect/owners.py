"""Whose hand-in each one is, from its id, its file name, the roster and the instructor's word."""

import difflib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from pcatutor.assignments.collect.handin import HandIn
from pcatutor.assignments.collect.roster import Person, Roster
from pcatutor.assignments.collect.senders import Sender, apparent_sender, find_senders
from pcatutor.assignments.collect.submissions import Submission
from pcatutor.assignments.doubts import Doubt, Remedy
from pcatutor.assignments.student_ids import comparable_id


@dataclass(frozen=True, eq=False)
class Case:
    """A submission and its owner."""

    name: str  # its heading in the decisions file
    file: Submission
    sender: Sender | None
    owner: Person | None = None
    rivals: Sequence[Person] = ()  # others whose work it may be
    doubts: Sequence[Doubt] = ()

    @property
    def handin(self) -> HandIn | None:
        return self.file.handin

    @property
    def account(self) -> str:
        return self.sender.account if self.sender else ""


def person_with(id: str, roster: Roster | None) -> Person:
    return (roster.by_id.get(comparable_id(id)) if roster else None) or Person(comparable_id(id))


def _listed(names: Sequence[str], roster: Roster | None) -> list[Person]:
    return list(
        dict.fromkeys(
            roster.by_id[comparable_id(name)] for name in names if roster and comparable_id(name) in roster.by_id
        )
    )


def named_by_file(path: str, sender: Sender | None, roster: Roster | None) -> list[Person] | None:
    """Who the LMS says sent it or, failing that, whose id is the name of the file or of a folder above it."""
    if roster and sender:
        return roster.senders(sender)
    return _listed([*PurePosixPath(path).parent.parts, PurePosixPath(path).stem], roster) or None


def _if_theirs(people: Collection[Person]) -> tuple[Remedy, ...]:
    return tuple(Remedy(f"If it is the work of {person}", {"student": person.id}) for person in people)


def _wrong_sender(typed: str, senders: list[Person]) -> Doubt:
    remedies = []
    for sender in senders:
        remedies += [
            Remedy(f"If {sender} copied it, and earns nothing", {"student": sender.id, "score": 0}),
            Remedy(f"If {sender} did the work, under the wrong id", {"student": sender.id, "numbers": typed}),
        ]
    remedies.append(Remedy(f"If it is the work of {typed}, whoever sent it", {"student": typed}))
    names = " or ".join(map(str, senders)) or "someone not on the roster"
    return Doubt(f"It has the id {typed}, but by its file name it comes from {names}.", tuple(remedies))


def _unknown_id(typed: str, senders: list[Person] | None, roster: Roster) -> Doubt:
    text, unpadded = f"The id {typed} is not on the roster.", typed.lstrip("0")
    if unpadded in roster.by_id:
        text += f" The roster has {unpadded}: a spreadsheet may have dropped zeros."
    if senders:
        return Doubt(text, _if_theirs(senders))
    alike = _listed([unpadded], roster) or _listed(difflib.get_close_matches(typed, roster.by_id, n=2), roster)
    return Doubt(text, (*_if_theirs(alike), Remedy(f"If {typed} is in the class all the same", {"student": typed})))


def _found(case: Case, roster: Roster | None) -> Case:
    typed, senders = case.file.student, named_by_file(case.file.path, case.sender, roster)
    owner = person_with(typed, roster) if typed else None
    doubts, rivals = [], []
    if case.handin and not typed:
        doubts.append(Doubt("It has no student id.", _if_theirs(senders or ())))
    elif typed and roster and typed not in roster.by_id:
        doubts.append(_unknown_id(typed, senders, roster))
    elif owner and senders is not None and owner not in senders:
        doubts.append(_wrong_sender(typed, senders))
        rivals = [owner]
    if senders is None or owner in senders:
        return replace(case, owner=owner, doubts=doubts)
    if len(senders) == 1:
        return replace(case, owner=senders[0], rivals=rivals, doubts=doubts)
    return replace(case, owner=owner, rivals=senders, doubts=doubts)


def _given_to(case: Case, id: str, roster: Roster | None) -> Case:
    doubts = []
    if roster and comparable_id(id) not in roster.by_id and comparable_id(id) != case.file.student:
        doubts.append(Doubt(f"The decisions file gives it to {comparable_id(id)}, who is not on the roster."))
    return replace(case, owner=person_with(id, roster), doubts=doubts)


def find_file_senders(files: Sequence[str], roster: Roster | None) -> dict[str, Sender]:
    # Inside a folder that is named by a student's id, every name is the student's own.
    paths = {path for path in files if not _listed(path.split("/")[:-1], roster)}
    if roster is None:
        return find_senders(paths, (), has_all_ids=False)
    is_canvas = roster.layout.lms == "Canvas"
    return find_senders(paths, roster.by_account if is_canvas else roster.by_id, has_all_ids=is_canvas)


def find_owners(
    files: Mapping[str, Submission], roster: Roster | None, given_to: Mapping[str, str], ignored: Collection[str]
) -> list[Case]:
    """A case for each of `files`, by heading. `given_to` and `ignored` are the instructor's decisions, by heading."""
    senders, cases = find_file_senders([file.path for file in files.values()], roster), []
    teacher = {path for path, sender in senders.items() if roster and sender.number == roster.test_account}
    accounts = defaultdict[str, set[Person]](set)
    for name, file in files.items():
        if file.path in teacher:
            continue
        case = Case(name, file, senders.get(file.path))
        cases.append(case := _given_to(case, given_to[name], roster) if name in given_to else _found(case, roster))
        if case.account and case.owner and name not in ignored:
            accounts[case.account].add(case.owner)
    for place, case in enumerate(cases):
        owners = accounts[case.account]
        if case.owner is None and len(owners) == 1:
            cases[place] = replace(case, owner=min(owners, key=str), rivals=())
        elif case.owner and len(owners) > 1 and case.name not in given_to:
            doubt = Doubt(f"The account {case.account} has handed in under more than one id.", _if_theirs([case.owner]))
            cases[place] = replace(case, doubts=[*case.doubts, doubt])
    return cases


def first_on_time(cases: Sequence[Case], files: Sequence[Submission]) -> list[Case]:
    """Work that Canvas once had on time is not made late by being uploaded again."""
    sent = ((apparent_sender(file.path), file.handin) for file in files)
    on_time = {(sender.account, handin.content) for sender, handin in sent if sender and handin and not sender.late}
    return [
        replace(case, sender=replace(case.sender, late=False))
        if case.sender and case.sender.late and case.handin and (case.account, case.handin.content) in on_time
        else case
        for case in cases
    ]


def distinct(cases: Sequence[Case], decided: Collection[str]) -> list[Case]:
    """Copies of one person's work count once. Another kind of file counts only if they sent no notebook."""

    def weight(case: Case) -> tuple[bool, int, int]:
        """Of two copies, the one to keep has a decision, or has more written beside its answers, or is the later."""
        written = len(case.handin.added) + len(case.handin.named) if case.handin else 0
        return case.name in decided, written, case.file.upload

    found: dict[object, Case] = {}
    notebooks = [case for case in cases if case.file.is_notebook]
    for case in notebooks:
        work = (case.account, case.owner, case.handin.content) if case.handin and case.owner else case.name
        found[work] = max(found.get(work, case), case, key=weight)
    sent = {who for case in notebooks for who in (case.account, case.owner)}
    for case in cases:
        if not case.file.is_notebook and (who := case.account or case.owner) and who not in sent:
            found.setdefault(who, case)
    return list(found.values())
