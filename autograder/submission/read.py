"""Turns a file into cells. Only text and pasted images are kept, so little else can be wrong."""

import json
import re
from pathlib import Path
from textwrap import dedent
from typing import Any

from autograder.adapter.cells import checksum
from autograder.submission.records import Cell, UnreadableSubmission, is_skipped
from autograder.submission.script import script_cells

MAX_BYTES = 50 * 2**20
MAX_CELLS = 2000


def read_cells(path: Path, name: str, max_bytes: int = MAX_BYTES) -> tuple[Cell, ...]:
    """The cells of a notebook or a Python file, which messages call `name`."""
    try:
        if (size := path.stat().st_size) > max_bytes:
            raise UnreadableSubmission(
                f"{name}: it is {size / 2**20:.1f} MiB, over the limit of "
                f"{max_bytes / 2**20:g} MiB. Clear its outputs and hand it in again."
            )
        data = path.read_bytes()
    except OSError as error:
        raise UnreadableSubmission(
            f"{name}: {error.strerror}. Check its name and permissions."
        ) from error
    text = data.decode(json.detect_encoding(data), errors="replace")
    # A notebook is sometimes saved under a script's name, and a script never starts this way.
    is_script = path.suffix.lower() == ".py" and not text.lstrip().startswith("{")
    cells = script_cells(_clean(text)) if is_script else _notebook_cells(text, name)
    if len(cells) > MAX_CELLS:
        raise UnreadableSubmission(
            f"{name}: it has {len(cells)} cells, over the limit of {MAX_CELLS}. Remove some."
        )
    return tuple(_cell(fields, position) for position, fields in enumerate(cells))


def _notebook_cells(text: str, name: str) -> list[dict[str, Any]]:
    try:
        notebook = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = f"it is damaged or cut short at line {error.lineno} ({error.msg})"
        if not text.lstrip().startswith("{"):
            cause = "it is not a notebook" if text.strip() else "it is empty"
        raise _not_a_notebook(name, cause) from error
    except (RecursionError, ValueError) as error:
        raise _not_a_notebook(name, "it is not a notebook") from error
    match notebook:
        case {"cells": list(cells)}:
            pass
        case {"worksheets": [{"cells": list(cells)}, *_]}:  # Format 3.
            pass
        case _:
            raise _not_a_notebook(name, "it holds no cells")
    return [cell for cell in cells if isinstance(cell, dict)]


def _not_a_notebook(name: str, cause: str) -> UnreadableSubmission:
    return UnreadableSubmission(f"{name}: {cause}. Save it again from Jupyter, as .ipynb.")


def _cell(fields: dict[str, Any], position: int) -> Cell:
    kind = fields.get("cell_type", "code")
    source = fields.get("source", fields.get("input"))
    if isinstance(source, list):
        source = "".join(line for line in source if isinstance(line, str))
    source = _clean(source) if isinstance(source, str) else ""
    metadata = _mapping(fields.get("metadata"))
    marks = _mapping(metadata.get("nbgrader"))
    # Colab keeps a cell's id in its metadata.
    labels = (marks.get("grade_id"), fields.get("id"), metadata.get("id"))
    # IPython runs a cell that is indented throughout, such as a method cut from a class.
    indented = kind == "code" and source.lstrip("\n").startswith((" ", "\t"))
    return Cell(
        kind=kind if kind in ("code", "raw") else "markdown",
        source=dedent(source) if indented else source,
        position=position,
        labels=tuple(label for label in labels if isinstance(label, str)),
        has_metadata=bool(marks),
        untouched=_is_untouched(source, marks),
        images=_mapping(fields.get("attachments")),
        runs=not is_skipped(metadata),
    )


def _is_untouched(source: str, marks: dict[str, Any]) -> bool:
    try:
        cell = {"source": source, "cell_type": marks["cell_type"], "metadata": {"nbgrader": marks}}
        return checksum(cell) == marks["checksum"]
    except (KeyError, TypeError, ValueError, OverflowError):
        return False


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _clean(text: str) -> str:
    """Plain line ends, and no character that could not be written out again."""
    if text.isascii() and "\0" not in text and "\r" not in text:  # Ten times as quick to see.
        return text
    return re.sub("[\0\ufeff\ud800-\udfff]", "", re.sub("\r\n?", "\n", text))
