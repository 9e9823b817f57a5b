import math
from collections import Counter

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris

from solutions import assign, kmeans, recenter, seed_centers, sse


def test_assign_agrees_with_brute_force():
    rng = np.random.default_rng(0)
    points, centers = rng.normal(size=(200, 5)), rng.normal(size=(7, 5))
    nearest = [min(range(7), key=lambda j: math.dist(point, centers[j])) for point in points]
    assert assign(points, centers).tolist() == nearest


def test_a_tie_goes_to_the_lowest_index():
    assert assign(np.array([[2]]), np.array([[9], [3], [1]])).tolist() == [1]


def test_empty_cluster_keeps_its_center():
    moved = recenter(np.array([[1], [2]]), np.array([1, 1]), np.array([[7], [0]]))
    assert moved.tolist() == [[7], [1.5]]


@pytest.mark.parametrize("max_iter", [1, 2, 100])
@pytest.mark.parametrize("seed", range(5))
def test_kmeans_agrees_with_scikit_learn_from_the_same_start(seed, max_iter):
    points = np.random.default_rng(seed).normal(size=(120, 3))
    theirs = KMeans(4, init=points[:4], n_init=1, max_iter=max_iter, tol=0).fit(points)
    centers, labels = kmeans(points, points[:4], max_iter)
    assert centers == pytest.approx(theirs.cluster_centers_)
    assert labels.tolist() == theirs.labels_.tolist()


@pytest.mark.parametrize(("k", "best_known"), [(2, 152.347952), (3, 78.851441)])
def test_restarts_reach_the_best_known_totals_on_iris(k, best_known):
    iris, rng = load_iris().data, np.random.default_rng(0)
    runs = [kmeans(iris, seed_centers(iris, k, rng)) for _ in range(20)]
    totals = [sum(sse(iris[labels == j], centers[j]) for j in range(k)) for centers, labels in runs]
    assert min(totals) == pytest.approx(best_known, abs=1e-6)


def test_seeds_follow_the_chances_worked_by_hand():
    rng, points = np.random.default_rng(0), np.array([[0], [1], [3]])
    drawn = Counter(tuple(seed_centers(points, 2, rng).ravel()) for _ in range(6000))
    second = {
        (0, 1): 1 / 10,
        (0, 3): 9 / 10,
        (1, 0): 1 / 5,
        (1, 3): 4 / 5,
        (3, 0): 9 / 13,
        (3, 1): 4 / 13,
    }
    expected = {pair: chance / 3 for pair, chance in second.items()}
    assert {pair: n / 6000 for pair, n in drawn.items()} == pytest.approx(expected, abs=0.02)
