"""k-means: its two steps, the loop around them, and the k-means++ start."""

import numpy as np
from numpy.random import Generator

from solutions.shapes import Labels, Points


def assign(points: Points, centers: Points) -> Labels:
    """For each point, the index of its nearest center."""
    differences = np.asarray(points, dtype=float)[:, np.newaxis] - centers
    # argmin takes the first of equal values, which gives a tie to the lowest index.
    return (differences**2).sum(axis=2).argmin(axis=1)


def recenter(points: Points, labels: Labels, centers: Points) -> Points:
    """New centers, each the mean of its points. A center with no points stays."""
    moved = np.array(centers, dtype=float)
    for label in range(len(centers)):
        members = np.asarray(points)[np.equal(labels, label)]
        if len(members) > 0:
            moved[label] = members.mean(axis=0)
    return moved


def kmeans(points: Points, centers: Points, max_iter: int = 100) -> tuple[Points, Labels]:
    """The centers and labels that k-means reaches from the given centers."""
    labels = assign(points, centers)
    for _ in range(max_iter):
        centers = recenter(points, labels, centers)
        previous, labels = labels, assign(points, centers)
        if np.array_equal(labels, previous):
            break
    return centers, labels


def seed_centers(points: Points, k: int, rng: Generator) -> Points:
    """`k` starting centers, drawn from the points by k-means++."""
    points = np.asarray(points, dtype=float)
    chosen = [rng.choice(len(points))]
    nearest = np.full(len(points), np.inf)
    while len(chosen) < k:
        nearest = np.minimum(nearest, ((points - points[chosen[-1]]) ** 2).sum(axis=1))
        chosen.append(rng.choice(len(points), p=nearest / nearest.sum()))
    return points[chosen]
