"""`demo`: the whole path, on a simulated class."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def demo(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="New, or an earlier demo's.")],
    students: Annotated[int, typer.Option(min=1, metavar="N", help="The class's size.")] = 30,
    book_url: Annotated[
        str, typer.Option(metavar="URL", help="The built book: its address, or its folder.")
    ] = "",
) -> None:
    """Grade a simulated class in a new course, and say what to open."""
    from autograder.assignments import NAMES
    from autograder.course.create import create_course
    from autograder.demo.run import Demo
    from autograder.demo.workspace import fresh_folder

    if book_url and "://" not in book_url:
        book_url = Path(book_url).resolve().as_uri()
    with fresh_folder(folder):
        course = create_course(folder, book_url)
        run = Demo(course, students)
        print(f"Grading a simulated class of {students} in {folder}.")
        if not run.confined:
            print("This system cannot confine code, but the simulated code is safe to run.")
        for name in NAMES:
            counts = ", ".join(f"{n} {status}" for status, n in run.teach(name).most_common())
            print(f"  {name}: {counts}")

    def shown(path: Path) -> Path:
        return folder / path.relative_to(course.root)

    print("\nOpen:")
    if book_url:
        print(f"  The book              {book_url.rstrip('/')}/index.html")
    print(f"  A student's notebook  {shown(course.released('kmeans') / 'kmeans.ipynb')}")
    if run.example:
        print(f"  A student's feedback  {shown(run.example)}")
    for report in run.reports:
        print(f"  A class report        {shown(report)}")
    print(f"  Grades for the LMS    {shown(run.grades)}, beside the feedback zips")
    print(f"To mark the answers that are left: centroid formgrader --course {folder}")
