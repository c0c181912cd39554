"""What a student put under each written question, as one text in Markdown that holds its pictures."""

import base64
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from pcatutor.assignments.answer_cells import blocks
from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.describe.stamp import digest
from pcatutor.assignments.hand_out.notebook import HEADING, added_lines, given_lines, own_words
from pcatutor.assignments.notebook_file import Cell, text_of

MOST_CHARACTERS, MOST_PICTURES = 20_000, 12
PICTURE = re.compile(r"(data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=]+)")
_RESIZED = re.compile(r"""<img\s[^<>]{0,200}?src=["']([^"'<>]+)["'][^<>]{0,200}>""")  # the way to set a width
_SIGNATURE = re.compile(r"(?i)\W*(name|student|id|author|by|email)\b")
_LARGE = 250_000  # characters of a picture
_MOST_PIXELS = 80_000_000
_CUT = "\n\n*The answer is too long to show whole. Open the notebook itself for the rest.*"


@dataclass(frozen=True)
class Writing:
    key: str  # a digest of the cells as they were saved, which no change to the assignment alters
    markdown: str = field(compare=False)
    elsewhere: str = field(default="", compare=False)  # the student's other text, in case the answer is there


def _pieces(text: str) -> list[str]:
    """A cell cut at the hand-out's headings, so that merged cells read as they did apart."""
    cuts = [0, *(found.start() for found in HEADING.finditer(text) if found.start()), len(text)]
    return [text[start:end] for start, end in zip(cuts, cuts[1:], strict=False)]


def _address(bundle: Mapping[str, Any]) -> str:
    for kind in ("image/png", "image/jpeg", "image/gif", "image/webp"):
        if kind in bundle:
            return f"data:{kind};base64,{''.join(text_of(bundle[kind]).split())}"
    svg = text_of(bundle.get("image/svg+xml", "")).strip()
    return svg and f"data:image/svg+xml;base64,{base64.b64encode(svg.encode(errors='replace')).decode()}"


def _fenced(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}\n{text.rstrip()}\n{fence}" if text.strip() else ""


def _as_markdown(cell: Cell, text: str) -> Iterator[str]:
    if cell["cell_type"] != "code":
        addresses = {name: _address(bundle) for name, bundle in (cell.get("attachments") or {}).items()}
        for name in sorted(addresses, key=len, reverse=True)[:100]:
            named = f"attachment:(?:{re.escape(name)}|{re.escape(quote(name))})"
            named = f"<{named}>|{named}"
            text = re.sub(named, addresses[name].replace("\\", ""), text, count=1)
        yield _RESIZED.sub(r"![picture](\1)", text)
        return
    yield _fenced(text)
    for output in cell.get("outputs") or ():
        data = output.get("data", {})
        words = _fenced(text_of(output.get("text") or data.get("text/plain", ""))[:3000])
        typeset = text_of(data.get("text/markdown") or data.get("text/latex", ""))
        yield f"![output]({address})" if (address := _address(data)) else typeset or words


@lru_cache(maxsize=MOST_PICTURES)
def _smaller(address: str) -> str:
    """A photo at the size of a screen, or a class's photos would fill gigabytes."""
    from PIL import Image, ImageOps

    if address.startswith("data:image/svg"):
        return address
    try:
        data = io.BytesIO(base64.b64decode(address.partition(",")[2]))
        with Image.open(data, formats=["PNG", "JPEG", "GIF", "WEBP"]) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                return "too-large"
            picture.draft("RGB", (1200, 1200))  # a JPEG can be read at a fraction of its size
            picture.thumbnail((1600, 1600), Image.Resampling.BILINEAR)
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Exception:  # each decoder has errors of its own
        return "damaged"
    page, saved = Image.new("RGB", upright.size, "white"), io.BytesIO()
    page.paste(upright, mask=upright)
    page.save(saved, "JPEG")
    return min(address, f"data:image/jpeg;base64,{base64.b64encode(saved.getvalue()).decode()}", key=len)


def _joined(parts: Sequence[str]) -> str:
    pieces, room = PICTURE.split("\n\n".join(filter(None, parts))), MOST_CHARACTERS
    for place, piece in enumerate(pieces):
        if place % 2:
            pieces[place] = _smaller(piece) if len(piece) > _LARGE else piece
        elif len(piece) > room or (place == 2 * MOST_PICTURES and pieces[place + 1 :]):
            return "".join(pieces[:place]) + piece[:room] + _CUT
        else:
            room -= len(piece)
    return "".join(pieces)


def _sections(cells: Sequence[Cell], names: Sequence[str]) -> Iterator[tuple[str, Cell, str]]:
    """Each piece of a cell, with the name of the question that it stands under."""
    under = ""
    for cell in cells:
        for text in _pieces(text_of(cell.get("source", "")).replace("\r\n", "\n")):
            magics = blocks(text.split("\n"))[1:] if cell["cell_type"] == "code" else []
            if found := HEADING.match(text):
                under = f"q{found[1] or ''}"
            elif magics and magics[-1].question not in names:
                under = "" if magics[-1].magic in ("question", "checklist") else under
                continue
            own = str(cell.get("id")).removesuffix("-answer")  # the answer's own cell counts wherever it was moved
            yield own if own in names and not found else under, cell, text


def _stray(cell: Cell, text: str, given: set[str]) -> str:
    """A student's own words in a cell, without a line that signs them. Of code, that is its comments."""
    lines = [line for line in added_lines(text.split("\n")) if line.strip()[:200] not in given]
    if cell["cell_type"] == "code":
        lines = [line.strip("# ") for line in lines if line.startswith("#")]
    words = "\n".join(line for line in lines if not _SIGNATURE.match(line))
    return words if cell["cell_type"] == "code" else "".join(_as_markdown(cell, words))


def _as_saved(cell: Cell, text: str) -> list[object]:
    """Stored marks are found by this, so it must not change."""
    outputs = [output.get("text") or output.get("data") for output in cell.get("outputs") or ()]
    return [text, cell.get("attachments") or {}, outputs]


def read_writing(cells: Sequence[Cell], assignment: Assignment) -> dict[str, Writing]:
    if not assignment.written_questions:
        return {}
    names = [question.name for question in assignment.written_questions]
    sections, given, found = list(_sections(cells, names)), given_lines(assignment), {}
    strays = [(name, _stray(cell, text, given)) for name, cell, text in sections]
    loose = [text for name, cell, text in sections if name not in names and cell["cell_type"] != "code"]
    for question in assignment.written_questions:
        own = [(cell, text) for name, cell, text in sections if name == question.name]
        answer = _joined([part for cell, text in own for part in _as_markdown(cell, own_words(text, question))])
        # With no answer here, it may have run into that to another written question.
        others = [text for name, text in strays if name not in (names if answer else [question.name])]
        found[question.name] = Writing(digest([_as_saved(*piece) for piece in own], loose), answer, _joined(others))
    return found
