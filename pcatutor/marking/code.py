"""Code steps: the learner's function is tried on several inputs and compared with a model."""

import copy
import inspect
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pcatutor.marking.problem import Problem
from pcatutor.marking.steps import Mistake, Step, mistake_id
from pcatutor.marking.templates import in_a_list
from pcatutor.marking.verdicts import Verdict

Function = Callable[..., Any]
Output = list[Any]  # one array for each value that the function returns
NO_RETURN, CHANGED_INPUT = "No return", "Input changed in place"
_AND_TROUBLE = "<% if yours.trouble %>\n<<yours.trouble>><% endif %>"


def _arrays(returned: Any) -> Output:
    """A tuple is several values, and so is a list of arrays that differ in shape."""
    if isinstance(returned, list) and len({np.shape(part) for part in returned}) > 1:
        returned = tuple(returned)
    return [np.asarray(part, dtype=float) for part in (returned if isinstance(returned, tuple) else (returned,))]


def _returned(function: Function, case: tuple[Any, ...]) -> Output:
    try:
        return _arrays(function(*copy.deepcopy(case)))
    except ValueError:  # a mistake's shapes may not fit every case
        return []


def _shapes(arrays: Sequence[Any]) -> str:
    return in_a_list([f"shape {np.shape(array)}" if np.ndim(array) else "a number" for array in arrays])


def _named(name: str, why: str) -> Verdict:
    return Verdict("wrong", f"{name}: {why}", (mistake_id(name),))


def _own_place(error: Exception, function: Function) -> traceback.FrameSummary | None:
    """The last line of the learner's own code that an exception passed through, not one deep inside NumPy."""
    home = getattr(function, "__globals__", None)
    places = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is home]
    return next(iter(traceback.StackSummary.extract(iter(places[-1:]))), None)


def _trouble(error: Exception, function: Function) -> str:
    place = _own_place(error, function)
    where = f" in {place.name}, line {place.lineno} of its cell:\n{place.line}\n" if place else ": "
    return f"Your code raised {type(error).__name__}{where}{str(error)[:400]}"


@dataclass(frozen=True)
class Trial:
    """What the learner's function returned for each case; nothing for a case that raised."""

    outputs: list[Output]
    trouble: str  # the first exception, with its line


@dataclass(frozen=True, eq=False)
class Code:
    """The form of a code step. `tidy` removes differences that do not matter, such as signs."""

    model: Function
    cases: Sequence[tuple[Any, ...]]
    tidy: Callable[[Output], Output]
    mistake_names = (NO_RETURN, CHANGED_INPUT)

    def read(self, answer: Any, truth: Function) -> Any:
        if not callable(answer):
            return Verdict("unreadable", f"Pass the function itself: {truth.__name__}, with no brackets after it.")
        outputs: list[Output] = []
        trouble = ""
        for case in self.cases:
            arguments = copy.deepcopy(case)
            try:
                returned = answer(*arguments)
            except NotImplementedError as stub:
                place = _own_place(stub, answer)
                return Verdict("blank", f"Write the body of {place.name if place else 'it'}, then run the cell again.")
            except Exception as error:
                # The other cases may still show which mistake is behind it.
                outputs.append([])
                trouble = trouble or _trouble(error, answer)
                continue
            for name, before, after in zip(inspect.signature(truth).parameters, case, arguments, strict=True):
                if not np.array_equal(before, after):
                    return _named(
                        CHANGED_INPUT,
                        f"after the call, the caller's {name} holds other numbers. Operators such as -= and /= "
                        "overwrite an array; a = a - b makes a new one.",
                    )
            if returned is None:
                return _named(NO_RETURN, "the function gave back None. End it with return; print is not enough.")
            try:
                outputs.append(_arrays(returned))
            except (TypeError, ValueError):
                kind = type(returned).__name__
                return Verdict(
                    "wrong",
                    f"The function returned a {kind}, which cannot be read as numbers. See its docstring.",
                )
        return Trial(outputs, trouble) if any(outputs) else Verdict("wrong", trouble)

    @cached_property
    def _trials(self) -> dict[Function, list[Output]]:
        return {}

    def _outputs(self, function: Function) -> list[Output]:
        if function not in self._trials:
            self._trials[function] = [_returned(function, case) for case in self.cases]
        return self._trials[function]

    def _agree(self, got: Output, wanted: Output) -> list[bool]:
        if [array.shape for array in got] != [array.shape for array in wanted]:
            return [False]
        if not got:
            return [True]
        pairs = zip(self.tidy(got), self.tidy(wanted), strict=True)
        return [bool((np.abs(a - b) <= 1e-8 + 1e-6 * np.abs(b)).all()) for a, b in pairs]

    def matches(self, value: Trial, candidate: Function) -> bool:
        return all(all(self._agree(*pair)) for pair in zip(value.outputs, self._outputs(candidate), strict=True))

    def praise(self, value: Trial) -> str:
        return f"It gave the right result on all {len(self.cases)} inputs."

    def fault(self, value: Trial, truth: Function) -> Verdict:
        if value.trouble:
            return Verdict("wrong", value.trouble)
        trials = zip(self.cases, value.outputs, self._outputs(truth), strict=True)
        case, got, wanted = next(trial for trial in trials if not all(self._agree(*trial[1:])))
        names = inspect.signature(truth).parameters
        given = ", ".join(
            f"{n} of shape {np.shape(a)}" if np.ndim(a) else f"{n} = {a}" for n, a in zip(names, case, strict=True)
        )
        if _shapes(got) != _shapes(wanted):
            wish = _shapes(wanted) + ", in that order" * (len(wanted) > 1)
            return Verdict("wrong", f"Given {given}, it returned {_shapes(got)}. It should return {wish}.")
        place = self._agree(got, wanted).index(False) + 1
        which = f"the numbers in returned value {place} are" if len(got) > 1 else "the numbers are"
        return Verdict(
            "wrong",
            f"Given {given}, the shape is right but {which} not. Try it on a case you can do by hand.",
        )

    def written(self, truth: Function) -> str:
        return self.source

    @cached_property
    def source(self) -> str:
        """The model as a learner would write it, with no type annotations."""
        body = inspect.getsource(self.model).split(":\n", 1)[1].rstrip()
        return self._heading + body

    @property
    def _heading(self) -> str:
        return f"def {self.model.__name__}({', '.join(inspect.signature(self.model).parameters)}):\n"

    @property
    def stub(self) -> str:
        """The model's signature and docstring, with the body left for the learner."""
        return f'{self._heading}    """{self.model.__doc__}"""\n    raise NotImplementedError'


def code_problem(
    id: str,
    title: str,
    text: str,
    model: Function,
    *,
    cases: Sequence[tuple[Any, ...]],
    hints: Sequence[str],
    mistakes: Sequence[Mistake] = (),
    tidy: Callable[[Output], Output] = list,
    lesson: int | None = None,
) -> Problem:
    """A problem that asks for a function like `model`. Each mistake's `compute` is a wrong version of it."""
    form = Code(model, cases, tidy)
    step = Step(
        model.__name__,
        f"Your function {model.__name__}",
        lambda: model,
        working="```python\n<<source>>\n```",
        hints=hints,
        mistakes=[Mistake(m.name, lambda wrong=m.compute: wrong, m.why + _AND_TROUBLE) for m in mistakes],
        other_form=form,
    )
    return Problem(id, title, text, [Step("source", "", lambda: form.source), step], lesson=lesson)
