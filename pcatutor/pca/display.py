"""Results as short labelled tables, in text and HTML, rounded so that every platform prints the same."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from pcatutor.pca.inputs import Array
from pcatutor.safe_text import without_maths
from pcatutor.text_tables import text_table

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 15
MOST_DIRECTIONS = 6

Column: TypeAlias = tuple[str, Array, Callable[[float], str]]  # its heading, numbers and format


@dataclass(frozen=True)
class Table:
    caption: str
    labels: Sequence[Hashable]
    columns: Sequence[Column]

    def title(self) -> str:
        cut = f" (first {MOST_ROWS} of {len(self.labels)} rows)" if len(self.labels) > MOST_ROWS else ""
        return self.caption + cut

    def cells(self) -> list[list[str]]:
        """The heading row, then each row behind its label."""
        return [["", *(heading for heading, _, _ in self.columns)]] + [
            [str(label), *(write(numbers[i]) for _, numbers, write in self.columns)]
            for i, label in enumerate(self.labels[:MOST_ROWS])
        ]

    def text(self) -> str:
        return f"{self.title()}\n{text_table(self.cells())}"

    def html(self) -> str:
        (_, *headings), *rows = ([escape(cell) for cell in row] for row in self.cells())
        head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
        body = "".join(
            f'<tr><th scope="row">{label}</th>{"".join(f"<td>{cell}</td>" for cell in row)}</tr>'
            for label, *row in rows
        )
        return (
            '<table style="margin: 0 0 1em"><caption style="caption-side: top; text-align: left">'
            f"{escape(self.title())}</caption>"
            f"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>"
        )


class Printable:
    """A result that shows itself as a headline and some tables."""

    def _printed(self) -> tuple[str, list[Table]]:
        raise NotImplementedError

    def __repr__(self) -> str:
        headline, tables = self._printed()
        return "\n\n".join([headline, *(table.text() for table in tables)])

    def _repr_html_(self) -> str:
        headline, tables = self._printed()
        shown = f"<p><strong>{escape(headline)}</strong></p>" + "".join(table.html() for table in tables)
        return without_maths(shown)


def by_component(variances: Array) -> Table:
    shares = variances / variances.sum()
    columns = [("variance", variances, significant), ("share", shares, percent)]
    columns.append(("cumulative", shares.cumsum(), percent))
    return Table("Components", component_names(len(variances)), columns)


def by_variable(names: Sequence[Hashable], first_columns: Sequence[Column], directions: Array) -> Table:
    m = directions.shape[1]
    shown = component_names(min(m, MOST_DIRECTIONS))
    caption = "Variables and directions" + (f" PC1 to {shown[-1]}" if m > len(shown) else "")
    entries = [(name, directions[:, j], fixed) for j, name in enumerate(shown)]
    return Table(caption, names, [*first_columns, *entries])


def significant(value: float) -> str:
    value = float(f"{value:.9g}")  # first drop the digits that vary by platform, which could tip a tie
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e10 else f"{value:z.5g}"


def fixed(value: float) -> str:
    return f"{round(value, 9):z.3f}"


def percent(value: float) -> str:
    return f"{round(value, 9):z.2%}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def component_names(k: int) -> list[str]:
    return [f"PC{j + 1}" for j in range(k)]


def frame(values: Array, index: Sequence[Hashable], columns: Sequence[Hashable]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(
        np.array(values),
        index=pd.Index(list(index), name=getattr(index, "name", None)),
        columns=pd.Index(list(columns)),
    )
