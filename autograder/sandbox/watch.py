"""Measures a child, and all that it has started, from outside."""

import os
from contextlib import suppress

import psutil

from autograder.sandbox.holdings import Holdings, reading_as
from autograder.sandbox.limits import MAX_PROCESSES, MAX_THREADS, MIB, Limits
from autograder.sandbox.scratch import Scratch

POLL_SECONDS = 0.05
# A process cannot be looked into while it starts or ends, but that does not last so many polls.
MAX_UNSEEN_POLLS = 10
# A shared map keeps its pages when part of it is unmapped, so each counts as at least one of
# this many parts of the memory limit.
MAX_SHARED_MAPS = 128
# One map could be swapped for another of its size, so the list is read at least this often.
POLLS_PER_MAP_LIST = 5


def out_of_memory(limits: Limits) -> str:
    return f"needed more than {limits.memory_bytes / MIB:g} MiB of memory"


def out_of_disk(limits: Limits) -> str:
    return f"wrote more than {limits.file_bytes / MIB:g} MiB of files"


class Watch:
    def __init__(self, pid: int, scratch: Scratch, disk_bytes: float, limits: Limits) -> None:
        self._leader = psutil.Process(pid)
        self._scratch = scratch
        self._disk_bytes = disk_bytes
        self._limits = limits
        self._inherited_bytes = _private_bytes(self._leader)
        self._own_seconds: dict[int, float] = {}
        self._reaped_seconds: dict[int, float] = {}
        self._sampled_seconds = 0.0
        self._total_seconds = 0.0
        self._shared_memory: dict[int, int] = {}
        self._unmeasured_files: set[int] = set()
        self._unseen_polls: dict[int, int] = {}
        self._seconds_when_weighed = 0.0
        self._inherited_map_bytes = _map_bytes(self._leader)
        self._maps_skipped = 0
        self.ended = False
        self.asleep = False
        self.threads = 1

    def cpu_seconds(self) -> float:
        """Up to date for the child, and as of the last `inspect` for what it has started."""
        if len(self._own_seconds) <= 1:  # Or one that it has just waited for would count twice.
            with suppress(psutil.Error):
                self._record(self._leader)
        # The kernel adds an ended process's time to its parent's, unless that ignores SIGCHLD.
        ended = max(sum(self._reaped_seconds.values()), self._sampled_seconds)
        self._total_seconds = max(self._total_seconds, sum(self._own_seconds.values()) + ended)
        return self._total_seconds

    def inspect(self) -> str | None:
        """Why the child has to be killed at once, if it has to."""
        group = self._group()
        # First and cheapest, since every further moment lets a fork bomb double.
        if len(group) > MAX_PROCESSES:
            return f"started more than {MAX_PROCESSES} processes"
        processes = self._read_states(group)
        if self.threads > MAX_THREADS:
            return f"started more than {MAX_THREADS} threads"
        if self._only_waited_for_a_core():
            return None
        self._seconds_when_weighed = self.cpu_seconds()
        with reading_as(self._scratch.user):
            holdings = self._read_holdings(processes)
            if self._past_memory_limit(processes, holdings):
                return out_of_memory(self._limits)
        if self._past_disk_limit(holdings):
            return out_of_disk(self._limits)
        if max(self._unseen_polls.values(), default=0) > MAX_UNSEEN_POLLS:
            return "hid a process from the grader's measurements"
        return None

    def _only_waited_for_a_core(self) -> bool:
        """Memory and files grow only with CPU time, and reading their totals takes much of ours."""
        is_alone = len(self._own_seconds) == self.threads == 1 and not self.asleep
        return is_alone and self.cpu_seconds() - self._seconds_when_weighed < POLL_SECONDS / 2

    def _group(self) -> list[int]:
        members = []
        for pid in psutil.pids():
            with suppress(OSError):
                if pid and os.getpgid(pid) == self._leader.pid:
                    members.append(pid)
        return members

    def _read_states(self, group: list[int]) -> list[psutil.Process]:
        """Brings the times and states up to date, and gives the processes that still run."""
        before, self._own_seconds, self._reaped_seconds = self._own_seconds, {}, {}
        living, states, newly_running = [], set[str](), 0
        self.threads = 0
        for pid in group:
            with suppress(psutil.Error), (process := psutil.Process(pid)).oneshot():
                state, threads = process.status(), process.num_threads()
                self._record(process)
                if state == psutil.STATUS_ZOMBIE and threads <= 1:
                    continue
                living.append(process)
                self.threads += threads
                if process == self._leader:
                    # Student code cannot stop the leader, so that wait is the machine's doing.
                    states.add(psutil.STATUS_RUNNING if state == psutil.STATUS_STOPPED else state)
                else:
                    states.add(state)
                    newly_running += state == psutil.STATUS_RUNNING and pid not in before
                if 1 < threads <= MAX_THREADS:
                    states |= _thread_states(process)
        gone = before.keys() - self._own_seconds.keys()
        self._sampled_seconds += sum(before[pid] for pid in gone)
        self._sampled_seconds += POLL_SECONDS * min(newly_running, os.cpu_count() or 1)
        self.ended = self._leader not in living
        self.asleep = not {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP} & states
        return living

    def _record(self, process: psutil.Process) -> None:
        times = process.cpu_times()
        self._own_seconds[process.pid] = times.user + times.system
        self._reaped_seconds[process.pid] = times.children_user + times.children_system

    def _read_holdings(self, processes: list[psutil.Process]) -> Holdings:
        holdings, unseen = Holdings([self._scratch.root, *self._scratch.shared]), set()
        with_maps = self._maps_may_hold_something(processes)
        self._maps_skipped = 0 if with_maps else self._maps_skipped + 1
        for process in processes:
            try:
                holdings.add(process.pid, with_maps)
                # Once its main thread has ended, /proc shows a process as holding nothing.
                if process.status() == psutil.STATUS_ZOMBIE:
                    unseen.add(process.pid)
            except PermissionError:
                if process == self._leader:
                    break  # This system shows the grader none of them.
                unseen.add(process.pid)
            except psutil.Error:
                continue
        self._unseen_polls = {pid: self._unseen_polls.get(pid, 0) + 1 for pid in unseen}
        return holdings

    def _maps_may_hold_something(self, processes: list[psutil.Process]) -> bool:
        """Listing them is slow, and most code never maps a file or shared memory."""
        return (
            processes != [self._leader]
            or bool(self._shared_memory or self._unmeasured_files)
            or self._maps_skipped + 1 >= POLLS_PER_MAP_LIST
            or _map_bytes(self._leader) != self._inherited_map_bytes
        )

    def _past_memory_limit(self, processes: list[psutil.Process], holdings: Holdings) -> bool:
        least = self._limits.memory_bytes // MAX_SHARED_MAPS
        self._shared_memory = {
            inode: max(extent, self._shared_memory.get(inode, least))
            for inode, extent in holdings.shared_memory.items()
        }
        held = sum(self._shared_memory.values()) + sum(holdings.buffers.values())
        left = self._limits.memory_bytes - held
        if sum(map(_private_bytes, processes)) - self._inherited_bytes <= left:
            return False
        # That sum counts a page once for each fork that shares it. The exact one is slow to read.
        return sum(map(_proportional_bytes, processes)) > left

    def _past_disk_limit(self, holdings: Holdings) -> bool:
        # Nothing gives the size of a deleted file that is mapped but not open, so it counts as
        # the largest that a file can be. The first sight of one may be of a map being closed.
        before = self._unmeasured_files
        self._unmeasured_files = holdings.deleted_and_mapped - holdings.deleted_and_open.keys()
        unnamed = sum(holdings.deleted_and_open.values())
        unnamed += len(before & self._unmeasured_files) * self._limits.file_bytes
        return unnamed + self._scratch.usage(self._disk_bytes) > self._disk_bytes


def _private_bytes(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        resident = process.memory_info()
        return resident.rss - getattr(resident, "shared", 0)
    return 0


def _map_bytes(process: psutil.Process) -> int:
    """The size of all that it has mapped, but for its own data and stack."""
    with suppress(psutil.Error):
        memory = process.memory_info()
        return memory.vms - getattr(memory, "data", 0)
    return 0


def _proportional_bytes(process: psutil.Process) -> int:
    private = _private_bytes(process)
    with suppress(psutil.Error):
        return min(private, getattr(process.memory_full_info(), "pss", private))
    return private


def _thread_states(process: psutil.Process) -> set[str]:
    """Linux reports the main thread's state as that of the process, whatever the others do."""
    if not psutil.LINUX:
        return set()
    return {psutil.Process(thread.id).status() for thread in process.threads()}
