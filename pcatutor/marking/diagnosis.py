"""Which known mistakes give a wrong answer, and how to say so in the numbers that they were found with."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from pcatutor.marking.numbers import Numbers
from pcatutor.marking.steps import Mistake, Step, Values, attempt
from pcatutor.marking.templates import fill, format_text
from pcatutor.marking.verdicts import Verdict

if TYPE_CHECKING:
    from pcatutor.marking.sheet import Sheet


def named_verdict(explanations: dict[str, str]) -> Verdict:
    """The verdict that names mistakes, from each one's explanation by its id."""
    opening = ["More than one mistake fits."] if len(explanations) > 1 else []
    return Verdict("wrong", "\n".join([*opening, *explanations.values()]), tuple(explanations))


class Candidate(NamedTuple):
    mistake: Mistake
    source: Step  # where the mistake is made
    start: Values  # the numbers that it is made on
    slip: Any  # what it gives there
    result: Any  # and what that leads to, in the step being judged


class Diagnosis:
    """Each mistake is swapped into the step, or into an earlier one that was not answered, and followed on."""

    def __init__(self, sheet: "Sheet", step: Step, kind: Numbers, value: Any) -> None:
        self.sheet, self.step, self.kind, self.value = sheet, step, kind, value
        unanswered = [name for name in sheet.upstream(step.compute) if name not in sheet.typed]
        self.path = [other for other in sheet.steps.values() if other.name in unanswered or other is step]
        self.candidates = list(self._candidates())

    def verdict(self, loosely: bool = False) -> Verdict | None:
        signs = (self.value, -self.value) if self.step.either_sign else (self.value,)
        matchers = [self.kind.matcher(signed, loosely) for signed in signs]
        explanations: dict[str, str] = {}
        for candidate in self.candidates:
            fits = any(matches(candidate.result) for matches in matchers)
            if fits and candidate.mistake.id not in explanations:
                explanations[candidate.mistake.id] = self._explain(candidate)
        return named_verdict(explanations) if explanations else None

    def _candidates(self) -> Iterator[Candidate]:
        """On the learner's own numbers first, then on the right ones."""
        sheet, starts = self.sheet, [self.sheet.right]
        differs = any(sheet.own[name] is not sheet.right[name] for name in sheet.typed)
        if differs and not sheet.any_trivial(sheet.wrong_inputs(self.step.compute)):
            starts.insert(0, sheet.own)
        for start in starts:
            for place, source in enumerate(self.path):
                for mistake in source.mistakes:
                    if (slip := attempt(mistake.compute, start)) is None:
                        continue
                    values = {**start, source.name: slip}
                    for later in self.path[place + 1 :]:
                        values[later.name] = attempt(later.compute, values)
                    yield Candidate(mistake, source, start, slip, values[self.step.name])

    def _explain(self, found: Candidate) -> str:
        sheet = self.sheet
        symbols = {name: step.symbol or name for name, step in sheet.steps.items()}
        hidden = sheet.wrong if found.start is sheet.right else set()
        answered = {name: found.start[name] for name in sheet.typed if name not in hidden}
        shown = {**sheet.givens, **symbols, **answered, "yours": self.value, "slip": found.slip}
        why = fill(found.mistake.why, shown, "text")
        used = [found.mistake.compute, *(later.compute for later in self.path[self.path.index(found.source) + 1 :])]
        replaced = dict.fromkeys(symbols[name] for way in used for name in sheet.wrong_inputs(way) if name in hidden)
        note = f" That is with the right {' and '.join(replaced)}, and not with yours." if replaced else ""
        return f"{found.mistake.name}: {format_text(self.value)} is what you get if {why}{note}"
