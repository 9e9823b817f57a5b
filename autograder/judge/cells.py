"""Turns an instructor's functions and classes into the text of notebook cells."""

import __future__

import ast
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from textwrap import indent
from typing import Any

from autograder.errors import CentroidError
from autograder.judge.source import file_of, function_of, global_names, own_file, source_file

BLANK = "# YOUR CODE HERE\nraise NotImplementedError()"
_MARKS = ("mistake", "right_answer", "criterion")


class Code:
    """The source of a function or a class, perhaps with some of its text replaced.

    `provided` has the names that a notebook defines anyway. Whatever else the code takes from
    its file is copied into its cell, so that the cell runs on its own.
    """

    def __init__(
        self, definition: Any, provided: Collection[str] = (), *changes: Mapping[str, str]
    ) -> None:
        self._module, self._path = definition.__module__, file_of(definition)
        self._provided = {"np", *provided}
        file = source_file(self._path)
        node = file.definition(
            definition if isinstance(definition, type) else function_of(definition)
        )
        if isinstance(node, ast.Lambda):
            raise CentroidError("write an answer with `def`, and not as a lambda")
        lines = file.text(node).split("\n")
        if any(changes) and ast.get_docstring(node):
            first = node.end_lineno - len(lines) + 1
            del lines[node.body[0].lineno - first : node.body[0].end_lineno - first + 1]
        self.text = "\n".join(lines)
        for old, new in (pair for change in changes for pair in change.items()):
            if (times := self.text.count(old)) != 1:
                raise CentroidError(f"{old!r} is in {definition.__name__} {times} times, not once")
            self.text = self.text.replace(old, new)

    def tree(self) -> Any:
        indented = self.text[0].isspace()
        parsed: Any = ast.parse(f"if True:\n{self.text}" if indented else self.text).body[0]
        return _ForNotebook().visit(parsed.body[0] if indented else parsed)

    def define(self, name: str, namespace: dict[str, Any]) -> Any:
        """Makes the function in a namespace, which is far quicker than writing its cell."""
        _, margin, rest = re.split(r"(?m)^([ \t]*)def +\w+", self.text, maxsplit=1)
        text = "if True:\n" * bool(margin) + f"{margin}def {name}{rest}"
        exec(compile(text, "<mistake>", "exec", __future__.annotations.compiler_flag), namespace)
        return namespace[name]

    def needs(self, *nodes: ast.AST, also: Collection[str] = ()) -> str:
        """The statements of its file that these nodes depend on, each ending its line."""
        seen = {(self._path, name) for name in self._provided if name not in also}
        names = (name for node in nodes for name in global_names(node) if isinstance(name, str))
        copied = [
            text for name in names for text in self._copy(name, self._module, self._path, seen)
        ]
        return "".join(f"{text}\n" for text in dict.fromkeys(copied))

    def _copy(self, name: str, module: str, path: str, seen: set[Any]) -> Iterator[str]:
        if (path, name) in seen or (name == "np" and "np" in self._provided):
            return
        seen.add((path, name))
        for statement in source_file(path).binding.get(name, ()):
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                plain = _ForNotebook().visit(ast.parse(ast.unparse(statement)))
                for inner in global_names(plain):
                    if isinstance(inner, str):
                        yield from self._copy(inner, module, path, seen)
                yield ast.unparse(plain)
                continue
            aliases = [a for a in statement.names if (a.asname or a.name.split(".")[0]) == name]
            if isinstance(statement, ast.Import):
                yield ast.unparse(ast.Import(aliases))
                continue
            origin, alias = str(statement.module), aliases[0]
            own = own_file(origin, module, path)
            if own and alias.name in source_file(own).binding:
                yield from self._copy(alias.name, origin, own, seen)
                yield from [f"{name} = {alias.name}"] * (name != alias.name)
            else:
                yield ast.unparse(ast.ImportFrom(origin, aliases, statement.level))

    def answer(self, target: str) -> str:
        """A whole answer cell that defines `target`."""
        tree = self.tree()
        if isinstance(tree, ast.ClassDef):
            # A mistake may extend the reference, which then has to come first.
            bases = [base.id for base in tree.bases if isinstance(base, ast.Name)]
            tree.name, tree.body = target, _statements(tree) or [ast.Pass()]
            return self.needs(tree, also=bases) + ast.unparse(tree)
        tree.decorator_list = []
        return self.needs(tree) + _function(target, tree, _unparsed(_statements(tree)))

    def to_fill_in(self, target: str, solved: bool) -> str:
        """The cell of the source notebook if `solved`, and else the one that students get."""
        tree = self.tree()
        if not isinstance(tree, ast.ClassDef):
            tree.decorator_list = []
            return self.needs(tree.args) + self._method(target, tree, solved)
        methods = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
        others = [node for node in _statements(tree) if node not in methods]
        shown = [*tree.bases, *tree.decorator_list, *others]
        shown += [part for method in methods for part in (method.args, *method.decorator_list)]
        parts = [_summary(tree).strip(), _unparsed(others)]
        parts += [self._method(method.name, method, solved) for method in methods]
        tree.body = [ast.Pass()]
        body = indent("\n\n".join(filter(None, parts)), "    ")
        return self.needs(*shown) + ast.unparse(tree).removesuffix("    pass") + body

    def assignment(self, variable: str) -> str:
        """Statements that leave the function's result in a variable."""
        tree = self.tree()
        tree.decorator_list, tree.body = [], _statements(tree)
        *steps, last = tree.body
        returns = [node for node in ast.walk(tree) if isinstance(node, ast.Return)]
        if returns == [last] and last.value:
            code = f"{_unparsed(steps)}\n{variable} = {ast.unparse(last.value)}".lstrip()
        else:
            tree.name = f"work_out_{variable}"
            code = f"{ast.unparse(tree)}\n{variable} = {tree.name}()"
        return self.needs(tree) + code

    def _method(self, target: str, tree: ast.FunctionDef, solved: bool) -> str:
        body = BLANK
        if solved:
            bare = ast.FunctionDef(tree.name, tree.args, tree.body, [])
            body = marked_as_solution(self.needs(bare) + _unparsed(_statements(tree)))
        decorators = "".join(f"@{ast.unparse(each)}\n" for each in tree.decorator_list)
        return decorators + _function(target, tree, _summary(tree) + body)


class _ForNotebook(ast.NodeTransformer):
    """A notebook has none of the names that annotations use, and no exercise to register with."""

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns, node.decorator_list = None, _unmarked(node.decorator_list)
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        node.decorator_list = _unmarked(node.decorator_list)
        # The annotations of a dataclass are its fields.
        for i, each in enumerate(node.body):
            if isinstance(each, ast.AnnAssign):
                each.annotation = ast.Constant(ast.unparse(each.annotation))
            else:
                node.body[i] = self.visit(each)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.Assign([node.target], node.value, lineno=node.lineno)


def _unmarked(decorators: list[ast.expr]) -> list[ast.expr]:
    marks = re.compile(rf"\w+\.({'|'.join(_MARKS)})\b")
    return [each for each in decorators if not marks.match(ast.unparse(each))]


def _statements(tree: Any) -> list[Any]:
    return tree.body[1:] if ast.get_docstring(tree) is not None else tree.body


def _unparsed(statements: list[Any]) -> str:
    return "\n".join(map(ast.unparse, statements))


def _summary(tree: Any) -> str:
    first = (ast.get_docstring(tree) or "").partition("\n")[0]
    first = first.replace("\\", "\\\\").replace('"""', "'''") + " " * first.endswith('"')
    return f'"""{first}"""\n' if first else ""


def _function(target: str, tree: ast.FunctionDef, body: str) -> str:
    """A cell that defines `target`, and attaches it to its class if it is a method."""
    owner, _, name = target.rpartition(".")
    cell = f"def {name}({ast.unparse(tree.args)}):\n{indent(body or 'pass', '    ')}"
    return f"{cell}\n\n\n{target} = {name}" if owner else cell


def marked_as_solution(body: str) -> str:
    return f"### BEGIN SOLUTION\n{body}\n### END SOLUTION"


def function_cell(target: str, function: Callable[..., Any], body: str) -> str:
    """A cell that defines `target` with the parameters of `function`."""
    return _function(target, Code(function).tree(), body)


def class_cell(model: type, without: Collection[str] = ()) -> str:
    """The class as students are given it, less the methods that they are to write."""
    code = Code(model, [model.__name__])
    tree = code.tree()
    tree.body = [node for node in tree.body if getattr(node, "name", None) not in without]
    return code.needs(tree) + ast.unparse(tree)


def body_of(function: Callable[..., Any]) -> str:
    """The function's statements, without its docstring."""
    return _unparsed(_statements(Code(function).tree()))
