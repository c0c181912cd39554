"""The box round every figure and form."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

WHOLE_LABEL = {"description_width": "initial"}


class Access(anywidget.AnyWidget):
    """Loads the style sheet, labels controls for screen readers, speaks `announcement`, and reports typing."""

    _esm = Path(__file__).with_name("access.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    announcement: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)


class Card(widgets.VBox):
    """A column of widgets that also has a text form, for wherever widgets cannot be shown."""

    def __init__(self, children: Sequence[widgets.Widget], kind: str) -> None:
        self._access = Access()
        super().__init__([*children, self._access], _dom_classes=["pt-card", f"pt-{kind}"])

    def text_form(self) -> dict[str, str]:
        """Text by MIME type. It must not vary between runs, because nbval compares it."""
        return {"text/plain": "Run all cells to see the widget."}

    def announce(self, words: str) -> None:
        """Have a screen reader say `words`, even if it has just said them."""
        self._access.announcement = {"words": words, "count": self._access.announcement.get("count", 0) + 1}

    _ipython_display_ = None  # ipywidgets 7 would display itself through this, without the text form

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"application/vnd.jupyter.widget-view+json": view, **self.text_form()}


def row(*children: widgets.Widget) -> widgets.Widget:
    """Widgets side by side, wrapping on a narrow screen."""
    return widgets.HBox(children, _dom_classes=["pt-row"])


def set_class(widget: widgets.Widget, name: str, is_wanted: bool) -> None:
    (widget.add_class if is_wanted else widget.remove_class)(name)


def button(label: str, action: Callable[[], object], primary: bool = False) -> widgets.Widget:
    control = widgets.Button(description=label, _dom_classes=["pt-primary"] if primary else [])
    control.on_click(lambda _: action())
    return control


def dropdown(label: str, options: Mapping[str, Any], value: Any = None) -> widgets.Widget:
    """A list of {label: value}, which starts on the first unless told otherwise."""
    start = {} if value is None else {"value": value}
    layout = {"width": "auto"}
    return widgets.Dropdown(options=list(options.items()), description=label, style=WHOLE_LABEL, layout=layout, **start)
