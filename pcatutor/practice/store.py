"""Saved progress. Each kernel appends to a file of its own, so there are no locks and nothing is rewritten."""

import hashlib
import os
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from pcatutor.files import write_whole
from pcatutor.marking import Problem
from pcatutor.practice.events import LINE_START, Event, NewerFormat, read_event

FOLDER = "my-progress"
_NOT_SAVED = (
    "Your answers are not being saved, because {} cannot be written to. The exercises still work. "
    "To keep your answers, run pt.progress() in this notebook and download them."
)
_NEWER = "Some progress was saved by a newer pcatutor. Upgrade pcatutor to see it; it has been left as it is."


def read_events(data: bytes) -> tuple[list[Event], int, int]:
    """The events in a file, and how many of its lines are damaged and how many are too new."""
    events, damaged, newer = [], 0, 0
    lines = data.split(b"\n")
    for number, line in enumerate(lines, 1):
        try:
            events += [read_event(line)] if line.strip() else []
        except NewerFormat:
            newer += 1
        except ValueError:
            # A last line that breaks off is a write in progress, or one that a kill cut short.
            damaged += number < len(lines) or not LINE_START.startswith(line[: len(LINE_START)])
    return events, damaged, newer


class Store:
    """The events in one progress folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.opened: dict[str, Problem] = {}  # by this kernel, so that a teacher's own problems can be reviewed too
        self._notices: list[str] = []
        self._unsaved: list[Event] = []
        self._known: dict[Path, tuple[tuple[int, int], list[Event]]] = {}
        self._file = self._new_file()

    def _new_file(self) -> Path:
        return self.folder / f"{time.strftime('%Y-%m-%d')}-{uuid.uuid4().hex[:12]}.jsonl"

    @property
    def notices(self) -> list[str]:
        """What the learner should be told about the state of their progress."""
        nearest = next(filter(os.path.exists, (self.folder, *self.folder.parents)), self.folder)
        writable = os.access(nearest, os.W_OK)
        unsaved = [_NOT_SAVED.format(self.folder)] if self._unsaved or not writable else []
        return list(dict.fromkeys(unsaved + self._notices))

    def add(self, *events: Event) -> None:
        self._unsaved += events
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._file.open("ab") as file:
                file.write(b"".join(event.line() for event in self._unsaved))
            self._unsaved.clear()
        except OSError:
            self._file = self._new_file()  # the old one may now end in half a line

    def _draft_file(self, problem: str, seed: str | None) -> Path:
        return self.folder / "drafts" / f"{hashlib.sha256(ascii((problem, seed)).encode()).hexdigest()[:20]}.json"

    def keep_draft(self, draft: Event) -> None:
        """Only the latest text of each form matters, so it replaces the last, outside the files that only grow."""
        with suppress(OSError):  # `notices` reports a folder that cannot be written to
            write_whole(self._draft_file(draft.problem, draft.seed), draft.line())

    def draft(self, problem: str, seed: str | None) -> Event | None:
        try:
            return read_event(self._draft_file(problem, seed).read_bytes())
        except (OSError, ValueError):
            return None

    def _load(self, path: Path) -> list[Event]:
        status = path.stat()
        stamp = (status.st_size, status.st_mtime_ns)
        if path not in self._known or self._known[path][0] != stamp:
            events, damaged, newer = read_events(path.read_bytes())
            self._known[path] = stamp, events
            self._notices += [_NEWER] if newer else []
            if damaged and path.suffix == ".jsonl":
                aside = path.with_name(f"{path.stem}-{uuid.uuid4().hex[:6]}.damaged")
                with suppress(OSError):
                    aside = path.rename(aside)
                self._notices.append(
                    f"A progress file was damaged. It is kept unchanged as {aside if aside.exists() else path}, "
                    f"and the records in it that can be read ({len(events)}) still count."
                )
        return self._known[path][1]

    def events(self) -> list[Event]:
        """Everything saved by any kernel, oldest first."""
        found = list(self._unsaved)
        # Set-aside files are listed last, in case another kernel renames one while this one reads.
        for pattern in ("*.jsonl", "*.damaged"):
            for path in sorted(self.folder.glob(pattern)):
                try:
                    found += self._load(path)
                except FileNotFoundError:
                    continue
                except OSError as error:
                    self._notices.append(f"The progress file {path} cannot be read: {error.strerror}.")
        return in_order(found)

    def export(self) -> bytes:
        return b"".join(event.line() for event in self.events())

    def merge(self, data: bytes) -> str:
        """Add the events of a downloaded file to those already here, and say what happened."""
        events, damaged, newer = read_events(data + b"\n") if LINE_START in data else ([], 0, 0)
        if newer:
            return "Nothing was loaded: the file comes from a newer pcatutor. Upgrade pcatutor and load it again."
        if not events:
            return "Nothing was loaded: the file holds no progress. Choose one made by Download progress."
        known = {event.id for event in self.events()}
        fresh = [event for event in in_order(events) if event.id not in known]
        self.add(*fresh)
        skipped = f" Damaged lines left out: {damaged}." if damaged else ""
        counts = f"New records: {len(fresh)}. Already here: {len(events) - len(fresh)}.{skipped}"
        return f"Loaded. {counts} Run an exercise's cell again to see it filled in."


def in_order(events: Iterable[Event]) -> list[Event]:
    return sorted({event.id: event for event in events}.values(), key=lambda event: event.time)


def course_folder(start: Path) -> Path | None:
    """The course that `start` lies in, so that lessons and problem sets share one record."""
    first_lesson = Path("notebooks", "00-start-here.ipynb")
    return next((folder for folder in (start, *start.parents) if os.path.exists(folder / first_lesson)), None)


_store_at = cache(Store)


def current_store(start: Path | None = None) -> Store:
    """The store of the course at `start` or the working folder, unless PCATUTOR_PROGRESS names another folder."""
    start = (start or Path.cwd()).resolve()
    return _store_at(Path(os.environ.get("PCATUTOR_PROGRESS") or (course_folder(start) or start) / FOLDER))
