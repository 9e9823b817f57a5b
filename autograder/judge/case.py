"""One input to an exercise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.practice.values import Json, encode


@dataclass(frozen=True, eq=False)
class Node:
    """A tree to build with the student's `SsNode`: an `(n, d)` array of points, or more nodes."""

    entries: Any
    centroid: Any = None
    radius: float = 0.0
    earlier: "Node | None" = None
    """The node starts as this, has the method called once, and only then gets its entries."""
    far: int | None = None
    """Marks a node that a search should skip, with the number of its group."""

    @property
    def leaf(self) -> bool:
        return isinstance(self.entries, np.ndarray)

    @property
    def centroids(self) -> Any:
        return self.entries if self.leaf else np.array([child.centroid for child in self.entries])

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in () if self.leaf else self.entries:
            yield from child.walk()

    @property
    def points(self) -> Any:
        return np.vstack([node.entries for node in self.walk() if node.leaf])


class Case:
    """The arguments of one call. Lists become arrays.

    `raises` is the exception that a right answer raises. `tolerance` replaces the one that
    follows from the case's scale. `exact` marks a deliberate tie, which the exercise's `fair`
    would turn away. A random answer is called once for each of `seeds` and held to `odds`.
    """

    def __init__(
        self,
        *args: Any,
        raises: type[Exception] | None = None,
        tolerance: float | None = None,
        exact: bool = False,
        seeds: Sequence[int] = (),
        odds: Json = None,
    ) -> None:
        self.args = tuple(_as_argument(argument) for argument in args)
        self.raises, self.tolerance, self.exact = raises, tolerance, exact
        self.seeds, self.odds = seeds, odds


def _as_argument(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(_as_argument(item) for item in value)
    return np.array(value) if isinstance(value, list) else value


def encode_case(case: Case) -> tuple[list[Json], Json, Json]:
    """The arguments as plain data, and a trial's `closed` and `far` if a search is watched."""
    closed: list[Json] = []
    far: dict[int, list[Json]] = {}

    def encode_node(node: Node, watched: bool) -> Json:
        centroid = None if node.centroid is None else np.asarray(node.centroid, float).tolist()
        spec = {"leaf": node.leaf, "centroid": centroid, "radius": float(node.radius)}
        entries = (
            encode(node.entries)
            if node.leaf
            else [encode_node(child, watched) for child in node.entries]
        )
        if node.earlier:
            spec["earlier"] = encode_node(node.earlier, watched)
        if not watched:
            return spec | {"entries": entries}
        if node.far is not None:
            far.setdefault(node.far, []).append([len(closed), centroid])
        closed.append(entries)
        return spec | {"closed": len(closed) - 1, "length": len(node.entries)}

    args = [
        encode_node(argument, any(node.far is not None for node in argument.walk()))
        if isinstance(argument, Node)
        else encode(argument)
        for argument in case.args
    ]
    return args, closed or None, list(far.values()) or None
