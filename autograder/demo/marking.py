"""The simulated instructor, who marks written answers as one would in the formgrader."""

from collections.abc import Sequence

from nbgrader.api import Gradebook

from autograder.course import Course, standings
from autograder.demo.simulation import Work


def mark_written_answers(course: Course, name: str, works: Sequence[Work]) -> None:
    """The last student's are left, so that there is something to mark."""
    weak = {work.student.id: work.weak_answers for work in works}
    waiting = [standing for standing in standings(course, name) if standing.status == "unmarked"]
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}") as book:
        for standing in waiting[:-1] or waiting:
            for mark in standing.marks:
                if mark.score is None and mark.max_score:
                    where = (mark.cell, mark.notebook, name, standing.student.id)
                    grade, comment = book.find_grade(*where), book.find_comment(*where)
                    is_weak = mark.cell in weak[standing.student.id]
                    grade.manual_score = mark.max_score / 4 if is_weak else mark.max_score
                    grade.needs_manual_grade = False
                    said = "One example does not show it in general." if is_weak else "Complete."
                    comment.manual_comment = f"Simulated mark. {said}"
        book.db.commit()
