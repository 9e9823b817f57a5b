"""Where a drawing's numbers fall on the screen. Fractions keep 1e308 and 1e-308 in order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

Point = tuple[Fraction, ...]

WIDTH, TALLEST, SHORTEST = 280, 220, 100
MARGIN = 22
# A wrong result this many times farther off than the data is wide is left out of view.
FARTHEST = 2
LONGEST_TICK = 5


@dataclass(frozen=True)
class Frame:
    """One scale for both axes, so that a circle is round and the nearest center looks it."""

    middle: Point
    scale: Fraction
    height: int

    @classmethod
    def around(cls, needed: Sequence[Point], wanted: Sequence[Point]) -> "Frame":
        middle, spans = _extent(needed)
        size = max(spans) or max(map(abs, middle)) or Fraction(1)
        near = [
            point
            for point in wanted
            if all(abs(x - m) <= (FARTHEST + 1) * size for x, m in zip(point, middle, strict=True))
        ]
        middle, spans = _extent([*needed, *near])
        rooms = (WIDTH - 2 * MARGIN, TALLEST - 2 * MARGIN)
        scales = [room / span for room, span in zip(rooms, spans, strict=False) if span]
        scale = min(scales, default=rooms[0] / size / 2)
        tall = spans[1] * scale + 2 * MARGIN if len(spans) == 2 else 0
        return cls(middle, scale, max(SHORTEST, math.ceil(tall)))

    @property
    def is_line(self) -> bool:
        return len(self.middle) == 1

    def length(self, distance: Fraction) -> float:
        """In pixels, and never so many that a browser would falter."""
        most = Fraction(100_000)
        return round(float(max(-most, min(most, distance * self.scale))), 1)

    def place(self, point: Point) -> tuple[float, float]:
        offsets = [self.length(x - m) for x, m in zip(point, self.middle, strict=True)]
        up = 0 if self.is_line else offsets[1]
        return round(WIDTH / 2 + offsets[0], 1), round(self.height / 2 - up, 1)

    def shows(self, point: Point) -> bool:
        x, y = self.place(point)
        return 0 <= x <= WIDTH and 0 <= y <= self.height

    def ticks(self, axis: int) -> list[tuple[float, str]]:
        """Round values and their pixels. A value too long to fit has no label."""
        least = 32 / self.scale
        power = math.floor(math.log10(least.numerator) - math.log10(least.denominator))
        step = next(s for m in (1, 2, 5, 10, 20) if (s := m * Fraction(10) ** power) >= least)
        middle, pixels = self.middle[axis], (WIDTH, self.height)[axis]
        reach = Fraction(pixels - 8, 2) / self.scale
        ticks = []
        for i in range(math.ceil((middle - reach) / step), math.floor((middle + reach) / step) + 1):
            offset = self.length(i * step - middle) * (-1 if axis else 1)
            ticks.append((round(pixels / 2 + offset, 1), _label(i * step)))
        return ticks if all(text for _, text in ticks) else [(at, "") for at, _ in ticks]


def _extent(points: Sequence[Point]) -> tuple[Point, Point]:
    """The middle of the box around the points, and its sides."""
    axes = [(min(values), max(values)) for values in zip(*points, strict=True)]
    return tuple((low + high) / 2 for low, high in axes), tuple(high - low for low, high in axes)


def _label(value: Fraction) -> str:
    text = f"{float(value):g}" if abs(value) < 10**LONGEST_TICK else ""
    fits = text and len(text) <= LONGEST_TICK and Fraction(text) == value
    return text.replace("-", "−") if fits else ""
