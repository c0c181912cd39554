"""What runs by itself and what never does, and how a lesson comes back."""

import json
import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from pcatutor import catalog
from pcatutor.lab.workspace import copy_course, shipped_course
from tests.assignments.classroom import Classroom
from tools.lab import NOTEBOOK, TABLET, serving

LESSON = "notebooks/03-variance-and-residuals.ipynb"
SHIPPED = (shipped_course() / LESSON).read_text(encoding="utf-8")
KERNELS = "async () => { const k = jupyterapp.serviceManager.kernels; await k.refreshRunning(); return k.runningCount }"
WATCH_FOR_ERRORS = """new MutationObserver(() => {
    const broken = document.querySelector(".jupyter-widgets-disconnected, .jupyter-widgets-error-widget");
    if (broken || /model not found|Error displaying/.test(document.querySelector(".jp-Notebook")?.textContent))
        requestAnimationFrame(() => { window.sawError ||= !broken || broken.isConnected });
}).observe(document, {childList: true, subtree: true, attributeFilter: ["class"]})"""


def is_dirty(notebook):
    return notebook.page.evaluate(f"{NOTEBOOK}.model.dirty")


def answers(notebook):
    """Check one box of lesson 3's first hand problem, and leave the other typed in, with the cursor still there."""
    form = notebook.cards("exercise").filter(has_text="Split one squared length")
    notebook.center(form)
    form.get_by_role("textbox").first.fill("11.56")
    notebook.page.keyboard.press("Enter")
    expect(form.locator(".pt-correct")).to_be_visible()
    form.get_by_role("textbox").last.press_sequentially("26 - 11")
    expect(form.locator(".pt-stale")).to_be_attached()
    notebook.page.wait_for_timeout(300)


def expect_answers(notebook):
    form = notebook.wait_until_live().cards("exercise").filter(has_text="Split one squared length")
    expect(form.get_by_role("textbox").last).to_have_value("26 - 11")
    expect(form.locator(".pt-correct")).to_be_attached()


@pytest.fixture
def own_lab(lab, tmp_path):
    with serving(lab.browser, tmp_path) as running:
        yield running


def test_a_restart_brings_it_back_in_place_with_no_error_and_nothing_to_save(own_lab):
    with own_lab.open(LESSON) as notebook:
        answers(notebook.wait_until_live())
        heading = notebook.page.get_by_role("heading", name=re.compile("^4"))
        heading.evaluate("heading => heading.scrollIntoView()")
        notebook.page.wait_for_timeout(3500)
        before = heading.bounding_box()["y"]
        notebook.page.evaluate(WATCH_FOR_ERRORS)
        notebook.restart_kernel()
        expect_answers(notebook)
        notebook.page.wait_for_timeout(2000)
        assert heading.bounding_box()["y"] == pytest.approx(before, abs=3)
        assert not notebook.page.evaluate("window.sawError") and not is_dirty(notebook)
        notebook.run_all().run_all().wait_until_live()
        expect(notebook.cards("figure")).to_have_count(2)
        notebook.command("notebook:insert-cell-below")
        assert is_dirty(notebook)


def test_after_a_crash_it_waits_to_be_asked(lab):
    with lab.open(LESSON) as notebook:
        crash = f"{NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code: 'import os; os._exit(1)'}}) && 0"
        notebook.wait_until_live().page.evaluate(crash)
        notebook.page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(notebook.cards()).to_have_count(0)
        notebook.wait_for_kernel()
        notebook.page.get_by_role("button", name="Run all cells", exact=True).click()
        expect(notebook.wait_until_live().cards("figure")).to_have_count(2)


def test_the_second_day(lab, tmp_path):
    with serving(lab.browser, tmp_path) as first, first.visit(first.url) as notebook:
        expect(notebook.page.get_by_role("heading", name="Lesson 0")).to_be_visible()
        notebook.command("docmanager:open", path=LESSON)
        expect(notebook.page.get_by_role("heading", name="Lesson 3")).to_be_visible()
        answers(notebook.wait_until_live())
        notebook.command("docmanager:save")
    saved = (first.course / LESSON).read_text(encoding="utf-8")
    assert "widget-view" in saved
    with serving(lab.browser, tmp_path) as second:
        (second.course / LESSON).write_text(saved, encoding="utf-8")  # as on a hub, where nothing refreshes it
        with second.visit(second.url, script=WATCH_FOR_ERRORS) as notebook:
            expect_answers(notebook)
            expect(notebook.page.get_by_role("heading", name="Lesson 3")).to_be_visible()
            assert not notebook.page.evaluate("window.sawError") and not is_dirty(notebook)


def test_only_the_courses_own_code_runs_unasked(own_lab, tmp_path):
    course = own_lab.course
    shutil.copytree(course, course / "downloads" / "pca-course")
    (course / "notebooks" / "from-a-friend.ipynb").write_text(SHIPPED, encoding="utf-8")
    (tmp_path / "class").mkdir()
    hand_in = Classroom(tmp_path / "class").solved("s1")
    hand_in["metadata"] |= json.loads(SHIPPED)["metadata"] | {"pcatutor": {"course": True, "path": LESSON}}
    (course / "notebooks" / "hw.ipynb").write_text(json.dumps(hand_in), encoding="utf-8")
    (course / "notebooks" / "01-projection.ipynb").write_text(json.dumps(hand_in), encoding="utf-8")
    (course / "exercises" / "numpy.py").write_text("", encoding="utf-8")
    (course / LESSON).write_text(SHIPPED.replace("precision=4", "precision=3"), encoding="utf-8")
    banners = {
        f"downloads/pca-course/{LESSON}": None,
        "notebooks/from-a-friend.ipynb": None,
        "notebooks/hw.ipynb": None,
        "notebooks/01-projection.ipynb": "You have changed",
        "exercises/01-projection.ipynb": "could load numpy.py",
        LESSON: "You have changed",
    }
    with own_lab.open("notebooks/02-centering-and-scaling.ipynb") as notebook:
        ran = len(notebook.wait_until_live().code_run)
        assert any("pt.figures." in code for code in notebook.code_run)
        for path, words in banners.items():
            notebook.command("docmanager:open", path=path)
            notebook.wait_for_kernel()
            notebook.page.wait_for_timeout(700)
            banner = notebook.page.locator(".pt-banner:visible")
            expect(banner).to_contain_text(words) if words else expect(banner).to_have_count(0)
            assert notebook.code_run[ran:] == [], path
        notebook.restart_kernel()
        notebook.page.wait_for_timeout(1500)
        assert notebook.code_run[ran:] == []
        banner.get_by_role("button", name="Run all cells").click()
        notebook.wait_until_live()
        expect(banner).to_have_count(0)
        assert notebook.page.evaluate(f"{NOTEBOOK}.content.outerNode.scrollTop") == 0


def test_reading_on_leaves_two_kernels_and_an_earlier_lesson_wakes_again(own_lab):
    paths = [f"notebooks/{lesson.name}.ipynb" for lesson in catalog.lessons()[:5]]
    with own_lab.open(paths[0]) as notebook:
        for path in [*paths, paths[0]]:
            notebook.command("docmanager:open", path=path)
            notebook.page.wait_for_function(f"{NOTEBOOK}.context.path === '{path}'")
            notebook.wait_until_live()
            if path == paths[2]:
                notebook.command("application:close")  # with no question about saving
        notebook.page.wait_for_timeout(1000)
        assert notebook.page.evaluate(KERNELS) == 2


def test_a_kernel_that_holds_the_only_copy_of_answers_is_kept(lab, tmp_path):
    (tmp_path / "file").touch()
    unwritable = serving(lab.browser, tmp_path, PCATUTOR_PROGRESS=str(tmp_path / "file" / "progress"))
    with unwritable as server, server.open(LESSON) as notebook:
        answers(notebook.wait_until_live())
        for path in ("exercises/01-projection.ipynb", "exercises/06-reconstruction.ipynb", LESSON):
            notebook.command("docmanager:open", path=path)
            notebook.page.wait_for_function(f"{NOTEBOOK}.context.path === '{path}'")
            notebook.wait_until_live()
        expect_answers(notebook)


def test_on_a_tablet_a_finger_drags_a_ring_and_a_swipe_elsewhere_scrolls(lab):
    with lab.open(LESSON, TABLET, has_touch=True) as notebook:
        figure = notebook.wait_until_live().cards("figure").first
        caption, touch = figure.locator(".pt-caption"), notebook.page.context.new_cdp_session(notebook.page)

        def swipe(element, across=0.5, right=0):
            notebook.page.wait_for_timeout(2000)
            box, before = notebook.center(element), caption.inner_text()
            x, y = box["x"] + across * box["width"] + right, box["y"] + box["height"] / 2
            for step, phase in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
                points = [] if phase == "touchEnd" else [{"x": x, "y": y - 10 * step}]
                touch.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})
            notebook.page.wait_for_timeout(600)
            panel_moved = abs(element.bounding_box()["y"] - box["y"]) > 30
            return {"changed": caption.inner_text() != before, "moved": panel_moved}

        scrolls = {"changed": False, "moved": True}
        assert swipe(figure.locator(".draggable").first, across=0.1) == scrolls
        assert swipe(figure.get_by_text("kept 1.", exact=False).or_(figure.get_by_text("kept 0.")).first) == scrolls
        assert swipe(figure.locator(".handle"), right=-20)["changed"]


def test_notebook_7(lab, tmp_path):
    copy_course(shipped_course(), tmp_path / "pca-course")
    program = [sys.executable, "-m", "notebook", "--allow-root"]
    with (
        serving(lab.browser, tmp_path, program) as app,
        app.visit(f"{app.url}/notebooks/pca-course/{LESSON}") as notebook,
    ):
        assert notebook.page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        answers(notebook.wait_until_live())
        notebook.restart_kernel()
        expect_answers(notebook)
        assert not is_dirty(notebook)


def test_a_sliders_negative_value_can_be_edited_and_the_last_hint_keeps_the_focus(lab):
    with lab.open(LESSON) as notebook:
        figure, keys = notebook.wait_until_live().cards("figure").first, notebook.page.keyboard
        readout = figure.locator(".widget-readout")
        notebook.center(readout)
        readout.fill("−40")
        keys.press("Enter")
        expect(figure.locator(".pt-caption")).to_contain_text(re.compile("At [−-]40°"))
        hint = notebook.cards("exercise").first.get_by_role("button", name="Hint")
        hint.focus()
        for _ in range(4):
            keys.press("Enter", delay=100)
        expect(hint).to_have_class(re.compile("pt-spent"))
        expect(hint).to_be_focused()
