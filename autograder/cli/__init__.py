"""The `centroid` command. Each command imports what it needs when it runs, so help is quick."""

import sys

import typer

from autograder.cli import check, course, demo, gradescope, keys, lms, report
from autograder.errors import CentroidError

app = typer.Typer(
    help="Release, grade and verify the Centroid course.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for group in (demo, course, lms, report, gradescope, check, keys):
    app.add_typer(group.app)


def main() -> None:
    try:
        app()
    except CentroidError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"{place}{error.strerror or error}. Fix that and run it again.", file=sys.stderr)
        sys.exit(2)
