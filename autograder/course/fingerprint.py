"""The one test of whether a score is current, for grading, exports, reports and marks alike.

It is made of digests of all that a score rests on, and is cheap enough to take on every run.
"""

import site
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

import autograder
from autograder.adapter.regions import region_settings
from autograder.adapter.rows import AssignmentRow
from autograder.content import private_packages
from autograder.course.files import digest, file_digest, folder_digest
from autograder.course.folder import Course

Part = Literal["work", "points", "source", "settings", "program", "libraries"]

_PACKAGE = Path(autograder.__file__).parent
_CHANGES_NO_SCORE = ("__pycache__", "cli", "demo", "gradescope", "lms", "marking", "pages")
_FIRST_RELEASE_CODE = "514f928a8b22bac5049f25fa555d145384312b461d1bca298a750bf4afde3cf1"
_FIRST_RELEASE_LIMITS = {
    "cell_seconds": 30,
    "criterion_seconds": 5,
    "submission_seconds": 120,
    "memory_bytes": 2 * 2**30,
    "file_bytes": 100 * 2**20,
    "output_bytes": 100_000,
    "notebook_bytes": 50 * 2**20,
}


@dataclass(frozen=True)
class Fingerprint:
    work: str
    """The student's folder."""
    points: str
    source: str
    """What the instructor wrote: the source folder and the course's own exercises."""
    settings: str
    """The seed, and the settings that can change a score."""
    program: str = ""
    """The grading code, and the settings that change only the wording of the feedback."""
    libraries: str = ""
    """The names and versions of the installed packages."""

    def with_work(self, submitted: Path) -> "Fingerprint":
        return replace(self, work=folder_digest(submitted))


def take_fingerprint(course: Course, assignment: AssignmentRow) -> Fingerprint:
    """The part that the whole class has in common."""
    name, settings = assignment.name, course.settings
    files = course.supplied_files(name) | {
        each.name: each for each in course.source_notebooks(name)
    }
    digests = {relative: file_digest(path) for relative, path in files.items()}
    source = digest(digests, *exercises_digests(course))
    return Fingerprint(
        work="",
        points=digest(assignment.points),
        source=source,
        settings=settings_digest(course),
        program=digest(grading_code_digest(), settings.book_url),
        libraries=libraries_digest(),
    )


def settings_digest(course: Course) -> str:
    settings = course.settings
    limits = {limit: float(value) for limit, value in vars(course.limits).items()}
    templates = {name: file_digest(path) for name, path in course.template_files().items()}
    nbgraders = course.scoring, templates, region_settings(course.config)
    return digest(course.seed, limits, nbgraders, settings.timezone, settings.forbid_shortcuts)


def exercises_digests(course: Course) -> list[str]:
    """Hashing the exercises' files says "no change" without importing or running any of them."""
    folder = course.root / "exercises"
    linked = (path for path in sorted(folder.rglob("*")) if path.is_symlink() and path.is_file())
    return [folder_digest(folder), *map(file_digest, linked)]


def changed_parts(course: Course, then: Fingerprint, now: Fingerprint) -> set[Part]:
    """A score stays valid if only the program or the libraries have changed."""
    if not then.program and then.settings == _first_release_settings(course):
        then = replace(then, settings=now.settings)
    parts: tuple[Part, ...] = ("work", "points", "source", "settings", "program", "libraries")
    return {part for part in parts if getattr(then, part) != getattr(now, part)}


def _first_release_settings(course: Course) -> str:
    """The first release stored one digest of the settings and its own code. This is that digest."""
    settings = course.settings
    chosen = _FIRST_RELEASE_LIMITS | dict(course.config.get("Limits", {}))
    limits = ", ".join(f"{limit}={value!r}" for limit, value in chosen.items())
    return digest(
        (course.seed, _Verbatim(f"Limits({limits})")),
        (settings.timezone, settings.book_url, settings.forbid_shortcuts),
        _FIRST_RELEASE_CODE,
    )


class _Verbatim(str):
    __repr__ = str.__str__


@cache
def grading_code_digest() -> str:
    """Changes with an upgrade, so that a corrected grader corrects what it graded before."""
    folders = [path.name for path in sorted(_PACKAGE.iterdir()) if path.is_dir()]
    return digest(
        code_digest(*(name for name in folders if name not in _CHANGES_NO_SCORE)),
        list(map(file_digest, sorted(_PACKAGE.glob("*.py")))),
        list(map(folder_digest, private_packages().values())),
    )


@cache
def code_digest(*packages: str) -> str:
    return digest([folder_digest(_PACKAGE / name) for name in packages])


@cache
def libraries_digest() -> str:
    users = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    folders = [Path(folder) for folder in (*site.getsitepackages(), *users)]
    return digest(sorted(path.name for folder in folders for path in folder.glob("*.dist-info")))
