"""The learner's own copy of the course."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from pcatutor.files import write_whole

RECORD = ".pcatutor-files.json"  # the digest of each file as it was handed out


def shipped_course() -> Path:
    """Inside the package when installed from a wheel; beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "course" if (package / "course").is_dir() else package.parent


def _files(course: Path) -> Iterator[Path]:
    for folder in ("notebooks", "exercises"):
        for path in sorted((course / folder).rglob("*")):
            name = path.relative_to(course)
            if path.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
                yield name


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def copy_course(course: Path, folder: Path) -> list[str]:
    """Bring `folder` up to date and say what changed. A file that the learner has changed is never touched."""
    try:
        handed_out = dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        handed_out = {}  # with no record, every file that differs counts as the learner's
    news, added = [], 0
    for name in _files(course):
        key, target, latest = name.as_posix(), folder / name, _digest(course / name)
        if not target.exists():
            write_whole(target, (course / name).read_bytes())
            added += 1
        elif latest not in (handed_out.get(key), _digest(target)):
            if _digest(target) == handed_out.get(key):
                news.append(f"Updated {key}.")
            else:
                target = target.with_stem(f"{target.stem}-new-{latest[:6]}")
                news.append(f"Kept your {key}. The new version is beside it: {target.name}.")
            if target == folder / name or not target.exists():
                write_whole(target, (course / name).read_bytes())
        handed_out[key] = latest
    write_whole(folder / RECORD, json.dumps(handed_out, indent=1).encode())
    return [f"Copied {added} course files to {folder}.", *news] if added else news
