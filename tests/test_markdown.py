"""Formulas are written so that VS Code finds them. The rules are those of @vscode/markdown-it-katex 1.1.2."""

import re

import pytest

from pcatutor import catalog
from tools import sources

CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
FORMULA = re.compile(r"\$\$[^$]+\$\$|\$[^$]+\$")


def lost_in_vs_code(markdown):
    text, lost = CODE.sub("`", markdown), []
    for found in FORMULA.finditer(text):
        before, after = text[: found.start()].rpartition("\n")[2], text[found.end() :].partition("\n")[0]
        if not found[0].startswith("$$"):
            is_lost = re.search(r"[\w$\\]$", before, re.ASCII) or re.match(r"[\w$]", after, re.ASCII)
        elif before.strip():
            is_lost = before.endswith("$") or after.startswith("$")
        else:  # a block, which takes the rest of its last line
            is_lost = after.strip()
        if is_lost:
            lost.append(f"{before[-20:]}{found[0]}{after[:20]}")
    return lost


@pytest.mark.parametrize("markdown", ["PC$j$", "the $j$th", "$$a$$ and so", "so $$a$$$$b$$", "$$\na\n$$ and so"])
def test_what_that_renderer_loses_is_found(markdown):
    assert lost_in_vs_code(markdown)


def test_no_formula_of_the_course_is_lost():
    texts = [c.source for name in sources.names() for c in sources.unexecuted(name).cells if c.cell_type == "markdown"]
    texts += [problem._repr_markdown_() for problem in catalog.problems().values()]
    assert [lost for text in texts for lost in lost_in_vs_code(text)] == []
