"""Putting scores into a grade file, and saying of each one what became of it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from autograder.lms.gradefile import NUMBER, GradeFile, read_number
from autograder.lms.people import Person
from autograder.lms.records import Column, Listed

# Any other text in a grade cell, such as EX or Exempt, is somebody's decision.
NO_GRADE_YET = re.compile(
    r"|[-–—]+|(needs (grading|marking)|in progress|ready to (grade|post)).*", re.IGNORECASE
)


@dataclass(frozen=True)
class Score:
    student: str
    person: Person
    points: float | None  # None leaves the cell as it is
    why_none: str = ""


@dataclass(frozen=True)
class Outcome:
    student: str
    status: Literal["filled", "left", "unmatched"]
    row: int | None = None
    value: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Filled:
    data: bytes
    header: str
    maximum: Decimal | None
    outcomes: Sequence[Outcome]  # each score, then each row that got none


def fill(file: GradeFile, column: Column, scores: Sequence[Score], out_of: float) -> Filled:
    maximum, mark = file.maximum(column), file.decimal_mark
    rows = _rows(file, scores)
    pairs = [(score, listed) for score, found in rows.items() for listed in found]
    claims = Counter(listed.row.number for score, listed in pairs if score.points is not None)
    names = {name for listed in file.sheet.students for name in listed.person.spellings}

    outcomes = []
    for score, found in rows.items():
        if score.points is None:
            row = found[0].row.number if found else None
            outcomes.append(Outcome(score.student, "left", row, detail=score.why_none))
            continue
        points = Decimal(str(score.points))
        if maximum and out_of:
            points = points * maximum / Decimal(str(out_of))
        value = str(points.quantize(Decimal("0.01"), ROUND_HALF_UP)).replace(".", mark)
        if not found or any(claims[listed.row.number] > 1 for listed in found):
            why = "no row fits"
            if found or not names.isdisjoint(score.person.spellings):
                why = "a row has this name but may be someone else's"
            elif score.person.names and not names:
                why += ". Download the file again with the students' names"
            detail = f"{score.person}: {why}"
            outcomes.append(Outcome(score.student, "unmatched", None, value, detail))
        else:
            outcomes += [_outcome(score, listed, column, value) for listed in found]

    seen = {listed.row.number for _, listed in pairs}
    outcomes += [
        Outcome(str(listed.person), "left", listed.row.number, detail="matched to no submission")
        for listed in file.sheet.students
        if listed.row.number not in seen
    ]
    values = {item.row: item.value for item in outcomes if item.row and item.status == "filled"}
    data = file.table.with_column(column.index, values)
    return Filled(data, file.header(column), maximum, outcomes)


def _rows(file: GradeFile, scores: Sequence[Score]) -> dict[Score, list[Listed]]:
    """A missing student may be a submitter whom the download did not tie to the class list.

    So they keep no row from anyone, except from a namesake, who is then in doubt.
    """
    missing = [score for score in scores if score.why_none == "missing"]
    present = [score for score in scores if score.why_none != "missing"]
    names = {name for score in present for name in score.person.spellings}
    namesakes = [score for score in missing if score.person.spellings & names]
    found = file.rows_of([score.person for score in (*present, *namesakes)])
    rows = dict(zip(present, found, strict=False))
    taken = {listed.row.number for found in rows.values() for listed in found}
    for score, own in zip(missing, file.rows_of([s.person for s in missing]), strict=True):
        if taken.isdisjoint(listed.row.number for listed in own):
            rows[score] = own
    return {score: rows[score] for score in scores if score in rows}


def _outcome(score: Score, listed: Listed, column: Column, value: str) -> Outcome:
    row, old = listed.row.number, listed.row.cell(column.index)
    if listed.locked:
        return Outcome(score.student, "left", row, value, "the LMS has locked this grade")
    if NO_GRADE_YET.fullmatch(old):
        return Outcome(score.student, "filled", row, value)
    if not NUMBER.fullmatch(old.removesuffix("%")):
        return Outcome(score.student, "left", row, value, f'its cell says "{old}"')
    changed = read_number(old) != read_number(value)
    return Outcome(score.student, "filled", row, value, f"was {old}" if changed else "")
