"""Turns answers back into code, or into Markdown, where a slip of the keyboard changed them."""

import ast
import re
from collections import Counter
from dataclasses import replace

from autograder.submission.records import Cell, Draft
from autograder.submission.syntax import answered, bound_by, mentions, parse, statements

FENCED = re.compile(r"^```[ \w]*\n(.*?)^```", re.MULTILINE | re.DOTALL)
HELPERS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def restore_cell_types(draft: Draft) -> Draft:
    asked = draft.assignment.defines
    code = [cell for cell in draft.cells if cell.kind == "code"]
    present = {name for cell in code for name in answered(cell.source)}
    own = [cell for cell in draft.cells if cell.slot is None or cell.slot.takes_answer]
    used = {name for cell in own for name in mentions(_as_code(cell))}
    claims = Counter(cell.slot for cell in draft.cells)

    def supplies_something(cell: Cell) -> bool:
        """Text that only repeats running code is an old attempt, turned off on purpose."""
        source = _as_code(cell)
        helpers = bound_by(node for node in statements(source) if isinstance(node, HELPERS))
        return bool(
            asked and parse(source) and (answered(source) & asked | helpers & used) - present
        )

    def restored(cell: Cell) -> Cell:
        slot = cell.slot
        if slot and slot.kind == cell.kind:
            return cell
        if slot and slot.kind != "code":
            is_answer = cell.kind == "code" and answered(cell.source) & asked
            return replace(cell, slot=None) if is_answer else replace(cell, kind=slot.kind)
        if cell.kind == "code":
            return cell
        replaced = answered(_as_code(cell)) & asked & present
        if supplies_something(cell) or (slot and claims[slot] == 1 and not replaced):
            return replace(cell, kind="code", source=_as_code(cell))
        return replace(cell, slot=None)

    cells = [restored(cell) for cell in draft.cells]
    changed = [
        new.place for old, new in zip(draft.cells, cells, strict=True) if old.kind != new.kind
    ]
    return draft.with_cells(cells).noting("Cells were changed back to their right type", changed)


def _as_code(cell: Cell) -> str:
    if cell.kind == "code" or cell.source.count("```") > 100:
        return cell.source
    return "\n".join(FENCED.findall(cell.source)) or cell.source
