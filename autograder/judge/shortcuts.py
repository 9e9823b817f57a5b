"""Spots a library call that does a whole exercise. The one place that reads source text."""

import ast
from collections.abc import Iterable, Iterator

from autograder.judge.question import Question


def find_shortcuts(exercises: Iterable[Question], code: Iterable[ast.stmt]) -> dict[str, str]:
    """For each exercise that has one, the call as the student wrote it."""
    imports = {"np": "numpy"}
    definitions: dict[str, ast.AST] = {}
    for statement in code:
        _read(statement, imports, definitions)
    exercises = list(exercises)
    answers = {name for exercise in exercises for name in exercise.defines}
    found = {}
    for exercise in exercises:
        own = exercise.defines[0]
        helpers = {name: node for name, node in definitions.items() if name not in answers - {own}}
        for written in _names_used(own, helpers) if exercise.shortcuts else ():
            root, dot, rest = written.partition(".")
            full = ("" if root in definitions else imports.get(root, "")) + dot + rest
            if any(f"{full}.".startswith(f"{shortcut}.") for shortcut in exercise.shortcuts):
                found[exercise.name] = written
                break
    return found


def _read(statement: ast.stmt, imports: dict[str, str], definitions: dict[str, ast.AST]) -> None:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            for alias in node.names:
                root = alias.name.partition(".")[0]
                imports[alias.asname or root] = alias.name if alias.asname else root
        elif isinstance(node, ast.ImportFrom):
            imports |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
    for node in statement.body if isinstance(statement, ast.ClassDef) else [statement]:
        match node:
            case ast.FunctionDef(name=name):
                definitions[name] = node
            case ast.Assign([ast.Name(name)], ast.Lambda() | ast.Attribute() as value):
                definitions[name] = value


def _names_used(start: str, definitions: dict[str, ast.AST]) -> Iterator[str]:
    """The dotted names in a function and in the student's helpers that it reaches."""
    yield start
    waiting, seen = [start], {start}
    while waiting:
        definition = definitions.get(waiting.pop())
        for node in ast.walk(definition) if definition else ():
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                yield (name := _dotted(node))
                if name in definitions and name not in seen:
                    seen.add(name)
                    waiting.append(name)


def _dotted(node: ast.AST) -> str:
    """`np.linalg.norm` as it stands; a method of some other value, as `.mean`."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id if isinstance(node, ast.Name) else "", *reversed(parts)])
