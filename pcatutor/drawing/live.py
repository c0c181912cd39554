"""The widget that shows a `Figure`."""

from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from pcatutor.drawing.controls import Choice, Control, Slider
from pcatutor.drawing.figure import Figure
from pcatutor.drawing.scene import Scene
from pcatutor.drawing.svg import to_svg
from pcatutor.ui import WHOLE_LABEL, Card, dropdown, row


class Canvas(anywidget.AnyWidget):
    """Shows a frame and sends pointer positions back; `ack` is the last input that a frame answers."""

    _esm = Path(__file__).with_name("canvas.js").read_text(encoding="utf-8")
    room = traitlets.Float().tag(sync=True)  # how wide the page lets it be
    frame: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)


def _widget(control: Control) -> widgets.Widget:
    label = control.label
    match control:
        case Slider(value=value, low=low, high=high, step=step):
            kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
            widget = kind(value, min=low, max=high, step=step, description=label, style=WHOLE_LABEL)
            widget.readout_format = f".{max(0, -int(Decimal(str(step)).as_tuple().exponent))}f"
            widget.layout.width = f"{230 + 7 * len(label)}px"
            return widget
        case Choice(value=value, options=options):
            return dropdown(label, options, value)
    return widgets.Checkbox(control.value, description=label, indent=False, layout={"width": "auto"})


class LiveFigure(Card):
    """Takes what a `Figure` takes, and a ready-made widget can serve as a control too. `controls` holds the widgets."""

    def __init__(self, draw: Callable[..., Scene], how: str, /, **controls: Control | widgets.Widget) -> None:
        self.controls = {name: _widget(c) if isinstance(c, Control) else c for name, c in controls.items()}
        rules = {name: c if isinstance(c, Control) else Control(name, c.value) for name, c in controls.items()}
        self.figure, self.canvas, self._ack = Figure(draw, how, **rules), Canvas(), 0
        self._show()
        self.canvas.on_msg(self._on_pointer)
        self.canvas.observe(self._on_room, "room")
        for name, control in self.controls.items():
            control.observe(lambda change, name=name: self._on_control(name, change["new"]), "value")
        instruction = widgets.Label(how).add_class("pt-note") if how else widgets.Box()
        super().__init__([instruction, self.canvas, row(*self.controls.values())], kind="figure")

    @property
    def scene(self) -> Scene:
        return self.figure.scene

    def text_form(self) -> dict[str, str]:
        return {"text/plain": self.scene.description}

    def redraw(self) -> None:
        self.figure.redraw()
        self._show()

    def _show(self) -> None:
        svg = to_svg(self.scene, self.figure.room)
        self.canvas.frame = {"svg": svg, "text": self.scene.description, "ack": self._ack}

    def _on_room(self, change: dict[str, Any]) -> None:
        self.figure.room = change["new"]
        self._show()

    def _on_control(self, name: str, value: Any) -> None:
        if self.figure.set({name: value}):
            self._show()
            for other, its_value in self.figure.controls[name].also_sets.items():
                self.controls[other].value = its_value

    def _on_pointer(self, _: Canvas, event: dict[str, Any], buffers: object) -> None:
        self._ack = event["number"]
        try:
            if event["phase"] == "down":
                self.figure.press(event["x"], event["y"])
            if "x" in event and self.figure.move(event["x"], event["y"]):  # a cancelled drag has no position
                self._show()
            if event["phase"] == "up":
                self.figure.release()
                # The controls catch up only now: an update for each frame would slow the drag.
                for name, control in self.controls.items():
                    control.value = self.figure.state[name]
        finally:
            self.canvas.frame = {**self.canvas.frame, "ack": self._ack}
