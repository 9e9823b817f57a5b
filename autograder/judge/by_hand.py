"""Hand calculations: a few numbers, typed into variables and judged in exact fractions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from autograder import keys
from autograder.judge import cells
from autograder.judge.exercise import Criterion, Exercise, Mistake
from autograder.judge.sitting import Sitting
from autograder.judge.verdict import Verdict
from autograder.practice.hand import form_fault
from autograder.practice.rounding import is_right
from autograder.practice.values import Json, is_finite, leaves, show
from autograder.practice.wording import compose
from autograder.sections import see


@dataclass(frozen=True)
class Blank:
    """One variable to fill in. `column` names the quantity, as in an answer key."""

    variable: str
    title: str
    points: float
    column: str
    model_answer: str


class HandCalculation(Exercise):
    """`givens` are the problem's cells in an answer key, from which the exact values come."""

    by_hand = True

    def __init__(
        self,
        name: str,
        *,
        title: str,
        prompt: str,
        section: str,
        givens: Mapping[str, str],
        blanks: Sequence[Blank],
    ) -> None:
        super().__init__(keys.answer, prompt=prompt, title=title, section=section)
        self.name, self.blanks = name, blanks
        self.answers = {blank.variable: keys.answer(blank.column, **givens) for blank in blanks}
        self.criteria = [Criterion(blank.variable, blank.title, blank.points) for blank in blanks]
        self.mistakes = [
            Mistake(slip.name, slip.hint, section, partial(self._filled, {variable: slip.numbers}))
            for variable, answer in self.answers.items()
            for slip in answer.slips
        ]

    @property
    def defines(self) -> tuple[str, ...]:
        return tuple(self.answers)

    @cached_property
    def prompt(self) -> str:
        return (
            f"{self.contract}\n\nType each answer as a fraction, like `7/3`, or rounded to two or "
            "more places, like `2.33`. Type a point like `(7/3, 1)`. The checks here look only at "
            "the form of an answer; its value is checked after you hand in."
        )

    @cached_property
    def stub(self) -> str:
        return f"{self._reminder()}\n{cells.BLANK}"

    @cached_property
    def solution(self) -> str:
        return f"{self._reminder()}\n{cells.marked_as_solution(self._filled({}))}"

    @cached_property
    def right_answers(self) -> list[str]:
        def each(spell: str) -> str:
            return "\n".join(
                f"{variable} = {spell.format([round(float(x), 2) for x in answer.numbers])}"
                for variable, answer in self.answers.items()
            )

        return [each("{}"), each("np.array({})"), each("'{}'")]

    def _reminder(self) -> str:
        return "# Replace the last line with:\n" + "\n".join(
            f"# {variable} = ..." for variable in self.answers
        )

    def _filled(self, instead: Mapping[str, Sequence[Fraction]]) -> str:
        values = {blank.variable: blank.model_answer for blank in self.blanks}
        values |= {name: ", ".join(str(float(x)) for x in xs) for name, xs in instead.items()}
        return "\n".join(f"{variable} = {value}" for variable, value in values.items())

    def judge(self, sitting: Sitting, book_url: str) -> Iterator[Verdict]:
        for criterion in self.criteria:
            variable, answer = criterion.name, self.answers[criterion.name]
            result = sitting.read(variable)
            verdict = partial(
                Verdict, self.name, variable, criterion.title, points=criterion.points
            )
            if _matches(result.value, answer.numbers):
                yield verdict(passed=True)
                continue
            slips = [slip for slip in answer.slips if _matches(result.value, slip.numbers)]
            named = slips[0] if len({slip.name for slip in slips}) == 1 else None
            fault = form_fault(result.value, variable, len(answer.numbers))
            given = leaves(result.value)
            shown = show(given[0] if len(given) == 1 else given)
            outcome = fault or f"{variable} is {shown}, expected {answer.text}."
            hint = named.hint if named else ""
            yield verdict(
                passed=False,
                message=compose("", outcome, hint, see(self.section, book_url)),
                mistake=named.name if named else None,
                hint=hint or outcome,
                section=self.section,
                behaviour=f"{variable} = {shown}",
                stopped=bool(result.stopped),
            )


def _matches(value: Json, exact: Sequence[Fraction]) -> bool:
    if form_fault(value, "", len(exact)) or not is_finite(value):
        return False
    # A float's repr is the decimal that the student typed.
    return all(is_right(Fraction(repr(x)), y) for x, y in zip(leaves(value), exact, strict=True))
