"""Judges a random answer by how often each point is among those drawn."""

import math
from collections import Counter

from .trials import Trial
from .values import Json, shape_of, show

# Chernoff: in n fair draws, a frequency strays to n·KL ≥ t with chance at most 2·exp(−t).
# With t = 28, up to 700 frequencies can be tested before a right answer fails once in 1e9.
TOO_SURPRISING = 28
# Naming a mistake needs less proof than taking marks away.
TOO_DIFFERENT = 7


def impossible_draw(draws: Json, trial: Trial) -> str:
    """The first draw that k-means++ could never make, in words, or ""."""
    seeds, points = trial.request["seeds"], {tuple(point) for point, _ in trial.odds}
    shape = shape_of(trial.expected)
    if not isinstance(draws, list) or len(draws) != len(seeds):
        return f"returned {show(draws)}"
    for seed, draw in zip(seeds, draws, strict=True):
        if shape_of(draw) != shape:
            why = f"expected an array of shape {shape}"
        elif not points.issuperset(rows := set(map(tuple, draw))):
            why = "but each center must be one of the points"
        elif len(rows) < len(draw):
            why = "but a point at distance 0 from a center cannot be drawn"
        else:
            continue
        return f"with seed = {seed}, returned {show(draw)}, {why}"
    return ""


def unrepeated_draw(draws: Json, trial: Trial) -> str:
    first: dict[int, Json] = {}
    for seed, draw in zip(trial.request["seeds"], draws, strict=True):
        if first.setdefault(seed, draw) != draw:
            return f"with seed = {seed}, returned {show(first[seed])} and then {show(draw)}"
    return ""


def unlikely_draws(draws: Json, trial: Trial) -> str:
    count, times = _tally(draws, trial)
    point, chance = max(trial.odds, key=lambda odd: _surprise(times[tuple(odd[0])], count, odd[1]))
    if _surprise(times[tuple(point)], count, chance) < TOO_SURPRISING:
        return ""
    return (
        f"chose {show(point)} in {times[tuple(point)]} of {count} runs, "
        f"expected about {round(chance * count)}"
    )


def alike_draws(draws: Json, others: Json, trial: Trial) -> bool:
    """Whether two sets of possible draws could have come from one distribution."""
    (count, times), (_, other_times) = _tally(draws, trial), _tally(others, trial)
    for point in times | other_times:
        pooled = (times[point] + other_times[point]) / (2 * count)
        surprises = (_surprise(tally[point], count, pooled) for tally in (times, other_times))
        if sum(surprises) > TOO_DIFFERENT:
            return False
    return True


def _tally(draws: Json, trial: Trial) -> tuple[int, Counter[tuple[float, ...]]]:
    # A repeated seed is not an independent draw, so it counts once.
    by_seed = dict(zip(trial.request["seeds"], draws, strict=True))
    return len(by_seed), Counter(tuple(row) for draw in by_seed.values() for row in draw)


def _surprise(times: int, count: int, chance: float) -> float:
    """`count` times the Kullback-Leibler divergence of the frequency from the chance."""
    outcomes = ((times, chance), (count - times, 1 - chance))
    return sum(n * math.log(n / (count * p)) if p > 0 else math.inf for n, p in outcomes if n)
