"""One submission's answers, wherever they run, with what may be shown kept apart from the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

import numpy as np

from autograder.values.catalog import STANDARD
from autograder.values.kind import Json
from autograder.values.opaque import Opaque
from autograder.values.sequences import items_of

# Reading a variable takes no time, unless its value is an object that was made to.
SHARE_FOR_A_VARIABLE = 0.2
LONGEST_TYPED = 5_000


class Runner(Protocol):
    """Wherever the answers are: a sandbox's session, or this process."""

    def call(
        self,
        requests: Sequence[Json],
        answer: Callable[[Json], Json] | None = None,
        share: float = 1.0,
        then: Sequence[Sequence[Json]] = (),
    ) -> tuple[list[Json], str | None]:
        """The replies so far, and why they stopped short. `share` is of a criterion's time.

        `then` has the batches that are wanted next, each with as much time. A runner may go on to
        some of them, if that is quicker than being called again.
        """

    def restart(self) -> None:
        """Forget every earlier call."""


@dataclass(frozen=True)
class Reading:
    """A variable of the notebook. It is the student's, so trust none of it."""

    exact: Any = None
    """Of any supported kind. None if the variable is missing or is still `...`."""
    stopped: str = ""
    """Why it could not be read, if a limit or a crash was the cause."""

    @property
    def value(self) -> Any:
        """As a typed answer: None, a number, text, or lists of those. `show` words the rest."""
        return _typed(self.exact)


class Answers:
    def __init__(
        self,
        runner: Runner,
        seed: int = 0,
        see: Callable[[Any], str] = lambda section: "",
        points: Mapping[tuple[str, str], float] | None = None,
    ) -> None:
        self.seed = seed
        """The course's secret. It is 0 in the practice checks."""
        self.see = see
        """Gives the line that sends a student to a section."""
        self.attempts: dict[str, Any] = {}
        """The questions that have been begun, by name."""
        self._runner, self._points = runner, points
        self._saw_hidden = False

    def read(self, variable: str, share: float = SHARE_FOR_A_VARIABLE) -> Reading:
        replies, stopped = self.call([{"variable": variable}], share=share)
        if not replies or not isinstance(replies[0], dict):
            return Reading(stopped=stopped or "gave no reply")
        if "error" in replies[0]:
            return Reading(Opaque("a value that could not be read"))
        return Reading(STANDARD.read(replies[0].get("value")))

    def call(
        self,
        requests: Sequence[Json],
        answer: Callable[[Json], Json] | None = None,
        share: float = 1.0,
        hidden: bool = False,
        then: Sequence[Sequence[Json]] = (),
    ) -> tuple[list[Json], str | None]:
        # Code that has seen a hidden case could hand it back in a result that the student reads.
        if self._saw_hidden and not hidden:
            self._runner.restart()
        self._saw_hidden = hidden
        return self._runner.call(requests, answer, share, then)

    def is_wrong(self, question: str) -> bool:
        """Whether another question's answer is known to fail, as a helper may."""
        return question in self.attempts and self.attempts[question].is_wrong

    def worth(self, question: str, criteria: Sequence[Any]) -> dict[str, float]:
        """The points of each criterion. One whose cell the instructor deleted has none."""
        if self._points is None:
            return {criterion.name: criterion.points for criterion in criteria}
        return {each.name: self._points.get((question, each.name), 0) for each in criteria}


def _typed(value: Any) -> Any:
    if (items := items_of(value)) is not None:
        return [_typed(item) for item in items]
    if isinstance(value, np.ndarray | np.generic):
        return _typed(value.item())
    if isinstance(value, int | Fraction) and not -1e300 < value < 1e300:
        return Opaque("a number too large to check")
    if isinstance(value, Fraction | bool):
        return float(value)
    return value[:LONGEST_TYPED] if isinstance(value, str) else value
