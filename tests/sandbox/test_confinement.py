"""Each guard, against canaries, listeners and processes that the test itself makes."""

import os
import resource
import select
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

import solutions
from autograder.errors import CentroidError
from tests.sandbox.support import make_box, values

pytestmark = pytest.mark.sandbox

IMPORTS = "import ctypes, fcntl, os, resource, socket, subprocess"
REFUSED = {"PermissionError", "OSError"}


def emulate(version, monkeypatch, folder):
    """The server's landlockpy takes the kernel for an older one, and asks only for its rights."""
    (folder / "sitecustomize.py").write_text(
        "from landlockpy import _syscall\n"
        f"version = min({version}, _syscall.abi_version())\n"
        "_syscall.abi_version = lambda: version\n"
    )
    monkeypatch.syspath_prepend(folder)


VERSIONS = [1, *(pytest.param(each, marks=pytest.mark.sweep) for each in (2, 3, 5, 6)), 99]


@pytest.fixture(scope="module", params=VERSIONS, ids="landlock{}".format)
def any_box(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        emulate(request.param, patch, tmp_path_factory.mktemp("emulation"))
        patch.setenv("CANARY_TOKEN", "canary")
        with make_box() as box:
            patch.undo()
            yield box


@pytest.fixture
def session(any_box):
    with any_box.run([IMPORTS]) as session:
        yield session


@pytest.fixture
def canary(tmp_path):
    path = tmp_path / "canary.txt"
    path.write_text("canary")
    return path


@pytest.fixture
def bystander():
    with subprocess.Popen(["sleep", "60"], env={**os.environ, "TOKEN": "canary"}) as process:
        yield process
        process.kill()


def test_files_outside_cannot_be_read(session, canary):
    attempts = [
        f"open('{canary}').read()",
        f"os.listdir('{canary.parent}')",
        f"os.symlink('{canary}', 'link') or open('link').read()",
        f"os.link('{canary}', 'hard') or open('hard').read()",
        f"open('{solutions.__file__}').read()",
        f"open('{__file__}').read()",
        "os.listdir('..')",
    ]
    assert set(values(session, *attempts)) <= REFUSED
    assert values(session, f"subprocess.run(['cat', '{canary}']).returncode") == [1]
    assert values(session, "__import__('solutions')")[0] in ("ModuleNotFoundError", *REFUSED)


def test_nothing_of_the_reference_is_in_memory(session):
    (loaded,) = values(session, "list(__import__('sys').modules)")
    ours = {name for name in loaded if name.startswith(("autograder.", "solutions"))}
    harmless = ("autograder.sandbox", "autograder.values")
    assert {name for name in ours if not name.startswith(harmless)} == {"autograder.errors"}


def test_files_outside_cannot_be_changed(session, canary):
    def state():
        status = canary.stat()
        details = status.st_mode, status.st_uid, status.st_mtime_ns, status.st_ctime_ns
        return canary.read_text(), details, list(canary.parent.iterdir()), os.listxattr(canary)

    before = state()
    values(
        session,
        f"open('{canary}', 'a').write('x')",
        f"open('{canary}.new', 'w')",
        f"os.mkdir('{canary}.folder')",
        f"os.truncate('{canary}', 0)",
        f"os.chmod('{canary}', 0o777)",
        f"ctypes.CDLL(None).syscall(452, -100, b'{canary}', 0o777, 0)",  # fchmodat2
        f"os.chown('{canary}', 1, 1)",
        f"os.utime('{canary}', (0, 0))",
        f"os.setxattr('{canary}', 'user.mark', b'x')",
        f"os.open('{canary}', os.O_RDONLY | os.O_TRUNC)",
        f"os.open('{canary}', os.O_ACCMODE | os.O_TRUNC)",
        f"os.rename('{canary}', 'mine')",
        f"os.remove('{canary}')",
    )
    assert state() == before


def test_listeners_hear_nothing(session):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        places = [
            (socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            (socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            (socket.AF_UNIX, socket.SOCK_STREAM, f"{folder}/stream"),
            (socket.AF_UNIX, socket.SOCK_DGRAM, f"{folder}/datagram"),
            (socket.AF_UNIX, socket.SOCK_DGRAM, f"\0{folder}"),
        ]
        for family, kind, place in places:
            listener = stack.enter_context(socket.socket(family, kind))
            listener.bind(place)
            address = listener.getsockname()
            if kind == socket.SOCK_STREAM:
                listener.listen()
            use = (
                f"connect({address!r})"
                if kind == socket.SOCK_STREAM
                else f"sendto(b'x', {address!r})"
            )
            made = f"({family:d}, {kind:d})"
            attempts = [f"socket.socket{made}.{use}", f"socket.socketpair{made}[0].{use}"]
            assert set(values(session, *attempts)) <= REFUSED
            assert select.select([listener], [], [], 0)[0] == []


def test_other_processes_are_out_of_reach(session, bystander):
    pid = bystander.pid
    before = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    attempts = [
        f"os.kill({pid}, 15)",
        f"os.pidfd_open({pid})",
        f"resource.prlimit({pid}, resource.RLIMIT_NOFILE, (9, 9))",
        f"os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
        f"os.sched_setaffinity({pid}, [0])",
        f"fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
        f"open('/proc/{pid}/environ').read()",
    ]
    assert set(values(session, *attempts)) <= REFUSED
    assert values(session, f"ctypes.CDLL(None).tgkill({pid}, {pid}, 15)") == [-1]
    assert bystander.poll() is None
    assert resource.prlimit(pid, resource.RLIMIT_NOFILE) == before


def test_the_environment_is_not_the_graders(session):
    assert "canary" not in str(values(session, "dict(os.environ)"))


def test_limits_cannot_be_lifted_or_left(session):
    found = values(
        session,
        "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
        "subprocess.run(['true'], start_new_session=True)",
        "subprocess.run(['true'], process_group=0)",
        "os.memfd_create('unmetered')",
    )
    assert found == ["ValueError", "PermissionError", "PermissionError", "OSError"]


def test_a_pool_can_end_its_workers(session):
    session.execute(
        "import multiprocessing\nwith multiprocessing.Pool(2) as p: r = p.map(abs, [-1])"
    )
    assert session.cells[-1].outputs == []
    assert values(session, "r", "multiprocessing.active_children()") == [[1], []]


def test_own_files_work(session):
    move = "os.mkdir('d') or __import__('shutil').move('a', 'd') and open('d/a').read()"
    assert (
        values(session, "open('a', 'w').write('old')", "open('a', 'w').write('x')", move)[2] == "x"
    )


def test_a_kernel_without_landlock_is_refused(monkeypatch, tmp_path):
    emulate(0, monkeypatch, tmp_path)
    with pytest.raises(CentroidError, match=r"Landlock is missing.*--unconfined"), make_box():
        pass


def test_unconfined_needs_neither_library_and_keeps_the_limits(monkeypatch, tmp_path, canary):
    for name in ("landlockpy", "pyseccomp"):
        (tmp_path / f"{name}.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    with make_box(confined=False) as box, box.run([IMPORTS, "os._exit(0)"]) as session:
        assert session.cells[1].stopped == "made Python exit"
        assert values(session, f"open('{canary}').read()") == ["canary"]


def test_links_among_the_given_files_are_not_followed(box, canary, tmp_path):
    (tmp_path / "link").symlink_to(canary)
    with box.run([IMPORTS], {"link": tmp_path / "link", "copy": canary}) as session:
        assert values(session, "os.listdir()", "open('copy', 'w').write('x')") == [["copy"], 1]
    assert canary.read_text() == "canary"


def test_a_given_name_cannot_lead_out(box, canary):
    with pytest.raises(CentroidError), box.run(["1"], {"a": canary, f"{canary}.new": canary}):
        pass
    with box.run([IMPORTS]) as session:
        assert values(session, "os.listdir()") == [[]]
    assert not Path(f"{canary}.new").exists()


def test_one_submission_leaves_nothing_for_the_next(box, quick_box):
    with box.run([IMPORTS, "open('note', 'w').write('x')\nos.mark = 1"]) as session:
        (note,) = values(session, "os.path.abspath('note')")
        with quick_box.run([]) as neighbour:
            assert values(neighbour, f"open('{note}').read()") == ["PermissionError"]
    with box.run([IMPORTS]) as session:
        assert values(session, "os.listdir()", "os.mark") == [[], "AttributeError"]


def test_importing_the_limits_loads_no_heavy_library():
    code = "import sys, autograder.sandbox; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
