"""The folders in which student code may write."""

import os
import shutil
import stat
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import scandir  # The real one: the fork server replaces `os.scandir` with a slower one.
from pathlib import Path

from autograder.errors import CentroidError

PREFIX = "centroid-sandbox-"
# Each entry counts for at least this much, which also bounds their number.
ENTRY_BYTES = 4096
OPEN_TO_ALL = ("/tmp", "/var/tmp", "/dev/shm", "/run/lock")


class Scratch:
    """`user` is the id that student code runs under, where it has one of its own."""

    def __init__(self, root: Path, user: int | None = None) -> None:
        self.root = root
        self.user = user
        self.work = root / "work"
        self.home = root / "home"
        self.temporary = root / "tmp"
        self.writable = (self.work, self.home, self.temporary)
        self.programs = root / "bin"  # Read-only to student code.
        # Without Landlock, nothing keeps a user from writing in these.
        self.shared = {root.parent, *map(Path, OPEN_TO_ALL)} if user else set()

    def create(self) -> None:
        for folder in self.writable:
            folder.mkdir(0o700)
        self.programs.mkdir()
        self.programs.chmod(0o755)

    def empty(self) -> None:
        """Keeps the folders themselves, since a Landlock rule is tied to one and not its name."""
        remove([path for folder in self.writable for path in folder.iterdir()])
        remove(self._left_in_shared_folders())

    def fill(self, files: Mapping[str, Path]) -> None:
        self.empty()  # In case the last filling failed halfway.
        for name, source in files.items():
            if Path(name).is_absolute() or ".." in Path(name).parts:
                raise CentroidError(
                    f"{name}: this name leads out of the working folder. Rename it."
                )
            if source.is_file() and not source.is_symlink():
                # One name may be a file for the student and a folder for the instructor.
                with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
                    (self.work / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(source, self.work / name)
                    if source.stat().st_mode & stat.S_IXUSR:
                        (self.work / name).chmod(0o755)
        if self.user:
            for path in (*self.writable, *self.work.rglob("*")):
                os.chown(path, self.user, self.user)

    def usage(self, stop_at: float = float("inf")) -> float:
        """The bytes of student code's files, counted no further than `stop_at`."""
        total, folders = 0, list(map(str, self.writable))
        for path in self._left_in_shared_folders():
            with suppress(FileNotFoundError):
                status = path.lstat()
                total += max(status.st_size, ENTRY_BYTES)
                folders += [str(path)] * stat.S_ISDIR(status.st_mode)
        while folders:
            try:
                with scandir(folders.pop()) as entries:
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

    def _left_in_shared_folders(self) -> list[Path]:
        found = []
        for folder in self.shared:
            for path in folder.glob("*"):
                with suppress(FileNotFoundError):
                    if path.lstat().st_uid == self.user:
                        found.append(path)
        return found


def remove(paths: Iterable[Path]) -> None:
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
