"""Brings back an answer that later code pushed aside, as `mean = mean(scores)` does.

Such an answer passed its checks where it stood, but the judge calls it after the last cell.
"""

import ast
import builtins
import textwrap
from collections.abc import Iterator
from dataclasses import replace

from autograder.submission.records import Cell, Draft
from autograder.submission.syntax import (
    attachment,
    bound_by,
    is_placeholder,
    statements,
)

Rescue = tuple[str, str]
"""What is brought back, and the code that does so."""


def recover_overwritten(draft: Draft) -> Draft:
    nodes = [node for cell in draft.to_run for node in statements(cell.source)]
    targets = [exercise.name for exercise in draft.assignment.exercises]
    draft = draft.noting(
        "There are differing versions, of which the last in the notebook was graded",
        [name for name in targets if _has_rivals(name.rpartition(".")[2], nodes)],
        "flagged",
    )
    try:
        rescues = dict([*_functions(nodes, targets), *_methods(nodes, targets), *_builtins(nodes)])
    except RecursionError:  # Code too deeply nested to write out again.
        return draft
    if not rescues:
        return draft
    heading = "# Added in grading, to bring back what later code replaced or left unattached."
    cell = Cell("code", "\n".join([heading, *rescues.values()]))
    draft = replace(draft, cells=(*draft.cells, cell), run_order=(*draft.to_run, cell))
    return draft.noting("Names that were overwritten or unattached were restored", list(rescues))


def _is_answer(node: ast.stmt, name: str) -> bool:
    return isinstance(node, ast.FunctionDef) and node.name == name and not is_placeholder(node)


def _has_rivals(name: str, nodes: list[ast.stmt]) -> bool:
    versions = [node for node in nodes if _is_answer(node, name)]
    try:
        return len(versions) > 1 and len({ast.dump(node) for node in versions}) > 1
    except RecursionError:
        return True


def _only_if(condition: str, code: str) -> str:
    return f"if {condition}:\n{textwrap.indent(code, '    ')}"


def _functions(nodes: list[ast.stmt], targets: list[str]) -> Iterator[Rescue]:
    binds = [bound_by([node]) for node in nodes]
    for name in targets:
        last = max((i for i, node in enumerate(nodes) if _is_answer(node, name)), default=None)
        if last is not None and any(name in names for names in binds[last + 1 :]):
            foreign = f'getattr({name}, "__module__", None) != __name__'
            yield name, _only_if(foreign, ast.unparse(nodes[last]))


def _methods(nodes: list[ast.stmt], targets: list[str]) -> Iterator[Rescue]:
    """Methods that a later `class` statement dropped, or that were never attached."""
    for owner in sorted({name.partition(".")[0] for name in targets if "." in name}):
        lost: dict[str, str] = {}
        held: set[str] = set()
        for node in nodes:
            if isinstance(node, ast.ClassDef) and node.name == owner:
                methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
                held = (held if node.bases else set()) | {method.name for method in methods}
                for method in methods:
                    lost[method.name] = (
                        f"{ast.unparse(method)}\n{owner}.{method.name} = {method.name}"
                    )
            elif (parts := attachment(node)) and parts[0] == owner:
                held.add(parts[1])
                lost[parts[1]] = ast.unparse(node)
            elif isinstance(node, ast.FunctionDef) and f"{owner}.{node.name}" in targets:
                lost[node.name] = f"{owner}.{node.name} = {node.name}"
        for name, code in lost.items():
            if name not in held:
                yield f"{owner}.{name}", _only_if(f'not hasattr({owner}, "{name}")', code)


def _builtins(nodes: list[ast.stmt]) -> Iterator[Rescue]:
    """After `sum = 24` in a scratch cell, no function could call `sum`."""
    for name in sorted(bound_by(nodes) & set(dir(builtins))):
        yield name, _only_if(f"not callable({name})", f"del {name}")
