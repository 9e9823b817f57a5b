"""Turns a diagnosis into verdicts: one message for each cause, on a small case."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from autograder.judge.comparing.result import Fault, Result, leaves
from autograder.judge.comparing.trial import Trial
from autograder.judge.explaining.diagnosis import Cause, Diagnosis, Outcome
from autograder.judge.explaining.errors import in_plain_words
from autograder.judge.explaining.general import SYMPTOMS
from autograder.judge.explaining.wording import (
    ENDLESS,
    NO_EXAMPLE,
    NOT_FINITE,
    OTHER_RANDOMNESS,
    UNREPEATED,
    compose,
    excused,
    not_answered,
    obscured,
    same_cause,
)
from autograder.judge.verdict import Example, Step, Verdict
from autograder.values.showing import show


def explain(diagnosis: Diagnosis, note: str = "") -> dict[str, Verdict]:
    """A verdict, without points, for each criterion with a failing trial. `note` ends each hint."""
    run, rubric = diagnosis.run, diagnosis.run.rubric
    failed = run.failed
    told = {cause: _explained(diagnosis, cause, note) for cause in diagnosis.causes}
    verdicts = {}
    for name, ruling in diagnosis.rulings.items():
        first, title = told[ruling.cause], rubric.roles[name].title
        results = [run.results[i] for i in failed[name]]
        stopped = any(result.stopped or "MemoryError" in result.raised for result in results)
        if ruling.outcome is Outcome.EXPLAINED:
            verdicts[name] = replace(first, stopped=stopped)
        elif ruling.outcome is Outcome.EXCUSED:
            verdicts[name] = Verdict(rubric.name, name, title, True, 0, excused(first.title))
        else:
            words = obscured if ruling.outcome is Outcome.OBSCURED else same_cause
            verdicts[name] = replace(
                first,
                criterion=name,
                title=title,
                message=words(first.title),
                example=None,
                hint="",
                same_cause_as=first.criterion,
                stopped=stopped,
            )
    return verdicts


def needs_steps(diagnosis: Diagnosis, cause: Cause) -> bool:
    """A known mistake's hint says more than the steps would, if it is sure to be the cause."""
    return not cause.matches or cause.name in SYMPTOMS or _is_unsure(diagnosis, cause)


def _is_unsure(diagnosis: Diagnosis, cause: Cause) -> bool:
    """Many kinds of code give a constant, say, and the known mistake is only one of them."""
    returned = diagnosis.run.results[cause.evidence[0]].returned
    return bool(cause.matches) and not cause.is_rule and returned and diagnosis.is_trivial


def _explained(diagnosis: Diagnosis, cause: Cause, note: str) -> Verdict:
    run, rubric = diagnosis.run, diagnosis.run.rubric

    def fault_of(result: Result) -> Fault | None:
        return result.broken_rule if cause.is_rule else result.fault

    i = diagnosis.best_to_show(cause)
    title, section = rubric.roles[cause.criterion].title, cause.section or rubric.section
    verdict = Verdict(rubric.name, cause.criterion, title, False, 0, section=section)
    result, fault = run.results[i], fault_of(run.results[i])
    assert fault
    if fault.kind == "blank":
        # The student's process reports the method's name, and could hide a hidden case in it.
        function = result.function if rubric.trials[i].call else ""
        message = not_answered(rubric.name, result.error, function)
        return replace(verdict, message=message, hint=message, behaviour="blank")

    example, hint = None, cause.hint
    if _is_unsure(diagnosis, cause):
        hint = f"One usual cause of such results: {hint}"
    if shown := rubric.small_example(run, i, fault_of):
        trial, result = shown
        steps: Sequence[Sequence[str]] = ()
        if needs_steps(diagnosis, cause):
            traced = run.again(trial, "trace", result.seed)
            steps = traced.steps
            if _differs_when_repeated(trial, result, traced):
                hint = f"{UNREPEATED} {hint}"
            elif fault.kind == "unrepeated":
                hint = hint or OTHER_RANDOMNESS
            elif result.tally and traced.returned and trial.breaks_down(traced):
                hint = hint or NOT_FINITE
        text = (fault_of(result) or fault).text
        if not cause.is_rule and result.broken_rule and result.broken_rule.kind == "changed":
            text += "\nIt also changed what it was given."
        drawing = None if cause.is_rule else rubric.drawing(trial, result)
        example = Example(trial.call, text, drawing, tuple(Step(*step) for step in steps))
        hint = hint or ("" if cause.is_rule else _from_the_result(trial, result))
    else:
        # Any words from the student's process could hold the hidden case, so only the sandbox's
        # reason for stopping it is repeated.
        hint += f" A hidden case {fault.text}." if fault.kind == "stopped" else f" {NO_EXAMPLE}"
    hint = f"{hint} {note}".strip()
    return replace(
        verdict,
        message=compose(example, hint, run.answers.see(section)),
        example=example,
        mistake=cause.name or None,
        hint=hint,
        behaviour=_behaviour(diagnosis, cause.evidence),
    )


def _differs_when_repeated(trial: Trial, first: Result, second: Result) -> bool:
    """For a call with one right result. A trace that was cut short has no value to compare."""
    may_vary = trial.rules.holds or trial.rules.same or "seeds" in trial.request
    comparable = first.returned and second.data is not None and not trial.calls_that_raise
    return comparable and not may_vary and not trial.alike(first, second)


def _from_the_result(trial: Trial, result: Result) -> str:
    if result.error:
        return in_plain_words(result.error)
    if result.stopped:
        return ENDLESS if "CPU time" in result.stopped else ""
    return NOT_FINITE if trial.breaks_down(result) else ""


def _behaviour(diagnosis: Diagnosis, evidence: Sequence[int]) -> str:
    def outcome(i: int) -> object:
        result = diagnosis.run.results[i]
        values = [] if result.tally else leaves(result.data)[:30]
        numbers = [float(x) if type(x) is int and abs(x) < 2**53 else x for x in values]
        return i, result.failure and result.failure.kind, list(result.raised), show(numbers)

    return hashlib.sha256(repr([outcome(i) for i in sorted(evidence)]).encode()).hexdigest()[:12]
