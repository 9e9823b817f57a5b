"""A node of an SS-tree (White and Jain, 1996): its entries and a sphere that holds them."""

from typing import Any

import numpy as np

from solutions.shapes import Point


class SsNode:
    """A leaf holds points. An internal node holds other nodes."""

    def __init__(
        self, points: list[Point] | None = None, children: list["SsNode"] | None = None
    ) -> None:
        self.leaf = children is None
        self.points = [] if points is None else list(points)
        self.children = [] if children is None else list(children)
        self.centroid: Any = None
        self.radius = 0.0

    def getCentroids(self) -> list[Point]:
        """A leaf's points, or the centroids of an internal node's children."""
        return list(self.points) if self.leaf else [child.centroid for child in self.children]

    def updateBoundingEnvelope(self) -> None:
        """Set `centroid` and `radius` to a sphere that holds every entry."""
        centroids = np.array(self.getCentroids(), dtype=float)
        radii = 0.0 if self.leaf else np.array([child.radius for child in self.children])
        self.centroid = centroids.mean(axis=0)
        self.radius = float(np.max(np.linalg.norm(centroids - self.centroid, axis=1) + radii))

    def directionOfMaxVariance(self) -> int:
        """The index of the axis along which the entries' centroids vary most."""
        centroids = np.array(self.getCentroids(), dtype=float)
        # Subtract first: squaring values near 1e9 loses the spread.
        deviations = centroids - centroids.mean(axis=0)
        return int(np.argmax((deviations**2).mean(axis=0)))

    def nearestNeighbor(self, target: Point) -> Point:
        """The stored point nearest to `target`."""

        def distance(point: Point) -> float:
            return float(np.linalg.norm(np.asarray(point, dtype=float) - target))

        def search(node: SsNode, best: Any) -> Point:
            if node.leaf:
                return min(node.points if best is None else [best, *node.points], key=distance)
            for child in sorted(node.children, key=lambda child: distance(child.centroid)):
                # By the triangle inequality, nothing in the child is nearer than this.
                lower_bound = distance(child.centroid) - child.radius
                if best is None or lower_bound < distance(best):
                    best = search(child, best)
            return best

        return search(self, None)
