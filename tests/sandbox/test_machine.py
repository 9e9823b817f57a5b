"""A failure of the machine is an error, and never a lost mark."""

import os
import resource
import signal
import threading

import pytest

from autograder.sandbox import Limits, MachineFault, budget
from autograder.sandbox.budget import Budget, Clock
from tests.sandbox.support import make_box, values

pytestmark = pytest.mark.sandbox


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_kill_from_outside_is_a_fault_of_the_machine(box, number):
    with box.run(["import os"]) as session:
        (pid,) = values(session, "os.getpid()")
        with pytest.raises(MachineFault, match="from outside"):
            session.call(["ask(0)"], lambda _: os.kill(pid, number))


@pytest.mark.parametrize(
    "cell",
    [
        "os.kill(os.getpid(), 9)",
        "os.killpg(0, 9)",
        "os.kill(-os.getpid(), 15)",
        "signal.raise_signal(9)",
        "signal.raise_signal(signal.SIGSTOP)",
        "!kill -9 $$PPID",
    ],
)
def test_student_code_cannot_pass_for_the_machine(box, cell):
    with box.run(["import os, signal", cell]) as session:
        assert values(session, "1") == [1]


def test_a_stall_is_a_fault_of_the_machine(quick_box, monkeypatch):
    monkeypatch.setattr(budget, "WALL_SECONDS", 0.2)
    monkeypatch.setattr(budget, "WALL_FACTOR", 0)
    with pytest.raises(MachineFault, match="less busy"), quick_box.run([]) as session:
        with monkeypatch.context() as patch:
            patch.setattr(budget, "WALL_SECONDS", 60)
            (pid,) = values(session, "__import__('os').getpid()")
        os.kill(pid, signal.SIGSTOP)
        session.call(["1"])


def test_code_that_mostly_sleeps_is_not_taken_for_a_stall():
    clock = Clock(Budget(120, parts=3), 1)
    while not clock.tick(0.05, asleep=True):
        pass
    assert clock.overrun == "slept or waited for more than 1 s"


def test_memory_that_the_machine_refuses_is_its_fault():
    # No machine has the petabyte that this limit promises.
    with make_box(Limits(memory_bytes=2**50)) as box:
        with pytest.raises(MachineFault, match="memory"), box.run(["bytearray(2**49)"]):
            pass
        with pytest.raises(MachineFault, match="memory"), box.run([]) as session:
            session.call(["bytearray(2**49)"])


def test_a_refused_process_is_the_machines_fault_only_if_it_refuses_the_grader_too(
    box, monkeypatch
):
    refused = 'raise RuntimeError("can\'t start new thread")'
    with box.run([refused]) as session:
        assert "refused a new process" in session.doubts[0]

    def refuse(thread):
        raise RuntimeError

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(MachineFault, match="new process"), box.run([refused]):
        pass


def test_a_server_that_cannot_start_a_child_is_a_fault_of_the_machine():
    with make_box() as box:
        with box.run([]) as session:
            (server,) = values(session, "__import__('os').getppid()")
        resource.prlimit(server, resource.RLIMIT_NOFILE, (3, 3))
        with pytest.raises(MachineFault), box.run(["1"]):
            pass


@pytest.mark.parametrize(
    ("cell", "doubt"),
    [
        ("open('/etc/passwd')", "refused a file"),
        ("import socket; socket.socket()", "socket"),
        ("files = [open('f', 'w') for _ in range(2000)]", "opened more than"),
    ],
)
def test_a_refusal_is_a_doubt(box, cell, doubt):
    with box.run([cell]) as session:
        (found,) = session.doubts
    assert doubt in found


def test_a_refusal_that_is_reported_just_before_a_crash_is_a_doubt(box):
    with box.run(["import os"]) as session:
        session.call(["os.write(2, b'x: Permission denied'), os._exit(1)"])
        (found,) = session.doubts
    assert "refused a file" in found


def test_a_given_file_that_a_c_library_misses_is_a_doubt(box, tmp_path):
    (tmp_path / "claims.so").write_text("")
    files = {"data/claims.so": tmp_path / "claims.so"}
    with box.run(["import ctypes; ctypes.CDLL('/content/claims.so')"], files) as session:
        assert "did not find a file that is there" in session.doubts[0]
    with box.run(["open('absent.csv')"], files) as session:
        assert session.doubts == []


def test_an_ordinary_error_is_no_doubt(box):
    with box.run(["1 / 0", "open('absent')", "bytearray(2**40)"]) as session:
        assert (session.doubts, session.timed_out) == ([], False)
