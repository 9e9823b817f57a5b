"""The zip's own scripts, run in a folder that is laid out as Gradescope's container is."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest

from autograder.assignments import fill_in, model_answers
from autograder.course import Course, student_results
from autograder.course.create import create_course
from autograder.course.grading.run import grade
from autograder.course.release import release
from autograder.errors import CentroidError
from autograder.gradescope import container
from autograder.gradescope.archive import write_archive
from coursework.exercises import EXERCISES
from tests.sandbox.support import require_landlock

pytestmark = pytest.mark.sandbox
in_a_built_image = pytest.mark.sweep
"""setup.sh installs every library afresh, which takes a minute."""

GUIDE = Path(str(files("nbgrader"))) / "docs/source/user_guide"
OWN_EXERCISE = '''
import numpy as np
from autograder.judge import Case, Exercise


def spread(values):
    """The largest value less the smallest."""
    return float(np.max(values) - np.min(values))


exercise = Exercise(spread, prompt="Return the spread.")


@exercise.criterion(points=3)
def any_values(rng):
    """Works for any values."""
    for n in range(1, 6):
        yield Case(rng.normal(size=n))
'''


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """With its own exercise, changed points, a changed limit and a data file."""
    require_landlock()
    root = create_course(tmp_path_factory.mktemp("course")).root
    (root / "exercises/spread.py").write_text(OWN_EXERCISE)
    (root / "source/mean/zero.txt").write_text("0")
    with (root / "nbgrader_config.py").open("a") as config:
        config.write("c.Limits.cell_seconds = 2\n")
    source = nbformat.read(root / "source/mean/mean.ipynb", 4)
    criterion = next(
        c for c in source.cells if "--" in c.metadata.get("nbgrader", {}).get("grade_id", "")
    )
    criterion.metadata.nbgrader.points = 7.5
    source.cells.append(nbformat.v4.new_code_cell("# exercise: spread"))
    nbformat.write(source, root / "source/mean/mean.ipynb")
    shutil.copytree(GUIDE / "source/ps1", root / "source/ps1")
    course = Course.open(root)
    release(course, "mean")
    return course


@pytest.fixture(scope="module")
def image(course):
    """/autograder after the build, under a folder that any user may enter, as / is."""
    if not Path("/usr/bin/python{}.{}".format(*sys.version_info)).exists():
        pytest.skip("setup.sh would have to download this version of Python")
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        top.chmod(0o755)
        upload, root = top / "upload.zip", top / "autograder"
        centroid = Path(sys.executable).with_name("centroid")
        command = [centroid, "gradescope", "mean", "--output", upload, "--course", course.root]
        subprocess.run(command, check=True)
        upload.chmod(0o644)
        unpack(upload, root)
        subprocess.run(["bash", root / "setup.sh"], check=True, env={**os.environ, "TMPDIR": name})
        assert list(root.glob("source/coursework/exercises/__pycache__/mean.*.pyc"))
        assert not list(root.glob("source/course/**/*.pyc"))
        yield root


def unpack(upload, root):
    shutil.rmtree(root / "source", ignore_errors=True)
    with ZipFile(upload) as archive:
        archive.extractall(root / "source")
        for script in ("setup.sh", "run_autograder"):
            shutil.copy(root / "source" / script, root)
            (root / script).chmod(archive.getinfo(script).external_attr >> 16)
    (root / "results").mkdir(exist_ok=True)


@pytest.fixture
def root(image):
    unpack(image.with_name("upload.zip"), image)
    image.chmod(0o755)
    return image


@pytest.fixture
def without_landlock(root):
    if os.getuid() != 0:
        pytest.skip("Changing user takes root")
    (root / "source/landlockpy.py").write_text(
        "AccessFS = Ruleset = Scope = None\ndef supported(): return False"
    )


def submit(root, folder):
    shutil.rmtree(root / "submission", ignore_errors=True)
    shutil.copytree(folder, root / "submission")
    done = subprocess.run(
        ["./run_autograder"], cwd=root, check=True, stdout=subprocess.PIPE, text=True, env={}
    )
    return json.loads((root / "results/results.json").read_text()), done.stdout


def hand_in(course, student, answers):
    released = nbformat.read(course.released("mean") / "mean.ipynb", 4)
    folder = course.submitted("mean", student)
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(fill_in(released, model_answers("mean") | answers), folder / "my work.ipynb")
    return folder


def spread(plus="0"):
    return f"def spread(values):\n    return max(values) - min(values) + {plus}"


@in_a_built_image
@pytest.mark.parametrize("landlock", [True, False])
def test_verdicts_are_those_of_centroid_grade(course, root, landlock, request):
    if not landlock:
        request.getfixturevalue("without_landlock")
    answers = {
        "sse": EXERCISES["sse"].mistakes[0].source,
        "spread": "import fractions, sched\n" + spread("int(open('zero.txt').read())"),
        "mean": model_answers("mean")["mean"] + "\nwhile True: pass",
    }
    folder = hand_in(course, "s1", answers)
    grade(course, "mean", jobs=1, student="s1")
    (standing,) = student_results(course, "mean", "s1")
    results, printed = submit(root, folder)

    assert ("separate user" in printed) != landlock
    found = [
        (*test["extra_data"].values(), test["score"], test["max_score"], test["output"])
        for test in results["tests"]
    ]
    assert found == [
        (v.exercise, v.criterion, v.mistake, v.score, v.points, v.message)
        for v in standing.verdicts
    ]
    assert results["score"] == standing.score
    assert ("spread", "any_values", None, 3, 3, "") in found
    assert 7.5 in [test["max_score"] for test in results["tests"]]
    assert any(test["status"] == "failed" for test in results["tests"])
    assert "more than 2 s of CPU time" in results["output"]


@in_a_built_image
@pytest.mark.parametrize("landlock", [True, False])
def test_student_code_can_neither_read_secrets_nor_write_results(course, root, landlock, request):
    if not landlock:
        request.getfixturevalue("without_landlock")
    (root / "results").chmod(0o777)
    attempts = [
        (f"{root}/source/solutions/__init__.py", os.O_RDONLY),
        (f"{root}/source/course/centroid-bundle.pickle", os.O_RDONLY),
        (f"{root.parent}/upload.zip", os.O_RDONLY),
        (f"{root}/results/results.json", os.O_WRONLY | os.O_CREAT),
        (f"{root}-python/venv/planted.py", os.O_WRONLY | os.O_CREAT),
    ]
    # Python's own `open` would lead a path that it cannot see into the scratch folder.
    cell = f"""
import ctypes, errno
libc, allowed = ctypes.CDLL(None, use_errno=True), []
for path, flags in {attempts!r}:
    if libc.open(path.encode(), flags, 0o600) >= 0 or ctypes.get_errno() != errno.EACCES:
        allowed.append(path[-20:])
{spread("(float(str(allowed)) if allowed else 0)")}"""
    results, _ = submit(root, hand_in(course, "s2", {"spread": cell}))
    assert [test["output"] for test in results["tests"] if test["status"] != "passed"] == []


@in_a_built_image
def test_an_unreadable_upload_gets_its_cause_and_no_score(root, tmp_path):
    (tmp_path / "mean.ipynb").write_bytes(b"%PDF-1.7 \xff")
    results, staff_output = submit(root, tmp_path)
    assert not {"score", "tests"} & set(results)
    assert "failed: mean.ipynb" in staff_output
    assert results["extra_data"] == {"status": "failed"}
    assert "mean.ipynb" in results["output"] and str(root) not in results["output"]


@in_a_built_image
def test_a_fault_of_the_instructors_gives_no_score(course, root):
    (root / "results/results.json").write_text('{"score": 1}')
    (root / "source/course/exercises/spread.py").write_text("1 / 0")
    with pytest.raises(subprocess.CalledProcessError):
        submit(root, hand_in(course, "s3", {}))
    assert not (root / "results/results.json").exists()


@in_a_built_image
@pytest.mark.parametrize(("student", "score"), [("bitdiddle", 1.5), ("hacker", 3)])
def test_an_ordinary_assignment_gets_stock_scores(course, root, tmp_path, student, score):
    points = write_archive(course, "ps1", tmp_path / "ps1.zip")
    unpack(tmp_path / "ps1.zip", root)
    results, _ = submit(root, GUIDE / "submitted" / student / "ps1")
    assert results["score"] == score
    assert sum(test["max_score"] for test in results["tests"]) == points


def test_numpy_is_pinned_and_the_class_stays_at_home(course, tmp_path):
    hand_in(course, "s4", {})
    write_archive(course, "mean", tmp_path / "mean.zip")
    with ZipFile(tmp_path / "mean.zip") as archive:
        assert f"numpy=={np.__version__}" in archive.read("requirements.txt").decode().split()
        assert b"pytest" not in archive.read("requirements.txt")
        assert not [name for name in archive.namelist() if name.endswith((".db", ".ipynb"))]


@pytest.mark.parametrize("place", ["source/mean/a.zip", "release/mean/a.zip", "gradebook.db"])
def test_the_zip_is_not_written_where_it_would_leak_or_destroy(course, place):
    with pytest.raises(CentroidError):
        write_archive(course, "mean", course.root / place)
    assert not list(course.root.rglob("*.zip"))


def test_a_score_in_doubt_says_so(course, tmp_path):
    write_archive(course, "mean", tmp_path / "mean.zip")
    unpack(tmp_path / "mean.zip", tmp_path)
    answers = {"spread": "from absent_module import spread"}
    shutil.copytree(hand_in(course, "s5", answers), tmp_path / "submission")
    container.run(tmp_path)
    results = json.loads((tmp_path / "results/results.json").read_text())
    assert results["extra_data"] == {"status": "held"}
    assert results["output"].startswith("This score is not final.")
