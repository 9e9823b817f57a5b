"""What can be told about a cell's code without running it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from autograder.sandbox.salvage import salvage, syntax_tree

MAX_CHARACTERS = 200_000
"""Longer code is run as it is. Parsing it here, outside the sandbox, would have no limits."""
MAX_BROKEN_LINES = 1000

IPYTHON_LINE = re.compile(r"^([ \t]*+)(\w+ *= *)?(?:[%!?].*|[\w.]+\?+|pip install .*)$", re.M)
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@lru_cache(maxsize=256)
def parse(source: str) -> ast.Module | None:
    """The syntax tree, with the cell's own line numbers, or None if it is not Python."""
    if len(source) > MAX_CHARACTERS:
        return None
    return syntax_tree(source) or syntax_tree(_as_python(source))


@lru_cache(maxsize=256)
def statements(source: str) -> list[ast.stmt]:
    """The top-level statements. Like the sandbox, this passes over any with a syntax error."""
    tree = parse(source)
    if tree is None and len(source) <= MAX_CHARACTERS and source.count("\n") <= MAX_BROKEN_LINES:
        tree = parse(salvage(source, _as_python))
    return tree.body if tree else []


def statements_however_long(source: str) -> list[ast.stmt]:
    """For a check that padding a cell must not get around."""
    if len(source) <= MAX_CHARACTERS:
        return statements(source)
    tree = syntax_tree(source) or syntax_tree(_as_python(source))
    return tree.body if tree else []


def _as_python(source: str) -> str:
    source = re.sub(r"(?m)^%pylab\b.*", "from pylab import *", source)
    return IPYTHON_LINE.sub(r"\1\2...", source)


def outer_nodes(nodes: Iterable[ast.AST], closed: tuple[type, ...] = SCOPES) -> Iterator[ast.AST]:
    """Every node that is not inside a function or a class."""
    pending = list(nodes)
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, closed):
            pending.extend(ast.iter_child_nodes(node))


def bound_by(nodes: Iterable[ast.AST]) -> set[str]:
    """The notebook's variables that these statements set."""
    return set().union(*map(_bound_by_one, nodes))


@lru_cache(maxsize=4096)  # Each repair asks about the same statements again.
def _bound_by_one(statement: ast.AST) -> set[str]:
    names = set()
    for node in outer_nodes([statement], SCOPES + COMPREHENSIONS):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
    return names


def read_by(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


@lru_cache(maxsize=256)
def mentions(source: str) -> set[str]:
    """Every name that the code reads, inside functions too."""
    return read_by(outer_nodes(statements(source), closed=()))


def reached_from(names: set[str], sources: Iterable[str]) -> set[str]:
    """These names, and all that their definitions in `sources` use, however indirectly."""
    uses: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        for name, used in _uses(source):
            uses[name] |= used
    reached = set(names)
    while more := {used for name in reached for used in uses.get(name, ())} - reached:
        reached |= more
    return reached


@lru_cache(maxsize=256)
def _uses(source: str) -> list[tuple[str, set[str]]]:
    pairs = ((node, free_names(node)) for node in definitions(source))
    return [(name, used) for node, used in pairs for name in bound_by([node])]


@lru_cache(maxsize=1024)
def free_names(node: ast.AST) -> set[str]:
    """The names that a statement reads, less its own parameters and local variables."""
    nodes = list(ast.walk(node))
    parameters = {each.arg for each in nodes if isinstance(each, ast.arg)}
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return read_by(nodes) - parameters - stored


def disturbed_by(nodes: Sequence[ast.stmt]) -> set[str]:
    """The names that statements set or delete. After `import *`, that could be any: "*"."""
    return bound_by(nodes).union(*map(_deleted_by_one, nodes))


@lru_cache(maxsize=4096)
def _deleted_by_one(statement: ast.stmt) -> set[str]:
    deleted = [each.targets for each in outer_nodes([statement]) if isinstance(each, ast.Delete)]
    return {each.id for targets in deleted for each in targets if isinstance(each, ast.Name)}


def is_one_function(source: str) -> bool:
    return [type(node) for node in statements(source)] == [ast.FunctionDef]


def is_unfinished(node: ast.stmt) -> bool:
    """`raise NotImplementedError`, with or without a call."""
    match node:
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def is_placeholder(node: ast.stmt) -> bool:
    """A statement, or a whole function, that stands where an answer should be."""
    match node:
        case ast.FunctionDef(body=body):
            return all(is_placeholder(inner) for inner in body)
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
        case ast.Assign(value=ast.Constant(value)) | ast.Return(ast.Constant(value)):
            return value is None or value is ...
    return is_unfinished(node)


def attachment(node: ast.stmt) -> tuple[str, str, str] | None:
    """The three names in a statement such as `SsNode.search = search`."""
    match node:
        case ast.Assign([ast.Attribute(ast.Name(owner), attribute)], ast.Name(function)):
            return owner, attribute, function
    return None


def definitions(source: str) -> Iterator[ast.stmt]:
    """The top-level statements, each class followed by its methods."""
    for node in statements(source):
        yield node
        if isinstance(node, ast.ClassDef):
            yield from (inner for inner in node.body if isinstance(inner, ast.FunctionDef))


@lru_cache(maxsize=256)
def answered(source: str) -> set[str]:
    """The variables, functions and methods to which the code gives more than a placeholder."""
    nodes = list(definitions(source))
    real = [node for node in nodes if not is_placeholder(node)]
    # An answer with a syntax error is still an answer.
    written = set() if parse(source) else set(re.findall(r"^[ \t]*def +(\w+)", source, re.M))
    attached = {
        target.attr
        for node in real
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Attribute) and getattr(node.value, "id", None) != target.attr
    }
    return bound_by(real) | attached | (written - bound_by(nodes))


def commented_out(source: str, nodes: Iterable[ast.stmt]) -> str:
    """The code with these statements turned off, on the same lines as before."""
    lines = source.split("\n")
    for node in nodes:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) - 1
        last = node.end_lineno or node.lineno
        before = lines[first][: node.col_offset]
        after = lines[last - 1].encode()[node.end_col_offset :].strip()
        if (before.strip() and first == node.lineno - 1) or after[:1] not in (b"", b"#"):
            continue  # It shares a line with other code.
        indent = re.split(r"\S", lines[first], maxsplit=1)[0]
        lines[first:last] = [f"{indent}# {line.removeprefix(indent)}" for line in lines[first:last]]
        if indent:  # The block around it may hold nothing else.
            lines[first] = f"{indent}pass  {lines[first].lstrip()}"
    return "\n".join(lines)
