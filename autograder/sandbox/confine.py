"""The rights that a child gives up before it runs any student code."""

import ctypes
import os
import pwd
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from autograder.errors import CentroidError
from autograder.sandbox.folders import library_folders, readable
from autograder.sandbox.limits import Limits

MAX_OPEN_FILES = 256
OWN_LIBRARIES = "/proc/self/maps"
PR_SET_PDEATHSIG = 1
PR_SET_CHILD_SUBREAPER = 36
CAPABILITY_VERSION = 0x20080522
CAP_DAC_READ_SEARCH = 1 << 2

LINUX = sys.platform == "linux"
libc = ctypes.CDLL(None, use_errno=True)


class Confinement:
    """Prepared once, in the server, and applied in each child."""

    def __init__(
        self, limits: Limits, folder: Path, hidden: list[Path], confined: bool, user: str | None
    ) -> None:
        self._limits = limits
        self._confined = confined
        self._user = pwd.getpwnam(user) if user else None
        self._libraries = [folder for folder in library_folders() if folder.exists()]
        if LINUX:
            # Orphans then fall to the server, which can wait until they are really gone.
            libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._syscalls: Any = None
        if confined:
            self._prepare(folder, hidden)
        elif user:
            # Another user can still reach the network, unless the filter is to be had.
            with suppress(CentroidError):
                self._syscalls = _allow_list()

    @staticmethod
    def refusal(cause: str) -> CentroidError:
        return CentroidError(
            f"Student code cannot be confined here: {cause}. Grade on Linux 5.13 or later "
            "(WSL 2 or a container will do), or add --unconfined if you trust the code."
        )

    def _prepare(self, folder: Path, hidden: list[Path]) -> None:
        if not LINUX:
            raise self.refusal("this system is not Linux")
        from landlockpy import AccessFS, Ruleset, Scope, supported

        if not supported():
            raise self.refusal("Landlock is missing from this kernel, or is switched off")
        self._syscalls = _allow_list()
        self._files = Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
        for path, whole in readable(hidden):
            rights = AccessFS.READ_FILE | AccessFS.EXECUTE if whole else AccessFS.NONE
            with suppress(FileNotFoundError, PermissionError):
                self._files.allow_path(path, rights | (AccessFS.READ_DIR if path.is_dir() else 0))
        self._files.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        devices = AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK
        self._files.allow_path(folder, self._files.handled_fs & ~devices)

    def apply(self) -> None:
        self._limit_resources()
        if self._user:
            os.setgroups([])
            os.setgid(self._user.pw_gid)
            os.setuid(self._user.pw_uid)
            # Or right answers would fail on their imports.
            for folder in self._libraries:
                os.scandir(folder).close()
        if LINUX:
            libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
            libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        if self._confined:
            self._restrict()
        elif self._syscalls:
            with suppress(OSError):
                self._syscalls.load()

    def _restrict(self) -> None:
        from landlockpy import AccessFS

        from autograder.sandbox.syscalls import signals_to_self_only

        # scikit-learn looks up its libraries here. The rule lasts while the file stays open.
        os.open(OWN_LIBRARIES, os.O_PATH)
        self._files.allow_path(OWN_LIBRARIES, AccessFS.READ_FILE)
        _drop_capabilities()
        self._files.restrict()
        if not self._files.scoped:
            signals_to_self_only().load()
        # The server shares this descriptor: with it, one student could add rules for the next.
        self._files.close()
        self._syscalls.load()

    def _limit_resources(self) -> None:
        limits = self._limits
        _lower(resource.RLIMIT_CORE, 0)
        _lower(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
        # One byte over, so that a file that reaches it is seen to be past the limit.
        _lower(resource.RLIMIT_FSIZE, limits.file_bytes + 1)
        # The grader stops a loop long before this, unless it has itself been killed.
        _lower(resource.RLIMIT_CPU, 3 * limits.submission_seconds + 10)
        if LINUX:
            loaded = psutil.Process().memory_info().vms
            _lower(resource.RLIMIT_AS, loaded + limits.memory_bytes)
            # On a machine with less memory than that, the kernel should kill this, not the grader.
            with suppress(OSError):
                Path("/proc/self/oom_score_adj").write_text("1000")


def _allow_list() -> Any:
    try:
        from autograder.sandbox.syscalls import allow_list
    except RuntimeError:
        raise CentroidError(
            "Confining student code needs libseccomp. Install it (on Debian and Ubuntu: "
            "apt install libseccomp2), or add --unconfined if you trust the code."
        ) from None
    return allow_list()


def _lower(kind: int, value: float) -> None:
    hard = resource.getrlimit(kind)[1]
    limit = int(value) if hard == resource.RLIM_INFINITY else min(int(value), hard)
    resource.setrlimit(kind, (limit, limit))


def _drop_capabilities() -> None:
    """Root keeps one, to read libraries that another user installed. Landlock still rules."""
    header = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0)
    held = (ctypes.c_uint32 * 6)()
    libc.capget(header, held)
    kept = held[0] & CAP_DAC_READ_SEARCH
    if libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)):
        raise OSError(ctypes.get_errno(), "capabilities cannot be dropped")
