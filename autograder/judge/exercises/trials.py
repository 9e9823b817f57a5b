"""Makes a case into a trial, by running the reference on it."""

import ast
import inspect
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, count
from typing import TYPE_CHECKING, Any

import numpy as np

from autograder.calling.operators import OPERATORS
from autograder.errors import CentroidError
from autograder.judge.comparing.draws import tally
from autograder.judge.comparing.features import thresholds_for
from autograder.judge.comparing.result import Result
from autograder.judge.comparing.rules import Rules
from autograder.judge.comparing.run import serving, stopped_result
from autograder.judge.comparing.trial import Piece, Trial
from autograder.judge.exercises.arguments import as_received, stays_a_list
from autograder.judge.exercises.case import Call, Case
from autograder.judge.exercises.shipping import kinds_to_send, returned_values
from autograder.judge.exercises.spelling import spell_call, spell_step
from autograder.judge.local import LocalRunner
from autograder.values.catalog import Unsupported, opaque_part
from autograder.values.generators import COMMON_SEEDS
from autograder.values.kind import Json
from autograder.values.opaque import ITSELF, NEW_OBJECT, Opaque
from autograder.values.sequences import items_of
from autograder.values.showing import Speller
from autograder.values.tables import with_labels_that_count

if TYPE_CHECKING:
    from autograder.judge.exercises.exercise import CaseCriterion, Exercise

RUNS, RUNS_FOR_A_PROPERTY = 300, 20
# The reference's frequencies come from this many times a student's runs.
SAMPLES = 4
MOST_BYTES_OF_RUNS = 4_000_000
_ASKS_FOR_LABELS = re.compile(
    r"\b((indexed|labell?ed|keyed) (by|with)|whose (index|labels)|as (its|the) (index|labels))\b",
    re.IGNORECASE,
)


class TrialMaker:
    def __init__(self, exercise: "Exercise") -> None:
        self._exercise, self._catalog, self._ids = exercise, exercise.catalog, count()
        self.kinds = kinds_to_send(exercise.catalog)
        names = exercise.known_names | {exercise.name: exercise.reference}
        self._reference = LocalRunner(names, exercise.folder)
        self._owner = names[exercise.name.partition(".")[0]]
        self._asks_for_a_generator = inspect.isgeneratorfunction(exercise.reference) and bool(
            re.search(r"\b[Aa]\s+generator\b", exercise.contract)
        )
        self.rules = {each.name: self._rules(each) for each in exercise.criteria}

    def _rules(self, criterion: "CaseCriterion") -> Rules:
        exercise = self._exercise
        rule = criterion.holds or exercise.same
        return Rules(
            self._catalog,
            bool(exercise.ordered),
            criterion.unchanged,
            criterion.only,
            exercise.same,
            criterion.holds,
            exercise.events,
            only_asserts=bool(rule) and not returned_values(rule),
        )

    def received(self, case: Case) -> Case:
        """The case with its arguments as an answer gets them."""
        if not isinstance(case, Case):
            raise CentroidError(f"a criterion has to yield Case(...), not a {type(case).__name__}")
        builds = bool(case.calls) or isinstance(self._exercise.reference, type)
        if builds and not (isinstance(self._owner, type) and (case.calls or case.raises)):
            raise CentroidError("a case for a class, and no other, goes on with .then(...)")
        function = self._owner.__init__ if builds else self._exercise.reference
        takes_lists = partial(self._takes_lists, "")
        args, keywords = as_received(function, case.args, case.keywords, builds, takes_lists)
        return case.changed(args=args, keywords=keywords, calls=tuple(map(self._call, case.calls)))

    def _call(self, call: Call) -> Call:
        if call.args is None:
            return call
        if not hasattr(self._owner, call.name):
            raise CentroidError(f"{self._owner.__name__} has no method {call.name}")
        method = getattr(self._owner, "__init__" if call.takes_another else call.name)
        takes_lists = partial(self._takes_lists, "" if call.takes_another else call.name)
        args, keywords = as_received(method, call.args, call.keywords, 1, takes_lists)
        return replace(call, args=args, keywords=keywords)

    def _takes_lists(self, method: str, place: int | str) -> bool:
        return (method, place) in self._places_of_lists

    @cached_property
    def _places_of_lists(self) -> set[tuple[str, object]]:
        """Each method's name, or "" for the case's own arguments, with a position or keyword."""
        calls: list[Call] = []
        for criterion in self._exercise.criteria:
            # A fault in a criterion is reported when its own cases are made.
            with suppress(Exception):
                for case in chain(criterion.examples, criterion.cases(np.random.default_rng(0))):
                    calls += [Call("", case.args, case.keywords, case.raises), *case.calls]
        return {
            (call.name, place)
            for call in calls
            for place, value in (*enumerate(call.args or ()), *call.keywords.items())
            if not call.raises and stays_a_list(value)
        }

    def spell(self, criterion: "CaseCriterion", case: Case) -> str:
        exercise, seeds = self._exercise, self._seeds(criterion, case)
        try:
            return spell_call(
                exercise.name,
                case,
                self._catalog,
                exercise.attributes,
                seeds,
                exercise.changed_argument,
            )
        except Unsupported as error:
            raise _unsupported(f"a case of {criterion.name} has", error) from None

    def trial(self, criterion: "CaseCriterion", case: Case, call: str = "") -> Trial:
        trial = Trial(criterion.name, {}, self.rules[criterion.name], call=call, deferred=[])
        try:
            trial.request = self._request(criterion, case, trial.deferred)
        except Unsupported as error:
            raise _unsupported(f"a case of {criterion.name} has", error) from None
        trial.tolerance, trial.raises = case.tolerance, case.raises.__name__ if case.raises else ""
        trial.calls_that_raise = {
            str(i): each.raises.__name__ for i, each in enumerate(case.calls) if each.raises
        }
        trial.any_packaging = _has_arrays([trial.request["args"], trial.request.get("calls")])
        if problem := self._expect(trial, criterion, case):
            raise CentroidError(f"its reference {problem} on {self.spell(criterion, case)[:200]}")
        return trial

    def run(self, runner: LocalRunner, trial: Trial, request: Json = None) -> tuple[Json, Any]:
        """A trusted answer's reply, and what it fetched. Without a reply, why it was stopped."""
        fetched: dict[int, set[int]] = {}
        serve = serving([trial], self.kinds, fetched)
        replies, stopped = runner.call([request or trial.request], serve)
        return (
            (replies[0], sorted(fetched.get(trial.request["id"], ())))
            if replies
            else (None, stopped)
        )

    def result(self, runner: LocalRunner, trial: Trial) -> Result:
        reply, more = self.run(runner, trial)
        return stopped_result(more) if reply is None else trial.judge(reply, more)

    def _seeds(self, criterion: "CaseCriterion", case: Case) -> list[int]:
        given = [*case.args, *case.keywords.values()]
        generators = [each for each in given if isinstance(each, np.random.Generator)]
        if not generators or case.calls or case.raises:
            if case.odds or case.repeatable:
                raise CentroidError("`odds` and `repeatable` need a Generator among the arguments")
            return []
        if case.runs == 1 and not (case.odds or case.repeatable):
            return []
        # Any seeds are as good as any others, and the common ones are quicker to start from.
        first = self._catalog.send(generators[0])["Generators"] % (COMMON_SEEDS // 2)
        runs = case.runs or (RUNS_FOR_A_PROPERTY if criterion.holds else RUNS)
        return list(range(first, first + runs)) * (1 + case.repeatable)

    def _request(self, criterion: "CaseCriterion", case: Case, deferred: Any) -> Json:
        def sent(args: Sequence[Any] | None, keywords: Any) -> list[Json]:
            named = {name: self._catalog.send(value, deferred) for name, value in keywords.items()}
            return [None if args is None else self._catalog.send(list(args), deferred), named]

        exercise, (args, keywords) = self._exercise, sent(case.args, case.keywords)
        options = {
            "keywords": keywords,
            "kinds": self.kinds and self.kinds["key"],
            "calls": [[call.name, *sent(call.args, call.keywords)] for call in case.calls],
            "returns_self": [i for i, call in enumerate(case.calls) if call.returns_self],
            "returns_new": [i for i, call in enumerate(case.calls) if call.returns_new],
            "takes_another": [i for i, call in enumerate(case.calls) if call.takes_another],
            "attributes": exercise.attributes,
            "in_place": bool(exercise.changed_argument),
            "lazy": self._asks_for_a_generator,
            "plot": exercise.plot,
            "seeds": self._seeds(criterion, case),
            "watch": criterion.unchanged,
        }
        request = {"id": next(self._ids), "target": exercise.name, "args": args}
        return request | {name: value for name, value in options.items() if value}

    def _expect(self, trial: Trial, criterion: "CaseCriterion", case: Case) -> str:
        """Fills in what the trial expects. Returns the reference's fault, if it has one."""
        request, random = trial.request, "seeds" in trial.request
        once = request | {"seeds": request["seeds"][:1]} if random else request
        reply, stopped = self.run(self._reference, trial, once)
        if reply is None:
            return stopped
        if trial.raises:
            fine = trial.raises in reply.get("raised", ())
            return "" if fine else f"gives {reply.get('error', 'a result')}, not {trial.raises},"
        for position, name in trial.calls_that_raise.items():
            if name not in reply.get("errors", {}).pop(position, {}).get("raised", ()):
                return f"does not raise {name} at call {int(position) + 1}"
        if error := next(iter(reply.get("errors", {}).values()), reply).get("error"):
            return f"gives {error}"
        trial.expected = reply["value"][0] if random else reply["value"]
        results = trial.expected
        for option, wanted in (("returns_self", ITSELF), ("returns_new", NEW_OBJECT)):
            if positions := request.get(option):
                sent = self._catalog.send(wanted)
                if any(trial.expected[i] != sent for i in positions):
                    return "does not return " + ("self" if wanted is ITSELF else "a new object")
                results = [result for result in results if result != sent]
        if described := opaque_part(results):
            hint = "pass plot=True" if "NoFigure" in described else "return a supported value"
            if case.calls and described.endswith(f" {self._owner.__name__}"):
                hint = "pass returns_new=True to .then(...)"
            raise CentroidError(f"its reference returns {described}; {hint}, or add a Kind for it")
        if _ASKS_FOR_LABELS.search(" ".join(self._exercise.contract.split())):
            labelled = with_labels_that_count(self._catalog.receive(trial.expected))
            if labelled is not None:
                trial.expected = self._catalog.send(labelled)
        for position, name in trial.calls_that_raise.items():
            trial.expected[int(position)] = self._catalog.send(Opaque(f"the exception {name}"))
        if self._exercise.ordered is None and not (self._exercise.same or criterion.holds):
            self._exercise.refuse_a_sorted_table(trial.expected_value)
        trial.pieces = self._pieces(trial, criterion, case)
        if trial.is_split and len(items_of(trial.expected_value) or ()) != len(trial.pieces):
            return f"gives a result without the {len(trial.pieces)} parts of `returns`"
        if random and not criterion.holds:
            return self._set_odds(trial, case)
        if (criterion.holds or self._exercise.same) and (
            fault := trial.fault_in(trial.expected_value)
        ):
            return f"fails its own rule for {criterion.name}: it {' '.join(fault.text.split())},"
        return ""

    def _pieces(self, trial: Trial, criterion: "CaseCriterion", case: Case) -> list[Piece]:
        exercise = self._exercise
        if exercise.scale:
            scale = self._catalog.magnitude(exercise.scale(*case.args))
        else:
            first = [case.args[:1], *((call.args or ())[:1] for call in case.calls)]
            scale = self._catalog.magnitude(first)
        if case.calls:
            steps = [
                spell_step(self._owner.__name__, c, Speller(self._catalog)) for c in case.calls
            ]
            steps = [step if len(step) < 50 else step.partition("(")[0] + "(…)" for step in steps]
            return [
                Piece(
                    step, f"at call {i + 1}, {step} gave", scale, counts=self._gives_a_value(call)
                )
                for i, (step, call) in enumerate(zip(steps, case.calls, strict=True))
            ]
        pieces = []
        for part in exercise.returns:
            lead = f"returned {part.name} =" if len(exercise.returns) > 1 else "returned"
            lead = (
                f"left {part.name} =" if exercise.attributes else "drew" if exercise.plot else lead
            )
            if exercise.changed_argument:
                lead = f"left {exercise.changed_argument} ="
            counts = exercise.plot or part.name in (criterion.only or [part.name])
            size = min(scale, 1e100) ** part.degree if part.degree else 0.0
            pieces.append(Piece(part.name, lead, size, not part.degree, counts))
        return pieces

    def _gives_a_value(self, call: Call) -> bool:
        """Whether a method such as `fit` returns its object or None is the student's choice."""
        if call.args is None or call.raises or call.returns_self or call.returns_new:
            return True
        method = getattr(self._owner, call.name)
        if call.name in OPERATORS or inspect.isgeneratorfunction(method):
            return True
        values = returned_values(method)
        return any(not (isinstance(value, ast.Name) and value.id == "self") for value in values)

    def _set_odds(self, trial: Trial, case: Case) -> str:
        if case.odds is not None:
            if not self._exercise.events:
                raise CentroidError("a case with `odds` needs `events` in its Exercise")
            trial.odds = {"chances": {event: float(p) for event, p in case.odds.items()}}
            return ""
        runs = len(set(trial.request["seeds"]))
        samples = []
        # The first sample chooses the thresholds and the others give the frequencies. Using one
        # sample for both would bias the frequencies.
        for start in range(2**32, 2**32 + (SAMPLES + 1) * max(runs, 100), max(runs, 100)):
            seeds = [
                trial.request["seeds"][0] * 10**4 + s for s in range(start, start + max(runs, 100))
            ]
            reply, stopped = self.run(self._reference, trial, trial.request | {"seeds": seeds})
            if reply is None or "error" in reply:
                return stopped if reply is None else f"gives {reply['error']}"
            if len(json.dumps(reply)) > MOST_BYTES_OF_RUNS:
                return f"gives results too large to send {runs} times; use a smaller case,"
            samples.append(reply["value"])
        values = [self._catalog.receive(data) for data in samples[0]]
        trial.odds = {} if self._exercise.events else {"thresholds": thresholds_for(values)}
        found, _, impossible = tally(dict(enumerate(chain(*samples[1:]))), trial)
        chances = {event: times / found["runs"] for event, times in sorted(found["counts"].items())}
        trial.odds |= {"chances": chances, "runs": found["runs"]}
        forms = {trial.comparison.form(self._catalog.receive(d)) for s in samples for d in s}
        if len(forms) == 1 and min(forms) in ("one number", "text"):
            trial.odds["form"] = min(forms)
        return impossible and f"fails its own `events`: {impossible},"


def _has_arrays(data: Json) -> bool:
    if type(data) is dict:
        return "Arrays" in data or "NumpyScalars" in data or _has_arrays(list(data.values()))
    return type(data) is list and any(map(_has_arrays, data))


def _unsupported(subject: str, error: Unsupported) -> CentroidError:
    return CentroidError(f"{subject} {error}; use a supported value, or add a Kind for it")
