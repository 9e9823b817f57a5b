"""Fisher's irises as Python source, so that a student's notebook needs no data file."""

import csv
from importlib.metadata import distribution
from pathlib import Path

FLOWERS_A_LINE = 4


def iris_source() -> str:
    # Importing scikit-learn to load this one small file would add seconds to `centroid check`.
    path = distribution("scikit-learn").locate_file("sklearn/datasets/data/iris.csv")
    _, *rows = csv.reader(Path(str(path)).read_text(encoding="utf-8").splitlines())
    flowers = [f"{[float(value) for value in row[:4]]}," for row in rows]
    starts = range(0, len(flowers), FLOWERS_A_LINE)
    lines = ["    " + " ".join(flowers[start : start + FLOWERS_A_LINE]) for start in starts]
    return "\n".join(
        [
            "# @title The irises: run this cell",
            'iris_columns = ["sepal length", "sepal width", "petal length", "petal width"]',
            "iris = np.array([",
            *lines,
            "])",
        ]
    )
