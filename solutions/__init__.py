"""The reference: model answers to every exercise, written to read like the book's formulas.

Everywhere, `points` is `(n, d)`, `centers` is `(k, d)` and `labels` is `(n,)`.
"""

from solutions.centers import mean, merge, sse, sse_at, weighted_mean
from solutions.clustering import assign, kmeans, recenter, seed_centers
from solutions.node import SsNode
from solutions.tree import SsTree

__all__ = [
    "SsNode",
    "SsTree",
    "assign",
    "kmeans",
    "mean",
    "merge",
    "recenter",
    "seed_centers",
    "sse",
    "sse_at",
    "weighted_mean",
]
