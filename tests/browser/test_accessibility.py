"""axe-core on every kind of widget in both themes, and an exercise solved without a pointer."""

import re

import nbformat
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

import pcatutor as pt

CELLS = [
    "import numpy as np\nimport pcatutor as pt",
    "form = pt.exercise('practice-3', seed='axe')\n"
    "for box, text in zip([b for field in form.fields.values() for b in field.boxes], ['7', '4.2', '5.6', 'x', '1']):\n"
    "    box.value = text\n"
    "form.check(), form.hint(), form.reveal()\nform",
    "pt.exercise('variance-flaw', seed='axe')",
    "form = pt.exercise('code-covariance', lambda X: np.cov(X))\nform.reveal()\nform",
    "pt.progress()",
    "pt.review(1)",
    "pt.explore(pt.datasets.penguins())",
    *(f"pt.figures.{name}()" for name in pt.figures.__all__),
]


def written(lab, name, cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[new_code_cell(cell) for cell in cells], metadata=kernel), lab.course / name)
    return name


def test_axe_finds_nothing_serious_in_either_theme(lab):
    # Tall enough for every cell, because JupyterLab hides those that are off screen.
    with lab.open(written(lab, "axe.ipynb", CELLS), {"width": 1200, "height": 650 * len(CELLS)}) as notebook:
        last = notebook.run_all().page.locator(".jp-CodeCell").last
        expect(last.get_by_role("slider").first).to_have_attribute("aria-label", re.compile("."))
        for theme in ("dark", "light"):
            notebook.set_theme(theme)
            found = Axe().run(notebook.page, context=".pt-card", options={"resultTypes": ["violations"]}).response
            serious = [
                (violation["id"], node["html"][:200])
                for violation in found["violations"]
                if violation["impact"] in ("serious", "critical")
                for node in violation["nodes"]
            ]
            assert found["passes"] and serious == []


def test_exercises_are_solved_by_keyboard_alone(lab):
    cells = [CELLS[0], "pt.exercise('variance-split')", "pt.exercise('variance-flaw')"]
    with lab.open(written(lab, "keys.ipynb", cells)) as notebook:
        page, (by_hand, reasoning) = notebook.page, (notebook.run_all().cards("exercise").nth(n) for n in (0, 1))

        def tab_to(target):
            expect(target).to_be_visible()
            for _ in range(40):
                if target.evaluate("element => element === document.activeElement"):
                    return
                page.keyboard.press("Tab")
            raise AssertionError("Tab never reaches it.")

        expect(reasoning).to_be_attached()
        notebook.command("notebook:move-cursor-up")
        tab_to(by_hand.get_by_role("textbox", name="t²"))
        page.keyboard.type("3.4^2")
        page.keyboard.press("Tab")
        page.keyboard.type("26 - 11.56\n")
        expect(by_hand.get_by_role("status")).to_contain_text("reconstruction error: Read as 14.44. ✓ Correct")
        tab_to(by_hand.get_by_role("button", name="Show solution"))
        page.keyboard.press("Enter")
        expect(by_hand.locator(".pt-aside")).to_contain_text("Solution")
        tab_to(reasoning.get_by_role("radio").first)
        for key in ("ArrowDown", "ArrowDown", "Tab", "Enter"):
            page.keyboard.press(key, delay=150)
        expect(reasoning).to_contain_text("Solved.")
