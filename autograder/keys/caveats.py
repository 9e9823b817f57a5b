"""Where a question has more than one defensible answer, and which rule settles it here."""

from collections.abc import Collection, Iterator

from autograder.keys import exact, lloyd
from autograder.keys.exact import Points
from autograder.keys.notation import write
from autograder.keys.problem import Problem


def caveats(problem: Problem, asked: Collection[str]) -> Iterator[str]:
    if problem.kind == "kmeans":
        for number, state in enumerate(problem.history[1:], 1):
            yield from round_caveats(problem.points, state, number)
    if "axis" in asked:
        variances = exact.variances(problem.points)
        if variances.count(max(variances)) > 1:
            yield (
                "Ambiguous: there is a tie for the greatest variance. The lowest axis is taken "
                "here; the question should say so."
            )


def round_caveats(points: Points, state: lloyd.Round, number: int) -> Iterator[str]:
    if state.ties:
        others = f" and {len(state.ties) - 1} more" if len(state.ties) > 1 else ""
        yield (
            f"Ambiguous: in round {number}, there is a tie for the center nearest to the point "
            f"${write(points[state.ties[0]])}${others}. The lowest-numbered center is taken here; "
            "the question should say so, or avoid the tie."
        )
    for label in state.empty:
        yield (
            f"Ambiguous: in round {number}, cluster {label} is empty. Its center stays where it "
            "was here; the question should say so, or avoid the empty cluster."
        )
