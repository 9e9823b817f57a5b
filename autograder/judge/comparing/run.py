"""Puts trials to one answer, and keeps the results."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import groupby
from typing import Any

from autograder.judge.answers import Answers
from autograder.judge.comparing.result import Fault, Result
from autograder.judge.comparing.rubric import Rubric
from autograder.judge.comparing.trial import Trial
from autograder.values.kind import Json

# Where more time could not change the score, a call gets this much of a criterion's time.
# Otherwise one endless loop could use up the whole submission's.
SHORT_SHARE = 0.2


class Run:
    """`stand_ins` has the helpers that the judge answers for. With each comes a result of the
    student's own helper whose containers the judge is to copy, or None."""

    def __init__(
        self, answers: Answers, rubric: Rubric, stand_ins: Mapping[str, Any] | None = None
    ) -> None:
        self.answers, self.rubric, self.stand_ins = answers, rubric, stand_ins or {}
        self.results: dict[int, Result] = {}
        """By the trial's position. One that follows a stop in its criterion has none."""
        self.asked: set[str] = set()
        """The stand-ins that the answer really called."""
        self.hurried = False
        self._returned = False
        self._unwritten: Result | None = None
        self._asides: dict[tuple[Trial, str], Result] = {}

    @property
    def failed(self) -> dict[str, list[int]]:
        """The failing trials of each failed criterion."""
        results = self.results
        failing = {
            name: [i for i in trials if i in results and results[i].failure]
            for name, trials in self.rubric.by_criterion.items()
        }
        return {name: trials for name, trials in failing.items() if trials}

    def add(self, chosen: Iterable[int]) -> None:
        trials = self.rubric.trials
        hopeless = {
            trials[i].criterion
            for i, result in self.results.items()
            if result.fault and result.fault.kind in ("blank", "stopped")
        }
        wanted = [i for i in chosen if i not in self.results]
        wanted = [i for i in wanted if trials[i].criterion not in hopeless]
        results = self.perform([trials[i] for i in wanted])
        self.results |= {i: results[trials[i]] for i in wanted if trials[i] in results}

    def without(self, dropped: Iterable[int]) -> "Run":
        shorter, gone = copy(self), set(dropped)
        shorter.results = {i: result for i, result in self.results.items() if i not in gone}
        return shorter

    def perform(self, trials: Iterable[Trial]) -> dict[Trial, Result]:
        """Each call offers all the shown batches that wait, or all the hidden, and runs some."""
        requests = {trial: self._request(trial, {}) for trial in trials}
        waiting = [list(batch) for _, batch in groupby(requests, key=_batch)]
        results: dict[Trial, Result] = {}
        while waiting and not self._unwritten:
            hidden = not waiting[0][0].call
            offered = [batch for batch in waiting if hidden == (not batch[0].call)]
            first, *then = ([requests[trial] for trial in batch] for batch in offered)
            fetched: dict[int, set[int]] = {}
            answer = self._answerer([trial for batch in offered for trial in batch], fetched)
            share = SHORT_SHARE if self.hurried else 1.0
            replies, stopped = self.answers.call(first, answer, share, hidden, then)
            for batch in offered:
                own, replies = replies[: len(batch)], replies[len(batch) :]
                judged = self._judged(batch, own, stopped, fetched)
                results.update(zip(batch, judged, strict=False))
                waiting.remove(batch)
                if judged[-1].stopped:
                    waiting = [each for each in waiting if each[0].criterion != batch[0].criterion]
                # With no replies left, a stop means that the next batch was begun and cut short.
                went_on = bool(replies or stopped) and not judged[-1].stopped
                if self._unwritten or not went_on:
                    break
        return results | {batch[0]: self._unwritten for batch in waiting if self._unwritten}

    def again(self, trial: Trial, option: str, seed: int | None = None) -> Result:
        """The result of a shown trial with one more option of a request, such as `trace`.

        A random answer is run once, with this seed or else its first.
        """
        if (trial, option) not in self._asides:
            options = {option: True, "given": self.rubric.given}
            if seeds := trial.request.get("seeds"):
                options["seeds"] = seeds[:1] if seed is None else [seed]
            request = self._request(trial, options)
            replies, _ = self.answers.call([request], self._answerer([trial], {}), SHORT_SHARE)
            reply = replies[0] if replies else {}
            self._asides[trial, option] = Result.from_reply(reply, trial.rules.catalog)
        return self._asides[trial, option]

    def _request(self, trial: Trial, options: Json) -> Json:
        if self.rubric.helpers:
            options = options | {"helpers": self.rubric.helpers, "stand_ins": list(self.stand_ins)}
        return trial.request | options if options else trial.request

    def _judged(
        self,
        batch: Sequence[Trial],
        replies: Sequence[Json],
        stopped: str | None,
        fetched: Mapping[int, set[int]],
    ) -> list[Result]:
        results = []
        for trial, reply in zip(batch, replies, strict=False):
            results.append(trial.judge(reply, sorted(fetched.get(trial.request["id"], ()))))
            if results[0].unwritten:
                self._unwritten = results[0]
                return results
        self._returned |= any(result.returned for result in results)
        if len(results) < len(batch):
            results.append(stopped_result(stopped or "gave no reply"))
            # Code that ran out of time on a main criterion, and has not returned once, is most
            # likely an endless loop. Its other criteria get only a short time.
            self.hurried |= not self._returned and self.rubric.roles[batch[0].criterion].main
        return results

    def _answerer(
        self, batch: Sequence[Trial], fetched: dict[int, set[int]]
    ) -> Callable[[Json], Json]:
        serve = serving(batch, self.rubric.kinds, fetched)

        def answer(question: Json) -> Json:
            name = question.get("helper") if isinstance(question, dict) else None
            if not isinstance(name, str) or name not in self.stand_ins:
                return serve(question)
            self.asked.add(name)
            return self.rubric.stand_in(name, question.get("arguments"), self.stand_ins[name])

        return answer


def _batch(trial: Trial) -> tuple[str, bool, object]:
    """Trials that share a time limit. A random one makes hundreds of calls, and has its own."""
    return trial.criterion, bool(trial.call), len(trial.request.get("seeds", ())) > 20 and trial


def stopped_result(reason: str) -> Result:
    return Result(stopped=reason, fault=Fault("stopped", f"was stopped: {reason}"))


def serving(
    trials: Sequence[Trial], kinds: Json, fetched: dict[int, set[int]]
) -> Callable[[Json], Json]:
    """Answers what the student's process asks during these trials, and notes what it fetched."""
    deferred = {trial.request["id"]: trial.deferred for trial in trials if trial.deferred}

    def serve(question: Json) -> Json:
        if not isinstance(question, dict):
            return None
        trial, index = question.get("trial"), question.get("fetch")
        if type(trial) is int and type(index) is int and 0 <= index < len(deferred.get(trial, ())):
            fetched.setdefault(trial, set()).add(index)
            return deferred[trial][index][0]
        return kinds if "kinds" in question else None

    return serve
