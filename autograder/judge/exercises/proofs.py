"""What verification proves about an exercise in particular."""

import math
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from autograder.judge.answers import Answers
from autograder.judge.comparing.result import leaves
from autograder.judge.comparing.rubric import Known
from autograder.judge.comparing.run import Run
from autograder.judge.comparing.trial import Trial
from autograder.judge.explaining.diagnosis import Diagnosis, Outcome
from autograder.judge.local import LocalRunner
from autograder.judge.question import Finding
from autograder.judge.verdict import Verdict
from autograder.values.kind import Json

if TYPE_CHECKING:
    from autograder.judge.exercises.rubric import ExerciseRubric

CONSTANTS_TO_TRY = 5
_MENTIONS_INFINITY = re.compile(r"\binf(\b|in|ty)|∞", re.IGNORECASE)


def recognise(rubric: "ExerciseRubric", known: Known) -> list[Verdict]:
    """The failed criteria of a known mistake, from the results that naming it needs anyway."""
    run = Run(Answers(LocalRunner({})), rubric)
    run.results = {i: known.result(i) for i in range(len(rubric.trials))}
    return [
        rubric.criteria[name].verdict(
            False,
            mistake=ruling.cause.name or None,
            same_cause_as=None if ruling.outcome is Outcome.EXPLAINED else ruling.cause.criterion,
        )
        for name, ruling in Diagnosis(run).rulings.items()
        if ruling.outcome is not Outcome.EXCUSED
    ]


def first_failure(rubric: "ExerciseRubric", known: Known) -> list[Verdict]:
    for i, trial in enumerate(rubric.trials):
        if rubric.criteria[trial.criterion].points and known.result(i).failure:
            return [rubric.criteria[trial.criterion].verdict(False)]
    return []


def prove(rubric: "ExerciseRubric") -> Iterator[Finding]:
    ordinary = [trial for trial in rubric.trials if not trial.raises]
    if any(trial.request["args"] or "calls" in trial.request for trial in rubric.trials):
        detail = ""
        constants: list[Json] = [0, None, "", []]
        for constant in constants + [trial.expected for trial in ordinary[:CONSTANTS_TO_TRY]]:
            if all(_accepts(trial, constant) for trial in ordinary):
                shown = ordinary[0].comparison.show(rubric.exercise.catalog.read(constant))
                detail = f"always giving {shown} is never wrong. Add a case with another result"
                if constant is None:
                    detail += ", or pass in_place=True if the function changes its argument"
                break
        yield Finding(rubric.name, "a constant answer fails", not detail, detail)
    for position in range(min((len(t.request["args"]) for t in ordinary), default=0)):
        if all(not t.deferred and _accepts(t, t.request["args"][position]) for t in ordinary):
            detail = (
                f"handing back argument {position + 1} is never wrong. Add a case that "
                "needs work, or pass ordered=True if the order of rows or keys is the point"
            )
            yield Finding(rubric.name, "handing back an argument fails", False, detail)
    yield from _unexplained_infinity(rubric)


def _unexplained_infinity(rubric: "ExerciseRubric") -> Iterator[Finding]:
    """NumPy divides by zero without raising, and every right answer would then be marked down."""
    if _MENTIONS_INFINITY.search(rubric.exercise.contract):
        return
    for trial, case in rubric.cases.items():
        given = [trial.request.get(part) for part in ("args", "keywords", "calls")]
        if _has_infinity(trial.expected) and not _has_infinity(given):
            call = rubric.maker.spell(rubric.criteria[trial.criterion], case)[:200]
            detail = (
                f"it gives inf on {call}. Mend the reference, or say in the prompt when the "
                "result is inf"
            )
            yield Finding(rubric.name, "the reference gives finite numbers", False, detail)
            return


def _has_infinity(data: Json) -> bool:
    return any(type(leaf) is float and math.isinf(leaf) for leaf in leaves(data))


def advise(rubric: "ExerciseRubric") -> Iterator[Finding]:
    for known in rubric.mistakes:
        if advice := _advice_on_corner(rubric, known):
            claim = f"the mistake {known.name} costs only its corner"
            yield Finding(rubric.name, claim, True, advice, advice=True)
        if error := _never_runs(rubric, known):
            advice = (
                f"the mistake {known.name} only ever gives {error}, so its hint goes to students "
                "who crash like that. Check its spelling and its parameters"
            )
            yield Finding(rubric.name, f"the mistake {known.name} runs", True, advice, advice=True)


def _never_runs(rubric: "ExerciseRubric", known: Known) -> str:
    """The error, if it is always one that suggests a slip of the author's own."""
    errors = [known.result(i).error for i, trial in enumerate(rubric.trials) if not trial.raises]
    slip = re.compile(rf"NameError|TypeError: {re.escape(rubric.name)}\(\) (missing|takes)")
    return errors[0] if errors and all(map(slip.match, errors)) else ""


def _accepts(trial: Trial, data: Json) -> bool:
    seeds = trial.request.get("seeds")
    reply: dict[str, Any] = {"value": [data] * len(seeds) if seeds else data}
    return not trial.judge(reply).fault


def _advice_on_corner(rubric: "ExerciseRubric", known: Known) -> str:
    """For a mistake that is mostly wrong in one corner, and only now and then on ordinary cases."""
    shares = {
        name: sum(bool(known.result(i).fault) for i in trials) / len(trials)
        for name, trials in rubric.by_criterion.items()
    }
    roles = rubric.roles
    ordinary = max((name for name in roles if not roles[name].edge), key=shares.get, default=None)  # type: ignore[arg-type]
    corners = [name for name in roles if roles[name].edge and not roles[name].states_a_rule]
    corner = max(corners, key=shares.__getitem__, default=None)
    if known.breaks or not known.slip or not (ordinary and corner and shares[ordinary]):
        return ""
    if shares[corner] < max(0.5, 3 * shares[ordinary]):
        return ""
    return (
        f"the mistake {known.name} fails most cases of {corner}, and a few of {ordinary} as well, "
        "so it loses both. "
        f'Take that corner out of {ordinary}, or give the mistake breaks="{corner}"'
    )
