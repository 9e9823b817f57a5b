"""The exercise `SsNode.nearestNeighbor`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.judge import Case, Exercise
from coursework.exercises.clouds import (
    FEW_SHAPES,
    HOUSE_RULES,
    TINY,
    clear_winner,
    cloud,
    clouds,
    whole,
)
from coursework.exercises.nodes import Node, Nodes
from coursework.exercises.trees import GIVEN, enveloped
from solutions import SsNode, SsTree
from solutions.shapes import Point, Points


def _fair_search(tree: Node, target: Point) -> bool:
    """One point is clearly nearest, and every envelope holds the points below it."""
    points = np.unique(tree.points, axis=0)
    scale = max(np.abs(points).max(), np.abs(target).max())
    return clear_winner(((points - target) ** 2).sum(axis=1), scale**2) and all(
        np.linalg.norm(node.points - node.centroid, axis=1).max() <= node.radius + 1e-12 * scale
        for node in tree.walk()
    )


exercise = Exercise(
    SsNode.nearestNeighbor,
    title="Search: `nearestNeighbor`",
    section="pruning",
    given=GIVEN,
    kinds=[Nodes()],
    shortcuts=("sklearn.neighbors", "scipy.spatial.KDTree", "scipy.spatial.cKDTree"),
    scale=lambda tree, target: tree.points,
    fair=_fair_search,
    prompt=rf"""
    Write the method `nearestNeighbor(target)`, which returns the point stored below this node
    that is nearest to `target`. Every node's envelope is up to date, and no node is empty.

    - Skip every subtree whose envelope cannot hold a point nearer than the best so far. Part of
      the marks is for this: the checks notice which nodes' `points` you read. They do not time
      you, and you may take the children in any order.
    - You may write helper functions, or add parameters that have defaults.
    - Change nothing in the tree.
    - {HOUSE_RULES}

    Below, the target is 5. The leaf {{2, 3}} has the nearer centroid, and offers 3, at distance
    2. The other leaf has centroid 10 and radius 4, so it could hold a point at distance
    5 − 4 = 1. It has to be read, and it does.
    """,
)


def _tree(nested: Any) -> Node:
    """Lists of arrays become parents of leaves."""
    return enveloped(nested if isinstance(nested, np.ndarray) else [_tree(item) for item in nested])


def _line(*leaves: list[float]) -> Node:
    return _tree([np.array(points)[:, np.newaxis] for points in leaves])


def _grown(points: Points) -> Node:
    def as_case(node: SsNode) -> Node:
        entries = np.array(node.points) if node.leaf else [as_case(c) for c in node.children]
        return Node(entries, node.centroid, node.radius)

    return as_case(SsTree(points).root)


def _scattered(rng: Generator, d: int, scale: float = 1) -> Node:
    """Three levels of envelopes that overlap a great deal."""
    return _tree([[cloud(rng, size, d) * scale for size in (1, 2, 3)] for _ in range(2)])


def _with_far_leaves(rng: Generator, groups: int, d: int, deep: bool) -> Node:
    """Each group has near points at both ends, and far ones between.

    A search may read the first group whole, having nothing yet to beat. In any order, it then
    holds a near point, and has no reason to read the far leaves of another group.
    """

    def subtree(at: Any, far: int | None = None) -> Node:
        leaves = [enveloped(at + cloud(rng, 2, d), far) for _ in range(1 + deep)]
        return enveloped(leaves) if deep else leaves[0]

    def group(number: int) -> Node:
        away = rng.choice([-1, 1], d) * rng.integers(200, 300)
        return enveloped([subtree(0), subtree(away, number), subtree(-away, number), subtree(0)])

    return enveloped([group(number) for number in range(groups)])


BEHIND_A_FAR_CENTROID = _line([2.0, 3], [6.0, 14]), [5.0]


@exercise.criterion(
    points=1,
    examples=[
        Case(*BEHIND_A_FAR_CENTROID),
        Case(enveloped([[5.0, 0], [3, 3], [-5, -6]]), [0.0, 0]),
        Case(enveloped([[2.0, 7]]), [1.0, 1]),
    ],
)
def small_trees(rng: Generator) -> Iterator[Case]:
    """Returns the nearest point of a small tree."""
    for points in clouds(rng, FEW_SHAPES):
        yield Case(enveloped(points), cloud(rng, points.shape[1]))
    for d in (1, 2, 3, 7):
        yield Case(_tree([whole(rng, size, d) for size in (3, 2, 2)]), cloud(rng, d))
    yield Case(enveloped(np.repeat(whole(rng, 3, 2), 2, axis=0)), whole(rng, 2))


@exercise.criterion(
    points=3,
    examples=[
        Case(_line([6.0, 14], [2.0, 3]), [5.0]),
        Case(_line([0.0, 2], [9.0], [4.0, 6]), [4.0]),
        Case(_line([-9.0, 9], [3.0]), [0.0]),
        Case(_line([0.25], [0.125, 0.625]), [0.0]),
        Case(_line([0.125, 0.625], [0.25]), [0.0]),
        Case(_line([2.0], [3.0], [-1.0, 15]), [0.0]),
        Case(_line([10.0], [9.0, 17]), [0.0]),
        Case(_line([2.0], [-20.0, -1, 30]), [0.0]),
        Case(_line([-30.0, -4], [3.0, 9], [-2.0, 20]), [0.0]),
        Case(_tree([[np.array([[3.0]])], [np.array([[-9.0]]), np.array([[-1.0]])]]), [0.0]),
    ],
)
def deep_trees(rng: Generator) -> Iterator[Case]:
    """Looks in every subtree that could hold a nearer point."""
    for d, scale in ((1, 1), (2, 1), (2, 0.05), (3, 1), (3, 0.05), (9, 1), (2, TINY), (2, 1e12)):
        for _ in range(2):
            yield Case(_scattered(rng, d, scale), cloud(rng, d) * scale)
    points = cloud(rng, 30, 2)
    tree = _grown(points)
    for target in (points[7], 30 * cloud(rng, 2), cloud(rng, 2), cloud(rng, 2)):
        yield Case(tree, target)


@exercise.criterion(
    points=3,
    edge=True,
    examples=[
        Case(
            enveloped(
                [
                    enveloped([enveloped([[1]]), enveloped([[50]], far=0), enveloped([[-6]])]),
                    enveloped([enveloped([[-2]]), enveloped([[-60]], far=1), enveloped([[8]])]),
                ]
            ),
            [0],
        ),
        Case(*BEHIND_A_FAR_CENTROID),
    ],
)
def prunes(rng: Generator) -> Iterator[Case]:
    """Skips the subtrees that cannot hold a nearer point."""
    for groups, d, deep in ((3, 2, False), (2, 3, True), (4, 1, False)):
        yield Case(_with_far_leaves(rng, groups, d, deep), cloud(rng, d))


@exercise.criterion(points=1, edge=True, unchanged=True, examples=[Case(*BEHIND_A_FAR_CENTROID)])
def unchanged(rng: Generator) -> Iterator[Case]:
    """Leaves the tree and the target unchanged."""
    for d in (1, 2, 3):
        yield Case(_scattered(rng, d), cloud(rng, d))


@exercise.right_answer
def in_stored_order(self: SsNode, target: Point) -> Any:
    def far(point: Point) -> Any:
        return np.linalg.norm(point - target)

    best: Any = None
    waiting = [self]
    while waiting:
        node = waiting.pop()
        if best is not None and far(node.centroid) - node.radius >= far(best):
            continue
        for point in node.points:
            if best is None or far(point) < far(best):
                best = point
        waiting += node.children[::-1]
    return best.tolist()


@exercise.right_answer
def best_first(self: SsNode, target: Point) -> Any:
    import heapq
    import itertools

    tickets = itertools.count()
    heap: list[Any] = [(0, next(tickets), self)]
    while not isinstance(item := heapq.heappop(heap)[2], np.ndarray):
        for entry in item.points + item.children:
            at, radius = (entry, 0) if item.leaf else (entry.centroid, entry.radius)
            heapq.heappush(heap, (np.linalg.norm(at - target) - radius, next(tickets), entry))
    return item


@exercise.right_answer
def each_child_on_its_own(self: SsNode, target: Point) -> Any:
    def far(point: Point) -> Any:
        return np.linalg.norm(point - target)

    if self.leaf:
        return self.points[np.linalg.norm(np.array(self.points) - target, axis=1).argmin()]
    best = None
    for child in reversed(self.children):
        if best is None or far(child.centroid) - child.radius <= far(best):
            found = child.nearestNeighbor(target)
            best = found if best is None or far(found) < far(best) else best
    return best


@exercise.right_answer
def step_by_step(self: SsNode, target: Point) -> Any:
    def far(point: Point) -> Any:
        return np.linalg.norm(point - target)

    best, least, waiting = None, np.inf, [self]
    while waiting:
        node = waiting.pop()
        gap, radius = far(node.centroid), node.radius
        if gap - radius >= least:
            continue
        for point in node.points:
            if far(point) < least:
                best, least = point, far(point)
        children = sorted(node.children, key=lambda child: far(child.centroid))
        waiting += children[::-1]
    return best


def _is_nearest_in_its_leaf(found: Any, tree: Node, target: Point) -> bool:
    leaves = (node.entries for node in tree.walk() if node.leaf)
    return any(
        np.array_equal(found, points[((points - target) ** 2).sum(axis=1).argmin()])
        for points in leaves
    )


mistake = partial(exercise.variant, of=step_by_step)
DISTANCE, SKIP, RESULT = "np.linalg.norm(point - target)", "gap - radius >= least", "return best"
KEY, NEXT = "far(child.centroid)", "children[::-1]"
AS_STORED, BY_BOUND = {KEY: "0"}, {KEY: f"{KEY} - child.radius"}
NOT_INSIDE = {SKIP: "node is not self and gap > radius"}

mistake(
    "one_child_only",
    "This follows only the nearest child. The nearest point may be in another: come back to "
    "every child whose envelope could hold a nearer one.",
    {NEXT: "children[:1]"},
    {NEXT: "children[:1]"} | BY_BOUND,
    breaks="deep_trees",
)
mistake(
    "returns_early",
    "This searches the first child only. Is the `return` inside the loop?",
    {NEXT: "children[:1]"} | AS_STORED,
    slip=False,
)
mistake(
    "only_spheres_with_the_target",
    "This enters only the spheres that hold the target. The target need not be in any, and the "
    "nearest point can be in one that it is outside of. Enter each that could hold a nearer point.",
    NOT_INSIDE,
    NOT_INSIDE | {RESULT: "return best + 0"},
    NOT_INSIDE | AS_STORED | {"while waiting": "while waiting and best is None"},
    {SKIP: "gap > radius"},
    {SKIP: "gap > radius", RESULT: "return best + 0"},
    {SKIP: "gap > radius and best is not None"},
    {SKIP: "gap > radius and best is not None"} | AS_STORED,
    breaks="deep_trees",
)
mistake(
    "forgets_radius",
    "This skips a child because its centroid is far. Its points can be nearer than the "
    "centroid by as much as the radius, so subtract the radius.",
    *(
        {SKIP: f"{bound} >= least"} | order
        for bound in ("gap", "gap + radius")
        for order in ({}, AS_STORED)
    ),
    breaks="deep_trees",
)
mistake(
    "mixes_squares",
    "This compares squared distances with a radius, which is not squared. Use lengths.",
    {DISTANCE: f"{DISTANCE} ** 2"},
    {DISTANCE: f"{DISTANCE} ** 2"} | AS_STORED,
    breaks="deep_trees",
)
mistake(
    "misses_a_leaf",
    "This returns the best point of one leaf, while another leaf has a nearer one. Either that "
    "subtree was skipped though its envelope could hold a nearer point, or its result was lost.",
    {SKIP: "abs(gap - radius) >= least"},
    looks_like=_is_nearest_in_its_leaf,
    breaks="deep_trees",
)
mistake(
    "drops_the_result",
    "This returns nothing for an internal node. Keep what the search of each child returns: a "
    "call does not change its caller's variables.",
    {RESULT: "return best if self.leaf else None", SKIP: "False"},
    {RESULT: "return best if self.leaf else None"},
)
mistake(
    "never_prunes",
    "This reads subtrees that cannot hold a nearer point. At every level, before you enter a "
    "child, compare the least distance that its envelope allows with the best so far.",
    {SKIP: "False"},
)
mistake(
    "manhattan",
    "This adds up absolute differences, the Manhattan distance. The envelopes and the nearest "
    "point go by Euclidean distance.",
    {DISTANCE: "np.abs(point - target).sum()"},
    {DISTANCE: "np.abs(point - target).sum()"} | AS_STORED,
)
mistake(
    "returns_distance",
    "This returns how far the nearest point is. Return the point, and nothing with it.",
    *({RESULT: f"return {x}"} for x in ("least", "least**2", "best, least", "least, best")),
)
