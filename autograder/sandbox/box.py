"""The way in: a sandbox runs one submission at a time."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from autograder.errors import CentroidError
from autograder.sandbox.launcher import Launcher
from autograder.sandbox.limits import Limits
from autograder.sandbox.session import Session


class Sandbox:
    """A context manager that keeps a fork server running.

    `driver` names, as "module:function", what answers calls in the child. It is called as
    `function(namespace, request, ask)`. `hidden` paths stay unreadable even where they lie among
    the libraries. With a `user`, which takes root, student code runs as that user.
    """

    def __init__(
        self,
        limits: Limits,
        driver: str = "autograder.practice.calls:perform",
        confined: bool = True,
        hidden: Iterable[Path] = (),
        user: str | None = None,
    ) -> None:
        self.limits = limits
        self._settings = (driver, confined, tuple(hidden), user)
        self._busy = False

    def __enter__(self) -> Self:
        if not hasattr(os, "fork"):
            raise CentroidError("Student code cannot be run on Windows itself. Use WSL 2.")
        self._launcher = Launcher(self.limits, *self._settings)
        return self

    def __exit__(self, *exception: object) -> None:
        self._launcher.close()

    @contextmanager
    def run(
        self,
        cells: Sequence[str],
        files: Mapping[str, Path] | None = None,
        keep_going: bool = False,
    ) -> Iterator[Session]:
        """Runs the cells in a folder that holds copies of `files`.

        With `keep_going`, a failing statement or a syntax error spares the rest of its cell.
        """
        if self._busy:
            raise RuntimeError("A sandbox runs one submission at a time.")
        self._busy = True
        session = Session(self._launcher, self.limits, files or {}, keep_going)
        try:
            with _patient():
                for source in cells:
                    session.execute(source)
                yield session
        finally:
            self._busy = False
            session.restart()


@contextmanager
def _patient() -> Iterator[None]:
    """Lets the child keep its core while it replies. Switching at each reply costs a sixth more."""
    changed = False
    with suppress(AttributeError, OSError):
        if os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            changed = True
    try:
        yield
    finally:
        if changed:
            os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
