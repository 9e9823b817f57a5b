"""What a module in `formats/` is given, and what it gives back."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

from autograder.lms.entries import Entry
from autograder.lms.people import Person
from autograder.tables import Row, Table


@dataclass(frozen=True)
class Context:
    """What the course can tell a reader of downloads."""

    assignment: str
    notebooks: tuple[str, ...]  # without .ipynb
    other_assignments: tuple[str, ...]
    students: frozenset[str]  # the class list's ids, squashed
    zone: tzinfo


@dataclass(frozen=True, slots=True)
class Found:
    """An entry with a file or folder name that fits the LMS's pattern."""

    entry: Entry
    match: re.Match[str]
    depth: int

    @property
    def file(self) -> "File":
        """Under the student's own name for it: the pattern's group `file`, and all below."""
        own_name = self.match.groupdict().get("file")
        below = self.entry.parts[self.depth + 1 :]
        return File(self.entry, (own_name, *below) if own_name else below)


@dataclass(frozen=True, slots=True)
class File:
    entry: Entry
    parts: tuple[str, ...]  # empty for the LMS's own record of an attempt


@dataclass(frozen=True, slots=True)
class Attempt:
    people: tuple[Person, ...]
    files: tuple[File, ...]
    serial: int = 0  # greater for a later attempt, in any download of this LMS; 0 if unknown
    time: datetime | None = None  # with its zone, and only as the LMS states it
    late: bool = False
    feedback_name: str = ""  # what the LMS's feedback zip must call the page
    notes: tuple[str, ...] = ()

    @property
    def has_work(self) -> bool:
        return any(file.entry.is_work for file in self.files)


@dataclass(frozen=True)
class Listed:
    """A student's row in a grade file."""

    row: Row
    person: Person
    group: str = ""
    time: datetime | None = None  # of the submission, without a zone
    late: bool = False
    locked: bool = False


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    maximum: str = ""  # as the file spells it


@dataclass(frozen=True)
class Sheet:
    students: Sequence[Listed]
    columns: Sequence[Column]
    one_assignment: bool = False  # so its only grade column needs no name


@dataclass(frozen=True)
class Lms:
    name: str
    pattern: re.Pattern[str]  # the file or folder name by which a download marks a submission
    read_attempts: Callable[[Sequence[Found], Context], Iterable[Attempt]]
    is_header: Callable[[Sequence[str]], bool]
    read_sheet: Callable[[Table], Sheet]


def grouped(found: Iterable[Found], *groups: str) -> Iterable[list[Found]]:
    """Gather the entries that agree in these groups of the pattern."""
    gathered: dict[tuple[str, ...], list[Found]] = {}
    for item in found:
        gathered.setdefault(tuple(item.match[name] for name in groups), []).append(item)
    return gathered.values()
