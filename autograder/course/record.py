"""What grading found out about a submission, beyond the scores that nbgrader's tables hold."""

import json
from dataclasses import dataclass
from typing import Any

from autograder.judge.verdict import Verdict
from autograder.pages.records import Note

CellKey = tuple[str, str]
"""A notebook's name and a cell's `grade_id`."""


@dataclass(frozen=True)
class CellRecord:
    notebook: str
    cell: str
    score: float | None
    blank: bool
    answer: str
    """A digest of the work that a manual mark on this cell would be about."""
    verdict: Verdict | None = None
    earlier_answer: str | None = None
    """The answer that was marked, if it is not the present one."""
    earlier_mark: float | None = None

    @property
    def key(self) -> CellKey:
        return self.notebook, self.cell


@dataclass(frozen=True)
class Inputs:
    """Digests of all that a score depends on. While they hold, there is nothing to regrade."""

    work: str
    points: str
    source: str
    """What the instructor wrote: the source folder and the course's own exercises."""
    grader: str
    """The settings, the seed and the grading code itself."""


@dataclass(frozen=True)
class Record:
    inputs: Inputs
    cells: tuple[CellRecord, ...] = ()
    notes: tuple[Note, ...] = ()
    student_notes: tuple[str, ...] = ()
    failure: str = ""
    retry: bool = False
    """The failure may not be the submission's fault, so the next run tries again."""
    autograded: str = ""
    """A digest of the autograded folder that goes with this record."""

    def to_json(self) -> str:
        return json.dumps(self, default=vars)

    @classmethod
    def from_json(cls, text: str) -> "Record":
        fields = json.loads(text)
        nested = {
            "inputs": Inputs(**fields["inputs"]),
            "cells": tuple(map(_cell, fields["cells"])),
            "notes": tuple(Note(**note) for note in fields["notes"]),
            "student_notes": tuple(fields["student_notes"]),
        }
        return cls(**fields | nested)


def _cell(fields: dict[str, Any]) -> CellRecord:
    verdict = fields["verdict"] and Verdict.from_dict(fields["verdict"])
    return CellRecord(**{**fields, "verdict": verdict})
