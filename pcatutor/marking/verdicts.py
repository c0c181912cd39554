"""What a check says."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal

Status = Literal["correct", "follow-through", "wrong", "blank", "unreadable"]
_HEADINGS: Mapping[Status, str] = {
    "correct": "✓ Correct",
    "follow-through": "→ Follows on",
    "wrong": "✗ Not yet",
    "blank": "○ Not attempted",
    "unreadable": "? Cannot be read",
}
_FINAL_HEADINGS: Mapping[Status, str] = {**_HEADINGS, "wrong": "✗ Wrong", "unreadable": "? Could not be read"}


@dataclass(frozen=True)
class Verdict:
    """The judgement of one step. Its texts are plain, and never hold the answer."""

    status: Status
    finding: str = ""
    mistakes: tuple[str, ...] = ()
    credit: float = 0.0
    _: KW_ONLY
    advice: str = ""  # what to do next, for someone who can try again
    reading: str = ""  # what the answer was taken to mean
    literal: bool = True  # whether the answer was typed just as it is read
    may_be_rounding: bool = False  # a known mistake gives it, but so can the right method, rounded
    right_entries: frozenset[int] = frozenset()  # the places, in a wrong list, that are not at fault

    @property
    def message(self) -> str:
        return f"{self.finding} {self.advice}".strip()

    def words(self, final: bool = False) -> tuple[str, str]:
        """The heading and the message. `final` is for work that has been handed in and cannot be tried again."""
        return (_FINAL_HEADINGS[self.status], self.finding) if final else (_HEADINGS[self.status], self.message)

    def __str__(self) -> str:
        return "{}. {}".format(*self.words()).strip()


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
        """Whether any step is wrong, which a blank or unreadable one is not."""
        return any(verdict.status == "wrong" for verdict in self.steps.values())

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for verdict in self.steps.values() for name in verdict.mistakes))

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {verdict}" for name, verdict in self.steps.items())
