"""Turns Python functions into the text of notebook cells."""

import ast
import inspect
from collections.abc import Callable, Collection
from textwrap import dedent, indent
from typing import Any

BLANK = "# YOUR CODE HERE\nraise NotImplementedError()"


class _DropAnnotations(ast.NodeTransformer):
    """A notebook has none of the names that our annotations use."""

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.Assign([node.target], node.value, lineno=node.lineno)


def _parse(definition: Any) -> Any:
    tree = _DropAnnotations().visit(ast.parse(dedent(inspect.getsource(definition))).body[0])
    tree.decorator_list = []
    return tree


def body_of(function: Callable[..., Any]) -> str:
    """The function's statements, without its docstring."""
    tree = _parse(function)
    statements = tree.body[1:] if ast.get_docstring(tree) else tree.body
    return "\n".join(ast.unparse(statement) for statement in statements)


def marked_as_solution(body: str) -> str:
    return f"### BEGIN SOLUTION\n{body}\n### END SOLUTION"


def function_cell(target: str, model: Callable[..., Any], body: str, summary: str = "") -> str:
    """A cell that defines `target` with the parameters of `model`, and attaches it if a method."""
    owner, _, name = target.rpartition(".")
    docstring = f'"""{summary}"""\n' if summary else ""
    cell = f"def {name}({ast.unparse(_parse(model).args)}):\n{indent(docstring + body, '    ')}"
    return f"{cell}\n\n\n{target} = {name}" if owner else cell


def class_cell(model: type, without: Collection[str]) -> str:
    """The class as students are given it, less the methods that they are to write."""
    tree = _parse(model)
    tree.body = [node for node in tree.body if getattr(node, "name", None) not in without]
    return ast.unparse(tree)
