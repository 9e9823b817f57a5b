"""What the judge hands back. Terminal, HTML, JSON and gradebook all render these records."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Example:
    """A small call that shows a fault. It is never a hidden case."""

    call: str
    """Python that can be pasted into the student's notebook."""
    result: str
    """For example "returned 5.0, expected 25.0", or the exception and the student's own line."""
    drawing: dict[str, Any] | None = None
    """Plain data for a picture of both results; `Exercise.drawing` gives the forms."""


@dataclass(frozen=True)
class Verdict:
    exercise: str
    criterion: str
    title: str
    passed: bool
    points: float
    """The criterion's default worth. In a course, the source notebook's points replace it."""
    message: str = ""
    """All that the student reads, as plain text: the example, the hint and the section."""
    example: Example | None = None
    mistake: str | None = None
    hint: str = ""
    """The mistake's hint, or else what is known of the fault. Plain text."""
    section: str | None = None
    """A key of `autograder.sections.SECTIONS`."""
    same_cause_as: str | None = None
    """An earlier criterion of this exercise whose message already explains this failure."""
    behaviour: str = ""
    """Equal for wrong answers that give the same results, so that a report can group them."""
    stand_ins: tuple[str, ...] = ()
    """The student's wrong helpers that the judge answered for."""
    stopped: bool = False
    """A limit or a crash ended this criterion, which the instructor is to be told."""

    @property
    def score(self) -> float:
        return self.points if self.passed else 0

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Verdict":
        """The inverse of `dataclasses.asdict`, after a trip through JSON."""
        example = fields["example"] and Example(**fields["example"])
        return cls(**{**fields, "example": example, "stand_ins": tuple(fields["stand_ins"])})
