"""What lesson 0 says about its figure, its forms and the course."""

import numpy as np
import pytest

import pcatutor as pt
from pcalessons.l00_start_here import figures
from pcatutor.drawing import Pointer, Points
from pcatutor.marking import Verdict
from pcatutor.marking.typed import Unreadable, read
from tests.lessons.claims import text_of

TEXT = text_of(__name__)
MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]


def shadow(scene):
    return np.vstack([mark.xy for mark in scene.panels[0].marks if isinstance(mark, Points)])


def test_the_best_and_worst_views_keep_what_the_eigenvalues_allow():
    low, middle, high = np.linalg.eigvalsh(pt.datasets.penguins()[MEASUREMENTS].corr()) / 3
    assert (round(100 * (low + middle)), round(100 * (middle + high))) == (33, 92)
    figure = figures.penguin_shadow()
    for (turn, tilt), share in {(-51, -49): middle + high, (-47, 41): low + middle}.items():
        scene = figure.draw(turn=turn, tilt=tilt)
        assert shadow(scene).var(axis=0, ddof=1).sum() / 3 == pytest.approx(share, abs=1e-3)
        assert f"the shadow keeps {share:.0%}" in scene.description


def test_a_drag_turns_on_past_half_a_turn():
    panel = figures.penguin_shadow().draw(turn=170, tilt=0).panels[0]
    assert -180 < panel.drag(Pointer(1, 0, dx=1))["turn"] < -90


def test_the_boxes_take_what_the_lesson_says():
    typed = {"-2.2": -2.2, "2,2": 2.2, "11/5": 2.2, "3*0.8 + 4*0.6": 4.8, "2.2^2": 4.84, "1/sqrt(2)": 0.5**0.5}
    for text, value in typed.items():
        assert f"`{text}`" in TEXT and read(text) == pytest.approx(value)
    with pytest.raises(Unreadable, match="could mean"):
        read("1,234")


@pytest.mark.parametrize("status", ["correct", "follow-through", "wrong", "blank", "unreadable"])
def test_every_verdict_is_explained(status):
    assert f"| {Verdict(status).words()[0]} |" in TEXT


def test_a_shadow_can_keep_most_of_the_spread_and_nothing_of_one_point():
    cloud = np.array([[30, 0, 0], [-30, 0, 0], [0, 0, 10], [0, 0, -10]])
    on_screen = np.sum(cloud[:, :2] ** 2, axis=1)
    assert not cloud.mean(axis=0).any()
    assert (on_screen.sum(), np.sum(cloud**2), on_screen[-1]) == (1800, 2000, 0)
    assert pt.problem("start-spread-flaw").check(line="Line 1").correct
