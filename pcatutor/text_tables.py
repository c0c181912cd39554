"""Tables for a terminal."""

from collections.abc import Collection, Sequence


def text_table(rows: Sequence[Sequence[object]], words: Collection[int] = (0,)) -> str:
    """The columns at the places in `words` are set to the left, and the others to the right."""
    from tabulate import tabulate  # only here, so that a fit does not wait for it

    sides = ["left" if place in words else "right" for place in range(len(rows[0]))]
    return tabulate(rows, tablefmt="plain", colalign=sides, disable_numparse=True)
