"""Who an LMS says sent a file. Only the start of a name is the LMS's: the student chose the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

# Each pattern ends at the first parts that are all digits, and so never reaches the student's own file name.
_NAME = r"(?:(?P<name>[^\d_][^_]*(?:_(?!\d+_)[^_]*)*?)_)"
# An id of digits alone may be that of a student called Anon, but for them LATE would stand after the name.
_ANONYMOUS = re.compile(r"((?P<late>LATE_)anon_|anon_(?!\d+_\d+_))(?P<number>[A-Za-z0-9]+)_(?P<upload>\d{1,30})_")
_MOODLE = re.compile(rf"{_NAME}(?P<number>\d+)_assignsubmission_")
_CANVAS = re.compile(rf"{_NAME}??(?P<late>LATE_)?(?P<number>\d+)_((?P<upload>\d{{1,30}})_|(link|text)\.html$)")
_DATE = re.compile(r"0|\d+_0|(19|20)\d\d_\d\d?_|(19|20)\d\d[01]\d[0-3]\d_\d{4,6}_|[0-3]?\d_[0-3]?\d_(19|20)\d\d(?!\d)")


@dataclass(frozen=True)
class Sender:
    lms: str
    number: str
    name: str = ""
    late: bool = False
    upload: int = 0  # Canvas's number for the file, which is greater for a later one

    @property
    def account(self) -> str:
        return f"{self.lms} {self.number}"


def apparent_sender(path: str) -> Sender | None:
    """What a path would mean if an LMS had made it."""
    *folders, file = path.split("/")
    if moodle := next(filter(None, map(_MOODLE.match, folders)), None):
        return Sender("Moodle", moodle["number"], moodle["name"])
    if anonymous := _ANONYMOUS.match(file):
        return Sender("Anonymous", anonymous["number"], late=bool(anonymous["late"]), upload=int(anonymous["upload"]))
    if moodle := _MOODLE.match(file):
        return Sender("Moodle", moodle["number"], moodle["name"])
    if canvas := _CANVAS.match(file):
        return Sender(
            "Canvas", canvas["number"], canvas["name"] or "", bool(canvas["late"]), int(canvas["upload"] or 0)
        )
    return None


def _numbered_part(path: str) -> tuple[str, str]:
    """A Canvas-like file name's prefix, and all of it from its first number on."""
    found = _CANVAS.match(path.rpartition("/")[2])
    return (found[0], found.string[found.start("number") :]) if found else ("", "")


def find_senders(paths: Collection[str], canvas_ids: Collection[str], has_all_ids: bool) -> dict[str, Sender]:
    """The sender of each path for which the evidence is good.

    Moodle's names are unmistakable. Canvas's are only a word and two numbers, so one counts if the roster knows its
    number, or if the batch as a whole looks like a Canvas download. `has_all_ids` says that the roster is Canvas's own.
    """
    apparent = {path: sender for path in paths if (sender := apparent_sender(path))}
    senders = {path: sender for path, sender in apparent.items() if sender.lms != "Canvas"}
    possible = {
        path: s for path, s in apparent.items() if s.lms == "Canvas" and not _DATE.match(_numbered_part(path)[1])
    }
    known = {path: sender for path, sender in possible.items() if sender.number in canvas_ids}
    if not known and (has_all_ids or 2 * len(possible) < len(paths)):
        return senders
    # In a real download a number has one name, and a prefix belongs to one file.
    names = defaultdict[str, set[str]](set)
    for sender in possible.values():
        names[sender.number].add(sender.name)
    prefixes = Counter(_numbered_part(file)[0] for file in {path.rpartition("/")[2] for path in possible})
    for path, sender in possible.items():
        if len(names[sender.number]) == 1 and prefixes[_numbered_part(path)[0]] == 1:
            senders[path] = sender
    return senders | known
