"""Puts one cell in each place that asks for code. Any other version stays, as an extra cell."""

from dataclasses import replace

from autograder.assignments import Role, Slot
from autograder.submission.records import Cell, Draft
from autograder.submission.repairs.layout import gaps
from autograder.submission.syntax import answered, bound_by, statements


def place_code_answers(draft: Draft) -> Draft:
    slots = [slot for slot in draft.assignment.slots if slot.role in (Role.ANSWER, Role.FREE)]
    for slot in slots:
        draft = _settle_copies(draft, slot)
    for slot in slots:
        draft = _adopt(draft, slot)
    return draft


def _asks_for(slot: Slot) -> set[str]:
    return bound_by(statements(slot.released))


def _settle_copies(draft: Draft, slot: Slot) -> Draft:
    claims = [cell for cell in draft.cells if cell.slot is slot]
    if len(claims) < 2:
        return draft
    names = _asks_for(slot)
    best = max(claims, key=lambda c: (not c.is_blank, bool(answered(c.source) & names), c.position))
    cells = [
        replace(cell, slot=None) if cell in claims and cell is not best else cell
        for cell in draft.cells
        if cell is best or cell not in claims or not _adds_nothing(cell, best)
    ]
    return draft.with_cells(cells).noting("Cells had been copied", [best.place])


def _adds_nothing(copy: Cell, best: Cell) -> bool:
    return copy.is_blank or copy.source == best.source


def _adopt(draft: Draft, slot: Slot) -> Draft:
    """Fill a blank or missing place with the student's own cell that answers it."""
    held = next((cell for cell in draft.cells if cell.slot is slot), None)
    if held and not (held.is_blank and draft.assignment.exercises):
        return draft
    own = [cell for cell in draft.cells if cell.slot is None and cell.is_own_code]
    index, between = draft.assignment.slots.index(slot), gaps(draft)
    if not draft.assignment.exercises:
        # An ordinary notebook runs from top to bottom, so no cell may move.
        own = [cell for cell in own if index in between[cell]]
    names = _asks_for(slot)
    found = [cell for cell in own if answered(cell.source) & names][-1:]
    if not found and not draft.assignment.exercises:
        found = own[:1]
    if not found:
        return draft
    cells = [replace(c, slot=slot) if c is found[0] else c for c in draft.cells if c is not held]
    draft = draft.with_cells(cells)
    if not slot.takes_answer:
        return draft
    in_place = not held and index in between[found[0]]
    text = "Answers were recognized by their code" if in_place else "Answers were found elsewhere"
    return draft.noting(text, [f"{slot.name} in {found[0].place}"])
