"""`verify` proves the built-in rubrics once for a seed, and an instructor's own every time."""

from dataclasses import replace

import pytest

from autograder.course import cache, verifying
from autograder.course.create import create_course
from autograder.judge import Finding, verify_exercises
from coursework.exercises import EXERCISES


@pytest.fixture
def course(tmp_path):
    return create_course(tmp_path / "course", empty=True)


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


def test_the_second_run_repeats_only_the_instructors_own_and_finds_the_same(verified, course):
    vars(course)["own_exercises"] = own = {"total_a": EXERCISES["total_a"]}
    first, second = (verifying.verify_rubrics(course) for _ in range(2))
    assert first == second == verify_exercises([EXERCISES["sse_at"], *own.values()], course.seed)
    assert sorted(verified) == ["sse_at", "total_a", "total_a"]


def test_a_copy_of_a_built_in_exercise_is_verified_in_its_place(verified, course):
    verifying.verify_rubrics(course)
    vars(course)["own_exercises"] = {"sse_at": EXERCISES["total_a"]}
    assert {finding.exercise for finding in verifying.verify_rubrics(course)} == {"total_a"}


@pytest.mark.parametrize("changed", ["grading_code_digest", "libraries_digest"])
def test_another_seed_or_version_is_verified_afresh(verified, course, monkeypatch, changed):
    verifying.verify_rubrics(replace(course, seed=1))
    verifying.verify_rubrics(course)
    monkeypatch.setattr(cache, changed, lambda: "upgraded")
    verifying.verify_rubrics(course)
    assert verified == ["sse_at"] * 3


def test_an_edit_in_the_exercises_folder_is_verified_afresh(verified, course):
    for factor in (3, 3, 1):
        (course.root / "exercises" / "factor.txt").write_text(f"{factor}\n")
        verifying.verify_rubrics(replace(course))
    assert verified == ["sse_at"] * 2


def test_a_library_that_the_user_installs_for_themselves_counts(tmp_path, monkeypatch):
    monkeypatch.setattr("site.ENABLE_USER_SITE", True)
    monkeypatch.setattr("site.USER_SITE", str(tmp_path))
    before = cache.libraries_digest.__wrapped__()
    (tmp_path / "numpy-9.0.dist-info").mkdir()
    assert cache.libraries_digest.__wrapped__() != before


def test_a_claim_that_failed_is_tried_again(verified, monkeypatch):
    with monkeypatch.context() as patch:
        failed = [Finding("sse_at", "the reference earns everything", False)]
        patch.setattr(verifying, "verify_exercises", lambda questions, _: failed * len(questions))
        assert verifying.verify_rubrics(None) == failed
    assert all(finding.holds for finding in verifying.verify_rubrics(None))


def test_the_seed_is_not_written_to_the_cache(verified, course, tmp_path):
    verifying.verify_rubrics(course)
    (kept,) = tmp_path.rglob("findings/*")
    assert str(course.seed) not in kept.name + kept.read_text()
