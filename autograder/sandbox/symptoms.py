"""Error messages which show that student code was refused something that a notebook would get.

Student code can print any of them, so one never earns a mark: it only holds a score back. The
sentences are fixed, because an error's own text could repeat a hidden case to the student.
"""

from collections.abc import Collection

from autograder.sandbox.limits import MAX_OPEN_FILES

NO_DISK = "A file could not be written, because the grader's disk was full."
NO_PROCESS = "The code was refused a new process or thread, or one of its processes was killed."
NO_MEMORY = "The code ran out of memory."
NOT_FOUND = "The code did not find a file that is there, perhaps by a path from another machine."

PHRASES = {
    NO_DISK: (b"No space left on device", b"Disk quota exceeded", b"or disk is full"),
    NO_PROCESS: (
        *(b"Resource temporarily unavailable", b"can't start new thread"),
        *(b"Cannot fork", b"terminated abruptly"),
    ),
    NO_MEMORY: (b"MemoryError", b"Cannot allocate memory"),
    "The code was refused a file. Grading allows only the files that came with the work.": (
        b"Permission denied",
        b"Invalid cross-device link",
    ),
    "The code tried to use the network, which grading does not allow.": (
        *(b"in name resolution", b"Name or service not known", b"Could not resolve host"),
        b"unable to resolve host",
    ),
    "The code asked the system for something that grading does not allow, such as a socket.": (
        b"Operation not permitted",
        b"Function not implemented",
    ),
    f"The code opened more than the {MAX_OPEN_FILES} files that grading allows at once.": (
        b"Too many open files",
    ),
    "The code wrote to a file that is larger than the limit on files.": (b"File too large",),
    "A library could not be loaded within the memory limit.": (b"failed to map segment",),
}
_SENTENCES = [(phrase, sentence) for sentence, phrases in PHRASES.items() for phrase in phrases]


def symptoms_in(text: bytes, given_files: Collection[bytes]) -> set[str]:
    # Nearly every reply holds only numbers, and every phrase but one has a space.
    if b" " not in text and b"MemoryError" not in text:
        return set()
    found = {sentence for phrase, sentence in _SENTENCES if phrase in text}
    # A library that opens files from C is not led to them as Python's own functions are.
    if b"No such file" in text and any(name in text for name in given_files):
        found.add(NOT_FOUND)
    return found
