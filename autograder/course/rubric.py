"""Keeping the gradebook's cells in step with the source notebooks.

nbgrader refuses to add or remove a cell once there are submissions. This does it and keeps
every manual mark.
"""

import json
from collections.abc import Sequence
from contextlib import chdir
from datetime import datetime

from autograder.assignments import Assignment, load_assignment
from autograder.assignments.cells import Cell, is_locked, label
from autograder.course.folder import Course
from autograder.course.gradebook import Gradebook, stored_time
from autograder.course.recording import add_missing_rows

_TABLES = {"GradeCell": "grade_cells", "SolutionCell": "solution_cells", "TaskCell": "task_cells"}
_FLAGS = {"GradeCell": "grade", "SolutionCell": "solution", "TaskCell": "task"}
_MANUAL_COLUMNS = {"grade": ("manual_score", "extra_credit"), "comment": ("manual_comment",)}


def load_assignments(course: Course, name: str) -> list[Assignment]:
    paths = course.source_notebooks(name)
    with chdir(course.root):  # nbgrader looks for a header and a footer from here.
        return [load_assignment(path, course.exercises, course.config) for path in paths]


def register(
    course: Course, name: str, assignments: Sequence[Assignment], due: datetime | None = None
) -> None:
    """Record an assignment's cells and points. With no `due`, the due date stays as it is."""
    with course.gradebook() as book, book.transaction():
        assignment_id = _ensure_assignment(course, book, name)
        if due is not None:
            book.db.execute(
                "UPDATE assignment SET duedate = ? WHERE id = ?", [stored_time(due), assignment_id]
            )
        query = "SELECT name, id FROM notebook WHERE assignment_id = ?"
        known = dict(book.db.execute(query, [assignment_id]))
        for assignment in assignments:
            notebook_id = known.pop(assignment.name, None) or book.insert(
                "notebook",
                name=assignment.name,
                assignment_id=assignment_id,
                kernelspec=json.dumps(assignment.notebook["metadata"].get("kernelspec", {})),
            )
            _update_cells(book, notebook_id, assignment.notebook["cells"])
        for notebook_id in known.values():
            _update_cells(book, notebook_id, [])
            # A notebook that has submissions stays, empty, to hold their shelved marks.
            book.db.execute(
                """DELETE FROM notebook WHERE id = ?
                AND id NOT IN (SELECT notebook_id FROM submitted_notebook)""",
                [notebook_id],
            )
        query = "SELECT id FROM submitted_assignment WHERE assignment_id = ?"
        for (submission_id,) in book.db.execute(query, [assignment_id]).fetchall():
            add_missing_rows(book, submission_id)


def _ensure_assignment(course: Course, book: Gradebook, name: str) -> str:
    for (found,) in book.db.execute("SELECT id FROM assignment WHERE name = ?", [name]).fetchall():
        return str(found)
    course_id = course.config.get("CourseDirectory", {}).get("course_id") or "default_course"
    book.db.execute("INSERT OR IGNORE INTO course (id) VALUES (?)", [course_id])
    return book.insert("assignment", name=name, course_id=course_id)


def _update_cells(book: Gradebook, notebook_id: str, cells: list[Cell]) -> None:
    rows = book.db.execute(
        "SELECT name, type, id FROM base_cell WHERE notebook_id = ?", [notebook_id]
    )
    known = {(name, kind): cell_id for name, kind, cell_id in rows}
    book.db.execute("DELETE FROM source_cell WHERE notebook_id = ?", [notebook_id])
    for cell in cells:
        tags = label(cell)
        kinds = [kind for kind, flag in _FLAGS.items() if tags.get(flag)]
        if kinds or tags.get("locked"):
            _add_source_cell(book, notebook_id, cell)
        for kind in kinds:
            cell_id = known.pop((tags["grade_id"], kind), None) or book.insert(
                "base_cell", name=tags["grade_id"], type=kind, notebook_id=notebook_id
            )
            book.db.execute(f"DELETE FROM {_TABLES[kind]} WHERE id = ?", [cell_id])
            if kind == "SolutionCell":
                book.insert(_TABLES[kind], id=cell_id)
            else:
                points = float(tags["points"])
                book.insert(
                    _TABLES[kind], id=cell_id, max_score=points, cell_type=cell["cell_type"]
                )
    for (name, kind), cell_id in known.items():
        _remove_cell(book, name, kind, cell_id)


def _add_source_cell(book: Gradebook, notebook_id: str, cell: Cell) -> None:
    tags = label(cell)
    book.insert(
        "source_cell",
        name=tags["grade_id"],
        notebook_id=notebook_id,
        cell_type=cell["cell_type"],
        locked=is_locked(cell),
        source=cell["source"],
        checksum=tags.get("checksum"),
    )


def _remove_cell(book: Gradebook, name: str, kind: str, cell_id: str) -> None:
    for table, columns in _MANUAL_COLUMNS.items():
        for column in columns:
            book.db.execute(
                f"""INSERT INTO centroid_shelf (notebook_id, cell, {column})
                SELECT notebook_id, ?, {column} FROM {table} WHERE cell_id = ?
                ON CONFLICT (notebook_id, cell) DO UPDATE SET {column} = excluded.{column}""",
                [name, cell_id],
            )
        book.db.execute(f"DELETE FROM {table} WHERE cell_id = ?", [cell_id])
    book.db.execute(f"DELETE FROM {_TABLES[kind]} WHERE id = ?", [cell_id])
    book.db.execute("DELETE FROM base_cell WHERE id = ?", [cell_id])
