"""k-means, round by round, from given centers or a given partition."""

from collections.abc import Iterator

from autograder.keys import exact, lloyd
from autograder.keys.answers import answer_to
from autograder.keys.caveats import round_caveats
from autograder.keys.document import Block, Heading, Paragraph, Table
from autograder.keys.exact import Points
from autograder.keys.notation import write
from autograder.keys.problem import Problem
from autograder.keys.worked.phrases import (
    added,
    listed,
    math,
    pairwise_steps,
    quotient,
    result,
    squares,
    subscript,
)


def steps(problem: Problem, pairwise: bool) -> Iterator[Block]:
    points, history = problem.points, problem.history
    if problem.partition:
        yield Heading("The starting centers")
        yield Paragraph("Each center is the mean of its cluster: the sum divided by the count.")
        yield from _means(points, history[0])
    for number in range(1, len(history)):
        before, after = history[number - 1], history[number]
        yield Heading(f"Round {number}")
        yield from _assignment(points, before.centers, after)
        for caveat in round_caveats(points, after, number):
            yield Paragraph(caveat)
        if after.clusters == before.clusters:
            yield Paragraph("No point changed cluster, so the centers stay and k-means stops.")
        else:
            yield Paragraph("Move each center to the mean of its points.")
            yield from _means(points, after)
    yield from _within(problem)
    if pairwise:
        yield from _pairwise(problem)


def _assignment(points: Points, centers: Points, after: lloyd.Round) -> Iterator[Block]:
    yield Paragraph("Find each point's squared distance to each center, and pick the nearest.")
    names = (f"To ${subscript('c', j)} = {write(c)}$" for j, c in enumerate(centers, 1))
    rows = zip(points, after.distances, after.clusters, strict=True)
    yield Table(
        ("Point", *names, "Cluster"),
        tuple((math(x), *map(math, distances), str(j)) for x, distances, j in rows),
    )


def _means(points: Points, state: lloyd.Round) -> Iterator[Block]:
    for j, group in lloyd.groups(points, state.clusters).items():
        yield Paragraph(f"Cluster {j} holds {listed([math(x) for x in group])}:")
        sums = quotient(exact.sums(group), len(group))
        yield result(subscript("c", j), sums, value=state.centers[j - 1])


def _within(problem: Problem) -> Iterator[Block]:
    last = problem.history[-1]
    pairs = [
        (x, j, last.centers[j - 1]) for x, j in zip(problem.points, last.clusters, strict=True)
    ]
    yield Heading("The total")
    yield Paragraph("Add up the squared distance from each point to the center of its own cluster:")
    yield Table(
        ("Point", "Cluster", "Squared distance to its center"),
        tuple((math(x), str(j), f"${squares(x, center)}$") for x, j, center in pairs),
    )
    terms = (write(exact.squared_distance(x, center)) for x, _, center in pairs)
    yield result("Q", added(terms), value=lloyd.within(problem.points, last))


def _pairwise(problem: Problem) -> Iterator[Block]:
    groups = lloyd.groups(problem.points, problem.history[-1].clusters)
    yield Heading("The pairwise convention")
    yield Paragraph(
        "Within each cluster, Exam SRM adds up the squared distance of every pair, "
        "in both orders, and divides by the number of points."
    )
    for j, group in groups.items():
        yield Paragraph(f"Cluster {j}:")
        yield from pairwise_steps(group, subscript("W", j))
    yield Paragraph("The total within-cluster variation is their sum, which is twice $Q$:")
    terms = (write(exact.pairwise(group)) for group in groups.values())
    yield result("W", added(terms), value=answer_to(problem, "pairwise").value)
