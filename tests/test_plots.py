from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import pcatutor as pt
from pcatutor import palette

SPECIES = pt.datasets.penguins()["species"]
X = pt.datasets.penguins(labels=False).dropna()
MODEL = pt.fit(X, standardize=True)


@pytest.fixture
def ax():
    return Figure().add_subplot()


def test_scree_shows_the_variances_and_the_threshold(ax):
    assert pt.plots.scree(MODEL, 3, threshold=1, ax=ax) is ax
    assert_allclose(ax.containers[0].datavalues, np.linalg.eigvalsh(X.corr())[:0:-1])
    assert_allclose(ax.patches[-1].get_data().values, [1, 1, 1])
    assert ax.texts[0].get_text() == "68.8%"


def test_groups_follow_the_index_and_differ_in_shape(ax):
    pt.plots.scores(MODEL, X, SPECIES[::-1], components=(3, 1), ax=ax)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["Adelie", "Chinstrap", "Gentoo"]
    gentoo = MODEL.scores(X[SPECIES[X.index] == "Gentoo"])
    assert_allclose(ax.lines[2].get_xydata(), gentoo[["PC3", "PC1"]])
    assert len({line.get_marker() for line in ax.lines[:3]}) == 3


def test_rows_without_a_label_are_still_drawn(ax):
    pt.plots.scores(MODEL, X, pt.datasets.penguins()["sex"], ax=ax)
    assert ax.get_legend().get_texts()[2].get_text() == "missing"
    assert len(ax.lines[2].get_xydata()) == 9


def test_a_biplot_point_dotted_with_an_arrow_rebuilds_the_cell(ax):
    pt.plots.biplot(MODEL, X, ax=ax).figure.draw_without_rendering()
    tips = {text.get_text(): text.xy for text in ax.texts}
    per_unit = ax.child_axes[0].get_xlim()[1] / ax.get_xlim()[1]
    arrows = per_unit * np.array([tips[name] for name in X])
    assert_allclose(ax.lines[0].get_xydata() @ arrows.T, MODEL.reconstruct(MODEL.scores(X, 2), "standardized"))


def test_loadings_take_the_colours_of_the_directions_and_never_those_of_kept_and_lost(ax):
    pt.plots.loadings(pt.fit(pt.datasets.wine(labels=False), standardize=True), 6, ax=ax)
    styles = [(to_hex(bars[0].get_facecolor()).upper(), bars[0].get_hatch()) for bars in ax.containers]
    colours = [colour for colour, _ in styles]
    assert colours[:2] == [palette.DIRECTION, palette.SECOND_DIRECTION]
    assert not {palette.PROJECTION, palette.RESIDUAL} & set(colours)
    assert len(set(styles)) == 6


def test_loadings_are_bars_for_few_variables_and_lines_for_many(ax):
    pt.plots.loadings(MODEL, ax=ax)
    assert_allclose(ax.containers[1].datavalues, X.corrwith(MODEL.scores(X)["PC2"]))
    digits = pt.fit(pt.datasets.digits(labels=False))
    ax.clear()
    assert_allclose(pt.plots.loadings(digits, ax=ax).lines[0].get_ydata(), digits.loadings[:, 0])


def test_images_share_one_scale_and_mark_signs_and_gaps(ax):
    pt.plots.image_grid([[1, 0, 0, 0, 0, np.nan], [0, 0, -4, 0, 0, 0]], (2, 3), signed=True, ax=ax)
    assert [image.get_clim() for image in ax.images] == [(-4, 4), (-4, 4)]
    assert ax.images[1].get_array()[0, 2] == -4
    assert [line.get_marker() for line in ax.lines] == ["x", "."]


@pytest.mark.parametrize(
    "draw",
    [
        lambda table: pt.plots.biplot(pt.fit(table), table),
        lambda table: pt.plots.loadings(pt.fit(table)),
        lambda table: pt.plots.scores(pt.fit(table), table, pd.Series(table.columns, name=table.columns[0])),
        lambda table: pt.plots.image_grid(table, titles=table.columns),
    ],
)
def test_names_stay_text(draw):
    names = [r"$\nonsense$", "US$ per AU$", "_hidden", "a^b"]
    figure = draw(pd.DataFrame(X.to_numpy()[:4], columns=names)).figure
    svg = BytesIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")
    plt.close(figure)
    for name in names:
        assert f">{name}</text>".encode() in svg.getvalue()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pt.plots.scree(MODEL, threshold=[1, 2]), "one number, or 4"),
        (lambda: pt.plots.scores(MODEL, X, components=(0, 1)), "PC1 is number 1"),
        (lambda: pt.plots.scores(MODEL, X, components=(1, 1)), "two different"),
        (lambda: pt.plots.scores(MODEL, X, list(SPECIES)), "342 rows but 344 labels"),
        (lambda: pt.plots.scores(MODEL, X, SPECIES[:9]), "index does not match"),
        (lambda: pt.plots.scores(MODEL, X, "species"), "one label for each row"),
        (lambda: pt.plots.scores(MODEL, X, X.index), "342 groups"),
        (lambda: pt.plots.biplot(pt.fit(X.iloc[:, :1]), X.iloc[:, :1]), "needs two components"),
        (lambda: pt.plots.image_grid(np.ones((2, 6))), "Pass shape"),
        (lambda: pt.plots.image_grid(np.ones((401, 4))), "1 to 400 images"),
    ],
)
def test_misuse_is_explained_before_a_figure_is_opened(call, message):
    before = plt.get_fignums()
    with pytest.raises(ValueError, match=message):
        call()
    assert plt.get_fignums() == before
