"""Judges a submission's answers: practice cases, then hidden ones, then the explanations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from autograder.judge.by_hand import HandCalculation
from autograder.judge.exercise import Exercise
from autograder.judge.explain import Explainer
from autograder.judge.local import Runner
from autograder.judge.rubric import Rubric
from autograder.judge.sitting import Sitting
from autograder.judge.verdict import Verdict
from autograder.practice.diagnose import Attempt
from autograder.practice.trials import Result


class Judge:
    """Builds the cases once, and then judges any number of submissions on them."""

    def __init__(self, exercises: Iterable[Exercise], seed: int, book_url: str = "") -> None:
        self._exercises, self._book_url = tuple(exercises), book_url
        self._rubrics = [Rubric(each, seed) for each in self._exercises if not each.by_hand]

    def judge(self, runner: Runner) -> tuple[Verdict, ...]:
        sitting = Sitting(runner)
        verdicts = {
            exercise.name: list(exercise.judge(sitting, self._book_url))
            for exercise in self._exercises
            if isinstance(exercise, HandCalculation)
        }
        # Everything that may be shown goes first, to spare the restart that must otherwise
        # come between a hidden case and a shown one.
        answers = [_Answer(sitting, rubric) for rubric in self._rubrics]
        for hidden in (False, True):
            wrong = {answer.name for answer in answers if answer.attempt((), hidden).faults}
            for answer in answers:
                answer.retry_without(wrong, hidden)
        for answer in answers:
            verdicts[answer.name] = list(answer.verdicts(self._book_url))
        return tuple(verdict for each in self._exercises for verdict in verdicts[each.name])


@dataclass
class _Answer:
    """One exercise of one submission, tried as it stands and perhaps with stand-ins."""

    sitting: Sitting
    rubric: Rubric
    stand_ins: tuple[str, ...] = ()
    _attempts: dict[tuple[tuple[str, ...], bool], Attempt] = field(default_factory=dict)
    _probes: dict[tuple[str, ...], Result] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.rubric.exercise.name

    def attempt(self, stand_ins: tuple[str, ...], hidden: bool) -> Attempt:
        if (stand_ins, hidden) not in self._attempts:
            run = self._run_hidden if hidden else self._run_practice
            self._attempts[stand_ins, hidden] = run(stand_ins)
        return self._attempts[stand_ins, hidden]

    def retry_without(self, wrong: set[str], hidden: bool) -> None:
        """An error costs once: try again with the judge answering for each wrong helper."""
        if self.name in wrong:
            self.stand_ins = tuple(name for name in self.rubric.exercise.helpers if name in wrong)
            self.attempt(self.stand_ins, hidden)

    def _run_practice(self, stand_ins: tuple[str, ...]) -> Attempt:
        exercise, trials = self.rubric.exercise, self.rubric.trials
        practice = [trials[i] for i in self.rubric.practice]
        attempt = Attempt(trials, self.sitting.run(exercise, practice, stand_ins))
        wrong = [i for i, fault in attempt.faults.items() if fault.kind in ("value", "error")]
        if wrong:
            probe = replace(trials[wrong[0]], request=trials[wrong[0]].request | {"hide_data": 1})
            (self._probes[stand_ins],) = self.sitting.run(exercise, [probe], stand_ins).values()
        return attempt

    def _run_hidden(self, stand_ins: tuple[str, ...]) -> Attempt:
        trials, practice = self.rubric.trials, self.attempt(stand_ins, hidden=False)
        hopeless = {
            trials[i].criterion
            for i, fault in practice.faults.items()
            if fault.kind in ("blank", "stopped")
        }
        hidden = [trials[i] for i in self.rubric.hidden if trials[i].criterion not in hopeless]
        results = self.sitting.run(self.rubric.exercise, hidden, stand_ins)
        return Attempt(trials, practice.results | results)

    def verdicts(self, book_url: str) -> Iterator[Verdict]:
        exercise, trials = self.rubric.exercise, self.rubric.trials
        asked = self.sitting.helpers_asked.get(self.name, ())
        used = tuple(name for name in self.stand_ins if name in asked)
        alone = self.attempt((), hidden=True)
        helped = self.attempt(self.stand_ins, hidden=True) if used else alone
        failed = alone.failed.keys() & helped.failed.keys()

        # With its helpers right, what is left is the answer's own fault.
        stand_ins = self.stand_ins if used and len(helped.failed) <= len(alone.failed) else ()
        telling = self.attempt(stand_ins, hidden=True)
        forgiven = telling.failed.keys() - failed
        if forgiven:
            kept = {i: r for i, r in telling.results.items() if trials[i].criterion not in forgiven}
            telling = Attempt(trials, kept)
        explainer = Explainer(self.sitting, self.rubric, telling, stand_ins and used, book_url)
        failures = explainer.verdicts(self._probes.get(stand_ins)) if failed else {}

        for criterion in exercise.criteria:
            verdict = Verdict(self.name, criterion.name, criterion.title, True, criterion.points)
            if criterion.name in failed:
                verdict = failures[criterion.name]
            elif criterion.name in alone.failed:
                names = " and ".join(f"`{name}`" for name in used)
                message = (
                    f"This passes with a right {names} in place of yours. An error costs once."
                )
                verdict = replace(verdict, message=message, stand_ins=used)
            yield verdict
