"""Building an SS-tree, one point at a time."""

from collections.abc import Iterable

import numpy as np

from solutions.node import SsNode
from solutions.shapes import Point

# Rounding can leave a point a hair outside the sphere that was drawn through it.
SLACK = 1e-9


class SsTree:
    """A tree whose nodes, the root aside, hold from `min_entries` to `max_entries` entries."""

    def __init__(
        self, points: Iterable[Point] = (), min_entries: int = 2, max_entries: int = 4
    ) -> None:
        if min_entries < 1 or max_entries < 2 or 2 * min_entries > max_entries + 1:
            raise ValueError(
                "need 1 <= min_entries, 2 <= max_entries and 2 * min_entries <= max_entries + 1; "
                f"got {min_entries} and {max_entries}"
            )
        self.min_entries = min_entries
        self.max_entries = max_entries
        self.root = SsNode(points=[])
        for point in points:
            self.insert(point)

    def insert(self, point: Point) -> None:
        """Store a copy of the point, even if an equal one is there already."""
        nodes = self._insert(self.root, np.array(point, dtype=float))
        self.root = nodes[0] if len(nodes) == 1 else _enveloped(SsNode(children=nodes))

    def __contains__(self, point: Point) -> bool:
        return _holds(self.root, np.asarray(point, dtype=float))

    def _insert(self, node: SsNode, point: Point) -> list[SsNode]:
        """What takes the node's place: itself, or its two halves."""
        if node.leaf:
            node.points.append(point)
        else:
            nearest = int(np.linalg.norm(node.getCentroids() - point, axis=1).argmin())
            node.children[nearest : nearest + 1] = self._insert(node.children[nearest], point)
        if len(node.getCentroids()) > self.max_entries:
            return self._split(node)
        return [_enveloped(node)]

    def _split(self, node: SsNode) -> list[SsNode]:
        along = np.array(node.getCentroids())[:, node.directionOfMaxVariance()]
        order = np.argsort(along, kind="stable")
        cut = min(
            range(self.min_entries, len(order) - self.min_entries + 1),
            key=lambda cut: along[order[:cut]].var() + along[order[cut:]].var(),
        )
        return [
            _enveloped(
                SsNode(points=[node.points[i] for i in half])
                if node.leaf
                else SsNode(children=[node.children[i] for i in half])
            )
            for half in (order[:cut], order[cut:])
        ]


def _enveloped(node: SsNode) -> SsNode:
    node.updateBoundingEnvelope()
    return node


def _holds(node: SsNode, point: Point) -> bool:
    if node.leaf:
        return any(np.array_equal(stored, point) for stored in node.points)
    return any(
        _holds(child, point)
        for child in node.children
        if np.linalg.norm(child.centroid - point) <= child.radius * (1 + SLACK)
    )
