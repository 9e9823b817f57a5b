"""Puts each failed criterion down to a cause, and decides which criteria that cause costs."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache, cached_property
from itertools import combinations

from autograder.judge.comparing.result import Result
from autograder.judge.comparing.rubric import Known
from autograder.judge.comparing.run import Run
from autograder.judge.explaining.general import general_mistakes, is_trivial, name_from_results
from autograder.judge.explaining.matching import ENOUGH_AGREEMENT, Match, best
from autograder.judge.explaining.pairs import likely_pairs, with_another
from autograder.judge.explaining.symptoms import symptoms
from autograder.judge.explaining.wording import both_hints

# In characters. A longer example would push the hint out of sight.
LONGEST_EXAMPLE = 450


@dataclass(eq=False)
class Cause:
    criterion: str
    """Where it is explained."""
    evidence: list[int]
    """The failing trials that show it."""
    name: str = ""
    hint: str = ""
    section: str | None = None
    matches: list[Match] = field(default_factory=list)
    """The known mistakes whose results are the student's. There are two if both were made."""
    is_rule: bool = False
    """It is a broken rule, and not a wrong value."""

    @property
    def is_slip(self) -> bool:
        return bool(self.matches) and all(match.known.slip for match in self.matches)


class Outcome(Enum):
    EXPLAINED = auto()
    SAME_CAUSE = auto()
    OBSCURED = auto()
    """Its results are wrong, but the earlier fault hides whether its own rule is kept."""
    EXCUSED = auto()
    """It passes, once the earlier fault is taken as meant."""


@dataclass(frozen=True)
class Ruling:
    outcome: Outcome
    cause: Cause


class Diagnosis:
    def __init__(self, run: Run) -> None:
        self.run, self._rubric, self._results = run, run.rubric, run.results
        self._trials, self._roles = run.rubric.trials, run.rubric.roles
        self.causes: list[Cause] = []
        self.rulings: dict[str, Ruling] = {}
        """For each criterion with a failing trial."""
        failed = run.failed
        self._wrong = {
            name: wrong
            for name, failing in failed.items()
            if (wrong := [i for i in failing if self._results[i].fault])
        }
        for criterion in sorted(self._wrong, key=self._turn):
            self._rule_on_values(criterion)
        for criterion, failing in failed.items():
            if broken := [i for i in failing if self._results[i].broken_rule]:
                self._rule_on_broken_rule(criterion, broken)

    def best_to_show(self, cause: Cause) -> int:
        """Handmade cases are small and come in the order that teaches best."""

        def rank(i: int) -> tuple[bool, bool, bool]:
            trial, result = self._trials[i], self._results[i]
            fault = result.broken_rule if cause.is_rule else result.fault
            too_long = bool(trial.call and fault and len(trial.call + fault.text) > LONGEST_EXAMPLE)
            return not trial.handmade, not trial.call, too_long

        for i in cause.evidence:
            if not any(rank(i)):
                return i
        return min(cause.evidence, key=rank)

    @cached_property
    def is_trivial(self) -> bool:
        mended = any(
            match.known.name in ("prints", "in_place") for c in self.causes for match in c.matches
        )
        return not mended and is_trivial(self.run)

    def _turn(self, criterion: str) -> tuple[bool, bool, float]:
        """Ordinary criteria go first. A slip about corners belongs to the one it fails most."""
        role = self._roles[criterion]
        run = sum(i in self._results for i in self._rubric.by_criterion[criterion])
        return role.edge, role.states_a_rule, -len(self._wrong[criterion]) / run * role.edge

    # Wrong values

    def _rule_on_values(self, criterion: str) -> None:
        failing = self._wrong[criterion]
        while True:
            if own := next((c for c in self.causes if c.criterion == criterion), None):
                self.rulings[criterion] = Ruling(Outcome.EXPLAINED, own)
                return
            left = [i for i in failing if not any(self._explains(c, i) for c in self.causes)]
            if not left:
                cause = next(c for c in self.causes if self._explains(c, failing[0]))
                self._share(criterion, cause)
                return
            if self.causes and self._values_are_beside_the_point(criterion, left):
                self.rulings[criterion] = Ruling(Outcome.EXCUSED, self.causes[0])
                return
            if named := self._named(criterion, left):
                self.causes.append(named)
            elif earlier := next((c for c in self.causes if self._may_account(c, left)), None):
                outcome = Outcome.OBSCURED if self._roles[criterion].edge else Outcome.SAME_CAUSE
                self.rulings[criterion] = Ruling(outcome, earlier)
                return
            else:
                general = None if self.causes else name_from_results(self.run, self._probe)
                self.causes.append(Cause(criterion, left, *(general or ())))

    def _share(self, criterion: str, cause: Cause) -> None:
        """Rules on a criterion whose every wrong value comes from a cause explained elsewhere."""
        excused = self._is_excused(criterion, cause) or self._values_are_beside_the_point(
            criterion, self._wrong[criterion]
        )
        self.rulings[criterion] = Ruling(Outcome.EXCUSED if excused else Outcome.SAME_CAUSE, cause)
        cause.evidence += [i for i in self._wrong[criterion] if self._explains(cause, i)]

    def _is_excused(self, criterion: str, cause: Cause) -> bool:
        run = [i for i in self._rubric.by_criterion[criterion] if i in self._results]
        sound = [i for i in run if not self._trials[i].breaks_down(self._results[i])]
        edge = self._roles[criterion].edge
        if not sound or self.is_trivial or len(run) < len(self._rubric.by_criterion[criterion]):
            return False
        if not cause.matches:
            # One line that crashes on some inputs is one slip, if the rest of the corner is right.
            return edge and 2 * sum(not self._results[i].fault for i in run) >= len(run)
        match = cause.matches[0]
        if not cause.is_slip or match.known.breaks:
            return cause.is_slip
        # Code that crashes on most of a corner's cases has not shown that it keeps its rule.
        if 2 * len(sound) < len(run):
            return False
        if not edge or self._roles[cause.criterion].edge:
            return edge
        # If the mistake fails this corner far more often than the criterion where it was found,
        # then it breaks the corner's own rule, and that is not excused.
        return match.share_wrong(criterion) < max(0.5, 3 * match.share_wrong(cause.criterion))

    def _values_are_beside_the_point(self, criterion: str, failing: Sequence[int]) -> bool:
        returned = all(self._results[i].returned for i in failing)
        if returned and self._is_about_repeating(criterion):
            # An answer that never varies repeats itself without drawing from its generator.
            return all(self._results[i].tally["varies"] for i in failing)
        return self._roles[criterion].states_a_rule and returned

    def _is_about_repeating(self, criterion: str) -> bool:
        """Whether it alone asks that equal generators give equal results, and in every case."""
        repeats = {
            i
            for i, trial in enumerate(self._trials)
            if len(set(seeds := trial.request.get("seeds", ()))) < len(seeds)
        }
        own = set(self._rubric.by_criterion[criterion])
        return repeats == own and not self._roles[criterion].main

    def _explains(self, cause: Cause, i: int) -> bool:
        if cause.matches:
            return any(match.explains(i) for match in cause.matches)
        return not self._results[i].returned and self._manner(i) in self._manners(cause)

    def _may_account(self, cause: Cause, failing: Sequence[int]) -> bool:
        """Whether an earlier cause is reason enough for these trials to fail as they do."""
        if self._sees_other_parts(cause, failing[0]) and self._manner(failing[0]) == "value":
            return False
        if cause.name and not cause.matches:
            return cause.name != "reordered" or self._manner(failing[0]) == "value"
        if any(self._manner(i) not in self._manners(cause) for i in failing):
            return False
        if cause.matches and not cause.matches[0].known.looks_like:
            expected = sum(any(match.is_wrong(i) for match in cause.matches) for i in failing)
            return 2 * expected > len(failing)
        return not self._roles[cause.criterion].edge

    def _sees_other_parts(self, cause: Cause, i: int) -> bool:
        """The parts of a plot are drawn separately: a wrong line is no reason for a wrong label."""
        trial, earlier = self._trials[i], self._trials[cause.evidence[0]]
        parts = set(trial.rules.only), set(earlier.rules.only)
        return "plot" in trial.request and all(parts) and parts[0].isdisjoint(parts[1])

    def _manner(self, i: int) -> str:
        """Failures in different manners are taken to have different causes."""
        result = self._results[i]
        if result.fault and result.fault.kind in ("blank", "stopped"):
            return result.fault.kind
        if result.error and not result.line and "calls" in self._trials[i].request:
            # A missing method has no line of the student's, so only the words tell two apart.
            return re.sub(r"\d+", "", result.error)
        if result.error:
            return f"{result.error.partition(':')[0]} {result.line}"
        return "not finite" if self._trials[i].breaks_down(result) else "value"

    def _manners(self, cause: Cause) -> set[str]:
        return set(map(self._manner, cause.evidence))

    def _probe(self) -> Result | None:
        """A failing call once more, which fails differently if it reads the notebook's data."""
        for i in self._rubric.practice:
            fault = i in self._results and self._results[i].fault
            if fault and fault.kind in ("value", "error"):
                return self.run.again(self._trials[i], "hide_data")
        return None

    # Names

    @cached_property
    def _match(self) -> Callable[[Known], Match]:
        pairs = ((self._trials[i], result) for i, result in self._results.items())
        broken = [trial.breaks_down(result) for trial, result in pairs if not trial.raises]
        # Any two answers that nearly always crash would match, so their errors must match too.
        same_error = sum(broken) >= 0.9 * len(broken)
        return cache(lambda known: Match(self.run, known, same_error))

    def _named(self, criterion: str, failing: list[int]) -> Cause | None:
        fault = self._results[failing[0]].fault
        if fault and fault.kind == "blank":
            return None
        manner = self._manner(failing[0])
        aside = {
            i
            for wrong in self._wrong.values()
            for i in wrong
            if any(
                self._explains(cause, i)
                or (not cause.matches and manner != self._manner(i) in self._manners(cause))
                for cause in self.causes
            )
        }
        for candidates in self._candidates(criterion, failing):
            fitting = [m for m in map(self._match, candidates) if m.fits(criterion, failing, aside)]
            if match := best(fitting, lambda each: each.rank(aside)):
                return self._cause(criterion, failing, [match])
            if fitting:
                return None
        return self._two_in_one_corner(criterion, failing)

    def _candidates(self, criterion: str, failing: list[int]) -> Iterator[list[Known]]:
        """Single mistakes first, since they are likelier and cheaper to try."""
        yield [*self._rubric.mistakes, *general_mistakes(self._rubric)]
        for cause in list(self.causes):
            for match in cause.matches[:1]:
                yield with_another(self.run, match.known, failing)
        if not self.causes and not self._roles[criterion].edge and not is_trivial(self.run):
            yield from likely_pairs(self.run, self._match)
            ordinary = [name for name in self._wrong if not self._roles[name].edge]
            wrong = [i for name in ordinary for i in self._wrong[name]]
            yield from ([known] for known in symptoms(self.run, wrong))

    def _two_in_one_corner(self, criterion: str, failing: list[int]) -> Cause | None:
        if not self._roles[criterion].edge:
            return None
        matches = [m for m in map(self._match, self._rubric.mistakes) if not m.known.erratic]
        matches = [m for m in matches if any(map(m.explains, failing)) and not m.is_contradicted]
        pairs = [
            pair
            for pair in combinations(matches, 2)
            if sum(any(m.explains(i) for m in pair) for i in failing)
            >= ENOUGH_AGREEMENT * len(failing)
        ]
        if len({frozenset(match.known.name for match in pair) for pair in pairs}) != 1:
            return None
        return self._cause(criterion, failing, list(pairs[0]))

    def _cause(self, criterion: str, failing: Collection[int], matches: list[Match]) -> Cause:
        known = matches[0].known
        home = criterion
        taken = known.breaks in self.rulings or any(
            c.criterion == known.breaks for c in self.causes
        )
        there = [] if taken else self._wrong.get(known.breaks or "", [])
        if known.breaks and any(map(matches[0].explains, there)):
            home, failing = known.breaks, there
        evidence = [i for i in failing if matches[0].explains(i)]
        hint = both_hints(*dict.fromkeys(match.known.hint for match in matches))
        return Cause(home, evidence, known.name, hint, known.section, matches)

    # Broken rules

    def _rule_on_broken_rule(self, criterion: str, broken: list[int]) -> None:
        ruling, first = self.rulings.get(criterion), broken[0]
        if ruling and ruling.outcome is Outcome.EXPLAINED:
            return
        for cause in self.causes:
            if self._breaks_this_rule(cause, first):
                self.rulings[criterion] = Ruling(Outcome.SAME_CAUSE, cause)
                return
        matches = [
            m for m in map(self._match, self._rubric.mistakes) if m.breaks_the_same_rule(first)
        ]
        match = best(
            [match for match in matches if not match.is_contradicted],
            lambda each: sum(map(each.breaks_the_same_rule, broken)),
        )
        cause = Cause(criterion, broken, is_rule=True)
        if match:
            cause.name, cause.hint = match.known.name, match.known.hint
            cause.section, cause.matches = match.known.section, [match]
        self.causes.append(cause)
        self.rulings[criterion] = Ruling(Outcome.EXPLAINED, cause)

    def _breaks_this_rule(self, cause: Cause, i: int) -> bool:
        result, earlier = self._results[i], self._results[cause.evidence[0]]
        if cause.is_rule:
            kinds = [each.broken_rule and each.broken_rule.kind for each in (result, earlier)]
            return kinds[0] == kinds[1]
        if cause.name == "in_place" and result.changed:
            return True
        if any(match.breaks_the_same_rule(i) for match in cause.matches):
            return True
        return bool(result.error) and self._manner(i) in self._manners(cause)
