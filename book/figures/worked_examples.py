"""Figures for "Worked examples"."""

import numpy as np
from matplotlib.figure import Figure

from book.figures import style
from book.figures.data import PLANE, TRIANGLE
from book.figures.style import CENTER, DATA, GRAY, MEAN, canvas, grid, mark, pair, write
from solutions import mean, sse


def spokes() -> Figure:
    figure, panels = canvas(3, 1, 2, sharey=True)
    choices = [("mean", mean(TRIANGLE), MEAN), ("center", np.array([3, 3]), CENTER)]
    for axes, (name, center, look) in zip(panels, choices, strict=True):
        grid(axes, 7, 6)
        style.spokes(axes, TRIANGLE, center)
        mark(axes, TRIANGLE, DATA)
        mark(axes, center, look)
        axes.set_title(f"{name} {pair(center)}: total {sse(TRIANGLE, center):g}")
        axes.set(xlim=(1, 7), ylim=(1, 6))
    return figure


def one_number() -> Figure:
    figure, axes = canvas(3.6)
    grid(axes, 5, 6)
    center, blurred = mean(PLANE), np.full(2, PLANE.mean())
    axes.plot([0, 5], [0, 5], "--", color=GRAY, linewidth=1.2)
    mark(axes, PLANE, DATA)
    mark(axes, center, MEAN)
    mark(axes, blurred, CENTER)
    write(axes, f"mean {pair(center)}", center, right=-8, up=10, ha="right")
    write(axes, pair(blurred), blurred, right=6, up=-13, ha="left")
    return figure
