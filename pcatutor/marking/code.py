"""Code steps: the learner's function is tried on several inputs and compared with a model."""

import copy
import inspect
import linecache
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, cast

import numpy as np

from pcatutor.marking.diagnosis import named_verdict
from pcatutor.marking.kinds import Kind
from pcatutor.marking.problem import Problem
from pcatutor.marking.sheet import Sheet
from pcatutor.marking.steps import Function, Mistake, Step, mistake_id
from pcatutor.marking.templates import in_a_list
from pcatutor.marking.verdicts import Verdict

Case = tuple[Any, ...]
Output = list[Any]  # one array for each value that the function returns; empty if it raised
NO_RETURN, CHANGED_INPUT = "No return", "Input changed in place"
RAISED = "Your code raised"


def _output(returned: Any) -> Output:
    """A tuple is several values, and so is a list of arrays that differ in shape."""
    if isinstance(returned, list) and len({np.shape(part) for part in returned}) > 1:
        returned = tuple(returned)
    parts = returned if isinstance(returned, tuple) else (returned,)
    return [part if part is ... else np.asarray(part, dtype=complex) for part in parts]  # np.linalg.eig may be complex


def _wrong_output(wrong_version: Function, case: Case) -> Output:
    try:
        return _output(wrong_version(*copy.deepcopy(case)))
    except (ValueError, IndexError):  # a mistake's shapes may not fit every case
        return []


def _unchanged(before: Any, after: Any) -> bool:
    a, b = np.asarray(before), np.asarray(after)
    return a.shape == b.shape and bool(np.all((a == b) | ((a != a) & (b != b))))  # NaN is not equal to itself


def _raise(error: Exception, *arguments: Any) -> None:
    raise error


def _shapes(arrays: Sequence[Any]) -> str:
    return in_a_list([f"shape {np.shape(array)}" if np.ndim(array) else "a number" for array in arrays])


def _named(name: str, why: str) -> Verdict:
    return named_verdict({mistake_id(name): f"{name}: {why}"})


def _own_place(error: BaseException, function: Function) -> traceback.FrameSummary | None:
    """The last line of the learner's own code that an exception passed through, not one deep inside NumPy."""
    home = getattr(function, "__globals__", None)
    places = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is home]
    return next(iter(traceback.StackSummary.extract(iter(places[-1:]))), None)


def _trouble(error: BaseException, function: Function) -> str:
    place = _own_place(error, function)
    where = f" in {place.name}, line {place.lineno}:\n{place.line}\n" if place else ": "
    return f"{RAISED} {type(error).__name__}{where}{str(error)[:400]}"


@dataclass(frozen=True, eq=False)
class Code(Kind):
    model: Function
    cases: Sequence[Case]
    mistakes: Sequence[Mistake]
    tidy: Callable[[Output], Output]

    name = "code"

    @property
    def mistake_names(self) -> Sequence[str]:
        return [NO_RETURN, CHANGED_INPUT, *(mistake.name for mistake in self.mistakes)]

    def judge(self, step: Step, answer: Any, sheet: Sheet) -> Verdict:
        if not callable(answer):
            return Verdict("unreadable", f"Pass the function itself: {step.name}, with no brackets after it.")
        outputs: list[Output] = []
        trouble = ""
        for case in self.cases:
            arguments = copy.deepcopy(case)
            try:
                returned = answer(*arguments)
            except NotImplementedError as stub:
                place = _own_place(stub, answer)
                return Verdict("blank", advice=f"Write the body of {place.name if place else 'it'}, and try again.")
            except (Exception, SystemExit) as error:  # the other cases may still show which mistake is behind it
                outputs.append([])
                trouble = trouble or _trouble(error, answer)
                continue
            if fault := self._misbehaviour(case, arguments, returned):
                return fault
            outputs.append(_output(returned))
        return self._compared(outputs, trouble) if any(outputs) else Verdict("wrong", trouble)

    def _misbehaviour(self, case: Case, arguments: Case, returned: Any) -> Verdict | None:
        for name, before, after in zip(self._parameters, case, arguments, strict=False):
            if not _unchanged(before, after):
                return _named(
                    CHANGED_INPUT,
                    f"after the call, the caller's {name} holds other numbers. Operators such as -= and /= "
                    "overwrite an array; a = a - b makes a new one.",
                )
        if returned is None:
            return _named(NO_RETURN, "the function gave back None. End it with return; print is not enough.")
        try:
            if all(part is not ... for part in _output(returned)):
                return None
        except (TypeError, ValueError):
            pass
        kind = type(returned).__name__
        return Verdict("wrong", f"The function returned a {kind}, which cannot be read as numbers. See its docstring.")

    def _compared(self, outputs: list[Output], trouble: str) -> Verdict:
        if self._all_agree(outputs, self._model_outputs):
            return Verdict("correct", f"It gave the right result on all {len(self.cases)} inputs.", credit=1)
        explanations = {
            mistake.id: f"{mistake.name}: This is what you get if {mistake.why}"
            for mistake, wrong_outputs in zip(self.mistakes, self._wrong_outputs, strict=True)
            if self._all_agree(outputs, wrong_outputs)
        }
        if explanations:
            verdict = named_verdict(explanations)
            return replace(verdict, finding=f"{verdict.finding}\n{trouble}".strip())
        return Verdict("wrong", trouble) if trouble else self._first_difference(outputs)

    @cached_property
    def _model_outputs(self) -> list[Output]:
        return [_output(self.model(*copy.deepcopy(case))) for case in self.cases]

    @cached_property
    def _wrong_outputs(self) -> list[list[Output]]:
        return [[_wrong_output(mistake.compute, case) for case in self.cases] for mistake in self.mistakes]

    def _agree(self, got: Output, wanted: Output) -> list[bool]:
        """For each returned value, whether it is the one wanted."""
        if len(got) != len(wanted):
            return [False]
        wanted = [own if other is ... else other for own, other in zip(got, wanted, strict=True)]
        if [array.shape for array in got] != [array.shape for array in wanted]:
            return [False]
        if [array.shape for array in got] in self._right_shapes:  # which are all that `tidy` was written for
            got, wanted = (self.tidy([np.real_if_close(array) for array in each]) for each in (got, wanted))
        close = (abs(a - b) <= 1e-8 + 1e-6 * abs(b) for a, b in zip(got, wanted, strict=True))
        return [
            bool(near.all() or _unchanged(a[~near], b[~near])) for near, a, b in zip(close, got, wanted, strict=True)
        ]

    @cached_property
    def _right_shapes(self) -> list[list[tuple[int, ...]]]:
        return [[array.shape for array in output] for output in self._model_outputs]

    def _all_agree(self, outputs: list[Output], wanted: list[Output]) -> bool:
        return all(all(self._agree(*pair)) for pair in zip(outputs, wanted, strict=True))

    def _first_difference(self, outputs: list[Output]) -> Verdict:
        trials = zip(self.cases, outputs, self._model_outputs, strict=True)
        case, got, wanted = next(trial for trial in trials if not all(self._agree(*trial[1:])))
        given = ", ".join(
            f"{name} of shape {np.shape(value)}" if np.ndim(value) else f"{name} = {value}"
            for name, value in zip(self._parameters, case, strict=False)
        )
        if _shapes(got) != _shapes(wanted):
            order = ", in that order" if len(wanted) > 1 else ""
            return Verdict(
                "wrong", f"Given {given}, it returned {_shapes(got)}. It should return {_shapes(wanted)}{order}."
            )
        place = self._agree(got, wanted).index(False) + 1
        which = f"the numbers in returned value {place} are" if len(got) > 1 else "the numbers are"
        advice = "Try it on a case you can do by hand."
        return Verdict("wrong", f"Given {given}, the shape is right but {which} not.", advice=advice)

    def answer_in(self, texts: Sequence[str]) -> Function:
        """Run the learner's text, beside whatever the model can use. Only a form calls this, never the grader."""
        name, source = self.model.__name__, "".join(texts)
        namespace = {key: value for key, value in self.model.__globals__.items() if key != name and key[0] != "_"}
        file = f"<{name}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)  # for its error lines
        try:
            exec(compile(source, file, "exec"), namespace)
            return cast(Function, eval(name, namespace))
        except Exception as error:
            return partial(_raise, error)

    def written(self, right: Function) -> str:
        """The model as a learner would write it, with no type annotations."""
        return self._heading + inspect.getsource(self.model).split(":\n", 1)[1].rstrip()

    def wanted(self, right: Function) -> str:
        return "a function"

    def working(self, right: Function) -> str:
        return f"```python\n{self.written(right)}\n```"

    @property
    def stub(self) -> str:
        """The model's signature and docstring, with the body left for the learner."""
        return f'{self._heading}    """{self.model.__doc__}"""\n    raise NotImplementedError'

    @cached_property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.model).parameters)

    @property
    def _heading(self) -> str:
        return f"def {self.model.__name__}({', '.join(self._parameters)}):\n"

    def audit(self, right: Function) -> None:
        for case in self.cases:
            arguments = copy.deepcopy(case)
            if fault := self._misbehaviour(case, arguments, self.model(*arguments)):
                raise ValueError(f"The model itself would be refused. {fault.finding}")
        for mistake, outputs in zip(self.mistakes, self._wrong_outputs, strict=True):
            if self._all_agree(self._model_outputs, outputs):
                raise ValueError(f"The mistake {mistake.name!r} gives the model's result on every case.")
        if not self.cases:
            raise ValueError("There are no cases, so any function would pass.")


def code_problem(
    id: str,
    title: str,
    text: str,
    model: Function,
    *,
    cases: Sequence[Case],
    hints: Sequence[str],
    mistakes: Sequence[Mistake] = (),
    tidy: Callable[[Output], Output] = list,
    lesson: int | None = None,
) -> Problem:
    """A problem that asks for a function like `model`.

    Each of `cases` is a tuple of arguments. Each mistake's `compute` is a wrong version of the model, which may
    return `...` for a value that the mistake says nothing about. `tidy` takes the list of returned arrays and
    removes differences that do not matter, such as signs.
    """
    name, kind = model.__name__, Code(model, cases, mistakes, tidy)
    step = Step(name, f"Your function {name}", lambda: model, hints=hints, other_kind=kind)
    return Problem(id, title, text, [step], lesson=lesson)
