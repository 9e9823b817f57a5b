"""Measures a child, and all that it has started, from outside."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

from autograder.sandbox import scratch
from autograder.sandbox.limits import MIB, Limits

MAX_PROCESSES = 64
MAX_THREADS = 512


def out_of_memory(limits: Limits) -> str:
    return f"needed more than {limits.memory_bytes / MIB:g} MiB of memory"


def out_of_disk(limits: Limits) -> str:
    return f"wrote more than {limits.file_bytes / MIB:g} MiB of files"


class Watch:
    def __init__(self, pid: int, folder: Path, disk_bytes: float, limits: Limits) -> None:
        self._leader = psutil.Process(pid)
        self._folder = folder
        self._disk_bytes = disk_bytes
        self._limits = limits
        self._seconds: dict[int, float] = {}
        self.ended = False
        self.asleep = False
        self.threads = 1

    def cpu_seconds(self) -> float:
        """Up to date for the child, and as of the last `inspect` for what it has started."""
        with suppress(psutil.Error):
            self._record(self._leader)
        return sum(self._seconds.values())

    def inspect(self) -> str | None:
        """Why the child has to be killed at once, if it has to."""
        group = self._group()
        # First and cheapest, since every further moment lets a fork bomb double.
        if len(group) > MAX_PROCESSES:
            return f"started more than {MAX_PROCESSES} processes"
        memory = self.threads = unnamed = 0
        states: dict[int, str] = {}
        for pid in group:
            with suppress(psutil.Error), (process := psutil.Process(pid)).oneshot():
                states[pid] = process.status()
                self._record(process)
                resident = process.memory_info()
                memory += resident.rss - getattr(resident, "shared", 0)
                unnamed += _deleted_but_open(pid)
                self.threads += (threads := process.num_threads())
                if 1 < threads <= MAX_THREADS:
                    states |= _thread_states(process)
        self.ended = states.get(self._leader.pid, psutil.STATUS_ZOMBIE) == psutil.STATUS_ZOMBIE
        self.asleep = not {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP} & {*states.values()}
        if self.threads > MAX_THREADS:
            return f"started more than {MAX_THREADS} threads"
        if memory > self._limits.memory_bytes:
            return out_of_memory(self._limits)
        if unnamed + scratch.usage(self._folder, self._disk_bytes) > self._disk_bytes:
            return out_of_disk(self._limits)
        return None

    def _group(self) -> list[int]:
        members = []
        for pid in psutil.pids():
            with suppress(OSError):
                if pid and os.getpgid(pid) == self._leader.pid:
                    members.append(pid)
        return members

    def _record(self, process: psutil.Process) -> None:
        times = process.cpu_times()
        self._seconds[process.pid] = times.user + times.system


def _thread_states(process: psutil.Process) -> dict[int, str]:
    """Linux reports the main thread's state as that of the process, whatever the others do."""
    if not psutil.LINUX:
        return {}
    return {thread.id: psutil.Process(thread.id).status() for thread in process.threads()}


def _deleted_but_open(pid: int) -> int:
    total = 0
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
        for descriptor in descriptors:
            status = descriptor.stat()
            total += status.st_size if status.st_nlink == 0 else 0
    return total
