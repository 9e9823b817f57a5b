"""The text that a student reads about a criterion."""

from collections.abc import Iterable
from textwrap import indent

from autograder.judge.verdict import Example, Verdict

LONGEST_CALL = 1200

NO_EXAMPLE = (
    "This went wrong on a hidden case, and no case that can be shown repeats the fault. "
    "Does the result depend on chance, or on something left from an earlier call?"
)
NOT_FINITE = (
    "The result holds nan or inf. NumPy gives those for a division by zero, "
    "for the mean of an empty array, or for the root of a negative number."
)
UNREPEATED = (
    "The same call gave another result when it was made again. Look for something that lasts "
    "from one call to the next, such as a global variable or a list as a default argument, or "
    "for a use of chance."
)
OTHER_RANDOMNESS = (
    "Take every random number from the generator that is passed in, not from `np.random` or "
    "`random`, and keep nothing from one call to the next."
)
ENDLESS = "Check that every loop ends: each round has to move towards its stopping condition."
UNCHECKED = "It runs and gives a result. The value is checked after you hand in."


def compose(example: Example | None, hint: str, see: str) -> str:
    """The call, what came of it, the student's steps, the hint and the section."""
    lines = []
    if example:
        too_long = "# The smallest failing call is too long to show here."
        lines = [example.call if len(example.call) <= LONGEST_CALL else too_long, example.result]
    if example and example.steps:
        width = min(max(len(step.line) for step in example.steps), 40)
        lines.append("Your code on this example, line by line:")
        lines += [
            f"  {step.line:{width}}  # {step.made}"
            if step.line and step.made
            else f"  {step.line or step.made}"
            for step in example.steps
        ]
    return "\n".join(filter(None, [*lines, hint, see]))


def listed(names: Iterable[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)


def both_hints(first: str, second: str = "") -> str:
    return f"Two things are wrong. {first} Also: {second}" if second else first


def same_cause(title: str) -> str:
    return f'Fails for the reason given under "{title}". Start there.'


def obscured(title: str) -> str:
    return f'This cannot be checked until the fault under "{title}" is mended. Start there.'


def excused(title: str) -> str:
    return f'Counted as passed: it goes wrong only through the fault under "{title}".'


def passes_with_helpers(at_fault: Iterable[str], asked: Iterable[str]) -> str:
    if wrong := listed(at_fault):
        return f"This passes with a right {wrong} in place of yours. An error costs once."
    return (
        f"This passes with the judge's {listed(asked)} in place of yours. "
        "Each passes its own checks, but they do not work together."
    )


def calls_a_wrong_helper(helpers: Iterable[str]) -> str:
    return (
        f"The fault may be in your {listed(helpers)}, which this calls and which fails its own "
        "checks: fix that first. In grading, an error in a helper costs once."
    )


def not_answered(exercise: str, error: str, function: str = "") -> str:
    if error.startswith("NotImplementedError"):
        name = (
            exercise if function in ("", exercise.rpartition(".")[2]) else f"{exercise}.{function}"
        )
        return f"{name} is not written yet: it still raises NotImplementedError."
    if method := exercise.partition(".")[2]:
        return (
            f"{exercise} is not defined. Keep the line `{exercise} = {method}` below the function, "
            "and check that its cell runs."
        )
    return f"{exercise} is not defined. Keep that name, and check that its cell runs."


def report(exercise: str, verdict: Verdict, points: float | None) -> str:
    worth = "" if points is None else f" ({points:g} point{'s' * (points != 1)})"
    headline = f"{'✓' if verdict.passed else '✗'} {exercise}: {verdict.title}{worth}"
    return f"{headline}\n{indent(verdict.message, '    ')}".rstrip()
