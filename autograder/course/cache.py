"""Keeps what takes seconds to work out about the built-in exercises, in the user's cache folder.

Nothing secret is kept: students get the practice checks anyway, and a seed only enters a digest.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from autograder.course.files import digest, write_atomically
from autograder.course.fingerprint import exercises_digests, grading_code_digest, libraries_digest
from autograder.course.folder import Course
from autograder.judge import Judge, Question, practice_source
from autograder.sandbox.settings import cache_folder

_MOST_KEPT = 30


def cached(
    kind: str,
    course: Course | None,
    inputs: object,
    work_out: Callable[[], str],
    is_worth_keeping: Callable[[str], bool] = bool,
) -> str:
    """`inputs` has all that the text rests on, besides Python, its libraries and the code."""
    # A course's file can add to a built-in exercise without defining one of that name.
    own_code = exercises_digests(course) if course else None
    key = digest(sys.version, grading_code_digest(), libraries_digest(), own_code, inputs)
    path = cache_folder() / kind / key
    with suppress(OSError, ValueError):
        checksum, _, text = path.read_text(encoding="utf-8").partition("\n")
        if checksum == digest(text):
            return text
    text = work_out()
    if is_worth_keeping(text):
        with suppress(OSError):
            write_atomically(path, f"{digest(text)}\n{text}")
            _forget_oldest(path.parent)
    return text


def practice_checks(
    course: Course,
    questions: Sequence[Question],
    book_url: str,
    points: Mapping[tuple[str, str], float],
) -> str:
    def work_out() -> str:
        # Verification comes next, and can share the cases and results if they are made now.
        Judge(questions, course.seed)
        return practice_source(questions, book_url, points)

    names = [question.name for question in questions]
    if course.own_exercises.keys() & names:
        return work_out()
    return cached("checks", course, (names, book_url, points), work_out)


def _forget_oldest(folder: Path) -> None:
    for path in sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-_MOST_KEPT]:
        path.unlink()
