"""What can still be run of a cell that has a syntax error."""

import ast
import re
import warnings
from collections.abc import Callable
from contextlib import suppress

# A line in the first column starts a statement, unless it carries on the one before.
STARTS = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
# A statement may hold lines that only look like starts, as in a long string. This many are tried.
LOOKAHEAD = 30


def salvage(source: str, transform: Callable[[str], str]) -> str:
    """The cell as Python, with blank lines for the statements that do not parse on their own."""
    pieces = _pieces(source)
    kept, start = [], 0
    while start < len(pieces):
        for end in range(start + 1, min(start + LOOKAHEAD, len(pieces)) + 1):
            text = "".join(pieces[start:end])
            if (python := _parsed(text, transform)) is not None:
                break
        else:
            end, text, python = start + 1, pieces[start], ""
        # Line numbers in tracebacks should stay those of the student's cell.
        kept.append(python + "\n" * (text.count("\n") - python.count("\n")))
        start = end
    return "".join(kept)


def _pieces(source: str) -> list[str]:
    pieces: list[str] = []
    decorated = False
    for line in source.split("\n"):
        starts = STARTS.match(line)
        if not pieces or (starts and not decorated):
            pieces.append("")
        if starts:
            decorated = line.startswith("@")
        pieces[-1] += line + "\n"
    return pieces


def syntax_tree(text: str) -> ast.Module | None:
    """None if the text is not plain Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _parsed(text: str, transform: Callable[[str], str]) -> str | None:
    with suppress(SyntaxError):
        if syntax_tree(python := transform(text)):
            return python
    return None
