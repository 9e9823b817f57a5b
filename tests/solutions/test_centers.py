from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from solutions import mean, merge, sse, sse_at, weighted_mean

whole_points = arrays(
    int, array_shapes(min_dims=2, max_dims=2, max_side=6), elements=st.integers(-99, 99)
)


def exact_mean(points):
    return [Fraction(sum(column), len(points)) for column in points.T.tolist()]


def exact_sse(points, center):
    return sum(
        (x - Fraction(c)) ** 2 for p in points.tolist() for x, c in zip(p, center, strict=True)
    )


def close_to(exact):
    return pytest.approx(np.array(exact, dtype=float), rel=1e-12, abs=1e-12)


def summary(points):
    return len(points), mean(points), sse(points, mean(points))


@given(whole_points)
def test_mean_agrees_with_exact_fractions(points):
    assert mean(points) == close_to(exact_mean(points))


@given(whole_points, st.integers(-20, 20))
def test_the_total_and_the_identity_agree_with_exact_fractions(points, quarter):
    center = np.arange(points.shape[1]) + quarter / 4
    assert sse(points, center) == close_to(exact_sse(points, center))
    assert sse_at(*summary(points), center) == close_to(exact_sse(points, center))


@given(whole_points, st.data())
def test_a_whole_weight_counts_a_point_that_many_times(points, data):
    weights = data.draw(arrays(int, len(points), elements=st.integers(0, 4)).filter(np.any))
    repeated = np.repeat(points, weights, axis=0)
    assert weighted_mean(points, weights) == close_to(exact_mean(repeated))


@given(whole_points.filter(lambda points: len(points) > 1), st.data())
def test_merging_gives_the_summary_of_the_union(points, data):
    cut = data.draw(st.integers(1, len(points) - 1))
    count, center, total = merge(summary(points[:cut]), summary(points[cut:]))
    assert count == len(points)
    assert center == close_to(exact_mean(points))
    assert total == close_to(exact_sse(points, exact_mean(points)))


def test_plain_numbers_give_plain_numbers():
    scores = np.array([2, 4, 7, 11])
    assert (mean(scores), sse(scores, 6), sse_at(4, 6, 46, 5)) == (6, 46, 50)
    assert merge(summary(scores[:3]), (1, 11, 0)) == close_to([4, 6, 46])


def test_the_total_is_accurate_on_shifted_data():
    assert sse(np.array([2, 4, 7, 11]) + 1e9, 5 + 1e9) == 50


def test_narrow_integers_do_not_wrap():
    points = np.array([[250], [4]], dtype=np.uint8)
    assert mean(points) == [127]
    assert sse(points, points[0]) == 246**2


def test_a_mean_of_nothing_is_refused():
    with pytest.raises(ValueError, match="no points"):
        mean(np.empty((0, 2)))
    with pytest.raises(ValueError, match="positive"):
        weighted_mean(np.ones((2, 2)), np.zeros(2))
