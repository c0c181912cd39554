"""Tables for the explorer's tests."""

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter1d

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


def genes(n=300, samples=8):
    """Counts with one gene in each row. Some symbols repeat, and a tenth of the genes answer to the treatment."""
    random = np.random.default_rng(0)
    level = np.exp(random.normal(4, 2, (n, 1))) * np.ones(samples)
    level[::10, samples // 2 :] *= 6
    names = [f"{kind}_{i + 1}" for kind in ("ctrl", "treated") for i in range(samples // 2)]
    counts = pd.DataFrame(random.poisson(level * random.gamma(20, 0.05, level.shape)), columns=names)
    return pd.concat(
        [
            pd.DataFrame(
                {"Gene": [f"G{i % (n - 2)}" for i in range(n)], "about": "coding", "Length": 500 + np.arange(n) ** 2}
            ),
            counts,
        ],
        axis=1,
    )


def spectra(n=45, p=200):
    """Three bands, with smoothed noise, under wavelengths."""
    random, nm = np.random.default_rng(0), np.linspace(900, 1700, p)
    bands = np.exp(-(((nm - [[1050], [1250], [1500]]) / 60) ** 2))
    noise = gaussian_filter1d(random.normal(size=(n, p)), 2)
    values = (1 + np.eye(3)[np.arange(n) % 3] + 0.2 * random.normal(size=(n, 3))) @ bands + 0.02 * noise
    about = pd.DataFrame({"sample": [f"S{i + 1}" for i in range(n)], "kind": np.resize(["oat", "rye", "wheat"], n)})
    return pd.concat([about, pd.DataFrame(values.round(5), columns=[f"{x:.2f}" for x in nm])], axis=1)


SCALE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def questionnaire(n=120, p=8):
    """As a survey program exports it: a second header, answers in words, a code for no age, and a repeated id."""
    random = np.random.default_rng(0)
    traits = np.repeat(random.normal(size=(n, 2)), p // 2, axis=1)
    ratings = (2 + traits + 0.7 * random.normal(size=(n, p))).round().clip(0, 4).astype(int)
    table = pd.DataFrame(np.array(SCALE)[ratings], columns=[f"Q{j + 1}" for j in range(p)])
    table.insert(0, "Age", np.where(np.arange(n) == 7, -99, random.integers(18, 66, n)))
    table.insert(0, "Campus", random.choice(["North", "South"], n))
    table.insert(0, "Respondent ID", np.r_[1001, 1001 : 1000 + n])
    table.loc[[11, 30], "Q3"] = "Don't know"
    header, *rows = table.to_csv(index=False).splitlines(keepends=True)
    questions = ",".join(["Your number", "Where do you study?", "How old are you?", *(f"Item {j}?" for j in range(p))])
    return "".join([header, questions + "\n", *rows]), ratings + 1
