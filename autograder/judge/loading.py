"""An instructor's own exercises: loading them, and reporting their faults to the instructor."""

import linecache
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from autograder.errors import CentroidError
from autograder.judge.exercise import Exercise
from autograder.sections import SECTIONS


def load_exercises(folder: Path) -> dict[str, Exercise]:
    """Every exercise that the folder's Python files define, by name."""
    exercises: dict[str, Exercise] = {}
    for path in sorted(folder.glob("[!.]*.py")):
        with _reported(path):
            variables: dict[str, object] = {"__name__": path.stem, "__file__": str(path)}
            # Stale lines would put an earlier version of the reference in the notebook.
            linecache.checkcache(str(path))
            exec(compile(path.read_bytes(), str(path), "exec"), variables)
            defined = [value for value in variables.values() if isinstance(value, Exercise)]
            if not defined:
                raise CentroidError("it defines no Exercise")
            for exercise in defined:
                _require_complete(exercise)
                if exercises.setdefault(exercise.name, exercise) is not exercise:
                    raise CentroidError(f"{exercise.name} is defined in another file too")
    return exercises


def _require_complete(exercise: Exercise) -> None:
    if not exercise.criteria:
        raise CentroidError(f"{exercise.name} has no criterion")
    for section in (exercise.section, *(mistake.section for mistake in exercise.mistakes)):
        if section is not None and section not in SECTIONS:
            raise CentroidError(f"the book has no section {section!r}, only {', '.join(SECTIONS)}")
    if not (exercise.prompt and exercise.solution):
        raise CentroidError(f"{exercise.name} has no prompt")


def blamed_on(exercise: Exercise) -> AbstractContextManager[None]:
    """Whatever goes wrong inside is the exercise's fault, and no student's."""
    return _reported(_file_of(exercise))


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except _Reported:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        cause = error if isinstance(error, CentroidError) else f"{type(error).__name__}: {error}"
        place = f"{path}{lines[-1] if lines else ''}"
        raise _Reported(f"{place}: {cause}. Fix that file and run this again.") from error


class _Reported(CentroidError):
    pass


def _file_of(exercise: Exercise) -> Path:
    return Path(exercise.criteria[0].cases.__code__.co_filename)
