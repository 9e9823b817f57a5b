import pytest

from autograder.assignments import builtin_assignment
from autograder.sandbox import Limits, Sandbox
from autograder.submission import Grader
from tests.pages.helpers import BOOK, feedback_for, mistake
from tests.submission.notebooks import code, filled, insert, save, text


@pytest.fixture(scope="package")
def box():
    with Sandbox(Limits()) as box:
        yield box


@pytest.fixture(scope="package")
def grade(box, tmp_path_factory):
    def grade(name, notebook):
        path = save(tmp_path_factory.mktemp("work") / f"{name}.ipynb", notebook)
        return feedback_for(*Grader([builtin_assignment(name)], box, 1, BOOK).grade(path))

    return grade


@pytest.fixture(scope="package")
def farthest(grade):
    """A k-means submission whose `assign` is wrong, with three cells added."""
    notebook = filled("kmeans", assign=mistake("assign", "farthest").source)
    insert(notebook, "outlier", 0, text("# A note to myself"))
    notebook["cells"] += [code("print('my own', 6 * 7)"), code("def broken(:")]
    return grade("kmeans", notebook)
