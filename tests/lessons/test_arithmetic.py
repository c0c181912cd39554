"""Every sum that a lesson or a worked solution writes out is right."""

import re

import numpy as np
import pytest

from pcatutor import catalog
from pcatutor.marking.typed import Unreadable, read

FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$([^$]+)\$")


def chains(text):
    """Each run of sides joined by equals signs. A derivation's lines are one run, without their reasons."""
    for formula in ("".join(found) for found in FORMULA.findall(text)):
        formula = formula.replace("{,}", "")  # between thousands
        formula = re.sub(r"&&.*?(?=\\\\|\\end\{aligned\}|$)|\\(begin|end)\{aligned\}", "", formula, flags=re.DOTALL)
        formula = re.sub(r"\\\\\s*&=", "=", formula).replace("&=", "=")
        formula = re.sub(
            r"\\begin\{pmatrix\}.*?\\end\{pmatrix\}", lambda m: m[0].replace("\\\\", ";"), formula, flags=re.DOTALL
        )
        for part in re.split(r"\\\\|\\qquad|\\quad", formula):
            yield part.split("=")


def value_of(side):
    for shape in (), (2,), (3,), (4,), (2, 2), (3, 3):
        try:
            return read(side.strip(), shape)
        except Unreadable:
            continue
    return None


def sums(text):
    for chain in chains(text):
        values = [(side, value) for side in chain if (value := value_of(side)) is not None]
        yield from zip(values, values[1:], strict=False)


def wrong_sums(text):
    wrong = []
    for (left, a), (right, b) in sums(text):
        decimals = max(map(len, re.findall(r"\.(\d+)", right)), default=2 if "%" in right else 6)
        if np.shape(a) != np.shape(b) or np.abs(a - b).max() > 0.6 * 10.0**-decimals + 1e-4 * np.abs(b).max():
            wrong.append(f"{left} = {right}")
    return wrong


@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.name)
def test_a_lessons_sums(lesson):
    solutions = [p.solution for p in catalog.problems().values() if p.lesson == lesson.number and p.kind == "hand"]
    assert wrong_sums("\n".join([lesson.text, *solutions])) == []


def test_the_sums_are_found_and_a_wrong_one_is_caught():
    assert sum(len(list(sums(lesson.text))) for lesson in catalog.lessons()) > 60
    text = catalog.lessons()[6].text
    assert wrong_sums(text.replace("2.4 + 2.4 = 4.8", "2.4 + 2.4 = 4.9")) != wrong_sums(text)
