import csv
import zipfile

import pytest
from typer.testing import CliRunner

from autograder.assignments import NAMES
from autograder.cli import app
from autograder.course import Course, standings
from autograder.course.create import create_course
from autograder.demo import run
from autograder.demo.simulation import MISHAPS, simulate_class
from autograder.errors import CentroidError

STUDENTS = 12


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo") / "a course"
    arguments = ["demo", str(folder), "--students", str(STUDENTS), "--book-url", "https://b.test"]
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0
    return Course.open(folder), result.stdout


def test_all_that_it_says_to_open_is_there(demo):
    course, said = demo
    paths = [line.partition(f"{course.root}/")[2].partition(",")[0] for line in said.splitlines()]
    assert [(course.root / path).is_file() for path in paths if path] == [True] * 6
    assert "https://b.test/index.html" in said


@pytest.mark.parametrize("name", NAMES)
def test_points_are_lost_for_the_planted_mistakes_and_nothing_else(demo, name):
    works = simulate_class(name, STUDENTS)
    for work, standing in zip(works, standings(demo[0], name), strict=True):
        expected = {"missing": "missing", "unreadable": "failed"}.get(work.mishap)
        if expected:
            assert (standing.status, standing.score) == (expected, None)
            continue
        wrong = {verdict.exercise for verdict in standing.verdicts if not verdict.passed}
        assert wrong >= set(work.mistakes), work.student.id
        assert bool(wrong) == bool(work.mistakes), work.student.id
        assert bool(standing.lateness) == (work.mishap == "late")


@pytest.mark.parametrize(("column", "name"), list(enumerate(NAMES, 3)))
def test_final_scores_are_in_the_grade_file_and_the_feedback_zip(demo, column, name):
    course = demo[0]
    with (course.root / "to-lms" / "grades.csv").open(encoding="utf-8-sig") as file:
        cells = {row[0]: row[column] for row in list(csv.reader(file))[1:]}
    final = {
        f"#{s.student.id}": pytest.approx(100 * s.score / s.max_score, abs=0.0051)
        for s in standings(course, name)
        if s.status == "graded"
    }
    assert len(final) == STUDENTS - 3  # one each is missing, unreadable and left to mark
    assert {student: float(cell) for student, cell in cells.items() if cell} == final
    with zipfile.ZipFile(course.root / "to-lms" / f"{name}-feedback.zip") as archive:
        assert len(archive.namelist()) == len(final)


def test_the_simulation_repeats_and_has_its_share_of_each_kind():
    works = list(simulate_class("mean", 30))
    assert works == list(simulate_class("mean", 30)) != list(simulate_class("mean", 30, seed=1))
    assert sum(bool(work.mistakes) for work in works) == 10
    assert [work.mishap for work in works if work.mishap] == list(MISHAPS)
    assert len({work.content for work in works}) == 30


def test_it_runs_where_code_cannot_be_confined(tmp_path, monkeypatch):
    def refuse(limits):
        raise CentroidError("Student code cannot be confined here.")

    monkeypatch.setattr(run, "Sandbox", refuse)
    demo = run.Demo(create_course(tmp_path), students=1)
    assert not demo.confined
    assert demo.teach("mean") == {"graded": 1}
