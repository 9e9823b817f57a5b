"""What `grade` shows while it runs and when it ends."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from autograder.adapter.rows import Student
from autograder.course import Course, StudentResult
from autograder.course.grading.run import Progress, Run, ScoreChange
from autograder.text import printable

_HEADINGS = {
    "failed": "Could not be graded",
    "held": "Held",
    "flagged": "Flagged",
    "stopped": "Stopped by a limit or a crash",
    "repaired": "Repaired",
    "late": "Late",
    "missing": "Missing",
}
_MOST_LISTED = 8
_WIDEST_LINE = 300


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn
    from rich.progress import Progress as Bar

    columns = TextColumn(title, markup=False), BarColumn(), MofNCompleteColumn()
    # Refreshing by itself would take a thread, and the workers are forked from this process.
    with Bar(
        *columns,
        TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


def print_rows(name: str, results: Iterable[StudentResult]) -> int:
    """Print one JSON object a student. Returns how many could not be graded."""
    failures = 0
    for result in results:
        print(json.dumps({"assignment": name} | result.as_row()))
        failures += result.status == "failed"
    return failures


def summarize(course: Course, name: str, results: Iterable[StudentResult], run: Run) -> int:
    """Print the counts, then who needs attention. Returns how many could not be graded."""
    statuses: Counter[str] = Counter()
    concerned: Counter[str] = Counter()
    examples: dict[str, list[str]] = defaultdict(list)
    awaits_marks = False
    for result in results:
        statuses[result.status] += 1
        awaits_marks |= any(note.kind == "unmarked" for note in result.notes)
        for kind, line in _concerns(result):
            concerned[kind] += 1
            if len(examples[kind]) < _MOST_LISTED:
                examples[kind].append(line)

    if statuses.total() == statuses["missing"]:
        print(f"Nobody has submitted {name} yet. Run: centroid collect {name} DOWNLOAD")
        return 0
    counts = ", ".join(
        f"{statuses[status]} {status}"
        for status in ("graded", "unmarked", "failed", "missing")
        if statuses[status]
    )
    ran = f"Ran {len(run.graded)}." if run.graded or run.not_run else "Nothing new to run."
    print(f"{name}: {counts}. {ran}")
    for kind, heading in _HEADINGS.items():
        if concerned[kind]:
            print(f"\n{heading} ({concerned[kind]})")
            print(*(f"  {line}" for line in examples[kind]), sep="\n")
            if (rest := concerned[kind] - _MOST_LISTED) > 0:
                print(f"  and {rest} more, listed by: centroid report {name}")
    print(changed_scores(course, name, run), end="")
    print(f"\nFeedback is in {course.root / 'feedback'}.")
    if awaits_marks:
        print(f"Written answers await their marks. Run: centroid mark {name}")
    if concerned["held"]:
        print(f"Held scores are not exported until you have looked. Run: centroid accept {name}")
    return statuses["failed"]


def changed_scores(course: Course, name: str, run: Run) -> str:
    """Every one is listed, since a student may already have been told the old score."""
    if not run.changes:
        return ""
    students = _students(course)
    lines = [f"\nChanged scores ({len(run.changes)})"]
    for change in run.changes:
        lines.append(f"  {one_line(f'{who(students[change.student])}: {_change(name, change)}')}")
    return "\n".join(lines) + "\n"


def machine_faults(course: Course, run: Run) -> str:
    students, by_cause = _students(course), defaultdict(list)
    for student, cause in run.not_run.items():
        by_cause[cause].append(one_line(who(students.get(student, Student(student)))))
    return "\n".join(
        f"Nothing was recorded for {', '.join(names)}. {cause}" for cause, names in by_cause.items()
    )


def who(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.name else student.id


def one_line(text: str, widest: int = _WIDEST_LINE) -> str:
    """Students choose their names and their files', which may hold a terminal's control codes."""
    shown = printable(text)
    return shown if len(shown) <= widest else shown[: widest - 3] + "..."


def _students(course: Course) -> dict[str, Student]:
    with course.gradebook() as book:
        return {student.id: student for student in book.students()}


def _change(name: str, change: ScoreChange) -> str:
    if change.after is None:
        return f"from {change.before:g} to no score."
    text = f"from {change.before:g} to {change.after:g}"
    if change.resubmitted and change.after < change.before:
        return f"{text}, with new work. To undo that: centroid restore {name} {change.student}"
    return f"{text}, with new work." if change.resubmitted else f"{text}."


def _concerns(result: StudentResult) -> Iterator[tuple[str, str]]:
    if result.status == "missing":
        yield "missing", one_line(who(result.student))
    for kind in _HEADINGS:
        if texts := [note.text for note in result.notes if note.kind == kind]:
            yield kind, one_line(f"{who(result.student)}: {' '.join(texts)}")
