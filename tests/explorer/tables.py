"""Tables for the explorer's tests."""

import numpy as np
import pandas as pd

AWKWARD = ["<img src=x onerror=alert(1)>", "cost $a$ in $", "=1+1", 'it\'s "so", \\n', "-größe", "a\nb"]


def planted(n=40, names="abcde", seed=0):
    """Two strong components and a little noise, in columns of very different sizes."""
    random, p = np.random.default_rng(seed), len(names)
    values = random.normal(size=(n, 2)) @ random.normal(size=(2, p)) + 0.1 * random.normal(size=(n, p))
    return pd.DataFrame(values * 10.0 ** (np.arange(p) % 4) - 3, columns=list(names))


def awkward():
    table = planted(names=AWKWARD)
    table.index = pd.Index([f"@<i>$r{i}$</i>" for i in range(len(table))], name="+who")
    table["<u>kind</u>"] = ["=cmd()", "<script>$x$</script>"] * (len(table) // 2)
    table.iloc[3, 0] = np.nan
    return table
