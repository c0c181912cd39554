"""The marks that a person gives to written answers. Their file is only appended to, and the last line counts."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.collect.handin import HandIn
from pcatutor.assignments.describe.assignment import WrittenQuestion
from pcatutor.assignments.describe.stamp import digest

FORMAT = 1
FILE = "written-marks.jsonl"


@dataclass(frozen=True)
class WrittenMark:
    ticks: Sequence[str] = ()  # the rubric's items, in its words, so that a new item cannot shift them
    points: float | None = None  # in place of their sum
    comments: Sequence[str] = ()

    def fault(self, question: WrittenQuestion) -> str:
        """Why it no longer fits the question, which has changed since."""
        if self.points is not None:
            return f"It had {self.points:g} points, more than there are now." if self.points > question.points else ""
        gone = [tick for tick in self.ticks if tick not in question.rubric]
        return f"It had the tick “{gone[0]}”, which has left the rubric." if gone else ""

    def score(self, question: WrittenQuestion) -> float | None:
        """None until it is marked."""
        if self.fault(question) or (self.points is None and not self.ticks):
            return None
        ticked = sum(question.rubric.get(tick, 0) for tick in self.ticks)
        return round(min(max(ticked, 0), question.points) if self.points is None else self.points, 2)


UNMARKED = WrittenMark()


def answer_key(handin: HandIn, question: str) -> str:
    """Stands for one student's answer as it is. A later hand-in keeps the mark if it keeps the answer."""
    return digest(question, handin.student, handin.writing[question].key)


class WrittenMarks:
    """The marks in one folder, by `answer_key`. Several people may add to them at once."""

    def __init__(self, folder: Path) -> None:
        self.path, self.marks, self._read_to = folder / FILE, dict[str, WrittenMark](), 0
        self.refresh()

    def __getitem__(self, key: str) -> WrittenMark:
        return self.marks.get(key, UNMARKED)

    def refresh(self) -> None:
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            file.seek(self._read_to)
            *lines, unfinished = file.read().split(b"\n")
            # A line that ends in any other way is one that a kill cut short.
            self.marks.update(self._record(line) for line in [*lines, unfinished] if line.rstrip().endswith(b"}"))
            self._read_to = file.tell() - len(unfinished)  # another marker may be writing it

    def _record(self, line: bytes) -> tuple[str, WrittenMark]:
        try:
            fields = json.loads(line)
            if fields["format"] == FORMAT:
                points = None if fields["points"] is None else float(fields["points"])
                return fields["answer"], WrittenMark(tuple(fields["ticks"]), points, tuple(fields["comments"]))
        except (ValueError, TypeError, KeyError):
            start = line[:60].decode(errors="replace")
            raise AssignmentError(f"{self.path} has a damaged line, {start}… Mend it or delete it.") from None
        raise AssignmentError(f"{self.path} was written by a later pcatutor. Upgrade to read it.")

    def save(self, key: str, mark: WrittenMark) -> None:
        line = json.dumps({"format": FORMAT, "answer": key, **vars(mark)}, ensure_ascii=False)
        with self.path.open("ab") as file:
            file.write(f"\n{line}".encode(errors="replace"))  # a new line first, in case the last was cut short
            file.flush()
            os.fsync(file.fileno())
        self.refresh()
