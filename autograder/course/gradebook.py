"""nbgrader's SQLite gradebook: connecting to it and reading it.

This is plain SQL on the tables of the pinned nbgrader, whose own `Gradebook` commits after
every change and so cannot record a submission all at once.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4

from autograder.course.record import CellKey, Record
from autograder.errors import CentroidError

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
"""SQLAlchemy stores an interval as the time that long after this."""

_ADDITIONS = """
CREATE TABLE IF NOT EXISTS centroid_record (id TEXT PRIMARY KEY, record TEXT NOT NULL);

-- Marks and comments on a cell that left the source notebook, in case it comes back.
CREATE TABLE IF NOT EXISTS centroid_shelf (
    notebook_id TEXT, cell TEXT, manual_score FLOAT, extra_credit FLOAT, manual_comment TEXT,
    PRIMARY KEY (notebook_id, cell)
);

-- Without these, finding one submission's rows reads the whole class's.
CREATE INDEX IF NOT EXISTS centroid_grades ON grade (notebook_id);
CREATE INDEX IF NOT EXISTS centroid_comments ON comment (notebook_id);
CREATE INDEX IF NOT EXISTS centroid_notebooks ON submitted_notebook (assignment_id);
"""


@dataclass(frozen=True)
class Student:
    id: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_user_id: str = ""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True)
class AssignmentRow:
    id: str
    name: str
    due: datetime | None
    points: dict[CellKey, float]

    @property
    def max_score(self) -> float:
        return round(sum(self.points.values()), 6)


@dataclass(frozen=True)
class Grade:
    auto: float | None
    manual: float | None
    extra_credit: float | None
    needs_review: bool

    @property
    def score(self) -> float | None:
        base = self.auto if self.manual is None else self.manual
        return None if base is None else base + (self.extra_credit or 0)


@dataclass(frozen=True)
class SubmissionRow:
    id: str
    timestamp: datetime | None
    extension: timedelta
    grades: dict[CellKey, Grade]
    comments: dict[CellKey, str]
    flagged: bool
    penalties: dict[str, float]
    """The late penalty that nbgrader sees, for each notebook that has one."""
    record: Record | None

    @property
    def scores_match_record(self) -> bool:
        """False if something other than `grade` has replaced the automatic scores."""
        if self.record is None or self.record.failure:
            return True
        recorded = {cell.key: cell.score for cell in self.record.cells}
        return all(grade.auto == recorded.get(key) for key, grade in self.grades.items())

    @property
    def graded_by_nbgrader(self) -> bool:
        """Scored before the course was adopted, and not since."""
        return self.record is None and any(g.auto is not None for g in self.grades.values())


class Gradebook:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator["Gradebook"]:
        if not path.is_file():
            raise CentroidError(f"{path} is missing. Restore it from a backup.")
        try:
            # The formgrader may be writing, so wait for it.
            with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db:
                db.executescript(_ADDITIONS)
                yield cls(db)
        except sqlite3.DatabaseError as error:
            raise CentroidError(
                f"{path}: {error}. What was recorded before is kept. Fix that and run it again."
            ) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield

    def insert(self, table: str, **columns: object) -> str:
        """Add a row, with a fresh id unless one is given, and return the id."""
        row = {"id": uuid4().hex} | columns
        slots = ", ".join(f":{name}" for name in row)
        self.db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({slots})", row)
        return str(row["id"])

    def students(self) -> list[Student]:
        rows = self.db.execute(
            "SELECT id, first_name, last_name, email, lms_user_id FROM student ORDER BY id"
        )
        return [Student(*(value or "" for value in row)) for row in rows]

    def save_student(self, student: Student) -> None:
        """Add a student, or fill in what the class list does not yet say of them."""
        self.db.execute(
            """INSERT INTO student (id, first_name, last_name, email, lms_user_id)
            VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
                first_name = coalesce(nullif(first_name, ''), excluded.first_name),
                last_name = coalesce(nullif(last_name, ''), excluded.last_name),
                email = coalesce(nullif(email, ''), excluded.email),
                lms_user_id = coalesce(nullif(lms_user_id, ''), excluded.lms_user_id)""",
            [value or None for value in astuple(student)],
        )

    def released(self) -> list[str]:
        rows = self.db.execute(
            "SELECT name FROM assignment WHERE id IN (SELECT assignment_id FROM notebook)"
        )
        return sorted(name for (name,) in rows)

    def assignment(self, name: str) -> AssignmentRow:
        if name not in self.released():
            raise CentroidError(f"{name} has not been released yet. Run: centroid release {name}")
        query = "SELECT id, duedate FROM assignment WHERE name = ?"
        assignment_id, due = self.db.execute(query, [name]).fetchone()
        cells = self.db.execute(
            """SELECT n.name, c.name, coalesce(g.max_score, t.max_score)
            FROM notebook n JOIN base_cell c ON c.notebook_id = n.id
            LEFT JOIN grade_cells g ON g.id = c.id LEFT JOIN task_cells t ON t.id = c.id
            WHERE n.assignment_id = ? AND c.type != 'SolutionCell' ORDER BY 1, 2""",
            [assignment_id],
        )
        points = {(notebook, cell): worth for notebook, cell, worth in cells}
        return AssignmentRow(assignment_id, name, _read_time(due), points)

    def submission(self, assignment: AssignmentRow, student: str) -> SubmissionRow | None:
        rows = self.db.execute(
            """SELECT s.id, timestamp, extension, record FROM submitted_assignment s
            LEFT JOIN centroid_record r ON r.id = s.id
            WHERE assignment_id = ? AND student_id = ?""",
            [assignment.id, student],
        ).fetchall()
        if not rows:
            return None
        [(submission_id, timestamp, extension, record)] = rows
        notebooks = self.db.execute(
            """SELECT name, flagged, late_submission_penalty FROM submitted_notebook s
            JOIN notebook n ON n.id = s.notebook_id WHERE s.assignment_id = ?""",
            [submission_id],
        ).fetchall()
        grades = self._by_cell(
            "grade", "auto_score, manual_score, extra_credit, needs_manual_grade", submission_id
        )
        comments = self._by_cell("comment", "coalesce(manual_comment, auto_comment)", submission_id)
        return SubmissionRow(
            id=submission_id,
            timestamp=_read_time(timestamp),
            extension=(_read_time(extension) or EPOCH) - EPOCH,
            grades={key: Grade(*values) for key, values in grades.items()},
            comments={key: text for key, (text,) in comments.items() if text},
            flagged=any(flagged for _, flagged, _ in notebooks),
            penalties={name: penalty for name, _, penalty in notebooks if penalty},
            record=Record.from_json(record) if record else None,
        )

    def _by_cell(self, table: str, columns: str, submission_id: str) -> dict[CellKey, tuple]:
        rows = self.db.execute(
            f"""SELECT n.name, c.name, {columns} FROM submitted_notebook s
            JOIN notebook n ON n.id = s.notebook_id JOIN {table} x ON x.notebook_id = s.id
            JOIN base_cell c ON c.id = x.cell_id WHERE s.assignment_id = ?""",
            [submission_id],
        )
        return {row[:2]: row[2:] for row in rows}


def stored_time(time: datetime | None) -> str | None:
    """nbgrader keeps UTC with no zone."""
    return time.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S.%f") if time else None


def _read_time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text).replace(tzinfo=UTC) if text else None
