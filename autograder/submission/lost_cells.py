"""Tells the student and the instructor what was lost, and why."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.assignments import Assignment, Role
from autograder.judge import Verdict
from autograder.sandbox import CellResult
from autograder.submission.records import Cell, Draft, Note, listing
from autograder.submission.syntax import answered

SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")


def report_losses(
    draft: Draft, ran: Mapping[Cell, CellResult], verdicts: Sequence[Verdict]
) -> tuple[Draft, list[str]]:
    """The draft with notes for the instructor, and the sentences for the student."""
    lost = _losses(ran)
    stops = [Note("stopped", lost[cell]) for cell, result in ran.items() if result.stopped]
    draft = replace(draft, notes=(*draft.notes, *stops))
    cut_short = [
        f"{verdict.exercise} ({verdict.criterion})" for verdict in verdicts if verdict.stopped
    ]
    draft = draft.noting("A limit or a crash ended these criteria", cut_short, "stopped")
    told = list(lost.values())
    if modules := _missing_modules(ran, verdicts):
        text = "Marks may have been lost to modules that the grader does not have"
        draft = draft.noting(text, modules, "flagged")
        told.append(f"{text}: {listing(modules)}.")
    return draft, told


def _losses(ran: Mapping[Cell, CellResult]) -> dict[Cell, str]:
    """A sentence for each cell that was stopped or has a syntax error, or that should have been
    an answer and raised an exception."""
    sentences = {}
    for cell, result in ran.items():
        place = cell.place[0].upper() + cell.place[1:]
        errors = [output for output in result.outputs if output["output_type"] == "error"]
        kinds = [error["ename"] for error in errors]
        causes = [f"{error['ename']}: {error['evalue'][:150]}".rstrip(": .") for error in errors]
        if result.stopped:
            sentences[cell] = f"{place} {result.stopped}."
        elif kinds and kinds[0] in SYNTAX_ERRORS:
            sentences[cell] = f"{place} is not valid Python. {causes[0]}."
        elif kinds and cell.role is Role.ANSWER and kinds[0] != "NotImplementedError":
            sentences[cell] = f"{place} raised {causes[0]}."
    return sentences


def _missing_modules(ran: Mapping[Cell, CellResult], verdicts: Sequence[Verdict]) -> list[str]:
    """Modules that could not be imported, if marks were lost in a way that this could explain."""
    messages = "\n".join(verdict.message for verdict in verdicts if not verdict.passed)
    if not re.search("not defined|never defined|No module named", messages):
        return []
    errors = [output.get("evalue", "") for result in ran.values() for output in result.outputs]
    return sorted(set(re.findall(r"No module named '(\w{1,50})", "\n".join([*errors, messages]))))


def with_causes(
    verdicts: Sequence[Verdict], ran: Mapping[Cell, CellResult], assignment: Assignment
) -> list[Verdict]:
    """Where an answer is missing because its cell was lost, say that, not that it is missing."""
    causes = {
        exercise.name: f"{exercise.name} was never defined. {sentence}"
        for cell, sentence in _losses(ran).items()
        for exercise in assignment.exercises
        if answered(cell.source) & set(exercise.defines)
    }
    return [
        replace(verdict, message=causes[verdict.exercise], hint=causes[verdict.exercise])
        if verdict.exercise in causes and verdict.behaviour == "blank" and not verdict.same_cause_as
        else verdict
        for verdict in verdicts
    ]
