import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_digits, load_wine
from statsmodels.datasets import elnino

import pcatutor as pt


def test_values_and_labels_equal_their_sources():
    for ours, label, source in [
        (pt.datasets.wine, "cultivar", load_wine()),
        (pt.datasets.digits, "digit", load_digits()),
    ]:
        assert_array_equal(ours(labels=False), source.data)
        assert_array_equal(ours()[label].cat.codes, source.target)
    assert_array_equal(pt.datasets.sea_temperature().reset_index(), elnino.load_pandas().data)


def test_penguins_keep_their_missing_cells():
    penguins = pt.datasets.penguins()
    assert penguins["species"].value_counts().to_dict() == {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}
    assert len(penguins.dropna()) == 333
    assert pt.datasets.penguins(labels=False).dropna().shape == (342, 4)


@pytest.mark.parametrize("name", pt.datasets.__all__)
def test_only_measurements_are_numeric_and_each_has_a_unit(name):
    load = getattr(pt.datasets, name)
    table = load()
    assert list(table.select_dtypes("number")) == list(table.attrs["units"])
    assert table.attrs["credit"] in load.__doc__


def test_a_label_cannot_be_fitted_by_accident():
    with pytest.raises(ValueError, match="'digit' holds category labels"):
        pt.fit(pt.datasets.digits())


def test_every_data_set_takes_labels_false():
    for name in pt.datasets.__all__:
        assert set(getattr(pt.datasets, name)(labels=False).dtypes) == {np.dtype(float)}
