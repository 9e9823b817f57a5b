"""`centroid verify` on a Markdown file, a LaTeX file or a notebook."""

import json
from collections import Counter
from pathlib import Path

import typer

from autograder.text import printable

SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".tex", ".ipynb")
_MARKS = {True: "✓", False: "✗", None: "?"}


def verify_derivations(path: Path, as_json: bool) -> None:
    """Exits with 1 if a step is false. A step that is not checked is no failure."""
    from autograder.maths.files import check_file

    rows = check_file(path)
    for row in rows:
        step = row.step
        if as_json:
            fields = {"line": step.line, "correct": step.correct, "message": step.message}
            typer.echo(json.dumps({"id": row.id, **fields}))
        else:
            message = "\n    ".join(map(printable, step.message.split("\n")))
            typer.echo(f"{_MARKS[step.correct]} {row.id}, line {step.line}: {message}")
    counts = Counter(row.step.correct for row in rows)
    tally = f"{counts[True]} true, {counts[False]} false, {counts[None]} not checked"
    typer.echo(f"{path}: {tally if rows else 'no displayed equations'}.", err=as_json)
    if counts[False]:
        raise typer.Exit(1)
