"""The checker. It goes down one learner's answers, with the right numbers and theirs side by side."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

import numpy as np

from pcatutor.marking import copying
from pcatutor.marking.diagnosis import Diagnosis
from pcatutor.marking.drift import Drift
from pcatutor.marking.kinds import is_blank
from pcatutor.marking.numbers import Numbers, entry_names
from pcatutor.marking.rounding import entries, is_numeric
from pcatutor.marking.steps import Function, Step, Values, attempt, call, inputs
from pcatutor.marking.templates import format_text, in_a_list
from pcatutor.marking.verdicts import Result, Verdict


@dataclass
class Sheet:
    steps: dict[str, Step]
    givens: Values
    right: dict[str, Any]  # the givens and the right answers, with each direction signed as the learner has it
    own: dict[str, Any]  # the same, but with the learner's answers and whatever follows from them
    flipped: set[str]  # the directions whose sign is not the author's
    typed: dict[str, Any] = field(default_factory=dict)  # the numbers that were given as answers
    wrong: set[str] = field(default_factory=set)  # those of them that are wrong, or follow from what is

    def __post_init__(self) -> None:
        self._right_drift, self._own_drift = Drift(self, self.right), Drift(self, self.own)

    def mark(self, step: Step, answer: Any) -> Verdict:
        if self.flipped:
            value = call(step.compute, self.right)
            self.right[step.name] = np.negative(value) if step.name in self.flipped else value
        self.own[step.name] = self.right[step.name]
        if self.departs(step.compute):
            self.own[step.name] = attempt(step.compute, self.own)
            self._point_along(step, self.own, self.right[step.name])
        return Verdict("blank") if is_blank(answer) else step.kind.judge(step, answer, self)

    def departs(self, function: Function) -> bool:
        """Whether the learner's numbers for a function's inputs differ from the right ones."""
        return any(self.own[name] is not self.right[name] for name in inputs(function))

    def upstream(self, function: Function) -> list[str]:
        """The steps that a function reads, directly or through steps that were not answered."""
        names = [name for name in inputs(function) if name in self.steps]
        further = (self.upstream(self.steps[name].compute) for name in names if name not in self.typed)
        return list(dict.fromkeys([*(name for found in further for name in found), *names]))

    def wrong_inputs(self, function: Function) -> list[str]:
        return [name for name in self.upstream(function) if name in self.wrong] if self.wrong else []

    def judge(self, step: Step, kind: Numbers, value: Any) -> Verdict:
        if self._point_along(step, self.right, value):
            self.flipped.add(step.name)
        self._point_along(step, self.own, value)
        verdict = self._verdict(step, kind, value)
        self.typed[step.name] = value
        self.own[step.name] = self.right[step.name] if copying.same(value, self.right[step.name]) else value
        if verdict.status != "correct":
            self.wrong.add(step.name)
        return verdict

    @staticmethod
    def _point_along(step: Step, values: dict[str, Any], other: Any) -> bool:
        """Give a direction the sign that is nearer to `other`, and say whether it changed."""
        direction = values[step.name]
        if not step.either_sign or np.shape(direction) != np.shape(other) or direction is None:
            return False
        if opposite := np.vdot(direction, other) < -1e-9:
            values[step.name] = -np.asarray(direction)
        return bool(opposite)

    def _verdict(self, step: Step, kind: Numbers, value: Any) -> Verdict:
        """An exact explanation comes before a rounded one, so that rounding never excuses a known mistake."""
        if kind.matcher(value)(self.right[step.name]):
            return self._correct(step, value)
        if kind.matcher(value)(self.own[step.name]):
            return self._follow_through(step, value) if self.wrong_inputs(step.compute) else _rounded(value)
        diagnosis = Diagnosis(self, step, kind, value)
        named = diagnosis.verdict()
        if self._right_drift.explains(step, kind, value):
            advice = f"Heavy rounding can give it too. If that is what happened, give {kind.precision} throughout."
            return replace(named, advice=advice, may_be_rounding=True) if named else _rounded(value)
        if named:
            return replace(named, right_entries=self._right_drift.entries_explained(step, kind, value))
        if self.wrong_inputs(step.compute) and self._own_drift.explains(step, kind, value):
            return self._follow_through(step, value, "follows, with rounding,")
        return diagnosis.verdict(loosely=True) or self._off(step, kind, value)

    def _correct(self, step: Step, value: Any) -> Verdict:
        earlier = self.wrong_inputs(step.compute)
        printed = earlier and np.ndim(value) and any(copying.same(self.right[step.name], g) for g in self._stated)
        if printed and all(copying.is_copy(self.typed[name], self.right[name], self._stated) for name in earlier):
            finding = f"But it stands in the question, and does not follow from your {self._shown(earlier)}"
            return Verdict("correct", f"{finding}, so it earns no credit.", advice="Do the earlier step first.")
        return Verdict("correct", credit=1)

    def _follow_through(self, step: Step, value: Any, follows: str = "follows") -> Verdict:
        earlier = self.wrong_inputs(step.compute)
        sources = [*self._stated, *(self.typed[name] for name in earlier)]
        if self.any_trivial(earlier) or copying.is_copy(value, self.right[step.name], sources):
            return Verdict(
                "follow-through",
                f"This agrees with your earlier {self._shown(earlier)}, which is not right. "
                "With those numbers the method does not show, so it earns no credit.",
            )
        return Verdict(
            "follow-through",
            "Right method, on an earlier wrong number: "
            f"{format_text(value)} {follows} from your {self._shown(earlier)}.",
            credit=1,
            advice="Put the earlier step right, then redo this one.",
        )

    def _off(self, step: Step, kind: Numbers, value: Any) -> Verdict:
        right, fine = self.right[step.name], self._right_drift.entries_explained(step, kind, value)
        names = zip(entry_names(kind.symbol, value.shape), entries(value), strict=True)
        off = [f"{name} = {format_text(x)}" for place, (name, x) in enumerate(names) if place not in fine]
        finding = f"{in_a_list(off)} {'is' if len(off) == 1 else 'are'} off."
        if fine:
            finding += f" The other {'entry is' if len(fine) == 1 else 'entries are'} right."
        if np.abs(value - right).max() <= 10 * kind.tolerance:
            advice = f"It is close. Check the arithmetic, and give {kind.precision}."
        else:
            advice = "It matches none of the usual mistakes, so check the arithmetic."
        return Verdict("wrong", finding, advice=advice, right_entries=fine)

    def any_trivial(self, names: Collection[str]) -> bool:
        return any(copying.is_trivial(self.typed[name]) for name in names)

    @property
    def _stated(self) -> list[Any]:
        return [value for value in self.givens.values() if is_numeric(value)]

    def _shown(self, names: Sequence[str]) -> str:
        return " and ".join(format_text(self.typed[name]) for name in names)


def _rounded(value: Any) -> Verdict:
    return Verdict(
        "correct",
        f"Rounding is why {format_text(value)} is a little off the exact answer, and it costs you nothing.",
        credit=1,
        advice="Carry more digits, or fractions, to come closer.",
    )


def check(steps: Sequence[Step], givens: Values, right: Values, answers: Values) -> Result:
    """Mark `answers`, given by step name. `right` holds the givens and the value of every step."""

    def marked(flipped: Collection[str]) -> Result:
        sheet = Sheet({step.name: step for step in steps}, givens, dict(right), dict(right), set(flipped))
        verdicts = {step.name: sheet.mark(step, answers.get(step.name)) for step in steps}
        return Result({step.name: verdicts[step.name] for step in steps if step.asked})

    with np.errstate(all="ignore"):  # a learner's numbers may divide by zero; the result then matches nothing
        result = marked(())
        # A direction that was not written down may have had either sign.
        answered = {name for name, verdict in result.steps.items() if verdict.status not in ("blank", "unreadable")}
        unsigned = [step.name for step in steps if step.either_sign and step.name not in answered]
        others = (marked(names) for count in range(len(unsigned)) for names in combinations(unsigned, count + 1))
        return max(result, *others, key=lambda each: each.credit) if unsigned else result
