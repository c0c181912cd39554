"""The report holds what lesson 13 asks for, and the Python gives the same tables and plots."""

import html
import re
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from sklearn.decomposition import PCA

import pcatutor as pt
from tests.explorer.tables import AWKWARD, awkward, genes, planted, spectra


def page_of(explorer):
    return explorer.results.report.contents().decode()


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL)).split())


def test_the_report_of_the_penguins_against_scikit_learn():
    explorer = pt.explore(pt.datasets.penguins())
    explorer.results.words["findings"].value = "PC1 is <size>."
    text = text_of(page := page_of(explorer))
    X = pt.datasets.penguins(labels=False).dropna()
    Z = (X - X.mean()) / X.std()
    theirs = PCA(2).fit(Z)
    E = Z - theirs.inverse_transform(theirs.transform(Z))
    odd = [int(row) for row in re.findall(r'"row">(\d+)</th>', page)]
    assert (E**2).sum(axis=1).idxmax() in odd and 6 <= len(odd) <= 8
    others = X.drop(odd)
    without = PCA(2).fit((others - others.mean()) / others.std())
    for said in [
        "n = 342 observations of p = 4 variables",
        "Horst, Hill and Gorman",
        "Left out 2 rows (no value in any chosen column), labelled 3, 271",
        "centered and standardized",
        "divide by n − 1",
        "k = 2 is the fewest components that hold 80%",
        "Parallel analysis (100 shuffles, 95th percentile) gives k = 1",
        f"PC2 {theirs.explained_variance_[1]:.3g} {theirs.explained_variance_ratio_[1]:.1%}",
        f"body_mass_g (g) 4200 802 {np.sqrt((E**2).mean())['body_mass_g'] * X['body_mass_g'].std():.3g}",
        "PC1 goes with higher flipper_length_mm, body_mass_g, bill_length_mm, and with lower bill_depth_mm",
        f"bill_depth_mm (mm) −{abs(np.corrcoef(Z['bill_depth_mm'], theirs.transform(Z)[:, 0])[0, 1]):.2f}",
        f"PC1 {theirs.explained_variance_ratio_[0]:.1%} {without.explained_variance_ratio_[0]:.1%}",
        "(beyond) bill_length_mm",
        "PC1 is <size>.",
        " ".join(explorer.code.split()),
    ]:
        assert said in text


TABLES = {
    "penguins": (pt.datasets.penguins(), {}),
    "spectra": (spectra(30, 60), {"standardize": False}),
    "genes": (genes(60), {"turned": True, "logs": "log1p"}),
    "estimated": (awkward(), {"missing": "fill"}),
    "three rows": (planted(3), {}),
    "one component": (pd.DataFrame({"a": [1, 2, 4, 7, 9], "b": [2, 4, 8, 14, 18]}), {}),
}


def contents(figure):
    """Its points, lines, bars and words."""
    ax = figure.axes[0]
    numbers = [line.get_xydata().ravel() for line in ax.lines] + [bars.datavalues for bars in ax.containers]
    words = [ax.get_xlabel(), ax.get_title(), *(text.get_text() for text in figure.findobj(Annotation))]
    return np.concatenate(numbers).round(6).tolist(), words, ax.get_legend() and list(map(str, ax.get_legend().texts))


@pytest.mark.parametrize(("data", "choices"), TABLES.values(), ids=TABLES)
def test_the_python_draws_the_reports_pictures(data, choices, capsys):
    plt.close("all")  # other tests may have left some
    explorer = pt.explore(data)
    for name, value in choices.items():
        getattr(explorer, name).value = value
    with mock.patch.object(plt, "close", wraps=plt.close) as close:
        count = page_of(explorer).count("<img")
    reported = [contents(call.args[0]) for call in close.call_args_list if isinstance(call.args[0], Figure)]
    assert not plt.get_fignums() and len(reported) == count >= 3
    with mock.patch.object(plt, "show"):
        exec(explorer.code, {"data": data})
    drawn = [contents(plt.figure(number)) for number in plt.get_fignums()]
    plt.close("all")
    assert len(drawn) == count and all(picture in reported for picture in drawn)
    assert str(explorer.analysis.model.loadings_table(explorer.analysis.k)) in capsys.readouterr().out


def test_the_page_needs_nothing_else_and_names_stay_text():
    explorer = pt.explore(awkward())
    explorer.results.words["data"].value = "<script>alert(1)</script>"
    page = page_of(explorer)
    assert set(re.findall(r"<(script|link|iframe|u|i)\b|<img src=(?!\"data:)", page)) == set()
    assert AWKWARD[0] in text_of(page) and "<script>alert(1)</script>" in text_of(page)


def test_correlated_noise_a_k_of_ones_own_and_near_ties_are_reported():
    explorer = pt.explore(spectra())
    explorer.standardize.value, explorer.k.value = False, 5
    text = text_of(page_of(explorer))
    assert "Held-out cells find no k" in text and "k = 5 was kept, although" in text and "PC4 and PC5" in text
    assert re.search(r"PC1 goes with higher \d+\.\d+ to \d+", text)
