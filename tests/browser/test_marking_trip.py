"""Words and code from TOML to returned feedback, by keyboard in JupyterLab. Also the pages that are printed."""

import os
import re
import signal

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.assignments import lms
from tests.assignments.classroom import TOML, WRITTEN, Classroom, answer_cell, cell, right, run
from tests.browser.test_assignment_trip import retype

UNIT = f"""due = 2027-03-01T17:00:00Z
late_penalty = "1 point"
{TOML}{WRITTEN}
[[questions]]
problem = "code-covariance"

[[questions]]
written = "Any doubts?"
points = 2
"""
PASTE = """async (editor) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 123, height: 45 });
    const clipboardData = new DataTransfer();
    const png = await new Promise((done) => canvas.toBlob(done));
    clipboardData.items.add(new File([png], "a.png", { type: "image/png" }));
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def answer_as_a_student(lab, path):
    with lab.open(path, {"width": 1100, "height": 3600}) as notebook:
        page = notebook.page
        retype(notebook, "%student", "%student s1")
        for name in ("q1", "q2"):
            retype(notebook, f"%%answer {name}", answer_cell(name, right("s1", name)))
        retype(notebook, "def covariance", "def covariance(X):\n    return np.cov(X.T)")
        page.get_by_text("Your answer goes here.").locator("visible=true").first.click()
        page.keyboard.press("Enter")
        expect(editor := page.locator(".jp-mod-active .cm-content")).to_be_focused()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("It is $t_1$, the <u>size</u>. ")
        editor.evaluate(PASTE)
        expect(editor).to_contain_text(re.compile("^It is.*attachment:"))
        expect(notebook.run_all().page.locator(".jp-OutputArea").last).to_contain_text("what you wrote for q3 and q5")
        expect(page.locator(".pt-correct")).to_have_count(5)
        notebook.command("docmanager:save")
    return (lab.course / path).read_bytes()


def test_answer_grade_mark_kill_mark_return(lab):
    (lab.course / "unit").mkdir()
    room = Classroom(lab.course / "unit", UNIT)
    cell(other := room.solved("s2"), "q3-answer")["source"] = "The weather."
    room.zipped(
        {"ames_LATE_1_7_hw.ipynb": answer_as_a_student(lab, "unit/release/hw.ipynb"), "bell_2_8_hw.ipynb": other}
    )
    rows = room.grade(*room.roster("Student,ID,SIS User ID,Section\nAmes,1,s1,A\nBell,2,s2,A\n"), "--run-code")
    assert [(row.status, row.q4) for row in rows.values()] == [("unmarked", "1"), ("unmarked", "0")]

    with lab.open("unit/out/mark.ipynb") as notebook:
        page = notebook.run_all().page
        view, status = page.locator(".pt-desk-view"), page.locator(".pt-desk-view [role=status]")
        view.get_by_text("Answer 1 of 2").click()
        if "weather" in view.inner_text():
            page.keyboard.press("ArrowRight")
        expect(view).to_contain_text("the <u>size</u>.")
        assert view.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 123
        assert not re.search("Ames|s1", view.inner_text())
        page.keyboard.type("132" + "3Add 1 and dd, as x.\n" + "\n" + "0+a")  # each is also a key of Jupyter's
        expect(view.get_by_role("checkbox", name="Add 1 and dd")).to_be_checked()
        expect(status).to_contain_text("0 of 3 points")
        for points in ("1 of 3", "Not marked"):  # by mouse
            view.get_by_role("checkbox", name="Reads the signs").click()
            expect(status).to_contain_text(points)
        view.get_by_role("button", name="None of these").click()
        expect(status).to_contain_text("0 of 3 points")
        found = Axe().run(page, ".pt-desk").response
        assert found["passes"] and found["violations"] == [] and page.locator(".jp-Cell").count() == 1

        pid = """async () => { const run = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute(
            { code: "import os", user_expressions: { pid: "os.getpid()" } });
            return (await run.done).content.user_expressions.pid.data["text/plain"] }"""
        notebook.command("docmanager:save")
        os.kill(int(page.evaluate(pid)), signal.SIGKILL)
        page.keyboard.type("1")
        expect(status).to_contain_text("Not saved")
    assert "weather" not in room.page("mark.ipynb")
    (room.out / "mark.ipynb").unlink()
    assert [row.reason for row in room.grade().values()] == ["Not marked yet: q5."] * 2

    with lab.open("unit/out/mark.ipynb") as notebook:
        view = notebook.run_all().page.locator(".pt-desk-view")
        expect(view.locator("option:checked")).to_have_text("q5: 2 to mark")
        view.get_by_text("Nothing is written").click()
        keyboard = notebook.page.keyboard
        keyboard.type("1/2\n")
        expect(view).to_contain_text("“1/2” was not saved")
        keyboard.type(".5\nnever mind")
        keyboard.press("Escape"), keyboard.press("ArrowLeft")
        expect(view).to_contain_text("0.5 of 2 points")
        keyboard.press("ControlOrMeta+z")
        keyboard.type("1.5\n1,5\n")
        expect(view).to_contain_text("Every answer is marked")
        notebook.restart_kernel()
        view.get_by_role("button", name="Undo").click()
        expect(view).to_contain_text("Not saved")
    assert "never mind" not in room.page("written-marks.jsonl")

    assert [row.score for row in room.grade().values()] == ["14.5", "11.5"]
    comments = lms.canvas_reupload(room.returned(), {"1": {"7": "hw.ipynb"}, "2": {"8": "hw.ipynb"}})
    (room.folder / "feedback.ipynb").write_text(comments["1"][0][1], encoding="utf-8")
    with lab.open("unit/feedback.ipynb", {"width": 1100, "height": 3600}) as notebook:
        shown = notebook.page.locator(".jp-Notebook")
        for words in ("14.5 of 16 points", "hand-in was late", "the <u>size</u>", "Add 1 and dd", "np.cov(X.T)"):
            expect(shown.locator(".jp-RenderedMarkdown", has_text=words)).to_be_visible()
        expect(shown.locator("mjx-container").first).to_be_visible()
        expect(shown.locator("img[src^='data:']")).to_be_visible()

    with lab.browser.new_context(offline=True, viewport={"width": 375, "height": 700}) as context:
        page = context.new_page()
        for name in ("report.html", "feedback/s1.html"):
            page.goto((room.out / name).as_uri())
            assert Axe().run(page).response["violations"] == []
            assert page.evaluate("document.documentElement.scrollWidth") == 375, name


def test_every_problem_fits_the_width_of_a4_and_each_version_starts_a_page(lab, tmp_path):
    ids = re.findall(r"(?m)^(\S+) +\d", run("problems").output)
    questions = {"all": ids, "short": ["variance-flaw"]}
    for name, chosen in questions.items():
        tables = "".join(f'[[questions]]\nproblem = "{id}"\n' for id in chosen)
        (tmp_path / f"{name}.toml").write_text(f'title = "Quiz"\nseed = 1\n{tables}', encoding="utf-8")
        run("paper", tmp_path / f"{name}.toml", "--versions", 1 if name == "all" else 3, "--out", tmp_path)
    with lab.browser.new_context(offline=True, viewport={"width": 665, "height": 900}) as context:  # 176 mm
        (page := context.new_page()).emulate_media(media="print")
        for kind in ("sheets", "keys"):
            page.goto((tmp_path / f"all-{kind}.html").as_uri())
            assert page.locator("section").count() == len(ids) > 100 and "$" not in page.inner_text("body")
            assert page.evaluate("document.documentElement.scrollWidth") == 665
            page.goto((tmp_path / f"short-{kind}.html").as_uri())
            assert [len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")] == [3, 3]
