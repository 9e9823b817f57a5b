"""The text that a student reads about a failed criterion."""

from textwrap import indent
from typing import Any

LONGEST_MESSAGE = 699
# This leaves room for a hint and a section.
LONGEST_EXAMPLE = 450


def compose(call: str, result: str, hint: str, see: str) -> str:
    """The call, what came of it, the hint and the section, within the length of a message."""
    choices = (
        (call, see),
        (call, see.partition("\n")[0]),
        (call, ""),
        ("# The smallest failing call is too long to show here.", see),
    )
    for shown, section in choices:
        message = "\n".join(part for part in (shown, result, hint, section) if part)
        if len(message) <= LONGEST_MESSAGE:
            break
    return message[:LONGEST_MESSAGE]


def same_cause(title: str) -> str:
    return f'Fails for the reason given under "{title}". Start there.'


def not_answered(exercise: str, error: str) -> str:
    if error.startswith("NotImplementedError"):
        return f"{exercise} is not written yet: it still raises NotImplementedError."
    return f"{exercise} is not defined. Keep that name, and check that its cell runs."


def report(exercise: str, verdict: dict[str, Any], points: float | None) -> str:
    worth = "" if points is None else f" ({points:g} point{'s' * (points != 1)})"
    headline = f"{'✓' if verdict['passed'] else '✗'} {exercise}: {verdict['title']}{worth}"
    return f"{headline}\n{indent(verdict['message'], '    ')}".rstrip()
