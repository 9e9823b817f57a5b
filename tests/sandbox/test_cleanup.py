"""Nothing outlives its run."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.sandbox import scratch
from autograder.sandbox.lease import scratch_folder
from tests.sandbox.support import eventually, gone, require_landlock, values

SPAWN = """
import os, subprocess
orphan = int(subprocess.check_output("sleep 60 > /dev/null & echo $!", shell=True))
"""
GRADER = f"""
import json
from tests.sandbox.support import make_box, values
with make_box() as box, box.run([{SPAWN!r}]) as session:
    print(json.dumps(values(session, "os.getppid()", "os.getpid()", "orphan")), flush=True)
    session.call(["sum(range(10**9))"])
"""


@pytest.mark.sandbox
def test_processes_and_files_end_with_the_session(box):
    mess = """
os.mkdir("locked"), open("locked/file", "w").close(), os.mkfifo("fifo")
for _ in range(1100):
    os.mkdir("d"), os.chdir("d")
"""
    with box.run([SPAWN, "folder = os.getcwd()", mess]) as session:
        child, orphan, folder = values(session, "os.getpid()", "orphan", "folder")
        assert not gone(orphan)
    assert gone(child) and gone(orphan)
    assert list(Path(folder).iterdir()) == []


@pytest.mark.sandbox
def test_killing_the_grader_ends_everything_and_leaves_no_folder(tmp_path):
    require_landlock()
    with subprocess.Popen(
        [sys.executable, "-c", GRADER],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as grader:
        pids = json.loads(grader.stdout.readline())
        assert list(tmp_path.iterdir())
        os.killpg(grader.pid, signal.SIGKILL)
    assert eventually(lambda: all(map(gone, pids)))
    assert list(tmp_path.iterdir()) == []


def test_an_abandoned_folder_is_swept_and_one_in_use_is_not(tmp_path):
    abandoned, unrelated = tmp_path / f"{scratch.PREFIX}old", tmp_path / "unrelated"
    with scratch_folder(tmp_path) as in_use:
        for folder in (abandoned, unrelated, in_use):
            (folder / "inside").mkdir(parents=True)
            os.utime(folder, (0, 0))
        with scratch_folder(tmp_path) as new:
            assert set(tmp_path.iterdir()) == {in_use, new, unrelated}
