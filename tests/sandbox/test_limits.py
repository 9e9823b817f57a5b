"""Code that runs wild loses only itself. Each hog here ends by itself, should its limit fail."""

import os
import signal
import time

import pytest

from autograder.errors import CentroidError
from autograder.sandbox import Limits, MachineFault
from autograder.sandbox.budget import Budget, Clock
from autograder.sandbox.child import Child
from tests.sandbox.support import QUICK, kinds, make_box, text, values

pytestmark = pytest.mark.sandbox

HOGS = """
import ctypes, mmap, os, signal, sys, tempfile, threading, time
import numpy as np
hoard = []
def loop():
    end = time.process_time() + 30
    while time.process_time() < end: pass
def swallow():
    for _ in range(5):
        try: loop()
        except BaseException: pass
def deaf():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    loop()
def in_c(): sum(range(2 * 10**9))
def in_thread():
    thread = threading.Thread(target=loop)
    thread.start()
    thread.join()
def in_process():
    if os.fork() == 0:
        loop()
        os._exit(0)
    os.wait()
def sleep(): time.sleep(60)
def flood():
    for _ in range(10**7): print("x" * 1000)
def raw_flood():
    for _ in range(10**7): os.write(1, b"x" * 1000)
def leave(): os._exit(0)
def crash(): ctypes.string_at(0)
def close_all(): os.closerange(0, 256)
def garble():
    for descriptor in range(3, 20):
        try: os.write(descriptor, b"[nonsense\\n")
        except OSError: pass
def forks():
    for _ in range(80):
        os.posix_spawn("/bin/sleep", ["sleep", "20"], {})
    time.sleep(5)
def doubling():
    for _ in range(7): os.fork()
    time.sleep(5)
def memory():
    for _ in range(1000): hoard.append(np.empty(2**17))
def big_file():
    with open("big", "wb") as file: file.write(bytes(2**23))
def many_files():
    for number in range(8):
        with open(f"part{number}", "wb") as file: file.write(bytes(2**20))
def unnamed_files():
    for _ in range(8):
        hoard.append(tempfile.TemporaryFile())
        hoard[-1].write(bytes(2**20))
    time.sleep(5)
def in_forks(count, work):
    for _ in range(count):
        if os.fork() == 0:
            work()
            time.sleep(5)
            os._exit(0)
    for _ in range(count): os.wait()
def private_forks(): in_forks(3, lambda: hoard.append(np.ones(10 * 2**20)))
def shared_maps(): in_forks(3, lambda: hoard.append(mmap.mmap(-1, 80 * 2**20)))
def mapped_files():
    libc = ctypes.CDLL(None)
    for _ in range(3):
        with tempfile.TemporaryFile() as file:
            file.write(bytes(3 * 2**20)), file.flush()
            libc.mmap(None, 4096, mmap.PROT_READ, mmap.MAP_SHARED, file.fileno(), ctypes.c_long(0))
    time.sleep(5)
def socket_buffers():
    import socket
    in_forks(2, lambda: hoard.extend(socket.socketpair() for _ in range(300)))
def brief_children():
    for _ in range(1000):
        if (pid := os.fork()) == 0:
            while time.process_time() < 0.008: pass
            os._exit(0)
        try: os.waitpid(pid, 0)
        except ChildProcessError: pass
def unwaited_children():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try: brief_children()
    finally: signal.signal(signal.SIGCHLD, signal.SIG_DFL)
"""
CPU, SLEPT, DISK = "s of CPU time", "slept or waited", "wrote more than 5 MiB of files"
MEMORY = "needed more than 200 MiB of memory"
REASONS = {
    **dict.fromkeys(["loop", "swallow", "deaf", "in_c", "in_thread", "in_process", "flood"], CPU),
    "raw_flood": "more than",
    "doubling": "more than",
    "sleep": SLEPT,
    "leave": "made Python exit",
    "crash": "crashed Python (Segmentation fault)",
    "close_all": "made Python exit",
    "garble": "interfered",
    "forks": "started more than 64 processes",
    **dict.fromkeys(["memory", "private_forks", "shared_maps", "socket_buffers"], MEMORY),
    **dict.fromkeys(["big_file", "many_files", "unnamed_files", "mapped_files"], DISK),
    **dict.fromkeys(["brief_children", "unwaited_children"], CPU),
}
# A call is watched as a statement is, so one hog for each way of being stopped is enough there.
IN_CALLS = ["loop", "swallow", "in_c", "sleep", "leave", "garble", "forks", "memory", "big_file"]
HEALTH = ["np.ones(2**22).size", "open('small', 'w').write('x')"]


@pytest.mark.parametrize("hog", REASONS)
def test_a_statement_loses_only_itself(quick_box, hog):
    cells = [HOGS, f"before = 1\n{hog}()\nafter = 2", "last = 3"]
    with quick_box.run(cells, keep_going=True) as session:
        first, wild, last = session.cells
        assert REASONS[hog] in wild.stopped
        assert kinds(wild)[-1] == "Stopped"
        assert (first.stopped, last.stopped, last.outputs) == (None, None, [])
        assert values(session, "before + after + last", *HEALTH) == [6, 2**22, 1]


@pytest.mark.parametrize("hog", IN_CALLS)
def test_a_call_loses_only_itself(quick_box, hog):
    with quick_box.run([HOGS]) as session:
        replies, stopped = session.call(["1", f"{hog}()"])
        assert replies[0] == 1
        assert REASONS[hog] in stopped
        assert values(session, *HEALTH) == [2**22, 1]


@pytest.mark.parametrize("hog", ["loop", "leave"])
def test_an_ordinary_cell_ends_where_it_was_stopped(quick_box, hog):
    with quick_box.run([HOGS, f"before = 1\n{hog}()\nafter = 2"]) as session:
        assert values(session, "before", "after") == [1, "NameError"]
        session.restart()
        assert values(session, "before", "after") == [1, "NameError"]


def test_processes_left_in_the_background_cost_only_the_statement_that_started_them(quick_box):
    cell = "import os\nos.system('for n in $(seq 80); do sleep 20 & done')\nafter = 1"
    with quick_box.run([cell, "import time; time.sleep(0.2)"], keep_going=True) as session:
        assert [cell.stopped for cell in session.cells] == ["started more than 64 processes", None]
        assert values(session, "after") == [1]


def test_a_fork_that_carries_on_does_not_answer_twice(quick_box):
    with quick_box.run(["import os\nos.fork()\nx = 1", "x + 1"]) as session:
        assert session.cells[1].outputs[0]["data"]["text/plain"] == "2"
        assert values(session, "os.fork() >= 0", "x") == [True, 1]


def test_a_map_that_takes_the_place_of_another_of_its_size_is_still_seen(quick_box, monkeypatch):
    monkeypatch.setattr("autograder.sandbox.watch._map_bytes", lambda process: 0)
    with quick_box.run([HOGS, "mapped_files()"]) as session:
        assert DISK in session.cells[-1].stopped


def test_short_lived_children_are_charged_in_full(quick_box):
    forks = []
    with quick_box.run([HOGS, "os.register_at_fork(before=lambda: ask(0))"]) as session:
        _, stopped = session.call(["brief_children()"], forks.append, share=2)
    assert CPU in stopped
    # Each takes 8 ms or more, and the grader looks every 50 ms.
    assert 0 < len(forks) * 0.008 < 2 * QUICK.criterion_seconds + 0.15


def test_forks_are_not_charged_for_the_memory_that_they_share(quick_box):
    cell = "data = np.ones(8 * 2**20)\nfor _ in range(4):\n"
    cell += "    os.fork() or time.sleep(0.2) or os._exit(0)"
    with quick_box.run([HOGS, cell, "for _ in range(4): os.wait()"]) as session:
        assert not any("memory" in (cell.stopped or "") for cell in session.cells)


def test_a_slow_step_gets_its_full_time_after_a_loop():
    limits = Limits(cell_seconds=0.5, criterion_seconds=0.5, submission_seconds=1.2)
    slow = "def slow():\n    end = time.process_time() + 0.2\n"
    slow += "    while time.process_time() < end: pass"
    cells = [HOGS, slow, "loop()", "loop()", "slow()"]
    with make_box(limits) as box, box.run(cells, keep_going=True) as session:
        assert [bool(cell.stopped) for cell in session.cells[2:]] == [True, True, False]
        assert values(session, "slow()") == [None]
    assert (session.timed_out, session.doubts) == (True, [])


def test_time_is_left_after_any_number_of_loops_and_the_shortfall_is_noted():
    budget = Budget(120, parts=10)
    for _ in range(20):
        clock = Clock(budget, 30)
        while not clock.tick(0.05, asleep=False):
            clock.used += 0.05
        clock.settle()
    assert budget.cut_short and budget.left > 30


def test_the_submission_has_a_limit_of_its_own_which_is_a_doubt():
    busy = "import time\nend = time.process_time() + 0.1\nwhile time.process_time() < end: pass"
    with make_box(Limits(submission_seconds=0.6)) as box, box.run([busy] * 8) as session:
        assert session.cells[0].stopped is None
        assert "the submission's 0.6 s" in session.cells[-1].stopped
    assert session.timed_out
    assert "did not get its full time" in session.doubts[0]


def test_a_raised_output_limit_holds():
    with make_box(Limits(output_bytes=2**24)) as box, box.run(["print('x' * 10**7)"]) as session:
        assert len(text(session.cells[0])) == 10**7 + 1


def test_a_call_can_be_given_a_share_of_the_time(box):
    with box.run([HOGS]) as session:
        assert session.call(["loop()"], share=0.02) == ([], "used more than 0.1 s of CPU time")


def going_on(session, first, *then):
    """Calls until the child has gone on to every batch, which a busy machine can keep it from."""
    for _ in range(50):
        replies, stopped = session.call(first, then=then)
        if stopped or len(replies) == len(first) + sum(map(len, then)):
            break
    return replies, stopped


def test_quick_batches_are_answered_in_one_call_and_each_starts_from_the_same_state(box):
    draw = "np.random.rand()"
    with box.run([HOGS]) as session:
        (first, second, again), stopped = going_on(session, [draw, draw], [draw])
        assert (again, stopped) == (first, None) and first != second


def test_a_slow_batch_takes_no_time_from_the_next(quick_box):
    with quick_box.run([HOGS]) as session:
        assert session.call(["time.sleep(0.1)"], then=[["1"], ["2"]]) == ([None], None)


@pytest.mark.parametrize("hog", ["loop", "leave"])
def test_a_later_batch_that_is_stopped_keeps_the_earlier_replies(hog):
    with make_box(Limits(criterion_seconds=1)) as box, box.run([HOGS]) as session:
        replies, stopped = going_on(session, ["1"], [f"{hog}()"], ["2"])
        assert replies == [1] and REASONS[hog] in stopped


def test_a_batch_that_was_never_begun_is_not_blamed_for_a_full_disk(quick_box):
    with quick_box.run([HOGS]) as session:
        fill = "[open(f'f{i}', 'wb').truncate(2**22) and 0 for i in range(2)]"
        assert session.call([fill], then=[["1"]]) == ([[0, 0]], None)
        assert values(session, *HEALTH) == [2**22, 1]


def test_replies_that_were_waiting_when_the_child_was_killed_are_not_lost(monkeypatch):
    def late(self, wait=Child._wait):
        """As on a busy machine: the child gets far ahead, and the next poll is due."""
        time.sleep(0.3)
        return wait(self)

    with make_box(Limits(file_bytes=2**20)) as box, box.run([HOGS]) as session:
        monkeypatch.setattr(Child, "_wait", late)
        monkeypatch.setattr("autograder.sandbox.session.GO_ON_SECONDS", 60)
        monkeypatch.setattr("autograder.sandbox.session.GO_ON_SHARE", 10)
        fill = "[open(f'f{i}', 'wb').truncate(2**20) for i in range(2)], time.sleep(4)"
        replies, stopped = session.call(["1"], then=[["2"], [fill]])
        assert replies == [1, 2] and "MiB of files" in stopped


def test_a_large_later_batch_is_not_sent_along(box):
    with box.run([]) as session:
        assert session.call(["1"], then=[["2" + " " * 2**20], ["3"]]) == ([1], None)


def test_waiting_for_the_grader_is_free(quick_box):
    with quick_box.run([]) as session:
        slow = session.call(["[ask(n) for n in range(3)]"], lambda n: time.sleep(0.2) or n + 1)
    assert slow == ([[1, 2, 3]], None)


def test_asking_without_end_is_stopped(quick_box):
    with quick_box.run([]) as session:
        assert CPU in session.call(["any(ask(0) for _ in range(10**6))"], lambda n: n)[1]
        assert values(session, "1") == [1]


def test_an_error_in_the_grader_is_not_the_students(box):
    with box.run(["x = 1"]) as session:
        with pytest.raises(ZeroDivisionError):
            session.call(["ask(0)"], lambda n: 1 / n)
        assert values(session, "x") == [1]


def test_a_flood_is_cut_and_does_not_hide_the_error_after_it(box):
    cells = [
        "for n in range(10**5): print('é' * 9)\nassert False",
        "for n in range(999): display(n)",
    ]
    with box.run(cells) as session:
        printed, displayed = session.cells
    assert kinds(printed) == ["stdout", "AssertionError", "stdout"]
    assert 100_000 <= len(text(printed).encode()) < 100_200
    assert "was cut" in text(printed) and "was cut" in text(displayed)
    assert len(displayed.outputs) == 201


@pytest.mark.parametrize("requests", [["'x' * 2**24"], ["'x' * 2**20"] * 20])
def test_replies_are_bounded(box, requests):
    with box.run([]) as session:
        assert session.call(requests)[1] == "returned more than 8 MiB of data"
        assert values(session, "float('inf')", f"len({'x' * 2**20!r})") == [float("inf"), 2**20]


def test_a_restart_forgets_calls_in_memory_and_in_files(box, tmp_path):
    (tmp_path / "data").write_text("given")
    cell = "import os\nseen = []\nopen('from_cell', 'a').write('once')"
    with box.run([cell], {"sub/data.txt": tmp_path / "data"}) as session:
        values(session, "seen.append(1)", "os.mkdir('note')", "os.remove('sub/data.txt')")
        session.restart()
        found = values(session, "seen", "sorted(os.listdir())", "open('from_cell').read()")
        assert found == [[], ["from_cell", "sub"], "once"]
        assert values(session, "open('sub/data.txt').read()") == ["given"]


def test_given_files_do_not_count_against_the_student(quick_box, tmp_path):
    (tmp_path / "data").write_bytes(bytes(2**23))
    with quick_box.run(["size = len(open('data').read())"], {"data": tmp_path / "data"}) as session:
        assert values(session, "size") == [2**23]


def test_losing_the_server_is_an_error_and_not_a_grade():
    with make_box() as box, pytest.raises(MachineFault), box.run(["import os"]) as session:
        (server,) = values(session, "os.getppid()")
        os.kill(server, signal.SIGTERM)
        session.call(["__import__('time').sleep(4)"])


@pytest.mark.parametrize("value", [0, -1, "30", float("nan"), float("inf")])
def test_a_limit_must_be_a_positive_number(value):
    with pytest.raises(CentroidError, match="cell_seconds"):
        Limits(cell_seconds=value)
