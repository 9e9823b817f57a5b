import csv

import pytest

from autograder import keys


@pytest.fixture
def save(tmp_path):
    def save(text, name="file.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def check(tmp_path):
    """Verifies a key of one row, given by column."""

    def check(**cells):
        path = tmp_path / "key.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["id", *cells], ["q1", *cells.values()]])
        [row] = keys.verify(path).rows
        return row

    return check


@pytest.fixture(scope="session")
def sheets():
    return keys.problems(seed=7, versions=25)
