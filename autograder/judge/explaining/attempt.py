"""Judges the answer to one exercise, from its first trial to its verdicts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

from autograder.judge.answers import Answers
from autograder.judge.comparing.result import Result
from autograder.judge.comparing.rubric import Rubric
from autograder.judge.comparing.run import Run
from autograder.judge.comparing.trial import Trial
from autograder.judge.explaining.diagnosis import Diagnosis
from autograder.judge.explaining.marks import in_proportion
from autograder.judge.explaining.verdicts import explain, needs_steps
from autograder.judge.explaining.wording import (
    UNCHECKED,
    calls_a_wrong_helper,
    listed,
    passes_with_helpers,
)
from autograder.judge.question import Attempt, Criterion
from autograder.judge.verdict import Verdict


class ExerciseAttempt(Attempt):
    """An error costs once, so an answer that fails is tried again with right helpers."""

    def __init__(self, answers: Answers, rubric: Rubric, criteria: Sequence[Criterion]) -> None:
        self._answers, self._rubric, self._criteria = answers, rubric, criteria
        self._alone = Run(answers, rubric)
        # If a helper never ends, the run with a right one in its place gets the full time.
        self._alone.hurried = rubric.can_stand_in and any(
            attempt.was_stopped for attempt in self._helpers.values()
        )
        self._helped: dict[bool, Run] = {}
        self._sampled: dict[bool, Run] = {}
        self._alone.add(rubric.practice)
        self._try_right_helpers(rubric.practice)
        if rubric.hidden and self._failed():
            self._prepare_examples()

    def run_hidden(self) -> None:
        self._alone.add(self._rubric.hidden)
        self._try_right_helpers(range(len(self._rubric.trials)))

    @property
    def is_wrong(self) -> bool:
        return bool(self._alone.failed)

    @property
    def was_stopped(self) -> bool:
        return any(result.stopped for result in self._alone.results.values())

    def containers(self) -> Any:
        """One of its results, if that is a list or a tuple where the reference's is not."""
        for i, result in self._alone.results.items():
            if result.returned and isinstance(result.value, list | tuple) and result.value:
                expected = self._rubric.trials[i].expected_value
                is_shown = i in self._rubric.practice
                return (
                    result.value if is_shown and type(result.value) is not type(expected) else None
                )
        return None

    def verdicts(self) -> list[Verdict]:
        failed, alone = self._failed(), self._alone.failed
        asked = sorted({name for run in self._helped.values() for name in run.asked})
        at_fault = tuple(filter(self._answers.is_wrong, asked))
        diagnosis, found = None, {}
        if failed:
            run = self._clearest_run()
            diagnosis, stand_ins = Diagnosis(run), (at_fault or tuple(asked)) if run.asked else ()
            found = self._explained(diagnosis, stand_ins)
        verdicts = []
        for criterion in self._criteria:
            verdict = criterion.verdict(True)
            if criterion.name in found:
                verdict = replace(found[criterion.name], points=criterion.points)
            elif criterion.name in alone:
                message = passes_with_helpers(at_fault, asked)
                verdict = criterion.verdict(True, message, stand_ins=at_fault or tuple(asked))
            elif self._rubric.trials[self._rubric.by_criterion[criterion.name][0]].rules.unchecked:
                verdict = criterion.verdict(True, UNCHECKED)
            verdicts.append(verdict)
        if diagnosis is None or not self._rubric.hidden:
            return verdicts
        return in_proportion(
            verdicts, diagnosis, self._answers.worth(self._rubric.name, self._criteria)
        )

    def _explained(self, diagnosis: Diagnosis, stand_ins: tuple[str, ...]) -> dict[str, Verdict]:
        note = f"This ran with a right {listed(stand_ins)} in place of yours." if stand_ins else ""
        if not self._rubric.can_stand_in:
            results = diagnosis.run.results.values()
            called = {name for result in results if result.failure for name in result.called}
            stand_ins = tuple(filter(self._answers.is_wrong, sorted(called)))
            # A notebook holds no reference to try in a wrong helper's place. Any mistake that
            # fits may then be the helper's, so none is named.
            for cause in diagnosis.causes if stand_ins else ():
                cause.name, cause.hint, cause.section = "", calls_a_wrong_helper(stand_ins), None
        return {
            name: verdict if verdict.passed else replace(verdict, stand_ins=stand_ins)
            for name, verdict in explain(diagnosis, note).items()
        }

    def _prepare_examples(self) -> None:
        """Traces what is likely to be shown now, which would take a restart after hidden cases."""
        diagnosis = Diagnosis(self._clearest_run())
        for cause in filter(partial(needs_steps, diagnosis), diagnosis.causes):
            i = diagnosis.best_to_show(cause)
            trial, result = self._rubric.trials[i], diagnosis.run.results[i]
            if trial.handmade and not (result.fault and result.fault.kind == "blank"):
                diagnosis.run.again(trial, "trace", result.seed)

    # Helpers

    @property
    def _helpers(self) -> dict[str, "ExerciseAttempt"]:
        attempts = {name: self._answers.attempts.get(name) for name in self._rubric.helpers}
        return {name: each for name, each in attempts.items() if isinstance(each, ExerciseAttempt)}

    def _failed(self) -> set[str]:
        """The criteria that fail however the answer is run."""
        return set(self._alone.failed).intersection(*(run.failed for run in self._helped.values()))

    def _try_right_helpers(self, trials: range) -> None:
        """First in the containers of the student's own helpers, which their code may count on."""
        if not (self._rubric.can_stand_in and self._may_rest_on_helpers()):
            return
        wrong = {name: attempt for name, attempt in self._helpers.items() if attempt.is_wrong}
        containers = {name: attempt.containers() for name, attempt in self._helpers.items()}
        for copied in (True, False):
            if copied and not (wrong and any(containers.values())):
                continue
            run = self._helped.get(copied)
            if run is None and self._failed():
                like = {
                    name: containers.get(name) if copied else None for name in self._rubric.helpers
                }
                run = self._sampled.setdefault(copied, Run(self._answers, self._rubric, like))
                if not self._makes_a_difference(run, bool(wrong)):
                    continue
                self._helped[copied] = run
            if run:
                self._run_again(run, trials)

    def _run_again(self, run: Run, trials: range) -> None:
        """Calls to the judge are slow, so a criterion that has passed is not run again."""
        for earlier in [self._alone, *takewhile(lambda r: r is not run, self._helped.values())]:
            failed, criteria = earlier.failed, self._rubric.by_criterion
            passed = (i for name in criteria if name not in failed for i in criteria[name])
            run.results |= {i: earlier.results[i] for i in passed if i in earlier.results}
        run.add(trials)

    def _may_rest_on_helpers(self) -> bool:
        return bool(self._rubric.helpers) and any(
            result.failure and (result.called or result.stopped or "NameError" in result.raised)
            for result in self._alone.results.values()
        )

    def _makes_a_difference(self, run: Run, a_helper_is_wrong: bool) -> bool:
        """Tries one failing trial of each criterion, since calls to the judge are slow."""
        failed, trials = self._alone.failed, self._rubric.trials
        for name in filter(self._failed().__contains__, self._rubric.roles):
            i = failed[name][0]
            run.add([i])
            if run.asked and a_helper_is_wrong:
                return True
            if i in run.results and not _same(trials[i], run.results[i], self._alone.results[i]):
                return True
            if self._alone.hurried and not run.hurried:
                return True
            if run.hurried and self._alone.hurried:
                break
        return False

    def _clearest_run(self) -> Run:
        """Where right helpers make a difference, what is left is the answer's own fault."""
        trials, failed = self._rubric.trials, self._failed()
        run = min([*self._helped.values(), self._alone], key=lambda each: len(each.failed))
        if (
            run.results.keys() == self._alone.results.keys()
            and all(
                _same(trials[i], result, self._alone.results[i])
                for i, result in run.results.items()
            )
        ) or self._differs_only_by_chance():
            run = self._alone
        if run.failed.keys() == failed:
            return run
        forgiven = run.failed.keys() - failed
        return run.without(i for i in run.results if trials[i].criterion in forgiven)

    def _differs_only_by_chance(self) -> bool:
        """With right helpers that raise nothing, other results come from the answer's own draws."""
        returned = all(result.returned for result in self._alone.results.values())
        return returned and not any(attempt.is_wrong for attempt in self._helpers.values())


def _same(trial: Trial, one: Result, other: Result) -> bool:
    if one is other:
        return True
    if bool(one.fault) != bool(other.fault) or bool(one.broken_rule) != bool(other.broken_rule):
        return False
    return not one.fault or (one.error == other.error and trial.alike(one, other))
