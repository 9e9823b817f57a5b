"""Runs trusted code, the reference and the known mistakes, in the judge's own process."""

import warnings
from collections.abc import Sequence
from contextlib import chdir, nullcontext
from pathlib import Path

from autograder.calling.perform import Ask, Namespace, perform
from autograder.judge.timing import OutOfTime, time_limit
from autograder.values.kind import Json

# An instructor's mistake may well be an endless loop.
CPU_SECONDS = 5


class LocalRunner:
    """Never for a student's code: nothing here confines it. `folder` holds its data files."""

    def __init__(self, namespace: Namespace, folder: Path | None = None) -> None:
        self._namespace, self._folder = namespace, folder

    def call(
        self,
        requests: Sequence[Json],
        answer: Ask | None = None,
        share: float = 1.0,
        then: Sequence[Sequence[Json]] = (),
    ) -> tuple[list[Json], str | None]:
        replies = []
        try:
            with (
                chdir(self._folder) if self._folder else nullcontext(),
                warnings.catch_warnings(action="ignore"),
                time_limit(CPU_SECONDS * share),
            ):
                for request in requests:
                    replies.append(perform(self._namespace, request, answer or (lambda _: None)))
        except OutOfTime:
            return replies, f"used more than {CPU_SECONDS * share:g} s of CPU time"
        return replies, None

    def restart(self) -> None:
        """Trusted code has nothing to hide."""
