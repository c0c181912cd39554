"""Student ids: how one is read, shown in outputs, and made into a file name."""

import json
import re
import unicodedata

from pcatutor.assignments.describe.stamp import digest

PLACEHOLDER = "your-id-here"
_SHOWN = re.compile(r'^Numbers of ("[ -~]{1,1300}")$', re.MULTILINE)
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?")  # names that Windows reserves


def comparable_id(id: str) -> str:
    """The form in which ids are compared, and which picks a student's numbers."""
    return " ".join(unicodedata.normalize("NFC", id).casefold().split())


def typed_id(text: str) -> str:
    """The id after `%student`; empty if there is none."""
    id = comparable_id(re.sub(r"(^|\s)#.*", "", text[:300]).strip().strip("\"'“”‘’\u200b\ufeff"))
    return "" if id == PLACEHOLDER or len(id) > 100 or not id.isprintable() else id


def signature(id: str) -> str:
    """The line that goes into an output's plain text, to say whose numbers it is about."""
    return f"Numbers of {json.dumps(id)}"


def signatures(text: str) -> set[str]:
    return {typed_id(json.loads(quoted)) for quoted in _SHOWN.findall(text) if _is_string(quoted)} - {""}


def _is_string(quoted: str) -> bool:
    return bool(re.fullmatch(r'"([^"\\]|\\["\\]|\\u[0-9a-f]{4})*"', quoted))


def file_stem(id: str) -> str:
    """A name that is safe on every system, and differs for different ids."""
    id = comparable_id(id)
    if re.fullmatch(r"[a-z0-9][a-z0-9._@-]{0,59}", id) and not _DEVICES.fullmatch(id):
        return id
    return f"{re.sub('[^a-z0-9]+', '-', id).strip('-')[:40] or 'id'}~{digest(id)}"
