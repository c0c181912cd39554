"""A wrongly written problem fails when it is built, and the message names the place."""

import random
import re

import pytest

from pcatutor.marking import Mistake, Option, Problem, Step, choice, code_problem
from pcatutor.marking.audit import by_id


def built(text="<<a>>", draw=None, more=(), **step):
    step = {"name": "double", "label": "Twice a", "compute": lambda a: 2 * a} | step
    return Problem("mine", "Mine", text, [Step(**step), *more], givens={"a": (3, 4)}, draw=draw)


def slip(compute=lambda a: a, why="you stop."):
    return [Mistake("Stopped", compute, why)]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mistakes": slip(lambda aa: aa)}, "step 'double', mistake 'Stopped': 'aa' is neither a given nor an earlier"),
        ({"mistakes": slip(lambda a: a[5])}, "step 'double', mistake 'Stopped': IndexError"),
        ({"mistakes": slip(why="you use <<b>>.")}, "step 'double', mistake 'Stopped': UndefinedError"),
        ({"more": [Step("c", "c", lambda double: double, mistakes=slip(why="<<double / 2>>"))]}, "step 'c', mistake"),
        ({"compute": lambda later: later}, "step 'double': 'later' is neither"),
        ({"compute": lambda: "yes"}, "step 'double': 'yes' is not a finite number"),
        ({"compute": lambda a: a / 0}, "step 'double': array([inf, inf]) is not a finite number"),
        ({"mistakes": slip(lambda a: "hi")}, "step 'double', mistake 'Stopped': could not convert"),
        ({"mistakes": slip(lambda a: a.sum())}, "step 'double', mistake 'Stopped': It gives shape ()"),
        ({"decimals": 0.01}, "step 'double': decimals must be a whole number"),
        ({"draw": lambda dice: {"a": (random.random(), 1)}}, "draw: It gives other numbers each time"),
        ({"more": [choice("why", "Why?", Option("A", "x"), Option("A", "y"))]}, "step 'why': Two options"),
        ({"name": "a"}, "step 'a': A step needs a name of its own"),
        ({"name": "twice a"}, "step 'twice a': A step needs a name of its own"),
        ({"label": ""}, ": It needs a list of steps"),
        ({"unit": ("cm", "g", "s")}, "step 'double': There are 3 units for 2 numbers"),
        ({"other_ways": [lambda a: a * a]}, "step 'double': One of its other_ways"),
        ({"text": "$k << p$"}, r"text: unexpected char '$' at 7. << and <% each start a Jinja expression"),
        ({"text": "<<double>>"}, "text: UndefinedError"),
        ({"hints": ["<<b>>"]}, "step 'double', working or hints: UndefinedError"),
        ({"hints": "Double it."}, "step 'double', working or hints: hints must be a list"),
        ({"draw": lambda dice: dice.roll()}, "draw: AttributeError"),
        ({"draw": lambda dice: None}, "draw: The draw of mine rejected"),
        ({"draw": lambda dice: {"a": dice.integers(1, 9, 3)}}, "step 'double': the draw changes the shape"),
        ({"draw": lambda dice: {"b": dice.integers(1, 9, 2)}}, "draw: It gives 'b', which is not one of the givens"),
        ({"more": [choice("why", "Why?", Option("Only", "one"))]}, "step 'why': A choice needs from 2"),
    ],
)
def test_the_place_is_named(changes, message):
    with pytest.raises(ValueError, match=f"^Problem 'mine',? ?{re.escape(message)}"):
        built(**changes)


def test_a_repeated_id():
    with pytest.raises(ValueError, match="Two problems have the id 'mine'"):
        by_id([built(), built()])


def test_a_model_that_would_fail_its_own_check():
    def halve(x):
        x /= 2

    with pytest.raises(ValueError, match="Problem 'mine', step 'halve': The model itself would be refused"):
        code_problem("mine", "", "", halve, cases=[(4.0,)], hints=[])


def test_a_problem_with_only_a_draw_has_stated_numbers():
    problem = Problem("mine", "", "<<a>>", [Step("b", "b", lambda a: 2 * a)], draw=lambda dice: {"a": 21})
    assert problem.question == "21" and problem.check(b=42).correct
