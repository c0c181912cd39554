from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text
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


def test_added_rows_keep_their_groups_colours_and_the_legend_stays_true(ax):
    def colours(lines):
        return [(to_hex(line.get_color()), line.get_marker()) for line in lines]

    old, new = X[SPECIES[X.index] != "Adelie"], X[SPECIES[X.index] != "Chinstrap"][::20]
    pt.plots.scores(MODEL, old, SPECIES, ax=ax)
    pt.plots.scores(MODEL, new, list(SPECIES[new.index]), ax=ax)
    chinstrap, gentoo, adelie, new_gentoo = (line for line in ax.lines if line.get_marker() != "None")
    legend = ax.get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["Chinstrap", "Gentoo", "Adelie", "added rows"]
    assert (
        colours(legend.legend_handles[:3]) == colours([chinstrap, new_gentoo, adelie])
        and len(set(colours([chinstrap, gentoo, adelie]))) == 3
    )
    assert colours([gentoo]) == colours([new_gentoo]) and new_gentoo.get_markerfacecolor() == "none"
    assert_allclose(new_gentoo.get_xydata(), MODEL.scores(new[SPECIES[new.index] == "Gentoo"], 2))


@pytest.mark.parametrize("names", [[300, 5], pd.Series({300: "300", 5: "5"}).reindex(SPECIES.index)])
def test_names_stand_at_their_points(ax, names):
    pt.plots.scores(MODEL, X, names=names, ax=ax)
    assert [text.get_text() for text in ax.texts] == ["5", "300"]
    assert_allclose([text.xy for text in ax.texts], MODEL.scores(X, 2).loc[[5, 300]])


def test_an_ellipse_holds_95_percent_of_a_normal_group(ax):
    rows = np.random.default_rng(0).normal(size=(8000, 2))
    rows[:4000] = rows[:4000] @ [[3, 2], [0, 1]] + (9, -4)
    model = pt.fit(rows)
    pt.plots.scores(model, rows, ["a"] * 4000 + ["b"] * 4000, ellipses=True, ax=ax)
    for ellipse, points in zip(ax.patches, np.split(model.scores(rows), 2), strict=True):
        assert abs(ellipse.contains_points(ax.transData.transform(points), radius=0).mean() - 0.95) < 0.012


def test_colour_by_a_number_shares_one_scale_with_added_rows(ax):
    mass = X["body_mass_g"]
    pt.plots.scores(MODEL, X[:100], color_by=mass[::-1], ax=ax)
    pt.plots.scores(MODEL, X[100:], color_by=mass, ax=ax)
    first, added = ax.collections
    assert_allclose(first.get_array(), mass[:100])
    assert first.get_clim() == added.get_clim() == (mass.min(), mass.max()) and len(ax.figure.axes) == 2


def test_distances_are_drawn_against_their_limits_and_an_odd_new_row_is_named(ax):
    limits, new = pt.distance_limits(X, 2, standardize=True), X[:2].set_axis(["plain", "odd"])
    new.loc["odd", "bill_length_mm"] = 90
    pt.plots.distances(limits, new, ax=ax)
    points, upright, level = ax.lines
    assert_allclose(points.get_xydata().T, [MODEL.score_distance(new, 2), MODEL.residual_distance(new, 2)])
    assert (upright.get_xdata()[0], level.get_ydata()[0]) == (limits.score, limits.residual)
    assert [text.get_text() for text in ax.texts] == ["odd"]


def test_names_of_points_that_nearly_coincide_do_not_overlap(ax):
    rows = np.vstack([[[9, 0], [-9, 1], [0, -4]], np.random.default_rng(0).normal(size=(8, 2)) / 100])
    pt.plots.scores(pt.fit(rows), rows, names=[f"row {i}" for i in range(11)], ax=ax).figure.draw_without_rendering()
    boxes = [Text.get_window_extent(text).padded(-1) for text in ax.texts]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 11


def test_of_many_variables_in_no_order_the_largest_are_drawn(ax):
    table = pd.DataFrame(
        np.random.default_rng(0).normal(size=(9, 200)), columns=[f"g{r * 7 % 200}" for r in range(200)]
    )
    pt.plots.loadings(pt.fit(table.assign(g14=table["g14"] * 50)), ax=ax)
    assert ax.get_yticklabels()[0].get_text() == "g14" and "20 largest of 200" in ax.get_xlabel()


@pytest.mark.parametrize(("name", "label"), [("{}", "Variable"), ("{} nm", "Variable (nm)"), ("X{}", "Variable")])
def test_the_loadings_of_spectra_are_drawn_against_wavelength(ax, name, label):
    nm = np.geomspace(1700, 900, 50).round(1)
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 50)), columns=map(name.format, nm))
    assert_allclose(pt.plots.loadings(pt.fit(table), ax=ax).lines[0].get_xdata(), nm)
    assert ax.get_xlabel() == label


@pytest.mark.parametrize("draw", [pt.plots.scores, pt.plots.biplot])
def test_a_group_that_is_a_number_keeps_its_colour_whatever_its_type(ax, draw):
    draw(MODEL, X[:6], [1, 2, 3] * 2, ax=ax)
    draw(MODEL, X[6:8], [3.0, 3.0], ax=ax)
    *_, third, added = (line for line in ax.lines if line.get_marker() != "None")
    assert added.get_color() == third.get_color() == palette.GROUPS[2]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["1", "2", "3", "added rows"]
