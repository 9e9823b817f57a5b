"""`verify` proves the built-in rubrics once for a seed, and an instructor's own every time."""

import pytest

from autograder.course import cache, verifying
from autograder.judge import Finding, verify_exercises
from coursework.exercises import EXERCISES


@pytest.fixture
def verified(tmp_path, monkeypatch):
    """The names of the exercises that are really verified, with `sse_at` as the only built-in."""
    names = []

    def noting(questions, seed):
        names.extend(question.name for question in questions)
        return verify_exercises(questions, seed)

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(verifying, "builtin_exercises", lambda: {"sse_at": EXERCISES["sse_at"]})
    monkeypatch.setattr(verifying, "verify_exercises", noting)
    return names


def test_the_second_run_repeats_only_the_instructors_own_and_finds_the_same(verified):
    own = {"total_a": EXERCISES["total_a"]}
    first, second = (verifying.verify_rubrics(own, 1) for _ in range(2))
    assert first == second == verify_exercises([EXERCISES["sse_at"], *own.values()], 1)
    assert sorted(verified) == ["sse_at", "total_a", "total_a"]


def test_a_copy_of_a_built_in_exercise_is_verified_in_its_place(verified):
    verifying.verify_rubrics({}, 1)
    findings = verifying.verify_rubrics({"sse_at": EXERCISES["total_a"]}, 1)
    assert {finding.exercise for finding in findings} == {"total_a"}


@pytest.mark.parametrize("changed", ["grading_code_digest", "libraries_digest"])
def test_another_seed_or_version_is_verified_afresh(verified, monkeypatch, changed):
    verifying.verify_rubrics({}, 1)
    verifying.verify_rubrics({}, 2)
    monkeypatch.setattr(cache, changed, lambda: "upgraded")
    verifying.verify_rubrics({}, 2)
    assert verified == ["sse_at"] * 3


def test_a_claim_that_failed_is_tried_again(verified, monkeypatch):
    with monkeypatch.context() as patch:
        failed = [Finding("sse_at", "the reference earns everything", False)]
        patch.setattr(verifying, "verify_exercises", lambda questions, _: failed * len(questions))
        assert verifying.verify_rubrics({}, 1) == failed
    assert all(finding.holds for finding in verifying.verify_rubrics({}, 1))


def test_the_seed_is_not_written_to_the_cache(verified, tmp_path):
    verifying.verify_rubrics({}, seed := 2**100 + 7)
    (kept,) = tmp_path.rglob("findings/*")
    assert str(seed) not in kept.name + kept.read_text()
