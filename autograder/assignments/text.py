"""Reads the Markdown files beside this one. Each cell starts at a line `+++ KIND NAME [POINTS]`."""

import re
from collections.abc import Iterator
from importlib.resources import files

from autograder.assignments.cells import Cell, folded, labelled_cell, new_cell
from autograder.assignments.iris import iris_source

NAMES = ("mean", "kmeans", "sstree")


def text_cells(name: str) -> Iterator[Cell]:
    """The cells of `name`.md. An exercise is the one line that an instructor would type for it."""
    text = files(__package__).joinpath(f"{name}.md").read_text(encoding="utf-8")
    for block in re.split(r"^\+\+\+ ", text, flags=re.MULTILINE)[1:]:
        header, _, body = block.partition("\n")
        source = body.strip()
        match header.split():
            case ["include", other]:
                yield from text_cells(other)
            case ["iris"]:
                yield folded(labelled_cell("code", iris_source(), "iris_data"))
            case ["exercise", exercise]:
                yield new_cell("code", f"# exercise: {exercise}", exercise, {})
            case ["text", cell_name]:
                yield labelled_cell("markdown", source, cell_name)
            case ["code", cell_name]:
                yield labelled_cell("code", source, cell_name)
            case ["written" | "written-code" as form, cell_name, points]:
                kind = "markdown" if form == "written" else "code"
                yield labelled_cell(kind, source, cell_name, solution=True, points=int(points))
            case _:
                raise ValueError(f"{name}.md: no such kind of cell: {header}")
