"""The checker. Each step is tried as correct, then follow-through, then a known mistake, then wrong."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Any

import numpy as np

from pcatutor.marking.forms import Numbers, is_blank
from pcatutor.marking.steps import Mistake, Step, Values, call, inputs, run
from pcatutor.marking.templates import fill, plain
from pcatutor.marking.verdicts import Result, Verdict


def _same(a: Any, b: Any) -> bool:
    return np.shape(a) == np.shape(b) and bool((np.abs(np.subtract(a, b)) < 1e-9).all())


def _hides_method(value: Any) -> bool:
    """With only 0 and ±1 to work on, wrong methods give the same result as the right one."""
    return set(np.abs(np.ravel(value)).tolist()) <= {0, 1}


@dataclass
class _Sheet:
    """One learner's answers to one problem, as far as they have been marked."""

    steps: Sequence[Step]
    givens: Values
    truth: Values  # with any direction flipped as the learner has it
    typed: dict[str, Any] = field(default_factory=dict)
    rounded: dict[str, Any] = field(default_factory=dict)  # correct, but not exact
    astray: dict[str, Any] = field(default_factory=dict)  # wrong, or following from what is
    flipped: set[str] = field(default_factory=set)

    def run_on(self, last: Step, start: Values, changes: Values, held: Collection[str] = ()) -> Values:
        """`start` with `changes`, redoing the steps up to `last` that they affect. Empty if that is impossible."""
        values, changed = {**start, **changes}, set(changes)
        try:
            for step in self.steps:
                if step.name not in changes and step.name not in held and not changed.isdisjoint(inputs(step.compute)):
                    values[step.name] = call(step.compute, values)
                    changed.add(step.name)
                if step is last:
                    break
        except (ArithmeticError, ValueError):
            return {}
        return values

    def values(self, step: Step, changes: Values) -> Values:
        return self.run_on(step, self.truth, changes, self.flipped)

    def gives(self, step: Step, value: Any, fixed: Values) -> bool:
        """Whether `value` follows from `fixed`. Any rounded answer may have been carried on, or kept exact."""
        for count in range(len(self.rounded) + 1):
            for carried in combinations(self.rounded.items(), count):
                values = self.values(step, {**dict(carried), **fixed})
                if values and step.form.matches(value, values[step.name]):
                    return True
        return False

    def mark(self, step: Step, answer: Any) -> Verdict:
        if is_blank(answer):
            return Verdict("blank")
        right = self.truth[step.name]
        value = step.form.read(answer, right)
        if isinstance(value, Verdict):
            return value
        verdict = self._judge(step, value, right)
        if isinstance(step.form, Numbers):
            self.typed[step.name] = value
            if verdict.status != "correct":
                self.astray[step.name] = value
            elif not _same(value, self.truth[step.name]):
                self.rounded[step.name] = value
        return verdict

    def _judge(self, step: Step, value: Any, right: Any) -> Verdict:
        if self.gives(step, value, {}):
            return Verdict("correct", step.form.praise(value), credit=1)
        if step.either_sign and self.gives(step, -value, {}):
            self.flipped.add(step.name)
            self.truth = self.values(self.steps[-1], {step.name: -right})
            return Verdict("correct", credit=1)
        for signed in (value, -value) if step.either_sign else (value,):
            if self.astray and self.gives(step, signed, self.astray):
                return self._follow_through(step, value)
        found = {mistake.id: message for mistake, message in self._diagnoses(step, value)}
        if found:
            opening = "More than one mistake gives this.\n" if len(found) > 1 else ""
            return Verdict("wrong", opening + "\n".join(found.values()), tuple(found))
        return step.form.fault(value, right)

    def _follow_through(self, step: Step, value: Any) -> Verdict:
        own = self.values(step, self.astray)[step.name]
        # An earlier answer matters here if putting it right would change this one.
        used = {
            name: earlier
            for name, earlier in self.astray.items()
            if not _same(own, self.values(step, {**self.astray, name: self.truth[name]}).get(step.name, np.nan))
        } or self.astray
        sources = " and ".join(plain(earlier) for earlier in used.values())
        copied = (*self.givens.values(), *used.values())
        if _hides_method(value) or any(map(_hides_method, used.values())) or _among(value, copied):
            return Verdict(
                "follow-through",
                f"This agrees with your earlier {sources}, which is not right yet. "
                "With those numbers the method does not show, so it earns no credit.",
            )
        return Verdict(
            "follow-through",
            f"Right method, on an earlier wrong number: {plain(value)} follows from your {sources}. "
            "Put the earlier step right, then redo this one.",
            credit=1,
        )

    def _diagnoses(self, step: Step, value: Any) -> Iterator[tuple[Mistake, str]]:
        """Swap each mistake into this step, or into an earlier one that was not answered, and run on."""
        starts = [self.truth]
        if self.astray and not any(map(_hides_method, self.astray.values())):
            starts.append(self.values(step, self.astray))
        unanswered = [other for other in self.steps[: self.steps.index(step) + 1] if other.name not in self.typed]
        signs = (value, -value) if step.either_sign else (value,)
        for start, source in product(filter(None, starts), unanswered):
            if source is not step and not self._reaches(source, step):
                continue
            for mistake in source.mistakes:
                if (slip := _attempt(mistake, start)) is None:
                    continue
                result = (
                    slip if source is step else self.run_on(step, start, {source.name: slip}, self.typed).get(step.name)
                )
                if result is not None and any(step.form.matches(signed, result) for signed in signs):
                    yield mistake, self._explain(mistake, slip, value)

    def _reaches(self, source: Step, step: Step) -> bool:
        """Whether `step` reads `source`, directly or through steps that were not answered."""
        reached = {source.name}
        for other in self.steps:
            if other.name not in self.typed and not reached.isdisjoint(inputs(other.compute)):
                reached.add(other.name)
        return step.name in reached

    def _explain(self, mistake: Mistake, slip: Any, value: Any) -> str:
        symbols = {step.name: step.symbol or step.name for step in self.steps}
        shown = {**self.givens, **symbols, **self.typed, "yours": value, "slip": slip}
        subject = plain(value) if isinstance(value, np.ndarray | float) else "This"
        return f"{mistake.name}: {subject} is what you get if {fill(mistake.why, shown, 'plain')}"


def _attempt(mistake: Mistake, values: Values) -> Any:
    """What the mistake gives; None where it does not apply to these numbers."""
    try:
        return call(mistake.compute, values)
    except (ArithmeticError, ValueError):
        return None


def _among(value: Any, others: Sequence[Any]) -> bool:
    """Whether `value` is one of `others`, or a column of one."""
    arrays = [np.asarray(other) for other in others if not isinstance(other, str)]
    arrays += [column for array in arrays if array.ndim == 2 for column in array.T]
    return any(array.dtype.kind in "fi" and _same(value, array) for array in arrays)


def check(steps: Sequence[Step], givens: Values, answers: Values) -> Result:
    sheet = _Sheet(steps, givens, run(steps, givens))
    with np.errstate(all="ignore"):  # a learner's numbers may divide by zero; the result then matches nothing
        return Result({step.name: sheet.mark(step, answers.get(step.name)) for step in steps if step.asked})
