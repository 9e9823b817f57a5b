"""The system calls that student code may make. One that is not listed fails, new ones included."""

import errno
import fcntl
import os
import socket
import termios

import pyseccomp as seccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NE, Arg

# Landlock decides which files these may touch.
FILES = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek _llseek close
    close_range dup dup2 dup3 pipe pipe2 creat stat lstat fstat newfstatat statx statfs fstatfs
    stat64 lstat64 fstat64 fstatat64 access faccessat faccessat2 readlink readlinkat getdents
    getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    link linkat symlink symlinkat mknod mknodat ftruncate fsync fdatasync fadvise64 sendfile umask
"""
MEMORY = "brk mmap mmap2 munmap mremap mprotect madvise msync mincore membarrier"
PROCESSES = """
    fork vfork execve execveat exit exit_group wait4 waitid futex set_robust_list set_tid_address
    rseq arch_prctl restart_syscall sched_yield sched_getaffinity sched_getparam sched_getscheduler
    sched_get_priority_max sched_get_priority_min getpid getppid gettid getpgid getpgrp getsid
    getuid geteuid getgid getegid getresuid getresgid getgroups getpriority getrlimit getrusage
    getcpu getrandom uname sysinfo times
"""
WAITING = """
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2 nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time pause alarm getitimer setitimer rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending
    rt_sigsuspend rt_sigtimedwait sigaltstack
"""
# For the pair of sockets that asyncio makes, and the one that leads to the grader.
PAIRED_SOCKETS = "sendto recvfrom getsockname getpeername getsockopt shutdown"
# Landlock does not cover these. They do nothing, yet succeed, so that `shutil.copy` works.
IGNORED = """
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat
    listxattr llistxattr flistxattr flock
"""
# Any other call fails as if the kernel lacked it, which makes libc try an older one.
REFUSED = "socket connect bind setsid setpgid truncate"
SIGNALLING = ("kill", "tgkill")

IOCTLS = (termios.TCGETS, termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX)
# Not F_SETOWN, which sends signals, nor leases and locks, which would hold up other processes.
FCNTLS = (
    *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC),
    *(fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL),
)
CLONE_NAMESPACES = 0x7E020000
CLONE_PARENT = 0x8000


def allow_list() -> seccomp.SyscallFilter:
    rules = seccomp.SyscallFilter(ERRNO(errno.ENOSYS))
    allowed = " ".join([FILES, MEMORY, PROCESSES, WAITING, PAIRED_SOCKETS, *SIGNALLING])
    for action, names in ((ALLOW, allowed), (ERRNO(0), IGNORED), (ERRNO(errno.EPERM), REFUSED)):
        for name in names.split():
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
                rules.add_rule(action, name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before version 3, Landlock lets a file that is opened for reading be truncated.
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    for request in IOCTLS:
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    for command in FCNTLS:
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, CLONE_NAMESPACES | CLONE_PARENT, 0))
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0))
    # A datagram socket could send to any address, paired or not.
    stream = Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    rules.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), stream)
    return rules


def signals_to_self_only() -> seccomp.SyscallFilter:
    """For Landlock before version 6, which cannot keep signals in."""
    rules = seccomp.SyscallFilter(ALLOW)
    for name in SIGNALLING:
        rules.add_rule(ERRNO(errno.EPERM), name, Arg(0, NE, os.getpid()))
    return rules
