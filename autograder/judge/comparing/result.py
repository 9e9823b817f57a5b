"""What came of one trial."""

import marshal
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from autograder.values.catalog import STANDARD, Catalog
from autograder.values.kind import Json
from autograder.values.opaque import one_line


class Fault:
    """Most faults are never shown, so the words are found only when they are asked for."""

    def __init__(self, kind: str, words: str | Callable[[], str] = "") -> None:
        self.kind, self._words = kind, words

    @cached_property
    def text(self) -> str:
        return self._words if isinstance(self._words, str) else self._words()


@dataclass(eq=False)
class Result:
    data: Json = None
    """The value as it was sent. For a random answer, that of its first run."""
    catalog: Catalog = STANDARD
    fault: Fault | None = None
    """What is wrong with the value: its kind is blank, stopped, error or value."""
    broken_rule: Fault | None = None
    """What else is wrong: its kind is raises, changed, misread or unrepeated."""
    error: str = ""
    raised: Sequence[str] = ()
    line: str = ""
    function: str = ""
    stopped: str = ""
    changed: Sequence[int] = ()
    """The positions of the arguments that the call changed."""
    printed: bool = False
    instead: dict[str, Json] = field(default_factory=dict)
    """Where None was returned: what was `printed` last, and what was `left` in the argument."""
    called: Sequence[str] = ()
    """The student's own helpers that it called."""
    tally: Json = None
    """For a random answer: its `runs`, the `counts` of events, and what was `impossible`."""
    seed: int | None = None
    """For a random answer: that of the one run that shows the fault, if one does."""
    steps: Sequence[Sequence[str]] = ()
    unwritten: bool = False
    """The answer is missing or is still its stub, so every other call would end the same way."""
    looks_like: dict[Any, bool] = field(default_factory=dict)
    """By a mistake's `looks_like` function, what it has said of this result."""

    @cached_property
    def value(self) -> Any:
        return self.catalog.read(self.data)

    @property
    def failure(self) -> Fault | None:
        return self.fault or self.broken_rule

    @property
    def returned(self) -> bool:
        return not (self.error or self.stopped)

    @cached_property
    def leaves(self) -> list[Json]:
        return leaves(self.data)

    @cached_property
    def finite(self) -> bool:
        return all(type(leaf) is not float or math.isfinite(leaf) for leaf in self.leaves)

    @cached_property
    def total(self) -> float:
        """The sum of the sizes of its numbers, if it is a number or an array of them, or NaN."""
        if type(self.data) is dict and "Arrays" in self.data:
            with suppress(TypeError, LookupError, OverflowError):
                return float(sum(map(abs, self.data["Arrays"][2])))
        return abs(self.data) if type(self.data) is float else math.nan

    def packed(self) -> Json:
        """As much as a notebook needs of a known mistake's result. It holds none of its code."""
        if not self.failure:
            return None
        fields = {name: getattr(self, name) for name in ("error", "stopped", "changed", "tally")}
        kinds = [fault and fault.kind for fault in (self.fault, self.broken_rule)]
        return [*kinds, self.data if self.fault else None, {k: v for k, v in fields.items() if v}]

    @classmethod
    def unpacked(cls, packed: Json, catalog: Catalog) -> "Result":
        fault, rule, data, fields = packed or (None, None, None, {})
        return cls(data, catalog, fault and Fault(fault), rule and Fault(rule), **fields)

    @classmethod
    def from_reply(cls, reply: Json, catalog: Catalog) -> "Result":
        """The reply may be forged, so each field is cut down to its type and size."""
        if not isinstance(reply, dict):
            reply = {"error": "a reply that could not be read"}
        result = cls(reply.get("value"), catalog)
        if len(reply) == 1 and "value" in reply:
            return result
        result.take_error(reply)
        result.changed = [i for i in _items(reply.get("changed"), 20) if type(i) is int]
        result.seed = reply["seed"] if type(reply.get("seed")) is int else None
        result.printed = bool(reply.get("printed"))
        result.unwritten = bool(reply.get("unwritten") and reply.get("blank") and result.error)
        result.called = [one_line(name, 80) for name in _items(reply.get("called"), 20)]
        result.instead = reply["instead"] if type(reply.get("instead")) is dict else {}
        steps = [_items(step, 2) for step in _items(reply.get("steps"), 14)]
        result.steps = [[one_line(s[0], 72), one_line(s[1], 96)] for s in steps if len(s) == 2]
        return result

    def take_error(self, reply: dict[str, Json]) -> None:
        self.error = one_line(reply.get("error"), 140)
        self.raised = [one_line(name, 40) for name in _items(reply.get("raised"), 9)]
        self.line = one_line(reply.get("line"), 110)
        self.function = one_line(reply.get("function"), 40)
        if self.error:
            self.fault = Fault("blank" if reply.get("blank") else "error", self.exception)

    def exception(self) -> str:
        where = f" of {self.function}" if self.function.isidentifier() else ""
        when = "" if self.seed is None else f"with seed = {self.seed}, "
        line = f"\nat this line{where}: {self.line}" if self.line else ""
        return f"{when}raised {self.error}{line}"


def _items(value: Json, most: int) -> list[Json]:
    return value[:most] if type(value) is list else []


def as_key(data: Json) -> bytes:
    """Equal for equal data, NaN included. Version 2 does not depend on which objects are shared."""
    return marshal.dumps(data, 2)


def leaves(data: Json) -> list[Json]:
    """The numbers, texts and Nones in a value as it was sent, less the shapes of its arrays."""
    found, waiting = [], [data]
    while waiting:
        item = waiting.pop()
        if type(item) is list:
            waiting += item
        elif type(item) is dict:
            array = item.get("Arrays")
            waiting += array[2:] if type(array) is list else item.values()
        else:
            found.append(item)
    return found[::-1]
