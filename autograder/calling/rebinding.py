"""Changes some of the notebook's names for the length of one call."""

import builtins
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from autograder.calling.quiet import Sink
from autograder.values.catalog import Catalog
from autograder.values.kind import Json
from autograder.values.tables import is_pandas


class Rebinding:
    def __init__(
        self,
        namespace: dict[str, Any],
        request: Json,
        ask: Callable[[Json], Json],
        catalog: Catalog,
    ) -> None:
        self._namespace, self._request, self._ask, self._catalog = namespace, request, ask, catalog
        self.called: set[str] = set()
        self.printed: list[Any] = []
        """The last value that the answer printed, if it printed any."""

    def __enter__(self) -> None:
        namespace, request = self._namespace, self._request
        self._bound = {name: self._stand_in(name) for name in request.get("stand_ins", ())}
        for name in request.get("helpers", ()):
            if name in self._bound or name not in namespace:
                continue
            if isinstance(namespace[name], FunctionType):
                self._bound[name] = self._noting(name, namespace[name])
            else:
                self.called.add(name)
        # Names are changed in place. Adding or removing one makes Python look them all up anew.
        self._originals = {name: namespace[name] for name in self._bound if name in namespace}
        if request.get("hide_data"):
            data = [name for name, value in namespace.items() if _is_data(name, value)]
            self._originals |= {name: namespace.pop(name) for name in data}
        namespace.update(self._bound)
        self._real_print, vars(builtins)["print"] = builtins.print, self._print

    def __exit__(self, *exception: object) -> None:
        builtins.print = self._real_print
        for name in self._bound.keys() - self._originals.keys():
            self._namespace.pop(name, None)
        self._namespace.update(self._originals)

    def _print(self, *values: Any, **options: Any) -> None:
        """Turning values into text takes time, which is spared where nobody would read it."""
        if options.get("file") is None and isinstance(sys.stdout, Sink):
            self.printed = list(values[-1:]) or self.printed
        else:
            self._real_print(*values, **options)

    def _noting(self, name: str, helper: Any) -> Callable[..., Any]:
        def noted(*args: Any, **keywords: Any) -> Any:
            self.called.add(name)
            self._namespace[name] = helper
            return helper(*args, **keywords)

        return noted

    def _stand_in(self, name: str) -> Callable[..., Any]:
        def helper(*args: Any, **keywords: Any) -> Any:
            given = self._catalog.describe([list(args), keywords] if keywords else [list(args)])
            answer = self._ask({"helper": name, "arguments": given})
            if answer is None:
                raise ValueError(f"{name} was called with arguments that do not fit it")
            return self._catalog.receive(answer[0], self._namespace)

        return helper


def _is_data(name: str, value: Any) -> bool:
    data = isinstance(value, np.ndarray | list) or is_pandas(type(value), "Series", "DataFrame")
    return data and not name.startswith("_")
