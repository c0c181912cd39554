"""The ipywidgets that hold a figure's state and give it a keyboard route."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import ipywidgets as widgets

_WHOLE_LABEL = {"description_width": "initial"}


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> widgets.Widget:
    """A slider whose values are ints if `step` is an int."""
    decimals = max(0, -int(Decimal(str(step)).as_tuple().exponent))
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    control = kind(value, min=low, max=high, step=step, description=label, style=_WHOLE_LABEL)
    control.readout_format = f".{decimals}f"
    control.layout.width = f"{230 + 7 * len(label)}px"
    return control


def switch(label: str, value: bool = False) -> widgets.Widget:
    return widgets.Checkbox(value, description=label, indent=False, layout={"width": "auto"})


def choice(label: str, options: Sequence[Any] | Mapping[str, Any], value: Any = None) -> widgets.Widget:
    """A drop-down list, of values or of {label: value}; it starts on the first unless told otherwise."""
    items = list(options.items()) if isinstance(options, Mapping) else list(options)
    control = widgets.Dropdown(options=items, description=label, style=_WHOLE_LABEL, layout={"width": "auto"})
    if value is not None:
        control.value = value
    return control


def nearest_setting(control: widgets.Widget, value: Any) -> Any:
    """The value closest to `value` that the control can hold."""
    if not isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        return value
    steps = round((min(max(value, control.min), control.max) - control.min) / control.step)
    return type(control.value)(min(round(control.min + steps * control.step, 10), control.max))
