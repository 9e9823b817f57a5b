"""Prints, plots and pauses inside an answer are fine, so during a check they cost nothing."""

import io
import sys
import time
from collections.abc import Callable, Iterator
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


class NoFigure:
    """Stands in for a figure or anything in one, and does nothing."""

    used = False

    def __call__(self, *args: Any, **kwargs: Any) -> "NoFigure":
        self.used = True
        return self

    def __getattr__(self, name: str) -> "NoFigure":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __getitem__(self, index: Any) -> "NoFigure":
        return self

    def __iter__(self) -> Iterator["NoFigure"]:
        yield self

    def subplots(self, nrows: int = 1, ncols: int = 1, squeeze: bool = True, **_: Any) -> Any:
        axes = np.empty((nrows, ncols), dtype=object)
        axes.fill(self())
        return axes.squeeze()[()] if squeeze else axes


# These two are entered for every call, and a class takes half the time of `contextmanager`.


class WithoutPlots:
    """A plot in each of a hundred rounds would otherwise use up a criterion's time."""

    def __enter__(self) -> NoFigure:
        nothing, pyplot = NoFigure(), vars(sys.modules["matplotlib.pyplot"])
        self._pyplot = pyplot
        self._originals = {name: pyplot[name] for name in _PYPLOT if name in pyplot}
        pyplot.update(dict.fromkeys(self._originals, nothing))
        pyplot["subplots"] = lambda *args, **kwargs: (nothing, nothing.subplots(*args, **kwargs))
        return nothing

    def __exit__(self, *exception: object) -> None:
        self._pyplot.update(self._originals)


class Quiet:
    """Drops what is written to the streams, and skips short pauses."""

    def __init__(self) -> None:
        self._output = Sink()

    @property
    def printed(self) -> bool:
        return self._output.written

    def __enter__(self) -> None:
        self._originals = _, _, sleep = sys.stdout, sys.stderr, time.sleep
        sys.stdout, sys.stderr = self._output, Sink()
        vars(time)["sleep"] = lambda seconds: sleep(seconds) if seconds > LONGEST_PAUSE else None

    def __exit__(self, *exception: object) -> None:
        sys.stdout, sys.stderr, time.sleep = self._originals


@contextmanager
def with_fresh_plots() -> Iterator[Callable[[], list[Any]]]:
    """For an answer that is to draw. It yields a function that gives the figures drawn so far."""
    import matplotlib.pyplot as plt

    originals = {name: vars(plt)[name] for name in ("show", "close", "pause", "savefig")}
    plt.close("all")
    # Showing or closing a figure would lose it before it has been read.
    vars(plt).update(dict.fromkeys(originals, lambda *args, **kwargs: None))
    try:
        yield lambda: [plt.figure(number) for number in plt.get_fignums()]
    finally:
        vars(plt).update(originals)
        plt.close("all")
