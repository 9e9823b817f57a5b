"""The text that a student reads about a failed criterion."""

from textwrap import indent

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


def headline(exercise: str, title: str, passed: bool, message: str) -> str:
    return f"{'✓' if passed else '✗'} {exercise}: {title}\n{indent(message, '    ')}".rstrip()
