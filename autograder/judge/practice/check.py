"""`check`, as a student calls it in a notebook or the book's page runs it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

from autograder.calling.perform import Ask, Namespace, perform
from autograder.judge.answers import Answers
from autograder.judge.explaining.wording import report
from autograder.judge.question import Criterion
from autograder.judge.verdict import Verdict
from autograder.values.kind import Json


class CheckFailed(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines in place of a traceback through our code."""
        return str(self).splitlines()


class Interrupted(KeyboardInterrupt):
    def __init__(self, request: Json) -> None:
        self.request = request


class Check:
    """check("sse") runs every practice case of an exercise; check("sse", NAME), one criterion's."""

    def __init__(self, pack: Json, find: Callable[[str, str], Any], namespace: Namespace) -> None:
        self._questions, self._sections = pack["questions"], pack["sections"]
        self._points = {(exercise, name): worth for exercise, name, worth in pack["points"]}
        self._find, self._namespace = find, namespace

    def __call__(self, exercise: str, criterion: str | None = None) -> None:
        verdicts = self._chosen(exercise, criterion)
        text = "\n".join(
            report(exercise, verdict, self._points.get((exercise, verdict.criterion)))
            for verdict in verdicts
        )
        if not all(verdict.passed for verdict in verdicts):
            raise CheckFailed(text)
        print(text)

    def verdicts(self, exercise: str, criterion: str | None = None) -> list[dict[str, Any]]:
        return [
            asdict(verdict) | {"section_path": self._sections.get(verdict.section, {}).get("path")}
            for verdict in self._chosen(exercise, criterion)
        ]

    def _chosen(self, exercise: str, criterion: str | None) -> list[Verdict]:
        if exercise not in self._questions:
            raise CheckFailed(f"No exercise {exercise!r}. Try: {', '.join(self._questions)}.")
        names = [name for name, *_ in self._questions[exercise]["criteria"]]
        if criterion is not None and criterion not in names:
            raise CheckFailed(f"No criterion {criterion!r}. Try: {', '.join(names)}.")
        # Telling one mistake from another takes the cases of every criterion.
        verdicts = {verdict.criterion: verdict for verdict in self._judge(exercise, ())}
        if criterion is None:
            return list(verdicts.values())
        own = verdicts[criterion]
        if not own.same_cause_as:
            return [own]
        cause = verdicts[own.same_cause_as]
        return [replace(own, message=f"{own.message}\n{cause.message}")]

    def _judge(self, exercise: str, waiting: Sequence[str]) -> list[Verdict]:
        """`waiting` has the exercises that want to know whether this helper of theirs is wrong."""

        def is_wrong(helper: str) -> bool:
            known = helper in self._questions and helper not in (*waiting, exercise)
            return known and not all(v.passed for v in self._judge(helper, (*waiting, exercise)))

        question, sections = self._questions[exercise], self._sections
        answers = _NotebookAnswers(
            _InProcess(self._namespace), see=lambda label: sections.get(label, {}).get("see", "")
        )
        answers.helper_is_wrong = is_wrong
        criteria = [Criterion(*fields) for fields in question["criteria"]]
        found = self._find(*question["function"])(answers, criteria, question["data"])
        return [replace(verdict, exercise=exercise) for verdict in found]


class _NotebookAnswers(Answers):
    helper_is_wrong: Callable[[str], bool]

    def is_wrong(self, question: str) -> bool:
        return self.helper_is_wrong(question)


class _InProcess:
    def __init__(self, namespace: Namespace) -> None:
        self._namespace = namespace

    def call(
        self,
        requests: Sequence[Json],
        answer: Ask | None = None,
        share: float = 1.0,
        then: Sequence[Sequence[Json]] = (),
    ) -> tuple[list[Json], str | None]:
        replies = []
        for request in requests:
            try:
                replies.append(perform(self._namespace, request, answer or (lambda _: None)))
            except KeyboardInterrupt:
                raise Interrupted(request) from None
        return replies, None

    def restart(self) -> None:
        """Practice has no hidden cases to forget."""
