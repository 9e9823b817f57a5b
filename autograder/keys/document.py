"""A solution or a sheet as a list of blocks, before it takes the form of any one format.

Mathematics is written once, in Unicode, and stands between dollar signs in running text.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Title:
    """Starts a page. It may hold a user's text, so it is never read as mathematics."""

    text: str
    subtitle: str


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Equation:
    """Expressions that are all equal, shown on one line if they fit."""

    sides: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Choices:
    """Lettered options, side by side if they are short."""

    options: tuple[tuple[str, str], ...]

    @property
    def are_short(self) -> bool:
        return all(len(text) < 24 for _, text in self.options)


@dataclass(frozen=True)
class Space:
    """Room for a student's working."""


Block = Title | Heading | Paragraph | Equation | Table | Choices | Space


def equation(*sides: str) -> Equation:
    """Leaves out a step that says the same as the one before it."""
    following = (*sides[1:], "")
    return Equation(tuple(a for a, b in zip(sides, following, strict=True) if a != b))
