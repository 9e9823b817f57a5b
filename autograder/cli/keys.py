"""`centroid solve`, `verify` and `problems`."""

import json
import os
import secrets
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.errors import CentroidError

if TYPE_CHECKING:
    from autograder.keys.checking import Checked

app = typer.Typer()

VARIANTS = 20
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    latex = "latex"
    html = "html"


class SheetFormat(StrEnum):
    text = "text"
    markdown = "markdown"
    latex = "latex"
    html = "html"
    moodle = "moodle"
    canvas = "canvas"


# Unknown options are let through so that the points may begin with a minus sign.
@app.command(context_settings={"ignore_unknown_options": True})
def solve(
    points: Annotated[
        str,
        typer.Argument(metavar="POINTS", help='"2, 4, 7", "(1,2) (3,2)", or a CSV or xlsx file.'),
    ],
    at: Annotated[
        str, typer.Option(metavar="CENTER", help="Also find the total at this center.")
    ] = "",
    weights: Annotated[
        str, typer.Option(metavar="LIST", help="Weighted mean: one weight for each point.")
    ] = "",
    start: Annotated[
        str,
        typer.Option(
            "--start", "--centers", metavar="CENTERS", help="k-means: the starting centers."
        ),
    ] = "",
    partition: Annotated[
        str,
        typer.Option(metavar="LIST", help='k-means: starting clusters, as "1,1,2,2" or "A,A,B,B".'),
    ] = "",
    rounds: Annotated[
        str, typer.Option(metavar="N", help="k-means: stop after this many rounds.")
    ] = "",
    envelope: Annotated[bool, typer.Option("--envelope", help="The envelope of a leaf.")] = False,
    radii: Annotated[
        str, typer.Option(metavar="LIST", help="Envelope of a node: each child's radius.")
    ] = "",
    counts: Annotated[
        str, typer.Option(metavar="LIST", help="Merge sets with means POINTS: their counts.")
    ] = "",
    minima: Annotated[
        str, typer.Option(metavar="LIST", help="Merge: each set's total at its own mean.")
    ] = "",
    pairwise: Annotated[
        bool, typer.Option("--pairwise", help="Also use the pairwise convention of Exam SRM.")
    ] = False,
    format: Annotated[Format, typer.Option(case_sensitive=False)] = Format.text,
) -> None:
    """Print a worked solution in exact fractions."""
    from autograder import keys

    # os.path.isfile, unlike Path.is_file, says no to a list of points too long for a file name.
    is_file = points.lower().endswith(TABLE_SUFFIXES) or os.path.isfile(points)  # noqa: PTH113
    solution = keys.solve(
        Path(points) if is_file else points,
        kind="envelope" if envelope else "",
        at=at,
        weights=weights,
        start=start,
        partition=partition,
        rounds=rounds,
        radii=radii,
        counts=counts,
        minima=minima,
        pairwise=pairwise,
    )
    if solution.note:
        typer.echo(solution.note, err=True)
    typer.echo(solution.render(format), nl=False)


@app.command()
def verify(
    key: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE", help="An answer key (CSV, xlsx), or derivations (.md, .tex, .ipynb)."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object for each row.")] = False,
    places: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=30, help="The key is rounded to N decimal places."),
    ] = None,
    course: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="With no key: the course whose exercises to verify."),
    ] = None,
) -> None:
    """Check an answer key or derivations. With no file, check the book's key and the rubrics."""
    from autograder.cli.derivations import SUFFIXES, verify_derivations

    if key and key.suffix.lower() in SUFFIXES:
        return verify_derivations(key, as_json)
    from autograder import keys

    report = keys.verify(key, places) if key else keys.verify()
    rubric, advice = ([], []) if key else _rubric(course)
    rows = [*report.rows, *rubric]
    for row in rows:
        if as_json:
            typer.echo(json.dumps({"id": row.id, "correct": row.correct, "message": row.message}))
        elif key or not row.correct:
            typer.echo(
                f"{'✓' if row.correct else '✗' if row.readable else '?'} {row.id}: {row.message}"
            )
    for note in report.notes if key else advice:
        typer.echo(note, err=True)
    typer.echo(_tally(str(key or "The book's answers"), report.rows, "rows"), err=as_json)
    if rubric:
        typer.echo(_tally("Exercises and hand calculations", rubric, "claims"), err=as_json)
    if not all(row.correct for row in rows):
        raise typer.Exit(1 if all(row.readable for row in rows) else 2)


@app.command()
def problems(
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="A new folder to write into. With --mark, the CSV of grades.",
            show_default="problems",
        ),
    ] = None,
    versions: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="How many versions.", show_default=f"1, or {VARIANTS} for an LMS"
        ),
    ] = None,
    students: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A class list: one sheet for each student.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The same seed gives the same sheets.", show_default="random"
        ),
    ] = None,
    topic: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TOPIC",
            help="One problem on scalar, mean, weighted, merge, kmeans, rounds, partition or "
            "envelope. Repeat it for more.",
            show_default="one of each",
        ),
    ] = None,
    multiple_choice: Annotated[
        bool, typer.Option("--multiple-choice", help="Wrong options come from known slips.")
    ] = False,
    format: Annotated[SheetFormat, typer.Option(case_sensitive=False)] = SheetFormat.html,
    mark: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Mark this table of responses to printed sheets."),
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--sheets",
            metavar="DIR",
            help="With --mark: the folder that the sheets came from.",
            show_default="the table's",
        ),
    ] = None,
    into: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --mark: the LMS's grade file to fill.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="Its column, if not named as the folder is.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="With --mark: one JSON object for each student.")
    ] = False,
) -> None:
    """Write problem sheets or an LMS quiz, with an answer key. Or mark the responses to sheets."""
    if mark:
        from autograder.cli.responses import mark_responses

        if versions is not None or seed is not None or students or topic or multiple_choice:
            raise CentroidError("--mark reads the problems from their folder. Give only --sheets.")
        return mark_responses(mark, folder or mark.parent, output, into, column, as_json)
    if folder or into or column or as_json:
        raise CentroidError(
            "--sheets, --into, --column and --json are for marking. Add --mark FILE."
        )
    from rich.console import Console
    from rich.progress import track

    from autograder import keys
    from autograder.keys.folder import require_empty
    from autograder.keys.formats import FORMATS
    from autograder.keys.generate import TOPICS
    from autograder.keys.quizzes import QUIZZES

    if students and versions is not None:
        raise CentroidError("--students gives each student a version. Leave out --versions.")
    if students and format in QUIZZES:
        raise CentroidError("An LMS draws each student's variant itself. Leave out --students.")
    if versions is None:
        versions = VARIANTS if format in QUIZZES else 1
    output = output or Path("problems")
    require_empty(output)
    # With a fixed default, any student could print the key.
    seed = secrets.randbelow(10**12) if seed is None else seed
    console = Console(stderr=True)
    sheets = keys.problems(
        seed,
        versions,
        students=students,
        topics=topic or tuple(TOPICS),
        multiple_choice=multiple_choice,
        progress=lambda ids: track(
            ids,
            "Drawing problems",
            console=console,
            transient=True,
            disable=not console.is_terminal,
        ),
    )
    keys.write_sheets(sheets, output, format)
    if format in QUIZZES:
        quiz = output / QUIZZES[format][0]
        typer.echo(f"Wrote pools of {len(sheets)} from seed {seed}.")
        typer.echo(f"Import {quiz} into {format.title()}. It holds the answers.")
        return
    typer.echo(f"Wrote {len(sheets)} sheet{'s' * (len(sheets) > 1)} from seed {seed}.")
    together = output / f"all-sheets{FORMATS[format].suffix}"
    typer.echo(f"Hand out the files in {output / 'sheets'}, or print {together}.")
    typer.echo(f"The rest of {output} holds the answers.")
    responses = output / "responses.csv"
    typer.echo(f"To mark them, fill in {responses} and run: centroid problems --mark {responses}")


def _rubric(folder: Path | None) -> "tuple[list[Checked], list[str]]":
    """What the judge proves about each exercise, in the form of a key's rows, and its advice."""
    from autograder.course import Course
    from autograder.course.settings import CONFIG_FILE
    from autograder.course.verifying import verify_rubrics
    from autograder.keys.checking import Checked

    is_in_a_course = folder or Path(CONFIG_FILE).is_file()
    findings = verify_rubrics(Course.open(folder or Path()) if is_in_a_course else None)
    rows = [Checked(f"{x.exercise}: {x.claim}", x.holds, x.detail or "Holds.") for x in findings]
    return rows, [f"Advice on {x.exercise}: {x.detail}." for x in findings if x.advice]


def _tally(subject: str, rows: "Sequence[Checked]", noun: str) -> str:
    right = sum(row.correct for row in rows)
    unchecked = sum(not row.readable for row in rows)
    counts = {"wrong": len(rows) - right - unchecked, "could not be checked": unchecked}
    others = "".join(f", {count} {what}" for what, count in counts.items() if count)
    return f"{subject}: {right} of {len(rows)} {noun} right{others}."
