import pytest

from autograder.judge import find_shortcuts
from autograder.submission.syntax import statements_however_long
from coursework.exercises import EXERCISES


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("def mean(p):\n    return np.mean(p, axis=0)", {"mean": "np.mean"}),
        ("%time x = 1\ndef mean(p):\n    return p.mean(0)", {"mean": "p.mean"}),
        ("from numpy import average as avg\nmean = lambda p: avg(p, 0)", {"mean": "avg"}),
        ("def mid(p): return np.array(p).mean(0)\ndef mean(p): return mid(p)", {"mean": ".mean"}),
        (
            "def kmeans(p, c):\n    from sklearn.cluster import KMeans\n    return KMeans().fit(p)",
            {"kmeans": "KMeans"},
        ),
        ("def mean(p):\n    return mean(p[1:])  # not np.mean\nprint(np.mean([1]))", {}),
        ("def recenter(p, l, c):\n    return p.mean(0)", {}),
        ("def mean(:", {}),
        pytest.param(
            f"%time 1\ndef mean(p): return np.mean(p)  # {'x' * 200_000}",
            {"mean": "np.mean"},
            id="padded",
        ),
    ],
)
def test_only_a_library_that_does_the_whole_exercise_is_flagged(source, found):
    assert find_shortcuts(EXERCISES.values(), statements_however_long(source)) == found
