"""Tells which assignment a file is work on, when no course says so."""

import re
from collections.abc import Sequence
from pathlib import Path

from autograder.assignments import Assignment
from autograder.submission.read import read_cells
from autograder.submission.records import Cell, UnreadableSubmission
from autograder.submission.syntax import bound_by, statements

DEFINITION = re.compile(r"^[ \t]*def +(\w+)|^(?:\w+\.)?(\w+) *=", re.MULTILINE)


def detect_assignment(path: Path, assignments: Sequence[Assignment]) -> Assignment:
    """The assignment that a file is work on, by its cells, then its name and definitions."""
    cells = read_cells(path, str(path))
    labels = {label for cell in cells for label in cell.labels}
    defined = defined_names(cells)
    words = re.findall("[a-z]+", path.stem.lower())

    def evidence(assignment: Assignment) -> tuple[int, ...]:
        kept = sum(slot.takes_answer and slot.name in labels for slot in assignment.slots)
        shared, is_named = len(defined & assignment.defines), assignment.name in words
        return kept, is_named and shared > 0, shared, is_named

    # A later assignment may use an earlier one's function as a helper, so it wins a tie.
    best = max(reversed(assignments), key=evidence)
    if not any(evidence(best)):
        names = "|".join(assignment.name for assignment in assignments)
        raise UnreadableSubmission(
            f"{path}: it defines nothing that an assignment asks for. "
            f"Check the names of your functions, or say which it is with --assignment {names}"
        )
    return best


def defined_names(cells: Sequence[Cell]) -> set[str]:
    """Functions, even unfinished or broken ones, variables and imported names."""
    written = {"".join(names) for cell in cells for names in DEFINITION.findall(cell.source)}
    return written | bound_by(node for cell in cells for node in statements(cell.source))
