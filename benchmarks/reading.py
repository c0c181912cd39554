"""Time and memory of `read_table` on tidy files, beside pandas told how to read them."""

import io
import re
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from pcatutor.tables import read_table

Reader = Callable[[io.BytesIO], object]


def _csv(n: int, p: int, decimals: int = 4) -> bytes:
    values = np.random.default_rng(0).normal(50, 10, size=(min(n, 200_000 // p), p))
    block = [",".join(f"{value:.{decimals}f}" for value in row) for row in values]
    header = ",".join(["name", *(f"x{j}" for j in range(p))])
    return "\n".join([header, *(f"row{i},{block[i % len(block)]}" for i in range(n))]).encode()


def _seconds(read: Reader, data: bytes) -> float:
    times = []
    for _ in range(10 if len(data) < 100_000 else 3):
        start = time.perf_counter()
        read(io.BytesIO(data))
        times.append(time.perf_counter() - start)
    return min(times)


def _peak_bytes(read: Reader, data: bytes) -> int:
    tracemalloc.start()
    read(io.BytesIO(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _timed(what: str, name: str, peer: Reader, data: bytes) -> tuple[str, str, str, str]:
    ours, theirs = _seconds(read_table, data), _seconds(peer, data)
    return f"`read_table`, {what}", f"`pandas.{name}`", f"{ours / theirs:.1f}× its time ({ours:.2g} s)", ""


def _by_path(path: Path, decimals: int) -> Iterator[tuple[str, str, str, str]]:
    """Given a path, pandas 3.1 maps the file and reads it on every core."""
    what, size = (
        f"`read_table`, 100,000 × 50 by path, {decimals} decimals",
        path.write_bytes(_csv(100_000, 50, decimals)),
    )
    ours, theirs = _seconds(lambda _: read_table(path), b""), _seconds(lambda _: pd.read_csv(path), b"")
    yield what, "`pandas.read_csv`", f"{ours / theirs:.1f}× its time ({ours:.2g} s)", "3×"
    yield (
        f"{what}, peak memory",
        "the file",
        f"{_peak_bytes(lambda _: read_table(path), b'') / size:.1f}× its size",
        "3×",
    )


def rows() -> Iterator[tuple[str, str, str, str]]:
    """Yield (what, beside, measured, target)."""
    for n, p in (150, 5), (100_000, 50), (2_000, 5_000):
        yield _timed(f"{n:,} × {p:,} CSV", "read_csv", pd.read_csv, _csv(n, p))
    for decimals in 4, 15:
        with tempfile.TemporaryDirectory() as folder:
            yield from _by_path(Path(folder, "large.csv"), decimals)
    data = _csv(10_000, 50)
    yield _timed("10,000 × 50, $ on every cell", "read_csv", pd.read_csv, re.sub(rb",(?=\d)", b",$", data))
    european = data.replace(b",", b";").replace(b".", b",")
    yield _timed("10,000 × 50, decimal commas", "read_csv", partial(pd.read_csv, sep=";", decimal=","), european)
    book = io.BytesIO()
    pd.read_csv(io.BytesIO(_csv(2_000, 50))).to_excel(book, index=False)
    yield _timed("2,000 × 50 xlsx", "read_excel", partial(pd.read_excel, engine="calamine"), book.getvalue())
