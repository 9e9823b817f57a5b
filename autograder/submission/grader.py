"""From a student's files to results: find, read and repair the work, run it, and judge it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from autograder.adapter.settings import Scoring
from autograder.assignments import Assignment, Role, grade_id
from autograder.judge import Verdict, find_shortcuts
from autograder.sandbox import CellResult, Sandbox
from autograder.submission.autograded import autograded_notebook, read_answers, read_scores
from autograder.submission.documents import find_documents, with_documents
from autograder.submission.find import Work, find_work, take_work
from autograder.submission.folder import CHECKPOINTS, files_beside, list_files
from autograder.submission.handed_in import versions
from autograder.submission.losses import report_losses, with_causes
from autograder.submission.read import MAX_BYTES
from autograder.submission.records import Draft, Note, Result
from autograder.submission.repairs import repair
from autograder.submission.running import NotebookRunner, Run
from autograder.submission.syntax import statements_however_long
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
        scoring: Scoring | None = None,
    ) -> None:
        self._assignments, self._limits = assignments, box.limits
        self._forbid_shortcuts = forbid_shortcuts
        self._supplied = {**exercise_files(assignments), **(files or {})}
        self._runners = {
            a.name: NotebookRunner(a, box, seed, book_url, scoring or Scoring())
            for a in assignments
        }

    def grade(
        self, path: Path, max_bytes: int = MAX_BYTES, beside: Mapping[str, Path] | None = None
    ) -> tuple[Result, ...]:
        """One result for each notebook, from a student's folder or from a single file.

        `beside` are the modules and data that go with a single file, by name.
        """
        files = list_files(path) if path.is_dir() else {path.name: path}
        works: list[Work | None]
        if not path.is_dir() and len(self._assignments) == 1:
            works = [take_work(path, self._assignments[0], max_bytes)]
        else:
            works = find_work(files, self._assignments, max_bytes)
        # A notebook may open itself, or run another of the assignment, under its released name.
        graded = {f"{work.draft.assignment.name}.ipynb": work.name for work in works if work}
        provided = {**(beside or {}), **{name: files[own] for name, own in graded.items()}}
        documents = find_documents(files, [*graded.values(), *self._supplied])
        others = [name for name in files if _is_notebook(name) and name not in graded.values()]
        return tuple(
            self._named(self._grade(work, files, provided, documents))
            if work
            else _absent(assignment, [*others, *documents])
            for assignment, work in zip(self._assignments, works, strict=True)
        )

    def _named(self, result: Result) -> Result:
        """Among several notebooks, a note about "cell 4" has to say which it means."""
        if len(self._assignments) == 1:
            return result
        notes = tuple(replace(note, what=f"{result.name}: {note.what}") for note in result.notes)
        told = tuple(f"{result.name}: {sentence}" for sentence in result.student_notes)
        return replace(result, notes=notes, student_notes=told)

    def _grade(
        self,
        work: Work,
        files: Mapping[str, Path],
        provided: Mapping[str, Path],
        documents: Mapping[str, Path],
    ) -> Result:
        draft, assignment = with_documents(work.draft, documents), work.draft.assignment
        beside, too_large = files_beside(work.name, files, self._limits.file_bytes)
        draft = draft.noting("Files past the size limit were left out", too_large, "flagged")
        draft = replace(draft, unseen=(*draft.unseen, *too_large))
        run = self._runners[assignment.name].run(draft, {**beside, **provided, **self._supplied})
        text = "These were judged without later cells that change what they use"
        draft = draft.noting(text, run.judged_without_later_cells)

        verdicts = fit_to_rubric(run.verdicts, assignment.points)
        own = (cell.source for cell in draft.to_run if cell.is_own_code)
        own_code = (node for source in own for node in statements_however_long(source))
        shortcuts = find_shortcuts(assignment.exercises, own_code) if verdicts else {}
        if self._forbid_shortcuts:
            verdicts = failing_shortcuts(verdicts, shortcuts)
        calls = [f"{call} in {exercise}" for exercise, call in shortcuts.items()]
        draft = draft.noting("A library does the whole exercise", calls, "flagged")
        run.verdicts = with_causes(verdicts, run, assignment)

        modules = [name for name in beside if name.endswith(".py") and name != work.name]
        used = {name: beside[name] for name in modules} | {n: files[n] for n in draft.documents}
        result = _result(draft, work.name, run, used)
        draft, told = report_losses(draft, run, result.scores)
        if work.name != f"{assignment.name}.ipynb" and len(files) > 1:
            told.insert(0, f"The file that was graded is {work.name}.")
        return replace(result, notes=draft.notes, student_notes=tuple(told))


def exercise_files(assignments: Sequence[Assignment]) -> dict[str, Path]:
    """The data files that the exercises bring. A source folder's own file replaces one."""
    exercises = (exercise for assignment in assignments for exercise in assignment.exercises)
    return {name: path for exercise in exercises for name, path in exercise.files.items()}


def _is_notebook(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in (".ipynb", ".py") and CHECKPOINTS not in name


def _result(draft: Draft, file: str | None, run: Run, used: Mapping[str, Path]) -> Result:
    """`used` are the student's documents and modules, on which a mark may rest."""
    by_id = {grade_id(verdict.exercise, verdict.criterion): verdict for verdict in run.verdicts}
    outputs = {cell: result.outputs for cell, result in run.cells.items()}
    notebook = autograded_notebook(draft, outputs, by_id)
    return Result(
        name=draft.assignment.name,
        file=file,
        notebook=notebook,
        verdicts=tuple(run.verdicts),
        scores=read_scores(notebook),
        answers=read_answers(notebook),
        versions=versions(notebook, {name: _file_digest(path) for name, path in used.items()}),
        notes=draft.notes,
        student_notes=(),
        timed_out=run.timed_out,
    )


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _absent(assignment: Assignment, other_files: list[str]) -> Result:
    """One of several notebooks was not handed in. It scores nothing, as in nbgrader."""
    text = f"{assignment.name}.ipynb was not handed in."
    draft = replace(repair(Draft(assignment, ())), notes=(Note("flagged", text),))
    draft = draft.noting(f"The work on {assignment.name} may be in", other_files, "held")
    error = {"output_type": "error", "ename": "Missing", "evalue": text, "traceback": [text]}
    tests = {cell: CellResult([error], None) for cell in draft.cells if cell.role is Role.TEST}
    verdicts = [
        Verdict(exercise.name, criterion.name, criterion.title, False, 0, text, hint=text)
        for exercise in assignment.exercises
        for criterion in exercise.criteria
    ]
    result = _result(draft, None, Run(tests, fit_to_rubric(verdicts, assignment.points)), {})
    return replace(result, scores=dict.fromkeys(result.scores, 0.0), student_notes=(text,))
