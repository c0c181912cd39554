"""`pt.explore` in real JupyterLab."""

import subprocess
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.explorer.tables import AWKWARD, SCALE, awkward, genes, planted, questionnaire, spectra


@pytest.fixture(scope="module")
def notebook(lab):
    folder = lab.course / "exploring"
    folder.mkdir()
    awkward().to_csv(folder / "awkward.csv")
    cells = [nbformat.v4.new_code_cell("import pcatutor as pt\npt.explore()")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "explore.ipynb")
    with lab.open("exploring/explore.ipynb") as opened:
        expect(opened.run_all().cards("explorer")).to_contain_text("Using 342 of 344 rows")
        yield opened


def upload(notebook, path):
    with notebook.page.expect_file_chooser() as chooser:
        notebook.page.get_by_role("button", name="Upload a file").press("Enter")
    chooser.value.set_files(path)


def test_names_stay_text_and_the_keyboard_reaches_every_labelled_control(notebook):
    card, keyboard = notebook.cards("explorer"), notebook.page.keyboard
    card.get_by_label("Data", exact=True).select_option("File: awkward.csv")
    expect(card).to_contain_text("Using 39 of 40 rows and 6 of 7 columns")
    card.get_by_label(AWKWARD[0], exact=True).press("Space")
    expect(card).to_contain_text("Using 40 of 40 rows and 5 of 7 columns")
    card.get_by_label("Components kept, k").fill("2")
    keyboard.press("ArrowUp")
    expect(card.locator("pre")).to_contain_text("k=3")
    card.get_by_label("Row", exact=True).fill("@<i>$r7$</i>")
    keyboard.press("Enter")
    expect(card).to_contain_text("Row @<i>$r7$</i> in the original units")
    expect(card.get_by_role("rowheader", name=AWKWARD[1])).to_have_count(2)
    expect(card.locator("svg text", has_text="<script>$x$</script>")).to_have_count(1)
    expect(card.locator("img, script, u, mjx-container")).to_have_count(0)

    controls = card.locator(":is(input, select, textarea, button, [tabindex='0']):visible:not(:disabled)").all()
    controls[0].focus()
    for control in controls:
        expect(control).to_be_focused()
        expect(control).not_to_have_accessible_name("")
        keyboard.press("Tab")


def test_an_uploaded_file_takes_the_option_that_its_error_names(notebook, tmp_path):
    card = notebook.cards("explorer")
    (tmp_path / "gaps.csv").write_text("x,y\n1,2\n2,absent\n4,1\n5,5\n", encoding="utf-8")
    upload(notebook, tmp_path / "gaps.csv")
    expect(card).to_contain_text("line 3 has 'absent'")
    expect(card.locator("pre")).to_be_hidden()
    card.get_by_role("button", name="'absent' means no value").press("Enter")
    expect(card.get_by_label("Reading options")).to_have_value("missing=['absent']")
    expect(card).to_contain_text("Using 3 of 4 rows")


def test_files_past_jupyters_message_limit_go_up_and_come_down(notebook, tmp_path):
    card, table = notebook.cards("explorer"), planted(35_000, [f"x{r}" for r in range(20)])
    table.to_csv(tmp_path / "large.csv", index=False)
    upload(notebook, tmp_path / "large.csv")
    expect(card).to_contain_text("sample of 3,000 of the 35,000 rows")
    card.get_by_label("Components kept, k").fill("20")
    notebook.page.keyboard.press("Enter")
    expect(card.locator("pre")).to_contain_text("k=20")
    with notebook.page.expect_download() as download:
        card.get_by_role("button", name="Download rebuilt rows").press("Enter")
    assert min(path.stat().st_size for path in (tmp_path / "large.csv", download.value.path())) > 10 * 2**20
    assert np.allclose(pd.read_csv(download.value.path(), index_col="row"), table)


def report_of(notebook):
    """The downloaded report's text, once it has been opened with no network and on a phone."""
    with notebook.page.expect_download() as download:
        notebook.page.get_by_role("button", name="Download report").click()
    with notebook.page.context.browser.new_context(offline=True, viewport={"width": 375, "height": 700}) as context:
        (page := context.new_page()).set_content(download.value.path().read_text(encoding="utf-8"))
        assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 5
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        assert not Axe().run(page).violations_count
        return page.inner_text("main")


def test_spectra_from_upload_to_report(notebook, tmp_path):
    card = notebook.cards("explorer")
    spectra().to_csv(tmp_path / "grain.csv", sep=";", decimal=",", index=False)
    upload(notebook, tmp_path / "grain.csv")
    expect(card).to_contain_text("Using 45 of 45 rows and 200 of 201 columns")
    card.get_by_label("Scaling", exact=True).select_option("center only")
    card.get_by_label("Why you chose").fill("All are absorbances.")
    text = report_of(notebook)
    assert "centered but not standardized" in text and "All are absorbances." in text and "find no k" in text


def test_a_survey_from_upload_to_report(notebook, tmp_path):
    card = notebook.cards("explorer")
    (tmp_path / "survey.csv").write_text(questionnaire()[0], encoding="utf-8")
    upload(notebook, tmp_path / "survey.csv")
    card.get_by_role("button", name="-99 means no value in any column").click()
    for number, word in enumerate(SCALE, 1):
        card.get_by_label(word, exact=True).fill(str(number))
    card.get_by_role("button", name="Use these numbers").click()
    card.get_by_role("button", name="Don't know").click()
    expect(card).to_contain_text("Using 117 of 120 rows and 9 of 11 columns")
    assert "Cells read as missing: 2 \"Don't know\", 1 '-99'" in report_of(notebook)


def test_genes_from_upload_to_a_report_and_a_notebook_that_is_saved_exported_and_run_again(lab, notebook, tmp_path):
    card = notebook.cards("explorer")
    genes().to_csv(tmp_path / "counts.tsv", sep="\t", index=False)
    upload(notebook, tmp_path / "counts.tsv")
    expect(card).to_contain_text("looks like a variable")
    card.get_by_label("Observations are").select_option("the columns")
    card.get_by_label("Logs").select_option("log of x")
    card.get_by_role("button", name="Take the log of 1 + x").click()
    expect(card).to_contain_text("8 observations of 300 variables")
    assert "natural logarithm of 1 + x" in report_of(notebook)

    card.get_by_role("button", name="Keep in this notebook").click()
    expect(notebook.page.locator(".jp-OutputArea-output img")).to_have_count(5)
    expect(notebook.page.locator(".jp-CodeCell").nth(1).get_by_text("pt.read_table")).to_be_in_viewport()
    notebook.wait_for_kernel()
    notebook.command("docmanager:save")
    saved = lab.course / "exploring/explore.ipynb"
    kept = nbformat.read(saved, 4).cells[1].outputs
    export = [sys.executable, "-m", "nbconvert", "--to", "html", "--stdout", saved]
    for options in [], ["--execute"]:
        page = subprocess.run([*export, *options], capture_output=True, check=True, encoding="utf-8").stdout
        assert page.count("data:image/png") >= 5 and kept[0].text.splitlines()[1] in page
