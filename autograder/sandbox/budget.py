"""How the submission's CPU time is shared among its cells and criteria."""

# However busy the machine, a step ends after this many times its allowance, and a little more.
WALL_FACTOR = 20
WALL_SECONDS = 10


class Budget:
    """Once something has run out of time, each later step gets only a part of what is left.

    One endless function, called from four cells, would otherwise use the whole budget, and the
    right functions after it would never be judged.
    """

    def __init__(self, seconds: float, parts: int) -> None:
        self.left = seconds
        self.exhausted = f"used up its share of the submission's {seconds:g} s of CPU time"
        self._parts = parts
        self._overrun = False

    @property
    def share(self) -> float:
        return self.left / self._parts if self._overrun else self.left

    def spend(self, seconds: float, overrun: bool = False) -> None:
        self.left -= seconds
        self._overrun |= overrun


class Clock:
    """Times one step. Waiting for a core is free, so that a busy machine changes no grade."""

    def __init__(self, budget: Budget, seconds: float) -> None:
        self._budget = budget
        self._seconds = seconds
        self._wind()

    def _wind(self) -> None:
        self._allowed = min(self._seconds, self._budget.share)
        self._wall_left = WALL_FACTOR * self._allowed + WALL_SECONDS
        self._overdue = 0
        self.used = 0.0
        self.slept = 0.0
        self.overrun: str | None = None

    def tick(self, seconds: float) -> int:
        """For how many ticks, this one included, the time has been up."""
        # Counted and not read off a clock, so that suspending the grader costs a student nothing.
        self._wall_left -= seconds
        self.overrun = self.overrun or self._reason()
        self._overdue += self.overrun is not None
        return self._overdue

    def settle(self) -> None:
        """Charges the budget, and starts again with what it can still spare."""
        self._budget.spend(max(self.used, self.slept), self.overrun is not None)
        self._wind()

    def _reason(self) -> str | None:
        if self.used > self._allowed:
            reason = f"used more than {self._seconds:g} s of CPU time"
        elif self.slept > self._allowed or self._wall_left < 0:
            reason = f"slept or waited for more than {self._seconds:g} s"
        else:
            return None
        return reason if self._allowed == self._seconds else self._budget.exhausted
