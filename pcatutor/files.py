"""Writing a file so that an interruption cannot leave half of it."""

from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """All or nothing, so that a broken-off file is never taken for somebody's own work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(data)
    partial.replace(path)
