"""Turns off lines that would undo an answer: a stub's `raise`, or a `%reset`."""

import ast
import re
from dataclasses import replace

from autograder.submission.records import Draft
from autograder.submission.syntax import (
    commented_out,
    definitions,
    is_placeholder,
    is_unfinished,
    statements,
)

RESET = re.compile(r"^%reset\b", re.MULTILINE)


def remove_resets(draft: Draft) -> Draft:
    found = [cell for cell in draft.cells if cell.is_own_code and RESET.search(cell.source)]
    cells = [
        replace(cell, source=RESET.sub("# %reset", cell.source)) if cell in found else cell
        for cell in draft.cells
    ]
    return draft.with_cells(cells).noting("`%reset` was turned off", [c.place for c in found])


def remove_leftover_raises(draft: Draft) -> Draft:
    cells, places = [], []
    for cell in draft.cells:
        if cell.is_own_code and not cell.is_blank and (found := _leftovers(cell.source)):
            places.append(cell.place)
            cell = replace(cell, source=commented_out(cell.source, found))
        cells.append(cell)
    text = "A leftover `raise NotImplementedError()` was turned off"
    return draft.with_cells(cells).noting(text, places)


def _leftovers(source: str) -> list[ast.stmt]:
    """A raise inside an `if` or a loop may be meant, so only unconditional ones count."""
    functions = [node for node in definitions(source) if isinstance(node, ast.FunctionDef)]
    blocks = [statements(source), *(function.body for function in functions)]
    begun = [block for block in blocks if not all(map(is_placeholder, block))]
    return [node for block in begun for node in block if is_unfinished(node)]
