"""Verifies and rehearses an assignment, and writes the version that students receive."""

import os
import re
from collections.abc import Sequence
from contextlib import chdir, closing
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from autograder.adapter.assignments import save_due_date
from autograder.adapter.student import notebook_text, student_version
from autograder.assignments import Assignment, update_source
from autograder.assignments.assignment import read_source
from autograder.assignments.edits import refuse_ineffective_edits, where_to_change
from autograder.course.cache import practice_checks
from autograder.course.files import digest, write_atomically
from autograder.course.fingerprint import take_fingerprint
from autograder.course.folder import Course
from autograder.course.grading import rehearsal
from autograder.course.grading.job import CannotConfine, JobRunner
from autograder.course.recording import record_assignment
from autograder.errors import CentroidError
from autograder.judge import verify_exercises
from autograder.judge.loading import builtin_exercises
from autograder.submission import exercise_files


@dataclass(frozen=True)
class Released:
    files: list[Path]
    """All that students need, the notebooks first."""
    remarks: list[str]


@dataclass(frozen=True)
class Proof:
    remarks: list[str]
    confined: bool | None
    """Whether the solutions ran confined, or None if they could not be run at all."""


def release(
    course: Course, name: str, due: datetime | None = None, confined: bool = True
) -> Released:
    """Nothing is written unless all of it can be."""
    with course.lock(), course.gradebook() as book:
        assignments = course.assignments(name)
        contents = _contents(course, name, assignments)
        proof = prove(course, name, assignments, confined)
        with book.transaction():
            assignment = record_assignment(course, book, name, assignments)
            if due is not None:
                save_due_date(book, assignment, due)
        for path, content in contents.items():
            write_atomically(path, content)
        # What was taken out of the source, perhaps because it was secret, must not stay released.
        for path in course.released(name).rglob("*"):
            if path.is_file() and path not in contents:
                path.unlink()
        if proof.confined is not None:
            fingerprint = take_fingerprint(course, assignment)
            rehearsal.remember(book, assignment, fingerprint, proof.confined, [])
            book.put(assignment.id, "proven", digest(fingerprint, proof.confined))
    files = [path for path in contents if path.is_relative_to(course.released(name))]
    return Released(files, proof.remarks + _unused_exercises(course))


def prove(
    course: Course, name: str, assignments: Sequence[Assignment], confined: bool = True
) -> Proof:
    """Refuse an assignment whose rubric does not verify, or whose solutions lose points."""
    with course.lock():
        with course.gradebook() as book:
            if name in book.released():
                assignment = book.assignment(name)
                now = digest(take_fingerprint(course, assignment), confined)
                if book.get(assignment.id, "proven") == now:  # As when only the due date is new.
                    return Proof([], confined)
        for path in course.source_notebooks(name):
            refuse_ineffective_edits(path, course.exercises)
        advice = _verify(course, name, assignments)
        if not hasattr(os, "fork"):
            return Proof([*advice, "Windows cannot run your solutions. `grade` will."], None)
        try:
            _rehearse(course, name, assignments, confined)
            return Proof(advice, confined)
        except CannotConfine:
            # The code is the instructor's own, so it is safe to run as it is.
            _rehearse(course, name, assignments, confined=False)
            remark = (
                "This machine cannot confine code, so your solutions were tried without that. "
                "`grade` will try them again where it can."
            )
            return Proof([*advice, remark], False)


def _contents(
    course: Course, name: str, assignments: Sequence[Assignment]
) -> dict[Path, str | bytes]:
    """The released files, and each source notebook whose generated cells have changed."""
    folder, settings = course.released(name), course.settings
    contents: dict[Path, str | bytes] = {}
    for path in course.source_notebooks(name):
        old = read_source(path)
        new = update_source(
            old,
            course.exercises,
            settings.book_url,
            settings.forbid_shortcuts,
            partial(practice_checks, course),
        )
        if new != old:
            contents[path] = notebook_text(new)
        with chdir(course.root):  # nbgrader looks for a header and a footer from here.
            contents[folder / path.name] = notebook_text(student_version(new, path, course.config))
    for relative, path in (exercise_files(assignments) | course.source_files(name)).items():
        contents[folder / relative] = path.read_bytes()
    return contents


def _verify(course: Course, name: str, assignments: Sequence[Assignment]) -> list[str]:
    """Returns any advice about a rubric that holds."""
    exercises = [exercise for assignment in assignments for exercise in assignment.exercises]
    own = [each for each in exercises if each.name in course.own_exercises]
    findings = verify_exercises(own, course.seed)
    # All that a score rests on is shown again with this course's seed. That each mistake of a
    # built-in exercise also gets the right hint is left to `centroid verify`.
    findings += verify_exercises((e for e in exercises if e not in own), course.seed, naming=False)
    if faults := [finding for finding in findings if not finding.holds]:
        lines = [f"  {fault.exercise}: {fault.claim}: {fault.detail}" for fault in faults]
        heading = f"{name} was not released, because these claims about its rubric fail:"
        raise CentroidError("\n".join([heading, *lines, "Correct the exercise and try again."]))
    advice = (f"{each.exercise}: {each.detail}" for each in findings if each.advice)
    return list(dict.fromkeys(advice))


def _rehearse(course: Course, name: str, assignments: Sequence[Assignment], confined: bool) -> None:
    with closing(JobRunner(course, name, assignments, confined)) as runner:
        shortfalls = rehearsal.rehearse(course, name, assignments, runner.run)
    if shortfalls:
        raise CentroidError(_refusal(course, name, shortfalls))


def _refusal(course: Course, name: str, shortfalls: Sequence[rehearsal.Shortfall]) -> str:
    lines = [f"{name} was not released, because your own solutions lose points in the grader:"]
    for each in shortfalls:
        notebook, cell = each.key
        place = f"source/{name}/{notebook}.ipynb, cell {cell}"
        lines.append(f"  {place}: {each.score:g} of {each.points:g}. {each.cause}")
    lines.append("Correct the solution or the test, and release again.")
    for exercise in dict.fromkeys(each.exercise for each in shortfalls if each.exercise):
        lines.append(
            f"Grading follows the exercise {exercise}, and not its solution cell. Emptying that "
            f"cell brings back its own text. {where_to_change(course.exercises[exercise])}"
        )
    return "\n".join(lines)


def _unused_exercises(course: Course) -> list[str]:
    """A remark on each of the instructor's exercises that no notebook has, even as a request."""
    # Read as text, so that another assignment's half-edited notebook is no obstacle.
    paths = (course.root / "source").glob("*/*.ipynb")
    text = "".join(path.read_text(encoding="utf-8", errors="replace") for path in paths)
    return [
        f"Your exercise {name} is in no assignment. To use it, add a cell "
        f'"# exercise: {name}" to a source notebook, save, and release again.'
        for name in course.exercises
        if name not in builtin_exercises()
        and not re.search(rf'exercise"?:\s*"?{re.escape(name)}\b', text)
    ]
