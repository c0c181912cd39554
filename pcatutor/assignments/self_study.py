"""Who did the self-study: a class's downloaded progress files, as one table."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pcatutor import catalog
from pcatutor.assignments import AssignmentError
from pcatutor.assignments.collect.owners import find_file_senders, named_by_file
from pcatutor.assignments.collect.roster import Person, Roster
from pcatutor.assignments.collect.senders import Sender
from pcatutor.assignments.collect.uploads import Upload, open_uploads
from pcatutor.assignments.mark.classroom import some_of
from pcatutor.assignments.report.grades import csv_bytes
from pcatutor.assignments.report.results_folder import RECORD
from pcatutor.files import write_whole
from pcatutor.practice.events import LINE_START, Event
from pcatutor.practice.standing import Standing
from pcatutor.practice.store import FOLDER, in_order, read_events
from pcatutor.safe_text import shortened, without_formula
from pcatutor.text_tables import text_table

_USUAL_NAME = re.compile(rf"/(pca-course/)?{FOLDER}/.*|/pcatutor-progress[^/]*$|\.\w+$")
_CAUTION = "Learners can edit these files, so take them as a sign of effort and not as proof."


@dataclass(frozen=True)
class ClassProgress:
    standings: dict[Person, Standing | None]  # None for someone on the roster who sent nothing
    notices: Sequence[str]

    @property
    def rows(self) -> list[tuple[Person, list[int]]]:
        """The exercises solved in each lesson and in all, and those that were solved after a look at the solution."""
        rows = []
        for person, standing in self.standings.items():
            solved = Counter(catalog.problems()[id].lesson for id in standing.solved) if standing else Counter()
            counts = [solved[lesson.number] for lesson in catalog.lessons()] + [solved.total()]
            rows.append((person, [*counts, len(standing.solved - standing.solved_unseen)] if standing else []))
        return rows

    def save(self, path: Path) -> None:
        if path.exists() and not path.read_bytes().startswith(b"student,name,lesson_"):
            raise AssignmentError(f"{path} holds other work. Move it, or choose another name.")
        header = ["student", "name", *(f"lesson_{lesson.number}" for lesson in catalog.lessons())]
        header += ["solved", "after_solution"]
        rows = [[person.id, person.name, *map(str, counts), *[""] * len(header)] for person, counts in self.rows]
        write_whole(path, csv_bytes(map(without_formula, row[: len(header)]) for row in [header, *rows]))

    def lines(self) -> list[str]:
        totals = Counter(problem.lesson for problem in catalog.problems().values())
        numbers = [lesson.number for lesson in catalog.lessons()]
        table = [
            ["Solved in lesson", *numbers, "All", "After solution"],
            ["out of", *(totals[number] for number in numbers), totals.total(), ""],
            *([shortened(" ".join(str(person).split()), 36), *counts] for person, counts in self.rows if counts),
        ]
        standings = list(filter(None, self.standings.values()))
        made = Counter(id for standing in standings for id in standing.mistakes)
        still = Counter(id for standing in standings for id in standing.open_mistakes)
        mistakes = [(shortened(standings[0].mistake_name(id), 60), n, still[id]) for id, n in made.most_common(10)]
        parts = [text_table(table), text_table([("Commonest mistakes", "Students", "Not yet put right"), *mistakes])]
        return [*"\n\n".join(parts if mistakes else parts[:1]).split("\n"), "", *self.notices, _CAUTION]


def _events(upload: Upload) -> tuple[list[Event], str]:
    """What a file holds, and what is amiss with it."""
    try:
        events, damaged, newer = read_events(upload.read(".jsonl", rb"\A\W*" + LINE_START[1:]) or b"")
    except AssignmentError as error:
        return [], str(error)
    if upload.path.lower().endswith(".zip"):
        return [], "A zip inside is not opened, so unpack it."
    if newer:
        return events, "It comes from a newer pcatutor. Upgrade to see all of it."
    return events, "It holds no progress." if not events else "Damaged lines were left out." if damaged else ""


def _owner(path: str, sender: Sender | None, roster: Roster | None, top: str) -> Person:
    """A progress file holds no name, so it is the sender's or else goes by its path, less the part that all have."""
    if len(named := named_by_file(path, sender, roster) or []) == 1:
        return named[0]
    if sender:
        return Person(sender.number, sender.name)
    own = path.removeprefix(top)
    return Person(_USUAL_NAME.sub("", own) or PurePosixPath(own).stem)


def _shared_folder(paths: Sequence[str]) -> str:
    """The folder round them all, as when a folder is zipped whole."""
    parents = (f"{parent}/" for parent in PurePosixPath(paths[0]).parents if FOLDER not in parent.parts)
    return next((top for top in parents if all(path.startswith(top) for path in paths)), "") if paths[1:] else ""


def class_progress(source: Path, roster: Roster | None) -> ClassProgress:
    with open_uploads(source, skip_folders_with=RECORD) as uploads:
        files = {upload.path: _events(upload) for upload in uploads if f"{FOLDER}/drafts/" not in upload.path}
    held = [path for path, (events, _) in files.items() if events]
    if not held:
        advice = "Learners get theirs from Download progress. A zip inside is not opened."
        raise AssignmentError(f"{source} holds no progress files. {advice}")
    senders, top = find_file_senders(list(files), roster), _shared_folder(held)
    events, holders = defaultdict[Person, list[Event]](list), defaultdict[str, dict[Person, None]](dict)
    for path in held:
        person = _owner(path, senders.get(path), roster, top)
        events[person] += files[path][0]
        for event in files[path][0]:
            holders[event.id][person] = None
    listed = dict.fromkeys(roster.people if roster else ())
    standings = listed | {person: Standing(in_order(own)) for person, own in events.items()}

    about = defaultdict[str, list[str]](list)
    for path, (_, fault) in files.items():
        about[fault].append(path)
    about["Nothing from."] = [str(person) for person in listed if person not in events]
    about["Not on the roster."] = [str(person) for person in events if roster and person not in listed]
    notices = [f"{fault[:-1]}: {some_of(names)}." for fault, names in about.items() if fault and names]
    for people in dict.fromkeys(tuple(map(str, people)) for people in holders.values() if len(people) > 1):
        notices.append(f"These files share records, so one was loaded or copied from another: {some_of(people)}.")
    return ClassProgress(standings, notices)
