import random
import tomllib
from pathlib import Path

import numpy as np
import pytest

from autograder.judge import LocalRunner
from coursework.exercises import EXERCISES
from tests.judge.answers import check_in, failures, notebook

pytestmark = [pytest.mark.sweep, pytest.mark.filterwarnings("ignore::RuntimeWarning")]

ANSWERS = [
    answer
    for name in ("unseen_answers.toml", "learners_answers.toml")
    for answer in tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))["answer"]
]


def each(answers):
    return pytest.mark.parametrize("answer", answers, ids=lambda answer: answer["id"])


@pytest.fixture(autouse=True)
def seeded():
    """Some wrong answers draw from these."""
    random.seed(1)
    np.random.seed(1)


@each([answer for answer in ANSWERS if "fault" not in answer])
def test_right_work_is_never_marked_down(answer):
    name, source = answer["exercise"], answer["source"]
    assert failures(name, source) == []
    assert all(verdict["passed"] for verdict in check_in(name, source).verdicts(name))


@each([answer for answer in ANSWERS if "fault" in answer])
def test_wrong_work_loses_marks_and_gets_an_example_with_a_true_hint_or_its_own_steps(answer):
    told = [v for v in failures(answer["exercise"], answer["source"]) if not v.same_cause_as]
    assert told
    assert all(verdict.example.call in verdict.message for verdict in told)
    assert {verdict.mistake for verdict in told} - {None} == set(answer["hints"])
    assert any(verdict.hint or verdict.example.steps for verdict in told)


@each([answer for answer in ANSWERS if "fault" in answer])
def test_wrong_work_is_caught_whatever_the_courses_seed(answer):
    name = answer["exercise"]
    runner = LocalRunner(notebook(name, answer["source"]))

    def fails(rubric, trials):
        return any(rubric.maker.result(runner, rubric.trials[i]).failure for i in trials)

    exercise = EXERCISES[name]
    if not fails(exercise.rubric(7), exercise.rubric(7).practice):
        rubrics = {seed: type(exercise.rubric(7))(exercise, seed) for seed in range(30)}
        assert [seed for seed, rubric in rubrics.items() if not fails(rubric, rubric.hidden)] == []
