"""A problem and its questions in words, as a sheet or a solution states them."""

from collections.abc import Iterator

from autograder.keys.document import Block, Paragraph, Table
from autograder.keys.notation import write
from autograder.keys.problem import Problem
from autograder.keys.worked.phrases import listed, math, subscript


def statement(problem: Problem) -> Iterator[Block]:
    points = listed([math(x) for x in problem.points])
    if problem.kind == "mean":
        yield Paragraph(f"The data points are {points}.")
    elif problem.kind == "weighted":
        weights = listed([math(w) for w in problem.weights])
        yield Paragraph(f"The points {points} have the weights {weights}, in that order.")
    elif problem.kind == "merge":
        yield Paragraph(
            "Each set below is known only by its count, its mean, and its total of squared "
            "distances to that mean. The sets are merged into one."
        )
        rows = zip(problem.counts, problem.points, problem.minima, strict=True)
        cells = tuple((math(count), math(mean), math(total)) for count, mean, total in rows)
        yield Table(("Count", "Mean", "Total"), cells)
    elif problem.kind == "kmeans":
        yield Paragraph(f"{_kmeans_start(problem, points)} {_kmeans_task(problem)}".strip())
    elif any(problem.radii):
        radii = listed([math(r) for r in problem.radii])
        yield Paragraph(
            f"The children of an SS-tree node have the centroids {points} "
            f"and the radii {radii}, in that order."
        )
    else:
        yield Paragraph(f"A leaf of an SS-tree holds the points {points}.")


def question(problem: Problem, column: str) -> str:
    weighted = "weighted " if problem.weights else ""
    total = f"the total of the {weighted}squared distances"
    if column == "sse_at":
        return f"Find {total} to the center ${write(problem.at)}$."
    if problem.kind == "kmeans":
        return {
            "clusters": "Which cluster is each point then in?",
            "centers": "Where are the centers then?",
            "sse": f"Find {total} from each point to its own cluster's mean.",
            "pairwise": "Find the total within-cluster variation then. A cluster's variation is "
            "the sum of the squared distances of its pairs of points, in both orders, divided by "
            "its size.",
        }[column]
    if problem.kind == "envelope":
        return f"Find the {'centroid' if column == 'center' else 'radius'} of its envelope."
    mean = "the merged set's mean" if problem.counts else f"the {weighted}mean"
    return f"Find {mean}." if column == "center" else f"Find {total} to {mean}."


def _kmeans_start(problem: Problem, points: str) -> str:
    if problem.partition:
        labels = listed([str(label) for label in problem.partition])
        return f"The points {points} start in the clusters {labels}, in that order."
    centers = [f"${subscript('c', j)} = {write(c)}$" for j, c in enumerate(problem.start, 1)]
    return f"The points are {points}. The starting centers are {listed(centers)}."


def _kmeans_task(problem: Problem) -> str:
    if problem.rounds == 0:
        return ""
    first = "Find each cluster's mean, then run" if problem.partition else "Run"
    extent = {None: "until no point changes cluster", 1: "for one round"}
    return (
        f"{first} k-means {extent.get(problem.rounds, f'for {problem.rounds} rounds')}. A round "
        "assigns each point to its nearest center, then moves each center to its points' mean."
    )
