"""Each figure against its lesson's geometry.py, and a sabotage of every mark that moves."""

import random
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

from pcatutor import catalog
from pcatutor.drawing import Arrow, Bars, Curve, Handle, Image, Pointer, Points, Segments, Text
from pcatutor.drawing.controls import Choice, Slider
from tests.figures.shapes import Decoration, coordinates, equal

each = pytest.mark.parametrize("name", catalog.figures())


def some_states(figure):
    """The opening state, and others with every control set at random."""
    yield figure.state
    for seed in range(3):
        dice, state = random.Random(seed), {}
        for name, control in figure.controls.items():
            if isinstance(control, Slider):
                state[name] = control.nearest(dice.uniform(control.low, control.high))
            else:
                state[name] = dice.choice(
                    list(control.options.values()) if isinstance(control, Choice) else [True, False]
                )
        yield state


def geometric(panel):
    return [mark for mark in panel.marks if not isinstance(mark, Text | Handle)]


def cases(name):
    """For each panel in each state: its marks, those of them that move, and the shapes that it must show."""
    make = catalog.figures()[name]
    expected = getattr(import_module(f"tests.lessons.{make.__module__.split('.')[1]}.geometry"), name)
    figure = make()
    states = list(some_states(figure))
    scenes = [[*scene.panels, *scene.below] for scene in (figure.draw(**state) for state in states)]
    for state, panels in zip(states, scenes, strict=True):
        for place, (panel, shapes) in enumerate(zip(panels, expected(**state), strict=True)):
            elsewhere = [list(map(coordinates, geometric(scene[place]))) for scene in scenes]
            moving = [
                mark
                for mark in geometric(panel)
                if not all(any(equal(coordinates(mark), other) for other in others) for others in elsewhere)
            ]
            decorations = tuple(shape.kind for shape in shapes if isinstance(shape, Decoration))
            shapes = [shape for shape in shapes if not isinstance(shape, Decoration)]
            yield f"panel {place} at {state}", geometric(panel), moving, shapes, decorations


def not_shown(shapes, marks):
    return [place for place, shape in enumerate(shapes) if not any(map(shape, marks))]


@each
def test_it_shows_what_the_mathematics_says_and_nothing_else_moves(name):
    for where, marks, moving, shapes, decorations in cases(name):
        assert not_shown(shapes, marks) == [], where
        unchecked = [mark for mark in moving if not any(shape(mark) for shape in shapes)]
        assert [mark for mark in unchecked if not isinstance(mark, decorations)] == [], where


def mirrored(mark):
    match mark:
        case Points() | Curve():
            return replace(mark, xy=np.multiply(mark.xy, (1, -1)))
        case Segments():
            return replace(mark, starts=np.multiply(mark.starts, (1, -1)), ends=np.multiply(mark.ends, (1, -1)))
        case Arrow():
            return replace(mark, tail=np.multiply(mark.tail, (1, -1)), tip=np.multiply(mark.tip, (1, -1)))
        case Bars():
            return replace(mark, bottom=np.negative(mark.bottom), top=np.negative(mark.top))
        case Image():
            return replace(mark, values=np.flipud(mark.values))


@each
def test_a_mirrored_mark_is_caught(name):
    caught = []
    for _, marks, moving, shapes, _ in cases(name):
        for mark in (mark for mark in moving if any(shape(mark) for shape in shapes)):
            sabotaged = [mirrored(other) if other is mark else other for other in marks]
            is_caught = not_shown(shapes, sabotaged) or not any(shape(mirrored(mark)) for shape in shapes)
            caught.append(bool(is_caught) or is_symmetric(mark))
    assert len(caught) >= 4 and all(caught)


def is_symmetric(mark):
    """Whether it covers the same ground as its mirror image, as a line along an axis does."""
    x, y = coordinates(mark).reshape(-1, 2).T
    if isinstance(mark, Bars):
        return np.allclose(mark.bottom, np.negative(mark.top))
    return np.allclose(x, 0) or np.allclose(y, 0) or (isinstance(mark, Curve) and np.isclose(x @ y, 0))


@each
def test_a_ring_that_is_dragged_to_where_it_stands_stays_there(name):
    figure = catalog.figures()[name]()

    def handles():
        panels = (*figure.scene.panels, *figure.scene.below)
        return [mark for panel in panels for mark in panel.marks if isinstance(mark, Handle)]

    assert handles() or any(panel.drag for panel in figure.scene.panels)
    for state in list(some_states(figure)):
        figure.set(state)
        for place, handle in enumerate(handles()):
            asked = handle.drag(Pointer(*handle.at))
            figure.set(state | {control: figure.controls[control].nearest(value) for control, value in asked.items()})
            assert np.allclose(handles()[place].at, handle.at, rtol=0.02, atol=1e-6), state
