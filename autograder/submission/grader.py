"""From a student's files to results: find, read and repair the work, run it, and judge it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.assignments import Assignment, Role, grade_id
from autograder.judge import Judge, Verdict, find_shortcuts
from autograder.sandbox import Sandbox
from autograder.submission.autograded import autograded_notebook, read_answers, read_scores
from autograder.submission.find import Work, find_work, take_work
from autograder.submission.folder import files_beside, list_files
from autograder.submission.lost_cells import losses, missing_modules, with_causes
from autograder.submission.practice_checks import STAND_IN
from autograder.submission.read import MAX_BYTES
from autograder.submission.records import Cell, Draft, Note, Result
from autograder.submission.repairs import repair
from autograder.submission.verdicts import fit_to_rubric, with_shortcuts

NOT_INSTALLED = "Marks may have been lost to modules that the grader does not have"


class Grader:
    """Grades any number of submissions to one assignment, which may have several notebooks."""

    def __init__(
        self,
        assignments: Sequence[Assignment],
        box: Sandbox,
        seed: int,
        book_url: str = "",
        forbid_shortcuts: bool = False,
        files: Mapping[str, Path] | None = None,
    ) -> None:
        self._assignments, self._box = assignments, box
        self._forbid_shortcuts, self._files = forbid_shortcuts, files or {}
        self._judges = {
            a.name: Judge(a.exercises, seed, book_url) for a in assignments if a.exercises
        }

    def grade(self, path: Path, max_bytes: int = MAX_BYTES) -> tuple[Result, ...]:
        """One result for each notebook, from a student's folder or from a single file."""
        if not path.is_dir() and len(self._assignments) == 1:
            return (self._grade(take_work(path, self._assignments[0], max_bytes), {}),)
        files = list_files(path) if path.is_dir() else {path.name: path}
        works = find_work(files, self._assignments, max_bytes)
        return tuple(
            self._grade(work, files) if work else _absent(assignment)
            for assignment, work in zip(self._assignments, works, strict=True)
        )

    def _grade(self, work: Work, files: Mapping[str, Path]) -> Result:
        draft, assignment = work.draft, work.draft.assignment
        judge, cells = self._judges.get(assignment.name), draft.to_run
        sources = [STAND_IN] * bool(judge) + [cell.source for cell in cells]
        beside, too_large = files_beside(work.name, files, self._box.limits.file_bytes)
        draft = draft.noting("Files past the size limit were left out", too_large, "flagged")
        with self._box.run(sources, {**beside, **self._files}, keep_going=bool(judge)) as session:
            ran = dict(zip(cells, session.cells[bool(judge) :], strict=True))
            verdicts = fit_to_rubric(judge.judge(session), assignment.points) if judge else []

        own_code = [cell.source for cell in cells if cell.is_own_code]
        shortcuts = find_shortcuts(assignment.exercises, own_code) if judge else {}
        verdicts = with_shortcuts(verdicts, shortcuts, self._forbid_shortcuts)
        calls = [f"{call} in {exercise}" for exercise, call in shortcuts.items()]
        draft = draft.noting("A library does the whole exercise", calls, "flagged")

        lost = losses(ran)
        verdicts = with_causes(verdicts, lost, assignment)
        stops = [Note("stopped", lost[cell]) for cell, result in ran.items() if result.stopped]
        draft = replace(draft, notes=(*draft.notes, *stops))
        cut_short = [f"{v.exercise} ({v.criterion})" for v in verdicts if v.stopped]
        draft = draft.noting("A limit or a crash ended these criteria", cut_short, "stopped")
        missing = missing_modules(ran, verdicts)
        draft = draft.noting(NOT_INSTALLED, missing, "flagged")

        outputs = {cell: result.outputs for cell, result in ran.items()}
        told = [*lost.values(), *(note.text for note in draft.notes if note.what == NOT_INSTALLED)]
        if work.name != f"{assignment.name}.ipynb" and len(files) > 1:
            told.insert(0, f"The file that was graded is {work.name}.")
        return _result(draft, work.name, outputs, verdicts, told)


def _result(
    draft: Draft,
    file: str | None,
    outputs: Mapping[Cell, Any],
    verdicts: Sequence[Verdict],
    told: Sequence[str],
) -> Result:
    by_id = {grade_id(verdict.exercise, verdict.criterion): verdict for verdict in verdicts}
    notebook = autograded_notebook(draft, outputs, by_id)
    return Result(
        name=draft.assignment.name,
        file=file,
        notebook=notebook,
        verdicts=tuple(verdicts),
        scores=read_scores(notebook),
        answers=read_answers(notebook),
        notes=draft.notes,
        student_notes=tuple(told),
    )


def _absent(assignment: Assignment) -> Result:
    """One of several notebooks was not handed in. It scores nothing, as in nbgrader."""
    text = f"{assignment.name}.ipynb was not handed in."
    draft = replace(repair(Draft(assignment, ())), notes=(Note("flagged", text),))
    error = {"output_type": "error", "ename": "Missing", "evalue": text, "traceback": [text]}
    outputs = {cell: [error] for cell in draft.cells if cell.role is Role.TEST}
    verdicts = [
        Verdict(exercise.name, criterion.name, criterion.title, False, 0, text, hint=text)
        for exercise in assignment.exercises
        for criterion in exercise.criteria
    ]
    result = _result(draft, None, outputs, fit_to_rubric(verdicts, assignment.points), [text])
    return replace(result, scores=dict.fromkeys(result.scores, 0.0))
