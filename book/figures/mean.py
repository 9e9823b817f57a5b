"""Figures for "The mean"."""

from matplotlib.figure import Figure

from book.figures.data import HUDDLED, PLANE, SCORES
from book.figures.style import (
    BLUE,
    DATA,
    GRAY,
    MEAN,
    VERMILLION,
    arrow,
    canvas,
    grid,
    join,
    mark,
    number_line,
    on_line,
    pair,
    plank,
    write,
)
from solutions import mean


def balance() -> Figure:
    figure, axes = canvas(2.3)
    center = float(mean(SCORES))
    plank(axes, center)
    mark(axes, on_line(SCORES, 0.16), DATA, s=220)
    for score, height in zip(SCORES, [1.1, 0.6, 0.6, 1.1], strict=True):
        arrow(axes, (center, height), (score, height), GRAY)
        write(axes, f"{abs(score - center):g}", ((score + center) / 2, height), up=9)
    axes.plot([center, center], [0, 1.3], ":", color=GRAY, linewidth=1)
    number_line(axes, range(1, 13), bottom=-0.4, top=1.4)
    axes.set_xlabel("risk score")
    return figure


def coordinates() -> Figure:
    figure, axes = canvas(3.6)
    grid(axes, 5, 6)
    center = mean(PLANE)
    for keep in [(1, 0), (0, 1)]:
        mark(axes, PLANE * keep, DATA, color="white", edgecolors=BLUE)
        join(axes, center * keep, center, color=VERMILLION, linestyle="--")
        mark(axes, center * keep, MEAN, s=90)
    mark(axes, PLANE, DATA)
    mark(axes, center, MEAN)
    write(axes, f"mean {pair(center)}", center, right=10, up=15)
    axes.set(xlabel="first coordinate", ylabel="second coordinate")
    return figure


def same_mean() -> Figure:
    figure, rows = canvas(2, 2, sharex=True)
    for axes, values in zip(rows, [SCORES, HUDDLED], strict=True):
        mark(axes, on_line(values), DATA)
        mark(axes, on_line(mean(values)), MEAN)
        write(axes, "mean", (mean(values), 0), up=16)
        number_line(axes, range(1, 13))
    return figure
