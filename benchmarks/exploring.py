"""The kernel's time to answer each action in `pt.explore`, beside the bare computation."""

import timeit
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

import pcatutor as pt


def _seconds(action: Callable[[], object], repeat: int = 3) -> float:
    return min(timeit.repeat(action, number=1, repeat=repeat))


def _table(n: int, p: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    values = random.normal(size=(n, 3)) @ random.normal(size=(3, p)) + 0.5 * random.normal(size=(n, p))
    return pd.DataFrame(values).add_prefix("x").assign(group=random.choice(list("ABC"), n))


def _actions(n: int, p: int) -> Iterator[tuple[str, str, str, str]]:
    table = _table(n, p)
    X, explorer = table.drop(columns="group"), pt.explore(table)

    def change_k() -> None:
        explorer.k.value = 2 if explorer.k.value == 3 else 3
        assert explorer.analysis.k == explorer.k.value

    def pick_row() -> None:
        explorer.results.row.value = "7" if explorer.results.row.value == "8" else "8"

    def line(what: str, ours: float, beside: str, theirs: float, target: str = "") -> tuple[str, str, str, str]:
        measured = f"{ours / theirs:.2f}× its time ({1000 * ours:,.0f} ms)"
        return f"`explore`, {n:,} × {p}, {what}", beside, measured, target

    bare = "`fit`, then `scores`", _seconds(lambda: pt.fit(X, standardize=True).scores(X, 3))
    yield line("opening", _seconds(lambda: pt.explore(table), 2), *bare)
    yield line("changing k", _seconds(change_k), *bare, "under 1 s")
    yield line("picking a row", _seconds(pick_row), *bare, "under 100 ms")
    yield line("writing the report", _seconds(explorer.results.report.contents, 1), *bare)
    export = _seconds(explorer.results.downloads["rebuilt rows"].contents, 1)
    part = X.head(10_000)  # pandas would take most of this benchmark's time over every row
    beside = "`DataFrame.to_csv`" + f", scaled up from {len(part):,} rows" * (len(part) < n)
    yield line("exporting the rebuilt rows", export, beside, _seconds(part.to_csv, 1) * n / len(part))
    explorer = pt.explore(X.mask(np.random.default_rng(1).random(X.shape) < 0.02))
    explorer.missing.value = "fill"
    yield line("changing k with 2% of cells estimated", _seconds(change_k, 1), *bare)


def rows() -> Iterator[tuple[str, str, str, str]]:
    """Yield (what, beside, measured, target)."""
    yield from _actions(300, 10)
    yield from _actions(100_000, 50)
    yield from _actions(24, 20_000)
