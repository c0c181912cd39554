"""A saved notebook, read as data. Nothing in it is run, and its outputs can only raise a doubt."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.answers import Entry, read_entries
from pcatutor.assignments.identity import signatures, typed_id

MOST_LINES = 50_000
MOST_ANSWER_LINES = 2_000
_MAGIC = re.compile(r"[\s`]*%%?\s?(assignment|student|question|answer|checklist|load_ext)\b(.*)", re.IGNORECASE)
_ASSIGNED = re.compile(r"[\s>*`$#-]*(\w{1,60})[`*]*\s*[=:][\s`*]*[^\s`*]")


@dataclass(frozen=True)
class HandIn:
    stamps: tuple[str, ...]  # the different %assignment lines
    ids: tuple[str, ...]  # the different %student ids
    shown: dict[str, set[str]]  # the ids that stored outputs name: by question for answer cells, else under ""
    answers: dict[str, list[Entry]]  # by question
    loose: frozenset[str]  # names given a value outside any answer cell, and questions with prose below them

    @property
    def student(self) -> str:
        return self.ids[-1] if self.ids else ""

    @property
    def other_ids(self) -> tuple[str, ...]:
        return tuple(sorted(set().union(*self.shown.values()) - set(self.ids))[:5])

    @property
    def content(self) -> object:
        """Equal for two copies of the same work."""
        answers = frozenset((name, entry) for name, entries in self.answers.items() for entry in entries)
        return frozenset(self.stamps), self.ids, self.other_ids, answers, self.loose


def _text(field: Any) -> str:
    return field if isinstance(field, str) else "".join(field)


def _shown_ids(cell: dict[str, Any]) -> set[str]:
    try:
        return signatures("\n".join(_text(out.get("data", {}).get("text/plain", "")) for out in cell["outputs"]))
    except (TypeError, KeyError, AttributeError):  # damaged outputs are as good as cleared
        return set()


def _blocks(lines: list[str]) -> list[tuple[str, str, list[str]]]:
    """A cell cut at its magics, so that merged cells read as before: (magic, its argument, the lines below)."""
    blocks: list[tuple[str, str, list[str]]] = [("", "", [])]
    for line in lines:
        if magic := _MAGIC.match(line):
            blocks.append((magic[1].lower(), magic[2].strip(), []))
        else:
            blocks[-1][2].append(line)
    return blocks


def read_handin(data: bytes) -> HandIn:
    try:
        notebook = json.loads(data)
        cells = [(cell["cell_type"] != "code", _text(cell.get("source", ""))) for cell in notebook["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise AssignmentError("The file is damaged, or is not a notebook." if data else "The file is empty.") from None
    if len(cells) + sum(source.count("\n") + source.count("\r") for _, source in cells) > MOST_LINES:
        raise AssignmentError(f"The notebook has more than {MOST_LINES:,} lines, the limit.")
    stamps, ids, loose, question = [], [], set(), ""
    answers = defaultdict[str, list[Entry]](list)
    shown = defaultdict[str, set[str]](set)
    for (prose, source), cell in zip(cells, notebook["cells"], strict=True):
        blocks = _blocks(re.split(r"\r\n?|\n", source))
        # The hand-out's own Markdown cells all start with a heading.
        if prose and len(blocks) == 1 and not source.startswith("#") and re.search(r"\d", source):
            loose.add(question)
        for magic, argument, lines in blocks:
            if magic in ("question", "answer"):
                question, _, rest = argument.strip("`").partition(" ")
                question = question.lower()[:40]
            if magic == "answer":
                answers[question] += read_entries((line.strip("`") for line in (rest, *lines)), prose)
                continue
            loose |= {found[1].lower() for line in lines if (found := _ASSIGNED.match(line[:200]))}
            if magic == "student" and not prose:
                ids.append(typed_id(argument))
            elif magic == "assignment":
                stamps.append(argument[:20_000])
        shown[question if blocks[-1][0] == "answer" else ""].update(sorted(_shown_ids(cell))[:5])
    if sum(map(len, answers.values())) > MOST_ANSWER_LINES:
        raise AssignmentError(f"The answer cells have more than {MOST_ANSWER_LINES:,} lines, the limit.")
    match notebook:  # a second copy, for when the first cell has been deleted
        case {"metadata": {"pcatutor": {"assignment": str(line)}}} if not stamps:
            stamps.append(line[:20_000])
    return HandIn(
        tuple(dict.fromkeys(stamps))[:5],
        tuple(filter(None, dict.fromkeys(ids)))[:5],
        dict(shown),
        {name: entries for name, entries in answers.items() if entries},
        frozenset(loose),
    )
