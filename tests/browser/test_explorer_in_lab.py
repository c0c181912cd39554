"""`pt.explore` in real JupyterLab."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.explorer.tables import AWKWARD, awkward, planted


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

    controls = card.locator(":is(input, select, button, [tabindex='0']):visible:not(:disabled)").all()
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
    card.get_by_label("Reading options").fill('missing=["absent"]')
    notebook.page.keyboard.press("Enter")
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
