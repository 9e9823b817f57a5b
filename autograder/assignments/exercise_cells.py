"""The cells of a source notebook that are generated from its exercises."""

from autograder.assignments.cells import (
    SETUP_ID,
    Cell,
    digest,
    folded,
    grade_id,
    label,
    labelled_cell,
    origin,
)
from autograder.judge import Exercise

SETUP_START = "# @title Practice checks: run this cell\nimport numpy as np"

NO_SHORTCUTS = (
    "\n\n**Do the work yourself.** In this course, handing the whole exercise to a library "
    "(as `np.mean` would for a mean, or scikit-learn for k-means) earns no marks."
)


def exercise_cells(exercise: Exercise) -> list[Cell]:
    """The prompt, the answer, and a grade cell for each criterion."""
    name = exercise.name
    prompt = f"### {exercise.title}\n\n{exercise.prompt}"
    answer = labelled_cell("code", exercise.solution, grade_id(name), solution=True)
    cells = [
        _made_from(labelled_cell("markdown", prompt, f"prompt_{grade_id(name)}"), name, "prompt"),
        # The list tells a criterion that is new from one whose cell the instructor deleted.
        _made_from(answer, name, "answer", criteria=[each.name for each in exercise.criteria]),
    ]
    for criterion in exercise.criteria:
        source = f'# {" ".join(criterion.title.split())}\ncheck("{name}", "{criterion.name}")'
        cell = labelled_cell(
            "code", source, grade_id(name, criterion.name), points=criterion.points
        )
        cells.append(_made_from(cell, name, "criterion", criterion=criterion.name))
    return cells


def with_shortcut_rule(cell: Cell, forbidden: bool) -> Cell:
    """A prompt states the rule exactly when it applies, even if the instructor rewrote it."""
    if origin(cell).get("part") != "prompt":
        return cell
    return cell | {"source": cell["source"].replace(NO_SHORTCUTS, "") + NO_SHORTCUTS * forbidden}


def given_cell(exercise: Exercise) -> Cell:
    cell = labelled_cell("code", exercise.given, f"given_{grade_id(exercise.name)}")
    return _made_from(cell, exercise.name, "given")


def setup_cell(checks: str) -> Cell:
    return folded(labelled_cell("code", f"{SETUP_START}\n\n\n{checks}".strip(), SETUP_ID))


def _made_from(cell: Cell, exercise: str, part: str, **details: object) -> Cell:
    """Record what was generated, so that a later difference is known to be the instructor's."""
    record = {"exercise": exercise, "part": part, "digest": digest(cell["source"]), **details}
    if "points" in label(cell):
        record["points"] = label(cell)["points"]
    return cell | {"metadata": cell["metadata"] | {"centroid": record}}
