"""One submission: its cells, then calls to what they defined.

When a statement kills the child, a new child replays the cells without that statement.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.sandbox import machine, wire
from autograder.sandbox.budget import Budget, Clock
from autograder.sandbox.child import GARBLED, TOO_LONG, Child, Died
from autograder.sandbox.launcher import Launcher
from autograder.sandbox.limits import MIB, Limits
from autograder.sandbox.outputs import PICTURE_BYTES, Output, Outputs, error, stream

NOTEBOOK_OUTPUT_BYTES = 20 * MIB
# The least that a replay is charged, which bounds their number.
REPLAY_SECONDS = 0.5
# The child begins a further batch only if those before it took at most this much of its time.
GO_ON_SHARE, GO_ON_SECONDS = 0.01, 0.05
# Reading the further batches takes the first one's time and memory, so they have to be small.
GO_ON_BYTES = 2**17


@dataclass(frozen=True)
class CellResult:
    outputs: list[Output]
    stopped: str | None  # Completes "This cell ...".


@dataclass
class _Cell:
    source: str
    skip: list[int] = field(default_factory=list)  # Top-level statements, counted from 0.
    lost: bool = False
    stopped: str | None = None

    def blame(self, statement: int | None, reason: str) -> None:
        self.stopped = self.stopped or reason
        if statement is None or statement in self.skip:
            self.lost = True
        else:
            self.skip.append(statement)


class Session:
    def __init__(
        self, launcher: Launcher, limits: Limits, files: Mapping[str, Path], keep_going: bool
    ) -> None:
        self._launcher = launcher
        self._limits = limits
        self._files = files
        self._keep_going = keep_going
        # Where marks come from calls, cells are cut shorter, to leave time for those.
        self._budget = Budget(limits.submission_seconds, parts=10 if keep_going else 3)
        # Replays are the grader's doing, so they are not charged to the student's own time.
        self._replays = Budget(limits.submission_seconds, parts=1)
        self._child: Child | None = None
        self._done: list[_Cell] = []
        self._output_left = NOTEBOOK_OUTPUT_BYTES
        self._refusals: set[str] = set()
        self._replay_differed = False
        self.cells: list[CellResult] = []

    @property
    def timed_out(self) -> bool:
        """Whether any time limit was hit. CPU time grows under load, so a run alone may differ."""
        return self._budget.timed_out or self._replays.timed_out

    @property
    def doubts(self) -> list[str]:
        """Why marks that this run lost may not be the fault of the work, in whole sentences."""
        doubts = sorted(self._refusals)
        if self._budget.cut_short or self._replays.cut_short:
            doubts.append(
                f"The submission's {self._limits.submission_seconds:g} s ran out, so part of the "
                "work did not get its full time."
            )
        if self._replay_differed:
            doubts.append("A cell that had run was stopped when the grader ran it again.")
        return doubts

    def execute(self, source: str) -> None:
        """Runs one more cell, and adds its result to `cells`."""
        cell, shown = _Cell(source), None
        while shown is None and not cell.lost:
            if child := self._ready():
                shown = self._run(child, cell, Clock(self._budget, self._limits.cell_seconds))
            else:
                cell.blame(None, self._budget.exhausted)
        self._done.append(cell)
        self.cells.append(self._result(shown or [], cell.stopped))

    def call(
        self,
        requests: Sequence[Any],
        answer: Callable[[Any], Any] | None = None,
        share: float = 1.0,
        then: Sequence[Sequence[Any]] = (),
    ) -> tuple[list[Any], str | None]:
        """The driver's replies, in order, and why they end early, if they do.

        All the requests together have `share` of one criterion's time. For as long as hardly any
        of it is used, the child goes on to the batches in `then`, which spares waiting for each.
        """
        if not (child := self._ready()):
            return [], self._budget.exhausted
        seconds = self._limits.criterion_seconds * share
        clock, not_begun = Clock(self._budget, seconds), deque(_small_enough(then))
        replies: list[Any] = []
        expected, received = len(requests), 0
        child.send("call", [[requests, *not_begun], min(seconds * GO_ON_SHARE, GO_ON_SECONDS)])
        try:
            for kind, value, size in child.messages(clock):
                if kind == "ask" and answer:
                    started = time.thread_time()
                    child.send("answer", answer(value))
                    clock.used += time.thread_time() - started
                elif kind == "reply" and len(replies) < expected:
                    received += size
                    if received > wire.MAX_BYTES:
                        raise child.died(clock, TOO_LONG)
                    replies.append(value)
                elif kind == "next" and not_begun and len(replies) == expected:
                    expected, received = expected + len(not_begun.popleft()), 0
                elif kind != "done" or not (clock.overrun or len(replies) == expected):
                    raise child.died(clock, GARBLED)
            return replies, clock.overrun if len(replies) < expected else None
        except Died as death:
            # A batch that was never begun is not to blame.
            return replies, None if then and len(replies) == expected else str(death)
        except BaseException:
            self.restart()  # The child is still waiting for its answer.
            raise
        finally:
            clock.settle()

    def restart(self) -> None:
        """Ends the child and removes its files. A later call finds the cells freshly run."""
        if self._child and self._child.alive:
            self._child.close()

    def _ready(self) -> Child | None:
        """A child that has run the cells so far, or None if there is no time left."""
        while self._budget.left > 0:
            if self._child and self._child.alive:
                return self._child
            if self._replays.left <= 0:
                break
            self._replays.spend(REPLAY_SECONDS)
            try:
                self._launcher.scratch.fill(self._files)
                self._child = Child(self._launcher, self._limits, self._files, self._refusals)
            except OSError as failure:
                raise machine.cannot_start(failure) from failure
            for cell in self._done:
                if self._child.alive and not cell.lost:
                    # With some slack: a cell that only just fitted must fit again.
                    clock = Clock(self._replays, 2 * self._limits.cell_seconds)
                    stopped_before = cell.stopped
                    self._run(self._child, cell, clock, muted=True)
                    self._replay_differed |= cell.stopped != stopped_before
        self._budget.spend(0, self._budget.exhausted)
        return None

    def _run(self, child: Child, cell: _Cell, clock: Clock, muted: bool = False) -> list | None:
        """The cell's unchecked outputs, or None if the child died."""
        child.send("cell", [cell.source, cell.skip, self._keep_going, muted])
        statement, shown = None, []
        try:
            for kind, value, _ in child.messages(clock):
                if clock.overrun:
                    cell.blame(statement, clock.overrun)
                    clock.settle()
                if kind == "at" and isinstance(value, int) and self._budget.left > 0:
                    statement = value
                elif kind == "done" and isinstance(value, list):
                    shown = value
                elif kind == "at" and isinstance(value, int):
                    self._budget.spend(0, self._budget.exhausted)
                    raise child.died(clock, self._budget.exhausted)
                else:
                    raise child.died(clock, GARBLED)
        except Died as death:
            cell.blame(statement, str(death))
            return None
        finally:
            clock.settle()
        written = child.written.items()
        return shown + [stream(name, data.decode(errors="replace")) for name, data in written]

    def _result(self, shown: list, stopped: str | None) -> CellResult:
        left = max(self._output_left, 0)
        outputs = Outputs(min(self._limits.output_bytes, left), min(PICTURE_BYTES, left))
        for output in shown:
            outputs.add(output)
        self._output_left -= outputs.size
        kept = outputs.finish()
        for output in kept:
            if output["output_type"] == "execute_result":
                output["execution_count"] = len(self.cells) + 1
        if stopped:
            # nbgrader would take a result for the cell's score, and look no further.
            kept = [output for output in kept if output["output_type"] != "execute_result"]
            kept.append(error("Stopped", f"This cell {stopped}."))
        return CellResult(kept, stopped)


def _small_enough(batches: Sequence[Sequence[Any]]) -> Iterator[Sequence[Any]]:
    room = GO_ON_BYTES
    for batch in batches:
        room -= len(wire.encode("call", batch))
        if room < 0:
            return
        yield batch
