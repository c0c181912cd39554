"""The learner's own copy of the course."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pcatutor.files import write_whole

FIRST_LESSON = "notebooks/00-start-here.ipynb"
RECORD = ".pcatutor-files.json"  # the digest of each file as it was handed out
PLACE = ".pcatutor-place.txt"  # the notebook that the learner last had in front
# Format 1 of the record held digests of whole files. This gives the digest of each such notebook's cells.
_FORMAT_1 = Path(__file__).with_name("format-1-digests.json")


def shipped_course() -> Path:
    """Inside the package when installed from a wheel; beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "course" if (package / "course").is_dir() else package.parent


def course_files(course: Path) -> Iterator[Path]:
    for folder in ("notebooks", "exercises"):
        for path in sorted((course / folder).rglob("*")):
            name = path.relative_to(course)
            if path.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
                yield name


def _digest(data: bytes) -> str:
    """Of a notebook, only what a person types counts, so that running and saving it changes nothing."""
    with suppress(ValueError, TypeError, KeyError):
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(data)["cells"]]
        data = json.dumps([(kind, text) for kind, text in cells if text.strip()]).encode()
    return hashlib.sha256(data).hexdigest()


def _handed_out(folder: Path) -> dict[str, str]:
    of_cells = json.loads(_FORMAT_1.read_bytes())
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
        return {name: of_cells.get(digest, digest) for name, digest in record.items()}
    except (FileNotFoundError, ValueError, TypeError):
        return {}  # with no record, every file that differs counts as the learner's


def copy_course(course: Path, folder: Path) -> list[str]:
    """Bring `folder` up to date and say what changed. A file that the learner has edited is never touched."""
    handed_out, news, added = _handed_out(folder), [], 0
    for name in course_files(course):
        key, target, shipped = name.as_posix(), folder / name, (course / name).read_bytes()
        latest = _digest(shipped)
        if not target.exists():
            write_whole(target, shipped)
            added += 1
        elif (theirs := _digest(target.read_bytes())) in (latest, handed_out.get(key)):
            if target.read_bytes() != shipped:
                write_whole(target, shipped)
            if theirs != latest:
                news.append(f"Updated {key}.")
        elif latest != handed_out.get(key):
            beside = target.with_stem(f"{target.stem}-new-{latest[:6]}")
            news.append(f"Kept your {key}. The new version is beside it: {beside.name}.")
            if not beside.exists():
                write_whole(beside, shipped)
        handed_out[key] = latest
    write_whole(folder / RECORD, json.dumps(handed_out, indent=1).encode())
    return [f"Copied {added} course files to {folder}.", *news] if added else news


def remember_place(folder: Path, notebook: str) -> None:
    if (folder / RECORD).exists():  # only `start` reads it, and a clone should stay clean
        with suppress(OSError):
            write_whole(folder / PLACE, notebook.encode())


def last_place(folder: Path) -> str:
    with suppress(OSError, ValueError):
        if (folder / (notebook := (folder / PLACE).read_text(encoding="utf-8"))).is_file():
            return notebook
    return FIRST_LESSON
