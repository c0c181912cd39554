"""The widget, driven through its controls."""

import csv
import html
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import polars as pl
import pytest

import pcatutor as pt
from pcatutor.drawing.layout import arrange
from pcatutor.explorer import downloads, sources
from pcatutor.safe_text import without_formula
from tests.explorer.tables import AWKWARD, SCALE, awkward, genes, planted, questionnaire

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def words(widget):
    return html.unescape(re.sub("<[^>]*>", " ", widget.value))


def upload(explorer, name, content, size=None):
    explorer.upload._receive(None, {"upload": name, "name": name, "size": size or len(content)}, [])
    for start in range(0, len(content), 500):
        explorer.upload._receive(None, {"upload": name}, [memoryview(content[start : start + 500])])


def press(explorer, label):
    (chosen,) = (button for button in explorer.remedies.children if label in button.description)
    chosen.click()


def assert_the_shown_python_repeats_it(explorer, **names):
    assert explorer.analysis, words(explorer.message)
    code = html.unescape(re.search("<pre.*?>(.*)</pre>", explorer.results.python.value, re.DOTALL)[1])
    assert code == explorer.code
    exec(code.partition("\nprint(")[0], names)  # test_report.py runs the tables and plots too
    pd.testing.assert_frame_equal(names["scores"], explorer.analysis.scores, atol=1e-9)
    pd.testing.assert_frame_equal(names["rebuilt"], explorer.analysis.rebuilt, atol=1e-9)


def downloaded(explorer, what):
    return pd.read_csv(io.BytesIO(explorer.results.downloads[what].contents()), dtype=str, keep_default_na=False)


GIVEN = {
    "awkward names": awkward(),
    "array": planted().to_numpy(),
    "nested list with a gap": [[1, 2, 4], [2, None, 3], [5, 1, 0], [3, 3, 9], [0, 7, 2]],
    "dict": planted().to_dict("list"),
    "numbered columns": planted(names=range(5)),
    "dated columns": planted(names=pd.date_range("2020", periods=5)),
    "a repeated name": planted(names="abcda"),
    "repeated row labels": planted().set_axis([0, 1] * 20),
    "two levels": planted(6).set_axis(pd.MultiIndex.from_product([["x", "y"], [1, 2, 3]])),
    "nullable": planted().round().astype("Int64").mask(np.eye(40, 5, dtype=bool)),
    "polars": pl.DataFrame(planted().to_dict("list")),
    "wide": planted(8, [f"a long name, number {r}" for r in range(300)]),
}


@pytest.mark.parametrize("data", GIVEN.values(), ids=GIVEN)
def test_the_shown_python_repeats_the_result(data):
    explorer = pt.explore(data)
    assert_the_shown_python_repeats_it(explorer, data=data)
    explorer.columns.value = explorer.columns.value[1:]
    explorer.missing.value, explorer.k.value, explorer.standardize.value = "fill", 2, False
    assert_the_shown_python_repeats_it(explorer, data=data)
    assert (explorer.analysis.k, explorer.analysis.model.standardized) == (2, False)
    explorer.columns.value = [0, *explorer.columns.value[::2]]
    assert_the_shown_python_repeats_it(explorer, data=data)
    assert len(pd.read_csv(io.BytesIO(explorer.results.downloads["scores"].contents()))) == len(explorer.analysis.X)


def test_it_offers_the_course_data_and_this_folder_and_each_repeats():
    name = "it's $my$ données.CSV"
    awkward().to_csv(name, sep=";", decimal=",")
    for ignored in ("notes.md", "~$book.xlsx"):
        Path(ignored).touch()
    explorer = pt.explore()
    offered = [label for label, _ in explorer.source.options]
    assert offered == [*(f"Course data: {name}" for name in sources.SHIPPED), f"File: {name}"]
    for explorer.source.label in offered:
        assert_the_shown_python_repeats_it(explorer)
    assert "Read commas in numbers as decimal marks." in words(explorer.account)


def test_read_again_finds_new_files_and_corrections():
    Path("a.csv").write_text("x,y\n1,2\n2,oops\n4,1\n5,5\n", encoding="utf-8")
    explorer = pt.explore("a.csv")
    assert "line 3 has 'oops'" in words(explorer.message)
    for name in ("a.csv", "b.csv"):
        Path(name).write_text("x,y\n1,2\n2,7\n4,1\n5,5\n", encoding="utf-8")
    explorer.read_again()
    assert explorer.analysis.X["y"].tolist() == [2, 7, 1, 5] and not explorer.message.value
    assert [label for label, _ in explorer.source.options if "File" in label] == ["File: a.csv", "File: b.csv"]


def test_an_upload_takes_the_option_that_its_error_names():
    with pd.ExcelWriter("book.xlsx") as book:
        planted(12).to_excel(book, sheet_name="One", index=False)
        planted(15).to_excel(book, sheet_name="Two", index=False)
    explorer = pt.explore()
    upload(explorer, "book.xlsx", Path("book.xlsx").read_bytes())
    assert "Several sheets" in words(explorer.message)
    assert explorer.analysis is None and explorer.results.layout.display == "none" and not explorer.account.value
    press(explorer, "'Two'")
    assert explorer.options.value == "sheet='Two'" and not explorer.remedies.children
    assert len(explorer.analysis.X) == 15 == len(pt.explore("book.xlsx", sheet="Two").analysis.X)
    assert_the_shown_python_repeats_it(explorer)
    explorer.source.label = "Course data: wine"
    assert (explorer.options.value, len(explorer.analysis.X)) == ("", 178)


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(monkeypatch):
    explorer, asked = pt.explore(), []
    monkeypatch.setattr(explorer.upload, "send", asked.append)
    upload(explorer, "huge.csv", b"", size=10**9)
    assert "250,000,000 bytes" in words(explorer.message) and not asked


def test_it_says_what_it_left_out():
    table = planted().assign(town="Ely", flat=1.0).set_axis([f"r{i}" for i in range(40)])
    table.loc["r4", "b"], table.loc["r9", list("abcde")] = np.nan, np.nan
    explorer = pt.explore(table)
    explorer.columns.value = [0, 1, 2, 3]
    for said in [
        "38 of 40 rows",
        "e (unticked)",
        "town (text",
        "flat (constant)",
        "1 row (no value in any chosen column), labelled r9",
        "1 row (missing cells: 1 in b), labelled r4",
    ]:
        assert said in words(explorer.account)
    listed = downloaded(explorer, "rows left out")[["row", "town", "reason"]]
    assert listed.to_numpy().tolist() == [["r4", "Ely", "missing b"], ["r9", "Ely", "missing a, b, c, d"]]
    explorer.results.row.value = "r4"
    assert "left out, because it has no value for b" in words(explorer.results.rebuilt)
    explorer.missing.value = "fill"
    assert "Estimated cells: 1 of 156" in words(explorer.account) and "(estimated)" in words(explorer.results.rebuilt)
    explorer.standardize.value = False
    assert "d alone holds" in words(explorer.account)


def test_a_row_is_rebuilt_in_its_own_units_by_name_by_list_and_by_click():
    explorer = pt.explore(pt.datasets.penguins())
    results, X = explorer.results, pt.datasets.penguins(labels=False).dropna()
    model = pt.fit(X, standardize=True)
    results.row.value = "343"
    mass = model.reconstruct(model.scores(X.loc[343], 2))["body_mass_g"]
    assert re.search(rf"body_mass_g +3,775 +{mass:,.0f}", words(results.rebuilt))
    results.oddest.index = 11
    assert results.row.value == str(model.score_distance(X, 2).idxmax())
    frame = arrange(results.figure.scene)[0][0]
    x, y = frame.pixels(model.scores(X.loc[300], 2))[0] + (frame.left, frame.top)
    for number, phase in enumerate(("down", "up")):
        results.figure._on_pointer(None, {"phase": phase, "x": x, "y": y, "number": number}, [])
    assert "Row 300 in the original units" in words(results.rebuilt)
    results.row.value = "nobody"
    assert "No row is labelled 'nobody'" in words(results.rebuilt)


def test_names_stay_text_in_html_and_svg():
    explorer = pt.explore(awkward())
    explorer.columns.value = [0, 1, 2]
    results = explorer.results
    for page in (explorer.account, results.components, results.rebuilt, results.python):
        assert not re.search("<(img|script|u>|i>)", page.value) and "mathjax_ignore" in page.value
        assert AWKWARD[0] in words(page)
    assert "<script>$x$</script>" in ElementTree.fromstring(results.figure.canvas.frame["svg"]).itertext()


def test_the_csv_files_hold_the_numbers_and_no_formula():
    explorer = pt.explore(awkward())
    for what, numbers in [("scores", explorer.analysis.scores), ("rebuilt rows", explorer.analysis.rebuilt)]:
        header, *rows = csv.reader(io.StringIO(explorer.results.downloads[what].contents().decode("utf-8-sig")))
        cells, p = np.array(rows), numbers.shape[1]
        assert np.allclose(cells[:, -p:].astype(float), numbers, rtol=1e-14, atol=0) and (numbers < 0).any(axis=None)
        assert not any(cell.startswith(tuple("=+-@")) for cell in [*header, *cells[:, :-p].ravel()])
        assert cells[:, 0].tolist() == [f"'{label}" for label in numbers.index]
    assert header[2:] == [AWKWARD[0], AWKWARD[1], "'=1+1", AWKWARD[3], "'-größe", "a\nb"]


def test_the_guard_against_formulas():
    for kept in ("-1.5", "+3", "-1e-05", "a=b", ""):
        assert without_formula(kept) == kept
    for risky in ("=A1", "-1+2", "+x", "@SUM(1)", "\t=1", " -a"):
        assert without_formula(risky) == "'" + risky


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("absent.csv", "absent.csv"),
        (pd.DataFrame(), "at least 2 columns"),
        (planted(names="a"), "at least 2 columns"),
        (planted(1), "at least 2 columns"),
        (io.BytesIO(b""), "empty|no data"),
    ],
)
def test_unusable_data_gets_a_message_and_the_widget_still_works(data, cause):
    explorer = pt.explore(data)
    assert re.search(cause, words(explorer.message)) and explorer.analysis is None
    explorer.source.label = "Course data: wine"
    assert explorer.analysis and not explorer.message.value and explorer.results.layout.display is None


def test_each_column_is_listed_with_its_range():
    table = pd.DataFrame({"who": list("abcd"), "Q4": [1, 99, None, 5], "t": [-2.5, 0, 3, 1], "blank": np.nan})
    ticks = pt.explore(table).columns
    assert dict(zip(ticks.names, ticks.ranges, strict=True)) == {"Q4": "1 to 99", "t": "−2.5 to 3", "blank": "empty"}


def test_answers_in_words_get_a_hint_to_recode():
    answers = b"Q1,Q2\nAgree,Disagree\nAgree,Agree\nDisagree,Agree\n"
    assert list(pt.explore(io.BytesIO(answers)).answers.boxes) == ["Agree", "Disagree"]
    assert "Recode" in words(pt.explore(pd.read_csv(io.BytesIO(answers))).message)
    assert "Recode" not in words(pt.explore(planted(names="a")).message)


def test_wrong_arguments_raise():
    with pytest.raises(ValueError, match="need a file"):
        pt.explore(planted(), sep=";")
    with pytest.raises(ValueError, match="rows and columns"):
        pt.explore(np.zeros((2, 2, 2)))


def test_an_unexpected_error_in_any_callback_is_shown(monkeypatch):
    def broken(*_):
        raise KeyError("<b>")

    for target, act in [
        ("widget.analyse", lambda explorer: setattr(explorer.k, "value", 3)),
        ("results.rows_scene", lambda explorer: setattr(explorer.results.up, "value", 3)),
    ]:
        explorer = pt.explore(planted())
        with monkeypatch.context() as patch:
            patch.setattr(f"pcatutor.explorer.{target}", broken)
            act(explorer)
        assert "KeyError: '<b>'" in words(explorer.message) and explorer.results.layout.display == "none"
    explorer = pt.explore(planted())
    monkeypatch.setattr(downloads, "results_csv", broken)
    with pytest.raises(RuntimeError):
        explorer.results.downloads["rebuilt rows"].contents()
    assert "KeyError" in words(explorer.message)


def test_the_given_table_is_neither_changed_nor_watched():
    table = awkward()
    explorer = pt.explore(table)
    explorer.missing.value = "fill"
    pd.testing.assert_frame_equal(table, awkward())
    table.iloc[:, 1] = 0.0
    explorer.read_again()
    assert explorer.analysis.X.iloc[:, 1].any()


def test_an_upload_whose_bytes_are_dropped_ends_with_a_message(monkeypatch):
    explorer, asked = pt.explore(), []
    monkeypatch.setattr(explorer.upload, "send", asked.append)
    upload(explorer, "a.csv", b"", size=100)
    explorer.upload._receive(None, {"upload": "a.csv"}, [])
    assert "did not arrive" in words(explorer.message) and len(asked) == 1


def test_a_survey_is_settled_by_its_controls_alone():
    text, ratings = questionnaire()
    explorer = pt.explore()
    upload(explorer, "survey.csv", text.encode())
    press(explorer, "-99 means no value in any column")
    assert "at least 2 columns" in words(explorer.message)
    for number, word in enumerate(SCALE, 1):
        explorer.answers.boxes[word].value = f" {number}"
    explorer.answers.use.click()
    press(explorer, "Don't know")
    kept = np.delete(ratings, [7, 11, 30], axis=0)
    assert np.array_equal(explorer.analysis.X.filter(like="Q"), kept) and explorer.results.color.value == "Campus"
    assert explorer.analysis.names[:3] == ["1001 #1", "1001 #2", "1002"]
    for what in ("scores", "rebuilt rows", "rows left out"):
        assert list(downloaded(explorer, what))[1:3] == ["Respondent ID", "Campus"]
    assert downloaded(explorer, "rows left out")["Respondent ID"].tolist() == ["1007", "1011", "1030"]
    assert_the_shown_python_repeats_it(explorer)


def test_genes_in_rows_are_turned_and_logged():
    genes().to_csv("counts.tsv", sep="\t", index=False)
    explorer = pt.explore("counts.tsv")
    assert "looks like a variable" in words(explorer.hint)
    explorer.turned.value, explorer.logs.value = True, "log"
    assert "go down to 0" in words(explorer.message) and not explorer.hint.value
    press(explorer, "1 + x")
    explorer.standardize.value = False
    assert "8 observations of 300 variables" in words(explorer.account) and explorer.logs.value == "log1p"
    scores = downloaded(explorer, "scores")
    assert (scores["PC1"].astype(float) > 0).tolist() == (scores["group"] == "treated").tolist()
    assert downloaded(explorer, "loadings")[["Gene", "about"]].equals(genes()[["Gene", "about"]].astype(str))
    assert_the_shown_python_repeats_it(explorer)


@pytest.mark.parametrize("name", ["Patient", "sample", "labels", "tag"])
def test_a_column_of_ids_is_in_every_download_even_with_a_repeat_and_a_blank(name):
    ids = ["3", "3", "", *map(str, np.arange(37) * 5 % 11)]
    table = planted().assign(**{name: ids})
    table.iloc[5, 0] = np.nan
    table.to_csv("a.csv", index=False)
    explorer = pt.explore("a.csv")
    assert (name in explorer.analysis.X) == (name == "tag")
    explorer.labels.value = name
    assert downloaded(explorer, "scores")[name].tolist() == downloaded(explorer, "rebuilt rows")[name].tolist()
    assert downloaded(explorer, "scores")[name].tolist() == ids[:5] + ids[6:]
    assert downloaded(explorer, "rows left out")[name].tolist() == ids[5:6]
    assert_the_shown_python_repeats_it(explorer)


def choose(explorer):
    explorer.options.value = "missing=[7]"
    explorer.columns.value, explorer.standardize.value, explorer.k.value = [0, 2, 3, 4], False, 3
    explorer.results.color.value, explorer.results.up.value = "other", 3


def assert_still_chosen(explorer, table):
    assert explorer.options.value == "missing=[7]" and (explorer.analysis.k, explorer.standardize.value) == (3, False)
    assert np.allclose(explorer.analysis.X, table[list("acde")])
    assert "table['other']" in explorer.code and "components=(1, 3)" in explorer.code


def grouped(seed):
    return planted(seed=seed).assign(kind=["x", "y"] * 20, other=["u"] * 20 + ["v"] * 20)


def test_choices_survive_a_new_option_and_a_corrected_upload_and_each_version_keeps_its_python():
    grouped(9).to_csv("a.csv", index=False)  # an older copy, which must be neither read nor replaced
    explorer = pt.explore()
    upload(explorer, "a.csv", grouped(0).to_csv(index=False).encode())
    choose(explorer)
    explorer.options.value += ", index=False"
    explorer.options.value = "missing=[7]"
    assert_still_chosen(explorer, grouped(0))
    first = explorer.code
    explorer.read_again()
    assert "upload it again" in words(explorer.message)
    upload(explorer, "a.csv", b"a,b,c\n1,oops,2\n3,4,5\n5,6,9\n")
    assert explorer.analysis is None
    upload(explorer, "a (1).csv", grouped(1)[["kind", "other", *"bacde"]].to_csv(index=False).encode())
    assert_still_chosen(explorer, grouped(1))
    for code, seed in (first, 0), (explorer.code, 1):
        exec(code.partition("\nprint(")[0], names := {})
        assert np.allclose(names["X"], grouped(seed)[list("acde")])
    assert np.allclose(pd.read_csv("a.csv")["a"], grouped(9)["a"])
    next_day = pt.explore()
    next_day.source.label = "Upload: a (1).csv"
    assert np.allclose(next_day.analysis.X["a"], grouped(1)["a"])


def test_nothing_is_shown_or_saved_from_a_file_that_has_changed_or_gone():
    grouped(0).to_csv("a.csv", index=False)
    explorer = pt.explore()
    explorer.source.label = "File: a.csv"
    choose(explorer)
    grouped(1).to_csv("a.csv", index=False)
    with pytest.raises(RuntimeError):
        explorer.results.report.contents()
    assert "has changed" in words(explorer.message) and explorer.analysis is None and not explorer.account.value
    press(explorer, "Read it again")
    assert_still_chosen(explorer, grouped(1))
    grouped(2).to_csv("a.csv", index=False)
    explorer.missing.value = "fill"
    assert_still_chosen(explorer, grouped(2))
    Path("a.csv").rename("b.csv")
    explorer.read_again()
    assert "no file a.csv" in words(explorer.message) and explorer.source.label == "File: a.csv" and not explorer.code


@pytest.mark.parametrize("passed", ["X", "table", "scores", "mine", "X[['a', 'b', 'c']]", "X + 1", "X.to_numpy()"])
def test_the_python_for_a_table_in_memory_runs_twice_in_the_same_notebook(passed):
    name = re.match(r"\w+", passed)[0]
    Path("cell.py").write_text(f"explorer = pt.explore(\n    {passed})", encoding="utf-8")
    names = {"pt": pt, name: planted().abs()}
    exec(compile(Path("cell.py").read_bytes(), Path("cell.py").absolute(), "exec"), names)
    explorer = names["explorer"]
    explorer.logs.value = "log"
    for _ in range(2):
        exec(explorer.code.partition("\nprint(")[0], names)
        assert np.allclose(names["model"].variances, explorer.analysis.model.variances)
    assert names[name].equals(planted().abs())


def test_the_python_leaves_the_notebooks_own_variables_alone():
    exec("explorer = pt.explore()", names := {"pt": pt, "X": 1, "model": 2})
    exec(names["explorer"].code.partition("\nprint(")[0], names)
    assert (names["X"], names["model"], names["scores"].shape) == (1, 2, (342, 2))


def test_the_learners_words_stay_with_their_table():
    explorer = pt.explore()
    box = explorer.results.words["data"]
    box.value = "Birds.\nOne a row."
    explorer.source.label = "Course data: wine"
    assert box.value == ""
    explorer.source.label = "Course data: penguins"
    assert explorer.results.keep.contents().decode() == "# Birds.\n# One a row.\n" + explorer.code


def test_a_correlation_matrix_is_asked_about():
    explorer = pt.explore(data := planted().corr())
    assert "from_covariance" in words(explorer.message)
    press(explorer, "observations")
    assert_the_shown_python_repeats_it(explorer, data=data)


def test_an_upload_cannot_choose_where_it_is_saved(tmp_path):
    upload(pt.explore(), "../..\\x/__init__.py", b"x,y\n1,2\n4,3\n")
    (saved,) = (path for path in tmp_path.rglob("*") if path.is_file())
    assert saved.parent == tmp_path / "uploads" and not saved.name.startswith("__init__.")


@pytest.mark.parametrize(
    ("name", "is_same"), [("a_fixed.csv", True), ("a.tsv", True), ("ages.csv", False), ("a2.csv", False)]
)
def test_only_a_version_of_the_same_file_keeps_its_options(name, is_same):
    explorer = pt.explore()
    upload(explorer, "a.csv", planted().to_csv(index=False).encode())
    explorer.options.value = "rows=(2, 11)"
    upload(explorer, name, planted(seed=1).to_csv(index=False).encode())
    assert len(explorer.analysis.X) == (10 if is_same else 40)
