"""The whole trip in JupyterLab: assign, answer, save, zip, grade, and read the pages offline."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import pcatutor as pt
from tests.assignments.classroom import Classroom, answer_cell, right, run


def retype(notebook, opening, text):
    editor = notebook.page.locator(".jp-CodeCell .cm-content", has_text=opening).first
    notebook.center(editor)
    editor.click()
    notebook.page.keyboard.press("ControlOrMeta+a")
    notebook.page.keyboard.insert_text(text)


def test_assign_answer_save_zip_grade(lab, tmp_path):
    room = Classroom(tmp_path)
    assert run("assign", room.toml, "--out", lab.course / "homework").exit_code == 0
    problem = pt.problem("practice-3", seed="spring:s1:q1")
    unscaled = "{:.2f}, {:.2f}".format(*problem.values["mean"] + problem.values["standardized"])

    with lab.open("homework/hw.ipynb", {"width": 1100, "height": 2600}) as notebook:
        outputs = notebook.run_all().page.locator(".jp-OutputArea")
        expect(outputs.last).to_contain_text("Type your student id")
        retype(notebook, "%student", "%student S1")
        notebook.run_all()
        expect(outputs.last).to_contain_text("q1: score is blank")
        expect(outputs.filter(has_text="One seedling").locator("mjx-container").first).to_be_visible()
        retype(notebook, "%%answer q1", answer_cell("q1", right("s1", "q1") | {"original": unscaled}))
        retype(notebook, "%%answer q2", answer_cell("q2", right("s1", "q2")))
        notebook.run_all()
        expect(outputs.last).to_contain_text("Every step has an answer")
        expect(outputs.locator(".pt-wrong")).to_contain_text("Means added without rescaling")
        expect(outputs.locator(".pt-correct")).to_have_count(3)
        notebook.command("docmanager:save")

    saved = (lab.course / "homework" / "hw.ipynb").read_bytes()
    assert "Numbers of" in json.dumps(json.loads(saved)["cells"][4]["outputs"])
    room.zipped({"ames_1_7_hw.ipynb": saved, "bell_2_8_hw.ipynb": room.solved("s2", q1={"score": "two"})})
    rows = room.grade(
        *room.roster("Student,ID,SIS User ID,Section\nAmes,1,s1,A\nBell,2,s2,A\nCruz,3,s3,A\n"), "--solutions"
    )
    assert [(row.status, row.score) for row in rows.values()] == [("graded", "8"), ("review", ""), ("missing", "")]

    with lab.browser.new_context(offline=True, viewport={"width": 375, "height": 700}) as context:
        page = context.new_page()
        for path in room.out.rglob("*.html"):
            page.goto(path.as_uri())
            found = Axe().run(page).response
            assert found["passes"] and found["violations"] == [], path.name
            assert page.evaluate("document.documentElement.scrollWidth") == 375, path.name
        page.goto((room.out / "report.html").as_uri())
        expect(page.get_by_role("img", name="Means added without rescaling: 1")).to_be_visible()
        page.get_by_role("link", name="s1", exact=True).click()
        expect(page.locator("math").first).to_contain_text("({:g},{:g})".format(*problem.givens["mean"]))
