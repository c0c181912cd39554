"""The explorer's controls. ipywidgets has no check boxes whose names stay text."""

from pathlib import Path

import anywidget
import ipywidgets as widgets
import traitlets

from pcatutor.ui import WHOLE_LABEL


class Ticks(anywidget.AnyWidget):
    """`value` holds the positions of the ticked `names`. Each name is followed by its entry in `ranges`."""

    _esm = Path(__file__).with_name("ticks.js").read_text(encoding="utf-8")
    names: "traitlets.List[str]" = traitlets.List().tag(sync=True)
    ranges: "traitlets.List[str]" = traitlets.List().tag(sync=True)
    value: "traitlets.List[int]" = traitlets.List().tag(sync=True)


def number_box(label: str) -> widgets.Widget:
    """A whole number from 1 up. Set its `max` once that is known."""
    layout = {"width": f"{75 + 7 * len(label)}px"}
    return widgets.BoundedIntText(1, min=1, description=label, style=WHOLE_LABEL, layout=layout)


def text_box(label: str, example: str, width: int) -> widgets.Widget:
    """Text that counts once Enter is pressed or the box is left."""
    box = widgets.Text(description=label, placeholder=example, continuous_update=False, style=WHOLE_LABEL)
    box.layout.width, box.layout.max_width = f"{width}px", "100%"
    return box
