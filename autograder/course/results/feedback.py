"""Bringing what follows from the marks up to date: feedback pages and late penalties.

A page ends with a digest of what it was drawn from, so any later run can tell a stale one.
"""

import json
import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.adapter.regions import Config, region_settings
from autograder.adapter.submissions import save_penalties
from autograder.course.files import digest, write_atomically
from autograder.course.fingerprint import code_digest
from autograder.course.folder import Course
from autograder.course.grading.autograded import RECEIPTS
from autograder.course.grading.pool import Crash, in_parallel
from autograder.course.results.students import ResultReader, StudentResult
from autograder.errors import CentroidError
from autograder.pages.records import Feedback, Mark


@dataclass(frozen=True)
class _Page:
    path: Path
    feedback: Feedback
    """All but the notebooks, which are read only if the page has to be drawn."""
    autograded: Path
    config: Config
    stamp: bytes


def refresh_feedback(
    course: Course, name: str, student: str | None = None, jobs: int | None = None
) -> None:
    """Redraw the pages whose marks, comments or lateness have changed."""
    with course.lock():
        pages = _stale_pages(course, name, student)
        # One page is drawn here and now: the formgrader asks for it from inside its server.
        drawn = (
            in_parallel(_draw, pages, jobs) if student is None else ((p, _draw(p)) for p in pages)
        )
        problems = []
        with closing(drawn):
            for page, html in drawn:
                if isinstance(html, Crash):
                    page.path.unlink(missing_ok=True)
                    problems.append(f"{page.path} could not be drawn ({html.cause}).")
                else:
                    _write(page, html)
    if problems:
        raise CentroidError(" ".join([*problems[:5], "The scores are recorded. Run it again."]))


def _stale_pages(course: Course, name: str, student: str | None) -> Iterator[_Page]:
    """With a student, the pages of all who share that student's work."""
    course.source(name)
    with course.gradebook() as book:
        reader = ResultReader(course, book, name)
        holders = {each: reader.holders.get(each, each) for each in sorted(reader.students)}
        for each, holder in holders.items():
            if student is not None and holder != holders.get(student):
                continue
            result, path = reader.result(each), course.feedback(name, each)
            row, record = result.row, result.record
            if row is None or record is None:
                continue
            if result.penalties != row.penalties:
                with book.transaction():
                    save_penalties(book, row.id, result.penalties)
            if not result.up_to_date:
                path.unlink(missing_ok=True)
                continue
            feedback = _feedback(course, name, result, record.student_notes)
            stamp = f"<!-- {digest(feedback, record.autograded, code_digest('pages'))} -->\n"
            if not _ends_with(path, stamp.encode()):
                autograded = course.autograded(name, holder)
                yield _Page(
                    path, feedback, autograded, region_settings(course.config), stamp.encode()
                )


def _feedback(course: Course, name: str, result: StudentResult, notes: tuple[str, ...]) -> Feedback:
    return Feedback(
        assignment=name,
        student=result.student.id,
        student_name=result.student.name,
        status=result.status,
        score=result.score,
        max_score=result.max_score,
        failure=result.failure,
        notes=notes,
        marks=result.marks
        if name in course.settings.show_answers
        else _without_answers(result.marks),
        notebooks={},
        lateness=result.lateness,
        book_url=course.settings.book_url,
        held=bool(result.holds),
    )


def _without_answers(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    return tuple(
        replace(mark, verdict=replace(mark.verdict, withheld=""))
        if mark.verdict and mark.verdict.withheld
        else mark
        for mark in marks
    )


def _ends_with(path: Path, stamp: bytes) -> bool:
    try:
        with path.open("rb") as file:
            file.seek(-len(stamp), os.SEEK_END)
            return file.read() == stamp
    except OSError:
        return False


def _draw(page: _Page) -> str:
    # Imported late, so that a run with nothing to draw is quick.
    from autograder.course.results.redaction import redact
    from autograder.pages.feedback import render_feedback

    notebooks = {
        path.stem: redact(json.loads(path.read_bytes())["cells"], page.config)
        for path in sorted(page.autograded.glob("*.ipynb"))
    }
    return render_feedback(replace(page.feedback, notebooks=notebooks))


def _write(page: _Page, html: str) -> None:
    for receipt in RECEIPTS:
        if (page.autograded / receipt).is_file():
            write_atomically(page.path.with_name(receipt), (page.autograded / receipt).read_bytes())
    # Stock nbgrader left one page a notebook, which would now contradict ours.
    for notebook in {mark.notebook for mark in page.feedback.marks} - {page.path.stem}:
        page.path.with_name(f"{notebook}.html").unlink(missing_ok=True)
    write_atomically(page.path, html.encode(errors="replace") + b"\n" + page.stamp)
