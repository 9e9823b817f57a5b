"""A student's folder in autograded/, which is what the formgrader shows."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from autograder.course.files import folder_digest, write_atomically
from autograder.course.folder import Course

RECEIPTS = ("timestamp.txt", "submission_secret.txt")
"""nbgrader matches autograded work and feedback to a submission by these files."""

# The formgrader serves this folder, so it holds nothing that can carry a script.
_PICTURES = (".png", ".jpg", ".jpeg", ".gif")


def write_autograded(course: Course, name: str, student: str, notebooks: dict[str, bytes]) -> str:
    """Replace the folder's contents, and return its digest."""
    folder = course.autograded(name, student)
    if folder.exists():
        shutil.rmtree(folder)
    if notebooks:
        room = course.limits.file_bytes
        for origin in (course.submitted(name, student), course.source(name)):
            for path in _files_to_show(origin):
                if (size := path.stat().st_size) <= room:
                    room -= size
                    write_atomically(folder / path.relative_to(origin), path.read_bytes())
        for file_name, content in notebooks.items():
            write_atomically(folder / file_name, content)
    return folder_digest(folder)


def _files_to_show(origin: Path) -> Iterator[Path]:
    """The receipts, and pictures that Markdown cells may refer to."""
    for folder, _, names in os.walk(origin):
        for name in sorted(names):
            path = Path(folder, name)
            wanted = name in RECEIPTS or path.suffix.lower() in _PICTURES
            if wanted and not path.is_symlink() and path.is_file() and os.access(path, os.R_OK):
                yield path
