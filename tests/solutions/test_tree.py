import numpy as np
import pytest

from solutions import SsNode, SsTree


def nodes(node, depth=0):
    yield node, depth
    for child in node.children:
        yield from nodes(child, depth + 1)


def points_below(root):
    return np.array([point for node, _ in nodes(root) for point in node.points])


def test_a_parent_takes_the_plain_mean_of_its_children():
    leaves = [SsNode(points=np.array(xs)[:, None]) for xs in ([0, 2], [8, 10, 12])]
    parent = SsNode(children=leaves)
    for node in (*leaves, parent):
        node.updateBoundingEnvelope()
    assert (parent.centroid.tolist(), parent.radius) == ([5.5], 6.5)


def test_the_split_axis_survives_a_shift_and_gives_ties_to_the_lowest():
    assert SsNode(points=np.array([[0, 0], [2, 3]]) + 1e9).directionOfMaxVariance() == 1
    assert SsNode(points=np.array([[0, 0, 2], [0, 2, 0]])).directionOfMaxVariance() == 1


@pytest.mark.parametrize(("d", "least", "most"), [(1, 1, 2), (2, 2, 4), (5, 3, 5)])
def test_a_tree_is_balanced_holds_every_point_and_finds_the_nearest(d, least, most):
    rng = np.random.default_rng(d)
    points = np.repeat(rng.normal(size=(60, d)), rng.integers(1, 4, 60), axis=0)
    tree = SsTree(rng.permutation(points), least, most)

    assert sorted(points_below(tree.root).tolist()) == sorted(points.tolist())
    assert all(point in tree for point in points)
    assert points[0] + 1e-6 not in tree
    assert len({depth for node, depth in nodes(tree.root) if node.leaf}) == 1
    for node, depth in nodes(tree.root):
        assert (least if depth else 1) <= len(node.getCentroids()) <= most
        reach = np.linalg.norm(points_below(node) - node.centroid, axis=1).max()
        assert reach <= node.radius + 1e-12
    for target in rng.normal(size=(30, d)):
        nearest = points[np.linalg.norm(points - target, axis=1).argmin()]
        assert tree.root.nearestNeighbor(target).tolist() == nearest.tolist()


def test_a_full_leaf_splits_where_the_halves_vary_least():
    tree = SsTree(np.array([[0, 11], [1, 0], [0, 1], [1, 10], [0, 2]]))
    halves = [sorted(point[1] for point in leaf.points) for leaf in tree.root.children]
    assert halves == [[0, 1, 2], [10, 11]]


def test_sizes_that_allow_no_split_are_refused():
    with pytest.raises(ValueError, match="got 3 and 4"):
        SsTree(min_entries=3, max_entries=4)
