"""The command that writes the class report."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.course import CourseOption, Name

app = typer.Typer()


@app.command()
def report(
    name: Name,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The default is reports/NAME.html in the course."),
    ] = None,
    course: CourseOption = Path(),
) -> None:
    """Write one page on the class: what needs you, the scores, and the commonest mistakes."""
    from autograder.course import Course
    from autograder.course.report import write_report

    print(f"Wrote {write_report(Course.open(course), name, output)}")
