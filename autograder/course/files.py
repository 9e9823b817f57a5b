"""Writing files so that a kill never leaves half of one, and noticing when files change."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

_DEBRIS = {".ipynb_checkpoints", "__pycache__", ".DS_Store"}
_MOST_BYTES_READ = 256 * 2**20
"""A file larger than this is past every limit, so its size alone stands for it."""


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # One fixed name, so that the next write clears up after a kill.
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from error


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def folder_digest(folder: Path) -> str:
    """Changes with the name or content of any file below. Links are not followed."""
    return digest(sorted(_describe(str(folder))))


def file_digest(path: Path | str) -> str:
    with open(path, "rb") as file:  # noqa: PTH123
        return hashlib.file_digest(file, "sha256").hexdigest()


def _describe(top: str) -> Iterator[tuple[str, str]]:
    folders = [top]
    while folders:
        try:
            entries = list(os.scandir(folders.pop()))
        except OSError:
            continue
        for entry in entries:
            if entry.name in _DEBRIS:
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.append(entry.path)
            else:
                yield entry.path.removeprefix(top), _content(entry)


def _content(entry: os.DirEntry[str]) -> str:
    try:
        size = entry.stat(follow_symlinks=False).st_size
        if entry.is_file(follow_symlinks=False) and size <= _MOST_BYTES_READ:
            return file_digest(entry.path)
        return str(size)
    except OSError:
        return "unreadable"
