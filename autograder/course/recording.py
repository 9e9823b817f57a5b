"""Writing one submission's rows. Callers hold a transaction."""

from dataclasses import replace
from datetime import datetime, timedelta

from autograder.course.gradebook import (
    EPOCH,
    AssignmentRow,
    Grade,
    Gradebook,
    Student,
    SubmissionRow,
    stored_time,
)
from autograder.course.record import CellRecord, Record

_NOTEBOOKS = "SELECT id FROM submitted_notebook WHERE assignment_id = :submission"
_ONE_CELL = f"""notebook_id IN ({_NOTEBOOKS}) AND EXISTS (
    SELECT 1 FROM base_cell c JOIN notebook n ON n.id = c.notebook_id
    WHERE c.id = cell_id AND c.name = :cell AND n.name = :notebook)"""
_NEW_ID = "lower(hex(randomblob(16)))"


def save_record(
    book: Gradebook,
    assignment: AssignmentRow,
    student: str,
    record: Record,
    timestamp: datetime | None,
) -> None:
    """Replace the automatic scores. Manual marks and comments are never written."""
    before = ensure_submission(book, assignment, student)
    ids = {"submission": before.id}
    earlier = {cell.key: cell for cell in before.record.cells} if before.record else {}
    if record.failure:
        book.db.execute(
            f"UPDATE grade SET auto_score = NULL WHERE notebook_id IN ({_NOTEBOOKS})", ids
        )
        # These still say which answers were marked, for when a readable file arrives.
        cells = list(earlier.values())
    else:
        cells = [
            _compare(cell, earlier.get(cell.key), before.grades.get(cell.key))
            for cell in record.cells
        ]
        _save_cells(book, before, cells)
    book.db.execute(
        "UPDATE submitted_assignment SET timestamp = ? WHERE id = ?",
        [stored_time(timestamp), before.id],
    )
    book.db.execute(
        "INSERT OR REPLACE INTO centroid_record VALUES (?, ?)",
        [before.id, replace(record, cells=tuple(cells)).to_json()],
    )


def mark_is_outdated(cell: CellRecord, grade: Grade) -> bool:
    """True from when a marked answer changes until the instructor confirms or alters the mark."""
    changed = cell.earlier_answer is not None
    return changed and bool(grade.needs_review) and grade.manual == cell.earlier_mark


def _compare(cell: CellRecord, earlier: CellRecord | None, grade: Grade | None) -> CellRecord:
    if earlier is None or grade is None or grade.manual is None:
        return cell
    marked = earlier.earlier_answer if mark_is_outdated(earlier, grade) else earlier.answer
    if marked == cell.answer:
        return cell
    return replace(cell, earlier_answer=marked, earlier_mark=grade.manual)


def _save_cells(book: Gradebook, before: SubmissionRow, cells: list[CellRecord]) -> None:
    rows = [
        {
            "submission": before.id,
            "notebook": cell.notebook,
            "cell": cell.cell,
            "score": cell.score,
            "changed": cell.earlier_answer is not None,
            "comment": "No response." if cell.blank else None,
        }
        for cell in cells
    ]
    book.db.executemany(
        f"""UPDATE grade SET auto_score = :score,
        needs_manual_grade = :changed OR coalesce(manual_score, :score) IS NULL
        WHERE {_ONE_CELL}""",
        rows,
    )
    book.db.executemany(f"UPDATE comment SET auto_comment = :comment WHERE {_ONE_CELL}", rows)


def ensure_submission(book: Gradebook, assignment: AssignmentRow, student: str) -> SubmissionRow:
    if (row := book.submission(assignment, student)) is None:
        book.save_student(Student(student))
        submission_id = book.insert(
            "submitted_assignment", assignment_id=assignment.id, student_id=student
        )
        add_missing_rows(book, submission_id)
        row = book.submission(assignment, student)
    assert row is not None
    return row


def add_missing_rows(book: Gradebook, submission_id: str) -> None:
    """Give a submission the row that nbgrader expects for each notebook, grade and comment."""
    ids = {"submission": submission_id}
    book.db.execute(
        f"""INSERT OR IGNORE INTO submitted_notebook (id, assignment_id, notebook_id, flagged)
        SELECT {_NEW_ID}, s.id, n.id, 0 FROM submitted_assignment s
        JOIN notebook n ON n.assignment_id = s.assignment_id WHERE s.id = :submission""",
        ids,
    )
    cells = """FROM submitted_notebook s JOIN base_cell c ON c.notebook_id = s.notebook_id
        LEFT JOIN centroid_shelf kept ON kept.notebook_id = s.id AND kept.cell = c.name
        WHERE s.assignment_id = :submission"""
    book.db.execute(
        f"""INSERT OR IGNORE INTO grade
        (id, notebook_id, cell_id, manual_score, extra_credit, needs_manual_grade)
        SELECT {_NEW_ID}, s.id, c.id, manual_score, extra_credit, 1
        {cells} AND c.type != 'SolutionCell'""",
        ids,
    )
    book.db.execute(
        f"""INSERT OR IGNORE INTO comment (id, notebook_id, cell_id, manual_comment)
        SELECT {_NEW_ID}, s.id, c.id, manual_comment {cells} AND c.type != 'GradeCell'""",
        ids,
    )


def save_extension(book: Gradebook, submission: SubmissionRow, extension: timedelta) -> None:
    book.db.execute(
        "UPDATE submitted_assignment SET extension = ? WHERE id = ?",
        [stored_time(EPOCH + extension) if extension else None, submission.id],
    )


def save_penalties(book: Gradebook, submission_id: str, penalties: dict[str, float]) -> None:
    notebooks = book.db.execute(
        """SELECT s.id, name FROM submitted_notebook s JOIN notebook n ON n.id = s.notebook_id
        WHERE s.assignment_id = ?""",
        [submission_id],
    ).fetchall()
    book.db.executemany(
        "UPDATE submitted_notebook SET late_submission_penalty = ? WHERE id = ?",
        [(penalties.get(name), notebook_id) for notebook_id, name in notebooks],
    )
