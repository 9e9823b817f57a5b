"""Writes the repaired cells and their results as the notebook that nbgrader's tools read."""

from collections.abc import Mapping, Sequence
from typing import Any

from autograder.assignments import cells
from autograder.assignments.cells import Notebook, label, new_cell
from autograder.judge import Verdict
from autograder.submission.defuse import defuse
from autograder.submission.records import Cell, Draft

Outputs = Sequence[dict[str, Any]]


def autograded_notebook(
    draft: Draft, outputs: Mapping[Cell, Outputs], verdicts: Mapping[str, Verdict]
) -> Notebook:
    """`outputs` is in the order in which the cells ran, and `verdicts` is by grade id."""
    counts = {cell: count for count, cell in enumerate(outputs, start=1)}
    written = []
    for index, cell in enumerate(draft.cells):
        entry = _entry(cell, f"added-{index}")
        if cell in outputs and entry["cell_type"] == "code":
            entry |= {"outputs": list(outputs[cell]), "execution_count": counts[cell]}
        elif cell.slot and cell.slot.name in verdicts:
            entry["outputs"] = [_as_output(verdicts[cell.slot.name])]
        written.append(entry)
    metadata = draft.assignment.notebook["metadata"]
    return {"cells": written, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _entry(cell: Cell, spare_id: str) -> cells.Cell:
    slot = cell.slot
    # Read-only cells were restored, and a blank must match its checksum for nbgrader to see it.
    if slot and (cell.is_blank or cell.source == slot.cell["source"]):
        return dict(slot.cell)
    kind, source = cell.kind, cell.source
    if kind != "code":  # The formgrader would copy a raw cell into its page as it is.
        kind, source = "markdown", defuse(source, cell.images)
    if slot:
        return new_cell(kind, source, slot.cell["id"], slot.cell["metadata"])
    return new_cell(kind, source, spare_id, {})


def _as_output(verdict: Verdict) -> dict[str, Any]:
    """nbgrader gives a cell its points unless it shows an error."""
    if verdict.passed:
        text = f"✓ {verdict.exercise}: {verdict.title}\n{verdict.message}".strip()
        return {"output_type": "stream", "name": "stdout", "text": text}
    lines = [f"✗ {verdict.exercise}: {verdict.title}", *verdict.message.splitlines()]
    return {"output_type": "error", "ename": "CheckFailed", "evalue": "", "traceback": lines}


def read_scores(notebook: Notebook) -> dict[str, float | None]:
    """The scores that nbgrader reads from such a notebook. None awaits the instructor."""
    graded = [cell for cell in notebook["cells"] if {"grade", "task"} & _flags(cell)]
    return {label(cell)["grade_id"]: _score(cell) for cell in graded}


def read_answers(notebook: Notebook) -> dict[str, str | None]:
    return {
        label(cell)["grade_id"]: None if _is_blank(cell) else cells.digest(cell["source"])
        for cell in notebook["cells"]
        if "solution" in _flags(cell)
    }


def _flags(cell: cells.Cell) -> set[str]:
    return {flag for flag, value in label(cell).items() if value is True}


def _is_blank(cell: cells.Cell) -> bool:
    return cells.checksum(cell) == label(cell)["checksum"]


def _score(cell: cells.Cell) -> float | None:
    if "solution" in _flags(cell):
        return 0.0 if _is_blank(cell) else None
    if cell["cell_type"] != "code":
        return None
    points = float(label(cell)["points"])
    for output in cell["outputs"]:
        if output["output_type"] == "error" or output.get("name") == "stderr":
            return 0.0
        if output["output_type"] == "execute_result":
            return _partial_credit(output["data"].get("text/plain", ""), points)
    return points


def _partial_credit(value: str, points: float) -> float:
    """A test that ends in a number earns that many points."""
    try:
        number = float(value)
    except ValueError:
        return points
    return min(number, points) if number >= 0 else points
