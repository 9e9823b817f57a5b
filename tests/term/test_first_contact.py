"""What the command does before it does any work."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

CENTROID = Path(sys.executable).with_name("centroid")


def centroid(*arguments, **variables):
    command = [CENTROID, *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


@pytest.mark.parametrize("command", [[], ["grade"], ["verify"]])
def test_help_imports_nothing_heavy(command):
    done = centroid(*command, "--help", PYTHONPROFILEIMPORTTIME="1")
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert done.returncode == 0 and "typer" in imported
    assert not imported & {"nbgrader", "matplotlib", "numpy", "nbformat"}


def test_help_follows_a_term_in_whole_sentences_and_shows_flags_without_values():
    commands = centroid("--help").stdout.partition("Commands:")[2]
    names = re.findall(r"^  ([a-z]+)  ", commands, re.MULTILINE)
    term = ["init", "release", "collect", "grade", "formgrader", "export"]
    assert [name for name in names if name in term] == term
    assert "..." not in commands
    assert "bool" not in centroid("grade", "--help").stdout


def test_an_error_that_quotes_a_control_code_does_not_steer_the_terminal():
    done = centroid("check", "\x1b[2Jgone.ipynb")
    assert done.returncode == 2 and "gone.ipynb" in done.stderr and "\x1b" not in done.stderr


def test_ctrl_c_says_what_to_do(tmp_path):
    # Python does not act on a signal that comes just as a sleep begins until that sleep ends.
    (tmp_path / "nbgrader_config.py").write_text(
        "import time\nprint('reading', flush=True)\nfor _ in range(600): time.sleep(0.1)"
    )
    with subprocess.Popen(
        [CENTROID, "grade", "mean"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run that was started in the background ignores Ctrl-C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        said = run.stderr.read()
    assert (run.returncode, said) == (130, "\nInterrupted. Run the same command again to finish.\n")


def test_a_reader_that_has_gone_causes_no_complaint(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([CENTROID, "init", tmp_path], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""
    assert (tmp_path / "nbgrader_config.py").is_file()
