"""The files in a folder or a zip of hand-ins. Nothing is ever unpacked to disk."""

import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import FileIO
from itertools import islice
from pathlib import Path
from typing import IO

from pcatutor.assignments import AssignmentError

LIMITS = {"files": 20_000, "bytes in all": 4_000_000_000, "bytes in a notebook": 25_000_000}
_LITTER = re.compile(r"(^|/)(\.[^./]|__macosx/|__pycache__/|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    path: str  # with forward slashes, from the top of the folder or zip
    size: int
    open: Callable[[], IO[bytes]]

    def notebook(self) -> bytes | None:
        return self.read(".ipynb", rb'\{\s*"(cells|nbformat|metadata)"')

    def read(self, ending: str, opening: bytes) -> bytes | None:
        """The file's bytes, if its name has that `ending` or its start holds the pattern `opening`."""
        most = LIMITS["bytes in a notebook"]
        try:
            with self.open() as stream:
                start = stream.read(200)
                if not (self.path.lower().endswith(ending) or re.search(opening, start)):
                    return None
                data = start + stream.read(self.size) if self.size <= most else None
        except Exception as error:  # each decompressor has errors of its own, and none may stop the batch
            raise AssignmentError(f"The file cannot be opened: {error}") from error
        if data is None:
            raise AssignmentError(f"The file is larger than {most // 10**6} MB, the limit.")
        return data


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without bound
        raise ValueError("it is packed by an unusual method. Unpack the zip and grade the folder.")
    return archive.open(info)


def _in_folder(folder: Path, skip_folders_with: str) -> Iterator[Upload]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if name[0] != "." and not Path(parent, name, skip_folders_with).exists()]
        for path in (Path(parent, name) for name in names):
            if path.is_file():
                yield Upload(path.relative_to(folder).as_posix(), path.stat().st_size, partial(FileIO, path))


def _within_limits(source: Path, found: Iterator[Upload]) -> list[Upload]:
    uploads = list(islice(found, LIMITS["files"] + 1))
    for unit, count in ("files", len(uploads)), ("bytes in all", sum(upload.size for upload in uploads)):
        if count > LIMITS[unit]:
            raise AssignmentError(f"{source} holds more than {LIMITS[unit]:,} {unit}, the limit. Grade it in parts.")
    return sorted((upload for upload in uploads if not _LITTER.search(upload.path)), key=lambda upload: upload.path)


@contextmanager
def open_uploads(source: Path, skip_folders_with: str) -> Iterator[list[Upload]]:
    """The files of a folder, a zip or a single notebook, without litter and without marked subfolders."""
    if source.is_dir():
        yield _within_limits(source, _in_folder(source, skip_folders_with))
    elif source.suffix.lower() == ".ipynb":
        yield [Upload(source.name, source.stat().st_size, partial(FileIO, source))]
    else:
        try:
            archive = zipfile.ZipFile(source)
        except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
            raise AssignmentError(f"{source} is not a folder or a whole zip file. Download it again.") from None
        with archive:
            members = (info for info in archive.infolist() if not info.is_dir())
            found = (Upload(i.filename.replace("\\", "/"), i.file_size, partial(_member, archive, i)) for i in members)
            yield _within_limits(source, found)
