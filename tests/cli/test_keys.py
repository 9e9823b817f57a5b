import json
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from autograder import keys
from autograder.cli import app
from autograder.judge import Finding
from coursework.exercises import EXERCISES


@pytest.fixture
def centroid(tmp_path):
    def centroid(*arguments):
        command = [sys.executable, "-c", "from autograder.cli import main; main()", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return centroid


def test_solve_takes_points_that_begin_with_a_minus_sign(centroid):
    result = centroid("solve", "-3, 5, 8", "--at", "-1", "--format", "markdown")
    assert result.returncode == 0 and r"\frac{10}{3}" in result.stdout


def test_solve_reads_a_file_and_a_list_too_long_to_be_one(centroid, tmp_path):
    (tmp_path / "points.csv").write_text("x\n1\n3\n")
    assert "x̄ = 4/2 = 2" in centroid("solve", "points.csv").stdout
    assert "x̄ = 400/400 = 1" in centroid("solve", "1, " * 400).stdout


@pytest.mark.parametrize(
    ("claim", "status"), [("38/3", 0), ("76/3", 1), ("12,67", 0), ("16-Mar", 2)]
)
def test_verify_gives_one_object_a_row_and_its_exit_status(centroid, tmp_path, claim, status):
    (tmp_path / "key.csv").write_text(f"id;points;sse;notes\nq1;3 5 8;{claim};\nq2;1 3;2;\n")
    result = centroid("verify", "key.csv", "--json")
    rows = list(map(json.loads, result.stdout.splitlines()))
    assert result.returncode == status
    assert [list(row) for row in rows] == [["id", "correct", "message"]] * 2
    assert [(row["id"], row["correct"]) for row in rows] == [("q1", status == 0), ("q2", True)]


@pytest.mark.sweep
def test_verify_with_no_key_covers_the_book_and_every_exercise(centroid):
    result = centroid("verify", "--json")
    ids = {json.loads(line)["id"].split(": ")[0] for line in result.stdout.splitlines()}
    assert result.returncode == 0
    assert ids == {row.id for row in keys.verify().rows} | set(EXERCISES)


def test_problems_prints_the_seed_that_makes_them_again(centroid, tmp_path):
    seed = re.search(r"seed (\d+)", centroid("problems", "--topic", "mean").stdout)[1]
    centroid("problems", "--topic", "mean", "--seed", seed, "--output", "again")
    assert (tmp_path / "problems/key.csv").read_bytes() == (tmp_path / "again/key.csv").read_bytes()


@pytest.mark.parametrize(
    "arguments",
    [("solve", "missing.csv"), ("verify", "missing.csv"), ("problems", "--versions", "0")],
)
def test_bad_input_gets_one_line(centroid, arguments):
    result = centroid(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_an_escape_character_in_an_id_or_a_claim_never_reaches_the_terminal(centroid, tmp_path):
    rows = "id,points,sse,\x1b[1m\nq\x1b]0;x\x071,1 3,5,1\nq\x9b2J,1 3,\x1b[2J,\n"
    (tmp_path / "key.csv").write_text(rows, "utf-8")
    result = centroid("verify", "key.csv")
    assert "q ]0;x 1: sse is 2, not 5" in result.stdout
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()


def test_a_published_key_is_checked_to_the_places_that_it_has(centroid, tmp_path):
    (tmp_path / "key.csv").write_text("id,points,sse\nq1,3 5 8,12.7\n")
    assert centroid("verify", "key.csv", "--places", "1").returncode == 0


def test_verify_prints_advice_on_a_rubric_that_holds(monkeypatch, tmp_path):
    advice = Finding("top", "the mistake costs only its corner", True, "it loses both", advice=True)
    monkeypatch.setattr("autograder.course.verifying.verify_rubrics", lambda *_: [advice])
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["verify"])
    assert result.exit_code == 0 and "Advice on top: it loses both." in result.output
