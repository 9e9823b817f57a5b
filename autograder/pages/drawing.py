"""Lays out a student's result beside the expected one, for `drawing.html` to draw."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from autograder.pages.frame import WIDTH, Frame, Point

Ball = tuple[Point, Fraction]

MOST_POINTS = 200


@dataclass(frozen=True)
class Scene:
    points: list[Point]
    labels: list[int]
    centers: list[Point]
    spheres: list[Ball]
    envelope: Ball | None

    @classmethod
    def read(cls, scene: dict[str, Any]) -> "Scene":
        return cls(
            [_point(point) for point in scene["points"]],
            [int(label) for label in scene.get("labels", [])],
            [_point(center) for center in scene.get("centers", [])],
            [_ball(*sphere) for sphere in scene.get("spheres", [])],
            _ball(*scene["envelope"]) if "envelope" in scene else None,
        )

    def corners(self) -> Iterator[Point]:
        """Points such that a frame that shows them shows everything."""
        yield from (*self.points, *self.centers)
        for centroid, radius in filter(None, (*self.spheres, self.envelope)):
            yield tuple(x - radius for x in centroid)
            yield tuple(x + radius for x in centroid)

    def cluster_of(self, i: int) -> int | None:
        """None for a point whose label names no center."""
        label = self.labels[i] if self.labels else 0
        return label if 0 <= label < max(1, len(self.centers)) else None


@dataclass(frozen=True)
class Panel:
    title: str
    scene: Scene
    cut_off: bool
    """Part of the scene lies outside the frame."""


@dataclass(frozen=True)
class Drawing:
    frame: Frame
    panels: tuple[Panel, Panel]
    differing: frozenset[int]
    """The points that the two results label differently."""
    width: int = WIDTH


def draw(data: dict[str, Any] | None) -> Drawing | None:
    """None if there is nothing that can be drawn. The numbers are on the page in any case."""
    if data is None or len(data["expected"].get("points", [])) > MOST_POINTS:
        return None
    try:
        returned, expected = Scene.read(data["returned"]), Scene.read(data["expected"])
        dimensions = {len(point) for scene in (returned, expected) for point in scene.corners()}
    except (TypeError, ValueError, KeyError, OverflowError):
        return None
    labelled = all(len(scene.labels) in (0, len(scene.points)) for scene in (returned, expected))
    if dimensions not in ({1}, {2}) or not expected.points or not labelled:
        return None
    frame = Frame.around(list(expected.corners()), list(returned.corners()))
    cut_off = not all(map(frame.shows, returned.corners()))
    pairs = enumerate(zip(returned.labels, expected.labels, strict=False))
    return Drawing(
        frame,
        (Panel("Yours", returned, cut_off), Panel("Expected", expected, False)),
        frozenset(i for i, (one, other) in pairs if one != other),
    )


def _point(coordinates: list[float]) -> Point:
    return tuple(Fraction(float(x)) for x in coordinates)


def _ball(centroid: list[float], radius: float) -> Ball:
    return _point(centroid), Fraction(max(float(radius), 0))
