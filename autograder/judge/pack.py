"""Packs the practice package and its cases into the one cell that defines `check`."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import lru_cache
from importlib.resources import files

from autograder.judge.by_hand import HandCalculation
from autograder.judge.exercise import Exercise
from autograder.judge.rubric import Rubric
from autograder.practice.values import Json
from autograder.sections import SECTIONS, see

# Each module comes after those that it imports.
_MODULES = (
    *("values", "quiet", "nodes", "hand", "calls", "trials", "draws", "compare"),
    *("mistakes", "wording", "diagnose", "check"),
)

# Grading finds these two statements by their names, to leave them out.
_CELL = """\
def _load_checks(packed):
    import base64, json, sys, types, zlib

    pack = json.loads(zlib.decompress(base64.b64decode(packed)))
    sys.modules["centroid_practice"] = types.ModuleType("centroid_practice")
    for name, source in pack["modules"].items():
        module = types.ModuleType("centroid_practice." + name)
        module.__package__ = "centroid_practice"
        sys.modules[module.__name__] = module
        exec(compile(source, module.__name__, "exec"), vars(module))
    return module.Check(pack, globals())


check = _load_checks("{packed}")"""


def practice_source(
    exercises: Iterable[Exercise],
    book_url: str = "",
    points: Mapping[tuple[str, str], float] | None = None,
) -> str:
    """Python that defines `check`. It holds results of the reference and the mistakes, no code."""
    package = files("autograder.practice")
    pack = {
        "modules": {name: (package / f"{name}.py").read_text("utf-8") for name in _MODULES},
        "exercises": {exercise.name: _packed(exercise) for exercise in exercises},
        "points": [[*criterion, worth] for criterion, worth in (points or {}).items()],
        "sections": {
            label: {"see": see(label, book_url), "path": section.path}
            for label, section in SECTIONS.items()
        },
    }
    packed = base64.b64encode(zlib.compress(json.dumps(pack).encode(), level=9))
    return _CELL.format(packed=packed.decode())


@lru_cache(maxsize=32)
def _packed(exercise: Exercise) -> Json:
    titles = {criterion.name: criterion.title for criterion in exercise.criteria}
    if isinstance(exercise, HandCalculation):
        sizes = {variable: len(answer.numbers) for variable, answer in exercise.answers.items()}
        return {"titles": titles, "sizes": sizes}
    rubric = Rubric(exercise, seed=None)
    return {
        "titles": titles,
        "section": exercise.section,
        "edges": rubric.edges,
        "helpers": list(exercise.helpers),
        # Not `vars`: Python 3.13.0 can empty what that holds once the trial is collected.
        "trials": [asdict(trial) for trial in rubric.trials],
        "mistakes": [
            {
                "named": asdict(known.named),
                "erratic": list(known.erratic),
                "results": [asdict(known.result(i)) for i in rubric.practice],
            }
            for known in rubric.mistakes
        ],
    }
