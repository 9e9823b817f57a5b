"""The child's main loop: runs cells, then hands calls to the driver.

Student code shares this process and can change any of it. So nothing here guards the grader. It
is here to let honest code, however broken, lose as little as possible.
"""

import gc
import json
import mmap
import os
import random
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from autograder.sandbox import processes, wire
from autograder.sandbox.display import Stream
from autograder.sandbox.limits import MIB, Limits
from autograder.sandbox.paths import Paths
from autograder.sandbox.scratch import Scratch
from autograder.sandbox.shell import Shell, close_figures

Driver = Callable[[dict[str, Any], Any, Callable[[Any], Any]], Any]

# With less than this to spare, what comes next would fail through no fault of its own.
SPARE_MEMORY = 32 * MIB
LINGER_SECONDS = 0.15


class Kernel:
    def __init__(self, driver: Driver, limits: Limits, scratch: Scratch, paths: Paths) -> None:
        self._driver = driver
        self._scratch = scratch
        self._interrupted = False
        self._background = 0
        self._forks = 0
        self._lineage = ""
        self._asking = threading.Lock()
        self._sending = threading.RLock()
        processes.install(scratch.programs, lambda *request: self._send("signal", request))
        self._shell = Shell.create(limits.output_bytes, paths)
        _seed()

    def preload(self, source: str) -> None:
        """Runs the grader's own code, in the server, and keeps only what it imported."""
        self._shell.capture()
        self._shell.execute(source, [], True, False, lambda statement: None)
        sys.stderr = sys.__stderr__  # A fault in the server itself should be seen.
        gc.freeze()  # Resetting collects garbage, and need not go through what was imported.
        self._shell.reset()

    def serve(self, channel: socket.socket) -> None:
        self._pid = os.getpid()
        self._channel = channel
        self._incoming = channel.makefile("rb")
        self._disk_bytes = self._receive()
        self._shell.capture()
        os.register_at_fork(before=self._count_fork, after_in_child=self._enter_fork)
        # A module that is rewritten within a second would be loaded from its stale compiled form.
        sys.dont_write_bytecode = True
        _seed()
        while True:
            signal.signal(signal.SIGINT, self._interrupt)
            kind, value = json.loads(self._incoming.readline())
            outputs = self._cell(*value) if kind == "cell" else self._call(*value)
            self._check_statement()
            self._send("done", outputs)

    def _count_fork(self) -> None:
        self._forks += 1

    def _enter_fork(self) -> None:
        # The workers of a pool must not all draw the same numbers.
        self._lineage += f"/{self._forks}"
        _seed_generators(self._lineage)
        # A fork's own copy of the cell's outputs would never reach the grader.
        for name, descriptor in (("stdout", 1), ("stderr", 2)):
            if isinstance(getattr(sys, name), Stream):
                setattr(sys, name, os.fdopen(descriptor, "w", buffering=1, closefd=False))

    def _cell(self, source: str, skip: list[int], keep_going: bool, muted: bool) -> list:
        return self._shell.execute(source, skip, keep_going, muted, self._announce)

    def _announce(self, statement: int) -> None:
        """Tells the grader which statement to leave out, should the child not survive it."""
        if statement:  # The cell before this one ended with a check.
            self._check_statement()
        # Python notices a new module by its folder's time, which a quick write may not change.
        sys.path_importer_cache.pop(str(self._scratch.work), None)
        self._send("at", statement)

    def _check_statement(self) -> None:
        before, self._background = self._background, _background()
        if self._background > before:
            # What the last statement left running may go wild. Let it, while the blame is clear.
            time.sleep(LINGER_SECONDS)
        self._check_room()

    def _call(self, batches: list[list[Any]], go_on_for_seconds: float) -> list:
        self._interrupted, deadline = False, time.monotonic() + go_on_for_seconds
        self._reply_to(batches[0])
        for requests in batches[1:]:
            self._check_statement()
            if self._interrupted or time.monotonic() > deadline:
                break
            signal.signal(signal.SIGINT, self._interrupt)
            self._send("next", None)
            self._reply_to(requests)
        return []

    def _reply_to(self, requests: list[Any]) -> None:
        # A criterion's result should not depend on which others ran before it.
        _seed()
        for request in requests:
            reply = None
            with suppress(KeyboardInterrupt), self._shell.interruptible():
                reply = self._driver(self._shell.user_ns, request, self._ask)
            if self._interrupted:
                break
            self._send("reply", reply)
        close_figures()

    def _ask(self, question: Any) -> Any:
        # An interrupt in the middle of a message would garble the rest.
        with self._asking, self._shell.interruptible(False):
            self._send("ask", question)
            answer = self._receive()
        if self._interrupted:
            raise KeyboardInterrupt
        return answer

    def _interrupt(self, *_: object) -> None:
        self._interrupted = True
        if self._shell.armed:
            raise KeyboardInterrupt

    def _check_room(self) -> None:
        if self._shell.out_of_memory:
            os._exit(wire.OUT_OF_MEMORY)
        try:
            mmap.mmap(-1, SPARE_MEMORY, flags=mmap.MAP_PRIVATE).close()
        except OSError:
            os._exit(wire.OUT_OF_MEMORY)
        if self._scratch.usage(self._disk_bytes) > self._disk_bytes:
            os._exit(wire.OUT_OF_DISK)

    def _send(self, kind: str, value: Any) -> None:
        if os.getpid() != self._pid:
            os._exit(0)  # Student code has forked, and this is the copy.
        with self._sending:
            self._channel.sendall(wire.encode(kind, value))

    def _receive(self) -> Any:
        return json.loads(self._incoming.readline())[1]


def _background() -> int:
    """The other threads, and one more if there are other processes."""
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except (ChildProcessError, AttributeError):  # macOS has no waitid before Python 3.13.
        return threading.active_count() - 1
    return threading.active_count()


def _seed() -> None:
    np.random.seed(0)
    _seed_generators(0)


def _seed_generators(seed: int | str) -> None:
    """Seeds those that a fork of an ordinary Python would also start afresh."""
    random.seed(seed)
    # This is where `default_rng()` gets its entropy.
    vars(np.random.bit_generator)["randbits"] = random.Random(seed).getrandbits
