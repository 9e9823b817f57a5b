"""Tells which cell of the assignment each cell is: by its ids, or failing that by its text."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from autograder.assignments import Assignment, Role, Slot
from autograder.assignments.exercise_cells import SETUP_START
from autograder.submission.records import Cell, Draft, squeezed
from autograder.submission.syntax import answered

SHARED_WORDS = 0.8
"""Prose with this share of a missing cell's words is that cell, edited."""


def identify(cells: Sequence[Cell], assignment: Assignment) -> Draft:
    slots = assignment.slots
    by_label = {slot.cell["id"]: slot for slot in slots} | {slot.name: slot for slot in slots}
    by_text = _places_by_text(tuple(slots))
    setup = next((slot for slot in slots if slot.role is Role.SETUP), None)

    identified, unlabelled, reached = [], [], -1
    for cell in cells:
        match = next((by_label[label] for label in cell.labels if label in by_label), None)
        if match is None and SETUP_START in cell.source:
            match = setup
        if match is None and cell.source.strip() and (same := by_text.get(squeezed(cell.source))):
            # Blank answers all read alike, so take the next one down the page.
            match = slots[next((index for index in same if index > reached), same[0])]
        if match and match.is_labelled and not cell.has_metadata:
            unlabelled.append(cell.place)
        reached = slots.index(match) if match else reached
        # An answer is never taken for a blank on the word of its own metadata.
        untouched = cell.untouched and not (match and match.takes_answer)
        # The tag that skips a cell must not cost the marks of an exercise's answer.
        runs = cell.runs or bool(answered(cell.source) & assignment.defines)
        identified.append(replace(cell, slot=match, untouched=untouched, runs=runs))
    draft = Draft(assignment, tuple(_with_edited_prose(identified, slots)))
    return draft.noting("Cells without their metadata were recognized by id or text", unlabelled)


@lru_cache(maxsize=16)
def _places_by_text(slots: Sequence[Slot]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for index, slot in enumerate(slots):
        places[squeezed(slot.released)].append(index)
    return places


def _with_edited_prose(cells: list[Cell], slots: Sequence[Slot]) -> list[Cell]:
    filled = {cell.slot for cell in cells}
    missing = {
        s: set(s.released.split()) for s in slots if s.role is Role.PROSE and s not in filled
    }
    for index, cell in enumerate(cells):
        if cell.slot is None and cell.kind != "code":
            words = set(cell.source.split())
            for slot, wanted in missing.items():
                if len(wanted) > 5 and len(wanted & words) >= SHARED_WORDS * len(wanted):
                    cells[index] = replace(cell, slot=slot)
                    del missing[slot]
                    break
    return cells
