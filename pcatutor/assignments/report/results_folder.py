"""The folder of results. A run replaces what the last one wrote, and touches nothing else."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from pcatutor.assignments import AssignmentError
from pcatutor.files import write_whole

FORMAT = 1
RECORD = ".pcatutor-results.json"


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def written_before(folder: Path, assignment: str) -> dict[str, list[str]]:
    """The digests that each of our files may have."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        version, owner, files = record["format"], record["assignment"], dict(record["files"])
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        return {}  # with no record, every file counts as someone else's
    if version != FORMAT or owner != assignment:
        what = f"the results of {owner}" if version == FORMAT else "results from another version of pcatutor"
        raise AssignmentError(f"{folder} holds {what}. Choose another --out.")
    return {name: digests for name, digests in files.items() if ".." not in PurePosixPath(name).parts}


def write_results(folder: Path, assignment: str, files: Mapping[str, bytes], inputs: Iterable[Path]) -> None:
    """Write `files` and remove stale ones. If that would lose an edit or one of the `inputs`, nothing is touched."""
    before, digests = written_before(folder, assignment), {name: [file_digest(data)] for name, data in files.items()}
    protected = {path.resolve() for path in inputs}
    present = {
        name: file_digest((folder / name).read_bytes()) for name in {*before, *files} if (folder / name).exists()
    }
    for name, found in sorted(present.items()):
        if "/" not in name and (folder / name).resolve() in protected:
            raise AssignmentError(f"{folder / name} is an input, and the results would replace it. Move it first.")
        if found not in before.get(name, []) + digests.get(name, []):
            raise AssignmentError(
                f"{folder / name} has been edited, or was not written by pcatutor. Move it, or choose another --out."
            )

    def record(names: Mapping[str, list[str]]) -> None:
        write_whole(folder / RECORD, json.dumps({"format": FORMAT, "assignment": assignment, "files": names}).encode())

    record(digests | {name: [found, *digests.get(name, [])] for name, found in present.items()})
    for name, data in files.items():
        if [present.get(name)] != digests[name]:
            write_whole(folder / name, data)
    for name in present.keys() - files.keys():
        (folder / name).unlink()
    record(digests)
