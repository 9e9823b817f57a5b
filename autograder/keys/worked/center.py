"""The mean and its total: for plain points, weighted points, or summaries to be merged."""

from collections.abc import Iterator

from autograder.keys import exact
from autograder.keys.answers import answer_to
from autograder.keys.document import Block, Heading, Paragraph, Table, equation
from autograder.keys.exact import Point
from autograder.keys.notation import write
from autograder.keys.problem import Problem
from autograder.keys.worked.phrases import (
    added,
    coordinate_sums,
    math,
    pairwise_steps,
    quotient,
    result,
    squares,
)


def steps(problem: Problem, pairwise: bool) -> Iterator[Block]:
    mean = exact.weighted_mean(problem.points, problem.masses)
    yield from _the_mean(problem, mean)
    yield Heading("The minimum")
    yield Paragraph(_WHY_A_MINIMUM[problem.kind])
    yield from _total_at(problem, mean, "x̄", "sse")
    if problem.at:
        yield Heading(f"The total at {write(problem.at)}")
        yield Paragraph(f"Directly, with $c = {write(problem.at)}$:")
        yield from _total_at(problem, problem.at, "c", "sse_at")
        yield from _by_the_identity(problem, mean)
    if pairwise:
        yield Heading("The pairwise convention")
        yield Paragraph(
            "Exam SRM adds up the squared distance of every pair, in both orders, "
            "and divides by the number of points:"
        )
        yield from pairwise_steps(problem.points, "W")
        yield Paragraph("This is twice the minimum, as it always is.")


_WHY_A_MINIMUM = {
    "mean": "The total $Q(c) = Σ‖xᵢ − c‖²$ is least at the mean. Square each distance and add:",
    "weighted": "The total $Q(c) = Σwᵢ‖xᵢ − c‖²$ is least at the weighted mean. "
    "Square each distance, multiply by its weight and add:",
    "merge": "Measured from a center $c$, a set of $nᵢ$ points with mean $xᵢ$ and minimum $mᵢ$ "
    "has the total $mᵢ + nᵢ‖xᵢ − c‖²$. Add these up at the merged mean:",
}


def _the_mean(problem: Problem, mean: Point) -> Iterator[Block]:
    points, mass = problem.points, exact.total(problem.masses)
    by_coordinate = ", one coordinate at a time" if len(mean) > 1 else ""
    yield Heading("The weighted mean" if problem.weights else "The mean")
    if problem.kind == "mean":
        yield Paragraph(f"Add up the points{by_coordinate}:")
        yield from coordinate_sums(points)
        yield Paragraph(f"Divide by the count, $n = {mass}$:")
    else:
        item, factor = ("point", "weight") if problem.weights else ("set's mean", "count")
        yield Paragraph(f"Multiply each {item} by its {factor} and add{by_coordinate}:")
        yield from coordinate_sums(points, problem.masses)
        yield Paragraph(f"Divide by the total {factor}:")
        yield equation(_mass_symbol(problem), added(map(write, problem.masses)), write(mass))
    yield result("x̄", quotient(exact.weighted_sums(points, problem.masses), mass), value=mean)


def _mass_symbol(problem: Problem) -> str:
    return "w" if problem.weights else "n"


def _total_at(problem: Problem, center: Point, name: str, column: str) -> Iterator[Block]:
    points = problem.points
    terms = [
        write(w * exact.squared_distance(x, center))
        for w, x in zip(problem.masses, points, strict=True)
    ]
    columns = {
        "Mean" if problem.counts else "Point": [math(x) for x in points],
        f"Squared distance to ${name}$": [f"${squares(x, center)}$" for x in points],
    }
    if problem.kind != "mean":
        columns["Weight" if problem.weights else "Count"] = [math(w) for w in problem.masses]
        columns["Product"] = [f"${product}$" for product in terms]
    if problem.minima:
        columns["Own minimum"] = [math(minimum) for minimum in problem.minima]
    yield Table(tuple(columns), tuple(zip(*columns.values(), strict=True)))
    terms += map(write, problem.minima)
    yield result(f"Q({name})", added(terms), value=answer_to(problem, column).value)


def _by_the_identity(problem: Problem, mean: Point) -> Iterator[Block]:
    [minimum], mass = answer_to(problem, "sse").numbers, exact.total(problem.masses)
    gap = exact.squared_distance(problem.at, mean)
    yield Paragraph("By the identity, which needs only the distance from $c$ to the mean:")
    yield equation("‖c − x̄‖²", *squares(problem.at, mean).split(" = "))
    yield result(
        "Q(c)",
        f"Q(x̄) + {_mass_symbol(problem)}‖c − x̄‖²",
        f"{write(minimum)} + {write(mass)} × {write(gap)}",
        value=minimum + mass * gap,
    )
    outcome = f"costs {math(mass * gap)} more than the mean" if gap else "is the mean itself"
    yield Paragraph(f"The two routes agree. This center {outcome}.")
