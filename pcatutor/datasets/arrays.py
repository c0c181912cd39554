"""The shipped data as NumPy arrays, for whatever must run without pandas."""

import csv
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

MISSING = "NA"
_LABELS = ("species", "island", "sex", "year", "cultivar", "digit")


@dataclass(frozen=True)
class Data:
    names: list[str]  # of the p measurements
    values: NDArray[np.float64]  # n×p, with NaN for a gap
    labels: dict[str, NDArray[np.str_]]  # n of each

    def columns(self, *names: str) -> NDArray[np.float64]:
        return self.values[:, [self.names.index(name) for name in names]]

    def complete(self) -> "Data":
        """Without the rows that lack a measurement."""
        rows = ~np.isnan(self.values).any(axis=1)
        return Data(self.names, self.values[rows], {name: label[rows] for name, label in self.labels.items()})


def load(name: str) -> Data:
    """One of "penguins", "wine", "digits" and "sea_temperature"."""
    header, *rows = csv.reader((files(__package__) / "data" / f"{name}.csv").read_text(encoding="utf-8").splitlines())
    columns = dict(zip(header, zip(*rows, strict=True), strict=True))
    labels = {heading: np.array(columns.pop(heading)) for heading in header if heading in _LABELS}
    numbers = [[np.nan if cell == MISSING else float(cell) for cell in column] for column in columns.values()]
    return Data(list(columns), np.array(numbers).T, labels)
