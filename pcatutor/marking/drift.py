"""Whether rounding, in this step or on the way to it, explains an answer."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from pcatutor.marking.numbers import Numbers
from pcatutor.marking.rounding import Rough, entries, given, is_numeric, on_paper, shaped_like
from pcatutor.marking.steps import Function, Step, Values, inputs

if TYPE_CHECKING:
    from pcatutor.marking.sheet import Sheet


@dataclass
class Drift:
    """The paper values of one line of working: `exact` is the sheet's right numbers, or the learner's own."""

    sheet: "Sheet"
    exact: Values
    _carried: dict[str, Any] = field(default_factory=dict)
    _worked: dict[Function, list[Rough]] = field(default_factory=dict)

    def explains(self, step: Step, kind: Numbers, value: Any) -> bool:
        ways = (step.compute, *step.other_ways)
        return any(len(self._fitting(step, way, kind, value)) == value.size for way in ways)

    def entries_explained(self, step: Step, kind: Numbers, value: Any) -> frozenset[int]:
        return self._fitting(step, step.compute, kind, value)

    def _fitting(self, step: Step, way: Function, kind: Numbers, value: Any) -> frozenset[int]:
        pairs = enumerate(zip(entries(value), self._work(step, way), strict=False))
        return frozenset(place for place, (x, rough) in pairs if rough.near(x, kind.slack(x)))

    @cached_property
    def _decimals(self) -> int:
        return max(2, *(step.decimals for step in self.sheet.steps.values()))

    def _work(self, step: Step, way: Function) -> list[Rough]:
        """Every value that each entry of a step can reach by one way of working. Empty if there is none."""
        if way not in self._worked:
            try:
                self._worked[way] = self._worked_out(step, way)
            except Exception:  # a learner's numbers may divide by zero, or not suit the function at all
                self._worked[way] = []
        return self._worked[way]

    def _worked_out(self, step: Step, way: Function) -> list[Rough]:
        exact = [self.exact[name] for name in inputs(way)]
        if isinstance(self.sheet.right[step.name], int | np.integer):  # a count, in which nothing is rounded
            result = way(*exact)
        else:
            result = on_paper(way, [self._carry(name) for name in inputs(way)], exact, self._decimals)
        roughs = [x if isinstance(x, Rough) else Rough(x, [x], self._decimals) for x in entries(np.asarray(result))]
        if step.either_sign and np.vdot([rough.exact for rough in roughs], self.exact[step.name]) < 0:
            return [-rough for rough in roughs]
        return roughs

    def _carry(self, name: str) -> Any:
        """A given or an earlier step, as it may stand on the learner's paper."""
        if name not in self._carried:
            exact, step = self.exact[name], self.sheet.steps.get(name)
            if not is_numeric(self.sheet.right[name]):
                self._carried[name] = exact
            elif step is None:
                self._carried[name] = given(exact, self._decimals)
            else:
                self._carried[name] = shaped_like(exact, self._behind_answer(step))
        return self._carried[name]

    def _behind_answer(self, step: Step) -> list[Rough]:
        """A step's paper values, narrowed to those that the learner's answer to it could be a rounding of."""
        sheet, is_wrong = self.sheet, step.name in self.sheet.wrong
        if step.name not in sheet.typed or (is_wrong and self.exact is sheet.right):
            return self._work(step, step.compute)
        ways = [roughs for way in (step.compute, *step.other_ways) if (roughs := self._work(step, way))]
        # Just inside half a unit, so that rounding it again gives what was typed.
        narrowed, half = [], 0.499 * 10.0**-step.decimals
        for place, x in enumerate(entries(sheet.typed[step.name])):
            fitting = [roughs[place] for roughs in ways if roughs[place].near(x, half)]
            values = [value for rough in fitting for value in rough.near(x, half)]
            dense = any(rough.dense for rough in fitting)
            if not values and round(x, step.decimals - 1) != x:  # it uses every decimal, so there may have been more
                values, dense = [x - half, x + half], True
            if not is_wrong:
                values.append(entries(np.asarray(sheet.right[step.name]))[place])
            narrowed.append(Rough(x, {x, *values}, self._decimals, dense))
        return narrowed
