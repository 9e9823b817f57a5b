"""Which file is graded, and the forms in which it may be saved."""

import json
import os

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert import PythonExporter

from autograder.assignments import builtin_assignment, model_answers
from autograder.submission import UnreadableSubmission, detect_assignment
from autograder.submission.autograded import autograded_notebook
from autograder.submission.find import take_work
from coursework.exercises import ASSIGNMENTS
from tests.submission.notebooks import blank, cell, failures, filled, notes, save

pytestmark = pytest.mark.sandbox

PROOF = "Åsa’s proof: ‖x − x̄‖² 平均 🙂\nIts second line."
WRONG_SSE = "def sse(points, center):\n    return 1.0"


@pytest.fixture
def grade_folder(grader, tmp_path):
    return lambda **options: grader("mean").grade(tmp_path, **options)[0]


def in_format_3(notebook):
    return nbformat.writes(nbformat.convert(notebook, 3)).encode()


def with_windows_cells(notebook):
    for each in notebook.cells:
        each.source = each.source.replace("\n", "\r\n").splitlines(keepends=True)
    return json.dumps(notebook).encode()


def with_another_kernel(notebook):
    notebook.metadata.kernelspec = {"name": "conda-env-stats-py", "display_name": "stats"}
    return json.dumps(notebook).encode()


FORMS = {
    "byte order mark": lambda nb: nbformat.writes(nb).encode("utf-8-sig"),
    "UTF-16": lambda nb: nbformat.writes(nb).encode("utf-16"),
    "Windows file": lambda nb: nbformat.writes(nb).replace("\n", "\r\n").encode(),
    "Windows cells": with_windows_cells,
    "format 3": in_format_3,
    "another kernel": with_another_kernel,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_gives_the_same_result(grade_folder, tmp_path, form):
    data = FORMS[form](filled("mean", removing_a_point=PROOF))
    (tmp_path / "mean.ipynb").write_bytes(data)
    result = grade_folder()
    assert failures(result) == []
    assert cell(result.notebook, "removing_a_point")["source"] == PROOF
    assert result.notebook["metadata"]["kernelspec"]["name"] == "python3"
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]


@pytest.mark.parametrize(
    "name",
    [
        "Copy of mean (1).ipynb",
        "homework/week 1/Mean.IPYNB",
        "mean.ipynb.txt",
        "mean.json",
        "mean.py",
        ".ipynb_checkpoints/mean-checkpoint.ipynb",
    ],
)
def test_the_real_work_is_found_beside_a_blank_copy(grade_folder, tmp_path, name):
    save(tmp_path / "mean.ipynb", blank("mean"))
    save(tmp_path / "kmeans.ipynb", filled("kmeans"))
    (tmp_path / "._mean.ipynb").write_bytes(b"\0\5\26\7")
    save(tmp_path / name, filled("mean"))
    result = grade_folder()
    assert (result.file, failures(result)) == (name, [])
    assert name in result.student_notes[0]


def test_the_only_notebook_needs_no_note_whatever_its_name(grade_folder, tmp_path):
    save(tmp_path / "student07.ipynb", filled("mean"))
    assert grade_folder().notes == ()


def test_a_name_in_an_old_encoding_can_be_stored(grade_folder, tmp_path):
    save(tmp_path / os.fsdecode(b"\xc5sa.ipynb"), filled("mean"))
    assert grade_folder().file == "?sa.ipynb"


def test_competing_notebooks_go_by_answers_then_name_then_number(grade_folder, tmp_path):
    save(tmp_path / "mean.ipynb", filled("mean", removing_a_point=""))
    save(tmp_path / "mean (9).ipynb", filled("mean", sse=WRONG_SSE))
    save(tmp_path / "mean (10).ipynb", filled("mean"))
    result = grade_folder()
    assert result.file == "mean (10).ipynb"
    assert "mean (9).ipynb, mean.ipynb" in notes(result, "flagged")

    save(tmp_path / "mean.ipynb", filled("mean", removing_a_point="Another proof."))
    assert grade_folder().file == "mean.ipynb"


def test_an_identical_copy_and_a_checkpoint_are_no_competition(grade_folder, tmp_path):
    save(tmp_path / "mean.ipynb", filled("mean"))
    save(tmp_path / "backup.ipynb", filled("mean"))
    save(tmp_path / ".ipynb_checkpoints/mean-checkpoint.ipynb", filled("mean", sse=WRONG_SSE))
    assert grade_folder().notes == ()


def test_a_script_is_graded_even_with_a_syntax_error_in_it(grade_folder, tmp_path):
    answers = [model_answers("mean")[exercise.name] for exercise in ASSIGNMENTS["mean"]]
    script = "\n\n".join(["def broken(:\n    pass", *answers, "import sys\nsys.exit()"])
    (tmp_path / "work.py").write_text(script, encoding="utf-8-sig", newline="\r\n")
    result = grade_folder()
    assert failures(result) == []
    assert "work.py" in notes(result, "repaired")


def test_a_scripts_helpers_are_not_taken_for_written_answers(grader, tmp_path):
    answers = [model_answers("kmeans")[exercise.name] for exercise in ASSIGNMENTS["kmeans"]]
    script = "\n\n".join(answers).replace("def assign(", "def helper(") + "\nassign = helper"
    (tmp_path / "work.py").write_text("import math\n" + script + "\ndef other(): pass")
    (result,) = grader("kmeans").grade(tmp_path)
    assert failures(result) == []
    assert (result.scores["iris_run"], result.scores["outlier"]) == (0, 0)


def test_a_notebook_exported_as_a_script_keeps_its_proof(grade_folder, tmp_path):
    script, _ = PythonExporter().from_notebook_node(filled("mean", removing_a_point="My proof."))
    (tmp_path / "mean.py").write_text(script, encoding="utf-8")
    result = grade_folder()
    assert failures(result) == []
    assert "My proof." in cell(result.notebook, "removing_a_point")["source"]


def test_an_answer_may_import_the_students_own_module(grade_folder, tmp_path):
    save(tmp_path / "work/mean.ipynb", filled("mean", sse="from helpers import sse"))
    (tmp_path / "work/helpers.py").write_text("import numpy as np\n" + model_answers("mean")["sse"])
    with (tmp_path / "work/film.mp4").open("wb") as file:
        file.truncate(2**30)
    result = grade_folder()
    assert failures(result) == []
    assert "film.mp4" in notes(result, "flagged")


def test_a_stub_does_not_undo_a_star_import_of_the_students_module(grade_folder, tmp_path):
    stub = next(exercise.stub for exercise in ASSIGNMENTS["mean"] if exercise.name == "sse")
    save(tmp_path / "mean.ipynb", filled("mean", sse=f"from my_work import *\n{stub}"))
    (tmp_path / "my_work.py").write_text("import numpy as np\n" + model_answers("mean")["sse"])
    assert failures(grade_folder()) == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"cells": [{"cell_type": "co', "cut short"),
        (b"<!DOCTYPE html>", "not a notebook"),
        (b"%PDF-1.4\xff\xfe\0", "not a notebook"),
        (b"[" * 100_000, "not a notebook"),
        (b'{"cells": 3}', "no cells"),
    ],
    ids=range(6),
)
def test_an_unreadable_file_fails_even_beside_a_blank_copy(grade_folder, tmp_path, data, cause):
    save(tmp_path / "mean.ipynb", blank("mean"))
    save(tmp_path / ".ipynb_checkpoints/mean-checkpoint.ipynb", filled("mean"))
    (tmp_path / "mine.ipynb").write_bytes(data)
    with pytest.raises(UnreadableSubmission, match=f"mine.ipynb: .*{cause}"):
        grade_folder()


def test_an_unreadable_file_beside_real_work_is_flagged(grade_folder, tmp_path):
    save(tmp_path / "mean.ipynb", filled("mean"))
    (tmp_path / "Untitled.ipynb").touch()
    assert "Untitled.ipynb" in notes(grade_folder(), "flagged")


def test_a_notebook_over_the_limit_is_refused_by_name(grade_folder, tmp_path):
    with (tmp_path / "mean.ipynb").open("wb") as file:
        file.truncate(51 * 2**20)
    with pytest.raises(UnreadableSubmission, match=r"mean\.ipynb: .* limit of 50 MiB"):
        grade_folder()


def test_the_wrong_assignment_fails_and_does_not_score_zero(grade_folder, tmp_path):
    save(tmp_path / "mean.ipynb", filled("sstree"))
    with pytest.raises(UnreadableSubmission, match="no work on mean"):
        grade_folder()


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.py", "sse: Callable = lambda p, c: 0", "mean"),
        ("a.py", "from numpy import mean", "mean"),
        ("kmeans.py", "def mean(p): ...\ndef sse(p, c): ...\ndef assign(p, c): ...", "kmeans"),
        ("mean.py", "def assign(p, c): ...", "kmeans"),
    ],
)
def test_a_script_is_told_by_its_name_and_what_it_defines(tmp_path, name, source, expected):
    (tmp_path / name).write_text(source)
    assignments = [builtin_assignment("mean"), builtin_assignment("kmeans")]
    assert detect_assignment(tmp_path / name, assignments).name == expected


def test_links_are_not_followed(grader, tmp_path):
    other = save(tmp_path / "other/mean.ipynb", filled("mean"))
    mine = tmp_path / "mine"
    mine.mkdir()
    (mine / "mean.ipynb").symlink_to(other)
    (mine / "folder").symlink_to(other.parent)
    (tmp_path / "linked").symlink_to(other.parent)
    for folder in (mine, tmp_path / "linked"):
        with pytest.raises(UnreadableSubmission, match="links are not followed"):
            grader("mean").grade(folder)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)
LINES = ["def sse(a, b):", "class SsNode:", "    pass", "    raise NotImplementedError", "@x", "\f"]
LINES += ["sse = 1; é = 2", "SsNode.a = a", "%%time", "```", "'''", "check(1)", "\ud800", "\\"]
LABELS = st.sampled_from([slot.name for slot in builtin_assignment("mean").slots])
CELLS = st.fixed_dictionaries(
    {},
    optional={
        "cell_type": st.sampled_from(["code", "markdown", "raw"]) | JUNK,
        "source": st.lists(st.sampled_from(LINES)).map("\n".join) | JUNK,
        "id": LABELS | JUNK,
        "metadata": st.fixed_dictionaries({"nbgrader": JUNK}) | JUNK,
        "attachments": JUNK,
    },
)


@settings(max_examples=200)
@given(st.lists(CELLS | JUNK, max_size=8))
def test_any_cells_are_repaired_into_the_assignments_shape(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "junk.ipynb"
    path.write_text(json.dumps({"cells": cells}))
    assignment = builtin_assignment("mean")
    draft = take_work(path, assignment, 2**20).draft
    assert tuple(each.slot for each in draft.cells if each.slot) == assignment.slots
    assert all(each.kind == each.slot.kind for each in draft.cells if each.slot)
    assert json.dumps(autograded_notebook(draft, {}, {}), ensure_ascii=False).encode()
