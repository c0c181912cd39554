"""What every kind of step must answer for: numbers, a choice, or code."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pcatutor.marking.dice import Dice
from pcatutor.marking.verdicts import Verdict

if TYPE_CHECKING:
    from pcatutor.marking.sheet import Sheet
    from pcatutor.marking.steps import Step


class Kind(ABC):
    """In every method, `right` is the step's right answer."""

    name: ClassVar[str]
    order: tuple[int, ...] = ()  # if it shows options: the place that the author gave each

    @abstractmethod
    def judge(self, step: "Step", answer: Any, sheet: "Sheet") -> Verdict:
        """The verdict on an answer that is not blank."""

    @abstractmethod
    def written(self, right: Any) -> str:
        """The right answer as a learner would type it."""

    @abstractmethod
    def wanted(self, right: Any) -> str:
        """What to type, such as "one letter"."""

    @property
    def options(self) -> Mapping[str, str]:
        """The text of each option by its letter, if there are any to pick from."""
        return {}

    @property
    def stub(self) -> str:
        """The code that the learner completes, if any."""
        return ""

    @property
    def mistake_names(self) -> Sequence[str]:
        """The mistakes that it can name, apart from the step's own."""
        return ()

    @property
    def caution(self) -> str:
        """What a form adds to the label, where the answer is not given in the usual way."""
        return ""

    def answer_in(self, texts: Sequence[str]) -> Any:
        """What to judge, from the text that the learner has put in each box of a form."""
        return texts[0] if len(texts) == 1 else list(texts)

    def boxes(self, right: Any) -> list[list[str]]:
        """The names of the boxes to type in, row by row."""
        return []

    def working(self, right: Any) -> str:
        """Its part of the solution, as Markdown, for a step that has no working of its own."""
        return ""

    def shuffled(self, step: "Step", dice: Dice) -> "Step":
        """The step as one variant shows it."""
        return step

    def audit_slip(self, slip: Any, right: Any) -> None:
        """Raise ValueError if what one of the step's mistakes gives could not be compared with an answer."""
        raise ValueError("This kind of step names its own mistakes.")

    def audit(self, right: Any) -> None:  # noqa: B027  Most kinds have nothing to look for.
        """Raise ValueError if the step could not be answered or judged."""


def is_blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return all(map(is_blank, answer))
    return answer is None or (isinstance(answer, str) and not answer.strip(" \t\r\n\xa0\u200b\ufeff"))
