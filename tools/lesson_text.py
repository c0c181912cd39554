"""A lesson's Markdown with the parts that the build writes: its number and time, the map, and its closing links."""

import re
from itertools import groupby

import yaml

from pcatutor import catalog
from pcatutor.catalog import Lesson
from tools.lesson_time import time_text

KEYS = {"part": True, "question": True, "lead_in": False, "more_practice": False}  # whether each is required
_LAST = """this is the last lesson. `pt.review()` deals fresh problems aimed at your own mistakes, and the
[reference page](reference.ipynb) gathers the notation and formulas."""


def _split(lesson: Lesson) -> tuple[dict[str, str], str]:
    found = re.fullmatch(r"---\n(.*?)\n---\n+(.*)", lesson.text, re.DOTALL)
    header = yaml.safe_load(found[1]) if found else {}
    missing = [key for key, required in KEYS.items() if required and key not in header]
    if faulty := missing or [key for key in header if key not in KEYS]:
        fault = "needs" if missing else "cannot have"
        raise ValueError(
            f"The header of {lesson.folder}/lesson.md {fault} {faulty[0]}. Its keys are {', '.join(KEYS)}."
        )
    return header, found[2]


def _map() -> str:
    tables = []
    for part, lessons in groupby(catalog.lessons(), key=lambda lesson: _split(lesson)[0]["part"]):
        rows = [
            f"| [{each.number}. {each.title}]({each.name}.ipynb) | {_split(each)[0]['question']} |" for each in lessons
        ]
        tables.append("\n".join([f"| {part} | The question |", "|---|---|", *rows]))
    return "\n\n".join(tables)


def following(lesson: Lesson) -> Lesson | None:
    return next(iter(catalog.lessons()[lesson.number + 1 :]), None)


def _lead_in(lesson: Lesson) -> str:
    header = _split(lesson)[0]
    sentence = header.get("lead_in", f"[lesson] asks: {header['question']}")
    return re.sub(r"\[([Ll]esson)\]", rf"[\1 {lesson.number}]({lesson.name}.ipynb)", sentence)


def with_lesson_links(page: str) -> str:
    """Where a row of a table ends in lessons' numbers, each becomes a link."""

    def link(number: re.Match[str]) -> str:
        return f"[{number[0]}]({catalog.lessons()[int(number[0])].name}.ipynb)"

    return re.sub(r"(?m)(?<=\| )[\d, ]+(?= \|$)", lambda cell: re.sub(r"\d+", link, cell[0]), page)


def markdown(lesson: Lesson) -> str:
    header, body = _split(lesson)
    body = body.replace("<!-- time -->", time_text(body))
    body = re.sub(r"^# ", f"# Lesson {lesson.number}: ", body, count=1, flags=re.MULTILINE)
    practice = f"[problem set {lesson.number}](../exercises/{lesson.name}.ipynb){header.get('more_practice', '.')}"
    onward = _lead_in(after) if (after := following(lesson)) else _LAST
    return f"{body.replace('<!-- map -->', _map()).rstrip()}\n\n**Practise:** {practice}\n**Next:** {onward}\n"
