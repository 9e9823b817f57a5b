"""The bits of arithmetic that every worked solution writes out."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from autograder.keys import exact
from autograder.keys.document import Block, Equation, Table, equation
from autograder.keys.exact import Point, Points
from autograder.keys.notation import Value, is_decimal, with_decimal, write

MAX_TERMS = 10
MAX_COORDINATES = 3
MAX_PAIRED = 8


def subscript(letter: str, index: int) -> str:
    return letter + str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def math(value: Value) -> str:
    return f"${write(value)}$"


def listed(items: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def term(number: Fraction) -> str:
    return f"({write(number)})" if number < 0 else write(number)


def added(terms: Iterable[str]) -> str:
    terms = list(terms)
    return " + ".join(terms if len(terms) <= MAX_TERMS else [*terms[:3], "…", terms[-1]])


def quotient(top: Value, bottom: Fraction | int) -> str:
    """`24/4` or `(10/4, 12/4)`, not yet reduced."""
    if isinstance(top, tuple):
        parts = ", ".join(quotient(x, bottom) for x in top)
        return f"({parts})" if len(top) > 1 else parts
    both = (top, Fraction(bottom))
    return "/".join(write(x) if is_decimal(x) else f"({write(x)})" for x in both)


def result(*sides: str, value: Value) -> Equation:
    """An equation that ends in the value, and its decimal if it needs one."""
    return equation(*(side for side in sides if side != write(value)), with_decimal(value))


def squares(a: Point, b: Point) -> str:
    """The squared distance, from the subtractions to the result."""
    total = write(exact.squared_distance(a, b))
    if len(a) > MAX_COORDINATES:
        return total
    pairs = list(zip(a, b, strict=True))
    working = [added(f"({write(x)} − {term(y)})²" for x, y in pairs)]
    if len(a) > 1:
        working.append(added(write((x - y) ** 2) for x, y in pairs))
    # A table of long fractions has no room for every step.
    return " = ".join([*working, total] if len("".join(working)) < 60 else [total])


def coordinate_sums(points: Points, weights: Sequence[Fraction] = ()) -> Iterator[Block]:
    sums = exact.weighted_sums(points, weights) if weights else exact.sums(points)
    for j, (axis, total) in enumerate(zip(exact.axes(points), sums, strict=True), 1):
        terms = list(map(term, axis))
        if weights:
            terms = [f"{write(w)} × {x}" for w, x in zip(weights, terms, strict=True)]
        yield equation(subscript("S", j) if len(sums) > 1 else "S", added(terms), write(total))


def pairwise_steps(points: Points, name: str) -> Iterator[Block]:
    """The pairwise total of one cluster, pair by pair if there are few enough."""
    count, value = len(points), exact.pairwise(points)
    working = []
    if 1 < count <= MAX_PAIRED:
        pairs = list(combinations(points, 2))
        rows = tuple((f"{math(a)} and {math(b)}", f"${squares(a, b)}$") for a, b in pairs)
        yield Table(("Pair", "Squared distance"), rows)
        gaps = added(write(exact.squared_distance(a, b)) for a, b in pairs)
        working.append(f"2 × ({gaps}) / {count}" if count > 2 else f"2 × {gaps} / 2")
    yield result(name, *working, quotient(value * count, count), value=value)
