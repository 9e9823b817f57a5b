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
from autograder.submission.lost_cells import report_losses, with_causes
from autograder.submission.practice_checks import STAND_IN
from autograder.submission.read import MAX_BYTES
from autograder.submission.records import Cell, Draft, Note, Result
from autograder.submission.repairs import repair
from autograder.submission.verdicts import failing_shortcuts, fit_to_rubric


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
            self._placed(self._grade(work, files)) if work else _absent(assignment)
            for assignment, work in zip(self._assignments, works, strict=True)
        )

    def _placed(self, result: Result) -> Result:
        """Among several notebooks, a note about "cell 4" has to say which it means."""
        if len(self._assignments) == 1:
            return result
        notes = tuple(replace(note, what=f"{result.name}: {note.what}") for note in result.notes)
        told = tuple(f"{result.name}: {sentence}" for sentence in result.student_notes)
        return replace(result, notes=notes, student_notes=told)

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
        if self._forbid_shortcuts:
            verdicts = failing_shortcuts(verdicts, shortcuts)
        calls = [f"{call} in {exercise}" for exercise, call in shortcuts.items()]
        draft = draft.noting("A library does the whole exercise", calls, "flagged")

        verdicts = with_causes(verdicts, ran, assignment)
        draft, told = report_losses(draft, ran, verdicts)
        outputs = {cell: result.outputs for cell, result in ran.items()}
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
