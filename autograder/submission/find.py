"""Finds the file to grade among those that a student handed in. docs/repairs.md has the rule."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from autograder.assignments import Assignment, Role
from autograder.submission.detect import defined_names
from autograder.submission.folder import CHECKPOINTS
from autograder.submission.read import read_cells
from autograder.submission.records import Cell, Draft, NoteKind, UnreadableSubmission, listing
from autograder.submission.repairs import repair
from autograder.submission.repairs.identify import identify
from autograder.submission.syntax import answered, is_one_function

OTHER_SUFFIXES = (".py", ".json", ".txt", "")
"""What browsers and editors make of a notebook's name, and a script handed in instead of one."""


@dataclass(frozen=True)
class Work:
    """A file that holds some of one assignment."""

    name: str
    draft: Draft
    answers: int
    """How many of the assignment's questions it answers."""
    as_found: Draft
    """Before any repair."""


def take_work(path: Path, assignment: Assignment, max_bytes: int) -> Work:
    """One file that was named for grading, however little it holds."""
    return _repaired(path.name, identify(read_cells(path, str(path), max_bytes), assignment))


def find_work(
    files: Mapping[str, Path], assignments: Sequence[Assignment], max_bytes: int
) -> list[Work | None]:
    """The repaired work for each of an assignment's notebooks, or None for one that is absent."""
    found: dict[str, list[Work]] = {assignment.name: [] for assignment in assignments}
    unreadable: dict[str, UnreadableSubmission] = {}
    for rank, names in enumerate(_by_likelihood(files)):
        lacking = [a for a in assignments if not any(work.answers for work in found[a.name])]
        # A checkpoint may be stale, so it never stands in for a file that is merely damaged.
        if not lacking or unreadable:
            break
        for name in names:
            try:
                cells = read_cells(files[name], name, max_bytes)
            except UnreadableSubmission as error:
                if rank == 0:
                    unreadable[name] = error
                continue
            if (work := _as_work(name, cells, assignments)) and work.draft.assignment in lacking:
                found[work.draft.assignment.name].append(work)

    if unreadable and not all(any(work.answers for work in works) for works in found.values()):
        raise next(iter(unreadable.values()))
    if not any(found.values()):
        wanted = listing([f"{assignment.name}.ipynb" for assignment in assignments])
        held = listing(list(files)) or "no file (links are not followed)"
        raise UnreadableSubmission(
            f"There is no work on {wanted} in what was handed in: {held}. "
            "Hand in the notebook of this assignment."
        )
    # Students and LMSs rename notebooks all the time, which is no news where there is only one.
    notebooks = _by_likelihood(files)[0]
    only = notebooks[0] if len(notebooks) == len(assignments) == 1 else ""
    chosen = [_choose(works, list(unreadable), only) if works else None for works in found.values()]
    return [work and _with_scripts(work, files, max_bytes) for work in chosen]


def _by_likelihood(files: Mapping[str, Path]) -> list[list[str]]:
    notebooks, others, checkpoints = [], [], []
    for name in files:
        path = PurePosixPath(name.lower())
        if CHECKPOINTS in path.parts:
            checkpoints.append(name)
        elif path.suffix == ".ipynb":
            notebooks.append(name)
        elif path.suffix in OTHER_SUFFIXES or ".ipynb" in path.name:
            others.append(name)
    return [notebooks, others, checkpoints]


def _as_work(name: str, cells: Sequence[Cell], assignments: Sequence[Assignment]) -> Work | None:
    """Match a file to the notebook that it has most cells of. Its name only breaks a tie."""
    drafts = [identify(cells, assignment) for assignment in assignments]
    draft = max(drafts, key=lambda d: (_recognized(d), _has_own_name(name, d.assignment)))
    assignment = draft.assignment
    if assignment.exercises:
        kept = any(c.slot and c.slot.takes_answer and c.slot.name in c.labels for c in draft.cells)
        belongs = kept or bool(defined_names(cells) & assignment.defines)
    else:
        belongs = bool(_recognized(draft)) or _has_own_name(name, assignment)
    return _repaired(name, draft) if belongs else None


def _repaired(name: str, as_found: Draft) -> Work:
    draft, exercises = repair(as_found), as_found.assignment.exercises
    if name.lower().endswith(".py"):  # It never had the assignment's cells, so that is no news.
        draft = replace(draft, notes=tuple(note for note in draft.notes if note.kind != "repaired"))
    if not exercises:
        return Work(name, draft, _filled(draft, Role.ANSWER, Role.WRITTEN), as_found)
    own = _answered(draft.cells)
    begun = sum(bool(own & set(exercise.defines)) for exercise in exercises)
    return Work(name, draft, begun + _filled(draft, Role.WRITTEN), as_found)


def _answered(cells: Sequence[Cell]) -> set[str]:
    return {name for cell in cells if cell.is_own_code for name in answered(cell.source)}


def _with_scripts(work: Work, files: Mapping[str, Path], max_bytes: int) -> Work:
    """Answers that the chosen file lacks are taken from the scripts handed in with it."""
    lacking = work.draft.assignment.defines - _answered(work.draft.cells)
    borrowed: dict[str, Sequence[Cell]] = {}
    for name in files:
        if lacking and name != work.name and name.lower().endswith(".py") and _is_visible(name):
            with suppress(UnreadableSubmission):
                cells = read_cells(files[name], name, max_bytes)
                if lacking & _answered(cells):
                    borrowed[name] = cells
                    lacking -= _answered(cells)
    if not borrowed:
        return work
    # They go first and keep no version of an answer that the chosen file has, so that file wins.
    has = _answered(work.draft.cells) & work.draft.assignment.defines
    first = [
        replace(cell, position=-1)
        for cells in borrowed.values()
        for cell in cells
        if not (answered(cell.source) & has and is_one_function(cell.source))
    ]
    joined = _repaired(work.name, work.as_found.with_cells([*first, *work.as_found.cells]))
    draft = replace(
        joined.draft,
        notes=tuple(dict.fromkeys([*work.draft.notes, *joined.draft.notes])),
        unseen=tuple(name for name in work.draft.unseen if name not in borrowed),
    )
    return replace(joined, draft=draft.noting("Answers were also taken from", list(borrowed)))


def _is_visible(name: str) -> bool:
    """Hidden folders hold checkpoints and installed libraries."""
    return not any(part.startswith(".") or part == "site-packages" for part in name.split("/"))


def _recognized(draft: Draft) -> int:
    return len({cell.slot for cell in draft.cells if cell.slot})


def _filled(draft: Draft, *roles: Role) -> int:
    return sum(cell.role in roles and not cell.is_blank for cell in draft.cells)


def _has_own_name(name: str, assignment: Assignment) -> bool:
    return PurePosixPath(name).name == f"{assignment.name}.ipynb"


def _choose(works: list[Work], unreadable: list[str], only_notebook: str) -> Work:
    def merit(work: Work) -> tuple[object, ...]:
        path = PurePosixPath(work.name)
        numbered = re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.stem)
        own_name = _has_own_name(work.name, work.draft.assignment)
        return work.answers, own_name, -len(path.parts), numbered, work.name

    best = max(works, key=merit)
    draft = best.draft
    rivals = [w.name for w in works if w.answers and _content(w) != _content(best)]
    if best.name not in (f"{draft.assignment.name}.ipynb", only_notebook):
        kind: NoteKind = "flagged" if CHECKPOINTS in best.name else "repaired"
        text = f"In place of {draft.assignment.name}.ipynb, this file was graded"
        draft = draft.noting(text, [best.name], kind)
    draft = draft.noting(
        f"{best.name} was graded, but other work differs from it", rivals, "flagged"
    )
    draft = draft.noting(
        f"{best.name} was graded, but others are unreadable", unreadable, "flagged"
    )
    return replace(best, draft=replace(draft, unseen=(*rivals, *unreadable)))


def _content(work: Work) -> list[str]:
    return [cell.source for cell in work.draft.cells if not cell.is_blank]
