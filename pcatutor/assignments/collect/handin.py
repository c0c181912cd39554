"""A saved notebook, read as data. Nothing in it is run, and its outputs can only raise a doubt."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.answer_cells import Entry, blocks, read_entries
from pcatutor.assignments.collect.writing import Writing, read_writing
from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.hand_out.notebook import added_lines, given_lines
from pcatutor.assignments.notebook_file import text_of
from pcatutor.assignments.student_ids import signatures, typed_id

MOST_LINES = 50_000
MOST_ANSWER_LINES = 2_000
ANYWHERE = ""  # in place of a question's name, for what may belong to any question
_ASSIGNED = re.compile(r"[\s>*`$#-]*(\w{1,60})[`*]*\s*[=:][\s`*]*[^\s`*]")
_HEADING = re.compile(r"## (?:Question (\d+) \(|Before you hand in)")
_MENTION = re.compile(r"\b(?:q|question|problem|exercise) ?(\d{1,3})\b", re.IGNORECASE)
_PICTURE = re.compile(r"!\[.*\]\(|<img|\.(?:png|jpe?g|heic|pdf)\b", re.IGNORECASE)


@dataclass(frozen=True)
class HandIn:
    stamps: Sequence[str]  # the different %assignment lines
    ids: Sequence[str]  # the different %student ids
    shown: Mapping[str, Sequence[str]]  # the ids that stored outputs name: by question for answer cells, else ANYWHERE
    answers: Mapping[str, Sequence[Entry]]  # for each question that has an answer cell
    added: Mapping[str, str]  # by question, the first line that the student wrote outside the answers
    named: Sequence[str]  # the names that are given a value outside the answers
    writing: Mapping[str, Writing] = field(default_factory=dict)  # for each written question
    code: Sequence[str] = ()  # the student's code cells, if the assignment asks for code

    @property
    def student(self) -> str:
        return self.ids[-1] if self.ids else ""

    @property
    def other_ids(self) -> tuple[str, ...]:
        return tuple(sorted({id for ids in self.shown.values() for id in ids} - set(self.ids))[:5])

    @property
    def content(self) -> object:
        """Equal for two copies of the same work."""
        answers = frozenset((name, entry) for name, entries in self.answers.items() for entry in entries)
        return (
            frozenset(self.stamps),
            tuple(self.ids),
            self.other_ids,
            answers,
            tuple(self.writing.values()),
            tuple(self.code),
        )


class _Cell(NamedTuple):
    prose: bool
    lines: list[str]
    shown_ids: list[str]


def _shown_ids(cell: dict[str, Any]) -> list[str]:
    try:
        texts = [text_of(output.get("data", {}).get("text/plain", "")) for output in cell["outputs"]]
    except (TypeError, KeyError, AttributeError):  # damaged outputs are as good as cleared
        return []
    return sorted(signatures("\n".join(texts)))[:5]


def _cells(notebook: Any) -> list[_Cell]:
    sources = [text_of(cell.get("source", "")) for cell in notebook["cells"]]
    if len(sources) + sum(source.count("\n") + source.count("\r") for source in sources) > MOST_LINES:
        raise AssignmentError(f"The notebook has more than {MOST_LINES:,} lines, the limit.")
    pairs = zip(notebook["cells"], sources, strict=True)
    return [_Cell(cell["cell_type"] != "code", re.split(r"\r\n?|\n", text), _shown_ids(cell)) for cell, text in pairs]


def _own_lines(cells: list[_Cell], last_question: str) -> Iterator[tuple[str, str]]:
    """Each line that is neither the hand-out's nor an answer, with the question that it stands under."""
    question = None
    for cell in cells:
        if cell.prose and (heading := _HEADING.match(cell.lines[0])):
            question = f"q{heading[1]}" if heading[1] else ANYWHERE
        for block in blocks(cell.lines):
            if block.magic in ("question", "answer"):
                question = block.question
            if block.magic == "answer":
                lines = [comment for line in block.lines if re.search(r"\d", comment := line.partition("#")[2])]
            else:
                lines = added_lines(block.lines)
            if question is None and not cell.prose:  # code above the first question is set-up, unless it names a step
                lines = [line.partition("=")[0] + "= …" for line in lines if _ASSIGNED.match(line[:200])]
            if cell.prose and question == last_question:  # the end of the notebook is a natural place for all answers
                yield from ((ANYWHERE, line.strip()[:200]) for line in lines)
            yield from ((question or ANYWHERE, line.strip()[:200]) for line in lines)


def _added(own_lines: list[tuple[str, str]]) -> dict[str, str]:
    added: dict[str, str] = {}
    for question, line in own_lines:
        # One photo may show every question. Words that stand under no question need a number to look like work.
        if _PICTURE.search(line) or (question == ANYWHERE and re.search(r"\d", line)):
            added.setdefault(ANYWHERE, line)
        for name in [question, *(f"q{int(number)}" for number in _MENTION.findall(line))]:
            if name != ANYWHERE:
                added.setdefault(name, line)
    return added


def _code(cells: list[_Cell]) -> list[str]:
    """Each code cell without our magics and the answers that they take."""
    parts = (block for cell in cells if not cell.prose for block in blocks(cell.lines) if block.magic != "answer")
    return [text for block in parts if (text := "\n".join(block.lines).strip("\n"))]


def read_handin(data: bytes, assignment: Assignment) -> HandIn:
    try:
        notebook = json.loads(data)
        cells = _cells(notebook)
        writing = read_writing(notebook["cells"], assignment)
    except AssignmentError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise AssignmentError("The file is damaged, or is not a notebook." if data else "The file is empty.") from None
    stamps, ids = [], []
    answers, shown = defaultdict[str, list[Entry]](list), defaultdict[str, list[str]](list)
    for cell in cells:
        for block in (found := blocks(cell.lines)):
            if block.magic == "answer":
                answers[block.question] += read_entries(block, cell.prose)
            elif block.magic == "student" and not cell.prose:
                ids.append(typed_id(block.argument))
            elif block.magic == "assignment":
                stamps.append(block.argument[:20_000])
        if cell.shown_ids:
            shown[found[-1].question if found[-1].magic == "answer" else ANYWHERE] += cell.shown_ids
    if sum(map(len, answers.values())) > MOST_ANSWER_LINES:
        raise AssignmentError(f"The answer cells have more than {MOST_ANSWER_LINES:,} lines, the limit.")
    match notebook:  # a second copy, for when the first cell has been deleted
        case {"metadata": {"pcatutor": {"assignment": str(line)}}} if not stamps:
            stamps.append(line[:20_000])
    given = given_lines(assignment)
    own_lines = [own for own in _own_lines(cells, next(reversed(answers), ANYWHERE)) if own[1] not in given]
    return HandIn(
        stamps=list(dict.fromkeys(stamps))[:5],
        ids=list(filter(None, dict.fromkeys(ids)))[:5],
        shown={question: sorted(set(ids)) for question, ids in shown.items()},
        answers=dict(answers),
        added=_added(own_lines),
        named=sorted({name[1].lower() for _, line in own_lines if (name := _ASSIGNED.match(line))}),
        writing=writing,
        code=_code(cells) if assignment.code_questions else (),
    )
