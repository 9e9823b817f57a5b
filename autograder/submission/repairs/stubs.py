"""Turns off a stub wherever the student has answered it in another place."""

import ast
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec

from autograder.assignments import Assignment, Role
from autograder.submission.records import Draft
from autograder.submission.syntax import (
    answered,
    attachment,
    bound_by,
    commented_out,
    definitions,
    is_placeholder,
    statements,
)


def silence_stubs(draft: Draft) -> Draft:
    sources = [cell.source for cell in draft.cells if cell.is_own_code]
    done = _stub_names(draft.assignment) & {name for text in sources for name in answered(text)}
    real = [node for text in sources for node in statements(text) if not is_placeholder(node)]
    functions, has_exercises = bound_by(real), bool(draft.assignment.exercises)
    if any(map(_imports_all_of_own_module, real)):
        done = _stub_names(draft.assignment)

    def stubs(source: str) -> Iterator[ast.stmt]:
        nodes = list(definitions(source) if has_exercises else statements(source))
        for index, node in enumerate(nodes):
            if is_placeholder(node) and (names := bound_by([node]) & done):
                later = (each for each in nodes[index + 1 :] if not is_placeholder(each))
                if not names & bound_by(later):
                    yield node
            elif (parts := attachment(node)) and parts[2] in done - functions:
                yield node  # It would attach a stub over a method written inside the class.

    cells, places = [], []
    for cell in draft.cells:
        if cell.is_own_code and (found := list(stubs(cell.source))):
            places.append(cell.place)
            cell = replace(cell, source=commented_out(cell.source, found))
        cells.append(cell)
    return draft.with_cells(cells).noting("Stubs that would undo an answer were turned off", places)


def _imports_all_of_own_module(node: ast.stmt) -> bool:
    """Any of the answers could be in there."""
    match node:
        case ast.ImportFrom(module=str(module), names=[ast.alias("*")]):
            package = module.partition(".")[0]
            return package not in sys.modules and find_spec(package) is None
    return False


def _stub_names(assignment: Assignment) -> set[str]:
    if assignment.exercises:
        return assignment.defines
    # A function that is asked for twice is two questions, and the first does not answer the second.
    code = [slot for slot in assignment.slots if slot.kind == "code"]
    times = Counter(name for slot in code for name in bound_by(statements(slot.released)))
    return {
        node.name
        for slot in code
        for node in statements(slot.released)
        if slot.role is Role.ANSWER and isinstance(node, ast.FunctionDef) and times[node.name] == 1
    }
