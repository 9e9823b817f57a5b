"""The memory and disk that processes hold with no name on it, which Linux shows in /proc."""

import ctypes
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DELETED = b" (deleted)"
SHARED_MEMORY = b"/dev/zero"
# The most that the kernel keeps in each of these for a reader that never comes.
BUFFER_BYTES = {stat.S_IFIFO: 2**16, stat.S_IFSOCK: 2**18}


class Holdings:
    """Each is kept by its inode, so that what several processes share counts once."""

    def __init__(self, writable: Iterable[Path]) -> None:
        self._writable = tuple(os.fsencode(folder) + b"/" for folder in writable)
        self.shared_memory: dict[int, int] = {}
        self.buffers: dict[int, int] = {}
        self.deleted_and_open: dict[int, int] = {}
        self.deleted_and_mapped: set[int] = set()

    def add(self, pid: int, with_maps: bool) -> None:
        with suppress(FileNotFoundError, ProcessLookupError):
            if with_maps:
                self._add_maps(Path(f"/proc/{pid}/maps").read_bytes())
            for descriptor in Path(f"/proc/{pid}/fd").iterdir():
                with suppress(FileNotFoundError):
                    self._add_open(descriptor.stat())

    def _add_maps(self, maps: bytes) -> None:
        for line in maps.split(b"\n") if DELETED in maps else ():
            if not line.endswith(DELETED):
                continue
            addresses, _, offset, _, number, path = line.split(maxsplit=5)
            inode = int(number)
            if path.startswith(SHARED_MEMORY):
                start, end = (int(address, 16) for address in addresses.split(b"-"))
                extent = int(offset, 16) + end - start
                self.shared_memory[inode] = max(extent, self.shared_memory.get(inode, 0))
            elif path.startswith(self._writable):
                self.deleted_and_mapped.add(inode)

    def _add_open(self, status: os.stat_result) -> None:
        if (kind := stat.S_IFMT(status.st_mode)) in BUFFER_BYTES:
            self.buffers[status.st_ino] = BUFFER_BYTES[kind]
        elif status.st_nlink == 0:
            self.deleted_and_open[status.st_ino] = status.st_size


@contextmanager
def reading_as(user: int | None) -> Iterator[None]:
    """In a container, root usually lacks the right to read another user's entries in /proc."""
    if user is None:
        yield
        return
    libc = ctypes.CDLL(None)
    libc.setfsgid(user), libc.setfsuid(user)
    try:
        yield
    finally:
        libc.setfsuid(os.geteuid()), libc.setfsgid(os.getegid())
