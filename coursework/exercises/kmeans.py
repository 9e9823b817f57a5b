"""The exercise `kmeans`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import solutions
from autograder.judge import Case, Exercise, Part
from coursework.exercises import scenes
from coursework.exercises.clouds import (
    HOUSE_RULES,
    TINY,
    clear_assignment,
    cloud,
    disguised,
)
from solutions import assign, recenter
from solutions.shapes import Points


def _path(points: Points, centers: Points, max_iter: int = 100) -> list[Points]:
    """The centers at the start, and after each round that moves them."""
    path = [centers]
    for _ in range(max_iter):
        moved = recenter(points, assign(points, path[-1]), path[-1])
        if (np.abs(moved - path[-1]) <= 1e-12 * np.abs(moved)).all():
            break
        path.append(moved)
    return path


def _clear_in_every_round(points: Points, centers: Points, max_iter: int = 100) -> bool:
    return all(clear_assignment(points, each) for each in _path(points, centers, max_iter))


def _empties_a_cluster(points: Points, centers: Points, max_iter: int = 100) -> bool:
    path = _path(points, centers, max_iter)
    return any(len(set(assign(points, each))) < len(centers) for each in path)


exercise = Exercise(
    solutions.kmeans,
    title="The loop: `kmeans`",
    section="stopping",
    returns=[Part("centers"), Part("labels", degree=0)],
    helpers=[assign, recenter],
    shortcuts=("sklearn.cluster", "scipy.cluster"),
    fair=_clear_in_every_round,
    scene=lambda result, points, *_: scenes.clusters(points, result[1], result[0]),
    prompt=rf"""
    Write `kmeans(points, centers, max_iter=100)`, which returns `(centers, labels)`. You may
    call your `assign` and `recenter`, whose rules on ties and empty clusters hold here too.

    - Start from the given `centers`. One round is: assign, and then recenter.
    - Stop when the assignment no longer changes, or after `max_iter` rounds. No tolerance
      comes into it.
    - The labels that you return are the assignment to the centers that you return, also when
      `max_iter` runs out.
    - {HOUSE_RULES}

    Take the numbers 0, 2, 4, 10 and 14, from the centers 0 and 3. Round one makes the clusters
    {{0}} and {{2, 4, 10, 14}}, with centers 0 and 7.5. Round two takes in 2, giving 1 and
    28/3. Round three takes in 4, giving 2 and 12, and then no point moves.
    """,
)

THREE_ROUNDS = np.array([[0.0], [2], [4], [10], [14]]), np.array([[0.0], [3]])
# Each of these makes one wrong way of stopping stop too soon.
ONE_CENTER_STILL = [[0.0], [2], [4], [10], [14], [40]], [[0.0], [3], [40]]
SIZES_REPEAT = [[7.0, 8], [2, 1], [4, 7], [6, 7], [3, 2]], [[7.0, 5], [4, 7]]
TRAPS = (THREE_ROUNDS, ONE_CENTER_STILL, SIZES_REPEAT)

TIED = [[0.0], [2], [4]], [[1.0], [3]]
TIED_LATER = [[0.0], [2], [6]], [[0.0], [3]]
ONE_EMPTY = [[1.0, 0], [3, 0], [9, 2]], [[0.0, 0], [5, 9], [8, 1]]
ALL_START_IN_FIRST = [[0.0], [1], [8]], [[7.0], [10]]
EMPTIED_LATER = [[2.0], [3], [7], [8]], [[1.0], [4], [11]]
EQUAL_CENTERS = [[0.0], [1], [7], [8]], [[1.0], [1]]


def _chain(rounds: int) -> tuple[Points, Points]:
    """Points on a line, placed so that exactly one changes cluster in each round."""
    n = rounds + 1
    in_first = np.tri(n - 1, n)
    # Row t gives the boundary between the clusters when the first holds t + 1 points.
    first, second = (side / side.sum(axis=1, keepdims=True) for side in (in_first, 1 - in_first))
    boundaries = (first + second) / 2
    boundaries = np.vstack([2 * boundaries[0] - boundaries[1], boundaries])
    # The ends are fixed. Every other point lies midway between two successive boundaries.
    equations, ends = np.eye(n), np.zeros(n)
    equations[1:-1] -= (boundaries[:-2] + boundaries[1:-1]) / 2
    ends[[0, -1]] = -10 * n**2, 10 * n**2
    points = np.linalg.solve(equations, ends).round()[:, np.newaxis]
    return points, points[:2]


def _is_ordinary(points: Points, centers: Points) -> bool:
    """Whether a start is free of the corners that have criteria of their own.

    These are an empty cluster, a move so small that a tolerance would take it for none, and
    first labels that are all zero.
    """
    moves = np.abs(np.diff(_path(points, centers), axis=0)).max(axis=(1, 2))
    starts_in_first = len(moves) > 0 and not assign(points, centers).any()
    return (
        bool(np.all(moves >= 1)) and not starts_in_first and not _empties_a_cluster(points, centers)
    )


def _random(rng: Generator, n: int, k: int, d: int, most_repeats: int = 1) -> tuple[Points, Points]:
    while True:
        distinct = np.round(10 * cloud(rng, n, d), 2)
        points = np.repeat(distinct, rng.integers(1, most_repeats + 1, n), axis=0)
        centers = distinct[rng.choice(n, k, replace=False)]
        if _is_ordinary(points, centers):
            return points, centers


@exercise.criterion(
    points=3,
    examples=[
        *(Case(*trap) for trap in TRAPS),
        Case([[1.0, 2], [3, 8]], [[2.0, 5]]),
        Case([[0.0, 0], [6, 1], [1, 5], [7, 0]], [[5.0, 0], [3, 3]]),
        Case([[0.0, 0], [0, 1], [4, 0], [4, 1]], [[2.0, -1], [2, 2]]),
    ],
)
def converges(rng: Generator) -> Iterator[Case]:
    """Runs from the given centers until no point moves."""
    for sizes in ((1, 1, 1), (5, 2, 3), (3, 3, 3), (9, 2, 1), (12, 3, 2), (20, 4, 7), (40, 5, 2)):
        yield Case(*_random(rng, *sizes))
    yield Case(*_random(rng, 8, 3, 2, most_repeats=3))
    for trap in TRAPS[1:]:
        yield Case(*disguised(rng, *trap))


@exercise.criterion(points=1, edge=True, examples=[Case(*_chain(12))])
def many_rounds(rng: Generator) -> Iterator[Case]:
    """Keeps going for as many rounds as it takes."""
    yield Case(*disguised(rng, *_chain(int(rng.integers(22, 28)))))


@exercise.criterion(
    points=2,
    edge=True,
    examples=[Case(*THREE_ROUNDS, 1), Case(*THREE_ROUNDS, 2), Case(*SIZES_REPEAT, 1)],
)
def round_limit(rng: Generator) -> Iterator[Case]:
    """Stops after max_iter rounds, with labels that match its centers."""
    for max_iter in (1, 3, 6, 30):
        yield Case(*disguised(rng, *_chain(8)), max_iter)
    yield Case(*_random(rng, 20, 3, 2), 2)
    points, centers = _chain(104)
    shift = rng.integers(99)
    yield Case(points + shift, centers + shift)


@exercise.criterion(
    points=1,
    edge=True,
    examples=[
        Case(*start)
        for start in (ONE_EMPTY, EMPTIED_LATER, TIED, TIED_LATER, EQUAL_CENTERS, ALL_START_IN_FIRST)
    ],
)
def ties_and_empty(rng: Generator) -> Iterator[Case]:
    """Follows the rules on ties and empty clusters."""
    for start in (ONE_EMPTY, EMPTIED_LATER, TIED, TIED_LATER):
        yield Case(*disguised(rng, *start), exact=True)
    points, centers = _random(rng, 10, 3, 2)
    yield Case(points, np.insert(centers, rng.integers(4), 999, axis=0))
    yield Case(*disguised(rng, *ALL_START_IN_FIRST))


@exercise.criterion(points=1, edge=True, examples=[Case([[0], [1], [5], [8]], [[0], [1]])])
def integers(rng: Generator) -> Iterator[Case]:
    """Keeps the fractions when points or centers are integers."""
    yield Case(*(array.astype(int) for array in disguised(rng, *SIZES_REPEAT)))
    points, centers = _random(rng, 9, 2, 3)
    for start in ((points.astype(int), centers.astype(int)), (points, centers.astype(int))):
        if _is_ordinary(*start):
            yield Case(*start)


@exercise.criterion(points=1, edge=True, examples=[Case(*(a * TINY for a in THREE_ROUNDS))])
def tiny(rng: Generator) -> Iterator[Case]:
    """Finds the same clusters however small the numbers."""
    for start in (THREE_ROUNDS, SIZES_REPEAT):
        yield Case(*(array * TINY for array in disguised(rng, *start)))


@exercise.criterion(points=1, edge=True, unchanged=True, examples=[Case(*THREE_ROUNDS)])
def unchanged(rng: Generator) -> Iterator[Case]:
    """Leaves its arguments unchanged."""
    yield Case(*_random(rng, 8, 2, 2))
    yield Case(*disguised(rng, *SIZES_REPEAT))


@exercise.right_answer
def until_centers_repeat(points: Points, centers: Points, max_iter: int = 100) -> Any:
    for _ in range(max_iter):
        old, labels = centers, np.ravel(assign(points, centers)).astype(int)
        centers = np.array(recenter(points, labels, centers))
        if np.array_equal(old, centers):
            break
    return centers, assign(points, centers)


@exercise.right_answer
def recursive(points: Points, centers: Points, max_iter: int = 100) -> Any:
    def rounds(centers: Any, left: int, before: Any) -> Any:
        labels = np.ravel(assign(points, centers)).astype(int)
        if left == 0 or labels.tolist() == before:
            return [centers, labels.tolist()]
        return rounds(np.array(recenter(points, labels, centers)), left - 1, labels.tolist())

    return rounds(centers, max_iter, None)


@exercise.right_answer
def self_contained(points: Points, centers: Points, max_iter: int = 100) -> Any:
    centers, before = np.array(centers, dtype=float), np.full(len(points), -1)
    for done in range(max_iter + 1):
        labels = np.linalg.norm(points[:, None] - centers, axis=2).argmin(axis=1)
        print("after round", done, labels)
        if done == max_iter or np.array_equal(labels, before):
            break
        for j in set(labels):
            centers[j] = np.mean(points[labels == j], axis=0)
        before = labels
    return centers, labels


@exercise.right_answer
def step_by_step(points: Points, centers: Points, max_iter: int = 100) -> Any:
    def nearest(places: Points) -> Any:
        return ((points[:, None] - places) ** 2).sum(axis=2).argmin(axis=1)

    new = np.array(centers, dtype=float)
    labels = nearest(new)
    for _ in range(max_iter):
        old, labels = new.copy(), nearest(new)
        for j in range(len(old)):
            members = points[labels == j]
            new[j] = members.mean(axis=0) if len(members) else old[j]
        if np.array_equal(old, new):
            break
    final = nearest(new)
    return new, final


def _is_on_the_way(result: Any, points: Points, centers: Points, max_iter: int = 100) -> bool:
    earlier = _path(points, centers, max_iter)[:-1]
    return any(np.allclose(result[0], each, rtol=1e-9, atol=0) for each in earlier)


def _settles_elsewhere(result: Any, points: Points, centers: Points, *_: int) -> bool:
    """Whether no point would move from these centers, which are not the ones to be reached."""
    found = np.asarray(result[0], dtype=float)
    is_settled = found.shape == centers.shape and len(_path(points, found)) == 1
    return is_settled and not np.allclose(found, _path(points, centers)[-1], rtol=1e-9, atol=0)


def _restarts_an_empty_cluster(result: Any, points: Points, centers: Points, *_: int) -> bool:
    return _empties_a_cluster(points, centers) and _settles_elsewhere(result, points, centers)


def _has_the_centers_in_another_form(
    result: Any, points: Points, centers: Points, *limit: int
) -> bool:
    right = _path(points, centers, *limit)[-1]

    def is_right(part: Any) -> bool:
        is_table = len(part) == len(right) and all(np.shape(row) == right[0].shape for row in part)
        return is_table and np.allclose(part, right, rtol=1e-9, atol=0)

    def has_a_label_each(part: Any) -> bool:
        return not isinstance(part, dict) and all(np.ndim(item) == 0 for item in part)

    if len(result) == 2 and any(np.iterable(part) and has_a_label_each(part) for part in result):
        return False  # The pair is right, or at worst swapped.
    return any(is_right(part) for part in result if isinstance(part, list | tuple | np.ndarray))


mistake = partial(exercise.variant, of=step_by_step)
START, ROUNDS = "np.array(centers, dtype=float)", "range(max_iter)"
MEMBERS, MEAN, EMPTY = "points[labels == j]", "members.mean(axis=0)", "else old[j]"
STOP, FINAL, RESULT = "np.array_equal(old, new)", "final = nearest(new)", "return new, final"
DISTANCE, STALE = "((points[:, None] - places) ** 2)", {FINAL: "final = labels"}

mistake(
    "stops_at_once",
    "This stops after a round or two, while points are still moving. The loop may be missing, "
    "the `return` may be inside it, or the old and new labels or centers may be one object, "
    "which always equals itself.",
    {STOP: "True"},
    {STOP: "True"} | STALE,
    {ROUNDS: "range(min(2, max_iter))"},
    {ROUNDS: "range(min(2, max_iter))"} | STALE,
)
mistake(
    "never_moves",
    "This returns the centers that it started from. Keep what `recenter` returns.",
    {ROUNDS: "range(0)"},
    section="two-steps",
    slip=False,
)
mistake(
    "one_center_still",
    "This stops as soon as some one center, coordinate or label stays the same. "
    "All of them have to.",
    {STOP: "(old == new).all(axis=1).any()"},
    {STOP: "(old == new).any()"},
    {STOP: "(old[0] == new[0]).all()"},
    {STOP: "(old[-1] == new[-1]).all()"},
    breaks="converges",
)
mistake(
    "sizes_repeat",
    "This stops when the clusters keep their sizes. Points may still be trading places.",
    {STOP: "sorted(labels) == sorted(nearest(new))"},
)
mistake(
    "signed_movement",
    "This adds up the centers' moves with their signs, so that a move down passes for no move. "
    "Stop when the labels no longer change.",
    *(
        {STOP: test}
        for test in (
            "np.sum(new - old) < 1e-4",
            "np.sum(old - new) < 1e-4",
            "np.all(new - old < 1e-4)",
            "np.all(old - new < 1e-4)",
            "not np.any(((new - old) / old * 100).sum(axis=1) > 1e-3)",
        )
    ),
    breaks="converges",
)
mistake(
    "stops_too_soon",
    "The rounds are right, but this stops while points are still moving. Look at the test that "
    "ends the loop: it needs no tolerance, and has to wait until no label changes.",
    {STOP: f"{STOP} or _ >= len(points) // 3"},
    looks_like=_is_on_the_way,
    breaks="converges",
)
mistake("stops_too_soon", None, {STOP: "np.mean(labels != nearest(new)) < 0.01"})
mistake(
    "fixed_tolerance",
    "This stops when the centers or the total change by less than some tolerance, as "
    "`np.allclose` does. On small numbers that is too soon. Stop when the labels no longer change.",
    {STOP: "np.allclose(old, new)"},
    erratic=["tiny"],
)
mistake(
    "fixed_tolerance",
    None,
    {STOP: "np.allclose(old, new)"},
    {STOP: "np.allclose(old, new)", "break": "new = old\n            break"},
    {STOP: "_ > 0 and np.allclose(old, new)"},
)
mistake(
    "truth_of_array",
    "An array cannot stand for true or false, and `==` or `!=` on arrays gives an array. Compare "
    "two with `np.array_equal`, and test for none yet with `is None`.",
    {STOP: "old == new"},
    {STOP: "labels == nearest(new)"},
    slip=False,
)
mistake(
    "starts_from_zeros",
    "This stops before its first round when every point starts in cluster 0. "
    "Zeros are a possible assignment, so they cannot stand for no assignment yet.",
    {"for _ in": "max_iter *= labels.any()\n    for _ in"},
)
mistake(
    "ignores_max_iter",
    "This takes no notice of `max_iter`, and runs on past it. Let the argument limit the loop.",
    {ROUNDS: "range(1000)"},
    {ROUNDS: "range(100)"},
    {ROUNDS: "range(50)"},
)
mistake(
    "own_round_limit",
    "This has a limit of its own on the number of rounds. Use `max_iter` in its place.",
    *({ROUNDS: f"range({most})"} for most in (10, 20)),
    breaks="round_limit",
)
mistake(
    "gives_up_early",
    "This gives up after a fixed number of rounds. Only `max_iter` may limit the loop.",
    *({ROUNDS: f"range(min({most}, max_iter))"} for most in (10, 20)),
    breaks="many_rounds",
)
mistake(
    "off_by_one",
    "When `max_iter` runs out, this has done one round too many or too few.",
    {ROUNDS: "range(max_iter - 1)"},
    {ROUNDS: "range(max_iter + 1)"},
)
mistake(
    "stale_labels",
    "When `max_iter` runs out, these labels belong to the centers of the round before. "
    "Assign once more after the last recenter.",
    STALE,
)
mistake(
    "nothing_at_the_limit",
    "When `max_iter` runs out, this returns nothing or raises an error. Return the centers and "
    "their labels then too.",
    {"break": "break\n    else:\n        return None"},
    {"break": "break\n    else:\n        raise RuntimeError"},
)
mistake(
    "ignores_start",
    "This does not end where the given centers lead, as when it picks starting centers of its own. "
    "Start from the `centers` that you are given, and keep their order.",
    {START: "np.array(points[: len(centers)], dtype=float)"},
    section="two-steps",
    looks_like=_settles_elsewhere,
    breaks="converges",
)
PILE = {
    "labels = nearest(new)\n": "labels, pile = nearest(new), []\n",
    "for j in": "pile.append(labels)\n        for j in",
    MEMBERS: "np.vstack([points[each == j] for each in pile])",
}
mistake(
    "members_pile_up",
    "The clusters keep their members from earlier rounds. Empty them before each assignment.",
    PILE | {STOP: "np.array_equal(labels, nearest(new))"},
    PILE | {STOP: "len(pile) > 1 and np.array_equal(*pile[-2:])"},
    section="two-steps",
)
mistake(
    "swapped",
    "This returns `(labels, centers)`. The centers come first.",
    {RESULT: "return final, new"},
)
mistake(
    "centers_only",
    "This returns the centers alone. Return the pair `(centers, labels)`.",
    {RESULT: "return new"},
)
mistake(
    "labels_only",
    "This returns the labels alone. Return the pair `(centers, labels)`.",
    {RESULT: "return final"},
)
GROUPS = "[points[final == j].tolist() for j in range(len(new))]"
mistake(
    "returns_groups",
    "This returns the members of each cluster. Return one label for each point, as `assign` does.",
    {RESULT: f"return new, {GROUPS}"},
    {RESULT: f"return new, dict(enumerate({GROUPS}))"},
    {RESULT: f"return {GROUPS}, new"},
    {RESULT: f"return dict(enumerate({GROUPS})), new"},
    {RESULT: f"return {GROUPS}"},
    {RESULT: f"return dict(enumerate({GROUPS}))"},
)
mistake(
    "wrong_form",
    "The right centers are in this result, but it is not the pair `(centers, labels)`, with one "
    "index in `labels` for each point.",
    {RESULT: "return [final, new, final]"},
    looks_like=_has_the_centers_in_another_form,
)
mistake(
    "returns_more",
    "Something else comes back with the result. Return just the pair `(centers, labels)`.",
    {RESULT: f"{RESULT}, ((points - new[final]) ** 2).sum()"},
    {RESULT: f"{RESULT}, _ + 1"},
    {RESULT: f"{RESULT}, _"},
)
mistake(
    "manhattan",
    "This assigns by adding up absolute differences, the Manhattan distance. Square them instead.",
    {DISTANCE: "np.abs(points[:, None] - places)"},
    section="two-steps",
)
mistake(
    "two_coordinates",
    "This works only for points with two coordinates. Let the shape of `points` decide.",
    {DISTANCE: f"{DISTANCE}[..., [0, 1]]"},
    {START: "np.array([(x, y) for x, y in centers], dtype=float)"},
    section="each-coordinate",
)
mistake(
    "farthest",
    "This assigns each point to its farthest center. Look for the smallest distance.",
    {".argmin(": ".argmax("},
    section="two-steps",
)
mistake(
    "one_number",
    "This averages all of a cluster's coordinates into one number. Average each one on its own.",
    {MEAN: "members.mean()"},
    section="each-coordinate",
)
mistake(
    "median",
    "This takes each cluster's median. The mean is what makes the squared total least.",
    {MEAN: "np.median(members, axis=0)"},
    section="absolute-deviations",
)
mistake(
    "rounded",
    "This rounds the centers. Keep all their digits, and round only when you print.",
    *({MEAN: f"{MEAN}.round({places})"} for places in (2, 3, 4)),
    section="two-steps",
)
mistake(
    "tie_to_last",
    "This gives a tie to the last center. A later center wins only if it is strictly nearer.",
    {f"return {DISTANCE}": "return len(places) - 1 - ((points[:, None] - places[::-1]) ** 2)"},
    section="ties-and-empty-clusters",
)
mistake(
    "empty_has_no_mean",
    "A center with no points gets no usable value here. Keep the old center.",
    {EMPTY: "else np.nan"},
    {EMPTY: "else 1 / len(members)"},
    section="ties-and-empty-clusters",
)
mistake(
    "empty_to_origin",
    "This sends a center with no points to the origin. Keep it where it was.",
    {EMPTY: "else 0"},
    section="ties-and-empty-clusters",
)
mistake(
    "empty_to_start",
    "This sends a center that loses its points back to its start. Keep it where it last was.",
    {EMPTY: "else centers[j]"},
    section="ties-and-empty-clusters",
)
mistake(
    "empty_restarted",
    "This moves a center with no points to some new place. Libraries do that too, but here it "
    "stays where it was.",
    {EMPTY: "else points[0]"},
    section="ties-and-empty-clusters",
    looks_like=_restarts_an_empty_cluster,
)
mistake(
    "empty_dropped",
    "This drops a center with no points, which renumbers the rest. Keep all k rows.",
    {"        if np.": "        new = new[np.unique(labels)]\n        if np."},
    section="ties-and-empty-clusters",
)
mistake(
    "integer_array",
    "This stores the centers in an array of integers, which drops their fractions. "
    "A copy of integer centers holds integers too: make it floats.",
    {START: "centers.copy()"},
    {START: "centers.astype(points.dtype)"},
    section="computing-the-mean",
)
mistake(
    "writes_into_centers",
    "This writes into the `centers` that it was given. Work on a copy, of floats.",
    {START: "np.asarray(centers, dtype=float)"},
    {START: "centers"},
    section="two-steps",
)
