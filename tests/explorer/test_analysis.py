"""The explorer's starting choices and its PCA, with no widget."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

import pcatutor as pt
from pcatutor.explorer.analysis import Settings, analyse
from pcatutor.explorer.pictures import MOST_POINTS, drawn, rows_scene
from pcatutor.explorer.sources import parse_options
from pcatutor.explorer.survey import distinct_names, survey
from tests.explorer.tables import genes, planted, spectra

ALL = tuple("abcde")


@pytest.mark.parametrize("standardize", [True, False])
def test_it_agrees_with_scikit_learn(standardize):
    table = planted()
    table.iloc[[2, 7], 1] = np.nan
    analysis = analyse(table, Settings(tuple("abde"), standardize, k=2))
    X = table.drop(index=[2, 7], columns="c")
    scale = X.std() if standardize else 1
    theirs = PCA(2).fit(X / scale)
    scores = theirs.transform(X / scale)
    assert analysis.left_out.tolist() == [2, 7]
    assert np.allclose(abs(analysis.scores), abs(scores))
    assert np.allclose(analysis.rebuilt / scale, theirs.inverse_transform(scores))
    assert np.allclose(analysis.distances[:, 0] ** 2, (scores**2 / theirs.explained_variance_).sum(axis=1))


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("town", ["x", "y"] * 20, "text"),
        ("when", pd.date_range("2020", periods=40), "dates"),
        ("flat", 2.5, "constant"),
        ("blank", np.nan, "empty"),
        ("ratio", [np.inf, *np.sqrt(range(39))], "infinite"),
        ("rare", [1.5, 2.5] + [np.nan] * 38, "38 of its 40"),
        ("running", range(40), "counts the rows"),
        ("plotId", np.arange(40) ** 2, "label"),
        ("Student number", np.arange(40) ** 2, "label"),
        ("Class", [0, 1] * 20, "label"),
        ("year", [2007, 2009] * 20, "label"),
        ("Patient", np.arange(40) ** 2, "label"),
        ("sample", np.arange(40) // 2, "label"),
        ("labels", [0, 1] * 20, "label"),
        ("Wavelength (nm)", np.linspace(400, 700, 40), "label"),
    ],
)
def test_a_column_that_is_no_measurement_starts_left_out_with_its_reason(name, cells, reason):
    table = planted()
    table.insert(5, name, cells, allow_duplicates=True)
    found = survey(table)
    assert found.measurements == ALL and reason in found.doubts[name]


@pytest.mark.parametrize("name", ["visits per year", "malic acid", "lipid", "sales target", "rating", "NO", "protein"])
def test_whole_numbers_are_otherwise_measurements(name):
    assert survey(planted().assign(**{name: np.arange(40) * 7 % 31})).measurements == (*ALL, name)


def test_only_a_shared_stated_unit_turns_standardizing_off():
    tables = pt.datasets.sea_temperature(), pt.datasets.penguins(), pt.datasets.wine(), planted()
    assert [survey(table).standardize for table in tables] == [False, True, True, True]


def test_gaps_are_filled_when_dropping_would_lose_most_rows():
    truth = planted(200, "abcdefgh")
    gaps = np.random.default_rng(1).random(truth.shape) < 0.15
    gaps[0] = True
    analysis = analyse(truth.mask(gaps), Settings(tuple(truth)))
    assert (analysis.settings.missing, analysis.left_out.tolist(), analysis.k) == ("fill", [0], analysis.fill_k)
    errors = ((analysis.X - truth.iloc[1:]) / truth.std()).to_numpy()
    assert not errors[~gaps[1:]].any() and errors[gaps[1:]].std() < 0.4


def test_k_starts_at_80_percent_and_stops_at_the_rank():
    wine = pt.datasets.wine(labels=False)
    assert analyse(wine, Settings(tuple(wine))).k == PCA(0.8).fit(wine / wine.std()).n_components_
    table = planted(names="ab").assign(total=lambda table: table.a + table.b)
    analysis = analyse(table, Settings(tuple(table), k=3))
    assert analysis.k == 2 and not analysis.distances[:, 1].any()


def test_a_large_table_is_drawn_as_a_sample_that_holds_the_planted_odd_rows():
    table = planted(30_000)
    table.iloc[123, 2] += 5 * table["c"].std()
    table.iloc[456] = table.mean() + 3 * (table.loc[table["a"].idxmax()] - table.mean())
    view = drawn(analyse(table, Settings(ALL, k=2)))
    assert view.oddest[0][0] == 456 and 123 in view.oddest[1][:2]
    assert {123, 456} <= set(view.sample) and len(view.sample) <= MOST_POINTS + 20
    assert "sample of 3,000 of the 30,000 rows" in rows_scene(view, 1, 2, None, None).description


def test_repeated_and_blank_row_labels_are_told_apart():
    assert distinct_names(pd.Index(["Ann", "Bo", "Bo", " ", None])) == ["Ann", "Bo #2", "Bo #3", "#4", "#5"]


@pytest.mark.parametrize("logs", ["log", "log1p"])
def test_a_turned_table_of_logs_agrees_with_scikit_learn(logs):
    table = genes().set_index("Gene").drop(columns=["about", "Length"]) + 1.0
    table.iloc[5, 2] = np.nan
    analysis = analyse(table, Settings(tuple(table), False, k=2, turned=True, logs=logs))
    X = np.log(table.dropna().to_numpy().T + (logs == "log1p"))
    theirs = PCA(2).fit(X)
    assert np.allclose(abs(analysis.scores), abs(theirs.transform(X))) and analysis.names == list(table)
    assert np.allclose(analysis.rebuilt + (logs == "log1p"), np.exp(theirs.inverse_transform(theirs.transform(X))))


def test_the_hint_to_turn_is_for_tables_whose_rows_are_variables():
    unheaded = genes().rename(columns={"Gene": "x"}).drop(columns="Length")
    assert all(
        survey(table).looks_turned
        for table in (genes(), unheaded, spectra().set_index("sample").drop(columns="kind").T)
    )
    others = [spectra(), planted(), *(getattr(pt.datasets, name)() for name in pt.datasets.__all__)]
    assert not any(survey(table).looks_turned for table in others)


def test_options_are_literal_values():
    assert parse_options(' sheet="A, b", missing=[-999, "x"], ') == {"sheet": "A, b", "missing": [-999, "x"]}
    for typed in ("sheet=Data", "';'", "sep=print(1)", "sep=';').x(", ")(sep=';'", "**{}", "sep=", "keep=1, keep=2"):
        with pytest.raises(ValueError, match="name=value|no reading option|given twice"):
            parse_options(typed)


@pytest.mark.parametrize(("heading", "is_measured"), [("Geneid", False), ("gene_name", False), ("Generation", True)])
def test_a_length_is_a_measurement_unless_the_rows_are_genes(heading, is_measured):
    assert ("length" in survey(planted(names=["length", "b"]).rename_axis(heading)).measurements) == is_measured
