"""How long a lesson takes, estimated from what it holds. No learner has been timed."""

import math
import re

from pcatutor import catalog

WORDS_A_MINUTE = 80
MINUTES = {"formula line": 0.75, "code line": 0.25, "figure": 2, "hand": 4, "reasoning": 2, "code": 8}
_CODE, _DISPLAYED = re.compile(r"(?s)```python\n(.*?)```"), re.compile(r"(?s)\$\$.*?\$\$")
_OPTIONAL = re.compile(r"(?ms)^(#+) [^\n]*\(optional\)$.*?(?=^(?!\1#)##+ |\Z)")  # to the next heading of its rank


def _minutes(text: str) -> int:
    code, prose = "".join(_CODE.findall(text)), _CODE.sub("", text)
    total = len(_DISPLAYED.sub("", prose).split()) / WORDS_A_MINUTE
    total += MINUTES["formula line"] * sum(1 + formula.count("\\\\\n") for formula in _DISPLAYED.findall(prose))
    total += MINUTES["code line"] * len(re.findall(r"(?m)^ *\S", code))
    total += MINUTES["figure"] * code.count("pt.figures.")
    total += sum(MINUTES[catalog.problems()[id].kind] for id in re.findall(r'pt\.exercise\("([\w-]+)"', code))
    return 5 * math.ceil(total / 5)


def minutes(text: str) -> tuple[int, int]:
    """For the lesson without its optional sections, and for those."""
    return _minutes(_OPTIONAL.sub("", text)), _minutes("".join(found[0] for found in _OPTIONAL.finditer(text)))


def time_text(text: str) -> str:
    needed, optional = minutes(text)
    return f"about {needed} minutes" + (f", and {optional} more for what is marked optional" if optional else "")
