"""Makes the scratch folder, and sees that such folders never pile up."""

import fcntl
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from autograder.sandbox.scratch import PREFIX, remove


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A new folder, locked while in use, so that one left by a power cut is known and removed."""
    _sweep(parent)
    folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=parent))
    lock = os.open(folder, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    try:
        yield folder
    finally:
        remove([folder])
        os.close(lock)


def _sweep(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):
            lock = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW | os.O_DIRECTORY)
            try:
                status = os.fstat(lock)
                # A folder made a moment ago may not have been locked yet.
                if status.st_uid == os.getuid() and time.time() - status.st_mtime > 60:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    remove([folder])
            finally:
                os.close(lock)
