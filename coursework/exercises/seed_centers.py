"""The exercise `seed_centers`."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

import solutions
from autograder.judge import Case, Exercise
from coursework.exercises.clouds import (
    HOUSE_RULES,
    TINY,
    cloud,
    disguised,
    whole,
)
from solutions import assign
from solutions.shapes import Points


def _chosen(centers: Any, points: Points, k: int, rng: Generator) -> Iterator[str]:
    """The events of one run: each point that was drawn, and each pair."""
    shape = (k, points.shape[1])
    assert np.shape(centers) == shape, f"expected the shape {shape}, not {np.shape(centers)}"
    rows = sorted(map(tuple, np.asarray(centers, dtype=float).tolist()))
    assert set(rows) <= set(map(tuple, points.tolist())), "each center must be one of the points"
    assert len(set(rows)) == k, "a point at distance 0 from a center cannot be drawn"
    return (_event(some) for size in (1, 2) for some in combinations(rows, size))


def _event(rows: Any) -> str:
    return "chose " + " together with ".join(str([x + 0.0 for x in row]) for row in rows)


exercise = Exercise(
    solutions.seed_centers,
    title="A good start: `seed_centers`",
    section="kmeans-plus-plus",
    helpers=[assign],
    events=_chosen,
    shortcuts=("sklearn.cluster", "scipy.cluster"),
    prompt=rf"""
    Write `seed_centers(points, k, rng)`, which draws `k` starting centers by k-means++ and
    returns them in shape `(k, d)`.

    - The first center is one of the rows of `points`, each row equally likely.
    - Each later one is a row drawn with a chance in proportion to its **squared** distance to
      the **nearest** center so far.
    - `rng` is a NumPy `Generator`. Take all randomness from it, so that the same state gives the
      same result. Any way of drawing is fine: the checks count how often each point comes up.
    - `k` is at least 1 and at most the number of distinct points.
    - {HOUSE_RULES}

    Suppose that the points are 0, 1 and 3, and the first center is 0. The squared distances are
    0, 1 and 9, so the second center is 1 with chance 1/10, and 3 with chance 9/10.
    """,
)


def _odds(points: Points, k: int) -> dict[str, float]:
    """For each distinct point, and each pair, the exact chance of being among the k centers."""
    places, counts = np.unique(points.astype(float), axis=0, return_counts=True)
    squared = ((places[:, np.newaxis] - places) ** 2).sum(axis=2)
    chances: dict[frozenset[int], float] = {frozenset(): 1.0}
    for _ in range(k):
        extended: dict[frozenset[int], float] = defaultdict(float)
        for chosen, chance in chances.items():
            weights = counts * (squared[list(chosen)].min(axis=0) if chosen else 1)
            for i in np.flatnonzero(weights).tolist():
                extended[chosen | {i}] += chance * weights[i] / weights.sum()
        chances = extended
    # Pairs show whether the later draws are independent of each other.
    sizes = (1, 2) if 2 < k < len(places) else (1,)
    return {
        _event(places[list(some)].tolist()): min(
            1.0, sum(p for chosen, p in chances.items() if chosen.issuperset(some))
        )
        for size in sizes
        for some in combinations(range(len(places)), size)
    }


def _case(
    points: Any, k: int, runs: int, rng: Generator | None = None, twice: bool = False
) -> Case:
    # The hidden runs start past the seeds of the examples.
    first = np.random.default_rng(int(rng.integers(300, 1000)) if rng else 0)
    points = np.asarray(points)
    return Case(points, k, first, runs=runs, odds=_odds(points, k), repeatable=twice)


@exercise.criterion(
    points=1,
    examples=[
        _case([[0.0, 0], [1, 2], [5, 1]], 3, runs=10),
        _case([[1], [1], [1], [4]], 2, runs=6),
        _case([[2.0, 7]], 1, runs=1),
        _case(np.array([[1], [2], [3], [4]]) * TINY, 4, runs=3),
    ],
)
def distinct_points(rng: Generator) -> Iterator[Case]:
    """Returns k different points of the data."""
    yield _case(cloud(rng, 5, 1), 5, 4, rng)
    yield _case(cloud(rng, 4, 4), 2, 3, rng)
    yield _case(np.repeat(cloud(rng, 3, 2), [5, 1, 3], axis=0), 3, 5, rng)
    yield _case(whole(rng, 5, 6) + np.arange(5)[:, np.newaxis] * 20, 4, 3, rng)


@exercise.criterion(
    points=1,
    examples=[
        _case([[0.0], [1], [9]], 1, runs=80),
        _case(np.repeat([[0.0], [5]], [39, 1], axis=0), 1, runs=40),
    ],
)
def first_center(rng: Generator) -> Iterator[Case]:
    """Draws the first center with every row equally likely."""
    yield _case(np.repeat(cloud(rng, 2, 2), [15, 1], axis=0), 1, 90, rng)


@exercise.criterion(
    points=2,
    examples=[
        _case(np.repeat([[0.0], [1], [7]], [40, 40, 1], axis=0), 2, runs=300),
        _case(np.repeat([[0.0], [-9], [10]], [38, 1, 1], axis=0), 2, runs=60),
    ],
)
def squared_distance(rng: Generator) -> Iterator[Case]:
    """Draws the next center in proportion to squared distance."""
    # Two crowds side by side, and one point far off along a diagonal, where measures differ most.
    places = np.array([np.zeros(6), np.eye(6)[-1], np.full(6, 2)])
    yield _case(
        rng.permutation(np.repeat(places + whole(rng, 6), [25, 25, 1], axis=0)), 2, 150, rng
    )


@exercise.criterion(
    points=2, examples=[_case([[0.0], [1], [2], [50], [98], [99], [100]], 3, runs=40)]
)
def nearest_center(rng: Generator) -> Iterator[Case]:
    """Draws each later center afresh, measuring to the nearest so far."""
    (places,) = disguised(rng, [[0, 0], [90, 0], [91, 0], [0, 90], [0, 91]])
    yield _case(np.repeat(places, [96, 1, 1, 1, 1], axis=0), 3, 180, rng)


@exercise.criterion(
    points=1,
    edge=True,
    unchanged=True,
    examples=[_case([[0.0], [3], [4], [8], [9]], 2, runs=8, twice=True)],
)
def repeatable(rng: Generator) -> Iterator[Case]:
    """Gives the same centers for the same generator state, and changes no point."""
    yield _case(cloud(rng, 9, 2), 3, 5, rng, twice=True)


@exercise.right_answer
def by_running_total(points: Points, k: int, rng: Generator) -> Any:
    rows = points.tolist()
    centers = [rows[int(rng.random() * len(rows))]]
    while len(centers) < k:
        squared = [
            min(sum((a - b) ** 2 for a, b in zip(p, c, strict=True)) for c in centers) for p in rows
        ]
        totals = np.cumsum(squared)
        centers.append(rows[np.searchsorted(totals, rng.random() * totals[-1], side="right")])
    return centers


@exercise.right_answer
def by_racing_clocks(points: Points, k: int, rng: Generator) -> Any:
    centers = rng.permutation(points)[:1]
    for _ in range(1, k):
        distances = np.linalg.norm(points[:, None] - centers, axis=2).min(axis=1)
        winner = np.argmax(distances**2 / rng.exponential(size=len(points)))
        centers = np.vstack([points[winner], centers])
    return centers


@exercise.right_answer
def step_by_step(points: Points, k: int, rng: Generator) -> Any:
    chosen = [rng.integers(len(points))]
    while len(chosen) < k:
        table = ((points[:, None] - points[chosen]) ** 2).sum(axis=2)
        weights = table.min(axis=1)
        totals = weights.cumsum()
        chosen.append(totals.searchsorted(rng.random() * totals[-1], "right"))
    return points[chosen]


mistake = partial(exercise.variant, of=step_by_step)
FIRST, NEAREST, TOTALS = "rng.integers(len(points))", "table.min(axis=1)", "weights.cumsum()"
DRAW = 'totals.searchsorted(rng.random() * totals[-1], "right")'
START, RESULT = "chosen = [", "return points[chosen]"

mistake(
    "uniform",
    "This draws every center with equal chances. After the first, far points are likelier.",
    {START: f"return points[rng.permutation(len(points))[:k]]\n    {START}"},
    {TOTALS: "(weights > 0).cumsum()"},
)
mistake(
    "draws_a_center_again",
    "This can choose a point that is a center already, so its draws do not follow the squared "
    "distances. A row's chance is its squared distance over their total: 0 for a center.",
    {DRAW: "rng.integers(len(points))"},
    {DRAW: "0"},
)
mistake(
    "not_random",
    "This takes the first `k` rows. Draw the centers at random, from `rng`.",
    {START: f"return points[:k]\n    {START}"},
    slip=False,
)
mistake(
    "chances_not_normalized",
    "The chances that `rng.choice` is given have to add up to 1. Divide them by their total.",
    {DRAW: "rng.choice(len(points), p=weights)"},
)
mistake(
    "small_is_zero",
    "This fails when the points are very close together. Add nothing to the total of the squared "
    "distances, and take only an exact 0 for no distance.",
    {DRAW: "rng.choice(len(points), p=weights / (weights.sum() + 1e-12))"},
    {"        totals =": "        if weights.sum() < 1e-12:\n            break\n        totals ="},
)
mistake(
    "old_method",
    "A `Generator` has no `randint`, `randrange` or `rand`. Use `integers` and `random`.",
    {FIRST: "rng.randint(len(points))"},
    {"rng.random()": "rng.rand()"},
)
mistake(
    "unsquared",
    "This draws in proportion to distance. Use the squared distance.",
    {TOTALS: "np.sqrt(weights).cumsum()"},
    breaks="squared_distance",
)
mistake(
    "squared_twice",
    "This favors far points too much, as when a squared distance is squared again.",
    {TOTALS: "(weights**2).cumsum()"},
    breaks="squared_distance",
)
mistake(
    "best_of_several",
    "This seems to draw several candidates and keep the best. Libraries do that, but here each "
    "center is one draw.",
    {
        DRAW: "min(\n            totals.searchsorted(rng.random(2) * totals[-1], 'right'),\n"
        "            key=lambda j: np.minimum(weights, np.square(points - points[j]).sum(1)).sum())"
    },
    breaks="squared_distance",
)
mistake(
    "always_farthest",
    "This takes the farthest point every time, or very nearly. Draw at random, in proportion "
    "to the squared distance, and square it only once.",
    {DRAW: "weights.argmax()"},
)
mistake(
    "not_nearest_center",
    "This does not measure to the nearest center. Of a point's distances to all the centers "
    "so far, the smallest counts.",
    *({NEAREST: f"table{x}"} for x in ("[:, -1]", "[:, 0]", ".sum(axis=1)", ".max(axis=1)")),
    breaks="nearest_center",
)
mistake(
    "first_not_drawn",
    "This always starts from the same point. Draw the first center at random too.",
    {FIRST: "0"},
    *(
        {FIRST: f"np.square(points - points.mean(0)).sum(1).{end}()"}
        for end in ("argmin", "argmax")
    ),
    breaks="first_center",
)
mistake(
    "misses_last_point",
    "The last point is never the first center. `rng.integers(n)` already stops at n − 1.",
    {FIRST: "rng.integers(max(1, len(points) - 1))"},
    {FIRST: "rng.integers(len(points) - 1)"},
    breaks="first_center",
)
mistake(
    "drops_repeats",
    "This counts a repeated point once. Each row of `points` has a chance of its own.",
    {START: f"points = np.unique(points, axis=0)\n    {START}"},
)
mistake(
    "ignores_rng",
    "This result does not depend on `rng`. Draw everything from it, and set no seed.",
    {START: f"rng = np.random.default_rng(np.random.randint(2**31))\n    {START}"},
    erratic=["repeatable"],
)
mistake("ignores_rng", None, {START: f"rng = np.random.default_rng(0)\n    {START}"})
mistake(
    "returns_indices",
    "This returns the positions of the centers in `points`. Return just the points themselves.",
    {RESULT: "return chosen"},
    {RESULT: f"{RESULT}, chosen"},
)
mistake(
    "loses_digits",
    "These centers are near points of the data, but have lost digits, as in an array of integers "
    "or of `float32`. Return the rows of `points` as they are.",
    {RESULT: f"{RESULT}.astype(np.float32)"},
    {RESULT: f"{RESULT}.astype(int)"},
    breaks="distinct_points",
)
mistake(
    "transposed",
    "This returns a column for each center. Return a row for each: the shape is `(k, d)`.",
    {RESULT: f"{RESULT}.T"},
)
mistake(
    "wrong_count",
    "This returns one center too many or too few. The first center counts toward `k`.",
    {RESULT: "return points[[*chosen, 0]]"},
    {"< k": "<= k", DRAW: "rng.choice(len(points), p=weights / weights.sum())"},
    {RESULT: "return points[chosen[: max(1, k - 1)]]"},
)
