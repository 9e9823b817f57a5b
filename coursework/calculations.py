"""Parts of hand calculations whose exact values and known slips come from `autograder.keys`."""

from collections.abc import Iterator
from typing import Any

from autograder.maths.questions import Calculation
from autograder.maths.questions.parts import KnownSlip, Part, Values


def key_part(
    question: Calculation, variable: str, title: str, column: str, points: float = 1
) -> Part:
    """`column` names the quantity, as in an answer key. The question's givens are a key's too."""

    last: dict[str, Any] = {}  # Marking one student asks about the same givens many times.

    def worked(values: Values) -> Any:
        from autograder import keys

        givens = {name: values[name] for name in question.givens}
        if last.get("givens") != repr(givens):
            last.update(givens=repr(givens), answer=keys.answer(column, **givens))
        return last["answer"]

    def answer(**values: Any) -> Any:
        numbers = worked(values).numbers
        return numbers if len(numbers) > 1 else numbers[0]

    def slips(values: Values) -> Iterator[KnownSlip]:
        return (KnownSlip(slip.name, slip.hint, slip.numbers) for slip in worked(values).slips)

    return question.add(Part(variable, title, points, [answer], slip_finders=[slips]))
