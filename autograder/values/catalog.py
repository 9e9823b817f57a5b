"""The kinds of value that an exercise knows, and the walks over a value that use them."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from autograder.values.arrays import Arrays
from autograder.values.dicts import Dicts
from autograder.values.generators import Generators
from autograder.values.kind import Deferred, Json, Kind
from autograder.values.numbers import Nothing, Numbers, NumpyScalars
from autograder.values.opaque import Opaque, Opaques
from autograder.values.plots import Plots
from autograder.values.sequences import Ranges, Sequences
from autograder.values.sets import Sets
from autograder.values.tables import Tables
from autograder.values.text import Text
from autograder.values.times import Times

# Most values are arrays of numbers. Their parts are plain data, so the walks do not enter them.
ARRAYS = Arrays()
# A value that no kind covers is offered to each in this order, so the least choosy come last.
BUILT_IN = (
    *(Nothing(), Opaques(), Text(), Times(), Tables(), Plots(), Generators(), Ranges()),
    *(Dicts(), Sequences(), Sets(), ARRAYS, Numbers(), NumpyScalars()),
)

MOST_ITEMS = 100_000
DEEPEST = 60
# Python refuses to read or write a longer integer as text.
LARGEST_INTEGER = 10**4000
_AS_THEY_ARE = {float, bool, type(None)}
_USUAL_SCALARS = {np.float64, np.int64}


class Unsupported(TypeError):
    """No kind covers a value."""


class TooLarge(ValueError):
    pass


class Catalog:
    def __init__(self, kinds: Iterable[Kind] = ()) -> None:
        self.own = tuple(kinds)
        self.kinds = (*self.own, *BUILT_IN)
        self.by_name = {kind.name: kind for kind in reversed(self.kinds)}
        self._by_type: dict[type, Kind | None] = {}

    def find(self, value: Any) -> Kind | None:
        cls = type(value)
        if cls not in self._by_type:
            self._by_type[cls] = next((kind for kind in self.kinds if kind.covers(cls)), None)
        return self._by_type[cls]

    def kind_of(self, value: Any) -> Kind:
        if kind := self.find(value):
            return kind
        raise Unsupported(f"a value of type {type(value).__name__}")

    def send(self, argument: Any, deferred: list[Json] | None = None) -> Json:
        """A trusted value, exactly. Its deferred parts go to the list, as `[data, label]`."""
        return _Writer(self, math.inf, exact=True, deferred=deferred).write(argument)

    def receive(
        self,
        data: Json,
        namespace: dict[str, Any] | None = None,
        fetch: Callable[[int], Json] | None = None,
    ) -> Any:
        """A fresh copy of a trusted value. With a notebook's variables, as its answer gets it."""
        if type(data) is list:
            return [self.receive(x, namespace, fetch) if type(x) in _NESTED else x for x in data]
        if type(data) is not dict:
            return data
        ((name, inner),) = data.items()
        if name == "Deferred" and fetch:
            return lambda: self.receive(fetch(inner), namespace, fetch)
        if name == "Arrays" and inner[0] in ("float", "int"):
            return ARRAYS.from_parts(inner)
        kind, parts = self.by_name[name], self.receive(inner, namespace, fetch)
        return kind.from_parts(parts) if namespace is None else kind.build(parts, namespace)

    def describe(self, result: Any, consume: bool = True, most: int = MOST_ITEMS) -> Json:
        """Any value at all, within the limits. Reading an iterator uses it up, if `consume`."""
        if type(result) is np.ndarray and result.dtype.kind in "fi" and result.size < most:
            return {"Arrays": ARRAYS.to_parts(result)}
        try:
            return _Writer(self, most, consume=consume).write(result)
        except TooLarge:
            return {
                "Opaques": f"a value of type {type(result).__name__} that is too large to check"
            }

    def read(self, data: Json, most: int = MOST_ITEMS) -> Any:
        """The value that a student's process described. Nothing about the data is trusted."""
        try:
            return self.receive(self.bounded(data, most))
        except Exception:
            return Opaque("a value that could not be read")

    def bounded(self, data: Json, room: float = MOST_ITEMS) -> Json:
        """The data if it is within the limits of size and depth, and else a description."""
        level = [data]
        try:
            for _ in range(DEEPEST + 3):
                inner: list[Json] = []
                for item in level:
                    if type(item) is list:
                        room -= len(item)
                        inner += () if _is_flat(item) else item
                    elif type(item) is dict:
                        ((name, parts),) = item.items()
                        room -= self.by_name[name].weight(parts)
                        inner.append(parts)
                    elif type(item) in (str, int):
                        room -= _size(item)
                    if room < 0:
                        return {"Opaques": "a value that is too large to check"}
                if not (level := inner):
                    return data
        except Exception:
            return {"Opaques": "a value that could not be read"}
        return {"Opaques": "a value that is nested too deeply to check"}

    def magnitude(self, value: Any) -> float:
        if isinstance(value, Deferred):
            value = value.value
        return self.kind_of(value).magnitude(value, self.magnitude)


_NESTED = (list, dict)


class _Writer:
    def __init__(
        self,
        catalog: Catalog,
        room: float,
        exact: bool = False,
        consume: bool = False,
        deferred: list[Json] | None = None,
    ) -> None:
        self._catalog, self._room = catalog, room
        self._exact, self._consume, self._deferred = exact, consume, deferred

    def write(self, value: Any, depth: int = 0) -> Json:
        cls = type(value)
        if cls in _AS_THEY_ARE or (cls is int and abs(value) < 2**63):
            return value
        if cls in _USUAL_SCALARS and not self._exact:
            return value.item()
        if cls is int or cls is str:
            self._spend(_size(value), depth)
            return value
        if cls is list:
            self._spend(len(value), depth)
            if _is_flat(value):
                return value[:]
            return [self.write(item, depth + 1) for item in value]
        if cls is Deferred and self._deferred is not None:
            self._deferred.append([self.write(value.value, depth), value.label])
            return {"Deferred": len(self._deferred) - 1}
        kind = self._catalog.find(value)
        if kind is ARRAYS and value.dtype.kind in "fiub":
            self._spend(value.size, depth)
            return {"Arrays": ARRAYS.to_parts(value)}
        if self._exact and cls is not np.str_:
            kind = self._catalog.kind_of(value)
        elif kind is None or isinstance(value, np.generic):
            self._spend(0, depth)
            return self.write(self._adopted(value), depth + 1)
        elif math.prod(kind.sizes(value)) > self._room:
            raise TooLarge
        return {kind.name: self.write(kind.to_parts(value), depth + 1)}

    def _spend(self, items: float, depth: int) -> None:
        self._room -= items
        if not self._room >= 0 or (depth > DEEPEST and not self._exact):
            raise TooLarge

    def _adopted(self, value: Any) -> Any:
        if isinstance(value, Iterator) and self._consume:
            return list(islice(value, int(self._room) + 1))
        for kind in self._catalog.kinds:
            try:
                if (adopted := kind.adopt(value)) is not NotImplemented:
                    return adopted
            except (TypeError, ValueError, OverflowError):
                continue
        return Opaque(f"a value of type {type(value).__name__}")


def _is_flat(items: list[Any]) -> bool:
    """Whether it holds only small plain values, which need no look one by one."""
    types = set(map(type, items))
    return types <= _AS_THEY_ARE or (types == {int} and max(map(abs, items)) < 2**63)


def _size(value: int | str) -> float:
    """Long text and long integers count as several items."""
    if isinstance(value, str):
        return len(value) // 8
    return value.bit_length() // 64 if abs(value) < LARGEST_INTEGER else math.inf


def opaque_part(data: Json) -> str:
    """The description of the first part of the data that could only be described, or ""."""
    if type(data) is dict:
        return str(data.get("Opaques", "")) or opaque_part(list(data.values()))
    nested = [item for item in data if type(item) in _NESTED] if type(data) is list else []
    return next(filter(None, map(opaque_part, nested)), "")


STANDARD = Catalog()
