"""The mean, and the identity Q(c) = Q(mean) + n‖c − mean‖² in its several uses."""

import numpy as np

from solutions.shapes import Point, Points, Summary, Weights


def mean(points: Points) -> Point:
    """The mean of each coordinate."""
    if len(points) == 0:
        raise ValueError("the mean of no points is undefined")
    return np.sum(points, axis=0, dtype=float) / len(points)


def sse(points: Points, center: Point | float) -> float:
    """The sum of squared distances from the points to `center`."""
    # Subtract first: squaring values near 1e9 loses the spread.
    deviations = np.asarray(points, dtype=float) - center
    return float(np.sum(deviations**2))


def sse_at(count: int, centroid: Point, minimum: float, center: Point) -> float:
    """The sum of squared distances to `center`, from a summary of the points."""
    offset = np.asarray(center, dtype=float) - centroid
    return float(minimum + count * np.sum(offset**2))


def weighted_mean(points: Points, weights: Weights) -> Point:
    """The center with the least weighted sum of squared distances."""
    total_weight = np.sum(weights)
    if total_weight == 0:
        raise ValueError("at least one weight must be positive")
    return weights @ np.asarray(points, dtype=float) / total_weight


def merge(a: Summary, b: Summary) -> Summary:
    """The summary (count, mean, sse) of the union of two sets, from the summary of each."""
    count_a, mean_a, sse_a = a
    count_b, mean_b, sse_b = b
    count = count_a + count_b
    center = weighted_mean(np.array([mean_a, mean_b]), np.array([count_a, count_b]))
    total = sse_at(count_a, mean_a, sse_a, center) + sse_at(count_b, mean_b, sse_b, center)
    return count, center, total
