from functools import cache

import pytest

from autograder.assignments import builtin_assignment
from autograder.sandbox import Limits, Sandbox
from autograder.submission import Grader
from tests.submission.notebooks import save


@pytest.fixture(scope="package")
def box():
    with Sandbox(Limits(cell_seconds=3, criterion_seconds=1)) as box:
        yield box


@pytest.fixture(scope="package")
def grader(box):
    return cache(lambda name: Grader([builtin_assignment(name)], box, seed=1))


@pytest.fixture
def grade(grader, tmp_path):
    """Grade a notebook that was handed in under the right name."""

    def grade(name, notebook):
        save(tmp_path / f"{name}.ipynb", notebook)
        (result,) = grader(name).grade(tmp_path)
        return result

    return grade
