"""Prints, plots and pauses inside an answer are fine, so during a check they cost nothing."""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

# The rest of pyplot draws through these.
_PYPLOT = (
    *("figure", "gcf", "gca", "axes", "subplot", "subplots", "sci", "colorbar"),
    *("setp", "show", "draw", "pause", "savefig", "close"),
)
# A sleep up to this long is taken for the pause between two frames of an animation.
LONGEST_PAUSE = 2


class Sink(io.TextIOBase):
    """Throws text away, and remembers that there was some."""

    written = False

    def write(self, text: str) -> int:
        self.written = True
        return len(text)


class Blank:
    """Stands in for a figure or anything in one, and does nothing."""

    used = False

    def __call__(self, *args: Any, **kwargs: Any) -> "Blank":
        self.used = True
        return self

    def __getattr__(self, name: str) -> "Blank":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __getitem__(self, index: Any) -> "Blank":
        return self

    def __iter__(self) -> Iterator["Blank"]:
        yield self

    def subplots(self, nrows: int = 1, ncols: int = 1, squeeze: bool = True, **_: Any) -> Any:
        axes = np.empty((nrows, ncols), dtype=object)
        axes.fill(self())
        return axes.squeeze()[()] if squeeze else axes


@contextmanager
def without_plots() -> Iterator[Blank]:
    """A plot in each of a hundred rounds would otherwise use up a criterion's time."""
    blank = Blank()
    pyplot = vars(sys.modules.get("matplotlib.pyplot", blank))
    originals = {name: pyplot[name] for name in _PYPLOT if name in pyplot}
    if originals:
        pyplot.update(dict.fromkeys(originals, blank))
        pyplot["subplots"] = lambda *args, **kwargs: (blank, blank.subplots(*args, **kwargs))
    try:
        yield blank
    finally:
        pyplot.update(originals)


@contextmanager
def without_pauses() -> Iterator[None]:
    sleep = time.sleep
    vars(time)["sleep"] = lambda seconds: sleep(seconds) if seconds > LONGEST_PAUSE else None
    try:
        yield
    finally:
        time.sleep = sleep
