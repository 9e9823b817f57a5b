"""An exercise made ready to judge: its cases as trials, and what each mistake does on them."""

import ast
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from autograder.calling.perform import Namespace
from autograder.errors import CentroidError
from autograder.judge.comparing.result import Result
from autograder.judge.comparing.rubric import Known, Role, Rubric
from autograder.judge.comparing.rules import objection
from autograder.judge.comparing.trial import Trial
from autograder.judge.exercises.case import Case
from autograder.judge.exercises.coded import WrongAnswer
from autograder.judge.exercises.shrink import Shrinker
from autograder.judge.exercises.stand_ins import stand_in
from autograder.judge.exercises.trials import TrialMaker
from autograder.judge.explaining.wording import both_hints
from autograder.judge.loading import blamed_on, reported
from autograder.judge.local import LocalRunner
from autograder.values.kind import Json

if TYPE_CHECKING:
    from autograder.judge.exercises.exercise import CaseCriterion, Exercise

LONGEST_PRACTICE_CALL = 330


class ExerciseRubric(Rubric):
    """With no seed there are no hidden trials."""

    can_stand_in = True

    def __init__(self, exercise: "Exercise", seed: int | None) -> None:
        self.exercise, self.name, self.section = exercise, exercise.name, exercise.section
        self.helpers, self.hints = list(exercise.helpers), exercise.hints
        given = ast.walk(ast.parse(exercise.given))
        self.given = [node.name for node in given if isinstance(node, ast.FunctionDef)]
        self.criteria = {criterion.name: criterion for criterion in exercise.criteria}
        self.cases: dict[Trial, Case] = {}
        """With their arguments as an answer gets them."""
        self.showable_cases = cache(self._showable_cases)
        with blamed_on(exercise):
            self.maker = TrialMaker(exercise)
            self.kinds = self.maker.kinds
            for criterion in exercise.criteria:
                with blamed_on(exercise, criterion.cases):
                    self._add_practice(criterion)
            self.practice = range(len(self.cases))
            for criterion in exercise.criteria if seed is not None else ():
                with blamed_on(exercise, criterion.cases):
                    for case in self._draw(criterion, [1, seed]):
                        self.cases[self.maker.trial(criterion, case)] = case
            self.hidden = range(len(self.practice), len(self.cases))
            self.trials = list(self.cases)
            self.roles = self._roles()
            self.written = {self._known(mistake): mistake for mistake in exercise.mistakes}
        self.mistakes = list(self.written)
        self._both = cache(self._both_at_once)

    @staticmethod
    def worked_example(exercise: "Exercise", criterion: "CaseCriterion", case: Case) -> str:
        """The call and what it gives, for the prompt. Empty for a random answer."""
        maker = TrialMaker(exercise)
        case = maker.received(case)
        call = maker.spell(criterion, case)
        if "for seed in" in call:
            return ""
        trial = maker.trial(criterion, case)
        if trial.raises:
            return f"{call}\n# raises {trial.raises}"
        show, value = trial.comparison.show, trial.expected_value
        if not case.calls:
            gives = f"({', '.join(map(show, value))})" if trial.is_split else show(value)
            verb = "draws" if exercise.plot else "gives"
            return f"{call}\n# {'may give' if criterion.holds or exercise.same else verb} {gives}"
        lines = call.split("\n")
        for i, piece in enumerate(trial.pieces, start=-len(trial.pieces)):
            lines[i] += f"  # gives {show(value[i])}" * piece.counts
        return "\n".join(lines)

    def _showable_cases(self, criterion: str, batch: int) -> list[Case]:
        """Made as the hidden cases are, but from a seed that is no secret."""
        with blamed_on(self.exercise):
            return self._draw(self.criteria[criterion], [0, batch])

    def _draw(self, criterion: "CaseCriterion", entropy: list[Any]) -> list[Case]:
        # A stream for each criterion, so that adding one leaves the others' cases alone.
        name = zlib.crc32(f"{self.name} {criterion.name}".encode())
        drawn = criterion.cases(np.random.default_rng([name, *entropy]))
        if drawn is None or isinstance(drawn, Case):
            raise CentroidError(f"its criterion {criterion.name} has to `yield` its cases")
        return list(filter(self.is_fair, map(self.maker.received, drawn)))

    def is_fair(self, case: Case) -> bool:
        return case.exact or not self.exercise.fair or self.exercise.fair(*case.args)

    def _add_practice(self, criterion: "CaseCriterion") -> None:
        for case in map(self.maker.received, criterion.examples):
            trial = self.maker.trial(criterion, case, self.maker.spell(criterion, case))
            trial.handmade, self.cases[trial] = True, case
        drawn = self.showable_cases(criterion.name, 0)
        calls = {case: self.maker.spell(criterion, case) for case in drawn}
        cases = sorted(calls, key=lambda case: len(calls[case]))
        short = [case for case in cases if len(calls[case]) <= LONGEST_PRACTICE_CALL]
        if criterion.examples:
            chosen = [
                c for c in short[-2 if criterion.edge else -4 :] if "for seed" not in calls[c]
            ]
        elif not (chosen := short[:20] or cases[:1]):
            raise CentroidError(f"its criterion {criterion.name} yields no case")
        for case in chosen:
            self.cases[self.maker.trial(criterion, case, calls[case])] = case

    def _roles(self) -> dict[str, Role]:
        criteria = self.exercise.criteria
        ordinary = [each for each in criteria if not each.edge]
        most = max((each.points for each in ordinary), default=0)
        main = [each for each in criteria if each.main] or [c for c in ordinary if c.points == most]
        raising = {trial.criterion for trial in self.trials if trial.raises}
        return {
            each.name: Role(
                each.title,
                each.edge and each not in main,
                each in main,
                each.edge and not each.holds and (each.unchanged or each.name in raising),
            )
            for each in criteria
        }

    # Known mistakes

    def _known(self, mistake: WrongAnswer) -> Known:
        for name in (*mistake.erratic, mistake.breaks):
            if name is not None and name not in self.criteria:
                raise CentroidError(
                    f"the mistake {mistake.name} names {name}, which is no criterion"
                )
        return Known(
            mistake.name,
            mistake.hint,
            self._results_of(partial(self._namespace_of, mistake), mistake.draws_at_random),
            mistake.section,
            mistake.erratic,
            mistake.breaks,
            mistake.slip,
            mistake.looks_like and partial(self._looks_like, mistake.looks_like),
        )

    def _namespace_of(self, mistake: WrongAnswer) -> Namespace:
        with reported(*mistake.place):
            return self.exercise.namespace_with(mistake.function, mistake.changes)

    def _results_of(
        self, namespace: Callable[[], Namespace], draws_at_random: Callable[[], bool]
    ) -> Callable[[int], Result]:
        runner = cache(lambda: LocalRunner(namespace(), self.exercise.folder))
        draws = cache(draws_at_random)
        stopped: dict[str, Result] = {}

        def result(i: int) -> Result:
            trial, answer = self.trials[i], runner()
            if trial.criterion in stopped:
                return stopped[trial.criterion]
            if draws():
                np.random.seed(i)  # So that a release repeats.
            found = self.maker.result(answer, trial)
            return stopped.setdefault(trial.criterion, found) if found.stopped else found

        return result

    def _looks_like(self, rule: Any, i: int, result: Result) -> bool:
        if rule not in result.looks_like:
            trial, value = self.trials[i], result.catalog.read(result.data)
            got = trial.comparison.conformed(value, trial.expected_value)
            result.looks_like[rule] = objection(rule, False, got, *trial.arguments()) is None
        return result.looks_like[rule]

    def combinations(self, first: Known, others: Iterable[Known]) -> Iterator[tuple[Known, Known]]:
        if first in self.written and self.written[first].changes:
            yield from ((other, both) for other in others if (both := self._both(first, other)))

    def _both_at_once(self, first: Known, second: Known) -> Known | None:
        one, other = self.written[first], self.written[second]
        changes = one.changes, other.changes
        if one.function is not other.function or one.name == other.name or not all(changes):
            return None
        try:
            namespace = self.exercise.namespace_with(one.function, *changes)
        except (CentroidError, SyntaxError):
            return None
        hint = both_hints(first.hint, second.hint)
        results = self._results_of(
            lambda: namespace, lambda: one.draws_at_random() or other.draws_at_random()
        )
        return Known(first.name, hint, results, first.section, slip=first.slip and second.slip)

    # What only the grader can do

    def stand_in(self, helper: str, arguments: Json, like: Any) -> Json:
        return stand_in(self.exercise.helpers[helper], arguments, like, self.exercise.catalog)

    def small_example(self, run: Any, i: int, fault: Callable[[Result], Any]) -> Any:
        if self.trials[i].handmade:
            return self.trials[i], run.results[i]
        return Shrinker(self, run, i, fault).smallest()

    def drawing(self, trial: Trial, result: Result) -> Json:
        scene, compare, expected = self.exercise.scene, trial.comparison, trial.expected_value
        if not scene or not result.fault or result.fault.kind != "value" or not result.finite:
            return None
        got = compare.conformed(result.catalog.read(result.data), expected)
        parts = [value if trial.is_split else [value] for value in (got, expected)]
        if type(got) is not type(expected) and trial.is_split:
            return None
        if list(map(compare.form, parts[0])) != list(map(compare.form, parts[1])):
            return None
        with blamed_on(self.exercise):
            right = scene(expected, *trial.arguments())
        try:
            return right and {"returned": scene(got, *trial.arguments()), "expected": right}
        except Exception:
            return None  # The student's value may be one that cannot be drawn.
