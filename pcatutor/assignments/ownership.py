"""Whose hand-in each one is, from its id, its file name and the roster."""

from collections import defaultdict
from pathlib import PurePosixPath

from pcatutor.assignments.cases import Case
from pcatutor.assignments.identity import fold
from pcatutor.assignments.roster import Person, Roster


def _named_by_file(case: Case, roster: Roster | None) -> list[Person] | None:
    """Who the LMS says sent it or, failing that, whose id is the name of the file or of a folder above it."""
    if roster is None or case.sender:
        return roster.senders(case.sender) if roster else None
    path = PurePosixPath(case.path)
    found = (roster.by_id.get(fold(part)) for part in (*path.parent.parts, path.stem))
    return list(dict.fromkeys(filter(None, found))) or None


def _settled(case: Case, roster: Roster | None) -> None:
    id = fold(case.decision.student)
    case.owner = (roster and roster.by_id.get(id)) or Person(id)
    if roster and id not in roster.by_id and id != case.student:
        case.owner_doubts.append(f"The decisions file gives it to {id}, who is not on the roster.")


def _found(case: Case, roster: Roster | None) -> None:
    typed, senders = case.student, _named_by_file(case, roster)
    claimed = (roster.by_id.get(typed) if roster else Person(typed)) if typed else None
    if case.handin and not typed:
        case.owner_doubts.append("It has no student id.")
    elif typed and not claimed:
        case.owner_doubts.append(f"The id {typed} is not on the roster.")
        if roster and typed.lstrip("0") in roster.by_id:
            case.owner_doubts.append(f"The roster has {typed.lstrip('0')}: a spreadsheet may have dropped zeros.")
    case.owner = claimed or (Person(typed) if typed else None)
    if senders is None or claimed in senders:
        return
    if claimed:
        sender = " or ".join(f"{p.name} ({p.id})" if p.name else p.id for p in senders) or "someone not on the roster"
        case.owner_doubts.append(f"It has the id {typed}, but by its file name it comes from {sender}.")
    if len(senders) == 1:
        case.owner, case.rivals = senders[0], [claimed] if claimed else []
    else:
        case.rivals = senders


def find_owners(cases: list[Case], roster: Roster | None) -> None:
    accounts = defaultdict[str, set[Person]](set)
    for case in cases:
        (_settled if case.decision.student else _found)(case, roster)
        if case.account and case.owner and not case.decision.ignore:
            accounts[case.account].add(case.owner)
    for case in cases:
        owners = accounts[case.account]
        if case.owner is None and len(owners) == 1:
            (case.owner,), case.rivals = owners, []
        elif len(owners) > 1 and not case.decision.student:
            case.owner_doubts.append(f"The account {case.account} has handed in under more than one id.")
