"""The commands that release an assignment and grade it."""

import gc
import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.options import TIME_HELP, CourseOption, Name, StudentOption
from autograder.errors import CentroidError

app = typer.Typer()


@app.command()
def release(
    name: Name,
    due: Annotated[str | None, typer.Option(metavar="TIME", help=TIME_HELP)] = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Try your solutions as `grade --unconfined` would.")
    ] = False,
    course: CourseOption = Path(),
) -> None:
    """Verify an assignment and try your solutions, then write the version for students."""
    from autograder.course import Course
    from autograder.course.results.feedback import refresh_feedback
    from autograder.times import parse_time, show_time

    opened = Course.open(course)
    opened.source(name)
    deadline = None if due is None else parse_time(due, opened.zone)
    # This imports nbgrader, which takes seconds, so a slip of the hand is reported first.
    gc.disable()  # The import makes much that lasts, which each collection would go through.
    from autograder.course.release import release

    gc.freeze()
    gc.enable()
    released = release(opened, name, deadline, not unconfined)
    paths = [course / path.relative_to(opened.root) for path in released.files]
    if len(paths) == 1:
        print(f"Wrote {paths[0]}, to give to students.")
    else:
        print(f"Wrote {len(paths)} files. Give students all of them:", *paths, sep="\n  ")
    # A new due date changes who is late.
    refresh_feedback(opened, name)
    with opened.gradebook() as book:
        assignment = book.assignment(name)
    when = (
        f"is due {show_time(assignment.due, opened.zone)}" if assignment.due else "has no due date"
    )
    worth = f"{assignment.max_score:g} point{'s' * (assignment.max_score != 1)}"
    print(f"{name} is worth {worth} and {when}.")
    if deadline and deadline < datetime.now(UTC):
        print("That time has passed. If it is a slip, release again with another --due.")
    for remark in released.remarks:
        print(remark)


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
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask scheduler's workers.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a student.")] = False,
    course: CourseOption = Path(),
) -> None:
    """Grade what is new or changed, and write the feedback."""
    from autograder.cli import summary
    from autograder.course import Course, student_results
    from autograder.course.collecting.attempts import holder_of
    from autograder.course.grading.run import grade

    opened = Course.open(course)
    student = None if student is None else holder_of(opened, name, student)
    with summary.progress_bar(f"Grading {name}") as progress:
        run = grade(opened, name, jobs, student, force, not unconfined, progress, cluster)
    results = student_results(opened, name, student)
    if as_json:
        failures = summary.print_rows(name, results)
        print(summary.changed_scores(opened, name, run), end="", file=sys.stderr)
    else:
        failures = summary.summarize(opened, name, results, run)
    if run.not_run:
        raise CentroidError(summary.machine_faults(opened, run))
    raise typer.Exit(1 if failures else 0)


@app.command()
def accept(
    name: Name,
    students: Annotated[
        list[str] | None, typer.Argument(metavar="[STUDENT]...", help="Whose scores to accept.")
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Accept for the whole class.")] = False,
    cause: Annotated[
        str, typer.Option(metavar="TEXT", help="Only the holds whose cause has this text.")
    ] = "",
    course: CourseOption = Path(),
) -> None:
    """List the held scores with their causes, or accept them once you have looked."""
    from autograder.cli.accepting import accept_holds, list_holds
    from autograder.course import Course

    opened = Course.open(course)
    if students and everyone:
        raise CentroidError("Name students or give --all, but not both.")
    if students or everyone:
        accept_holds(opened, name, students, cause)
    else:
        list_holds(opened, name, cause)


@app.command()
def feedback(name: Name, student: StudentOption = None, course: CourseOption = Path()) -> None:
    """Redraw the feedback pages from the marks, without grading."""
    from autograder.course import Course
    from autograder.course.collecting.attempts import holder_of
    from autograder.course.results.feedback import refresh_feedback

    opened = Course.open(course)
    refresh_feedback(opened, name, None if student is None else holder_of(opened, name, student))
    print(f"The pages for graded work are up to date in {course / 'feedback'}.")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def formgrader(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="This port, and no other.")
    ] = None,
    course: CourseOption = Path(),
) -> None:
    """Open nbgrader's formgrader. Other options go to Jupyter."""
    import socket

    from autograder.course import Course

    os.chdir(Course.open(course).root)
    options = []
    if port is not None:
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            raise CentroidError(f"Port {port} is in use or not allowed. Give another.") from None
        options = [f"--port={port}", "--ServerApp.port_retries=0"]
    print("Starting the formgrader. Press Ctrl-C here when you have finished.", flush=True)
    from autograder.adapter.server import serve_formgrader

    serve_formgrader([*options, *context.args])
