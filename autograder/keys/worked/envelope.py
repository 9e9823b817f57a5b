"""The envelope of an SS-tree node, and the axis along which it would split."""

from collections.abc import Iterator
from fractions import Fraction

from autograder.keys import exact
from autograder.keys.answers import answer_to
from autograder.keys.caveats import caveats
from autograder.keys.document import Block, Heading, Paragraph, Table
from autograder.keys.notation import with_decimal, write, write_root
from autograder.keys.problem import Problem
from autograder.keys.worked.phrases import coordinate_sums, listed, math, quotient, result, squares


def steps(problem: Problem) -> Iterator[Block]:
    points, radii = problem.points, problem.entry_radii
    centroid, radius = exact.envelope(points, radii)
    yield Heading("The centroid")
    yield Paragraph(
        "Take the plain mean of the children's centroids, whatever their sizes:"
        if any(radii)
        else "The node is a leaf, so its centroid is the mean of its points:"
    )
    yield from coordinate_sums(points)
    yield result("c", quotient(exact.sums(points), len(points)), value=centroid)

    yield Heading("The radius")
    yield Paragraph(
        "A child reaches as far as its distance from $c$ plus its own radius:"
        if any(radii)
        else "A point reaches as far as its distance from $c$:"
    )
    rows = []
    for x, r, reach in zip(points, radii, exact.reaches(points, radii, centroid), strict=True):
        working = write_root(exact.squared_distance(x, centroid)) + (f" + {write(r)}" if r else "")
        rows.append((math(x), f"${squares(x, centroid)}$", f"${_evaluated(working, reach)}$"))
    yield Table(("Entry", "Squared distance to $c$", "Reach"), tuple(rows))
    yield Paragraph("The envelope has to hold every entry, so its radius is the largest reach:")
    yield result("r", value=radius)

    if len(centroid) > 1:
        variances = listed([f"${with_decimal(v)}$" for v in exact.variances(points)])
        yield Heading("The split axis")
        yield Paragraph(
            f"Along the axes, numbered from 0, the entries' centroids have variances {variances}. "
            f"The node would split along axis {answer_to(problem, 'axis').text}."
        )
        yield from map(Paragraph, caveats(problem, ["axis"]))


def _evaluated(working: str, reach: Fraction) -> str:
    return with_decimal(reach) if isinstance(reach, exact.Root) else f"{working} = {write(reach)}"
