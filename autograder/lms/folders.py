"""Writing one attempt's files into a folder, under names that are safe on any system."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from autograder.lms.plain import TIMESTAMP
from autograder.lms.records import File

LONGEST_NAME = 50  # characters, of up to four bytes each; file systems allow 255 bytes
DEEPEST = 10


def write_files(files: Sequence[File], folder: Path) -> None:
    """Without the folders that hold all of them, and with no file written over another."""
    folder.mkdir()
    readable = [(f.entry.source, f.parts) for f in files if f.entry.source and f.parts]
    start = 0
    while readable and all(
        len(parts) > start + 1 and parts[start] == readable[0][1][start] for _, parts in readable
    ):
        start += 1
    for number, (source, parts) in enumerate(readable):
        names = [_safe(part) for part in parts[start:][-DEEPEST:]]
        target = folder.joinpath(*names)
        prefix = f"{number}-"
        # nbgrader would take a student's timestamp.txt for the time of submission.
        while (
            target.exists()
            or any(parent.is_file() for parent in target.parents)
            or target.relative_to(folder).parts[0].casefold() == TIMESTAMP
        ):
            target = folder / f"{prefix}{names[-1]}"
            prefix += "-"
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _safe(name: str) -> str:
    path = PurePosixPath(re.sub(r'[\\/:*?"<>|]|^\.+$', "_", name))
    if len(path.name.encode()) <= 4 * LONGEST_NAME:
        return path.name
    return path.stem[: LONGEST_NAME - 10] + path.suffix[:10]
