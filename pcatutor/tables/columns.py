"""Give each column a name, and either its numbers or its text."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass

from .errors import quote
from .grid import Grid
from .numeric import Numbers
from .spelling import is_number, to_float

# An English "number" may be a count, so what is numbered decides. A German "Nummer" always names.
SERIAL_NAME = re.compile(
    r"(?i:(.*[ _.-])?(student|candidate|participant|respondent|subject|patient|employee|customer|sample|case|record"
    r"|account|invoice|order|serial|reference|registration|matriculation|roll|(tele)?phone)[ _.-]*(number|num|no|#)"
    r"|.*nummer|.+[ _.-]nr)\.?|.*[a-z]{3}[Nn]r\.?"
)
_ID_NAME = re.compile(
    rf"(?i:(.*[ _.-])?(id|date)|id[ _.-].*|unnamed: 0|row\.?names)|.*[a-z]I[Dd]|{SERIAL_NAME.pattern}"
)
_COUNTER_NAME = re.compile(r"(?i)#|n[or°]\.?|index|row|obs|case|code|sample|subject|participant|student")


@dataclass(frozen=True)
class Column:
    name: str
    position: int
    unheaded: bool  # the file has a header, but nothing in it above this column
    tidy: Numbers | None
    cells: list[str]  # empty if the column is tidy

    @property
    def holds_ids(self) -> bool:
        """Whether its whole numbers name things: they have leading zeros, or a heading such as `id`."""
        if self.tidy:
            return False
        if _ID_NAME.fullmatch(self.name):
            return not any(is_number(cell) and to_float(cell) % 1 for cell in self.cells[:200])
        if not all(map(str.isdigit, filter(None, self.cells))):
            return False
        counter = self.unheaded or self.position == 0 and _COUNTER_NAME.fullmatch(self.name)
        distinct = len(set(self.cells)) == len(self.cells)
        return bool(counter and distinct or re.search(r" 0\d", " " + " ".join(self.cells)))


def name_columns(grid: Grid, tidy: dict[int, Numbers], as_text: Container[object], notes: list[str]) -> list[Column]:
    """The columns that are not wholly blank, each under a name of its own."""
    has_header, positions = any(grid.headings), range(len(grid.headings))
    texts = grid.texts([position for position in positions if position not in tidy])
    names: dict[int, str] = {}
    taken, seen = set(grid.headings), Counter[str]()
    for position, heading in enumerate(grid.headings):
        if not heading and position in texts and not any(map(str.strip, texts[position])):
            continue
        name = wanted = heading or f"column {len(names) + 1}"
        seen[wanted] += 1
        if seen[wanted] > 1:
            while (name := f"{wanted} ({seen[wanted]})") in taken:
                seen[wanted] += 1
            notes.append(f"Renamed a repeated column {quote(wanted)} to {quote(name)}.")
        names[position] = name
    unheaded = {position for position in names if has_header and not grid.headings[position]}
    texts |= grid.texts(
        [
            position
            for position, name in names.items()
            if position in tidy
            and (position in unheaded or name in as_text or _ID_NAME.fullmatch(name) or _COUNTER_NAME.fullmatch(name))
        ]
    )
    return [
        Column(
            name,
            position,
            position in unheaded,
            None if position in texts else tidy[position],
            texts.get(position, []),
        )
        for position, name in names.items()
    ]
