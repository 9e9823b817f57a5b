"""Figures for "Exam practice"."""

import numpy as np
from matplotlib.figure import Figure

from book.figures.data import EXAM_LABELS, EXAM_POINTS, TRIANGLE
from book.figures.style import (
    BLUE,
    DATA,
    GRAY,
    MEAN,
    canvas,
    grid,
    join,
    mark,
    mark_clusters,
    spokes,
)
from solutions import assign, mean, sse


def two_ways() -> Figure:
    figure, (from_mean, in_pairs) = canvas(3, 1, 2, sharey=True)
    spokes(from_mean, TRIANGLE, mean(TRIANGLE))
    mark(from_mean, mean(TRIANGLE), MEAN)
    for index, point in enumerate(TRIANGLE):
        spokes(in_pairs, TRIANGLE[:index], point)
    for axes, title in [(from_mean, "to the mean"), (in_pairs, "between pairs")]:
        grid(axes, 7, 6)
        mark(axes, TRIANGLE, DATA)
        axes.set(title=title, xlim=(1, 7), ylim=(1, 6))
    return figure


def miscounts() -> Figure:
    figure, axes = canvas(2.1)
    ordered, count = sum(sse(TRIANGLE, point) for point in TRIANGLE), len(TRIANGLE)
    results = {
        "as defined": ordered / count,
        "each pair once (the SSE)": ordered / 2 / count,
        "not divided by $n$": ordered,
        "both slips": ordered / 2,
    }
    bars = axes.barh(list(results), list(results.values()), color=[BLUE, GRAY, GRAY, GRAY])
    axes.bar_label(bars, padding=4)
    axes.invert_yaxis()
    axes.set_xticks([])
    axes.spines["bottom"].set_visible(False)
    return figure


def one_round() -> Figure:
    figure, panels = canvas(2.8, 1, 2, sharey=True)
    labels = EXAM_LABELS
    for axes, title in zip(panels, ["before", "after"], strict=True):
        clusters = [EXAM_POINTS[labels == label] for label in (0, 1)]
        centroids = np.array([mean(cluster) for cluster in clusters])
        for cluster, centroid in zip(clusters, centroids, strict=True):
            join(axes, cluster, centroid)
        grid(axes, 9, 7)
        mark_clusters(axes, EXAM_POINTS, labels)
        mark(axes, centroids, MEAN)
        axes.set_title(title)
        labels = assign(EXAM_POINTS, centroids)
    return figure
