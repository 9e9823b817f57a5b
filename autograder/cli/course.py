"""The commands that make a course, release its assignments and grade them."""

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from autograder.course import Course

app = typer.Typer()

CourseOption = Annotated[Path, typer.Option("--course", metavar="DIR", help="The course folder.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="The assignment.")]
StudentOption = Annotated[str | None, typer.Option(metavar="ID", help="Only this student.")]
_TIME_HELP = 'Such as "2027-03-01 17:00", in the course\'s time zone unless it names another.'


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    book_url: Annotated[
        str, typer.Option(metavar="URL", help="Where the book is published, for links in hints.")
    ] = "",
    adopt: Annotated[
        bool, typer.Option("--adopt", help="Set up an existing nbgrader course, keeping all of it.")
    ] = False,
) -> None:
    """Make a course with the assignments mean, kmeans and sstree."""
    from autograder.course.create import create_course

    course = create_course(folder, book_url, adopt)
    print(f"The course is in {folder}, with the time zone {course.settings.timezone}.")
    print('Next, in that folder: centroid release mean --due "YYYY-MM-DD HH:MM"')


@app.command()
def release(
    name: Name,
    due: Annotated[str | None, typer.Option(metavar="TIME", help=_TIME_HELP)] = None,
    course: CourseOption = Path(),
) -> None:
    """Verify an assignment, then write the version to give to students."""
    from autograder.course import Course
    from autograder.course.feedback import refresh_feedback
    from autograder.course.release import release
    from autograder.course.times import parse_time, show_time

    opened = Course.open(course)
    for path in release(opened, name, None if due is None else parse_time(due, opened.zone)):
        print(f"Wrote {course / path.relative_to(opened.root)}")
    # A new due date changes who is late.
    refresh_feedback(opened, name)
    with opened.gradebook() as book:
        assignment = book.assignment(name)
    when = (
        f"is due {show_time(assignment.due, opened.zone)}" if assignment.due else "has no due date"
    )
    print(f"{name} is worth {assignment.max_score:g} points and {when}.")


@app.command()
def grade(
    name: Name,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Workers. The default is one a core.")
    ] = None,
    student: StudentOption = None,
    force: Annotated[bool, typer.Option("--force", help="Grade unchanged work again.")] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run student code with your own rights.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a student.")] = False,
    course: CourseOption = Path(),
) -> None:
    """Grade what is new or changed, and write each student's feedback."""
    from autograder.course import Course

    failures = run_grading(Course.open(course), name, jobs, student, force, not unconfined, as_json)
    raise typer.Exit(1 if failures else 0)


def run_grading(
    course: "Course",
    name: str,
    jobs: int | None = None,
    student: str | None = None,
    force: bool = False,
    confined: bool = True,
    as_json: bool = False,
) -> int:
    """Grade with a progress bar and a closing summary. Returns how many could not be graded."""
    from autograder.cli.summary import progress_bar, summarize
    from autograder.course import standings
    from autograder.course.grading import grade

    student = None if student is None else course.submitter(name, student)
    with progress_bar(f"Grading {name}") as progress:
        graded = grade(course, name, jobs, student, force, confined, progress)
    results = standings(course, name, student)
    if not as_json:
        return summarize(course, name, results, len(graded))
    failures = 0
    for standing in results:
        print(json.dumps({"assignment": name} | standing.as_row()))
        failures += standing.status == "failed"
    return failures


@app.command()
def extend(
    name: Name,
    student: Annotated[str, typer.Argument(metavar="STUDENT")],
    time: Annotated[str, typer.Argument(metavar="TIME", help=_TIME_HELP)],
    course: CourseOption = Path(),
) -> None:
    """Give one student a later due date, lifting any penalty that it covers."""
    from autograder.course import Course
    from autograder.course.extension import extend
    from autograder.course.times import parse_time, show_time

    opened = Course.open(course)
    due = parse_time(time, opened.zone)
    extend(opened, name, student, due)
    print(f"{name} is now due {show_time(due, opened.zone)} for {student}.")


@app.command()
def feedback(name: Name, student: StudentOption = None, course: CourseOption = Path()) -> None:
    """Bring the feedback pages up to date with the marks, without grading anything."""
    from autograder.course import Course
    from autograder.course.feedback import refresh_feedback

    opened = Course.open(course)
    refresh_feedback(opened, name, None if student is None else opened.submitter(name, student))
    print(f"The pages for graded work are up to date in {course / 'feedback'}.")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def formgrader(context: typer.Context, course: CourseOption = Path()) -> None:
    """Open nbgrader's formgrader, to mark written answers. Other options go to Jupyter."""
    from autograder.course import Course

    os.chdir(Course.open(course).root)
    first_page = "--JupyterNotebookApp.default_url=/formgrader/gradebook"
    os.execv(sys.executable, [sys.executable, "-P", "-m", "notebook", first_page, *context.args])
