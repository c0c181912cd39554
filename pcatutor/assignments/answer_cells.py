"""The text of a notebook's cells, cut into magics and answers. A student's kernel and the grader both read it here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

LONGEST_LINE = 5_000
_MAGIC = re.compile(r"[\s`]*%%?\s?(assignment|student|question|answer|check|checklist|load_ext)\b(.*)", re.IGNORECASE)
_NAMED = re.compile(r"(\w{1,60})\s*[=:](.*)")


@dataclass(frozen=True)
class Block:
    """A magic and the lines below it. A cell's first block has no magic."""

    magic: str
    argument: str
    lines: list[str]

    @property
    def question(self) -> str:
        return self.argument.strip("`").partition(" ")[0].lower()[:40]


@dataclass(frozen=True)
class Entry:
    """One answer line that is not blank. `step` is empty if the line names none."""

    step: str
    text: str
    in_markdown: bool = False


def blocks(lines: Iterable[str]) -> list[Block]:
    """A cell cut at its magics, so that merged cells read as they did apart."""
    found = [Block("", "", [])]
    for line in lines:
        if magic := _MAGIC.match(line):
            found.append(Block(magic[1].lower(), magic[2].strip(), []))
        else:
            found[-1].lines.append(line)
    return found


def _is_unfinished(text: str) -> bool:
    return not text or text.endswith((",", ";")) or sum(map(text.count, "([")) > sum(map(text.count, ")]"))


def read_entries(block: Block, in_markdown: bool = False) -> list[Entry]:
    """Read `step = answer` lines. An unfinished answer, such as a matrix, may go on in the next line."""
    entries: list[Entry] = []
    for line in block.argument.partition(" ")[2], *block.lines:
        cut = "…" if len(line) > LONGEST_LINE else ""
        line = " ".join(line[:LONGEST_LINE].strip("`").split()) + cut
        if not line or line.startswith("#"):
            continue
        named = _NAMED.fullmatch(line)
        # After a bare "=" a comment stays, because it may be the answer.
        text = re.sub(r"(?<=.) ?#.*", "", named[2].strip() if named else line).strip()
        if not named and entries and _is_unfinished(entries[-1].text) and len(entries[-1].text) < LONGEST_LINE:
            entries[-1] = replace(entries[-1], text=f"{entries[-1].text} {text}".strip())
        else:
            entries.append(Entry(named[1] if named else "", text, in_markdown))
    return [entry for entry in entries if entry.text]
