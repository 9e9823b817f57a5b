import tomllib
from pathlib import Path

import pytest

from tests.judge.answers import check_in, failures

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

ANSWERS = tomllib.loads(Path(__file__).with_name("unseen_answers.toml").read_text("utf-8"))[
    "answer"
]


def each(answers):
    return pytest.mark.parametrize("answer", answers, ids=lambda answer: answer["id"])


def practice(answer):
    return check_in(answer["exercise"], answer["source"]).verdicts(answer["exercise"])


@each([answer for answer in ANSWERS if "fault" not in answer])
def test_right_work_is_never_marked_down(answer):
    assert failures(answer["exercise"], answer["source"]) == []
    assert all(verdict["passed"] for verdict in practice(answer))


@each([answer for answer in ANSWERS if "fault" in answer])
def test_wrong_work_loses_marks_and_gets_an_example_and_no_false_hint(answer):
    failed = failures(answer["exercise"], answer["source"])
    assert failed
    assert all(
        verdict.example.call in verdict.message for verdict in failed if not verdict.same_cause_as
    )
    assert {verdict.mistake for verdict in failed} - {None} == set(answer["hints"])
    assert {verdict["mistake"] for verdict in practice(answer)} - {None} <= set(answer["hints"])
