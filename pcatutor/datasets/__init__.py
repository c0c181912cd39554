"""The course's data sets, as DataFrames with one observation in each row.

Measurements are float columns. Labels such as the species are categorical columns, which `fit` refuses to
take for measurements; `labels=False` leaves them out. Each table carries `attrs["credit"]` and
`attrs["units"]`, which maps every measurement to its unit.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pcatutor.datasets.arrays import MISSING, load

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["digits", "penguins", "sea_temperature", "wine"]


def penguins(*, labels: bool = True) -> "pd.DataFrame":
    """344 penguins of three species, measured in the Palmer Archipelago, Antarctica.

    The measurements are `bill_length_mm`, `bill_depth_mm` and `flipper_length_mm` in millimetres and
    `body_mass_g` in grams. The labels are `species`, `island`, `sex` and `year`. Two birds have no
    measurements, so `penguins(labels=False).dropna()` is 342×4. Nine more lack only their sex.

    Credit: Horst, Hill and Gorman (2020), palmerpenguins. CC0.
    """
    return _load(
        "penguins",
        credit="Horst, Hill and Gorman (2020), palmerpenguins. CC0.",
        units={"bill_length_mm": "mm", "bill_depth_mm": "mm", "flipper_length_mm": "mm", "body_mass_g": "g"},
        labels=labels,
    )


def wine(*, labels: bool = True) -> "pd.DataFrame":
    """178 wines from one region of Italy, with 13 chemical measurements of each.

    The label is `cultivar`: A, B or C. The source states no units, and the columns' scales differ widely.

    Credit: Aeberhard and Forina, UCI Machine Learning Repository. CC BY 4.0.
    """
    return _load(
        "wine",
        credit="Aeberhard and Forina, UCI Machine Learning Repository. CC BY 4.0.",
        units="not stated",
        labels=labels,
    )


def digits(*, labels: bool = True) -> "pd.DataFrame":
    """1797 handwritten digits, each an 8×8 image laid out row by row in 64 columns.

    `pixel_r_c` counts the inked dots, 0 to 16, in one 4×4 block of the scan. Three pixels are blank in every
    image. The label is `digit`, 0 to 9.

    Credit: Alpaydin and Kaynak, UCI Machine Learning Repository. CC BY 4.0.
    """
    return _load(
        "digits",
        credit="Alpaydin and Kaynak, UCI Machine Learning Repository. CC BY 4.0.",
        units="inked dots of 16",
        labels=labels,
    )


def sea_temperature(*, labels: bool = True) -> "pd.DataFrame":
    """Monthly mean sea surface temperature in °C, in the Pacific at 0–10°S and 80–90°W.

    The 61 rows are the years 1950 to 2010, which form the index. The 12 columns are `Jan` to `Dec`.

    Credit: NOAA National Weather Service, ERSST.V3B, Niño 1+2 region. Public domain.
    """
    return _load(
        "sea_temperature",
        credit="NOAA National Weather Service, ERSST.V3B, Niño 1+2 region. Public domain.",
        units="°C",
        labels=labels,
        index="year",
    )


def _load(
    name: str, *, credit: str, units: str | Mapping[str, str], labels: bool = True, index: str | None = None
) -> "pd.DataFrame":
    import pandas as pd  # only here, because the figures use the arrays

    data = load(name)
    described = {
        heading: label.astype(int) if label[0].isdigit() else [None if x == MISSING else x for x in label.tolist()]
        for heading, label in data.labels.items()
    }
    rows = pd.Index(described.pop(index), name=index) if index else None
    table = pd.DataFrame(data.values, index=rows, columns=data.names)
    if labels and described:
        table = pd.DataFrame(described).astype("category").join(table)
    table.attrs = {
        "credit": credit,
        "units": dict.fromkeys(data.names, units) if isinstance(units, str) else dict(units),
    }
    return table
