"""Mistakes that can be made in any exercise."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice, product
from typing import Any

import numpy as np

from autograder.judge.comparing.result import Result, leaves
from autograder.judge.comparing.rubric import Known, Rubric
from autograder.judge.comparing.run import Run
from autograder.judge.comparing.trial import Trial
from autograder.values.arrays import as_numbers
from autograder.values.catalog import opaque_part
from autograder.values.kind import Json
from autograder.values.sequences import items_of
from autograder.values.tables import goes_by_label

# These describe results and not code. `symptoms.py` recognises them.
SYMPTOMS = {
    "reversed": "This gives the right items, in reverse order.",
    "transposed": "This gives the right numbers, with rows and columns exchanged.",
    "in_a_list": "This gives the right result inside a list or a tuple. Return it on its own.",
    "as_text": "This gives the right result written as text. Return the value itself.",
    "extra_at_the_end": "This gives the right items, and then one too many.",
    "extra_at_the_start": "This gives one item too many, and then the right ones.",
    "lacks_the_last": "This gives the right items, but leaves out the last.",
    "lacks_the_first": "This gives the right items, but leaves out the first.",
    "other_labels": "This gives the right values, but not under the names in the prompt.",
    "shifted_by_a_constant": "This gives numbers that are {amount}, in case after case.",
    "times_a_constant": "This gives {amount} times the right numbers, in case after case.",
    "reordered": "This often has the right items, but in another order. The order counts here.",
}
HINTS = {
    "prints": "This prints its result and returns None. Printing only shows a value: "
    "hand it to the caller with `return`.",
    "no_return": "This returns None. Make sure that every path reaches a `return` with the result.",
    "in_place": "This leaves the right result in its argument, and returns None. Return the "
    "result. Methods such as `sort` and `append` change a list and themselves return None.",
    "parts_in_a_dict": "These are the right values, but in a dict. Return them as a tuple, in the "
    "order that the prompt gives.",
    "constant": "This gives one and the same result for many different inputs. "
    "Check that the result is worked out from the arguments.",
    "rounded": "This rounds the result. Return it with all its digits, and round only when you "
    "print.",
    "single_precision": "This is right to only about seven digits, as numbers of type `float32` "
    "are. Keep to the usual `float`.",
    "notebook_variable": "This reads `{name}`, a variable of the notebook, which does not follow "
    "the call. Use only the function's own arguments and variables.",
    **SYMPTOMS,
}


def hint_for(name: str, rubric: Rubric) -> str:
    return rubric.hints.get(name, HINTS[name])


def general_mistakes(rubric: Rubric) -> Sequence[Known]:
    """They are kept with the rubric, so that their results are worked out once for a class."""
    if rubric.general is None:
        rubric.general = list(_general_mistakes(rubric))
    return rubric.general


def _general_mistakes(rubric: Rubric) -> Iterator[Known]:
    """Those whose results follow from the right ones, or can be mended into them."""
    trials = rubric.trials
    if any("seeds" in trial.request for trial in trials):
        return
    # Python and NumPy can round a half differently.
    for rounder, places in product((round, np.round), range(9)):
        results = partial(derived, trials, None, partial(rounded, rounder, places))
        yield Known("rounded", hint_for("rounded", rubric), results)
    looks_like = partial(_is_single_precision, trials)
    hint = hint_for("single_precision", rubric)
    yield Known("single_precision", hint, lambda i: Result(), looks_like=looks_like)
    for name, mend in (("prints", _printed), ("in_place", _left), ("parts_in_a_dict", _in_dict)):
        looks_like = partial(_is_right_once_mended, trials, mend)
        yield Known(name, hint_for(name, rubric), lambda i: Result(), looks_like=looks_like)


def name_from_results(run: Run, probe: Callable[[], Result | None]) -> tuple[str, str] | None:
    """A name and a hint that describe the results as a whole."""
    rubric, trials = run.rubric, run.rubric.trials
    ordinary = {i: result for i, result in run.results.items() if not trials[i].raises}
    returned = [result for result in ordinary.values() if result.returned]
    wrong = {i: result for i, result in ordinary.items() if result.fault and result.returned}
    most = max(3, len(ordinary) / 2)
    returns_a_value = not {"attributes", "calls", "in_place", "plot"} & trials[0].request.keys()
    if returns_a_value and len(wrong) > most and all(result.data is None for result in returned):
        name = "prints" if all(result.printed for result in returned) else "no_return"
        return name, hint_for(name, rubric)
    hidden = probe()
    missing = hidden and re.fullmatch(r"NameError: name '(\w+)' is not defined", hidden.error)
    if missing and not any(missing[0] == result.error for result in ordinary.values()):
        return "notebook_variable", hint_for("notebook_variable", rubric).replace(
            "{name}", missing[1]
        )
    one_answer = len({repr(result.data) for result in returned}) == 1 and returned[0].finite
    if one_answer and len(wrong) > most and not opaque_part(returned[0].data):
        return "constant", hint_for("constant", rubric)
    shuffled = [size for i, r in wrong.items() if (size := _reordered(r, trials[i]))]
    # A wrong list of small numbers is often a reordering of the right one by chance, so nearly
    # every wrong result has to be one. With whole rows chance is unlikely, and a third will do.
    if len(shuffled) > max(2, len(wrong) * (1 / 3 if min(shuffled, default=0) > 1 else 0.85)):
        return "reordered", hint_for("reordered", rubric)
    return None


def is_trivial(run: Run) -> bool:
    """Whether the answer only crashes, gives a constant, or gives one of the `guesses`."""
    trials = run.rubric.trials
    ordinary = {i: result for i, result in run.results.items() if not trials[i].raises}
    if not any(result.fault for result in ordinary.values()):
        return False
    returned = {i: result for i, result in ordinary.items() if result.returned}
    if not returned or len(ordinary) < 4:
        return not returned
    if _all_equal(repr(result.data) for result in returned.values()):
        return True
    if _all_equal(x if x == x else "NaN" for result in returned.values() for x in result.leaves):
        return True
    names = None
    for i, result in returned.items():
        compare, made = trials[i].comparison, guesses(trials[i])
        names = [
            name
            for name in (made if names is None else names)
            if name not in made or not compare(result.value, made[name])
        ]
        if not names:
            return False
    return True


def _all_equal(items: Iterable[Any]) -> bool:
    return len(list(islice(groupby(items), 2))) < 2


def guesses(trial: Trial) -> dict[tuple[int, str], Any]:
    """Results that take no work: each argument, its length, and its first and last items."""
    made = {}
    for position, argument in enumerate(trial.arguments()):
        made[position, "itself"] = argument
        if (items := items_of(argument)) is not None:
            made[position, "length"] = len(items)
            if items:
                made[position, "first"], made[position, "last"] = items[0], items[-1]
    return made


def derived(
    trials: Sequence[Trial], base: Known | None, change: Callable[[Any], Any], i: int
) -> Result:
    """The result of a mistake, or else the right one, with each of its numbers changed."""
    trial, result = trials[i], base.result(i) if base else Result()
    if trial.raises or not result.returned:
        return result
    data = result.data if result.fault else trial.expected
    return trial.judge({"value": _with_numbers_changed(change, data)})


def _with_numbers_changed(change: Callable[[Any], Any], data: Json) -> Json:
    if type(data) is list:
        return [_with_numbers_changed(change, item) for item in data]
    if type(data) is not dict:
        return change(data) if type(data) in (int, float) and abs(data) < 1e300 else data
    ((kind, parts),) = data.items()
    if kind == "Arrays" and parts[0] in ("float", "int"):
        return {kind: ["float", parts[1], _with_numbers_changed(change, parts[2])]}
    if kind in ("Dicts", "Tables"):
        return {kind: [*parts[:-1], _with_numbers_changed(change, parts[-1])]}
    return {kind: _with_numbers_changed(change, parts)} if kind == "Sequences" else data


def rounded(rounder: Any, places: int, number: float) -> float:
    return float(rounder(number, places)) if isinstance(number, float) else number


def _is_right_once_mended(
    trials: Sequence[Trial], mend: Callable[[Result], list[Any]], i: int, result: Result
) -> bool:
    return any(not trials[i].fault_in(value) for value in mend(result))


def _is_single_precision(trials: Sequence[Trial], i: int, result: Result) -> bool:
    ours, theirs = (numbers_in(data) for data in (result.data, trials[i].expected))
    if len(ours) != len(theirs) or not len(ours):
        return False
    close = 0 < np.abs(ours - theirs).max() <= 1e-5 * np.abs(theirs).max()
    # One part of a result may have lost its digits, and the others not.
    ours = ours[np.abs(ours - theirs) > 1e-13 * np.abs(theirs).max()]
    # A short number such as 3 or 0.5 fits a float32 exactly, and so is no sign of one.
    has_fractions = (ours * 1000).round().tolist() != (ours * 1000).tolist()
    return bool(close and has_fractions and np.array_equal(ours.astype(np.float32), ours))


def numbers_in(data: Json) -> Any:
    return np.array([x for x in leaves(data) if type(x) in (int, float) and abs(x) < 1e38], float)


def _printed(result: Result) -> list[Any]:
    return [result.catalog.read(result.instead["printed"])] if "printed" in result.instead else []


def _left(result: Result) -> list[Any]:
    return [result.catalog.read(result.instead["left"])] if "left" in result.instead else []


def _in_dict(result: Result) -> list[Any]:
    is_dict = isinstance(result.value, dict) and len(result.value) > 1
    return [tuple(result.value.values())] if is_dict else []


def order_counts(trial: Trial) -> bool:
    expected = trial.expected_value
    by_key = isinstance(expected, dict) or goes_by_label(expected)
    return not isinstance(expected, set | frozenset) and (trial.rules.ordered or not by_key)


def _reordered(result: Result, trial: Trial) -> int:
    """1 if the result or its first part is the right items reordered, 2 if rows, or else 0."""
    if not order_counts(trial):
        return 0
    got, expected = items_of(result.value), items_of(trial.expected_value)
    if got and expected and trial.is_split:
        got, expected = items_of(got[0]), items_of(expected[0])
    if not got or not expected or len(got) != len(expected) or "seeds" in trial.request:
        return 0
    compare = trial.comparison
    if (rows := as_numbers(expected)) is not None and (ours := as_numbers(got)) is not None:
        got, expected = ours.real.tolist(), rows.real.tolist()
        same_items = not compare(sorted(got), sorted(expected))
        return min(rows.ndim, 2) if same_items and compare(got, expected) else 0
    same_items = sorted(map(repr, got)) == sorted(map(repr, expected))
    return int(same_items and bool(compare(got, expected)))
