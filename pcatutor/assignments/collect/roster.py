"""The class list: a Canvas or Moodle gradebook export, a table with a column of ids, or only the ids."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.collect.exports import Layout, Row, find_layout, is_altered_worksheet, words
from pcatutor.assignments.collect.senders import Sender
from pcatutor.assignments.student_ids import comparable_id


@dataclass(frozen=True)
class Person:
    id: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass(frozen=True)
class RosterFile:
    """The rows that are not empty, and the line of each."""

    name: str
    sep: str | None
    lines: list[int]
    rows: list[Row]


@dataclass
class Roster:
    path: str
    sep: str | None
    layout: Layout
    header: Row
    rows: list[tuple[Row, Person | None]] = field(default_factory=list)
    by_id: dict[str, Person] = field(default_factory=dict)
    by_account: dict[str, Person] = field(default_factory=dict)
    by_name: dict[tuple[str, ...], list[Person]] = field(default_factory=lambda: defaultdict(list))
    timing: dict[str, tuple[str, str]] = field(default_factory=dict)  # a worksheet's status and time, by account
    test_account: str = ""  # Canvas's Test Student, who is the teacher

    @property
    def people(self) -> list[Person]:
        return list(dict.fromkeys(person for _, person in self.rows if person))

    def senders(self, sender: Sender | None) -> list[Person] | None:
        """Who the LMS may mean; None if this roster cannot tell."""
        if sender and sender.lms == self.layout.lms and self.by_account:
            return [self.by_account[sender.number]] if sender.number in self.by_account else []
        if sender and sender.lms == "Canvas" and sender.number in self.by_id:  # a plain list of Canvas's own ids
            return [self.by_id[sender.number]]
        if sender and sender.lms == "Moodle" and self.by_name:
            sent = _name_key(sender.name)  # by a site's format it may have a middle name that the export lacks
            shorter = (name for name in self.by_name if len(name) > 1 and Counter(name) < Counter(sent))
            within = (person for name in shorter for person in self.by_name[name])
            # With anonymous marking everyone is "Participant", in the site's language.
            return self.by_name.get(sent) or list(within) or ([] if " " in sender.name else None)
        return None


def _name_key(name: str) -> tuple[str, ...]:
    return tuple(sorted(words(name).split()))


def _id_columns(body: list[Row], layout: Layout, typed: Collection[str]) -> list[int]:
    """The columns that identify a student, led by the one that most students typed."""
    filled = [i for i in range(layout.marks_from) if any(row[i].strip() for row in body)]
    named = [i for i in layout.ids if i in filled]
    best = max(
        named + filled, key=lambda i: len({comparable_id(row[i]) for row in body}.intersection(typed)), default=0
    )
    return list(dict.fromkeys([best, *named]))


def read_roster_file(path: Path) -> RosterFile:
    from pcatutor.tables import TableError, read_cells  # it brings pandas, which nothing else here needs

    try:
        cells = read_cells(path)
    except TableError as error:
        raise AssignmentError(f"{path}: {error}") from None
    kept = {line: row for line, row in zip(cells.lines, cells.rows, strict=True) if any(map(str.strip, row))}
    return RosterFile(str(path), cells.sep, list(kept), list(kept.values()))


def read_roster(file: RosterFile, typed: Collection[str] = ()) -> Roster:
    """`typed`, the ids in the hand-ins, shows which of the file's columns the class took for the id."""
    path, width = file.name, max(map(len, file.rows), default=1)
    rows = [row + [""] * (width - len(row)) for row in file.rows] or [[""]]
    layout = find_layout(rows, typed)
    if is_altered_worksheet(rows, layout):  # as a plain list, it would lose every late penalty
        raise AssignmentError(
            f"{path} looks like Moodle's grading worksheet, but its rows or columns have been changed, or it grades on "
            "a scale. Download it again with a grade in points, and give it as it comes."
        )
    body = rows[layout.header + 1 :]
    columns = _id_columns(body, layout, typed)
    if layout.is_worksheet and typed and columns == [0]:
        raise AssignmentError(
            f"{path} shows no id or email address, as with anonymous marking, so it cannot be matched with the ids "
            "that students typed. Download it once identities are revealed. Until then, grade without --roster."
        )
    numbered = [bool(re.search(r"[\d@]", row[columns[0]])) or comparable_id(row[columns[0]]) in typed for row in body]
    if numbered[1:] and all(numbered[1:]) and not (numbered[0] or layout.lms):  # a heading in words that we do not know
        layout, body = replace(layout, header=layout.header + 1), body[1:]
    roster = Roster(path, file.sep, layout, rows[layout.header])
    # Among ids without spaces, words with spaces are a title or a note.
    one_word = 2 * sum(" " in comparable_id(row[columns[0]]) for row in body) <= len(body)
    seen: dict[str, tuple[int, Person]] = {}
    for line, row in zip(file.lines[layout.header + 1 :], body, strict=False):
        id = next((row[i].strip() for i in columns if row[i].strip()), "")
        if not words(id) or id[0] == "#" or (one_word and " " in comparable_id(id) and comparable_id(id) not in typed):
            roster.rows.append((row, None))
            continue
        name = " ".join(" ".join(row[i] for i in layout.names).split())
        account = "" if layout.account is None else re.sub(r"^\D+", "", row[layout.account]).strip()
        if layout.lms == "Canvas" and _name_key(name) == ("student", "test"):
            roster.rows.append((row, None))
            roster.test_account = account
            continue
        first, person = seen.setdefault(comparable_id(id), (line, Person(id, name)))
        if words(person.name) != words(name):
            raise AssignmentError(f"{path}, lines {first} and {line}: two students have the id {id!r}, case aside.")
        roster.rows.append((row, person))
        if account:
            roster.by_account[account] = person
        if layout.submitted is not None:
            roster.timing[account] = "" if layout.status is None else row[layout.status], row[layout.submitted]
        if name and first == line:
            roster.by_name[_name_key(name)].append(person)
    if not seen:
        raise AssignmentError(f"{path} lists no students. It should hold their ids, one in each row.")
    aliases = {(comparable_id(row[i]), person) for row, person in roster.rows if person for i in columns[1:]}
    owners = Counter(alias for alias, _ in aliases)
    roster.by_id = {alias: person for alias, person in aliases if alias and owners[alias] == 1}
    roster.by_id |= {id: person for id, (_, person) in seen.items()}
    return roster
