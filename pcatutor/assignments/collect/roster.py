"""The class list: a Canvas or Moodle gradebook export, a table with a column of ids, or only the ids."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.collect.senders import Sender
from pcatutor.assignments.student_ids import comparable_id

Row = list[str]
_ID = re.compile(r"(student|user|login|net|sis user|sis login)? ?(ids?|id number|number|no|nr)|matrikel\w*|students?")
_LOGIN = re.compile(r"sis user id|sis login id|integration id|id number|user ?name|login|e ?mail( address)?")
_NAME = re.compile(r"(first|last|given|family|full|student|sur)? ?name")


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


@dataclass(frozen=True)
class Layout:
    """Where things are. `marks_from` is the first column after those that describe the student."""

    lms: str
    header: int  # -1 if there is none
    ids: list[int]
    names: list[int]
    marks_from: int
    account: int | None = None


@dataclass
class Roster:
    path: str
    sep: str | None
    layout: Layout
    header: Row
    rows: list[tuple[Row, Person | None]] = field(default_factory=list)
    by_id: dict[str, Person] = field(default_factory=dict)
    by_account: dict[str, Person] = field(default_factory=dict)
    by_name: dict[str, list[Person]] = field(default_factory=lambda: defaultdict(list))

    @property
    def people(self) -> list[Person]:
        return list(dict.fromkeys(person for _, person in self.rows if person))

    def senders(self, sender: Sender | None) -> list[Person] | None:
        """Who the LMS may mean; None if this roster cannot tell."""
        if sender and sender.lms == "Canvas" and self.by_account:
            return [self.by_account[sender.number]] if sender.number in self.by_account else []
        if sender and sender.lms == "Canvas" and sender.number in self.by_id:  # a plain list of Canvas's own ids
            return [self.by_id[sender.number]]
        if sender and sender.lms == "Moodle" and self.by_name:
            # With anonymous marking everyone is "Participant", in the site's language.
            return self.by_name.get(_name_key(sender.name)) or ([] if " " in sender.name else None)
        return None


def words(text: str) -> str:
    """Text without its case, accents and punctuation."""
    bare = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(re.findall(r"[^\W_]+", bare))


def _name_key(name: str) -> str:
    return " ".join(sorted(words(name).split()))


def _layout(rows: list[Row], typed: Collection[str]) -> Layout:
    found = Layout("", -1, [], [], len(rows[0]))
    for place, row in enumerate(rows[:30]):
        if any("@" in cell or comparable_id(cell) in typed for cell in row):
            # Moodle's headings vary by language, but their order does not.
            if not found.lms and place and row[5:] and "@" in row[5] and all(map(str.strip, rows[place - 1][:6])):
                known = found.header == place - 1 and found.names
                return Layout("Moodle", place - 1, found.ids if known else [2, 5], found.names if known else [0, 1], 6)
            break
        heads = [words(cell) for cell in row]
        logins, ids, names = ([i for i, h in enumerate(heads) if kind.fullmatch(h)] for kind in (_LOGIN, _ID, _NAME))
        if {"student", "id"} <= set(heads) and ("section" in heads or any(h.startswith("sis ") for h in heads)):
            account, name = heads.index("id"), heads.index("student")
            last = max(account, name, *logins, *(i for i, head in enumerate(heads) if head == "section"))
            return Layout("Canvas", place, [*logins, account], [name], last + 1, account)
        if "email address" in heads and "first name" in heads:
            return Layout("Moodle", place, logins, names, max(logins + names) + 1)
        if logins or ids or names:
            ids.sort(key=lambda i: heads[i] in ("student", "students", "no", "nr", "number"))
            found = Layout("", place, ids[:1] + logins, names, len(row))
    return found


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
    layout = _layout(rows, typed)
    body = rows[layout.header + 1 :]
    columns = _id_columns(body, layout, typed)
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
        first, person = seen.setdefault(comparable_id(id), (line, Person(id, name)))
        if words(person.name) != words(name):
            raise AssignmentError(f"{path}, lines {first} and {line}: two students have the id {id!r}, case aside.")
        roster.rows.append((row, person))
        if layout.account is not None:
            roster.by_account[row[layout.account].strip()] = person
        if name and first == line:
            roster.by_name[_name_key(name)].append(person)
    if not seen:
        raise AssignmentError(f"{path} lists no students. It should hold their ids, one in each row.")
    aliases = {(comparable_id(row[i]), person) for row, person in roster.rows if person for i in columns[1:]}
    owners = Counter(alias for alias, _ in aliases)
    roster.by_id = {alias: person for alias, person in aliases if alias and owners[alias] == 1}
    roster.by_id |= {id: person for id, (_, person) in seen.items()}
    return roster
