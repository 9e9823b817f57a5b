"""What a student is told agrees with what their code did."""

import re

import numpy as np
import pytest

from autograder.judge.explaining.wording import NOT_FINITE, OTHER_RANDOMNESS, UNREPEATED
from tests.judge.answers import failures
from tests.judge.own import Own

SEEDING = """
def seed_centers(points, k, rng):
    draw = rng.random()
    if 0.1 < draw < 0.2:
        {fault}
    points = np.asarray(points, float)
    centers = [points[rng.integers(len(points))]]
    while len(centers) < k:
        squares = ((points[:, None] - np.array(centers)) ** 2).sum(-1).min(1)
        centers.append(points[rng.choice(len(points), p=squares / squares.sum())])
    return np.array(centers)
"""
DRAW = """
def draw(rng):
    return rng.random()

exercise = Exercise(draw, prompt="Write `draw(rng)`, which gives a uniform number from 0 to 1.")

@exercise.criterion(points=1)
def uniform(rng):
    "Is uniform."
    yield Case(rng)

@exercise.criterion(points=1)
def repeats(rng):
    "Repeats."
    yield Case(rng, runs=5, repeatable=True)
"""


def told(name, source):
    return [verdict for verdict in failures(name, source) if not verdict.same_cause_as]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("sse", "return np.mean([]) * len(points)"),
        ("sse", "return np.sum(np.sqrt(points - other) ** 4)"),
        ("weighted_mean", "return (other * other / other) @ points / other.sum()"),
        ("weighted_mean", "return np.full(points.shape[1:], np.nan)"),
    ],
)
def test_nan_is_not_put_down_to_a_mistake_that_crashes_for_another_reason(name, body):
    verdicts = told(name, f"def {name}(points, other): {body}")
    assert {verdict.mistake for verdict in verdicts} - {"no_error_for_zeros"} == {None}
    assert NOT_FINITE in verdicts[0].hint


@pytest.mark.parametrize(
    "source",
    [
        "total = 0\ndef sse(points, center):\n    global total\n"
        "    total += np.sum((points - center) ** 2)\n    return total",
        "def sse(points, center, terms=[]):\n"
        "    terms.append(np.sum((points - center) ** 2))\n    return sum(terms)",
    ],
)
def test_a_result_that_depends_on_earlier_calls_is_told_so(source):
    assert UNREPEATED in told("sse", source)[0].hint


@pytest.mark.parametrize(
    "body", ["return np.sum(points**3 - center)", "return sum(i % 7 for i in range(999)) * points"]
)
def test_a_wrong_result_that_repeats_is_not(body):
    (verdict, *_) = told("sse", f"def sse(points, center): {body}")
    assert verdict.example.steps
    assert UNREPEATED not in verdict.hint


@pytest.mark.parametrize(
    ("fault", "last_step"),
    [("raise IndexError", "raises IndexError"), ("return 'early'", "returns 'early'")],
)
def test_the_run_that_is_named_and_traced_is_one_that_fails(fault, last_step):
    example = told("seed_centers", SEEDING.format(fault=fault))[0].example
    seed = int(re.match(r"with seed = (\d+)", example.result)[1])
    assert 0.1 < np.random.default_rng(seed).random() < 0.2
    assert example.steps[-1].made == last_step


@pytest.mark.parametrize(("value", "hint"), [("nan", NOT_FINITE), ("1000.0", "")])
def test_the_run_that_is_shown_for_a_wrong_frequency_has_the_odd_value(tmp_path, value, hint):
    answer = f"def draw(rng): return float('{value}') if rng.random() < 0.2 else rng.random()"
    (verdict,) = Own(tmp_path, DRAW).told(answer)
    seed = int(re.search(rf"seed = (\d+), yours returned {value}", verdict.example.result)[1])
    assert np.random.default_rng(seed).random() < 0.2
    assert (verdict.example.steps[-1].made, verdict.hint) == (f"returns {value}", hint)


def test_an_answer_that_ignores_its_generator_is_told_so(tmp_path):
    (verdict,) = Own(tmp_path, DRAW).told("def draw(rng): return np.random.random()")
    assert (verdict.criterion, verdict.hint) == ("repeats", OTHER_RANDOMNESS)


def test_one_part_in_single_precision_is_named():
    source = """
    right = SsNode.updateBoundingEnvelope
    def updateBoundingEnvelope(self):
        right(self)
        self.radius = np.float32(self.radius)
    SsNode.updateBoundingEnvelope = updateBoundingEnvelope
    """
    verdicts = told("SsNode.updateBoundingEnvelope", source)
    assert [verdict.mistake for verdict in verdicts] == ["single_precision"]
