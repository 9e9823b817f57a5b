import re
from pathlib import Path

import pytest

from autograder.errors import CentroidError
from autograder.judge import Judge, load_exercises, practice_source, verify_exercises

GUIDE = Path(__file__).parents[2] / "docs" / "exercises.md"
MEDIAN = re.search(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[1]


def loaded(folder, source):
    (folder / "median.py").write_text(source, "utf-8")
    return list(load_exercises(folder).values())


def test_the_guides_exercise_is_short_and_verifies(tmp_path):
    assert len(MEDIAN.splitlines()) < 40
    findings = verify_exercises(loaded(tmp_path, MEDIAN), seed=3)
    assert len(findings) >= 4
    assert [finding for finding in findings if not finding.holds] == []


def test_its_notebook_checks_name_its_mistakes(tmp_path):
    (exercise,) = loaded(tmp_path, MEDIAN)
    namespace = exercise.namespace("def median(points): return np.mean(points)")
    exec(practice_source([exercise]), namespace)
    assert namespace["check"].verdicts("median")[0]["mistake"] == "takes_the_mean"


def test_a_mistake_that_no_case_catches_fails_verification(tmp_path):
    source = MEDIAN.replace("return points.mean()", "return np.median(points)")
    (finding,) = [f for f in verify_exercises(loaded(tmp_path, source), 0) if not f.holds]
    assert "takes_the_mean" in finding.claim
    assert "loses no marks" in finding.detail


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("import numpy as np", "import numpy as", "SyntaxError"),
        ("import numpy as np", "import nunpy as np", r"line \d+: ModuleNotFoundError"),
        ("np.sort(points)", "np.srot(points)", "its reference gives AttributeError"),
        ("rng.integers", "rng.integer", r"line \d+: AttributeError"),
        ("absolute-deviations", "medians", "no section 'medians'"),
        ("yield Case(", "yield (", "has to yield Case"),
        ('"""This is the mean', '# """This is the mean', "needs a docstring"),
    ],
)
def test_an_error_in_the_file_is_the_instructors(tmp_path, old, new, cause):
    assert old in MEDIAN
    with pytest.raises(CentroidError, match=rf"median\.py.*{cause}"):
        Judge(loaded(tmp_path, MEDIAN.replace(old, new)), seed=0)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("unchanged=True", "repeatable=True", "`repeatable` belongs in Case(...)"),
        ("Case([9, 1, 2])", "Case([9, 1, 2], edge=True)", "`edge` belongs in criterion(...)"),
        ("Case([9, 1, 2])", "Case([9, 1, 2], expected=2)", "The reference gives the expected"),
        ("[Case([9, 1, 2])]", "[[9, 1, 2]]", "`examples` is a list of cases"),
        ("(points=1, examples=[Case([9, 1, 2, 4])])", "", "needs a number of points"),
        ("odd_count(rng)", "odd_count()", "as in def odd_count(rng)"),
        ("    median,", "    'median',", "with no quotes or call"),
        ("@exercise.mistake", "exercise.variant('a', 'B.', ('2', '3'))", '{"old text": "new'),
    ],
)
def test_a_newcomers_slip_is_told_what_to_write(tmp_path, old, new, words):
    with pytest.raises(CentroidError, match=re.escape(words)):
        loaded(tmp_path, MEDIAN.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"), [("points.mean()", "pionts.mean()"), ("mean(points)", "mean(points, k)")]
)
def test_a_mistake_that_cannot_run_is_pointed_out(tmp_path, old, new):
    findings = verify_exercises(loaded(tmp_path, MEDIAN.replace(old, new)), 0)
    (advice,) = [finding.detail for finding in findings if finding.advice]
    assert "takes_the_mean only ever gives" in advice


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_reference_that_divides_by_zero_is_refused_unless_the_prompt_allows_inf(tmp_path):
    def refusals(source):
        findings = verify_exercises(loaded(tmp_path, source), 0)
        return [f.detail for f in findings if not f.holds and "finite" in f.claim]

    source = re.sub(r"(?<!/)/ 2", "/ 0", MEDIAN, count=1)
    (detail,) = refusals(source)
    assert "gives inf on median(" in detail
    assert not refusals(source.replace("For an even", "It may be infinite. For an even"))
