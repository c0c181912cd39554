"""A quiz on paper: several versions to print, and their keys."""

from pathlib import Path

from pcatutor.assignments.describe.assignment import Assignment
from pcatutor.assignments.describe.stamp import stamp_of
from pcatutor.assignments.report.pages import render
from pcatutor.files import write_whole


def write_papers(assignment: Assignment, versions: int, folder: Path, stem: str) -> list[Path]:
    """Both files carry the assignment's version, so that a key is never used for sheets with other numbers."""
    code, paths = stamp_of(assignment).version[:4], [folder / f"{stem}-sheets.html", folder / f"{stem}-keys.html"]
    pages = [
        render("paper.html", assignment=assignment, versions=versions, code=code, is_key=is_key)
        for is_key in (False, True)
    ]
    for path, page in zip(paths, pages, strict=True):
        write_whole(path, page)
    return paths
