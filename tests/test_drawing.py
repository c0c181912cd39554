import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
import PIL.Image
import pytest

from pcatutor.drawing import Arrow, Handle, Image, LiveFigure, Panel, Points, Scene, Text, slider
from pcatutor.drawing.layout import arrange, ticks
from pcatutor.drawing.svg import to_svg


def two_handles(fail_at=None):
    def draw(a, b):
        if a == fail_at:
            raise ArithmeticError
        marks = [Handle((a, 2), lambda p: {"a": p.x}), Handle((b, 8), lambda p: {"b": b + p.dx})]
        return Scene([Panel(marks, x=(0, 10), y=(0, 10))], f"{a} {b}")

    return LiveFigure(draw, "", a=slider("a", 2, 0, 9, 0.5), b=slider("b", 8, 0, 9))


def point(figure, phase, xy, number=1):
    (frame,) = arrange(figure.scene)[0]
    x, y = frame.pixels(xy)[0] + (frame.left, frame.top)
    figure._on_pointer(figure.canvas, {"phase": phase, "x": x, "y": y, "number": number}, [])


def test_a_drag_keeps_the_nearest_handle_and_stays_on_the_sliders_steps():
    figure = two_handles()
    point(figure, "down", (3.3, 3))
    assert figure.figure.state == {"a": 3.5, "b": 8}
    point(figure, "up", (50, 8))
    point(figure, "down", (7, 9))
    point(figure, "up", (4, 9))
    assert [control.value for control in figure.controls.values()] == [9, 5]


def test_an_input_is_acknowledged_even_if_drawing_fails():
    figure = two_handles(fail_at=4)
    with pytest.raises(ArithmeticError):
        point(figure, "down", (4, 2), number=7)
    assert figure.canvas.frame["ack"] == 7


def test_equal_panels_keep_angles_true():
    (frame,) = arrange(Scene([Panel([], x=(0, 10), y=(0, 1), width=200, height=100, equal=True)], ""))[0]
    assert np.diff(frame.pixels([(0, 0), (1, 1)]), axis=0)[0] == pytest.approx((20, -20))


def test_ticks_are_round_numbers():
    assert list(ticks(None, (-0.31, 0.31), 300).values()) == ["−0.3", "−0.2", "−0.1", "0", "0.1", "0.2", "0.3"]


def test_words_stay_text():
    name = '<script>"&'
    marks = [Text((0, 0), name), Arrow((1, 1), text=name), Points((0, 0), label=name)]
    panel = Panel(marks, title=name, xlabel=name, ylabel=name, xticks={0.5: name})
    picture = ElementTree.fromstring(to_svg(Scene([panel], name)))
    assert list(picture.itertext()).count(name) == 7 and picture.get("aria-label") == name


def test_an_image_is_a_png_with_its_ramps_colours():
    svg = to_svg(Scene([Panel([Image([[0, 1, 2]], (0, 2), ramp=("#FF0000", "#0000FE"))])], ""))
    picture = PIL.Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]*)', svg)[1])))
    assert np.asarray(picture).tolist() == [[[255, 0, 0], [128, 0, 127], [0, 0, 254]]]
