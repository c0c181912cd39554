"""One thing that a learner did, and its line in a progress file."""

import json
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pcatutor.marking import Problem

FORMAT = 1
LINE_START = b'{"format"'


class NewerFormat(ValueError):
    """The line was written by a later pcatutor."""


@dataclass(frozen=True)
class Event:
    action: str  # "check", "hint", "solution", "open" for a change of numbers, or "draft" for unchecked text
    problem: str
    seed: str | None = None
    step: str = ""  # the step that a hint was for
    answers: dict[str, list[str]] = field(default_factory=dict)  # the text of each box
    correct: bool = False
    wrong: bool = False  # whether it holds a slip that was not checked before
    mistakes: list[str] = field(default_factory=list)
    time: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def line(self) -> bytes:
        return json.dumps({"format": FORMAT, **vars(self)}).encode() + b"\n"


def slips_once(events: Iterable[Event], problems: Mapping[str, Problem]) -> Iterator[Event]:
    """The events without any mistake that was already made on the same numbers, or that the lesson asked for."""
    made: set[tuple[str, str | None, str]]
    made = {(id, None, problem.invited_mistake) for id, problem in problems.items()}
    for event in events:
        fresh = [mistake for mistake in event.mistakes if (event.problem, event.seed, mistake) not in made]
        made.update((event.problem, event.seed, mistake) for mistake in fresh)
        yield event if fresh == event.mistakes else replace(event, mistakes=fresh, wrong=bool(fresh))


def _all_text(items: Any) -> bool:
    return isinstance(items, list) and all(isinstance(item, str) for item in items)


def read_event(line: bytes) -> Event:
    """Raises ValueError for anything but a whole, well-formed record."""
    try:
        fields = json.loads(line)
        version = fields.pop("format")
        if version > FORMAT:
            raise NewerFormat
        event = Event(**{name: fields[name] for name in Event.__dataclass_fields__})
        texts = [event.action, event.problem, event.seed or "", event.step, event.id]
        if all(map(_all_text, [texts, event.mistakes, *event.answers.values()])) and event.time >= 0:
            return event
    except (TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise ValueError("This is not a progress record.")
