"""The one folder in which student code may write."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from autograder.errors import CentroidError

PREFIX = "centroid-sandbox-"
# Each entry counts for at least this much, which also bounds their number.
ENTRY_BYTES = 4096


def empty(folder: Path) -> None:
    """Keeps the folder itself, since the Landlock rule is tied to it and not to its name."""
    remove(list(folder.iterdir()))


def remove(paths: list[Path]) -> None:
    for path in paths:
        try:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        except (OSError, RecursionError):
            # Folders that have no permissions, or lie thousands deep, are beyond shutil.
            subprocess.run(["chmod", "-R", "u+rwX", path], stderr=subprocess.DEVNULL)
            subprocess.run(["rm", "-rf", path], stderr=subprocess.DEVNULL)


def fill(folder: Path, files: Mapping[str, Path], user: str | None) -> None:
    empty(folder)  # In case the last filling failed halfway.
    for name, source in files.items():
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise CentroidError(f"{name}: this name leads out of the working folder. Rename it.")
        if source.is_file() and not source.is_symlink():
            # One name may be a file for the student and a folder for the instructor.
            with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, folder / name)
    if user:
        for path in (folder, *folder.rglob("*")):
            shutil.chown(path, user)


def usage(folder: Path, stop_at: float = float("inf")) -> float:
    """Bytes below `folder`, counted no further than `stop_at`."""
    total, folders = 0, [str(folder)]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    total += max(entry.stat(follow_symlinks=False).st_size, ENTRY_BYTES)
                    if total > stop_at:
                        return total
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return float("inf")  # A folder that cannot be looked into could hold any amount.
    return total
