"""The `centroid` command. Each command imports what it needs when it runs, so help is quick."""

import io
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
    # Redirected output is otherwise in the locale's encoding, which may lack ✓ and x̄.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except CentroidError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"{place}{error.strerror or error}. Fix that and run it again.", file=sys.stderr)
        sys.exit(2)
