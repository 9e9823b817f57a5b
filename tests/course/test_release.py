import shutil
from datetime import UTC, datetime
from pathlib import Path

import nbformat
import nbgrader
import pytest

from autograder.assignments.exercise_cells import without_practice_checks
from autograder.course import Course
from autograder.course.cache import practice_checks
from autograder.course.create import create_course
from autograder.course.release import release
from autograder.errors import CentroidError
from autograder.judge import practice_source
from tests.submission.notebooks import blank, cell, code, save

DOUBLE = '''
from autograder.judge import Case, Exercise

def double(x):
    return x + x

exercise = Exercise(double, prompt="Double each number.")

@exercise.criterion(points=2)
def any_numbers(rng):
    """Doubles any numbers."""
    for _ in range(5):
        yield Case(rng.normal(size=3))

@exercise.mistake
def slip(x):
    """This is not twice the number."""
    return {slip}
'''


@pytest.fixture
def course(tmp_path):
    return create_course(tmp_path / "course")


def with_own_exercise(course, slip):
    (course.root / "exercises").mkdir(exist_ok=True)
    (course.root / "exercises/double.py").write_text(DOUBLE.format(slip=slip))
    notebook = nbformat.v4.new_notebook(cells=[code("# exercise: double")])
    save(course.root / "source/extra/extra.ipynb", notebook)
    return Course.open(course.root)


def test_release_writes_the_student_notebook_and_records_the_due_date(course):
    due = datetime(2030, 1, 2, 3, 4, tzinfo=UTC)
    (path,) = release(course, "sstree", due).files
    assert nbformat.read(path, 4) == blank("sstree")
    source = (course.source("sstree") / "sstree.ipynb").read_bytes()
    release(course, "sstree")
    assert (course.source("sstree") / "sstree.ipynb").read_bytes() == source
    with course.gradebook() as gradebook:
        assert gradebook.assignment("sstree").due == due


def test_a_source_notebook_runs_its_checks_before_it_is_released(tmp_path, capsys):
    course = create_course(tmp_path, "https://example.org/a(b)")
    source = nbformat.read(course.source("mean") / "mean.ipynb", 4)
    checks, variables = cell(source, "practice_checks").source, {}
    assert without_practice_checks(checks) == ""
    exec(checks, variables)
    exec(cell(source, "sse").source, variables)
    variables["check"]("sse")
    assert "✓" in capsys.readouterr().out


def test_cached_checks_are_those_that_would_be_made(course, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    questions = [course.exercises["sse"]]
    fresh = practice_source(questions, "", {})
    assert practice_checks(course, questions, "", {}) == fresh
    (kept,) = (tmp_path / "cache").rglob("checks/*")
    assert practice_checks(course, questions, "", {}) == fresh
    kept.write_bytes(kept.read_bytes()[:-100])
    assert practice_checks(course, questions, "", {}) == fresh
    assert practice_checks(course, questions, "https://example.org", {}) != fresh
    assert practice_checks(course, questions, "", {("sse", "any_center"): 9}) != fresh


def test_the_checks_of_an_exercise_of_ones_own_follow_each_edit(course):
    courses = (with_own_exercise(course, slip) for slip in ("x * x", "x + 2"))
    one, other = (practice_checks(c, [c.exercises["double"]], "", {}) for c in courses)
    assert one != other


def test_an_instructors_exercise_needs_one_line_in_the_notebook(course):
    course = with_own_exercise(course, slip="x * x")
    (path,) = release(course, "extra").files
    assert "NotImplementedError" in cell(nbformat.read(path, 4), "double").source
    source = nbformat.read(course.source("extra") / "extra.ipynb", 4)
    assert "x + x" in cell(source, "double").source


def test_a_rubric_that_misses_a_mistake_is_not_released(course):
    course = with_own_exercise(course, slip="2 * x")
    with pytest.raises(CentroidError, match=r"(?s)extra was not released.*slip"):
        release(course, "extra")
    assert not course.released("extra").exists()


def test_an_ordinary_assignment_is_released_with_its_files_and_no_stale_ones(course):
    example = Path(nbgrader.__file__).parent / "docs/source/user_guide/source/ps1"
    source = shutil.copytree(example, course.root / "source/ps1")
    (source / "answers.txt").write_text("42")
    release(course, "ps1")
    (source / "answers.txt").unlink()
    first, *_ = release(course, "ps1").files
    names = sorted(path.name for path in course.released("ps1").iterdir())
    assert names == ["jupyter.png", "problem1.ipynb", "problem2.ipynb"]
    assert "SOLUTION" not in first.read_text("utf-8")
