"""What must hold for each live figure. Callbacks are driven here, because nbval never moves a control."""

import re
from xml.etree import ElementTree

import ipywidgets as widgets
import pytest

import pcatutor as pt
from pcatutor.drawing import Handle
from pcatutor.drawing.layout import arrange

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(params=pt.figures.__all__)
def figure(request):
    return getattr(pt.figures, request.param)()


def settings(control):
    if isinstance(control, widgets.Checkbox):
        return [not control.value, control.value]
    if isinstance(control, widgets.Dropdown):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    return [control.min, 0, control.max, control.value]


def size_of(figure):
    frame = figure.canvas.frame
    picture = ElementTree.fromstring(frame["svg"])
    assert not re.search(r"\b(nan|inf)\b", frame["text"] + " ".join(picture.itertext()))
    assert not re.search(r"[-−]0(\.0+)?(?![\d.])", frame["text"]), "a signed zero"
    assert picture.get("aria-label") == frame["text"] != ""
    return int(picture.get("width")), int(picture.get("height"))


def test_every_control_changes_the_picture_and_it_fits_a_laptop(figure):
    width, height = size_of(figure)
    assert width <= 830 and height <= 440
    for name, control in figure.controls.items():
        pictures, start = set(), control.value
        for value in settings(control):
            control.value = value
            assert size_of(figure)[0] == width
            pictures.add(figure.canvas.frame["svg"])
        control.value = start
        assert len(pictures) > 1, f"{name} does nothing"


@pytest.mark.parametrize("room", [340, 420, 600])
def test_its_panels_stack_in_a_narrow_page_and_shrink_only_if_they_must(figure, room):
    wide = arrange(figure.scene)[0]
    figure.canvas.room = room
    assert 11.5 * room / size_of(figure)[0] >= 11
    for before, after in zip(wide, arrange(figure.scene, room)[0], strict=True):
        assert after.panel.width == before.panel.width or after.left + after.panel.width > room - 20


def test_a_drag_redraws_and_the_controls_catch_up(figure):
    frames = arrange(figure.scene)[0]
    draggable = [f for f in frames if f.panel.drag or any(isinstance(mark, Handle) for mark in f.panel.marks)]
    assert draggable
    for frame in draggable:
        pictures = set()
        path = [("down", 0.6, 0.4), ("move", 0.5, 0.5), ("move", -3, 5), ("move", 0.9, 0.2), ("up", 0.2, 0.7)]
        for number, (phase, across, down) in enumerate(path, 1):
            x, y = frame.left + across * frame.panel.width, frame.top + down * frame.panel.height
            figure._on_pointer(figure.canvas, {"phase": phase, "x": x, "y": y, "number": number}, [])
            size_of(figure)
            assert figure.canvas.frame["ack"] == number
            pictures.add(figure.canvas.frame["svg"])
        assert len(pictures) > 1
        assert {name: control.value for name, control in figure.controls.items()} == figure.figure.state
