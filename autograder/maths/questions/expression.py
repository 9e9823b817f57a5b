"""A question whose answer is a formula, typed as text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from inspect import cleandoc
from typing import TYPE_CHECKING

from autograder.errors import CentroidError
from autograder.judge import Answers, Criterion, Mistake, Practice, Question, Verdict, show
from autograder.judge.cells import BLANK, marked_as_solution
from autograder.maths.marks import Mark
from autograder.maths.questions.forms import check_expression
from autograder.maths.showing import listed

if TYPE_CHECKING:
    from autograder.maths.formula import Formula


class Expression(Question):
    """`name` is also the student's variable. `slips` maps known wrong formulas to their hints."""

    typed_as = "text"

    def __init__(
        self,
        name: str,
        *,
        title: str,
        prompt: str,
        answer: str,
        symbols: Sequence[str],
        positive: Sequence[str] = (),
        slips: Mapping[str, str] | None = None,
        points: float = 1,
        section: str | None = None,
    ) -> None:
        require_variable(name)
        self.name, self.title, self.section, self.variables = name, title, section, [name]
        self._fields = answer, list(symbols), dict(slips or {}), list(positive)
        self.task = cleandoc(prompt)
        allowed = listed([*(f"`{x}`" for x in symbols), "numbers"])
        self.prompt = (
            f"{self.task}\n\nType the expression between quotes, using only {allowed}. Write it "
            'like `"(a + 1)^2 / (2*b)"`; any equivalent form is right. The check here looks only '
            "at the form of your answer; its value is checked after you hand in."
        )
        reminder = f'# Replace the last line with:\n# {name} = "..."\n'
        self.stub = reminder + BLANK
        self.solution = reminder + marked_as_solution(f"{name} = {answer!r}")
        self.criteria = [Criterion("expression", title, points)]
        self.mistakes = [
            Mistake(f"slip_{number}", hint, f"{name} = {wrong!r}", section)
            for number, (wrong, hint) in enumerate((slips or {}).items(), 1)
        ]

    @cached_property
    def key(self) -> "Formula":
        from autograder.maths.formula import Formula

        return Formula(*self._fields)

    @cached_property
    def _mark(self) -> Callable[[str], Mark]:
        """Many students type the same text."""
        return lru_cache(maxsize=256)(self.key.mark)

    def prepare(self, seed: int) -> None:
        self.key.require_sound()

    def practice(self) -> Practice:
        return Practice(check_expression, {"variable": self.name, "symbols": self.key.symbols})

    def judge(self, answers: Answers) -> Iterator[Verdict]:
        reading = answers.read(self.name)
        value = "" if reading.value is None else reading.value
        if isinstance(value, str | int | float):
            mark = self._mark(str(value))
        else:
            mark = Mark(0, f"{self.name} is {show(value)}, and not text.", is_readable=False)
        withheld = f"A right answer is {self.key.answer}."
        yield as_verdict(
            self, mark, answers, show(value) if value else "", withheld, reading.stopped
        )


def require_variable(name: str) -> None:
    if not name.isidentifier():
        raise CentroidError(f"{name!r} is the student's variable, so use letters and _ only")


def as_verdict(
    question: Question, mark: Mark, answers: Answers, shown: str, withheld: str, stopped: str
) -> Verdict:
    """An answer that cannot be read may be right, so a person has to look at it."""
    (criterion,) = question.criteria
    if mark.passed:
        return criterion.verdict(True)
    typed = f"{question.name} is {shown}." if shown else ""
    return criterion.verdict(
        False,
        "\n".join(filter(None, [typed, mark.message, answers.see(question.section)])),
        credit=mark.share or None,
        mistake=mark.mistake,
        hint=mark.message,
        section=question.section,
        behaviour=shown or "blank",
        stopped=bool(stopped),
        withheld=withheld,
        doubt="" if mark.is_readable else f"The answer to {question.name} could not be read.",
    )
