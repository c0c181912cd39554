"""The course as a learner meets it, in real JupyterLab."""

import json
import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from pcatutor import catalog
from tools.lab import LAPTOP, TABLET

# For each of the five: a wrong answer, the mistake that it shows, and the right answer.
ANSWERS = [
    (["2.2", "0.4", "1", "2"], "Means not restored", ["11/5", "0,4", "6", "12"]),
    (["2.4", "3", "0", "", ""], "Omitted component added", ["3*0.8", "1.92", "1.44", "1.08", "−1.44"]),
    (["0.4", "0.24", "0.32", "20.24", "40.32"], "added before rescaling", [".4", "0.24", "0.32", "20.48", "41.6"]),
    (["-1.6", "3.8", "", ""], "Scores swapped", ["3.8", "-1.6", "4", "1"]),
    (["0.6", "0.8", "-1.6", "1.2", "2"], "Length for squared length", ["0.6", "0.8", "-1.6", "1.2", "2^2"]),
]

WATCH = """picture => new MutationObserver(() => { picture.dataset.redrawn = "yes" })
    .observe(picture.firstChild, {subtree: true, childList: true, attributes: true})"""

# What passes the edge of its cell, the smallest text of a figure in pixels, and the smallest scale of a formula.
SMALLEST_TEXT = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const right = (element) => element.getBoundingClientRect().right;
    const isCut = (element) => right(element) > right(element.closest(".jp-Cell")) + 1;
    const pixels = (text) => parseFloat(getComputedStyle(text).fontSize) * Math.hypot(text.getCTM().a, text.getCTM().b);
    const scale = (math) => (parseFloat(math.style.fontSize) || 100) / 100;
    const formulas = all("mjx-container[display] > mjx-math");
    return {
        cut: [...formulas, ...all(".pt-picture text, .pt-row > *")].filter(isCut).map((element) => element.textContent),
        figure: Math.min(...all(".pt-picture text").map(pixels)),
        formula: Math.min(1, ...formulas.map(scale)),
    };
}"""


def type_in(form, texts):
    for box, text in zip(form.get_by_role("textbox").all(), texts, strict=True):
        box.fill(text)


def test_the_server_needs_its_token_and_nothing_from_the_network(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{lab.url}/api/contents")
    with lab.browser.new_context() as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{lab.url}/?token={lab.token}")
        expect(page.get_by_role("heading", level=1).first).to_be_visible()
        assert [url for url in requests if url.startswith("http") and not url.startswith(lab.url)] == []


def test_lesson_3s_figure_follows_a_drag_and_the_keyboard(lab):
    with lab.open("notebooks/03-variance-and-residuals.ipynb") as notebook:
        figure = notebook.wait_until_live().cards("figure").first
        caption, slider = figure.locator(".pt-caption"), figure.get_by_role("slider", name="Angle of w")
        expect(caption).to_contain_text("At 10°")
        notebook.drag(figure, -25, -60)
        expect(slider).not_to_have_attribute("aria-valuenow", "10.0")
        angle = round(float(slider.get_attribute("aria-valuenow")))
        assert 45 < angle < 80
        expect(caption).to_contain_text(f"At {angle}°")
        slider.press("ArrowRight")
        expect(caption).to_contain_text(f"At {angle + 1}°")
        expect(caption).to_contain_text("= 2.45")


def test_the_five_problems_wrongly_then_rightly_then_after_a_restart(lab):
    with lab.open("exercises/check-your-understanding.ipynb") as notebook:
        forms = notebook.wait_until_live().cards("exercise")
        for number, (wrong, mistake, right) in enumerate(ANSWERS):
            form = forms.nth(number)
            expect(form.locator("math").first).to_be_attached()
            notebook.center(form)
            type_in(form, wrong)
            form.get_by_role("button", name="Check").click()
            expect(form.locator(".pt-wrong")).to_contain_text(mistake)
            expect(form.get_by_role("status")).to_contain_text(mistake)
            type_in(form, right)
            notebook.page.keyboard.press("Enter")
            expect(form).to_contain_text("Solved.")
        notebook.restart_kernel()
        notebook.wait_until_live()
        expect(forms.nth(4)).to_contain_text("Solved.")
        assert [box.input_value() for box in forms.first.get_by_role("textbox").all()] == ANSWERS[0][2]


def test_progress_is_downloaded_and_loaded_again(lab, tmp_path):
    with lab.open("notebooks/00-start-here.ipynb") as notebook:
        card = notebook.wait_until_live().cards("progress")
        form = notebook.cards("exercise").first
        notebook.center(form)
        form.get_by_role("button", name="Hint").click()
        expect(form).to_contain_text("Hint 1 of")
        notebook.center(card)
        with notebook.page.expect_download() as download:
            card.get_by_role("button", name="Download progress").click()
        lines = download.value.path().read_text("utf-8").splitlines()
        elsewhere = json.loads(lines[-1]) | {"id": "from another machine"}
        assert elsewhere["action"] == "hint"
        (tmp_path / "more.jsonl").write_text("\n".join([*lines, json.dumps(elsewhere)]), "utf-8")
        with notebook.page.expect_file_chooser() as chooser:
            card.get_by_role("button", name=re.compile("Load progress")).click()
        chooser.value.set_files(tmp_path / "more.jsonl")
        expect(card).to_contain_text(f"New records: 1. Already here: {len(lines)}.")


@pytest.mark.parametrize("name", [lesson.name for lesson in catalog.lessons()])
def test_each_lesson_comes_to_life_can_be_dragged_and_fits_a_laptop_and_a_tablet(lab, name):
    with lab.open(f"notebooks/{name}.ipynb") as notebook:
        page, figures = notebook.page, notebook.wait_until_live().cards("figure")
        expect(figures.first).to_be_attached()
        for figure in figures.all():
            assert notebook.center(figure)["height"] < LAPTOP["height"] - 130
            picture = figure.locator(".pt-picture")
            picture.evaluate(WATCH)
            notebook.drag(figure, 45, 35)
            notebook.drag(figure, -90, 25)  # an outlying point may still be the nearest after a short drag
            expect(picture).to_have_attribute("data-redrawn", "yes")
        expect(
            page.locator("mjx-merror, .jp-mod-error, [data-mime-type*=stderr], [data-mime-type*=error]")
        ).to_have_count(0)
        wide = page.evaluate(SMALLEST_TEXT)
        assert (wide["cut"], wide["formula"]) == ([], 1)
        page.set_viewport_size(TABLET)
        for cell in page.locator(".jp-Cell").filter(has=page.locator("mjx-container[display], .pt-figure")).all():
            cell.evaluate("cell => cell.style.contentVisibility = 'visible'")
        page.wait_for_function(f"({SMALLEST_TEXT})().figure >= 11 && !({SMALLEST_TEXT})().cut.length")
        assert page.evaluate(SMALLEST_TEXT)["formula"] >= 0.7
