"""Judges a random answer by how often each of some events comes about in many runs.

A trial's `odds` has `chances`, by event. They are exact, or else frequencies in `runs` runs of
the reference. Events come from the exercise's own function, or else from `thresholds`.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from autograder.judge.comparing.features import events_of
from autograder.judge.comparing.result import Fault, Result, as_key
from autograder.judge.comparing.rules import RULE_SECONDS, is_the_rules_own
from autograder.judge.timing import OutOfTime, time_limit
from autograder.values.kind import Json
from autograder.values.opaque import one_line

# Chernoff: in n fair runs, a frequency strays to n·KL ≥ t with chance at most 2·exp(−t).
# With t = 28, up to 700 frequencies can be tested before a right answer fails once in 1e9.
TOO_SURPRISING = 28
# Against a sample, two frequencies stray together, with chance at most 4·(1 + t)·exp(−t).
# With t = 35, that allows 10,000 frequencies.
TOO_SURPRISING_FOR_A_SAMPLE = 35
# Naming a mistake needs less proof than taking marks away.
TOO_DIFFERENT = 7
# A class gives the same few results again and again, so a trial keeps the events of some.
MOST_KNOWN, MOST_KNOWN_BYTES = 500, 1000


def judge_runs(result: Result, trial: Any) -> None:
    """Replaces the result's list of values by their tally, and finds what is wrong with them."""
    seeds, runs, show = trial.request["seeds"], result.data, trial.comparison.show
    if type(runs) is not list or len(runs) != len(seeds):
        runs = [None] * len(seeds)
    result.data = result.catalog.bounded(runs[0])
    # A repeated seed is not an independent run, so it counts once.
    by_seed: dict[int, Json] = {}
    for seed, data in zip(seeds, runs, strict=True):
        first = by_seed.setdefault(seed, data)
        if first is not data and as_key(first) != as_key(data) and not result.broken_rule:
            values = [show(result.catalog.read(each)) for each in (first, data)]
            text = f"with seed = {seed}, returned {values[0]} and then {values[1]}"
            result.broken_rule = Fault("unrepeated", text)
    result.tally, result.seed, text = tally(by_seed, trial)
    if not text and trial.odds:
        text, event, is_too_often = _unlikely(result.tally, trial.odds)
        if text and "thresholds" in trial.odds:
            result.seed, value = _run_with(event, is_too_often, by_seed, trial)
            ours, theirs = show(value), show(trial.expected_value)
            text += f"\nWith seed = {result.seed}, yours returned {ours}."
            text += f" A right answer may return {theirs}." * (ours != theirs)
    if text:
        result.fault = Fault("value", text)


def _run_with(event: str, wanted: bool, by_seed: dict[int, Json], trial: Any) -> tuple[int, Any]:
    """The seed and the value of the first run that has the event, or else that lacks it."""
    runs = ((seed, trial.rules.catalog.read(data)) for seed, data in by_seed.items())
    return next(run for run in runs if (event in _events(run[1], trial.arguments, trial)) == wanted)


def tally(by_seed: dict[int, Json], trial: Any) -> tuple[Json, int | None, str]:
    """The count of each event, and the seed and words of the first impossible result, if any."""
    distinct: dict[bytes, list[Any]] = {}
    for seed, data in by_seed.items():
        distinct.setdefault(as_key(data), [seed, data, 0])[2] += 1
    counts: Counter[str] = Counter()
    summary = {"runs": len(by_seed), "counts": counts, "varies": len(distinct) > 1}
    read, known = trial.rules.catalog.read, trial.known_events
    arguments = cache(trial.arguments)
    try:
        with time_limit(RULE_SECONDS):
            for key, (seed, data, times) in distinct.items():
                if trial.odds is None:
                    if fault := trial.fault_in(read(data)):
                        text = f"with seed = {seed}, {fault.text}"
                        return summary | {"impossible": "rule"}, seed, text
                    continue
                if (events := known.get(key)) is None:
                    events = set(_events(read(data), arguments, trial))
                    if len(known) < MOST_KNOWN and len(key) < MOST_KNOWN_BYTES:
                        known[key] = events
                for event in events:
                    counts[event] += times
    except (Exception, OutOfTime) as error:
        if is_the_rules_own(error):
            raise
        reason = one_line(str(error), 120) if isinstance(error, AssertionError) else ""
        shown = trial.comparison.show
        reason = reason or f"expected a result like {shown(trial.expected_value)}"
        text = f"with seed = {seed}, returned {shown(read(data))}: {reason}"
        return summary | {"impossible": reason}, seed, text
    return summary, None, ""


def _events(value: Any, arguments: Callable[[], list[Any]], trial: Any) -> Iterable[str]:
    value = trial.comparison.conformed(value, trial.expected_value)
    form = trial.odds.get("form")
    if form is not None and trial.comparison.form(value) != form:
        raise AssertionError(f"expected {form}" if form else "")
    if trial.rules.events:
        return map(str, trial.rules.events(value, *arguments()))
    return events_of(value, trial.odds["thresholds"])


def _unlikely(tally: Json, odds: Json) -> tuple[str, str, bool]:
    """Words for the most surprising count, if any is, its event, and whether it is too high."""
    runs, counts, chances, sample = (
        tally["runs"],
        tally["counts"],
        odds["chances"],
        odds.get("runs"),
    )
    # An event that the reference's sample never had is tested too, as one of frequency 0.
    events = {**chances, **dict.fromkeys(sorted(counts))} if sample else chances
    worst, found = (False, 0.0), ("", "", False)
    for event in events:
        times, chance = counts.get(event, 0), chances.get(event, 0.0)
        if sample:
            excess = (
                _apart(times, runs, round(chance * sample), sample) / TOO_SURPRISING_FOR_A_SAMPLE
            )
        else:
            excess = _surprise(times, runs, chance) / TOO_SURPRISING
        # An item of the result is easier to picture than a summary, such as its spread.
        rank = "thresholds" in odds and " as the " not in event, excess
        if excess >= 1 and rank > worst:
            expected = f"expected about {chance * runs:.0f}"
            text = f"{one_line(event, 160)} in {times} of {runs} runs, {expected}"
            worst, found = rank, (text, event, times > chance * runs)
    return found


def alike_tallies(one: Json, other: Json) -> bool:
    """Whether two sets of runs could have come from one answer."""
    if one.get("impossible") or other.get("impossible"):
        return one.get("impossible") == other.get("impossible")
    if not (one["varies"] or other["varies"]):
        return True
    events = one["counts"].keys() | other["counts"].keys()
    limit = TOO_DIFFERENT + math.log(max(len(events) / 10, 1))
    return all(
        _apart(one["counts"].get(e, 0), one["runs"], other["counts"].get(e, 0), other["runs"])
        <= limit
        for e in events
    )


def _apart(times: int, runs: int, other_times: int, other_runs: int) -> float:
    pooled = (times + other_times) / (runs + other_runs)
    return _surprise(times, runs, pooled) + _surprise(other_times, other_runs, pooled)


def _surprise(times: int, runs: int, chance: float) -> float:
    """`runs` times the Kullback-Leibler divergence of the frequency from the chance."""
    outcomes = ((times, chance), (runs - times, 1 - chance))
    return sum(n * math.log(n / (runs * p)) if p > 0 else math.inf for n, p in outcomes if n)
