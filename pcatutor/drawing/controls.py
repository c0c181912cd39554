"""The controls that hold a figure's state and give it a keyboard route."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Control:
    label: str
    value: Any  # what it starts on
    also_sets: Mapping[str, Any] = field(default_factory=dict, kw_only=True)  # other controls, whenever it is moved

    def nearest(self, value: Any) -> Any:
        """The value closest to `value` that it can hold."""
        return value


@dataclass(frozen=True)
class Slider(Control):
    low: float
    high: float
    step: float

    def nearest(self, value: float) -> float:
        steps = round((min(max(value, self.low), self.high) - self.low) / self.step)
        return type(self.step)(min(round(self.low + steps * self.step, 10), self.high))


@dataclass(frozen=True)
class Switch(Control):
    pass


@dataclass(frozen=True)
class Choice(Control):
    options: Mapping[str, Any]  # each value by its label


def slider(label: str, value: float, low: float, high: float, step: float = 1, **also_sets: Any) -> Slider:
    """A slider whose values are ints if `step` is an int. Moving it sets any other controls that are named."""
    return Slider(label, type(step)(min(max(value, low), high)), low, high, step, also_sets=also_sets)


def switch(label: str, value: bool = False) -> Switch:
    return Switch(label, value)


def choice(label: str, options: Sequence[Any] | Mapping[str, Any], value: Any = None) -> Choice:
    """A drop-down list, of values or of {label: value}; it starts on the first unless told otherwise."""
    labelled = options if isinstance(options, Mapping) else {str(option): option for option in options}
    return Choice(label, next(iter(labelled.values()), None) if value is None else value, labelled)
