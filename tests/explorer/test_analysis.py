"""The explorer's starting choices and its PCA, with no widget."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

import pcatutor as pt
from pcatutor.explorer.analysis import Settings, analyse
from pcatutor.explorer.pictures import MOST_POINTS, drawn, rows_scene
from pcatutor.explorer.sources import parse_options
from pcatutor.explorer.survey import survey
from tests.explorer.tables import planted

ALL = tuple(range(5))


@pytest.mark.parametrize("standardize", [True, False])
def test_it_agrees_with_scikit_learn(standardize):
    table = planted()
    table.iloc[[2, 7], 1] = np.nan
    analysis = analyse(table, Settings((0, 1, 3, 4), standardize, k=2))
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
        ("Unnamed: 0", range(40), "counts the rows"),
        ("plotId", np.arange(40) ** 2, "label"),
        ("Student number", np.arange(40) ** 2, "label"),
        ("Class", [0, 1] * 20, "label"),
        ("year", [2007, 2009] * 20, "label"),
        ("a", np.sqrt(range(40)), "used twice"),
    ],
)
def test_a_column_that_is_no_measurement_starts_left_out_with_its_reason(name, cells, reason):
    table = planted()
    table.insert(5, name, cells, allow_duplicates=True)
    found = survey(table)
    assert found.measurements == ALL and reason in found.doubts[5]


@pytest.mark.parametrize("name", ["visits per year", "malic acid", "lipid", "sales target", "rating"])
def test_whole_numbers_are_otherwise_measurements(name):
    assert survey(planted().assign(**{name: np.arange(40) * 7 % 31})).measurements == (*ALL, 5)


def test_only_a_shared_stated_unit_turns_standardizing_off():
    tables = pt.datasets.sea_temperature(), pt.datasets.penguins(), pt.datasets.wine(), planted()
    assert [survey(table).standardize for table in tables] == [False, True, True, True]


def test_gaps_are_filled_when_dropping_would_lose_most_rows():
    truth = planted(200, "abcdefgh")
    gaps = np.random.default_rng(1).random(truth.shape) < 0.15
    gaps[0] = True
    analysis = analyse(truth.mask(gaps), Settings(tuple(range(8))))
    assert (analysis.missing, analysis.left_out.tolist(), analysis.k) == ("fill", [0], analysis.fill_k)
    errors = ((analysis.X - truth.iloc[1:]) / truth.std()).to_numpy()
    assert not errors[~gaps[1:]].any() and errors[gaps[1:]].std() < 0.4


def test_k_starts_at_80_percent_and_stops_at_the_rank():
    wine = pt.datasets.wine(labels=False)
    assert analyse(wine, Settings(tuple(range(13)))).k == PCA(0.8).fit(wine / wine.std()).n_components_
    table = planted(names="ab").assign(total=lambda table: table.a + table.b)
    analysis = analyse(table, Settings((0, 1, 2), k=3))
    assert analysis.k == 2 and not analysis.distances[:, 1].any()


def test_a_large_table_is_drawn_as_a_sample_that_holds_the_planted_odd_rows():
    table = planted(30_000)
    table.iloc[123, 2] += 5 * table["c"].std()
    table.iloc[456] = table.mean() + 3 * (table.loc[table["a"].idxmax()] - table.mean())
    view = drawn(analyse(table, Settings(ALL, k=2)), survey(table))
    assert view.oddest[0][0] == 456 and 123 in view.oddest[1][:2]
    assert {123, 456} <= set(view.sample) and len(view.sample) <= MOST_POINTS + 20
    assert "sample of 3,000 of the 30,000 rows" in rows_scene(view, 1, 2, None, None).description


def test_repeated_and_blank_row_labels_are_told_apart():
    found = survey(planted(4).set_axis(["Ann", "Bo", "Bo", " "]))
    assert found.row_names == ["Ann", "Bo #2", "Bo #3", "#4"]
    assert [found.find_row(typed) for typed in (" ann", "Bo #3", "Cy")] == [0, 2, None]


def test_options_are_literal_values():
    assert parse_options(' sheet="A, b", missing=[-999, "x"], ') == {"sheet": "A, b", "missing": [-999, "x"]}
    for typed in ("sheet=Data", "';'", "sep=print(1)", "sep=';').x(", ")(sep=';'", "**{}", "sep="):
        with pytest.raises(ValueError, match="name=value|no reading option"):
            parse_options(typed)
