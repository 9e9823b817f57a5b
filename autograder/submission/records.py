"""What passes between the stages: find, read, repair, run, judge."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from autograder.assignments import Assignment, Role, Slot
from autograder.assignments.cells import Notebook
from autograder.errors import CentroidError
from autograder.judge import Verdict

NoteKind = Literal["repaired", "flagged", "stopped", "held"]
"""A note that is "held" keeps the score from being final until the instructor has looked."""


class UnreadableSubmission(CentroidError):
    """There is nothing to grade. The submission has failed, and gets no score, not even 0."""


@dataclass(frozen=True)
class Note:
    """Something for the instructor to know."""

    kind: NoteKind
    what: str
    places: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    """The grade ids that a held note is about. Marking all of them by hand lifts the hold."""

    @property
    def text(self) -> str:
        return f"{self.what}: {listing(self.places)}." if self.places else self.what


@dataclass(frozen=True, eq=False)
class Cell:
    """A cell of a submission. Its stored outputs and metadata are never carried along."""

    kind: str
    source: str
    position: int = -1
    """Where it stood in the file, from 0. A cell that was put back has no position."""
    labels: tuple[str, ...] = ()
    """The ids it came with, best first."""
    has_metadata: bool = False
    """It still has nbgrader's."""
    untouched: bool = False
    """It matches its own checksum, so it is as some release of the assignment had it."""
    images: Mapping[str, Any] = field(default_factory=dict)
    slot: Slot | None = None
    """Its place in the assignment. A cell that the student added has none."""
    runs: bool = True

    @classmethod
    def restored(cls, slot: Slot, position: int = -1) -> "Cell":
        """The cell as the assignment has it."""
        # A stub that is put back must not run, or it could undo an answer that was not recognized.
        runs = not slot.takes_answer and not is_skipped(slot.cell["metadata"])
        return cls(slot.kind, slot.cell["source"], position, slot=slot, runs=runs)

    @property
    def role(self) -> Role | None:
        return self.slot.role if self.slot else None

    @property
    def is_own_code(self) -> bool:
        """Code that will run, and that the student was free to write."""
        own = self.role in (None, Role.ANSWER, Role.WRITTEN, Role.FREE)
        return own and self.kind == "code" and self.runs

    @property
    def has_hidden_tests(self) -> bool:
        slot = self.slot
        return slot is not None and self.kind == "code" and slot.released != slot.cell["source"]

    @property
    def is_blank(self) -> bool:
        stub = self.slot is not None and same_text(self.source, self.slot.released)
        return stub or self.untouched or not self.source.strip()

    @property
    def place(self) -> str:
        """How a note refers to it."""
        if self.slot and self.slot.takes_answer:
            return f"the answer cell for {self.slot.name}"
        return f"cell {self.position + 1}" if self.position >= 0 else "a cell that was put back"


@dataclass(frozen=True)
class Draft:
    """A notebook on its way through the repairs."""

    assignment: Assignment
    cells: tuple[Cell, ...]
    notes: tuple[Note, ...] = ()
    run_order: tuple[Cell, ...] | None = None
    """The code cells as they are to run, where that is not from top to bottom."""
    documents: tuple[str, ...] = ()
    """The student's files that only a person can read, less the pictures shown in cells."""
    unseen: tuple[str, ...] = ()
    """Other files that may hold work on this notebook, and were not graded."""

    @property
    def to_run(self) -> tuple[Cell, ...]:
        if self.run_order is not None:
            return self.run_order
        skipped = (Role.SETUP, Role.CRITERION)
        return tuple(c for c in self.cells if c.kind == "code" and c.runs and c.role not in skipped)

    def with_cells(self, cells: list[Cell]) -> "Draft":
        return replace(self, cells=tuple(cells))

    def changing(self, change: Callable[[Cell], Cell]) -> "Draft":
        """Apply `change` to each cell, and keep the order in which the cells run."""
        new = {cell: change(cell) for cell in self.cells}
        order = self.run_order and tuple(new[cell] for cell in self.run_order if new[cell].runs)
        return replace(self, cells=tuple(new.values()), run_order=order)

    def noting(self, what: str, places: list[str], kind: NoteKind = "repaired") -> "Draft":
        """Note that this happened in these places, if in any. The same thing is noted once."""
        if not places:
            return self
        notes = {note.what: note for note in self.notes}
        earlier = notes[what].places if what in notes else ()
        notes[what] = Note(kind, what, tuple(dict.fromkeys([*earlier, *places])))
        return replace(self, notes=tuple(notes.values()))


@dataclass(frozen=True)
class Result:
    """One graded notebook."""

    name: str
    file: str | None
    """The file that was graded, or None if this one of several notebooks was not handed in."""
    notebook: Notebook
    """Repaired, with fresh outputs, and safe to show in the formgrader."""
    verdicts: tuple[Verdict, ...]
    scores: Mapping[str, float | None]
    """By grade id. None awaits the instructor's mark."""
    answers: Mapping[str, str | None]
    """By grade id, a digest of each answer. None was left blank."""
    versions: Mapping[str, str]
    """By grade id, a digest of all the work that a mark or a comment on that cell is about."""
    notes: tuple[Note, ...]
    student_notes: tuple[str, ...]
    timed_out: bool = False
    """A time limit was reached, which on a busy machine is reason to grade it again alone."""

    @property
    def score(self) -> float:
        return sum(verdict.score for verdict in self.verdicts)

    @property
    def max_score(self) -> float:
        return sum(verdict.points for verdict in self.verdicts)


def is_skipped(metadata: Mapping[str, Any]) -> bool:
    """Whether a cell has the tag with which nbgrader leaves it out of a run."""
    tags = metadata.get("tags")
    return isinstance(tags, list) and "skip-execution" in tags


def squeezed(text: str) -> str:
    """Text without the differences in spacing that editors and formatters make."""
    return "".join(text.split())


def same_text(one: str, other: str) -> bool:
    return one == other or squeezed(one) == squeezed(other)


def listing(items: Sequence[str], most: int = 6) -> str:
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
