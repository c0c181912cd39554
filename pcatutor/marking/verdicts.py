"""What a check says."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Status = Literal["correct", "follow-through", "wrong", "blank", "unreadable"]
HEADINGS: Mapping[Status, str] = {
    "correct": "✓ Correct",
    "follow-through": "→ Follows on",
    "wrong": "✗ Not yet",
    "blank": "○ Not attempted",
    "unreadable": "? Cannot be read",
}


@dataclass(frozen=True)
class Verdict:
    """The judgement of one step. `message` is plain text and never holds the answer."""

    status: Status
    message: str = ""
    mistakes: tuple[str, ...] = ()
    credit: float = 0.0

    def __str__(self) -> str:
        return f"{HEADINGS[self.status]}. {self.message}".strip()


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on each asked step, by name."""

    steps: Mapping[str, Verdict]

    @property
    def correct(self) -> bool:
        return all(verdict.status == "correct" for verdict in self.steps.values())

    @property
    def credit(self) -> float:
        """From 0 to 1; the steps weigh equally."""
        return sum(verdict.credit for verdict in self.steps.values()) / len(self.steps)

    @property
    def wrong(self) -> bool:
        """Whether this counts as a wrong try, which a blank or unreadable step does not."""
        return any(verdict.status == "wrong" for verdict in self.steps.values())

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for verdict in self.steps.values() for name in verdict.mistakes))

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {verdict}" for name, verdict in self.steps.items())
