"""The grader's end of one child: sends it a step, and stops it when the step takes too much."""

import json
import os
import select
import signal
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from autograder.sandbox import machine, wire
from autograder.sandbox.budget import Clock
from autograder.sandbox.launcher import Launcher
from autograder.sandbox.limits import MIB, Limits
from autograder.sandbox.symptoms import NO_DISK, NO_MEMORY, NO_PROCESS, symptoms_in
from autograder.sandbox.watch import POLL_SECONDS, Watch, out_of_disk, out_of_memory

# After its time is up, a step is interrupted at these polls, and then killed.
INTERRUPT_AT = (1, 6)
KILL_AT = 11
CHUNK = 2**18
# The system counts CPU time in steps of this size, so reading it more often tells nothing.
CPU_CLOCK_SECONDS = 0.01
# JSON takes up to this many bytes for one byte of text.
ESCAPED_BYTES = 6

GARBLED = "interfered with the grader's connection to Python"
TOO_LONG = f"returned more than {wire.MAX_BYTES // MIB} MiB of data"


class Died(Exception):
    """The child is gone. The message tells the student why."""


class Child:
    """Adds to `refusals` what student code is seen to have been refused."""

    def __init__(
        self, launcher: Launcher, limits: Limits, files: Iterable[str], refusals: set[str]
    ) -> None:
        self._refusals = refusals
        # A traceback names the student's own modules, which were found.
        data = (name.rpartition("/")[2] for name in files if not name.endswith(".py"))
        quoted = (json.dumps(name, ensure_ascii=False) for name in data)
        self._given_files = {name[1:-1].encode(errors="replace") for name in quoted}
        self._scratch = launcher.scratch
        self._launcher = launcher
        self._limits = limits
        self._reader = wire.Reader(wire.MAX_BYTES + ESCAPED_BYTES * int(limits.output_bytes))
        self._outbox = bytearray()
        self._channel, far_end = socket.socketpair()
        self._channel.setblocking(False)
        (stdout, far_stdout), (stderr, far_stderr) = os.pipe(), os.pipe()
        self._pipes = {stdout: "stdout", stderr: "stderr"}
        # The files that the child is given do not count against it.
        self._disk_bytes = limits.file_bytes + self._scratch.usage()
        self._pid = launcher.fork([far_end.detach(), far_stdout, far_stderr])
        self._watch = Watch(self._pid, self._scratch, self._disk_bytes, limits)
        self._next_poll = time.monotonic() + POLL_SECONDS
        self._cpu_seconds = 0.0
        self._measured_at = time.monotonic()
        self._waited = 0.0
        self._hung_up = False
        self._death: Died | None = None
        self._unread = b""
        self.alive = True
        self.written: dict[str, bytes] = {}  # Straight to descriptors 1 and 2, in this step.
        self.send("start", self._disk_bytes)

    def send(self, kind: str, value: Any) -> None:
        self._outbox += wire.encode(kind, value)

    def messages(self, clock: Clock) -> Iterator[tuple[str, Any, int]]:
        """Each message with its size, until the child says that the step is done."""
        self.written = {}
        try:
            for line in self._lines(clock):
                kind, value = wire.decode(line)
                if self._death and kind not in ("reply", "next"):
                    continue
                if kind == "signal":
                    self._forward_signal(value)
                    continue
                if kind in ("reply", "done"):
                    self._diagnose(line)
                if kind == "done":
                    self._diagnose(b"".join(self.written.values()))
                    machine.require_disk(self._scratch.root)
                    if time.monotonic() > self._measured_at + CPU_CLOCK_SECONDS:
                        self._measure(clock)
                yield kind, value, len(line)
                if kind == "done":
                    return
        except wire.Garbled as fault:
            reason = TOO_LONG if isinstance(fault, wire.TooLong) else GARBLED
            raise self.died(clock, reason) from None

    def died(self, clock: Clock, reason: str | None = None) -> Died:
        """Kills whatever is left. Without a reason, the exit status has to give one."""
        if self._death is None:
            self._measure(clock)
            status = self.close()
            self._death = Died(clock.overrun or reason or self._explain(status))
            self._diagnose(b"".join(self.written.values()))
        return self._death

    def close(self) -> int:
        self.alive = False
        try:
            return self._launcher.kill()
        finally:
            with suppress(OSError):
                self._unread = self._channel.recv(2 * CHUNK)
            self._channel.close()
            for pipe in list(self._pipes):
                os.set_blocking(pipe, False)
                with suppress(BlockingIOError):
                    self._drain(pipe)
            for pipe in self._pipes:
                os.close(pipe)

    def _lines(self, clock: Clock) -> Iterator[bytes]:
        try:
            while True:
                yield from self._reader.feed(self._exchange(clock))
        except Died:
            # Its last replies show which call it had reached, so that no earlier one is blamed.
            yield from self._reader.feed(self._unread)
            raise

    def _exchange(self, clock: Clock) -> bytes:
        """Moves bytes both ways without ever blocking on the child, and polls when it is time."""
        if self._outbox:
            with suppress(BlockingIOError, ConnectionError):
                del self._outbox[: self._channel.send(self._outbox[:CHUNK])]
        ready = self._wait()
        if time.monotonic() >= self._next_poll:
            self._poll(clock, quiet=not ready)
        for pipe in ready.keys() & self._pipes.keys():
            self._drain(pipe)
        if not ready.get(self._channel.fileno(), 0) & ~select.POLLOUT:
            return b""
        with suppress(ConnectionError):
            if data := self._channel.recv(CHUNK):
                return data
        # Only the exit status of a child that is left to end by itself says who ended it.
        self._hung_up = True
        self._next_poll = time.monotonic() + POLL_SECONDS / 10
        return b""

    def _wait(self) -> dict[int, int]:
        waiting = select.poll()
        if not self._hung_up:
            waiting.register(self._channel, select.POLLIN | (select.POLLOUT if self._outbox else 0))
        for pipe in self._pipes:
            waiting.register(pipe, select.POLLIN)
        timeout = max(self._next_poll - time.monotonic(), 0)
        ready = dict(waiting.poll(timeout * 1000))
        self._waited = 0 if ready else timeout
        return ready

    def _drain(self, pipe: int) -> None:
        name = self._pipes[pipe]
        if not (data := os.read(pipe, CHUNK)):
            os.close(pipe)
            del self._pipes[pipe]
        elif len(self.written.get(name, b"")) <= self._limits.output_bytes:
            self.written[name] = self.written.get(name, b"") + data

    def _poll(self, clock: Clock, quiet: bool) -> None:
        reason = self._watch.inspect()
        if reason or (self._watch.ended and quiet):
            raise self.died(clock, reason)
        machine.require_disk(self._scratch.root)
        used = self._measure(clock)
        if self._watch.asleep:
            clock.slept += max(self._waited - used, 0)
        overdue = clock.tick(POLL_SECONDS, self._watch.asleep)
        # An interrupt would leave other threads and processes running.
        if overdue >= KILL_AT or (overdue and self._watch.threads > 1):
            raise self.died(clock)
        if overdue in INTERRUPT_AT:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGINT)
        self._next_poll = time.monotonic() + POLL_SECONDS

    def _measure(self, clock: Clock) -> float:
        self._measured_at = time.monotonic()
        before, self._cpu_seconds = self._cpu_seconds, self._watch.cpu_seconds()
        clock.used += self._cpu_seconds - before
        return self._cpu_seconds - before

    def _forward_signal(self, request: Any) -> None:
        """Before Linux 6.12, the child needs the grader to signal the processes that it started."""
        match request:
            case [int(pid), int(number)] if pid > 0 and pid != self._pid:
                with suppress(OSError, OverflowError):
                    if os.getpgid(pid) == self._pid:
                        os.kill(pid, number)

    def _diagnose(self, text: bytes) -> None:
        """Where student code was refused room, asks whether the machine has what was promised."""
        for symptom in symptoms_in(text, self._given_files):
            if symptom == NO_MEMORY:
                machine.require_memory(self._limits.memory_bytes)
                continue
            if symptom == NO_DISK:
                promised = self._disk_bytes - self._scratch.usage(self._disk_bytes)
                machine.require_disk(self._scratch.root, promised)
            elif symptom == NO_PROCESS and symptom not in self._refusals:
                machine.require_processes()
            self._refusals.add(symptom)

    def _explain(self, status: int) -> str:
        # Student code cannot send these to the child, so they come from the kernel or a person.
        if -status in (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP):
            raise machine.MachineFault(
                f"Student code was ended from outside ({signal.Signals(-status).name}), as happens "
                "when the machine runs out of memory. Grade again, with fewer --jobs if it recurs."
            )
        if status == -signal.SIGBUS:  # A write to a mapped file on a full disk ends so.
            machine.require_disk(self._scratch.root, self._disk_bytes)
        if status == wire.OUT_OF_MEMORY:
            machine.require_memory(self._limits.memory_bytes)
            return out_of_memory(self._limits)
        if status == wire.OUT_OF_DISK:
            return out_of_disk(self._limits)
        if status >= 0:
            return "made Python exit"
        return f"crashed Python ({signal.strsignal(-status)})"
