"""A case made ready to run, with all that is needed to find the fault in a reply."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from autograder.judge.comparing.draws import alike_tallies, judge_runs
from autograder.judge.comparing.result import Fault, Result, as_key
from autograder.judge.comparing.rules import Rules, objection
from autograder.values.comparison import Comparison
from autograder.values.kind import Json
from autograder.values.opaque import Opaque, one_line
from autograder.values.sequences import items_of

_EXACT = ("expected", "tolerance")
# The errors that Python raises where NumPy gives NaN or inf.
_LIKE_NAN = re.compile("ZeroDivision|FloatingPoint|Overflow|math domain|empty|no points")
# The room that a trial has for results to share, and what each takes of it besides its reply.
BYTES_OF_RESULTS_KEPT, BYTES_BESIDES_THE_REPLY = 50_000, 500


class Piece(NamedTuple):
    """One part of a result, or the whole of it, as this trial judges it."""

    name: str
    lead: str
    """The words before its value in a message, such as "returned labels ="."""
    scale: float = 0.0
    whole: bool = False
    counts: bool = True


@dataclass(eq=False)
class Trial:
    criterion: str
    request: Json
    """For `autograder.calling.perform`."""
    rules: Rules
    expected: Json = None
    pieces: Sequence[Piece] = ()
    tolerance: float | None = None
    any_packaging: bool = False
    raises: str = ""
    calls_that_raise: dict[str, str] = field(default_factory=dict)
    """For calls on one object: the exception, by the position of the call."""
    call: str = ""
    """The call as Python. Empty for a hidden case, which is never shown."""
    handmade: bool = False
    odds: Json = None
    """For a random answer: what `draws` holds it to."""
    deferred: Sequence[Json] = ()
    """The parts of the arguments that stay with the judge until read, as `[data, label]`."""

    def __post_init__(self) -> None:
        self._results: dict[bytes, Result] = {}
        self._room_for_results = BYTES_OF_RESULTS_KEPT

    def packed(self) -> Json:
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "rules"}
        return {name: value for name, value in values.items() if value or name in _EXACT}

    @classmethod
    def unpacked(cls, packed: Json, rules: Rules) -> "Trial":
        pieces = [Piece(*piece) for piece in packed.get("pieces", ())]
        return cls(**packed | {"pieces": pieces, "rules": rules})

    @cached_property
    def expected_value(self) -> Any:
        return self.rules.catalog.receive(self.expected)

    @cached_property
    def known_events(self) -> dict[bytes, set[str]]:
        """For a random answer: what `draws` has found in results so far."""
        return {}

    @cached_property
    def comparison(self) -> Comparison:
        rules = self.rules
        return Comparison(
            rules.catalog, 0.0, self.tolerance, False, self.any_packaging, rules.ordered, rules.only
        )

    @cached_property
    def _comparisons(self) -> list[Comparison]:
        return [replace(self.comparison, scale=p.scale, whole=p.whole) for p in self.pieces]

    @cached_property
    def _loose_comparisons(self) -> list[Comparison]:
        """For two wrong results, which need not be whole numbers where the right one is."""
        return [replace(each, whole=False) for each in self._comparisons]

    @property
    def is_split(self) -> bool:
        """Whether the result is a sequence with an item for each piece."""
        return len(self.pieces) > 1 or "calls" in self.request

    def arguments(self) -> list[Any]:
        """Fresh copies, for an instructor's own rule."""
        return self.rules.catalog.receive(self.request["args"], None, lambda i: self.deferred[i][0])

    def judge(self, reply: Json, fetched: Sequence[int] = ()) -> Result:
        """Equal replies share one result, so a class's usual ones are judged and matched once."""
        key = as_key([reply, list(fetched)])
        if (result := self._results.get(key)) is None:
            result = self._judged(reply, fetched)
            if len(key) < self._room_for_results and self._may_be_shared(result, len(key)):
                self._room_for_results -= len(key) + BYTES_BESIDES_THE_REPLY
                self._results[key] = result
        return result

    def _may_be_shared(self, result: Result, reply_bytes: int) -> bool:
        """An instructor's rule may have failed for want of time or memory, and a short reply can
        stand for a large value, as that of a range does."""
        by_a_rule = self.rules.holds or self.rules.same or self.rules.events
        if result.fault and by_a_rule:
            return False
        return result.catalog.bounded(result.data, reply_bytes) is result.data

    def _judged(self, reply: Json, fetched: Sequence[int]) -> Result:
        result = Result.from_reply(reply, self.rules.catalog)
        # The runs of a random answer are bounded one by one, as they are read.
        if result.data != self.expected and ("seeds" not in self.request or result.error):
            result.data = result.catalog.bounded(result.data)
        if result.seed not in self.request.get("seeds", ()):
            result.seed = None
        if "calls" in self.request and not result.error:
            self._take_errors_of_calls(result, reply.get("errors"))
        if self.raises:
            self._judge_exception(result)
        elif not result.error:
            if "seeds" in self.request:
                judge_runs(result, self)
            elif self.rules.holds or result.data != self.expected:
                result.fault = self.fault_in(result.value)
            result.broken_rule = self._broken_rule(result, fetched) or result.broken_rule
        return result

    def fault_in(self, value: Any) -> Fault | None:
        rules, compare = self.rules, self.comparison
        if rules.unchecked and (value is not None or self.expected is None):
            return None
        if rules.holds or rules.same:
            return self._fault_by_rule(value)
        items, wanted = [value], [self.expected_value]
        if self.is_split:
            items, wanted = items_of(value) or [], self.expected_value
            if len(items) != len(wanted):
                names = ", ".join(piece.name for piece in self.pieces)
                return Fault(
                    "value", lambda: f"returned {compare.show(value)}, expected a tuple ({names})"
                )
        for piece, by, got, expected in zip(
            self.pieces, self._comparisons, items, wanted, strict=True
        ):
            if piece.counts and (difference := by(got, expected)):
                return Fault("value", partial(_contrast, piece.lead, by, got, expected, difference))
        return None

    def alike(self, result: Result, other: Result, same_error: bool = False) -> bool:
        """Whether two wrong results are wrong in the same way."""
        if result is other and not self.breaks_down(result):
            return True
        # Most results differ widely, and that is quicker to see from their totals.
        if self._slack + 1e-3 * result.total < abs(result.total - other.total) < math.inf:
            return False
        if self.breaks_down(result) or self.breaks_down(other):
            if same_error and (result.stopped or _wording(result.error) != _wording(other.error)):
                return False
            if result.returned and not (other.returned or _LIKE_NAN.search(other.error)):
                return False
            return self.breaks_down(result) and self.breaks_down(other)
        if "seeds" in self.request:
            return alike_tallies(result.tally, other.tally)
        if result.data == other.data:
            return True
        comparisons = self._loose_comparisons
        ours, theirs = items_of(result.value), items_of(other.value)
        if not (self.is_split and ours and theirs and len(ours) == len(theirs) == len(comparisons)):
            return not max(comparisons, key=lambda each: each.scale)(result.value, other.value)
        pairs = zip(self.pieces, comparisons, ours, theirs, strict=True)
        return not any(piece.counts and by(one, two) for piece, by, one, two in pairs)

    @cached_property
    def _slack(self) -> float:
        """More than the totals of two results that count as equal can differ by."""
        if self.tolerance or self.is_split or self.rules.catalog.own or "seeds" in self.request:
            return math.inf
        return 1e-6 * max((piece.scale for piece in self.pieces), default=0)

    def breaks_down(self, result: Result) -> bool:
        """Dividing by zero raises in Python and gives NaN in NumPy, so the two count as one."""
        return not result.returned or (not result.finite and self._expects_finite)

    @cached_property
    def _expects_finite(self) -> bool:
        return Result(self.expected).finite

    def _fault_by_rule(self, value: Any) -> Fault | None:
        rules, show = self.rules, self.comparison.show
        expected = rules.catalog.receive(self.expected)
        # The rule gets copies, since it may change what it is given.
        got = self.comparison.conformed(rules.catalog.read(rules.catalog.describe(value)), expected)
        if rules.holds:
            reason = objection(rules.holds, rules.only_asserts, got, *self.arguments())
        else:
            reason = objection(rules.same, rules.only_asserts, got, expected)
        if reason is None:
            return None
        lead = "gave" if self.is_split else self.pieces[0].lead
        verdict = "which does not meet this criterion" if rules.holds else "expected "

        def words() -> str:
            wanted = "" if rules.holds else show(self.expected_value)
            return f"{lead} {show(value)}, {verdict}{wanted}\n{reason}".rstrip()

        return Fault("value", words)

    def _judge_exception(self, result: Result) -> None:
        if result.fault and result.fault.kind == "blank":
            return
        result.fault = None
        if self.raises not in result.raised:

            def words() -> str:
                returned = f"returned {self.comparison.show(result.value)}"
                outcome = result.exception() if result.error else returned
                return f"{outcome}\nexpected it to raise {self.raises}"

            result.broken_rule = Fault("raises", words)

    def _take_errors_of_calls(self, result: Result, errors: Json) -> None:
        values = result.data
        if type(values) is not list or len(values) != len(self.pieces) or type(errors) is not dict:
            return
        for i, piece in enumerate(self.pieces):
            if type(error := errors.get(str(i))) is not dict:
                continue
            result.take_error(error)
            wanted = self.calls_that_raise.get(str(i))
            if wanted not in result.raised or error.get("blank"):
                if result.fault and result.fault.kind == "error":
                    instead = f"\nexpected it to raise {wanted}" if wanted else ""
                    result.fault = Fault("error", f"{piece.name} {result.exception()}{instead}")
                return
            result.take_error({})
            result.fault = None
            values[i] = self.rules.catalog.send(Opaque(f"the exception {wanted}"))

    def _broken_rule(self, result: Result, fetched: Sequence[int]) -> Fault | None:
        if self.rules.unchanged and result.changed:
            verb = "changed" if result.fault else "gave the right result, but changed"
            return Fault("changed", f"{verb} what it was given")
        if self.deferred:
            labels = [self.deferred[i][1] for i in fetched]
            if text := next(filter(None, (k.misread(labels) for k in self.rules.catalog.own)), ""):
                return Fault("misread", one_line(text, 200))
        return None


def _contrast(lead: str, compare: Comparison, *values: Any) -> str:
    return f"{lead} {compare.contrast(*values)}"


_wording: Callable[[str], str] = partial(re.compile(r"'[^']*'|[\d, ]+").sub, "")
