"""Fresh problems: drawn at random until one is fair and can be worked by hand."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import hypot
from random import Random

from autograder.keys import exact
from autograder.keys.answers import Answer, Slip, answer_to, two_places
from autograder.keys.caveats import caveats
from autograder.keys.exact import Point, Points
from autograder.keys.notation import flat
from autograder.keys.problem import Problem
from autograder.keys.slips import slips_for

WRONG_OPTIONS = 3


@dataclass(frozen=True)
class Topic:
    title: str
    draw: Callable[[Random], Problem]
    asked: tuple[str, ...]


def generate(topic: Topic, rng: Random) -> Problem:
    while True:
        problem = topic.draw(rng)
        if _is_handy(problem) and _is_fair(problem, topic.asked):
            return problem


def distractors(answer: Answer) -> list[Slip]:
    """The slips that could pass for an answer: of the right shape, positive, and surely wrong."""
    by_name = {
        slip.name: slip
        for slip in answer.slips
        if len(slip.numbers) == len(answer.numbers)
        and min(slip.numbers) >= 0
        and slip.name != "other_order"
    }
    return list(by_name.values())


def _is_handy(problem: Problem) -> bool:
    """The points differ, and every center along the way is a whole number or a half."""
    if len(set(problem.points)) < len(problem.points):
        return False
    if problem.kind != "kmeans":
        return _are_halves(exact.weighted_mean(problem.points, problem.masses))
    return all(_are_halves(flat(state.centers)) for state in problem.history)


def _are_halves(numbers: Iterable[Fraction]) -> bool:
    return all(number.denominator <= 2 for number in numbers)


def _is_fair(problem: Problem, asked: tuple[str, ...]) -> bool:
    """Nothing is ambiguous, and no known slip gives a right answer."""
    if any(caveats(problem, ["axis"] if problem.kind == "envelope" else [])):
        return False
    if problem.kind == "kmeans" and not _moves_enough(problem):
        return False
    if problem.kind == "envelope" and _has_two_farthest(problem):
        return False
    for column in reversed(asked):  # The last question rules out the most draws.
        answer = answer_to(problem, column)
        right = two_places(answer.numbers)
        slips = slips_for(problem, column, answer.value)
        if any(two_places(flat(value)) == right for _, value in slips):
            return False
        if column != "clusters" and len(distractors(answer)) < WRONG_OPTIONS:
            return False
    return True


def _moves_enough(problem: Problem) -> bool:
    """One round changes something. A run to the end takes two such rounds, so one is too few."""
    first, second, *later = problem.history
    if problem.rounds is None:
        return len(later) == 2
    return first.centers != second.centers and min(map(second.clusters.count, (1, 2))) > 1


def _has_two_farthest(problem: Problem) -> bool:
    reaches = exact.reaches(problem.points, problem.radii, exact.mean(problem.points))
    return reaches.count(max(reaches)) > 1


def _numbers(rng: Random, count: int, low: int, high: int) -> Point:
    return tuple(Fraction(rng.randint(low, high)) for _ in range(count))


def _points(rng: Random, count: int, dimension: int, high: int) -> Points:
    return tuple(_numbers(rng, dimension, 0, high) for _ in range(count))


def _cluster(rng: Random, count: int, high: int) -> Points:
    """Points in the plane whose mean is whole."""
    while True:
        pairs = [(rng.randint(0, high), rng.randint(0, high)) for _ in range(count)]
        if not any(sum(axis) % count for axis in zip(*pairs, strict=True)):
            return tuple((Fraction(x), Fraction(y)) for x, y in pairs)


def _near(rng: Random, center: Point) -> Point:
    return tuple(Fraction(max(0, int(x) + rng.randint(-2, 3))) for x in center)


def _scalars(rng: Random) -> Problem:
    points = _points(rng, rng.randint(4, 6), 1, 15)
    return Problem("mean", points, at=_near(rng, exact.mean(points)))


def _plane(rng: Random) -> Problem:
    points = _points(rng, 4, 2, 9)
    return Problem("mean", points, at=_near(rng, exact.mean(points)))


def _weighted(rng: Random) -> Problem:
    return Problem("weighted", _points(rng, 3, 2, 8), weights=_numbers(rng, 3, 1, 4))


def _merge(rng: Random) -> Problem:
    counts, minima = _numbers(rng, 2, 3, 9), _numbers(rng, 2, 4, 30)
    return Problem("merge", _points(rng, 2, 1, 15), counts=counts, minima=minima)


def _one_round(rng: Random) -> Problem:
    return Problem("kmeans", _points(rng, 5, 2, 9), start=_points(rng, 2, 2, 9), rounds=1)


def _to_the_end(rng: Random) -> Problem:
    points = tuple((Fraction(x),) for x in sorted(rng.sample(range(21), 6)))
    return Problem("kmeans", points, start=tuple(sorted(rng.sample(points, 2))))


def _partition(rng: Random) -> Problem:
    points = _cluster(rng, 3, 9) + _points(rng, 2, 2, 9)
    return Problem("kmeans", points, partition=(1, 1, 1, 2, 2), rounds=1)


# Offsets whose length is a whole number, so that no root is left in an envelope's radius.
_OFFSETS = [(x, y) for x in range(-9, 10) for y in range(-9, 10) if hypot(x, y) in range(1, 11)]


def _envelope(rng: Random) -> Problem:
    while True:
        offsets = rng.sample(_OFFSETS, rng.randint(2, 3))
        offsets.append((-sum(x for x, _ in offsets), -sum(y for _, y in offsets)))
        if offsets[-1] in _OFFSETS:
            break
    cx, cy = (rng.randint(0, 4) - min(axis) for axis in zip(*offsets, strict=True))
    points = tuple((Fraction(cx + x), Fraction(cy + y)) for x, y in offsets)
    return Problem("envelope", points, radii=_numbers(rng, len(points), 1, 6))


TOPICS = {
    "scalar": Topic("The best center on a line", _scalars, ("center", "sse", "sse_at")),
    "mean": Topic("The best center in the plane", _plane, ("center", "sse", "sse_at")),
    "weighted": Topic("A weighted mean", _weighted, ("center", "sse")),
    "merge": Topic("Merging two summaries", _merge, ("center", "sse")),
    "kmeans": Topic("One round of k-means", _one_round, ("clusters", "centers", "sse")),
    "rounds": Topic("k-means to the end", _to_the_end, ("centers", "sse")),
    "partition": Topic("k-means from a partition", _partition, ("clusters", "centers", "pairwise")),
    "envelope": Topic("An envelope", _envelope, ("center", "radius")),
}
