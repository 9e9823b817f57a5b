"""Makes the call that a request asks for.

A request has an `id`, a `target` and `args`, and may have:

- `keywords`: further arguments, by name;
- `kinds`: the key under which the judge holds the exercise's own kinds of value;
- `calls`: build the target class, and then make these calls on the object;
- `returns_self`: the positions of those calls that have to return the object;
- `returns_new`: those that have to return a new object, on which the later calls are made;
- `takes_another`: those whose arguments build another object, which the method is given;
- `attributes`: read these from the object after its method ran, in place of the return value;
- `in_place`: report the first argument as the call left it, in place of the return value;
- `lazy`: the result has to be an iterator;
- `plot`: report what was drawn, in place of the return value;
- `seeds`: call once for each, with fresh generators;
- `watch`: report which arguments were changed;
- `stand_ins`: helpers that the judge answers for;
- `helpers`: report which of these the answer called;
- `hide_data`: call with the notebook's own arrays, lists and tables out of reach;
- `trace`: report the answer's steps, line by line, less those of the functions that are `given`.

A request with a `variable` instead reads that variable.
"""

import linecache
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType, MethodType
from typing import Any, TypeAlias

from autograder.calling.operators import OPERATORS
from autograder.calling.quiet import Quiet, WithoutPlots, with_fresh_plots
from autograder.calling.rebinding import Rebinding
from autograder.calling.tracing import Tracer
from autograder.calling.unbundle import unbundle
from autograder.values.catalog import MOST_ITEMS, STANDARD, Catalog
from autograder.values.generators import seeded
from autograder.values.kind import Json
from autograder.values.opaque import ITSELF, NEW_OBJECT, Opaque
from autograder.values.plots import plots_in

Namespace: TypeAlias = dict[str, Any]
Ask: TypeAlias = Callable[[Json], Json]

_CATALOGS: dict[str, Catalog] = {"": STANDARD}


def perform(namespace: Namespace, request: Json, ask: Ask) -> Json:
    catalog = _catalog(request.get("kinds", ""), ask)
    if "variable" in request:
        try:
            return {"value": catalog.describe(namespace.get(request["variable"]), consume=False)}
        except Exception as error:
            return _describe(error, namespace, "")
    owner, _, method = request["target"].partition(".")
    if owner not in namespace or (method and not hasattr(namespace[owner], method)):
        return {"error": f"{request['target']} is not defined", "blank": True, "unwritten": True}
    if _is_stub(getattr(namespace[owner], method) if method else namespace[owner]):
        return {"error": "NotImplementedError", "blank": True, "unwritten": True}
    if request.get("plot"):
        with with_fresh_plots() as figures:
            return _Call(namespace, request, ask, catalog, figures).reply()
    if "matplotlib.pyplot" not in sys.modules:
        return _Call(namespace, request, ask, catalog).reply()
    with WithoutPlots() as no_figure:
        reply = _Call(namespace, request, ask, catalog).reply()
    # The missing figure, and not the student, may be what went wrong.
    if no_figure.used and "error" in reply:
        return _Call(namespace, request, ask, catalog).reply()
    return reply


def _stub() -> None:
    raise NotImplementedError()


def _is_stub(answer: Any) -> bool:
    if type(answer) is not FunctionType:
        return False
    code, stub = answer.__code__, _stub.__code__
    return code.co_names == stub.co_names and code.co_code == stub.co_code


def _catalog(key: str, ask: Ask) -> Catalog:
    if key not in _CATALOGS:
        sent = ask({"kinds": key})
        find = unbundle(sent["modules"])
        _CATALOGS[key] = Catalog(find(*address)() for address in sent["kinds"])
    return _CATALOGS[key]


class _Call:
    def __init__(
        self,
        namespace: Namespace,
        request: Json,
        ask: Ask,
        catalog: Catalog,
        figures: Callable[[], list[Any]] | None = None,
    ) -> None:
        self._namespace, self._request, self._ask = namespace, request, ask
        self._catalog, self._figures = catalog, figures
        self._owner, _, self._method = request["target"].partition(".")
        self._rebinding = Rebinding(namespace, request, ask, catalog)
        self._tracer = Tracer(namespace, request, catalog) if request.get("trace") else None
        self._watched: list[tuple[Any, Any, Json]] = []
        self._reply: dict[str, Json] = {}

    def reply(self) -> Json:
        reply, quiet = self._reply, Quiet()
        try:
            with self._rebinding, quiet:
                reply["value"] = self._value()
            if changed := [i for i, watched in enumerate(self._watched) if self._changed(*watched)]:
                reply["changed"] = changed
        except (Exception, SystemExit) as error:
            reply |= _describe(error, self._namespace, self._method or self._owner)
        except Tracer.Enough:
            pass
        if quiet.printed or self._rebinding.printed:
            reply["printed"] = True
        if self._rebinding.called:
            reply["called"] = sorted(self._rebinding.called)
        return reply | {"steps": self._tracer.steps()} if self._tracer else reply

    def _value(self) -> Json:
        if "calls" in self._request:
            return self._calls_on_one_object()
        args, keywords = self._request["args"], self._request.get("keywords", {})
        if "seeds" not in self._request:
            return self._once(*self._built(args, keywords))
        by_place = [self._maker(data) for data in args]
        by_name = {name: self._maker(data) for name, data in keywords.items()}
        values = []
        for seed in self._request["seeds"]:
            self._reply["seed"] = seed  # It stays in the reply if this run raises.
            named = by_name and {name: make(seed) for name, make in by_name.items()}
            values.append(self._once([make(seed) for make in by_place], named))
        del self._reply["seed"]
        return values

    def _once(self, args: list[Any], keywords: dict[str, Any]) -> Json:
        request = self._request
        if self._method:
            value = self._run(getattr(args[0], self._method), args[1:], keywords)
        else:
            value = self._run(self._namespace[self._owner], args, keywords)
        if "attributes" in request:
            values = tuple(getattr(args[0], name, None) for name in request["attributes"])
            value = values if len(values) > 1 else values[0]
        elif request.get("in_place"):
            value = args[0]
        elif request.get("lazy") and not isinstance(value, Iterator | None):
            value = Opaque(f"a value of type {type(value).__name__}, which is not a generator")
        elif self._figures:
            returned = self._catalog.describe(value, consume=False)
            if isinstance(returned, dict) and "Plots" in returned and not self._figures():
                return returned
            value = plots_in(self._figures())
        elif value is None and "seeds" not in request:
            # The judge may find the right result among what was printed or left in place.
            others = {"printed": self._rebinding.printed, "left": args[:1] * (not self._method)}
            self._reply["instead"] = {
                where: self._catalog.describe(found[-1], consume=False)
                for where, found in others.items()
                if found
            }
        return self._catalog.describe(value)

    def _calls_on_one_object(self) -> Json:
        request = self._request
        built = self._built(request["args"], request.get("keywords", {}))
        instance, values = self._run(self._namespace[self._owner], *built), []
        errors = self._reply["errors"] = {}
        for i, (name, args, keywords) in enumerate(request["calls"]):
            value: Any = None
            try:
                if args is not None and name in OPERATORS:
                    value = partial(OPERATORS[name][0], instance)
                else:
                    value = getattr(instance, name)
                if args is not None:
                    built = self._built(args, keywords)
                    if i in request.get("takes_another", ()):
                        built = [self._run(self._namespace[self._owner], *built)], {}
                    value = self._run(value, *built)
                elif isinstance(value, MethodType):
                    value = Opaque("a method (it has no @property)")
                wants_new = i in request.get("returns_new", ())
                if value is instance:
                    value = ITSELF if wants_new or i in request.get("returns_self", ()) else None
                elif wants_new and type(value) is type(instance):
                    instance, value = value, NEW_OBJECT
                value = self._catalog.describe(value)
            except Exception as error:
                # Some calls are meant to raise, and only the judge knows which.
                value, errors[str(i)] = None, _describe(error, self._namespace, name)
            values.append(value)
        return values

    def _run(self, function: Any, args: list[Any], keywords: dict[str, Any]) -> Any:
        if not self._tracer:
            return function(*args, **keywords)
        with self._tracer:
            return function(*args, **keywords)

    def _built(
        self, args: list[Json], keywords: dict[str, Json]
    ) -> tuple[list[Any], dict[str, Any]]:
        built = [self._argument(data) for data in args]
        return built, keywords and {key: self._argument(data) for key, data in keywords.items()}

    def _argument(self, data: Json) -> Any:
        argument = self._catalog.receive(data, self._namespace, self._fetch)
        if self._request.get("watch") and (name := _kind_name(data)) not in ("", "Generators"):
            kind = self._catalog.by_name[name]
            self._watched.append((kind, argument, self._state(kind, argument)))
        return argument

    def _maker(self, data: Json) -> Callable[[int], Any]:
        """Gives the argument afresh for each seed. A random answer is run hundreds of times."""
        name = _kind_name(data)
        if name == "Generators":
            return seeded
        if not name:
            return lambda seed: data
        if name == "Arrays" and data[name][0] != "object" and not self._request.get("watch"):
            array = self._argument(data)
            return lambda seed: array.copy()
        return lambda seed: self._argument(data)

    def _fetch(self, index: int) -> Json:
        return self._ask({"trial": self._request["id"], "fetch": index})

    def _state(self, kind: Any, argument: Any) -> Json:
        return self._catalog.describe(kind.state(argument), consume=False, most=10 * MOST_ITEMS)

    def _changed(self, kind: Any, argument: Any, before: Json) -> bool:
        after = self._state(kind, argument)
        # NaN is not equal to itself, but is written the same.
        return after != before and repr(after) != repr(before)


def _kind_name(data: Json) -> str:
    """Empty for a value that is sent as it is and that no call can change."""
    return next(iter(data)) if type(data) is dict else "Sequences" if type(data) is list else ""


def _describe(error: BaseException, namespace: Namespace, target: str) -> dict[str, Json]:
    """The exception, and the last line of the student's own that it came through."""
    line = function = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            function = frame.f_code.co_name
    return {
        "error": f"{type(error).__name__}: {str(error)[:200]}".rstrip(": "),
        "raised": [kind.__name__ for kind in type(error).__mro__],
        "line": line,
        "function": function,
        "blank": isinstance(error, NotImplementedError) and function in (target, "__init__"),
    }
