"""What nbgrader_config.json names, so that nbgrader's commands and buttons work through Centroid.

nbgrader's own hooks act on one notebook that it has already found by name and copied, links
and all. That is too late to repair a submission or to grade in parallel, so a converter that
is configured with a `Handover` gives it the whole job. If Centroid cannot be imported, nbgrader
stops there, and never runs a submission unconfined.
"""

import subprocess
import sys
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from nbconvert.exporters import Exporter
from nbgrader.converters import BaseConverter, NbGraderException

from autograder.course.folder import Course
from autograder.errors import CentroidError


class Handover(Exporter):
    @staticmethod
    def run(converter: BaseConverter, course: Course, name: str) -> None:
        raise NotImplementedError


class Release(Handover):
    @staticmethod
    def run(converter: BaseConverter, course: Course, name: str) -> None:
        from autograder.course.release import release

        if course.released(name).exists() and not converter.force:
            converter.log.info("Skipping existing assignment: %s", course.released(name))
            return
        # The converter's config has the options of the command line too, such as a header.
        for path in release(replace(course, config=converter.config), name, None):
            converter.log.info("Wrote %s", path)


class Grade(Handover):
    @staticmethod
    def run(converter: BaseConverter, course: Course, name: str) -> None:
        if not converter.config.Execute.get("enabled", True):
            raise CentroidError("This course grades by running the work. Leave out --no-execute.")
        _centroid(converter, course, "grade", name, *(["--force"] if converter.force else []))


class Feedback(Handover):
    @staticmethod
    def run(converter: BaseConverter, course: Course, name: str) -> None:
        _centroid(converter, course, "feedback", name)


def _centroid(
    converter: BaseConverter, course: Course, command: str, name: str, *options: str
) -> None:
    """A process of its own, because the formgrader's server is no place to fork workers."""
    pattern, left_out = converter.coursedir.student_id, converter.coursedir.student_id_exclude
    selections: list[list[str]] = [[]]
    if pattern != "*" or left_out:
        students = _matching(pattern, course.submitters(name), f"submission of {name}")
        selections = [[f"--student={s}"] for s in students if s not in left_out.split(",")]
    program = [sys.executable, "-P", "-c", "from autograder.cli import main; main()", command]
    succeeded = True
    for selection in selections:
        run = subprocess.run(
            [*program, f"--course={course.root}", *options, *selection, "--", name],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        (converter.log.error if run.returncode else converter.log.info)("%s", run.stdout.rstrip())
        succeeded &= run.returncode == 0
    if not succeeded:
        raise NbGraderException(f"centroid {command} {name} met a problem, described above.")


def _matching(pattern: str, names: list[str], what: str) -> list[str]:
    """A name that looks like a pattern, such as "kim[2]", stands for itself."""
    matches = [pattern] if pattern in names else [n for n in names if fnmatchcase(n, pattern)]
    if not matches:
        raise CentroidError(f"No {what} matches {pattern!r}. Check the name.")
    return matches


def _start(converter: BaseConverter) -> None:
    if not issubclass(converter.exporter_class, Handover):
        _stock_start(converter)
        return
    try:
        course = Course.open(Path(converter.coursedir.root))
        for name in _matching(converter.coursedir.assignment_id, course.names(), "assignment"):
            converter.exporter_class.run(converter, course, name)
    except CentroidError as error:
        converter.log.error("%s", error)
        raise NbGraderException(str(error)) from None


_stock_start, BaseConverter.start = BaseConverter.start, _start
