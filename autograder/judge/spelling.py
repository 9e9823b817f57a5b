"""A case as Python that a student can paste into their notebook."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from autograder.judge.case import Case, Node

SHIFT = 1e9
TINY = 1e-12
MOST_NODES_BY_NAME = 3

_NODE_MAKER = """\
def node(c, r, e):
    n = SsNode(children=e) if type(e[0]) is SsNode else SsNode(points=list(np.array(e)))
    n.centroid, n.radius = np.array(c, float), r
    return n
"""


def spell_call(target: str, case: Case, attributes: Sequence[str] = ()) -> str:
    if isinstance(case.args[0], Node):
        return _method_call(target.partition(".")[2], case, attributes)
    args = ", ".join(_argument(argument) for argument in case.args)
    if not case.seeds:
        return f"{target}({args})"
    seeds = str(case.seeds).replace("range(0, ", "range(")
    return f"[{target}({args}, np.random.default_rng(seed))\n for seed in {seeds}]"


def _method_call(method: str, case: Case, attributes: Sequence[str]) -> str:
    node, *args = case.args
    call = f"tree.{method}({', '.join(_argument(argument) for argument in args)})"
    first = node.earlier or node
    if node.earlier or sum(1 for _ in node.walk()) > MOST_NODES_BY_NAME:
        made = f"SsNode({_slot(first)}={_entries(first)})"
        lines = [f"tree = {made if first.centroid is None else _nested(first)}"]
    else:
        lines = list(_by_name("tree", node, iter("abcdefgh")))
    if node.earlier:
        lines += [call, f"tree.{_slot(node)} = {_entries(node)}"]
    lines.append(call)
    if attributes:
        lines.append(", ".join(f"tree.{name}" for name in attributes))
    text = "\n".join(lines)
    return _NODE_MAKER + text if "node(" in text else text


def _by_name(name: str, node: Node, letters: Iterator[str]) -> Iterator[str]:
    """A small tree, one node after another."""
    children = {} if node.leaf else {next(letters): child for child in node.entries}
    for letter, child in children.items():
        yield from _by_name(letter, child, letters)
    entries = _entries(node) if node.leaf else f"[{', '.join(children)}]"
    yield f"{name} = SsNode({_slot(node)}={entries})"
    if node.centroid is not None:
        centroid = _argument(np.asarray(node.centroid, dtype=float))
        yield f"{name}.centroid, {name}.radius = {centroid}, {float(node.radius)!r}"


def _nested(node: Node) -> str:
    """A larger tree, as one expression in `_NODE_MAKER`."""
    entries = _entries(node)
    if node.leaf:
        entries = re.sub(r"^np\.array\((.*)\)$", r"\1", _argument(node.entries))
    centroid = np.asarray(node.centroid, dtype=float).tolist()
    return f"node({_short(centroid)}, {_short(float(node.radius))}, {entries})"


def _slot(node: Node) -> str:
    return "points" if node.leaf else "children"


def _entries(node: Node) -> str:
    if node.leaf:
        return f"list({_argument(node.entries)})"
    return "[" + ", ".join(_nested(child) for child in node.entries) + "]"


def _short(numbers: Any) -> str:
    return re.sub(r"\.0\b", "", repr(numbers))


def _argument(value: Any) -> str:
    if isinstance(value, tuple):
        return "(" + ", ".join(_argument(item) for item in value) + ")"
    if isinstance(value, np.generic):
        return f"np.{value.dtype}({value.item()!r})"
    if not isinstance(value, np.ndarray):
        return repr(value)
    if value.size == 0:
        return f"np.empty({value.shape})"
    spellings = [f"np.array({value.tolist()})"]
    if value.dtype.kind == "f":
        near, small = np.round(value - SHIFT, 3), np.round(value / TINY, 3)
        if np.array_equal(near + SHIFT, value) and np.abs(near).max() < 1e6:
            spellings = [f"np.array({_short(near.tolist())}) + 1e9"]
        elif np.array_equal(small * TINY, value) and 0 < np.abs(small).max() < 1e6:
            spellings = [f"np.array({_short(small.tolist())}) * 1e-12"]
    if len(value) > 12:
        runs = [(row, len(list(run))) for row, run in groupby(value.tolist())]
        rows, counts = map(list, zip(*runs, strict=True))
        spellings.append(f"np.repeat({rows}, {counts}, axis=0)")
        flat = str(value.ravel().tolist()).replace(" ", "")
        spellings.append(f"np.reshape({flat}, {value.shape})")
    return min(spellings, key=len)
