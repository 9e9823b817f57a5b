"""Notes what each process of a command is doing, every few milliseconds of its CPU time.

`benchmarks.profiling` copies this to a folder on PYTHONPATH as sitecustomize.py, which every Python
imports as it starts. Forks inherit the open file, so confined processes are sampled too.
"""

import atexit
import os
import signal
import time
import traceback
from types import FrameType

SECONDS = 0.003
ANSWERS = ("<ipython-input-", "<mistake>")
PACKAGES = {
    "sandbox": "Forking, running cells, messages and limits",
    "calling": "Building arguments and describing results",
    "judge": "Making cases, comparing results and naming mistakes",
    "maths": "Making cases, comparing results and naming mistakes",
    "submission": "Reading and repairing notebooks",
    "assignments": "Reading and repairing notebooks",
    "pages": "Recording and feedback",
    "course": "Recording and feedback",
    "adapter": "nbgrader's steps and tables",
}


def activity(frame: FrameType | None) -> str:
    """By the innermost frame that says anything."""
    codes = [each.f_code for each, _ in traceback.walk_stack(frame)]
    for code in codes:
        if code.co_name == "_become_child":  # Above this are the frames of the fork server.
            codes = codes[: codes.index(code) + 1]
            break
    files = [code.co_filename for code in codes]
    if any("importlib._bootstrap" in file for file in files):
        module = next((code.co_filename for code in codes if code.co_name == "<module>"), "")
        is_ours = any(f"/{name}/" in module for name in ("autograder", "coursework", "solutions"))
        return "Importing Centroid" if is_ours else "Importing libraries"
    for code, file in zip(codes, files, strict=True):
        if "/matplotlib" in file or file.endswith("sandbox/pictures.py"):
            return "matplotlib, building and drawing plots"
        if file.startswith(ANSWERS) or code.co_qualname == "_Call._run":
            return "The answers' own code"
        if (package := file.partition("/autograder/")[2].partition("/")[0]) in PACKAGES:
            return PACKAGES[package]
    return ""


def start() -> None:
    path = os.path.join(os.path.dirname(__file__), "samples")  # noqa: PTH118, PTH120
    samples, last = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), [0.0]

    def sample(_: int, frame: FrameType | None) -> None:
        began = time.process_time()
        os.write(samples, f"{began - last[0]} {activity(frame)}\n".encode())
        last[0] = time.process_time()
        os.write(samples, f"{last[0] - began} sampling\n".encode())

    def set_timer(seconds: float = SECONDS) -> None:
        last[0] = 0.0
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)

    signal.signal(signal.SIGPROF, sample)
    set_timer()
    os.register_at_fork(after_in_child=set_timer)
    atexit.register(set_timer, 0)


if __name__ == "sitecustomize":
    start()
